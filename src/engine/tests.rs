//! Tests of the engine, using a minimal program that keeps a sum.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use parking_lot::Mutex;
use serde_json::{Map, json};

use super::*;
use crate::graphics::{Colour, Mode, Pen};
use crate::intuition::{Button, EasyRequest, Item, Key, Menu, Qualifiers, Window};

#[derive(Clone, Debug)]
enum Message {
    Add(u32),
    /// Halves the sum. Its menu item is enabled only while the sum is even.
    Halve,
    Ask,
    Fetch,
    Quit,
}

#[derive(Default)]
struct Counter {
    mode: Option<Mode>,
    sum: u32,
    /// The number of ticks with `Attention::Here`, and the total number of ticks.
    frames: Arc<Mutex<(u32, u32)>>,
    /// A channel that simulates a slow disk: `Fetch` blocks until the test sends a number.
    slow_disk: Option<Receiver<u32>>,
}

impl Program for Counter {
    type Message = Message;

    fn mode(&self) -> Mode {
        self.mode.unwrap_or(Mode::LORES)
    }

    fn name(&self) -> &'static str {
        "Counter"
    }

    fn windows(&self) -> Vec<Window<'_, Message>> {
        let items = [
            Item::new("One", '1', Message::Add(1)),
            Item::new("Halve", 'H', Message::Halve).enabled(self.sum.is_multiple_of(2)),
            Item::new("Ask", 'A', Message::Ask),
            Item::new("Fetch", 'F', Message::Fetch),
            Item::new("Quit", 'Q', Message::Quit),
        ];
        vec![
            Window::new("counter", "Counter", 100, 40)
                .menu(Menu::new("Count", items))
                .on_key(Key::Return, Message::Ask),
        ]
    }

    fn start(&mut self, _: &mut Outbox<Message>) {}

    fn update(&mut self, message: Message, out: &mut Outbox<Message>) {
        match message {
            Message::Add(more) => self.sum += more,
            Message::Halve => self.sum /= 2,
            Message::Ask => out.ask(EasyRequest::new("Ask", "Add ten?").answer("Yes", Message::Add(10)).dismiss("No")),
            Message::Fetch => {
                let disk = self.slow_disk.take().unwrap();
                out.wait_for(move || Message::Add(disk.recv().unwrap()));
            }
            Message::Quit => out.request(Request::Quit),
        }
    }

    fn tick(&mut self, attention: Attention, _: &mut Outbox<Message>) -> bool {
        let mut frames = self.frames.lock();
        *frames = (frames.0 + u32::from(attention == Attention::Here), frames.1 + 1);
        false
    }

    fn note_display(&mut self, _: Display) {}

    fn status(&self) -> Map<String, Value> {
        Map::from_iter([("sum".into(), self.sum.into())])
    }
}

fn send(engine: &mut Engine, events: &[Event]) {
    events.iter().for_each(|&event| engine.feed(Input::Event(event)));
}

fn amiga(letter: char) -> Event {
    Event::Key(Key::Char(letter), Qualifiers::AMIGA)
}

fn to(x: i32, y: i32) -> Event {
    Event::Move(Point::new(x, y))
}

#[test]
fn the_front_screen_is_shown_in_its_own_mode_and_has_the_keys_and_all_screens_run() {
    let back = Counter::default();
    let frames = back.frames.clone();
    let mut engine = Engine::new(back, Timing::Inline);
    send(&mut engine, &[amiga('1')]);
    let mode = Mode { width: 640, palette: Mode::LORES.palette.with(Pen::GREY, Colour::new(0x05A)) };
    engine.open(Counter { mode: Some(mode), sum: 4, ..Counter::default() });
    send(&mut engine, &[amiga('h')]);
    engine.feed(Input::Tick);
    assert_eq!((&engine.status()["sum"], *frames.lock()), (&json!(2), (1, 1)));
    assert_eq!((engine.frame().pixels().len(), engine.frame().pixels().last().copied()), (640 * 256, Some(0x0055AA)));
}

#[test]
fn a_program_runs_on_under_its_menus_and_requesters_and_is_told_so() {
    let program = Counter::default();
    let frames = program.frames.clone();
    let mut engine = Engine::new(program, Timing::Inline);
    for key in [Key::Menu, Key::Escape, Key::Return] {
        send(&mut engine, &[Event::Key(key, Qualifiers::empty())]);
        engine.feed(Input::Tick);
    }
    assert_eq!(*frames.lock(), (1, 3));
}

#[test]
fn each_of_several_picks_is_checked_when_it_is_obeyed() {
    let mut engine = Engine::new(Counter { sum: 4, ..Counter::default() }, Timing::Inline);
    let press = |button| Event::Press(button, Qualifiers::empty());
    let one = [to(20, 4), press(Button::Right), to(20, 16), press(Button::Left), Event::Release(Button::Left)];
    send(&mut engine, &one);
    send(&mut engine, &[to(20, 25), Event::Release(Button::Right)]);
    assert_eq!(engine.status()["sum"], 5, "five cannot be halved");
}

#[test]
fn a_held_key_answers_no_requester() {
    let mut engine = Engine::new(Counter::default(), Timing::Inline);
    send(&mut engine, &[Event::Key(Key::Return, Qualifiers::empty()), Event::Key(Key::Return, Qualifiers::REPEAT)]);
    assert_eq!((&engine.status()["request"], &engine.status()["sum"]), (&json!("Add ten?"), &json!(0)));
}

#[test]
fn while_a_disk_is_slow_frames_go_on_and_input_waits_its_turn() {
    let (release, slow_disk) = mpsc::channel();
    let program = Counter { slow_disk: Some(slow_disk), ..Counter::default() };
    let frames = program.frames.clone();
    let mut engine = Engine::new(program, Timing::Background);
    send(&mut engine, &[amiga('f'), amiga('h'), amiga('q'), to(10, 100)]);
    let before = engine.frame().clone();
    send(&mut engine, &[to(50, 100)]);
    engine.feed(Input::Tick);
    assert!(*engine.frame() != before && frames.lock().1 == 1 && engine.output().requests.is_empty());
    release.send(14).unwrap();
    engine.status();
    engine.feed(Input::Tick);
    assert_eq!((engine.status()["sum"].take(), engine.output().requests), (json!(7), vec![Request::Quit]));
}

#[test]
fn a_panic_on_the_disk_thread_is_reported() {
    // The channel's sender is dropped at once, so `Fetch` panics.
    let mut engine = Engine::new(Counter { slow_disk: Some(mpsc::channel().1), ..Counter::default() }, Timing::Inline);
    send(&mut engine, &[amiga('f')]);
    engine.feed(Input::Tick);
    assert_eq!(engine.status()["request"], DISK_PANIC);
}
