//! Text as editors have saved it over the decades.

/// Decodes UTF-16 with a BOM, UTF-8, or else Latin-1, the Amiga's. Every kind of line end becomes `\n`, no-break
/// spaces become spaces, and BOMs and the Ctrl-Z or NULs that pad a file's end are dropped.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&units.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xFF, 0xFE, units @ ..] => utf16(units, u16::from_le_bytes),
        [0xFE, 0xFF, units @ ..] => utf16(units, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), str::to_owned),
    };
    let text = text.trim_end_matches(['\0', '\x1a']);
    text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}

/// A user's text made safe for one line of a terminal: what could steer the terminal becomes `�`.
pub fn printable(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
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
    fn escape_codes_do_not_reach_a_terminal() {
        assert_eq!(printable("a\x1b[2J\u{9b}ß"), "a\u{fffd}[2J\u{fffd}ß");
    }
}
