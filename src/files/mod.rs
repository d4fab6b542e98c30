//! Users' files: reading within a limit, writing atomically, decoding text and reporting problems.

mod disk;
mod problem;
mod record;
mod text;

pub use disk::{FileError, Stamp, data_folder, peek, read_limited, stamp, write_atomically};
pub use problem::{Problem, Severity};
pub use record::{BadRecord, read_record};
pub use text::{decode, printable};
