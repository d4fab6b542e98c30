//! The lesson mode: a series of fixed positions, each with one move to find, played on the normal table.

use std::sync::Arc;

use super::mode::{Context, Mode, Started};
use crate::engine::Workers;
use crate::game::{Entrant, Game, Hint, Name, PerSeat, Rules};
use crate::intuition::Gadget;
use crate::play::any_message::AnyMessage;
use crate::play::command::Command;
use crate::play::look::panel::{row, share};
use crate::play::look::{Played, TableView};
use crate::play::message::{Message, button};
use crate::play::views::{GameScreen, TableOptions};

/// One position of a lesson, with the task to solve in it.
pub struct Exercise<R: Rules> {
    /// The title, in at most 18 characters.
    pub title: &'static str,
    /// The instructions. Like `clue` and `moral`, they must fit in six lines of a notice.
    pub task: &'static str,
    /// The text shown after a wrong move. It must make sense for any wrong move.
    pub clue: &'static str,
    pub moral: &'static str,
    pub position: R::Position,
    pub roll: R::Roll,
    /// Whether the move must be made with the right mouse button.
    pub needs_right_button: bool,
    /// The move that is shown as a hint after a wrong move. Any other move that meets the goal is accepted too.
    pub solution: R::Move,
    pub meets_goal: fn(&R, &Played<R>) -> bool,
}

/// A game's exercises, in order.
pub struct Lesson<R: Rules> {
    pub rules: Arc<R>,
    /// The display name of the other seat.
    pub opponent: &'static str,
    /// The exercises. Never empty.
    pub exercises: Vec<Exercise<R>>,
}

/// The learner's progress on the current exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Attempt {
    First,
    Another,
    Solved,
}

/// The message of the Back and Next buttons: the index of the exercise to go to.
#[derive(Clone)]
struct GoTo(usize);

/// The mode that leads the user through a [`Lesson`].
pub struct LessonMode<V: TableView> {
    lesson: Lesson<V::Rules>,
    number: usize,
    attempt: Attempt,
}

impl<V: TableView> LessonMode<V> {
    pub fn start(lesson: Lesson<V::Rules>, cx: &mut Context<'_, V>) -> Started<V> {
        let mode = LessonMode { lesson, number: 0, attempt: Attempt::First };
        (mode.set_up(true, cx), Box::new(mode))
    }

    fn exercise(&self) -> &Exercise<V::Rules> {
        &self.lesson.exercises[self.number]
    }

    fn next(&self) -> Option<usize> {
        Some(self.number + 1).filter(|&next| next < self.lesson.exercises.len())
    }

    fn set_up(&self, confirm: bool, cx: &mut Context<'_, V>) -> GameScreen<V> {
        let enemy = Entrant::person(Name::new(self.lesson.opponent).ok());
        let entrants = PerSeat([Entrant::HUMAN, enemy, Entrant::HUMAN, Entrant::HUMAN]);
        let game = Game::from_position(self.lesson.rules.clone(), entrants, self.exercise().position.clone(), None);
        GameScreen::of_one_move(game, self.exercise().roll, confirm || self.exercise().needs_right_button, cx.profile)
    }

    /// Returns the notice's heading and text. The clue refers to the last wrong move, so the task replaces it once the
    /// learner starts another move (`has_move_in_hand`).
    fn notice(&self, has_move_in_hand: bool) -> (String, &'static str) {
        let Exercise { title, task, clue, moral, .. } = *self.exercise();
        let (title, words) = match self.attempt {
            Attempt::Another if !has_move_in_hand => ("Not that. Again!", clue),
            Attempt::First | Attempt::Another => (title, task),
            Attempt::Solved => ("Right!", moral),
        };
        (format!("{}/{} {title}", self.number + 1, self.lesson.exercises.len()), words)
    }
}

impl<V: TableView> Mode<V> for LessonMode<V> {
    fn is_kept(&self) -> bool {
        false
    }

    fn framing(&self, screen: &GameScreen<V>) -> TableOptions {
        TableOptions {
            title: Some("Lesson".into()),
            shows_undo: false,
            can_reseat: false,
            can_resign: false,
            advice: Some(if self.next().is_some() { "Press Next to go on." } else { "Press Leave, and then Play." }),
            notice: Some(self.notice(screen.table.has_move_in_hand(&screen.session))),
            ..TableOptions::default()
        }
    }

    fn buttons<'a>(&self, _: &GameScreen<V>) -> Vec<Gadget<'a, Message<V>>> {
        let go = |half, label, number: Option<usize>| {
            let message = Message::Mode(AnyMessage::new(GoTo(number.unwrap_or_default())));
            button(share(row(2), half, 2), label, message).enabled(number.is_some())
        };
        let leave = button(row(3), "_Leave", Command::Leave);
        vec![go(0, "B_ack", self.number.checked_sub(1)), go(1, "_Next", self.next()), leave]
    }

    fn update(&mut self, message: &AnyMessage, screen: &mut GameScreen<V>, cx: &mut Context<'_, V>) {
        if let Some(GoTo(number)) = message.get() {
            self.number = number;
            self.attempt = Attempt::First;
            *screen = self.set_up(screen.table.confirm, cx);
        }
    }

    /// Checks the learner's move against the goal, once it has been played.
    fn poll(&mut self, screen: &mut GameScreen<V>, cx: &mut Context<'_, V>) -> (bool, Option<Command>) {
        let played = Played::all_after(screen.game(), 0).next();
        let Some(played) = played.filter(|_| self.attempt != Attempt::Solved) else { return (false, None) };
        let is_wrong_button = self.exercise().needs_right_button && screen.table.confirm;
        if (self.exercise().meets_goal)(&self.lesson.rules, &played) && !is_wrong_button {
            self.attempt = Attempt::Solved;
            screen.session.adjourn();
            return (true, self.next().is_none().then_some(Command::PrepareFirstGame));
        }
        self.attempt = Attempt::Another;
        *screen = self.set_up(screen.table.confirm, cx);
        self.hint(screen, &cx.out.workers);
        (true, None)
    }

    fn hint(&mut self, screen: &mut GameScreen<V>, _: &Workers) {
        screen.table.give_hint(Hint { action: self.exercise().solution, reason: None }, &mut screen.session);
    }
}

/// Asserts that each exercise's solution meets its goal, that at most half of the `actions` do, and that its texts fit.
#[cfg(test)]
pub fn assert_is_sound<R: Rules>(lesson: &Lesson<R>, actions: impl Fn(&R::Position, R::Roll) -> Vec<R::Move>) {
    use crate::play::look::{Situation, panel};
    use crate::play::views::NOTICE_LINES;

    for Exercise { title, task, clue, moral, position, roll, solution, meets_goal, .. } in &lesson.exercises {
        let now = Situation { rules: &*lesson.rules, position, roll: *roll };
        let (right, wrong): (Vec<_>, Vec<_>) =
            actions(position, *roll).into_iter().partition(|&action| meets_goal(now.rules, &now.preview(Some(action))));
        assert!(right.contains(solution) && right.len() <= wrong.len(), "{title}: {right:?}");
        let fits = |words| crate::intuition::text::wrap(words, panel::NOTICE_COLUMNS, 99).len() <= NOTICE_LINES;
        assert!(title.len() <= 18 && fits(task) && fits(clue) && fits(moral), "{title}");
    }
}
