//! Descriptions of turns, and prompts, short enough to fit the window.

use super::hand::Hand;
use super::victim;
use crate::barricade::rules::{Barricade, Bitboard, Field, HouseRules, Move, Position};
use crate::game::Seat;
use crate::intuition::text::fitting;
use crate::play::{COLUMNS, Harm, Names, Played, Situation};

pub fn gets_home(played: &Played<Barricade>) -> bool {
    played.after.home != played.before.home
}

pub fn describe(played: &Played<Barricade>, names: &Names) -> String {
    let (name, die) = (&names[played.seat], played.roll);
    let Some(Move { from, to, stone }) = played.action else {
        return format!("{name} rolls {die} and cannot move.");
    };
    let (full, brief) = match (stone, victim(played)) {
        (Some(field), _) => (format!("moves the stone on {to} to {field}"), format!("moves stone {to} to {field}")),
        (None, Some(victim)) => return format!("{name} hits {} on {to}.", &names[victim]),
        _ if gets_home(played) => (format!("rolls {die} and gets a pawn home"), "gets a pawn home".into()),
        _ => (format!("rolls {die} and goes {from} to {to}"), format!("rolls {die}: {from} to {to}")),
    };
    fitting(COLUMNS, format!("{name} {full}."), format!("{name} {brief}."))
}

pub fn abridge(played: &Played<Barricade>) -> String {
    match played.action {
        None => "skip".into(),
        Some(Move { from, to, stone: Some(_) }) => format!("{from}-{to}■"),
        Some(Move { from, to, .. }) if victim(played).is_some() => format!("{from}×{to}"),
        Some(Move { from, to, .. }) if gets_home(played) => format!("{from}-{to}⌂"),
        Some(Move { from, to, .. }) => format!("{from}-{to}"),
    }
}

/// Returns the number of steps from `field` to the nearest exit, through `open` fields.
pub fn distance(rules: &Barricade, field: Field, open: Bitboard) -> Option<usize> {
    rules.board().exits().ripples(open).position(|ring| ring.contains(field))
}

/// Returns how many steps `seat` still needs to win: the sum of the distances of its pawns nearest to an exit, for as
/// many pawns as it must still bring home.
pub fn to_go(rules: &Barricade, position: &Position, seat: Seat) -> usize {
    let entering = rules.board().layout().distance(seat).unwrap_or_default();
    let on_board = position.pawns[seat].into_iter().filter_map(|pawn| distance(rules, pawn, rules.board().open()));
    let mut ways: Vec<usize> = on_board.chain(vec![entering; position.waiting[seat].into()]).collect();
    ways.sort_unstable();
    ways.iter().take(rules.goal(seat).saturating_sub(position.home[seat]).into()).sum()
}

/// Returns how a turn harmed `seat`: by hitting its pawn, or by blocking it. A stone blocks a seat if one of its pawns
/// has no equally short route around the stone.
pub fn harm(rules: &Barricade, played: &Played<Barricade>, seat: Seat) -> Option<Harm> {
    let Move { to, stone, .. } = played.action?;
    if victim(played) == Some(seat) {
        return Some(Harm { deed: "hit you".into(), place: to.to_string() });
    }
    let (stone, open) = (stone?, rules.board().open());
    let is_held_up = |pawn| distance(rules, pawn, open & !Bitboard::from(stone)) != distance(rules, pawn, open);
    let blocks = rules.origins(&played.after, seat).into_iter().any(is_held_up);
    blocks.then(|| Harm { deed: "blocked you".into(), place: stone.to_string() })
}

pub fn prompt(hand: Hand, now: Situation<'_, Barricade>, name: &str) -> String {
    let die = now.roll;
    match hand {
        Hand::Empty => fitting(
            COLUMNS,
            format!("{name} rolls {die}: click a ringed field."),
            format!("{name} rolls {die}: click a ring."),
        ),
        Hand::Pawn(_) => format!("{name} rolls {die}: where does it go?"),
        Hand::Target(field) => format!("{name}: which pawn goes to {field}?"),
        Hand::Stone { .. } if now.rules.house().contains(HouseRules::SAFE_START) => {
            "Put the stone down, not near a start.".into()
        }
        Hand::Stone { .. } => "Put the stone on any empty field.".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::barricade::boards;
    use crate::game::{Die, PerSeat, Random, Roll, Rules};

    #[test]
    fn every_turn_is_told_in_the_room_that_there_is_with_the_longest_names() {
        let board = boards::built_in().boards().next().unwrap().clone();
        let rules = Barricade::new(board, PerSeat([5; 4]), HouseRules::empty()).unwrap();
        let (mut position, mut dice, names) = (rules.start(0), Random::new(1), Names::all("Maximilian"));
        while position.winner.is_none() {
            let now = Situation { rules: &rules, position: &position, roll: Die::draw(&mut dice) };
            let step =
                rules.steps(&position, now.roll).min_by_key(|step| distance(&rules, step.to, rules.board().open()));
            let played = now.preview(
                step.map(|step| Move { stone: rules.stone_fields(&position, step).into_iter().last(), ..step }),
            );
            for (line, room) in
                [(describe(&played, &names), 38), (abridge(&played), 8), (prompt(Hand::Empty, now, "Maximilian"), 38)]
            {
                assert!(line.chars().count() <= room, "{line}");
            }
            position = played.after;
        }
    }
}
