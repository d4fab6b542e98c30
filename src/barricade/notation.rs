//! Barricade's lines in a record.

use super::rules::{Barricade, Board, Field, HouseRules, Layout, Move, Tile};
use crate::game::record::Lines;
use crate::game::{Notation, PerSeat};

impl Notation for Barricade {
    fn write_setup(&self) -> Vec<String> {
        let mut lines = vec![format!("board {}", self.board().name())];
        // The bars keep an editor from stripping the spaces, which are fields.
        lines.extend(self.board().layout().rows().iter().map(|row| format!("row |{row}|")));
        lines.push(format!("rules {}", self.house().names().join(" ")));
        lines.push(format!("pawns {}", self.pawns().0.map(|count| count.to_string()).join(",")));
        lines
    }

    fn read_setup(lines: &mut Lines<'_>) -> Result<Barricade, String> {
        let name = lines.expect("board")?;
        let mut layout = Layout([Tile::Wall; 256]);
        for tiles in layout.0.chunks_mut(Field::SIDE) {
            let row = lines.expect("row")?.strip_prefix('|').and_then(|row| row.strip_suffix('|'));
            tiles.copy_from_slice(&Layout::read_row(row.ok_or("a row stands between two `|`")?)?);
        }
        let board = Board::new(name, layout).map_err(|why| format!("the board cannot be played: {why}"))?;
        let house = lines.expect("rules")?.split_whitespace().map(str::parse).collect::<Result<HouseRules, _>>()?;
        let counts: Option<Vec<u8>> = lines.expect("pawns")?.split(',').map(|n| n.trim().parse::<u8>().ok()).collect();
        let pawns = counts.and_then(|counts| counts.try_into().ok()).ok_or("pawns are four numbers, as in 2,2,0,0")?;
        Barricade::new(board, PerSeat(pawns), house)
    }

    fn write_move(Move { from, to, stone }: Move) -> String {
        stone.map_or_else(|| format!("{from} {to}"), |stone| format!("{from} {to} stone {stone}"))
    }

    fn read_move(text: &str) -> Result<Move, String> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [from, to] => Ok(Move::step(from.parse()?, to.parse()?)),
            [from, to, "stone", stone] => Ok(Move::step(from.parse()?, to.parse()?).with_stone(stone.parse()?)),
            _ => Err(format!("`{text:.40}` is not a move like `c14 e12` or `c14 e12 stone h13`")),
        }
    }
}
