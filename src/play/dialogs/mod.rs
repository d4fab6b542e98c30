//! The windows that can open over the lobby and over a game alike. A game waits while one is open.
//!
//! A new dialog is a file that implements [`Dialog`], and a menu item or a button that sends its `open`.

mod games;
pub mod join;
pub mod ladder;
pub mod options;
pub mod pieces;
pub mod player;
pub mod seats;
mod stack;

pub use stack::{AnyDialog, Context, Dialog, DialogStack, Opener, Opening, Request, Step, modal};
