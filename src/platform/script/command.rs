//! The parser for script commands.

use std::path::Path;

use crate::graphics::{Cell, Point, SCREEN};
use crate::intuition::{Button, Event, Key, Qualifiers};

/// The most frames for a single `wait`: over two days of play.
const LONGEST_WAIT: u32 = 10_000_000;

const KEYS: [(&str, Key); 19] = [
    ("space", Key::Char(' ')),
    ("return", Key::Return),
    ("enter", Key::Return),
    ("escape", Key::Escape),
    ("esc", Key::Escape),
    ("tab", Key::Tab),
    ("backspace", Key::Backspace),
    ("delete", Key::Delete),
    ("left", Key::Left),
    ("right", Key::Right),
    ("up", Key::Up),
    ("down", Key::Down),
    ("home", Key::Home),
    ("end", Key::End),
    ("pageup", Key::PageUp),
    ("pagedown", Key::PageDown),
    ("help", Key::Help),
    ("f1", Key::Help),
    ("f10", Key::Menu),
];

/// The target of a click: a pixel, or a field, gadget or icon given by name.
pub enum Spot<'a> {
    Pixel(Point),
    Field(&'a str, Cell),
    Gadget(&'a str),
    Icon(&'a str),
}

/// One parsed line of a script.
pub enum Command<'a> {
    Event(Event),
    Click(Spot<'a>, Button),
    OpenIcon(&'a str),
    Type(&'a str),
    Wait(u32),
    Shot(&'a Path),
    Listen(&'a Path),
    Status,
}

impl<'a> Command<'a> {
    /// Parses a line. Returns `None` for a blank line or a comment.
    pub fn parse(line: &'a str) -> Result<Option<Self>, String> {
        let line = line.trim_start();
        let (verb, text) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let rest = text.trim();
        Ok(Some(match verb {
            _ if verb.is_empty() || verb.starts_with('#') => return Ok(None),
            "move" => Command::Event(Event::Move(pixel(rest)?)),
            "press" => Command::Event(Event::Press(button(rest)?, Qualifiers::empty())),
            "release" => Command::Event(Event::Release(button(rest)?)),
            "wheel" => Command::Event(Event::Wheel(notch(rest)?)),
            "key" => Command::Event(key(rest)?),
            "click" => click(rest)?,
            "open" => match rest.split_once([' ', '\t']) {
                Some(("icon", name)) => Command::OpenIcon(name.trim().trim_matches('"')),
                _ => return Err(format!("`open` takes `icon NAME`, not `{rest:.40}`")),
            },
            "type" => Command::Type(text),
            "wait" => match rest.parse() {
                Ok(frames @ ..=LONGEST_WAIT) => Command::Wait(frames),
                _ => return Err(format!("`wait` takes a number of frames up to {LONGEST_WAIT}, not `{rest:.40}`")),
            },
            "shot" if rest.to_ascii_lowercase().ends_with(".png") => Command::Shot(Path::new(rest)),
            "shot" => return Err(format!("`shot` takes a file name that ends in .png, not `{rest:.40}`")),
            "listen" if rest.to_ascii_lowercase().ends_with(".wav") => Command::Listen(Path::new(rest)),
            "listen" => return Err(format!("`listen` takes a file name that ends in .wav, not `{rest:.40}`")),
            "status" if rest.is_empty() => Command::Status,
            "status" => return Err(format!("`status` takes nothing, not `{rest:.40}`")),
            _ => {
                let commands = "move, press, release, click, open, wheel, key, type, wait, shot, listen or status";
                return Err(format!("`{verb:.40}` is not a command: {commands}"));
            }
        }))
    }
}

fn pixel(text: &str) -> Result<Point, String> {
    match text.split_whitespace().map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(x), Ok(y)] if SCREEN.contains(Point::new(x, y)) => Ok(Point::new(x, y)),
        _ => Err(format!("`{text:.40}` is not a pixel: give X from 0 to 319 and Y from 0 to 255")),
    }
}

fn button(text: &str) -> Result<Button, String> {
    match text {
        "left" => Ok(Button::Left),
        "right" => Ok(Button::Right),
        _ => Err(format!("`{text:.40}` is not a button: left or right")),
    }
}

fn notch(text: &str) -> Result<i32, String> {
    match text {
        "up" => Ok(-1),
        "down" => Ok(1),
        _ => Err(format!("the wheel turns up or down, not `{text:.40}`")),
    }
}

fn click(text: &str) -> Result<Command<'_>, String> {
    let named_button = text.rsplit_once([' ', '\t']).and_then(|(place, last)| Some((place.trim(), button(last).ok()?)));
    let (place, button) = named_button.unwrap_or((text, Button::Left));
    let spot = match place.split_once([' ', '\t']).map(|(kind, name)| (kind, name.trim())) {
        Some(("field", name)) => {
            Spot::Field(name, cell(name).ok_or_else(|| format!("`{name:.40}` is not a field like c5"))?)
        }
        Some(("gadget", label)) => Spot::Gadget(label.trim_matches('"')),
        Some(("icon", name)) => Spot::Icon(name.trim_matches('"')),
        _ => Spot::Pixel(pixel(place)?),
    };
    Ok(Command::Click(spot, button))
}

fn cell(name: &str) -> Option<Cell> {
    let column = name.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase() - b'a';
    Some(Cell { column: column.into(), row: i32::from(name[1..].parse::<u8>().ok()?) - 1 })
}

fn key(text: &str) -> Result<Event, String> {
    let (mut name, mut qualifiers) = (text, Qualifiers::empty());
    while let Some((prefix, rest)) = name.split_once('+').filter(|(prefix, _)| !prefix.is_empty()) {
        qualifiers |= match prefix.to_ascii_lowercase().as_str() {
            "shift" => Qualifiers::SHIFT,
            "ctrl" => Qualifiers::AMIGA,
            _ => return Err(format!("`{prefix:.40}` is not a qualifier: shift or ctrl")),
        };
        name = rest;
    }
    let named = KEYS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, key)| key);
    let key = named.or_else(|| name.parse().ok().map(Key::Char));
    key.map(|key| Event::Key(key, qualifiers)).ok_or_else(|| format!("no key is called `{name:.40}`"))
}
