//! Coaching: hints during a game, and a review after it.

use std::sync::atomic::AtomicBool;

use super::{Game, PerSeat, Question, Roster, Rules, Seat};

/// An explanation of why a move is good, worded to follow the move and a colon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The text, of at most 64 characters. A `{}` placeholder counts as ten.
    words: String,
    whom: Option<Seat>,
}

impl Reason {
    pub fn plain(words: impl Into<String>) -> Reason {
        Reason { words: words.into(), whom: None }
    }

    /// Creates a reason in which `{}` in `words` is a placeholder for the name of `whom`.
    pub fn about(words: impl Into<String>, whom: Seat) -> Reason {
        Reason { words: words.into(), whom: Some(whom) }
    }

    pub fn tell(&self, name: impl Fn(Seat) -> String) -> String {
        self.words.replace("{}", &self.whom.map(name).unwrap_or_default())
    }
}

/// A recommended move.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint<M> {
    pub action: M,
    pub reason: Option<Reason>,
}

/// A move for which a review found a better alternative.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake<M> {
    /// The number of turns played before the mistake.
    pub turn: usize,
    pub seat: Seat,
    pub better: M,
    /// The reason why `better` is the better move.
    pub reason: Option<Reason>,
    /// The chance of winning that the mistake lost.
    pub chance: f32,
    /// The ground that the player lost to its rivals, in the game's [`Measure`].
    pub steps: f32,
    /// The more serious of `chance` and `steps`, on a scale from 0 to 1. Mistakes are ranked by this value.
    pub cost: f32,
}

/// The analysis of a game: how the chances developed, each seat's luck and accuracy, and the worst mistakes.
#[derive(Clone, Debug, PartialEq)]
pub struct Review<M> {
    /// Each seat's chance of winning at the start and after every turn.
    pub chances: Vec<PerSeat<f32>>,
    /// Each seat's standing in the game's [`Measure`], at the start and after every turn.
    pub race: Vec<PerSeat<f32>>,
    /// How much the dice helped each seat, in standard deviations for a game of this kind.
    pub luck: PerSeat<f32>,
    /// Each seat's accuracy, from 0 for random moves to 1 for always the best. `None` if it never had a real choice.
    pub accuracy: PerSeat<Option<f32>>,
    /// Each seat's few worst mistakes, worst first.
    pub mistakes: Vec<Mistake<M>>,
}

impl<M> Review<M> {
    /// Describes a seat's luck in at most 12 characters.
    pub fn luck_in_words(&self, seat: Seat) -> &'static str {
        // One game in ten lies beyond each outer threshold, and about four in ten lie between the inner ones.
        match self.luck[seat] {
            1.3.. => "very lucky",
            0.5.. => "lucky",
            -0.5.. => "fair dice",
            -1.3.. => "unlucky",
            _ => "very unlucky",
        }
    }
}

/// The game-specific quantity that a review tracks besides the chance of winning, such as the steps left to go.
pub struct Measure {
    /// The heading of the chart of [`Review::race`].
    pub heading: &'static str,
    /// The unit of [`Mistake::steps`], in five letters.
    pub unit: &'static str,
    /// Whether a lower value is better.
    pub counts_down: bool,
}

/// A function that returns the seat that is almost certain to win from a position, if there is one.
pub type Adjudicator<R> = fn(&R, &<R as Rules>::Position) -> Option<Seat>;

/// A game's hints, reviews and adjudication.
pub trait Coach: Roster {
    const MEASURE: Measure;

    /// The game's adjudicator. A game of chance has none, because its result is open until the end.
    const ADJUDICATOR: Option<Adjudicator<Self>> = None;

    /// Returns good moves, best first. Called only when there is a legal move.
    fn hints(question: &Question<'_, Self>) -> Vec<Hint<Self::Move>>;

    /// Returns good ways to complete the partial move `begun`, in a game whose moves have several parts.
    fn hints_to_finish(question: &Question<'_, Self>, _begun: Self::Move) -> Vec<Hint<Self::Move>> {
        Self::hints(question)
    }

    /// Returns whether `action` completes the partial move `begun`.
    fn finishes(_action: Self::Move, _begun: Self::Move) -> bool {
        false
    }

    /// Returns how much worse `action` is than `better`, on the scale of [`Mistake::cost`].
    fn cost(question: &Question<'_, Self>, action: Self::Move, better: Self::Move) -> f32;

    /// Reviews a game. Returns `None` if `withdrawn` is set before the review is finished.
    fn review(game: &Game<Self>, withdrawn: &AtomicBool) -> Option<Review<Self::Move>>;
}
