use proptest::prelude::*;

use super::testing::{action, position, square, wander};
use super::*;
use crate::game::{Outcome, Random, Rules};
use crate::strateq::ruleset::built_in;

fn sorted(mut squares: Vec<Square>) -> String {
    squares.sort();
    squares.iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
}

/// Where the first piece named can move.
fn destinations(words: &str) -> String {
    let (position, mut found) = (position(words), Vec::new());
    built_in().destinations(&position, position.piece(Side::Red, 0).unwrap(), |to| found.push(to));
    sorted(found)
}

/// What the first piece named can fight.
fn targets(words: &str) -> String {
    let (position, mut found) = (position(words), Vec::new());
    built_in().targets(&position, position.piece(Side::Red, 0).unwrap(), |target| found.push(target.at));
    sorted(found)
}

fn sites(words: &str, kind: Kind) -> String {
    let mut found = Vec::new();
    built_in().sites(&position(words), kind, |at| found.push(at));
    sorted(found)
}

fn with_money(money: u16, words: &str) -> Position {
    let mut position = position(words);
    position.money = [money; 2];
    position
}

/// Plays Red's actions, with Blue passing between them.
fn play(mut position: Position, actions: &[&str]) -> Position {
    for text in actions {
        position.to_move = Side::Red;
        built_in().check(&position, (), action(text)).unwrap();
        position = built_in().after(&position, Some(action(text)));
    }
    position
}

fn refusal(position: &Position, text: &str) -> String {
    built_in().check(position, (), action(text)).unwrap_err().0
}

#[test]
fn each_side_starts_with_ten_money_and_sixteen_mirrored_pieces() {
    let start = built_in().start(1);
    assert_eq!((start.to_move, start.money), (Side::Red, [10, 10]));
    let letters: String = start.pieces(Side::Red).map(|piece| built_in().stats(piece.kind).letter).collect();
    assert_eq!(letters, "KYEMIFQWWQSSSSSS");
    assert_eq!(start.pieces(Side::Blue).count(), 16);
    for (red, blue) in start.pieces(Side::Red).zip(start.pieces(Side::Blue)) {
        assert_eq!(red.kind, blue.kind);
        assert_eq!(sorted(red.squares().map(Square::mirrored).collect()), sorted(blue.squares().collect()));
    }
}

#[test]
fn the_seed_scatters_two_of_each_chip_and_mirrors_them() {
    let start = built_in().start(7);
    let mut red: Vec<_> = Square::all().filter(|s| s.y() < 6).filter_map(|s| Some((start.chip(s)?, s.y()))).collect();
    red.sort();
    assert_eq!(red.iter().map(|(chip, _)| chip.number()).collect::<Vec<_>>(), [1, 1, 2, 2, 3, 3, 4, 4]);
    assert!(red.iter().all(|&(_, y)| y >= 4));
    assert!(Square::all().all(|square| start.chip(square) == start.chip(square.mirrored())));
    assert_ne!(start, built_in().start(8));
}

#[test]
fn every_type_has_its_pattern_and_no_edge_wraps() {
    for (pieces, reached) in [
        ("Sa1", "b1 a2 b2"),
        ("El12", "k11 l11 k12"),
        ("Wa1", "b1 c1 a2 b2 a3 c3"),
        ("Ml1", "j1 k1 k2 l2 j3 l3"),
        ("Ia1", "b2 c3 d4 e5 f6 g7 h8 i9 j10 k11 l12"),
        ("Ya1 Sa2", "b1 c1 d1 e1 f1 g1 h1 i1 j1 k1 l1"),
        ("Qa1", "c2 b3"),
        ("Pa1", "c2 d2 b3 b4"),
        ("Ra1", "b1 c1 d1 a2 b2 a3 c3 a4 d4"),
        ("La1 Sb1", "a2 b2 a3 c3 a4 d4 a5 e5"),
        ("Ba1", "b1 c1 d1 e1 f1 g1 a2 a3 a4 a5 a6 a7"),
        ("Dk12", "h9 k9 i10 k10 j11 k11 h12 i12 j12"),
        ("Va1", "b1 c1 a2 b2 a3 c3"),
        ("Ke5", ""),
        ("Fe5", ""),
    ] {
        assert_eq!(destinations(pieces), reached, "{pieces}");
    }
}

#[test]
fn a_line_ends_at_the_first_piece_of_either_side() {
    assert_eq!(destinations("Ya1 Sc1 sa4"), "b1 a2 a3");
    assert_eq!(targets("Ya1 Sc1 sd1 sa4 sa5"), "a4");
}

