//! The descriptions of turns and positions that are passed to a game's views.

use crate::game::{Entrant, Game, PerSeat, Rules, Seat, Session};
use crate::graphics::Point;

/// A turn that is about to be played: the rules, the position and the roll.
pub struct Situation<'a, R: Rules> {
    pub rules: &'a R,
    pub position: &'a R::Position,
    pub roll: R::Roll,
}

// Deriving `Clone` and `Copy` would require `R: Copy`, although no `R` is copied.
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

    /// Returns the turn that would result from `action`, which must be legal.
    pub fn preview(self, action: Option<R::Move>) -> Played<R> {
        let (before, after) = (self.position.clone(), self.rules.after(self.position, action));
        Played { seat: self.to_move(), roll: self.roll, action, before, after }
    }
}

/// A turn, with the positions before and after it.
pub struct Played<R: Rules> {
    pub seat: Seat,
    pub roll: R::Roll,
    /// The move, or `None` if the turn is skipped.
    pub action: Option<R::Move>,
    pub before: R::Position,
    pub after: R::Position,
}

impl<R: Rules> Played<R> {
    /// Iterates over the turns of `game`, skipping the first `turns`.
    pub fn all_after(game: &Game<R>, turns: usize) -> impl Iterator<Item = Played<R>> {
        game.turns()[turns..].iter().scan(game.position_after(turns), |position, turn| {
            let played = Situation { rules: &**game.rules(), position, roll: turn.roll }.preview(turn.action);
            *position = played.after.clone();
            Some(played)
        })
    }
}

/// Everything that a view needs to draw one frame.
pub struct Scene<'a, R: Rules> {
    pub rules: &'a R,
    pub entrants: &'a PerSeat<Entrant>,
    /// Whether to draw the board with its first row at the bottom.
    pub is_upside_down: bool,
    /// The game's position. While `moving` is set, the board shows that turn instead.
    pub position: &'a R::Position,
    /// The seat to move, or `None` once the game is over.
    pub seat: Option<Seat>,
    pub winner: Option<Seat>,
    /// The turn number, counted from 1.
    pub turn: usize,
    pub roll: R::Roll,
    /// The number of frames for which the die will keep tumbling.
    pub tumbling: u32,
    /// The earlier turns that are still marked on the board, oldest first.
    pub marked: Vec<&'a Played<R>>,
    /// The last turn of each seat, the oldest first.
    pub round: &'a [Played<R>],
    /// The turn that is being animated or awaits confirmation, and the number of its animation steps that are done.
    pub moving: Option<(&'a Played<R>, f32)>,
    /// Whether a person is choosing a move.
    pub choosing: bool,
    pub hint: Option<R::Move>,
    /// The position of the mouse pointer, or the centre of the keyboard cursor.
    pub pointer: Option<Point>,
    /// Whether the selected piece is being dragged with the pointer.
    pub is_dragging: bool,
    /// Whether the move list covers its part of the panel.
    pub has_list: bool,
}
