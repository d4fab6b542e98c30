//! The Ladder window: how far one person has climbed. The weakest character is at the bottom left.

use super::ledger::Ledger;
use super::standings::{Score, Standing};
use super::summary::Who;
use crate::game::{Entrant, Level, Name, Roster};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{Gadget, Input, Key, Window, text};
use crate::play::cast::{Mood, PORTRAIT};
use crate::play::view::TableView;

const RUNGS_IN_A_ROW: i32 = 4;
const RUNG: Rect = Rect::new(4, 146, 76, 38);
const REMARK: Rect = Rect::new(4, 187, 304, 27);
const BUTTONS: i32 = 216;

#[derive(Clone, Debug)]
pub enum Message {
    Person(usize),
    Select(Level),
    Play([Entrant; 2]),
    Games,
    Close,
}

pub struct LadderWindow {
    /// There is at least one.
    people: Vec<Standing>,
    person: usize,
    /// Unless the user has chosen one, it is the one to try next.
    selected: Option<Level>,
}

impl LadderWindow {
    /// It opens on the first of the people who are `seated`.
    pub fn new<'a>(seated: impl Iterator<Item = &'a str>) -> LadderWindow {
        let mut people: Vec<Standing> = Vec::new();
        for standing in seated.map(Standing::newcomer) {
            if people.iter().all(|known| known.who != standing.who) {
                people.push(standing);
            }
        }
        if people.is_empty() {
            people.push(Standing::newcomer(Entrant::NAMELESS));
        }
        LadderWindow { people, person: 0, selected: None }
    }

    pub fn show(&mut self, ledger: Ledger) {
        for standing in ledger.people {
            match self.people.iter_mut().find(|known| known.who == standing.who) {
                Some(known) => *known = standing,
                None => self.people.push(standing),
            }
        }
    }

    /// Its owner deals with `Play`, `Games` and `Close`.
    pub fn update(&mut self, message: Message) {
        match message {
            Message::Person(index) => (self.person, self.selected) = (index, None),
            Message::Select(level) => self.selected = Some(level),
            Message::Play(_) | Message::Games | Message::Close => {}
        }
    }

    pub fn window<V: TableView>(&self) -> Window<'_, Message> {
        let person = &self.people[self.person];
        let next = person.next_opponent::<V::Rules>();
        let selected = self.selected.unwrap_or(next);
        let rungs = (0..).zip(V::Rules::levels()).map(|(nth, level)| {
            let rect = RUNG.offset(Point::new(nth % RUNGS_IN_A_ROW * RUNG.w, -(nth / RUNGS_IN_A_ROW) * RUNG.h));
            let score = person.against(&Who::Level(level));
            let paint = move |canvas: &mut Canvas<'_>, _| paint_rung::<V>(canvas, level, score, level == next);
            Gadget::picture_button(
                rect,
                V::Rules::character(level).name,
                level == selected,
                paint,
                Message::Select(level),
            )
        });
        let name = Name::new(&person.name).ok().filter(|name| name.as_str() != Entrant::NAMELESS);
        let play = Message::Play([Entrant::person(name), Entrant::built_in(selected)]);
        let names: Vec<&str> = self.people.iter().map(|person| person.name.as_str()).collect();
        let place = |x, w| Rect::new(x, BUTTONS, w, 14);
        let label = format!("_Play {}", V::Rules::character(selected).name);
        let by = move |steps: i32| {
            let rung = V::Rules::rung(selected).saturating_add_signed(steps as isize);
            Some(Message::Select(V::Rules::levels().nth(rung).unwrap_or(V::Rules::top_level())))
        };
        Window::full("ladder", "The ladder")
            .on_close(Message::Close)
            .on_key(Key::Escape, Message::Close)
            .on_key(Key::Return, play.clone())
            .gadgets(rungs)
            .gadgets([
                Gadget::cycle(Rect::new(36, 2, 116, 14), "_Who", &names, self.person, Message::Person),
                Gadget::button(place(4, 172), &label, play).named("Play"),
                Gadget::button(place(180, 66), "_Games", Message::Games),
                Gadget::button(place(250, 58), "_Close", Message::Close),
            ])
            .listen(move |input| match input {
                Input::Key(Key::Left, _) => by(-1),
                Input::Key(Key::Right, _) => by(1),
                Input::Key(Key::Up, _) => by(RUNGS_IN_A_ROW),
                Input::Key(Key::Down, _) => by(-RUNGS_IN_A_ROW),
                _ => None,
            })
            .paint(move |canvas| paint_words::<V::Rules>(canvas, person, selected))
    }
}

fn tally(Score { wins, losses, .. }: Score) -> String {
    format!("{wins}-{losses}")
}

/// A character looks as the person has left it.
fn paint_rung<V: TableView>(canvas: &mut Canvas<'_>, level: Level, score: Score, is_next: bool) {
    let mood = match score {
        Score { has_beaten: true, .. } => Mood::Lost,
        Score { losses: 1.., .. } => Mood::Smug,
        _ => Mood::Calm,
    };
    canvas.sprite(Point::new(4, 2), &V::portrait(level, mood));
    canvas.text(Point::new(4, PORTRAIT + 4), V::Rules::character(level).name, Pen::BLACK);
    let beside = |y| Point::new(PORTRAIT + 8, y);
    if score.has_beaten {
        canvas.text(beside(5), "★", Pen::BLACK);
        canvas.text(beside(4) - Point::new(1, 0), "★", Pen::YELLOW);
    } else if is_next {
        canvas.text(beside(4), "Next", Pen::WHITE);
    }
    if score != Score::default() {
        canvas.text(beside(16), &text::clip(&tally(score), 5), Pen::BLACK);
    }
}

fn paint_words<R: Roster>(canvas: &mut Canvas<'_>, person: &Standing, selected: Level) {
    let rating = match person.rated_games {
        0 => "Not yet rated".into(),
        _ => format!("Rating {}", person.rating()),
    };
    canvas.text(Point::new(160, 5), &rating, Pen::WHITE);
    let beaten = R::levels().filter(|&level| person.against(&Who::Level(level)).has_beaten).count();
    let record = format!("Won {} of {}. Beaten ★: {beaten} of {}.", person.wins, person.games, R::CHARACTERS.len());
    canvas.text(Point::new(4, 20), &record, Pen::BLACK);
    let character = R::character(selected);
    let rivals = person.opponents.iter().filter(|(who, ..)| !matches!(who, Who::Level(_)));
    let rivals: Vec<String> = rivals.map(|(_, name, score)| format!("{name:.10} {}", tally(*score))).collect();
    let rivals = if rivals.is_empty() { String::new() } else { format!("With people: {}", rivals.join(", ")) };
    let words = format!("{selected} {}, rated {}\n{}\n{rivals}", character.name, character.rating, character.style);
    text::paragraph(canvas, REMARK, &words, Pen::BLACK);
}
