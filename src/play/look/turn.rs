//! Turns and positions as views are given them.

use crate::game::{Entrant, Game, PerSeat, Rules, Seat, Session};
use crate::graphics::Point;

/// A turn that is still to be played.
pub struct Situation<'a, R: Rules> {
    pub rules: &'a R,
    pub position: &'a R::Position,
    pub roll: R::Roll,
}

// Deriving these would demand `R: Copy`, though no `R` is copied.
impl<R: Rules> Clone for Situation<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Rules> Copy for Situation<'_, R> {}

impl<'a, R: Rules> Situation<'a, R> {
    pub fn of(session: &'a Session<R>) -> Self {
        Situation { rules: session.game().rules(), position: session.game().position(), roll: session.roll() }
    }

    pub fn to_move(self) -> Seat {
        self.rules.to_move(self.position)
    }

    /// What a legal `action` would do.
    pub fn preview(self, action: Option<R::Move>) -> Played<R> {
        let (before, after) = (self.position.clone(), self.rules.after(self.position, action));
        Played { seat: self.to_move(), roll: self.roll, action, before, after }
    }
}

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
    /// The turns of `game` that follow so many.
    pub fn all_after(game: &Game<R>, turns: usize) -> impl Iterator<Item = Played<R>> {
        game.turns()[turns..].iter().scan(game.position_after(turns), |position, turn| {
            let played = Situation { rules: &**game.rules(), position, roll: turn.roll }.preview(turn.action);
            *position = played.after.clone();
            Some(played)
        })
    }
}

/// Everything that a view is to draw.
pub struct Scene<'a, R: Rules> {
    pub rules: &'a R,
    pub entrants: &'a PerSeat<Entrant>,
    /// The board is to be drawn with its first row at the bottom.
    pub is_upside_down: bool,
    /// The game's position. While `moving` is set, the board shows that instead.
    pub position: &'a R::Position,
    /// Whose turn it is; nobody's once the game is over.
    pub seat: Option<Seat>,
    pub winner: Option<Seat>,
    /// The turn's number, from 1.
    pub turn: usize,
    pub roll: R::Roll,
    /// Frames for which the die has still to tumble.
    pub tumbling: u32,
    /// Earlier turns that stay marked, the oldest first.
    pub marked: Vec<&'a Played<R>>,
    /// The last turn of each seat, the oldest first.
    pub round: &'a [Played<R>],
    /// A move on its way or waiting to be confirmed, and how many of its steps are done.
    pub moving: Option<(&'a Played<R>, f32)>,
    /// A human is choosing a move.
    pub choosing: bool,
    pub hint: Option<R::Move>,
    /// The mouse pointer, or the middle of the keyboard's cursor.
    pub pointer: Option<Point>,
    /// The piece that has been chosen hangs on the pointer.
    pub is_dragging: bool,
    /// The move list covers its part of the panel.
    pub has_list: bool,
}
