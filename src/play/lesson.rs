//! A lesson: set positions, each with one action to find, played at the real table.

use std::sync::Arc;

use super::view::Played;
use crate::game::{Game, Rules};

pub struct Exercise<R: Rules> {
    /// At most 18 characters.
    pub title: &'static str,
    /// Each fills at most [`TEXT_LINES`] lines of a notice.
    pub task: &'static str,
    /// What a wrong try has missed, whichever it was.
    pub clue: &'static str,
    pub moral: &'static str,
    pub position: R::Position,
    /// It is shown after a wrong try. Any other action that meets the goal will do too.
    pub solution: R::Move,
    pub meets_goal: fn(&R, &Played<R>) -> bool,
}

pub const TEXT_LINES: usize = 6;

pub struct Lesson<R: Rules> {
    pub rules: Arc<R>,
    /// There is at least one.
    pub exercises: Vec<Exercise<R>>,
}

/// How far the learner has come with an exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    First,
    Another,
    Solved,
}

pub struct Learning<R: Rules> {
    pub lesson: Lesson<R>,
    pub number: usize,
    pub attempt: Attempt,
}

impl<R: Rules> Learning<R> {
    pub fn exercise(&self) -> &Exercise<R> {
        &self.lesson.exercises[self.number]
    }

    pub fn next(&self) -> Option<usize> {
        Some(self.number + 1).filter(|&next| next < self.lesson.exercises.len())
    }

    /// Whether the learner's action meets the goal, once there is one.
    pub fn judge(&self, game: &Game<R>) -> Option<bool> {
        let played = Played::all_after(game, 0).next()?;
        Some((self.exercise().meets_goal)(game.rules(), &played))
    }

    /// The heading and the words. A reproach is for the last try, and so goes once the learner `has_move_in_hand`.
    pub fn notice(&self, has_move_in_hand: bool) -> (String, &'static str) {
        let Exercise { title, task, clue, moral, .. } = *self.exercise();
        let (title, words) = match self.attempt {
            Attempt::Another if !has_move_in_hand => ("Not that. Again!", clue),
            Attempt::First | Attempt::Another => (title, task),
            Attempt::Solved => ("Right!", moral),
        };
        (format!("{}/{} {title}", self.number + 1, self.lesson.exercises.len()), words)
    }
}

/// Every exercise is solved by its solution and by no more than half of the `actions`, and its words fit.
#[cfg(test)]
pub fn assert_is_sound<R: Rules<Roll = ()>>(lesson: &Lesson<R>, actions: impl Fn(&R::Position) -> Vec<R::Move>) {
    use super::{Situation, panel};

    for Exercise { title, task, clue, moral, position, solution, meets_goal } in &lesson.exercises {
        let now = Situation { rules: &*lesson.rules, position, roll: () };
        let (right, wrong): (Vec<_>, Vec<_>) =
            actions(position).into_iter().partition(|&action| meets_goal(now.rules, &now.preview(Some(action))));
        assert!(right.contains(solution) && right.len() <= wrong.len(), "{title}: {right:?}");
        let fits = |words| crate::intuition::text::wrap(words, panel::NOTICE_COLUMNS, 99).len() <= TEXT_LINES;
        assert!(title.len() <= 18 && fits(task) && fits(clue) && fits(moral), "{title}");
    }
}
