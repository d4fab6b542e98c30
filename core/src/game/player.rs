//! The interface to computer players, and the list of a game's built-in opponents.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Level, Rules};

/// A request for a move, with everything that a player may know. It reveals nothing about future rolls.
pub struct Question<'a, R: Rules> {
    pub rules: &'a R,
    pub position: &'a R::Position,
    pub roll: R::Roll,
    /// The number of turns played so far, or 0 if that is not known.
    pub turns: usize,
    /// The time limit. Without one, a built-in opponent does a fixed, repeatable amount of work.
    pub time: Option<Duration>,
    /// A seed that differs from game to game, so that a player can vary its moves in a game without dice.
    pub variety: u64,
    /// A cancellation flag, set when the answer is not needed any more.
    pub withdrawn: &'a AtomicBool,
}

impl<'a, R: Rules> Question<'a, R> {
    /// Creates a question that has no time limit and is never withdrawn.
    pub fn new(rules: &'a R, position: &'a R::Position, roll: R::Roll) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Question { rules, position, roll, turns: 0, time: None, variety: 0, withdrawn: &NEVER }
    }

    pub fn is_withdrawn(&self) -> bool {
        self.withdrawn.load(Ordering::Relaxed)
    }
}

/// The reason why a player gave no move, worded as the rest of a sentence that begins with the player's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

/// A player's move, with an optional evaluation and comment.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply<M> {
    pub action: M,
    /// The player's own estimate of its chance of winning after the move.
    pub chance: Option<f32>,
    pub comment: Option<String>,
    /// Whether the player offers to resign. `action` is played if the resignation is declined.
    pub resigns: bool,
}

impl<M> From<M> for Reply<M> {
    fn from(action: M) -> Self {
        Reply { action, chance: None, comment: None, resigns: false }
    }
}

/// A computer player. It is asked only when it has a legal move.
pub trait Player<R: Rules>: Send {
    fn choose(&mut self, question: &Question<'_, R>) -> Result<Reply<R::Move>, Fault>;
}

/// The description of a built-in opponent: its level, name, style and rating.
#[derive(Clone, Copy, Debug)]
pub struct Character {
    pub level: Level,
    /// One word of at most 8 characters.
    pub name: &'static str,
    /// One line of at most 37 characters.
    pub style: &'static str,
    /// The measured Elo rating, to which people's ratings are anchored. The first opponent that they meet has 1000.
    pub rating: u16,
}

impl Character {
    /// Extracts the characters from a `ladder` that pairs each of them with its playing settings.
    pub const fn all_of<T, const N: usize>(ladder: &[(Character, T); N]) -> [Character; N] {
        let (mut characters, mut rung) = ([ladder[0].0; N], 0);
        while rung < N {
            characters[rung] = ladder[rung].0;
            rung += 1;
        }
        characters
    }
}

/// A callback that receives each line that an AMOS routine prints.
pub type Printer = Box<dyn FnMut(&str) + Send>;

/// A function that loads a player from an AMOS routine's file, or says what is wrong with the file.
pub type RoutineLoader<R> = fn(&Path, Printer) -> Result<Box<dyn Player<R>>, String>;

/// A game's built-in opponents. Any level passed to these functions must belong to one of them.
pub trait Roster: Rules {
    /// The opponents, weakest first.
    const CHARACTERS: &'static [Character];

    /// The loader for players written in AMOS, if the game supports them.
    const LOAD_ROUTINE: Option<RoutineLoader<Self>> = None;

    fn built_in(level: Level) -> Box<dyn Player<Self>>;

    fn levels() -> impl Iterator<Item = Level> + Clone {
        Self::CHARACTERS.iter().map(|character| character.level)
    }

    fn top_level() -> Level {
        Self::CHARACTERS[Self::CHARACTERS.len() - 1].level
    }

    /// Returns the level that substitutes for a player that has failed.
    fn middle_level() -> Level {
        Self::CHARACTERS[(Self::CHARACTERS.len() / 2).saturating_sub(1)].level
    }

    /// Returns a level's index in [`Roster::CHARACTERS`].
    fn rung(level: Level) -> usize {
        Self::CHARACTERS.partition_point(|character| character.level < level)
    }

    fn character(level: Level) -> Character {
        Self::CHARACTERS[Self::rung(level)]
    }
}
