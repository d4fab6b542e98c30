//! Converts a tokenised `.AMOS` file to text, with the spacing that AMOS's editor uses.
//!
//! The file holds a 16-byte header, the total length of the lines, the lines, and then data banks, which are ignored. A
//! line holds its length in 16-bit words, its indent, and 16-bit tokens, some of which are followed by data. All
//! numbers are big-endian.

use super::error::Error;
use super::keywords;

const HEADER: usize = 16;

const VARIABLE: u16 = 0x0006;
const LABEL: u16 = 0x000C;
const PROCEDURE_CALL: u16 = 0x0012;
const LABEL_REFERENCE: u16 = 0x0018;
const BINARY: u16 = 0x001E;
const DOUBLE_QUOTED: u16 = 0x0026;
const SINGLE_QUOTED: u16 = 0x002E;
const HEXADECIMAL: u16 = 0x0036;
const DECIMAL: u16 = 0x003E;
const FLOAT: u16 = 0x0046;
const EXTENSION: u16 = 0x004E;
const DOUBLE: u16 = 0x2B6A;

/// This flag and `MACHINE_CODE` mark a procedure whose body cannot be listed.
const ENCRYPTED: u8 = 0x20;
const MACHINE_CODE: u8 = 0x10;

/// The number of bytes of a procedure that its stored size does not include.
const PROCEDURE_OVERHEAD: usize = 14;

/// The source text of a program.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub text: String,
    /// An error for the first procedure that is encrypted or machine code. In `text`, a comment replaces its body.
    pub unreadable: Option<Error>,
}

/// Returns whether `file` is a tokenised `.AMOS` file rather than plain text.
pub fn is_tokenised(file: &[u8]) -> bool {
    file.starts_with(b"AMOS Basic") || file.starts_with(b"AMOS Pro")
}

/// Converts a tokenised file to text. Fails only if the file is truncated or damaged.
pub fn list(file: &[u8]) -> Result<Listing, String> {
    let mut header = Bytes(file.get(HEADER..).unwrap_or_default());
    let lines = header.long().and_then(|length| header.take(length as usize));
    let mut rest = lines.ok_or("this AMOS file is truncated")?;
    let (mut listing, mut number) = (Listing::default(), 0);
    // AMOS's editor may leave a zero word after the last line.
    while rest.iter().any(|&byte| byte != 0) {
        number += 1;
        let damaged = || format!("this AMOS file is damaged at line {number}");
        let mut length = 2 * usize::from(rest[0]);
        let line = rest.get(1..length).and_then(|bytes| Line::read(Bytes(bytes))).ok_or_else(damaged)?;
        listing.text += line.text.trim_end();
        listing.text.push('\n');
        if let Some((size, what)) = line.hidden_body {
            let cause = || format!("this procedure is {what}");
            listing.unreadable.get_or_insert_with(|| Error::new(&listing.text, number, cause()));
            listing.text += &format!("   ' This procedure is {what}, and cannot be listed.\nEnd Proc\n");
            length = size.saturating_add(PROCEDURE_OVERHEAD);
            rest = rest.get(length..).ok_or_else(damaged)?;
            number += 2;
        } else {
            rest = &rest[length..];
        }
    }
    Ok(listing)
}

/// A reader over the remaining bytes.
struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    fn word(&mut self) -> Option<u16> {
        self.array().map(u16::from_be_bytes)
    }

    fn long(&mut self) -> Option<u32> {
        self.array().map(u32::from_be_bytes)
    }

    /// Reads Latin-1 text that is zero-padded to a whole word. Line breaks become spaces, because they would shift all
    /// later line numbers.
    fn text(&mut self, length: impl Into<usize>) -> Option<String> {
        let length = length.into();
        let bytes = self.take(length.next_multiple_of(2))?[..length].iter();
        Some(bytes.map(|&byte| if matches!(byte, b'\n' | b'\r') { ' ' } else { char::from(byte) }).collect())
    }

    /// Reads a name or a comment, whose `length` may include its zero padding.
    fn words(&mut self, length: u8) -> Option<String> {
        self.text(length)?.split('\0').next().map(String::from)
    }
}

