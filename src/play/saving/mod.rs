//! What is kept on disk without being asked: preferences, people, autosaves, finished games, and the `--record` file.

mod autosave;
mod autosaver;
mod backlog;
mod data_folder;
mod people;
mod preferences;
mod record_file;

pub use autosave::{Autosaves, Provenance, Resumable};
pub use autosaver::Autosaver;
pub use data_folder::DataFolder;
pub use people::People;
pub use preferences::{Preferences, PreferencesFile, Recalled};
pub use record_file::{RecordContents, check_record_file};
