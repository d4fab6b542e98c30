//! Taking back, undo and redo. They stop only where a human had a choice.

use super::{Phase, Table};
use crate::engine::TableView;
use crate::engine::tape::Tape;
use crate::game::Turn;

impl<V: TableView> Table<V> {
    /// Whether a human has a move, or part of one, that is not yet confirmed.
    pub(super) fn has_move_in_hand(&self) -> bool {
        match &self.now.phase {
            Phase::Choosing => self.now.view.has_begun(),
            Phase::Shown(motion) => self.is_humans_turn() && motion.played.action.is_some(),
            _ => false,
        }
    }

    pub(super) fn take_back(&mut self) {
        if self.has_move_in_hand() {
            (self.now.phase, self.now.view) = (Phase::Choosing, V::default());
        }
    }

    /// How many turns had been played before a human last moved.
    fn last_choice(&self) -> Option<usize> {
        let game = self.game();
        let is_choice = |turn: &Turn<_>| game.entrants[turn.seat].is_human() && turn.action.is_some();
        // Asking first spares a game among computers a search of all its turns in every frame.
        game.has_human().then(|| game.turns().iter().rposition(is_choice))?
    }

    pub(super) fn can_undo(&self) -> bool {
        self.has_move_in_hand() || self.last_choice().is_some()
    }

    pub(super) fn undo(&mut self) {
        if self.has_move_in_hand() {
            self.take_back();
        } else if let Some(turns) = self.last_choice() {
            self.rewind(turns);
        }
    }

    /// Goes back to just after turn `turns`. Redo leads forwards again.
    pub fn rewind(&mut self, turns: usize) {
        self.future.extend(self.tape.game.turns()[turns..].iter().rev().map(|turn| turn.action));
        self.tape = Tape::at(self.game(), turns);
        self.restart_turn();
    }

    pub(super) fn redo(&mut self) {
        while let Some(action) = self.future.pop() {
            self.tape.play(action).expect("a turn that was legal once is legal again");
            if self.is_humans_turn() && self.game().can_move() {
                break;
            }
        }
        self.restart_turn();
    }

    /// Begins a turn that the game has jumped to. Its die has been rolled before, and no double click is under way.
    pub(super) fn restart_turn(&mut self) {
        self.rewrites += 1;
        self.trailing = None;
        self.begin_turn();
        (self.now.tumbling, self.now.age) = (0, super::input::GUARD_FRAMES);
    }
}
