//! The state that the screen keeps for each open window.

use std::collections::HashMap;

use super::Spot;
use crate::graphics::{Point, Rect};
use crate::intuition::border::{self, BOTTOM, CORNER, SIDE, TOP};
use crate::intuition::border_scrollers::{Axis, BorderScroller};
use crate::intuition::gadgets::Memory;
use crate::intuition::style::Style;
use crate::intuition::window::Id;
use crate::intuition::{Gadget, Window, WindowFlags};

/// The minimum size of a sizable window, which leaves room for its scrollers.
const SMALLEST: Point = Point::new(90, 56);

/// An open window's position, scroll offset and gadget state, which persist while its [`Window`] is rebuilt.
pub struct Layer {
    pub id: Id,
    pub rect: Rect,
    /// The state of each gadget, by gadget name.
    pub memories: HashMap<String, Memory>,
    pub scroll: Point,
    pub summons: u32,
    /// The interior size that the window asked for when it was opened.
    described: Point,
    /// The alternative position and size to which the zoom gadget switches.
    other: Rect,
    /// The extent of the window's page, if it has one.
    extent: Option<Rect>,
    shown: Option<Rect>,
    bar: i32,
    page_number: u32,
}

/// Returns `rect` moved, and shrunk if necessary, so that it lies within `screen`.
pub fn kept_on(rect: Rect, screen: Rect) -> Rect {
    let (w, h) = (rect.w.min(screen.w), rect.h.min(screen.h));
    Rect::new(rect.x.clamp(0, screen.w - w), rect.y.clamp(screen.y, screen.bottom() - h), w, h)
}

impl Layer {
    pub fn open<M>(window: &Window<'_, M>, screen: Rect) -> Layer {
        let far = if window.page.is_some() { CORNER } else { Point::new(SIDE, BOTTOM) };
        let Point { x: w, y: h } = window.size + Point::new(SIDE, TOP) + far;
        let corner = match window.corner {
            _ if window.flags.contains(WindowFlags::TOP_LEFT) => Point::default(),
            Some(corner) => corner,
            None => Point::new((screen.w - w) / 2, (screen.h + TOP - h) / 2),
        };
        let mut layer = Layer {
            id: window.id,
            rect: Rect::new(corner.x, corner.y, w, h),
            memories: HashMap::new(),
            scroll: window.page.as_ref().map(|page| page.scroll).unwrap_or_default(),
            summons: window.summons,
            described: window.size,
            other: Rect::default(),
            extent: window.page.as_ref().map(|page| page.extent),
            shown: None,
            bar: window.page.as_ref().map_or(0, |page| page.bar),
            page_number: 0,
        };
        let whole = Rect { y: TOP, h: screen.h - TOP, ..screen };
        if window.page.is_some() {
            layer.rect = kept_on(Rect { w: w.max(SMALLEST.x), h: h.max(SMALLEST.y), ..layer.rect }, whole);
        }
        layer.other = match window.page {
            None => Rect { h: TOP, ..layer.rect },
            Some(_) if layer.rect == whole => Rect { w: whole.w / 3, h: whole.h / 2, ..whole },
            Some(_) => whole,
        };
        if let Some(name) = window.focus {
            layer.memories.entry(name.into()).or_default().focused = true;
        }
        layer
    }

    /// Updates the layer to match the rebuilt window. If the window asks for a different size, the layer is reset.
    pub fn refresh<M>(&mut self, window: &Window<'_, M>, screen: Rect) {
        if self.described != window.size {
            *self = Layer::open(window, screen);
        }
        window.gadgets.iter().for_each(|gadget| gadget.refresh(self.memory(gadget)));
        if let Some(page) = &window.page {
            self.extent = Some(page.extent);
            if std::mem::replace(&mut self.page_number, page.number) != page.number {
                (self.scroll, self.shown) = (page.scroll, None);
            }
            if let Some(showing) = page.showing.filter(|&showing| self.shown != Some(showing)) {
                self.reveal(showing);
            }
            self.shown = page.showing;
            self.scroll_by(Point::default());
        }
    }

    pub fn inside(&self) -> Rect {
        border::inside(self.rect, self.extent.is_some())
    }

