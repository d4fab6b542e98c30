//! The three views of a game: the table, the replay viewer and the review.

mod animation;
mod coordinates;
mod history;
mod move_list;
mod replay;
mod review;
mod screen;
mod table;

pub use screen::{GameScreen, Message};
#[cfg(test)]
pub use table::NOTICE_LINES;
pub use table::TableOptions;
