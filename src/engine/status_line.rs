//! A temporary message that replaces the title in the screen bar. A long one scrolls sideways.

use super::FRAMES_A_SECOND;
use crate::intuition::text;

const STAY: usize = 4 * FRAMES_A_SECOND as usize;
const FRAMES_A_LETTER: usize = 5;
/// The width in pixels of the bar's depth gadget and margin.
const TAKEN: i32 = 28;

/// A message in the screen bar, with its age in frames.
pub struct StatusLine {
    pub line: String,
    /// The number of characters that do not fit into the bar.
    surplus: usize,
    age: usize,
}

impl StatusLine {
    pub fn new(line: String, screen_width: i32) -> StatusLine {
        let line = text::clip(&line, 200);
        StatusLine { surplus: line.chars().count().saturating_sub(text::columns(screen_width - TAKEN)), line, age: 0 }
    }

    fn rolled(&self) -> usize {
        (self.age.saturating_sub(STAY / 2) / FRAMES_A_LETTER).min(self.surplus)
    }

    /// Advances by one frame, and returns whether the picture changed.
    pub fn tick(&mut self) -> bool {
        let before = self.rolled();
        self.age += 1;
        self.rolled() != before || self.is_over()
    }

    pub fn is_over(&self) -> bool {
        self.age >= STAY + self.surplus * FRAMES_A_LETTER
    }

    pub fn in_view(&self) -> String {
        self.line.chars().skip(self.rolled()).collect()
    }
}
