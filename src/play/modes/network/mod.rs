//! The network mode, which displays a game with remote players.
//!
//! The peer (host or guest) holds the authoritative game, which never waits for the user interface. The table has a
//! separate session that follows that game and forwards local moves to it. An unconfirmed move display or an open menu
//! therefore never holds up the other players.

mod call;
mod feed;
mod invitation;
mod link;
mod talk;
mod vote;

use std::time::Instant;

use serde_json::{Map, Value};

pub use call::{Call, CallState};

use super::mode::{Context, Mode, Started, rematch_of, usual_buttons};
use crate::audio::Cue;
use crate::engine::{Stream, Workers};
use crate::game::session::{Awaiting, Event};
use crate::game::{Date, Entrant, Game, GameId, Playable, Roll, Seat, Turn};
use crate::intuition::{Gadget, Item};
use crate::net::{Address, Host, HostError, HostTicket, Occupy, Peer, PeerEvent, REMATCH_REQUEST, Ticket, undo_point};
use crate::play::any_message::AnyMessage;
use crate::play::command::Command;
use crate::play::computer::occupant;
use crate::play::look::panel::row;
use crate::play::look::{Names, TableView};
use crate::play::message::{Message, button};
use crate::play::profile::{Autosaver, DATA_FOLDER};
use crate::play::views::{GameScreen, TableOptions};
use invitation::InvitationDialog;
use link::{Link, LinkEnd, SharedLink};
use talk::TalkDialog;
use vote::VoteDialog;

/// The message of the mode's own buttons and menu items: which dialog to open.
#[derive(Clone)]
enum Open {
    Talk,
    Invitation,
}

/// The storage state of the link's current game. A rematch replaces it.
struct Stored<R: Playable> {
    id: GameId,
    autosaver: Autosaver<R>,
    ticket: Stream,
    /// Whether the results have been requested for the finished game.
    is_scored: bool,
}

impl<R: Playable> Stored<R> {
    fn new<V: TableView<Rules = R>>(game: &Game<R>, cx: &mut Context<'_, V>) -> Self {
        let autosaver = cx.profile.autosaver(game, &cx.out.workers);
        Stored { id: game.id(), autosaver, ticket: Stream::new(&DATA_FOLDER), is_scored: false }
    }
}

/// The mode of a network game, for both the host and the guests.
pub struct NetworkMode<V: TableView> {
    link: SharedLink<V::Rules>,
    stored: Stored<V::Rules>,
    /// The events that the peer produced before this mode started.
    early_events: Vec<PeerEvent>,
    /// Whether the table's session may be behind the authoritative game.
    is_stale: bool,
    /// The turn for which the user has been alerted, while it is their move in the authoritative game.
    called_to: Option<usize>,
}

fn computers<R: Playable>(workers: &Workers) -> Occupy<R> {
    let workers = workers.clone();
    Box::new(move |role| occupant(role, &workers))
}

/// Prepares a new game for network play. A game with dice loses its seed, because the guests contribute to the rolls.
/// The date gets a time zone, because the guests may be in other zones.
fn for_guests<R: Playable>(game: Game<R>) -> Game<R> {
    let seed = game.seed().filter(|_| !R::Roll::has_die());
    let mut shared = Game::from_position(game.rules().clone(), game.entrants.clone(), game.start().clone(), seed);
    shared.date = Some(Date::now());
    shared
}

impl<V: TableView> NetworkMode<V> {
    pub fn host(game: Game<V::Rules>, address: &Address, cx: &mut Context<'_, V>) -> Result<Started<V>, HostError> {
        let host = Host::open(for_guests(game), address, computers(&cx.out.workers))?;
        Ok(Self::start(LinkEnd::Host(host.into()), Vec::new(), cx))
    }

    pub fn host_again(
        game: Game<V::Rules>,
        ticket: HostTicket,
        cx: &mut Context<'_, V>,
    ) -> Result<Started<V>, HostError> {
        let host = Host::resume(game, ticket, computers(&cx.out.workers))?;
        Ok(Self::start(LinkEnd::Host(host.into()), Vec::new(), cx))
    }

    /// Starts the mode for a guest whose call has been given a seat.
    pub fn guest(call: Call<V::Rules>, cx: &mut Context<'_, V>) -> Started<V> {
        let _lock = call.slot;
        if let [seat] = call.guest.mine()[..] {
            cx.out.announce(format!("You are {}", V::seat_name(seat)));
        }
        Self::start(LinkEnd::Guest(call.guest), call.events, cx)
    }

