//! Checks that `Battle` generates the same actions as the rules, with the same results.

use super::*;
use crate::game::Rules;
use crate::strateq::rules::Strateq;
use crate::strateq::rules::testing::{odd_tables, wander_by};

fn sorted(mut actions: Vec<Action>) -> Vec<Action> {
    actions.sort_by_cached_key(|action| format!("{action:?}"));
    actions
}

fn actions(battle: &Battle, geometry: &Geometry) -> Vec<Action> {
    let mut actions = Vec::new();
    battle.threats(battle.to_move, |attacker, victim| {
        let fight = |lands| Action::Fight { from: attacker.at, target: victim.at, lands };
        actions.extend(battle.landings(geometry, attacker, victim).map(fight));
    });
    battle.moves(geometry, |unit, squares| actions.extend(squares.map(|to| Action::Move { from: unit.piece.at, to })));
    battle.purchases(geometry, |kind, sites| actions.extend(sites.map(|at| Action::Build { kind, at })));
    sorted(actions)
}

/// Returns the parts of a battle that do not depend on the actions that led to it.
fn essence(battle: &Battle) -> impl PartialEq + std::fmt::Debug + use<> {
    let units = Side::BOTH.map(|side| battle.units_on(side, Squares::ALL).copied().collect::<Vec<_>>());
    assert_eq!(units.each_ref().map(Vec::len), battle.units.each_ref().map(Vec::len));
    (units, battle.armies, battle.chips, battle.to_move, battle.quiet)
}

fn assert_follows_the_rules(rules: &Strateq, seed: u64) {
    let geometry = Geometry::new(rules);
    for (position, action) in wander_by(rules, seed, 250) {
        let before = Battle::new(&geometry, &position);
        assert_eq!(actions(&before, &geometry), sorted(rules.actions(&position)));
        let mut after = before.clone();
        after.follow(&before, &geometry, Some(action));
        assert_eq!(essence(&after), essence(&Battle::new(&geometry, &rules.after(&position, Some(action)))));
    }
}

#[test]
fn a_battle_has_the_actions_of_the_rules_and_the_same_results_whatever_the_table() {
    for (seed, rules) in (1..).zip(odd_tables()) {
        assert_follows_the_rules(&rules, seed);
    }
}
