//! What a record holds beside the turns.

use super::{Seat, one_line};

bitflags::bitflags! {
    /// What makes a game's result say less about its players.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Aids: u8 {
        const UNDO = 1;
        const HINTS = 2;
        /// A seat has changed hands.
        const SUBSTITUTES = 4;
        /// The user chose the seed, and so could know the dice.
        const SEED = 8;
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    /// How many turns had been played.
    pub after: usize,
    /// Who said it. A note that somebody has typed into the record has no seat.
    pub seat: Option<Seat>,
    pub text: String,
}

impl Comment {
    /// In bytes: so much can be said at every turn of the longest match game, and its record can still be read.
    pub const LONGEST: usize = 200;

    /// How the note begins that holds a network host's commitment to its dice.
    pub const COMMITMENT: &str = "dice ";

    /// What a player says, made one line of bounded length.
    pub fn said(after: usize, seat: Seat, text: &str) -> Comment {
        let text = one_line(text);
        Comment { after, seat: Some(seat), text: text[..text.floor_char_boundary(Comment::LONGEST)].trim_end().into() }
    }
}

/// An end that the rules did not bring about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Resigned(Seat),
    /// With the cause, as the end of a sentence that begins with the player's name.
    Forfeited(Seat, String),
    /// The referee has declared the game won by this seat, or drawn.
    Adjudicated(Option<Seat>),
}
