//! How a game's turns are animated and described in text.

use super::appearance::{Appearance, Move, Position};
use super::cast::Mood;
use super::names::Names;
use super::turn::{Played, Scene, Situation};
use crate::audio::Cue;
use crate::game::{Game, Seat};

/// A description of the damage that a turn did to another seat.
pub struct Harm {
    /// A verb phrase addressed to the victim, such as "hit you".
    pub deed: String,
    pub place: String,
}

/// The animation timing, sounds, statistics and text that a game supplies for its turns.
pub trait Narration: Appearance {
    /// The labels of the two statistics that [`Narration::count`] counts, in at most 6 characters each.
    const FIGURES: [&'static str; 2];

    /// Returns the length of a turn's animation in steps. A step lasts about a tenth of a second at normal speed.
    fn steps(played: &Played<Self::Rules>) -> u32;

    /// Returns the animation step at which the turn takes effect.
    fn impact(played: &Played<Self::Rules>) -> u32;

    /// Returns the turn's sounds in order, each with the animation step at which it plays.
    fn cues(played: &Played<Self::Rules>) -> Vec<(u32, Cue)>;

    /// Returns the seat that loses a piece in the turn, if any.
    fn victim(played: &Played<Self::Rules>) -> Option<Seat>;

    fn harm(rules: &Self::Rules, played: &Played<Self::Rules>, to: Seat) -> Option<Harm>;

    /// Returns whether the turn adds one to each of the mover's [`Narration::FIGURES`].
    fn count(played: &Played<Self::Rules>) -> [bool; 2];

    /// Returns how far a seat is from winning. The losers are ranked by this distance.
    fn to_go(_rules: &Self::Rules, _position: &Position<Self>, _seat: Seat) -> usize {
        0
    }

    /// Returns a sentence that says how `winner` won the game, in at most two lines of 25 characters.
    fn story(game: &Game<Self::Rules>, winner: Seat, names: &Names) -> String;

    /// Describes a turn in a sentence of at most 38 characters.
    fn describe(played: &Played<Self::Rules>, names: &Names) -> String;

    /// Describes a turn in at most 8 characters.
    fn abridge(played: &Played<Self::Rules>) -> String;

    /// Describes a move in at most 30 characters.
    fn spell(now: Situation<'_, Self::Rules>, action: Move<Self>) -> String;

    /// Returns a warning of a danger that the seat to move must not overlook, in at most 38 characters.
    fn warning(_now: Situation<'_, Self::Rules>) -> Option<String> {
        None
    }
}

impl Mood {
    /// Returns a seat's mood, from the game's result or else from its latest capture or loss in the last round.
    pub fn of<V: Narration>(scene: &Scene<'_, V::Rules>, seat: Seat) -> Mood {
        let landed = scene.moving.filter(|&(played, done)| done >= V::impact(played) as f32).map(|(played, _)| played);
        let by_blow = scene.round.iter().chain(landed).rev().find_map(|played| match V::victim(played) {
            Some(victim) if victim == seat => Some(Mood::Hurt),
            Some(_) if played.seat == seat => Some(Mood::Smug),
            _ => None,
        });
        match scene.winner {
            Some(winner) if winner == seat => Mood::Won,
            Some(_) => Mood::Lost,
            None => by_blow.unwrap_or(Mood::Calm),
        }
    }
}
