//! Positions for tests, in a few words.

use super::{Action, Chip, Position, Side, Square, Strateq};
use crate::game::{Notation, Random, Rules};
use crate::strateq::ruleset;

pub fn square(name: &str) -> Square {
    name.parse().unwrap()
}

pub fn action(text: &str) -> Action {
    Strateq::read_move(text).unwrap()
}

/// Reads words like `Sd3 we4 2f5`: a letter of the built-in table or a chip's number, then a square.
pub fn position(words: &str) -> Position {
    let rules = ruleset::built_in();
    let mut position = Position::empty();
    for word in words.split_whitespace() {
        let (letter, at) = (word.as_bytes()[0], square(&word[1..]));
        if letter.is_ascii_digit() {
            position.put_chip(at, Chip::new(letter - b'0').unwrap());
        } else {
            let side = if letter.is_ascii_uppercase() { Side::Red } else { Side::Blue };
            let kind = rules.types.iter().position(|stats| stats.letter == char::from(letter.to_ascii_uppercase()));
            let piece = rules.new_piece(side, super::Kind::ALL[kind.unwrap()], at);
            position.put(position.unused_number(side).unwrap(), piece);
        }
    }
    position
}

/// The positions of a game of chance actions, each with the action taken. Both sides are rich and quarrelsome.
pub fn wander(seed: u64, turns: usize) -> Vec<(Position, Action)> {
    let (rules, mut dice) = (ruleset::built_in(), Random::new(seed));
    let mut position = rules.start(seed);
    position.money = [90; 2];
    let mut history = Vec::new();
    while history.len() < turns && rules.outcome(&position).is_none() {
        let actions = rules.actions(&position);
        // The fights are listed first.
        let choices = if dice.below(4) == 0 { actions.len().min(2) } else { actions.len() };
        let action = actions.get(dice.below(choices)).copied();
        let next = rules.after(&position, action);
        history.extend(action.map(|action| (position, action)));
        position = next;
    }
    history
}
