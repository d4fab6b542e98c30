//! The opponents' moods and remarks.

/// The width and height of a portrait, in pixels.
pub const PORTRAIT: i32 = 24;

/// An opponent's facial expression. The variants are in the order of a portrait sheet's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Calm,
    /// The player has just taken another player's piece.
    Smug,
    Hurt,
    Won,
    Lost,
}

/// An opponent's remarks for each mood, of at most 25 characters each.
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
