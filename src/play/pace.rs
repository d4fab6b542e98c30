//! How fast moves are shown.

use serde::{Deserialize, Serialize};

use super::view::{Played, TableView};
use crate::audio::Cue;
use crate::game::Rules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Turbo,
}

impl Speed {
    fn frames_a_step(self) -> u32 {
        match self {
            Speed::Slow => 9,
            Speed::Normal => 5,
            Speed::Fast => 2,
            Speed::Turbo => 1,
        }
    }

    /// The part of a step that one frame shows.
    pub fn stride(self) -> f32 {
        1.0 / self.frames_a_step() as f32
    }

    pub fn tumble_frames(self) -> u32 {
        2 * self.frames_a_step().min(5)
    }

    fn rest_frames(self) -> u32 {
        5 * self.frames_a_step()
    }
}

/// A turn that is being shown.
pub struct Animation<R: Rules> {
    pub played: Played<R>,
    steps: f32,
    done: f32,
    /// Frames since it arrived.
    rested: u32,
    /// Those that are still to be heard, with their steps.
    cues: Vec<(u32, Cue)>,
}

impl<R: Rules> Animation<R> {
    pub fn new<V: TableView<Rules = R>>(played: Played<R>) -> Self {
        Animation { steps: V::steps(&played) as f32, cues: V::cues(&played), played, done: 0.0, rested: 0 }
    }

    /// What is passed over is not heard.
    pub fn skip_to(&mut self, step: u32) {
        self.done = self.steps.min(step as f32);
        self.cues.retain(|&(step, _)| step as f32 >= self.done);
    }

    /// Lets a frame pass, and says whether anything moved.
    pub fn advance(&mut self, speed: Speed, heard: &mut Vec<Cue>) -> bool {
        let moved = !self.has_arrived();
        self.done = (self.done + speed.stride()).min(self.steps);
        // Strides do not add up to a whole step exactly.
        heard.extend(self.cues.extract_if(.., |(step, _)| *step as f32 <= self.done + 0.01).map(|(_, cue)| cue));
        self.rested = self.rested.saturating_add(u32::from(!moved));
        moved
    }

    pub fn has_arrived(&self) -> bool {
        self.done >= self.steps && self.cues.is_empty()
    }

    pub fn has_rested(&self, speed: Speed) -> bool {
        self.rested >= speed.rest_frames()
    }

    /// What a [`Scene`](super::Scene) is told.
    pub fn progress(&self) -> (&Played<R>, f32) {
        (&self.played, self.done)
    }
}
