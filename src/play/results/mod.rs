//! Results: scores, ratings and the list of games. All of it is derived from the records in the data folder.

mod games;
mod index;
mod ladder;
mod ledger;
mod standings;
mod summary;
#[cfg(test)]
mod tests;
pub mod tonight;

use std::path::{Path, PathBuf};

pub use games::{GamesWindow, Message as GamesMessage};
pub use ladder::{LadderWindow, Message as LadderMessage};
pub use ledger::{Entry, Ledger, Unreadable};
pub use standings::Standing;
pub use summary::{End, Summary};

use crate::engine::{Broken, Job, Workers};
use crate::game::{Game, Playable};

/// A running program's view of the results, which it brings up to date when it needs them.
pub struct Results {
    home: Option<PathBuf>,
    /// Without a data folder, the games of this run are all that there is.
    unkept: Vec<Entry>,
    coming: Option<Job<Ledger>>,
}

impl Results {
    pub fn new(home: Option<&Path>) -> Results {
        Results { home: home.map(PathBuf::from), unkept: Vec::new(), coming: None }
    }

    pub fn note_finished<R: Playable>(&mut self, game: &Game<R>, workers: &Workers) {
        if self.home.is_none() {
            self.unkept.push(Entry::unkept(Summary::of(game)));
        }
        self.refresh::<R>(workers);
    }

    pub fn refresh<R: Playable>(&mut self, workers: &Workers) {
        let (home, unkept, disk) = (self.home.clone(), self.unkept.clone(), workers.clone());
        // Reading thousands of records for the first time must not hold up the autosave.
        self.coming = Some(workers.think(move |_| {
            disk.flush();
            home.map_or_else(|| Ledger::new::<R>(unkept), |home| Ledger::read::<R>(&home))
        }));
    }

    /// The ledger, if it has just come.
    pub fn collect(&mut self) -> Option<Result<Ledger, Broken>> {
        Job::collect(&mut self.coming)
    }
}
