//! The string gadget: one line of editable text in a ridged frame.

use super::{Action, Class, Flags, Gadget, Label, Memory, Place, Report};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::bevel::{Relief, bevel};
use crate::intuition::text::{self, CELL};
use crate::intuition::{Key, Qualifiers};

/// The most characters that can be typed into a string gadget.
const LONGEST: usize = 1024;

const TEXT_AT: Point = Point::new(6, 3);

struct Line<'a>(&'a str);

impl<'a, M: 'a> Gadget<'a, M> {
    /// Creates a string gadget that reports every edit at once. Return ends the editing and is passed on to the window.
    pub fn string(rect: Rect, label: &str, text: &'a str, on_edit: impl Fn(String) -> M + 'a) -> Self {
        let reply = move |report| if let Report::Edited(text) = report { Some(on_edit(text)) } else { None };
        Gadget { flags: Flags::TYPABLE, ..Gadget::new(rect, Label::new(label, Place::Left), Line(text), reply) }
    }
}

fn visible(body: Rect) -> usize {
    text::columns(body.w - 2 * TEXT_AT.x).max(1)
}

impl Line<'_> {
    fn edit(&self, key: Key, qualifiers: Qualifiers, memory: &mut Memory) -> String {
        let mut chars: Vec<char> = self.0.chars().collect();
        let (cursor, shift) = (memory.cursor, qualifiers.contains(Qualifiers::SHIFT));
        memory.cursor = match key {
            Key::Char(letter) if qualifiers.contains(Qualifiers::AMIGA) => {
                chars = match &memory.original_text {
                    Some(original) if letter.eq_ignore_ascii_case(&'q') => original.chars().collect(),
                    _ => Vec::new(),
                };
                chars.len()
            }
            Key::Char(letter) if chars.len() < LONGEST => {
                chars.insert(cursor, letter);
                cursor + 1
            }
            Key::Backspace if cursor > 0 => {
                chars.remove(cursor - 1);
                cursor - 1
            }
            Key::Delete if cursor < chars.len() => {
                chars.remove(cursor);
                cursor
            }
            Key::Left if !shift => cursor.saturating_sub(1),
            Key::Right if !shift => chars.len().min(cursor + 1),
            Key::Left | Key::Home => 0,
            Key::Right | Key::End => chars.len(),
            _ => cursor,
        };
        chars.into_iter().collect()
    }
}

impl Class for Line<'_> {
    fn paint(&self, canvas: &mut Canvas<'_>, body: Rect, memory: &Memory) {
        bevel(canvas, body, Relief::Raised);
        bevel(canvas, body.inset(2, 1), Relief::Recessed);
        let shown: String = self.0.chars().skip(memory.first).take(visible(body)).collect();
        canvas.text(TEXT_AT, &shown, Pen::BLACK);
        if memory.focused {
            let x = TEXT_AT.x + (memory.cursor as i32 - memory.first as i32) * CELL;
            canvas.complement(Rect::new(x, TEXT_AT.y, CELL, CELL));
        }
    }

    fn react(&self, action: Action, _: Rect, memory: &mut Memory) -> Option<Report> {
        match (action, memory.grip) {
            (Action::Press, Some(grip)) => {
                memory.cursor = memory.first + text::columns(grip.now.x - TEXT_AT.x);
                None
            }
            (Action::Key(key, qualifiers), _) => {
                memory.known_text = self.edit(key, qualifiers, memory);
                (memory.known_text != self.0).then(|| Report::Edited(memory.known_text.clone()))
            }
            _ => None,
        }
    }

    fn refresh(&self, body: Rect, memory: &mut Memory) {
        let length = self.0.chars().count();
        let set_by_owner = memory.known_text != self.0;
        if set_by_owner {
            memory.known_text = self.0.into();
        }
        memory.cursor = if set_by_owner { length } else { memory.cursor.min(length) };
        let first_to_show = |column: usize| (column + 1).saturating_sub(visible(body));
        memory.first = memory.first.min(first_to_show(length)).clamp(first_to_show(memory.cursor), memory.cursor);
        memory.original_text = memory.focused.then(|| memory.original_text.take().unwrap_or_else(|| self.0.into()));
    }

    fn wants_key(&self, key: Key, qualifiers: Qualifiers, memory: &Memory) -> bool {
        memory.focused
            && match key {
                Key::Char(letter) => !qualifiers.contains(Qualifiers::AMIGA) || "xXqQ".contains(letter),
                Key::Backspace | Key::Delete | Key::Left | Key::Right | Key::Home | Key::End => true,
                _ => false,
            }
    }

    fn ghosted_area(&self, body: Rect) -> Rect {
        body.inset(TEXT_AT.x, TEXT_AT.y)
    }
}
