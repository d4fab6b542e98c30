//! Detecting a volume's format from its contents, and opening it with the matching reader.

use std::io::BufReader;
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::source::Source;
use super::spool::{Allowance, unpack};
use super::tree::{ROOT, Tree};
use super::{Contents, Medium, SIZE_LIMIT, Volume, affs, dms, iso, lha, partitions, zip};
use crate::files::error::too_large;

const FLOPPY_SIZES: [u64; 2] = [901_120, 1_802_240];

enum Format {
    Disk,
    Partitioned,
    Cd(Source),
    Dms,
    Gzip,
    /// An LhA archive, with the offset of its first header.
    Lha(u64),
    Zip,
    /// A recognised but unsupported format, with its description for the error message.
    Foreign(&'static str),
}

fn foreign(head: &[u8]) -> Option<&'static str> {
    Some(match head {
        [b'L', b'Z', b'X', flags, ..] if *flags < b'\t' => "an LZX archive",
        [b'7', b'z', 0xBC, 0xAF, ..] => "a 7-Zip archive",
        [b'R', b'a', b'r', b'!', 0x1A, ..] => "a RAR archive",
        [0xFD, b'7', b'z', b'X', b'Z', ..] => "an xz archive",
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => "a bzip2 archive",
        [b'C', b'A', b'P', b'S', 0, ..] => "an IPF image of raw tracks",
        [b'P', b'P', b'2', b'0', ..=15, ..] => "a PowerPacker file",
        [b'X', b'P', b'K', b'F', 0, ..] => "an XPK file",
        _ if head.starts_with(b"UAE-1ADF") || head.starts_with(b"UAE--ADF") => "an extended ADF of raw tracks",
        _ if head.get(20..24) == Some(&[0xDC, 0xA7, 0xC4, 0xFD]) => "a Zoo archive",
        _ if head.get(257..263).is_some_and(|magic| magic == b"ustar\0" || magic == b"ustar ") && head.contains(&0) => {
            "a tar archive"
        }
        _ => return affs::foreign_system(head),
    })
}

fn format_of(source: &Source) -> Option<Format> {
    let head = source.part(0, 512).to_vec().ok()?;
    Some(match head[..] {
        [b'D', b'O', b'S', ..=7, ..] => Format::Disk,
        [b'D', b'M', b'S', b'!', ..] if head.contains(&0) => Format::Dms,
        [0x1F, 0x8B, ..] => Format::Gzip,
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Format::Zip,
        _ if let Some(start) = lha::start(source, &head) => Format::Lha(start),
        _ if let Some(what) = foreign(&head) => Format::Foreign(what),
        _ if let Some(sectors) = iso::sectors(source) => Format::Cd(sectors),
        _ if partitions::has_table(source) => Format::Partitioned,
        // A file of a floppy's size that is not text may be a good disk with a bad boot block.
        _ if FLOPPY_SIZES.contains(&source.length) && !head.iter().all(|&byte| byte >= b'\t' && byte.is_ascii()) => {
            Format::Disk
        }
        _ => return None,
    })
}

/// Returns whether the bytes are a disk image or an archive, including unsupported formats.
pub fn is_volume(bytes: &[u8]) -> bool {
    format_of(&Source::of(bytes.into())).is_some()
}

/// Returns whether a file's extension suggests a volume. This is quicker than examining its contents.
pub fn may_be_volume(name: &str) -> bool {
    const ENDS: [&str; 16] =
        ["adf", "adz", "hdf", "hdd", "hdz", "hda", "img", "vhd", "dms", "gz", "zip", "iso", "lha", "lzh", "run", "sfx"];
    Path::new(name).extension().is_some_and(|end| ENDS.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// Opens the file called `name` as a volume. Returns `None` if it is not one.
pub(super) fn open(source: &Source, name: &str, allowance: &mut Allowance) -> Result<Option<Volume>, String> {
    match format_of(source) {
        None => Ok(None),
        Some(_) if source.length > SIZE_LIMIT => Err(too_large(SIZE_LIMIT)),
        Some(Format::Gzip) => gunzip(source, name, allowance).map(Some),
        Some(format) => read(format, source).map(Some),
    }
}

fn read(format: Format, source: &Source) -> Result<Volume, String> {
    match format {
        Format::Disk => affs::disk(source),
        Format::Partitioned => partitions::open(source),
        Format::Cd(sectors) => iso::open(sectors),
        Format::Dms => dms::open(source),
        Format::Lha(start) => lha::open(source.part(start, source.length)),
        Format::Zip => zip::open(source),
        Format::Gzip => Err("it has been packed by gzip twice".into()),
        Format::Foreign(what) => Err(format!("this is {what}, which cannot be read here")),
    }
}

/// The contents of a gzip archive: a single file, already unpacked.
impl Contents for Source {
    fn extract(&self, _: u64, _: u64, _: &str, _: &mut Allowance) -> Result<Source, String> {
        Ok(self.clone())
    }
}

/// Opens a gzip file. If it contains a volume, returns that volume; otherwise returns an archive of one file.
fn gunzip(source: &Source, name: &str, allowance: &mut Allowance) -> Result<Volume, String> {
    let (packed, claimed) = (BufReader::new(source.reader()), source.array(source.length.saturating_sub(4)));
    // Deflate compresses by at most 1,032 to 1. A larger claimed size is just the last bytes of a truncated file.
    let claimed = claimed.map_or(0, |bytes| u64::from(u32::from_le_bytes(bytes)));
    if claimed <= source.length * 1032 {
        allowance.check(claimed)?;
    }
    let damaged = |error| format!("the gzip archive cannot be unpacked: {error}");
    let unpacked = unpack(MultiGzDecoder::new(packed), None, allowance, damaged)?;
    if let Some(format) = format_of(&unpacked) {
        return read(format, &unpacked);
    }
    let mut tree = Tree::new();
    tree.file(ROOT, name.rsplit_once('.').map_or(name, |(stem, _)| stem), unpacked.length, 0)?;
    Ok(Volume { name: None, medium: Medium::Archive, tree, contents: Box::new(unpacked) })
}
