//! A program's description of a window.

use super::border::{BOTTOM, SIDE, SystemGadget, TOP};
use super::{Button, Gadget, Key, Menu, Qualifiers};
use crate::graphics::{Canvas, Grid, HEIGHT, Point, Rect, SCREEN};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct WindowFlags: u8 {
        /// While it is open, the windows listed before it take no input.
        const MODAL = 1;
        /// The right button opens the menus over the screen bar only; elsewhere it is the window's.
        const RMB_TRAP = 2;
        /// The pointer is a stopwatch.
        const BUSY = 4;
        /// It opens at the screen's top left, not in the middle.
        const TOP_LEFT = 8;
        /// It has a zoom gadget, which folds it to its title bar unless it can be sized.
        const ZOOM = 16;
    }
}

/// What reaches the active window because no gadget or menu took it. Points are relative to the window's inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Pointer(Point),
    Press(Point, Button, Qualifiers),
    Release,
    /// A release beyond the edge of a window that scrolls. If it is not wanted, it comes as any other.
    Stray,
    Key(Key, Qualifiers),
    /// The inside now has this width and height.
    Sized(Point),
}

/// What a window that can be sized and scrolled has to show. Its painters and listeners count from the page's 0, 0.
#[derive(Default)]
pub struct Page {
    pub extent: Rect,
    /// The height of a strip above it that holds the window's gadgets, and does not scroll.
    pub bar: i32,
    /// Whenever this changes, it is another page.
    pub number: u32,
    /// The corner that is in view at first.
    pub scroll: Point,
    /// Whenever this changes, it is scrolled into view.
    pub showing: Option<Rect>,
    /// Where a script finds them, by name.
    pub icons: Vec<(String, Rect)>,
}

/// How the screen knows a window from one description to the next: its kind, and its number among those of that kind.
pub(super) type Id = (&'static str, u32);

type Painter<'a> = Box<dyn Fn(&mut Canvas<'_>) + 'a>;
type Listener<'a, M> = Box<dyn Fn(Input) -> Option<M> + 'a>;

/// A window that answers with messages of type `M`.
pub struct Window<'a, M> {
    pub(super) id: Id,
    pub(super) title: String,
    /// The size of the inside.
    pub(super) size: Point,
    /// Where it opens, if not in the middle.
    pub(super) corner: Option<Point>,
    pub(super) page: Option<Page>,
    pub(super) summons: u32,
    pub(super) flags: WindowFlags,
    pub(super) close: Option<M>,
    pub(super) gadgets: Vec<Gadget<'a, M>>,
    pub(super) menus: Vec<Menu<M>>,
    pub(super) focus: Option<&'static str>,
    pub(super) grid: Option<Grid>,
    pub(super) painters: Vec<Painter<'a>>,
    listeners: Vec<Listener<'a, M>>,
}

