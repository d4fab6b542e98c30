//! Matches and ratings, for any game.

mod contest;
mod match_game;
mod rating;
mod sample;
mod schedule;
mod tally;

pub use contest::Contest;
pub use match_game::MatchGame;
pub use rating::{Rating, ratings};
pub use schedule::Schedule;
pub use tally::{Tally, Totals};
