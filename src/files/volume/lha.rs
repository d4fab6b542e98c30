//! An LhA archive, which is how Aminet ships the game.

use std::io::{BufReader, Seek};

use delharc::{LhaDecodeReader, LhaHeader};

use super::source::Source;
use super::spool::{Allowance, unpack};
use super::tree::{MOST_ENTRIES, Overfull, Tree};
use super::{Contents, Medium, Volume};
use crate::files::to_unicode;

/// How far into a self-extracting program its archive may begin, and how far beyond a bad header the next.
const REACH: u64 = 256 << 10;
/// Not even a header with a long path and a comment is longer.
const LONGEST_HEADER: u64 = 8 << 10;

/// Every header names its method, like `-lh5-`, and has a level from 0 to 3, which no text has in that place.
fn is_header(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, b'-', b'l' | b'p', _, _, b'-', ..]) && bytes.get(20).is_none_or(|&level| level <= 3)
}

/// The header at `offset` and its length, or `None` at the archive's end.
fn header(source: &Source, offset: u64) -> Result<Option<(LhaHeader, u64)>, ()> {
    let mut reader = BufReader::with_capacity(256, source.part(offset, LONGEST_HEADER).reader());
    let header = LhaHeader::read(&mut reader).map_err(drop)?;
    let length = reader.stream_position().map_err(drop)?;
    Ok(header.map(|header| (header, length)))
}

/// The first sound header within reach of `offset`, whose data is all there.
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

/// Where the archive begins: at once, or after an Amiga or DOS program that would unpack it.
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

/// The crate would spell Latin-1 letters in hexadecimal.
fn path(header: &LhaHeader) -> String {
    let (mut drawer, mut name) = (&[][..], &header.filename[..]);
    for extra in header.iter_extra() {
        match extra {
            [1, bytes @ ..] => name = bytes,
            [2, bytes @ ..] => drawer = bytes,
            _ => {}
        }
    }
    // The Amiga's LhA puts a file's comment after its name and a NUL.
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

/// A bad header costs only its own file.
pub(super) fn open(source: Source) -> Result<Volume, String> {
    const MOST_BAD_HEADERS: usize = 100;
    let (mut tree, mut offset, mut bad_headers) = (Tree::new(), 0, 0);
    for count in 0.. {
        let (header, length) = match header(&source, offset) {
            Ok(None) => break,
            Ok(Some(_)) if count == MOST_ENTRIES => return Err(Overfull.into()),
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