    fn start(side: LinkEnd<V::Rules>, early_events: Vec<PeerEvent>, cx: &mut Context<'_, V>) -> Started<V> {
        let link = Link::shared(side);
        let stored = Stored::new(link.borrow().game(), cx);
        let screen = GameScreen::new(link.borrow().session(), true, cx.profile);
        (screen, Box::new(NetworkMode { link, stored, early_events, is_stale: true, called_to: None }))
    }

    /// Replaces the table's session with an up-to-date one, skipping any turns that the table has not shown.
    fn jump_to_true_game(&self, screen: &mut GameScreen<V>) {
        screen.session = self.link.borrow().session();
        screen.resume();
    }

    /// Feeds the table's session the turns that it has not shown yet, or replaces the session if it cannot follow.
    fn sync_table(&self, screen: &mut GameScreen<V>) {
        if !self.link.borrow().can_be_followed_by(&screen.session) {
            self.jump_to_true_game(screen);
        }
        self.link.borrow().feed(&mut screen.session);
        screen.session.poll();
        screen.sync_lineup();
    }

    /// Rewrites the autosave. Once the game has started it is saved even without any moves, so that it can be resumed.
    fn save_whole(&mut self) {
        let link = self.link.borrow();
        self.stored.autosaver.save_whole(link.game());
        if !link.is_gathering() {
            self.stored.autosaver.save_growth(link.game());
        }
    }

    /// Writes the ticket if it `is_needed`, and removes it otherwise.
    fn save_ticket(&self, is_needed: bool, cx: &Context<'_, V>) {
        let link = self.link.borrow();
        let ticket = link.peer().ticket();
        if let Some(path) = cx.profile.home().and_then(|home| ticket.path(home, link.game())) {
            let write = move || if is_needed { ticket.save(&path) } else { Ticket::discard(&path) };
            cx.out.workers.store(self.stored.ticket, write);
        }
    }

    fn handle_peer_event(
        &mut self,
        event: PeerEvent,
        screen: &mut GameScreen<V>,
        cx: &mut Context<'_, V>,
    ) -> Option<Command> {
        let name = |seat| Names::of::<V>(self.link.borrow().game())[seat].to_owned();
        match event {
            PeerEvent::NewGame if self.stored.id != self.link.borrow().game().id() => {
                self.stored = Stored::new(self.link.borrow().game(), cx);
                self.jump_to_true_game(screen);
                self.save_whole();
                cx.out.announce("A rematch begins".into());
            }
            PeerEvent::NewGame | PeerEvent::Revised => self.save_whole(),
            PeerEvent::Grown => self.stored.autosaver.save_growth(self.link.borrow().game()),
            PeerEvent::Undone => {
                self.save_whole();
                self.jump_to_true_game(screen);
                cx.out.announce("The move has been taken back".into());
            }
            PeerEvent::Ticket | PeerEvent::Ended => self.save_ticket(self.link.borrow().game().outcome().is_none(), cx),
            PeerEvent::Talk(seat, text) => {
                let name = name(seat);
                cx.out.announce(format!("{name}: {text}"));
                cx.out.play(Cue::Coin);
                cx.out.call_attention("New message", None);
                self.link.borrow_mut().remember_talk(name, text);
            }
            PeerEvent::UndoAsked(seat) => {
                let name = name(seat);
                self.link.borrow_mut().asks_to_undo = Some(name);
                cx.out.play(Cue::YourTurn);
                cx.out.call_attention("Undo?", None);
            }
            PeerEvent::UndoSettled => self.link.borrow_mut().asks_to_undo = None,
            PeerEvent::Notice(line) => cx.out.announce(line),
            PeerEvent::Company => {}
            PeerEvent::Failed(why) => {
                cx.out.tell("Network", why.to_string());
                return Some(Command::Leave);
            }
        }
        None
    }

    fn open_invitation(&self, cx: &mut Context<'_, V>) {
        if let Some(dialog) = InvitationDialog::new(&self.link) {
            cx.dialogs.push(Box::new(dialog));
        }
    }

