//! Chooses which of several records of the same game represents it, by their contents as far as possible.

use std::cmp::Reverse;
use std::path::Path;

use chrono::{Offset, Utc};

use super::index::{self, Entry};
use super::summary::{End, Mark, Summary};
use crate::game::Playable;

/// Returns one entry for each game in the data folder and one for each unreadable record, in no particular order.
pub fn list<R: Playable>(home: &Path) -> Vec<Entry> {
    let mut entries = index::entries::<R>(home);
    let id = |entry: &Entry| entry.summary.as_ref().ok().map(|game| game.id);
    // An id whose second half is zero sorts just before the ids that it matches.
    entries.sort_by_key(id);
    let mut chosen: Vec<Entry> = Vec::with_capacity(entries.len());
    let mut group = None;
    for entry in entries {
        let is_same_game = id(&entry).zip(group).is_some_and(|(id, group)| id.matches(group));
        group = id(&entry);
        match chosen.last_mut() {
            Some(best) if is_same_game && rank(&entry) < rank(best) => *best = entry,
            Some(_) if is_same_game => {}
            _ => chosen.push(entry),
        }
    }
    chosen
}

/// Returns a sort key by which a game's best record is the least. That is the earliest ending or, for an unfinished
/// game, the autosave, or else the longest record.
fn rank(entry: &Entry) -> Option<impl Ord + use<>> {
    let game: &Summary = entry.summary.as_ref().ok()?;
    let is_unfinished = game.end == End::Unfinished;
    // An ending without a time is from record format 2 or earlier, so it precedes any ending that has one.
    let ending = (!is_unfinished).then(|| {
        let time = game.ended.map(|date| date.moment(Utc.fix()));
        (time, game.marks.contains(&Mark::Undo), game.marks.len(), game.turns, game.end)
    });
    // Prefer this machine's copy of a network game, as each copy treats its own seat as the local person.
    Some((
        is_unfinished,
        ending,
        is_unfinished && !entry.is_autosave,
        Reverse(game.turns),
        game.id,
        !entry.has_own_name,
    ))
}
