//! Test helpers that build positions, unusual tables and random games.

use super::{Action, Position, Square, Strateq};
use crate::game::{Notation, Random, Rules};
use crate::strateq::ruleset;

pub fn square(name: &str) -> Square {
    name.parse().unwrap()
}

pub fn action(text: &str) -> Action {
    Strateq::read_move(text).unwrap()
}

/// Parses a position for the default table, in the notation of [`ruleset::sketch`].
pub fn position(words: &str) -> Position {
    position_in(ruleset::built_in(), words)
}

pub fn position_in(rules: &Strateq, words: &str) -> Position {
    ruleset::sketch(rules, words).unwrap()
}

/// Returns the Classic and Original tables, and variations of them with unusual patterns, sizes, stats and rule
/// options.
pub fn odd_tables() -> Vec<Strateq> {
    let (classic, original) = (ruleset::Army::Classic, ruleset::Army::Original);
    let changes: [(_, &[(&str, &str)]); 9] = [
        (classic, &[]),
        (
            classic,
            &[
                ("straight 6", "line 3 through"),
                ("8       line 3", "8       leap 1x2 0x1"),
                ("10      none", "10      line 1"),
            ],
        ),
        (
            classic,
            &[("L       1", "L       4"), ("R       1", "R       2"), ("2       2         2 ", "99      0         2 ")],
        ),
        (
            classic,
            &[
                ("4        12      0", "4        12      5"),
                ("10      none", "10      diagonal 4"),
                ("leap 1x2 1x3", "none"),
            ],
        ),
        (classic, &[("money", "advancing yes\nmoney"), ("L       1", "L       4")]),
        (original, &[]),
        (original, &[("ships ram", "ships fire"), ("holding no", "holding yes"), ("line 2", "walk 1x1")]),
        (original, &[("advancing yes", "advancing no"), ("vertical 2", "line 3 forward makes 1 bonus 5")]),
        (
            original,
            &[("L       1", "L       4"), ("line 2", "line 3 through attacks leap 1x2"), ("walk 1x2", "walk 2x2")],
        ),
    ];
    let table = |(army, changes): (ruleset::Army, &[(&str, &str)])| {
        let text = changes.iter().fold(army.text().to_owned(), |text, (old, new)| {
            assert!(text.contains(old), "{old}");
            text.replace(old, new)
        });
        ruleset::read(&text).rules.unwrap()
    };
    changes.map(table).into()
}

/// Plays a random game on the default table, and returns each position with the action taken in it. Both sides start
/// with plenty of money and favour attacks.
pub fn wander(seed: u64, turns: usize) -> Vec<(Position, Action)> {
    wander_by(ruleset::built_in(), seed, turns)
}

pub fn wander_by(rules: &Strateq, seed: u64, turns: usize) -> Vec<(Position, Action)> {
    let mut dice = Random::new(seed);
    let mut position = rules.start(seed);
    position.money = [90; 2];
    let mut history = Vec::new();
    while history.len() < turns && rules.outcome(&position).is_none() {
        let actions = rules.actions(&position);
        // Attacks are listed first, so sometimes choosing among the first two actions favours them.
        let choices = if dice.below(4) == 0 { actions.len().min(2) } else { actions.len() };
        let action = actions.get(dice.below(choices)).copied();
        let next = rules.after(&position, action);
        history.extend(action.map(|action| (position, action)));
        position = next;
    }
    history
}
