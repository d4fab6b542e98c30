//! The game that is being played: its sitting, the windows that show it, and what keeps it on disk.

use super::computer::occupant;
use super::habits::Habits;
use super::lineup::Lineup;
use super::online::Online;
use super::replay::Replay;
use super::review::{self, Reviewing};
use super::saving::Keeper;
use super::table::Table;
use super::view::TableView;
use crate::engine::{Attention, Workers};
use crate::game::sitting::{Event, Policy};
use crate::game::{Dice, Game, PerSeat, Playable, Rules, Seat, SeededDice, Sitting, StatedDice, Turn};

pub struct CurrentGame<V: TableView> {
    pub sitting: Sitting<V::Rules>,
    pub table: Table<V>,
    /// The viewer and the review take the table's place, the viewer before the review.
    pub replay: Option<Replay<V>>,
    pub review: Option<Reviewing<V>>,
    /// A try-out has none.
    pub keeper: Option<Keeper>,
    /// In a network game this has the true game, which the sitting follows and the keeper keeps.
    pub online: Option<Online<V::Rules>>,
}

impl<V: TableView> CurrentGame<V> {
    /// It is adjourned until [`CurrentGame::resume`]. If the game has no seed, later rolls come from `spare_seed`.
    pub fn new(game: Game<V::Rules>, spare_seed: u64, keeper: Option<Keeper>, workers: &Workers) -> Self {
        let dice: Box<dyn Dice<_>> = match game.seed() {
            Some(seed) => Box::new(SeededDice::new(seed)),
            None => {
                let stated = game.turns().iter().map(|turn| turn.roll).collect();
                Box::new(StatedDice { stated, afterwards: SeededDice::new(spare_seed) })
            }
        };
        let occupants = PerSeat::from_fn(|seat| occupant(&game.entrants[seat].role, workers));
        let table = Table::new(Lineup::new(game.entrants.clone()), workers);
        let sitting = Sitting::new(game, dice, occupants, Policy::LENIENT);
        CurrentGame { sitting, table, replay: None, review: None, keeper, online: None }
    }

    pub fn online(online: Online<V::Rules>, keeper: Keeper, workers: &Workers) -> Self {
        let (sitting, table) = (online.sitting(), Table::new(Lineup::new(online.game().entrants.clone()), workers));
        CurrentGame { sitting, table, replay: None, review: None, keeper: Some(keeper), online: Some(online) }
    }

    /// Has the keeper keep what a network game has grown by.
    pub fn keep_growth(&mut self) {
        if let (Some(keeper), Some(online)) = (&mut self.keeper, &self.online) {
            keeper.append(online.game());
        }
    }

    /// Has it keep the whole game afresh. Once that has begun it can be resumed, moved in or not.
    pub fn keep_whole(&mut self) {
        if let (Some(keeper), Some(online)) = (&mut self.keeper, &self.online) {
            keeper.go_back(online.game());
            if !online.is_gathering() {
                keeper.append(online.game());
            }
        }
    }

    /// Tells the table what there is to follow.
    pub fn keep_up(&mut self) {
        if self.online.as_ref().is_some_and(|online| !online.can_be_followed_by(&self.sitting)) {
            self.catch_up();
        }
        if let Some(online) = &self.online {
            online.feed(&mut self.sitting);
            self.sitting.poll();
            self.table.follow(online.elsewhere(), &self.sitting);
        }
    }

    /// Passes over whatever the table has not shown of a network game.
    pub fn catch_up(&mut self) {
        if let Some(online) = &self.online {
            (self.sitting, self.replay, self.review) = (online.sitting(), None, None);
            self.resume(self.table.habits);
        }
    }

    pub fn game(&self) -> &Game<V::Rules> {
        self.sitting.game()
    }

    pub fn is_trial(&self) -> bool {
        self.keeper.is_none()
    }

    pub fn is_table_in_view(&self) -> bool {
        self.replay.is_none() && self.review.is_none()
    }

    pub fn resume(&mut self, habits: Habits) {
        self.sitting.resume();
        self.table.habits = habits;
        self.table.sit_down(&self.sitting);
    }

    pub fn adjourn(&mut self) {
        self.online.iter_mut().for_each(|online| online.party_mut().hang_up());
        self.sitting.adjourn();
        (self.replay, self.review) = (None, None);
        self.table.sit_down(&self.sitting);
    }

    /// Lets a frame pass, and says whether the picture changed. Answers come in wherever the user is looking.
    pub fn tick(&mut self, attention: Attention) -> bool {
        let moved = match (&mut self.replay, &mut self.review) {
            _ if attention == Attention::Elsewhere => false,
            (Some(replay), _) => replay.tick(&self.sitting, self.table.habits.speed, &mut self.table.cues),
            (None, Some(review)) => review.tick(),
            (None, None) => self.table.tick(&mut self.sitting),
        };
        moved | self.sitting.poll()
    }

    /// Tells every listener what has happened at the sitting, and says whether the game has ended.
    pub fn pass_on_events(&mut self) -> bool {
        let events = self.sitting.take_events();
        for &event in &events {
            if let Event::Turn(_) | Event::Jumped = event {
                (self.replay, self.review) = (None, None);
            }
            self.table.hear(event, &self.sitting);
            match (&mut self.online, &mut self.keeper) {
                (Some(online), _) => pass_on(event, &self.sitting, online),
                (None, Some(keeper)) => keeper.hear(event, self.sitting.game()),
                (None, None) => {}
            }
        }
        if !events.is_empty() {
            self.keep_up();
        }
        self.table.show_what_waits(&self.sitting);
        events.contains(&Event::Ended)
    }

    /// Takes up the game from the position that the viewer shows.
    pub fn play_on(&mut self) {
        if let Some(replay) = self.replay.take() {
            self.review = None;
            self.sitting.rewind(replay.turns());
        }
    }

    /// The seat that the people here would give up: the one to move, or else their only one.
    pub fn resigner(&self) -> Option<Seat> {
        let mut seats = [self.game().to_move()].into_iter().chain(self.game().rules().seats());
        let is_open = self.game().can_resign()
            && self.table.learning.is_none()
            && !self.online.as_ref().is_some_and(Online::is_gathering);
        if is_open { seats.find(|&seat| self.sitting.is_here(seat)) } else { None }
    }

    pub fn resign(&mut self, seat: Seat) {
        match &mut self.online {
            Some(online) => online.party_mut().resign(seat),
            None => self.sitting.resign(seat),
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
fn pass_on<R: Playable>(event: Event, sitting: &Sitting<R>, online: &mut Online<R>) {
    match event {
        Event::Turn(turns) => {
            if let Some(&Turn { seat, action: Some(action), .. }) = sitting.game().turns().get(turns - 1)
                && sitting.is_here(seat)
            {
                online.party_mut().play(turns - 1, action);
            }
        }
        Event::Aided => online.party_mut().note_hint(),
        Event::Rolled | Event::Jumped | Event::Reseated(_) | Event::Ended => {}
    }
}
