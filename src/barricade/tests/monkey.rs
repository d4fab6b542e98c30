//! Monkey tests, which feed the program seeded random mouse and keyboard input.

use super::*;
use crate::play::monkey;

#[test]
fn a_monkey_finds_no_panic_and_no_dead_end() {
    monkey::run(program, 1..=4, 2_500);
}

#[test]
#[ignore = "takes minutes"]
fn a_monkey_with_a_million_events() {
    monkey::run(program, 101..=200, 10_000);
}
