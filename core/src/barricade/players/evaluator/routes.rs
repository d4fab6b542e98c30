//! Finds the cheapest route home from every field, for one placement of the stones.

use super::facts::BoardFacts;
use crate::barricade::rules::{Bitboard, Field};

/// The extra cost, in steps, of having to land exactly on a stone or an exit.
const TOLL: u16 = 10;

/// The cost of a field with no way home.
const CUT_OFF: u16 = 3000;

/// The cheapest route home from every field, and its cost.
pub struct Routes {
    cost: [u16; 256],
    /// The next field on each field's route home. An exit, or a field with no route, points to itself.
    next: [Field; 256],
}

/// A FIFO queue of fields to expand, each with the cost of going home through it. No field is queued twice.
struct Queue {
    entries: [(u16, Field); 257],
    head: usize,
    tail: usize,
}

impl Queue {
    const END: u16 = u16::MAX;

    fn new() -> Queue {
        Queue { entries: [(Queue::END, Field::from_index(0)); 257], head: 0, tail: 0 }
    }

    fn push(&mut self, cost: u16, field: Field) {
        self.entries[self.tail] = (cost, field);
        self.tail += 1;
    }

    fn first(&self) -> (u16, Field) {
        self.entries[self.head]
    }
}

impl Routes {
    /// Runs Dijkstra's algorithm from the exits. A step has one of only two costs, so two FIFO queues stay sorted and
    /// no heap is needed.
    pub fn new(facts: &BoardFacts, stones: Bitboard) -> Routes {
        let mut routes = Routes { cost: [CUT_OFF; 256], next: std::array::from_fn(|i| Field::from_index(i as u8)) };
        let (mut free, mut tolled) = (Queue::new(), Queue::new());
        for exit in facts.exits {
            routes.cost[exit.index()] = 0;
            tolled.push(1 + TOLL, exit);
        }
        loop {
            let queue = if free.first().0 <= tolled.first().0 { &mut free } else { &mut tolled };
            let (cost, field) = queue.first();
            if cost == Queue::END {
                return routes;
            }
            queue.head += 1;
            for &neighbour in facts.neighbours(field) {
                if routes.cost[neighbour.index()] == CUT_OFF {
                    routes.cost[neighbour.index()] = cost;
                    routes.next[neighbour.index()] = field;
                    if stones.contains(neighbour) {
                        tolled.push(cost + 1 + TOLL, neighbour);
                    } else {
                        free.push(cost + 1, neighbour);
                    }
                }
            }
        }
    }

    /// Returns the cost of the cheapest route home from `field`, in steps and tolls.
    #[inline]
    pub fn cost(&self, field: Field) -> u16 {
        self.cost[field.index()]
    }

    /// Returns the fields after `from` on its cheapest route home, ending with the exit.
    #[inline]
    pub fn home_from(&self, mut from: Field) -> impl Iterator<Item = Field> {
        std::iter::from_fn(move || {
            let next = self.next[from.index()];
            (std::mem::replace(&mut from, next) != next).then_some(next)
        })
    }
}
