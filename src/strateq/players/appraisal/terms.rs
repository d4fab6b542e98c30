//! What the appraisal looks at, and how much each thing weighs.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;
use std::sync::LazyLock;

/// An enum that can be listed, and that indexes an array with a figure for each variant.
macro_rules! listed {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug)]
        pub enum $name { $($(#[$doc])* $variant,)* }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant,)*];
            pub const COUNT: usize = $name::ALL.len();
        }

        impl<T> Index<$name> for [T; $name::COUNT] {
            type Output = T;

            fn index(&self, variant: $name) -> &T {
                &self[variant as usize]
            }
        }

        impl<T> IndexMut<$name> for [T; $name::COUNT] {
            fn index_mut(&mut self, variant: $name) -> &mut T {
                &mut self[variant as usize]
            }
        }
    };
}

listed! {
    /// What a troop's or a building's worth is made of. No type is known by its name, so a table of other figures is judged as well.
    Quality {
        Troop,
        Strength,
        /// The root of the number of squares that it reaches on an empty board.
        Range,
        StrengthAndRange,
        /// Its strength, if nothing can block it.
        Unblockable,
        /// Its strength, if it cannot hit all that can hold it.
        BlindSides,
        /// Its strength, if it is too large to be held.
        Large,
        /// Its strength, if it reaches only what it touches.
        ShortArmed,
        /// What it costs for each blow that it can take when new.
        Price,
        Factory,
        Dock,
    }
}

listed! {
    /// What is counted for one side. Blows and pieces count by their worth.
    Term {
        Tempo,
        /// The blows that its troops can take, as a share of all: the fewer pieces, the more a lead counts.
        Share,
        /// The blows that its Imperials can take together.
        Reign,
        RootOfReign,
        BothImperials,
        /// Money counts only while there is a building to spend it in.
        Money,
        RootOfMoney,
        Blow,
        /// The best blow at another piece.
        SecondBlow,
        /// The best blow by a piece that is not under fire itself.
        SafeBlow,
        BlowAtImperial,
        WinningBlow,
        Held,
        /// Held, and with nothing to hit.
        Pinned,
        /// Under fire, and with nowhere to flee.
        Trapped,
        /// How near the troops are to an enemy Imperial.
        Approach,
        ApproachAndWorth,
        /// How near they are to one of their own.
        Guard,
        /// Squares under the side's fire.
        Ground,
        /// Squares from which a troop that can get there safely would touch an enemy troop.
        Lunges,
        /// What the best chip in reach pays.
        BestChip,
        ChipsInReach,
        /// The root of the number of squares to which an Imperial can go without coming under fire.
        ImperialRoom,
        /// How near the Imperials are to the enemy's, once the enemy has no troops.
        ImperialHunt,
    }
}

/// In log-odds of winning. The same shape holds the figures that the weights multiply.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// For being alive, and for each blow that a piece can take.
    pub qualities: [[f32; 2]; Quality::COUNT],
    /// For the side to move, and for the side that waits.
    pub terms: [[f32; 2]; Term::COUNT],
}

impl Weights {
    pub const ZERO: Weights = Weights { qualities: [[0.0; 2]; Quality::COUNT], terms: [[0.0; 2]; Term::COUNT] };

    /// What `tools/strateq/tune.rs` found.
    pub fn tuned() -> &'static Weights {
        static TUNED: LazyLock<Weights> =
            LazyLock::new(|| include_str!("weights.txt").parse().expect("they are tested"));
        &TUNED
    }

    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.qualities.as_flattened_mut().iter_mut().chain(self.terms.as_flattened_mut())
    }

    fn rows(&self) -> impl Iterator<Item = (String, &[f32])> {
        let qualities = Quality::ALL.iter().map(|&quality| (format!("{quality:?}"), &self.qualities[quality][..]));
        qualities.chain(Term::ALL.iter().map(|&term| (format!("{term:?}"), &self.terms[term][..])))
    }
}

/// A line for each quality and term.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, row) in self.rows() {
            write!(f, "{name:<18}")?;
            row.iter().try_for_each(|weight| write!(f, " {weight:8.4}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

/// What has no line weighs nothing, so a new term can be tuned from the old weights.
impl FromStr for Weights {
    type Err = String;

    fn from_str(text: &str) -> Result<Weights, String> {
        let mut weights = Weights::ZERO;
        for line in text.lines() {
            let mut words = line.split_whitespace();
            let name = words.next().unwrap_or_default();
            let row = match Weights::ZERO.rows().position(|(known, _)| known == name) {
                Some(row) if row < Quality::COUNT => &mut weights.qualities[row][..],
                Some(row) => &mut weights.terms[row - Quality::COUNT][..],
                None => return Err(format!("nothing is called `{name}`")),
            };
            for weight in row {
                *weight = words.next().and_then(|word| word.parse().ok()).ok_or(format!("{name} lacks a number"))?;
            }
        }
        Ok(weights)
    }
}
