//! Test helpers that load, build and damage volumes.

use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use tempfile::TempDir;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::game::Random;

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/data").join(name)
}

/// Returns the unpacked bytes of a gzipped sample image.
pub fn image(name: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzDecoder::new(&fs::read(sample("disks").join(name)).unwrap()[..]).read_to_end(&mut bytes).unwrap();
    bytes
}

/// Writes a file into a new temporary folder. The caller must keep the folder for as long as it uses the path.
pub fn file(name: &str, bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn crc16(bytes: &[u8]) -> u16 {
    let shift = |crc: u16, _| if crc & 1 == 1 { crc >> 1 ^ 0xA001 } else { crc >> 1 };
    bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u16::from(byte), shift))
}

/// Builds an uncompressed LhA archive with level 0 headers.
pub fn lha<'a>(files: impl IntoIterator<Item = (&'a [u8], &'a [u8])>) -> Vec<u8> {
    let member = |(name, bytes): (&[u8], &[u8])| {
        let size = (bytes.len() as u32).to_le_bytes();
        let header =
            [b"-lh0-", &size[..], &size, &[0, 0, 33, 37, 0, 0, name.len() as u8], name, &crc16(bytes).to_le_bytes()]
                .concat();
        [&[header.len() as u8, header.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(byte))], &header[..], bytes]
            .concat()
    };
    files.into_iter().flat_map(member).chain([0]).collect()
}

/// Builds an uncompressed DMS archive.
pub fn dms(floppy: &[u8]) -> Vec<u8> {
    let sealed = |bytes: Vec<u8>| [&bytes[..], &crc16(&bytes).to_be_bytes()].concat();
    let track = |(number, bytes): (u16, &[u8])| {
        let (size, sum) = (bytes.len() as u16, bytes.iter().fold(0, |sum: u16, &byte| sum.wrapping_add(byte.into())));
        let words = [0x5452, number, 0, size, size, size, 0, sum, crc16(bytes)];
        [sealed(words.into_iter().flat_map(u16::to_be_bytes).collect()), bytes.into()].concat()
    };
    let tracks = (0..).zip(floppy.chunks(floppy.len() / 80)).flat_map(track);
    b"DMS!".iter().copied().chain(sealed(vec![0; 50])).chain(tracks).collect()
}

/// Corrupts a few bytes or words, preferring nonzero ones, and sometimes truncates the data.
pub fn damage(bytes: &mut Vec<u8>, dice: &mut Random) {
    for _ in 0..=dice.below(6) {
        let mut places = std::iter::repeat_with(|| dice.below(bytes.len())).take(2000);
        let place = places.find(|&place| bytes[place] != 0).unwrap_or(0);
        let word = [0, 1, 2, 880, 881, 0x7FFF_FFFF, u32::MAX, dice.below(2000) as u32][dice.below(8)];
        match (dice.below(3), bytes.get_mut(place & !3..(place & !3) + 4)) {
            (0, Some(four)) => four.copy_from_slice(&word.to_be_bytes()),
            _ => bytes[place] ^= 1 << dice.below(8),
        }
    }
    if dice.below(10) == 0 {
        bytes.truncate(1 + dice.below(bytes.len()));
    }
}
