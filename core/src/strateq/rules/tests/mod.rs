//! Tests of the rules, and the helpers that they share.

mod classic;
mod original;
mod properties;

use super::testing::{action, position_in, square};
use super::*;
use crate::game::{Notation, Outcome, Rules};
use crate::strateq::ruleset::Army;

fn sorted(mut squares: Vec<Square>) -> String {
    squares.sort();
    squares.iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
}

/// Queries the rules of one army on positions in sketch notation. A query about a piece uses Cyan's first piece.
struct Rulebook(Army);

impl Rulebook {
    fn get(&self) -> &'static Strateq {
        self.0.rules()
    }

    fn position(&self, words: &str) -> Position {
        position_in(self.get(), words)
    }

    fn destinations(&self, words: &str) -> String {
        let (position, mut found) = (self.position(words), Vec::new());
        self.get().destinations(&position, position.piece(Side::Cyan, 0).unwrap(), |to| found.push(to));
        sorted(found)
    }

    fn targets(&self, words: &str) -> String {
        let (position, mut found) = (self.position(words), Vec::new());
        self.get().targets(&position, position.piece(Side::Cyan, 0).unwrap(), |target| found.push(target.at));
        sorted(found)
    }

    fn fights(&self, words: &str) -> Vec<String> {
        let (position, mut found) = (self.position(words), Vec::new());
        let piece = position.piece(Side::Cyan, 0).unwrap();
        self.get().fights(&position, piece, |fight| found.push(Strateq::write_move(fight)));
        found
    }

    fn sites(&self, words: &str, kind: Kind) -> String {
        let mut found = Vec::new();
        self.get().sites(&self.position(words), kind, |at| found.push(at));
        sorted(found)
    }

    fn with_money(&self, money: u16, words: &str) -> Position {
        let mut position = self.position(words);
        position.money = [money; 2];
        position
    }

    /// Plays Cyan's actions, with Purple passing between them.
    fn play(&self, mut position: Position, actions: &[&str]) -> Position {
        for text in actions {
            position.to_move = Side::Cyan;
            self.get().check(&position, (), action(text)).unwrap();
            position = self.get().after(&position, Some(action(text)));
        }
        position
    }

    fn refusal(&self, position: &Position, text: &str) -> String {
        self.get().check(position, (), action(text)).unwrap_err().0
    }
}
