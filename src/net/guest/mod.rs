//! The guest of a network game, which connects to the host and reconnects whenever the link is lost.

mod dial;
pub mod mirror;

use std::time::{Duration, Instant};

use super::dice::Key;
use super::link::{Link, Loss};
use super::message::{self, Hello, LONGEST_TO_GUEST, ProgramVersion, ToGuest, ToHost};
use super::ticket::GuestTicket;
use super::waker::Waker;
use super::{GuestError, HostError, Peer, PeerEvent, Ticket};
use crate::game::{Game, Playable, Seat, one_line};
use dial::Dial;
use mirror::Mirror;

const FIRST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// The maximum number of the host's messages that are handled per poll. At most one of them is a snapshot.
const AT_A_TIME: usize = 64;

enum Connection {
    Down,
    /// Waiting until this time before connecting again.
    Pausing(Instant),
    Dialling,
    Up {
        link: Box<Link>,
        has_greeted: bool,
        is_seated: bool,
    },
}

/// The joining end of a network game. It plays one seat and keeps a verified copy of the host's game.
pub struct Guest<R: Playable> {
    ticket: GuestTicket,
    connection: Connection,
    /// The pending connection attempts, kept until one of them completes the handshake with the host.
    dial: Option<Dial>,
    waker: Option<Waker>,
    pause: Duration,
    mirror: Option<Mirror<R>>,
    absent: Vec<Seat>,
    hints: bool,
    events: Vec<PeerEvent>,
}

impl<R: Playable> Guest<R> {
    pub fn resume(ticket: GuestTicket) -> Guest<R> {
        Guest {
            connection: Connection::Dialling,
            dial: Some(Dial::new(&ticket.invitation)),
            ticket,
            waker: Waker::new().ok(),
            pause: FIRST_PAUSE,
            mirror: None,
            absent: Vec::new(),
            hints: false,
            events: Vec::new(),
        }
    }

    fn send(&mut self, message: &ToHost) {
        match &mut self.connection {
            Connection::Up { link, is_seated: true, .. } => link.send(message),
            _ if matches!(message, ToHost::Talk(_) | ToHost::AskUndo | ToHost::Resign) => {
                self.events.push(PeerEvent::Notice("The host is away".into()));
            }
            _ => {}
        }
    }

    /// Runs `deed` on the mirror, then sends the messages that the mirror has queued.
    fn act(&mut self, deed: impl FnOnce(&mut Mirror<R>)) {
        let Some(mirror) = &mut self.mirror else { return };
        deed(mirror);
        std::mem::take(&mut mirror.outbox).iter().for_each(|message| self.send(message));
    }

    fn fail(&mut self, why: GuestError) {
        self.connection = Connection::Down;
        self.events.extend([PeerEvent::UndoSettled, PeerEvent::Failed(why)]);
    }

    /// Fails with `why` if the guest has never had a seat. Otherwise schedules a retry, with exponential backoff.
    fn lose_connection(&mut self, why: GuestError, now: Instant) {
        if self.mirror.is_none() {
            return self.fail(why);
        }
        if self.is_linked() {
            self.events.extend([
                PeerEvent::UndoSettled,
                PeerEvent::Company,
                PeerEvent::Notice("The host is away".into()),
            ]);
        }
        self.connection = Connection::Pausing(now + self.pause);
        self.pause = (2 * self.pause).min(LONGEST_PAUSE);
    }

    fn explain(&self, loss: Loss) -> GuestError {
        let invitation = &self.ticket.invitation;
        let address = invitation.outside.map_or(invitation.address.to_string(), |outside| outside.to_string());
        match loss {
            _ if matches!(self.connection, Connection::Up { has_greeted: true, .. }) => GuestError::LinkBroke(address),
            Loss::Silent => GuestError::Silent(address),
            Loss::Closed | Loss::Garbled => GuestError::WrongInvitation(address),
        }
    }

    fn listen(&mut self, now: Instant) -> Result<(), Loss> {
        for _ in 0..AT_A_TIME {
            let Connection::Up { link, has_greeted, is_seated } = &mut self.connection else { return Ok(()) };
            let bytes = link.receive(now)?;
            if link.is_ready() && !std::mem::replace(has_greeted, true) {
                self.dial = None;
                link.send(&Hello {
                    calling: ProgramVersion::ours::<R>(),
                    name: self.ticket.name.clone(),
                    token: self.ticket.token,
                });
            }
            let message = match bytes.as_deref() {
                None => break,
                Some([]) => continue,
                Some(bytes) => {
                    serde_json::from_slice(bytes).map_err(|_| "sent something that makes no sense".to_string())
                }
            };
            let (is_whole_game, is_first) = (matches!(message, Ok(ToGuest::Snapshot { .. })), !*is_seated);
            *is_seated |= is_whole_game;
            if let Err(wrong) = message.and_then(|message| self.handle(message, is_first)) {
                self.fail(GuestError::Misconduct(wrong));
            }
            // Stop here, so that the caller sees a game's end before a rematch replaces the game.
            if is_whole_game || self.events.contains(&PeerEvent::Ended) {
                break;
            }
        }
        if let Connection::Up { link, .. } = &mut self.connection { link.flush(now) } else { Ok(()) }
    }

