//! The animation of a turn.

use crate::audio::Cue;
use crate::game::Rules;
use crate::play::look::{Played, TableView};
use crate::play::profile::Speed;

/// The progress of one turn's animation and sounds.
pub struct Animation<R: Rules> {
    pub played: Played<R>,
    steps: f32,
    done: f32,
    /// The number of frames since the animation finished.
    rested: u32,
    /// The sounds that have not been played yet, each with its step.
    cues: Vec<(u32, Cue)>,
}

impl<R: Rules> Animation<R> {
    pub fn new<V: TableView<Rules = R>>(played: Played<R>) -> Self {
        Animation { steps: V::steps(&played) as f32, cues: V::cues(&played), played, done: 0.0, rested: 0 }
    }

    /// Jumps to `step` without playing the sounds of the skipped steps.
    pub fn skip_to(&mut self, step: u32) {
        self.done = self.steps.min(step as f32);
        self.cues.retain(|&(step, _)| step as f32 >= self.done);
    }

    /// Advances one frame and appends any due sounds to `heard`. Returns whether the animation was still running.
    pub fn advance(&mut self, speed: Speed, heard: &mut Vec<Cue>) -> bool {
        let moved = !self.has_arrived();
        self.done = (self.done + speed.stride()).min(self.steps);
        // Allow for rounding error, as the strides do not add up to exactly one step.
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

    /// Returns the turn and the number of steps done, for [`Scene::moving`](crate::play::Scene::moving).
    pub fn progress(&self) -> (&Played<R>, f32) {
        (&self.played, self.done)
    }
}
