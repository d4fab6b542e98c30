//! Text helpers, mainly for normalising users' text so that it reads back unchanged from any file that stores it.

/// Invisible characters that turn up in text copied from web pages and chats.
const INVISIBLE: [char; 6] = ['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{180e}'];
/// The zero-width joiners. They are invisible too, but after a letter they are part of the spelling, as in Persian.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// Returns whether a character could control a terminal, break a line or change the direction of the text.
pub fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Removes zero-width characters, except joiners that are part of a word, and turns no-break spaces into plain ones.
pub fn without_invisibles(text: &str) -> String {
    let can_be_joined = |last: char| last.is_alphabetic() || !last.is_ascii() && !last.is_whitespace();
    let mut visible = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{a0}' => visible.push(' '),
            _ if INVISIBLE.contains(&character) => {}
            _ if JOINERS.contains(&character) && !visible.ends_with(can_be_joined) => {}
            _ => visible.push(character),
        }
    }
    visible
}

/// Returns `text` trimmed, and without any character that could end a line of a record or control a terminal.
pub fn one_line(text: &str) -> String {
    without_invisibles(&text.replace(steers, " ")).trim().into()
}

/// Formats a count with its noun, such as "1 file" or "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
