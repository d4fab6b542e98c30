//! Writes the user's files safely, and re-exports the core's functions for reading them.
//!
//! Everything here may block on disk I/O, so a running program calls it from its disk thread.

mod json;
mod lock;
mod write;

pub use barricadewb_core::files::*;
pub use json::{Stored, Versioned};
pub use lock::Lock;
#[cfg(test)]
pub use write::FULL_DISK;
pub use write::{Replacement, names_to_try, sweep, write_atomically, write_new, write_private};
