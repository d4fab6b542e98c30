//! Users' text, in the one form that reads back unchanged from any file that it is stored in.

/// What web pages and chats leave in a text that is copied from them.
const INVISIBLE: [char; 6] = ['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{180e}'];
/// These are invisible too, but after a letter they are part of the spelling, as in Persian.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// Whether a character could steer a terminal, break a line or turn the text round.
pub fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Drops the characters that have no width, and makes no-break spaces plain ones.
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

/// Text in which nothing can end a line of a record, or steer a terminal.
pub fn one_line(text: &str) -> String {
    without_invisibles(&text.replace(steers, " ")).trim().into()
}

/// "1 file", "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
