//! Mouse and keyboard input at the table.

use super::hints::Hints;
use super::state::{GUARD_FRAMES, Grab, Table, Throw};
use crate::engine::Workers;
use crate::game::session::Awaiting;
use crate::game::{Hint, Session};
use crate::graphics::Cell;
use crate::intuition::{Button, Input, Key, Qualifiers};
use crate::play::command::Action;
use crate::play::look::{Click, Move, Situation, TableView};
use crate::play::views::coordinates;

/// A message from the table's window. `M` is the message type of the game's [`TableView`].
#[derive(Clone, Debug)]
pub enum Message<M> {
    Input(Input),
    View(M),
    Confirm(bool),
    Undo,
    Redo,
    /// An action that the table passes up to its owner.
    Request(Action),
}

impl<V: TableView> Table<V> {
    pub fn update(&mut self, message: Message<V::Message>, session: &mut Session<V::Rules>) -> Option<Action> {
        if !matches!(
            message,
            Message::Input(Input::Pointer(_) | Input::Release) | Message::Request(Action::ToggleMoveList)
        ) {
            self.now.complaint = None;
        }
        match message {
            Message::Input(input) => self.input(input, session),
            Message::View(message) => self.now.view.update(message),
            Message::Confirm(confirm) => self.confirm = confirm,
            Message::Undo if self.has_move_in_hand(session) => self.take_back(session),
            Message::Undo => return Some(Action::Undo),
            Message::Redo => session.redo(),
            Message::Request(action) => return Some(action),
        }
        self.now.hints.keep_if_about(self.now.view.begun_move());
        None
    }

    /// Shows the coach's best move, or the next best if a hint is already shown.
    pub fn ask_for_hint(&mut self, session: &mut Session<V::Rules>, workers: &Workers) {
        if self.is_choosing(session) && session.take_hint() {
            self.now.hints.ask(session, self.now.view.begun_move(), workers);
        }
    }

    /// Shows `hint` without asking the coach.
    pub fn give_hint(&mut self, hint: Hint<Move<V>>, session: &mut Session<V::Rules>) {
        if self.is_choosing(session) && session.take_hint() {
            self.now.hints = Hints::only(hint);
        }
    }

    fn take_back(&mut self, session: &Session<V::Rules>) {
        if self.has_move_in_hand(session) {
            self.now.shown = None;
            self.now.view = V::default();
            self.now.grab = None;
        }
    }

    fn input(&mut self, input: Input, session: &mut Session<V::Rules>) {
        let grid = coordinates::grid::<V>(self.preferences, session);
        match input {
            Input::Pointer(at) => {
                self.pointer = Some(at);
                if let Some(grab) = &mut self.now.grab
                    && grid.cell_at(at) != Some(grab.cell)
                    && let Some(view) = grab.holding.take()
                {
                    self.now.view = view;
                }
            }
            Input::Press(at, button, _) => {
                let cell = grid.cell_at(at);
                if let Some(ending) = &mut self.now.ending {
                    ending.toggle_banner();
                }
                self.now.cursor = None;
                self.now.grab = cell.and_then(|cell| self.grab(cell, button, session));
                self.press(button, cell, "Click on the board to choose a move.", session);
            }
            Input::Release => self.let_go(session),
            Input::Key(key, qualifiers) if !qualifiers.contains(Qualifiers::AMIGA) => {
                self.now.grab = None;
                self.key(key, qualifiers.contains(Qualifiers::SHIFT), session);
            }
            Input::Key(..) | Input::Sized(_) | Input::Stray => {}
        }
    }

    fn grab(&self, cell: Cell, button: Button, session: &Session<V::Rules>) -> Option<Grab<V>> {
        if !self.is_choosing(session) || self.now.age < GUARD_FRAMES {
            return None;
        }
        Some(Grab { cell, button, holding: Some(self.now.view.holding(Situation::of(session), cell)?) })
    }