    /// Handles a message from the host. An error says what the host did wrong.
    fn handle(&mut self, message: ToGuest, is_first: bool) -> Result<(), String> {
        match (message, &mut self.mirror) {
            (ToGuest::Refused(why), _) => self.fail(GuestError::Refused(one_line(&why).chars().take(240).collect())),
            (ToGuest::Snapshot { record, seat, shares, next }, _) => {
                let fresh = Mirror::read(&record, seat, shares.map(|shares| *shares), next)?;
                self.take_snapshot(fresh, is_first)?;
            }
            (_, None) => return Err("sent data before the game".into()),
            (ToGuest::Company { absent, hints }, Some(mirror)) => {
                let absent: Vec<Seat> =
                    mirror.game.rules().seats().into_iter().filter(|seat| absent.contains(&seat.number())).collect();
                for seat in Seat::ALL.into_iter().filter(|seat| absent.contains(seat) != self.absent.contains(seat)) {
                    let (name, state) =
                        (mirror.game.entrants[seat].name::<R>(), if absent.contains(&seat) { "away" } else { "here" });
                    self.events.extend(mirror.has_begun().then(|| PeerEvent::Notice(format!("{name} is {state}"))));
                }
                (self.absent, self.hints) = (absent, hints);
                self.events.push(PeerEvent::Company);
            }
            (message, Some(mirror)) => self.events.extend(mirror.handle(message)?),
        }
        self.act(|_| {});
        Ok(())
    }

    fn take_snapshot(&mut self, fresh: Mirror<R>, is_first: bool) -> Result<(), String> {
        let own_share =
            self.ticket.share.filter(|&(commitment, _)| commitment == fresh.commitment).map(|(_, share)| share);
        fresh.check_share(own_share)?;
        let mirror = match &mut self.mirror {
            Some(mirror) if mirror.commitment == fresh.commitment => {
                self.events.extend(mirror.revise(fresh, is_first)?);
                mirror
            }
            Some(mirror) if !is_first && mirror.has_begun() && !mirror.is_checked => {
                return Err("left a game without showing its dice".into());
            }
            other => {
                self.events.extend([PeerEvent::NewGame, PeerEvent::Ticket]);
                self.events.extend(fresh.game.outcome().map(|_| PeerEvent::Ended));
                other.insert(fresh)
            }
        };
        let (commitment, has_begun) = (mirror.commitment, mirror.has_begun());
        if !has_begun {
            let share = own_share.unwrap_or_else(Key::random);
            self.ticket.share = Some((commitment, share));
            self.send(&ToHost::Share { commitment, share });
            self.events.push(PeerEvent::Ticket);
        }
        self.pause = FIRST_PAUSE;
        Ok(())
    }
}

impl<R: Playable> Peer<R> for Guest<R> {
    fn game(&self) -> Option<&Game<R>> {
        self.mirror.as_ref().map(|mirror| &mirror.game)
    }

    fn roll(&self) -> Option<R::Roll> {
        self.mirror.as_ref()?.roll()
    }

    fn mine(&self) -> Vec<Seat> {
        self.mirror.iter().map(|mirror| mirror.seat).collect()
    }

    fn absent(&self) -> Vec<Seat> {
        self.absent.clone()
    }

    fn allows_hints(&self) -> bool {
        self.hints
    }

    fn is_linked(&self) -> bool {
        matches!(self.connection, Connection::Up { is_seated: true, .. })
    }

    fn ticket(&self) -> Ticket {
        Ticket::Guest(self.ticket.clone().into())
    }

    fn poll(&mut self, now: Instant) -> Vec<PeerEvent> {
        match &self.connection {
            Connection::Pausing(until) if now >= *until => {
                (self.connection, self.dial) = (Connection::Dialling, Some(Dial::new(&self.ticket.invitation)));
            }
            Connection::Dialling => match self.dial.as_mut().and_then(Dial::next) {
                Some(Ok(socket)) => {
                    let mut link = Link::call(socket, self.ticket.invitation.key(), LONGEST_TO_GUEST, now);
                    link.set_waker(self.waker.as_ref());
                    self.connection = Connection::Up { link: link.into(), has_greeted: false, is_seated: false };
                }
                Some(Err(why)) => self.lose_connection(why, now),
                None => {}
            },
            Connection::Down | Connection::Pausing(_) | Connection::Up { .. } => {}
        }
        if let Err(loss) = self.listen(now) {
            let why = self.explain(loss);
            match &mut self.dial {
                Some(dial) => {
                    dial.reject(why);
                    self.connection = Connection::Dialling;
                }
                None => self.lose_connection(why, now),
            }
        }
        std::mem::take(&mut self.events)
    }

    fn play(&mut self, turns: usize, action: R::Move) {
        self.act(|mirror| mirror.propose(turns, action));
    }

    fn resign(&mut self, _: Seat) {
        self.act(Mirror::resign);
    }

    fn note_hint(&mut self) {
        self.send(&ToHost::Hint);
    }

    fn talk(&mut self, text: &str) {
        self.send(&ToHost::Talk(message::talk(text)));
    }

    fn ask_undo(&mut self) {
        self.act(Mirror::ask_to_undo);
    }

    fn vote(&mut self, agrees: bool) {
        self.act(|mirror| mirror.vote(agrees));
    }

    fn hang_up(&mut self) {
        self.connection = Connection::Down;
    }

    fn reconnect(&mut self) -> Result<(), HostError> {
        self.connection = Connection::Pausing(Instant::now());
        Ok(())
    }
}
