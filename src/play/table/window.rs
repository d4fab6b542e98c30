//! The table's window.

use super::{Message, Table, Throw};
use crate::game::session::Awaiting;
use crate::game::{Rules, Session};
use crate::graphics::{Canvas, Pen, Point};
use crate::intuition::{Gadget, Item, Key, Window, WindowFlags};
use crate::play::history::History;
use crate::play::panel::{self, row, share};
use crate::play::view::{Scene, Situation, TableView};
use crate::play::{coordinates, lesson, move_list};

/// Frames of thinking after which the pointer becomes a stopwatch. A shorter wait would make it flicker.
pub const PATIENCE: u32 = 20;

impl<V: TableView> Table<V> {
    /// Once the game is over, its owner fills the gadget rows 0, 1 and 3; before that, half of row 3; and in a lesson,
    /// row 2.
    pub fn window<'a>(&'a self, session: &'a Session<V::Rules>) -> Window<'a, Message<V::Message>> {
        let thinks_long =
            *session.awaiting() == Awaiting::Answer && self.now.age >= PATIENCE && self.elsewhere.is_none();
        let is_busy = thinks_long || self.now.hints.are_coming();
        let (game, mut gadgets) = (session.game(), Vec::new());
        if game.outcome().is_none() {
            gadgets.extend([
                Gadget::checkbox(row(0).origin() + Point::new(0, 2), "_Confirm", self.confirm, Message::Confirm),
                Gadget::button(row(1), "Take _back", Message::TakeBack).enabled(self.has_move_in_hand(session)),
                Gadget::button(share(row(3), 0, 2), "_Hint", Message::Hint).enabled(self.can_hint(session)),
            ]);
            let (toggle, view) = (Message::ToggleList, Message::ViewTurn);
            gadgets.extend(move_list::gadgets::<V, _>(game, game.turns().len(), self.habits.move_list, toggle, view));
            let own = self.now.view.gadgets().into_iter();
            gadgets.extend(own.map(|gadget| gadget.map(Message::View).enabled(self.is_choosing(session))));
        }
        if self.learning.is_none() {
            gadgets.extend([
                Gadget::button(share(row(2), 0, 2), "_Undo", Message::Undo).enabled(self.can_undo(session)),
                Gadget::button(share(row(2), 1, 2), "_Redo", Message::Redo).enabled(session.can_redo()),
            ]);
        }
        let turn = game.turns().len() + usize::from(game.outcome().is_none());
        let title = if self.learning.is_some() { "Lesson".into() } else { panel::title::<V>(game.rules(), "", turn) };
        Window::full("game", title)
            .flags(WindowFlags::RMB_TRAP | if is_busy { WindowFlags::BUSY } else { WindowFlags::empty() })
            .grid(self.habits.grid::<V>(session))
            .gadgets(gadgets)
            .listen(|input| Some(Message::Input(input)))
            .on_key(Key::Char('m'), Message::ToggleList)
            .paint(|canvas| self.paint(canvas, session))
    }

    /// A requester of the table's or the view's that is open over the table.
    pub fn requester<'a>(&'a self, session: &'a Session<V::Rules>) -> Option<Window<'a, Message<V::Message>>> {
        if let Some(lineup) = &self.proposed {
            return Some(Self::seats_window(lineup, session.game().rules().seats()));
        }
        self.now.view.requester(Situation::of(session)).map(|window| window.map(Message::View))
    }

    pub fn menu_items(&self, session: &Session<V::Rules>) -> [Item<Message<V::Message>>; 4] {
        [
            Item::new("Undo", 'Z', Message::Undo).enabled(self.can_undo(session)),
            Item::new("Redo", 'Y', Message::Redo).enabled(session.can_redo()),
            Item::new("Hint", 'I', Message::Hint).enabled(self.can_hint(session)),
            Item::new("Seats...", 'T', Message::ShowSeats)
                .enabled(self.learning.is_none() && self.elsewhere.as_ref().is_none_or(|elsewhere| elsewhere.is_host)),
        ]
    }

    fn can_undo(&self, session: &Session<V::Rules>) -> bool {
        self.has_move_in_hand(session)
            || session.can_undo()
            || self.elsewhere.as_ref().is_some_and(|elsewhere| elsewhere.can_undo)
    }

    fn can_hint(&self, session: &Session<V::Rules>) -> bool {
        self.is_choosing(session) && session.may_hint()
    }

    fn scene<'a>(&'a self, history: &'a History<'_, V::Rules>, session: &Session<V::Rules>) -> Scene<'a, V::Rules> {
        let mut scene = match &self.trailing {
            Some(motion) => Scene { winner: None, ..history.scene_of_last(motion.progress()) },
            None => history.scene(),
        };
        scene.tumbling = match self.now.throw {
            Throw::Awaited | Throw::InHand => self.habits.speed.tumble_frames(),
            Throw::Tumbling(frames) => frames,
            Throw::Landed => 0,
        };
        let grid = self.habits.grid::<V>(session);
        scene.is_upside_down = grid.is_upside_down;
        scene.pointer = self.now.cursor.map(|cell| grid.cell_rect(cell).centre()).or(self.pointer);
        match (&self.trailing, &self.now.shown) {
            (Some(_), _) => {}
            // Neither a move nor its marks may give the roll away before the die has come to rest.
            _ if self.now.throw != Throw::Landed => {}
            (None, Some(motion)) => scene.moving = Some(motion.progress()),
            (None, None) => {
                scene.choosing = self.is_choosing(session);
                scene.is_dragging = self.now.grab.as_ref().is_some_and(|grab| grab.is_dragging());
                scene.hint = self.now.hints.shown().map(|(hint, _)| hint.action);
            }
        }
        scene
    }

    fn paint(&self, canvas: &mut Canvas<'_>, session: &Session<V::Rules>) {
        self.now.view.paint(canvas, &self.scene(&History::now(session), session));
        let grid = self.habits.grid::<V>(session);
        if self.habits.coordinates {
            coordinates::paint(canvas, grid);
        }
        if let (Some(cursor), true) = (self.now.cursor, self.is_choosing(session)) {
            let field = grid.cell_rect(cursor);
            canvas.outline(field.inset(-1, -1), Pen::WHITE);
            canvas.outline(field.inset(-2, -2), Pen::BLACK);
        }
        let (lines, emphasised) = self.says(session);
        panel::paint_lines(canvas, &lines, emphasised);
        if let (Some(ending), None) = (&self.now.ending, &self.trailing) {
            ending.paint::<V>(canvas, session.game());
        }
        if let Some(learning) = &self.learning {
            let (heading, words) = learning.notice(self.has_move_in_hand(session));
            panel::paint_notice(canvas, &heading, words, lesson::TEXT_LINES);
        } else if let Some((heading, cause)) = panel::forfeit::<V>(session.game()) {
            panel::paint_notice(canvas, &heading, &cause, 0);
        }
    }
}
