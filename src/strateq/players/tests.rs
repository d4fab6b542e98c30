use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::appraisal::Appraisal;
use super::*;
use crate::game::{Outcome, Rules};
use crate::strateq::rules::testing::{action, position, wander};
use crate::strateq::rules::{Position, Side};
use crate::strateq::ruleset::built_in;

fn answer(level: u8, position: &Position) -> Option<Action> {
    Strateq::built_in(level).choose(&Question::new(built_in(), position, ())).ok().map(|reply| reply.action)
}

#[test]
fn the_gain_of_an_action_is_the_change_in_the_score() {
    for (before, action) in wander(3, 400) {
        let (appraisal, after) = (Appraisal::new(built_in(), &before), built_in().after(&before, Some(action)));
        assert_eq!(appraisal.score(&before) + appraisal.gain(&before, action), -appraisal.score(&after));
    }
}

#[test]
fn every_level_takes_a_win_before_a_richer_prize() {
    let mut position = position("Va1 ea3 ld1 El12");
    position = built_in().after(&built_in().after(&position, Some(action("a1 fights a3"))), None);
    position.dead_imperials[Side::Blue] = 1;
    for level in 1..=Strateq::top_level() {
        assert_eq!(answer(level, &position), Some(action("a1 fights a3")), "level {level}");
    }
}

#[test]
fn level_3_leaves_a_guarded_chip_that_level_2_grabs() {
    let position = position("Re5 2e8 yl8");
    assert_eq!(answer(2, &position), Some(action("e5 to e8")));
    assert_ne!(answer(3, &position), Some(action("e5 to e8")));
}

#[test]
fn level_4_finds_a_fork() {
    assert_eq!(answer(4, &position("Qe5 ih8 ie9")), Some(action("e5 to f7")));
}

#[test]
fn an_answer_depends_on_the_position_alone() {
    let (mut veteran, history) = (Strateq::built_in(5), wander(2, 40));
    for (position, _) in history.iter().skip(36) {
        let reply = veteran.choose(&Question::new(built_in(), position, ())).unwrap();
        assert_eq!(Some(reply.action), answer(5, position));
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
fn a_middle_level_hunts_down_the_weakest_from_either_side() {
    for side in Side::BOTH {
        let mut position = built_in().start(5);
        while built_in().outcome(&position).is_none() {
            position = built_in().after(&position, answer(if position.to_move == side { 4 } else { 1 }, &position));
        }
        assert_eq!(built_in().outcome(&position), Some(Outcome::Won(side.seat())));
    }
}
