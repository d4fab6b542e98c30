//! Lists the records in the data folder. An index file caches their summaries, so that unchanged records need not be
//! replayed. The index can safely be deleted.

use std::collections::HashMap;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use chrono::{DateTime, Local, NaiveDateTime};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::folders;
use super::slot::archive_name;
use super::summary::Summary;
use crate::files::{decode, file_name, read_limited, write_atomically};
use crate::game::record::{self, SIZE_LIMIT};
use crate::game::{Date, Game, Playable};

/// The version of the index format. An index with any other version is rebuilt.
const VERSION: u32 = 6;
const INDEX_LIMIT: u64 = 256 << 20;

/// One record in the data folder.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The record's file, or `None` for a game that was played without a data folder, as in a script.
    pub path: Option<PathBuf>,
    pub is_autosave: bool,
    /// Whether the file is named as the library would name it, and so was probably played here and not copied in.
    pub has_own_name: bool,
    /// The date to show: when the game began, or else when its file was written. No result depends on it.
    pub date: NaiveDateTime,
    pub summary: Result<Summary, Unreadable>,
}

impl Entry {
    /// Creates the entry for a game that has just ended in a program without a data folder.
    pub fn unkept<R: Playable>(game: &Game<R>) -> Entry {
        let summary = Summary { ended: Some(Date::now()), ..Summary::of(game) };
        let date = Local::now().naive_local();
        Entry { path: None, is_autosave: false, has_own_name: true, date, summary: Ok(summary) }
    }
}

/// The reason that a record cannot be read. The message is worded to follow the file's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Unreadable {
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error("is from a newer release")]
    Newer,
}

#[derive(Clone, Serialize, Deserialize)]
enum Finding {
    /// A valid record's summary, and its [`Entry::has_own_name`].
    Sound(Summary, bool),
    Unsound(Unreadable),
    /// The file is not a record of this game.
    Foreign,
    /// The file could not be read, for this reason. The failure may be temporary, so the next listing retries.
    Unread(String),
}

#[derive(Clone, Serialize, Deserialize)]
struct Indexed {
    /// The file's path, relative to the data folder.
    file: String,
    /// The file's modification time in nanoseconds since 1970, and its size.
    stamp: (u64, u64),
    finding: Finding,
}

#[derive(Serialize, Deserialize)]
struct Index {
    version: u32,
    lines: Vec<Indexed>,
}

fn read_index(path: &Path) -> Option<Vec<Indexed>> {
    let Index { version, lines } = serde_json::from_slice(&read_limited(path, INDEX_LIMIT).ok()?).ok()?;
    (version == VERSION).then_some(lines)
}

struct File {
    path: PathBuf,
    /// The path relative to the data folder, as [`Indexed`] stores it.
    name: String,
    stamp: (u64, u64),
}

impl File {
    fn of(entry: &DirEntry, home: &Path) -> Option<File> {
        let path = entry.path();
        let data = entry.metadata().and_then(|data| if data.is_symlink() { path.metadata() } else { Ok(data) }).ok()?;
        let written = data.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64;
        let name = path.strip_prefix(home).ok()?.to_string_lossy().into();
        data.is_file().then_some(File { path, name, stamp: (written, data.len()) })
    }

    fn is_named_as(&self, game: &str) -> bool {
        file_name(&self.path).starts_with(game)
    }

    fn examine<R: Playable>(&self) -> Finding {
        let text = read_limited(&self.path, SIZE_LIMIT).map(|bytes| decode(&bytes));
        let is_ours = self.is_named_as(R::NAME) || text.as_ref().is_ok_and(|text| record::is_record_of(text, R::NAME));
        match text.as_deref().map(record::read::<R>) {
            Ok(Ok(reading)) => Finding::Sound(
                Summary::of(&reading.game),
                file_name(&self.path) == archive_name(&reading.game) + ".txt",
            ),
            Ok(Err(_)) if !is_ours => Finding::Foreign,
            Ok(Err(damage)) if damage.is_newer => Finding::Unsound(Unreadable::Newer),
            Ok(Err(damage)) => Finding::Unsound(Unreadable::Damaged(format!("line {}: {}", damage.line, damage.cause))),
            Err(error) => Finding::Unread(error.cause.clone()),
        }
    }
}

fn files(home: &Path) -> Vec<File> {
    let folders = [folders::archive(home), folders::autosaves(home)];
    let is_text = |entry: &DirEntry| entry.file_name().as_encoded_bytes().to_ascii_lowercase().ends_with(b".txt");
    let entries: Vec<DirEntry> = folders.iter().flat_map(fs::read_dir).flatten().flatten().filter(is_text).collect();
    entries.par_iter().filter_map(|entry| File::of(entry, home)).collect()
}

/// Returns the finished and unfinished records of the game `R`, in no particular order, and updates the index.
pub fn entries<R: Playable>(home: &Path) -> Vec<Entry> {
    let index_path = home.join(format!("{}-index.json", R::NAME));
    let (files, indexed) = rayon::join(|| files(home), || read_index(&index_path).unwrap_or_default());
    let mut known: HashMap<(String, (u64, u64)), Finding> = indexed
        .into_iter()
        // Retry unread files, and files from a newer release, since that release may have been installed meanwhile.
        .filter(|line| !matches!(line.finding, Finding::Unread(_) | Finding::Unsound(Unreadable::Newer)))
        .map(|line| ((line.file, line.stamp), line.finding))
        .collect();
    let findings: Vec<_> = files.iter().map(|file| known.remove(&(file.name.clone(), file.stamp))).collect();
    let is_outdated = !known.is_empty() || findings.iter().any(Option::is_none);
    let line = |(file, finding): (&File, Option<Finding>)| Indexed {
        file: file.name.clone(),
        stamp: file.stamp,
        finding: finding.unwrap_or_else(|| file.examine::<R>()),
    };
    let index = Index { version: VERSION, lines: files.par_iter().zip(findings).map(line).collect() };
    if is_outdated && let Ok(bytes) = serde_json::to_vec(&index) {
        // Ignore a failure: without the index, the next listing is only slower.
        let _ = write_atomically(&index_path, &bytes);
    }
    let entry = |(file, line): (File, Indexed)| {
        let has_own_name = matches!(line.finding, Finding::Sound(_, true));
        let summary = match line.finding {
            Finding::Sound(summary, _) => Ok(summary),
            Finding::Unsound(why) => Err(why),
            Finding::Unread(cause) if file.is_named_as(R::NAME) => Err(Unreadable::Damaged(cause)),
            Finding::Unread(_) | Finding::Foreign => return None,
        };
        let written = || DateTime::from_timestamp_nanos(file.stamp.0 as i64).with_timezone(&Local).naive_local();
        let date = summary.as_ref().ok().and_then(|summary| summary.begun).map_or_else(written, Date::local);
        Some(Entry {
            is_autosave: file.name.starts_with("autosave"),
            has_own_name,
            path: Some(file.path),
            date,
            summary,
        })
    };
    files.into_iter().zip(index.lines).filter_map(entry).collect()
}
