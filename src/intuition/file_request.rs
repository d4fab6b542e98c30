//! The file requester, after ASL's.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::gadgets::Pick;
use super::{Gadget, Key, Row, Window, WindowFlags};
use crate::graphics::Rect;

/// A drawer with more entries shows only this many. The others can still be typed.
const MOST_ENTRIES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
}

#[derive(Clone, Debug)]
pub enum FileMessage {
    Pick(Pick),
    Drawer(String),
    File(String),
    Accept,
    Disks,
    Parent,
    Cancel,
}

/// What came of a message.
#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    StillOpen,
    Chosen(PathBuf),
    Cancelled,
}

struct Entry {
    name: String,
    /// Kept apart from `name`, which cannot hold every name that a disk can.
    path: PathBuf,
    /// `None` for a drawer.
    size: Option<u64>,
}

pub struct FileRequest {
    title: &'static str,
    purpose: Purpose,
    drawer: PathBuf,
    drawer_text: String,
    file_text: String,
    entries: Vec<Entry>,
    selected: Option<usize>,
    /// Shown in place of the title.
    trouble: Option<String>,
    /// What `Disks` offers besides the disks.
    places: Vec<(&'static str, PathBuf)>,
}

impl FileRequest {
    /// It opens on `drawer`, or on the current folder.
    pub fn new(title: &'static str, purpose: Purpose, drawer: Option<&Path>, file: &str) -> FileRequest {
        let current = env::current_dir().unwrap_or_default();
        let start =
            drawer.filter(|drawer| drawer.is_dir()).map_or_else(|| current.clone(), |drawer| current.join(drawer));
        let places = [("Current", Some(current)), ("Home", env::home_dir())];
        let mut request = FileRequest {
            title,
            purpose,
            drawer: PathBuf::new(),
            drawer_text: String::new(),
            file_text: file.into(),
            entries: Vec::new(),
            selected: None,
            trouble: None,
            places: places.into_iter().filter_map(|(name, path)| Some((name, path?))).collect(),
        };
        request.enter(&start);
        request
    }

    /// Adds a drawer to those that `Disks` lists.
    pub fn add_place(&mut self, name: &'static str, drawer: PathBuf) {
        self.places.push((name, drawer));
    }

    pub fn window(&self) -> Window<'_, FileMessage> {
        let row = |index: usize| {
            let Entry { name, size, .. } = &self.entries[index];
            Row {
                text: name.clone(),
                note: size.map_or("Drawer".into(), |size| size.to_string()),
                emphasised: size.is_none(),
            }
        };
        let (list, saving) = (Rect::new(4, 2, 288, 130), self.purpose == Purpose::Save);
        let button = |nth: i32, label, message| Gadget::button(Rect::new(4 + nth * 74, 170, 66, 14), label, message);
        Window::new("files", self.trouble.as_deref().unwrap_or(self.title), 296, 186)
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

    pub fn update(&mut self, message: FileMessage) -> Verdict {
        self.trouble = None;
        match message {
            FileMessage::Pick(pick) => return self.pick(pick),
            FileMessage::Accept => return self.accept(),
            FileMessage::Cancel => return Verdict::Cancelled,
            FileMessage::Drawer(text) => self.drawer_text = text,
            FileMessage::File(text) => (self.file_text, self.selected) = (text, None),
            FileMessage::Parent => match self.drawer.clone().parent() {
                Some(parent) => self.enter(parent),
                None => self.list_disks(),
            },
            FileMessage::Disks => self.list_disks(),
        }
        Verdict::StillOpen
    }

    fn pick(&mut self, pick: Pick) -> Verdict {
        let (Pick::Keyed(index) | Pick::Clicked(index) | Pick::DoubleClicked(index)) = pick;
        let Some(entry) = self.entries.get(index) else { return Verdict::StillOpen };
        self.selected = Some(index);
        if entry.size.is_some() {
            self.file_text = entry.name.clone();
        }
        match pick {
            Pick::Clicked(_) if entry.size.is_none() => self.accept(),
            Pick::DoubleClicked(_) if self.purpose == Purpose::Open => self.accept(),
            _ => Verdict::StillOpen,
        }
    }

    /// Goes into a drawer that was typed or selected, or else chooses the file.
    fn accept(&mut self) -> Verdict {
        if self.drawer_text != self.drawer.to_string_lossy() {
            self.enter(&self.drawer.join(&self.drawer_text));
            return Verdict::StillOpen;
        }
        let selected = self.selected.map(|index| self.entries[index].path.clone());
        let path = selected.clone().unwrap_or_else(|| self.drawer.join(&self.file_text));
        if selected.is_none() && self.file_text.is_empty() {
            let advice =
                if self.purpose == Purpose::Save { "Type a name to save under" } else { "Choose a file to open" };
            self.trouble = Some(advice.into());
        } else if path.is_dir() {
            if selected.is_none() {
                self.file_text.clear();
            }
            self.enter(&path);
        } else if self.purpose == Purpose::Open && !path.exists() {
            self.trouble = Some("There is no such file".into());
        } else {
            return Verdict::Chosen(path);
        }
        Verdict::StillOpen
    }

    fn enter(&mut self, drawer: &Path) {
        let listing = match fs::read_dir(drawer) {
            Ok(listing) => listing,
            Err(error) => return self.trouble = Some(format!("Drawer: {}", error.kind())),
        };
        let shown = listing.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let entry = |found: fs::DirEntry| {
            let size = fs::metadata(found.path()).map_or(Some(0), |data| (!data.is_dir()).then_some(data.len()));
            Entry { name: found.file_name().to_string_lossy().into(), path: found.path(), size }
        };
        self.entries = shown.take(MOST_ENTRIES).map(entry).collect();
        self.entries.sort_by_cached_key(|entry| (entry.size.is_some(), entry.name.to_lowercase(), entry.path.clone()));
        self.selected = None;
        // Resolving `..` makes `Parent` go up rather than back.
        self.drawer =
            if drawer.ends_with("..") { fs::canonicalize(drawer).ok() } else { None }.unwrap_or(drawer.into());
        self.drawer_text = self.drawer.to_string_lossy().into();
    }

    fn list_disks(&mut self) {
        let roots: Vec<String> =
            if cfg!(windows) { ('A'..='Z').map(|disk| format!("{disk}:\\")).collect() } else { vec!["/".into()] };
        let places = self.places.iter().map(|(name, path)| (name.to_string(), path.clone()));
        let all = places.chain(roots.into_iter().map(|root| (root.clone(), root.into())));
        self.entries =
            all.filter(|(_, path)| path.is_dir()).map(|(name, path)| Entry { name, path, size: None }).collect();
        self.selected = None;
    }
}
