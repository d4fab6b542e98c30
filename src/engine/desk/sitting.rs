//! A table, the windows that look back over its game, and whoever keeps the game on disk.

use crate::engine::TableView;
use crate::engine::pace::Speed;
use crate::engine::replay::Replay;
use crate::engine::review::{self, Reviewing};
use crate::engine::storage::Scribe;
use crate::engine::table::Table;

pub struct Sitting<V: TableView> {
    pub table: Table<V>,
    /// A lobby's try-out, which is not kept.
    pub is_trial: bool,
    pub autosave: Option<Scribe>,
    pub record: Option<Scribe>,
    /// The viewer and the review take the table's place, the viewer before the review.
    pub replay: Option<Replay<V>>,
    pub review: Option<Reviewing<V>>,
}

impl<V: TableView> Sitting<V> {
    pub fn new(table: Table<V>, autosave: Option<Scribe>) -> Self {
        Sitting { table, is_trial: false, autosave, record: None, replay: None, review: None }
    }

    pub fn tick(&mut self, speed: Speed) -> bool {
        self.table.speed = speed;
        match (&mut self.replay, &mut self.review) {
            (Some(replay), _) => replay.tick(speed),
            (None, Some(review)) => review.tick(),
            (None, None) => self.table.tick(),
        }
    }

    pub fn update_review(&mut self, message: review::Message) {
        let Some(review) = &mut self.review else { return };
        match message {
            review::Message::Select(index) => review.select(index),
            review::Message::Point(turn) => review.point_at(turn),
            review::Message::Show => self.replay = review.selected().map(|m| Replay::teaching(self.table.game(), m)),
            review::Message::GoTo(turn) => self.replay = Some(Replay::new(self.table.game(), turn)),
            review::Message::Close => self.review = None,
        }
    }
}
