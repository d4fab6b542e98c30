//! Tests of the variables that a routine sees, the services that it calls and the actions that it takes.

use std::sync::Arc;

use parking_lot::Mutex;

use super::Routine;
use crate::game::{Question, Rules};
use crate::strateq::rules::testing::{action, odd_tables, position, wander_by};
use crate::strateq::rules::{Action, Position, Square, Squares, Strateq};
use crate::strateq::ruleset::built_in;

/// Runs a routine, and returns its action or error with the lines that it printed. In `source`, `|` is a line break.
fn run_by(rules: &Strateq, position: &Position, source: &str) -> (Result<Action, String>, Vec<String>) {
    let lines = Arc::new(Mutex::new(Vec::new()));
    let printed = lines.clone();
    let print = Box::new(move |line: &str| printed.lock().push(line.trim().to_string()));
    let mut routine = Routine::new(&source.replace('|', "\n"), print).unwrap();
    let action = routine.act(&Question::new(rules, position, ()), 10_000_000).map_err(|error| error.to_string());
    (action, lines.lock().clone())
}

fn printed(position: &Position, source: &str) -> Vec<String> {
    run_by(built_in(), position, source).1
}

fn acted(position: &Position, source: &str) -> Result<Action, String> {
    run_by(built_in(), position, source).0
}

const PRINT_MARKS: &str =
    "For Y=0 To 11 : For X=0 To 11 : If Btst(4,OB(X,Y)) : Print X+16*Y; : End If : Next : Next : Print";

