//! The traits that a game implements in order to be displayed, and the drawing code that all views share.

mod appearance;
mod cast;
mod names;
mod narration;
pub mod panel;
mod table_view;
mod turn;

#[cfg(test)]
pub use appearance::assert_cast_is_complete;
pub use appearance::{Appearance, Move};
pub use cast::{Mood, PORTRAIT, Voice};
pub use names::{Names, speaker};
pub use narration::{Harm, Narration};
pub use table_view::{Click, PieceHelp, TableView};
pub use turn::{Played, Scene, Situation};
