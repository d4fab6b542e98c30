//! The table's window.

use super::{Message, Table};
use crate::game::sitting::Awaiting;
use crate::game::{Game, Outcome, Sitting};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{Gadget, Item, Relief, Window, WindowFlags, bevel, text};
use crate::play::panel::{self, BOARD_FRAME, row, share};
use crate::play::tape::Tape;
use crate::play::view::{Scene, Situation, TableView};

/// Frames of thinking after which the pointer becomes a stopwatch. A shorter wait would make it flicker.
pub const PATIENCE: u32 = 20;

impl<V: TableView> Table<V> {
    /// Once the game is over, its owner fills the gadget rows 0, 1 and 3; before that, half of row 3.
    pub fn window<'a>(&'a self, sitting: &'a Sitting<V::Rules>) -> Window<'a, Message<V::Message>> {
        let thinks_long = *sitting.awaiting() == Awaiting::Answer && self.now.age >= PATIENCE;
        let is_busy = thinks_long || self.now.hints.are_coming();
        let mut gadgets = Vec::new();
        if sitting.game().outcome().is_none() {
            gadgets.extend([
                Gadget::checkbox(row(0).origin() + Point::new(0, 2), "_Confirm", self.confirm, Message::Confirm),
                Gadget::button(row(1), "Take _back", Message::TakeBack).enabled(self.has_move_in_hand(sitting)),
                Gadget::button(share(row(3), 0, 2), "_Hint", Message::Hint).enabled(self.can_hint(sitting)),
            ]);
            let own = self.now.view.gadgets().into_iter();
            gadgets.extend(own.map(|gadget| gadget.map(Message::View).enabled(self.is_choosing(sitting))));
        }
        Window::full("game", V::title(sitting.game().rules()))
            .flags(WindowFlags::RMB_TRAP | if is_busy { WindowFlags::BUSY } else { WindowFlags::empty() })
            .grid(V::GRID)
            .gadgets(gadgets)
            .gadgets([
                Gadget::button(share(row(2), 0, 2), "_Undo", Message::Undo).enabled(self.can_undo(sitting)),
                Gadget::button(share(row(2), 1, 2), "_Redo", Message::Redo).enabled(sitting.can_redo()),
            ])
            .listen(|input| Some(Message::Input(input)))
            .paint(|canvas| self.paint(canvas, sitting))
    }

    /// A requester of the table's or the view's that is open over the table.
    pub fn requester<'a>(&'a self, sitting: &'a Sitting<V::Rules>) -> Option<Window<'a, Message<V::Message>>> {
        if self.seats_open {
            return Some(self.seats_window(sitting));
        }
        self.now.view.requester(Situation::of(sitting)).map(|window| window.map(Message::View))
    }

    pub fn menu_items(&self, sitting: &Sitting<V::Rules>) -> [Item<Message<V::Message>>; 4] {
        [
            Item::new("Undo", 'Z', Message::Undo).enabled(self.can_undo(sitting)),
            Item::new("Redo", 'Y', Message::Redo).enabled(sitting.can_redo()),
            Item::new("Hint", 'I', Message::Hint).enabled(self.can_hint(sitting)),
            Item::new("Seats...", 'T', Message::ShowSeats(true)),
        ]
    }

    fn can_undo(&self, sitting: &Sitting<V::Rules>) -> bool {
        self.has_move_in_hand(sitting) || sitting.can_undo()
    }

    fn can_hint(&self, sitting: &Sitting<V::Rules>) -> bool {
        self.is_choosing(sitting) && sitting.may_hint()
    }

