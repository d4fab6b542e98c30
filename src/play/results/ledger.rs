//! Every game in the order of play, and what follows from them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use chrono::{Local, NaiveDateTime, TimeDelta};
use serde::{Deserialize, Serialize};

use super::index;
use super::standings::{self, Standing};
use super::summary::{End, Mark, Summary, Who};
use crate::game::{Playable, Roster};

#[derive(Clone, Debug)]
pub struct Entry {
    /// A script's games may have no file.
    pub path: Option<PathBuf>,
    /// When it began, or if its record does not say, when that was written.
    pub date: NaiveDateTime,
    /// It orders games of the same date.
    pub(super) written: u64,
    pub summary: Result<Summary, Unreadable>,
}

/// Why a record gives no game. Its words follow the file's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Unreadable {
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error("is from a newer release")]
    Newer,
}

impl Entry {
    pub(super) fn unkept(summary: Summary) -> Entry {
        Entry { path: None, date: Local::now().naive_local(), written: 0, summary: Ok(summary) }
    }
}

#[derive(Default)]
pub struct Ledger {
    /// The oldest first.
    pub entries: Vec<Entry>,
    /// The latest to have played first.
    pub people: Vec<Standing>,
    /// The entries that count as a game played.
    counted: Vec<usize>,
}

/// An evening lasts until five in the morning.
const DAYBREAK: TimeDelta = TimeDelta::hours(5);

impl Ledger {
    pub fn read<R: Playable>(home: &Path) -> Ledger {
        Ledger::new::<R>(index::entries::<R>(home))
    }

    pub(super) fn new<R: Roster>(mut entries: Vec<Entry>) -> Ledger {
        entries.sort_by(|a, b| (a.date, a.written, &a.path).cmp(&(b.date, b.written, &b.path)));
        let mut seen = HashSet::new();
        let mut counted = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            if let Ok(game) = &entry.summary
                && game.end != End::Unfinished
            {
                // A game that is undone after its end, and ends again, keeps its first result.
                let is_first_end = seen.insert(game.identity());
                if is_first_end || !game.marks.contains(&Mark::Undo) {
                    counted.push(index);
                }
            }
        }
        let mut ledger = Ledger { entries, people: Vec::new(), counted };
        ledger.people = standings::of::<R>(ledger.games().map(|(_, game)| game));
        ledger
    }

    /// The games that count, the oldest first.
    pub fn games(&self) -> impl DoubleEndedIterator<Item = (&Entry, &Summary)> {
        self.counted
            .iter()
            .filter_map(|&index| Some((&self.entries[index], self.entries[index].summary.as_ref().ok()?)))
    }

    pub fn standing(&self, who: &Who) -> Option<&Standing> {
        self.people.iter().find(|standing| standing.who == *who)
    }

    /// The games of the evening of `now`, and the one that has `just_ended`, whenever that began.
    pub fn tonight(&self, now: NaiveDateTime, just_ended: Option<&Summary>) -> Vec<&Summary> {
        let evening = |moment: NaiveDateTime| moment.checked_sub_signed(DAYBREAK).map(|moment| moment.date());
        let tonights =
            self.games().filter(|&(entry, game)| evening(entry.date) == evening(now) || just_ended == Some(game));
        tonights.map(|(_, game)| game).collect()
    }
}
