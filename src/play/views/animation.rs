//! A turn's piece on its way across the board.

use crate::audio::Cue;
use crate::game::Rules;
use crate::play::look::{Played, TableView};
use crate::play::profile::Speed;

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

    /// What a [`Scene`](crate::play::Scene) is told.
    pub fn progress(&self) -> (&Played<R>, f32) {
        (&self.played, self.done)
    }
}
