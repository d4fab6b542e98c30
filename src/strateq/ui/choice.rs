//! Turns the user's clicks into an action.

use crate::intuition::text::sentence;
use crate::play::Click;
use crate::strateq::rules::{Action, Kind, Piece, Position, Size, Square, Strateq};

/// The part of an action that has been chosen so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Choice {
    #[default]
    Nothing,
    /// A selected piece: the user's own, to act with, or an enemy, to show its reach.
    Piece(Piece),
    /// A killing attack has been chosen, and the user must pick one of several squares for the attacker to land on.
    Landing {
        attacker: Piece,
        victim: Piece,
    },
    /// The Buy panel is open. `chosen` is the selected type, and `pointed_at` the type under the pointer.
    Shopping {
        chosen: Option<Kind>,
        pointed_at: Option<Kind>,
    },
    Placing(Kind),
}

/// An action that the user can choose with the next click.
#[derive(Clone, Copy)]
pub struct Offer {
    pub action: Action,
    /// The piece as it would stand after the action, or the piece that would be attacked.
    pub piece: Piece,
    /// The square that is marked for this action. A ship's destinations overlap, but each has a different handle.
    pub handle: Square,
}

impl Offer {
    /// Creates the offer for an `action` that takes `mover` to `to`. The handle is the piece's leading square in the
    /// direction of travel, which the piece never covers before the move.
    fn leading_to(to: Square, mover: Piece, action: Action) -> Offer {
        let (piece, from) = (Piece { at: to, ..mover }, mover.at);
        let leads = |s: &Square| (s.x() == to.x() || to.x() > from.x()) && (s.y() == to.y() || to.y() > from.y());
        Offer { action, piece, handle: piece.squares().filter(leads).last().unwrap_or(to) }
    }
}

impl Choice {
    pub const SHOPPING: Choice = Choice::Shopping { chosen: None, pointed_at: None };

    /// Returns the selected piece.
    pub fn piece(self) -> Option<Piece> {
        match self {
            Choice::Piece(piece) | Choice::Landing { attacker: piece, .. } => Some(piece),
            Choice::Nothing | Choice::Shopping { .. } | Choice::Placing(_) => None,
        }
    }

    /// Returns the type that a click on a site would buy.
    pub fn purchase(self) -> Option<Kind> {
        match self {
            Choice::Shopping { chosen, .. } => chosen,
            Choice::Placing(kind) => Some(kind),
            Choice::Nothing | Choice::Piece(_) | Choice::Landing { .. } => None,
        }
    }

    pub fn offers(self, rules: &Strateq, position: &Position) -> Vec<Offer> {
        let mut offers = Vec::new();
        match (self, self.purchase()) {
            (Choice::Piece(mover), _) => {
                let from = mover.at;
                rules.targets(position, mover, |piece| {
                    for lands in rules.landings(mover, piece, position.occupied()) {
                        // A one-square attacker lands on the square that is clicked.
                        let handle = if mover.size == Size::One && lands != from { lands } else { piece.at };
                        offers.push(Offer { action: Action::Fight { from, target: piece.at, lands }, piece, handle });
                    }
                });
                rules.destinations(position, mover, |to| {
                    offers.push(Offer::leading_to(to, mover, Action::Move { from, to }));
                });
            }
            (Choice::Landing { attacker, victim }, _) => {
                for lands in rules.landings(attacker, victim, position.occupied()) {
                    let action = Action::Fight { from: attacker.at, target: victim.at, lands };
                    offers.push(Offer::leading_to(lands, attacker, action));
                }
            }
            (_, Some(kind)) => rules.sites(position, kind, |at| {
                let piece = rules.new_piece(position.to_move, kind, at);
                offers.push(Offer { action: Action::Build { kind, at }, piece, handle: at });
            }),
            (_, None) => {}
        }
        offers
    }

    /// Returns the offer whose handle is `square`, or else an offer whose piece covers it.
    pub fn offer_at(self, rules: &Strateq, position: &Position, square: Square) -> Option<Offer> {
        if self.piece().is_some_and(|piece| piece.side != position.to_move || piece.covers(square)) {
            return None;
        }
        let covering = self.offers(rules, position).into_iter().filter(|offer| offer.piece.covers(square));
        covering.min_by_key(|offer| offer.handle != square)
    }

    pub fn click(&mut self, rules: &Strateq, position: &Position, square: Square) -> Click<Action> {
        if let Some(Offer { action, piece: victim, .. }) = self.offer_at(rules, position, square) {
            if let (Choice::Piece(attacker), Action::Fight { lands, .. }) = (*self, action)
                && rules.landings(attacker, victim, position.occupied()).size() > 1
                && (attacker.size != Size::One || lands != square)
            {
                *self = Choice::Landing { attacker, victim };
                return Click::Partial;
            }
            return Click::Complete { action, shown: 0 };
        }
        let is_own = |piece: Piece| piece.side == position.to_move;
        let refuse = |action| Click::Refused(sentence(&rules.objection(position, action)));
        *self = match (*self, position.piece_at(square)) {
            (_, Some(clicked)) if self.piece() == Some(clicked) => Choice::Nothing,
            (_, Some(clicked)) if is_own(clicked) && is_of_use(rules, position, clicked) => Choice::Piece(clicked),
            (_, Some(clicked)) if is_own(clicked) && rules.is_held(position, clicked) => {
                return Click::Refused(format!("{} is held, and has no target.", clicked.kind));
            }
            // A piece that cannot act can still be selected, so that Help can describe it.
            (_, Some(clicked)) if is_own(clicked) => Choice::Piece(clicked),
            _ if let Some(kind) = self.purchase() => return refuse(Action::Build { kind, at: square }),
            (Choice::Shopping { .. }, _) => return Click::Refused("Choose what to buy, or press Cancel.".into()),
            (Choice::Landing { .. }, _) => return Click::Refused("Click one of the rings.".into()),
            (Choice::Piece(chosen), Some(enemy)) if is_own(chosen) => {
                return refuse(Action::Fight { from: chosen.at, target: enemy.at, lands: chosen.at });
            }
            (Choice::Piece(chosen), None) if is_own(chosen) => {
                return refuse(Action::Move { from: chosen.at, to: square });
            }
            (_, Some(enemy)) => Choice::Piece(enemy),
            (Choice::Piece(_), None) => Choice::Nothing,
            (_, None) => return Click::Refused("Choose one of your pieces first.".into()),
        };
        Click::Partial
    }

