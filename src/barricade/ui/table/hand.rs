//! Builds a human's move from clicks.

use crate::audio::Cue;
use crate::barricade::rules::{Barricade, Bitboard, Field, Move, Position, Tile};
use crate::game::Die;
use crate::play::{Click, Situation};

/// The part of a move that a human has entered so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Hand {
    #[default]
    Empty,
    /// A pawn has been chosen. Holds the field that it moves from.
    Pawn(Field),
    /// A target field has been chosen that several pawns can reach.
    Target(Field),
    /// A move onto a stone has been chosen. The pawn walks `steps_left` more steps, then the stone follows the pointer.
    Stone { step: Move, steps_left: f32 },
}

/// The pawns and fields that can be clicked next.
pub struct Offer {
    pub pawns: Bitboard,
    pub fields: Bitboard,
}

impl Hand {
    pub fn offer(self, rules: &Barricade, position: &Position, die: Die) -> Offer {
        let steps = || rules.steps(position, die);
        let (pawns, fields) = match self {
            Hand::Empty => (steps().map(|step| step.from).collect(), steps().map(|step| step.to).collect()),
            Hand::Pawn(from) => (from.into(), rules.targets(position, from, die)),
            Hand::Target(to) => (steps().filter(|step| step.to == to).map(|step| step.from).collect(), Bitboard::EMPTY),
            Hand::Stone { step, .. } => (Bitboard::EMPTY, rules.stone_fields(position, step)),
        };
        Offer { pawns, fields }
    }

    /// Advances the animation of a pawn that is walking to a stone. Returns whether the pawn was still walking.
    pub fn walk(&mut self, steps: f32, heard: &mut Vec<Cue>) -> bool {
        let Hand::Stone { steps_left, .. } = self else { return false };
        let before = *steps_left;
        *steps_left = (before - steps).max(0.0);
        if steps_left.ceil() < before.ceil() {
            heard.push(Cue::Step);
        }
        before > 0.0
    }

    /// Returns the state with the pawn on `field` chosen for dragging, if a click there would only select or deselect
    /// that pawn.
    pub fn holding(self, now: Situation<'_, Barricade>, field: Field) -> Option<Hand> {
        let mut after = self;
        let only_chooses = matches!(after.click(now, field), Click::Partial);
        (only_chooses && [self, after].contains(&Hand::Pawn(field))).then_some(Hand::Pawn(field))
    }

    /// Handles dropping a dragged pawn on `field`. This works like a click, but skips the walking animation.
    pub fn drop_on(&mut self, now: Situation<'_, Barricade>, field: Field) -> Click<Move> {
        let click = self.click(now, field);
        if let Hand::Stone { steps_left, .. } = self {
            *steps_left = 0.0;
        }
        match click {
            Click::Complete { action, .. } => Click::Complete { action, shown: now.roll.pips().into() },
            other => other,
        }
    }

    pub fn click(&mut self, now: Situation<'_, Barricade>, field: Field) -> Click<Move> {
        let Situation { rules, position, roll: die } = now;
        let (offer, all) = (self.offer(rules, position, die), Hand::Empty.offer(rules, position, die));
        *self = match *self {
            Hand::Stone { step, .. } if offer.fields.contains(field) => {
                return Click::Complete { action: step.with_stone(field), shown: u32::MAX };
            }
            Hand::Stone { .. } => return Click::Refused(format!("No stone on {field}: {}.", occupant(now, field))),
            Hand::Pawn(chosen) | Hand::Target(chosen) if chosen == field => Hand::Empty,
            Hand::Pawn(from) if offer.fields.contains(field) => return self.choose(now, Move::step(from, field)),
            Hand::Target(to) if offer.pawns.contains(field) => return self.choose(now, Move::step(field, to)),
            Hand::Target(to) => return Click::Refused(format!("Click a marked pawn, or {to} to cancel.")),
            _ if all.pawns.contains(field) => Hand::Pawn(field),
            Hand::Empty if offer.fields.contains(field) => {
                match Hand::Target(field).offer(rules, position, die).pawns {
                    pawns if pawns.len() > 1 => Hand::Target(field),
                    pawns => return self.choose(now, Move::step(pawns.first().unwrap_or(field), field)),
                }
            }
            Hand::Empty | Hand::Pawn(_) => return Click::Refused(self.objection(now, field)),
        };
        Click::Partial
    }

    fn choose(&mut self, now: Situation<'_, Barricade>, step: Move) -> Click<Move> {
        if now.rules.stone_fields(now.position, step).is_empty() {
            return Click::Complete { action: step, shown: 0 };
        }
        *self = Hand::Stone { step, steps_left: now.roll.pips().into() };
        Click::Partial
    }

    /// Explains why `field` is neither a pawn that can move nor a valid target.
    fn objection(self, now: Situation<'_, Barricade>, field: Field) -> String {
        let Situation { rules, position, roll: die } = now;
        let origins = rules.origins(position, position.to_move);
        let movers = if let Hand::Pawn(from) = self { from.into() } else { origins };
        let without_stones = Position { stones: Bitboard::EMPTY, ..*position };
        match rules.board().layout()[field] {
            _ if origins.contains(field) => format!("That pawn has no move with a {die}."),
            Tile::Wall => format!("{field} is a wall."),
            Tile::Start(_) => "No move may end on a start field.".into(),
            _ if movers.into_iter().any(|from| rules.targets(&without_stones, from, die).contains(field)) => {
                format!("A stone bars the way to {field}.")
            }
            _ if self == Hand::Empty => format!("No pawn of yours reaches {field} with a {die}."),
            _ => format!("That pawn cannot reach {field} with a {die}."),
        }
    }
}

/// Explains why a stone cannot be put on `field`.
fn occupant(now: Situation<'_, Barricade>, field: Field) -> &'static str {
    match now.rules.board().layout()[field] {
        Tile::Wall => "it is a wall",
        Tile::Exit => "it is an exit",
        Tile::Start(_) => "it is a start field",
        _ if !now.rules.stone_ground().contains(field) => "too near a start",
        Tile::Empty | Tile::Stone => "it is taken",
    }
}
