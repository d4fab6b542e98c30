//! The game that is being played: its session, the windows that show it, and what keeps it on disk.

use super::computer::occupant;
use super::habits::Habits;
use super::lineup::Lineup;
use super::online::Online;
use super::replay::Replay;
use super::review::{self, Reviewing};
use super::saving::Autosaver;
use super::table::Table;
use super::view::TableView;
use crate::engine::{Attention, Workers};
use crate::game::session::{Event, Policy};
use crate::game::{Dice, Game, PerSeat, Playable, Rules, Seat, SeededDice, Session, StatedDice, Turn};

pub struct CurrentGame<V: TableView> {
    pub session: Session<V::Rules>,
    pub table: Table<V>,
    /// The viewer and the review take the table's place, the viewer before the review.
    pub replay: Option<Replay<V>>,
    pub review: Option<Reviewing<V>>,
    /// A try-out has none.
    pub autosaver: Option<Autosaver>,
    /// In a network game this has the true game, which the session follows and the autosaver keeps.
    pub online: Option<Online<V::Rules>>,
}

impl<V: TableView> CurrentGame<V> {
    /// It is adjourned until [`CurrentGame::resume`]. If the game has no seed, later rolls come from `spare_seed`.
    pub fn new(game: Game<V::Rules>, spare_seed: u64, autosaver: Option<Autosaver>, workers: &Workers) -> Self {
        let dice: Box<dyn Dice<_>> = match game.seed() {
            Some(seed) => Box::new(SeededDice::new(seed)),
            None => {
                let stated = game.turns().iter().map(|turn| turn.roll).collect();
                Box::new(StatedDice { stated, afterwards: SeededDice::new(spare_seed) })
            }
        };
        let occupants = PerSeat::from_fn(|seat| occupant(&game.entrants[seat].role, workers));
        let table = Table::new(Lineup::new(game.entrants.clone()), workers);
        let session = Session::new(game, dice, occupants, Policy::LENIENT);
        CurrentGame { session, table, replay: None, review: None, autosaver, online: None }
    }

    pub fn online(online: Online<V::Rules>, autosaver: Autosaver, workers: &Workers) -> Self {
        let (session, table) = (online.session(), Table::new(Lineup::new(online.game().entrants.clone()), workers));
        CurrentGame { session, table, replay: None, review: None, autosaver: Some(autosaver), online: Some(online) }
    }

    /// Has the autosaver keep what a network game has grown by.
    pub fn keep_growth(&mut self) {
        if let (Some(autosaver), Some(online)) = (&mut self.autosaver, &self.online) {
            autosaver.append(online.game());
        }
    }

    /// Has it keep the whole game afresh. Once that has begun it can be resumed, moved in or not.
    pub fn keep_whole(&mut self) {
        if let (Some(autosaver), Some(online)) = (&mut self.autosaver, &self.online) {
            autosaver.go_back(online.game());
            if !online.is_gathering() {
                autosaver.append(online.game());
            }
        }
    }

    /// Tells the table what there is to follow.
    pub fn keep_up(&mut self) {
        if self.online.as_ref().is_some_and(|online| !online.can_be_followed_by(&self.session)) {
            self.catch_up();
        }
        if let Some(online) = &self.online {
            online.feed(&mut self.session);
            self.session.poll();
            self.table.follow(online.elsewhere(), &self.session);
        }
    }

    /// Passes over whatever the table has not shown of a network game.
    pub fn catch_up(&mut self) {
        if let Some(online) = &self.online {
            (self.session, self.replay, self.review) = (online.session(), None, None);
            self.resume(self.table.habits);
        }
    }

    pub fn game(&self) -> &Game<V::Rules> {
        self.session.game()
    }

    pub fn is_trial(&self) -> bool {
        self.autosaver.is_none()
    }

    pub fn is_table_in_view(&self) -> bool {
        self.replay.is_none() && self.review.is_none()
    }

    pub fn resume(&mut self, habits: Habits) {
        self.session.resume();
        self.table.habits = habits;
        self.table.sit_down(&self.session);
    }

    pub fn adjourn(&mut self) {
        self.online.iter_mut().for_each(|online| online.peer_mut().hang_up());
        self.session.adjourn();
        (self.replay, self.review) = (None, None);
        self.table.sit_down(&self.session);
    }

    /// Lets a frame pass, and says whether the picture changed. Answers come in wherever the user is looking.
    pub fn tick(&mut self, attention: Attention) -> bool {
        let moved = match (&mut self.replay, &mut self.review) {
            _ if attention == Attention::Elsewhere => false,
            (Some(replay), _) => replay.tick(&self.session, self.table.habits.speed, &mut self.table.cues),
            (None, Some(review)) => review.tick(),
            (None, None) => self.table.tick(&mut self.session),
        };
        moved | self.session.poll()
    }

    /// Tells every listener what has happened at the session, and says whether the game has ended.
    pub fn pass_on_events(&mut self) -> bool {
        let events = self.session.take_events();
        for &event in &events {
            if let Event::Turn(_) | Event::Jumped = event {
                (self.replay, self.review) = (None, None);
            }
            self.table.hear(event, &self.session);
            match (&mut self.online, &mut self.autosaver) {
                (Some(online), _) => pass_on(event, &self.session, online),
                (None, Some(autosaver)) => autosaver.hear(event, self.session.game()),
                (None, None) => {}
            }
        }
        if !events.is_empty() {
            self.keep_up();
        }
        self.table.show_what_waits(&self.session);
        events.contains(&Event::Ended)
    }

    /// Takes up the game from the position that the viewer shows.
    pub fn play_on(&mut self) {
        if let Some(replay) = self.replay.take() {
            self.review = None;
            self.session.rewind(replay.turns());
        }
    }

    /// The seat that the people here would give up: the one to move, or else their only one.
    pub fn resigner(&self) -> Option<Seat> {
        let mut seats = [self.game().to_move()].into_iter().chain(self.game().rules().seats());
        let is_open = self.game().can_resign()
            && self.table.learning.is_none()
            && !self.online.as_ref().is_some_and(Online::is_gathering);
        if is_open { seats.find(|&seat| self.session.is_here(seat)) } else { None }
    }

    pub fn resign(&mut self, seat: Seat) {
        match &mut self.online {
            Some(online) => online.peer_mut().resign(seat),
            None => self.session.resign(seat),
        }
    }

    pub fn open_review(&mut self, workers: &Workers) {
        (self.replay, self.review) = (None, Some(Reviewing::new(self.game(), workers)));
    }

    pub fn update_review(&mut self, message: review::Message) {
        let Some(review) = &mut self.review else { return };
        match message {
            review::Message::Select(index) => review.select(index),
            review::Message::Point(turn) => review.point_at(turn),
            review::Message::Show => self.replay = review.selected().map(Replay::teaching),
            review::Message::GoTo(turn) => self.replay = Some(Replay::new(turn)),
            review::Message::Close => self.review = None,
        }
    }
}

/// Tells a network game what has been done at this mouse.
fn pass_on<R: Playable>(event: Event, session: &Session<R>, online: &mut Online<R>) {
    match event {
        Event::Turn(turns) => {
            if let Some(&Turn { seat, action: Some(action), .. }) = session.game().turns().get(turns - 1)
                && session.is_here(seat)
            {
                online.peer_mut().play(turns - 1, action);
            }
        }
        Event::Aided => online.peer_mut().note_hint(),
        Event::Rolled | Event::Jumped | Event::Reseated(_) | Event::Ended => {}
    }
}
