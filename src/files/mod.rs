//! Access to the user's files: size-limited reads, atomic writes, volumes, text decoding and error reports.
//!
//! Everything here may block on disk I/O, so a running program calls it from its disk thread.

mod error;
mod json;
mod lock;
mod problem;
mod read;
mod record;
mod text;
pub mod volume;
mod write;

pub use error::{FileError, too_large};
pub use json::{Stored, Versioned};
pub use lock::Lock;
pub use problem::{Problem, Severity};
pub use read::{data_folder, file_name, peek, read_limited};
pub use record::{BadRecord, holds_record, holds_record_of, read_record, refuse_original_save};
pub use text::{decode, printable, printable_json, to_unicode};
pub use volume::{Stamp, stamp};
#[cfg(test)]
pub use write::FULL_DISK;
pub use write::{Replacement, names_to_try, sweep, write_atomically, write_new, write_private};
