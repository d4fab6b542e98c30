//! How long it takes to compose a frame: `cargo bench --bench frame`.

use barricadewb::internals::barricade::ui::BarricadeLobby;
use barricadewb::internals::barricade::{BarricadeProgram, boards};
use barricadewb::internals::game::{Entrant, PerSeat};
use barricadewb::internals::strateq::ui::StrateqLobby;
use barricadewb::internals::{Engine, Event, Input, Lineup, Options, Play, Program, Timing, run_script};
use divan::Bencher;

fn main() {
    divan::main();
}

/// Plays `script`, whose lines `; ` separates, and then composes its last frame again and again.
fn compose(bencher: Bencher, program: impl Program, script: &str) {
    let mut engine = Engine::new(program, Timing::Inline);
    run_script(&mut engine, script.replace("; ", "\n").as_bytes(), std::io::sink()).unwrap();
    bencher.bench_local(|| {
        engine.feed(Input::Event(Event::Leave));
        divan::black_box(engine.frame());
    });
}

fn barricade() -> BarricadeProgram {
    BarricadeProgram::new(BarricadeLobby::new(Ok(boards::built_in()), false), Options::default())
}

/// Four computers with eight pawns each play 100 turns, and then a human takes over the first seat.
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
    let lobby = StrateqLobby::new(None, Lineup::new(PerSeat::from_fn(|_| Entrant::level(1))));
    compose(bencher, Play::new(lobby, Options::default()), &script);
}
