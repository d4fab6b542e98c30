//! What the two programs' command lines have in common.

pub mod competition;
pub mod disk;
pub mod icon;
pub mod outcome;
pub mod players;
mod signals;
pub mod window;
