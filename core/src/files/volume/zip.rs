//! Reading zip archives, the format in which collections store their disk images.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use zip::result::ZipError;
use zip::{CompressionMethod, System, ZipArchive};

use super::source::{Reader, Source};
use super::spool::{Allowance, unpack};
use super::tree::{MOST_ENTRIES, TooManyEntries, Tree};
use super::{Contents, Medium, Volume};
use crate::files::to_unicode;

/// The most bytes that are read to open an archive. The `zip` crate reads the whole directory before it can report the
/// directory's length.
const DIRECTORY_LIMIT: u64 = 48 << 20;

/// A reader that reports the end of the file once a budget of bytes is used up.
struct Rationed {
    reader: BufReader<Reader>,
    left: Arc<AtomicU64>,
}

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&mut self.reader).take(self.left.load(Ordering::Relaxed)).read(buffer)?;
        self.left.fetch_sub(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl Seek for Rationed {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.reader.stream_position()
    }
}

impl Contents for Mutex<ZipArchive<Rationed>> {
    fn extract(&self, place: u64, size: u64, name: &str, allowance: &mut Allowance) -> Result<Source, String> {
        let mut archive = self.lock();
        let damaged = |error: ZipError| format!("the archive is damaged: {name} cannot be unpacked ({error})");
        let member = archive.by_index_data(place as usize).map_err(damaged)?;
        match member.compression() {
            _ if member.encrypted() => Err(format!("{name} in the archive needs a password")),
            CompressionMethod::Stored | CompressionMethod::Deflated => {
                let member = archive.by_index(place as usize).map_err(damaged)?;
                unpack(member, Some(size), allowance, |error| damaged(error.into()))
            }
            method => Err(format!("{name} in the archive is packed by a method other than deflate: {method}")),
        }
    }
}

pub(super) fn open(source: &Source) -> Result<Volume, String> {
    let left = Arc::new(AtomicU64::new(DIRECTORY_LIMIT));
    let archive = ZipArchive::new(Rationed { reader: BufReader::new(source.reader()), left: left.clone() });
    let is_too_long = left.swap(u64::MAX, Ordering::Relaxed) == 0;
    let archive = match archive {
        Ok(archive) if archive.len() > MOST_ENTRIES => return Err(TooManyEntries.into()),
        Ok(archive) => archive,
        Err(_) if is_too_long => {
            return Err(format!(
                "the archive's list of files is missing, or longer than {} MiB",
                DIRECTORY_LIMIT >> 20
            ));
        }
        Err(_) => return Err("the archive is damaged: its list of files is missing or broken".into()),
    };
    let mut tree = Tree::new();
    if archive.has_duplicate_names() {
        tree.note_omission("of entries with the very same name, only the last is listed".into());
    }
    for index in 0..archive.len() {
        match archive.by_index_data(index) {
            Ok(member) if member.is_symlink() => {}
            Ok(member) => {
                let file = (!member.is_dir()).then_some((member.size(), index as u64));
                // Zip on the Amiga stored names unconverted, not in the format's code page 437.
                let name =
                    if member.system() == System::Amiga { Ok(to_unicode(member.name_raw())) } else { member.name() };
                tree.member(&name.unwrap_or_default(), file)?;
            }
            Err(error) => tree.note_damage(error.to_string()),
        }
    }
    Ok(Volume { name: None, medium: Medium::Archive, tree, contents: Box::new(Mutex::new(archive)) })
}
