//! Tests of Barricade's opponents, hints and game reviews.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::evaluator::{Breadth, Evaluator, Instructions};
use super::impatience::Impatience;
use super::review;
use crate::barricade::rules::testing::{die, field, scene};
use crate::barricade::rules::{Barricade, Board, HouseRules, Move, Position, Tile};
use crate::game::{
    Coach, Dice, Die, Entrant, Game, Level, Outcome, PerSeat, Question, Random, Review, Roll, Roster, Rules, Seat,
    SeededDice,
};

const PLAIN: HouseRules = HouseRules::empty();
const LEVELS: std::ops::RangeInclusive<u8> = 1..=15;
/// The levels that are fast enough for whole games. Level 15 would take seconds per game in a test build.
const QUICK_LEVELS: std::ops::RangeInclusive<u8> = 1..=14;
const FIRST: Seat = Seat::ALL[0];

const YARD: [&str; 5] = ["1   +   2", " ## # ## ", " +  *  + ", " ## # ## ", "3   +   4"];

fn choice(level: u8, rules: &Barricade, position: &Position, roll: Die) -> Move {
    Barricade::built_in(Level::new(level)).choose(&Question::new(rules, position, roll)).unwrap().action
}

/// Plays a whole game with the given level in each seat. Panics on an illegal move, which `Game::play` refuses.
fn play(rules: &Barricade, levels: [u8; 4], seed: u64) -> Game<Barricade> {
    let mut players = levels.map(Level::new).map(Barricade::built_in);
    let mut game = Game::new(Arc::new(rules.clone()), PerSeat(levels.map(Entrant::level)), seed);
    let mut dice = SeededDice::new(seed);
    while game.outcome().is_none() {
        let roll = dice.roll(game.turns().len());
        let question = Question { turns: game.turns().len(), ..Question::new(rules, game.position(), roll) };
        let action = game.can_move(roll).then(|| players[game.to_move().index()].choose(&question).unwrap().action);
        game.play(roll, action).unwrap();
    }
    game
}

/// Returns the position and roll of each turn that was not skipped.
fn turns_of(game: &Game<Barricade>) -> impl Iterator<Item = (Position, Die)> {
    let moved = game.turns().iter().enumerate().filter(|(_, turn)| turn.action.is_some());
    moved.map(|(before, turn)| (game.position_after(before), turn.roll))
}

#[test]
fn names_and_styles_fit_the_requester() {
    let names: HashSet<_> = Barricade::CHARACTERS.iter().map(|character| character.name).collect();
    assert_eq!(names.len(), 15);
    for character in Barricade::CHARACTERS {
        assert!(character.name.len() <= 10 && character.name.bytes().all(|b| b.is_ascii_alphabetic()), "{character:?}");
        assert!(character.style.len() <= 37, "{character:?}");
    }
}

#[test]
fn nobody_misses_a_winning_move() {
    // The same roll could hit a pawn that is about to win, or lift a stone.
    let (rules, position) = scene(&["1  B A *", "#####  #", "2     +#"], [2, 1, 0, 0], HouseRules::FIRST_WINS);
    for level in LEVELS {
        assert_eq!(choice(level, &rules, &position, die(2)), Move::step(field("f1"), field("h1")), "level {level}");
    }
}

#[test]
fn nobody_drops_a_stone_in_their_own_way() {
    let (rules, position) = scene(&["1A+      *", "######### ", "2  B      "], [1, 1, 0, 0], PLAIN);
    for level in LEVELS {
        let stone = choice(level, &rules, &position, die(1)).stone.unwrap();
        assert!(stone.row() > 0 || stone.column() < 2, "level {level} chose {stone}");
    }
}

#[test]
fn good_players_wall_in_a_pawn_that_is_nearly_home() {
    let (rules, position) = scene(&["1A+      *", "######### ", "2      B  "], [1, 1, 0, 0], PLAIN);
    for level in 7..=15 {
        let stone = choice(level, &rules, &position, die(1)).stone.unwrap();
        assert!(["i3", "j3", "j2"].map(field).contains(&stone), "level {level} chose {stone}");
    }
}

#[test]
fn four_of_any_level_finish_a_game() {
    let (rules, _) = scene(&YARD, [2; 4], PLAIN);
    for level in 1..=13 {
        assert!(matches!(play(&rules, [level; 4], 1).outcome(), Some(Outcome::Won(_))), "level {level}");
    }
}

/// Returns the steps that `level` gains in total with the turns of `game`, if it is told that `turns` have been played.
fn progress(level: u8, game: &Game<Barricade>, turns: usize) -> f32 {
    let (rules, mut player, mut memory) = (&**game.rules(), Barricade::built_in(Level::new(level)), None);
    let mut evaluator = Evaluator::new(rules, &mut memory);
    let gain = |(position, roll): (Position, Die)| {
        let action = player.choose(&Question { turns, ..Question::new(rules, &position, roll) }).unwrap().action;
        let mut work = |position: &Position, seat| evaluator.evaluate(position).work[seat];
        work(&position, position.to_move) - work(&rules.after(&position, Some(action)), position.to_move)
    };
    turns_of(game).map(gain).sum()
}

