//! Reads the user's files: size limits, disk images and archives, text decoding and error reports.
//!
//! Everything here may block on disk I/O, so a running program calls it from its disk thread.

mod error;
mod problem;
mod read;
mod record;
mod text;
pub mod volume;

pub use error::{FileError, too_large};
pub use problem::{Problem, Severity};
pub use read::{data_folder, file_name, peek, read_limited, read_within};
pub use record::{BadRecord, holds_record, holds_record_of, read_record, refuse_original_save};
pub use text::{decode, printable, printable_json, to_unicode};
pub use volume::{Stamp, stamp};
