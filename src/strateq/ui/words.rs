//! Describes piece types and turns in texts short enough for the window.

use crate::game::Seat;
use crate::intuition::text::fitting;
use crate::play::{COLUMNS, Harm, Names, Played};
use crate::strateq::rules::{Action, Kind, Pattern, Position, ShipAttack, Side, Size, Square, Strateq, Style, Ways};

pub fn side_name(seat: Seat) -> &'static str {
    if seat == Side::Cyan.seat() { "Cyan" } else { "Purple" }
}

/// Returns the name by which the original game's manual introduces a type.
pub fn full_name(kind: Kind) -> String {
    if matches!(kind, Kind::Yin | Kind::Yang) { format!("Priest of {kind}") } else { kind.name().into() }
}

/// Describes a pattern briefly. The result has at most 12 characters for the built-in tables.
pub fn pattern_in_brief(pattern: &Pattern) -> String {
    let Style::Lines { ways, range, forward, through } = *pattern.style() else { return pattern.to_string() };
    let way = match ways {
        _ if through => "through",
        _ if forward => "forward",
        Ways::Straight => "straight",
        Ways::Vertical => "up or down",
        Ways::Diagonal => "diagonal",
        Ways::Both => "any way",
    };
    if range < Pattern::ANY_DISTANCE { format!("{range} {way}") } else { format!("far {way}") }
}

/// Describes a pattern in words that can follow "Moves" or "Attacks". Returns `None` for the pattern `none`.
fn pattern_in_full(pattern: &Pattern) -> Option<String> {
    Some(match *pattern.style() {
        Style::Still => return None,
        Style::Leaps(_) => format!("by a {pattern}, over anything"),
        Style::Walk(first, second) => {
            format!("{first} straight, then {second} at a right angle, over free squares only")
        }
        Style::Lines { ways, range, forward, through } => {
            let far = match range {
                1 => "1 square".into(),
                Pattern::ANY_DISTANCE => "any distance".into(),
                _ => format!("up to {range} squares"),
            };
            let way = match (ways, forward) {
                (Ways::Straight | Ways::Vertical, true) => "forward",
                (Ways::Straight, false) => "straight",
                (Ways::Vertical, false) => "forward or back",
                (Ways::Diagonal, true) => "diagonally forward",
                (Ways::Diagonal, false) => "diagonally",
                (Ways::Both, true) => "straight or diagonally forward",
                (Ways::Both, false) => "any way",
            };
            format!("{far} {way}{}", if through { ", through pieces" } else { "" })
        }
    })
}

/// Describes how a type moves and attacks, in one or two sentences.
pub fn purpose(rules: &Strateq, kind: Kind) -> String {
    let stats = rules.stats(kind);
    let attacks = pattern_in_full(&stats.attacks).filter(|_| stats.strength > 0);
    match (pattern_in_full(&stats.moves), attacks) {
        (Some(moves), Some(attacks)) if moves == attacks => format!("Moves and attacks {moves}."),
        (Some(moves), Some(attacks)) => format!("Moves {moves}. Attacks only {attacks}."),
        (Some(moves), None) => format!("Moves {moves}. Does not attack."),
        (None, Some(attacks)) => format!("Does not move. Attacks {attacks}."),
        (None, None) => "Does not move or attack.".into(),
    }
}

/// Returns the notes for a type's Help page: everything that a user should know besides its stats and patterns.
pub fn notes(rules: &Strateq, kind: Kind) -> String {
    let stats = rules.stats(kind);
    let count = rules.opening.position.pieces(Side::Cyan).filter(|piece| piece.kind == kind).count();
    let mut notes = vec![format!("Cyan starts with {}.", if count == 0 { "none".into() } else { count.to_string() })];
    let makers: Vec<String> = rules.makers(kind).map(|maker| format!("a {}", maker.short_name())).collect();
    notes.push(match &makers[..] {
        [] => "It cannot be bought.".into(),
        _ => format!("A new one is placed beside {}.", makers.join(" or ")),
    });
    if kind.is_imperial() {
        notes.push(
            "Whoever loses both Emperor and Empress has lost. There is no check, so keep them out of reach.".into(),
        );
    }
    if stats.bonus > 0 {
        notes.push(format!("It earns {} Chips when it reaches the far row.", stats.bonus));
    }
    if stats.attacks != stats.moves {
        notes.push("In the diagram, white squares are moves and red ones attacks.".into());
    }
    notes.extend(match stats.makes[..] {
        [] => None,
        [Size::One] => Some("It makes pieces of one square.".into()),
        [Size::Two] => Some("It makes pieces of two squares.".into()),
        [Size::One, Size::Two, Size::Four] => Some("It makes every piece that has a price.".into()),
        _ => Some("It makes new pieces.".into()),
    });
    if stats.size == Size::Two {
        notes.push("It covers two squares, never turns, and needs room for both at every step.".into());
        notes.push(match rules.variant.ships {
            ShipAttack::Ram => "It attacks what it runs into.".into(),
            ShipAttack::Fire => "It fires from either square.".into(),
        });
    }
    notes.join(" ")
}

