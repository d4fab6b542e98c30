//! A list with a scroller. As in Workbench 2.0, the selection is by default shown in a box below, not highlighted.

use super::scroller::Scroller;
use super::{Action, Class, Gadget, Label, Memory, Report, stepped, text_box};
use crate::graphics::{Canvas, Pen, Point, Rect, Sprite};
use crate::intuition::bevel::{Relief, bevel};
use crate::intuition::text::{self, CELL, LINE_PITCH};
use crate::intuition::{Key, Qualifiers};

/// One line of a list.
#[derive(Clone, Default)]
pub struct Row {
    /// An optional sprite of 5 x 7 pixels, drawn before the text.
    pub token: Option<Sprite>,
    pub text: String,
    /// Text that is aligned to the right edge.
    pub note: String,
    /// Whether the row is drawn in white.
    pub emphasised: bool,
}

impl Row {
    pub fn plain(text: impl Into<String>) -> Row {
        Row { text: text.into(), ..Row::default() }
    }
}

/// The index of a chosen row, and how the user chose it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Keyed(usize),
    Clicked(usize),
    DoubleClicked(usize),
}

impl Pick {
    pub fn row(self) -> usize {
        let (Pick::Keyed(row) | Pick::Clicked(row) | Pick::DoubleClicked(row)) = self;
        row
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    GadTools,
    /// The file requester's style, which highlights the selection and has no box below. `inverse` swaps the colours,
    /// for saving.
    Files {
        inverse: bool,
    },
}

struct Listview<'a> {
    row: Box<dyn Fn(usize) -> Row + 'a>,
    count: usize,
    selected: Option<usize>,
    style: Style,
}

const CHOICE_BOX_HEIGHT: i32 = 12;

impl<'a, M: 'a> Gadget<'a, M> {
    /// Creates a list. `rect` includes the scroller and the box below. `row` is called only for visible rows.
    pub fn listview(
        rect: Rect,
        count: usize,
        row: impl Fn(usize) -> Row + 'a,
        selected: Option<usize>,
        on_choice: impl Fn(usize) -> M + 'a,
    ) -> Self {
        let list = Listview { row: Box::new(row), count, selected, style: Style::GadTools };
        Gadget::listing(rect, list, move |pick| on_choice(pick.row()))
    }

    /// Creates a list that highlights the selection instead of showing it in a box below, which saves space.
    pub fn highlighting_list(
        rect: Rect,
        count: usize,
        row: impl Fn(usize) -> Row + 'a,
        selected: Option<usize>,
        on_pick: impl Fn(Pick) -> M + 'a,
    ) -> Self {
        Gadget::file_list(rect, count, row, selected, false, on_pick)
    }

    pub(in crate::intuition) fn file_list(
        rect: Rect,
        count: usize,
        row: impl Fn(usize) -> Row + 'a,
        selected: Option<usize>,
        inverse: bool,
        on_pick: impl Fn(Pick) -> M + 'a,
    ) -> Self {
        Gadget::listing(
            rect,
            Listview { row: Box::new(row), count, selected, style: Style::Files { inverse } },
            on_pick,
        )
    }

    fn listing(rect: Rect, list: Listview<'a>, on_pick: impl Fn(Pick) -> M + 'a) -> Self {
        let reply = move |report| if let Report::Picked(pick) = report { Some(on_pick(pick)) } else { None };
        Gadget::new(rect, Label::none(), list, reply).named("List")
    }
}

