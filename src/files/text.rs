//! Text as editors have saved it over the decades.

use std::borrow::Cow;

use crate::game::steers;

/// What web pages and chats leave in a text that is copied from them.
const INVISIBLE: [char; 8] =
    ['\u{feff}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{180e}'];

/// Decodes UTF-16 with a BOM, UTF-8, or else Latin-1, the Amiga's. Every kind of line end becomes `\n`, no-break
/// spaces become spaces, and BOMs, zero-width characters and the Ctrl-Z or NULs that pad a file's end are dropped.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&units.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xFF, 0xFE, units @ ..] => utf16(units, u16::from_le_bytes),
        [0xFE, 0xFF, units @ ..] => utf16(units, u16::from_be_bytes),
        // Line by line, since a file that went through two editors may be half in each.
        _ => bytes.split_inclusive(|byte| b"\r\n".contains(byte)).map(utf8_or_latin1).collect(),
    };
    let end = text.trim_end_matches(['\0', '\x1a', '\r', '\n']).len();
    let text = text[end..].find(['\0', '\x1a']).map_or(&text[..], |padding| &text[..end + padding]);
    // A CRLF file that was converted to CRLF once more has a second CR on every line.
    let converted_twice = text.matches("\r\r\n").count() == text.matches('\n').count();
    let text = text.replace(INVISIBLE, "").replace(if converted_twice { "\r\r\n" } else { "\r\n" }, "\n");
    // Files that were joined have their Ctrl-Z in the middle.
    text.replace('\r', "\n").replace("\n\x1a", "\n").replace('\u{a0}', " ")
}

pub fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

pub(super) fn utf8_or_latin1(line: &[u8]) -> Cow<'_, str> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    str::from_utf8(line).map_or_else(|_| latin1(line).into(), Cow::from)
}

/// A user's text made safe for one line of a terminal: what could steer the terminal becomes `�`.
pub fn printable(text: &str) -> String {
    text.replace(steers, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        for saved in
            [&b"\xdf\nx"[..], b"\xef\xbb\xbf\xc3\x9f\r\nx\x1a", b"\xff\xfe\xdf\0\r\0x\0", b"\xfe\xff\0\xdf\0\n\0x"]
        {
            assert_eq!(decode(saved), "ß\nx");
        }
    }

    #[test]
    fn what_a_second_editor_or_transfer_added_is_read_too() {
        assert_eq!(decode(b"\xef\xbb\xbf\xdf\n\xc3\x9f\n\xdf"), "ß\nß\nß");
        assert_eq!(decode(b"a\r\r\n\r\r\nb\r\r\n"), "a\n\nb\n");
        assert_eq!(decode(b"a\r\r\nb\n"), "a\n\nb\n");
        assert_eq!(decode(b"a\r\n\x1ab\n\n\x1a\0\r\n"), "a\nb\n\n");
    }

    #[test]
    fn escape_codes_do_not_reach_a_terminal() {
        assert_eq!(printable("a\x1b[2J\u{9b}ß"), "a\u{fffd}[2J\u{fffd}ß");
    }
}
