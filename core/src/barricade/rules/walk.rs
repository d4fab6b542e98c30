//! Finds walks of an exact length that never visit a field twice.
//!
//! On an open board there are 780 such walks of six steps from one field, so they are all advanced at once, as
//! bitboards. Within six steps a walk can revisit a field in only three ways: by reversing, by returning to its origin,
//! or by turning the same way three times in a row, round a square. The only state that a walk needs is therefore its
//! heading and its last two turns, and walks with the same state share a bitboard.

use super::{Bitboard, Field, Heading};
use crate::game::Die;

/// The end fields of all walks that have one heading, grouped by how many more times in a row they may turn each way.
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

    /// Advances one step towards `heading`, merging the walks that go straight on with those that turn right or left.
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

/// Returns the end fields of the walks from `origin`, for each roll up to `longest`. A walk crosses only `passable`
/// fields, but may end on any field.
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

/// Returns the fields of one walk from `from` to `to`, both included, that takes as many steps as `die` shows and
/// crosses only `passable` fields.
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
