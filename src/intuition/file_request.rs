//! The file requester, modelled on that of the Amiga's ASL library.

use std::env;
use std::path::{Component, Path, PathBuf};

use super::gadgets::Pick;
use super::{Gadget, Key, Row, Window, WindowFlags, text};
use crate::files::volume::{self, Entry, Listing, PathKind};
use crate::graphics::Rect;

/// Whether a file is being chosen for opening or for saving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
}

/// An input to [`FileRequest::update`]: a user action or the result of a disk lookup.
#[derive(Clone, Debug)]
pub enum FileMessage {
    /// The first message, which the requester's owner sends to fill the list.
    Open,
    /// The result of a [`FileAction::Look`].
    Found(Found),
    Pick(Pick),
    Drawer(String),
    File(String),
    Accept,
    Disks,
    Parent,
    Cancel,
}

/// The result of a disk lookup: a drawer's listing, the list of disks, the chosen file or an error message.
#[derive(Clone, Debug)]
pub enum Found {
    Drawer(PathBuf, Listing),
    Disks(Vec<Entry>),
    File(PathBuf),
    Error(String),
}

/// What the requester's owner must do after an update.
pub enum FileAction {
    StillOpen,
    /// Run this lookup on a thread that may block on the disk, and pass the resulting message to the requester.
    Look(Box<dyn FnOnce() -> FileMessage + Send>),
    Chosen(PathBuf),
    Cancelled,
}

/// The placeholder size of a file whose real size has not been read.
const UNSIZED: u64 = u64::MAX;

fn look(work: impl FnOnce() -> Found + Send + 'static) -> FileAction {
    FileAction::Look(Box::new(|| FileMessage::Found(work())))
}

/// The state of a file requester. It can also browse volumes (disk images and archives) as if they were drawers.
pub struct FileRequest {
    title: &'static str,
    purpose: Purpose,
    drawer: PathBuf,
    drawer_text: String,
    file_text: String,
    entries: Vec<Entry>,
    selected: Option<usize>,
    /// An error message, shown in place of the title.
    error: Option<String>,
    /// The named drawers that the Disks button lists besides the disks.
    places: Vec<(&'static str, PathBuf)>,
    /// Decides which volumes may be chosen as a whole. The others can only be browsed.
    takes_volume: Option<fn(&Path) -> bool>,
}

impl FileRequest {
    /// Creates a requester that opens on `drawer`, or on the current folder if that is `None`.
    pub fn new(title: &'static str, purpose: Purpose, drawer: Option<&Path>, file: &str) -> FileRequest {
        let places = [("Current", env::current_dir().ok()), ("Home", env::home_dir())];
        FileRequest {
            title,
            purpose,
            drawer: here().join(drawer.unwrap_or(Path::new(""))).components().collect(),
            drawer_text: String::new(),
            file_text: file.into(),
            entries: Vec::new(),
            selected: None,
            error: None,
            places: places.into_iter().filter_map(|(name, path)| Some((name, path?))).collect(),
            takes_volume: None,
        }
    }

    /// Creates a requester that first lists only `files`, each by its path from their common ancestor.
    pub fn among(title: &'static str, files: &[PathBuf]) -> FileRequest {
        let mut above = files.first().into_iter().flat_map(|first| first.ancestors().skip(1));
        let drawer = above.find(|drawer| files.iter().all(|file| file.starts_with(drawer))).unwrap_or(Path::new(""));
        let request = FileRequest::new(title, Purpose::Open, Some(drawer), "");
        let entry = |file: &PathBuf| {
            let within = file.strip_prefix(drawer).unwrap_or(file);
            Entry { name: within.to_string_lossy().into(), path: request.drawer.join(within), size: Some(UNSIZED) }
        };
        let entries = files.iter().map(entry).collect();
        FileRequest { drawer_text: request.drawer.to_string_lossy().into(), entries, selected: Some(0), ..request }
    }

    pub fn taking_volumes(self, is_wanted: fn(&Path) -> bool) -> FileRequest {
        FileRequest { takes_volume: Some(is_wanted), ..self }
    }

    /// Adds a drawer to those that the Disks button lists.
    pub fn with_place(mut self, name: &'static str, drawer: Option<&Path>) -> FileRequest {
        self.places.extend(drawer.map(|drawer| (name, drawer.into())));
        self
    }

