//! The trial mode: a game that tests a board from the editor. It is not stored and does not count in the results.

use super::mode::{Context, Mode, Started, rematch_of, usual_buttons};
use crate::game::Seat;
use crate::intuition::Gadget;
use crate::play::command::Command;
use crate::play::lineup::Setup;
use crate::play::look::TableView;
use crate::play::message::Message;
use crate::play::views::GameScreen;

/// The mode of a trial game, which needs no state.
pub struct TrialMode;

fn screen<V: TableView>(
    setup: Setup<V::Rules>,
    first: Option<Seat>,
    confirm: bool,
    cx: &mut Context<'_, V>,
) -> GameScreen<V> {
    let game = cx.profile.new_game(setup.without_guests(), first);
    GameScreen::new(GameScreen::<V>::local_session(game, cx.profile, &cx.out.workers), confirm, cx.profile)
}

impl TrialMode {
    pub fn start<V: TableView>(setup: Setup<V::Rules>, cx: &mut Context<'_, V>) -> Started<V> {
        (screen(setup, None, true, cx), Box::new(TrialMode))
    }
}

impl<V: TableView> Mode<V> for TrialMode {
    fn is_kept(&self) -> bool {
        false
    }

    fn buttons<'a>(&self, screen: &GameScreen<V>) -> Vec<Gadget<'a, Message<V>>> {
        usual_buttons(screen.game(), "_Leave", ("_Leave", Command::Leave.into()))
    }

    fn rematch(&mut self, last: &mut GameScreen<V>, cx: &mut Context<'_, V>) {
        let (setup, first) = rematch_of(last.game());
        *last = screen(setup, first, last.table.confirm, cx);
    }
}
