//! What the two buttons and the keys do at the table.

use super::Table;
use crate::game::sitting::Awaiting;
use crate::game::{Entrant, Seat, Sitting};
use crate::graphics::Cell;
use crate::intuition::{Button, Input, Key, Qualifiers};
use crate::play::view::{Click, Situation, TableView};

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
    pub fn update(&mut self, message: Message<V::Message>, sitting: &mut Sitting<V::Rules>) {
        if !matches!(message, Message::Input(Input::Pointer(_) | Input::Release)) {
            self.now.complaint = None;
        }
        match message {
            Message::Input(input) => self.input(input, sitting),
            Message::View(message) => self.now.view.update(message),
            Message::Confirm(confirm) => self.confirm = confirm,
            Message::TakeBack => self.take_back(sitting),
            Message::Undo if self.has_move_in_hand(sitting) => self.take_back(sitting),
            Message::Undo => sitting.undo(),
            Message::Redo => sitting.redo(),
            Message::Hint => {
                if self.is_choosing(sitting) && sitting.take_hint() {
                    self.now.hints.ask(sitting, &self.workers);
                }
            }
            Message::ShowSeats(open) => self.seats_open = open,
            Message::Seat(seat, entrant) => self.hand_over(seat, entrant, sitting),
        }
    }

    fn take_back(&mut self, sitting: &Sitting<V::Rules>) {
        if self.has_move_in_hand(sitting) {
            (self.now.shown, self.now.view) = (None, V::default());
        }
    }

    fn input(&mut self, input: Input, sitting: &mut Sitting<V::Rules>) {
        match input {
            Input::Pointer(at) => self.pointer = Some(at),
            Input::Press(at, button) => {
                self.now.cursor = None;
                self.press(button, V::GRID.cell_at(at), "Click on the board to choose a move.", sitting);
            }
            Input::Key(key, qualifiers) if !qualifiers.contains(Qualifiers::AMIGA) => {
                self.key(key, qualifiers.contains(Qualifiers::SHIFT), sitting);
            }
            Input::Key(..) | Input::Release => {}
        }
    }

    fn key(&mut self, key: Key, shift: bool, sitting: &mut Sitting<V::Rules>) {
        match key {
            Key::Return | Key::Char(' ') => {
                let button = if shift { Button::Right } else { Button::Left };
                self.press(button, self.now.cursor, "Tab or the arrow keys choose a field.", sitting);
            }
            Key::Escape => self.take_back(sitting),
            _ if !self.is_choosing(sitting) => {}
            Key::Tab => self.next_choice(shift, sitting),
            Key::Left => self.nudge(-1, 0, sitting),
            Key::Right => self.nudge(1, 0, sitting),
            Key::Up => self.nudge(0, -1, sitting),
            Key::Down => self.nudge(0, 1, sitting),
            _ => {}
        }
    }

    /// The table of the left and right button. `advice` is for a human who presses on no field.
    fn press(&mut self, button: Button, cell: Option<Cell>, advice: &str, sitting: &mut Sitting<V::Rules>) {
        let is_here = sitting.is_here(sitting.game().to_move());
        match (sitting.awaiting(), &self.now.shown, cell) {
            (Awaiting::Nothing | Awaiting::StandIn(_), ..) => self.now.plate_hidden = self.now.age >= GUARD_FRAMES,
            _ if is_here && self.now.age < GUARD_FRAMES => {}
            (Awaiting::Move, None, Some(cell)) => self.choose(cell, button, sitting),
            (Awaiting::Move, None, None) => self.now.complaint = Some(advice.into()),
            (_, Some(_), _) if self.confirm || is_here => {
                self.confirm &= button == Button::Left;
                self.commit(sitting);
            }
            _ => self.confirm = button == Button::Left,
        }
    }

    fn choose(&mut self, cell: Cell, button: Button, sitting: &mut Sitting<V::Rules>) {
        self.trailing = None;
        let (action, is_played_out) = match self.now.view.click(Situation::of(sitting), cell) {
            Click::Complete { action, shown } => (action, shown),
            Click::Refused(why) => return self.now.complaint = Some(why),
            Click::Partial => return,
        };
        if let Err(why) = sitting.game().check(sitting.roll(), Some(action)) {
            return self.now.complaint = Some(why.0);
        }
        let motion = self.show(sitting, Some(action));
        if is_played_out {
            motion.skip_to_end();
        }
        self.confirm &= button == Button::Left;
        if !self.confirm {
            self.commit(sitting);
        }
    }

    fn next_choice(&mut self, backwards: bool, sitting: &Sitting<V::Rules>) {
        let mut choices = self.now.view.choices(Situation::of(sitting));
        if backwards {
            choices.reverse();
        }
        let next = choices.iter().position(|&cell| Some(cell) == self.now.cursor).map_or(0, |place| place + 1);
        self.now.cursor = choices.get(next).or(choices.first()).copied();
    }

    fn nudge(&mut self, across: i32, down: i32, sitting: &Sitting<V::Rules>) {
        let Some(cursor) = self.now.cursor else { return self.next_choice(false, sitting) };
        let moved = Cell { column: cursor.column + across, row: cursor.row + down };
        self.now.cursor = Some(if V::GRID.contains(moved) { moved } else { cursor });
    }
}
