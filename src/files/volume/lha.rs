//! An LhA archive, which is how Aminet ships the game.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use delharc::{LhaDecodeReader, LhaHeader};

use super::{Entry, Listing, Volume};
use crate::files::error::too_large;

pub const SIZE_LIMIT: u64 = 16 << 20;
/// How many of a file's first bytes [`is_lha`] looks at.
pub const SIGNATURE: usize = 21;
const DEEPEST: usize = 32;

/// Every header names its method, like `-lh5-`, and has a level from 0 to 3, which no text has in that place.
pub fn is_lha(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, b'-', b'l' | b'p', _, _, b'-', ..])
        && bytes.get(SIGNATURE - 1).is_none_or(|&level| level <= 3)
}

fn damaged(how: &str) -> String {
    format!("the archive is damaged: {how}")
}

struct Member {
    /// Where its header begins.
    start: usize,
    size: u64,
}

pub struct Archive {
    bytes: Vec<u8>,
    /// What each drawer holds, by name. A drawer within it has no member.
    drawers: BTreeMap<PathBuf, BTreeMap<String, Option<Member>>>,
    damage: Option<String>,
}

impl Archive {
    /// The members before any damage can still be read.
    pub fn new(bytes: Vec<u8>) -> Archive {
        let mut archive = Archive { bytes, drawers: BTreeMap::new(), damage: None };
        archive.damage = archive.index().err();
        archive
    }

    fn index(&mut self) -> Result<(), String> {
        let mut rest = &self.bytes[..];
        loop {
            let start = self.bytes.len() - rest.len();
            let Some(header) = LhaHeader::read(&mut rest).map_err(|_| damaged("a header cannot be read"))? else {
                return Ok(());
            };
            let packed = usize::try_from(header.compressed_size).ok();
            rest = packed.and_then(|packed| rest.get(packed..)).ok_or_else(|| damaged("it is cut short"))?;
            let path = header.parse_pathname_to_str();
            // The Amiga's LhA puts a file's comment after its name and a NUL, which arrives here escaped.
            let path = path.split("%00").next().unwrap_or_default();
            let mut names: Vec<&str> =
                path.split(['/', '\\', ':']).filter(|name| !["", ".", ".."].contains(name)).collect();
            let file = if header.is_directory() { None } else { names.pop() };
            let mut drawer = PathBuf::new();
            for name in names.into_iter().take(DEEPEST) {
                self.drawers.entry(drawer.clone()).or_default().entry(name.into()).or_insert(None);
                drawer.push(name);
            }
            if let Some(name) = file {
                let member = Member { start, size: header.original_size };
                self.drawers.entry(drawer).or_default().entry(name.into()).or_insert(Some(member));
            }
        }
    }

    fn member(&self, file: &Path) -> Option<&Member> {
        self.drawers.get(file.parent()?)?.get(file.file_name()?.to_str()?)?.as_ref()
    }
}

impl Volume for Archive {
    fn list(&self, drawer: &Path) -> Result<Listing, String> {
        let entry = |(name, member): (&String, &Option<Member>)| Entry {
            name: name.clone(),
            path: drawer.join(name),
            size: member.as_ref().map(|member| member.size),
        };
        Ok(Listing::of(self.drawers.get(drawer).into_iter().flatten().map(entry).collect()))
    }

    fn read(&self, file: &Path, limit: u64) -> Result<Vec<u8>, String> {
        let member = self.member(file).ok_or("the archive holds no such file")?;
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        if member.size > limit {
            return Err(format!("{name} in the archive is {}", too_large(limit)));
        }
        let mut reader =
            LhaDecodeReader::new(&self.bytes[member.start..]).map_err(|_| damaged("a header cannot be read"))?;
        if !reader.is_decoder_supported() {
            let method = String::from_utf8_lossy(&reader.header().compression);
            return Err(format!("the archive is packed by an unknown method, `{method}`"));
        }
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).map_err(|_| damaged(&format!("{name} cannot be unpacked")))?;
        reader.crc_check().map_err(|_| damaged(&format!("{name} fails its CRC check")))?;
        Ok(bytes)
    }

    fn damage(&self) -> Option<&str> {
        self.damage.as_deref()
    }
}
