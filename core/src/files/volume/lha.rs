//! Reading LhA archives, the format in which Aminet distributes the game.

use std::io::{BufReader, Seek};

use delharc::{LhaDecodeReader, LhaHeader};

use super::source::Source;
use super::spool::{Allowance, unpack};
use super::tree::{MOST_ENTRIES, TooManyEntries, Tree};
use super::{Contents, Medium, Volume};
use crate::files::to_unicode;

/// How many bytes are searched for a header, in a self-extracting program or after a bad header.
const REACH: u64 = 256 << 10;
/// An upper bound on a header's length, even with a long path and a comment.
const LONGEST_HEADER: u64 = 8 << 10;

/// Recognises a header by its method, such as `-lh5-`, and its level byte from 0 to 3, which rules out plain text.
fn is_header(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, b'-', b'l' | b'p', _, _, b'-', ..]) && bytes.get(20).is_none_or(|&level| level <= 3)
}

/// Reads the header at `offset` and returns it with its length, or `None` at the end of the archive.
fn header(source: &Source, offset: u64) -> Result<Option<(LhaHeader, u64)>, ()> {
    let mut reader = BufReader::with_capacity(256, source.part(offset, LONGEST_HEADER).reader());
    let header = LhaHeader::read(&mut reader).map_err(drop)?;
    let length = reader.stream_position().map_err(drop)?;
    Ok(header.map(|header| (header, length)))
}

/// Finds the first valid header within `REACH` bytes of `offset` whose data is complete.
fn next_header(source: &Source, offset: u64) -> Option<u64> {
    let bytes = source.part(offset, REACH).to_vec().ok()?;
    let candidates = memchr::memmem::find_iter(&bytes, b"-l").filter_map(|method| method.checked_sub(2));
    let is_sound = |&start: &u64| match header(source, start) {
        Ok(Some((header, length))) => {
            header.compression_method().is_ok() && header.compressed_size <= source.length - start - length
        }
        _ => false,
    };
    candidates.filter(|&start| is_header(&bytes[start..])).take(64).map(|start| offset + start as u64).find(is_sound)
}

/// Returns the offset of the archive: 0, or a position after an Amiga or DOS self-extractor.
pub fn start(source: &Source, head: &[u8]) -> Option<u64> {
    match head {
        _ if is_header(head) => Some(0),
        [0, 0, 3, 0xF3, ..] | [b'M', b'Z', ..] => next_header(source, 0),
        _ => None,
    }
}

fn damaged(how: &str) -> String {
    format!("the archive is damaged: {how}")
}

/// Decodes a member's path. The `delharc` crate's own decoding would escape Latin-1 letters as hexadecimal.
fn path(header: &LhaHeader) -> String {
    let (mut drawer, mut name) = (&[][..], &header.filename[..]);
    for extra in header.iter_extra() {
        match extra {
            [1, bytes @ ..] => name = bytes,
            [2, bytes @ ..] => drawer = bytes,
            _ => {}
        }
    }
    // The Amiga's LhA stores a file's comment after its name, separated by a NUL.
    let name = name.split(|&byte| byte == 0).next().unwrap_or_default();
    let steps = [drawer, name].into_iter().flat_map(|part| part.split(|&byte| byte == 0xFF));
    steps.map(to_unicode).collect::<Vec<_>>().join("/")
}

struct Archive(Source);

impl Contents for Archive {
    fn extract(&self, place: u64, size: u64, name: &str, allowance: &mut Allowance) -> Result<Source, String> {
        let packed = BufReader::new(self.0.part(place, self.0.length).reader());
        let mut reader = LhaDecodeReader::new(packed).map_err(|_| damaged("a header cannot be read"))?;
        if !reader.is_decoder_supported() {
            let method = String::from_utf8_lossy(&reader.header().compression);
            return Err(format!("the archive is packed by an unknown method, `{method}`"));
        }
        let unpacked = unpack(&mut reader, Some(size), allowance, |_| damaged(&format!("{name} cannot be unpacked")))?;
        reader.crc_check().map_err(|_| damaged(&format!("{name} fails its CRC check")))?;
        Ok(unpacked)
    }
}

/// Opens an archive. If a header is damaged, only its own file is lost.
pub(super) fn open(source: Source) -> Result<Volume, String> {
    const MOST_BAD_HEADERS: usize = 100;
    let (mut tree, mut offset, mut bad_headers) = (Tree::new(), 0, 0);
    for count in 0.. {
        let (header, length) = match header(&source, offset) {
            Ok(None) => break,
            Ok(Some(_)) if count == MOST_ENTRIES => return Err(TooManyEntries.into()),
            Ok(Some(found)) => found,
            Err(()) => {
                tree.note_damage("a header cannot be read".into());
                bad_headers += 1;
                let (true, Some(next)) = (bad_headers < MOST_BAD_HEADERS, next_header(&source, offset + 1)) else {
                    break;
                };
                offset = next;
                continue;
            }
        };
        if header.compressed_size > source.length - offset - length {
            tree.note_damage("it is cut short".into());
            break;
        }
        tree.member(&path(&header), (!header.is_directory()).then_some((header.original_size, offset)))?;
        offset += length + header.compressed_size;
    }
    Ok(Volume { name: None, medium: Medium::Archive, tree, contents: Box::new(Archive(source)) })
}
