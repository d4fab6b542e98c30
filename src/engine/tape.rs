//! A game, with enough of its past to mark the latest moves.

use std::collections::VecDeque;

use super::Scene;
use crate::game::{Game, Illegal, Rules, Seat};

/// The most turns that stay marked, however long a human has had to skip.
const REMEMBERED: usize = 9;

/// A turn with the positions around it.
pub struct Played<R: Rules> {
    pub seat: Seat,
    pub roll: R::Roll,
    /// `None` is a skip.
    pub action: Option<R::Move>,
    pub before: R::Position,
    pub after: R::Position,
}

impl<R: Rules> Played<R> {
    /// What a legal `action` would do to `game`.
    pub(super) fn preview(game: &Game<R>, action: Option<R::Move>) -> Self {
        let (before, after) = (game.position().clone(), game.rules().after(game.position(), action));
        Played { seat: game.to_move(), roll: game.roll(), action, before, after }
    }
}

pub(super) struct Tape<R: Rules> {
    pub game: Game<R>,
    recent: VecDeque<Played<R>>,
}

impl<R: Rules> Tape<R> {
    /// `game` as it stood after `turns` turns.
    pub fn at(game: &Game<R>, turns: usize) -> Self {
        let first = turns.saturating_sub(REMEMBERED);
        let mut tape = Tape { game: game.rewound(first), recent: VecDeque::new() };
        for turn in &game.turns()[first..turns] {
            tape.play(turn.action).expect("a turn that was legal once is legal again");
        }
        tape
    }

    pub fn len(&self) -> usize {
        self.game.turns().len()
    }

    pub fn play(&mut self, action: Option<R::Move>) -> Result<(), Illegal> {
        let (seat, roll, before) = (self.game.to_move(), self.game.roll(), self.game.position().clone());
        self.game.play(action)?;
        if self.recent.len() == REMEMBERED {
            self.recent.pop_front();
        }
        self.recent.push_back(Played { seat, roll, action, before, after: self.game.position().clone() });
        Ok(())
    }

    pub fn last(&self) -> Option<&Played<R>> {
        self.recent.back()
    }

    /// The turns since the next human to play last moved; among computers alone, the last round.
    fn marked(&self) -> Vec<&Played<R>> {
        let seats = self.game.rules().seats();
        let from_mover = seats.iter().cycle().skip_while(|&&seat| seat != self.game.to_move()).take(seats.len());
        let viewer = from_mover.copied().find(|&seat| self.game.entrants[seat].is_human());
        let unseen = match viewer {
            Some(viewer) => {
                self.recent.iter().rev().take_while(|turn| turn.seat != viewer || turn.action.is_none()).count()
            }
            None => seats.len() - 1,
        };
        self.recent.iter().skip(self.recent.len().saturating_sub(unseen)).collect()
    }

    /// The game at rest.
    pub fn scene(&self) -> Scene<'_, R> {
        let over = self.game.outcome().is_some();
        Scene {
            rules: self.game.rules(),
            entrants: &self.game.entrants,
            position: self.game.position(),
            seat: (!over).then(|| self.game.to_move()),
            turn: self.len() + usize::from(!over),
            roll: self.last().filter(|_| over).map_or(self.game.roll(), |last| last.roll),
            tumbling: 0,
            marked: self.marked(),
            moving: None,
            choosing: false,
            hint: None,
            pointer: None,
        }
    }
}
