//! What a mode decides. The defaults are those of a game at one machine.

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
use crate::play::views::{Framing, GameScreen};

/// What a mode can reach besides its screen.
pub struct Context<'a, V: TableView> {
    pub profile: &'a mut Profile<V::Rules>,
    pub dialogs: &'a mut DialogStack<V>,
    pub out: &'a mut Outbox<Message<V>>,
}

/// A game's screen, and the mode in which it is played.
pub type Started<V> = (GameScreen<V>, Box<dyn Mode<V>>);

/// Carries out what the views ask for, and adds its own buttons to the table.
pub trait Mode<V: TableView> {
    /// Whether the game is autosaved, and can be resumed after it has been left.
    fn is_kept(&self) -> bool;

    /// Whether other players act in real time, so that the program must look for them between frames.
    fn is_real_time(&self) -> bool {
        false
    }

    /// Whether a seat can be given to a guest.
    fn takes_guests(&self) -> bool {
        false
    }

    fn framing(&self, _screen: &GameScreen<V>) -> Framing {
        Framing::default()
    }

    fn buttons<'a>(&self, screen: &GameScreen<V>) -> Vec<Gadget<'a, Message<V>>>;

    /// What it adds to the end of the Game menu.
    fn menu_items(&self) -> Vec<Item<Message<V>>> {
        Vec::new()
    }

    /// What it adds to a script's `status`.
    fn status(&self) -> Map<String, Value> {
        Map::new()
    }

    /// Takes a message from its own buttons and menu items.
    fn update(&mut self, _message: &AnyMessage, _screen: &mut GameScreen<V>, _cx: &mut Context<'_, V>) {}

    /// Takes an event of the screen's session.
    fn handle_event(&mut self, _event: Event, _screen: &mut GameScreen<V>, _cx: &mut Context<'_, V>) {}

    /// Called after every message and in every frame. Returns whether the picture changed, and a command if it has one.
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

    /// Begins another game between the same players, if the mode has such a thing.
    fn rematch(&mut self, _screen: &mut GameScreen<V>, _cx: &mut Context<'_, V>) {}

    /// The user has gone back to the lobby.
    fn suspend(&mut self, _cx: &mut Context<'_, V>) {}

    fn resume(&mut self) -> Result<(), HostError> {
        Ok(())
    }
}

/// The buttons of a finished game, with this label on the one that leaves it, or else the one button `during` play.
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

/// The setup of a rematch, and the seat that begins it: the one after the seat that began `last`.
pub fn rematch_of<R: Playable>(last: &Game<R>) -> (Setup<R>, Option<Seat>) {
    let rules = R::clone(last.rules());
    let began = rules.to_move(last.start());
    let first = rules.seats().into_iter().find(|&seat| seat > began);
    (Setup { rules, entrants: last.entrants.clone() }, first)
}
