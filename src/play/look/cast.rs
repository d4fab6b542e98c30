//! The computer players as characters: their moods, and what they say.

/// The width and height of a portrait.
pub const PORTRAIT: i32 = 24;

/// A character's expression, in the order of a portrait sheet's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Calm,
    /// The player has just struck somebody.
    Smug,
    Hurt,
    Won,
    Lost,
}

/// A character's lines, of at most 25 characters each.
pub struct Voice {
    pub smug: &'static [&'static str],
    pub hurt: &'static [&'static str],
    pub won: &'static str,
    pub lost: &'static str,
}

impl Voice {
    pub fn lines(&self, mood: Mood) -> &[&'static str] {
        match mood {
            Mood::Calm => &[],
            Mood::Smug => self.smug,
            Mood::Hurt => self.hurt,
            Mood::Won => std::slice::from_ref(&self.won),
            Mood::Lost => std::slice::from_ref(&self.lost),
        }
    }
}
