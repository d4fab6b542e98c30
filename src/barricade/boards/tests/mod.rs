//! Tests of Boards files, and the helpers that they share.

mod editing;
mod reading;
mod shipped;
mod sources;

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Collection, Origin, load};
use crate::barricade::rules::{Layout, Tile};

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

fn read(text: &str) -> Collection {
    Collection::read(Origin::BuiltIn, text)
}

/// Returns the layout of the named board in `tests/data/Boards`.
fn sample(name: &str) -> Layout {
    load(&data("Boards")).unwrap().boards().find(|board| board.name() == name).unwrap().layout().clone()
}

/// Returns the text of the named board in `tests/data/Boards`, after applying `change` to its rows.
fn typed(name: &str, change: impl FnOnce(&mut Vec<String>)) -> String {
    let mut rows = sample(name).rows();
    change(&mut rows);
    format!("${name}\n{}\n", rows.join("\n"))
}

fn names(collection: &Collection) -> Vec<&str> {
    collection.boards().map(|board| board.name()).collect()
}

fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..Default::default() }
}

fn any_layout() -> impl Strategy<Value = Layout> {
    "[ #+*1-4]{256}| {256}|( {15}[ *12]){16}".prop_map(|fields| {
        Layout(std::array::from_fn(|index| Tile::from_char(fields.as_bytes()[index].into()).unwrap()))
    })
}

/// Generates text that is almost a Boards file, which exercises more of the parser than random bytes do.
fn battered_text() -> impl Strategy<Value = String> {
    let line = r"[ #+*12]{16}\n|[ #+*12]{16}\n| {0,18}\n|[ \t#*12$x€]{0,20}\n?| {0,2}\$[a-c€]{0,3}\n";
    let board = r"( ?\$[a-c]\n)(note\n|\n)?([ #+*12]{16}\n){15}[ #+*12]{16}\n?";
    proptest::collection::vec(prop_oneof![4 => line, 1 => board], 0..40).prop_map(|parts| parts.concat())
}
