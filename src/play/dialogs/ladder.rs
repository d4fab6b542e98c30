//! The Ladder window, which shows one person's results against each opponent. The weakest is at the bottom left.

use super::games::{BUTTONS, GamesDialog};
use super::stack::{AnyDialog, Context, Dialog, Opening, Step};
use crate::engine::Job;
use crate::game::{Entrant, Level, Name, Role, Roster, Rules};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{Gadget, Input, Key, Window, layout, text};
use crate::play::command::Command;
use crate::play::look::{Mood, PORTRAIT, TableView};
use crate::play::profile::Profile;
use crate::play::profile::library::Who;
use crate::play::profile::results::{Ledger, Score, Standing};

const RUNGS_IN_A_ROW: i32 = 4;
const RUNG: Rect = Rect::new(4, 146, 76, 38);
const REMARK: Rect = Rect::new(4, 187, 304, 27);

#[derive(Clone, Debug)]
enum Message {
    Person(usize),
    Select(Level),
    Play([Entrant; 2]),
    Games,
    Close,
}

struct LadderDialog {
    /// The people whose results can be shown. Never empty.
    people: Vec<Standing>,
    coming: Option<Job<Ledger>>,
    person: usize,
    /// The opponent that the user has selected. If `None`, the recommended next opponent is shown as selected.
    selected: Option<Level>,
}

/// Creates the Ladder window, showing the first person in a seat.
pub fn open<V: TableView>(opening: &Opening<'_, V>) -> Box<dyn AnyDialog<V>> {
    let seated = opening.rules.map(Rules::seats).unwrap_or_default().into_iter().map(|seat| &opening.entrants[seat]);
    let mut people: Vec<Standing> = Vec::new();
    for person in seated.filter(|entrant| entrant.role == Role::Human) {
        let standing = Standing::newcomer(person.name::<V::Rules>());
        if people.iter().all(|known| known.who != standing.who) {
            people.push(standing);
        }
    }
    if people.is_empty() {
        people.push(Standing::newcomer(Entrant::NAMELESS));
    }
    Box::new(LadderDialog { people, coming: Some(opening.profile.results(opening.workers)), person: 0, selected: None })
}

/// Creates the Games window, which has a button that leads to the ladder.
pub fn open_games<V: TableView>(opening: &Opening<'_, V>) -> Box<dyn AnyDialog<V>> {
    Box::new(GamesDialog::new(opening, open))
}

impl<V: TableView> Dialog<V> for LadderDialog {
    type Message = Message;

    const FILLS_SCREEN: bool = true;

    fn update(&mut self, message: Message, _: &mut Context<'_, V>) -> Step<V> {
        match message {
            Message::Person(index) => {
                self.person = index;
                self.selected = None;
            }
            Message::Select(level) => self.selected = Some(level),
            Message::Play(entrants) => return Step::Finish(Command::PlayDuel(entrants)),
            Message::Games => return Step::Replace(open_games),
            Message::Close => return Step::Close,
        }
        Step::Stay
    }

    fn poll(&mut self, cx: &mut Context<'_, V>) -> Step<V> {
        let Some(result) = Job::collect(&mut self.coming) else { return Step::Stay };
        let Ok(ledger) = result else {
            cx.out.warn(Ledger::FAULT.into());
            return Step::Close;
        };
        for standing in ledger.people {
            match self.people.iter_mut().find(|known| known.who == standing.who) {
                Some(known) => *known = standing,
                None => self.people.push(standing),
            }
        }
        Step::Redraw
    }

    fn window<'a>(&'a self, _: &'a Profile<V::Rules>) -> Window<'a, Message> {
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
        let [play_place, games, close] = layout::row(BUTTONS, [172, 66, 58]);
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
                Gadget::button(play_place, &label, play).named("Play"),
                Gadget::button(games, "_Games", Message::Games),
                Gadget::button(close, "_Close", Message::Close),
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

/// Draws an opponent's rung. The portrait's mood reflects the person's score against that opponent.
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