#[test]
fn the_wraith_goes_through_pieces_whose_squares_count() {
    assert_eq!(destinations("Ra1 Sb1 sc1 Sa2 Sa3 Sa4 Sb2"), "d1 c3 d4");
    assert_eq!(targets("Ra1 Sb1 sc1 sd1 se1"), "c1 d1");
}

#[test]
fn a_leap_ignores_what_lies_between() {
    assert_eq!(destinations("Qa1 Sb1 Sa2 Sb2 Sc2"), "b3");
    assert_eq!(targets("Qa1 Sb1 Sa2 Sb2 sc2"), "c2");
}

#[test]
fn chips_are_taken_where_a_piece_stops_and_stay_where_it_passes() {
    let after = play(position("Ya1 4a2 3a3"), &["a1 to a3"]);
    assert_eq!((after.money, after.chip(square("a2"))), ([6, 0], Chip::new(4)));
    assert_eq!(play(after, &["a3 to b3"]).chip(square("a3")), None);
    assert_eq!(play(position("Ba1 1a3 2b3"), &["a1 to a3"]).money, [6, 0]);
}

#[test]
fn a_piece_that_touches_an_enemy_may_fight_but_not_move() {
    assert_eq!((destinations("We5 sf6 se3"), targets("We5 sf6 se3")), (String::new(), "e3 f6".into()));
    assert_eq!(refusal(&position("We5 sf6"), "e5 to e4"), "the Warrior is held by an enemy");
}

#[test]
fn a_held_piece_may_be_unable_to_hit_what_holds_it() {
    assert!(!built_in().can_move(&position("Ie5 se6"), ()));
}

#[test]
fn buildings_do_not_hold() {
    assert_eq!(destinations("Sa1 fb1"), "a2");
}

#[test]
fn ships_hold_and_are_never_held() {
    assert_eq!(destinations("Sd5 ba4 bb6"), "");
    assert_eq!(destinations("Va1 sa2"), "b1 c1 b2 c3");
}

#[test]
fn a_ship_fires_through_a_gap_that_it_cannot_pass() {
    assert_eq!(destinations("Ba1 Sc1 Sa3 sb6"), "a2");
    assert_eq!(targets("Ba1 Sc1 Sa3 sb6"), "b6");
}

#[test]
fn attacker_and_target_make_one_action_however_many_lines_join_them() {
    assert_eq!(targets("De5 fe7"), "e7");
}

#[test]
fn any_square_of_a_target_can_be_hit() {
    assert_eq!(targets("Yl2 ka1"), "a1");
}

#[test]
fn a_fight_costs_the_target_armour_and_the_attacker_nothing() {
    let before = position("Wa1 ea3");
    let after = play(before.clone(), &["a1 fights a3"]);
    assert_eq!(after.piece_at(square("a1")), before.piece_at(square("a1")));
    assert_eq!((after.piece_at(square("a3")).unwrap().armour, after.money), (7, [0, 0]));
}

#[test]
fn a_target_without_armour_is_removed_and_pays_its_bounty() {
    let after = play(position("La1 ba3"), &["a1 fights a3"; 2]);
    assert_eq!((after.piece_at(square("b3")), after.money, after.dead_imperials), (None, [5, 0], [0, 0]));
}

#[test]
fn building_needs_squares_by_the_building_with_neither_piece_nor_chip() {
    assert_eq!(sites("Fa1 Sc1 2c2 Kk11", Kind::Soldier), "a3 b3 c3");
    assert_eq!(sites("Kc1 Sb3 1f1", Kind::Battleship), "a1 a2 e2 c3 d3 e3");
    assert_eq!(sites("Fa1 Fd1", Kind::Soldier), "c1 f1 c2 f2 a3 b3 c3 d3 e3 f3");
}

#[test]
fn the_factory_builds_small_pieces_the_dock_ships_and_nothing_builds_the_rest() {
    let built = |words| {
        let actions = built_in().actions(&with_money(99, words)).into_iter();
        let mut types: Vec<_> = actions
            .filter_map(|a| if let Action::Build { kind, .. } = a { Some(kind.index()) } else { None })
            .collect();
        types.dedup();
        types
    };
    assert_eq!(built("Fe5 ka11"), [0, 1, 2, 3, 4, 5, 8, 9]);
    assert_eq!(built("Ke5 fa11"), [10, 11, 12]);
}

