//! The move list, which shows one row for each turn, with chat lines between the turns.

use std::rc::Rc;

use crate::game::{Game, Rules, Seat};
use crate::graphics::{Canvas, Pen, Rect};
use crate::intuition::{Gadget, Pick, Row, text};
use crate::play::look::{Played, TableView};

/// A row of the list: a turn, or one line of a comment made after that turn.
struct ListLine {
    turns: usize,
    /// The text of a comment row. The speaker's seat is set only on the comment's first line.
    said: Option<(Option<Seat>, String)>,
}

/// Builds the rows of the list. Only people's comments are included, as a computer may comment on every turn.
fn lines<R: Rules>(game: &Game<R>, columns: usize) -> Vec<ListLine> {
    let mut lines = Vec::new();
    for turns in 0..=game.turns().len() {
        lines.extend((turns > 0).then_some(ListLine { turns, said: None }));
        for comment in game.comments_after(turns) {
            let mut speaker = comment.seat.filter(|&seat| game.entrants[seat].is_human());
            let parts = if speaker.is_some() { text::wrap(&comment.text, columns, 16) } else { Vec::new() };
            lines.extend(parts.into_iter().map(|words| ListLine { turns, said: Some((speaker.take(), words)) }));
        }
    }
    lines
}

/// Returns the button that toggles the list and, if `is_shown`, the list itself with turn number `turns` in view.
/// `on_turn` receives the number of the clicked turn.
pub fn gadgets<'a, V: TableView, M: Clone + 'a>(
    game: &'a Game<V::Rules>,
    turns: usize,
    is_shown: bool,
    on_toggle: M,
    on_turn: fn(usize) -> M,
) -> impl Iterator<Item = Gadget<'a, M>> {
    let label = |canvas: &mut Canvas<'_>, face: Rect| canvas.text(text::centred(face, "Moves"), "Moves", Pen::BLACK);
    let button = Gadget::picture_button(V::MOVES_BUTTON, "Moves", is_shown, label, on_toggle);
    let list = is_shown.then(|| {
        let area = V::list_area(game.rules());
        let lines = Rc::new(lines(game, text::columns(area.w - 30)));
        let (picked, last) = (lines.clone(), lines.iter().rposition(|line| line.turns <= turns));
        let on_pick = move |pick: Pick| on_turn(picked[pick.row()].turns);
        let count = lines.len();
        let row = move |index: usize| match &lines[index] {
            ListLine { said: Some((seat, words)), .. } => {
                Row { token: seat.map(V::token), emphasised: true, ..Row::plain(words) }
            }
            ListLine { turns, .. } => match Played::all_after(game, turns - 1).next() {
                Some(played) => Row { token: Some(V::token(played.seat)), ..Row::plain(V::abridge(&played)) },
                None => Row::default(),
            },
        };
        Gadget::highlighting_list(area, count, row, last, on_pick).keyed(false)
    });
    [button].into_iter().chain(list)
}
