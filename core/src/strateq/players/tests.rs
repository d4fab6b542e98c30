//! Tests of the opponents, the evaluator, hints and game review.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::battle::Battle;
use super::evaluator::{Evaluator, Weights, score};
use super::*;
use crate::game::{Notation, Outcome, PerSeat, Reply, Rules};
use crate::strateq::rules::testing::{action, odd_tables, position, position_in, wander, wander_by};
use crate::strateq::rules::{Position, Side};
use crate::strateq::ruleset::{Army, built_in};

fn classic() -> &'static Strateq {
    Army::Classic.rules()
}

/// Returns the levels that answer quickly.
fn lower_levels() -> impl Iterator<Item = Level> {
    Strateq::levels().filter(|&level| level < Level::new(5))
}

fn reply(level: Level, rules: &Strateq, position: &Position) -> Option<Reply<Action>> {
    Strateq::built_in(level).choose(&Question::new(rules, position, ())).ok()
}

fn answer(level: Level, position: &Position) -> Option<Action> {
    reply(level, built_in(), position).map(|reply| reply.action)
}

fn play(rules: &Arc<Strateq>, levels: [u8; 2], seed: u64) -> Game<Strateq> {
    let mut game = Game::new(rules.clone(), PerSeat::default(), seed);
    while game.outcome().is_none() {
        let reply = reply(Level::new(levels[game.position().to_move]), rules, game.position());
        game.play((), reply.map(|reply| reply.action)).unwrap();
    }
    game
}

#[test]
fn the_six_levels_keep_their_numbers_and_names_among_the_steps() {
    let whole: Vec<_> = Strateq::CHARACTERS.iter().filter_map(|rank| Some((rank.level.whole()?, rank.name))).collect();
    assert_eq!(
        whole,
        [(1, "Recruit"), (2, "Corporal"), (3, "Sergeant"), (4, "Captain"), (5, "General"), (6, "Marshal")]
    );
}

#[test]
fn the_score_is_the_weights_times_the_figures_that_the_tuner_fits() {
    for rules in [built_in(), classic()] {
        let mut weights: Weights = Weights::tuned(rules).to_string().parse().unwrap();
        assert_eq!(&weights, Weights::tuned(rules));
        // The evaluator raises piece values that come out too low, which a linear sum cannot reproduce. Positive
        // weights avoid that case.
        weights.qualities = weights.qualities.map(|pair| pair.map(f32::abs));
        let evaluator = Evaluator::new(rules, &weights);
        for (position, _) in wander_by(rules, 3, 200) {
            let battle = Battle::new(&evaluator.geometry, &position);
            let (mut figures, mut weights) = (evaluator.figures(&battle), weights.clone());
            let sum = figures.numbers().zip(weights.numbers()).map(|(figure, weight)| *figure * *weight).sum();
            assert!((evaluator.score(&battle) - score(sum)).abs() <= 40);
        }
    }
}

#[test]
fn every_level_takes_a_win_before_a_richer_prize() {
    for level in Strateq::levels() {
        assert_eq!(answer(level, &position("La1 ea3 dd1/8 El12 †")), Some(action("a1 takes a3")), "level {level}");
        let reply = reply(level, classic(), &position_in(classic(), "Va1 ea3/4 ld1 El12 †")).unwrap();
        assert_eq!(reply.action, action("a1 fights a3"), "level {level}");
    }
}

#[test]
fn all_but_the_lowest_save_an_imperial_whatever_else_beckons() {
    let tables =
        [(&**built_in(), "Ef1 Mh2 Wd3 Wi3 Fa11 lf9 ek12 ml12"), (classic(), "Ef1 Mg1 Wd3 Wi3 Fa11 yf9 ek12 ml12")];
    for (rules, pieces) in tables {
        for chips in ["4d4 4j4", "4c5 3i5", "4b2 4k3", "2d5 4j2"] {
            let before = position_in(rules, &format!("{pieces} {chips}"));
            for level in lower_levels().skip(1) {
                let after = rules.after(&before, Some(reply(level, rules, &before).unwrap().action));
                let is_at_emperor = |action: &Action| Strateq::write_move(*action).ends_with("s f1");
                assert!(!rules.actions(&after).iter().any(is_at_emperor), "level {level}, {chips}");
            }
        }
    }
}