/// A line that is being converted to text.
#[derive(Default)]
struct Line {
    text: String,
    /// Whether the previous token must be followed by a space.
    owes_space: bool,
    /// Set if this line starts a procedure that cannot be listed: its size, and "encrypted" or "machine code".
    hidden_body: Option<(usize, &'static str)>,
}

impl Line {
    fn read(mut bytes: Bytes<'_>) -> Option<Line> {
        let [indent] = bytes.array()?;
        let mut line = Line::default();
        while let Some(token) = bytes.word().filter(|&token| token != 0) {
            line.token(token, &mut bytes)?;
        }
        line.text.insert_str(0, &" ".repeat(indent.saturating_sub(1).into()));
        Some(line)
    }

    fn write(&mut self, text: &str, has_space_before: bool, has_space_after: bool) {
        if (self.owes_space || has_space_before) && !self.text.is_empty() && text != "(" {
            self.text.push(' ');
        }
        self.text += text;
        self.owes_space = has_space_after;
    }

    fn token(&mut self, token: u16, bytes: &mut Bytes<'_>) -> Option<()> {
        let text = match token {
            VARIABLE | LABEL | PROCEDURE_CALL | LABEL_REFERENCE => {
                let [_, _, length, flags] = bytes.array()?;
                let name = bytes.words(length)?.to_ascii_uppercase();
                let is_line_number = name.starts_with(|first: char| first.is_ascii_digit());
                name + match (token, flags & 3) {
                    (LABEL, _) if !is_line_number => ":",
                    (LABEL, _) => "",
                    (_, 1) => "#",
                    (_, 2) => "$",
                    _ => "",
                }
            }
            BINARY => format!("%{:b}", bytes.long()?),
            HEXADECIMAL => format!("${:X}", bytes.long()?),
            DECIMAL => bytes.long()?.cast_signed().to_string(),
            FLOAT => format!("{:?}", fast_float(bytes.long()?)),
            DOUBLE => format!("{:?}", f64::from_be_bytes(bytes.array()?)),
            DOUBLE_QUOTED | SINGLE_QUOTED => {
                let (quote, length) = (if token == DOUBLE_QUOTED { '"' } else { '\'' }, bytes.word()?);
                format!("{quote}{}{quote}", bytes.text(length)?)
            }
            EXTENSION => {
                let [slot, _, high, low] = bytes.array()?;
                return self.keyword(u32::from_be_bytes([0, slot, high, low]), bytes);
            }
            _ => return self.keyword(token.into(), bytes),
        };
        self.write(&text, false, token == LABEL);
        Some(())
    }

    fn keyword(&mut self, number: u32, bytes: &mut Bytes<'_>) -> Option<()> {
        let Some(keyword) = keywords::by_number(number) else {
            self.write(&format!("Extension_{}_{:04X}", number >> 16, number & 0xFFFF), true, true);
            return Some(());
        };
        self.write(keyword.name, keyword.has_space_before, keyword.has_space_after);
        // AMOS stores internal data after some keywords, such as the offset of a loop's end. Skip it.
        let notes = match keyword.name {
            "For" | "Repeat" | "While" | "Do" | "If" | "Else" | "Else If" | "Data" => 2,
            "Exit" | "Exit If" | "On" => 4,
            "Equ" | "Lvo" | "Struc" | "Struc$" => 6,
            "Rem" | "'" => {
                let [_, length] = bytes.array()?;
                self.text += &bytes.words(length)?;
                0
            }
            "Procedure" => {
                let (size, [_, _, flags, _]) = (bytes.long()? as usize, bytes.array()?);
                let kinds = [(ENCRYPTED, "encrypted"), (MACHINE_CODE, "machine code")];
                self.hidden_body = kinds.into_iter().find(|(flag, _)| flags & flag != 0).map(|(_, what)| (size, what));
                0
            }
            _ => 0,
        };
        bytes.take(notes).map(drop)
    }
}

/// Decodes a number in Motorola's Fast Floating Point format, rounded to the seven digits that AMOS shows.
fn fast_float(bits: u32) -> f64 {
    let size = f64::from(bits >> 8) * 2_f64.powi((bits & 127).cast_signed() - 88);
    let value = if bits & 128 == 0 { size } else { -size };
    format!("{value:.6e}").parse().unwrap_or(value)
}
