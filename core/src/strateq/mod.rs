//! Strateq's rules, armies and computer players.

mod notation;
pub mod players;
mod protocol;
pub mod routine;
pub mod rules;
pub mod ruleset;
mod series;