    /// Returns the state with the piece on `square` selected for dragging, if it belongs to the side to move and a
    /// click there would only select or deselect it.
    pub fn holding(self, rules: &Strateq, position: &Position, square: Square) -> Option<Choice> {
        let piece = position.piece_at(square).filter(|piece| piece.side == position.to_move)?;
        let mut after = self;
        let only_chooses = matches!(after.click(rules, position, square), Click::Partial);
        (only_chooses && [self, after].contains(&Choice::Piece(piece))).then_some(Choice::Piece(piece))
    }

    /// Returns the squares on which a click would be useful, in reading order.
    pub fn squares(self, rules: &Strateq, position: &Position) -> Vec<Square> {
        let mut squares: Vec<Square> = if self.awaits_square(position) {
            self.offers(rules, position).iter().map(|offer| offer.handle).collect()
        } else {
            let useful = position.pieces(position.to_move).filter(|&piece| is_of_use(rules, position, piece));
            useful.map(|piece| piece.at).collect()
        };
        squares.sort();
        squares.dedup();
        squares
    }

    /// Returns whether the next click is expected to pick one of the offers.
    fn awaits_square(self, position: &Position) -> bool {
        self.piece().is_some_and(|piece| piece.side == position.to_move) || self.purchase().is_some()
    }
}

pub fn can_act(rules: &Strateq, position: &Position, piece: Piece) -> bool {
    !Choice::Piece(piece).offers(rules, position).is_empty()
}

fn is_of_use(rules: &Strateq, position: &Position, piece: Piece) -> bool {
    can_act(rules, position, piece) || !rules.stats(piece.kind).makes.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::strateq::rules::testing::{action, position, position_in, square, wander_by};
    use crate::strateq::ruleset::{Army, built_in};

    /// Returns every action that can be completed by clicking on the offered squares.
    fn clickable(choice: Choice, rules: &Strateq, position: &Position) -> Vec<Action> {
        let follow = |square| {
            let mut next = choice;
            match next.click(rules, position, square) {
                Click::Complete { action, .. } => vec![action],
                Click::Partial if matches!(next, Choice::Landing { .. }) => clickable(next, rules, position),
                _ => panic!("{square} leads nowhere after {choice:?}"),
            }
        };
        choice.squares(rules, position).into_iter().flat_map(follow).collect()
    }

    #[test]
    fn every_legal_action_can_be_clicked() {
        for rules in Army::ALL.map(Army::rules) {
            for (position, _) in wander_by(rules, 4, 300).into_iter().step_by(7) {
                let pieces = position.pieces(position.to_move).map(Choice::Piece);
                let affordable = Kind::ALL.into_iter().filter(|&kind| rules.obstacle(&position, kind).is_none());
                let choices = pieces.chain(affordable.map(Choice::Placing));
                let clickable: Vec<Action> = choices.flat_map(|choice| clickable(choice, rules, &position)).collect();
                let legal = rules.actions(&position);
                assert!(clickable.len() == legal.len() && legal.iter().all(|action| clickable.contains(action)));
            }
        }
    }

    #[test]
    fn a_ship_that_could_land_in_two_places_is_asked_where() {
        let position = position("Bd5 se4");
        let mut choice = Choice::Piece(position.piece_at(square("d5")).unwrap());
        assert!(matches!(choice.click(built_in(), &position, square("e4")), Click::Partial));
        assert_eq!(clickable(choice, built_in(), &position), ["d5 takes e4 on d4", "d5 takes e4"].map(action));
    }

    #[test]
    fn a_wrong_click_changes_nothing_and_says_why_in_one_line() {
        let rules = Army::Classic.rules();
        let position = position_in(rules, "Qa1 sb1 Dh5 Qa5 sa6 sb7");
        for (chosen, clicked, why) in [
            (None, "a1", "Equestrian is held, and has no target."),
            (None, "l12", "Choose one of your pieces first."),
            (Some("a5"), "c6", "The Equestrian is held by an enemy."),
            (Some("i5"), "l12", "The Dreadnought cannot move to l12."),
            (Some("i5"), "b1", "The Dreadnought cannot attack b1."),
        ] {
            let before = chosen.and_then(|at| position.piece_at(square(at))).map_or(Choice::Nothing, Choice::Piece);
            let mut choice = before;
            assert!(matches!(choice.click(rules, &position, square(clicked)), Click::Refused(said) if said == why));
            assert!(choice == before && why.len() <= 38);
        }
    }
}