    fn open_due_dialogs(&self, cx: &mut Context<'_, V>) {
        let link = self.link.borrow();
        if link.awaits_guests() && cx.dialogs.is_empty() {
            self.open_invitation(cx);
        }
        // Wait while the user is typing, or a typed letter could answer the vote.
        if link.asks_to_undo.is_some() && !cx.dialogs.takes_text() && !cx.dialogs.has::<VoteDialog<V::Rules>>() {
            cx.dialogs.push(Box::new(VoteDialog(self.link.clone())));
        }
    }

    /// Alerts the user when their turn begins. This checks the authoritative game, because the table may be waiting for
    /// a click that a hidden window will not get.
    fn call_to_turn(&mut self, cx: &mut Context<'_, V>) {
        let link = self.link.borrow();
        let (game, peer) = (link.game(), link.peer());
        let is_ours = peer.mine().contains(&game.to_move()) && peer.roll().is_some_and(|roll| game.can_move(roll));
        let turn = is_ours.then(|| game.turns().len());
        if std::mem::replace(&mut self.called_to, turn) != turn && is_ours {
            cx.out.call_attention("Your turn", Some(Cue::YourTurn));
        }
    }

    /// Returns a title that names the local seat and the seat to move, if exactly one seat is played here.
    fn title(&self, game: &Game<V::Rules>) -> Option<String> {
        let link = self.link.borrow();
        let [own] = link.peer().mine()[..] else { return None };
        let turn = match game.to_move() {
            _ if game.outcome().is_some() || link.is_gathering() => String::new(),
            seat if seat == own => ". Your turn".into(),
            // The table awaits confirmation of another player's move, while the others already wait for this player.
            _ if self.called_to.is_some() => ". Click to go on".into(),
            seat => format!(". {}'s turn", V::seat_name(seat)),
        };
        Some(format!("You are {}{turn}", V::seat_name(own)))
    }

    /// Returns two lines that say who the game is waiting for, if an absent host or guest is blocking it.
    fn hold_up(&self, screen: &GameScreen<V>) -> Option<[String; 2]> {
        let (link, game) = (self.link.borrow(), screen.game());
        let (seat, absent) = (game.to_move(), link.peer().absent());
        let (first, second) = match screen.session.awaiting() {
            _ if !link.peer().is_linked() => ("The host is away.".into(), "The game goes on when they are back."),
            Awaiting::Roll if !absent.is_empty() && game.turns().is_empty() => {
                ("Waiting for everybody to come...".into(), "")
            }
            Awaiting::Answer if absent.contains(&seat) => {
                let advice = if link.host().is_some() { "Ctrl+T hands the seat to a computer." } else { "" };
                (format!("Waiting for {}, who is away.", &Names::of::<V>(game)[seat]), advice)
            }
            _ => return None,
        };
        Some([first, second.into()])
    }
}

impl<V: TableView> Mode<V> for NetworkMode<V> {
    fn is_kept(&self) -> bool {
        true
    }

    fn is_real_time(&self) -> bool {
        true
    }

    fn takes_guests(&self) -> bool {
        true
    }

    fn framing(&self, screen: &GameScreen<V>) -> TableOptions {
        let link = self.link.borrow();
        let peer = link.peer();
        TableOptions {
            title: self.title(screen.game()),
            shows_undo: screen.game().outcome().is_none(),
            offers_undo: peer.is_linked() && undo_point(link.game(), &peer.mine()).is_some(),
            can_reseat: link.host().is_some(),
            can_resign: !link.is_gathering(),
            can_play_on: false,
            shows_stopwatch: false,
            buttons_for_others: "Left: go on.  Right: stop waiting.",
            hold_up: self.hold_up(screen),
            aside: (!peer.is_linked()).then_some("The host is away. Your move will wait."),
            ..TableOptions::default()
        }
    }

    fn buttons<'a>(&self, screen: &GameScreen<V>) -> Vec<Gadget<'a, Message<V>>> {
        let talk = || Message::Mode(AnyMessage::new(Open::Talk));
        let mut buttons = usual_buttons(screen.game(), "_New", ("_Talk", talk()));
        // The end of a network game is final, so Talk can take the place of Undo.
        buttons.extend(screen.game().outcome().map(|_| button(row(2), "_Talk", talk())));
        buttons
    }

    fn menu_items(&self) -> Vec<Item<Message<V>>> {
        let item = |label, key, open: Open| Item::new(label, key, Message::Mode(AnyMessage::new(open)));
        let invitation = item("Invitation...", 'E', Open::Invitation).enabled(self.link.borrow().host().is_some());
        vec![Item::separator(), item("Talk...", 'L', Open::Talk), invitation]
    }

