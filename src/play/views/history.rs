//! A view of a game after a given turn, with enough earlier turns to mark the latest moves.
//!
//! It is rebuilt from the session whenever it is needed, so it cannot go stale.

use crate::game::{Outcome, Rules, Session};
use crate::play::look::{Played, Scene, Situation};

/// The maximum number of turns that stay marked, however many turns a person has had to skip.
const REMEMBERED: usize = 9;

/// A position of a game, with the few turns before it.
pub struct History<'a, R: Rules> {
    session: &'a Session<R>,
    turns: usize,
    position: R::Position,
    /// The turns that led to `position`, oldest first.
    recent: Vec<Played<R>>,
}

impl<'a, R: Rules> History<'a, R> {
    pub fn now(session: &'a Session<R>) -> Self {
        History::at(session, usize::MAX)
    }

    /// Returns the history after `turns` turns, or after the last turn if the game is shorter.
    pub fn at(session: &'a Session<R>, turns: usize) -> Self {
        let (game, turns) = (session.game(), turns.min(session.game().turns().len()));
        let first = turns.saturating_sub(REMEMBERED);
        let recent: Vec<_> = Played::all_after(game, first).take(turns - first).collect();
        let position = recent.last().map_or(game.start(), |last| &last.after).clone();
        History { session, turns, position, recent }
    }

    pub fn turns(&self) -> usize {
        self.turns
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let game = self.session.game();
        if self.turns == game.turns().len() { game.outcome() } else { None }
    }

    /// Returns the situation of the next turn.
    pub fn situation(&self) -> Situation<'_, R> {
        let game = self.session.game();
        let roll = game.turns().get(self.turns).map_or(self.session.roll(), |turn| turn.roll);
        Situation { rules: game.rules(), position: &self.position, roll }
    }

    pub fn last(&self) -> Option<&Played<R>> {
        self.recent.last()
    }

    /// Returns the turns to mark on the board: those since the next seat that is played here last moved. If no seat is
    /// played here, they are the last turns of the other seats.
    pub fn marked(&self) -> &[Played<R>] {
        let (seats, to_move) = (self.session.game().rules().seats(), self.situation().to_move());
        let from_mover = seats.iter().cycle().skip_while(|&&seat| seat != to_move).take(seats.len());
        let unseen = match from_mover.copied().find(|&seat| self.session.is_here(seat)) {
            Some(viewer) => {
                self.recent.iter().rev().take_while(|turn| turn.seat != viewer || turn.action.is_none()).count()
            }
            None => seats.len() - 1,
        };
        &self.recent[self.recent.len().saturating_sub(unseen)..]
    }

    /// Returns the scene while the last turn is being animated. `moving` is that turn and the number of steps done.
    pub fn scene_of_last<'s>(&'s self, moving: (&'s Played<R>, f32)) -> Scene<'s, R> {
        let mut scene = self.scene();
        scene.marked.pop();
        scene.round = scene.round.split_last().map_or(&[], |(_, earlier)| earlier);
        Scene { moving: Some(moving), ..scene }
    }

    /// Returns the scene with no animation or input in progress.
    pub fn scene(&self) -> Scene<'_, R> {
        let (next, is_over) = (self.situation(), self.outcome().is_some());
        Scene {
            rules: next.rules,
            entrants: &self.session.game().entrants,
            is_upside_down: false,
            position: &self.position,
            seat: (!is_over).then(|| next.to_move()),
            winner: self.outcome().and_then(Outcome::winner),
            turn: self.turns + usize::from(!is_over),
            roll: match self.last() {
                Some(last) if is_over => last.roll,
                _ => next.roll,
            },
            tumbling: 0,
            marked: self.marked().iter().collect(),
            round: &self.recent[self.recent.len().saturating_sub(next.rules.seats().len())..],
            moving: None,
            choosing: false,
            hint: None,
            pointer: None,
            is_dragging: false,
            has_list: false,
        }
    }
}
