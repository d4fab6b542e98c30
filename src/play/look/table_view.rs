//! A game's side of the table: drawing a position, and turning clicks into a move.

use super::appearance::{Move, Position};
use super::narration::Narration;
use super::turn::{Scene, Situation};
use crate::audio::Cue;
use crate::game::Seat;
use crate::graphics::{Canvas, Cell, Grid, Rect};
use crate::intuition::{Gadget, Picture, Window};

/// What a human's click did.
pub enum Click<M> {
    /// The input chose, or let go of, a part of a move.
    Partial,
    /// The input completed a move, of which the view has already `shown` some steps.
    Complete { action: M, shown: u32 },
    /// The input changed nothing, for this reason of at most 38 characters.
    Refused(String),
}

/// Makes the window for one page. Its message is the page to turn to, or `None` to close it.
pub type PieceHelp<R> = for<'a> fn(&'a R, usize) -> Window<'a, Option<usize>>;

/// A view's own state is the move that a human is putting together. It is made afresh for every turn.
pub trait TableView: Narration + Clone + Default {
    /// What its own gadgets and requester send.
    type Message: Clone + Send;

    /// Where the fields are, within [`BOARD_FRAME`](super::panel::BOARD_FRAME).
    const GRID: Grid;

    /// Finds the seat that starts at the top of the board, if the seats have sides.
    const TOP_SEAT: Option<fn(&Self::Rules) -> Seat> = None;

    /// Help's pages on the types of piece, if the game has several.
    const PIECE_HELP: Option<PieceHelp<Self::Rules>> = None;

    /// Where the button for the move list is, within the [`PANEL`](super::panel::PANEL).
    const MOVES_BUTTON: Rect;

    /// The marks on the board, each with two lines of 31 characters.
    const LEGEND: &'static [(Picture, &'static str)];

    /// The part of the panel that the move list may cover.
    fn list_area(rules: &Self::Rules) -> Rect;

    /// Whether a cell shows nothing that matters, so that a coordinate may stand on it.
    fn is_blank(rules: &Self::Rules, position: &Position<Self>, cell: Cell) -> bool;

    /// Draws the board and the [`PANEL`](super::panel::PANEL).
    fn paint(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_, Self::Rules>);

    /// What the human is to do next, in at most 38 characters.
    fn prompt(&self, now: Situation<'_, Self::Rules>, name: &str) -> String;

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

    /// The part of a move that has been made, while the rest of it is being chosen.
    fn begun_move(&self) -> Option<Move<Self>> {
        None
    }

    /// Whether any part of a move has been chosen.
    fn has_begun(&self) -> bool;

    /// Lets a part of a step pass, and says whether the picture changed.
    fn animate(&mut self, _steps: f32, _cues: &mut Vec<Cue>) -> bool {
        false
    }

    /// The view's own gadgets in the panel. They are ghosted unless a human is choosing a move.
    fn gadgets(&self) -> Vec<Gadget<'_, Self::Message>> {
        Vec::new()
    }

    /// A modal window that is part of choosing the move.
    fn requester<'a>(&'a self, _now: Situation<'a, Self::Rules>) -> Option<Window<'a, Self::Message>> {
        None
    }

    fn update(&mut self, _message: Self::Message) {}
}
