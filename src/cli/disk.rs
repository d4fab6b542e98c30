//! The `disk` command, which lists the files of a disk image or an archive and reports any damage.

use std::cmp::Reverse;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde_json::json;

use super::outcome::{Failure, remark, unwritten};
use crate::files::volume::Place;
use crate::files::{printable, printable_json};
use crate::game::counted;

/// Files are unpacked to check for damage only if the volume is within these limits, so that listing stays fast.
const MOST_CHECKED_BYTES: u64 = 16 << 20;
const MOST_CHECKED_FILES: usize = 2000;

/// Returns each file's path and size, sorted by path. The iterator is lazy, because all the paths together may be huge.
fn sorted_files(top: &Place) -> impl Iterator<Item = (String, u64)> {
    let mut waiting = vec![top.clone()];
    std::iter::from_fn(move || {
        loop {
            let place = waiting.pop()?;
            if let Some(size) = place.size() {
                return Some((place.path_from(top), size));
            }
            let mut children: Vec<Place> = place.children().collect();
            let slash = |child: &Place| if child.size().is_none() { "/" } else { "" };
            children.sort_by_cached_key(|child| Reverse((child.name().to_lowercase() + slash(child), child.name())));
            waiting.extend(children);
        }
    })
}

pub fn run(path: &Path, json: bool) -> Result<(), Failure> {
    let top = Place::volume(path)?;
    let sizes = top.files().filter_map(|file| file.size());
    let (count, total) = sizes.fold((0, 0_u64), |(count, total), size| (count + 1, total.saturating_add(size)));
    let mut damage = top.damage();
    if total <= MOST_CHECKED_BYTES && count <= MOST_CHECKED_FILES {
        damage.extend(top.files().filter_map(|file| file.read(total).err()));
    }
    for cause in &damage {
        remark(printable(&format!("warning: {}: {cause}", path.display())));
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let summary = format!("{}: {}, {total} bytes", top.name(), counted(count, "file"));
    let written = if json { write_json(&mut out, &top, damage) } else { write_text(&mut out, &top, &summary) };
    written.and_then(|()| out.flush()).map_err(unwritten)
}

fn write_text(out: &mut impl Write, top: &Place, summary: &str) -> io::Result<()> {
    sorted_files(top).try_for_each(|(path, size)| writeln!(out, "{size:>10}  {path}"))?;
    writeln!(out, "{summary}")
}

fn write_json(out: &mut impl Write, top: &Place, damage: Vec<String>) -> io::Result<()> {
    write!(out, r#"{{"volume":{},"files":["#, printable_json(&top.name().into()))?;
    for (nth, (path, size)) in sorted_files(top).enumerate() {
        // The names in a volume are printable already.
        write!(out, "{}{}", if nth == 0 { "" } else { "," }, json!({"path": path, "size": size}))?;
    }
    writeln!(out, r#"],"damage":{}}}"#, printable_json(&damage.into()))
}
