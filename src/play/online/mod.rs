//! A game with people elsewhere, as this program shows it.
//!
//! The true game is the party's, and waits for no window. The table has a sitting of its own, which follows it, and whose
//! moves are passed on. So nobody's unconfirmed view or open menu holds up the others.

mod feed;
pub mod windows;

use std::collections::VecDeque;

use feed::Feed;

use super::table::Elsewhere;
use crate::game::sitting::Policy;
use crate::game::{Game, Playable, Role, Seat, Sitting};
use crate::net::{Guest, Host, Party, undo_point};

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

    pub fn party(&self) -> &dyn Party<R> {
        match &self.side {
            LinkEnd::Host(host) => &**host,
            LinkEnd::Guest(guest) => &**guest,
        }
    }

    pub fn party_mut(&mut self) -> &mut dyn Party<R> {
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
        self.party().game().expect("there is a game where there is a table")
    }

    fn policy(&self) -> Policy {
        Policy { undo: false, hints: self.party().allows_hints() }
    }

    /// One for the table, which has seen all of the game so far.
    pub fn sitting(&self) -> Sitting<R> {
        self.feed.fill(self.game(), self.party().roll(), false);
        self.feed.sitting(self.game().clone(), &self.party().mine(), self.policy())
    }

    /// Whether the table's sitting can go on from where it is. It may be a move ahead, which is on its way to the host.
    pub fn can_be_followed_by(&self, sitting: &Sitting<R>) -> bool {
        let (seen, game, mine) = (sitting.game(), self.game(), self.party().mine());
        let is_same_way = seen.turns().iter().zip(game.turns()).all(|(seen, played)| seen == played);
        let unseen = game.turns().get(seen.turns().len()..).unwrap_or_default();
        let is_past_the_end = game.ending().is_some() && seen.turns().len() > game.turns().len();
        is_same_way
            && !is_past_the_end
            && game.rules().seats().into_iter().all(|seat| sitting.is_here(seat) == mine.contains(&seat))
            && unseen.iter().all(|turn| turn.action.is_none() || !mine.contains(&turn.seat))
    }

    pub fn feed(&self, sitting: &mut Sitting<R>) {
        let game = self.game();
        self.feed.fill(game, self.party().roll(), true);
        sitting.keep_up(game);
        sitting.set_policy(self.policy());
        if sitting.game().turns().len() == game.turns().len()
            && let Some(ending) = game.ending()
        {
            // It refuses if it has ended already.
            let _ = sitting.end(ending.clone());
        }
    }

    pub fn remember_talk(&mut self, name: String, text: String) {
        self.talk.push_back((name, text));
        if self.talk.len() > REMEMBERED_LINES {
            self.talk.pop_front();
        }
    }

    pub fn elsewhere(&self) -> Elsewhere {
        let (party, game) = (self.party(), self.game());
        Elsewhere {
            is_host: self.host().is_some(),
            is_linked: party.is_linked(),
            absent: party.absent(),
            can_undo: party.is_linked() && undo_point(game, &party.mine()).is_some(),
        }
    }

    /// Whether the game waits for its guests to come.
    pub fn is_gathering(&self) -> bool {
        self.party().roll().is_none() && self.game().outcome().is_none()
    }
}

pub fn has_guests<R: Playable>(game: &Game<R>) -> bool {
    game.rules().seats().into_iter().any(|seat: Seat| game.entrants[seat].role == Role::Guest)
}
