//! Property tests of invariants that hold in every game, on any table.

use proptest::prelude::*;

use super::*;
use crate::game::Random;
use crate::strateq::rules::testing::{odd_tables, wander_by};

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        failure_persistence: None,
        rng_seed: prop::test_runner::RngSeed::Fixed(1993),
        ..ProptestConfig::default()
    })]

    #[test]
    fn pieces_cover_exactly_their_footprints(seed: u64, table in 0..9_usize) {
        let rules = &odd_tables()[table];
        for (position, _) in wander_by(rules, seed, 300) {
            let mut covered = [None; 256];
            for piece in Side::BOTH.into_iter().flat_map(|side| position.pieces(side)) {
                prop_assert!((1..=rules.stats(piece.kind).armour).contains(&piece.armour));
                for square in piece.squares() {
                    prop_assert!(square.x() < 12 && square.y() < 12);
                    prop_assert_eq!(covered[square.index()].replace(piece), None);
                }
            }
            prop_assert!(Square::all().all(|square| position.piece_at(square) == covered[square.index()]));
        }
    }

    #[test]
    fn money_comes_from_chips_bounties_and_bonuses_and_goes_on_prices(seed: u64, table in 0..9_usize) {
        let rules = &odd_tables()[table];
        let chips = |p: &Position| Square::all().filter_map(|s| p.chip(s)).map(|c| rules.value(c)).sum::<u16>();
        let total = |p: &Position, side, figure: fn(&Stats) -> u8| {
            p.pieces(side).map(|piece| u16::from(figure(rules.stats(piece.kind)))).sum::<u16>()
        };
        for (before, action) in wander_by(rules, seed, 300) {
            let (after, side) = (rules.after(&before, Some(action)), before.to_move);
            let bonus = match action {
                Action::Move { from, to } | Action::Fight { from, lands: to, .. } => rules.bonus(before.piece_at(from).unwrap(), to),
                Action::Build { .. } => 0,
            };
            let earned = bonus + chips(&before) - chips(&after) + total(&before, !side, |s| s.bounty) - total(&after, !side, |s| s.bounty);
            let spent = total(&after, side, |s| s.price) - total(&before, side, |s| s.price);
            prop_assert_eq!(after.money[side], before.money[side] + earned - spent);
            prop_assert_eq!(after.money[!side], before.money[!side]);
        }
    }

    #[test]
    fn no_action_is_listed_twice_and_a_refusal_has_a_reason(seed: u64, table in 0..9_usize) {
        let rules = &odd_tables()[table];
        let (squares, mut dice) = (Square::all().collect::<Vec<_>>(), Random::new(seed));
        for (position, _) in wander_by(rules, seed, 100) {
            let listed = rules.actions(&position);
            prop_assert!(listed.iter().enumerate().all(|(n, action)| !listed[..n].contains(action)));
            let (from, to, kind) = (squares[dice.below(144)], squares[dice.below(144)], Kind::ALL[dice.below(15)]);
            for action in [Action::Move { from, to }, Action::Fight { from, target: to, lands: to }, Action::Build { kind, at: to }] {
                match rules.check(&position, (), action) {
                    Ok(()) => prop_assert!(listed.contains(&action)),
                    Err(why) => prop_assert!(!listed.contains(&action) && !why.0.is_empty()),
                }
            }
        }
    }
}

#[test]
fn a_set_spreads_to_the_squares_that_touch_it() {
    for square in Square::all() {
        assert_eq!(Squares::of(square).spread(), Square::all().filter(|near| near.distance(square) <= 1).collect());
    }
}
