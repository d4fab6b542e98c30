//! What the two buttons and the keys do at the table.

use super::{Phase, Table};
use crate::engine::{Click, TableView};
use crate::game::{Entrant, Seat};
use crate::graphics::Cell;
use crate::intuition::{Button, Input, Key, Qualifiers};

/// Clicks this early in a human's turn are ignored, so that a double click cannot choose a move.
pub const GUARD_FRAMES: u32 = 10;

/// `M` is what the game's own view sends.
#[derive(Clone, Debug)]
pub enum Message<M> {
    Input(Input),
    View(M),
    Confirm(bool),
    TakeBack,
    Undo,
    Redo,
    Hint,
    ShowSeats(bool),
    Seat(Seat, Entrant),
}

impl<V: TableView> Table<V> {
    pub fn update(&mut self, message: Message<V::Message>) {
        if !matches!(message, Message::Input(Input::Pointer(_) | Input::Release)) {
            self.now.complaint = None;
        }
        match message {
            Message::Input(input) => self.input(input),
            Message::View(message) => self.now.view.update(&self.tape.game, message),
            Message::Confirm(confirm) => self.confirm = confirm,
            Message::TakeBack => self.take_back(),
            Message::Undo => self.undo(),
            Message::Redo => self.redo(),
            Message::Hint => self.ask_for_hint(),
            Message::ShowSeats(open) => self.seats_open = open,
            Message::Seat(seat, entrant) => self.hand_over(seat, entrant),
        }
    }

    fn input(&mut self, input: Input) {
        match input {
            Input::Pointer(at) => self.pointer = Some(at),
            Input::Press(at, button) => {
                self.now.cursor = None;
                self.press(button, V::GRID.cell_at(at), "Click on the board to choose a move.");
            }
            Input::Key(key, qualifiers) if !qualifiers.contains(Qualifiers::AMIGA) => {
                self.key(key, qualifiers.contains(Qualifiers::SHIFT));
            }
            Input::Key(..) | Input::Release => {}
        }
    }

    fn key(&mut self, key: Key, shift: bool) {
        match key {
            Key::Return | Key::Char(' ') => {
                let button = if shift { Button::Right } else { Button::Left };
                self.press(button, self.now.cursor, "Tab or the arrow keys choose a field.");
            }
            Key::Escape => self.take_back(),
            _ if !matches!(self.now.phase, Phase::Choosing) => {}
            Key::Tab => self.next_choice(shift),
            Key::Left => self.nudge(-1, 0),
            Key::Right => self.nudge(1, 0),
            Key::Up => self.nudge(0, -1),
            Key::Down => self.nudge(0, 1),
            _ => {}
        }
    }

    /// The table of the left and right button. `advice` is for a human who presses on no field.
    fn press(&mut self, button: Button, cell: Option<Cell>, advice: &str) {
        let human = self.is_humans_turn();
        match (&self.now.phase, button) {
            (Phase::Idle | Phase::Failed(_), _) => self.now.plate_hidden = self.now.age >= GUARD_FRAMES,
            _ if human && self.now.age < GUARD_FRAMES => {}
            (Phase::Choosing, _) => match cell {
                Some(cell) => self.choose(cell, button),
                None => self.now.complaint = Some(advice.into()),
            },
            (Phase::Shown(_), _) if self.confirm || human => {
                self.confirm &= button == Button::Left;
                self.commit();
            }
            (Phase::Shown(_) | Phase::Thinking(_), _) => self.confirm = button == Button::Left,
        }
    }

    fn choose(&mut self, cell: Cell, button: Button) {
        self.trailing = None;
        let (action, shown) = match self.now.view.click(&self.tape.game, cell) {
            Click::Complete { action, shown } => (action, shown),
            Click::Refused(why) => return self.now.complaint = Some(why),
            Click::Partial => return,
        };
        self.now.complaint = self.propose(action).err();
        let Phase::Shown(motion) = &mut self.now.phase else { return };
        if shown {
            motion.skip_to_end();
        }
        self.confirm &= button == Button::Left;
        if !self.confirm {
            self.commit();
        }
    }

    fn next_choice(&mut self, backwards: bool) {
        let mut choices = self.now.view.choices(self.game());
        if backwards {
            choices.reverse();
        }
        let next = choices.iter().position(|&cell| Some(cell) == self.now.cursor).map_or(0, |place| place + 1);
        self.now.cursor = choices.get(next).or(choices.first()).copied();
    }

    fn nudge(&mut self, across: i32, down: i32) {
        let Some(cursor) = self.now.cursor else { return self.next_choice(false) };
        let moved = Cell { column: cursor.column + across, row: cursor.row + down };
        self.now.cursor = Some(if V::GRID.contains(moved) { moved } else { cursor });
    }
}
