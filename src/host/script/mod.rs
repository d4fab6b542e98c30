//! Scripts drive the very same loop as a window does, as fast as it will go.

mod command;

use std::io::{BufRead, Cursor, Read, Write};

use crate::engine::{Engine, Input, Request};
use crate::files::{decode, write_atomically};
use crate::graphics::Point;
use crate::intuition::{self, Event, Key, Qualifiers};
use crate::protocol::{Line, read_line};
use command::{Command, Spot};

/// Why a script stopped early.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ScriptError {
    line: usize,
    cause: String,
}

/// Obeys each line as it arrives, so that another program can read a `status` before it writes the next.
pub fn run(engine: &mut Engine, script: impl BufRead, mut output: impl Write) -> Result<(), ScriptError> {
    let mut script = without_utf16(script).map_err(|cause| ScriptError { line: 1, cause })?;
    for number in 1.. {
        let fail = |cause| ScriptError { line: number, cause };
        let text = match read_line(&mut script).map_err(|error| fail(error.to_string()))? {
            Some(Line::Whole(bytes)) => decode(&bytes),
            Some(Line::TooLong) => return Err(fail("the line is longer than 1 MiB".into())),
            None => break,
        };
        for line in text.lines() {
            if let Some(command) = Command::parse(line).map_err(fail)? {
                obey(engine, command, &mut output).map_err(fail)?;
            }
            if engine.output().requests.contains(&Request::Quit) {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Lines are found by their bytes, which UTF-16 does not allow. So a script in that is read whole, and decoded first.
fn without_utf16<'a>(mut script: impl BufRead + 'a) -> Result<Box<dyn BufRead + 'a>, String> {
    const LIMIT: u64 = 16 << 20;
    if !matches!(script.fill_buf().map_err(|error| error.to_string())?, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return Ok(Box::new(script));
    }
    let mut bytes = Vec::new();
    if script.take(LIMIT + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())? as u64 > LIMIT {
        return Err(format!("a script in UTF-16 may have {} MiB", LIMIT >> 20));
    }
    Ok(Box::new(Cursor::new(decode(&bytes))))
}

fn obey(engine: &mut Engine, command: Command<'_>, output: &mut impl Write) -> Result<(), String> {
    match command {
        Command::Event(event) => engine.feed(Input::Event(event)),
        Command::Click(spot, button) => {
            let at = locate(engine, spot)?;
            engine.feed(Input::Event(Event::Move(at)));
            engine.feed(Input::Event(Event::Press(button, Qualifiers::empty())));
            engine.feed(Input::Tick);
            engine.feed(Input::Event(Event::Release(button)));
            engine.feed(Input::Tick);
        }
        Command::Type(text) => {
            for letter in text.chars() {
                engine.feed(Input::Event(Event::Key(Key::Char(letter), Qualifiers::empty())));
            }
        }
        Command::Wait(frames) => (0..frames).for_each(|_| engine.feed(Input::Tick)),
        Command::Shot(path) => write_atomically(path, &engine.frame().to_png()).map_err(|error| error.to_string())?,
        Command::Status => {
            writeln!(output, "{}", engine.status()).and_then(|()| output.flush()).map_err(|error| error.to_string())?;
        }
    }
    Ok(())
}

fn locate(engine: &mut Engine, spot: Spot<'_>) -> Result<Point, String> {
    match spot {
        Spot::Pixel(point) => Ok(point),
        Spot::Field(name, cell) => {
            engine.locate(intuition::Spot::Field(cell)).ok_or_else(|| format!("no open window has a field {name}"))
        }
        Spot::Gadget(label) => engine
            .locate(intuition::Spot::Gadget(label))
            .ok_or_else(|| format!("no open window has a gadget `{label:.40}`")),
    }
}
