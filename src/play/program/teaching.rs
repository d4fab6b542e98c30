//! The program's side of a lesson: setting up each exercise, and marking it.

use super::{Out, Play};
use crate::engine::Workers;
use crate::game::session::Policy;
use crate::game::{Entrant, Game, Name, PerSeat};
use crate::play::current::CurrentGame;
use crate::play::lesson::{Attempt, Learning};
use crate::play::lobby::Lobby;

impl<L: Lobby> Play<L> {
    /// A game that was being played can be resumed afterwards.
    pub(super) fn begin_exercise(&mut self, number: usize, out: &mut Out<L>) {
        let confirm =
            self.current.as_ref().is_none_or(|current| current.table.learning.is_none() || current.table.confirm);
        self.leave_table(out);
        self.set_exercise(number, Attempt::First, confirm, &out.workers);
    }

    fn set_exercise(&mut self, number: usize, attempt: Attempt, confirm: bool, workers: &Workers) {
        let Some(lesson) = L::LESSON else { return };
        let learning = Learning { lesson: lesson(), number, attempt };
        let enemy = Entrant::person(Name::new("Enemy").ok());
        let game = Game::from_position(
            learning.lesson.rules.clone(),
            PerSeat([Entrant::HUMAN, enemy, Entrant::HUMAN, Entrant::HUMAN]),
            learning.exercise().position.clone(),
            None,
        );
        let mut current = CurrentGame::new(game, self.next_seed, None, workers);
        current.session.set_policy(Policy { undo: false, hints: true });
        (current.table.learning, current.table.confirm) = (Some(learning), confirm);
        self.sit_down(current);
        if let (Some(CurrentGame { table, session, .. }), Attempt::Another) = (&mut self.current, attempt) {
            table.ask_for_hint(session);
        }
    }

    pub(super) fn mark_exercise(&mut self, workers: &Workers) {
        let Some(CurrentGame { table, session, .. }) = &mut self.current else { return };
        let Some(learning) = &mut table.learning else { return };
        match learning.judge(session.game()) {
            Some(true) if learning.attempt == Attempt::Solved => {}
            Some(true) => {
                learning.attempt = Attempt::Solved;
                session.adjourn();
                if learning.next().is_none() {
                    self.lobby.set_first_game();
                }
            }
            Some(false) => {
                let (number, confirm) = (learning.number, table.confirm);
                self.set_exercise(number, Attempt::Another, confirm, workers);
            }
            None => {}
        }
    }
}
