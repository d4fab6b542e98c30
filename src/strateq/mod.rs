//! Strateq: a war game of the chess family, written for the Amiga by JIPsoft in 1995.

pub mod cli;
mod notation;
pub mod players;
mod protocol;
pub mod routine;
pub mod rules;
pub mod ruleset;
mod series;
pub mod ui;