impl<'a, M: Clone + 'a> Window<'a, M> {
    /// `width` and `height` are those of the inside.
    pub fn new(id: &'static str, title: impl Into<String>, width: i32, height: i32) -> Self {
        Window {
            id: (id, 0),
            corner: None,
            page: None,
            summons: 0,
            title: title.into(),
            size: Point::new(width, height),
            flags: WindowFlags::empty(),
            close: None,
            gadgets: Vec::new(),
            menus: Vec::new(),
            focus: None,
            grid: None,
            painters: Vec::new(),
            listeners: Vec::new(),
        }
    }

    /// A window that fills the screen below its bar: 312 x 232 inside.
    pub fn full(id: &'static str, title: impl Into<String>) -> Self {
        Window::new(id, title, SCREEN.w - 2 * SIDE, HEIGHT - 2 * TOP - BOTTOM)
    }

    pub fn id(&self) -> &'static str {
        self.id.0
    }

    /// Tells it from other windows with the same id.
    pub fn numbered(self, number: u32) -> Self {
        Window { id: (self.id.0, number), ..self }
    }

    pub fn at(self, corner: Point) -> Self {
        Window { corner: Some(corner), ..self }
    }

    /// Gives it zoom and size gadgets and two scrollers.
    pub fn scrolling(self, page: Page) -> Self {
        Window { page: Some(page), ..self.flags(WindowFlags::ZOOM) }
    }

    /// Whenever the `count` changes, it comes to the front and is activated.
    pub fn summoned(self, count: u32) -> Self {
        Window { summons: count, ..self }
    }

    pub fn size(&self) -> Point {
        self.size
    }

    pub fn flags(mut self, flags: WindowFlags) -> Self {
        self.flags |= flags;
        self
    }

    /// Gives it a close gadget.
    pub fn on_close(self, message: M) -> Self {
        Window { close: Some(message), ..self }
    }

    pub fn gadgets(mut self, gadgets: impl IntoIterator<Item = Gadget<'a, M>>) -> Self {
        self.gadgets.extend(gadgets);
        self
    }

    /// Adds a menu after those that it has.
    pub fn menu(mut self, menu: Menu<M>) -> Self {
        self.menus.push(menu);
        self
    }

    /// Adds a menu before those that it has.
    pub fn first_menu(mut self, menu: Menu<M>) -> Self {
        self.menus.insert(0, menu);
        self
    }

    /// Names the string gadget that has the keyboard when the window opens.
    pub fn focus(self, gadget: &'static str) -> Self {
        Window { focus: Some(gadget), ..self }
    }

    /// Says where its board is, so that scripts can click fields by name.
    pub fn grid(self, grid: Grid) -> Self {
        Window { grid: Some(grid), ..self }
    }

    /// Adds drawing under the gadgets.
    pub fn paint(mut self, painter: impl Fn(&mut Canvas<'_>) + 'a) -> Self {
        self.painters.push(Box::new(painter));
        self
    }

    /// Adds a listener. Of those that answer an input, the one added last is heard.
    pub fn listen(mut self, listener: impl Fn(Input) -> Option<M> + 'a) -> Self {
        self.listeners.push(Box::new(listener));
        self
    }

    /// Answers one key, with or without Shift.
    pub fn on_key(self, wanted: Key, message: M) -> Self {
        self.listen(move |input| match input {
            Input::Key(key, qualifiers) if key == wanted && !qualifiers.contains(Qualifiers::AMIGA) => {
                Some(message.clone())
            }
            _ => None,
        })
    }

    /// The same window, for an owner that wraps its messages.
    pub fn map<N: 'a>(self, wrap: impl Fn(M) -> N + Copy + 'a) -> Window<'a, N> {
        let Window {
            id,
            title,
            size,
            corner,
            page,
            summons,
            flags,
            close,
            gadgets,
            menus,
            focus,
            grid,
            painters,
            listeners,
        } = self;
        let relay = |listener: Listener<'a, M>| -> Listener<'a, N> { Box::new(move |input| listener(input).map(wrap)) };
        Window {
            close: close.map(wrap),
            gadgets: gadgets.into_iter().map(|gadget| gadget.map(wrap)).collect(),
            menus: menus.into_iter().map(|menu| menu.map(wrap)).collect(),
            listeners: listeners.into_iter().map(relay).collect(),
            id,
            title,
            size,
            corner,
            page,
            summons,
            flags,
            focus,
            grid,
            painters,
        }
    }
}

impl<M> Window<'_, M> {
    pub(super) fn system_gadgets(&self) -> Vec<SystemGadget> {
        let has = [self.close.is_some(), true, self.flags.contains(WindowFlags::ZOOM), self.page.is_some()];
        SystemGadget::ALL.into_iter().filter(|&gadget| has[gadget as usize]).collect()
    }

    pub(super) fn handle(&self, input: Input) -> Option<M> {
        self.listeners.iter().rev().find_map(|listener| listener(input))
    }
}
