//! Walks of an exact length that never visit a field twice.
//!
//! Open ground has 780 such walks of six steps from one field, so they are all taken at once, as sets. Within six
//! steps a walk can meet itself in only three ways: by turning back, by coming home to its origin, or by turning the
//! same way three times running, round a square. So all that a walker must remember is its heading and its last two
//! turns, and walkers who remember the same share a bitboard.

use super::{Bitboard, Field, Heading};
use crate::game::Die;

/// The walkers that have one heading, by how often they may still turn the same way running.
#[derive(Clone, Copy)]
struct Walkers {
    all: Bitboard,
    may_turn_left: Bitboard,
    may_turn_left_twice: Bitboard,
    may_turn_right: Bitboard,
    may_turn_right_twice: Bitboard,
}

impl Walkers {
    #[inline(always)]
    fn fresh(all: Bitboard) -> Walkers {
        Walkers { all, may_turn_left: all, may_turn_left_twice: all, may_turn_right: all, may_turn_right_twice: all }
    }

    /// One step towards `heading`, by those who go straight on and those who turn right or left into it.
    #[inline(always)]
    fn step(heading: Heading, [turning_right, ahead, turning_left]: [&Walkers; 3], onto: Bitboard) -> Walkers {
        let (right, left) = (turning_right.may_turn_right, turning_left.may_turn_left);
        let advance = |fields: Bitboard| fields.shifted(heading) & onto;
        let may_turn_left_twice = advance(ahead.all | right);
        let may_turn_right_twice = advance(ahead.all | left);
        Walkers {
            all: may_turn_left_twice | may_turn_right_twice,
            may_turn_left: may_turn_left_twice | advance(turning_left.may_turn_left_twice),
            may_turn_left_twice,
            may_turn_right: may_turn_right_twice | advance(turning_right.may_turn_right_twice),
            may_turn_right_twice,
        }
    }
}

/// Where walks from `origin` end, for each roll up to `longest`. They cross only `passable` fields, but may end
/// anywhere.
#[inline]
pub fn ends(origin: Field, passable: Bitboard, longest: Die) -> [Bitboard; 6] {
    let origin = Bitboard::from(origin);
    let onto = passable & !origin;
    let first = |heading| Walkers::fresh(origin.shifted(heading) & onto);
    let (mut up, mut right) = (first(Heading::Up), first(Heading::Right));
    let (mut down, mut left) = (first(Heading::Down), first(Heading::Left));
    let mut ends = [Bitboard::EMPTY; 6];
    ends[0] = origin.neighbours();
    for (steps, end) in ends.iter_mut().enumerate().take(longest.index() + 1).skip(1) {
        *end = !origin
            & ((left.may_turn_right | up.all | right.may_turn_left).shifted(Heading::Up)
                | (up.may_turn_right | right.all | down.may_turn_left).shifted(Heading::Right)
                | (right.may_turn_right | down.all | left.may_turn_left).shifted(Heading::Down)
                | (down.may_turn_right | left.all | up.may_turn_left).shifted(Heading::Left));
        if steps == longest.index() {
            break;
        }
        (up, right, down, left) = (
            Walkers::step(Heading::Up, [&left, &up, &right], onto),
            Walkers::step(Heading::Right, [&up, &right, &down], onto),
            Walkers::step(Heading::Down, [&right, &down, &left], onto),
            Walkers::step(Heading::Left, [&down, &left, &up], onto),
        );
    }
    ends
}

/// The fields of one walk from `from` to `to`, both included, that crosses only `passable` fields.
pub fn route(from: Field, to: Field, die: Die, passable: Bitboard) -> Option<Vec<Field>> {
    fn extend(path: &mut Vec<Field>, to: Field, steps_left: u8, passable: Bitboard) -> bool {
        let here = path[path.len() - 1];
        if steps_left == 0 || (path.len() > 1 && !passable.contains(here)) {
            return steps_left == 0 && here == to;
        }
        for next in here.neighbours() {
            if !path.contains(&next) {
                path.push(next);
                if extend(path, to, steps_left - 1, passable) {
                    return true;
                }
                path.pop();
            }
        }
        false
    }
    let mut path = vec![from];
    extend(&mut path, to, die.pips(), passable).then_some(path)
}
