//! The description of a window that a program gives to the screen.

use super::border::{BOTTOM, SIDE, SystemGadget, TOP};
use super::{Button, Gadget, Key, Menu, Qualifiers};
use crate::graphics::{Canvas, Grid, HEIGHT, Point, Rect, SCREEN};

bitflags::bitflags! {
    /// Options for a window's behaviour.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct WindowFlags: u8 {
        /// While this window is open, the windows listed before it take no input.
        const MODAL = 1;
        /// The right button goes to the window, and opens the menus only over the screen bar.
        const RMB_TRAP = 2;
        /// The pointer is a stopwatch while it is over the window.
        const BUSY = 4;
        /// The window opens at the screen's top left instead of in its centre.
        const TOP_LEFT = 8;
        /// The window has a zoom gadget. Zooming a window that is not sizable collapses it to its title bar.
        const ZOOM = 16;
    }
}

/// Input for the active window that no gadget or menu has taken. Points are relative to the window's interior, or to
/// its [`Page`] if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Pointer(Point),
    Press(Point, Button, Qualifiers),
    Release,
    /// The button was released outside a scrolling window, or the focus was lost while it was held. If no listener
    /// handles this, `Release` is sent instead.
    Stray,
    Key(Key, Qualifiers),
    /// The window's interior has been resized to this width and height.
    Sized(Point),
}

/// The scrollable content of a sizable window. The window's painters and listeners use the page's coordinates.
#[derive(Default)]
pub struct Page {
    pub extent: Rect,
    /// The height of a fixed bar above the page, which holds the window's gadgets and does not scroll.
    pub bar: i32,
    /// Identifies the page. When it changes, the scroll position is reset to `scroll`.
    pub number: u32,
    /// The initial scroll position: the point of the page at the top left of the view.
    pub scroll: Point,
    /// A rectangle that is scrolled into view whenever it changes.
    pub showing: Option<Rect>,
    /// The names and rectangles of the page's icons, so that scripts can find them.
    pub icons: Vec<(String, Rect)>,
}

/// Identifies a window across rebuilds: its kind, and its number among the windows of that kind.
pub(super) type Id = (&'static str, u32);

type Painter<'a> = Box<dyn Fn(&mut Canvas<'_>) + 'a>;
type Listener<'a, M> = Box<dyn Fn(Input) -> Option<M> + 'a>;

/// A description of a window that produces messages of type `M`.
pub struct Window<'a, M> {
    pub(super) id: Id,
    pub(super) title: String,
    /// The size of the window's interior.
    pub(super) size: Point,
    /// The initial position of the top left corner. `None` centres the window.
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
    /// Creates an empty window whose interior measures `width` by `height` pixels.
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

    /// Creates a window that fills a lores screen below its bar. Its interior is 312 x 232 pixels.
    pub fn full(id: &'static str, title: impl Into<String>) -> Self {
        Window::new(id, title, SCREEN.w - 2 * SIDE, HEIGHT - 2 * TOP - BOTTOM)
    }

    pub fn id(&self) -> &'static str {
        self.id.0
    }

    /// Sets the number that distinguishes this window from others with the same id.
    pub fn numbered(self, number: u32) -> Self {
        Window { id: (self.id.0, number), ..self }
    }

    pub fn at(self, corner: Point) -> Self {
        Window { corner: Some(corner), ..self }
    }

    /// Makes the window sizable and scrollable, with zoom and size gadgets and two scrollers.
    pub fn scrolling(self, page: Page) -> Self {
        Window { page: Some(page), ..self.flags(WindowFlags::ZOOM) }
    }

    /// Sets a counter. Whenever it changes, the window is brought to the front and activated.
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

    /// Adds a close gadget that sends `message`.
    pub fn on_close(self, message: M) -> Self {
        Window { close: Some(message), ..self }
    }

    pub fn gadgets(mut self, gadgets: impl IntoIterator<Item = Gadget<'a, M>>) -> Self {
        self.gadgets.extend(gadgets);
        self
    }

    /// Adds a menu after the existing ones.
    pub fn menu(mut self, menu: Menu<M>) -> Self {
        self.menus.push(menu);
        self
    }

    /// Adds a menu before the existing ones.
    pub fn first_menu(mut self, menu: Menu<M>) -> Self {
        self.menus.insert(0, menu);
        self
    }

    /// Names the string gadget that gets the keyboard focus when the window opens, and again after Return.
    pub fn focus(self, gadget: &'static str) -> Self {
        Window { focus: Some(gadget), ..self }
    }

    /// Sets the position of the window's board, so that scripts can click fields by name.
    pub fn grid(self, grid: Grid) -> Self {
        Window { grid: Some(grid), ..self }
    }

    /// Adds a callback that draws the window's contents, beneath the gadgets.
    pub fn paint(mut self, painter: impl Fn(&mut Canvas<'_>) + 'a) -> Self {
        self.painters.push(Box::new(painter));
        self
    }

    /// Adds an input callback. If several return a message for the same input, the one added last wins.
    pub fn listen(mut self, listener: impl Fn(Input) -> Option<M> + 'a) -> Self {
        self.listeners.push(Box::new(listener));
        self
    }

    /// Sends `message` when the key `wanted` is pressed without Ctrl. Shift is ignored.
    pub fn on_key(self, wanted: Key, message: M) -> Self {
        self.listen(move |input| match input {
            Input::Key(key, qualifiers) if key == wanted && !qualifiers.contains(Qualifiers::AMIGA) => {
                Some(message.clone())
            }
            _ => None,
        })
    }

    /// Converts the window's messages with `wrap`, for an owner that has its own message type.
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
