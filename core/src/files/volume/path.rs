//! Resolving paths that lead through native folders and on into volumes.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::time::SystemTime;

use parking_lot::Mutex;

use super::source::Source;
use super::spool::Allowance;
use super::tree::{Id, Node, ROOT, harmless};
use super::{Entry, Listing, MOST_NESTED, Medium, UNPACKED_LIMIT, Usage, Volume, format};
use crate::files::error::too_large;
use crate::files::{FileError, file_name, read_limited};

/// A cache of the most recently used volumes. Without it, browsing a CD would reopen the image at every step.
static RECENT: Mutex<Vec<(PathBuf, Stamp, Arc<Volume>)>> = Mutex::new(Vec::new());
const MOST_RECENT: usize = 3;
/// The minimum age of a cached file. A newer file could change again without a change to its stamp.
const SETTLED: Duration = Duration::from_secs(2);

/// Returns the native file that `path` names or leads into.
pub fn native_file(path: &Path) -> Option<&Path> {
    let steps: Vec<&Path> = path.ancestors().collect();
    steps.into_iter().rev().find(|step| step.is_file())
}

/// Returns the volume at `path` from the cache, or else calls `open`. The result is cached only if it has a `stamp`.
fn remembered(
    path: &Path,
    stamp: Option<Stamp>,
    open: impl FnOnce() -> Result<Option<Volume>, String>,
) -> Result<Option<Arc<Volume>>, String> {
    let known =
        RECENT.lock().iter().find(|known| known.0 == path && Some(known.1) == stamp).map(|known| known.2.clone());
    let volume = if known.is_some() { known } else { open()?.map(Arc::new) };
    if let (Some(stamp), Some(volume)) = (stamp, &volume) {
        let mut recent = RECENT.lock();
        recent.retain(|known| known.0 != path);
        recent.insert(0, (path.into(), stamp, volume.clone()));
        recent.truncate(MOST_RECENT);
    }
    Ok(volume)
}

/// A handle to a file or a drawer inside a volume.
#[derive(Clone)]
pub struct Place {
    /// The path of the containing volume.
    top: Arc<Path>,
    volume: Arc<Volume>,
    id: Id,
    /// The number of nested volumes that contain this place.
    nesting: usize,
}

impl Place {
    /// Resolves a path. Returns `None` for a native folder, and for a native file that is not a volume.
    pub fn of(path: &Path) -> Result<Option<Place>, FileError> {
        let Some(file) = native_file(path) else { return Ok(None) };
        let failure = |cause| FileError::new(path, cause);
        let stamp = stamp(file).filter(|(written, _)| written.elapsed().is_ok_and(|age| age > SETTLED));
        let open = || {
            let opened = File::open(file).and_then(|opened| Ok((opened.metadata()?.len(), opened)));
            let (length, opened) = opened.map_err(|error| FileError::io(file, &error).cause)?;
            let source = Source::new(Mutex::new(opened), length);
            format::open(&source, &file_name(file), &mut Allowance::new(UNPACKED_LIMIT))
        };
        let Some(volume) = remembered(file, stamp, open).map_err(failure)? else { return Ok(None) };
        let mut place = Place { top: file.into(), volume, id: ROOT, nesting: 1 };
        for step in path.components().skip(file.components().count()) {
            if place.size().is_some() {
                let volume = remembered(&place.path(), stamp, || place.open(&mut Allowance::new(UNPACKED_LIMIT)));
                place = place.inside(volume.map_err(failure)?.ok_or_else(|| failure(place.lacks()))?);
            }
            place = place.child(&step.as_os_str().to_string_lossy()).ok_or_else(|| failure(place.lacks()))?;
        }
        Ok(Some(place))
    }

    /// Resolves a path to a drawer, entering a nested volume if the path names one. Returns `None` for other files, and
    /// for native folders.
    pub fn drawer(path: &Path) -> Result<Option<Place>, FileError> {
        match Place::of(path)? {
            Some(file) if file.size().is_some() => {
                file.enter(&mut Allowance::new(UNPACKED_LIMIT)).map_err(|cause| FileError::new(path, cause))
            }
            other => Ok(other),
        }
    }

