//! Tests of a session's turn order, undo and redo, seat changes and resignations.

use std::cell::RefCell;
use std::rc::Rc;

use super::*;
use crate::game::testing::{Dash, ONE, TWO, dash, die};
use crate::game::{Die, Name, Outcome, Role, SeededDice, StatedDice, TURN_LIMIT};

/// An occupant that answers when the test says so.
#[derive(Clone, Default)]
struct Puppet(Rc<RefCell<Strings>>);

#[derive(Default)]
struct Strings {
    asked: Option<Die>,
    answer: Option<Result<Reply<u8>, Fault>>,
}

impl Puppet {
    fn asked(&self) -> Option<u8> {
        self.0.borrow().asked.map(Die::pips)
    }

    fn says(&self, answer: Result<Reply<u8>, Fault>) {
        self.0.borrow_mut().answer = Some(answer);
    }

    fn moves(&self, session: &mut Session<Dash>, steps: u8) {
        self.says(Ok(steps.into()));
        assert!(session.poll());
        session.proceed();
    }
}

impl Occupant<Dash> for Puppet {
    fn ask(&mut self, _: &Game<Dash>, roll: Die) {
        self.0.borrow_mut().asked = Some(roll);
    }

    fn answer(&mut self) -> Option<Result<Reply<u8>, Fault>> {
        self.0.borrow_mut().answer.take()
    }

    fn withdraw(&mut self) {
        self.0.take();
    }
}

/// Starts a session with these `rolls`, a person in the first seat and a computer player in the second.
fn sit(rolls: &[u64], policy: Policy) -> (Session<Dash>, Puppet) {
    let puppet = Puppet::default();
    let dice = StatedDice { stated: rolls.iter().copied().map(die).collect(), afterwards: SeededDice::new(0) };
    let occupants = PerSeat([None, Some(Box::new(puppet.clone()) as _), None, None]);
    let mut session = Session::new(dash(&[Entrant::HUMAN, Entrant::level(1)]), Box::new(dice), occupants, policy);
    session.resume();
    (session, puppet)
}

#[test]
fn a_seat_answers_when_it_can_and_its_move_waits_to_be_shown() {
    let (mut session, computer) = sit(&[3, 5, 2], Policy::LENIENT);
    assert_eq!((session.awaiting(), computer.asked()), (&Awaiting::Move, None));
    session.play(3).unwrap();
    assert_eq!((session.poll(), computer.asked()), (false, Some(5)));
    assert!(session.play(1).is_err(), "nobody moves for the computer");
    computer.says(Ok(Reply { comment: Some("Watch\nthis".into()), ..4.into() }));
    assert!(session.poll() && session.game().turns().len() == 1);
    session.proceed();
    assert_eq!((session.game().position().places.0, session.roll()), ([3, 4, 0, 0], die(2)));
    assert_eq!(session.game().comments(), [Comment { after: 2, seat: Some(TWO), text: "Watch this".into() }]);
    assert_eq!(session.take_events(), [Event::Turn(1), Event::Turn(2)]);
}

#[test]
fn a_skip_asks_nobody() {
    let (mut session, computer) = sit(&[1, 1, 6], Policy::LENIENT);
    for _ in 0..2 {
        assert_eq!((session.awaiting(), computer.asked()), (&Awaiting::Proceed(None), None));
        session.proceed();
    }
    assert_eq!(session.awaiting(), &Awaiting::Move);
}

#[test]
fn an_illegal_move_is_refused_from_anybody() {
    let (mut session, computer) = sit(&[2, 2], Policy::LENIENT);
    assert!(session.play(3).is_err() && session.take_events().is_empty());
    session.play(2).unwrap();
    computer.moves(&mut session, 3);
    assert_eq!(session.awaiting(), &Awaiting::StandIn(Fault("moved illegally: that is too far".into())));
}

#[test]
fn a_seat_that_fails_is_handed_over_and_the_record_says_so() {
    let (mut session, computer) = sit(&[2, 4], Policy::LENIENT);
    session.play(2).unwrap();
    computer.says(Err(Fault("has crashed".into())));
    session.poll();
    session.hand_over(TWO, Entrant::HUMAN, None);
    assert_eq!((session.awaiting(), session.roll(), session.game().aids), (&Awaiting::Move, die(4), Aids::SUBSTITUTES));
}

#[test]
fn a_seat_that_passes_from_one_person_to_another_by_way_of_no_name_has_changed_hands() {
    let (mut session, _computer) = sit(&[2, 4], Policy::LENIENT);
    session.hand_over(ONE, Entrant::person(Name::new("Anna").ok()), None);
    session.play(2).unwrap();
    assert_eq!(session.game().aids, Aids::empty());
    for name in [None, Name::new("Bob").ok()] {
        session.hand_over(ONE, Entrant::person(name), None);
    }
    assert_eq!(session.game().aids, Aids::SUBSTITUTES);
}

#[test]
fn undo_passes_over_other_seats_and_skips_to_the_same_roll_and_redo_returns() {
    let (mut session, computer) = sit(&[3, 5, 1, 2, 6], Policy::LENIENT);
    session.play(3).unwrap();
    computer.says(Ok(Reply { comment: Some("Ha".into()), ..5.into() }));
    session.poll();
    session.proceed();
    session.proceed();
    computer.moves(&mut session, 2);
    let before = session.game().clone();
    session.undo();
    assert_eq!((session.game().turns().len(), session.roll(), session.can_undo()), (0, die(3), false));
    session.redo();
    assert_eq!((session.game().turns(), session.game().comments()), (before.turns(), before.comments()));
    assert_eq!((session.roll(), session.can_redo(), session.game().aids), (die(6), false, Aids::UNDO));
}

