//! Decoding text in old and new encodings, and making text safe to print to a terminal.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde_json::Value;

use crate::game::{steers, without_invisibles};

/// Decodes text whose encoding is not specified, by guessing the encoding.
pub fn to_unicode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A few accented letters are too little evidence, so the detector gets a hint to expect a Western language.
    detector.guess(Some(b"de"), Utf8Detection::Allow).decode(bytes).0
}

/// Decodes and normalises a text file for parsing. Every kind of line ending becomes `\n`, no-break spaces become
/// spaces, and zero-width characters and any Ctrl-Z or NUL padding at the end are dropped.
pub fn decode(bytes: &[u8]) -> String {
    let text = to_unicode(bytes);
    let end = text.trim_end_matches(['\0', '\x1a', '\r', '\n']).len();
    let text = text[end..].find(['\0', '\x1a']).map_or(&text[..], |padding| &text[..end + padding]);
    // A CRLF file that was converted to CRLF once more has a second CR on every line.
    let converted_twice = text.matches("\r\r\n").count() == text.matches('\n').count();
    let text = without_invisibles(text).replace(if converted_twice { "\r\r\n" } else { "\r\n" }, "\n");
    // Concatenated files have a Ctrl-Z in the middle.
    text.replace('\r', "\n").replace("\n\x1a", "\n")
}

/// Makes text safe to print on one line of a terminal: control codes, line breaks and bidi controls become `�`.
pub fn printable(text: &str) -> String {
    text.replace(steers, "\u{fffd}")
}

/// Formats one line of JSON that is safe for a terminal. `serde_json` escapes only the control codes below U+0020.
pub fn printable_json(value: &Value) -> String {
    let mut line = String::new();
    for character in value.to_string().chars() {
        match steers(character) {
            true => line += &format!("\\u{:04x}", u32::from(character)),
            false => line.push(character),
        }
    }
    line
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
        assert_eq!(decode(b"a\r\r\n\r\r\nb\r\r\n"), "a\n\nb\n");
        assert_eq!(decode(b"a\r\r\nb\n"), "a\n\nb\n");
        assert_eq!(decode(b"a\r\n\x1ab\n\n\x1a\0\r\n"), "a\nb\n\n");
    }

    #[test]
    fn short_names_read_right_in_windows_1252_and_in_utf_8() {
        for name in
            ["Größe", "Šachy", "“Ring”", "L’été", "Ærø", "Señor", "Œuvre", "5 €", "São João", "Þór", "Città", "ß"]
        {
            let text = format!("${name}\n################\n");
            assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(&text).0), text);
            assert_eq!(decode(text.as_bytes()), text);
        }
    }

    #[test]
    fn json_escapes_what_could_steer_a_terminal_and_reads_back_the_same() {
        let value = Value::from("ß\u{9b}\u{202e}\x7f\x1b");
        assert_eq!(printable_json(&value), r#""ß\u009b\u202e\u007f\u001b""#);
        assert_eq!(printable_json(&value).parse::<Value>().unwrap(), value);
    }

    #[test]
    fn escape_codes_do_not_reach_a_terminal() {
        assert_eq!(printable("a\x1b[2J\u{9b}ß"), "a\u{fffd}[2J\u{fffd}ß");
    }
}
