//! Who can sit at a table, and what they are asked.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Rules;

/// All that a player is told. The seed is not part of it.
pub struct Question<'a, R: Rules> {
    pub rules: &'a R,
    pub position: &'a R::Position,
    pub roll: R::Roll,
    /// Time to keep within. Without it a built-in player does a fixed, repeatable amount of work.
    pub time: Option<Duration>,
    /// Raised when nobody waits for the answer any more.
    pub withdrawn: &'a AtomicBool,
}

impl<'a, R: Rules> Question<'a, R> {
    /// A question with no thinking time, which is never withdrawn.
    pub fn new(rules: &'a R, position: &'a R::Position, roll: R::Roll) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Question { rules, position, roll, time: None, withdrawn: &NEVER }
    }

    pub fn is_withdrawn(&self) -> bool {
        self.withdrawn.load(Ordering::Relaxed)
    }
}

/// Why a player gave no move, as the end of a sentence that begins with its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

/// A player's move, and what it has to say about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply<M> {
    pub action: M,
    /// Its chance of winning after the move, in its own opinion.
    pub chance: Option<f32>,
}

impl<M> From<M> for Reply<M> {
    fn from(action: M) -> Self {
        Reply { action, chance: None }
    }
}

/// A computer player. It is asked only when it has a move.
pub trait Player<R: Rules>: Send {
    fn choose(&mut self, question: &Question<'_, R>) -> Result<Reply<R::Move>, Fault>;
}

/// How a built-in player is introduced.
#[derive(Clone, Copy, Debug)]
pub struct Character {
    /// One word of at most 10 characters.
    pub name: &'static str,
    /// One line of at most 37 characters.
    pub style: &'static str,
}

/// A game's built-in players.
pub trait Roster: Rules {
    /// Level 1, the weakest, comes first.
    const CHARACTERS: &'static [Character];

    /// The player of a level from 1 to [`Roster::top_level`].
    fn built_in(level: u8) -> Box<dyn Player<Self>>;

    fn top_level() -> u8 {
        Self::CHARACTERS.len() as u8
    }

    fn character(level: u8) -> Character {
        Self::CHARACTERS[usize::from(level) - 1]
    }
}

/// Who has a seat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Entrant {
    #[default]
    Human,
    /// A built-in player.
    Level(u8),
    /// A program that speaks the player protocol, by its command.
    Outside(String),
}

impl Entrant {
    /// Reads `human`, a level, a character's name or `exec:COMMAND`.
    pub fn parse<R: Roster>(text: &str) -> Result<Entrant, String> {
        if let Some(command) = text.strip_prefix("exec:") {
            return match command.trim() {
                "" => Err("`exec:` needs a command after the colon".into()),
                _ => Ok(Entrant::Outside(command.into())),
            };
        }
        if text.eq_ignore_ascii_case("human") {
            return Ok(Entrant::Human);
        }
        let top = R::top_level();
        (1..=top)
            .find(|&level| text.parse() == Ok(level) || R::character(level).name.eq_ignore_ascii_case(text))
            .map(Entrant::Level)
            .ok_or_else(|| {
                format!("no player is called `{text}`: give human, 1 to {top}, a name from `players`, or exec:COMMAND")
            })
    }

    /// What the table calls this player.
    pub fn name<R: Roster>(&self) -> &'static str {
        match self {
            Entrant::Human => "Human",
            Entrant::Level(level) => R::character(*level).name,
            Entrant::Outside(_) => "Outsider",
        }
    }

    /// An outside player becomes a human. Whatever comes from a file goes through here, so no file starts a program.
    pub fn without_command(self) -> Entrant {
        if let Entrant::Outside(_) = self { Entrant::Human } else { self }
    }

    pub fn is_human(&self) -> bool {
        *self == Entrant::Human
    }
}

/// Writes what [`Entrant::parse`] reads.
impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Entrant::Human => f.write_str("human"),
            Entrant::Level(level) => write!(f, "{level}"),
            Entrant::Outside(command) => write!(f, "exec:{command}"),
        }
    }
}