    /// Drops the dragged piece when the button is released. A piece that is dropped on an illegal field stays selected.
    fn let_go(&mut self, session: &mut Session<V::Rules>) {
        if let Some(grab) = self.now.grab.take()
            && let Some(cell) =
                self.pointer.and_then(|at| coordinates::grid::<V>(self.preferences, session).cell_at(at))
            && grab.is_dragging()
            && cell != grab.cell
            && self.is_choosing(session)
        {
            let click = self.now.view.drop_on(Situation::of(session), cell);
            self.choose(click, grab.button, session);
        }
    }

    fn key(&mut self, key: Key, shift: bool, session: &mut Session<V::Rules>) {
        match key {
            Key::Return | Key::Char(' ') => {
                let button = if shift { Button::Right } else { Button::Left };
                let is_undecided = self.is_choosing(session) && self.now.cursor.is_none() && !self.now.view.has_begun();
                match self.now.hints.shown() {
                    Some((hint, _)) if is_undecided && self.now.age >= GUARD_FRAMES => {
                        self.choose(Click::Complete { action: hint.action, shown: 0 }, button, session);
                    }
                    _ => self.press(button, self.now.cursor, "Tab or the arrow keys choose a field.", session),
                }
            }
            Key::Escape => self.take_back(session),
            _ if !self.is_choosing(session) => {}
            Key::Tab => self.next_choice(shift, session),
            Key::Left => self.nudge(-1, 0, session),
            Key::Right => self.nudge(1, 0, session),
            Key::Up => self.nudge(0, -1, session),
            Key::Down => self.nudge(0, 1, session),
            _ => {}
        }
    }

    /// Handles a press of the left or right button. `advice` is shown if a move is expected and `cell` is `None`.
    fn press(&mut self, button: Button, cell: Option<Cell>, advice: &str, session: &mut Session<V::Rules>) {
        let is_here = session.is_here(session.game().to_move());
        match (session.awaiting(), &self.now.shown, cell) {
            (Awaiting::Nothing | Awaiting::Roll | Awaiting::StandIn(_) | Awaiting::Resignation(_), ..) => {}
            _ if is_here && self.now.age < GUARD_FRAMES => {}
            _ if self.now.throw == Throw::InHand => {
                self.now.age = 0;
                self.throw_die();
            }
            (Awaiting::Move, None, Some(cell)) => {
                let click = self.now.view.click(Situation::of(session), cell);
                self.choose(click, button, session);
            }
            (Awaiting::Move, None, None) => self.now.complaint = Some(advice.into()),
            (_, Some(_), _) if self.confirm || is_here => {
                self.confirm &= button == Button::Left;
                self.commit(session);
            }
            _ => self.confirm = button == Button::Left,
        }
    }

    fn choose(&mut self, click: Click<Move<V>>, button: Button, session: &mut Session<V::Rules>) {
        self.trailing = None;
        let (action, shown) = match click {
            Click::Complete { action, shown } => (action, shown),
            Click::Refused(why) => return self.now.complaint = Some(why),
            Click::Partial => return,
        };
        if let Err(why) = session.game().check(session.roll(), Some(action)) {
            return self.now.complaint = Some(why.0);
        }
        self.show(session, Some(action)).skip_to(shown);
        self.confirm &= button == Button::Left;
        if !self.confirm {
            self.commit(session);
        }
    }

    fn next_choice(&mut self, backwards: bool, session: &Session<V::Rules>) {
        let mut choices = self.now.view.choices(Situation::of(session));
        if backwards {
            choices.reverse();
        }
        let next = choices.iter().position(|&cell| Some(cell) == self.now.cursor).map_or(0, |place| place + 1);
        self.now.cursor = choices.get(next).or(choices.first()).copied();
    }

    fn nudge(&mut self, across: i32, down: i32, session: &Session<V::Rules>) {
        let Some(cursor) = self.now.cursor else { return self.next_choice(false, session) };
        let down = if coordinates::grid::<V>(self.preferences, session).is_upside_down { -down } else { down };
        let moved = Cell { column: cursor.column + across, row: cursor.row + down };
        self.now.cursor = Some(if V::GRID.contains(moved) { moved } else { cursor });
    }
}
