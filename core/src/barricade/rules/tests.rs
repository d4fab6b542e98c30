//! Tests of the rules: one for each rule, and property tests of random games on random boards.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::board::Unplayable;
use super::testing::{die, field, layout, scene};
use super::*;
use crate::game::{Die, Game, PerSeat, Random, Roll, Rules, Seat};

const ONE: Seat = Seat::ALL[0];
const TWO: Seat = Seat::ALL[1];
const STANDARD: HouseRules = HouseRules::empty();

fn duel(rows: &[&str], pawns: u8) -> (Barricade, Position) {
    scene(rows, [pawns, pawns, 0, 0], STANDARD)
}

fn steps((rules, position): &(Barricade, Position), pips: u64) -> Vec<String> {
    rules.steps(position, die(pips)).map(|step| format!("{}-{}", step.from, step.to)).collect()
}

fn step(from: &str, to: &str) -> Move {
    Move::step(field(from), field(to))
}

fn play((rules, position): &(Barricade, Position), pips: u64, action: Move) -> Position {
    rules.check(position, die(pips), action).unwrap();
    rules.after(position, Some(action))
}

#[test]
fn edges_do_not_wrap() {
    assert_eq!(steps(&duel(&["1*2            A", " "], 1), 1), ["p1-o1"]);
}

#[test]
fn the_lowest_seat_begins_and_empty_seats_are_passed_over() {
    let (rules, position) = scene(&["1234 *"], [0, 1, 0, 1], STANDARD);
    assert_eq!(position.to_move, TWO);
    assert_eq!(rules.after(&position, None).to_move, Seat::ALL[3]);
}

#[test]
fn a_six_gives_no_second_roll() {
    assert_eq!(play(&duel(&["1       *2"], 1), 6, step("a1", "g1")).to_move, TWO);
}

#[test]
fn any_roll_enters_and_the_start_field_is_not_counted() {
    let game = duel(&["1       *2"], 1);
    assert_eq!([steps(&game, 1), steps(&game, 5)], [["a1-b1"], ["a1-f1"]]);
}

#[test]
fn entering_from_two_start_fields_is_two_moves() {
    assert_eq!(steps(&duel(&["1 1", "#*2"], 1), 1), ["a1-b1", "c1-b1"]);
}

#[test]
fn a_start_field_cut_off_from_every_exit_is_not_used() {
    assert_eq!(steps(&duel(&["1 *2#1 "], 1), 1), ["a1-b1"]);
    assert_eq!(Board::new("", layout(&["1 *#2 "])), Err(Unplayable::TooFewSeats));
    let board = Board::new("", layout(&["1 *2#3 "])).unwrap();
    assert!(Barricade::new(board, PerSeat([1, 1, 1, 0]), STANDARD).unwrap_err().contains("seat 3"));
}

#[test]
fn a_move_never_visits_a_field_twice() {
    let square = duel(&["A ", "  ", "", "1*2"], 1);
    assert_eq!(steps(&square, 3), ["a1-b1", "a1-a2"]);
    assert!(steps(&square, 4).is_empty());
}

#[test]
fn two_routes_to_one_field_are_one_move() {
    assert_eq!(steps(&duel(&["A ", "  ", "", "1*2"], 1), 2), ["a1-b2"]);
}

#[test]
fn a_move_passes_pawns_start_fields_and_exits() {
    assert_eq!(steps(&duel(&["AB12* "], 1), 5), ["a1-f1"]);
}

#[test]
fn a_move_does_not_pass_a_stone() {
    assert!(steps(&duel(&["1 + *2"], 1), 3).is_empty());
}

#[test]
fn a_lifted_stone_goes_on_any_empty_field_the_one_just_left_included() {
    let game = duel(&["1A+ B+*2"], 1);
    let lift = step("b1", "c1");
    assert_eq!(game.0.stone_fields(&game.1, lift), [field("b1"), field("d1")].into_iter().collect());
    assert!(game.0.check(&game.1, die(1), lift).is_err());
    assert!(play(&game, 1, lift.with_stone(field("b1"))).stones.contains(field("b1")));
}

#[test]
fn a_stone_with_nowhere_to_go_leaves_the_game() {
    assert!(play(&duel(&["1+*2"], 1), 1, step("a1", "b1")).stones.is_empty());
}

#[test]
fn a_hit_pawn_waits_again() {
    let after = play(&duel(&["1A B*2"], 1), 2, step("b1", "d1"));
    assert_eq!((after.pawn_at(field("d1")), after.waiting[TWO]), (Some(ONE), 1));
}

#[test]
fn a_move_ends_neither_on_an_own_pawn_nor_on_a_start_field() {
    assert!(steps(&duel(&["1AA2*"], 2), 1).is_empty());
}

#[test]
fn with_own_hits_an_own_pawn_waits_again() {
    let after = play(&scene(&["1AA2*"], [2, 2, 0, 0], HouseRules::OWN_HITS), 1, step("b1", "c1"));
    assert_eq!((after.pawns[ONE].len(), after.waiting[ONE]), (1, 1));
}

