//! The `disk` command.

use std::path::Path;

use serde_json::{Value, json};

use super::outcome::{Failure, print, remark};
use crate::files::printable;
use crate::files::volume::Place;
use crate::game::counted;

/// Files are unpacked to check them only while that takes no time to speak of.
const MOST_CHECKED_BYTES: u64 = 16 << 20;
const MOST_CHECKED_FILES: usize = 2000;

pub fn run(path: &Path, json: bool) -> Result<(), Failure> {
    let top = Place::volume(path)?;
    let way = |file: &Place| {
        let steps = file.path.components().skip(top.path.components().count());
        steps.map(|step| step.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
    };
    let mut files: Vec<(String, u64)> = top.files().map(|file| (way(&file), file.size().unwrap_or_default())).collect();
    files.sort_by_cached_key(|(path, _)| path.to_lowercase());
    let total = files.iter().map(|&(_, size)| size).fold(0, u64::saturating_add);
    let mut damage = top.damage();
    if total <= MOST_CHECKED_BYTES && files.len() <= MOST_CHECKED_FILES {
        damage.extend(top.files().filter_map(|file| file.read(total).err()));
    }
    for cause in &damage {
        remark(printable(&format!("warning: {}: {cause}", path.display())));
    }
    if json {
        let files = files.into_iter().map(|(path, size)| json!({"path": path, "size": size}));
        return print(json!({"volume": top.name(), "files": files.collect::<Value>(), "damage": damage}));
    }
    let summary = format!("{}: {}, {total} bytes", top.name(), counted(files.len(), "file"));
    print(files.iter().map(|(path, size)| format!("{size:>10}  {path}\n")).collect::<String>() + &summary)
}