#[test]
fn every_level_hurries_when_a_game_drags_on() {
    let game = play(&scene(&YARD, [3, 3, 0, 0], PLAIN).0, [5; 4], 1);
    for level in QUICK_LEVELS {
        assert!(progress(level, &game, 9000) > progress(level, &game, 0), "level {level}");
    }
}

#[test]
fn nobody_hurries_before_a_thousand_turns_or_a_hundred_for_each_pawn() {
    for (pawns, turns) in [([2, 2, 0, 0], 1000), ([4; 4], 1600)] {
        let (rules, _) = scene(&YARD, pawns, PLAIN);
        assert_eq!(Impatience::after(turns, &rules), Impatience::after(0, &rules));
        assert_ne!(Impatience::after(turns + 1, &rules), Impatience::after(0, &rules));
    }
}

#[test]
fn a_high_level_beats_the_lowest() {
    let (rules, _) = scene(&YARD, [3, 3, 0, 0], PLAIN);
    let won = Some(Outcome::Won(Seat::ALL[1]));
    let wins = (0..300).filter(|&seed| play(&rules, [1, 13, 1, 1], seed).outcome() == won).count();
    assert!(wins >= 240, "{wins} of 300");
}

#[test]
fn no_two_levels_play_alike() {
    let (rules, _) = scene(&YARD, [3, 3, 0, 0], PLAIN);
    let turns: Vec<_> = (0..3).flat_map(|seed| turns_of(&play(&rules, [5; 4], seed)).collect::<Vec<_>>()).collect();
    let answers = QUICK_LEVELS.map(|level| {
        let mut player = Barricade::built_in(Level::new(level));
        let mut answer = |(position, roll): &(Position, Die)| player.choose(&Question::new(&rules, position, *roll));
        turns.iter().map(|turn| answer(turn).unwrap().action).collect::<Vec<Move>>()
    });
    assert_eq!(answers.collect::<HashSet<_>>().len(), QUICK_LEVELS.count());
}

#[test]
fn a_move_depends_on_the_position_and_the_roll_alone() {
    let (rules, _) = scene(&YARD, [2, 2, 0, 0], PLAIN);
    let (elsewhere, start) = scene(&["1  + *", " ### #", "2    #"], [2, 2, 0, 0], PLAIN);
    let mut bare = rules.board().layout().clone();
    bare.fields(Tile::Stone).into_iter().for_each(|field| bare[field] = Tile::Empty);
    let renamed = Barricade::new(Board::new("Another name", bare).unwrap(), rules.pawns(), PLAIN).unwrap();
    let game = play(&rules, [7; 4], 2);
    for (level, stride) in [(1, 2), (7, 2), (14, 3), (15, 40)] {
        let mut veteran = Barricade::built_in(Level::new(level));
        veteran.choose(&Question::new(&elsewhere, &start, die(3))).unwrap();
        for (position, roll) in turns_of(&game).step_by(stride) {
            let answer = veteran.choose(&Question::new(&renamed, &position, roll)).unwrap().action;
            assert_eq!(answer, choice(level, &rules, &position, roll), "level {level}");
        }
    }
}

/// Each evaluator gets its own caches, so that none reuses results computed with other instructions.
#[test]
fn wide_instructions_change_no_bit_of_an_evaluation_or_a_shortlist() {
    for (pawns, house) in [([2, 2, 2, 0], PLAIN), ([5, 0, 0, 5], HouseRules::all())] {
        let (rules, _) = scene(&YARD, pawns, house);
        let turns: Vec<_> = turns_of(&play(&rules, [7; 4], 3)).collect();
        let [widest, avx2, portable] = Instructions::available().map(|instructions| {
            let mut memory = None;
            let mut evaluator = Evaluator::new(&rules, &mut memory);
            evaluator.instructions = instructions;
            let opinion = |(position, roll): &(Position, Die)| {
                let mut moves = Vec::new();
                evaluator.shortlist(position, *roll, Breadth::NARROW, &mut moves);
                (evaluator.evaluate(position), moves)
            };
            turns.iter().map(opinion).collect::<Vec<_>>()
        });
        assert_eq!(widest, portable);
        assert_eq!(avx2, portable);
    }
}

#[test]
fn a_reply_gives_the_chance_after_the_move() {
    let chance = |rows: &[&str]| {
        let (rules, position) = scene(rows, [1, 1, 0, 0], PLAIN);
        Barricade::built_in(Level::new(15)).choose(&Question::new(&rules, &position, die(2))).unwrap().chance.unwrap()
    };
    assert_eq!(chance(&["1          A *", "#############2"]), 1.0);
    let ahead = chance(&["1         A   *", "############## ", "2              ", " ##############"]);
    let behind = chance(&["1A            *", "############## ", "2           B  ", " ##############"]);
    assert!(ahead > 0.6 && behind < 0.4, "{ahead} {behind}");
}

