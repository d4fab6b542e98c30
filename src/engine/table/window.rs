//! The table's window.

use super::{Advice, Message, Phase, Table};
use crate::engine::panel::{self, BOARD_FRAME, row, share};
use crate::engine::{Scene, TableView};
use crate::game::{Hint, Outcome};
use crate::graphics::{Canvas, Pen, Point, Rect};
use crate::intuition::{Gadget, Item, Relief, Window, WindowFlags, bevel, text};

/// Frames of thinking after which the pointer becomes a stopwatch. A shorter wait would make it flicker.
pub const PATIENCE: u32 = 20;

impl<V: TableView> Table<V> {
    /// Once the game is over, its owner fills the gadget rows 0, 1 and 3; before that, half of row 3.
    pub fn window(&self) -> Window<'_, Message<V::Message>> {
        let thinks_long = matches!(self.now.phase, Phase::Thinking(_)) && self.now.age >= PATIENCE;
        let busy = thinks_long || matches!(self.now.hint, Advice::Coming(_));
        let in_play = [
            Gadget::checkbox(row(0).origin() + Point::new(0, 2), "_Confirm", self.confirm, Message::Confirm),
            Gadget::button(row(1), "Take _back", Message::TakeBack).enabled(self.has_move_in_hand()),
            Gadget::button(share(row(3), 0, 2), "_Hint", Message::Hint).enabled(self.is_choosing()),
        ];
        let own =
            self.now.view.gadgets().into_iter().map(|gadget| gadget.map(Message::View).enabled(self.is_choosing()));
        Window::full("game", V::title(self.game().rules()))
            .flags(WindowFlags::RMB_TRAP | if busy { WindowFlags::BUSY } else { WindowFlags::empty() })
            .grid(V::GRID)
            .gadgets(in_play.into_iter().chain(own).filter(|_| self.game().outcome().is_none()))
            .gadgets([
                Gadget::button(share(row(2), 0, 2), "_Undo", Message::Undo).enabled(self.can_undo()),
                Gadget::button(share(row(2), 1, 2), "_Redo", Message::Redo).enabled(!self.future.is_empty()),
            ])
            .listen(|input| Some(Message::Input(input)))
            .paint(|canvas| self.paint(canvas))
    }

    /// A requester of the table's or the view's that is open over the table.
    pub fn requester(&self) -> Option<Window<'_, Message<V::Message>>> {
        if self.seats_open {
            return Some(self.seats_window());
        }
        Some(self.now.view.requester(self.game())?.map(Message::View))
    }

    pub fn menu_items(&self) -> [Item<Message<V::Message>>; 4] {
        [
            Item::new("Undo", 'Z', Message::Undo).enabled(self.can_undo()),
            Item::new("Redo", 'Y', Message::Redo).enabled(!self.future.is_empty()),
            Item::new("Hint", 'I', Message::Hint).enabled(self.is_choosing()),
            Item::new("Seats...", 'T', Message::ShowSeats(true)),
        ]
    }

    fn is_choosing(&self) -> bool {
        matches!(self.now.phase, Phase::Choosing)
    }

    fn scene(&self) -> Scene<'_, V::Rules> {
        let mut scene = self.tape.scene();
        scene.tumbling = self.now.tumbling;
        scene.pointer = self.now.cursor.map(|cell| V::GRID.cell_rect(cell).centre()).or(self.pointer);
        match (&self.trailing, &self.now.phase) {
            (Some(motion), _) => {
                scene.marked.pop();
                scene.moving = Some(motion.progress());
            }
            // Neither a move nor its marks may give the roll away before the die has come to rest.
            _ if self.now.tumbling > 0 => {}
            (None, Phase::Shown(motion)) => scene.moving = Some(motion.progress()),
            (None, Phase::Choosing) => {
                scene.choosing = true;
                scene.hint = match &self.now.hint {
                    Advice::Given(hints, shown) => Some(hints[*shown].action),
                    _ => None,
                };
            }
            (None, _) => {}
        }
        scene
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        self.now.view.paint(canvas, &self.scene());
        if let Some(cursor) = self.now.cursor.filter(|_| self.is_choosing()) {
            let field = V::GRID.cell_rect(cursor);
            canvas.outline(field.inset(-1, -1), Pen::WHITE);
            canvas.outline(field.inset(-2, -2), Pen::BLACK);
        }
        let [first, second] = self.says();
        panel::paint_lines(canvas, &first, &second, self.now.complaint.is_some());
        if let Some(outcome) = self.game().outcome().filter(|_| self.trailing.is_none() && !self.now.plate_hidden) {
            self.paint_plate(canvas, outcome);
        }
    }

    /// The two lines under the board.
    pub fn says(&self) -> [String; 2] {
        let [first, second] = self.lines();
        [first, self.now.complaint.clone().unwrap_or(second)]
    }

    /// What is going on, and what can be done about it.
    fn lines(&self) -> [String; 2] {
        let game = self.game();
        let mover = V::seat_name(game.to_move());
        let last_turn = || self.tape.last().map(V::describe).unwrap_or_default();
        let buttons = match self.confirm {
            true => "Left: confirm.  Right: stop asking.",
            false if self.is_humans_turn() => "",
            false => "Left click: confirm each move again.",
        };
        match (&self.now.phase, game.outcome()) {
            (_, Some(outcome)) => [panel::verdict::<V>(game, outcome), "Play again, or set up a new game.".into()],
            _ if self.now.tumbling > 0 => [format!("{mover} rolls the die..."), last_turn()],
            (Phase::Shown(motion), _) => [V::describe(&motion.played), buttons.into()],
            (Phase::Choosing, _) => match &self.now.hint {
                Advice::None => [self.now.view.prompt(game), last_turn()],
                Advice::Coming(_) => [self.now.view.prompt(game), "Looking for a hint...".into()],
                Advice::Given(hints, shown) => {
                    let Hint { action, reason } = hints[*shown];
                    let first = match reason.filter(|_| !self.now.view.has_begun()) {
                        Some(reason) => format!("{}: {}.", rank(*shown), reason.tell(|seat| V::seat_name(seat).into())),
                        None => self.now.view.prompt(game),
                    };
                    [first, format!("Hint: {}.", V::spell(game, action))]
                }
            },
            (Phase::Thinking(_), _) => [format!("{mover} is thinking..."), last_turn()],
            (Phase::Failed(_) | Phase::Idle, _) => [format!("{mover} gave no move."), String::new()],
        }
    }

    /// Announces the result in the middle of the board.
    fn paint_plate(&self, canvas: &mut Canvas<'_>, outcome: Outcome) {
        let middle = BOARD_FRAME.centre();
        let plate = Rect::new(middle.x - 76, middle.y - 18, 152, 36);
        canvas.pattern(plate.offset(Point::new(4, 4)), Pen::BLACK, |x, y| (x + y) % 2 == 0);
        canvas.fill(plate, Pen::GREY);
        bevel(canvas, plate, Relief::Raised);
        let lines = match outcome {
            Outcome::Won(seat) => {
                V::paint_badge(canvas, Point::new(plate.x + 15, middle.y), seat);
                V::paint_badge(canvas, Point::new(plate.right() - 16, middle.y), seat);
                [format!("{} wins!", V::seat_name(seat)), self.game().entrants[seat].name::<V::Rules>().into()]
            }
            Outcome::Drawn => ["A draw".into(), "Nobody wins".into()],
        };
        for (line, (y, pen)) in lines.iter().zip([(8, Pen::WHITE), (20, Pen::BLACK)]) {
            canvas.text(text::centred(Rect { y: plate.y + y, h: 8, ..plate }, line), line, pen);
        }
    }
}

/// The place of a hint that comes after so many others.
fn rank(earlier: usize) -> String {
    match earlier {
        0 => "Best".into(),
        1 => "2nd best".into(),
        2 => "3rd best".into(),
        _ => format!("{}th best", earlier + 1),
    }
}