    fn status(&self) -> Map<String, Value> {
        let link = self.link.borrow();
        let numbers = |seats: Vec<Seat>| seats.into_iter().map(Seat::number).collect();
        let mut status = Map::new();
        if let Some(host) = link.host() {
            status.insert("invitation".into(), host.invitation().to_string().into());
            status.insert("reach".into(), host.reach().word().into());
        }
        status.insert("mine".into(), numbers(link.peer().mine()));
        status.insert("absent".into(), numbers(link.peer().absent()));
        status
    }

    fn update(&mut self, message: &AnyMessage, _: &mut GameScreen<V>, cx: &mut Context<'_, V>) {
        match message.get() {
            Some(Open::Talk) => cx.dialogs.push(Box::new(TalkDialog { link: self.link.clone(), typed: String::new() })),
            Some(Open::Invitation) => self.open_invitation(cx),
            None => {}
        }
    }

    /// Forwards local moves and the use of hints to the authoritative game.
    fn handle_event(&mut self, event: Event, screen: &mut GameScreen<V>, _: &mut Context<'_, V>) {
        self.is_stale = true;
        let mut link = self.link.borrow_mut();
        match event {
            Event::Turn(turns) => {
                if let Some(&Turn { seat, action: Some(action), .. }) = screen.game().turns().get(turns - 1)
                    && screen.session.is_here(seat)
                {
                    link.peer_mut().play(turns - 1, action);
                }
            }
            Event::Aided => link.peer_mut().note_hint(),
            Event::Rolled | Event::Jumped | Event::Reseated(_) | Event::Ended => {}
        }
    }

    fn poll(&mut self, screen: &mut GameScreen<V>, cx: &mut Context<'_, V>) -> (bool, Option<Command>) {
        // Handle the early events first: they refer to the current game, which a poll may replace by a rematch.
        let mut events = std::mem::take(&mut self.early_events);
        if events.is_empty() {
            events = self.link.borrow_mut().peer_mut().poll(Instant::now());
        }
        let has_changed = std::mem::take(&mut self.is_stale) || !events.is_empty();
        let mut command = None;
        for event in events {
            command = self.handle_peer_event(event, screen, cx).or(command);
        }
        if has_changed {
            self.sync_table(screen);
            self.call_to_turn(cx);
        }
        // Wait for both games to end, as a guest's last move enters its record only once the host has played it.
        let link = self.link.borrow();
        if !self.stored.is_scored && screen.game().outcome().is_some() && link.game().outcome().is_some() {
            self.stored.is_scored = true;
            screen.results = Some(cx.profile.results_after(link.game(), &cx.out.workers));
        }
        self.open_due_dialogs(cx);
        (has_changed, command)
    }

    fn undo(&mut self, _: &mut GameScreen<V>, cx: &mut Context<'_, V>) {
        cx.out.announce("The others are being asked".into());
        self.link.borrow_mut().peer_mut().ask_undo();
    }

    fn reseat(&mut self, seat: Seat, entrant: Entrant, _: &mut GameScreen<V>, _: &Workers) {
        if let Some(host) = self.link.borrow_mut().host_mut() {
            host.reseat(seat, entrant);
        }
    }

    fn resign(&mut self, seat: Seat, _: &mut GameScreen<V>) {
        self.link.borrow_mut().peer_mut().resign(seat);
    }

    fn rematch(&mut self, screen: &mut GameScreen<V>, cx: &mut Context<'_, V>) {
        let mut link = self.link.borrow_mut();
        let Some(host) = link.host_mut() else { return link.peer_mut().talk(REMATCH_REQUEST) };
        let (setup, first) = rematch_of(screen.game());
        host.rematch(for_guests(cx.profile.new_game(setup, first)));
    }

    fn suspend(&mut self, cx: &mut Context<'_, V>) {
        // Remove the ticket of a game that has not started. Such a game can be resumed only from memory, and resuming
        // writes the ticket again.
        if self.link.borrow().is_gathering() {
            self.save_ticket(false, cx);
        }
        let mut link = self.link.borrow_mut();
        link.asks_to_undo = None;
        link.peer_mut().hang_up();
    }

    fn resume(&mut self) -> Result<(), HostError> {
        self.is_stale = true;
        self.link.borrow_mut().peer_mut().reconnect()
    }
}
