//! The practice mode: retrying a game's worst moves. It uses copies of the positions, so nothing is stored or rated.

use super::mode::{Context, Mode, Started};
use crate::engine::{Job, Workers};
use crate::game::{Coach, Game, Hint, Mistake, Question};
use crate::intuition::Gadget;
use crate::play::any_message::AnyMessage;
use crate::play::command::{Action, Command};
use crate::play::look::panel::{row, share};
use crate::play::look::{Move, TableView};
use crate::play::message::{Message, button};
use crate::play::views::{GameScreen, TableOptions};

/// A move is accepted as nearly best if its cost is at most this fraction of the original mistake's cost.
const NEARLY: f32 = 1.0 / 3.0;

/// The message of the Back and Next buttons: the index of the mistake to go to.
#[derive(Clone)]
struct GoTo(usize);

enum Attempt {
    First,
    /// The last attempt repeated the move that was played in the game.
    AfterRepeat,
    AfterMiss,
    /// The attempted move's cost is being computed.
    Weighed(Option<Job<f32>>),
    Best,
    NearlyBest,
}

/// The mode that the review's Try again button starts.
pub struct PracticeMode<V: TableView> {
    game: Game<V::Rules>,
    mistakes: Vec<Mistake<Move<V>>>,
    number: usize,
    attempt: Attempt,
}

impl<V: TableView> PracticeMode<V> {
    /// Starts at the first of the `mistakes` that a person made. Returns `None` if there is none.
    pub fn start(game: &Game<V::Rules>, mistakes: &[Mistake<Move<V>>], cx: &mut Context<'_, V>) -> Option<Started<V>> {
        let mistakes: Vec<_> =
            mistakes.iter().filter(|mistake| game.entrants[mistake.seat].is_human()).cloned().collect();
        mistakes.first()?;
        let mode = PracticeMode { game: game.clone(), mistakes, number: 0, attempt: Attempt::First };
        Some((mode.set_up(true, cx), Box::new(mode)))
    }

    fn mistake(&self) -> &Mistake<Move<V>> {
        &self.mistakes[self.number]
    }

    fn set_up(&self, confirm: bool, cx: &mut Context<'_, V>) -> GameScreen<V> {
        let (game, turn) = (&self.game, self.mistake().turn);
        let copy = Game::from_position(game.rules().clone(), game.entrants.clone(), game.position_after(turn), None);
        GameScreen::of_one_move(copy, game.turns()[turn].roll, confirm, cx.profile)
    }

    fn weigh(&self, action: Move<V>, workers: &Workers) -> Job<f32> {
        let Mistake { turn, better, .. } = *self.mistake();
        let (rules, position, roll) =
            (self.game.rules().clone(), self.game.position_after(turn), self.game.turns()[turn].roll);
        workers.think(move |withdrawn| {
            V::Rules::cost(&Question { withdrawn, ..Question::new(&*rules, &position, roll) }, action, better)
        })
    }
}

impl<V: TableView> Mode<V> for PracticeMode<V> {
    fn is_kept(&self) -> bool {
        false
    }

    fn framing(&self, _: &GameScreen<V>) -> TableOptions {
        let words = match self.attempt {
            Attempt::First => "Find a better move than you made.",
            Attempt::AfterRepeat => "That is what you played. Try another.",
            Attempt::AfterMiss => "Not that one. Try again, or ask Hint.",
            Attempt::Weighed(_) => "Checking that move...",
            Attempt::Best => "Yes! That is the best move.",
            Attempt::NearlyBest => "Yes! That is about as good as any.",
        };
        TableOptions {
            title: Some(format!(
                "Try again {}/{}: turn {}",
                self.number + 1,
                self.mistakes.len(),
                self.mistake().turn + 1
            )),
            shows_undo: false,
            can_reseat: false,
            can_resign: false,
            can_play_on: false,
            shows_stopwatch: false,
            aside: Some(words),
            advice: Some(words),
            ..TableOptions::default()
        }
    }

    fn buttons<'a>(&self, _: &GameScreen<V>) -> Vec<Gadget<'a, Message<V>>> {
        let go = |half, label, number: usize| {
            button(share(row(2), half, 2), label, Message::Mode(AnyMessage::new(GoTo(number))))
                .enabled(number < self.mistakes.len())
        };
        vec![
            go(0, "B_ack", self.number.wrapping_sub(1)),
            go(1, "_Next", self.number + 1),
            button(row(3), "_Leave", Action::EndPractice),
        ]
    }

    fn update(&mut self, message: &AnyMessage, screen: &mut GameScreen<V>, cx: &mut Context<'_, V>) {
        if let Some(GoTo(number)) = message.get() {
            self.number = number;
            self.attempt = Attempt::First;
            *screen = self.set_up(screen.table.confirm, cx);
        }
    }

    fn poll(&mut self, screen: &mut GameScreen<V>, cx: &mut Context<'_, V>) -> (bool, Option<Command>) {
        let Some(action) = screen.game().turns().first().and_then(|turn| turn.action) else { return (false, None) };
        let Mistake { turn, better, cost, .. } = *self.mistake();
        self.attempt = match &mut self.attempt {
            Attempt::Best | Attempt::NearlyBest => return (false, None),
            Attempt::Weighed(job) => match Job::collect(job) {
                None => return (false, None),
                Some(Ok(lost)) if lost <= NEARLY * cost => Attempt::NearlyBest,
                Some(_) => Attempt::AfterMiss,
            },
            _ if action == better => Attempt::Best,
            _ if Some(action) == self.game.turns()[turn].action => Attempt::AfterRepeat,
            _ => Attempt::Weighed(Some(self.weigh(action, &cx.out.workers))),
        };
        screen.session.adjourn();
        if matches!(self.attempt, Attempt::AfterRepeat | Attempt::AfterMiss) {
            *screen = self.set_up(screen.table.confirm, cx);
        }
        (true, None)
    }

    fn hint(&mut self, screen: &mut GameScreen<V>, _: &Workers) {
        let Mistake { better, reason, .. } = self.mistake().clone();
        screen.table.give_hint(Hint { action: better, reason }, &mut screen.session);
    }
}
