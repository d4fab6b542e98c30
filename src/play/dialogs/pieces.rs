//! The help pages on the piece types.

use super::stack::{Context, Dialog, Step};
use crate::intuition::Window;
use crate::play::look::{PieceHelp, TableView};
use crate::play::profile::Profile;

/// A dialog that shows a game's help on its pieces, one page at a time.
pub struct PiecesDialog<V: TableView> {
    pub help: PieceHelp<V::Rules>,
    pub rules: V::Rules,
    pub page: usize,
}

impl<V: TableView> Dialog<V> for PiecesDialog<V> {
    /// The page to turn to, or `None` to close.
    type Message = Option<usize>;

    fn window<'a>(&'a self, _: &'a Profile<V::Rules>) -> Window<'a, Option<usize>> {
        (self.help)(&self.rules, self.page)
    }

    fn update(&mut self, page: Option<usize>, _: &mut Context<'_, V>) -> Step<V> {
        let Some(page) = page else { return Step::Close };
        self.page = page;
        Step::Stay
    }
}
