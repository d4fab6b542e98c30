//! The [`TableView`] trait, which a game implements to draw positions and turn clicks into moves.

use super::appearance::{Move, Position};
use super::narration::Narration;
use super::turn::{Scene, Situation};
use crate::audio::Cue;
use crate::game::Seat;
use crate::graphics::{Canvas, Cell, Grid, Rect};
use crate::intuition::{Gadget, Picture, Window};

/// The result of a person's click on the board.
pub enum Click<M> {
    /// The click selected or deselected part of a move.
    Partial,
    /// The click completed a move. `shown` is the number of its animation steps that the view has already shown.
    Complete { action: M, shown: u32 },
    /// The click changed nothing. Holds the reason, in at most 38 characters.
    Refused(String),
}

/// A function that creates the window for one page of piece help. The window's message is the page to turn to, or
/// `None` to close it.
pub type PieceHelp<R> = for<'a> fn(&'a R, usize) -> Window<'a, Option<usize>>;

/// A game's board display and move input. Its state is the move that a person is entering, and is reset for every turn.
pub trait TableView: Narration + Clone + Default {
    /// The message type of the view's own gadgets and requester.
    type Message: Clone + Send;

    /// The layout of the fields within [`BOARD_FRAME`](super::panel::BOARD_FRAME).
    const GRID: Grid;

    /// Finds the seat that starts at the top of the board, if the seats have sides.
    const TOP_SEAT: Option<fn(&Self::Rules) -> Seat> = None;

    /// The help pages on the piece types, if the game has more than one type.
    const PIECE_HELP: Option<PieceHelp<Self::Rules>> = None;

    /// The area of the button that toggles the move list, within the [`PANEL`](super::panel::PANEL).
    const MOVES_BUTTON: Rect;

    /// The board's marks for the Help requester, each explained in two lines of 31 characters.
    const LEGEND: &'static [(Picture, &'static str)];

    /// Returns the part of the panel that the move list may cover.
    fn list_area(rules: &Self::Rules) -> Rect;

    /// Returns whether a cell shows nothing important, so that a coordinate label may be drawn on it.
    fn is_blank(rules: &Self::Rules, position: &Position<Self>, cell: Cell) -> bool;

    /// Draws the board and the [`PANEL`](super::panel::PANEL).
    fn paint(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_, Self::Rules>);

    /// Returns a prompt that tells the person what to do next, in at most 38 characters.
    fn prompt(&self, now: Situation<'_, Self::Rules>, name: &str) -> String;

    /// Returns the page of [`TableView::PIECE_HELP`] for the selected piece.
    fn selected_type(&self) -> Option<usize> {
        None
    }

    /// Returns one word for the input that is expected next, for a script's `status`.
    fn waiting_for(&self) -> &'static str;

    /// Returns the fields that are useful to click next. Tab cycles through them.
    fn choices(&self, now: Situation<'_, Self::Rules>) -> Vec<Cell>;

    fn click(&mut self, now: Situation<'_, Self::Rules>, cell: Cell) -> Click<Move<Self>>;

    /// Returns a copy of the view with the piece on `cell` selected, if a press there can start to drag that piece.
    fn holding(&self, now: Situation<'_, Self::Rules>, cell: Cell) -> Option<Self>;

    /// Handles dropping the dragged piece on `cell`, with the same kind of result as a click.
    fn drop_on(&mut self, now: Situation<'_, Self::Rules>, cell: Cell) -> Click<Move<Self>>;

    /// Returns the part of a move that has been made, while the rest is still being chosen.
    fn begun_move(&self) -> Option<Move<Self>> {
        None
    }

    /// Returns whether any part of a move has been chosen.
    fn has_begun(&self) -> bool;

    /// Advances the view's own animation by a fraction of a step. Returns whether a redraw is needed.
    fn animate(&mut self, _steps: f32, _cues: &mut Vec<Cue>) -> bool {
        false
    }

    /// Returns the view's own gadgets in the panel. The table disables them unless a person is choosing a move.
    fn gadgets(&self) -> Vec<Gadget<'_, Self::Message>> {
        Vec::new()
    }

    /// Returns the modal window that is open as part of choosing the move, if any.
    fn requester<'a>(&'a self, _now: Situation<'a, Self::Rules>) -> Option<Window<'a, Self::Message>> {
        None
    }

    fn update(&mut self, _message: Self::Message) {}
}
