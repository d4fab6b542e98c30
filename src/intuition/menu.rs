//! Menus and their items: contents, layout and drawing.

use super::bevel::{ghost, glyph};
use super::border::{TOP, clear_screen_bar};
use super::style::{Look, Style};
use super::text::{self, CELL};
use crate::graphics::{Canvas, Pen, Point, Rect};

#[rustfmt::skip]
const CHECK_MARK: [&str; 7] = [
    "........##",
    ".......##.",
    "......##..",
    "##...##...",
    ".##.##....",
    "..###.....",
    "...#......",
];

#[rustfmt::skip]
const AMIGA_KEY: [&str; 8] = [
    ".############.",
    "########...###",
    "#######....###",
    "######..#..###",
    "#####......###",
    "####..###..###",
    "##....##....##",
    ".############.",
];

#[rustfmt::skip]
const WIDE_AMIGA_KEY: [&str; 8] = [
    ".#####################.",
    "#############....######",
    "###########......######",
    "#########...##...######",
    "#######...####...######",
    "######...........######",
    "###.....######......###",
    ".#####################.",
];

fn amiga_key_width(style: Style) -> i32 {
    style.pick(16, 25)
}

/// One item of a menu, or a separator.
pub struct Item<M> {
    /// The item's text, which is empty for a separator.
    pub(super) label: &'static str,
    shortcut: Option<char>,
    checked: Option<bool>,
    /// The message to send when the item is picked, or `None` if it is disabled.
    pub(super) message: Option<M>,
}

impl<M> Item<M> {
    /// Creates an item that can also be picked with Ctrl and `shortcut`.
    pub fn new(label: &'static str, shortcut: char, message: M) -> Self {
        Item { shortcut: Some(shortcut), ..Item::plain(label, message) }
    }

    pub fn plain(label: &'static str, message: M) -> Self {
        Item { label, shortcut: None, checked: None, message: Some(message) }
    }

    pub fn separator() -> Self {
        Item { label: "", shortcut: None, checked: None, message: None }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Item { message: if enabled { self.message } else { None }, ..self }
    }

    pub fn checked(self, checked: bool) -> Self {
        Item { checked: Some(checked), ..self }
    }

    pub fn map<N>(self, wrap: impl Fn(M) -> N) -> Item<N> {
        Item { label: self.label, shortcut: self.shortcut, checked: self.checked, message: self.message.map(wrap) }
    }

    pub(super) fn has_shortcut(&self, letter: char) -> bool {
        self.shortcut.is_some_and(|shortcut| shortcut.eq_ignore_ascii_case(&letter))
    }

    fn indent(&self, style: Style) -> i32 {
        2 + self.checked.map_or(0, |_| style.pick(13, 19))
    }

    fn height(&self) -> i32 {
        if self.label.is_empty() { 6 } else { 9 }
    }

    fn paint(&self, canvas: &mut Canvas<'_>, rect: Rect, style: Style, is_lit: bool) {
        let (ground, pen) = pens(style, is_lit);
        canvas.fill(rect, ground);
        if self.label.is_empty() {
            canvas.fill(rect.inset(2, 2), pen);
        }
        canvas.text(rect.origin() + Point::new(self.indent(style), 1), self.label, pen);
        if let Some(shortcut) = self.shortcut {
            let letter = Point::new(rect.right() - 2 - CELL, rect.y + 1);
            glyph(canvas, letter - Point::new(amiga_key_width(style), 0), &style.pick(AMIGA_KEY, WIDE_AMIGA_KEY), pen);
            canvas.text(letter, &shortcut.to_string(), pen);
        }
        if self.checked == Some(true) {
            glyph(canvas, rect.origin() + Point::new(2, 1), &CHECK_MARK, pen);
        }
        if self.message.is_none() {
            ghost(canvas, rect, ground);
        }
    }
}

