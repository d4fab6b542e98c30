//! The dates in a record.

use std::fmt;
use std::str::FromStr;

use chrono::{DateTime, FixedOffset, Local, NaiveDate, NaiveDateTime, NaiveTime, SubsecRound};
use serde::{Deserialize, Serialize};

const ABSOLUTE: &str = "%F %T%.f %:z";

/// The time at which a game began or ended, as precisely as its record states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Date {
    /// A day without a time. Matches and scripts use this, so that repeated runs write the same records.
    Day(NaiveDate),
    /// A time without a zone, as in record format 2.
    Local(NaiveDateTime),
    /// A time with the UTC offset of the machine that recorded it.
    Absolute(DateTime<FixedOffset>),
}

impl Date {
    pub fn now() -> Date {
        Date::Absolute(Local::now().fixed_offset().trunc_subsecs(3))
    }

    pub fn today() -> Date {
        Date::Day(Local::now().date_naive())
    }

    /// Returns the date as an absolute time. A date without a zone is taken to be in the zone `here`.
    pub fn moment(self, here: FixedOffset) -> DateTime<FixedOffset> {
        let wall_time = match self {
            Date::Absolute(moment) => return moment,
            Date::Local(time) => time,
            Date::Day(day) => day.and_time(NaiveTime::MIN),
        };
        wall_time.and_local_timezone(here).single().unwrap_or(wall_time.and_utc().fixed_offset())
    }

    /// Returns the date in this machine's local time.
    pub fn local(self) -> NaiveDateTime {
        match self {
            Date::Day(day) => day.and_time(NaiveTime::MIN),
            Date::Local(time) => time,
            Date::Absolute(moment) => moment.with_timezone(&Local).naive_local(),
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Date::Day(day) => day.fmt(f),
            Date::Local(time) => time.fmt(f),
            Date::Absolute(moment) => moment.format(ABSOLUTE).fmt(f),
        }
    }
}

impl FromStr for Date {
    type Err = String;

    fn from_str(text: &str) -> Result<Date, String> {
        let local = |form| NaiveDateTime::parse_from_str(text, form).map(Date::Local);
        let date = DateTime::parse_from_str(text, ABSOLUTE).map(Date::Absolute);
        let date =
            date.or_else(|_| local("%F %T")).or_else(|_| local("%F %R")).or_else(|_| text.parse().map(Date::Day));
        // A sign introduces a year beyond 9999, where changing the zone could overflow.
        let is_plain_year = |date: &Date| !text.starts_with(['+', '-']) || !matches!(date, Date::Absolute(_));
        date.ok()
            .filter(is_plain_year)
            .ok_or_else(|| format!("`{text:.40}` is not a date like 1998-12-24 or 1998-12-24 19:30:00 +01:00"))
    }
}
