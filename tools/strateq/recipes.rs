//! Simple strategies that should not be enough to win on a balanced table. A player that follows one chooses among
//! fewer actions, but otherwise plays as well as the other side.

use barricadewb::internals::strateq::rules::{Action, Kind, Position, Side, Square, Strateq, Style};

/// A simple strategy, expressed as a restriction on the actions that a player may choose.
#[derive(Clone, Copy, Debug)]
pub enum Recipe {
    /// Every move brings a troop nearer to an enemy Imperial.
    Rush,
    /// No piece moves out of the side's four home rows.
    Turtle,
    /// Attacks an Imperial whenever possible, and moves and buys only types with a range of four squares or more.
    Snipe,
    /// Buys only this type, and does so whenever it can and has no attack available.
    Only(Kind),
}

impl Recipe {
    pub fn all(rules: &Strateq) -> Vec<Recipe> {
        let is_made =
            |&kind: &Kind| rules.opening.position.pieces(Side::Cyan).any(|piece| rules.makes(piece.kind, kind));
        let types = Kind::ALL.into_iter().filter(is_made);
        [Recipe::Rush, Recipe::Turtle, Recipe::Snipe].into_iter().chain(types.map(Recipe::Only)).collect()
    }

    /// Returns the actions that follow this recipe, or all of them if none does.
    pub fn narrow(self, rules: &Strateq, position: &Position, actions: Vec<Action>) -> Vec<Action> {
        let side = position.to_move;
        let kind_at = |at| position.piece_at(at).expect("a legal action names pieces").kind;
        let to_go = |from: Square| {
            position.pieces(!side).filter(|prey| prey.kind.is_imperial()).map(|prey| prey.at.distance(from)).min()
        };
        let starts_high =
            rules.opening.position.pieces(side).any(|piece| piece.kind == Kind::Emperor && piece.at.y() < 6);
        let is_at_home = |square: Square| if starts_high { square } else { square.mirrored() }.y() < 4;
        let shoots_far = |kind| matches!(rules.stats(kind).attacks.style(), Style::Lines { range: 4.., .. });
        let hits_imperial =
            |action: &Action| matches!(*action, Action::Fight { target, .. } if kind_at(target).is_imperial());
        let can_snipe = actions.iter().any(hits_imperial);
        let can_fight = matches!(actions.first(), Some(Action::Fight { .. }));
        let follows = |action: &Action| match (self, *action) {
            (Recipe::Snipe, _) if can_snipe => hits_imperial(action),
            (_, Action::Fight { .. }) => true,
            (Recipe::Rush, Action::Move { from, to }) => !kind_at(from).is_imperial() && to_go(to) < to_go(from),
            (Recipe::Rush, Action::Build { .. }) => false,
            (Recipe::Turtle, Action::Move { to, .. }) => is_at_home(to),
            (Recipe::Turtle, Action::Build { .. }) => true,
            (Recipe::Snipe, Action::Move { from, .. }) => shoots_far(kind_at(from)),
            (Recipe::Snipe, Action::Build { kind, .. }) => shoots_far(kind),
            (Recipe::Only(only), Action::Move { .. }) => can_fight || rules.obstacle(position, only).is_some(),
            (Recipe::Only(only), Action::Build { kind, .. }) => kind == only,
        };
        let following: Vec<Action> = actions.iter().copied().filter(follows).collect();
        if following.is_empty() { actions } else { following }
    }
}
