//! Strateq's user interface: the setup requester, the game view, the Help pages and the lesson.

mod art;
mod board;
mod cast;
mod catalogue;
mod choice;
mod danger;
mod gallery;
mod legend;
mod lesson;
mod lobby;
mod miniature;
mod panel;
mod pieces;
mod source;
mod texts;
mod view;
mod words;

pub use lobby::{DEFAULT_OPPONENT, Remembered, StrateqLobby};
pub use source::Origin;