#[test]
fn a_low_level_walks_into_an_ambush_now_and_then_and_a_middle_one_never() {
    let falls = |level| {
        // Purple cannot spend its money. Varying it only changes the position's hash, and so the random errors.
        let takes_bait = |&money: &u16| {
            let mut position = position_in(classic(), "Re5 Fa1 Ek1 Mk2 4e8 yl8 ek12 ml12");
            position.money[Side::Purple] = money;
            reply(Level::new(level), classic(), &position).unwrap().action == action("e5 to e8")
        };
        (0..40).filter(takes_bait).count()
    };
    assert!((1..40).contains(&falls(2)) && falls(4) == 0, "{} {}", falls(2), falls(4));
}

#[test]
fn level_4_finds_a_fork() {
    let position = position_in(classic(), "Qe5 Ea3 Mb1 rh6 re9 ek12 ml12");
    assert_eq!(reply(Level::new(4), classic(), &position).unwrap().action, action("e5 to f7"));
}

#[test]
fn every_rank_varies_its_game_with_the_variety_even_from_the_same_start() {
    let mut rules = Strateq::clone(built_in());
    rules.opening.position = rules.start(1);
    rules.opening.chips.clear();
    for level in [Level::new(1), Level::new(4), Strateq::top_level()] {
        let (mut officer, mut position) = (Strateq::built_in(level), rules.start(0));
        let mut parts_ways = || {
            let [one, other] = [1, 2].map(|variety| {
                officer.choose(&Question { variety, ..Question::new(&rules, &position, ()) }).unwrap().action
            });
            position = rules.after(&position, Some(one));
            one != other
        };
        assert!((0..30).any(|_| parts_ways()), "level {level}");
    }
}

#[test]
fn a_player_resigns_only_when_all_is_lost_and_the_enemy_shows_that_it_can_win() {
    let (mut lost, level) = (position("Ea1/2 Ma2/2 le7 lg6 ll5 pc8 pe8 di8 ek12 ml12"), Level::new(4));
    let resigns = |position: &Position| reply(level, built_in(), position).unwrap().resigns;
    assert!(resigns(&lost) && !resigns(&built_in().start(1)));
    assert_eq!(review::adjudicate(built_in(), &lost), Some(Side::Purple.seat()));
    assert_eq!(review::adjudicate(built_in(), &built_in().start(1)), None);
    lost.quiet = 60;
    assert!(!resigns(&lost) && review::adjudicate(built_in(), &lost).is_none());
}

#[test]
fn an_answer_depends_on_the_position_alone() {
    let (mut veteran, history) = (Strateq::built_in(Level::new(5)), wander(2, 40));
    for (position, _) in history.iter().skip(36) {
        let reply = veteran.choose(&Question::new(built_in(), position, ())).unwrap();
        assert_eq!(Some(reply.action), answer(Level::new(5), position));
    }
}

#[test]
fn a_question_that_is_withdrawn_or_has_no_time_still_gets_a_legal_answer() {
    let start = built_in().start(1);
    for (time, withdrawn) in [(Duration::from_secs(86_400), true), (Duration::ZERO, false)] {
        let withdrawn = &AtomicBool::new(withdrawn);
        let question = Question { time: Some(time), withdrawn, ..Question::new(&**built_in(), &start, ()) };
        let action = Strateq::built_in(Strateq::top_level()).choose(&question).unwrap().action;
        assert_eq!(built_in().check(&start, (), action), Ok(()));
    }
}

#[test]
fn a_middle_level_hunts_down_the_weakest_from_either_side_on_any_table() {
    let armies = [Army::Raid, Army::Skirmish, Army::Melee].map(|army| army.rules().clone());
    for rules in armies.into_iter().chain(odd_tables().into_iter().map(Arc::new)) {
        assert_eq!(play(&rules, [4, 1], 5).outcome(), Some(Outcome::Won(Side::Cyan.seat())));
        assert_eq!(play(&rules, [1, 4], 5).outcome(), Some(Outcome::Won(Side::Purple.seat())));
    }
}

