//! The list of names that people have played under. Both games share it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::files::Stored;
use crate::game::Name;

/// The maximum number of names. Beyond it, the least recently used name is dropped, but that person's results are kept.
const MOST: usize = 100;

/// The list of names that the player dialog offers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct People {
    /// The names, most recently used first.
    names: Vec<Name>,
}

impl Stored for People {
    const WHAT: &'static str = "list of people";
    const VERSION: u32 = 1;
}

impl People {
    pub fn path(home: &Path) -> PathBuf {
        home.join("people.json")
    }

    pub fn meet(&mut self, name: &Name) {
        self.forget(name);
        self.names.insert(0, name.clone());
        self.names.truncate(MOST);
    }

    pub fn forget(&mut self, name: &Name) {
        self.names.retain(|known| !known.is_like(name));
    }

    /// Returns the names in alphabetical order, which unlike the stored order does not change with every game.
    pub fn by_alphabet(&self) -> Vec<Name> {
        let mut names = self.names.clone();
        names.sort_by_cached_key(|name| name.as_str().to_lowercase().nfd().collect::<String>());
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_two_copies_add_at_the_same_moment_are_all_kept() {
        let home = tempfile::tempdir().unwrap();
        let path = People::path(home.path());
        let add_names = |copy: &str| {
            for nth in 0..20 {
                People::amend(&path, |people| people.meet(&Name::new(&format!("{copy} {nth}")).unwrap())).unwrap();
            }
        };
        std::thread::scope(|scope| {
            scope.spawn(|| add_names("Anna"));
            add_names("Ben");
        });
        assert_eq!(People::load(&path).unwrap().names.len(), 40);
    }
}
