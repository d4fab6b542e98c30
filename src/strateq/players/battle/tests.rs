use super::*;
use crate::game::Rules;
use crate::strateq::rules::Strateq;
use crate::strateq::rules::testing::{odd_tables, wander_by};

fn sorted(mut actions: Vec<Action>) -> Vec<Action> {
    actions.sort_by_key(|action| format!("{action:?}"));
    actions
}

fn actions(battle: &Battle, geometry: &Geometry<'_>) -> Vec<Action> {
    let mut actions = Vec::new();
    battle.fights(geometry, battle.to_move, |attacker, target| {
        actions.push(Action::Fight { from: attacker.piece.at, target: target.piece.at });
    });
    battle.moves(geometry, |unit, squares| actions.extend(squares.map(|to| Action::Move { from: unit.piece.at, to })));
    battle.builds(geometry, |kind, sites| actions.extend(sites.map(|at| Action::Build { kind, at })));
    sorted(actions)
}

fn in_order(mut battle: Battle) -> Battle {
    battle.armies.iter_mut().for_each(|army| army.units.sort_by_key(|unit| unit.piece.at));
    Battle { hash: 0, ..battle }
}

fn assert_follows_the_rules(rules: &Strateq, seed: u64) {
    for (position, action) in wander_by(rules, seed, 250) {
        let geometry = Geometry::new(rules, &position);
        let before = Battle::new(&geometry, &position);
        assert_eq!(actions(&before, &geometry), sorted(rules.actions(&position)));
        let mut after = before.clone();
        after.follow(&before, &geometry, Some(action));
        assert_eq!(in_order(after), in_order(Battle::new(&geometry, &rules.after(&position, Some(action)))));
    }
}

#[test]
fn a_battle_has_the_actions_of_the_rules_and_the_same_results_whatever_the_table() {
    for (seed, rules) in (1..).zip(odd_tables()) {
        assert_follows_the_rules(&rules, seed);
    }
}

#[test]
fn a_set_spreads_to_the_squares_that_touch_it() {
    for square in Square::all() {
        assert_eq!(Squares::of(square).spread(), Square::all().filter(|near| near.distance(square) <= 1).collect());
    }
}
