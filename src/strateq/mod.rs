//! Strateq: a war game of the chess family, reconstructed on the data of its 1993 notes for programmers.

pub mod cli;
mod notation;
pub mod players;
mod protocol;
pub mod rules;
pub mod ruleset;
mod series;
pub mod ui;
