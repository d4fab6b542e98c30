//! A game's side of the table: drawing a position, and turning clicks into a move.

use super::cast::{Mood, Voice};
use super::names::Names;
use crate::audio::Cue;
use crate::game::{Entrant, Game, Level, PerSeat, Playable, Rules, Seat, Session};
use crate::graphics::{Canvas, Cell, Grid, Pen, Point, Rect, Sprite};
use crate::intuition::{Gadget, Picture, Window};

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

/// What a turn did to another seat.
pub struct Harm {
    /// As in "hit you".
    pub deed: String,
    pub place: String,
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
    /// A move on its way or waiting to be confirmed, and how many of its [`TableView::steps`] are done.
    pub moving: Option<(&'a Played<R>, f32)>,
    /// A human is choosing a move.
    pub choosing: bool,
    pub hint: Option<R::Move>,
    /// The mouse pointer, or the middle of the keyboard's cursor.
    pub pointer: Option<Point>,
    /// The piece that has been chosen hangs on the pointer.
    pub is_dragging: bool,
}

/// What a human's click did.
pub enum Click<M> {
    /// It chose, or let go of, a part of a move.
    Partial,
    /// It completed a move. The view has shown so many of its steps already.
    Complete { action: M, shown: u32 },
    /// It changed nothing, for this reason of at most 38 characters.
    Refused(String),
}

/// Makes the window for one page. Its message is the page to turn to, or `None` to close it.
pub type PieceHelp<R> = for<'a> fn(&'a R, usize) -> Window<'a, Option<usize>>;

/// A view's own state is the move that a human is putting together. It is made afresh for every turn.
pub trait TableView: Default + 'static {
    type Rules: Playable;
    /// What its own gadgets and requester send.
    type Message: Clone + Send;

    /// Where the fields are, within [`BOARD_FRAME`](super::BOARD_FRAME).
    const GRID: Grid;

    /// Finds the seat that starts at the top of the board, if the seats have sides.
    const TOP_SEAT: Option<fn(&Self::Rules) -> Seat> = None;

    /// Help's pages on the types of piece, if the game has several.
    const PIECE_HELP: Option<PieceHelp<Self::Rules>> = None;

    /// Where the button for the move list is, within the [`PANEL`](super::PANEL).
    const MOVES_BUTTON: Rect;

    /// What [`TableView::count`] counts, in at most 6 characters each.
    const FIGURES: [&'static str; 2];

    /// The marks on the board, each with two lines of 31 characters.
    const LEGEND: &'static [(Picture, &'static str)];

    fn title(rules: &Self::Rules) -> String;

    /// At most 6 characters.
    fn seat_name(seat: Seat) -> &'static str;

    fn seat_pen(seat: Seat) -> Pen;

    /// Draws the piece that stands for a seat, about 13 pixels square.
    fn paint_badge(canvas: &mut Canvas<'_>, centre: Point, seat: Seat);

    /// The same in 5 x 7 pixels.
    fn token(seat: Seat) -> Sprite;

    fn portrait(level: Level, mood: Mood) -> Sprite;

    fn voice(level: Level) -> &'static Voice;

    /// Draws a position in 96 x 96 pixels.
    fn paint_miniature(canvas: &mut Canvas<'_>, at: Point, rules: &Self::Rules, position: &Position<Self>);

    /// The part of the panel that the move list may cover.
    fn list_area(rules: &Self::Rules) -> Rect;

    /// Draws the board and the [`PANEL`](super::PANEL).
    fn paint(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_, Self::Rules>);

    /// How many steps it takes to show a turn. One is about a tenth of a second.
    fn steps(played: &Played<Self::Rules>) -> u32;

    /// The step at which it takes effect.
    fn impact(played: &Played<Self::Rules>) -> u32;

    /// What is heard of it, at which step, in order.
    fn cues(played: &Played<Self::Rules>) -> Vec<(u32, Cue)>;

    /// The seat that loses a piece by it.
    fn victim(played: &Played<Self::Rules>) -> Option<Seat>;

    fn harm(rules: &Self::Rules, played: &Played<Self::Rules>, to: Seat) -> Option<Harm>;

    /// Whether it adds to each of the mover's [`TableView::FIGURES`].
    fn count(played: &Played<Self::Rules>) -> [bool; 2];

    /// How far a seat is from winning, by which the losers are placed.
    fn to_go(_rules: &Self::Rules, _position: &Position<Self>, _seat: Seat) -> usize {
        0
    }

    /// A sentence of at most 38 characters that tells a turn.
    fn describe(played: &Played<Self::Rules>, names: &Names) -> String;

    /// A turn in at most 8 characters.
    fn abridge(played: &Played<Self::Rules>) -> String;

    /// A move in at most 30 characters.
    fn spell(now: Situation<'_, Self::Rules>, action: Move<Self>) -> String;

    /// What the human is to do next, in at most 38 characters.
    fn prompt(&self, now: Situation<'_, Self::Rules>, name: &str) -> String;

    /// A danger that the seat to move must not overlook, in at most 38 characters.
    fn warning(_now: Situation<'_, Self::Rules>) -> Option<String> {
        None
    }

    /// The page of [`TableView::PIECE_HELP`] for the piece that has been selected.
    fn selected_type(&self) -> Option<usize> {
        None
    }

    /// What the human is to do next in one word, for scripts.
    fn waiting_for(&self) -> &'static str;

    /// The fields worth clicking now, which Tab goes round.
    fn choices(&self, now: Situation<'_, Self::Rules>) -> Vec<Cell>;

    fn click(&mut self, now: Situation<'_, Self::Rules>, cell: Cell) -> Click<Move<Self>>;

    /// The view with the piece on `cell` chosen, if that is what a press there is about, so that it can be dragged.
    fn holding(&self, now: Situation<'_, Self::Rules>, cell: Cell) -> Option<Self>;

    /// As a click on `cell`, to which the chosen piece has been dragged.
    fn drop_on(&mut self, now: Situation<'_, Self::Rules>, cell: Cell) -> Click<Move<Self>>;

    /// Whether any part of a move has been chosen.
    fn has_begun(&self) -> bool;

    /// Lets a part of a step pass, and says whether the picture changed.
    fn animate(&mut self, _steps: f32, _cues: &mut Vec<Cue>) -> bool {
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
pub type Position<V> = <<V as TableView>::Rules as Rules>::Position;
