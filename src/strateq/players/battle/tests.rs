use super::*;
use crate::game::Rules;
use crate::strateq::rules::Strateq;
use crate::strateq::rules::testing::{odd_tables, wander_by};

fn sorted(mut actions: Vec<Action>) -> Vec<Action> {
    actions.sort_by_key(|action| format!("{action:?}"));
    actions
}

fn actions(battle: &Battle, theatre: &Theatre<'_>) -> Vec<Action> {
    let mut actions = Vec::new();
    battle.fights(theatre, battle.to_move, |attacker, target| {
        actions.push(Action::Fight { from: attacker.piece.at, target: target.piece.at });
    });
    battle.moves(theatre, |unit, squares| actions.extend(squares.map(|to| Action::Move { from: unit.piece.at, to })));
    battle.builds(theatre, |kind, sites| actions.extend(sites.map(|at| Action::Build { kind, at })));
    sorted(actions)
}

fn in_order(mut battle: Battle) -> Battle {
    battle.armies.iter_mut().for_each(|army| army.units.sort_by_key(|unit| unit.piece.at));
    Battle { print: 0, ..battle }
}

fn assert_follows_the_rules(rules: &Strateq, seed: u64) {
    for (position, action) in wander_by(rules, seed, 250) {
        let theatre = Theatre::new(rules, &position);
        let before = Battle::new(&theatre, &position);
        assert_eq!(actions(&before, &theatre), sorted(rules.actions(&position)));
        let mut after = before.clone();
        after.follow(&before, &theatre, Some(action));
        assert_eq!(in_order(after), in_order(Battle::new(&theatre, &rules.after(&position, Some(action)))));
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
