//! Measures the time to compose a frame: `cargo bench --bench frame`.

use barricadewb::internals::barricade::ui::BarricadeLobby;
use barricadewb::internals::barricade::{BarricadeProgram, boards};
use barricadewb::internals::game::{Entrant, PerSeat};
use barricadewb::internals::strateq::ui::{Origin, StrateqLobby};
use barricadewb::internals::{
    Engine, Event, Input, Lineup, Monitor, Play, Program, Startup, Timing, run_script, workbench,
};
use divan::Bencher;

fn main() {
    divan::main();
}

/// Returns an engine that has opened `program` and run `script`, whose lines are separated by `; `.
fn after(program: impl Program, script: &str) -> Engine {
    let disk = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/disks/ofs-dd.adz");
    let mut engine = Engine::new(workbench(&[disk.into()]).unwrap(), Timing::Inline);
    engine.open(program);
    run_script(&mut engine, script.replace("; ", "\n").as_bytes(), std::io::sink()).unwrap();
    engine
}

/// Benchmarks composing the frame that `script` ends on.
fn compose(bencher: Bencher, program: impl Program, script: &str) {
    let mut engine = after(program, script);
    bencher.bench_local(|| {
        engine.feed(Input::Event(Event::Leave));
        divan::black_box(engine.frame());
    });
}

fn barricade() -> BarricadeProgram {
    BarricadeProgram::new(BarricadeLobby::new(Ok(boards::built_in()), false), Startup::default())
}

/// Returns a script in which four opponents with eight pawns each play 100 turns, and then a human takes the first
/// seat.
fn crowded_table() -> String {
    let pawns = "key r; key g; key b; key o; ".repeat(8);
    format!("{pawns}key 1; key p; {}key ctrl+t; key shift+1; key return; wait 20", "key space; ".repeat(100))
}

#[divan::bench]
fn requester(bencher: Bencher) {
    compose(bencher, barricade(), "");
}

#[divan::bench]
fn table_with_32_pawns(bencher: Bencher) {
    compose(bencher, barricade(), &crowded_table());
}

#[divan::bench]
fn table_under_the_help_requester(bencher: Bencher) {
    compose(bencher, barricade(), &(crowded_table() + "; key f1"));
}

#[divan::bench]
fn strateq_under_the_help_requester(bencher: Bencher) {
    let script = format!("key 1; key p; {}wait 20; key f1", "key space; ".repeat(20));
    let lobby =
        StrateqLobby::new(Origin::BuiltIn(Default::default()), Lineup::new(PerSeat::from_fn(|_| Entrant::level(1))));
    compose(bencher, Play::new(lobby, Startup::default()), &script);
}

/// Returns a script that drags the screen of [`crowded_table`] half way down, in front of a Workbench with four
/// windows.
fn both_screens() -> String {
    let windows = "key ctrl+m; open icon Evening; open icon ReadMe; open icon Prefs; key ctrl+m";
    format!("{}; {windows}; move 150 4; press left; move 150 128; release left", crowded_table())
}

#[divan::bench]
fn two_screens(bencher: Bencher) {
    compose(bencher, barricade(), &both_screens());
}

#[divan::bench(args = [Monitor::Sharp, Monitor::Pal])]
fn two_screens_at_1920_by_1080(bencher: Bencher, monitor: Monitor) {
    let (mut engine, mut pixels) = (after(barricade(), &both_screens()), Vec::new());
    bencher.bench_local(|| monitor.show(engine.frame(), monitor.fit((1920, 1080)), divan::black_box(&mut pixels)));
}
