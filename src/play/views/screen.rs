//! A game's screen: its session, and the view that is in front.

use super::history::History;
use super::replay::{self, Replay};
use super::review::{self, ReviewView};
use super::table::{self, Table, TableOptions};
use crate::engine::{Attention, Job, Workers};
use crate::game::session::{Event, Occupant, Policy};
use crate::game::{Dice, Entrant, Fault, Game, Mistake, PerSeat, Reply, Rules, Seat, SeededDice, Session, StatedDice};
use crate::intuition::Window;
use crate::play::command::Action;
use crate::play::computer::occupant;
use crate::play::lineup::Lineup;
use crate::play::look::{Move, TableView};
use crate::play::profile::Profile;
use crate::play::profile::results::Ledger;

/// A message from one of the views. `M` is the message type of the game's [`TableView`].
#[derive(Clone)]
pub enum Message<M> {
    Table(table::Message<M>),
    Replay(replay::Message),
    Review(review::Message),
}

/// An occupant that never moves.
struct Silent;

impl<R: Rules> Occupant<R> for Silent {
    fn ask(&mut self, _: &Game<R>, _: R::Roll) {}

    fn answer(&mut self) -> Option<Result<Reply<R::Move>, Fault>> {
        None
    }

    fn withdraw(&mut self) {}
}

enum View<V: TableView> {
    Table,
    /// The replay viewer, and the review to return to when it closes, if any.
    Replay(Box<Replay<V>>, Option<Box<ReviewView<V>>>),
    Review(Box<ReviewView<V>>),
}

/// A session with its views. The table keeps its state while another view is in front.
pub struct GameScreen<V: TableView> {
    pub session: Session<V::Rules>,
    pub table: Table<V>,
    /// The current and earlier players of each seat, which the Seats dialog offers as choices.
    pub lineup: Lineup,
    /// The job that reads the results to show at the end of the game.
    pub results: Option<Job<Ledger>>,
    view: View<V>,
}

impl<V: TableView> GameScreen<V> {
    /// Creates a screen for `session`, and starts the session.
    pub fn new(session: Session<V::Rules>, confirm: bool, profile: &Profile<V::Rules>) -> Self {
        let (table, lineup) =
            (Table::new(profile.preferences(), confirm), Lineup::new(session.game().entrants.clone()));
        let mut screen = GameScreen { session, table, lineup, results: None, view: View::Table };
        screen.resume();
        screen
    }

    /// Creates a session with local dice and computer players. A game without a seed uses the profile's for new rolls.
    pub fn local_session(game: Game<V::Rules>, profile: &Profile<V::Rules>, workers: &Workers) -> Session<V::Rules> {
        let dice: Box<dyn Dice<_>> = match game.seed() {
            Some(seed) => Box::new(SeededDice::new(seed)),
            None => {
                let stated = game.turns().iter().map(|turn| turn.roll).collect();
                Box::new(StatedDice { stated, afterwards: SeededDice::new(profile.seed.value) })
            }
        };
        let occupants = PerSeat::from_fn(|seat| occupant(&game.entrants[seat].role, workers));
        let mut session = Session::new(game, dice, occupants, Policy::LENIENT);
        session.notes_time = profile.home().is_some();
        session
    }

    /// Creates a screen on which the seat to move makes one move with `roll`. The other seats never reply.
    pub fn of_one_move(
        game: Game<V::Rules>,
        roll: <V::Rules as Rules>::Roll,
        confirm: bool,
        profile: &Profile<V::Rules>,
    ) -> Self {
        let occupants =
            PerSeat::from_fn(|seat| (seat != game.to_move()).then(|| Box::new(Silent) as Box<dyn Occupant<_>>));
        // The roll is given twice, so that the die still shows it after the move.
        let dice = StatedDice { stated: vec![roll; 2], afterwards: SeededDice::new(0) };
        GameScreen::new(
            Session::new(game, Box::new(dice), occupants, Policy { undo: false, hints: true }),
            confirm,
            profile,
        )
    }

    /// Returns the review's mistakes, worst first. The slice is empty unless the review is in front.
    pub fn mistakes(&self) -> &[Mistake<Move<V>>] {
        if let View::Review(review) = &self.view { review.mistakes() } else { &[] }
    }

    pub fn game(&self) -> &Game<V::Rules> {
        self.session.game()
    }

