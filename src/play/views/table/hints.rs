//! Hints for one turn: the best move, and each time that they are asked for again, the next best.

use crate::engine::{Job, Workers};
use crate::game::{Coach, Hint, Question, Session};

pub struct Hints<R: Coach> {
    coming: Option<Job<Vec<Hint<R::Move>>>>,
    found: Vec<Hint<R::Move>>,
    shown: usize,
}

impl<R: Coach> Default for Hints<R> {
    fn default() -> Self {
        Hints { coming: None, found: Vec::new(), shown: 0 }
    }
}

impl<R: Coach> Hints<R> {
    pub fn only(action: R::Move) -> Self {
        Hints { found: vec![Hint { action, reason: None }], ..Hints::default() }
    }

    pub fn ask(&mut self, session: &Session<R>, workers: &Workers) {
        if !self.found.is_empty() {
            self.shown = (self.shown + 1) % self.found.len();
        } else if self.coming.is_none() {
            let (rules, position, roll) =
                (session.game().rules().clone(), session.game().position().clone(), session.roll());
            let think =
                move |withdrawn: &_| R::hints(&Question { withdrawn, ..Question::new(&*rules, &position, roll) });
            self.coming = Some(workers.think(think));
            self.collect();
        }
    }

    /// Says whether they have just come.
    pub fn collect(&mut self) -> bool {
        let Some(found) = Job::collect(&mut self.coming) else { return false };
        self.found = found.unwrap_or_default();
        true
    }

    pub fn are_coming(&self) -> bool {
        self.coming.is_some()
    }

    /// With its place among them, in words.
    pub fn shown(&self) -> Option<(&Hint<R::Move>, String)> {
        let place = match self.shown {
            0 => "Best".into(),
            1 => "2nd best".into(),
            2 => "3rd best".into(),
            earlier => format!("{}th best", earlier + 1),
        };
        Some((self.found.get(self.shown)?, place))
    }
}