#[test]
fn only_another_move_ends_what_could_be_redone() {
    for (steps, can_redo) in [(3, true), (2, false)] {
        let (mut session, computer) = sit(&[3, 5], Policy::LENIENT);
        session.play(3).unwrap();
        computer.moves(&mut session, 5);
        session.undo();
        session.play(steps).unwrap();
        assert_eq!(session.can_redo(), can_redo);
    }
}

#[test]
fn undoing_and_adjourning_withdraw_the_question() {
    for leave in [Session::undo, Session::adjourn] {
        let (mut session, computer) = sit(&[3, 5], Policy::LENIENT);
        session.play(3).unwrap();
        leave(&mut session);
        assert_eq!(computer.asked(), None);
        computer.says(Ok(5.into()));
        assert!(!session.poll());
    }
}

#[test]
fn the_policy_decides_on_undo_and_hints_and_the_game_remembers_them() {
    for (policy, aids) in
        [(Policy::LENIENT, Aids::HINTS | Aids::UNDO), (Policy { undo: false, hints: false }, Aids::empty())]
    {
        let (mut session, _) = sit(&[3, 5], policy);
        assert_eq!(session.take_hint(), policy.hints);
        session.play(3).unwrap();
        assert!(!session.take_hint(), "it is the computer's turn");
        session.undo();
        assert_eq!((session.game().turns().is_empty(), session.game().aids), (policy.undo, aids));
    }
}

#[test]
fn the_end_is_announced_after_its_turn() {
    let (mut session, _) = sit(&[6, 1, 4], Policy::LENIENT);
    session.play(6).unwrap();
    session.proceed();
    session.take_events();
    session.play(4).unwrap();
    assert_eq!((session.take_events(), session.awaiting()), (vec![Event::Turn(3), Event::Ended], &Awaiting::Nothing));
}

#[test]
fn resigning_loses_and_an_undo_takes_back_nothing_else() {
    let (mut session, computer) = sit(&[3, 5, 2], Policy::LENIENT);
    session.play(3).unwrap();
    computer.moves(&mut session, 5);
    session.end(Ending::Resigned(ONE)).unwrap();
    assert_eq!(session.game().outcome(), Some(Outcome::Won(TWO)));
    assert!(session.end(Ending::Resigned(TWO)).is_err());
    session.undo();
    assert_eq!((session.game().turns().len(), session.awaiting()), (2, &Awaiting::Move));
}

#[test]
fn whoever_moves_for_an_absent_player_takes_its_place_in_the_record() {
    let game = dash(&[Role::Absent(crate::game::Origin::Command("./program".into())).into(), Entrant::HUMAN]);
    let dice = StatedDice { stated: vec![die(2)], afterwards: SeededDice::new(0) };
    let mut session = Session::new(game, Box::new(dice), PerSeat::default(), Policy::LENIENT);
    session.resume();
    assert!(session.take_events().is_empty() && !session.game().entrants[ONE].is_human());
    session.play(2).unwrap();
    assert_eq!(session.game().entrants[ONE], Entrant::HUMAN);
}

#[test]
fn only_computers_draw_at_the_turn_limit() {
    let mut game = dash(&[Entrant::level(1), Entrant::level(1)]);
    while game.outcome().is_none() {
        game.play(die(1), None).unwrap();
    }
    assert_eq!((game.turns().len(), game.outcome()), (TURN_LIMIT, Some(Outcome::Drawn)));
    let dice = StatedDice { stated: vec![die(2); TURN_LIMIT + 1], afterwards: SeededDice::new(0) };
    let mut session = Session::new(game, Box::new(dice), PerSeat::default(), Policy::LENIENT);
    session.hand_over(TWO, Entrant::HUMAN, None);
    assert_eq!(session.awaiting(), &Awaiting::Move);
}

#[test]
fn a_resignation_that_is_accepted_ends_the_game_until_that_is_undone() {
    let (mut session, computer) = sit(&[3, 5], Policy::LENIENT);
    let resign = |session: &mut Session<Dash>| {
        computer.says(Ok(Reply { resigns: true, ..4.into() }));
        assert!(session.poll());
    };
    session.play(3).unwrap();
    resign(&mut session);
    assert_eq!(session.game().ending(), None);
    session.answer_resignation(true);
    assert_eq!((session.game().ending(), session.game().turns().len()), (Some(&Ending::Resigned(TWO)), 1));
    assert_eq!(session.take_events(), [Event::Turn(1), Event::Ended]);
    session.undo();
    resign(&mut session);
    session.proceed();
    assert_eq!((session.game().ending(), session.game().turns().len()), (None, 2));
}

#[test]
fn a_resignation_that_is_declined_is_not_offered_again() {
    let (mut session, computer) = sit(&[2, 2, 2, 2], Policy::LENIENT);
    let giving_up = || Reply { resigns: true, ..1.into() };
    session.play(1).unwrap();
    computer.says(Ok(giving_up()));
    session.poll();
    assert_eq!(session.awaiting(), &Awaiting::Resignation(giving_up()));
    session.answer_resignation(false);
    session.proceed();
    session.play(1).unwrap();
    computer.says(Ok(giving_up()));
    session.poll();
    assert_eq!(session.awaiting(), &Awaiting::Proceed(Some(giving_up())));
}
