//! The chronological list of all games, and the standings derived from it.

use std::path::Path;

use chrono::{DateTime, FixedOffset, Local, TimeDelta};

use super::standings::{self, Standing};
use crate::game::{Date, Playable, Roster};
use crate::play::profile::library::{self, End, Entry, Summary, Who};

/// The time of day at which one evening ends and the next begins, for tonight's score.
const DAYBREAK: TimeDelta = TimeDelta::hours(5);

/// The games in a data folder, without duplicates, and their players' standings.
#[derive(Default)]
pub struct Ledger {
    /// The games, oldest first.
    pub entries: Vec<Entry>,
    /// The standings, starting with the person who played most recently.
    pub people: Vec<Standing>,
}

/// Returns when a game ended, or else when it began. A date without a time zone is taken to be in the zone `here`.
fn moment(game: &Summary, here: FixedOffset) -> Option<DateTime<FixedOffset>> {
    game.ended.or(game.begun).map(|date| date.moment(here))
}

impl Ledger {
    /// The message shown if the job that reads the ledger panics.
    pub const FAULT: &str = "A fault in the program has stopped it from listing the games. They are all still kept.";

    pub fn read<R: Playable>(home: &Path) -> Ledger {
        Ledger::new::<R>(library::list::<R>(home))
    }

    /// Sorts `entries` by date and computes the standings. Games with the same date keep their order.
    pub fn new<R: Roster>(mut entries: Vec<Entry>) -> Ledger {
        let here = *Local::now().offset();
        // Dates without a time zone are from earlier releases. Sort them first, so the order is the same in every zone.
        entries.sort_by_cached_key(|entry| match &entry.summary {
            Ok(game) => (matches!(game.ended.or(game.begun), Some(Date::Absolute(_))), moment(game, here)),
            Err(_) => (true, entry.date.and_local_timezone(here).single()),
        });
        let mut ledger = Ledger { entries, people: Vec::new() };
        ledger.people = standings::of::<R>(ledger.games().map(|(_, game)| game));
        ledger
    }

    /// Iterates over the finished games, oldest first.
    pub fn games(&self) -> impl DoubleEndedIterator<Item = (&Entry, &Summary)> {
        let sound = self.entries.iter().filter_map(|entry| Some((entry, entry.summary.as_ref().ok()?)));
        sound.filter(|(_, game)| game.end != End::Unfinished)
    }

    pub fn standing(&self, who: &Who) -> Option<&Standing> {
        self.people.iter().find(|standing| standing.who == *who)
    }

    /// Returns the finished games from the same evening as `now`. Each record's own time zone is used, so that a host
    /// and its guests agree.
    pub fn tonight(&self, now: DateTime<FixedOffset>) -> Vec<&Summary> {
        let evening = |moment: DateTime<FixedOffset>| Some(moment.checked_sub_signed(DAYBREAK)?.date_naive());
        let is_tonight = |game: &&Summary| {
            moment(game, *now.offset()).is_some_and(|then| evening(then) == evening(now.with_timezone(then.offset())))
        };
        self.games().map(|(_, game)| game).filter(is_tonight).collect()
    }
}
