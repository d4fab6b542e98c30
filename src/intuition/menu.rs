//! Menus: what they hold, where their parts lie, and how they look.

use super::bevel::{ghost, glyph};
use super::border::{TOP, screen_bar};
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

const CHECK_WIDTH: i32 = 13;
const AMIGA_KEY_WIDTH: i32 = 16;

/// A line of a menu.
pub struct Item<M> {
    /// Empty for a separator.
    pub(super) label: &'static str,
    shortcut: char,
    checked: Option<bool>,
    /// `None` while it is disabled.
    pub(super) message: Option<M>,
}

impl<M> Item<M> {
    /// Every item has a shortcut, which is pressed with Ctrl.
    pub fn new(label: &'static str, shortcut: char, message: M) -> Self {
        Item { label, shortcut, checked: None, message: Some(message) }
    }

    pub fn separator() -> Self {
        Item { label: "", shortcut: '\0', checked: None, message: None }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Item { message: self.message.filter(|_| enabled), ..self }
    }

    pub fn checked(self, checked: bool) -> Self {
        Item { checked: Some(checked), ..self }
    }

    pub fn map<N>(self, wrap: fn(M) -> N) -> Item<N> {
        Item { label: self.label, shortcut: self.shortcut, checked: self.checked, message: self.message.map(wrap) }
    }

    pub(super) fn has_shortcut(&self, letter: char) -> bool {
        self.shortcut.eq_ignore_ascii_case(&letter)
    }

    fn indent(&self) -> i32 {
        2 + self.checked.map_or(0, |_| CHECK_WIDTH)
    }

    fn height(&self) -> i32 {
        if self.label.is_empty() { 6 } else { 9 }
    }

    fn paint(&self, canvas: &mut Canvas<'_>, rect: Rect) {
        if self.label.is_empty() {
            canvas.fill(rect.inset(2, 2), Pen::GREY);
        } else {
            let letter = Point::new(rect.right() - 2 - CELL, rect.y + 1);
            canvas.text(rect.origin() + Point::new(self.indent(), 1), self.label, Pen::GREY);
            glyph(canvas, Point::new(letter.x - AMIGA_KEY_WIDTH, rect.y + 1), &AMIGA_KEY, Pen::GREY);
            canvas.text(letter, &self.shortcut.to_string(), Pen::GREY);
        }
        if self.checked == Some(true) {
            glyph(canvas, rect.origin() + Point::new(2, 1), &CHECK_MARK, Pen::GREY);
        }
        if self.message.is_none() {
            ghost(canvas, rect, Pen::BLACK);
        }
    }
}

pub struct Menu<M> {
    pub(super) title: &'static str,
    pub(super) items: Vec<Item<M>>,
}

impl<M> Menu<M> {
    pub fn new(title: &'static str, items: impl IntoIterator<Item = Item<M>>) -> Self {
        Menu { title, items: items.into_iter().collect() }
    }

    pub fn map<N>(self, wrap: fn(M) -> N) -> Menu<N> {
        Menu::new(self.title, self.items.into_iter().map(|item| item.map(wrap)))
    }
}

/// A window's menus, laid out along the screen bar.
pub(super) struct Strip<'a, M> {
    pub menus: &'a [Menu<M>],
    pub screen: Rect,
}

impl<M> Strip<'_, M> {
    fn title_rect(&self, menu: usize) -> Rect {
        let width = |menu: &Menu<M>| text::width(menu.title) + 8;
        Rect::new(
            2 + self.menus[..menu].iter().map(|before| width(before) + 8).sum::<i32>(),
            0,
            width(&self.menus[menu]),
            TOP - 1,
        )
    }

    fn panel(&self, menu: usize) -> Rect {
        let (title, items) = (self.title_rect(menu), &self.menus[menu].items);
        let widest = items.iter().map(|item| item.indent() + text::width(item.label)).max().unwrap_or(0);
        let w = title.w.max(widest + CELL + AMIGA_KEY_WIDTH + CELL + 8);
        Rect::new(title.x.min(self.screen.w - w), TOP - 1, w, items.iter().map(Item::height).sum::<i32>() + 5)
    }

    fn item_rects(&self, menu: usize) -> impl Iterator<Item = Rect> {
        let room = self.panel(menu).inset(3, 2);
        self.menus[menu].items.iter().scan(room.y, move |y, item| {
            let rect = Rect { y: *y, h: item.height(), ..room };
            *y += rect.h;
            Some(rect)
        })
    }

    pub fn title_at(&self, point: Point) -> Option<usize> {
        (0..self.menus.len()).find(|&menu| self.title_rect(menu).contains(point))
    }

    /// The enabled item of the open `menu` that lies under `point`.
    pub fn item_at(&self, menu: usize, point: Point) -> Option<usize> {
        let item = self.item_rects(menu).position(|rect| rect.contains(point))?;
        self.menus[menu].items[item].message.is_some().then_some(item)
    }

    pub fn paint(&self, canvas: &mut Canvas<'_>, open: Option<usize>, highlighted: Option<usize>) {
        canvas.fill(screen_bar(self.screen), Pen::BLACK);
        for (index, menu) in self.menus.iter().enumerate() {
            canvas.text(self.title_rect(index).origin() + Point::new(4, 1), menu.title, Pen::GREY);
        }
        let Some(menu) = open else { return };
        canvas.complement(self.title_rect(menu));
        canvas.fill(self.panel(menu), Pen::BLACK);
        canvas.outline(self.panel(menu), Pen::GREY);
        for (index, (item, rect)) in self.menus[menu].items.iter().zip(self.item_rects(menu)).enumerate() {
            item.paint(canvas, rect);
            if highlighted == Some(index) {
                canvas.complement(rect);
            }
        }
    }
}
