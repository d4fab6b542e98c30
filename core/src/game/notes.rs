//! The parts of a record other than the turns: aids, comments and special endings.

use super::{Seat, one_line};

bitflags::bitflags! {
    /// The aids used in a game, which make its result a less reliable measure of its players.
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

/// A chat line, a computer player's remark or a note, attached to a point in the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    /// The number of turns played before the comment.
    pub after: usize,
    /// The speaker's seat, or `None` for a `#` note in the record.
    pub seat: Option<Seat>,
    pub text: String,
}

impl Comment {
    /// The maximum length in bytes. Even with such a comment on every turn, the longest match game fits in a record.
    pub const LONGEST: usize = 200;

    /// The prefix of the note that holds a network host's commitment to its dice.
    pub const COMMITMENT: &str = "dice ";

    /// Creates a player's comment, reduced to one line of limited length.
    pub fn said(after: usize, seat: Seat, text: &str) -> Comment {
        let text = one_line(text);
        Comment { after, seat: Some(seat), text: text[..text.floor_char_boundary(Comment::LONGEST)].trim_end().into() }
    }
}

/// A way for a game to end other than by its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Resigned(Seat),
    /// A forfeit and its cause, worded as the rest of a sentence that begins with the player's name.
    Forfeited(Seat, String),
    /// The referee has declared the game won by this seat, or drawn.
    Adjudicated(Option<Seat>),
}
