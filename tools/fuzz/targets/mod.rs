//! The fuzz targets. Together they cover the project's own parsers of files, messages and typed text.

mod amiga;
mod amos;
mod games;
mod network;
mod volumes;
mod words;

use std::fs;
use std::path::PathBuf;

/// A function to fuzz, and valid inputs from which to start.
pub struct Target {
    pub name: &'static str,
    /// Panics if the input reveals a bug. Returns whether the parser accepted the input.
    pub run: fn(&[u8]) -> bool,
    pub examples: fn() -> Vec<Vec<u8>>,
}

pub static TARGETS: [Target; 12] = [
    Target { name: "boards", run: games::boards, examples: || files("tests/data/as-saved", "") },
    Target { name: "record", run: games::record, examples: || files("tests/data/records", "") },
    Target { name: "army", run: games::army, examples: || files("boards", "Strateq") },
    Target { name: "request", run: games::request, examples: || files("tests/data/requests", "") },
    Target { name: "amos_text", run: amos::text, examples: || files("tools/kit", ".asc") },
    Target { name: "amos_file", run: amos::file, examples: amos::file_examples },
    Target { name: "archive", run: volumes::archive, examples: volumes::archive_examples },
    Target { name: "disk", run: volumes::disk, examples: volumes::disk_examples },
    Target { name: "icon_and_prefs", run: amiga::icon_and_prefs, examples: amiga::icon_and_prefs_examples },
    Target { name: "guide", run: amiga::guide, examples: amiga::guide_examples },
    Target { name: "network", run: network::messages, examples: network::examples },
    Target { name: "words", run: words::parse, examples: words::examples },
];

/// Returns the contents of the files in a folder of the project whose names contain `part`, sorted by name.
fn files(folder: &str, part: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(folder).expect("the current folder is the project's");
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.file_name().is_some_and(|name| name.to_string_lossy().contains(part)));
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().into()).collect()
}
