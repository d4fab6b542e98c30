//! Tests of the Classic army, whose table leaves every rule option at its default.

use super::*;

const RULES: Rulebook = Rulebook(Army::Classic);

#[test]
fn each_side_starts_with_ten_money_and_sixteen_mirrored_pieces() {
    let start = RULES.get().start(1);
    assert_eq!((start.to_move, start.money), (Side::Cyan, [10, 10]));
    let letters: String = start.pieces(Side::Cyan).map(|piece| RULES.get().stats(piece.kind).letter).collect();
    assert_eq!(letters, "KYEMIFQWWQSSSSSS");
    assert_eq!(start.pieces(Side::Purple).count(), 16);
    for (cyan, purple) in start.pieces(Side::Cyan).zip(start.pieces(Side::Purple)) {
        assert_eq!(cyan.kind, purple.kind);
        assert_eq!(sorted(cyan.squares().map(Square::mirrored).collect()), sorted(purple.squares().collect()));
    }
}

#[test]
fn the_seed_scatters_two_of_each_chip_and_mirrors_them() {
    let start = RULES.get().start(7);
    let mut upper: Vec<_> = Square::all().filter(|s| s.y() < 6).filter_map(|s| Some((start.chip(s)?, s.y()))).collect();
    upper.sort();
    assert_eq!(upper.iter().map(|(chip, _)| chip.number()).collect::<Vec<_>>(), [1, 1, 2, 2, 3, 3, 4, 4]);
    assert!(upper.iter().all(|&(_, y)| y >= 4));
    assert!(Square::all().all(|square| start.chip(square) == start.chip(square.mirrored())));
    assert_ne!(start, RULES.get().start(8));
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
        assert_eq!(RULES.destinations(pieces), reached, "{pieces}");
    }
}

#[test]
fn a_line_ends_at_the_first_piece_of_either_side() {
    assert_eq!(RULES.destinations("Ya1 Sc1 sa4"), "b1 a2 a3");
    assert_eq!(RULES.targets("Ya1 Sc1 sd1 sa4 sa5"), "a4");
}

#[test]
fn the_wraith_goes_through_pieces_whose_squares_count() {
    assert_eq!(RULES.destinations("Ra1 Sb1 sc1 Sa2 Sa3 Sa4 Sb2"), "d1 c3 d4");
    assert_eq!(RULES.targets("Ra1 Sb1 sc1 sd1 se1"), "c1 d1");
}

#[test]
fn a_leap_ignores_what_lies_between() {
    assert_eq!(RULES.destinations("Qa1 Sb1 Sa2 Sb2 Sc2"), "b3");
    assert_eq!(RULES.targets("Qa1 Sb1 Sa2 Sb2 sc2"), "c2");
}

#[test]
fn chips_are_taken_where_a_piece_stops_and_stay_where_it_passes() {
    let after = RULES.play(RULES.position("Ya1 4a2 3a3"), &["a1 to a3"]);
    assert_eq!((after.money, after.chip(square("a2"))), ([6, 0], Chip::new(4)));
    assert_eq!(RULES.play(after, &["a3 to b3"]).chip(square("a3")), None);
    assert_eq!(RULES.play(RULES.position("Ba1 1a3 2b3"), &["a1 to a3"]).money, [6, 0]);
}

#[test]
fn a_piece_that_touches_an_enemy_may_fight_but_not_move() {
    assert_eq!((RULES.destinations("We5 sf6 se3"), RULES.targets("We5 sf6 se3")), (String::new(), "e3 f6".into()));
    assert_eq!(RULES.refusal(&RULES.position("We5 sf6"), "e5 to e4"), "the Warrior is held by an enemy");
}

#[test]
fn a_held_piece_may_be_unable_to_hit_what_holds_it() {
    assert!(!RULES.get().can_move(&RULES.position("Ie5 se6"), ()));
}

#[test]
fn buildings_do_not_hold() {
    assert_eq!(RULES.destinations("Sa1 fb1"), "a2");
}

#[test]
fn ships_hold_and_are_never_held() {
    assert_eq!(RULES.destinations("Sd5 ba4 bb6"), "");
    assert_eq!(RULES.destinations("Va1 sa2"), "b1 c1 b2 c3");
}