#[test]
fn hints_are_different_ideas() {
    let hints = Strateq::hints(&Question::new(built_in(), &position("Lb7 Ea12 Ml12 ee1 mk4"), ()));
    let movers = hints.iter().map(|hint| Strateq::write_move(hint.action).split(' ').next().unwrap().to_owned());
    assert_eq!(movers.collect::<HashSet<_>>(), ["b7", "a12", "l12"].map(String::from).into());
    assert_eq!(hints.len(), 3);
}

#[test]
fn a_hint_gives_the_kill_that_the_search_foresees_as_its_reason() {
    for (pieces, words) in [
        ("Ml12 Ea12 bk8 Bg11 ek1 ml1", "otherwise the Battleship kills your Empress in two turns"),
        ("Ee7 Ml12 Sk6 le1 ea1 ma2", "otherwise the Warlord kills your Emperor"),
        ("Lb7 Ek12 Ml12 ee1 mk4 se2 sf2 sj5", "then your Warlord kills their Emp"),
        ("Ia5 Ek12 Ml12 qh5/2 ek1 ml1", "kills the Equestrian"),
        ("Lb7 Ek12 Ml12 ea1 sa2 wb2/1 yb1 †", "wins the game"),
    ] {
        let hints = Strateq::hints(&Question::new(built_in(), &position(pieces), ()));
        let reason = hints[0].reason.as_ref().unwrap().tell(|_| String::new());
        assert!(reason.starts_with(words), "{pieces}: {reason}");
    }
}

#[test]
fn without_a_kill_in_sight_the_reason_is_what_the_action_achieves() {
    for (rules, pieces, played, words) in [
        (&**built_in(), "Ia1 ea3", "a1 fights a3", "wounds the Emperor"),
        (built_in(), "Wa1 2a3", "a1 to a3", "earns 2 Chips"),
        (built_in(), "Yf1 if7", "f1 to e2", "gets out of fire"),
        (built_in(), "Ia1 ec9", "a1 to c1", "threatens the Emperor"),
        (built_in(), "Pe5 ih6 yd8", "e5 to f7", "threatens two at once"),
        (built_in(), "Wa1 2a5", "a1 to a3", "gets near the chips"),
        (built_in(), "Wa1 ea9", "a1 to a2", "gains ground"),
        (built_in(), "Fa1 $3", "build Soldier c1", "puts your Chips to work"),
        (built_in(), "Fa1 Wc1 Wc2 Wc3 Wb3 Wa3", "a3 to a5", "makes room for a new piece"),
        (classic(), "Se3 if5 ea1", "e3 to f4", "holds the YIN"),
    ] {
        let evaluator = Evaluator::tuned(rules);
        let battle = Battle::new(&evaluator.geometry, &position_in(rules, pieces));
        assert_eq!(reasons::at_once(&evaluator, &battle, action(played), None), words);
    }
}

#[test]
fn a_review_follows_the_game_to_its_winner_and_blames_the_weaker_side() {
    let game = play(built_in(), [1, 4], 2);
    let [cyan, purple] = Side::BOTH.map(Side::seat);
    let review = Strateq::review(&game, &AtomicBool::new(false)).unwrap();
    assert_eq!([review.chances.len(), review.race.len()], [game.turns().len() + 1; 2]);
    assert_eq!(review.chances.last().unwrap().0, [0.0, 1.0, 0.0, 0.0]);
    assert!(review.accuracy[cyan] < review.accuracy[purple] && review.mistakes[0].seat == cyan);
    for mistake in review.mistakes {
        assert_eq!(game.rules().check(&game.position_after(mistake.turn), (), mistake.better), Ok(()));
        assert_ne!(game.turns()[mistake.turn].action, Some(mistake.better));
        assert!(mistake.reason.unwrap().tell(|_| String::new()).len() <= 64);
    }
    assert_eq!(Strateq::review(&game, &AtomicBool::new(true)), None);
}
