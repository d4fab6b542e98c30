//! Types and turns in the few words that the window has room for.

use crate::game::Seat;
use crate::intuition::text::fitting;
use crate::play::{COLUMNS, Harm, Names, Played};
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
pub fn describe(played: &Played<Strateq>, names: &Names) -> String {
    let Played { before, after, .. } = played;
    let (side, name) = (before.to_move, &names[played.seat]);
    let owner = if name == side_name(played.seat) { name.into() } else { format!("{name}'s") };
    let earned = match after.money[side].saturating_sub(before.money[side]) {
        0 => String::new(),
        money => format!(" +{money}"),
    };
    let (full, brief) = match played.action {
        None => (format!("{name} can do nothing, and passes."), format!("{name} passes.")),
        Some(Action::Move { from, to }) => {
            let piece = name_at(before, from);
            (
                format!("{owner} {piece} moves to {}.{earned}", place(after, to)),
                format!("{name}: {piece} to {to}.{earned}"),
            )
        }
        Some(Action::Build { kind, at }) => (
            format!("{name} builds {} {kind} on {at}.", article(kind)),
            format!("{name} builds {} {kind}.", article(kind)),
        ),
        Some(Action::Fight { from, target }) => {
            let (verb, struck) = (if kills(played) { "kills" } else { "hits" }, name_at(before, target));
            (
                format!("{owner} {} {verb} {struck}.{earned}", name_at(before, from)),
                format!("{name} {verb} {struck}.{earned}"),
            )
        }
    };
    fitting(COLUMNS, full, brief)
}

pub fn kills(played: &Played<Strateq>) -> bool {
    matches!(played.action, Some(Action::Fight { target, .. }) if played.after.piece_at(target).is_none())
}

/// A turn in at most 8 characters.
pub fn abridge(played: &Played<Strateq>) -> String {
    match played.action {
        None => "pass".into(),
        Some(Action::Move { from, to }) => format!("{from}-{to}"),
        Some(Action::Fight { from, target }) => format!("{from}×{target}{}", if kills(played) { "!" } else { "" }),
        // It begins as the Warrior does.
        Some(Action::Build { kind: Kind::Warlord, at }) => format!("+Wld {at}"),
        Some(Action::Build { kind, at }) => format!("+{:.3} {at}", kind.short_name()),
    }
}

pub fn harm(played: &Played<Strateq>) -> Option<Harm> {
    let Some(Action::Fight { target, .. }) = played.action else { return None };
    let verb = if kills(played) { "killed" } else { "hit" };
    Some(Harm { deed: format!("{verb} your {}", name_at(&played.before, target)), place: target.to_string() })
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
            let played = Played { seat, roll: (), action: Some(action), before, after };
            assert!(describe(&played, &Names::all("Maximilian")).len() <= 38 && abridge(&played).chars().count() <= 8);
        }
        for kind in Kind::ALL {
            assert!(pattern_in_brief(&built_in().stats(kind).pattern).len() <= 12);
            assert!(text::wrap(&purpose(built_in(), kind), 27, 9).len() <= 4, "{kind}");
        }
    }
}
