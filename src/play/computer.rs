//! Runs a seat's computer player on a worker thread, so that its thinking never delays a frame.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::engine::{Job, JobError, Workers};
use crate::game::session::Occupant;
use crate::game::{Fault, Game, Playable, Player, Question, Reply, Role, Roll};
use crate::protocol::{self, DEFAULT_TIMEOUT};

type Answer<R> = Result<Reply<<R as crate::game::Rules>::Move>, Fault>;

/// A seat's [`Occupant`] that gets its moves from an opponent or an outside player.
pub struct Computer<R: Playable> {
    make: Box<dyn Fn() -> Option<Box<dyn Player<R>>>>,
    workers: Workers,
    /// The player, which is created on the first request for a move and shared with the worker thread.
    player: Option<Arc<Mutex<Box<dyn Player<R>>>>>,
    thought: Option<Job<Answer<R>>>,
}

/// Creates the occupant that makes the moves for `role`. Returns `None` for a seat that a person plays.
pub fn occupant<R: Playable>(role: &Role, workers: &Workers) -> Option<Box<dyn Occupant<R>>> {
    match role.clone() {
        Role::Human | Role::Guest | Role::Absent(_) => None,
        role => Some(Box::new(Computer::new(move || protocol::player(&role, DEFAULT_TIMEOUT), workers))),
    }
}

impl<R: Playable> Computer<R> {
    fn new(make: impl Fn() -> Option<Box<dyn Player<R>>> + 'static, workers: &Workers) -> Self {
        Computer { make: Box::new(make), workers: workers.clone(), player: None, thought: None }
    }
}

fn broken() -> Fault {
    Fault("has crashed".into())
}

impl<R: Playable> Occupant<R> for Computer<R> {
    fn ask(&mut self, game: &Game<R>, roll: R::Roll) {
        if self.player.is_none() {
            self.player = (self.make)().map(|player| Arc::new(Mutex::new(player)));
        }
        let (player, rules, position) = (self.player.clone(), game.rules().clone(), game.position().clone());
        // In a game with dice the seed determines the rolls, so it must not reach the player.
        let variety = if R::Roll::has_die() { 0 } else { game.seed().unwrap_or_default() };
        let turns = game.turns().len();
        self.thought = Some(self.workers.think(move |withdrawn| {
            let player = player.ok_or_else(broken)?;
            let mut player = player.lock();
            player.choose(&Question { turns, variety, withdrawn, ..Question::new(&*rules, &position, roll) })
        }));
    }

    fn answer(&mut self) -> Option<Answer<R>> {
        Job::collect(&mut self.thought).map(|answer| answer.unwrap_or_else(|JobError| Err(broken())))
    }

    fn withdraw(&mut self) {
        self.thought = None;
    }

    fn leave(&mut self) {
        self.withdraw();
        // Drop the player on a worker thread, because dropping an outside player waits briefly for it to exit.
        if let Some(player) = self.player.take() {
            self.workers.think(move |_| drop(player));
        }
    }
}

impl<R: Playable> Drop for Computer<R> {
    fn drop(&mut self) {
        self.leave();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::barricade::rules::testing::{die, scene};
    use crate::barricade::rules::{Barricade, HouseRules, Move};

    struct Clumsy;

    impl Player<Barricade> for Clumsy {
        fn choose(&mut self, _: &Question<'_, Barricade>) -> Result<Reply<Move>, Fault> {
            panic!("on purpose")
        }
    }

    #[test]
    fn a_player_that_panics_has_broken_down() {
        let (rules, position) = scene(&["1  *  2"], [1, 1, 0, 0], HouseRules::empty());
        let mut computer = Computer::new(|| Some(Box::new(Clumsy)), &Workers::default());
        computer.ask(&Game::from_position(Arc::new(rules), Default::default(), position, None), die(1));
        assert_eq!(computer.answer(), Some(Err(broken())));
    }
}
