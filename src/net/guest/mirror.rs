//! A guest's own copy of the game, which verifies every update from the host. Each error says what the host did wrong.

use crate::game::{Aids, Comment, Dice, Die, Ending, Game, Playable, Role, Roll, Seat, Turn, record};
use crate::net::dice::{FairDice, Key, Shares, commitment_of};
use crate::net::message::{self, MOST_COMMENTS, Throw, ToGuest, ToHost};
use crate::net::{PeerEvent, talk_events, undo_point, undo_refused_events};

/// A limit on the number of turns, higher than a record can hold.
const MOST_TURNS: usize = 200_000;

/// A guest's verified copy of the game, with the state needed to check the host's next messages.
pub struct Mirror<R: Playable> {
    pub game: Game<R>,
    pub seat: Seat,
    pub commitment: Key,
    /// This guest's move and the number of turns before it, kept until the host has played the move.
    proposed: Option<(usize, R::Move)>,
    /// Whether the host has revealed its secret, and the secret reproduced all the rolls.
    pub is_checked: bool,
    shares: Option<Shares>,
    /// Every roll that the host has announced, including those of undone turns.
    rolls: Vec<R::Roll>,
    request: Option<UndoRequest>,
    has_asked_to_undo: bool,
    has_resigned: bool,
    /// The messages waiting to be sent to the host.
    pub outbox: Vec<ToHost>,
}

/// A pending request to rewind the game to its first `turns` turns.
#[derive(Clone, Copy)]
struct UndoRequest {
    number: usize,
    turns: usize,
    is_agreed: bool,
}

fn roll_of<T: Roll>(Throw { pips }: Throw) -> Result<T, String> {
    let die = pips.map(|pips| Die::new(pips.into()).ok_or("threw what no die can show")).transpose()?;
    Ok(T::from_die(die).ok_or("threw the wrong dice")?)
}

impl<R: Playable> Mirror<R> {
    pub fn read(text: &str, seat: u8, shares: Option<Shares>, next: Option<Throw>) -> Result<Mirror<R>, String> {
        if text.len() as u64 > record::SIZE_LIMIT {
            return Err("sent a game that is too long".into());
        }
        let mut game = record::read::<R>(text)
            .map_err(|damage| format!("sent a game that breaks the rules ({})", damage.cause))?
            .game;
        let is_offered = |known: &Seat| known.number() == seat && game.entrants[*known].role == Role::Guest;
        let seat = game.rules().seats().into_iter().find(is_offered).ok_or("gave a seat that is no guest's")?;
        let commitment = commitment_of(&game).ok_or("did not commit to its dice")?;
        // The id follows from the commitment, so that a host cannot pass a game off as another of this guest's.
        game.stated_id = Some(game.derived_id());
        game.guest_seat = Some(seat);
        if shares.is_none() && (next.is_some() || !game.turns().is_empty()) {
            return Err("began before the dice were set".into());
        }
        let rolls = game.turns().iter().map(|turn| Ok(turn.roll)).chain(next.map(roll_of)).collect::<Result<_, _>>()?;
        Ok(Mirror {
            game,
            seat,
            commitment,
            proposed: None,
            is_checked: false,
            shares,
            rolls,
            request: None,
            has_asked_to_undo: false,
            has_resigned: false,
            outbox: Vec::new(),
        })
    }

    pub fn has_begun(&self) -> bool {
        self.shares.is_some()
    }

    pub fn roll(&self) -> Option<R::Roll> {
        if self.game.outcome().is_none() { self.rolls.get(self.game.turns().len()).copied() } else { None }
    }

    pub fn check_share(&self, own: Option<Key>) -> Result<(), String> {
        match (self.shares, own) {
            (Some(shares), Some(own)) if shares[self.seat.index()] != Some(own) => {
                Err("left your share out of the dice".into())
            }
            _ => Ok(()),
        }
    }

    pub fn propose(&mut self, turns: usize, action: R::Move) {
        (self.proposed, self.has_asked_to_undo) = (Some((turns, action)), false);
        if self.agreed_turns().is_none() {
            self.send_proposal();
        }
    }

    fn send_proposal(&mut self) {
        self.outbox.extend(self.proposed.map(|(turns, action)| ToHost::Move { turns, action: R::write_move(action) }));
    }

    pub fn ask_to_undo(&mut self) {
        self.has_asked_to_undo = true;
        self.outbox.push(ToHost::AskUndo);
    }

    pub fn resign(&mut self) {
        self.has_resigned = true;
        self.outbox.push(ToHost::Resign);
    }

    pub fn vote(&mut self, agrees: bool) {
        if let Some(request) = self.request.as_mut().filter(|request| !request.is_agreed) {
            request.is_agreed = agrees;
            self.outbox.push(ToHost::Vote { request: request.number, agrees });
        }
    }

    fn agreed_turns(&self) -> Option<usize> {
        self.request.filter(|request| request.is_agreed).map(|request| request.turns)
    }

    fn note_roll(&mut self, turns: usize, roll: R::Roll) -> Result<(), String> {
        match self.rolls.get(turns) {
            Some(&known) if known != roll => return Err(format!("changed the roll of turn {}", turns + 1)),
            Some(_) => {}
            None => self.rolls.push(roll),
        }
        Ok(())
    }

    /// Checks that a move in this guest's seat is the one that the guest proposed.
    fn check_author(&mut self, turns: usize, turn: &Turn<R>) -> Result<(), String> {
        match turn.action {
            Some(action) if turn.seat == self.seat && self.proposed.take() != Some((turns, action)) => {
                Err("moved for you".into())
            }
            _ => Ok(()),
        }
    }

