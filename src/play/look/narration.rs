//! How a game's turns are animated and put into words.

use super::appearance::{Appearance, Move, Position};
use super::cast::Mood;
use super::names::Names;
use super::turn::{Played, Scene, Situation};
use crate::audio::Cue;
use crate::game::{Game, Seat};

/// What a turn did to another seat.
pub struct Harm {
    /// As in "hit you".
    pub deed: String,
    pub place: String,
}

/// A game's account of its turns.
pub trait Narration: Appearance {
    /// What [`Narration::count`] counts, in at most 6 characters each.
    const FIGURES: [&'static str; 2];

    /// How many steps it takes to show a turn. One is about a tenth of a second.
    fn steps(played: &Played<Self::Rules>) -> u32;

    /// The step at which the turn takes effect.
    fn impact(played: &Played<Self::Rules>) -> u32;

    /// What is heard of the turn, at which step, in order.
    fn cues(played: &Played<Self::Rules>) -> Vec<(u32, Cue)>;

    /// The seat that loses a piece in the turn.
    fn victim(played: &Played<Self::Rules>) -> Option<Seat>;

    fn harm(rules: &Self::Rules, played: &Played<Self::Rules>, to: Seat) -> Option<Harm>;

    /// Whether the turn adds to each of the mover's [`Narration::FIGURES`].
    fn count(played: &Played<Self::Rules>) -> [bool; 2];

    /// How far a seat is from winning, by which the losers are placed.
    fn to_go(_rules: &Self::Rules, _position: &Position<Self>, _seat: Seat) -> usize {
        0
    }

    /// A sentence of at most two lines of 25 characters that tells how `winner` won the game.
    fn story(game: &Game<Self::Rules>, winner: Seat, names: &Names) -> String;

    /// A sentence of at most 38 characters that tells a turn.
    fn describe(played: &Played<Self::Rules>, names: &Names) -> String;

    /// A turn in at most 8 characters.
    fn abridge(played: &Played<Self::Rules>) -> String;

    /// A move in at most 30 characters.
    fn spell(now: Situation<'_, Self::Rules>, action: Move<Self>) -> String;

    /// A danger that the seat to move must not overlook, in at most 38 characters.
    fn warning(_now: Situation<'_, Self::Rules>) -> Option<String> {
        None
    }
}

impl Mood {
    /// By the end of the game, or else by the latest blow of the last round.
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
