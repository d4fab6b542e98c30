//! Searching a volume for files by name, through all drawers and nested volumes.

use std::collections::VecDeque;

use super::UNPACKED_LIMIT;
use super::format::may_be_volume;
use super::path::Place;
use super::spool::Allowance;
use crate::files::too_large;

/// The reduced unpacking limit, used once a file has been found, and for files whose names do not suggest a volume.
const LITTLE_UNPACKED: u64 = 32 << 20;
/// The fixed cost charged to the allowance for unpacking a file, however small.
const OVERHEAD: u64 = 16 << 10;
const MOST_LOOKED_AT: usize = 1_000_000;
const MOST_FINDS: usize = 100;
/// The size in bytes of the smallest possible volume.
const SMALLEST: u64 = 22;
/// The cost charged to the allowance for opening a DMS archive, which is unpacked in memory.
const DMS_COST: u64 = 2 << 20;

/// The result of a search.
pub struct Finds {
    /// The matching files, in breadth-first order within each volume.
    pub files: Vec<Place>,
    /// The first damage, error or limit that may have hidden further matches.
    pub obstacle: Option<String>,
}

/// Queues of files that may be volumes, in the order in which they are tried: cheapest and likeliest first.
#[derive(Default)]
struct Suspects {
    unpacked: VecDeque<Place>,
    named_so: VecDeque<Place>,
    others: VecDeque<Place>,
}

impl Suspects {
    fn add(&mut self, file: Place, name: &str) {
        if !file.is_packed() {
            self.unpacked.push_back(file);
        } else if may_be_volume(name) {
            self.named_so.push_back(file);
        } else {
            self.others.push_back(file);
        }
    }
}

/// Finds the files under `drawer` that have one of the `names`, ignoring case.
pub fn find(drawer: &Place, names: &[&str]) -> Finds {
    let mut finds = Finds { files: Vec::new(), obstacle: None };
    let (mut suspects, mut looked_at, mut allowance) = (Suspects::default(), 0, Allowance::new(UNPACKED_LIMIT));
    let mut entered = Some(drawer.clone());
    loop {
        if let Some(drawer) = entered.take() {
            finds.obstacle = finds.obstacle.or(drawer.damage().into_iter().next());
            for file in drawer.files() {
                let name = file.name();
                looked_at += 1;
                if names.iter().any(|wanted| wanted.eq_ignore_ascii_case(&name)) {
                    finds.files.push(file);
                } else if file.size() >= Some(SMALLEST) {
                    suspects.add(file, &name);
                }
            }
        }
        let Some(file) = suspects
            .unpacked
            .pop_front()
            .or_else(|| suspects.named_so.pop_front())
            .or_else(|| suspects.others.pop_front())
        else {
            break;
        };
        let (name, size) = (file.name(), file.size().unwrap_or_default());
        let is_likely = finds.files.is_empty() && may_be_volume(&name);
        allowance.limit = if is_likely { UNPACKED_LIMIT } else { LITTLE_UNPACKED };
        let (cost, overhead) = match (file.is_packed(), name.to_ascii_lowercase().ends_with(".dms")) {
            (is_packed, true) => (if is_packed { size } else { 0 }, DMS_COST),
            (true, false) => (size, OVERHEAD),
            (false, false) => (0, 0),
        };
        let is_too_dear = overhead > 0 && allowance.check(cost.saturating_add(overhead)).is_err();
        if is_too_dear || looked_at > MOST_LOOKED_AT || finds.files.len() >= MOST_FINDS {
            let limit = if is_too_dear {
                format!("what it would unpack is {}", too_large(allowance.limit))
            } else if looked_at > MOST_LOOKED_AT {
                format!("it looks at {MOST_LOOKED_AT} files at most")
            } else {
                format!("it stops after {MOST_FINDS} matches")
            };
            finds.obstacle.get_or_insert_with(|| format!("the search has skipped {name}, since {limit}"));
            continue;
        }
        allowance.spent += overhead;
        match file.enter(&mut allowance) {
            Ok(volume) => entered = volume,
            Err(cause) => drop(finds.obstacle.get_or_insert(format!("{name}: {cause}"))),
        }
    }
    finds.files.truncate(MOST_FINDS);
    finds
}
