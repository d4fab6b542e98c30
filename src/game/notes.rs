//! What a record holds beside the turns.

use std::fmt;
use std::str::FromStr;

use chrono::{Local, NaiveDate, NaiveDateTime, NaiveTime, Timelike};

use super::{Seat, one_line};

/// When a game began, by the clock on the players' wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub day: NaiveDate,
    pub time: Option<NaiveTime>,
}

impl Date {
    pub fn now() -> Date {
        let now = Local::now().naive_local();
        Date { day: now.date(), time: now.time().with_nanosecond(0) }
    }

    /// For records that are to come out the same on every run.
    pub fn today() -> Date {
        Date { time: None, ..Date::now() }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.time {
            Some(time) => write!(f, "{} {time}", self.day),
            None => self.day.fmt(f),
        }
    }
}

impl FromStr for Date {
    type Err = String;

    fn from_str(text: &str) -> Result<Date, String> {
        let timed = ["%F %T", "%F %R"].into_iter().find_map(|form| NaiveDateTime::parse_from_str(text, form).ok());
        match (timed, text.parse()) {
            (Some(moment), _) => Ok(Date { day: moment.date(), time: Some(moment.time()) }),
            (None, Ok(day)) => Ok(Date { day, time: None }),
            (None, Err(_)) => Err(format!("`{text:.30}` is not a date like 1998-12-24 or 1998-12-24 19:30:00")),
        }
    }
}

bitflags::bitflags! {
    /// What makes a game's result say less about its players.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Aids: u8 {
        const UNDO = 1;
        const HINTS = 2;
        /// A seat has changed hands.
        const SUBSTITUTES = 4;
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
