//! Runs matches between computer players and computes their ratings, for any game.

mod contest;
mod match_game;
mod rating;
mod referee;
mod sample;
mod schedule;
mod sprt;
mod tally;
#[cfg(test)]
mod tests;

pub use contest::Contest;
pub use match_game::MatchGame;
pub use rating::{Rating, ratings};
pub use referee::RefereeError;
pub use schedule::Schedule;
pub use sprt::Sprt;
pub use tally::{Tally, Totals};
