//! The replay viewer, which steps through a game with buttons like a tape deck's.

use super::animation::Animation;
use super::history::History;
use super::{coordinates, move_list};
use crate::audio::Cue;
use crate::game::{Mistake, Session};
use crate::graphics::{Canvas, Pen, Rect};
use crate::intuition::{Gadget, Input, Key, Window, text};
use crate::play::look::panel::{self, row, share};
use crate::play::look::{Move, Names, Scene, TableView, speaker};
use crate::play::profile::{Preferences, Speed};

/// A message from the replay viewer's gadgets, keys and pointer.
#[derive(Clone, Copy, Debug)]
pub enum Message {
    /// Jumps to the position after this many turns.
    Jump(usize),
    Step,
    PlayOrPause,
    ToggleList,
    /// Reports whether the pointer is over the status lines under the board.
    PointAtLines(bool),
    Exit(Exit),
}

/// How the user leaves the viewer.
#[derive(Clone, Copy, Debug)]
pub enum Exit {
    Close,
    /// Continues the game from the position that is shown.
    PlayOn,
}

/// A shape from which the symbols on the playback buttons are built.
#[derive(Clone, Copy)]
enum Symbol {
    Bar,
    Back,
    Forward,
}

/// The state of the replay viewer.
pub struct Replay<V: TableView> {
    /// How many turns have been played in the position shown.
    turns: usize,
    /// The animation of the last turn, if the viewer reached this position by stepping forward.
    animation: Option<Animation<V::Rules>>,
    playing: bool,
    has_list: bool,
    /// Whether the pointer is over the status lines. While it is, the turn's comments are shown in full.
    is_reading: bool,
    mistake: Option<Mistake<Move<V>>>,
}

impl<V: TableView> Replay<V> {
    /// Creates a viewer at the position after `turns` turns.
    pub fn new(turns: usize) -> Self {
        Replay { turns, animation: None, playing: false, has_list: true, is_reading: false, mistake: None }
    }

    /// Creates a viewer at the position just before `mistake`, showing the better move.
    pub fn teaching(mistake: Mistake<Move<V>>) -> Self {
        let turn = mistake.turn;
        Replay { mistake: Some(mistake), has_list: false, ..Replay::new(turn) }
    }

    pub fn turns(&self) -> usize {
        self.turns
    }

    pub fn update(&mut self, message: Message, session: &Session<V::Rules>) -> Option<Exit> {
        match message {
            Message::Jump(turns) => {
                self.turns = turns;
                self.animation = None;
                self.playing = false;
            }
            Message::Step => {
                self.playing = false;
                self.step(session);
            }
            Message::PlayOrPause => self.playing = !self.playing,
            Message::ToggleList => self.has_list = !self.has_list,
            Message::PointAtLines(is_there) => self.is_reading = is_there,
            Message::Exit(exit) => return Some(exit),
        }
        None
    }

    fn step(&mut self, session: &Session<V::Rules>) {
        match session.game().turns().get(self.turns) {
            Some(turn) => {
                self.animation =
                    Some(Animation::new::<V>(History::at(session, self.turns).situation().preview(turn.action)));
                self.turns += 1;
            }
            None => self.playing = false,
        }
    }

    /// Advances one frame. Returns whether a redraw is needed.
    pub fn tick(&mut self, session: &Session<V::Rules>, speed: Speed, heard: &mut Vec<Cue>) -> bool {
        let moved = self.animation.as_mut().is_some_and(|animation| animation.advance(speed, heard));
        let due = self.playing && self.animation.as_ref().is_none_or(|animation| animation.has_rested(speed));
        if due {
            self.step(session);
        }
        moved || due
    }

