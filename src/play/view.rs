//! A game's side of the table: drawing a position, and turning clicks into a move.

use crate::game::{Entrant, PerSeat, Playable, Rules, Seat, Sitting};
use crate::graphics::{Canvas, Cell, Grid, Pen, Point};
use crate::intuition::{Gadget, Window};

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
    pub fn of(sitting: &'a Sitting<R>) -> Self {
        Situation { rules: sitting.game().rules(), position: sitting.game().position(), roll: sitting.roll() }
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

/// Everything that a view is to draw.
pub struct Scene<'a, R: Rules> {
    pub rules: &'a R,
    pub entrants: &'a PerSeat<Entrant>,
    /// The game's position. While `moving` is set, the board shows that instead.
    pub position: &'a R::Position,
    /// Whose turn it is; nobody's once the game is over.
    pub seat: Option<Seat>,
    /// The turn's number, from 1.
    pub turn: usize,
    pub roll: R::Roll,
    /// Frames for which the die has still to tumble.
    pub tumbling: u32,
    /// Earlier turns that stay marked, the oldest first.
    pub marked: Vec<&'a Played<R>>,
    /// A move on its way or waiting to be confirmed, and how many of its [`TableView::steps`] are done.
    pub moving: Option<(&'a Played<R>, f32)>,
    /// A human is choosing a move.
    pub choosing: bool,
    pub hint: Option<R::Move>,
    /// The mouse pointer, or the middle of the keyboard's cursor.
    pub pointer: Option<Point>,
}

/// What a human's click did.
pub enum Click<M> {
    /// It chose, or let go of, a part of a move.
    Partial,
    /// It completed a move. `shown` says that the view has played the move out already.
    Complete { action: M, shown: bool },
    /// It changed nothing, for this reason of at most 38 characters.
    Refused(String),
}

/// A view's own state is the move that a human is putting together. It is made afresh for every turn.
pub trait TableView: Default + 'static {
    type Rules: Playable;
    /// What its own gadgets and requester send.
    type Message: Clone + Send;

    /// Where the fields are, within [`BOARD_FRAME`](super::BOARD_FRAME).
    const GRID: Grid;

    fn title(rules: &Self::Rules) -> String;

    /// At most 6 characters.
    fn seat_name(seat: Seat) -> &'static str;

    fn seat_pen(seat: Seat) -> Pen;

    /// Draws the piece that stands for a seat, about 13 pixels square.
    fn paint_badge(canvas: &mut Canvas<'_>, centre: Point, seat: Seat);

    /// Draws the board and the [`PANEL`](super::PANEL).
    fn paint(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_, Self::Rules>);

    /// How many steps it takes to show a turn. One is about a tenth of a second.
    fn steps(played: &Played<Self::Rules>) -> u32;

    /// A sentence of at most 38 characters that tells a turn.
    fn describe(played: &Played<Self::Rules>) -> String;

    /// A move in at most 30 characters.
    fn spell(now: Situation<'_, Self::Rules>, action: Move<Self>) -> String;

    /// What the human is to do next, in at most 38 characters.
    fn prompt(&self, now: Situation<'_, Self::Rules>) -> String;

    /// The same in a word, for scripts.
    fn waiting_for(&self) -> &'static str;

    /// The fields worth clicking now, which Tab goes round.
    fn choices(&self, now: Situation<'_, Self::Rules>) -> Vec<Cell>;

    fn click(&mut self, now: Situation<'_, Self::Rules>, cell: Cell) -> Click<Move<Self>>;

    /// Whether any part of a move has been chosen.
    fn has_begun(&self) -> bool;

    /// Lets a part of a step pass, and says whether the picture changed.
    fn animate(&mut self, _steps: f32) -> bool {
        false
    }

    /// Its own gadgets in the panel. They are ghosted unless a human is choosing a move.
    fn gadgets(&self) -> Vec<Gadget<'_, Self::Message>> {
        Vec::new()
    }

    /// A modal window that is part of choosing the move.
    fn requester<'a>(&'a self, _now: Situation<'a, Self::Rules>) -> Option<Window<'a, Self::Message>> {
        None
    }

    fn update(&mut self, _message: Self::Message) {}
}

/// A move of the game that `V` shows.
pub type Move<V> = <<V as TableView>::Rules as Rules>::Move;
