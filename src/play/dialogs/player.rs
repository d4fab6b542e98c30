//! The dialog that chooses a seat's player: a known or new person, a guest, an opponent, or an AMOS routine.

use std::path::PathBuf;

use super::stack::{Context, Dialog, Step};
use crate::engine::{Job, Workers};
use crate::files::{FileError, Stored};
use crate::game::{Entrant, Level, Name, Origin, Role, Roster, Seat};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{FileRequest, Gadget, Input, Key, Pick, Purpose, Row, Window, WindowFlags, layout, text};
use crate::play::any_message::AnyMessage;
use crate::play::command::Command;
use crate::play::look::{Mood, PORTRAIT, TableView};
use crate::play::profile::{People, Profile};
use crate::protocol::RoutinePlayer;

/// The top right corner of the grid of portraits.
const FACES_END: Point = Point::new(300, 32);
const FACE: Point = Point::new(PORTRAIT + 6, PORTRAIT + 4);
const ROUTINE: Rect = Rect::new(244, 4, 56, layout::GADGET_HEIGHT);
const REMARK: Rect = Rect::new(4, 120, 296, 18);
const BUTTONS: Rect = Rect::new(4, 141, 296, layout::GADGET_HEIGHT);

/// A message from the player dialog's gadgets, keys and pointer.
#[derive(Clone, Debug)]
pub enum Message {
    Type(String),
    Mark(usize),
    /// The pointer is over this level's portrait, or over none.
    Point(Option<Level>),
    Choose(Entrant),
    Forget(Name),
    PickRoutine,
    CheckRoutine(PathBuf),
    Cancel,
}

/// The state of the dialog that chooses one seat's player.
pub struct PlayerDialog<V: TableView> {
    seat: Seat,
    holder: Entrant,
    takes_guest: bool,
    on_choice: fn(Seat, Entrant) -> Step<V>,
    people: Vec<Name>,
    /// The job that reloads the list of people, as the other game or another copy of this one may have added to it.
    coming: Option<Job<Result<People, String>>>,
    /// The job that checks the routine that the user has picked.
    routine: Option<Job<Result<Origin, FileError>>>,
    typed: String,
    pointed_at: Option<Level>,
}

/// Returns the rectangle of an opponent's portrait. The portraits fill three rows, aligned to the right.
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

impl<V: TableView> PlayerDialog<V> {
    pub fn new(
        seat: Seat,
        holder: Entrant,
        takes_guest: bool,
        on_choice: fn(Seat, Entrant) -> Step<V>,
        profile: &Profile<V::Rules>,
        workers: &Workers,
    ) -> Self {
        let coming = profile.home().map(People::path).map(|path| workers.on_disk(move || People::load(&path)));
        let people = profile.people.by_alphabet();
        PlayerDialog {
            seat,
            holder,
            takes_guest,
            on_choice,
            people,
            coming,
            routine: None,
            typed: String::new(),
            pointed_at: None,
        }
    }

    /// Returns the list row of the typed name or, if nothing is typed, of the seat's current player.
    fn marked(&self) -> Option<usize> {
        let name = if self.typed.is_empty() { self.holder.name.clone() } else { Name::new(&self.typed).ok() }?;
        self.people.iter().position(|person| person.is_like(&name))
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
            (_, None) => ("Type a name, or point at a face to read about it. A Guest plays online.".into(), Pen::BLACK),
        };
        text::paragraph(canvas, REMARK, &remark, pen);
    }
}

impl<V: TableView> Dialog<V> for PlayerDialog<V> {
    type Message = Message;

    const TAKES_TEXT: bool = true;

