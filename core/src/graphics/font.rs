//! An 8 x 8 font in the style of the Amiga's Topaz, with the Latin, Greek and Cyrillic letters of Europe.

use unicode_normalization::char::{canonical_combining_class, decompose_canonical};

use super::{Sheet, Sprite};

static FONT: Sheet = Sheet::new(include_bytes!("../../../gfx/font.png"));

/// The width and height of a character's cell.
pub(super) const SIDE: i32 = 8;

const GLYPHS_IN_A_ROW: i32 = 16;

/// The codes at which Greek and Cyrillic start on the sheet. Before them, the sheet follows Unicode from the space to
/// the end of Latin Extended-A.
const GREEK: i32 = 0x180;
const CYRILLIC: i32 = GREEK + 0x50;

/// Extra characters, which occupy the sheet's cells for the control codes from 0x7F on.
const EXTRAS: [char; 16] = ['□', 'Ș', 'ș', 'Ț', 'ț', 'ẞ', '…', '■', '⌂', '★', 'Ґ', 'ґ', '€', '•', '™', '†'];
const FIRST_EXTRA: i32 = 0x7F;

fn code(character: char) -> Option<i32> {
    match character {
        ' '..='~' | '\u{A0}'..='ſ' => Some(character as i32),
        'Ά' | 'Έ'..='Ί' | 'Ό' | 'Ύ'..='Ρ' | 'Σ'..='ώ' => Some(GREEK + character as i32 - 0x380),
        'Ѐ'..='џ' => Some(CYRILLIC + character as i32 - 0x400),
        '‘' | '’' | 'ʼ' | '‚' => code('\''),
        '“' | '”' | '„' => code('"'),
        '‹' => code('<'),
        '›' => code('>'),
        '‐'..='—' => code('-'),
        _ => Some(FIRST_EXTRA + EXTRAS.iter().position(|&extra| extra == character)? as i32),
    }
}

/// Returns a character's glyph. An unknown accented letter loses its accent; any other unknown character is a box.
pub(super) fn glyph(character: char) -> Sprite {
    let bare = || {
        let mut letter = None;
        decompose_canonical(character, |part| letter = letter.or(Some(part)));
        code(letter?)
    };
    let place = code(character).or_else(bare).unwrap_or(FIRST_EXTRA) - ' ' as i32;
    FONT.square(SIDE, place % GLYPHS_IN_A_ROW, place / GLYPHS_IN_A_ROW)
}

/// Returns how many pixels above its cell a character starts. A capital's accent uses the gap between lines, because
/// otherwise `Ż` would look like `ż`.
pub(super) fn rise(character: char) -> i32 {
    const ABOVE: u8 = 230;
    let mut has_accent = false;
    if matches!(character, 'À'..='ſ' | 'Ϊ' | 'Ϋ' | 'Ѐ' | 'Ё' | 'Ї') && character.is_uppercase() {
        decompose_canonical(character, |part| has_accent |= canonical_combining_class(part) == ABOVE);
    }
    has_accent.into()
}