#[test]
fn a_ship_fires_through_a_gap_that_it_cannot_pass() {
    assert_eq!(RULES.destinations("Ba1 Sc1 Sa3 sb6"), "a2");
    assert_eq!(RULES.targets("Ba1 Sc1 Sa3 sb6"), "b6");
}

#[test]
fn attacker_and_target_make_one_action_however_many_lines_join_them() {
    assert_eq!(RULES.targets("De5 fe7"), "e7");
}

#[test]
fn any_square_of_a_target_can_be_hit() {
    assert_eq!(RULES.targets("Yl2 ka1"), "a1");
}

#[test]
fn a_fight_costs_the_target_armour_and_the_attacker_nothing() {
    let before = RULES.position("Wa1 ea3");
    let after = RULES.play(before.clone(), &["a1 fights a3"]);
    assert_eq!(after.piece_at(square("a1")), before.piece_at(square("a1")));
    assert_eq!((after.piece_at(square("a3")).unwrap().armour, after.money), (7, [0, 0]));
}

#[test]
fn a_target_without_armour_is_removed_and_pays_its_bounty() {
    let after = RULES.play(RULES.position("La1 ba3"), &["a1 fights a3"; 2]);
    assert_eq!((after.piece_at(square("b3")), after.money, after.dead_imperials), (None, [5, 0], [0, 0]));
}

#[test]
fn building_needs_squares_by_the_building_with_neither_piece_nor_chip() {
    assert_eq!(RULES.sites("Fa1 Sc1 2c2 Kk11", Kind::Soldier), "a3 b3 c3");
    assert_eq!(RULES.sites("Kc1 Sb3 1f1", Kind::Battleship), "a1 a2 e2 c3 d3 e3");
    assert_eq!(RULES.sites("Fa1 Fd1", Kind::Soldier), "c1 f1 c2 f2 a3 b3 c3 d3 e3 f3");
}

#[test]
fn the_factory_builds_small_pieces_the_dock_ships_and_nothing_builds_the_rest() {
    let built = |words| {
        let actions = RULES.get().actions(&RULES.with_money(99, words)).into_iter();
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
    let mut before = RULES.with_money(6, "Fa1 Sh1 Sh2");
    before.lift(square("h1"));
    assert_eq!(RULES.refusal(&before, "build YANG c1"), "it costs 8, and you have 6");
    let after = RULES.play(before, &["build Warrior c1", "c1 to c3"]);
    assert_eq!(after.piece(Side::Cyan, 1), Some(RULES.get().new_piece(Side::Cyan, Kind::Warrior, square("c3"))));
    assert_eq!(after.money, [0, 6]);
}

#[test]
fn a_side_with_64_pieces_cannot_build() {
    let soldiers: String = Square::all().skip(48).take(62).map(|square| format!(" S{square}")).collect();
    let full = RULES.play(RULES.with_money(9, &format!("Fa1{soldiers}")), &["build Soldier c1"]);
    let full = RULES.get().after(&full, None);
    assert_eq!(RULES.refusal(&full, "build Soldier c2"), "a side has at most 64 pieces");
}

#[test]
fn losing_both_imperials_loses_at_once() {
    let one = RULES.play(RULES.position("Va1 ea3 mc3"), &["a1 fights a3"; 2]);
    assert_eq!((one.dead_imperials, RULES.get().outcome(&one)), ([0, 1], None));
    assert_eq!(RULES.get().outcome(&RULES.play(one, &["a1 fights c3"; 2])), Some(Outcome::Won(Side::Cyan.seat())));
}

#[test]
fn a_hundred_turns_without_a_fight_are_a_draw() {
    let late = (0..99).fold(RULES.position("Wa1 ea3"), |position, _| RULES.get().after(&position, None));
    assert_eq!(RULES.get().outcome(&late), None);
    assert_eq!(RULES.get().outcome(&RULES.play(late.clone(), &["a1 to b1"])), Some(Outcome::Drawn));
    assert_eq!(RULES.play(late, &["a1 fights a3"]).quiet, 0);
}
