//! Loading a plain text or an AmigaGuide file into pages.

use std::path::{Path, PathBuf};

use super::guide;
use super::page::{MOST_LINES, Page, Typesetter};
use crate::files::volume::{self, Place, native_file};
use crate::files::{FileError, decode, file_name};

pub const SIZE_LIMIT: u64 = 4 << 20;

/// A plain text or a guide, laid out as pages.
#[derive(Debug)]
pub struct Document {
    pub path: PathBuf,
    /// The pages. There is always at least one.
    pub pages: Vec<Page>,
    pub is_guide: bool,
}

impl Document {
    /// Parses a file's contents. Returns `None` if they are not text.
    pub fn of(path: &Path, bytes: &[u8]) -> Option<Document> {
        let text = without_console_codes(&decode(bytes));
        let odd = text.chars().filter(|letter| letter.is_control() && !letter.is_whitespace());
        if odd.count() * 32 > text.len() || text.is_empty() && !bytes.is_empty() {
            return None;
        }
        let guide = guide::pages(&text);
        let (is_guide, plain) = (guide.is_some(), || vec![plain_page(file_name(path), &text)]);
        Some(Document { path: path.into(), pages: guide.unwrap_or_else(plain), is_guide })
    }

    pub fn page_named(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.pages.iter().position(|page| page.name.to_lowercase() == name)
    }

    /// Reads the file named by a link in the document at `from`.
    ///
    /// The link's path was valid on its author's Amiga, so shorter and shorter suffixes of it are tried, in the
    /// document's drawer and then in its ancestors. Finally, the whole disk is searched for the file's name. The search
    /// never leaves that disk or, for a document in a native folder, goes above that folder.
    pub fn linked(from: &Path, link: &str) -> Result<Document, FileError> {
        const MOST_STEPS: usize = 8;
        let steps: Vec<&str> = link.split(['/', ':', '\\']).filter(|step| !["", ".", ".."].contains(step)).collect();
        let ends = (steps.len().saturating_sub(MOST_STEPS)..steps.len()).map(|start| steps[start..].join("/"));
        let disk = native_file(from).unwrap_or(from);
        let drawers =
            from.ancestors().skip(1).enumerate().take_while(|(nth, drawer)| *nth == 0 || drawer.starts_with(disk));
        let mut candidates = drawers.flat_map(|(_, drawer)| ends.clone().map(move |end| drawer.join(end)));
        let missing =
            || FileError::new(Path::new(steps.last().unwrap_or(&link)), "the guide links to it, but it is not there");
        let anywhere = || {
            let (top, name) = (Place::of(disk).ok()??, steps.last()?.to_lowercase());
            top.files().find(|file| file.name().to_lowercase() == name).map(|file| file.path())
        };
        let path = candidates.find(|path| native_file(path).is_some() && volume::exists(path));
        let path = path.or_else(anywhere).ok_or_else(missing)?;
        Document::of(&path, &volume::read(&path, SIZE_LIMIT)?)
            .ok_or_else(|| FileError::new(&path, "only texts and guides are shown"))
    }
}

/// Strips console escape sequences, such as bold and colour. The Amiga's CSI byte, 0x9B, is `›` in Windows-1252.
fn without_console_codes(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((start, opening)) = rest.match_indices(['\x1b', '\u{9b}', '›']).next() {
        plain += &rest[..start];
        rest = &rest[start + opening.len()..];
        let mut after =
            rest.trim_start_matches('[').trim_start_matches(|letter| matches!(letter, '0'..='9' | ';')).chars();
        match after.next() {
            Some(last) if last == 'm' || opening != "›" && last.is_ascii_alphabetic() => rest = after.as_str(),
            _ if opening == "›" => plain += opening,
            _ => {}
        }
    }
    plain + rest
}

fn plain_page(title: String, text: &str) -> Page {
    let mut setter = Typesetter::new(Page { title, ..Page::default() }, MOST_LINES);
    for line in text.lines() {
        setter.write(line);
        setter.end_line();
    }
    setter.finish()
}
