//! The strength levels of built-in opponents.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An opponent's level: a whole level such as `2`, or an intermediate one such as `2-` or `2+`. Intermediate levels can
/// be added to a game without changing the meaning of the numbers in existing records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Level {
    number: u8,
    shade: Shade,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
enum Shade {
    Minus,
    Whole,
    Plus,
}

impl Level {
    pub const fn new(number: u8) -> Level {
        Level { number, shade: Shade::Whole }
    }

    pub const fn just_below(number: u8) -> Level {
        Level { number, shade: Shade::Minus }
    }

    pub const fn just_above(number: u8) -> Level {
        Level { number, shade: Shade::Plus }
    }

    /// Returns the level's number, or `None` for an intermediate level.
    pub fn whole(self) -> Option<u8> {
        (self.shade == Shade::Whole).then_some(self.number)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.shade {
            Shade::Minus => "-",
            Shade::Whole => "",
            Shade::Plus => "+",
        };
        f.pad(&format!("{}{sign}", self.number))
    }
}
