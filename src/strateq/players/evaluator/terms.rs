//! What the evaluator looks at, and how much each thing weighs.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;
use std::sync::LazyLock;

use crate::strateq::rules::Strateq;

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
    /// What a piece's worth is made of. No troop is known by its name, so a table of other figures is judged as well.
    Quality {
        Troop,
        Strength,
        /// The root of the number of squares that it reaches on an empty board.
        Range,
        StrengthAndRange,
        /// The type's strength, if nothing can block it.
        Unblockable,
        /// The type's strength, if it cannot attack every square that it touches.
        BlindSides,
        /// The type's strength, if it covers more than one square.
        Large,
        /// The type's strength, if it reaches only what it touches.
        ShortArmed,
        /// What it costs for each blow that it can take when new.
        Price,
        /// Whether one blow of the type kills an unhurt Imperial.
        Lethal,
        LethalAndRange,
        /// Whether the type can never turn back.
        OneWay,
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
        /// By how much the best piece that the side can afford is worth more than its price.
        Bargain,
        /// What the side saves towards its best buy, while it has nowhere to place one.
        NoSite,
        Blow,
        /// The best blow at another piece.
        SecondBlow,
        /// The best blow by a piece that is not under fire itself.
        SafeBlow,
        /// The best blow, less the hardest answer to it.
        NetBlow,
        BlowAtImperial,
        /// Whether the next blow could kill an Imperial.
        DeadlyBlow,
        WinningBlow,
        Held,
        /// Held, and with nothing to hit.
        Pinned,
        /// Under fire, and with nowhere to flee.
        Trapped,
        /// How near the troops are to an enemy Imperial.
        Approach,
        ApproachAndWorth,
        /// The eighth power of that nearness, for the troops whose blow kills an Imperial.
        Siege,
        /// How near the troops are to an Imperial of their own.
        Guard,
        /// The fourth power of that nearness, by each troop's worth.
        Bodyguard,
        /// The squares to which the troops can move, by each troop's worth.
        Mobility,
        /// How far the pieces that can earn a bonus have come, by that bonus.
        Run,
        /// The cube of how far they have come.
        LongRun,
        /// That cube again, for the pieces that have no piece ahead of them.
        FreeRun,
        /// The worth of the pieces that can neither go on nor turn back.
        Stranded,
        /// How many enemy Imperials a troop could threaten to kill after one move.
        Aim,
        /// Whether one move could threaten to kill both.
        Fork,
        /// The open lines to the enemy's Imperials, if the side has or can buy a piece that kills along them.
        OpenLines,
        /// How near the side's two Imperials are to each other.
        Couple,
        /// Squares under the side's fire.
        Ground,
        /// Squares from which a troop that can get there safely would touch an enemy troop.
        Lunges,
        /// What the best chip in reach pays.
        BestChip,
        ChipsInReach,
        /// What the chips pay that lie just beyond its reach.
        ChipsNearby,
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

    /// What `tools/strateq/tune.rs` found for such rules. An attacker that advances exposes itself, and that changes
    /// what nearly everything is worth.
    pub fn tuned(rules: &Strateq) -> &'static Weights {
        static TUNED: LazyLock<[Weights; 2]> = LazyLock::new(|| {
            [include_str!("stationary.txt"), include_str!("advancing.txt")]
                .map(|text| text.parse().expect("they are tested"))
        });
        &TUNED[usize::from(rules.variant.advancing)]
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
