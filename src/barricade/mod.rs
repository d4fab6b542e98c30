//! Barricade: the board game Malefiz, on boards that players write in a text file.

pub mod boards;
pub mod cli;
mod editor;
mod notation;
pub mod players;
mod program;
mod protocol;
pub mod rules;
#[cfg(test)]
mod tests;
mod trial;
pub mod ui;

pub use program::BarricadeProgram;
