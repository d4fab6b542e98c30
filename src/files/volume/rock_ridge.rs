//! Rock Ridge: what a CD's directory says of a file beyond ISO 9660.

use super::sector::{SECTOR, little};
use super::source::Source;

/// A disc in the XA format has a record of this length first.
const XA_LENGTH: usize = 14;
/// Entries may go on in another sector, and those in a third.
const MOST_AREAS: usize = 8;

#[derive(Default)]
pub struct Extension {
    pub name: Vec<u8>,
    /// ISO 9660 allows eight levels, so a deeper drawer lies elsewhere, and a file stands in its place. This is its start.
    pub moved_to: Option<u64>,
    /// Whether this is such a drawer, in the place that it was moved to.
    pub is_moved: bool,
    pub is_soft_link: bool,
    pub is_compressed: bool,
}

/// How many bytes come before the entries in every record, by the `area` of the root's own. `None` without Rock Ridge.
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
