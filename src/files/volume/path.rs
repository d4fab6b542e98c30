//! Following a path through the host's folders, and on into volumes.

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

/// The volumes that were opened last, since walking through a CD opens it at every step.
static RECENT: Mutex<Vec<(PathBuf, Stamp, Arc<Volume>)>> = Mutex::new(Vec::new());
const MOST_RECENT: usize = 3;
/// A file that is younger than this could change again without a change of its stamp.
const SETTLED: Duration = Duration::from_secs(2);

/// The host's file that a path names or leads into.
pub fn host_file(path: &Path) -> Option<&Path> {
    let steps: Vec<&Path> = path.ancestors().collect();
    steps.into_iter().rev().find(|step| step.is_file())
}

/// The volume at `path`, which is opened only if it is not among the recent ones. Without a `stamp` it is not kept.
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

/// A file or a drawer of a volume.
#[derive(Clone)]
pub struct Place {
    /// The path of its volume.
    top: Arc<Path>,
    volume: Arc<Volume>,
    id: Id,
    /// How many volumes it lies in.
    nesting: usize,
}

impl Place {
    /// `None` for the host's own folders, and for its files unless they are volumes.
    pub fn of(path: &Path) -> Result<Option<Place>, FileError> {
        let Some(file) = host_file(path) else { return Ok(None) };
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

    /// The same, but a volume within a volume is entered too.
    pub fn drawer(path: &Path) -> Result<Option<Place>, FileError> {
        match Place::of(path)? {
            Some(file) if file.size().is_some() => {
                file.enter(&mut Allowance::new(UNPACKED_LIMIT)).map_err(|cause| FileError::new(path, cause))
            }
            other => Ok(other),
        }
    }

    /// The same, for a path that must lead to a volume or to a drawer in one.
    pub fn volume(path: &Path) -> Result<Place, FileError> {
        if host_file(path).is_none() {
            path.metadata().map_err(|error| FileError::io(path, &error))?;
        }
        Place::drawer(path)?.ok_or_else(|| FileError::new(path, "this is neither a disk image nor an archive"))
    }

    /// The top drawer of the volume that this file is, if it is one.
    pub(super) fn enter(&self, allowance: &mut Allowance) -> Result<Option<Place>, String> {
        Ok(self.open(allowance)?.map(|volume| self.inside(Arc::new(volume))))
    }

    fn open(&self, allowance: &mut Allowance) -> Result<Option<Volume>, String> {
        let limit = if self.is_packed() { UNPACKED_LIMIT } else { u64::MAX };
        match format::open(&self.extract(limit, allowance)?, &self.name(), allowance)? {
            Some(_) if self.nesting == MOST_NESTED => {
                Err(format!("more than {MOST_NESTED} disks and archives lie one inside the other"))
            }
            volume => Ok(volume),
        }
    }

    /// The top drawer of the `volume` that this file is.
    fn inside(&self, volume: Arc<Volume>) -> Place {
        Place { top: self.path().into(), volume, id: ROOT, nesting: self.nesting + 1 }
    }

    fn lacks(&self) -> String {
        match self.damage().first() {
            Some(gap) => format!("there is no such file among what can be read; {gap}"),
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

    /// The path from a `drawer` further up in the same volume, with `/` between the names.
    pub fn path_from(&self, drawer: &Place) -> String {
        self.volume.tree.way(drawer.id, self.id).join("/")
    }

    pub fn is_top(&self) -> bool {
        self.id == ROOT
    }

    pub fn medium(&self) -> Medium {
        self.volume.medium
    }

    /// What messages call its volume.
    pub fn noun(&self) -> &'static str {
        self.medium().noun()
    }

    /// Whether its bytes must be gathered or unpacked before they can be looked at.
    pub(super) fn is_packed(&self) -> bool {
        self.medium() != Medium::Cd
    }

    /// What could not be listed of its volume.
    pub fn damage(&self) -> Vec<String> {
        let tree = &self.volume.tree;
        let damage = tree.damage.iter().map(|what| format!("the {} is damaged: {what}", self.noun()));
        damage.chain(tree.omissions.iter().cloned()).collect()
    }

    /// Of its volume, or if it is a partition, of that.
    pub fn usage(&self) -> Usage {
        let Volume { tree, contents, .. } = &*self.volume;
        let partition = tree.children(ROOT).position(|(_, id)| id == self.id && self.medium() == Medium::Partitions);
        contents.usage(partition.unwrap_or(0)).unwrap_or_else(|| Usage { used: tree.total_size(), free: 0 })
    }

    /// `None` for a drawer.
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

    /// The files in it and in all its drawers, those nearest the top first.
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

    /// The whole of a file that holds at most `limit` bytes. The error is the cause.
    pub fn read(&self, limit: u64) -> Result<Vec<u8>, String> {
        self.extract(limit, &mut Allowance::new(limit))?
            .to_vec()
            .map_err(|error| FileError::io(&self.top, &error).cause)
    }
}

fn is_inside(path: &Path) -> bool {
    host_file(path).is_some_and(|file| file != path)
}

/// The whole of a file, of the host's or in a volume, that holds at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    if !is_inside(path) {
        return read_limited(path, limit);
    }
    let place = Place::of(path)?.ok_or_else(|| FileError::io(path, &ErrorKind::NotADirectory.into()))?;
    place.read(limit).map_err(|cause| FileError::new(path, cause))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Missing,
    File,
    Folder,
    /// A volume, readable or not, or a drawer in one.
    Volume,
}

pub fn sort_of(path: &Path) -> Sort {
    match host_file(path) {
        None if path.is_dir() => Sort::Folder,
        None if path.exists() => Sort::File,
        None => Sort::Missing,
        Some(_) if !exists(path) => Sort::Missing,
        Some(_) if matches!(Place::drawer(path), Ok(None)) => Sort::File,
        // A file that cannot be read at all is for its reader to explain.
        Some(_) if is_inside(path) && Place::of(path).is_ok_and(|file| file.is_some_and(is_unreadable)) => Sort::File,
        Some(_) => Sort::Volume,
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

/// What a folder, a volume or a drawer in one holds. Of the host's names, those that begin with a dot are hidden.
pub fn list(drawer: &Path) -> Result<Listing, String> {
    if let Some(drawer) = Place::drawer(drawer).map_err(|error| error.cause)? {
        let entry = |place: Place| Entry { name: place.name(), size: place.size(), path: place.path() };
        return Ok(Listing::of(drawer.children().map(entry).collect()));
    }
    if host_file(drawer).is_some() {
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

/// A file's time and size, which change when it is saved.
pub type Stamp = (SystemTime, u64);

/// The stamp of a file, or of the volume that holds it.
pub fn stamp(path: &Path) -> Option<Stamp> {
    let data = host_file(path)?.metadata().ok()?;
    Some((data.modified().ok()?, data.len()))
}