fn codes(squares: impl Iterator<Item = Square>) -> String {
    squares.map(|square| square.code().to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_variables_hold_what_the_player_protocol_sends() {
    let source = "Print TURN;OWN;NME;MONEY(0);MONEY(1);EMPDEAD(1);PRI(9);BOU(9);ARM(9);STR(9)|\
        For X=0 To 11 : For Y=0 To 11 : Print OB(X,Y); : Next : Next : Print|\
        For I=0 To 63 : For S=0 To 1 : Print SH(I,S);XY(I,S);ALF(I,S); : Next : Next : Print";
    for (position, _) in wander_by(built_in(), 3, 40).iter().step_by(13) {
        let sent = crate::strateq::protocol::variables::write(built_in(), position);
        let words =
            |values: Vec<&serde_json::Value>| values.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        let mut first = vec![&sent["TURN"], &sent["OWN"], &sent["NME"], &sent["MONEY"][0], &sent["MONEY"][1]];
        first.push(&sent["EMPDEAD"][1]);
        first.extend(["PRI", "BOU", "ARM", "STR"].map(|name| &sent[name][9]));
        let objects = (0..144).map(|nth| &sent["OB"][nth / 12][nth % 12]).collect();
        let pieces = (0..128).flat_map(|nth| ["SH", "XY", "ALF"].map(|name| &sent[name][nth / 2][nth % 2])).collect();
        assert_eq!(printed(position, source), [first, objects, pieces].map(words));
    }
}

#[test]
fn movement_marks_the_legal_moves_and_targets_of_either_side_under_any_table() {
    let source = format!(
        "For S=0 To 1 : For I=0 To 63 : If SH(I,S)|PX=XY(I,S) mod 16 : PY=XY(I,S)/16 : NUM=SH(I,S)-1|\
         FLUSHBOARD : Gosub MOVEMENT|{PRINT_MARKS}|End If : Next : Next"
    );
    for rules in odd_tables() {
        for (position, _) in wander_by(&rules, 5, 90).iter().step_by(29) {
            let pieces = crate::strateq::rules::Side::BOTH.into_iter().flat_map(|side| position.pieces(side));
            for (piece, line) in pieces.zip(run_by(&rules, position, &source).1) {
                let marks = line.split_whitespace().map(|code| Square::from_code(code.parse().unwrap()).unwrap());
                let (attacks, moves): (Vec<_>, Vec<_>) =
                    marks.partition(|&at| position.covered(!piece.side).contains(at));
                let (mut legal_moves, mut legal_targets) = (Squares::NONE, Squares::NONE);
                rules.destinations(position, piece, |to| legal_moves |= Squares::of(to));
                rules.targets(position, piece, |victim| legal_targets |= Squares::of(victim.at));
                let victims = attacks.into_iter().map(|at| Squares::of(position.piece_at(at).unwrap().at));
                assert_eq!(codes(moves.into_iter()), codes(legal_moves), "{piece:?}");
                assert_eq!(codes(victims.fold(Squares::NONE, |all, one| all | one)), codes(legal_targets), "{piece:?}");
            }
        }
    }
}

#[test]
fn movement_reads_the_board_as_the_routine_has_left_it_and_keeps_earlier_marks() {
    let source =
        format!("AVAIL[0,0] : LONGAVAIL[1,0] : OB(4,7)=NME : OB(5,8)=NME : PX=4 : PY=9 : Gosub MOVEMENT|{PRINT_MARKS}");
    assert_eq!(printed(&built_in().start(1), &source), ["0 1 132 133"]);
}

#[test]
fn movement_without_a_piece_is_a_fault() {
    let fault = acted(&built_in().start(1), "PX=5 : PY=5|Gosub MOVEMENT").unwrap_err();
    assert_eq!(fault, "line 2: PX,PY is 5,5, where OB shows no Soldier, in `Gosub MOVEMENT`");
}

#[test]
fn is_wh_and_whatpiece_tell_what_covers_a_square() {
    let source = "For X=2 To 4 : WHATPIECE[X,5] : PIC[-1,X,5,0] : Print Fn IS(X,5);FnWH(X,5);N : Next";
    assert_eq!(printed(&position("Sa9 sa2 bc6"), source), ["4 1 1", "4 2 1", "8 0-1"]);
}

#[test]
fn the_first_action_ends_the_turn() {
    let start = built_in().start(1);
    let (moved, lines) = run_by(built_in(), &start, "PX=4 : PY=9 : QX=4 : QY=7 : Gosub MOVE : Print 1");
    assert_eq!((moved, lines.len()), (Ok(action("e10 to e8")), 0));
}

#[test]
fn newpiece_buys() {
    let mut rich = position("Ff11 sa2");
    rich.money = [25, 0];
    assert!(matches!(acted(&rich, "NEWPIECE[9,4,10]"), Ok(Action::Build { .. })));
    assert!(acted(&rich, "MONEY(0)=99 : NEWPIECE[10,3,10]").unwrap_err().contains("it costs 40, and you have 25"));
}

#[test]
fn a_killer_lands_on_the_square_that_it_struck() {
    let mut fought = 0;
    for (position, _) in wander_by(built_in(), 2, 200) {
        for legal in built_in().actions(&position) {
            let Action::Fight { from, target, lands } = legal else { continue };
            let (size, victim) = (position.piece_at(from).unwrap().size, position.piece_at(target).unwrap());
            for struck in Squares::under(size, lands) & victim.body() {
                let source =
                    format!("PX={} : PY={} : EX={} : EY={} : Gosub FIGHT", from.x(), from.y(), struck.x(), struck.y());
                let Ok(Action::Fight { lands, .. }) = acted(&position, &source) else { panic!("{source}") };
                assert!(Squares::under(size, lands).contains(struck));
                fought += 1;
            }
        }
    }
    assert!(fought > 50);
}

#[test]
fn an_action_is_judged_in_the_real_position() {
    let fault = acted(&built_in().start(1), "OB(5,5)=OWN : PX=5 : PY=5 : QX=5 : QY=4|Gosub MOVE").unwrap_err();
    assert_eq!(
        fault,
        "line 2: illegal action (5,5 = f6 to 5,4 = f5): no piece of yours is placed at f6, in `Gosub MOVE`"
    );
}

#[test]
fn ending_without_an_action_is_a_fault() {
    assert!(acted(&built_in().start(1), "A=1|End|A=2").unwrap_err().starts_with("line 2: the routine ended without"));
}

#[test]
fn rnd_depends_on_the_position_alone() {
    let draws = |seed| printed(&built_in().start(seed), "Print Rnd(99999) : Randomize Timer : Print Rnd(99999)");
    assert_eq!(draws(1), draws(1));
    assert!(draws(1).iter().zip(draws(2)).all(|(one, other)| *one != other));
}
