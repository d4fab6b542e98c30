//! The host of a network game, which owns the game's only authoritative session and the links to the guests.

mod reach;
mod seating;
mod undo;
mod visitor;

use std::time::{Duration, Instant};

use super::acceptor::Acceptor;
use super::dice::{FairDice, Key, Shares, commit, commitment_of};
use super::link::Link;
use super::message::{self, MOST_COMMENTS, Throw, ToGuest, ToHost};
use super::router::{Forwarding, Reach};
use super::ticket::HostTicket;
use super::waker::Waker;
use super::{Address, HostError, Invitation, Peer, PeerEvent, Ticket, talk_events};
use crate::game::session::{Awaiting, Event, Occupant, Policy};
use crate::game::{Aids, Comment, Entrant, Game, PerSeat, Playable, Role, Roll, Seat, Session, record};
use undo::UndoRequest;
use visitor::Visitor;

/// A callback that creates the occupant for a seat's role, or returns `None` if the role is not a computer player.
pub type Occupy<R> = Box<dyn Fn(&Role) -> Option<Box<dyn Occupant<R>>>>;

/// After this many skips in a row, turns slow to one per `WALK`, because on some boards nobody can ever move.
const BRISK_TURNS: usize = 200;
const WALK: Duration = Duration::from_secs(1);

/// The hosting end of a network game. It runs the session, admits guests and sends them every change.
pub struct Host<R: Playable> {
    ticket: HostTicket,
    session: Session<R>,
    occupy: Occupy<R>,
    acceptor: Option<Acceptor>,
    forwarding: Option<Forwarding>,
    /// The router status that was last reported to the user.
    reach: Reach,
    waker: Option<Waker>,
    visitors: PerSeat<Option<Visitor>>,
    request: Option<UndoRequest>,
    /// The number of undo requests so far. It identifies the current one, so that a late vote does not count for it.
    undo_requests: usize,
    /// The numbers of turns and comments that have been sent to the guests.
    told: (usize, usize),
    last_turn: Instant,
    previous: Option<FinishedGame<R>>,
    events: Vec<PeerEvent>,
}

/// The game before a rematch, kept for any guest who missed its end.
struct FinishedGame<R: Playable> {
    game: Game<R>,
    secret: Key,
    shares: Shares,
}

/// Sends the whole `game` to the guest in `seat`, followed by the dice secret if the game is over.
fn send_game<R: Playable>(
    link: &mut Link,
    seat: Seat,
    game: &Game<R>,
    dice: (Key, Option<Shares>),
    next: Option<Throw>,
) {
    let (secret, shares) = dice;
    let mut public = game.clone();
    public.entrants = PerSeat::from_fn(|seat| game.entrants[seat].made_public());
    let (record, shares) = (record::write(&public), shares.map(Box::new));
    link.send(&ToGuest::Snapshot { record, seat: seat.number(), shares, next });
    if game.outcome().is_some() {
        link.send(&ToGuest::Reveal(secret));
    }
}

fn sit<R: Playable>(game: Game<R>, ticket: &HostTicket, occupy: &Occupy<R>) -> Session<R> {
    let dice = FairDice::new(ticket.secret, ticket.has_begun.then_some(&ticket.shares));
    let occupants = PerSeat::from_fn(|seat| occupy(&game.entrants[seat].role));
    let mut session = Session::new(game, Box::new(dice), occupants, Policy::LENIENT);
    session.notes_time = true;
    session.resume();
    session
}

impl<R: Playable> Host<R> {
    pub fn open(mut game: Game<R>, listen: &Address, occupy: Occupy<R>) -> Result<Host<R>, HostError> {
        let (invitation, secret, listen) = (Invitation::new(listen.clone()), Key::random(), listen.clone());
        commit(&mut game, secret);
        let ticket = HostTicket {
            invitation,
            listen,
            hints: false,
            secret,
            shares: [None; 4],
            has_begun: false,
            tokens: [None; 4],
        };
        Host::resume(game, ticket, occupy)
    }

