//! Barricade: the board game Malefiz, on boards that players write in a text file.

pub mod boards;
pub mod cli;
mod editor;
mod program;
#[cfg(test)]
mod tests;
mod trial;
pub mod ui;

pub use barricadewb_core::barricade::{players, rules};
pub use program::BarricadeProgram;
