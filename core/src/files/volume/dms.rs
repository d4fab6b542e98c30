//! Reading DMS (Disk Masher) archives, each of which holds one compressed floppy.

use std::io;

use xdms::{DmsArchive, Error};

use super::source::{Source, Store};
use super::{Volume, affs};
use crate::files::error::too_large;

/// The size limit for an archive and for its unpacked data: about twice the largest floppy.
const LIMIT: u64 = 4 << 20;
const FILE_HEADER: usize = 56;
const TRACK_HEADER: usize = 20;
const CYLINDERS: usize = 80;

/// An unpacked floppy with cylinders of equal size. Reading a missing or damaged cylinder fails.
struct Floppy {
    cylinders: Vec<Option<Vec<u8>>>,
    size: usize,
}

impl Store for Floppy {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let (mut offset, mut buffer) = (offset as usize, buffer);
        while !buffer.is_empty() {
            let cylinder = self.cylinders.get(offset / self.size).and_then(Option::as_ref);
            let count =
                io::Read::read(&mut &cylinder.ok_or(io::ErrorKind::InvalidData)?[offset % self.size..], buffer)?;
            (offset, buffer) = (offset + count, &mut buffer[count..]);
        }
        Ok(())
    }
}

/// Returns the number, size and checksum of each track that holds a cylinder. Banners and advertisements are skipped.
fn tracks(archive: &[u8]) -> impl Iterator<Item = (usize, usize, u16)> {
    let mut rest = archive.get(FILE_HEADER..).unwrap_or_default();
    let all = std::iter::from_fn(move || {
        let header = rest.split_off(..TRACK_HEADER).filter(|header| header.starts_with(b"TR"))?;
        let word = |offset: usize| u16::from_be_bytes([header[offset], header[offset + 1]]);
        rest.split_off(..usize::from(word(6)))?;
        Some((usize::from(word(2)), usize::from(word(10)), word(14)))
    });
    all.filter(|&(number, size, _)| number < CYLINDERS && size > 2048)
}

pub(super) fn open(source: &Source) -> Result<Volume, String> {
    if source.length > LIMIT {
        return Err(too_large(LIMIT));
    }
    let refusal = |error: Error| format!("the DMS archive cannot be unpacked: {error}");
    let archive = source.to_vec().map_err(|error| refusal(error.into()))?;
    // Salvage mode silently unpacks bad tracks too, so each track's checksum is verified afterwards.
    let mut unpacked = vec![0; LIMIT as usize];
    let outcome = DmsArchive::read(&archive[..]).map_err(refusal)?.with_salvage(true).unpack_to(&mut unpacked[..]);
    let mut rest = &unpacked[..];
    let mut floppy = Floppy { cylinders: vec![None; CYLINDERS], size: 0 };
    for (number, size, sum) in tracks(&archive) {
        let Some(bytes) = rest.split_off(..size) else { break };
        let is_sound = bytes.iter().fold(0_u16, |sum, &byte| sum.wrapping_add(byte.into())) == sum;
        if is_sound && (floppy.size == 0 || floppy.size == size) {
            (floppy.size, floppy.cylinders[number]) = (size, Some(bytes.into()));
        }
    }
    let (lost, length) =
        (floppy.cylinders.iter().filter(|cylinder| cylinder.is_none()).count(), floppy.size * CYLINDERS);
    let loss = format!("{lost} of the DMS archive's {CYLINDERS} tracks are missing or damaged");
    match (affs::disk(&Source::new(floppy, length as u64)), outcome) {
        (Err(_), Err(error)) => Err(refusal(error)),
        (Err(cause), Ok(_)) => Err(if lost > 0 { loss } else { cause }),
        (Ok(mut volume), _) => {
            if lost > 0 {
                volume.tree.damage.insert(0, loss);
            }
            Ok(volume)
        }
    }
}
