//! Every game in the order of play, and what follows from them.

use std::path::Path;

use chrono::{DateTime, FixedOffset, Local, TimeDelta};

use super::standings::{self, Standing};
use crate::game::{Date, Playable, Roster};
use crate::play::profile::library::{self, End, Entry, Summary, Who};

/// An evening lasts until five in the morning.
const DAYBREAK: TimeDelta = TimeDelta::hours(5);

/// The games of a data folder, each of them once, and their players' standings.
#[derive(Default)]
pub struct Ledger {
    /// The oldest first.
    pub entries: Vec<Entry>,
    /// The latest to have played first.
    pub people: Vec<Standing>,
}

/// When a game ended, or else when it began. A date without a zone is taken to be in the zone `here`.
fn moment(game: &Summary, here: FixedOffset) -> Option<DateTime<FixedOffset>> {
    game.ended.or(game.begun).map(|date| date.moment(here))
}

impl Ledger {
    /// What the user is told if reading the ledger has panicked.
    pub const FAULT: &str = "A fault in the program has stopped it from listing the games. They are all still kept.";

    pub fn read<R: Playable>(home: &Path) -> Ledger {
        Ledger::new::<R>(library::list::<R>(home))
    }

    /// Games with the same date keep the order that they have in `entries`.
    pub fn new<R: Roster>(mut entries: Vec<Entry>) -> Ledger {
        let here = *Local::now().offset();
        // Dates without a zone are from earlier releases. They come first, so that the order is the same in every zone.
        entries.sort_by_cached_key(|entry| match &entry.summary {
            Ok(game) => (matches!(game.ended.or(game.begun), Some(Date::Absolute(_))), moment(game, here)),
            Err(_) => (true, entry.date.and_local_timezone(here).single()),
        });
        let mut ledger = Ledger { entries, people: Vec::new() };
        ledger.people = standings::of::<R>(ledger.games().map(|(_, game)| game));
        ledger
    }

    /// The finished games, the oldest first.
    pub fn games(&self) -> impl DoubleEndedIterator<Item = (&Entry, &Summary)> {
        let sound = self.entries.iter().filter_map(|entry| Some((entry, entry.summary.as_ref().ok()?)));
        sound.filter(|(_, game)| game.end != End::Unfinished)
    }

    pub fn standing(&self, who: &Who) -> Option<&Standing> {
        self.people.iter().find(|standing| standing.who == *who)
    }

    /// The games of the evening of `now`. Each is judged in its record's own zone, so a host and its guests agree.
    pub fn tonight(&self, now: DateTime<FixedOffset>) -> Vec<&Summary> {
        let evening = |moment: DateTime<FixedOffset>| Some(moment.checked_sub_signed(DAYBREAK)?.date_naive());
        let is_tonight = |game: &&Summary| {
            moment(game, *now.offset()).is_some_and(|then| evening(then) == evening(now.with_timezone(then.offset())))
        };
        self.games().map(|(_, game)| game).filter(is_tonight).collect()
    }
}