    pub fn window(&self) -> Window<'_, FileMessage> {
        let row = |index: usize| {
            let Entry { name, size, .. } = &self.entries[index];
            let is_listed_twice = self.takes_volume.is_some() && volume::may_be_volume(name);
            let (text, note) = match *size {
                None if is_listed_twice => (name.clone(), "Look inside".into()),
                None if volume::may_be_volume(name) => (name.clone(), "Disk".into()),
                None => (name.clone(), "Drawer".into()),
                Some(UNSIZED) => (text::clip_start(name, 33), String::new()),
                Some(_) if is_listed_twice => (name.clone(), "Whole disk".into()),
                Some(size) => (name.clone(), size.to_string()),
            };
            Row { token: None, text, note, emphasised: size.is_none() }
        };
        let (list, saving) = (Rect::new(4, 2, 288, 130), self.purpose == Purpose::Save);
        let button = |nth: i32, label, message| Gadget::button(Rect::new(4 + nth * 74, 170, 66, 14), label, message);
        Window::new("files", self.error.as_deref().unwrap_or(self.title), 296, 186)
            .flags(WindowFlags::MODAL)
            .on_close(FileMessage::Cancel)
            .on_key(Key::Escape, FileMessage::Cancel)
            .on_key(Key::Return, FileMessage::Accept)
            .focus("File")
            .gadgets([
                Gadget::file_list(list, self.entries.len(), row, self.selected, saving, FileMessage::Pick),
                Gadget::string(Rect::new(62, 135, 230, 14), "Drawer", &self.drawer_text, FileMessage::Drawer),
                Gadget::string(Rect::new(62, 152, 230, 14), "File", &self.file_text, FileMessage::File),
                button(0, "OK", FileMessage::Accept),
                button(1, "Disks", FileMessage::Disks),
                button(2, "Parent", FileMessage::Parent),
                button(3, "Cancel", FileMessage::Cancel),
            ])
    }

    pub fn update(&mut self, message: FileMessage) -> FileAction {
        self.error = None;
        match message {
            FileMessage::Open if !self.entries.is_empty() => {}
            FileMessage::Open => {
                let (drawer, purpose) = (self.drawer.clone(), self.purpose);
                return look(move || match (volume::path_kind(&drawer), purpose) {
                    (PathKind::Folder, _) | (PathKind::Volume, Purpose::Open) => list(drawer, purpose),
                    _ => list(
                        volume::native_file(&drawer).and_then(Path::parent).map_or_else(here, Path::to_owned),
                        purpose,
                    ),
                });
            }
            FileMessage::Found(found) => return self.show(found),
            FileMessage::Pick(pick) => return self.pick(pick),
            FileMessage::Accept => return self.accept(),
            FileMessage::Cancel => return FileAction::Cancelled,
            FileMessage::Drawer(text) => self.drawer_text = text,
            FileMessage::File(text) => (self.file_text, self.selected) = (text, None),
            FileMessage::Parent => {
                return match self.drawer.parent().map(Path::to_owned) {
                    Some(parent) => self.enter(parent),
                    None => self.list_disks(),
                };
            }
            FileMessage::Disks => return self.list_disks(),
        }
        FileAction::StillOpen
    }

    fn show(&mut self, found: Found) -> FileAction {
        match found {
            Found::File(path) => return FileAction::Chosen(path),
            Found::Error(error) => self.error = Some(error),
            Found::Disks(entries) => (self.entries, self.selected) = (entries, None),
            Found::Drawer(drawer, Listing { mut entries, unlisted }) => {
                if self.selected.is_none() && self.typed(&self.file_text) == drawer && !self.drawer_text.is_empty() {
                    self.file_text.clear();
                }
                if unlisted > 0 {
                    self.error = Some(format!("Showing {} of {}", entries.len(), entries.len() + unlisted));
                }
                if self.purpose == Purpose::Open {
                    self.list_volumes_as_drawers(&mut entries);
                }
                self.drawer_text = drawer.to_string_lossy().into();
                (self.drawer, self.entries, self.selected) = (drawer, entries, None);
            }
        }
        FileAction::StillOpen
    }

    /// Lists volumes among the drawers. If the requester accepts whole volumes, they also stay among the files.
    fn list_volumes_as_drawers(&self, entries: &mut Vec<Entry>) {
        let is_volume = |entry: &Entry| entry.size.is_some() && volume::may_be_volume(&entry.name);
        let volumes =
            entries.iter().filter(|entry| is_volume(entry)).map(|entry| Entry { size: None, ..entry.clone() });
        let (volumes, drawers): (Vec<Entry>, _) =
            (volumes.collect(), entries.partition_point(|entry| entry.size.is_none()));
        entries.retain(|entry| self.takes_volume.is_some() || !is_volume(entry));
        entries.splice(drawers..drawers, volumes);
    }