    pub fn window<'a>(
        &'a self,
        session: &'a Session<V::Rules>,
        preferences: Preferences,
        can_play_on: bool,
    ) -> Window<'a, Message> {
        let (at, end) = (self.turns, session.game().turns().len());
        let (back, can_go_on) = (Message::Jump(at.saturating_sub(1)), at < end);
        let play: &[Symbol] = if self.playing { &[Symbol::Bar, Symbol::Bar] } else { &[Symbol::Forward] };
        let deck: [(&str, &[Symbol], Message, bool); 5] = [
            ("Start", &[Symbol::Back, Symbol::Back], Message::Jump(0), at > 0),
            ("Back", &[Symbol::Back, Symbol::Bar], back, at > 0),
            ("Play", play, Message::PlayOrPause, can_go_on),
            ("Step", &[Symbol::Bar, Symbol::Forward], Message::Step, can_go_on),
            ("End", &[Symbol::Forward, Symbol::Forward], Message::Jump(end), can_go_on),
        ];
        let buttons = (0..).zip(deck).map(|(nth, (name, symbols, message, enabled))| {
            let paint = move |canvas: &mut Canvas<'_>, face| paint_symbols(canvas, face, symbols);
            Gadget::picture_button(share(row(0), nth, 5), name, false, paint, message).enabled(enabled)
        });
        let (prefix, turn) = if self.mistake_here().is_some() { ("Better: ", at + 1) } else { ("Replay: ", at) };
        Window::full("replay", panel::title::<V>(session.game().rules(), prefix, turn))
            .grid(coordinates::grid::<V>(preferences, session))
            .gadgets(buttons)
            .gadgets([Gadget::slider(row(1), "", at, end, Message::Jump).named("Turn")])
            .gadgets(move_list::gadgets::<V, _>(session.game(), at, self.has_list, Message::ToggleList, Message::Jump))
            .gadgets([
                Gadget::button(row(2), "_Play on", Message::Exit(Exit::PlayOn)).enabled(can_play_on),
                Gadget::button(row(3), "_Close", Message::Exit(Exit::Close)),
            ])
            .on_close(Message::Exit(Exit::Close))
            .on_key(Key::Escape, Message::Exit(Exit::Close))
            .listen(move |input| match input {
                Input::Pointer(at) => Some(Message::PointAtLines(at.y >= panel::BOARD_FRAME.bottom())),
                Input::Key(Key::Home, _) => Some(Message::Jump(0)),
                Input::Key(Key::PageUp, _) => Some(Message::Jump(at.saturating_sub(10))),
                Input::Key(Key::Left, _) => Some(back),
                Input::Key(Key::Char(' '), _) => Some(Message::PlayOrPause),
                Input::Key(Key::Right, _) => Some(Message::Step),
                Input::Key(Key::PageDown, _) => Some(Message::Jump(end.min(at + 10))),
                Input::Key(Key::End, _) => Some(Message::Jump(end)),
                Input::Key(Key::Char('m' | 'M'), _) => Some(Message::ToggleList),
                _ => None,
            })
            .paint(move |canvas| self.paint(canvas, session, preferences))
    }

    fn paint(&self, canvas: &mut Canvas<'_>, session: &Session<V::Rules>, preferences: Preferences) {
        let (game, history) = (session.game(), History::at(session, self.turns));
        let (at, next) = (history.turns(), history.situation());
        let (mut advice, mut scene) = (None, history.scene());
        if let Some(mistake) = self.mistake_here() {
            let better = &*advice.insert(next.preview(Some(mistake.better)));
            (scene.hint, scene.moving) = (better.action, Some((better, V::steps(better) as f32)));
            scene.marked.clear();
        } else if let Some(last) = history.last() {
            // Make the panel describe the turn that the board shows, not the next one.
            scene = history
                .scene_of_last(self.animation.as_ref().map_or((last, V::steps(last) as f32), Animation::progress));
            (scene.seat, scene.roll, scene.turn) = (Some(last.seat), last.roll, at);
            scene.marked.clear();
        }
        let grid = coordinates::grid::<V>(preferences, session);
        V::default().paint(
            canvas,
            &Scene {
                is_upside_down: grid.is_upside_down,
                has_list: self.has_list || self.mistake_here().is_some(),
                ..scene
            },
        );
        if preferences.coordinates {
            coordinates::paint::<V>(canvas, grid, game.rules(), next.position);
        }
        if let (Some(reason), false) = (self.mistake_here().and_then(|mistake| mistake.reason.as_ref()), self.has_list)
        {
            let (area, names) = (V::list_area(game.rules()), Names::of::<V>(game));
            canvas.fill(area, Pen::GREY);
            text::paragraph(
                canvas,
                area.inset(1, 0),
                &text::sentence(&reason.tell(|seat| names[seat].into())),
                Pen::WHITE,
            );
        }
        panel::paint_lines(canvas, &self.says(session), self.mistake_here().map(|_| 1));
        if let (true, [first, rest @ ..]) = (self.is_reading, game.comments_after(history.turns())) {
            let more = rest.iter().map(|comment| format!("\n{}: {}", speaker::<V>(game, comment), comment.text));
            panel::paint_notice(
                canvas,
                &speaker::<V>(game, first),
                &(first.text.clone() + &more.collect::<String>()),
                0,
            );
        } else if let (Some(_), Some((heading, cause))) = (history.outcome(), panel::forfeit::<V>(game)) {
            panel::paint_notice(canvas, &heading, &cause, 0);
        }
    }

    fn mistake_here(&self) -> Option<&Mistake<Move<V>>> {
        self.mistake.as_ref().filter(|mistake| mistake.turn == self.turns)
    }

    /// Returns the two status lines under the board.
    pub fn says(&self, session: &Session<V::Rules>) -> [String; 2] {
        let (game, history) = (session.game(), History::at(session, self.turns));
        if let (Some(mistake), Some(played)) = (self.mistake_here(), game.turns().get(self.turns)) {
            let spell = |action| V::spell(history.situation(), action);
            return [
                format!("Played: {}", played.action.map(spell).unwrap_or_default()),
                format!("Better: {}", spell(mistake.better)),
            ];
        }
        let turn = history.last().map_or("The game begins.".into(), |last| V::describe(last, &Names::of::<V>(game)));
        let said = game
            .comments_after(history.turns())
            .first()
            .map(|comment| format!("{}: {}", speaker::<V>(game, comment), comment.text));
        match (history.outcome(), said) {
            (Some(outcome), Some(said)) => [panel::result_line::<V>(game, outcome), said],
            (Some(outcome), None) => [turn, panel::result_line::<V>(game, outcome)],
            (None, Some(said)) if history.last().is_some() => [turn, said],
            (None, _) => [turn, format!("{} of {} turns played.", history.turns(), game.turns().len())],
        }
    }
}

fn paint_symbols(canvas: &mut Canvas<'_>, face: Rect, symbols: &[Symbol]) {
    let columns = symbols.iter().flat_map(|symbol| match symbol {
        Symbol::Bar => [0, 8, 8, 0].as_slice(),
        Symbol::Back => &[2, 4, 6, 8, 0],
        Symbol::Forward => &[0, 8, 6, 4, 2],
    });
    let left = face.centre().x - columns.clone().count() as i32 / 2;
    for (x, height) in (left..).zip(columns) {
        canvas.fill(Rect::new(x, face.centre().y - height / 2, 1, *height), Pen::BLACK);
    }
}
