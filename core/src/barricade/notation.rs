//! Reads and writes Barricade's parts of a record: the setup, positions and moves.

use super::rules::{Barricade, Bitboard, Board, Field, HouseRules, Layout, Move, Position, Tile};
use crate::game::record::Lines;
use crate::game::{Notation, PerSeat, Rules};

impl Notation for Barricade {
    fn write_setup(&self) -> Vec<String> {
        let mut lines = vec![format!("board {}", self.board().name())];
        // Spaces are fields, so the bars keep a text editor from stripping them.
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
            tiles.copy_from_slice(&Layout::read_row(row.ok_or("a row must start and end with `|`")?)?);
        }
        let board = Board::new(name, layout).map_err(|why| format!("the board cannot be played: {why}"))?;
        let house = lines.expect("rules")?.split_whitespace().map(str::parse).collect::<Result<HouseRules, _>>()?;
        let counts: Option<Vec<u8>> = lines.expect("pawns")?.split(',').map(|n| n.trim().parse::<u8>().ok()).collect();
        let pawns = counts.and_then(|counts| counts.try_into().ok()).ok_or("pawns are four numbers, as in 2,2,0,0")?;
        Barricade::new(board, PerSeat(pawns), house)
    }

    fn write_position(&self, position: &Position) -> Vec<String> {
        let list = |fields: Bitboard| fields.into_iter().map(|field| format!(" {field}")).collect::<String>();
        let mut lines =
            vec![format!("start with seat {}", position.to_move), format!("stones{}", list(position.stones))];
        for seat in self.seats() {
            lines.push(format!("seat {seat} home {} on{}", position.home[seat], list(position.pawns[seat])));
        }
        lines
    }

    fn read_position(&self, lines: &mut Lines<'_>) -> Result<Position, String> {
        let first = lines.expect("start with seat")?;
        let to_move = self.seats().into_iter().find(|seat| seat.to_string() == first);
        let to_move = to_move.ok_or_else(|| format!("seat `{first:.20}` does not play"))?;
        let mut vacant = self.board().plain();
        let mut occupy = |list: &str| {
            let mut fields = Bitboard::EMPTY;
            for name in list.split_whitespace() {
                let field = name.parse()?;
                if !vacant.contains(field) {
                    return Err(format!("{field} is not an empty field"));
                }
                vacant.remove(field);
                fields.insert(field);
            }
            Ok(fields)
        };
        let mut position = Position { to_move, stones: occupy(lines.expect("stones")?)?, ..self.start(0) };
        for seat in self.seats() {
            let form = || format!("a seat's pawns are given as in `seat {seat} home 0 on c5 d7`");
            let (home, fields) = lines.expect(&format!("seat {seat} home"))?.split_once(" on").ok_or_else(form)?;
            (position.home[seat], position.pawns[seat]) = (home.parse().map_err(|_| form())?, occupy(fields)?);
            let placed = usize::from(position.home[seat]) + position.pawns[seat].len();
            if placed > self.pawns()[seat].into() || position.home[seat] >= self.goal(seat) {
                return Err(format!("seat {seat} has too many pawns here, or has won already"));
            }
            position.waiting[seat] -= placed as u8;
        }
        Ok(position)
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