    pub fn resume(game: Game<R>, ticket: HostTicket, occupy: Occupy<R>) -> Result<Host<R>, HostError> {
        if commitment_of(&game) != Some(ticket.secret.commitment()) {
            return Err(HostError::WrongTicket);
        }
        let mut host = Host {
            told: (game.turns().len(), game.comments().len()),
            session: sit(game, &ticket, &occupy),
            ticket,
            occupy,
            acceptor: None,
            forwarding: None,
            reach: Reach::Local,
            waker: Waker::new().ok(),
            visitors: PerSeat::default(),
            request: None,
            undo_requests: 0,
            last_turn: Instant::now(),
            previous: None,
            events: vec![PeerEvent::NewGame, PeerEvent::Ticket],
        };
        host.listen_again()?;
        Ok(host)
    }

    pub fn invitation(&self) -> &Invitation {
        &self.ticket.invitation
    }

    pub fn allow_hints(&mut self, hints: bool) {
        self.ticket.hints = hints;
        self.events.push(PeerEvent::Ticket);
        self.tell_company();
    }

    /// Starts another game for the same guests, with new dice.
    pub fn rematch(&mut self, mut game: Game<R>) {
        if self.session.game().outcome().is_some() {
            let (game, HostTicket { secret, shares, .. }) = (self.session.game().clone(), &self.ticket);
            self.previous = Some(FinishedGame { game, secret: *secret, shares: *shares });
        }
        self.ticket.secret = Key::random();
        self.ticket.shares = [None; 4];
        self.ticket.has_begun = false;
        commit(&mut game, self.ticket.secret);
        self.session = sit(game, &self.ticket, &self.occupy);
        self.events.extend([PeerEvent::NewGame, PeerEvent::Ticket]);
        self.reopen_router();
        self.send_snapshot();
    }

    fn seats_of(&self, is_wanted: impl Fn(Seat, &Role) -> bool) -> Vec<Seat> {
        let game = self.session.game();
        game.rules().seats().into_iter().filter(|&seat| is_wanted(seat, &game.entrants[seat].role)).collect()
    }

    fn name(&self, seat: Seat) -> String {
        self.session.game().entrants[seat].name::<R>().into()
    }

    fn tell(&mut self, message: &ToGuest) {
        self.visitors.0.iter_mut().flatten().for_each(|visitor| visitor.link.send(message));
    }

    fn next(&self) -> Option<Throw> {
        self.roll().map(|roll| Throw { pips: roll.die().map(|die| die.pips()) })
    }

    fn send_snapshot_to(&mut self, seat: Seat) {
        let (game, next, ticket) = (self.session.game(), self.next(), &self.ticket);
        if let Some(Visitor { link, .. }) = &mut self.visitors[seat] {
            send_game(link, seat, game, (ticket.secret, ticket.has_begun.then_some(ticket.shares)), next);
        }
    }

    fn send_snapshot(&mut self) {
        self.told = (self.session.game().turns().len(), self.session.game().comments().len());
        Seat::ALL.into_iter().for_each(|seat| self.send_snapshot_to(seat));
    }

    fn tell_company(&mut self) {
        self.tell(&ToGuest::Company {
            absent: self.absent().into_iter().map(Seat::number).collect(),
            hints: self.ticket.hints,
        });
        self.events.push(PeerEvent::Company);
    }

