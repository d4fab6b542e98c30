//! What a strong player can tell a weaker one: hints during a game, and a review after it.

use std::sync::atomic::AtomicBool;

use super::{Game, PerSeat, Question, Roster, Rules, Seat};

/// Why a move is good, in words that follow the move and a colon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// At most 64 characters, with `{}` standing for ten of them.
    words: String,
    whom: Option<Seat>,
}

impl Reason {
    pub fn plain(words: impl Into<String>) -> Reason {
        Reason { words: words.into(), whom: None }
    }

    /// `{}` in `words` stands for the name of `whom`.
    pub fn about(words: impl Into<String>, whom: Seat) -> Reason {
        Reason { words: words.into(), whom: Some(whom) }
    }

    pub fn tell(&self, name: impl Fn(Seat) -> String) -> String {
        self.words.replace("{}", &self.whom.map(name).unwrap_or_default())
    }
}

/// A move that is recommended.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint<M> {
    pub action: M,
    pub reason: Option<Reason>,
}

/// A move that was worse than another.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake<M> {
    /// How many turns had been played before it.
    pub turn: usize,
    pub seat: Seat,
    pub better: M,
    /// Why the better move is better.
    pub reason: Option<Reason>,
    /// The chance of winning that it gave away.
    pub chance: f32,
    /// How far it set the mover back against its rivals, by the game's [`Measure`].
    pub steps: f32,
    /// The graver of the two, from 0 to 1. Mistakes are ranked by this.
    pub cost: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Review<M> {
    /// Each seat's chance of winning at the start and after every turn.
    pub chances: Vec<PerSeat<f32>>,
    /// How each seat stood at the same moments, by the game's [`Measure`].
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

/// What a game's reviews follow beside the chances.
pub struct Measure {
    /// Over the chart of [`Review::race`].
    pub heading: &'static str,
    /// What [`Mistake::steps`] counts, in five letters.
    pub unit: &'static str,
    /// Whether a seat is better off with less of it.
    pub counts_down: bool,
}

/// The seat that is as good as certain to win from a position, if one is.
pub type Adjudicator<R> = fn(&R, &<R as Rules>::Position) -> Option<Seat>;

pub trait Coach: Roster {
    const MEASURE: Measure;

    /// A game of chance has none: it is open until its end.
    const ADJUDICATOR: Option<Adjudicator<Self>> = None;

    /// Good moves, the best first. It is asked only when there is a move.
    fn hints(question: &Question<'_, Self>) -> Vec<Hint<Self::Move>>;

    /// Good ways to finish a move that is `begun`, in a game whose moves have several parts.
    fn hints_to_finish(question: &Question<'_, Self>, _begun: Self::Move) -> Vec<Hint<Self::Move>> {
        Self::hints(question)
    }

    /// Whether `action` is a way to finish the move that is `begun`.
    fn finishes(_action: Self::Move, _begun: Self::Move) -> bool {
        false
    }

    /// How much worse `action` is than `better`, on the scale of [`Mistake::cost`].
    fn cost(question: &Question<'_, Self>, action: Self::Move, better: Self::Move) -> f32;

    /// Judges a game, unless it is `withdrawn` first.
    fn review(game: &Game<Self>, withdrawn: &AtomicBool) -> Option<Review<Self::Move>>;
}
