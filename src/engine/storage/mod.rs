//! What the engine keeps on disk: preferences, autosaves and the record that `--record` asks for.

mod autosave;
mod preferences;
mod record_file;
mod scribe;

pub use autosave::Autosaves;
pub use preferences::Preferences;
pub use record_file::{Occupant, check_record_file, record_scribe};
pub use scribe::Scribe;
