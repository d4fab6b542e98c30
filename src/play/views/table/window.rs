//! Builds and draws the table's window.

use super::framing::{NOTICE_LINES, TableOptions};
use super::input::Message;
use super::state::{PATIENCE, Table, Throw};
use crate::game::Session;
use crate::game::session::Awaiting;
use crate::graphics::{Canvas, Pen, Point};
use crate::intuition::{Gadget, Item, Key, Window, WindowFlags};
use crate::play::command::Action;
use crate::play::look::panel::{self, row, share};
use crate::play::look::{Scene, Situation, TableView};
use crate::play::views::history::History;
use crate::play::views::{coordinates, move_list};

impl<V: TableView> Table<V> {
    /// Returns the table's window. It leaves gadget rows free for the mode's buttons: row 3 during play, and rows 0, 1
    /// and 3 after the game. Row 2 is also free if Undo and Redo are hidden.
    pub fn window<'a>(
        &'a self,
        session: &'a Session<V::Rules>,
        framing: TableOptions,
    ) -> Window<'a, Message<V::Message>> {
        let thinks_long =
            *session.awaiting() == Awaiting::Answer && self.now.age >= PATIENCE && framing.shows_stopwatch;
        let is_busy = thinks_long || self.now.hints.are_coming();
        let (game, mut gadgets) = (session.game(), Vec::new());
        if game.outcome().is_none() {
            gadgets.extend([
                Gadget::checkbox(row(0).origin() + Point::new(0, 2), "_Confirm", self.confirm, Message::Confirm),
                Gadget::button(row(1), "_Hint", Message::Request(Action::Hint)).enabled(self.can_hint(session)),
            ]);
            let (toggle, view) =
                (Message::Request(Action::ToggleMoveList), |turns| Message::Request(Action::Replay(turns)));
            gadgets.extend(move_list::gadgets::<V, _>(
                game,
                game.turns().len(),
                self.preferences.move_list,
                toggle,
                view,
            ));
            let own = self.now.view.gadgets().into_iter();
            gadgets.extend(own.map(|gadget| gadget.map(Message::View).enabled(self.is_choosing(session))));
        }
        if framing.shows_undo {
            gadgets.extend([
                Gadget::button(share(row(2), 0, 2), "_Undo", Message::Undo).enabled(self.can_undo(session, &framing)),
                Gadget::button(share(row(2), 1, 2), "_Redo", Message::Redo).enabled(session.can_redo()),
            ]);
        }
        let turn = game.turns().len() + usize::from(game.outcome().is_none());
        let title = framing.title.clone().unwrap_or_else(|| panel::title::<V>(game.rules(), "", turn));
        Window::full("game", title)
            .flags(WindowFlags::RMB_TRAP | if is_busy { WindowFlags::BUSY } else { WindowFlags::empty() })
            .grid(coordinates::grid::<V>(self.preferences, session))
            .gadgets(gadgets)
            .listen(|input| Some(Message::Input(input)))
            .on_key(Key::Char('m'), Message::Request(Action::ToggleMoveList))
            .paint(move |canvas| self.paint(canvas, session, &framing))
    }

    /// Returns the game's own requester, if one is open over the table.
    pub fn requester<'a>(&'a self, session: &'a Session<V::Rules>) -> Option<Window<'a, Message<V::Message>>> {
        self.now.view.requester(Situation::of(session)).map(|window| window.map(Message::View))
    }

    pub fn menu_items(&self, session: &Session<V::Rules>, framing: &TableOptions) -> [Item<Message<V::Message>>; 4] {
        [
            Item::new("Undo", 'Z', Message::Undo).enabled(self.can_undo(session, framing)),
            Item::new("Redo", 'Y', Message::Redo).enabled(session.can_redo()),
            Item::new("Hint", 'I', Message::Request(Action::Hint)).enabled(self.can_hint(session)),
            Item::new("Seats...", 'T', Message::Request(Action::ChooseSeats)).enabled(framing.can_reseat),
        ]
    }

    fn can_undo(&self, session: &Session<V::Rules>, framing: &TableOptions) -> bool {
        self.has_move_in_hand(session) || session.can_undo() || framing.offers_undo
    }

    fn can_hint(&self, session: &Session<V::Rules>) -> bool {
        self.is_choosing(session) && session.may_hint()
    }

    fn scene<'a>(&'a self, history: &'a History<'_, V::Rules>, session: &Session<V::Rules>) -> Scene<'a, V::Rules> {
        let mut scene = match &self.trailing {
            Some(animation) => Scene { winner: None, ..history.scene_of_last(animation.progress()) },
            None => history.scene(),
        };
        scene.tumbling = match self.now.throw {
            Throw::Awaited | Throw::InHand => self.preferences.speed.tumble_frames(),
            Throw::Tumbling(frames) => frames,
            Throw::Landed => 0,
        };
        let grid = coordinates::grid::<V>(self.preferences, session);
        scene.has_list = self.preferences.move_list;
        scene.is_upside_down = grid.is_upside_down;
        scene.pointer = self.now.cursor.map(|cell| grid.cell_rect(cell).centre()).or(self.pointer);
        match (&self.trailing, &self.now.shown) {
            (Some(_), _) => {}
            // Hide the move and its marks until the die has landed, as they would reveal the roll.
            _ if self.now.throw != Throw::Landed => {}
            (None, Some(animation)) => scene.moving = Some(animation.progress()),
            (None, None) => {
                scene.choosing = self.is_choosing(session);
                scene.is_dragging = self.now.grab.as_ref().is_some_and(|grab| grab.is_dragging());
                scene.hint = self.now.hints.shown().map(|(hint, _)| hint.action);
            }
        }
        scene
    }

    fn paint(&self, canvas: &mut Canvas<'_>, session: &Session<V::Rules>, framing: &TableOptions) {
        self.now.view.paint(canvas, &self.scene(&History::now(session), session));
        let grid = coordinates::grid::<V>(self.preferences, session);
        if self.preferences.coordinates {
            coordinates::paint::<V>(canvas, grid, session.game().rules(), session.game().position());
        }
        if let (Some(cursor), true) = (self.now.cursor, self.is_choosing(session)) {
            let field = grid.cell_rect(cursor);
            canvas.outline(field.inset(-1, -1), Pen::WHITE);
            canvas.outline(field.inset(-2, -2), Pen::BLACK);
        }
        let (lines, emphasised) = self.says(session, framing);
        panel::paint_lines(canvas, &lines, emphasised);
        if let (Some(ending), None) = (&self.now.ending, &self.trailing) {
            ending.paint::<V>(canvas, session.game());
        }
        if let Some((heading, words)) = &framing.notice {
            panel::paint_notice(canvas, heading, words, NOTICE_LINES);
        } else if let Some((heading, cause)) = panel::forfeit::<V>(session.game()) {
            panel::paint_notice(canvas, &heading, &cause, 0);
        }
    }
}
