//! Types and turns in the few words that the window has room for.

use crate::game::Seat;
use crate::play::Played;
use crate::strateq::rules::{Action, Kind, Pattern, Position, Side, Square, Strateq, Style, Ways};

pub fn side_name(seat: Seat) -> &'static str {
    if seat == Side::Red.seat() { "Red" } else { "Blue" }
}

/// In at most 12 characters, for the built-in table.
pub fn pattern_in_brief(pattern: &Pattern) -> String {
    let Style::Lines { ways, range, through } = *pattern.style() else { return pattern.to_string() };
    let way = match ways {
        _ if through => "through",
        Ways::Straight => "straight",
        Ways::Diagonal => "diagonal",
        Ways::Both => "any way",
    };
    if range < Pattern::ANY_DISTANCE { format!("{range} {way}") } else { format!("far {way}") }
}

/// What a type does, in a sentence or two.
pub fn purpose(rules: &Strateq, kind: Kind) -> String {
    let pattern = match *rules.stats(kind).pattern.style() {
        Style::Still => "Does not move or fight.".into(),
        Style::Leaps(_) => format!("Moves and hits by a {}, over anything.", rules.stats(kind).pattern),
        Style::Lines { ways, range, through } => {
            let far = match range {
                1 => "1 square".into(),
                Pattern::ANY_DISTANCE => "any distance".into(),
                _ => format!("up to {range} squares"),
            };
            let way = match ways {
                Ways::Straight => "straight",
                Ways::Diagonal => "diagonally",
                Ways::Both => "any way",
            };
            format!("Moves and hits {far} {way}{}.", if through { ", through pieces" } else { "" })
        }
    };
    let role = match (kind, rules.builder(kind)) {
        (Kind::Factory, _) => "Builds the troops.",
        (Kind::Dock, _) => "Builds the ships.",
        (Kind::Emperor, _) => "Lose him and the Empress, and you have lost.",
        (Kind::Empress, _) => "Lose her and the Emperor, and you have lost.",
        (_, Some(Kind::Dock)) => "A ship is never held.",
        _ => "",
    };
    format!("{pattern} {role}")
}

fn name_at(position: &Position, square: Square) -> &'static str {
    position.piece_at(square).map_or("", |piece| piece.kind.short_name())
}

/// Where the piece on `square` lies: a ship on both of its squares.
fn place(position: &Position, square: Square) -> String {
    let far_end = position.piece_at(square).and_then(|piece| piece.squares().last()).filter(|&end| end != square);
    far_end.map_or_else(|| square.to_string(), |end| format!("{square}-{end}"))
}

/// A turn in at most 38 characters.
pub fn describe(played: &Played<Strateq>) -> String {
    let Played { before, after, .. } = played;
    let (side, name) = (before.to_move, side_name(played.seat));
    let earned = match after.money[side].saturating_sub(before.money[side]) {
        0 => String::new(),
        money => format!(" +{money}"),
    };
    match played.action {
        None => format!("{name} can do nothing, and passes."),
        Some(Action::Move { from, to }) => {
            format!("{name} {} moves to {}.{earned}", name_at(before, from), place(after, to))
        }
        Some(Action::Build { kind, at }) => format!("{name} builds {} {kind} on {at}.", article(kind)),
        Some(Action::Fight { from, target }) => {
            let verb = if after.piece_at(target).is_some() { "hits" } else { "kills" };
            format!("{name} {} {verb} {}.{earned}", name_at(before, from), name_at(before, target))
        }
    }
}

/// An action in at most 30 characters.
pub fn spell(position: &Position, action: Action) -> String {
    match action {
        Action::Move { from, to } => format!("{} {from} to {to}", name_at(position, from)),
        Action::Fight { from, target } => format!("{} {from} hits {target}", name_at(position, from)),
        Action::Build { kind, at } => format!("build {} {kind} on {at}", article(kind)),
    }
}

fn article(kind: Kind) -> &'static str {
    if kind.name().starts_with('E') { "an" } else { "a" }
}

/// One of the rules' reasons as a sentence of its own.
pub fn sentence(reason: &str) -> String {
    let mut letters = reason.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::intuition::text;
    use crate::strateq::rules::testing::wander;
    use crate::strateq::ruleset::built_in;

    #[test]
    fn every_turn_and_type_is_told_in_the_room_that_there_is() {
        for (before, action) in (0..4).flat_map(|seed| wander(seed, 400)) {
            assert!(spell(&before, action).len() <= 30);
            let (seat, after) = (before.to_move.seat(), built_in().after(&before, Some(action)));
            assert!(describe(&Played { seat, roll: (), action: Some(action), before, after }).len() <= 38);
        }
        for kind in Kind::ALL {
            assert!(pattern_in_brief(&built_in().stats(kind).pattern).len() <= 12);
            assert!(text::wrap(&purpose(built_in(), kind), 27, 9).len() <= 4, "{kind}");
        }
    }
}
