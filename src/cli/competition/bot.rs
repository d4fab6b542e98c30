//! The `bot` command.

use std::io::{self, BufRead, Read, Write};

use serde_json::json;

use crate::cli::outcome::{Failure, print_to, remark};
use crate::cli::players::entrant;
use crate::files::printable;
use crate::game::{Fault, Origin, Playable, Protocol, Question, Reply, Role};
use crate::protocol::{Line, RoutinePlayer, answer, read_line};

/// How far the end of an overlong line is looked for, in bytes. Some inputs have none.
const SKIP_LIMIT: u64 = 64 << 20;

pub fn run<R: Playable>(player: &str) -> Result<(), Failure> {
    let mut player = match entrant::<R>(player)?.role {
        Role::Level(level) => R::built_in(level),
        Role::Outside(Origin::Routine(file)) => Box::new(RoutinePlayer::new(&file, None)),
        _ => return Err(Failure::Usage(format!("`{player}` is not a built-in player: give a level or a name"))),
    };
    serve(io::stdout(), |question| player.choose(question))
}

/// Answers every request, a bad one with an error, so that replies stay in step. Any bad one fails the command.
pub fn serve<R: Protocol>(
    mut replies: impl Write,
    mut choose: impl FnMut(&Question<'_, R>) -> Result<Reply<R::Move>, Fault>,
) -> Result<(), Failure> {
    let mut input = io::stdin().lock();
    let unreadable = |error| Failure::Input(format!("cannot read the requests: {error}"));
    let mut outcome = Ok(());
    for number in 1_u64.. {
        let line = match read_line(&mut input).map_err(unreadable)? {
            None => break,
            Some(Line::Whole(line)) if line.trim_ascii().is_empty() => continue,
            Some(line) => line,
        };
        print_to(
            &mut replies,
            answer(&line, &mut choose).unwrap_or_else(|why| {
                let why = printable(&format!("{why:.300}"));
                remark(format_args!("bad request on line {number}: {why}"));
                outcome = Err(Failure::Reported);
                json!({"error": why})
            }),
        )?;
        if line == Line::TooLong {
            let mut rest = input.by_ref().take(SKIP_LIMIT);
            rest.skip_until(b'\n').map_err(unreadable)?;
            if rest.limit() == 0 {
                return Err(Failure::Input(format!("line {number} has no end within {} MiB", SKIP_LIMIT >> 20)));
            }
        }
    }
    outcome
}
