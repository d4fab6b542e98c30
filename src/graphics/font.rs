//! An 8 x 8 Latin-1 font in the manner of Topaz.

use super::{Sheet, Sprite};

static FONT: Sheet = Sheet::new(include_bytes!("../../gfx/font.png"));

/// The width and height of a character's cell.
pub(super) const SIDE: i32 = 8;

// The sheet is Latin-1's code chart from the space on. Two control codes lend their places to extra glyphs.
const GLYPHS_IN_A_ROW: i32 = 16;
const BOX: u8 = 0x7F;
const ELLIPSIS: u8 = 0x85;

pub(super) fn glyph(character: char) -> Sprite {
    let code = match character {
        ' '..='~' | '\u{A0}'..='ÿ' => character as u8,
        '…' => ELLIPSIS,
        _ => BOX,
    };
    let place = i32::from(code - b' ');
    FONT.square(SIDE, place % GLYPHS_IN_A_ROW, place / GLYPHS_IN_A_ROW)
}