fn name_at(position: &Position, square: Square) -> &'static str {
    position.piece_at(square).map_or("", |piece| piece.kind.short_name())
}

/// Returns the location of the piece on `square`, as a range like `e5-f5` if it covers several squares.
fn place(position: &Position, square: Square) -> String {
    let far_end = position.piece_at(square).and_then(|piece| piece.squares().last()).filter(|&end| end != square);
    far_end.map_or_else(|| square.to_string(), |end| format!("{square}-{end}"))
}

/// Describes a turn in at most 38 characters.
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
        Some(Action::Build { kind, at }) => {
            (format!("{name} buys {} {kind} on {at}.", article(kind)), format!("{name} buys {} {kind}.", article(kind)))
        }
        Some(Action::Fight { from, target, .. }) => {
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
    let enemy = played.after.to_move;
    played.after.count(enemy) < played.before.count(enemy)
}

/// Abbreviates a turn to at most 8 characters.
pub fn abridge(played: &Played<Strateq>) -> String {
    match played.action {
        None => "pass".into(),
        Some(Action::Move { from, to }) => format!("{from}-{to}"),
        Some(Action::Fight { from, target, .. }) => format!("{from}×{target}{}", if kills(played) { "!" } else { "" }),
        // The Warlord needs its own abbreviation, because "War" stands for the Warrior.
        Some(Action::Build { kind: Kind::Warlord, at }) => format!("+Wld {at}"),
        Some(Action::Build { kind, at }) => format!("+{:.3} {at}", kind.short_name()),
    }
}

pub fn harm(played: &Played<Strateq>) -> Option<Harm> {
    let Some(Action::Fight { target, .. }) = played.action else { return None };
    let verb = if kills(played) { "killed" } else { "hit" };
    Some(Harm { deed: format!("{verb} your {}", name_at(&played.before, target)), place: target.to_string() })
}

/// Describes an action in at most 30 characters.
pub fn spell(position: &Position, action: Action) -> String {
    match action {
        Action::Move { from, to } => format!("{} {from} to {to}", name_at(position, from)),
        Action::Fight { from, target, .. } => format!("{} {from} hits {target}", name_at(position, from)),
        Action::Build { kind, at } => format!("buy {} {} on {at}", article(kind), kind.short_name()),
    }
}

fn article(kind: Kind) -> &'static str {
    if kind.name().starts_with('E') { "an" } else { "a" }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::intuition::text;
    use crate::strateq::rules::testing::wander;
    use crate::strateq::ruleset::{Army, built_in};

    #[test]
    fn every_turn_and_type_is_told_in_the_room_that_there_is() {
        for (before, action) in (0..4).flat_map(|seed| wander(seed, 400)) {
            assert!(spell(&before, action).len() <= 30);
            let (seat, after) = (before.to_move.seat(), built_in().after(&before, Some(action)));
            let played = Played { seat, roll: (), action: Some(action), before, after };
            assert!(describe(&played, &Names::all("Maximilian")).len() <= 38 && abridge(&played).chars().count() <= 8);
        }
        for (rules, kind) in Army::ALL.into_iter().flat_map(|army| Kind::ALL.map(|kind| (army.rules(), kind))) {
            assert!(pattern_in_brief(&rules.stats(kind).moves).len() <= 12);
            assert!(text::wrap(&purpose(rules, kind), 27, 9).len() <= 4, "{kind}");
        }
    }
}