    /// Resolves a path as [`Place::drawer`] does, but fails unless it names a volume or a drawer in one.
    pub fn volume(path: &Path) -> Result<Place, FileError> {
        if native_file(path).is_none() {
            path.metadata().map_err(|error| FileError::io(path, &error))?;
        }
        Place::drawer(path)?.ok_or_else(|| FileError::new(path, "this is neither a disk image nor an archive"))
    }

    /// Opens this file as a volume and returns its top drawer, or `None` if it is not a volume.
    pub(super) fn enter(&self, allowance: &mut Allowance) -> Result<Option<Place>, String> {
        Ok(self.open(allowance)?.map(|volume| self.inside(Arc::new(volume))))
    }

    fn open(&self, allowance: &mut Allowance) -> Result<Option<Volume>, String> {
        let limit = if self.is_packed() { UNPACKED_LIMIT } else { u64::MAX };
        match format::open(&self.extract(limit, allowance)?, &self.name(), allowance)? {
            Some(_) if self.nesting == MOST_NESTED => {
                Err(format!("more than {MOST_NESTED} disks and archives are nested"))
            }
            volume => Ok(volume),
        }
    }

    /// Returns the top drawer of `volume`, which was opened from this file.
    fn inside(&self, volume: Arc<Volume>) -> Place {
        Place { top: self.path().into(), volume, id: ROOT, nesting: self.nesting + 1 }
    }

    fn lacks(&self) -> String {
        match self.damage().first() {
            Some(gap) => format!("the readable part has no such file; {gap}"),
            None => format!("the {} holds no such file", self.noun()),
        }
    }

    pub fn name(&self) -> String {
        match &self.volume.name {
            Some(name) if self.id == ROOT => name.clone(),
            None if self.id == ROOT => harmless(&self.top.file_stem().unwrap_or_default().to_string_lossy()),
            _ => self.volume.tree.name(self.id).into(),
        }
    }

    pub fn path(&self) -> PathBuf {
        let mut path = self.top.to_path_buf();
        path.extend(self.volume.tree.way(ROOT, self.id));
        path
    }

    /// Returns the path relative to `drawer`, an ancestor in the same volume, with `/` as the separator.
    pub fn path_from(&self, drawer: &Place) -> String {
        self.volume.tree.way(drawer.id, self.id).join("/")
    }

    pub fn is_top(&self) -> bool {
        self.id == ROOT
    }

    pub fn medium(&self) -> Medium {
        self.volume.medium
    }

    /// Returns the word for the containing volume in messages: "disk", "CD" or "archive".
    pub fn noun(&self) -> &'static str {
        self.medium().noun()
    }

    /// Returns whether the file must be copied or unpacked before it can be read. Only a CD's files are read in place.
    pub(super) fn is_packed(&self) -> bool {
        self.medium() != Medium::Cd
    }

    /// Returns messages about the parts of the containing volume that could not be listed.
    pub fn damage(&self) -> Vec<String> {
        let tree = &self.volume.tree;
        let damage = tree.damage.iter().map(|what| format!("the {} is damaged: {what}", self.noun()));
        damage.chain(tree.omissions.iter().cloned()).collect()
    }

    /// Returns the usage of this partition, if this place is one, or else of the containing volume.
    pub fn usage(&self) -> Usage {
        let Volume { tree, contents, .. } = &*self.volume;
        let partition = tree.children(ROOT).position(|(_, id)| id == self.id && self.medium() == Medium::Partitions);
        contents.usage(partition.unwrap_or(0)).unwrap_or_else(|| Usage { used: tree.total_size(), free: 0 })
    }

    /// Returns the size in bytes, or `None` for a drawer.
    pub fn size(&self) -> Option<u64> {
        if let Node::File { size, .. } = self.volume.tree.node(self.id) { Some(*size) } else { None }
    }

    fn below(&self, id: Id) -> Place {
        Place { id, ..self.clone() }
    }

    pub fn child(&self, name: &str) -> Option<Place> {
        Some(self.below(self.volume.tree.child(self.id, name)?))
    }

    pub fn children(&self) -> impl Iterator<Item = Place> {
        self.volume.tree.children(self.id).map(|(_, id)| self.below(id))
    }

    /// Returns all files in this drawer and below it, in breadth-first order.
    pub fn files(&self) -> impl Iterator<Item = Place> + use<> {
        let mut waiting = std::collections::VecDeque::from([self.clone()]);
        std::iter::from_fn(move || {
            loop {
                let place = waiting.pop_front()?;
                if place.size().is_some() {
                    return Some(place);
                }
                waiting.extend(place.children());
            }
        })
    }

    fn extract(&self, limit: u64, allowance: &mut Allowance) -> Result<Source, String> {
        let name = self.volume.tree.name(self.id);
        match *self.volume.tree.node(self.id) {
            Node::Drawer { .. } => Err("this is a drawer, not a file".into()),
            Node::File { size, .. } if size > limit => {
                Err(format!("{name} in the {} is {}", self.noun(), too_large(limit)))
            }
            Node::File { size, place } => self.volume.contents.extract(place, size, name, allowance),
        }
    }

    /// Reads the whole file, and fails if it is larger than `limit` bytes. The error is a cause without the path.
    pub fn read(&self, limit: u64) -> Result<Vec<u8>, String> {
        self.extract(limit, &mut Allowance::new(limit))?
            .to_vec()
            .map_err(|error| FileError::io(&self.top, &error).cause)
    }
}