#[test]
fn hints_are_different_steps_and_each_says_why() {
    let first_reason = |rows: &[&str], pips| {
        let (rules, position) = scene(rows, [2, 2, 0, 0], PLAIN);
        let hints = Barricade::hints(&Question::new(&rules, &position, die(pips)));
        let moves: HashSet<Move> = hints.iter().map(|hint| hint.action).collect();
        assert!(hints.len() > 1 && moves.len() == hints.len());
        hints[0].reason.as_ref().unwrap().tell(|seat| format!("seat {seat}"))
    };
    assert_eq!(first_reason(&["1           A *", "##############2"], 2), "gets a pawn home");
    assert_eq!(first_reason(&["1        A B  *", " ##############", "2##############"], 2), "hits seat 2");
    assert_eq!(first_reason(&["1A+      *", "######### ", "2      B  "], 1), "blocks seat 2");
    let chased = ["1              ", "2############# ", "#####*     A  B"];
    assert_eq!(first_reason(&chased, 5), "out of seat 2's reach");
}

#[test]
fn with_no_time_or_no_listener_the_answer_is_still_legal() {
    let (rules, position) = scene(&YARD, [8; 4], PLAIN);
    let raised = AtomicBool::new(true);
    for level in LEVELS {
        let question = || Question::new(&rules, &position, die(4));
        let hurried = Question { time: Some(Duration::ZERO), ..question() };
        // This search would never end if the `withdrawn` flag were ignored.
        let withdrawn = Question { time: Some(Duration::MAX), withdrawn: &raised, ..question() };
        for question in [hurried, withdrawn] {
            let action = Barricade::built_in(Level::new(level)).choose(&question).unwrap().action;
            assert_eq!(rules.check(&position, die(4), action), Ok(()));
        }
    }
}

#[test]
fn odd_boards_get_legal_moves() {
    let boards: [&[&str]; 5] = [
        &["1++++++2", "+++*++++", "3++++++4"],
        &["1*2", "3#4", " * "],
        &["1  * 2", "3    4", "######", "A +  B"],
        &["11112222", "        ", "3*3**4*4"],
        &["1 +*+ 2", "3#####4"],
    ];
    let mut dice = Random::new(1);
    for (rows, house) in boards.into_iter().flat_map(|rows| [(rows, PLAIN), (rows, HouseRules::all())]) {
        let (rules, mut position) = scene(rows, [8, 2, 1, 3], house);
        for level in QUICK_LEVELS.cycle().take(30) {
            let roll = Die::draw(&mut dice);
            let action = rules.can_move(&position, roll).then(|| choice(level, &rules, &position, roll));
            action.inspect(|&action| assert_eq!(rules.check(&position, roll, action), Ok(()), "{rows:?}"));
            position = Some(rules.after(&position, action)).filter(|next| next.winner.is_none()).unwrap_or(position);
        }
    }
}

#[test]
fn a_review_follows_every_turn_to_the_winner() {
    let (rules, _) = scene(&YARD, [2, 0, 2, 2], PLAIN);
    let game = play(&rules, [7; 4], 4);
    let review = review(&game, &AtomicBool::new(false)).unwrap();
    assert_eq!(review.chances.len(), game.turns().len() + 1);
    for chances in &review.chances {
        assert!((chances.0.iter().sum::<f32>() - 1.0).abs() < 1e-4 && chances.0[1] == 0.0, "{chances:?}");
    }
    let winner = game.position().winner.unwrap();
    assert_eq!(review.chances[game.turns().len()][winner], 1.0);
    assert!(review.luck[winner] > 0.0, "among equals, the dice decide: {:?}", review.luck);
    assert_eq!((review.race.len(), review.race[game.turns().len()][winner]), (review.chances.len(), 0.0));
}

#[test]
fn a_review_lists_the_worst_moves_with_better_ones_and_finds_the_better_player_more_accurate() {
    let (rules, _) = scene(&YARD, [3, 3, 0, 0], PLAIN);
    let game = play(&rules, [1, 14, 1, 1], 5);
    let Review { mistakes, accuracy, .. } = review(&game, &AtomicBool::new(false)).unwrap();
    assert!(accuracy[FIRST] < Some(0.6) && accuracy.0[1] > Some(0.8) && accuracy.0[2].is_none(), "{accuracy:?}");
    assert!(mistakes[0].seat == FIRST && mistakes.is_sorted_by(|a, b| a.cost >= b.cost), "{mistakes:?}");
    for mistake in mistakes {
        let (then, turn) = (game.position_after(mistake.turn), game.turns()[mistake.turn]);
        assert!(turn.seat == mistake.seat && turn.action != Some(mistake.better));
        assert_eq!(rules.check(&then, turn.roll, mistake.better), Ok(()));
    }
}

#[test]
fn a_withdrawn_review_gives_nothing() {
    let (rules, _) = scene(&YARD, [1, 1, 0, 0], PLAIN);
    assert_eq!(review(&play(&rules, [1; 4], 1), &AtomicBool::new(true)), None);
}