    fn enter(&self, drawer: PathBuf) -> FileAction {
        let purpose = self.purpose;
        look(move || list(drawer, purpose))
    }

    fn pick(&mut self, pick: Pick) -> FileAction {
        let (Pick::Keyed(index) | Pick::Clicked(index) | Pick::DoubleClicked(index)) = pick;
        let Some(entry) = self.entries.get(index) else { return FileAction::StillOpen };
        self.selected = Some(index);
        if entry.size.is_some() {
            self.file_text = entry.name.clone();
        }
        match pick {
            Pick::Clicked(_) if entry.size.is_none() => self.accept(),
            Pick::DoubleClicked(_) if self.purpose == Purpose::Open => self.accept(),
            _ => FileAction::StillOpen,
        }
    }

    /// Resolves typed text to a path. As in a shell, `~` is the user's home folder.
    fn typed(&self, text: &str) -> PathBuf {
        let path = match (Path::new(text).strip_prefix("~"), env::home_dir()) {
            (Ok(within), Some(home)) => home.join(within),
            _ => self.drawer.join(text),
        };
        // Resolve `..` lexically, so that it also leads back out of a drawer that was entered through a symbolic link.
        path.components().fold(PathBuf::new(), |mut path, part| {
            if part != Component::ParentDir || !path.pop() && !path.has_root() {
                path.push(part);
            }
            path
        })
    }

    /// Enters the drawer that was typed or selected, or else chooses the file.
    fn accept(&mut self) -> FileAction {
        if self.drawer_text != self.drawer.to_string_lossy() {
            return self.enter(self.typed(&self.drawer_text));
        }
        let (purpose, takes_volume) = (self.purpose, self.takes_volume);
        let path = match self.selected.map(|index| &self.entries[index]) {
            Some(Entry { path, size: None, .. }) => return self.enter(path.clone()),
            Some(Entry { path, .. }) => path.clone(),
            None if !self.file_text.is_empty() => self.typed(&self.file_text),
            None if purpose == Purpose::Save => return self.show(Found::Error("Type a file name".into())),
            None => return self.accept_drawer(),
        };
        look(move || match (volume::path_kind(&path), purpose) {
            (PathKind::Folder, _) => list(path, purpose),
            (_, Purpose::Save) if volume::native_file(&path).is_some_and(|file| file != path) => {
                Found::Error(READ_ONLY.into())
            }
            (PathKind::Missing, Purpose::Open) => Found::Error("There is no such file".into()),
            (PathKind::Volume, Purpose::Open) if !takes_volume.is_some_and(|takes| takes(&path)) => {
                match list(path.clone(), purpose) {
                    // Choose the unreadable volume anyway: the requester's owner has more room to report the error.
                    Found::Error(_) => Found::File(path),
                    drawer => drawer,
                }
            }
            _ => Found::File(path),
        })
    }

    /// Chooses the current volume, if it may be chosen as a whole. Called when no file is selected or typed.
    fn accept_drawer(&self) -> FileAction {
        let (drawer, takes_volume) = (self.drawer.clone(), self.takes_volume);
        look(move || match volume::path_kind(&drawer) {
            PathKind::Volume if takes_volume.is_some_and(|takes| takes(&drawer)) => Found::File(drawer),
            _ => Found::Error("Choose a file to open".into()),
        })
    }

    fn list_disks(&self) -> FileAction {
        let roots: Vec<String> =
            if cfg!(windows) { ('A'..='Z').map(|disk| format!("{disk}:\\")).collect() } else { vec!["/".into()] };
        let places = self.places.iter().map(|(name, path)| (name.to_string(), path.clone()));
        let all = places.chain(roots.into_iter().map(|root| (root.clone(), root.into())));
        let mut disks: Vec<Entry> = all.map(|(name, path)| Entry { name, path, size: None }).collect();
        look(|| {
            disks.retain(|disk| disk.path.is_dir());
            Found::Disks(disks)
        })
    }
}

const READ_ONLY: &str = "Disk images are read-only";

fn here() -> PathBuf {
    env::current_dir().unwrap_or_default()
}

fn list(drawer: PathBuf, purpose: Purpose) -> Found {
    if purpose == Purpose::Save && volume::path_kind(&drawer) == PathKind::Volume {
        return Found::Error(READ_ONLY.into());
    }
    match volume::list(&drawer) {
        Ok(listing) => Found::Drawer(drawer, listing),
        Err(cause) if volume::native_file(&drawer).is_some() => Found::Error(cause),
        Err(cause) => Found::Error(format!("Drawer: {cause}")),
    }
}
