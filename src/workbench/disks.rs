//! Reading disks and drawers into icons. The functions that read files are meant to run on the disk thread.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::application::{Application, SavedGame};
use super::art::Art;
use super::icon::{Icon, Thing};
use super::info::{self, Info};
use super::reader::{self, Document};
use super::system::DiskPrefs;
use crate::files::FileError;
use crate::files::volume::{self, Medium, Place, Usage, may_be_volume};
use crate::game::counted;
use crate::intuition::{Look, text};

/// The most icons that a drawer's window shows.
const MOST_ICONS: usize = 1000;
const SAVED_GAMES: usize = 60;

/// The title and icons for a drawer's window.
#[derive(Clone, Debug)]
pub struct Contents {
    pub title: String,
    pub icons: Vec<Icon>,
    /// A message that says what is not shown, and why.
    pub remark: Option<String>,
}

/// The kind of a double-clicked file, which determines how it is opened.
#[derive(Clone, Debug)]
pub enum Opening {
    Disks(Vec<Icon>),
    /// A game's file, with the index of the application that opens it.
    Play(usize),
    Text(Arc<Document>),
    /// An Amiga executable, with the index of the application that can play a Boards file in the same drawer.
    Program(Option<usize>),
    Unknown,
}

fn info_of(drawer: &Place, name: &str) -> Option<Info> {
    Info::read(&drawer.child(&format!("{name}.info"))?.read(info::SIZE_LIMIT).ok()?)
}

fn dressed(icon: Icon, info: Option<Info>) -> Icon {
    let Some(Info { face, corner, snapshot, .. }) = info else { return icon };
    Icon { face: face.unwrap_or(icon.face), corner, snapshot, ..icon }
}

/// Returns the icon for a disk image or an archive, or one icon for each partition of a hard disk.
pub fn insert(path: &Path) -> Result<Vec<Icon>, FileError> {
    let top = Place::volume(path)?;
    let art = match top.medium() {
        Medium::Floppy => Art::Floppy,
        Medium::HardDisk | Medium::Partitions => Art::HardDisk,
        Medium::Cd => Art::Cd,
        Medium::Archive => Art::Archive,
    };
    let disks = if top.is_top() && top.medium() == Medium::Partitions { top.children().collect() } else { vec![top] };
    let icon = |disk: &Place| dressed(Icon::new(disk.name(), Thing::Disk(disk.path()), art), info_of(disk, "Disk"));
    Ok(disks.iter().map(icon).collect())
}

/// Formats a number as Workbench does. Version 3.1 separates thousands with commas.
pub fn figure(number: u64, look: Look) -> String {
    match look {
        Look::Three if number >= 1000 => format!("{},{:03}", figure(number / 1000, look), number % 1000),
        _ => number.to_string(),
    }
}

fn disk_title(disk: &Place, look: Look) -> String {
    let Usage { used, free } = disk.usage();
    let size =
        |bytes: u64| if bytes >> 10 > 9999 { figure(bytes >> 20, look) + "M" } else { figure(bytes >> 10, look) + "K" };
    let percent = if free == 0 { 100.0 } else { 100.0 * used as f64 / (used + free) as f64 };
    format!("{}  {percent:.0}% full, {} free, {} in use", disk.name(), size(free), size(used))
}