    fn scene<'a>(&'a self, tape: &'a Tape<'_, V::Rules>, sitting: &Sitting<V::Rules>) -> Scene<'a, V::Rules> {
        let mut scene = tape.scene();
        scene.tumbling = self.now.tumbling;
        scene.pointer = self.now.cursor.map(|cell| V::GRID.cell_rect(cell).centre()).or(self.pointer);
        match (&self.trailing, &self.now.shown) {
            (Some(motion), _) => {
                scene.marked.pop();
                scene.moving = Some(motion.progress());
            }
            // Neither a move nor its marks may give the roll away before the die has come to rest.
            _ if self.now.tumbling > 0 => {}
            (None, Some(motion)) => scene.moving = Some(motion.progress()),
            (None, None) => {
                scene.choosing = self.is_choosing(sitting);
                scene.hint = self.now.hints.shown().map(|(hint, _)| hint.action);
            }
        }
        scene
    }

    fn paint(&self, canvas: &mut Canvas<'_>, sitting: &Sitting<V::Rules>) {
        self.now.view.paint(canvas, &self.scene(&Tape::now(sitting), sitting));
        if let (Some(cursor), true) = (self.now.cursor, self.is_choosing(sitting)) {
            let field = V::GRID.cell_rect(cursor);
            canvas.outline(field.inset(-1, -1), Pen::WHITE);
            canvas.outline(field.inset(-2, -2), Pen::BLACK);
        }
        let [first, second] = self.says(sitting);
        panel::paint_lines(canvas, &first, &second, self.now.complaint.is_some());
        if let (Some(outcome), None, false) = (sitting.game().outcome(), &self.trailing, self.now.plate_hidden) {
            Self::paint_plate(canvas, sitting.game(), outcome);
        }
    }

    /// The two lines under the board.
    pub fn says(&self, sitting: &Sitting<V::Rules>) -> [String; 2] {
        let [first, second] = self.lines(sitting);
        [first, self.now.complaint.clone().unwrap_or(second)]
    }

    /// What is going on, and what can be done about it.
    fn lines(&self, sitting: &Sitting<V::Rules>) -> [String; 2] {
        let game = sitting.game();
        if let Some(outcome) = game.outcome() {
            return [panel::verdict::<V>(game, outcome), "Play again, or set up a new game.".into()];
        }
        let mover = V::seat_name(game.to_move());
        let last_turn = Tape::now(sitting).last().map(V::describe).unwrap_or_default();
        let buttons = match self.confirm {
            true => "Left: confirm.  Right: stop asking.",
            false if sitting.is_here(game.to_move()) => "",
            false => "Left click: confirm each move again.",
        };
        match (&self.now.shown, sitting.awaiting()) {
            _ if self.now.tumbling > 0 => [format!("{mover} rolls the die..."), last_turn],
            (Some(motion), _) => [V::describe(&motion.played), buttons.into()],
            (None, Awaiting::Move) => self.lines_for_choosing(Situation::of(sitting), last_turn),
            (None, Awaiting::Answer | Awaiting::Proceed(_)) => [format!("{mover} is thinking..."), last_turn],
            (None, Awaiting::StandIn(_) | Awaiting::Nothing) => [format!("{mover} gave no move."), String::new()],
        }
    }

    fn lines_for_choosing(&self, now: Situation<'_, V::Rules>, last_turn: String) -> [String; 2] {
        let prompt = self.now.view.prompt(now);
        let Some((hint, place)) = self.now.hints.shown() else {
            return [prompt, if self.now.hints.are_coming() { "Looking for a hint...".into() } else { last_turn }];
        };
        let first = match hint.reason {
            Some(reason) if !self.now.view.has_begun() => {
                format!("{place}: {}.", reason.tell(|seat| V::seat_name(seat).into()))
            }
            _ => prompt,
        };
        [first, format!("Hint: {}.", V::spell(now, hint.action))]
    }

    /// Announces the result in the middle of the board.
    fn paint_plate(canvas: &mut Canvas<'_>, game: &Game<V::Rules>, outcome: Outcome) {
        let middle = BOARD_FRAME.centre();
        let plate = Rect::new(middle.x - 76, middle.y - 18, 152, 36);
        canvas.pattern(plate.offset(Point::new(4, 4)), Pen::BLACK, |x, y| (x + y) % 2 == 0);
        canvas.fill(plate, Pen::GREY);
        bevel(canvas, plate, Relief::Raised);
        let lines = match outcome {
            Outcome::Won(seat) => {
                V::paint_badge(canvas, Point::new(plate.x + 15, middle.y), seat);
                V::paint_badge(canvas, Point::new(plate.right() - 16, middle.y), seat);
                [format!("{} wins!", V::seat_name(seat)), game.entrants[seat].name::<V::Rules>().into()]
            }
            Outcome::Drawn => ["A draw".into(), "Nobody wins".into()],
            Outcome::Abandoned => ["Abandoned".into(), "Nobody wins".into()],
        };
        for (line, (y, pen)) in lines.iter().zip([(8, Pen::WHITE), (20, Pen::BLACK)]) {
            canvas.text(text::centred(Rect { y: plate.y + y, h: 8, ..plate }, line), line, pen);
        }
    }
}
