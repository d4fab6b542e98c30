//! Finding files by name, in any drawer, and in the volumes that a volume holds.

use std::collections::VecDeque;

use super::format::may_be_volume;
use super::path::Place;

/// How much a search unpacks while it has found nothing and there are likely places left, and how much otherwise.
const MOST_UNPACKED: u64 = 1 << 30;
const LITTLE_UNPACKED: u64 = 32 << 20;
/// What it costs to begin unpacking, however small the file.
const OVERHEAD: u64 = 16 << 10;
const MOST_LOOKED_AT: usize = 1_000_000;
const MOST_FINDS: usize = 100;
/// No volume is smaller.
const SMALLEST: u64 = 22;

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
        } else if (self.others.len() as u64) < LITTLE_UNPACKED / OVERHEAD {
            self.others.push_back(file);
        }
    }
}

/// The files that have one of these `names`, in any letter case.
pub fn find(drawer: &Place, names: &[&str]) -> Finds {
    let mut finds = Finds { files: Vec::new(), obstacle: None };
    let (mut suspects, mut looked_at, mut unpacked) = (Suspects::default(), 0, 0_u64);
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
        // An ADZ or a DMS lies open on a CD, but must be unpacked to a floppy's size all the same.
        let cost = match file.is_packed() {
            true => size.saturating_add(OVERHEAD),
            false if is_packed_floppy(&name) => 1 << 20,
            false => 0,
        };
        let allowance = if is_likely { MOST_UNPACKED } else { LITTLE_UNPACKED };
        if looked_at > MOST_LOOKED_AT
            || finds.files.len() >= MOST_FINDS
            || cost > 0 && unpacked.saturating_add(cost) > allowance
        {
            if is_likely {
                finds
                    .obstacle
                    .get_or_insert_with(|| format!("there is too much to search; {name} is the first left out"));
            }
            continue;
        }
        unpacked += cost;
        match file.enter() {
            Ok(volume) => entered = volume,
            Err(cause) => drop(finds.obstacle.get_or_insert(format!("{name}: {cause}"))),
        }
    }
    finds.files.truncate(MOST_FINDS);
    finds
}

fn is_packed_floppy(name: &str) -> bool {
    [".adz", ".dms", ".gz"].iter().any(|end| name.to_ascii_lowercase().ends_with(end))
}
