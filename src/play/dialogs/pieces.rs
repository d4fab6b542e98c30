//! Help's pages on the types of piece.

use super::stack::{Context, Dialog, Step};
use crate::intuition::Window;
use crate::play::look::{PieceHelp, TableView};
use crate::play::profile::Profile;

/// One page of a game's own help on its pieces.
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