#[test]
fn a_pawn_on_an_exit_leaves_for_good_and_the_last_one_wins() {
    let first = play(&duel(&["1A*2"], 2), 1, step("b1", "c1"));
    assert_eq!((first.home[ONE], first.pawns[ONE].len(), first.winner), (1, 0, None));
    assert_eq!(play(&duel(&["1A*2"], 1), 1, step("b1", "c1")).winner, Some(ONE));
}

#[test]
fn with_first_wins_one_pawn_home_wins() {
    assert_eq!(play(&scene(&["1A*2"], [3, 3, 0, 0], HouseRules::FIRST_WINS), 1, step("b1", "c1")).winner, Some(ONE));
}

#[test]
fn with_safe_start_no_stone_goes_within_three_steps_of_any_start_field() {
    // Steps are counted over the stone on b1, but not through the wall below it; seat 3 does not play.
    let (rules, position) = scene(&["1+   A+     3", "####  *2", "     "], [1, 1, 0, 0], HouseRules::SAFE_START);
    let lift = step("f1", "g1");
    let allowed: Bitboard = ["e1", "a3", "b3", "c3", "d3", "e3"].map(field).into_iter().collect();
    assert_eq!(rules.stone_fields(&position, lift), allowed);
    let refusal = rules.check(&position, die(1), lift.with_stone(field("d1"))).unwrap_err();
    assert_eq!(refusal.0, "d1 is too near a start field for a stone");
}

#[test]
fn a_player_who_can_move_must() {
    let mut game = Game::new(Arc::new(duel(&["1       *2"], 1).0), PerSeat::default(), 1);
    assert_eq!(game.play(die(1), None).unwrap_err().0, "you must move if you can");
}

fn random_setup(dice: &mut Random) -> Barricade {
    loop {
        let symbols = b"          +++*1234############";
        let choice = 18 + dice.below(13);
        let tiles = std::array::from_fn(|_| Tile::from_char(symbols[dice.below(choice)].into()).unwrap());
        let pawns = PerSeat::from_fn(|_| dice.below(9) as u8);
        let house = HouseRules::from_bits_truncate(dice.below(8) as u8);
        if let Some(rules) = Board::new("", Layout(tiles)).ok().and_then(|b| Barricade::new(b, pawns, house).ok()) {
            return rules;
        }
    }
}

/// Plays random moves on a random board, and calls `visit` before each turn.
fn random_game(seed: u64, mut visit: impl FnMut(&Barricade, &Position, Die)) {
    let mut dice = Random::new(seed);
    let rules = random_setup(&mut dice);
    let mut position = rules.start(0);
    for _ in 0..30 {
        let die = Die::draw(&mut dice);
        visit(&rules, &position, die);
        let steps: Vec<Move> = rules.steps(&position, die).collect();
        let action = steps.get(dice.below(steps.len())).map(|&step| {
            let fields = rules.stone_fields(&position, step);
            Move { stone: fields.into_iter().nth(dice.below(fields.len())), ..step }
        });
        position = rules.after(&position, action);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn pawns_and_stones_are_conserved(seed: u64) {
        random_game(seed, |rules, position, _| {
            for seat in Seat::ALL {
                let pawns = position.pawns[seat].len() as u8 + position.waiting[seat] + position.home[seat];
                assert_eq!(pawns, rules.pawns()[seat]);
            }
            // With `safe-start` on a random board, a lifted stone often has nowhere to go and leaves the game.
            let lost = rules.start(0).stones.len() - position.stones.len();
            assert!(lost == 0 || rules.house().contains(HouseRules::SAFE_START));
            assert!((position.stones & position.all_pawns()).is_empty());
        });
    }

    #[test]
    fn every_listed_move_is_accepted_and_no_other(seed: u64) {
        let mut dice = Random::new(!seed);
        random_game(seed, |rules, position, die| {
            let listed: Vec<Move> = rules.steps(position, die).collect();
            let mut any_field = || Field::from_index(dice.below(256) as u8);
            let strays: Vec<Move> = listed.iter().flat_map(|m| [Move::step(m.from, any_field()), Move::step(any_field(), m.to)]).collect();
            for &step in listed.iter().chain(&strays) {
                let fields = rules.stone_fields(position, step);
                for stone in [None, fields.first(), Some(any_field())] {
                    let legal = listed.contains(&step) && stone.map_or(fields.is_empty(), |field| fields.contains(field));
                    assert_eq!(rules.check(position, die, Move { stone, ..step }).is_ok(), legal);
                }
            }
        });
    }

    #[test]
    fn walking_as_sets_agrees_with_trying_every_route(seed: u64) {
        let mut dice = Random::new(seed);
        let rules = random_setup(&mut dice);
        let (passable, from) = (rules.passable(&rules.start(0)), Field::from_index(dice.below(256) as u8));
        for die in Die::ALL {
            let tried: Bitboard = Field::all().filter(|&to| route(from, to, die, passable).is_some()).collect();
            assert_eq!(walk::ends(from, passable, die)[die.index()], tried);
        }
    }
}
