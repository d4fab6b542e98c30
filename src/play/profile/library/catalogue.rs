//! Chooses, of all the records of one game, the one that stands for it. Their contents decide, as far as they can.

use std::cmp::Reverse;
use std::path::Path;

use chrono::{Offset, Utc};

use super::index::{self, Entry};
use super::summary::{End, Mark, Summary};
use crate::game::Playable;

/// One entry for each game in the data folder, and one for each record that cannot be read, in no order.
pub fn list<R: Playable>(home: &Path) -> Vec<Entry> {
    let mut entries = index::entries::<R>(home);
    let id = |entry: &Entry| entry.summary.as_ref().ok().map(|game| game.id);
    // An id without its second half sorts just before the ids that it matches.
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

/// The first ending comes first. A game without one is known by its autosave, and else by its longest record.
fn rank(entry: &Entry) -> Option<impl Ord + use<>> {
    let game: &Summary = entry.summary.as_ref().ok()?;
    let is_unfinished = game.end == End::Unfinished;
    // An ending without a time is of format 2 or earlier, and so came before any that has one.
    let ending = (!is_unfinished).then(|| {
        let time = game.ended.map(|date| date.moment(Utc.fix()));
        (time, game.marks.contains(&Mark::Undo), game.marks.len(), game.turns, game.end)
    });
    // Each machine's copy of a network game says that its own seat is the local person's, so ours must come first.
    Some((
        is_unfinished,
        ending,
        is_unfinished && !entry.is_autosave,
        Reverse(game.turns),
        game.id,
        !entry.has_own_name,
    ))
}
