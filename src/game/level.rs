//! Where a built-in player stands on its game's ladder.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A whole level such as `2`, or one of the steps beside it, `2-` and `2+`. Steps can be added to a ladder without
/// changing what any number in a record means.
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

    /// Its number, unless it lies between two.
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
