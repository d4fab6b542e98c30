//! A game with people elsewhere, as this program shows it.
//!
//! The true game is the peer's, and waits for no window. The table has a session of its own, which follows it, and whose
//! moves are passed on. So nobody's unconfirmed view or open menu holds up the others.

mod feed;
pub mod windows;

use std::collections::VecDeque;

use feed::Feed;

use super::table::Elsewhere;
use crate::game::session::Policy;
use crate::game::{Game, Playable, Role, Seat, Session};
use crate::net::{Guest, Host, Peer, undo_point};

const REMEMBERED_LINES: usize = 30;

pub enum LinkEnd<R: Playable> {
    Host(Box<Host<R>>),
    Guest(Box<Guest<R>>),
}

pub struct Online<R: Playable> {
    pub side: LinkEnd<R>,
    feed: Feed<R>,
    /// The latest talk, each line with its speaker's name.
    pub talk: VecDeque<(String, String)>,
}

impl<R: Playable> Online<R> {
    pub fn new(side: LinkEnd<R>) -> Online<R> {
        Online { side, feed: Feed::new(), talk: VecDeque::new() }
    }

    pub fn peer(&self) -> &dyn Peer<R> {
        match &self.side {
            LinkEnd::Host(host) => &**host,
            LinkEnd::Guest(guest) => &**guest,
        }
    }

    pub fn peer_mut(&mut self) -> &mut dyn Peer<R> {
        match &mut self.side {
            LinkEnd::Host(host) => &mut **host,
            LinkEnd::Guest(guest) => &mut **guest,
        }
    }

    pub fn host(&self) -> Option<&Host<R>> {
        if let LinkEnd::Host(host) = &self.side { Some(host) } else { None }
    }

    /// Only a guest that has not been let in has none, and that has no table either.
    pub fn game(&self) -> &Game<R> {
        self.peer().game().expect("there is a game where there is a table")
    }

    fn policy(&self) -> Policy {
        Policy { undo: false, hints: self.peer().allows_hints() }
    }

    /// One for the table, which has seen all of the game so far.
    pub fn session(&self) -> Session<R> {
        self.feed.fill(self.game(), self.peer().roll(), false);
        self.feed.session(self.game().clone(), &self.peer().mine(), self.policy())
    }

    /// Whether the table's session can go on from where it is. It may be a move ahead, which is on its way to the host.
    pub fn can_be_followed_by(&self, session: &Session<R>) -> bool {
        let (seen, game, mine) = (session.game(), self.game(), self.peer().mine());
        let is_same_way = seen.turns().iter().zip(game.turns()).all(|(seen, played)| seen == played);
        let unseen = game.turns().get(seen.turns().len()..).unwrap_or_default();
        let is_past_the_end = game.ending().is_some() && seen.turns().len() > game.turns().len();
        is_same_way
            && !is_past_the_end
            && game.rules().seats().into_iter().all(|seat| session.is_here(seat) == mine.contains(&seat))
            && unseen.iter().all(|turn| turn.action.is_none() || !mine.contains(&turn.seat))
    }

    pub fn feed(&self, session: &mut Session<R>) {
        let game = self.game();
        self.feed.fill(game, self.peer().roll(), true);
        session.keep_up(game);
        session.set_policy(self.policy());
        if session.game().turns().len() == game.turns().len()
            && let Some(ending) = game.ending()
        {
            // It refuses if it has ended already.
            let _ = session.end(ending.clone());
        }
    }

    pub fn remember_talk(&mut self, name: String, text: String) {
        self.talk.push_back((name, text));
        if self.talk.len() > REMEMBERED_LINES {
            self.talk.pop_front();
        }
    }

    pub fn elsewhere(&self) -> Elsewhere {
        let (peer, game) = (self.peer(), self.game());
        Elsewhere {
            is_host: self.host().is_some(),
            is_linked: peer.is_linked(),
            absent: peer.absent(),
            can_undo: peer.is_linked() && undo_point(game, &peer.mine()).is_some(),
        }
    }

    /// Whether the game waits for its guests to come.
    pub fn is_gathering(&self) -> bool {
        self.peer().roll().is_none() && self.game().outcome().is_none()
    }
}

pub fn has_guests<R: Playable>(game: &Game<R>) -> bool {
    game.rules().seats().into_iter().any(|seat: Seat| game.entrants[seat].role == Role::Guest)
}
