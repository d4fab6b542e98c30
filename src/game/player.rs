//! Computer players, and what they are asked.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Level, Rules};

/// All that a player is told. Nothing in it betrays the rolls to come.
pub struct Question<'a, R: Rules> {
    pub rules: &'a R,
    pub position: &'a R::Position,
    pub roll: R::Roll,
    /// Time to keep within. Without it a built-in player does a fixed, repeatable amount of work.
    pub time: Option<Duration>,
    /// In a game without dice, a number that differs from game to game, so that a player need not repeat itself.
    pub variety: u64,
    /// Raised when nobody waits for the answer any more.
    pub withdrawn: &'a AtomicBool,
}

impl<'a, R: Rules> Question<'a, R> {
    /// A question with no thinking time, which is never withdrawn.
    pub fn new(rules: &'a R, position: &'a R::Position, roll: R::Roll) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Question { rules, position, roll, time: None, variety: 0, withdrawn: &NEVER }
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
    pub comment: Option<String>,
    /// It gives up. The move is for a referee that wants the game played out.
    pub resigns: bool,
}

impl<M> From<M> for Reply<M> {
    fn from(action: M) -> Self {
        Reply { action, chance: None, comment: None, resigns: false }
    }
}

/// A computer player. It is asked only when it has a move.
pub trait Player<R: Rules>: Send {
    fn choose(&mut self, question: &Question<'_, R>) -> Result<Reply<R::Move>, Fault>;
}

/// How a built-in player is introduced.
#[derive(Clone, Copy, Debug)]
pub struct Character {
    pub level: Level,
    /// One word of at most 8 characters.
    pub name: &'static str,
    /// One line of at most 37 characters.
    pub style: &'static str,
    /// Its measured Elo rating, to which people's ratings are anchored. The one whom they meet first has 1000.
    pub rating: u16,
}

impl Character {
    /// The characters of a `ladder` that also says how each of them plays.
    pub const fn all_of<T, const N: usize>(ladder: &[(Character, T); N]) -> [Character; N] {
        let (mut characters, mut rung) = ([ladder[0].0; N], 0);
        while rung < N {
            characters[rung] = ladder[rung].0;
            rung += 1;
        }
        characters
    }
}

/// Takes each line that a routine prints.
pub type Printer = Box<dyn FnMut(&str) + Send>;

/// Makes a player from a routine's file, or says what is wrong with the file.
pub type RoutineLoader<R> = fn(&Path, Printer) -> Result<Box<dyn Player<R>>, String>;

/// A game's built-in players. A level that is passed in is one of theirs.
pub trait Roster: Rules {
    /// The weakest comes first.
    const CHARACTERS: &'static [Character];

    /// How the game reads players that are written in AMOS, if it has such players.
    const LOAD_ROUTINE: Option<RoutineLoader<Self>> = None;

    fn built_in(level: Level) -> Box<dyn Player<Self>>;

    fn levels() -> impl Iterator<Item = Level> + Clone {
        Self::CHARACTERS.iter().map(|character| character.level)
    }

    fn top_level() -> Level {
        Self::CHARACTERS[Self::CHARACTERS.len() - 1].level
    }

    /// Who stands in for a player that has failed.
    fn middle_level() -> Level {
        Self::CHARACTERS[(Self::CHARACTERS.len() / 2).saturating_sub(1)].level
    }

    /// A level's place among the [`Roster::CHARACTERS`].
    fn rung(level: Level) -> usize {
        Self::CHARACTERS.partition_point(|character| character.level < level)
    }

    fn character(level: Level) -> Character {
        Self::CHARACTERS[Self::rung(level)]
    }
}
