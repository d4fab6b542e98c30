//! A window that shows a text, or the pages of an AmigaGuide as MultiView does.

mod document;
mod guide;
mod page;
mod paint;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use document::{Document, SIZE_LIMIT};

use super::ROOT;
use super::drawer::BORDERS;
use crate::files::file_name;
use crate::graphics::{Point, Rect};
use crate::intuition::text::{CELL, LINE_PITCH};
use crate::intuition::{self, Button, Gadget, Input, Key, Qualifiers, Window};
use page::{Page, Target};
use paint::{Layout, WIDEST};

/// The line spacing in a guide, which is larger to leave room for the frames around links.
const GUIDE_PITCH: i32 = LINE_PITCH + 1;
const BUTTON: Rect = Rect::new(2, 1, 88, 12);
const LONGEST_TRAIL: usize = 100;

/// An event for a text window.
#[derive(Clone, Debug)]
pub enum Message {
    Input(Input),
    Go(Target),
    Back,
    /// A linked file has been read. The other fields are the page's name and the line to show.
    Read(Arc<Document>, String, usize),
}

/// An action that a text window asks the Workbench to perform.
pub enum Action {
    Close,
    Say(String),
    /// Read the file named by `link` in the document at `from`, and reply with [`Message::Read`].
    Read {
        from: PathBuf,
        link: String,
        page: String,
        line: usize,
    },
}

#[derive(Clone)]
struct Visit {
    document: Arc<Document>,
    page: usize,
    /// The line that is scrolled to the top when the page is shown.
    line: usize,
    chosen_link: Option<usize>,
}

/// The state of a text window: the current page, and the history for the Back button.
pub struct Reader {
    pub number: u32,
    pub summons: u32,
    /// The document with which the window was opened. It determines the window's size.
    first: Arc<Document>,
    now: Visit,
    trail: Vec<Visit>,
    turnings: u32,
    /// Whether the left button is down on the chosen link.
    is_pressed: bool,
}

impl Reader {
    pub fn new(number: u32, document: Arc<Document>) -> Reader {
        let page = document.page_named(guide::MAIN).unwrap_or(0);
        let now = Visit { document: document.clone(), page, line: 0, chosen_link: None };
        Reader { number, summons: 0, first: document, now, trail: Vec::new(), turnings: 0, is_pressed: false }
    }

    pub fn path(&self) -> &Path {
        &self.first.path
    }

    pub fn title(&self) -> &str {
        &self.page().title
    }

    fn page(&self) -> &Page {
        &self.now.document.pages[self.now.page]
    }

