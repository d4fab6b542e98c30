//! The [`Mode`] trait, and helpers that its implementations share.

use serde_json::{Map, Value};

use crate::engine::{Outbox, Workers};
use crate::game::session::Event;
use crate::game::{Entrant, Game, Playable, Seat};
use crate::intuition::{Gadget, Item};
use crate::net::HostError;
use crate::play::any_message::AnyMessage;
use crate::play::command::{Action, Command};
use crate::play::dialogs::DialogStack;
use crate::play::lineup::Setup;
use crate::play::look::TableView;
use crate::play::look::panel::{row, share};
use crate::play::message::{Message, button};
use crate::play::profile::Profile;
use crate::play::views::{GameScreen, TableOptions};

/// The program state that a mode can use, besides its screen.
pub struct Context<'a, V: TableView> {
    pub profile: &'a mut Profile<V::Rules>,
    pub dialogs: &'a mut DialogStack<V>,
    pub out: &'a mut Outbox<Message<V>>,
}

/// A game's screen, and the mode in which it is played.
pub type Started<V> = (GameScreen<V>, Box<dyn Mode<V>>);

/// The behaviour that differs between kinds of game. A mode handles the views' actions and adds its own buttons to the
/// table. The default methods suit a local game.
pub trait Mode<V: TableView> {
    /// Returns whether the game is autosaved and can be resumed after the user leaves it.
    fn is_kept(&self) -> bool;

    /// Returns whether remote players act in real time, so that the program must poll between frames.
    fn is_real_time(&self) -> bool {
        false
    }

    /// Returns whether a seat can be given to a guest.
    fn takes_guests(&self) -> bool {
        false
    }

    fn framing(&self, _screen: &GameScreen<V>) -> TableOptions {
        TableOptions::default()
    }

    fn buttons<'a>(&self, screen: &GameScreen<V>) -> Vec<Gadget<'a, Message<V>>>;

    /// Returns the items to append to the Game menu.
    fn menu_items(&self) -> Vec<Item<Message<V>>> {
        Vec::new()
    }

    /// Returns the entries to add to a script's `status`.
    fn status(&self) -> Map<String, Value> {
        Map::new()
    }

    /// Handles a message from the mode's own buttons and menu items.
    fn update(&mut self, _message: &AnyMessage, _screen: &mut GameScreen<V>, _cx: &mut Context<'_, V>) {}

    /// Handles an event from the screen's session.
    fn handle_event(&mut self, _event: Event, _screen: &mut GameScreen<V>, _cx: &mut Context<'_, V>) {}

    /// Runs after every message and in every frame. Returns whether a redraw is needed, and a command to run, if any.
    fn poll(&mut self, _screen: &mut GameScreen<V>, _cx: &mut Context<'_, V>) -> (bool, Option<Command>) {
        (false, None)
    }

    fn undo(&mut self, screen: &mut GameScreen<V>, _cx: &mut Context<'_, V>) {
        screen.session.undo();
    }

    fn hint(&mut self, screen: &mut GameScreen<V>, workers: &Workers) {
        screen.table.ask_for_hint(&mut screen.session, workers);
    }

    fn reseat(&mut self, seat: Seat, entrant: Entrant, screen: &mut GameScreen<V>, workers: &Workers) {
        screen.reseat(seat, entrant, workers);
    }

    fn resign(&mut self, seat: Seat, screen: &mut GameScreen<V>) {
        screen.session.resign(seat);
    }

    /// Starts another game between the same players, if the mode supports rematches.
    fn rematch(&mut self, _screen: &mut GameScreen<V>, _cx: &mut Context<'_, V>) {}

    /// Called when the user leaves the game for the lobby, if the game can be resumed.
    fn suspend(&mut self, _cx: &mut Context<'_, V>) {}

    fn resume(&mut self) -> Result<(), HostError> {
        Ok(())
    }
}

/// Returns the standard buttons. While the game runs, the only one is `during`. Once it is over they are Again, Replay,
/// Review, and a button labelled `leave` that returns to the lobby.
pub fn usual_buttons<'a, V: TableView>(
    game: &Game<V::Rules>,
    leave: &str,
    during: (&str, Message<V>),
) -> Vec<Gadget<'a, Message<V>>> {
    if game.outcome().is_none() {
        return vec![button(row(3), during.0, during.1)];
    }
    vec![
        button(share(row(0), 0, 2), "_Again", Action::Rematch).named("Rematch"),
        button(share(row(0), 1, 2), leave, Command::Leave),
        button(row(1), "Re_play", Action::Replay(0)),
        button(row(3), "Re_view", Action::Review),
    ]
}

/// Returns the setup of a rematch, and the seat that moves first: the one after the seat that began `last`. The seat is
/// `None` if the order wraps round to the lowest seat.
pub fn rematch_of<R: Playable>(last: &Game<R>) -> (Setup<R>, Option<Seat>) {
    let rules = R::clone(last.rules());
    let began = rules.to_move(last.start());
    let first = rules.seats().into_iter().find(|&seat| seat > began);
    (Setup { rules, entrants: last.entrants.clone() }, first)
}