fn is_inside(path: &Path) -> bool {
    native_file(path).is_some_and(|file| file != path)
}

/// Reads a whole file, either native or inside a volume. Fails if it is larger than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    if !is_inside(path) {
        return read_limited(path, limit);
    }
    let place = Place::of(path)?.ok_or_else(|| FileError::io(path, &ErrorKind::NotADirectory.into()))?;
    place.read(limit).map_err(|cause| FileError::new(path, cause))
}

/// The kind of thing that a path names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    Missing,
    File,
    Folder,
    /// A volume, even an unreadable one, or a drawer inside a volume.
    Volume,
}

pub fn path_kind(path: &Path) -> PathKind {
    match native_file(path) {
        None if path.is_dir() => PathKind::Folder,
        None if path.exists() => PathKind::File,
        None => PathKind::Missing,
        Some(_) if !exists(path) => PathKind::Missing,
        Some(_) if matches!(Place::drawer(path), Ok(None)) => PathKind::File,
        // A member that cannot be extracted counts as a file, so that the code that reads it reports the error.
        Some(_) if is_inside(path) && Place::of(path).is_ok_and(|file| file.is_some_and(is_unreadable)) => {
            PathKind::File
        }
        Some(_) => PathKind::Volume,
    }
}

fn is_unreadable(place: Place) -> bool {
    place.size().is_some()
        && !format::may_be_volume(&place.name())
        && place.extract(UNPACKED_LIMIT, &mut Allowance::new(UNPACKED_LIMIT)).is_err()
}

pub fn exists(path: &Path) -> bool {
    if is_inside(path) { Place::of(path).is_ok_and(|place| place.is_some()) } else { path.exists() }
}

/// Lists a native folder, a volume or a drawer in a volume. Native names that begin with a dot are hidden.
pub fn list(drawer: &Path) -> Result<Listing, String> {
    if let Some(drawer) = Place::drawer(drawer).map_err(|error| error.cause)? {
        let entry = |place: Place| Entry { name: place.name(), size: place.size(), path: place.path() };
        return Ok(Listing::of(drawer.children().map(entry).collect()));
    }
    if native_file(drawer).is_some() {
        return Err(ErrorKind::NotADirectory.to_string());
    }
    let listing = fs::read_dir(drawer).map_err(|error| error.kind().to_string())?;
    let shown = listing.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let entry = |found: fs::DirEntry| {
        let size = match fs::metadata(found.path()) {
            Ok(data) if data.is_dir() => None,
            Ok(data) => Some(data.len()),
            Err(_) => Some(0),
        };
        Entry { name: found.file_name().to_string_lossy().into(), path: found.path(), size }
    };
    Ok(Listing::of(shown.map(entry).collect()))
}

/// A file's modification time and size, used to detect that it has changed.
pub type Stamp = (SystemTime, u64);

/// Returns the stamp of a native file, or of the native file that `path` leads into.
pub fn stamp(path: &Path) -> Option<Stamp> {
    let data = native_file(path)?.metadata().ok()?;
    Some((data.modified().ok()?, data.len()))
}
