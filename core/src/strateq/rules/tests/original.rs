//! Tests of the Original army, which follows the rules of the 1995 game.

use std::fs;
use std::path::Path;

use super::*;
use crate::strateq::ruleset;

const RULES: Rulebook = Rulebook(Army::Original);

fn after(words: &str, actions: &[&str]) -> Position {
    RULES.play(RULES.position(words), actions)
}

fn armour_on(position: &Position, name: &str) -> Option<(Kind, u8)> {
    position.piece_at(square(name)).map(|piece| (piece.kind, piece.armour))
}

#[test]
fn the_figures_are_those_of_the_manual() {
    let figures = |figure: fn(&Stats) -> u8| RULES.get().types.each_ref().map(figure);
    assert_eq!(figures(|stats| stats.price), [3, 5, 10, 10, 12, 15, 0, 0, 20, 25, 40, 55, 70, 90, 0]);
    assert_eq!(figures(|stats| stats.strength), [1, 1, 2, 2, 3, 3, 2, 2, 5, 8, 10, 15, 22, 3, 0]);
    assert_eq!(figures(|stats| stats.armour), [1, 2, 3, 3, 3, 4, 5, 5, 3, 10, 14, 20, 28, 18, 40]);
    assert_eq!(figures(|stats| stats.bounty), [1, 2, 3, 3, 4, 5, 10, 10, 6, 6, 8, 10, 12, 14, 16]);
    assert_eq!(figures(|stats| stats.size as u8), [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 4]);
}

#[test]
fn cyan_begins_at_the_bottom_and_each_side_has_31_pieces_and_no_money() {
    let start = RULES.get().start(1);
    assert_eq!((start.to_move, start.money), (Side::Cyan, [0, 0]));
    assert!(start.pieces(Side::Cyan).all(|piece| piece.at.y() >= 9));
    for side in Side::BOTH {
        let counts = Kind::ALL.map(|kind| start.pieces(side).filter(|piece| piece.kind == kind).count());
        assert_eq!(counts, [12, 6, 2, 2, 4, 0, 1, 1, 0, 0, 2, 0, 0, 0, 1]);
    }
}

#[test]
fn every_other_square_starts_with_a_chip_nine_of_each_kind_a_half_and_mirrored() {
    let start = RULES.get().start(7);
    assert!(Square::all().all(|square| start.chip(square).is_some() != start.piece_at(square).is_some()));
    assert!(Square::all().all(|square| start.chip(square) == start.chip(square.mirrored())));
    assert!((1..=4).all(|kind| Square::all().filter(|&square| start.chip(square) == Chip::new(kind)).count() == 18));
    assert_ne!(start, RULES.get().start(8));
}

#[test]
fn a_soldier_moves_one_or_two_forward_on_any_turn_and_cannot_jump() {
    assert_eq!(RULES.destinations("Se6"), "e4 e5");
    assert_eq!(RULES.destinations("Se6 se5"), "");
    let position = RULES.get().after(&RULES.position("se6"), None);
    assert_eq!(RULES.get().actions(&position), ["e6 to e7", "e6 to e8"].map(action));
}

#[test]
fn a_soldier_attacks_only_one_square_diagonally_forward() {
    assert_eq!(RULES.targets("Se6 sd5 se5 sf5 sd6 sf6 sd7 se7 sf7"), "d5 f5");
}

#[test]
fn a_warrior_moves_forward_or_back_and_attacks_on_all_four_diagonals() {
    assert_eq!(RULES.destinations("We6"), "e4 e5 e7 e8");
    assert_eq!(RULES.targets("We6 sd5 se5 sf5 sd6 sf6 sd7 se7 sf7"), "d5 f5 d7 f7");
}

#[test]
fn the_other_types_move_as_the_manual_says_and_no_edge_wraps() {
    for (pieces, reached) in [
        ("Ia1 Sa3", "b1 c1 d1 e1 f1 g1 h1 i1 j1 k1 l1 a2"),
        ("Ya1", "b2 c3 d4 e5 f6 g7 h8 i9 j10 k11 l12"),
        ("Qa1", "c2 b3"),
        ("Pl12", "k10 j11"),
        ("Ea1", "b1 a2 b2"),
        ("Ml1", "k1 k2 l2"),
        ("Re5", "d4 e4 f4 d5 f5 d6 e6 f6"),
        ("La1 Sd1 Sa3 Sd4", "b1 c1 a2 b2 c3"),
        ("Ba1", "b1 c1 a2 b2 a3 c3"),
        ("Dk12", "j11 k11 j12"),
        ("Ve5", "e4 d5 f5 e6"),
        ("Ka1", "b1 a2 b2"),
        ("Fe5", ""),
    ] {
        assert_eq!(RULES.destinations(pieces), reached, "{pieces}");
    }
}

