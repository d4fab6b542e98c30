//! What is kept on disk without being asked: preferences, people, autosaves, finished games, and the `--record` file.

mod autosave;
mod keeper;
mod people;
mod preferences;
mod record_file;

pub use autosave::{Autosaves, Resumable, Source};
pub use keeper::Keeper;
pub use people::People;
pub use preferences::{Preferences, PreferencesFile};
pub use record_file::{Contents, check_record_file};

use crate::files::FileError;

/// Something could not be kept.
pub enum Failure {
    /// In the user's data folder.
    Home(FileError),
    Record(FileError),
}
