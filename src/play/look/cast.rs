//! The computer players as characters: their moods, and what they say.

/// The width and height of a portrait.
pub const PORTRAIT: i32 = 24;

/// A character's expression, in the order of a portrait sheet's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Calm,
    /// It has just struck somebody.
    Smug,
    Hurt,
    Won,
    Lost,
}

/// A character's lines, of at most 25 characters each.
pub struct Voice {
    pub smug: [&'static str; 3],
    pub hurt: [&'static str; 3],
    pub won: &'static str,
    pub lost: &'static str,
}

impl Voice {
    /// `variant` is any number.
    pub fn line(&self, mood: Mood, variant: usize) -> Option<&'static str> {
        match mood {
            Mood::Calm => None,
            Mood::Smug => Some(self.smug[variant % self.smug.len()]),
            Mood::Hurt => Some(self.hurt[variant % self.hurt.len()]),
            Mood::Won => Some(self.won),
            Mood::Lost => Some(self.lost),
        }
    }
}