#[test]
fn a_new_piece_costs_its_price_and_takes_the_lowest_unused_number() {
    let mut before = with_money(6, "Fa1 Sh1 Sh2");
    before.lift(square("h1"));
    assert_eq!(refusal(&before, "build YANG c1"), "it costs 8, and you have 6");
    let after = play(before, &["build Warrior c1", "c1 to c3"]);
    assert_eq!(after.piece(Side::Red, 1), Some(built_in().new_piece(Side::Red, Kind::Warrior, square("c3"))));
    assert_eq!(after.money, [0, 6]);
}

#[test]
fn a_side_with_64_pieces_cannot_build() {
    let soldiers: String = Square::all().skip(48).take(62).map(|square| format!(" S{square}")).collect();
    let full = play(with_money(9, &format!("Fa1{soldiers}")), &["build Soldier c1"]);
    let full = built_in().after(&full, None);
    assert_eq!(refusal(&full, "build Soldier c2"), "a side has at most 64 pieces");
}

#[test]
fn losing_both_imperials_loses_at_once() {
    let one = play(position("Va1 ea3 mc3"), &["a1 fights a3"; 2]);
    assert_eq!((one.dead_imperials, built_in().outcome(&one)), ([0, 1], None));
    assert_eq!(built_in().outcome(&play(one, &["a1 fights c3"; 2])), Some(Outcome::Won(Side::Red.seat())));
}

#[test]
fn a_hundred_turns_without_a_fight_are_a_draw() {
    let late = (0..99).fold(position("Wa1 ea3"), |position, _| built_in().after(&position, None));
    assert_eq!(built_in().outcome(&late), None);
    assert_eq!(built_in().outcome(&play(late.clone(), &["a1 to b1"])), Some(Outcome::Drawn));
    assert_eq!(play(late, &["a1 fights a3"]).quiet, 0);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        failure_persistence: None,
        rng_seed: prop::test_runner::RngSeed::Fixed(1993),
        ..ProptestConfig::default()
    })]

    #[test]
    fn pieces_cover_exactly_their_footprints(seed: u64) {
        for (position, _) in wander(seed, 300) {
            let mut covered = [None; 256];
            for piece in Side::BOTH.into_iter().flat_map(|side| position.pieces(side)) {
                prop_assert!((1..=built_in().stats(piece.kind).armour).contains(&piece.armour));
                for square in piece.squares() {
                    prop_assert!(square.x() < 12 && square.y() < 12);
                    prop_assert_eq!(covered[square.index()].replace(piece), None);
                }
            }
            prop_assert!(Square::all().all(|square| position.piece_at(square) == covered[square.index()]));
        }
    }

    #[test]
    fn money_comes_from_chips_and_bounties_and_goes_on_prices(seed: u64) {
        let chips = |p: &Position| Square::all().filter_map(|s| p.chip(s)).map(|c| 2 * u16::from(c.number())).sum::<u16>();
        let total = |p: &Position, side, figure: fn(&Stats) -> u8| {
            p.pieces(side).map(|piece| u16::from(figure(built_in().stats(piece.kind)))).sum::<u16>()
        };
        for (before, action) in wander(seed, 300) {
            let (after, side) = (built_in().after(&before, Some(action)), before.to_move);
            let earned = chips(&before) - chips(&after) + total(&before, !side, |s| s.bounty) - total(&after, !side, |s| s.bounty);
            let spent = total(&after, side, |s| s.price) - total(&before, side, |s| s.price);
            prop_assert_eq!(after.money[side], before.money[side] + earned - spent);
            prop_assert_eq!(after.money[!side], before.money[!side]);
        }
    }

    #[test]
    fn no_action_is_listed_twice_and_a_refusal_has_a_reason(seed: u64) {
        let (squares, mut dice) = (Square::all().collect::<Vec<_>>(), Random::new(seed));
        for (position, _) in wander(seed, 100) {
            let listed = built_in().actions(&position);
            prop_assert!(listed.iter().enumerate().all(|(n, action)| !listed[..n].contains(action)));
            let (from, to, kind) = (squares[dice.below(144)], squares[dice.below(144)], Kind::ALL[dice.below(15)]);
            for action in [Action::Move { from, to }, Action::Fight { from, target: to }, Action::Build { kind, at: to }] {
                match built_in().check(&position, (), action) {
                    Ok(()) => prop_assert!(listed.contains(&action)),
                    Err(why) => prop_assert!(!listed.contains(&action) && !why.0.is_empty()),
                }
            }
        }
    }
}
