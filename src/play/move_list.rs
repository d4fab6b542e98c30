//! The turns of a game, a row each.

use super::view::{Played, TableView};
use crate::game::Game;
use crate::graphics::{Canvas, Pen, Rect};
use crate::intuition::{Gadget, Pick, Row, text};

/// The button that shows and hides the list, and the list if it `is_shown`, with the last of so many `turns` in view.
/// `on_turn` is given the number of the turn that was clicked.
pub fn gadgets<'a, V: TableView, M: Clone + 'a>(
    game: &'a Game<V::Rules>,
    turns: usize,
    is_shown: bool,
    on_toggle: M,
    on_turn: fn(usize) -> M,
) -> impl Iterator<Item = Gadget<'a, M>> {
    let label = |canvas: &mut Canvas<'_>, face: Rect| canvas.text(text::centred(face, "Moves"), "Moves", Pen::BLACK);
    let button = Gadget::picture_button(V::MOVES_BUTTON, "Moves", is_shown, label, on_toggle);
    let row = |index| match Played::all_after(game, index).next() {
        Some(played) => Row { token: Some(V::token(played.seat)), ..Row::plain(V::abridge(&played)) },
        None => Row::default(),
    };
    let list = is_shown.then(|| {
        let (area, on_pick) = (V::list_area(game.rules()), move |pick: Pick| on_turn(pick.row() + 1));
        Gadget::highlighting_list(area, game.turns().len(), row, turns.checked_sub(1), on_pick).keyed(false)
    });
    [button].into_iter().chain(list)
}
