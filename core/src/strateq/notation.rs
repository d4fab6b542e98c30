//! Reads and writes Strateq's part of a record: the whole table, the starting position and the actions.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::rules::{
    Action, Chip, Kind, MAX_PIECES, MONEY_LIMIT, Piece, Position, QUIET_LIMIT, Side, Size, Square, Strateq,
};
use super::ruleset::{self, Reader, VARIANT_KEYWORDS};
use crate::game::Notation;
use crate::game::record::Lines;

impl Notation for Strateq {
    fn write_setup(&self) -> Vec<String> {
        ruleset::write(self)
    }

    fn read_setup(lines: &mut Lines<'_>) -> Result<Strateq, String> {
        let mut reader = Reader::default();
        let mut take = |keyword, rest| reader.take(0, &format!("{keyword} {rest}")).map_err(|flaw| flaw.message);
        for keyword in Kind::ALL.map(Kind::name) {
            take(keyword, lines.expect(keyword)?)?;
        }
        for keyword in VARIANT_KEYWORDS {
            if let Some(rest) = lines.accept(keyword) {
                take(keyword, rest)?;
            }
        }
        for keyword in ["money", "chips"].into_iter().chain(["row"; Square::SIDE as usize]) {
            take(keyword, lines.expect(keyword)?)?;
        }
        reader.finish().map_err(|flaw| flaw.message)
    }

    fn write_position(&self, position: &Position) -> Vec<String> {
        let mut lines = vec![format!("start with seat {} quiet {}", position.to_move.seat(), position.quiet)];
        for side in Side::BOTH {
            lines.push(format!(
                "seat {} money {} lost {}",
                side.seat(),
                position.money[side],
                position.dead_imperials[side]
            ));
            for number in 0..MAX_PIECES as u8 {
                let piece = position.piece(side, number);
                lines.extend(piece.map(|Piece { kind, at, armour, .. }| {
                    format!("piece {number} {} {at} armour {armour}", kind.short_name())
                }));
            }
        }
        lines.extend(
            Square::all().filter_map(|square| Some(format!("chip {} {square}", position.chip(square)?.number()))),
        );
        lines
    }

    fn read_position(&self, lines: &mut Lines<'_>) -> Result<Position, String> {
        let mut position = Position::empty();
        let [seat, "quiet", quiet] = words(lines.expect("start with seat")?)[..] else {
            return Err("a start is given as in `start with seat 1 quiet 0`".into());
        };
        position.to_move = Side::BOTH[number(seat, 1..=2)? - 1];
        position.quiet = number(quiet, 0..=QUIET_LIMIT - 1)?;
        for side in Side::BOTH {
            let [money, "lost", lost] = words(lines.expect(&format!("seat {} money", side.seat()))?)[..] else {
                return Err("a side is given as in `seat 1 money 10 lost 0`".into());
            };
            (position.money[side], position.dead_imperials[side]) =
                (number(money, 0..=MONEY_LIMIT)?, number(lost, 0..=1)?);
            while let Some(line) = lines.accept("piece") {
                let [nth, kind, at, "armour", armour] = words(line)[..] else {
                    return Err("a piece is given as in `piece 0 Soldier d3 armour 2`".into());
                };
                let (nth, piece) =
                    (number(nth, 0..=MAX_PIECES as u8 - 1)?, self.new_piece(side, kind.parse()?, at.parse()?));
                if position.piece(side, nth).is_some() || !position.is_vacant(piece.size, piece.at) {
                    return Err(format!("piece {nth} is given twice, or there is no room on {at}"));
                }
                position.put(nth, Piece { armour: number(armour, 1..=piece.armour)?, ..piece });
            }
        }
        while let Some(line) = lines.accept("chip") {
            let [chip, at] = words(line)[..] else { return Err("a chip is given as in `chip 2 e5`".into()) };
            match (Chip::new(number(chip, 1..=4)?), at.parse()?) {
                (Some(chip), square) if position.is_vacant(Size::One, square) => position.put_chip(square, chip),
                _ => return Err(format!("there is no room for a chip on {at}")),
            }
        }
        Ok(position)
    }

    fn write_move(action: Action) -> String {
        match action {
            Action::Move { from, to } => format!("{from} to {to}"),
            Action::Fight { from, target, lands } if lands == from => format!("{from} fights {target}"),
            Action::Fight { from, target, lands } if lands == target => format!("{from} takes {target}"),
            Action::Fight { from, target, lands } => format!("{from} takes {target} on {lands}"),
            Action::Build { kind, at } => format!("build {} {at}", kind.short_name()),
        }
    }

    fn read_move(text: &str) -> Result<Action, String> {
        let fight = |from: &str, target: &str, lands: &str| {
            Ok(Action::Fight { from: from.parse()?, target: target.parse()?, lands: lands.parse()? })
        };
        match words(text)[..] {
            [from, "to", to] => Ok(Action::Move { from: from.parse()?, to: to.parse()? }),
            [from, "fights", target] => fight(from, target, from),
            [from, "takes", target] => fight(from, target, target),
            [from, "takes", target, "on", lands] => fight(from, target, lands),
            ["build", kind, at] => Ok(Action::Build { kind: kind.parse()?, at: at.parse()? }),
            _ => Err(format!(
                "`{text:.40}` is not an action like `d3 to d4`, `d4 fights e5`, `d4 takes e5` or `build Soldier j3`"
            )),
        }
    }
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn number<T: FromStr + PartialOrd + Display>(word: &str, range: RangeInclusive<T>) -> Result<T, String> {
    match word.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!("`{word:.20}` is not a number from {} to {}", range.start(), range.end())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, PerSeat, record};
    use crate::strateq::rules::testing::wander;

    #[test]
    fn a_game_from_any_position_comes_back_from_its_record() {
        for (position, action) in wander(1, 200).into_iter().step_by(19) {
            let mut game = Game::from_position(ruleset::built_in().clone(), PerSeat::default(), position, None);
            game.play((), Some(action)).unwrap();
            assert_eq!(record::read(&record::write(&game)).unwrap().game, game);
        }
    }
}
