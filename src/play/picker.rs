//! The window that says who has a seat: a person, by a name old or new, or one of the characters.

use super::cast::{Mood, PORTRAIT};
use super::view::TableView;
use crate::game::{Entrant, Level, Name, Role, Roster, Seat};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{Gadget, Input, Key, Pick, Row, Window, WindowFlags, text};

/// The top right corner of the faces.
const FACES_END: Point = Point::new(300, 32);
const FACE: Point = Point::new(PORTRAIT + 6, PORTRAIT + 4);
const REMARK: Rect = Rect::new(4, 120, 296, 18);
const BUTTONS: i32 = 141;

#[derive(Clone, Debug)]
pub enum Message {
    Type(String),
    Mark(usize),
    /// The pointer is over this level's portrait, or over none.
    Point(Option<Level>),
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
    pointed_at: Option<Level>,
}

/// The faces fill three rows, at the right.
fn face_rect<R: Roster>(level: Level) -> Rect {
    let (nth, in_a_row) = (R::rung(level) as i32, faces_in_a_row::<R>());
    Rect::new((nth % in_a_row - in_a_row) * FACE.x, nth / in_a_row * FACE.y, FACE.x, FACE.y).offset(FACES_END)
}

fn faces_in_a_row<R: Roster>() -> i32 {
    R::CHARACTERS.len().div_ceil(3) as i32
}

fn people_rect<R: Roster>() -> Rect {
    Rect::new(4, FACES_END.y, FACES_END.x - faces_in_a_row::<R>() * FACE.x - 10, 3 * FACE.y)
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
        let (levels, face_rect) = (V::Rules::levels, face_rect::<V::Rules>);
        let faces = levels().map(|level| {
            let paint =
                move |canvas: &mut Canvas<'_>, _| canvas.sprite(Point::new(3, 2), &V::portrait(level, Mood::Calm));
            let (name, is_seated) = (V::Rules::character(level).name, self.holder.role == Role::Level(level));
            Gadget::picture_button(face_rect(level), name, is_seated, paint, Message::Choose(Entrant::built_in(level)))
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
                Gadget::highlighting_list(people_rect::<V::Rules>(), self.people.len(), row, self.marked(), on_pick)
                    .named("People"),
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
        for (below, heading) in [(people_rect::<R>(), "People"), (face_rect::<R>(R::CHARACTERS[0].level), "Computers")]
        {
            canvas.text(below.origin() - Point::new(0, 10), heading, Pen::WHITE);
        }
        let (remark, pen) = match (Name::new(&self.typed), self.pointed_at) {
            (Err(why), _) if !self.typed.trim().is_empty() => (format!("Sorry, {why}."), Pen::WHITE),
            (_, Some(level)) => {
                let character = R::character(level);
                (format!("{level} {}, rated {}\n{}", character.name, character.rating, character.style), Pen::BLACK)
            }
            (_, None) => {
                ("Type a name, or point at a computer to meet it. A Guest plays elsewhere.".into(), Pen::BLACK)
            }
        };
        text::paragraph(canvas, REMARK, &remark, pen);
    }
}