    /// Returns the window's interior without the page's gadget bar, if it has one.
    pub fn view(&self) -> Rect {
        let inside = self.inside();
        Rect { y: inside.y + self.bar, h: inside.h - self.bar, ..inside }
    }

    /// Returns the screen position of the origin that the window's painters and listeners use.
    pub fn origin(&self) -> Point {
        self.view().origin() - self.scroll
    }

    /// Converts a screen position to the coordinates of the window's gadgets.
    pub fn among_gadgets(&self, point: Point) -> Point {
        point - self.inside().origin()
    }

    /// Returns the whole scrollable area, which is at least as large as the view.
    fn page(&self) -> Rect {
        let (extent, view) = (self.extent.unwrap_or_default(), self.view());
        let corner = Point::new(extent.x.min(0), extent.y.min(0));
        Rect::new(corner.x, corner.y, extent.right().max(view.w) - corner.x, extent.bottom().max(view.h) - corner.y)
    }

    pub fn scroll_by(&mut self, by: Point) {
        let (page, view, Point { x, y }) = (self.page(), self.view(), self.scroll + by);
        self.scroll = Point::new(x.min(page.right() - view.w).max(page.x), y.min(page.bottom() - view.h).max(page.y));
    }

    fn reveal(&mut self, rect: Rect) {
        let (view, Point { x, y }) = (self.view(), self.scroll);
        self.scroll = Point::new(x.max(rect.right() - view.w).min(rect.x), y.max(rect.bottom() - view.h).min(rect.y));
        self.scroll_by(Point::default());
    }

    pub fn scrollers(&self) -> impl Iterator<Item = BorderScroller> + use<> {
        let (window, page, view) = (self.rect, self.page(), self.view().size().offset(self.scroll));
        let axes = self.extent.into_iter().flat_map(|_| Axis::BOTH);
        axes.map(move |axis| BorderScroller { axis, window, page, view })
    }

    /// Returns the rectangle that the window would have with its bottom right corner dragged to `corner`.
    pub fn sized(&self, corner: Point, screen: Rect) -> Rect {
        let size = Point::new(corner.x.min(screen.w), corner.y.min(screen.h)) - self.rect.origin();
        Rect { w: size.x.max(SMALLEST.x), h: size.y.max(SMALLEST.y), ..self.rect }
    }

    pub fn zoom(&mut self, screen: Rect) {
        let other = if self.extent.is_some() { self.other } else { self.other.size().offset(self.rect.origin()) };
        (self.rect, self.other) = (kept_on(other, screen), self.rect);
    }

    pub fn memory<M>(&mut self, gadget: &Gadget<'_, M>) -> &mut Memory {
        self.memories.entry(gadget.name.clone()).or_default()
    }

    /// Returns the screen rectangle of `spot`, if this window has it. An icon is scrolled into view first.
    pub fn locate<M>(&mut self, window: &Window<'_, M>, spot: Spot<'_>, style: Style) -> Option<Rect> {
        let name = match spot {
            Spot::Field(cell) => {
                let grid = window.grid.filter(|grid| grid.contains(cell))?;
                return Some(grid.cell_rect(cell).offset(self.origin()));
            }
            Spot::Icon(name) => {
                let icons = &window.page.as_ref()?.icons;
                let &(_, rect) = icons.iter().find(|(known, _)| known.to_lowercase() == name.to_lowercase())?;
                self.reveal(rect);
                return Some(rect.offset(self.origin()).intersect(self.view()));
            }
            Spot::Gadget(name) => name,
        };
        match window.gadgets.iter().find(|gadget| gadget.answers_to(name)) {
            Some(gadget) => Some(gadget.rect.offset(self.inside().origin())),
            None => {
                let gadget =
                    window.system_gadgets().into_iter().find(|gadget| name.eq_ignore_ascii_case(gadget.name()))?;
                Some(gadget.rect(self.rect, style))
            }
        }
    }

    /// Gives the keyboard focus to the named string gadget. `None` clears the focus.
    pub fn set_focus(&mut self, gadget: Option<&str>) {
        for (name, memory) in &mut self.memories {
            memory.focused = gadget == Some(name);
        }
    }
}
