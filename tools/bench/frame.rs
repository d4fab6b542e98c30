//! How long it takes to compose a frame: `cargo bench --bench frame`.

use barricadewb::internals::barricade::boards;
use barricadewb::internals::barricade::ui::BarricadeLobby;
use barricadewb::internals::game::{Entrant, PerSeat};
use barricadewb::internals::strateq::ui::StrateqLobby;
use barricadewb::internals::{Engine, Event, Lineup, Lobby, Options, run_script};
use divan::Bencher;

fn main() {
    divan::main();
}

/// Plays `script`, whose lines `; ` separates, and then composes its last frame again and again.
fn compose<L: Lobby>(bencher: Bencher, lobby: L, script: &str) {
    let mut engine = Engine::new(lobby, Options::default());
    run_script(&mut engine, script.replace("; ", "\n").as_bytes(), std::io::sink()).unwrap();
    bencher.bench_local(|| {
        engine.event(Event::Leave);
        divan::black_box(engine.frame());
    });
}

fn barricade() -> BarricadeLobby {
    BarricadeLobby::new(Ok(boards::built_in()), false, None)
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
    compose(bencher, StrateqLobby::new(None, Lineup::new(PerSeat::from_fn(|_| Entrant::Level(1)))), &script);
}
