//! The wire format that both sides of the player protocol share: lines of bounded length, and the JSON keys that are
//! common to all games.

use std::io::{self, BufRead, Read};
use std::time::Duration;

use serde_json::{Map, Value};

use crate::game::{Protocol, Question, Reply};

const VERSION: u64 = 1;

/// The maximum length of a request or reply, in bytes.
pub const LINE_LIMIT: usize = 1 << 20;

/// The longest thinking time that a request may offer: one day.
const MOST_TIME_MS: f64 = 86_400_000.0;

/// The result of reading one line of the protocol.
#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    Whole(Vec<u8>),
    /// The line exceeds [`LINE_LIMIT`]. The rest of it has not been read.
    TooLong,
}

/// Reads the next line, or returns `None` at the end of the input. The last line need not end in a newline.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut line = Vec::new();
    if input.take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    line.pop_if(|last| *last == b'\n');
    Ok(Some(if line.len() > LINE_LIMIT { Line::TooLong } else { Line::Whole(line) }))
}

/// Parses a line as a JSON object. The error is a phrase that describes what the line holds instead.
pub fn parse(line: &[u8]) -> Result<Value, String> {
    // Windows shells put a byte order mark in front of piped text.
    match serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)) {
        Ok(object @ Value::Object(_)) => Ok(object),
        Ok(_) => Err(format!("`{}`, which is not a JSON object", excerpt(line))),
        Err(_) if line.trim_ascii().is_empty() => Err("an empty line".into()),
        Err(error) => Err(format!("`{}`, which is not JSON (at column {})", excerpt(line), error.column())),
    }
}

/// Returns the start of a line, for quoting in an error message.
pub fn excerpt(line: &[u8]) -> String {
    const SHOWN: usize = 100;
    let line = line.trim_ascii();
    let start = String::from_utf8_lossy(&line[..line.len().min(SHOWN)]);
    format!("{start}{}", if line.len() > SHOWN { "..." } else { "" })
}

/// Encodes a question as a request.
pub fn request<R: Protocol>(question: &Question<'_, R>) -> Value {
    let mut request = Map::from_iter([
        ("protocol".into(), VERSION.into()),
        ("game".into(), R::NAME.into()),
        ("seat".into(), question.rules.to_move(question.position).number().into()),
    ]);
    request.extend(question.time.map(|time| ("time_ms".into(), (time.as_millis() as u64).into())));
    request.extend(question.rules.write_request(question.position, question.roll));
    request.into()
}

/// Encodes a player's answer as a reply.
pub fn reply<R: Protocol>(question: &Question<'_, R>, answer: &Reply<R::Move>) -> Value {
    let mut reply = question.rules.write_reply(question.position, answer.action);
    if let Some(chance) = answer.chance {
        reply["chance"] = ((f64::from(chance) * 1e4).round() / 1e4).into();
    }
    if let Some(comment) = &answer.comment {
        reply["comment"] = comment.as_str().into();
    }
    if answer.resigns {
        reply["resign"] = true.into();
    }
    reply
}

/// A decoded request: the rules, position and roll to move in, and any thinking time.
pub struct Request<R: Protocol> {
    pub rules: R,
    pub position: R::Position,
    pub roll: R::Roll,
    pub time: Option<Duration>,
}

pub fn read_request<R: Protocol>(line: &[u8]) -> Result<Request<R>, String> {
    let request = parse(line).map_err(|found| format!("the request is {found}"))?;
    let time = read_frame::<R>(&request)?;
    let (rules, position, roll) = R::read_request(&request)?;
    Ok(Request { rules, position, roll, time })
}

/// Checks a request's protocol version and game name, and returns the thinking time that it offers.
fn read_frame<R: Protocol>(request: &Value) -> Result<Option<Duration>, String> {
    for (key, expected) in [("protocol", Value::from(VERSION)), ("game", R::NAME.into())] {
        let found = request.get(key).ok_or_else(|| format!("`{key}` is missing"))?;
        if *found != expected {
            return Err(format!("`{key}` is {}, not {expected}", excerpt(found.to_string().as_bytes())));
        }
    }
    match (&request["time_ms"], request["time_ms"].as_f64()) {
        (Value::Null, _) => Ok(None),
        (_, Some(time @ 0.0..=MOST_TIME_MS)) => Ok(Some(Duration::from_secs_f64(time / 1000.0))),
        _ => Err(format!("`time_ms` must be a number from 0 to {MOST_TIME_MS}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_may_be_as_long_as_the_limit_and_no_longer() {
        let text = [vec![b'x'; LINE_LIMIT], vec![b'\n'], vec![b'x'; LINE_LIMIT + 1]].concat();
        let mut input = text.as_slice();
        assert!(matches!(read_line(&mut input), Ok(Some(Line::Whole(line))) if line.len() == LINE_LIMIT));
        assert!(matches!(read_line(&mut input), Ok(Some(Line::TooLong))));
        assert!(matches!(read_line(&mut input), Ok(None)));
    }
}
