//! How a human's clicks become an action.

use super::words::sentence;
use crate::play::Click;
use crate::strateq::rules::{Action, Kind, Piece, Position, Square, Strateq};

/// The part of an action that has been chosen so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Choice {
    #[default]
    Nothing,
    /// One's own piece, to act with, or an enemy's, to see what it threatens.
    Piece(Piece),
    /// The build requester is open, perhaps with the pointer on a type.
    Shopping(Option<Kind>),
    Placing(Kind),
}

/// An action that a click would complete.
#[derive(Clone, Copy)]
pub struct Offer {
    pub action: Action,
    /// The piece where it would stand, or the one that would be hit.
    pub piece: Piece,
    /// The square that is marked for it. A ship's places overlap, but their handles differ.
    pub handle: Square,
}

impl Choice {
    pub fn offers(self, rules: &Strateq, position: &Position) -> Vec<Offer> {
        let mut offers = Vec::new();
        match self {
            Choice::Piece(mover) => {
                let from = mover.at;
                rules.targets(position, mover, |piece| {
                    offers.push(Offer { action: Action::Fight { from, target: piece.at }, piece, handle: piece.at });
                });
                rules.destinations(position, mover, |to| {
                    let piece = Piece { at: to, ..mover };
                    // The square that leads the way, which is never one that the piece covers now.
                    let leads =
                        |s: &Square| (s.x() == to.x() || to.x() > from.x()) && (s.y() == to.y() || to.y() > from.y());
                    let handle = piece.squares().filter(leads).last().unwrap_or(to);
                    offers.push(Offer { action: Action::Move { from, to }, piece, handle });
                });
            }
            Choice::Placing(kind) => rules.sites(position, kind, |at| {
                let piece = rules.new_piece(position.to_move, kind, at);
                offers.push(Offer { action: Action::Build { kind, at }, piece, handle: at });
            }),
            Choice::Nothing | Choice::Shopping(_) => {}
        }
        offers
    }

    /// The offer whose handle this square is, or else one that covers it.
    pub fn offer_at(self, rules: &Strateq, position: &Position, square: Square) -> Option<Offer> {
        if matches!(self, Choice::Piece(piece) if piece.side != position.to_move || piece.covers(square)) {
            return None;
        }
        let covering = self.offers(rules, position).into_iter().filter(|offer| offer.piece.covers(square));
        covering.min_by_key(|offer| offer.handle != square)
    }

    pub fn click(&mut self, rules: &Strateq, position: &Position, square: Square) -> Click<Action> {
        if let Some(offer) = self.offer_at(rules, position, square) {
            return Click::Complete { action: offer.action, shown: 0 };
        }
        let is_own = |piece: Piece| piece.side == position.to_move;
        let refuse = |action| Click::Refused(sentence(&rules.objection(position, action)));
        *self = match (*self, position.piece_at(square)) {
            (Choice::Piece(chosen), Some(clicked)) if chosen == clicked => Choice::Nothing,
            (_, Some(clicked))
                if is_own(clicked) && clicked.kind.is_building() && !can_act(rules, position, clicked) =>
            {
                Choice::Shopping(None)
            }
            (_, Some(clicked)) if is_own(clicked) && can_act(rules, position, clicked) => Choice::Piece(clicked),
            (_, Some(clicked)) if is_own(clicked) => {
                let plight = if position.is_held(clicked) { "is held, and has no target" } else { "has nowhere to go" };
                return Click::Refused(format!("{} {plight}.", clicked.kind));
            }
            (Choice::Placing(kind), _) => return refuse(Action::Build { kind, at: square }),
            (Choice::Piece(chosen), Some(enemy)) if is_own(chosen) => {
                return refuse(Action::Fight { from: chosen.at, target: enemy.at });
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

    /// With the piece on `square` chosen, if a click there chooses one of the mover's, or lets go of it.
    pub fn holding(self, rules: &Strateq, position: &Position, square: Square) -> Option<Choice> {
        let piece = position.piece_at(square).filter(|piece| piece.side == position.to_move)?;
        let mut after = self;
        let only_chooses = matches!(after.click(rules, position, square), Click::Partial);
        (only_chooses && [self, after].contains(&Choice::Piece(piece))).then_some(Choice::Piece(piece))
    }

    /// The squares worth clicking, in reading order.
    pub fn squares(self, rules: &Strateq, position: &Position) -> Vec<Square> {
        let mut squares: Vec<Square> = if self.awaits_square(position) {
            self.offers(rules, position).iter().map(|offer| offer.handle).collect()
        } else {
            let useful = |&piece: &Piece| piece.kind.is_building() || can_act(rules, position, piece);
            position.pieces(position.to_move).filter(useful).map(|piece| piece.at).collect()
        };
        squares.sort();
        squares
    }

    /// Whether the next click can complete an action.
    pub fn awaits_square(self, position: &Position) -> bool {
        match self {
            Choice::Piece(piece) => piece.side == position.to_move,
            Choice::Placing(_) => true,
            Choice::Nothing | Choice::Shopping(_) => false,
        }
    }
}

fn can_act(rules: &Strateq, position: &Position, piece: Piece) -> bool {
    !Choice::Piece(piece).offers(rules, position).is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::strateq::rules::testing::{position, square, wander};
    use crate::strateq::ruleset::built_in;

    #[test]
    fn every_legal_action_can_be_clicked() {
        for (position, _) in wander(4, 300).into_iter().step_by(7) {
            let mut clickable = Vec::new();
            let pieces = position.pieces(position.to_move).map(Choice::Piece);
            let affordable = Kind::ALL.into_iter().filter(|&kind| built_in().obstacle(&position, kind).is_none());
            for choice in pieces.chain(affordable.map(Choice::Placing)) {
                for square in choice.squares(built_in(), &position) {
                    let Click::Complete { action, .. } = choice.clone().click(built_in(), &position, square) else {
                        panic!("{square} completes nothing after {choice:?}");
                    };
                    clickable.push(action);
                }
            }
            let legal = built_in().actions(&position);
            assert!(clickable.len() == legal.len() && legal.iter().all(|action| clickable.contains(action)));
        }
    }

    #[test]
    fn a_wrong_click_changes_nothing_and_says_why_in_one_line() {
        let position = position("Qa1 sb1 Dh5 Qa5 sa6 sb7");
        for (chosen, clicked, why) in [
            (None, "a1", "Equestrian is held, and has no target."),
            (None, "l12", "Choose one of your pieces first."),
            (Some("a5"), "c6", "The Equestrian is held by an enemy."),
            (Some("i5"), "l12", "The Dreadnought cannot move to l12."),
            (Some("i5"), "b1", "The Dreadnought cannot hit b1."),
        ] {
            let before = chosen.and_then(|at| position.piece_at(square(at))).map_or(Choice::Nothing, Choice::Piece);
            let mut choice = before;
            assert!(
                matches!(choice.click(built_in(), &position, square(clicked)), Click::Refused(said) if said == why)
            );
            assert!(choice == before && why.len() <= 38);
        }
    }
}