/// Returns the background and text pens of a menu title or item.
fn pens(style: Style, is_lit: bool) -> (Pen, Pen) {
    let (ground, pen) = style.bar_pens();
    if is_lit { (ground.complement(), pen.complement()) } else { (ground, pen) }
}

/// A pull-down menu whose items produce messages of type `M`.
pub struct Menu<M> {
    pub(super) title: &'static str,
    pub(super) items: Vec<Item<M>>,
}

impl<M> Menu<M> {
    pub fn new(title: &'static str, items: impl IntoIterator<Item = Item<M>>) -> Self {
        Menu { title, items: items.into_iter().collect() }
    }

    pub fn map<N>(self, wrap: impl Fn(M) -> N + Copy) -> Menu<N> {
        Menu::new(self.title, self.items.into_iter().map(|item| item.map(wrap)))
    }
}

/// A window's menus, laid out along the screen bar.
pub(super) struct Strip<'a, M> {
    pub menus: &'a [Menu<M>],
    pub style: Style,
}

impl<M> Strip<'_, M> {
    fn title_rect(&self, menu: usize) -> Rect {
        let width = |menu: &Menu<M>| text::width(menu.title) + 8;
        Rect::new(
            self.style.pick(2, 3) + self.menus[..menu].iter().map(|before| width(before) + 8).sum::<i32>(),
            0,
            width(&self.menus[menu]),
            if self.style.is_hires() && self.style.look == Look::Two { TOP - 2 } else { TOP - 1 },
        )
    }

    fn panel(&self, menu: usize) -> Rect {
        let (title, items) = (self.title_rect(menu), &self.menus[menu].items);
        let widest = items.iter().map(|item| item.indent(self.style) + text::width(item.label)).max().unwrap_or(0);
        let w = title.w.max(widest + CELL + amiga_key_width(self.style) + CELL + self.style.pick(8, 10));
        let h = items.iter().map(Item::height).sum::<i32>() + self.style.pick(5, 4);
        Rect::new(title.x.min(self.style.screen.w - w), title.h, w, h)
    }

    fn item_rects(&self, menu: usize) -> impl Iterator<Item = Rect> {
        let room = self.panel(menu).inset(self.style.pick(3, 4), 2);
        self.menus[menu].items.iter().scan(room.y, move |y, item| {
            let rect = Rect { y: *y, h: item.height(), ..room };
            *y += rect.h;
            Some(rect)
        })
    }

    pub fn title_at(&self, point: Point) -> Option<usize> {
        (0..self.menus.len()).find(|&menu| self.title_rect(menu).contains(point))
    }

    /// Returns the index of the item of `menu` under `point`, if that item is enabled.
    pub fn item_at(&self, menu: usize, point: Point) -> Option<usize> {
        let item = self.item_rects(menu).position(|rect| rect.contains(point))?;
        self.menus[menu].items[item].message.is_some().then_some(item)
    }

    pub fn paint(&self, canvas: &mut Canvas<'_>, open: Option<usize>, highlighted: Option<usize>) {
        clear_screen_bar(canvas, self.style);
        for (index, menu) in self.menus.iter().enumerate() {
            let (rect, (ground, pen)) = (self.title_rect(index), pens(self.style, open == Some(index)));
            canvas.fill(rect, ground);
            canvas.text(rect.origin() + Point::new(4, 1), menu.title, pen);
            if menu.items.iter().all(|item| item.message.is_none()) {
                ghost(canvas, rect, ground);
            }
        }
        let Some(menu) = open else { return };
        let (ground, pen) = self.style.bar_pens();
        canvas.fill(self.panel(menu), pen);
        canvas.fill(self.panel(menu).inset(self.style.pick(1, 2), 1), ground);
        for (index, (item, rect)) in self.menus[menu].items.iter().zip(self.item_rects(menu)).enumerate() {
            item.paint(canvas, rect, self.style, highlighted == Some(index));
        }
    }
}
