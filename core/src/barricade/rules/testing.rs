//! Test helpers that build layouts and positions from a few lines of text.

use super::{Barricade, Board, Field, HouseRules, Layout, Position};
use crate::game::{Die, PerSeat, Rules, Seat};

pub fn field(name: &str) -> Field {
    name.parse().unwrap()
}

pub fn die(pips: u64) -> Die {
    Die::new(pips).unwrap()
}

/// Builds a layout from the rows of its top left corner. The rest is filled with walls.
pub fn layout(rows: &[&str]) -> Layout {
    let rows: Vec<String> = (0..16).map(|row| format!("{:#<16}", rows.get(row).unwrap_or(&""))).collect();
    Layout::from_rows(&rows).unwrap()
}

/// Builds rules and a position from the top left corner of a board. `A` to `D` are pawns of seats 1 to 4, and all other
/// pawns wait to enter.
pub fn scene(rows: &[&str], pawns: [u8; 4], house: HouseRules) -> (Barricade, Position) {
    let bare: Vec<String> = rows.iter().map(|row| row.replace(['A', 'B', 'C', 'D'], " ")).collect();
    let board = Board::new("Test", layout(&bare.iter().map(String::as_str).collect::<Vec<_>>())).unwrap();
    let rules = Barricade::new(board, PerSeat(pawns), house).unwrap();
    let mut position = rules.start(0);
    for (row, text) in (0..).zip(rows) {
        for (column, symbol) in (0..).zip(text.bytes()).filter(|(_, symbol)| symbol.is_ascii_uppercase()) {
            let seat = Seat::ALL[usize::from(symbol - b'A')];
            position.pawns[seat].insert(Field::at(column, row).unwrap());
            position.waiting[seat] -= 1;
        }
    }
    (rules, position)
}
