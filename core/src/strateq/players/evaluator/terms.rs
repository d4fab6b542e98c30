//! The evaluator's features and their weights.
//!
//! A *troop* is any piece other than an Imperial or a building. A *blow* is one attack. Armour is measured in the
//! number of average attacks that it can take.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;
use std::sync::LazyLock;

use crate::strateq::rules::Strateq;

/// Defines an enum with a list of its variants, which can index an array that has one element per variant.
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
    /// A feature of a piece type that contributes to its value. Troops are described by their stats and not by name, so
    /// the same weights work for tables with other stats.
    Quality {
        Troop,
        Strength,
        /// The square root of the number of squares that the type can attack on an empty board, scaled.
        Range,
        StrengthAndRange,
        /// The type's strength, if it attacks beyond the adjacent squares and cannot be blocked.
        Unblockable,
        /// The type's strength, if there is an adjacent square that it cannot attack.
        BlindSides,
        /// The type's strength, if it covers more than one square.
        Large,
        /// The type's strength, if it can attack only adjacent squares.
        ShortArmed,
        /// The type's price divided by the number of attacks that it can take when undamaged.
        Price,
        /// Whether one attack by the type kills an undamaged Imperial.
        Lethal,
        LethalAndRange,
        /// Whether the type can only move forward.
        OneWay,
        Factory,
        Dock,
    }
}

listed! {
    /// A feature of a position, computed for each side. Attacks and pieces are measured by their value.
    Term {
        /// 1 for the side to move, and 0 for the other.
        Tempo,
        /// The number of attacks that the side's troops can take, as a share of both sides' total. It makes a lead
        /// count for more when few pieces are left.
        Share,
        /// The total number of attacks that the side's Imperials can take.
        Reign,
        RootOfReign,
        BothImperials,
        /// The side's money. It counts only while the side has a piece that can make new ones.
        Money,
        RootOfMoney,
        /// The largest amount by which a piece that the side can afford is worth more than its price.
        Bargain,
        /// The side's money, up to one average price, while it has no vacant square on which to place a new piece.
        NoSite,
        /// The value of the side's best attack.
        Blow,
        /// The value of the best attack on a second target.
        SecondBlow,
        /// The value of the best attack after which the attacker is not under attack itself.
        SafeBlow,
        /// The value of the best attack after subtracting the strongest counter-attack.
        NetBlow,
        BlowAtImperial,
        /// Whether the side has an attack that kills an Imperial.
        DeadlyBlow,
        WinningBlow,
        /// The value of the held troops that have a target.
        Held,
        /// The value of the held troops that have no target.
        Pinned,
        /// The value of the troops that are under attack and have no safe square to move to.
        Trapped,
        /// The nearness of the troops to an enemy Imperial.
        Approach,
        ApproachAndWorth,
        /// The eighth power of the nearness to an enemy Imperial, for the troops that can kill one with a single
        /// attack.
        Siege,
        /// The nearness of the troops to an Imperial of their own side.
        Guard,
        /// The fourth power of each troop's nearness to an Imperial of its own side, weighted by the troop's value.
        Bodyguard,
        /// Each troop's freedom to move, weighted by the troop's value.
        Mobility,
        /// Each troop's progress towards the far row, weighted by the bonus that it would earn there.
        Run,
        /// The cube of each troop's progress towards the far row, weighted by its bonus.
        LongRun,
        /// The part of `LongRun` that comes from troops with no piece ahead of them.
        FreeRun,
        /// The value of the troops that have reached the far row and cannot move back.
        Stranded,
        /// The number of enemy Imperials that a troop could threaten to kill after one move.
        Aim,
        /// Whether one move could threaten to kill both enemy Imperials.
        Fork,
        /// The open lines to the enemy Imperials, if the side has or can buy a piece that kills along such lines.
        OpenLines,
        /// The nearness of the side's two Imperials to each other.
        Couple,
        /// The number of squares that the side attacks.
        Ground,
        /// The number of safe squares that the troops can move to and from which they would hold an enemy. It is 0
        /// without the holding rule.
        Lunges,
        /// The value of the best chip that a troop can reach in one move.
        BestChip,
        ChipsInReach,
        /// The total value of the chips that lie one square beyond the troops' reach.
        ChipsNearby,
        /// The square root of the number of squares that each Imperial can move to without coming under attack.
        ImperialRoom,
        /// The nearness of the side's Imperials to the enemy's. It counts only once the enemy has no troops.
        ImperialHunt,
    }
}

/// The evaluator's weights, in log-odds of winning. The same type also holds the feature values that they multiply.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// Two weights per quality: one for the piece being alive, and one for each attack that it can still take.
    pub qualities: [[f32; 2]; Quality::COUNT],
    /// Two weights per term: one for the side to move, and one for the other side.
    pub terms: [[f32; 2]; Term::COUNT],
}

impl Weights {
    pub const ZERO: Weights = Weights { qualities: [[0.0; 2]; Quality::COUNT], terms: [[0.0; 2]; Term::COUNT] };

    /// Returns the weights that `tools/strateq/tune.rs` fitted for this kind of rules. Tables in which attackers
    /// advance have their own set, because advancing exposes the attacker and changes the value of nearly everything.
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

/// Writes one line for each quality and term: its name and its two weights.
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

/// Parses the format that `Display` writes. A quality or term without a line gets zero weights, so a new term can be
/// tuned starting from an existing file.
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
                None => return Err(format!("unknown weight `{name}`")),
            };
            for weight in row {
                *weight = words.next().and_then(|word| word.parse().ok()).ok_or(format!("{name} lacks a number"))?;
            }
        }
        Ok(weights)
    }
}
