//! Telling the user, once of each kind, what could not be kept.

use crate::files::FileError;
use crate::play::saving::Failure;

#[derive(Default)]
pub struct Trouble {
    has_warned_of_home: bool,
    pub record: Option<FileError>,
}

impl Trouble {
    /// The warning, unless one has been given.
    pub fn note(&mut self, failure: Failure) -> Option<String> {
        match failure {
            Failure::Home(error) if !self.has_warned_of_home => {
                self.has_warned_of_home = true;
                Some(format!("Games and preferences cannot be kept. You can play on, and save elsewhere.\n\n{error}"))
            }
            Failure::Record(error) if self.record.is_none() => {
                Some(format!("The record cannot be kept.\n\n{}", self.record.insert(error)))
            }
            Failure::Home(_) | Failure::Record(_) => None,
        }
    }
}
