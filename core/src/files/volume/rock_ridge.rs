//! Parsing Rock Ridge, an extension that adds long names and other attributes to ISO 9660 directory records.

use super::sector::{SECTOR, little};
use super::source::Source;

/// The length of the data that precedes the Rock Ridge entries on a disc in the XA format.
const XA_LENGTH: usize = 14;
/// The most areas that are read for one record. Each area of entries may continue in another sector.
const MOST_AREAS: usize = 8;

/// The Rock Ridge attributes of one directory record.
#[derive(Default)]
pub struct Extension {
    pub name: Vec<u8>,
    /// The offset of the relocated drawer that this record stands in for. ISO 9660 allows only eight levels, so a
    /// deeper drawer is stored elsewhere and a placeholder file takes its place.
    pub moved_to: Option<u64>,
    /// Whether this record is a relocated drawer, listed where it is actually stored.
    pub is_moved: bool,
    pub is_soft_link: bool,
    pub is_compressed: bool,
}

/// Returns how many bytes precede the Rock Ridge entries in every record, given the system use `area` of the root's own
/// record. Returns `None` if the disc does not use Rock Ridge.
pub fn lead_in(area: &[u8]) -> Option<usize> {
    [0, XA_LENGTH].into_iter().find_map(|start| match area.get(start..)? {
        [b'S', b'P', _, _, 0xBE, 0xEF, skipped, ..] => Some(start.max(usize::from(*skipped))),
        _ => None,
    })
}

impl Extension {
    pub fn read(entries: &[u8], sectors: &Source) -> Extension {
        let (mut extension, mut area) = (Extension::default(), entries.to_vec());
        for _ in 0..MOST_AREAS {
            let (mut rest, mut continuation) = (&area[..], None);
            while let [a, b, length @ 4..=u8::MAX, ..] = *rest
                && let Some(entry) = rest.split_off(..usize::from(length))
            {
                match &[a, b] {
                    b"NM" => extension.name.extend(entry.iter().skip(5)),
                    b"CL" => extension.moved_to = Some(little(entry, 4) * SECTOR),
                    b"RE" => extension.is_moved = true,
                    b"SL" => extension.is_soft_link = true,
                    b"ZF" => extension.is_compressed = true,
                    b"CE" => continuation = Some((little(entry, 4) * SECTOR + little(entry, 12), little(entry, 20))),
                    b"ST" => break,
                    _ => {}
                }
            }
            let Some((start, length)) = continuation else { break };
            area = sectors.part(start, length.min(SECTOR)).to_vec().unwrap_or_default();
        }
        extension
    }
}