#[test]
fn an_equestrian_goes_one_square_then_two_and_needs_both_on_the_way_free() {
    assert_eq!(RULES.destinations("Qa1 Sa2"), "b3");
    assert_eq!(RULES.destinations("Qa1 sb2"), "");
    assert_eq!(RULES.targets("Qa1 Sb1 sc2 sb3"), "c2");
}

#[test]
fn only_the_pegasus_jumps() {
    assert_eq!(RULES.destinations("Pa1 Sb1 Sa2 sb2"), "c2 b3");
}

#[test]
fn a_line_ends_at_the_first_piece_and_chips_do_not_end_it() {
    assert_eq!(RULES.targets("Ia1 4b1 sc1 sd1 Sa3 sa4"), "c1");
}

#[test]
fn no_piece_is_held_by_its_neighbours() {
    assert_eq!(RULES.destinations("Ea1 sb1"), "a2 b2");
}

#[test]
fn the_factory_does_not_attack() {
    assert_eq!(RULES.targets("Fe5 sd4 se4 sd5"), "");
}

#[test]
fn an_attacker_that_does_not_kill_takes_off_its_strength_and_stays() {
    let after = after("Ia1 ea5", &["a1 fights a5"]);
    assert_eq!([armour_on(&after, "a1"), armour_on(&after, "a5")], [Some((Kind::Yin, 3)), Some((Kind::Emperor, 3))]);
    assert_eq!(after.money, [0, 0]);
}

#[test]
fn an_attacker_that_kills_must_advance_and_earns_the_bounty() {
    let after = after("Ia1 wa5", &["a1 takes a5"]);
    assert_eq!([armour_on(&after, "a1"), armour_on(&after, "a5")], [None, Some((Kind::Yin, 3))]);
    assert_eq!(after.money, [2, 0]);
    assert_eq!(RULES.refusal(&RULES.position("Ia1 wa5"), "a1 fights a5"), "that attack leaves the YIN on a5");
}

#[test]
fn a_piece_takes_the_chips_where_it_stops_each_pays_its_number_and_none_returns() {
    let position = after("Ia1 4a2 3a3", &["a1 to a3", "a3 to b3"]);
    assert_eq!(
        (position.money, position.chip(square("a2")), position.chip(square("a3"))),
        ([3, 0], Chip::new(4), None)
    );
    assert_eq!(after("Ba1 1a3 2b3", &["a1 to a3"]).money, [3, 0]);
}

#[test]
fn a_soldier_that_moves_or_kills_its_way_onto_the_far_row_earns_20_and_stays_there() {
    assert_eq!(after("Se3 2e1", &["e3 to e1"]).money, [22, 0]);
    assert_eq!(after("Se2 sf1", &["e2 takes f1"]).money, [21, 0]);
    assert_eq!(after("Se2 wf1", &["e2 fights f1"]).money, [0, 0]);
    assert_eq!(after("We2", &["e2 to e1"]).money, [0, 0]);
    assert!(!RULES.get().can_move(&RULES.position("Se1 sd1 sd2"), ()));
    assert_eq!(
        RULES.get().after(&RULES.get().after(&RULES.position("se11"), None), Some(action("e11 to e12"))).money,
        [0, 20]
    );
}

#[test]
fn a_new_piece_stands_beside_its_maker_corners_included_on_neither_piece_nor_chip() {
    assert_eq!(RULES.sites("Fa1 Sc1 2c2", Kind::Soldier), "a3 b3 c3");
    assert_eq!(RULES.sites("Ka1 sa2", Kind::Warlord), "c1 b2 c2");
}

#[test]
fn one_square_of_a_new_ship_beside_the_factory_is_enough() {
    assert_eq!(RULES.sites("Fa1 1d1", Kind::Battleship), "c2 a3 b3 c3");
}

#[test]
fn the_factory_makes_all_that_has_a_price_and_a_dock_only_pieces_of_one_square() {
    let bought = |words| {
        let position = RULES.with_money(99, words);
        let can_buy = |kind: &Kind| RULES.get().obstacle(&position, *kind).is_none();
        Kind::ALL.into_iter().filter(can_buy).map(Kind::index).collect::<Vec<_>>()
    };
    assert_eq!(bought("Fe5"), [0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13]);
    assert_eq!(bought("Ke5 fa1"), [0, 1, 2, 3, 4, 5, 8, 9]);
}