    /// Verifies a new snapshot of the same game and adopts it. If the guest `has_been_away`, the snapshot may lack the
    /// latest turns, since the host may have lost them.
    pub fn revise(&mut self, fresh: Mirror<R>, has_been_away: bool) -> Result<Vec<PeerEvent>, String> {
        let (old, new) = (&self.game, &fresh.game);
        if (old.rules(), old.start(), self.seat) != (new.rules(), new.start(), fresh.seat) {
            return Err("changed the game".into());
        }
        if self.has_begun() && self.shares != fresh.shares {
            return Err("changed the dice".into());
        }
        match new.ending().filter(|&ending| Some(ending) != old.ending()) {
            Some(&Ending::Resigned(seat)) if seat == self.seat && !self.has_resigned => {
                return Err("resigned for you".into());
            }
            Some(Ending::Forfeited(..) | Ending::Adjudicated(_)) => {
                return Err("ended the game against the rules".into());
            }
            Some(Ending::Resigned(_)) | None => {}
        }
        let common = old.turns().iter().zip(new.turns()).take_while(|(old, new)| old == new).count();
        let (has_gone_back, was_over) = (common < old.turns().len(), old.outcome().is_some());
        if has_gone_back && !has_been_away && self.agreed_turns() != Some(common) {
            return Err("took moves back without your consent".into());
        }
        fresh.rolls.iter().enumerate().try_for_each(|(turns, &roll)| self.note_roll(turns, roll))?;
        // A substitute may have moved while this guest was away, but only if the record declares substitutes.
        if !(has_been_away && new.aids.contains(Aids::SUBSTITUTES)) {
            new.turns().iter().enumerate().skip(common).try_for_each(|(turns, turn)| self.check_author(turns, turn))?;
        }
        let mut events = vec![PeerEvent::Revised];
        if has_gone_back {
            (self.proposed, self.request) = (None, None);
            events = vec![PeerEvent::UndoSettled, PeerEvent::Undone];
        } else if has_been_away {
            self.request = None;
            self.send_proposal();
        }
        (self.game, self.shares) = (fresh.game, fresh.shares);
        events.extend((!was_over && self.game.outcome().is_some()).then_some(PeerEvent::Ended));
        Ok(events)
    }

    fn seat_numbered(&self, number: u8) -> Result<Seat, String> {
        Ok(self
            .game
            .rules()
            .seats()
            .into_iter()
            .find(|seat| seat.number() == number)
            .ok_or("named a seat that is not there")?)
    }

    /// Verifies and applies a message about the game in progress. The caller handles refusals, snapshots and `Company`.
    pub fn handle(&mut self, message: ToGuest) -> Result<Vec<PeerEvent>, String> {
        Ok(match message {
            ToGuest::Turn { turns, action, next } => {
                let is_next = turns == self.game.turns().len() && turns < MOST_TURNS;
                let (true, Some(roll)) = (is_next, self.roll()) else { return Err("played out of turn".into()) };
                let action = action.map(|text| R::read_move(&text).or(Err("sent no move"))).transpose()?;
                self.game.check(roll, action).map_err(|why| format!("moved illegally ({why})"))?;
                self.check_author(turns, &Turn { seat: self.game.to_move(), roll, action })?;
                next.map(roll_of).transpose()?.into_iter().try_for_each(|next| self.note_roll(turns + 1, next))?;
                self.game.play(roll, action).expect("it has just been checked");
                [PeerEvent::Grown].into_iter().chain(self.game.outcome().map(|_| PeerEvent::Ended)).collect()
            }
            ToGuest::Talk { seat, text, is_recorded } => {
                let (seat, text) = (self.seat_numbered(seat)?, message::talk(&text));
                let is_recorded = is_recorded && self.game.comments().len() < MOST_COMMENTS;
                if is_recorded {
                    self.game.comment(Comment::said(0, seat, &text));
                }
                talk_events(seat, text, is_recorded, seat == self.seat)
            }
            ToGuest::UndoAsked { request, seat, turns } => {
                let seat = self.seat_numbered(seat)?;
                if undo_point(&self.game, &[seat]) != Some(turns) {
                    return Err("asked to take back more than a move".into());
                }
                self.request = Some(UndoRequest { number: request, turns, is_agreed: false });
                if seat != self.seat {
                    return Ok(vec![PeerEvent::UndoAsked(seat)]);
                }
                let agrees = std::mem::take(&mut self.has_asked_to_undo);
                self.vote(agrees);
                Vec::new()
            }
            ToGuest::TooFast => vec![PeerEvent::Notice("Not sent: wait a few seconds".into())],
            ToGuest::UndoRefused { by } => {
                if self.request.take().is_some_and(|request| request.is_agreed) {
                    self.send_proposal();
                }
                undo_refused_events(&self.game, by.and_then(|number| Seat::from_number(number.into())))
            }
            ToGuest::Reveal(secret) => {
                let mut dice = FairDice::new(secret, self.shares.as_ref());
                let is_fair =
                    self.rolls.iter().enumerate().all(|(turns, &roll)| Dice::<R::Roll>::roll(&mut dice, turns) == roll);
                if secret.commitment() != self.commitment || !is_fair {
                    return Err("did not throw the dice that it had committed to".into());
                }
                let has_dice = R::Roll::has_die();
                let is_new = has_dice && !self.is_checked;
                self.is_checked = true;
                is_new.then(|| PeerEvent::Notice("The dice have been checked".into())).into_iter().collect()
            }
            ToGuest::Refused(_) | ToGuest::Snapshot { .. } | ToGuest::Company { .. } => Vec::new(),
        })
    }
}
