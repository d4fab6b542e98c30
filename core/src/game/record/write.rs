//! Writes a record, either whole or incrementally as the game goes on.

use std::fmt::Write;

use super::{Notation, VERSION};
use crate::game::{Comment, Ending, Game, Outcome, Roll, Rules, Seat, one_line};

/// The numbers of turns and comments that have already been written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    turns: usize,
    comments: usize,
}

impl Progress {
    pub fn all_of<R: Rules>(game: &Game<R>) -> Progress {
        Progress { turns: game.turns().len(), comments: game.comments().len() }
    }
}

/// Returns the whole record of a game.
pub fn write<R: Notation>(game: &Game<R>) -> String {
    head(game) + &turn_lines(game, Progress::default()) + &tail(game)
}

/// Returns the lines before the first turn.
pub fn head<R: Notation>(game: &Game<R>) -> String {
    let rules = game.rules();
    let mut lines = vec![format!("{} record {VERSION}", R::NAME)];
    lines.extend(rules.write_setup());
    if *game.start() != rules.start(game.seed().unwrap_or_default()) {
        lines.extend(rules.write_position(game.start()));
    }
    lines.extend(game.stated_id.map(|id| format!("id {id}")));
    lines.extend(game.date.map(|date| format!("date {date}")));
    lines.extend(game.ended.map(|date| format!("ended {date}")));
    lines.extend(game.seed().map(|seed| format!("seed {seed}")));
    for seat in rules.seats() {
        let entrant = &game.entrants[seat];
        lines.push(format!("player {seat} {}", entrant.role));
        lines.extend(entrant.name.as_ref().map(|name| format!("name {seat} {}", name.as_str())));
    }
    if game.stated_id.is_some() || game.guest_seat.is_some() {
        let here = rules.seats().into_iter().filter(|&seat| game.is_played_here(seat));
        lines.push(here.fold("here".into(), |line, seat| format!("{line} {seat}")));
    }
    if !game.aids.is_empty() {
        let aids: Vec<&str> = game.aids.iter_names().map(|(name, _)| name).collect();
        lines.push(format!("with {}", aids.join(" ").to_lowercase()));
    }
    lines.iter().map(|line| one_line(line) + "\n").collect()
}

/// Returns the lines for the turns and comments that come after those already `written`.
pub fn turn_lines<R: Notation>(game: &Game<R>, written: Progress) -> String {
    let mut text = String::new();
    let mut comments = game.comments()[written.comments..].iter().peekable();
    for number in written.turns..=game.turns().len() {
        // Writing to a string cannot fail.
        while let Some(Comment { seat, text: words, .. }) = comments.next_if(|comment| comment.after <= number) {
            let _ = match seat {
                Some(seat) => writeln!(text, "seat {seat} says: {}", one_line(words)),
                None => writeln!(text, "# {}", one_line(words)),
            };
        }
        if let Some(turn) = game.turns().get(number) {
            let action = turn.action.map_or_else(|| "skip".into(), R::write_move);
            let _ = writeln!(text, "{}: {action}", turn_label(number + 1, turn.seat, turn.roll));
        }
    }
    text
}

/// Returns the `end` line, which states the result and lets a reader detect a truncated record.
pub fn tail<R: Rules>(game: &Game<R>) -> String {
    let result = match game.outcome() {
        Some(Outcome::Won(seat)) => format!("seat {seat} won"),
        Some(Outcome::Drawn) => "drawn".into(),
        Some(Outcome::Abandoned) => "abandoned".into(),
        None => "unfinished".into(),
    };
    let how = match game.ending() {
        Some(Ending::Resigned(seat)) => format!(", seat {seat} resigned"),
        Some(Ending::Forfeited(seat, cause)) => format!(", seat {seat} forfeited (it {})", one_line(cause)),
        Some(Ending::Adjudicated(_)) => ", adjudicated".into(),
        None => String::new(),
    };
    format!("end after {} turns: {result}{how}\n", game.turns().len())
}

pub(super) fn turn_label(number: usize, seat: Seat, roll: impl Roll) -> String {
    match roll.die() {
        Some(die) => format!("{number}. seat {seat} rolls {die}"),
        None => format!("{number}. seat {seat}"),
    }
}
