use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::appraisal::{Appraisal, Weights, score};
use super::battle::{Battle, Geometry};
use super::*;
use crate::game::{Outcome, PerSeat, Reply, Rules};
use crate::strateq::rules::testing::{action, odd_tables, position, wander, wander_by};
use crate::strateq::rules::{Position, Side};
use crate::strateq::ruleset::{Army, built_in};

/// The levels that are quick to ask.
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
    let mut weights: Weights = Weights::tuned().to_string().parse().unwrap();
    assert_eq!(&weights, Weights::tuned());
    // Worth that comes out too low is raised, which no sum can show.
    weights.qualities = weights.qualities.map(|pair| pair.map(f32::abs));
    for (position, _) in wander(3, 200) {
        let appraisal = Appraisal::new(built_in(), &position, &weights);
        let battle = Battle::new(&appraisal.geometry, &position);
        let sum = appraisal
            .figures(&battle)
            .numbers()
            .zip(weights.clone().numbers())
            .map(|(figure, weight)| *figure * *weight)
            .sum();
        assert!((appraisal.score(&battle) - score(sum)).abs() <= 40);
    }
}

#[test]
fn every_level_takes_a_win_before_a_richer_prize() {
    for level in Strateq::levels() {
        assert_eq!(answer(level, &position("Va1 ea3/4 ld1 El12 †")), Some(action("a1 fights a3")), "level {level}");
    }
}

#[test]
fn all_but_the_lowest_answer_a_sniper_whatever_else_beckons() {
    for chips in ["4b4 4j4", "4c5 3i5", "4b2 4k3", "2d5 4j2"] {
        let before = position(&format!("Ef1 Mg1 Wd3 Wi3 Fa11 yf9 ek12 ml12 {chips}"));
        for level in lower_levels().skip(1) {
            let after = built_in().after(&before, answer(level, &before));
            let mut is_under_fire = false;
            built_in().fights(&after, |fight| is_under_fire |= fight == action("f9 fights f1"));
            assert!(!is_under_fire, "level {level}, {chips}");
        }
    }
}

#[test]
fn a_low_level_walks_into_an_ambush_now_and_then_and_a_middle_one_never() {
    let falls = |level| {
        // Blue's money is of no use, and only makes each position another.
        let takes_bait = |&money: &u16| {
            let mut position = position("Re5 Fa1 Ek1 Mk2 4e8 yl8 ek12 ml12");
            position.money[Side::Blue] = money;
            answer(Level::new(level), &position) == Some(action("e5 to e8"))
        };
        (0..40).filter(takes_bait).count()
    };
    assert!((1..40).contains(&falls(2)) && falls(4) == 0, "{} {}", falls(2), falls(4));
}

#[test]
fn level_4_finds_a_fork() {
    assert_eq!(answer(Level::new(4), &position("Qe5 Ea3 Mb1 rh6 re9 ek12 ml12")), Some(action("e5 to f7")));
}

#[test]
fn a_player_resigns_only_when_all_is_lost_and_the_enemy_shows_that_it_can_win() {
    let (mut lost, level) = (position("Ea1/2 Ma2/2 le6 lg6 pc8 pe8 di8 ek12 ml12"), Level::new(4));
    let resigns = |position: &Position| reply(level, built_in(), position).unwrap().resigns;
    assert!(resigns(&lost) && !resigns(&built_in().start(1)));
    assert_eq!(review::adjudicate(built_in(), &lost), Some(Side::Blue.seat()));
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
    for rules in
        Army::ALL.map(|army| army.rules().clone()).into_iter().chain(odd_tables().into_iter().skip(1).map(Arc::new))
    {
        assert_eq!(play(&rules, [4, 1], 5).outcome(), Some(Outcome::Won(Side::Red.seat())));
        assert_eq!(play(&rules, [1, 4], 5).outcome(), Some(Outcome::Won(Side::Blue.seat())));
    }
}

#[test]
fn hints_are_different_ideas_and_the_best_says_why() {
    let (position, names) = (position("Qe5 Ea3 Mb1 ih6 ie9 ek12 ml12"), |_| String::new());
    let hints = Strateq::hints(&Question::new(built_in(), &position, ()));
    assert_eq!((hints.len(), hints[0].action), (3, action("e5 to f7")));
    assert_eq!(hints[0].reason.unwrap().tell(names), "threatens two at once");
}

#[test]
fn each_reason_is_given_where_it_is_true() {
    let reason = |rules: &Strateq, position: &Position, action| {
        let geometry = Geometry::new(rules, position);
        hints::reason(&geometry, &Battle::new(&geometry, position), action).tell(|_| String::new())
    };
    for (pieces, played, words) in [
        ("Wa1 ea3/3 †", "a1 fights a3", "wins the game"),
        ("Wa1 ea3/3", "a1 fights a3", "kills an Imperial"),
        ("Wa1 ea3", "a1 fights a3", "wounds an Imperial"),
        ("Wa1 sa3", "a1 fights a3", "kills, for the bounty"),
        ("Wa1 wa3", "a1 fights a3", "hits back at a threat"),
        ("Wa1 qa3", "a1 fights a3", "hits what cannot answer"),
        ("Ef1 Wd3 yf7", "d3 to f3", "keeps an Imperial safe"),
        ("Wa1 2a3", "a1 to a3", "takes a chip"),
        ("Wf1 yf7", "f1 to e1", "gets out of fire"),
        ("Se3 if5", "e3 to f4", "holds from a blind side"),
        ("Ya1 ec9", "a1 to c1", "takes aim at an Imperial"),
        ("Wa1 2a5", "a1 to a3", "gets near a chip"),
        ("Sa1 ea9", "a1 to a2", "gains ground"),
        ("Sa2 ea9", "a2 to a1", "bides its time"),
        ("Fa1 $2", "build Soldier c1", "puts money to work"),
    ] {
        assert_eq!(reason(built_in(), &position(pieces), action(played)), words);
    }
    for rules in odd_tables() {
        assert!(
            wander_by(&rules, 1, 150)
                .into_iter()
                .all(|(position, action)| reason(&rules, &position, action).len() <= 25)
        );
    }
}

#[test]
fn a_review_follows_the_game_to_its_winner_and_blames_the_weaker_side() {
    let game = play(Army::Skirmish.rules(), [1, 4], 2);
    let [red, blue] = Side::BOTH.map(Side::seat);
    let review = Strateq::review(&game, &AtomicBool::new(false)).unwrap();
    assert_eq!([review.chances.len(), review.race.len()], [game.turns().len() + 1; 2]);
    assert_eq!(review.chances.last().unwrap().0, [0.0, 1.0, 0.0, 0.0]);
    assert!(review.accuracy[red] < review.accuracy[blue] && review.mistakes[0].seat == red);
    for mistake in review.mistakes {
        assert_eq!(game.rules().check(&game.position_after(mistake.turn), (), mistake.better), Ok(()));
        assert_ne!(game.turns()[mistake.turn].action, Some(mistake.better));
    }
    assert_eq!(Strateq::review(&game, &AtomicBool::new(true)), None);
}
