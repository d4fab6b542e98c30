//! A line that takes the title's place in the screen bar for a while. A long one rolls through it.

use super::FRAMES_A_SECOND;
use crate::intuition::text;

const STAY: usize = 4 * FRAMES_A_SECOND as usize;
const FRAMES_A_LETTER: usize = 5;
/// What the bar's depth gadget and margin take.
const TAKEN: i32 = 28;

pub struct StatusLine {
    pub line: String,
    /// How many letters do not fit.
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

    /// Lets a frame pass, and says whether the picture changed.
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
