//! This program's end of a network game, which the mode and its dialogs share.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::feed::Feed;
use crate::game::session::Policy;
use crate::game::{Game, Playable, Session};
use crate::net::{Guest, Host, Peer};

const REMEMBERED_LINES: usize = 30;

/// This program's role in a network game, with the host or guest that implements it.
pub enum LinkEnd<R: Playable> {
    Host(Box<Host<R>>),
    Guest(Box<Guest<R>>),
}

/// The peer that holds the authoritative game, with the chat history and any pending undo request.
pub struct Link<R: Playable> {
    pub side: LinkEnd<R>,
    feed: Feed<R>,
    /// The most recent chat lines, as pairs of speaker and text.
    pub talk: VecDeque<(String, String)>,
    /// The name of the player whose undo request awaits this program's vote.
    pub asks_to_undo: Option<String>,
}

/// A [`Link`] shared by the network mode and its dialogs.
pub type SharedLink<R> = Rc<RefCell<Link<R>>>;

impl<R: Playable> Link<R> {
    pub fn shared(side: LinkEnd<R>) -> SharedLink<R> {
        Rc::new(RefCell::new(Link { side, feed: Feed::new(), talk: VecDeque::new(), asks_to_undo: None }))
    }

    pub fn host_mut(&mut self) -> Option<&mut Host<R>> {
        if let LinkEnd::Host(host) = &mut self.side { Some(host) } else { None }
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

    /// Returns the authoritative game. Panics for a guest that has no seat yet, but such a guest never has a link.
    pub fn game(&self) -> &Game<R> {
        self.peer().game().expect("there is a game where there is a table")
    }

    fn policy(&self) -> Policy {
        Policy { undo: false, hints: self.peer().allows_hints() }
    }

    /// Creates a session for the table that is up to date with the authoritative game.
    pub fn session(&self) -> Session<R> {
        self.feed.fill(self.game(), self.peer().roll(), false);
        self.feed.session(self.game().clone(), &self.peer().mine(), self.policy())
    }

    /// Returns whether the table's session can continue from its current state, or must be replaced. The session may be
    /// one move ahead, while that move is on its way to the host.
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
        session.set_policy(self.policy());
        if session.game().turns().len() == game.turns().len()
            && let Some(ending) = game.ending()
        {
            // This fails only if the session has already ended, which is harmless.
            let _ = session.end(ending.clone());
        }
        session.sync_notes(game);
    }

    pub fn remember_talk(&mut self, name: String, text: String) {
        self.talk.push_back((name, text));
        if self.talk.len() > REMEMBERED_LINES {
            self.talk.pop_front();
        }
    }

    /// Returns whether the game is still waiting for its players before it can start.
    pub fn is_gathering(&self) -> bool {
        self.peer().roll().is_none() && self.game().outcome().is_none()
    }

    /// Returns whether this is a host whose game cannot start because a guest has not joined yet.
    pub fn awaits_guests(&self) -> bool {
        self.host().is_some() && self.is_gathering() && !self.peer().absent().is_empty()
    }
}
