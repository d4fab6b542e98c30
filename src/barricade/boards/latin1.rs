//! Text in the Amiga's character set, which is how Boards files are written.

use std::fmt;

use super::section::sections;

/// A character that would not come back from a Latin-1 file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unwritable {
    symbol: char,
    line: usize,
    /// The board in whose name it stands.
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

/// The text's bytes, with `?` for every character that cannot be written, and the first of those.
pub fn encode(text: &str) -> (Vec<u8>, Option<Unwritable>) {
    let (mut bytes, mut first) = (Vec::with_capacity(text.len()), None);
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        let up_to = |last: char| line.chars().map(move |symbol| if symbol <= last { symbol as u8 } else { b'?' });
        // Some pairs, like `Ã©`, spell another letter in UTF-8, and would be read as that.
        let last = if String::from_utf8(up_to('ÿ').collect()).is_ok() { '\x7f' } else { 'ÿ' };
        bytes.extend(up_to(last));
        first = first.or_else(|| Some((line.chars().find(|&symbol| symbol > last)?, number)));
    }
    let unwritable = first.map(|(symbol, line)| {
        let name = sections(text).find(|section| section.heading.number == line).map(|section| section.name().into());
        Unwritable { symbol, line, name }
    });
    (bytes, unwritable)
}
