//! Running scripts. A script drives the same engine loop as a window does, but as fast as possible.

pub mod command;
mod line_reader;

use std::io::{BufRead, Cursor, ErrorKind, Read, Write};
use std::thread;
use std::time::Instant;

use crate::audio::Recording;
use crate::engine::{Engine, FRAME, Input, Request};
use crate::files::{decode, printable_json, write_atomically};
use crate::graphics::Point;
use crate::intuition::{self, Button, Event, Key, Qualifiers};
use crate::protocol::{LINE_LIMIT, Line, read_line};
use command::{Command, Spot};
pub use line_reader::LineReader;

/// An error that stopped a script, with its line number.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ScriptError {
    line: usize,
    cause: String,
}

/// Runs a script. Each line is executed as it arrives, so another program can read the output of `status` before it
/// writes the next line.
pub fn run(engine: &mut Engine, mut script: impl BufRead, mut output: impl Write) -> Result<(), ScriptError> {
    let mut host = Host { engine, recording: Recording::default(), clipboard: String::new(), has_quit: false };
    host.collect_output();
    host.await_line(&mut script);
    let mut script = without_utf16(script).map_err(|cause| ScriptError { line: 1, cause })?;
    for number in 1.. {
        let fail = |cause| ScriptError { line: number, cause };
        host.await_line(&mut script);
        let text = match read_line(&mut script).map_err(|error| fail(error.to_string()))? {
            Some(Line::Whole(bytes)) => decode(&bytes),
            Some(Line::TooLong) => return Err(fail(format!("the line is longer than {} MiB", LINE_LIMIT >> 20))),
            None => break,
        };
        for line in text.lines() {
            if let Some(command) = Command::parse(line).map_err(fail)? {
                host.carry_out(command, &mut output).map_err(fail)?;
            }
            if host.has_quit {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Reads a UTF-16 script in full and converts it to UTF-8, because lines are split on bytes, which does not work for
/// UTF-16. Any other script is passed through.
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

/// The stand-in for a window, a speaker and a clipboard while a script runs.
struct Host<'a> {
    engine: &'a mut Engine,
    recording: Recording,
    clipboard: String,
    has_quit: bool,
}

impl Host<'_> {
    fn collect_output(&mut self) {
        let output = self.engine.output();
        output.sounds.into_iter().for_each(|sound| self.recording.note(sound));
        for request in output.requests {
            match request {
                Request::Copy(text) => self.clipboard = text,
                Request::Paste => self.engine.paste(&self.clipboard),
                Request::Quit => self.has_quit = true,
                Request::Fullscreen(_) | Request::Attention(_) => {}
            }
        }
    }

    /// Waits for the next line, waking the engine so that network peers do not take a slow script for a lost link.
    fn await_line(&mut self, script: &mut impl BufRead) {
        while script.fill_buf().is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
            self.engine.feed(Input::Wake);
        }
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            let end = self.engine.is_real_time().then(|| Instant::now() + FRAME);
            while let Some(left) = end.and_then(|end| end.checked_duration_since(Instant::now())) {
                thread::park_timeout(left);
                self.engine.feed(Input::Wake);
            }
            self.tick();
        }
    }

    fn send(&mut self, event: Event) {
        self.engine.feed(Input::Event(event));
        self.collect_output();
    }

    fn tick(&mut self) {
        self.recording.tick();
        self.engine.feed(Input::Tick);
        self.collect_output();
    }

    fn click(&mut self, at: Point, button: Button) {
        self.send(Event::Move(at));
        self.send(Event::Press(button, Qualifiers::empty()));
        self.tick();
        self.send(Event::Release(button));
        self.tick();
    }

    fn carry_out(&mut self, command: Command<'_>, output: &mut impl Write) -> Result<(), String> {
        let save = |path, bytes: Vec<u8>| write_atomically(path, &bytes).map_err(|error| error.to_string());
        match command {
            Command::Event(event) => self.send(event),
            Command::Click(spot, button) => {
                let at = locate(self.engine, spot)?;
                self.click(at, button);
            }
            Command::OpenIcon(name) => {
                let at = locate(self.engine, Spot::Icon(name))?;
                // Leaving resets double-click detection, so an earlier click cannot pair with the first of these.
                self.send(Event::Leave);
                (0..2).for_each(|_| self.click(at, Button::Left));
            }
            Command::Type(text) => {
                text.chars().for_each(|letter| self.send(Event::Key(Key::Char(letter), Qualifiers::empty())));
            }
            Command::Wait(frames) => self.wait(frames),
            Command::Shot(path) => save(path, self.engine.frame().to_png())?,
            Command::Listen(path) => save(path, self.recording.take()?)?,
            Command::Status => {
                let printed =
                    writeln!(output, "{}", printable_json(&self.engine.status())).and_then(|()| output.flush());
                printed.map_err(|error| error.to_string())?;
            }
        }
        Ok(())
    }
}

fn locate(engine: &mut Engine, spot: Spot<'_>) -> Result<Point, String> {
    match spot {
        Spot::Pixel(point) => Ok(point),
        Spot::Field(name, cell) => {
            engine.locate(intuition::Spot::Field(cell)).ok_or_else(|| format!("no open window has a field {name}"))
        }
        Spot::Icon(name) => {
            engine.locate(intuition::Spot::Icon(name)).ok_or_else(|| format!("no icon `{name:.40}` is in view"))
        }
        Spot::Gadget(label) => engine
            .locate(intuition::Spot::Gadget(label))
            .ok_or_else(|| format!("no open window has a gadget `{label:.40}`")),
    }
}
