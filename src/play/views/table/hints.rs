//! The hints for one turn. The first request shows the best move, and each further request shows the next best.

use crate::engine::{Job, Workers};
use crate::game::{Coach, Hint, Question, Session};

/// The hints for the current turn, and the job that computes them.
pub struct Hints<R: Coach> {
    /// The partial move that had been made when the hints were requested.
    begun: Option<R::Move>,
    coming: Option<Job<Vec<Hint<R::Move>>>>,
    found: Vec<Hint<R::Move>>,
    shown: usize,
}

impl<R: Coach> Default for Hints<R> {
    fn default() -> Self {
        Hints { begun: None, coming: None, found: Vec::new(), shown: 0 }
    }
}

impl<R: Coach> Hints<R> {
    pub fn only(hint: Hint<R::Move>) -> Self {
        Hints { found: vec![hint], ..Hints::default() }
    }

    pub fn ask(&mut self, session: &Session<R>, begun: Option<R::Move>, workers: &Workers) {
        self.begun = begun;
        if !self.found.is_empty() {
            self.shown = (self.shown + 1) % self.found.len();
        } else if self.coming.is_none() {
            let (rules, position, roll) =
                (session.game().rules().clone(), session.game().position().clone(), session.roll());
            let think = move |withdrawn: &_| {
                let question = Question { withdrawn, ..Question::new(&*rules, &position, roll) };
                begun.map_or_else(|| R::hints(&question), |begun| R::hints_to_finish(&question, begun))
            };
            self.coming = Some(workers.think(think));
            self.collect();
        }
    }

    /// Drops the hints if the partial move has changed. The shown hint is kept if it completes a newly begun move.
    pub fn keep_if_about(&mut self, begun: Option<R::Move>) {
        let fits =
            |hint: &Hint<R::Move>| self.begun.is_none() && begun.is_some_and(|begun| R::finishes(hint.action, begun));
        if begun != self.begun {
            let found = self.found.get(self.shown).filter(|hint| fits(hint)).cloned();
            *self = Hints { begun, found: found.into_iter().collect(), ..Hints::default() };
        }
    }

    /// Collects the computed hints. Returns whether they have just arrived.
    pub fn collect(&mut self) -> bool {
        let Some(found) = Job::collect(&mut self.coming) else { return false };
        self.found = found.unwrap_or_default();
        true
    }

    pub fn are_coming(&self) -> bool {
        self.coming.is_some()
    }

    /// Returns the hint that is shown, and its rank as text, such as "2nd best".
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