    /// Resumes the session and brings the table to the front.
    pub fn resume(&mut self) {
        self.session.resume();
        self.show_table();
    }

    /// Stops the computer players until [`GameScreen::resume`] is called.
    pub fn suspend(&mut self) {
        self.session.adjourn();
        self.show_table();
    }

    fn show_table(&mut self) {
        self.view = View::Table;
        self.table.show_turn(&self.session);
    }

    pub fn is_table_in_front(&self) -> bool {
        matches!(self.view, View::Table)
    }

    pub fn open_replay(&mut self, turns: usize) {
        self.view = View::Replay(Box::new(Replay::new(turns)), None);
    }

    pub fn open_review(&mut self, workers: &Workers) {
        self.view = View::Review(Box::new(ReviewView::new(self.game(), workers)));
    }

    /// Gives a seat of a local session to `entrant`. Passing the seat's current computer entrant restarts that player.
    pub fn reseat(&mut self, seat: Seat, entrant: Entrant, workers: &Workers) {
        let (occupant, was_over) = (occupant(&entrant.role, workers), self.game().outcome().is_some());
        self.session.hand_over(seat, entrant, occupant);
        if seat == self.game().to_move() || was_over != self.game().outcome().is_some() {
            self.table.restart_turn(&self.session);
        }
    }

    /// Copies the game's current entrants into the lineup.
    pub fn sync_lineup(&mut self) {
        for seat in self.game().rules().seats() {
            self.lineup.set(seat, self.session.game().entrants[seat].clone());
        }
    }

    pub fn handle_event(&mut self, event: Event) {
        match event {
            Event::Turn(_) | Event::Jumped => self.view = View::Table,
            Event::Reseated(_) => self.sync_lineup(),
            Event::Rolled | Event::Aided | Event::Ended => {}
        }
        self.table.handle_event(event, &self.session);
    }

    pub fn update(&mut self, message: Message<V::Message>) -> Option<Action> {
        self.view = match (message, std::mem::replace(&mut self.view, View::Table)) {
            (Message::Table(message), View::Table) => return self.table.update(message, &mut self.session),
            (Message::Replay(message), View::Replay(mut replay, review)) => match replay.update(message, &self.session)
            {
                None => View::Replay(replay, review),
                Some(replay::Exit::Close) => review.map_or(View::Table, View::Review),
                Some(replay::Exit::PlayOn) => {
                    self.session.rewind(replay.turns());
                    View::Table
                }
            },
            (Message::Review(message), View::Review(mut review)) => match review.update(message) {
                None => View::Review(review),
                Some(review::Exit::Close) => View::Table,
                Some(review::Exit::Practise) => {
                    self.view = View::Review(review);
                    return Some(Action::Practise);
                }
                Some(review::Exit::Mistake(mistake)) => View::Replay(Box::new(Replay::teaching(mistake)), Some(review)),
                Some(review::Exit::Turn(turns)) => View::Replay(Box::new(Replay::new(turns)), Some(review)),
            },
            // Ignore a message from a view that has closed since sending it.
            (_, view) => view,
        };
        None
    }

    /// Advances one frame, and returns whether to redraw. The session is polled even while the views are paused.
    pub fn tick(&mut self, attention: Attention) -> bool {
        let moved = match &mut self.view {
            _ if attention == Attention::Elsewhere => false,
            View::Table => self.table.tick(&mut self.session),
            View::Replay(replay, _) => replay.tick(&self.session, self.table.preferences.speed, &mut self.table.cues),
            View::Review(review) => review.tick(),
        };
        moved | self.session.poll()
    }

    /// Returns the window of the view that is in front.
    pub fn window(&self, framing: TableOptions) -> Window<'_, Message<V::Message>> {
        match &self.view {
            View::Table => self.table.window(&self.session, framing).map(Message::Table),
            View::Replay(replay, _) => {
                replay.window(&self.session, self.table.preferences, framing.can_play_on).map(Message::Replay)
            }
            View::Review(review) => review.window(self.game()).map(Message::Review),
        }
    }

    pub fn replay(&self) -> Option<&Replay<V>> {
        if let View::Replay(replay, _) = &self.view { Some(replay) } else { None }
    }

    /// Returns the game's history up to the turn that the board shows.
    pub fn history(&self) -> History<'_, V::Rules> {
        History::at(&self.session, self.replay().map_or(usize::MAX, Replay::turns))
    }
}