fn is_boards(name: &str, application: &Application) -> bool {
    application.boards.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Lists a disk or a drawer. If any entry has a `.info` file, then only such entries and Boards files are listed,
/// unless `shows_all` is set.
pub fn contents(
    thing: &Thing,
    shows_all: bool,
    look: Look,
    applications: &[Application],
) -> Result<Contents, FileError> {
    let (Thing::Disk(path) | Thing::Drawer(path)) = thing else { unreachable!("nothing else is on a disk") };
    let drawer = Place::volume(path)?;
    let is_info = |name: &str| name.to_ascii_lowercase().ends_with(".info");
    let mut children: Vec<(String, Place)> = drawer.children().map(|child| (child.name(), child)).collect();
    let infos: HashSet<String> =
        children.extract_if(.., |(name, _)| is_info(name)).map(|(name, _)| name.to_lowercase()).collect();
    let has_icon = |name: &str| infos.contains(&format!("{}.info", name.to_lowercase()));
    let holds_boards = |name: &str| applications.iter().any(|application| is_boards(name, application));
    let all = children.len();
    if !shows_all && children.iter().any(|(name, _)| has_icon(name)) {
        children.retain(|(name, _)| has_icon(name) || holds_boards(name));
    }
    children.sort_by_cached_key(|(name, child)| (child.size().is_some(), name.to_lowercase()));
    let remark = match children.len() {
        count if count > MOST_ICONS => Some(format!("Only the first {MOST_ICONS} of {count} are shown")),
        _ if let Some(damage) = drawer.damage().first() => Some(format!("Some files may be missing: {damage}")),
        count if count < all => {
            Some(format!("{} more without an icon: see Show All Files in the Window menu", all - count))
        }
        _ => None,
    };
    let icon = |(name, child): (String, Place)| {
        let info = if has_icon(&name) { info_of(&drawer, &name) } else { None };
        let art = match child.size() {
            None => Art::Drawer,
            Some(_) if holds_boards(&name) => Art::Boards,
            Some(_) if may_be_volume(&name) => Art::Archive,
            Some(_) if info.as_ref().is_some_and(|info| info.is_tool) => Art::Tool,
            Some(_) => Art::Project,
        };
        let thing = if child.size().is_none() { Thing::Drawer(child.path()) } else { Thing::File(child.path()) };
        dressed(Icon::new(name, thing, art), info)
    };
    let title = if matches!(thing, Thing::Disk(_)) { disk_title(&drawer, look) } else { drawer.name() };
    Ok(Contents { title, icons: children.into_iter().take(MOST_ICONS).map(icon).collect(), remark })
}

pub fn saved_games(home: Option<&Path>, applications: &[Application]) -> Contents {
    let mut games: Vec<_> =
        home.iter().flat_map(|home| applications.iter().flat_map(|game| (game.saved_games)(home))).collect();
    games.sort_by_key(|game| Reverse(game.date));
    let icon = |game: &SavedGame| {
        let players: Vec<String> = game.players.iter().map(|name| text::clip(name, 7)).collect();
        let players = if let [first, _, _, ..] = &players[..] {
            format!("{first} +{}", players.len() - 1)
        } else {
            players.join(" v ")
        };
        Icon::new(format!("{} {players}", game.date.format("%-d %b")), Thing::File(game.path.clone()), Art::Record)
    };
    let remark = match games.len() {
        0 => Some("Every game that you play will be kept here".into()),
        count if count > SAVED_GAMES => {
            Some(format!("The latest {SAVED_GAMES} of {count}. Each game's Games window has them all"))
        }
        _ => None,
    };
    Contents { title: "Saved games".into(), icons: games.iter().take(SAVED_GAMES).map(icon).collect(), remark }
}

pub fn examine(path: &Path, applications: &[Application]) -> Result<Opening, FileError> {
    if Place::drawer(path)?.is_some() {
        return insert(path).map(Opening::Disks);
    }
    if let Some(application) = applications.iter().position(|application| (application.recognises)(path)) {
        return Ok(Opening::Play(application));
    }
    let bytes = volume::read(path, reader::SIZE_LIMIT)?;
    if bytes.starts_with(&[0, 0, 3, 0xF3]) {
        let beside = path.parent().and_then(|drawer| volume::list(drawer).ok()).unwrap_or_default().entries;
        let could_play = |application: &Application| beside.iter().any(|entry| is_boards(&entry.name, application));
        return Ok(Opening::Program(applications.iter().position(could_play)));
    }
    Ok(Document::of(path, &bytes).map_or(Opening::Unknown, |text| Opening::Text(text.into())))
}

/// Returns the text for the `Information...` requester.
pub fn describe(path: &Path) -> Result<String, FileError> {
    let mut lines = vec![text::clip_start(&path.to_string_lossy(), 120), String::new()];
    match Place::of(path)? {
        Some(place) if let Some(size) = place.size() => lines.push(format!("A file of {size} bytes")),
        Some(place) => {
            let (count, size) = place
                .files()
                .fold((0, 0_u64), |(count, size), file| (count + 1, size.saturating_add(file.size().unwrap_or(0))));
            lines.push(format!("{}, {size} bytes", counted(count, "file")));
            lines.extend(place.damage().into_iter().take(3));
        }
        None => lines.push("A saved game".into()),
    }
    Ok(lines.join("\n"))
}

pub fn taste(path: &Path) -> Result<DiskPrefs, FileError> {
    Ok(DiskPrefs::of(&Place::volume(path)?))
}
