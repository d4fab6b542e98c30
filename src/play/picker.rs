//! The window that says who has a seat: a person, by a name old or new, or one of the characters.

use super::cast::{Mood, PORTRAIT};
use super::view::TableView;
use crate::game::{Entrant, Name, Role, Roster, Seat};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{Gadget, Input, Key, Pick, Row, Window, WindowFlags, text};

const PEOPLE: Rect = Rect::new(4, 32, 140, 84);
const FACES: Point = Point::new(150, 32);
const FACES_IN_A_ROW: i32 = 5;
const FACE: Point = Point::new(PORTRAIT + 6, PORTRAIT + 4);
const REMARK: Rect = Rect::new(4, 120, 296, 18);
const BUTTONS: i32 = 141;

#[derive(Clone, Debug)]
pub enum Message {
    Type(String),
    Mark(usize),
    /// The pointer is over this level's portrait, or over none.
    Point(Option<u8>),
    Choose(Entrant),
    Forget(Name),
    Cancel,
}

pub struct Picker {
    pub seat: Seat,
    holder: Entrant,
    takes_guest: bool,
    people: Vec<Name>,
    typed: String,
    pointed_at: Option<u8>,
}

fn face_rect(level: u8) -> Rect {
    let nth = i32::from(level) - 1;
    Rect::new(nth % FACES_IN_A_ROW * FACE.x, nth / FACES_IN_A_ROW * FACE.y, FACE.x, FACE.y).offset(FACES)
}

impl Picker {
    pub fn new(seat: Seat, holder: Entrant, people: Vec<Name>, takes_guest: bool) -> Picker {
        Picker { seat, holder, takes_guest, people, typed: String::new(), pointed_at: None }
    }

    /// Its owner deals with `Choose`, `Forget` and `Cancel`.
    pub fn update(&mut self, message: Message) {
        match message {
            Message::Type(text) => self.typed = text,
            Message::Mark(row) => self.typed = self.people[row].as_str().into(),
            Message::Point(level) => self.pointed_at = level,
            Message::Choose(_) | Message::Forget(_) | Message::Cancel => {}
        }
    }

    /// The row of the name that has been typed, or else of the seat's own.
    fn marked(&self) -> Option<usize> {
        let name = if self.typed.is_empty() { self.holder.name.clone() } else { Name::new(&self.typed).ok() }?;
        self.people.iter().position(|person| person.is_like(&name))
    }

    pub fn window<V: TableView>(&self) -> Window<'_, Message> {
        let person = |name: &Name| Message::Choose(Entrant::person(Some(name.clone())));
        let on_pick = move |pick| match pick {
            Pick::Keyed(row) => Message::Mark(row),
            Pick::Clicked(row) | Pick::DoubleClicked(row) => person(&self.people[row]),
        };
        let row = |index: usize| Row::plain(self.people[index].as_str());
        let levels = || 1..=V::Rules::top_level();
        let faces = levels().map(|level| {
            let paint =
                move |canvas: &mut Canvas<'_>, _| canvas.sprite(Point::new(3, 2), &V::portrait(level, Mood::Calm));
            let (name, is_seated) = (V::Rules::character(level).name, self.holder.role == Role::Level(level));
            Gadget::picture_button(face_rect(level), name, is_seated, paint, Message::Choose(Entrant::level(level)))
        });
        let accept = Name::new(&self.typed).ok().map(|name| person(&name));
        let forget = self.marked().map(|row| Message::Forget(self.people[row].clone()));
        let button = |(x, w), label, message: Option<Message>| {
            let rect = Rect::new(x, BUTTONS, w, 14);
            Gadget::button(rect, label, message.clone().unwrap_or(Message::Cancel)).enabled(message.is_some())
        };
        let on_return = accept.clone();
        Window::new("player", format!("Who plays {}?", V::seat_name(self.seat)), 304, BUTTONS + 17)
            .flags(WindowFlags::MODAL)
            .on_close(Message::Cancel)
            .focus("Name")
            .gadgets([
                Gadget::string(Rect::new(44, 4, 256, 14), "Name", &self.typed, Message::Type),
                Gadget::highlighting_list(PEOPLE, self.people.len(), row, self.marked(), on_pick).named("People"),
                button((4, 36), "OK", accept),
                button((43, 68), "No name", Some(Message::Choose(Entrant::HUMAN))),
                button((114, 56), "Guest", self.takes_guest.then(|| Message::Choose(Role::Guest.into()))),
                button((173, 62), "Forget", forget),
                button((238, 62), "Cancel", Some(Message::Cancel)),
            ])
            .gadgets(faces)
            .listen(move |input| match input {
                Input::Pointer(at) => Some(Message::Point(levels().find(|&level| face_rect(level).contains(at)))),
                Input::Key(Key::Return, _) => on_return.clone(),
                Input::Key(Key::Escape, _) => Some(Message::Cancel),
                _ => None,
            })
            .paint(|canvas| self.paint::<V::Rules>(canvas))
    }

    fn paint<R: Roster>(&self, canvas: &mut Canvas<'_>) {
        canvas.text(PEOPLE.origin() - Point::new(0, 10), "People", Pen::WHITE);
        canvas.text(FACES - Point::new(0, 10), "Computers", Pen::WHITE);
        let (remark, pen) = match (Name::new(&self.typed), self.pointed_at) {
            (Err(why), _) if !self.typed.trim().is_empty() => (format!("Sorry, {why}."), Pen::WHITE),
            (_, Some(level)) => {
                let character = R::character(level);
                (format!("{level} {}, rated {}\n{}", character.name, character.rating, character.style), Pen::BLACK)
            }
            (_, None) => ("Type a name, or click a person or a computer. A Guest plays elsewhere.".into(), Pen::BLACK),
        };
        text::paragraph(canvas, REMARK, &remark, pen);
    }
}
