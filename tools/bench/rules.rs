//! How fast Barricade's moves are made, and how long its best player thinks: `cargo bench --bench rules`.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use barricadewb::internals::barricade::rules::{self, Barricade, HouseRules};
use barricadewb::internals::barricade::{boards, players};
use barricadewb::internals::game::{Game, PerSeat, Question, Roster, Rules};
use divan::Bencher;
use divan::counter::ItemsCount;

/// Counts allocations, to show that a search makes a handful however many positions it visits.
#[global_allocator]
static ALLOCATOR: divan::AllocProfiler = divan::AllocProfiler::system();

fn main() {
    divan::main();
}

/// A board of the tests, and the pawns on it, as in `Pyramid 2,2,0,0`.
fn setup(text: &str) -> Barricade {
    let (name, pawns) = text.split_once(' ').unwrap();
    let collection = boards::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/Boards")).unwrap();
    let board = collection.boards().find(|board| board.name() == name).unwrap();
    let pawns: Vec<u8> = pawns.split(',').map(|count| count.parse().unwrap()).collect();
    Barricade::new(board.clone(), PerSeat(pawns.try_into().unwrap()), HouseRules::empty()).unwrap()
}

/// Up to 400 turns between middling players. The seats count as human, so that a review looks for mistakes.
fn sample_game(rules: Barricade) -> Game<Barricade> {
    let mut game = Game::new(Arc::new(rules), PerSeat::default(), 1);
    let mut player = Barricade::built_in(7);
    while game.outcome().is_none() && game.turns().len() < 400 {
        let action = game.can_move().then(|| player.choose(&question(&game)).unwrap());
        game.play(action).unwrap();
    }
    game
}

fn question(game: &Game<Barricade>) -> Question<'_, Barricade> {
    Question::new(game.rules(), game.position(), game.roll())
}

#[divan::bench(args = ["Pyramid 2,2,0,0", "Meadow 2,0,2,0"], sample_count = 20)]
fn perft_3(bencher: Bencher<'_, '_>, text: &str) {
    let rules = setup(text);
    let count = || rules::perft(&rules, &rules.start(0), 3);
    bencher.counter(ItemsCount::new(count())).bench(count);
}

/// Each sample is another turn of a game, put to a player that has not seen the board before.
#[divan::bench(args = ["Pyramid 2,2,0,0", "Pyramid 3,3,3,3", "Meadow 2,0,2,0", "Meadow 8,8,8,8"], sample_size = 1)]
fn best_move(bencher: Bencher<'_, '_>, text: &str) {
    let game = sample_game(setup(text));
    let turns = (0..100).map(|nth| game.rewound(nth * game.turns().len() / 100));
    let mut turns = turns.filter(Game::can_move).cycle();
    bencher
        .with_inputs(|| turns.next().unwrap())
        .bench_local_refs(|game| Barricade::built_in(Barricade::top_level()).choose(&question(game)));
}

#[divan::bench(args = ["Pyramid 4,4,0,0", "Meadow 8,8,8,8"], sample_count = 3)]
fn review(bencher: Bencher<'_, '_>, text: &str) {
    let game = sample_game(setup(text));
    bencher.counter(ItemsCount::new(game.turns().len())).bench(|| players::review(&game, &AtomicBool::new(false)));
}
