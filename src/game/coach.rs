//! What a strong player can tell a weaker one: hints during a game, and a review after it.

use std::sync::atomic::AtomicBool;

use super::{Game, PerSeat, Question, Roster, Seat};

/// Why a move is good, in a few words that follow "it".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    /// At most 25 characters, with `{}` standing for ten of them.
    words: &'static str,
    whom: Option<Seat>,
}

impl Reason {
    pub const fn plain(words: &'static str) -> Reason {
        Reason { words, whom: None }
    }

    /// `{}` in `words` stands for the name of `whom`.
    pub const fn about(words: &'static str, whom: Seat) -> Reason {
        Reason { words, whom: Some(whom) }
    }

    pub fn tell(self, name: impl Fn(Seat) -> String) -> String {
        self.words.replace("{}", &self.whom.map(name).unwrap_or_default())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hint<M> {
    pub action: M,
    pub reason: Option<Reason>,
}

/// A move that was worse than another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake<M> {
    /// How many turns had been played before it.
    pub turn: usize,
    pub seat: Seat,
    pub better: M,
    /// The chance of winning that it gave away.
    pub chance: f32,
    /// The steps by which it set the mover back against its rivals.
    pub steps: f32,
    /// The graver of the two, from 0 to 1. Mistakes are ranked by this.
    pub cost: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Review<M> {
    /// Each seat's chance of winning at the start and after every turn.
    pub chances: Vec<PerSeat<f32>>,
    /// How far each seat had to go at the same moments.
    pub race: Vec<PerSeat<f32>>,
    /// What the dice did for each seat, in standard deviations of what dice do in such a game.
    pub luck: PerSeat<f32>,
    /// From 0 for choosing at random to 1 for always choosing the best. `None` if the seat never had a real choice.
    pub accuracy: PerSeat<Option<f32>>,
    /// The worst few of each seat, the worst first.
    pub mistakes: Vec<Mistake<M>>,
}

impl<M> Review<M> {
    /// In at most 12 characters.
    pub fn luck_in_words(&self, seat: Seat) -> &'static str {
        // One game in ten is beyond the outer marks on either side, and about four in ten between the inner ones.
        match self.luck[seat] {
            1.3.. => "very lucky",
            0.5.. => "lucky",
            -0.5.. => "fair dice",
            -1.3.. => "unlucky",
            _ => "very unlucky",
        }
    }
}

/// Judges a game, unless the flag is raised first.
pub type Reviewer<R> = fn(&Game<R>, &AtomicBool) -> Option<Review<<R as super::Rules>::Move>>;

pub trait Coach: Roster {
    const REVIEWER: Option<Reviewer<Self>> = None;

    /// Good moves, the best first. It is asked only when there is a move.
    fn hints(question: &Question<'_, Self>) -> Vec<Hint<Self::Move>> {
        let best = Self::built_in(Self::top_level()).choose(question);
        best.into_iter().map(|reply| Hint { action: reply.action, reason: None }).collect()
    }
}