    fn layout(&self) -> Layout<'_> {
        Layout { page: self.page(), pitch: if self.now.document.is_guide { GUIDE_PITCH } else { LINE_PITCH } }
    }

    pub fn update(&mut self, message: Message) -> Option<Action> {
        match message {
            Message::Input(input) => self.handle_input(input),
            Message::Go(target) => self.go(target),
            Message::Back => {
                self.now = self.trail.pop()?;
                self.turnings += 1;
                None
            }
            Message::Read(document, page, line) if document.is_guide => self.turn_to(document, &page, line),
            Message::Read(document, _, line) => self.turn_to(document, "", line),
        }
    }

    fn link_at(&self, point: Point) -> Option<usize> {
        self.page().links.iter().position(|link| self.layout().button(link).contains(point))
    }

    fn handle_input(&mut self, input: Input) -> Option<Action> {
        let (chosen, count) = (self.now.chosen_link, self.page().links.len());
        match input {
            Input::Press(at, Button::Left, _) => {
                self.now.chosen_link = self.link_at(at);
                self.is_pressed = self.now.chosen_link.is_some();
            }
            Input::Pointer(at) if self.link_at(at) == chosen => {}
            Input::Release | Input::Key(Key::Return, _) => {
                self.is_pressed = false;
                return self.go(self.page().links[chosen?].target.clone());
            }
            Input::Key(Key::Right, _) => self.now.chosen_link = Some(chosen.map_or(0, |nth| (nth + 1) % count)),
            Input::Key(Key::Left, _) => self.now.chosen_link = Some((chosen.unwrap_or(0) + count - 1) % count),
            // Moving the pointer off a link cancels the press, as with any button.
            _ => (self.now.chosen_link, self.is_pressed) = (None, false),
        }
        None
    }

    fn wants(&self, input: Input) -> bool {
        match input {
            Input::Press(..) => true,
            Input::Pointer(_) | Input::Release | Input::Stray => self.is_pressed,
            Input::Key(Key::Left | Key::Right | Key::Return, qualifiers) => {
                !qualifiers.contains(Qualifiers::AMIGA) && !self.page().links.is_empty()
            }
            Input::Key(..) | Input::Sized(_) => false,
        }
    }

    fn go(&mut self, target: Target) -> Option<Action> {
        let document = self.now.document.clone();
        let (name, line) = match target {
            Target::Page(name, line) => (name, line),
            Target::Close => return Some(Action::Close),
            Target::Command => {
                return Some(Action::Say("That is a command, and nothing from a guide is ever run".into()));
            }
        };
        match name.rsplit_once('/').filter(|_| document.page_named(&name).is_none()) {
            None => self.turn_to(document, &name, line),
            Some((link, page)) => {
                Some(Action::Read { from: document.path.clone(), link: link.into(), page: page.into(), line })
            }
        }
    }

    fn turn_to(&mut self, document: Arc<Document>, name: &str, line: usize) -> Option<Action> {
        let Some(page) = document.page_named(name) else {
            return Some(Action::Say(format!("{} has no page {name:.40}", file_name(&document.path))));
        };
        let line = line.min(document.pages[page].lines.len());
        let mut left = std::mem::replace(&mut self.now, Visit { document, page, line, chosen_link: None });
        // Make Back return to the link that was followed, with some lines of context above it.
        left.line = left.chosen_link.map_or(0, |nth| left.document.pages[left.page].links[nth].row.saturating_sub(12));
        if self.trail.len() == LONGEST_TRAIL {
            self.trail.remove(0);
        }
        self.trail.push(left);
        self.turnings += 1;
        None
    }

    fn buttons<'a>(&self) -> impl Iterator<Item = Gadget<'a, Message>> + use<'a> {
        let (Visit { document, page: nth, .. }, page) = (&self.now, self.page());
        let neighbour = |step| Some(&*document.pages.get(nth.checked_add_signed(step)?)?.name);
        let go = |name: Option<&str>| {
            let elsewhere = name.filter(|name| !name.eq_ignore_ascii_case(&page.name));
            elsewhere.map(|name| Message::Go(Target::Page(name.into(), 0)))
        };
        let buttons = [
            ("_Contents", go(page.contents.as_deref().or(document.is_guide.then_some(guide::MAIN)))),
            ("_Index", go(page.index.as_deref())),
            ("_Back", self.trail.last().map(|_| Message::Back)),
            ("_Previous", go(page.previous.as_deref().or(neighbour(-1)))),
            ("_Next", go(page.next.as_deref().or(neighbour(1)))),
        ];
        (0..).zip(buttons).map(|(nth, (label, message))| {
            let (rect, is_enabled) = (BUTTON.offset(Point::new(nth * (BUTTON.w + 2), 0)), message.is_some());
            Gadget::button(rect, label, message.unwrap_or(Message::Back)).enabled(is_enabled)
        })
    }

    pub fn window(&self) -> Window<'_, Message> {
        let (layout, links, is_guide) = (self.layout(), &self.page().links, self.first.is_guide);
        let (extent, bar) = (layout.extent(), if is_guide { BUTTON.bottom() + 2 } else { 0 });
        let size = match is_guide {
            true => Point::new(WIDEST, ROOT.h - BORDERS.y),
            false => Point::new(extent.w.max(30 * CELL), extent.h.clamp(4 * LINE_PITCH, 22 * LINE_PITCH + 2)),
        };
        let page = intuition::Page {
            extent,
            bar,
            number: self.turnings,
            scroll: Point::new(0, self.now.line as i32 * layout.pitch + i32::from(self.now.line > 0)),
            showing: self.now.chosen_link.filter(|_| !self.is_pressed).map(|nth| layout.button(&links[nth])),
            icons: links.iter().map(|link| (link.label.trim().into(), layout.button(link))).collect(),
        };
        Window::new("text", self.title(), size.x, size.y)
            .numbered(self.number)
            .summoned(self.summons)
            .scrolling(page)
            .gadgets(self.buttons().filter(|_| is_guide))
            .on_close(Message::Go(Target::Close))
            .on_key(Key::Escape, Message::Go(Target::Close))
            .on_key(Key::Backspace, Message::Back)
            .listen(|input| self.wants(input).then_some(Message::Input(input)))
            .paint(move |canvas| layout.paint(canvas, self.now.chosen_link))
    }
}