    /// Forwards the session's events to the guests and the local caller. Must be called after every change to the
    /// session, so that there is at most one new turn to send.
    fn pass_on_events(&mut self) {
        let (events, game) = (self.session.take_events(), self.session.game());
        match events[..] {
            [] | [Event::Rolled] => return,
            [Event::Turn(turns)] if self.told == (turns - 1, game.comments().len()) => {
                let action = game.turns()[turns - 1].action.map(R::write_move);
                self.told.0 = turns;
                self.tell(&ToGuest::Turn { turns: turns - 1, action, next: self.next() });
                self.events.push(PeerEvent::Grown);
            }
            _ => {
                self.events.push(if events.contains(&Event::Jumped) { PeerEvent::Undone } else { PeerEvent::Revised });
                self.send_snapshot();
            }
        }
        if events.contains(&Event::Ended) {
            self.cancel_undo();
            self.events.push(PeerEvent::Ended);
            // Keep the port open while a guest is away, so that it can reconnect and learn how the game ended.
            if self.absent().is_empty() {
                self.forwarding = None;
            }
        }
    }

    /// Plays a move for `seat`, or fails if it is illegal or out of turn. A move for another turn or after a
    /// resignation is ignored, because it is a duplicate or raced with the resignation.
    fn move_for(&mut self, seat: Seat, turns: usize, action: R::Move) -> Result<(), String> {
        if turns != self.session.game().turns().len() || self.session.game().ending().is_some() {
            return Ok(());
        }
        if seat != self.session.game().to_move() {
            return Err("it moved out of turn".into());
        }
        self.session.play(action).map_err(|why| format!("it moved illegally: {why}"))?;
        self.cancel_undo();
        self.pass_on_events();
        Ok(())
    }

    fn say(&mut self, seat: Seat, text: &str) {
        let (text, game) = (message::talk(text), self.session.game());
        if text.is_empty() {
            return;
        }
        let is_recorded = game.outcome().is_none() && game.comments().len() < MOST_COMMENTS;
        if is_recorded {
            self.session.comment(Comment::said(0, seat, &text));
            self.told.1 += 1;
        }
        self.tell(&ToGuest::Talk { seat: seat.number(), text: text.clone(), is_recorded });
        self.events.extend(talk_events(seat, text, is_recorded, self.mine().contains(&seat)));
    }

    /// Handles a guest's message. An error is the reason for disconnecting the guest.
    fn handle(&mut self, seat: Seat, message: ToHost) -> Result<(), String> {
        match message {
            ToHost::Share { commitment, share }
                if !self.ticket.has_begun && commitment == self.ticket.secret.commitment() =>
            {
                self.ticket.shares[seat.index()] = Some(share);
            }
            ToHost::Share { .. } => {}
            ToHost::Move { turns, action } => {
                return self.move_for(seat, turns, R::read_move(&action).or(Err("it sent no move"))?);
            }
            ToHost::Talk(text) => self.say(seat, &text),
            ToHost::Resign => self.resign(seat),
            ToHost::Hint => self.note_hint(),
            ToHost::AskUndo => self.request_undo(&[seat]),
            ToHost::Vote { request, agrees } if request == self.undo_requests => self.count_vote(Some(seat), agrees),
            ToHost::Vote { .. } => {}
        }
        Ok(())
    }

    fn begin_if_all_are_there(&mut self) {
        let is_awaited = |seat: Seat, role: &Role| *role == Role::Guest && self.ticket.shares[seat.index()].is_none();
        if !self.ticket.has_begun && self.seats_of(is_awaited).is_empty() {
            self.ticket.has_begun = true;
            self.previous = None;
            self.session = sit(self.session.game().clone(), &self.ticket, &self.occupy);
            self.events.extend([PeerEvent::Ticket, PeerEvent::Revised]);
            self.send_snapshot();
        }
    }

