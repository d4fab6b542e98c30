//! Barricade: the board game Malefiz, on boards that players write in a text file.

pub mod boards;
mod notation;
pub mod players;
mod protocol;
pub mod rules;
pub mod ui;
