//! The dialogs that can open over the lobby or over a game. The table pauses while one is open.
//!
//! To add a dialog, implement [`Dialog`] in a new file with an `open` function, and add a menu item or a button that
//! sends that function in a `Message::Open`.

mod games;
pub mod join;
pub mod ladder;
pub mod options;
pub mod pieces;
pub mod player;
pub mod seats;
mod stack;

pub use stack::{AnyDialog, Context, Dialog, DialogStack, Opener, Opening, Request, Step, modal};
