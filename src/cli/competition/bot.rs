//! The `bot` command, which runs a built-in opponent or an AMOS routine over the player protocol.

use std::io::{self, BufRead, Read, Write};

use serde_json::json;

use crate::cli::outcome::{Failure, print_to, remark};
use crate::cli::players::entrant;
use crate::files::printable;
use crate::game::{Fault, Origin, Playable, Protocol, Question, Reply, Role};
use crate::protocol::{Line, RoutinePlayer, answer, read_line};

/// The most bytes to skip in search of the end of an overlong line, since some inputs never end the line.
const SKIP_LIMIT: u64 = 64 << 20;

pub fn run<R: Playable>(player: &str) -> Result<(), Failure> {
    let mut player = match entrant::<R>(player)?.role {
        Role::Level(level) => R::built_in(level),
        Role::Outside(Origin::Routine(file)) => Box::new(RoutinePlayer::new(&file, None)),
        _ => return Err(Failure::Usage(format!("`{player}` is not a built-in player: give a level or a name"))),
    };
    serve(io::stdout(), |question| player.choose(question))
}

/// Answers every request on standard input. A bad request gets an error reply, so that replies stay in step with
/// requests, and makes the command fail at the end.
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
