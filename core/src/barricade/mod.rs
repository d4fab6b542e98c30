//! Barricade's rules and computer players.

mod notation;
pub mod players;
mod protocol;
pub mod rules;
