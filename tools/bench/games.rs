//! Measures the time to open the Games window with 10,000 records: `cargo bench --bench games`.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use barricadewb::internals::barricade::ui::BarricadeLobby;
use barricadewb::internals::barricade::{BarricadeProgram, boards};
use barricadewb::internals::{Engine, Startup, Timing, run_script};
use divan::Bencher;
use tempfile::TempDir;

const GAMES: usize = 10_000;
const PEOPLE: usize = 20;

fn main() {
    divan::main();
}

fn start(home: &Path, seed: u64) -> Engine {
    let startup = Startup { home: Some(home.into()), seed, ..Startup::default() };
    Engine::new(BarricadeProgram::new(BarricadeLobby::new(Ok(boards::built_in()), false), startup), Timing::Inline)
}

/// A data folder of [`GAMES`] records: fifty complete games between opponents, copied under many people's names.
static HOME: LazyLock<TempDir> = LazyLock::new(|| {
    let [played, home] = [(); 2].map(|()| TempDir::new().unwrap());
    for seed in 0..50 {
        let mut engine = start(played.path(), seed);
        run_script(&mut engine, &b"key 1\nkey p\nkey ctrl+4\nkey shift+space\nwait 50000"[..], std::io::sink())
            .unwrap();
        engine.finish().unwrap();
    }
    let records = fs::read_dir(played.path().join("games")).unwrap();
    let records: Vec<String> = records.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    fs::create_dir(home.path().join("games")).unwrap();
    for (nth, record) in records.iter().cycle().take(GAMES).enumerate() {
        let id = record.lines().find(|line| line.starts_with("id ")).unwrap();
        let record = record.replacen(id, &format!("id {nth:016x}{nth:016x}"), 1);
        let named = record.replacen("player 1 1\n", &format!("player 1 human\nname 1 Person {}\n", nth % PEOPLE), 1);
        assert_ne!(named, record);
        fs::write(home.path().join(format!("games/barricade-{nth}.txt")), named).unwrap();
    }
    home
});

/// Presses the key that opens the Games window, and composes the frame with its list and board preview.
fn open(engine: &mut Engine) {
    run_script(engine, &b"key ctrl+g\nwait 1"[..], std::io::sink()).unwrap();
    divan::black_box(engine.frame());
}

#[divan::bench(sample_count = 30, sample_size = 1)]
fn as_usual(bencher: Bencher) {
    open(&mut start(HOME.path(), 0));
    bencher.with_inputs(|| start(HOME.path(), 0)).bench_local_refs(open);
}

/// Opens the window without an index, as after copying the records to another machine. Every record is replayed.
#[divan::bench(sample_count = 3, sample_size = 1)]
fn without_the_index(bencher: Bencher) {
    let forgetful = || {
        // Starting the program creates the index, because the first screen reads the results for its ladder.
        let engine = start(HOME.path(), 0);
        fs::remove_file(HOME.path().join("barricade-index.json")).unwrap();
        engine
    };
    bencher.with_inputs(forgetful).bench_local_refs(open);
}