    fn window<'a>(&'a self, _: &'a Profile<V::Rules>) -> Window<'a, Message> {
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
        let [ok, no_name, guest, forget_place, cancel] = layout::row(BUTTONS, [36, 68, 56, 62, 62]);
        let button = |place, label, message: Option<Message>| {
            Gadget::button(place, label, message.clone().unwrap_or(Message::Cancel)).enabled(message.is_some())
        };
        let on_return = accept.clone();
        let routine =
            V::Rules::LOAD_ROUTINE.map(|_| Gadget::button(ROUTINE, "AMOS…", Message::PickRoutine).named("AMOS"));
        let name_end = if routine.is_some() { ROUTINE.x - 4 } else { ROUTINE.right() };
        Window::new("player", format!("Who plays {}?", V::seat_name(self.seat)), 304, BUTTONS.bottom() + 3)
            .flags(WindowFlags::MODAL)
            .on_close(Message::Cancel)
            .focus("Name")
            .gadgets([
                Gadget::string(Rect::new(44, 4, name_end - 44, 14), "Name", &self.typed, Message::Type),
                Gadget::highlighting_list(people_rect::<V::Rules>(), self.people.len(), row, self.marked(), on_pick)
                    .named("People"),
                button(ok, "OK", accept),
                button(no_name, "No name", Some(Message::Choose(Entrant::HUMAN))),
                button(guest, "Guest", self.takes_guest.then(|| Message::Choose(Role::Guest.into()))),
                button(forget_place, "Forget", forget),
                button(cancel, "Cancel", Some(Message::Cancel)),
            ])
            .gadgets(faces)
            .gadgets(routine)
            .listen(move |input| match input {
                Input::Pointer(at) => Some(Message::Point(levels().find(|&level| face_rect(level).contains(at)))),
                Input::Key(Key::Return, _) => on_return.clone(),
                Input::Key(Key::Escape, _) => Some(Message::Cancel),
                _ => None,
            })
            .paint(|canvas| self.paint::<V::Rules>(canvas))
    }

    fn update(&mut self, message: Message, cx: &mut Context<'_, V>) -> Step<V> {
        match message {
            Message::Type(text) => self.typed = text,
            Message::Mark(row) => self.typed = self.people[row].as_str().into(),
            Message::Point(level) => self.pointed_at = level,
            Message::Choose(entrant) => {
                cx.profile.meet(entrant.name.iter().cloned().collect(), &cx.out.workers);
                return (self.on_choice)(self.seat, entrant);
            }
            Message::Forget(name) => {
                cx.profile.forget(name.clone(), &cx.out.workers);
                self.people = cx.profile.people.by_alphabet();
                self.typed.clear();
                // Unseat the person too, or starting the next game would put them back on the list.
                return Step::Run(Command::Unseat(name));
            }
            Message::PickRoutine => {
                let request = FileRequest::new("Choose a routine in AMOS", Purpose::Open, None, "");
                return Step::PickFile(Box::new(request), |path| AnyMessage::new(Message::CheckRoutine(path)));
            }
            Message::CheckRoutine(path) => {
                let file = path.to_string_lossy().into_owned();
                let check = move || RoutinePlayer::<V::Rules>::check(&file).map(|()| Origin::Routine(file));
                self.routine = Some(cx.out.workers.on_disk(check));
            }
            Message::Cancel => return Step::Close,
        }
        Step::Stay
    }

    fn poll(&mut self, cx: &mut Context<'_, V>) -> Step<V> {
        match Job::collect(&mut self.routine) {
            Some(Ok(Ok(origin))) => {
                let entrant = Entrant { role: Role::Outside(origin), name: Name::new(&self.typed).ok() };
                return (self.on_choice)(self.seat, entrant);
            }
            Some(Ok(Err(error))) => cx.out.tell("AMOS", format!("This routine cannot play.\n\n{}", error.cause)),
            Some(Err(_)) | None => {}
        }
        match Job::collect(&mut self.coming) {
            Some(Ok(Ok(people))) => cx.profile.people = people,
            Some(Ok(Err(note))) => cx.out.tell("People", note),
            Some(Err(_)) | None => return Step::Stay,
        }
        self.people = cx.profile.people.by_alphabet();
        Step::Redraw
    }
}
