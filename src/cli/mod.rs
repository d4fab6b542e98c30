//! The command-line code that `barricadewb` and `strateq` share.

pub mod competition;
pub mod disk;
pub mod icon;
pub mod outcome;
pub mod players;
mod signals;
pub mod window;
