//! Measures Barricade's move generation, evaluator, top level and game review: `cargo bench --bench rules`.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use barricadewb::internals::barricade::players::evaluator::Evaluator;
use barricadewb::internals::barricade::rules::{self, Barricade, HouseRules, Move};
use barricadewb::internals::barricade::{boards, players};
use barricadewb::internals::game::{Die, Game, Level, PerSeat, Question, Random, Roll, Roster, Rules};
use divan::Bencher;
use divan::counter::ItemsCount;

/// Counts allocations, to show that a search makes only a few, however many positions it visits.
#[global_allocator]
static ALLOCATOR: divan::AllocProfiler = divan::AllocProfiler::system();

fn main() {
    divan::main();
}

/// Parses a setup such as `Classic 5,5,0,0 first-wins`: a board of `tests/data/Boards`, each seat's pawns, and any
/// house rules.
fn setup(text: &str) -> Barricade {
    let [name, pawns, ref house @ ..] = text.split(' ').collect::<Vec<_>>()[..] else { panic!("{text}") };
    let collection = boards::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/Boards")).unwrap();
    let board = collection.boards().find(|board| board.name() == name).unwrap();
    let pawns: Vec<u8> = pawns.split(',').map(|count| count.parse::<u8>().unwrap()).collect();
    let house: HouseRules = house.iter().map(|rule| rule.parse::<HouseRules>().unwrap()).collect();
    Barricade::new(board.clone(), PerSeat(pawns.try_into().unwrap()), house).unwrap()
}

const TABLES: [&str; 5] =
    ["Pyramid 2,2,0,0", "Classic 5,5,0,0 first-wins", "Classic 5,5,5,5 first-wins", "Meadow 2,0,2,0", "Meadow 8,8,8,8"];

/// Plays up to 400 turns with level 7 in every seat.
fn sample_game(rules: Barricade) -> Game<Barricade> {
    let mut game = Game::new(Arc::new(rules), PerSeat::default(), 1);
    let (mut player, mut dice) = (Barricade::built_in(Level::new(7)), Random::new(1));
    while game.outcome().is_none() && game.turns().len() < 400 {
        let roll = Die::draw(&mut dice);
        let question = Question::new(&**game.rules(), game.position(), roll);
        let action = game.can_move(roll).then(|| player.choose(&question).unwrap().action);
        game.play(roll, action).unwrap();
    }
    game
}

#[divan::bench(args = ["Pyramid 2,2,0,0", "Meadow 2,0,2,0"], sample_count = 20)]
fn perft_3(bencher: Bencher<'_, '_>, text: &str) {
    let rules = setup(text);
    let count = || rules::perft(&rules, &rules.start(0), 3);
    bencher.counter(ItemsCount::new(count())).bench(count);
}

/// Evaluates positions in the order that a search would meet them. At each turn of a random game, it takes the result
/// of every pawn move for every roll, with up to three placements of a lifted stone.
#[divan::bench(args = TABLES, sample_count = 10)]
fn evaluations(bencher: Bencher<'_, '_>, text: &str) {
    let rules = setup(text);
    let (mut dice, mut position, mut positions) = (Random::new(1), rules.start(0), Vec::new());
    while positions.len() < 20_000 {
        let first = positions.len();
        for step in Die::ALL.into_iter().flat_map(|die| rules.steps(&position, die)) {
            let fields = rules.stone_fields(&position, step);
            let stones = (0..fields.len().clamp(1, 3)).map(|_| fields.into_iter().nth(dice.below(fields.len())));
            positions.extend(stones.map(|stone| rules.after(&position, Some(Move { stone, ..step }))));
        }
        let next = positions.get(first + dice.below(positions.len() - first)).copied();
        position = next.filter(|next| next.winner.is_none()).unwrap_or(rules.start(0));
    }
    bencher.counter(ItemsCount::new(positions.len())).bench(|| {
        let mut memory = None;
        let mut evaluator = Evaluator::new(&rules, &mut memory);
        positions.iter().map(|position| evaluator.evaluate(position).chances.0[0]).sum::<f32>()
    });
}

/// Times the top level's move. Each sample is a different turn of one game, given to a new player with empty caches.
#[divan::bench(args = TABLES, sample_size = 1)]
fn best_move(bencher: Bencher<'_, '_>, text: &str) {
    let game = sample_game(setup(text));
    let turns = (0..100).map(|nth| nth * game.turns().len() / 100).filter(|&turn| game.turns()[turn].action.is_some());
    let mut turns = turns.map(|turn| (game.position_after(turn), game.turns()[turn].roll)).cycle();
    bencher.with_inputs(|| turns.next().unwrap()).bench_local_refs(|(position, roll)| {
        Barricade::built_in(Barricade::top_level()).choose(&Question::new(game.rules(), position, *roll))
    });
}

#[divan::bench(args = ["Pyramid 4,4,0,0", "Meadow 8,8,8,8"], sample_count = 3)]
fn review(bencher: Bencher<'_, '_>, text: &str) {
    let game = sample_game(setup(text));
    bencher.counter(ItemsCount::new(game.turns().len())).bench(|| players::review(&game, &AtomicBool::new(false)));
}
