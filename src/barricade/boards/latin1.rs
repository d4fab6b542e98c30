//! Encodes text as Latin-1, the Amiga's character set, in which Boards files are saved.

use std::fmt;

use encoding_rs::mem::encode_latin1_lossy;

use super::section::sections;
use crate::files::to_unicode;

/// A character that would not be read back correctly from a Latin-1 file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unwritable {
    symbol: char,
    line: usize,
    /// The board's name, if the character is part of one.
    name: Option<String>,
}

impl fmt::Display for Unwritable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Latin-1 cannot hold U+{:04X}, in ", u32::from(self.symbol))?;
        match &self.name {
            Some(name) => write!(f, "the name `{name:.24}`"),
            None => write!(f, "the text of line {}", self.line),
        }
    }
}

/// Encodes `text`, with `?` for every character that cannot be written. Also returns the first such character.
pub fn encode(text: &str) -> (Vec<u8>, Option<Unwritable>) {
    let is_latin_1 = |symbol: char| matches!(symbol, '\0'..='\x7f' | '\u{a0}'..='ÿ');
    let written = text.replace(|symbol| !is_latin_1(symbol), "?");
    // The Latin-1 bytes of some pairs, such as `Ã©`, are valid UTF-8 and would be read back as a different letter.
    let reads_back = to_unicode(&encode_latin1_lossy(&written)) == written;
    let is_writable = |symbol: char| symbol.is_ascii() || reads_back && is_latin_1(symbol);
    let bytes = text.chars().map(|symbol| if is_writable(symbol) { symbol as u8 } else { b'?' }).collect();
    let mut lines = text.lines().zip(1..);
    let first = lines.find_map(|(line, number)| Some((line.chars().find(|&symbol| !is_writable(symbol))?, number)));
    let unwritable = first.map(|(symbol, line)| {
        let name = sections(text).find(|section| section.heading.number == line).map(|section| section.name().into());
        Unwritable { symbol, line, name }
    });
    (bytes, unwritable)
}
