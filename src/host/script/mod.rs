//! Scripts drive the very same loop as a window does, as fast as it will go.

mod command;

use std::io::{BufRead, Write};

use crate::arena::{Line, read_line};
use crate::engine::{Engine, Lobby};
use crate::files::{decode, write_atomically};
use crate::graphics::Point;
use crate::intuition::{Event, Key, Qualifiers};
use command::{Command, Spot};

/// Why a script stopped early.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ScriptError {
    line: usize,
    cause: String,
}

/// Obeys each line as it arrives, so that another program can read a `status` before it writes the next.
pub fn run<L: Lobby>(
    engine: &mut Engine<L>,
    mut script: impl BufRead,
    mut output: impl Write,
) -> Result<(), ScriptError> {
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
            if engine.has_quit() {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn obey<L: Lobby>(engine: &mut Engine<L>, command: Command<'_>, output: &mut impl Write) -> Result<(), String> {
    match command {
        Command::Event(event) => engine.event(event),
        Command::Click(spot, button) => {
            let at = locate(engine, spot)?;
            engine.event(Event::Move(at));
            engine.event(Event::Press(button, Qualifiers::empty()));
            engine.tick();
            engine.event(Event::Release(button));
            engine.tick();
        }
        Command::Type(text) => {
            for letter in text.chars() {
                engine.event(Event::Key(Key::Char(letter), Qualifiers::empty()));
            }
        }
        Command::Wait(frames) => (0..frames).for_each(|_| engine.tick()),
        Command::Shot(path) => write_atomically(path, &engine.frame().to_png()).map_err(|error| error.to_string())?,
        Command::Status => {
            // Whoever reads the status may look at the record next.
            engine.flush();
            writeln!(output, "{}", engine.status()).and_then(|()| output.flush()).map_err(|error| error.to_string())?;
        }
    }
    Ok(())
}

fn locate<L: Lobby>(engine: &mut Engine<L>, spot: Spot<'_>) -> Result<Point, String> {
    match spot {
        Spot::Pixel(point) => Ok(point),
        Spot::Field(name, cell) => {
            engine.locate_field(cell).ok_or_else(|| format!("no open window has a field {name}"))
        }
        Spot::Gadget(label) => {
            engine.locate_gadget(label).ok_or_else(|| format!("no open window has a gadget `{label:.40}`"))
        }
    }
}
