//! Dice and their rolls. Turn *n* always uses roll *n*, so the same roll comes back after an undo.

use std::fmt::{self, Debug};

use super::Random;

/// The value shown by a six-sided die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die(u8);

impl Die {
    pub const ALL: [Die; 6] = [Die(1), Die(2), Die(3), Die(4), Die(5), Die(6)];

    pub fn new(pips: u64) -> Option<Die> {
        (1..=6).contains(&pips).then_some(Die(pips as u8))
    }

    pub const fn pips(self) -> u8 {
        self.0
    }

    /// Returns this value's index in [`Die::ALL`].
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

/// The random input to a turn: a [`Die`], or `()` in a game without dice.
pub trait Roll: Copy + Debug + PartialEq + Send + Sync + 'static {
    fn draw(random: &mut Random) -> Self;

    fn die(self) -> Option<Die>;

    /// Does the reverse of [`Roll::die`]. Returns `None` if this type of roll cannot represent `die`.
    fn from_die(die: Option<Die>) -> Option<Self>;

    /// Returns whether the game is played with a die.
    fn has_die() -> bool {
        Self::from_die(None).is_none()
    }
}

impl Roll for Die {
    fn draw(random: &mut Random) -> Die {
        Die::ALL[random.below(6)]
    }

    fn die(self) -> Option<Die> {
        Some(self)
    }

    fn from_die(die: Option<Die>) -> Option<Die> {
        die
    }
}

impl Roll for () {
    fn draw(_: &mut Random) {}

    fn die(self) -> Option<Die> {
        None
    }

    fn from_die(die: Option<Die>) -> Option<()> {
        die.is_none().then_some(())
    }
}

/// A source of rolls, indexed by turn.
pub trait Dice<T> {
    /// Returns the roll that follows `turns` played turns. Repeated calls return the same roll.
    fn roll(&mut self, turns: usize) -> T;

    /// Returns whether that turn's roll is known yet, which it may not be in a network game. Until it is,
    /// [`Dice::roll`] returns an arbitrary value.
    fn is_ready(&self, _turns: usize) -> bool {
        true
    }
}

/// Dice whose rolls are derived from a seed, so that anyone can verify them.
#[derive(Clone, Debug)]
pub struct SeededDice {
    seed: u64,
    random: Random,
    drawn: usize,
}

impl SeededDice {
    pub fn new(seed: u64) -> SeededDice {
        SeededDice { seed, random: Random::new(seed), drawn: 0 }
    }
}

impl<T: Roll> Dice<T> for SeededDice {
    fn roll(&mut self, turns: usize) -> T {
        if turns < self.drawn {
            *self = SeededDice::new(self.seed);
        }
        for _ in self.drawn..turns {
            T::draw(&mut self.random);
        }
        self.drawn = turns + 1;
        T::draw(&mut self.random)
    }
}

/// Dice whose first rolls are given, by a record without a seed or by a test. Later rolls come from seeded dice.
pub struct StatedDice<T> {
    pub stated: Vec<T>,
    pub afterwards: SeededDice,
}

impl<T: Roll> Dice<T> for StatedDice<T> {
    fn roll(&mut self, turns: usize) -> T {
        match self.stated.get(turns) {
            Some(&roll) => roll,
            None => self.afterwards.roll(turns),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected rolls come from the Python code on the manual's rules page, not from this implementation.
    #[test]
    fn a_seed_gives_the_same_rolls_in_every_release_and_in_any_order() {
        let (mut dice, expected) = (SeededDice::new(1), [5, 5, 1, 5, 2, 4, 6, 4, 1, 1, 6, 3]);
        for turns in (0..12).chain([11, 3, 9, 0]) {
            assert_eq!(Dice::<Die>::roll(&mut dice, turns).pips(), expected[turns]);
        }
    }
}
