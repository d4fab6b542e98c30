//! The built-in tables, which are called armies.

use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use crate::strateq::rules::Strateq;

/// A built-in table. `Original` and `Raid` follow the original game's rules, and the others use this port's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Army {
    #[default]
    Original,
    Raid,
    Classic,
    Skirmish,
    Melee,
}

impl Army {
    pub const ALL: [Army; 5] = [Army::Original, Army::Raid, Army::Classic, Army::Skirmish, Army::Melee];

    pub fn name(self) -> &'static str {
        match self {
            Army::Original => "Original",
            Army::Raid => "Raid",
            Army::Classic => "Classic",
            Army::Skirmish => "Skirmish",
            Army::Melee => "Melee",
        }
    }

    /// Returns the text of the army's table file, including its comments.
    pub fn text(self) -> &'static str {
        match self {
            Army::Original => include_str!("../../../../boards/Strateq"),
            Army::Raid => include_str!("../../../../boards/Strateq-Raid"),
            Army::Classic => include_str!("../../../../boards/Strateq-Classic"),
            Army::Skirmish => include_str!("../../../../boards/Strateq-Skirmish"),
            Army::Melee => include_str!("../../../../boards/Strateq-Melee"),
        }
    }

    pub fn rules(self) -> &'static Arc<Strateq> {
        static RULES: [OnceLock<Arc<Strateq>>; Army::ALL.len()] = [const { OnceLock::new() }; _];
        RULES[self as usize].get_or_init(|| Arc::new(super::read(self.text()).rules.expect("the armies are tested")))
    }

    /// Returns the army whose rules equal `rules`, even if those were read from a file or a record.
    pub fn of(rules: &Strateq) -> Option<Army> {
        Army::ALL.into_iter().find(|army| **army.rules() == *rules)
    }
}

/// Parses an army's name, ignoring case.
impl FromStr for Army {
    type Err = String;

    fn from_str(text: &str) -> Result<Army, String> {
        let found = Army::ALL.into_iter().find(|army| army.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| format!("the armies are {}", Army::ALL.map(Army::name).join(", ").to_lowercase()))
    }
}
