//! Finding files by name, in any drawer, and in the volumes that a volume holds.

use std::collections::VecDeque;

use super::UNPACKED_LIMIT;
use super::format::may_be_volume;
use super::path::Place;
use super::spool::Allowance;
use crate::files::too_large;

/// A search that has found something, or has only unlikely places left, unpacks no more than this.
const LITTLE_UNPACKED: u64 = 32 << 20;
/// What it costs to begin unpacking, however small the file.
const OVERHEAD: u64 = 16 << 10;
const MOST_LOOKED_AT: usize = 1_000_000;
const MOST_FINDS: usize = 100;
/// No volume is smaller.
const SMALLEST: u64 = 22;
/// What it costs to open a DMS archive, which is unpacked in memory.
const DMS_COST: u64 = 2 << 20;

pub struct Finds {
    /// Those nearest the top first.
    pub files: Vec<Place>,
    /// Why there might be more: the first damage or refusal on the way.
    pub obstacle: Option<String>,
}

/// Files that may be volumes, the cheapest and likeliest first.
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

/// The files that have one of these `names`, in any letter case.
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
            let limit = match is_too_dear {
                true => format!("what it would unpack is {}", too_large(allowance.limit)),
                false => format!("it looks at {MOST_LOOKED_AT} files at most"),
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