    /// Plays skips and computer players' moves, without waiting for them to be displayed.
    fn play_on(&mut self, now: Instant) {
        for _ in 0..2 * Seat::ALL.len() {
            self.session.poll();
            self.pass_on_events();
            let game = self.session.game();
            let mut latest = game.turns().iter().rev().take(BRISK_TURNS);
            let is_brisk = latest.len() < BRISK_TURNS || latest.any(|turn| turn.action.is_some());
            match self.session.awaiting() {
                Awaiting::Proceed(_) if is_brisk || now >= self.last_turn + WALK => {
                    self.last_turn = now;
                    self.session.proceed();
                    self.pass_on_events();
                }
                // Decline, because the guests cannot be asked and should get to play the game out.
                Awaiting::Resignation(_) => self.session.answer_resignation(false),
                Awaiting::StandIn(fault) => {
                    let (seat, stand_in) = (game.to_move(), Entrant::built_in(R::middle_level()));
                    self.events.push(PeerEvent::Notice(format!(
                        "{} {fault}, so {} plays on",
                        self.name(seat),
                        stand_in.name::<R>()
                    )));
                    self.reseat(seat, stand_in);
                }
                _ => break,
            }
        }
    }
}

impl<R: Playable> Peer<R> for Host<R> {
    fn game(&self) -> Option<&Game<R>> {
        Some(self.session.game())
    }

    fn roll(&self) -> Option<R::Roll> {
        (self.ticket.has_begun && self.session.game().outcome().is_none()).then(|| self.session.roll())
    }

    fn mine(&self) -> Vec<Seat> {
        self.seats_of(|_, role| matches!(role, Role::Human | Role::Absent(_)))
    }

    fn absent(&self) -> Vec<Seat> {
        self.seats_of(|seat, role| *role == Role::Guest && self.visitors[seat].is_none())
    }

    fn allows_hints(&self) -> bool {
        self.ticket.hints
    }

    fn is_linked(&self) -> bool {
        self.acceptor.is_some()
    }

    fn ticket(&self) -> Ticket {
        Ticket::Host(self.ticket.clone().into())
    }

    fn poll(&mut self, now: Instant) -> Vec<PeerEvent> {
        // Read the existing links first, so that a guest who has left frees its seat before new callers are admitted.
        Seat::ALL.into_iter().for_each(|seat| self.listen_to(seat, now));
        for (link, hello) in self.acceptor.as_mut().map(|acceptor| acceptor.poll(now)).unwrap_or_default() {
            self.let_in(link, &hello, now);
        }
        self.note_reach();
        self.begin_if_all_are_there();
        self.play_on(now);
        for seat in Seat::ALL {
            if self.visitors[seat].as_mut().is_some_and(|visitor| visitor.link.flush(now).is_err()) {
                self.lose(seat);
            }
        }
        std::mem::take(&mut self.events)
    }

    fn play(&mut self, turns: usize, action: R::Move) {
        let seat = self.session.game().to_move();
        if self.mine().contains(&seat) {
            // The game's view has already checked the move by the same rules.
            let _ = self.move_for(seat, turns, action);
        }
    }

    fn resign(&mut self, seat: Seat) {
        if self.ticket.has_begun {
            self.session.resign(seat);
            self.pass_on_events();
        }
    }

    fn note_hint(&mut self) {
        if self.session.game().outcome().is_none() {
            self.session.use_aid(Aids::HINTS);
            self.pass_on_events();
        }
    }

    fn talk(&mut self, text: &str) {
        let (mine, to_move) = (self.mine(), self.session.game().to_move());
        match mine.iter().find(|&&seat| seat == to_move).or(mine.first()) {
            Some(_) if self.session.game().outcome().is_some() && self.visitors.0.iter().all(Option::is_none) => {
                self.events.push(PeerEvent::Notice("Not sent: everybody has left".into()));
            }
            Some(&seat) => self.say(seat, text),
            None => self.events.push(PeerEvent::Notice("Only those who have a seat can talk".into())),
        }
    }

    fn ask_undo(&mut self) {
        self.request_undo(&self.mine());
    }

    fn vote(&mut self, agrees: bool) {
        self.count_vote(None, agrees);
    }

    fn hang_up(&mut self) {
        (self.acceptor, self.forwarding, self.visitors, self.request) = (None, None, PerSeat::default(), None);
        self.session.adjourn();
    }

    fn reconnect(&mut self) -> Result<(), HostError> {
        self.listen_again()?;
        self.session.resume();
        Ok(())
    }
}