#[test]
fn a_purchase_costs_its_price() {
    let before = RULES.with_money(30, "Fa1");
    assert_eq!(RULES.refusal(&before, "build Battleship c1"), "it costs 40, and you have 30");
    let after = RULES.play(before, &["build Warlord c1"]);
    assert_eq!((armour_on(&after, "c1"), after.money), (Some((Kind::Warlord, 10)), [5, 30]));
}

#[test]
fn a_side_has_at_most_64_pieces() {
    let soldiers: String = Square::all().skip(48).take(63).map(|square| format!(" S{square}")).collect();
    let full = RULES.with_money(9, &format!("Fa1{soldiers}"));
    assert_eq!(RULES.refusal(&full, "build Soldier c2"), "a side has at most 64 pieces");
}

#[test]
fn there_is_no_check_and_killing_both_imperials_wins() {
    let one = after("La1 Eh8 ea3 mc3 lh1", &["a1 takes a3"]);
    assert_eq!(RULES.get().outcome(&one), None);
    assert_eq!(RULES.get().outcome(&RULES.play(one, &["a3 takes c3"])), Some(Outcome::Won(Side::Cyan.seat())));
}

#[test]
fn a_hundred_turns_without_an_attack_are_a_draw() {
    let late = (0..99).fold(RULES.position("Ia1 ea3"), |position, _| RULES.get().after(&position, None));
    assert_eq!(RULES.get().outcome(&RULES.play(late.clone(), &["a1 to b1"])), Some(Outcome::Drawn));
    assert_eq!(RULES.get().outcome(&RULES.play(late, &["a1 fights a3"])), None);
}

#[test]
fn a_player_passes_only_without_an_action() {
    assert!(!RULES.get().can_move(&RULES.position("Se5 se4 Fa1"), ()));
    assert!(RULES.get().can_move(&RULES.position("Se5 se4 Fa1 $3"), ()));
}

#[test]
fn a_ship_needs_both_squares_at_every_step_and_its_own_count_as_free() {
    assert_eq!(RULES.destinations("Ba1 Sb2"), "b1 c1");
    assert_eq!(RULES.targets("Ba1 Sb2 sa3"), "");
}

#[test]
fn a_ship_cannot_attack_a_place_that_holds_a_friend_too() {
    assert_eq!(RULES.targets("Va1 sa2 Sb2"), "");
}

#[test]
fn a_ship_that_meets_two_enemies_attacks_either_and_stays_since_the_other_is_in_the_way() {
    assert_eq!(RULES.fights("Va1 sa2 sb2"), ["a1 fights a2", "a1 fights b2"]);
    let after = after("Va1 sa2 sb2", &["a1 fights b2"]);
    assert_eq!([armour_on(&after, "a1"), armour_on(&after, "b2")], [Some((Kind::Leviathan, 28)), None]);
}

#[test]
fn a_ship_that_kills_takes_the_place_and_any_chip_beside_its_victim() {
    let after = after("Va1 sb2 3a2", &["a1 takes b2 on a2"]);
    assert_eq!((armour_on(&after, "a2"), after.money), (Some((Kind::Leviathan, 28)), [4, 0]));
}

#[test]
fn an_attack_that_does_not_kill_is_one_action_however_many_lines_lead_there() {
    assert_eq!(RULES.fights("Be5 ve4"), ["e5 fights e4"]);
    assert_eq!(RULES.fights("Le5 be4"), ["e5 fights e4"]);
}

#[test]
fn a_kill_is_one_action_for_each_landing_and_must_take_one() {
    assert_eq!(RULES.fights("Le5 be4/8"), ["e5 takes e4", "e5 takes e4 on f4"]);
    assert_eq!(RULES.fights("De5 se4"), ["e5 takes e4 on d4", "e5 takes e4"]);
    assert_eq!(RULES.fights("De5 se4 Sf4"), ["e5 takes e4 on d4"]);
}

#[test]
fn move_counts_agree_with_another_implementation() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/data/strateq");
    let types = Army::Original.text().split_once("\nmoney").unwrap().0;
    let counts = fs::read_to_string(folder.join("perft.tsv")).unwrap();
    assert_eq!(counts.lines().count(), 13);
    for row in counts.lines().skip(1) {
        let [name, depth, count] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let rules =
            ruleset::read(&format!("{types}\n{}", fs::read_to_string(folder.join(name)).unwrap())).rules.unwrap();
        assert_eq!(rules.perft(&rules.start(0), depth.parse().unwrap()).to_string(), count, "{row}");
    }
}
