//! Strateq: a war game of the chess family, written for the Amiga by JIPsoft in 1995.

pub mod cli;
pub mod ui;

pub use barricadewb_core::strateq::{players, routine, rules, ruleset};
