//! The toolkit's test fixture: a window with one gadget of each kind, driven only by events.

mod gadgets;
mod pictures;
mod windows;

use super::*;
use crate::graphics::{Framebuffer, Mode, Point, Rect, SCREEN};

#[derive(Clone, Debug, PartialEq)]
enum Said {
    Pushed,
    Ticked(bool),
    Chose(usize),
    Slid(usize),
    Listed(usize),
    Typed(String),
    Picked(&'static str),
    Heard(Button),
    Answered(Option<bool>),
    Closed,
}

/// The state from which the test windows are built.
#[derive(Default)]
struct Model {
    ticked: bool,
    choice: usize,
    level: usize,
    row: Option<usize>,
    text: String,
    ghosted: bool,
    asking: bool,
    second_window: bool,
    flags: WindowFlags,
}

impl Model {
    fn windows(&self) -> Vec<Window<'_, Said>> {
        let at = |y| Rect::new(60, y, 100, 14);
        let gadgets = [
            Gadget::button(at(4), "_Button", Said::Pushed),
            Gadget::checkbox(Point::new(60, 22), "_Tick", self.ticked, Said::Ticked),
            Gadget::cycle(at(38), "_Cycle", &["One", "Two", "Three"], self.choice, Said::Chose),
            Gadget::slider(at(56), "_Level", self.level, 8, Said::Slid),
            Gadget::string(at(74), "_Name", &self.text, Said::Typed),
            Gadget::text_box(at(92), "Far too long to fit").named("Box"),
            Gadget::listview(
                Rect::new(60, 110, 100, 61),
                20,
                |row| Row::plain(format!("Row {row}")),
                self.row,
                Said::Listed,
            ),
        ];
        let item = |label, key| Item::new(label, key, Said::Picked(label));
        let items =
            [item("First", 'F'), item("Ghost", 'G').enabled(false), Item::separator(), item("Last", 'L').checked(true)];
        let main = Window::new("main", "Gadgets", 168, 176)
            .flags(self.flags)
            .on_close(Said::Closed)
            .gadgets(gadgets.map(|gadget| gadget.enabled(!self.ghosted)))
            .menu(Menu::new("Project", items))
            .menu(Menu::new("Other", [item("Only", 'O')]))
            .listen(|input| if let Input::Press(_, button, _) = input { Some(Said::Heard(button)) } else { None });
        let second = self.second_window.then(|| Window::new("second", "Second", 240, 40));
        let request =
            EasyRequest::new("Request", "Two lines\nof a question?").answer("_Yes", true).answer("_No", false);
        [Some(main), second, self.asking.then(|| request.window().map(Said::Answered))].into_iter().flatten().collect()
    }
}

struct Bench {
    screen: Screen,
    model: Model,
}

impl Default for Bench {
    fn default() -> Bench {
        Bench::with(Model::default())
    }
}

const PRESS: Event = Event::Press(Button::Left, Qualifiers::empty());
const RELEASE: Event = Event::Release(Button::Left);
const MENU_PRESS: Event = Event::Press(Button::Right, Qualifiers::empty());
const MENU_RELEASE: Event = Event::Release(Button::Right);

fn to(x: i32, y: i32) -> Event {
    Event::Move(Point::new(x, y))
}

fn key(key: Key) -> Event {
    Event::Key(key, Qualifiers::empty())
}

fn letter(letter: char) -> Event {
    let qualifiers = if letter.is_uppercase() { Qualifiers::SHIFT } else { Qualifiers::empty() };
    Event::Key(Key::Char(letter), qualifiers)
}

fn amiga(letter: char) -> Event {
    Event::Key(Key::Char(letter), Qualifiers::AMIGA)
}

impl Bench {
    fn with(model: Model) -> Bench {
        Bench { model, screen: Screen::new(SCREEN) }
    }

    /// Returns an event that moves the pointer to the offset (`dx`, `dy`) from a gadget's centre.
    fn over(&mut self, gadget: &str, dx: i32, dy: i32) -> Event {
        Event::Move(self.screen.locate(&self.model.windows(), Spot::Gadget(gadget)).unwrap() + Point::new(dx, dy))
    }

    fn send(&mut self, events: &[Event]) -> Vec<Said> {
        let mut all = Vec::new();
        for &event in events {
            let mut heard = Vec::from_iter(self.screen.handle(&self.model.windows(), event));
            while self.screen.has_picks() {
                heard.extend(self.screen.next_pick(&self.model.windows()));
            }
            for said in heard {
                match &said {
                    Said::Ticked(ticked) => self.model.ticked = *ticked,
                    Said::Chose(choice) => self.model.choice = *choice,
                    Said::Slid(level) => self.model.level = *level,
                    Said::Listed(row) => self.model.row = Some(*row),
                    Said::Typed(text) => self.model.text = text.clone(),
                    _ => {}
                }
                all.push(said);
            }
        }
        all
    }

    fn click(&mut self, gadget: &str, dx: i32, dy: i32) -> Vec<Said> {
        let over = self.over(gadget, dx, dy);
        self.send(&[over, PRESS, RELEASE])
    }

    fn frame(&mut self) -> Framebuffer {
        let mut frame = Framebuffer::new(Mode::LORES);
        self.screen.paint(&self.model.windows(), "Screen", &mut frame);
        frame
    }
}