impl Listview<'_> {
    /// Returns the box that holds the rows, and the scroller beside it.
    fn parts(&self, body: Rect) -> (Rect, Scroller) {
        let h = body.h - if self.style == Style::GadTools { CHOICE_BOX_HEIGHT } else { 0 };
        let rows = Rect::new(0, 0, body.w - Scroller::WIDTH, h);
        let visible = ((h - 3) / LINE_PITCH) as usize;
        (rows, Scroller { rect: Rect::new(rows.w, 0, Scroller::WIDTH, h), visible, total: self.count })
    }

    /// Returns the row under the pointer while the mouse button is held on the rows.
    fn held_row(&self, body: Rect, memory: &Memory) -> Option<usize> {
        let (rows, scroller) = self.parts(body);
        let line = ((memory.grip?.now.y - 2).max(0) / LINE_PITCH) as usize;
        Some(memory.first + line).filter(|&row| memory.is_pressing(rows) && line < scroller.visible && row < self.count)
    }

    fn keyed_row(&self, key: Key, page: i32) -> Option<usize> {
        let last = self.count.checked_sub(1)?;
        let by = |steps| self.selected.map_or(0, |row| stepped(row, steps, last));
        match key {
            Key::Up => Some(by(-1)),
            Key::Down => Some(by(1)),
            Key::PageUp => Some(by(-page)),
            Key::PageDown => Some(by(page)),
            Key::Home => Some(0),
            Key::End => Some(last),
            _ => None,
        }
    }
}

impl Class for Listview<'_> {
    fn paint(&self, canvas: &mut Canvas<'_>, body: Rect, memory: &Memory) {
        let (rows, scroller) = self.parts(body);
        let inverse = self.style == Style::Files { inverse: true };
        canvas.fill(rows, if inverse { Pen::BLACK } else { Pen::GREY });
        bevel(canvas, rows, Relief::Raised);
        scroller.paint(canvas, memory);
        let selected = if self.style == Style::GadTools { None } else { self.selected };
        let highlighted = self.held_row(body, memory).or(selected);
        for (line, index) in (0..).zip((memory.first..self.count).take(scroller.visible)) {
            let (Row { token, text, note, emphasised }, y) = ((self.row)(index), 2 + line * LINE_PITCH);
            let lit = highlighted == Some(index);
            if lit {
                canvas.fill(Rect::new(2, y, rows.w - 4, LINE_PITCH), Pen::BLUE);
            }
            let ordinary = if inverse && !lit { Pen::GREY } else { Pen::BLACK };
            let pen = if emphasised { Pen::WHITE } else { ordinary };
            let note_x = rows.w - 4 - text::width(&note);
            let x = if token.is_some() { 10 } else { 4 };
            let room = note_x - x - if note.is_empty() { 0 } else { CELL };
            token.iter().for_each(|token| canvas.sprite(Point::new(4, y + 1), token));
            canvas.text(Point::new(x, y + 1), &text::clip(&text, text::columns(room)), pen);
            canvas.text(Point::new(note_x, y + 1), &note, pen);
        }
        if self.style == Style::GadTools {
            let chosen = self.selected.filter(|&row| row < self.count).map(&self.row).unwrap_or_default();
            text_box::paint(canvas, Rect::new(0, rows.h, body.w, CHOICE_BOX_HEIGHT), &chosen.text);
        }
    }

    fn react(&self, action: Action, body: Rect, memory: &mut Memory) -> Option<Report> {
        let (_, scroller) = self.parts(body);
        scroller.react(action, memory);
        Some(Report::Picked(match action {
            Action::Release { double_click, .. } => match self.held_row(body, memory)? {
                row if double_click && self.selected == Some(row) => Pick::DoubleClicked(row),
                row => Pick::Clicked(row),
            },
            Action::Key(key, _) => Pick::Keyed(self.keyed_row(key, scroller.visible as i32 - 1)?),
            _ => return None,
        }))
    }

    fn refresh(&self, body: Rect, memory: &mut Memory) {
        let visible = self.parts(body).1.visible;
        if memory.followed.replace((self.count, self.selected)) != Some((self.count, self.selected)) {
            memory.first = self.selected.map_or(0, |row| memory.first.max((row + 1).saturating_sub(visible)).min(row));
        }
        memory.first = memory.first.min(self.count.saturating_sub(visible));
    }

    fn wants_key(&self, key: Key, _: Qualifiers, _: &Memory) -> bool {
        self.keyed_row(key, 1).is_some()
    }
}
