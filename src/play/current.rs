//! The game that is being played: its sitting, the windows that show it, and what keeps it on disk.

use super::computer::occupant;
use super::habits::Habits;
use super::lineup::Lineup;
use super::replay::Replay;
use super::review::{self, Reviewing};
use super::saving::Keeper;
use super::table::Table;
use super::view::TableView;
use crate::engine::{Attention, Workers};
use crate::game::sitting::{Event, Policy};
use crate::game::{Coach, Dice, Game, PerSeat, SeededDice, Sitting, StatedDice};

pub struct CurrentGame<V: TableView> {
    pub sitting: Sitting<V::Rules>,
    pub table: Table<V>,
    /// The viewer and the review take the table's place, the viewer before the review.
    pub replay: Option<Replay<V>>,
    pub review: Option<Reviewing<V>>,
    /// A try-out has none.
    pub keeper: Option<Keeper>,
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
        CurrentGame { sitting, table, replay: None, review: None, keeper }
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
            if let Some(keeper) = &mut self.keeper {
                keeper.hear(event, self.sitting.game());
            }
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

    pub fn open_review(&mut self, workers: &Workers) {
        if let Some(reviewer) = V::Rules::REVIEWER {
            (self.replay, self.review) = (None, Some(Reviewing::new(self.game(), reviewer, workers)));
        }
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
