//! A CD's ISO 9660 file system, with the long names of Rock Ridge or Joliet.
//!
//! The crates for this lose the Latin-1 letters that Amiga discs have in their names.

use std::collections::HashSet;
use std::io;

use super::source::{Source, Store};
use super::tree::{Id, Overfull, ROOT, Tree, harmless};
use super::{Contents, Medium, Volume};
use crate::files::text::utf8_or_latin1;

const SECTOR: u64 = 2048;
const FIRST_DESCRIPTOR: u64 = 16;
const MOST_DESCRIPTORS: u64 = 16;
/// Directories may overlap, so that a small image could take for ever.
const MOST_DIRECTORY_SECTORS: usize = 50_000;

/// A rip that has kept each sector's header and error correction.
struct Raw {
    source: Source,
    header: u64,
}

impl Raw {
    const SECTOR: u64 = 2352;
}

impl Store for Raw {
    fn read_at(&self, mut offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
        while !buffer.is_empty() {
            let (part, rest) = buffer.split_at_mut(buffer.len().min((SECTOR - offset % SECTOR) as usize));
            self.source.read_at(offset / SECTOR * Raw::SECTOR + self.header + offset % SECTOR, part)?;
            (offset, buffer) = (offset + part.len() as u64, rest);
        }
        Ok(())
    }
}

/// The sectors' data, if this is a CD.
pub fn sectors(source: &Source) -> Option<Source> {
    let raw = |header| Source::new(Raw { source: source.clone(), header }, source.length / Raw::SECTOR * SECTOR);
    let is_cd = |sectors: &Source| {
        matches!(sectors.array(FIRST_DESCRIPTOR * SECTOR), Some([..=2, b'C', b'D', b'0', b'0', b'1']))
    };
    [source.clone(), raw(16), raw(24)].into_iter().find(is_cd)
}

fn little(bytes: &[u8], offset: usize) -> u64 {
    bytes.get(offset..).and_then(<[u8]>::first_chunk).map_or(0, |&word| u32::from_le_bytes(word).into())
}

fn utf16(bytes: &[u8]) -> String {
    String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair)).collect::<Vec<_>>())
}

/// An entry of a directory.
struct Record<'a> {
    start: u64,
    size: u64,
    is_drawer: bool,
    name: &'a [u8],
    rock_ridge: &'a [u8],
}

impl Record<'_> {
    fn parse(bytes: &[u8]) -> Option<Record<'_>> {
        let bytes = bytes.get(..usize::from(*bytes.first()?))?;
        let name_length = usize::from(*bytes.get(32)?);
        Some(Record {
            start: (little(bytes, 2) + u64::from(bytes[1])) * SECTOR,
            size: little(bytes, 10),
            is_drawer: bytes[25] & 2 != 0,
            name: bytes.get(33..33 + name_length)?,
            rock_ridge: bytes.get((34 + name_length) & !1..).unwrap_or_default(),
        })
    }
}

struct Disc {
    sectors: Source,
    is_joliet: bool,
}

impl Disc {
    /// What its `NM` entries spell, which may go on in another sector.
    fn long_name(&self, record: &Record<'_>) -> Vec<u8> {
        let (mut name, mut area) = (Vec::new(), record.rock_ridge.to_vec());
        for _ in 0..4 {
            let (mut rest, mut continuation) = (&area[..], None);
            while let [a, b, length @ 4..=u8::MAX, ..] = *rest
                && let Some(entry) = rest.split_off(..usize::from(length))
            {
                match &[a, b] {
                    b"NM" => name.extend(entry.iter().skip(5)),
                    b"CE" => continuation = Some((little(entry, 4) * SECTOR + little(entry, 12), little(entry, 20))),
                    _ => {}
                }
            }
            let Some((start, length)) = continuation else { break };
            area = self.sectors.part(start, length.min(SECTOR)).to_vec().unwrap_or_default();
        }
        name
    }

    fn name(&self, record: &Record<'_>) -> String {
        let name = match self.long_name(record) {
            long if !long.is_empty() => return utf8_or_latin1(&long).into(),
            _ if self.is_joliet => utf16(record.name),
            _ => utf8_or_latin1(record.name).into(),
        };
        let name = name.rsplit_once(';').map_or(&*name, |(name, _version)| name);
        name.strip_suffix('.').unwrap_or(name).into()
    }

    fn index(&self, root: &Record<'_>, tree: &mut Tree) -> Result<(), Overfull> {
        let mut seen = HashSet::new();
        let mut drawers: Vec<(u64, u64, Id)> = vec![(root.start, root.size, ROOT)];
        while let Some((start, size, drawer)) = drawers.pop() {
            for offset in (start..start + size).step_by(SECTOR as usize) {
                // A drawer that leads back to itself would be read for ever.
                let is_new = seen.insert(offset);
                let (true, Some(sector)) = (is_new, self.sectors.array::<{ SECTOR as usize }>(offset)) else {
                    tree.note_damage(format!("the drawer in sector {} cannot be read", offset / SECTOR));
                    break;
                };
                if seen.len() > MOST_DIRECTORY_SECTORS {
                    return Err(Overfull);
                }
                let mut rest = &sector[..];
                while let [length @ 1..=u8::MAX, ..] = *rest {
                    let Some(record) = Record::parse(rest) else {
                        tree.note_damage(format!("sector {} is bad", offset / SECTOR));
                        break;
                    };
                    match record {
                        Record { name: [0 | 1], .. } => {}
                        Record { is_drawer: true, start, size, .. } => {
                            drawers.extend(tree.drawer(drawer, &self.name(&record))?.map(|id| (start, size, id)));
                        }
                        Record { start, size, .. } => tree.file(drawer, &self.name(&record), size, start)?,
                    }
                    rest = &rest[usize::from(length)..];
                }
            }
        }
        Ok(())
    }
}

impl Contents for Disc {
    fn extract(&self, place: u64, size: u64, name: &str) -> Result<Source, String> {
        let part = self.sectors.part(place, size);
        if part.length == size {
            Ok(part)
        } else {
            Err(format!("the CD's image is cut short before the end of {name}"))
        }
    }
}

pub(super) fn open(sectors: Source) -> Result<Volume, String> {
    let descriptors =
        (FIRST_DESCRIPTOR..FIRST_DESCRIPTOR + MOST_DESCRIPTORS).map_while(|nth| sectors.array(nth * SECTOR));
    let descriptors: Vec<[u8; 256]> =
        descriptors.take_while(|descriptor: &[u8; 256]| descriptor[0] != u8::MAX).collect();
    fn root(descriptor: &[u8; 256]) -> Option<Record<'_>> {
        Record::parse(&descriptor[156..])
    }
    let primary = descriptors.iter().find(|descriptor| descriptor[0] == 1).ok_or("the CD has no file system")?;
    let has_rock_ridge = root(primary).is_some_and(|root| sectors.array(root.start + 34) == Some(*b"SP"));
    let joliet = descriptors.iter().find(|other| !has_rock_ridge && other[0] == 2 && other[88..].starts_with(b"%/"));
    let root = root(joliet.unwrap_or(primary)).ok_or("the CD is damaged: its top drawer cannot be found")?;
    let (disc, mut tree) = (Disc { sectors, is_joliet: joliet.is_some() }, Tree::new());
    disc.index(&root, &mut tree)?;
    let name = Some(utf8_or_latin1(&primary[40..72]).trim_end_matches([' ', '\0']).to_owned());
    let name = name.filter(|name| !name.is_empty()).map(|name| harmless(&name));
    Ok(Volume { name, medium: Medium::Cd, tree, contents: Box::new(disc) })
}
