//! Reading a CD's ISO 9660 file system, with Rock Ridge or Joliet long names.
//!
//! No crate is used, because the existing ones lose the Latin-1 letters in the file names of Amiga discs.

use std::collections::HashSet;
use std::io;

use encoding_rs::UTF_16BE;

use super::rock_ridge::{self, Extension};
use super::sector::{SECTOR, little};
use super::source::{Source, Store};
use super::spool::Allowance;
use super::tree::{Id, MOST_ENTRIES, ROOT, TooManyEntries, Tree, harmless};
use super::{Contents, Medium, Volume};
use crate::files::to_unicode;

const FIRST_DESCRIPTOR: u64 = 16;
const MOST_DESCRIPTORS: u64 = 16;
/// A limit on the directory sectors read. Directories may overlap, so even a small image could take very long.
const MOST_DIRECTORY_SECTORS: usize = 2 * MOST_ENTRIES;

/// A raw CD image, which includes each sector's header and error correction.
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

/// Returns the data of the sectors, without any raw headers, or `None` if `source` is not a CD image.
pub fn sectors(source: &Source) -> Option<Source> {
    let raw = |header| Source::new(Raw { source: source.clone(), header }, source.length / Raw::SECTOR * SECTOR);
    let is_cd = |sectors: &Source| {
        matches!(sectors.array(FIRST_DESCRIPTOR * SECTOR), Some([..=2, b'C', b'D', b'0', b'0', b'1']))
    };
    [source.clone(), raw(16), raw(24)].into_iter().find(is_cd)
}

/// A directory entry.
struct Record<'a> {
    start: u64,
    size: u64,
    is_drawer: bool,
    /// Whether the entry is a Macintosh resource fork, which has the same name as its file.
    is_fork: bool,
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
            is_fork: bytes[25] & 4 != 0,
            name: bytes.get(33..33 + name_length)?,
            rock_ridge: bytes.get((34 + name_length) & !1..).unwrap_or_default(),
        })
    }
}

struct Disc {
    sectors: Source,
    is_joliet: bool,
    /// The number of bytes to skip before the Rock Ridge entries in each record.
    lead_in: usize,
}

impl Disc {
    fn name(&self, record: &Record<'_>, extension: &Extension) -> String {
        let name = match &extension.name[..] {
            [] if self.is_joliet => UTF_16BE.decode_without_bom_handling(record.name).0,
            [] => to_unicode(record.name),
            long => return to_unicode(long).into(),
        };
        let name = name.rsplit_once(';').map_or(&*name, |(name, _version)| name);
        name.strip_suffix('.').unwrap_or(name).into()
    }

    /// Adds a record to the tree. For a drawer, returns its start, size and ID so that the caller can read it later.
    /// Soft links are skipped, as they are on Amiga disks.
    fn index_record(
        &self,
        record: &Record<'_>,
        within: Id,
        tree: &mut Tree,
    ) -> Result<Option<(u64, u64, Id)>, TooManyEntries> {
        let extension = Extension::read(record.rock_ridge.get(self.lead_in..).unwrap_or_default(), &self.sectors);
        if matches!(record.name, [0 | 1]) || record.is_fork || extension.is_moved || extension.is_soft_link {
            return Ok(None);
        }
        let name = self.name(record, &extension);
        let (start, size) = match extension.moved_to {
            // A drawer's first record describes the drawer itself, and so gives its size.
            Some(start) => (start, self.sectors.array::<14>(start).map_or(SECTOR, |own| little(&own, 10))),
            None if record.is_drawer => (record.start, record.size),
            None if extension.is_compressed => {
                tree.note_omission("files that are compressed by zisofs are left out".into());
                return Ok(None);
            }
            None => return tree.file(within, &name, record.size, record.start).map(|()| None),
        };
        Ok(tree.drawer(within, &name)?.map(|id| (start, size, id)))
    }

    fn index(&self, root: &Record<'_>, tree: &mut Tree) -> Result<(), TooManyEntries> {
        let mut seen = HashSet::new();
        let mut drawers: Vec<(u64, u64, Id)> = vec![(root.start, root.size, ROOT)];
        while let Some((start, size, drawer)) = drawers.pop() {
            for offset in (start..start + size).step_by(SECTOR as usize) {
                // Each sector is read only once, or a drawer that contains itself would cause an endless loop.
                let is_new = seen.insert(offset);
                let (true, Some(sector)) = (is_new, self.sectors.array::<{ SECTOR as usize }>(offset)) else {
                    tree.note_damage(format!("the drawer in sector {} cannot be read", offset / SECTOR));
                    break;
                };
                if seen.len() > MOST_DIRECTORY_SECTORS {
                    return Err(TooManyEntries);
                }
                let mut rest = &sector[..];
                while let [length @ 1..=u8::MAX, ..] = *rest {
                    let Some(record) = Record::parse(rest) else {
                        tree.note_damage(format!("sector {} is bad", offset / SECTOR));
                        break;
                    };
                    drawers.extend(self.index_record(&record, drawer, tree)?);
                    rest = &rest[usize::from(length)..];
                }
            }
        }
        Ok(())
    }
}

impl Contents for Disc {
    fn extract(&self, place: u64, size: u64, name: &str, _: &mut Allowance) -> Result<Source, String> {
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
    let own_record = root(primary).and_then(|root| sectors.array::<256>(root.start));
    let lead_in = own_record.and_then(|bytes| rock_ridge::lead_in(Record::parse(&bytes)?.rock_ridge));
    let joliet = descriptors.iter().find(|other| lead_in.is_none() && other[0] == 2 && other[88..].starts_with(b"%/"));
    let root = root(joliet.unwrap_or(primary)).ok_or("the CD is damaged: its top drawer cannot be found")?;
    let (disc, mut tree) = (Disc { sectors, is_joliet: joliet.is_some(), lead_in: lead_in.unwrap_or(0) }, Tree::new());
    disc.index(&root, &mut tree)?;
    let name = Some(to_unicode(&primary[40..72]).trim_end_matches([' ', '\0']).to_owned());
    let name = name.filter(|name| !name.is_empty()).map(|name| harmless(&name));
    Ok(Volume { name, medium: Medium::Cd, tree, contents: Box::new(disc) })
}
