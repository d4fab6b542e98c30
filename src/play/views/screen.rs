//! A game on the screen: its session, and whichever view of it is in front.

use super::history::History;
use super::replay::{self, Replay};
use super::review::{self, ReviewView};
use super::table::{self, Framing, Table};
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

/// What a view's window sends. `M` is what the game's own view sends.
#[derive(Clone)]
pub enum Message<M> {
    Table(table::Message<M>),
    Replay(replay::Message),
    Review(review::Message),
}

/// The occupant of a seat that never moves.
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
    /// The replay viewer, and the review that closing it leads back to.
    Replay(Box<Replay<V>>, Option<Box<ReviewView<V>>>),
    Review(Box<ReviewView<V>>),
}

/// A session with its views. The table keeps its state while another view is in front.
pub struct GameScreen<V: TableView> {
    pub session: Session<V::Rules>,
    pub table: Table<V>,
    /// Who has sat where, for the choices in the Seats dialog.
    pub lineup: Lineup,
    /// The results that the end of the game is to show, while they are being read.
    pub results: Option<Job<Ledger>>,
    view: View<V>,
}

impl<V: TableView> GameScreen<V> {
    /// Shows a session, which it sets going.
    pub fn new(session: Session<V::Rules>, confirm: bool, profile: &Profile<V::Rules>) -> Self {
        let (table, lineup) =
            (Table::new(profile.preferences(), confirm), Lineup::new(session.game().entrants.clone()));
        let mut screen = GameScreen { session, table, lineup, results: None, view: View::Table };
        screen.resume();
        screen
    }

    /// A session whose dice and computers are at this machine. Without a seed, later rolls come from the profile's.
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

    /// Shows a position in which the seat to move makes one move with this `roll`, and nobody answers.
    pub fn of_one_move(
        game: Game<V::Rules>,
        roll: <V::Rules as Rules>::Roll,
        confirm: bool,
        profile: &Profile<V::Rules>,
    ) -> Self {
        let occupants =
            PerSeat::from_fn(|seat| (seat != game.to_move()).then(|| Box::new(Silent) as Box<dyn Occupant<_>>));
        // The die goes on showing this roll after the move.
        let dice = StatedDice { stated: vec![roll; 2], afterwards: SeededDice::new(0) };
        GameScreen::new(
            Session::new(game, Box::new(dice), occupants, Policy { undo: false, hints: true }),
            confirm,
            profile,
        )
    }

    /// The mistakes that the review in front lists, the worst first.
    pub fn mistakes(&self) -> &[Mistake<Move<V>>] {
        if let View::Review(review) = &self.view { review.mistakes() } else { &[] }
    }

    pub fn game(&self) -> &Game<V::Rules> {
        self.session.game()
    }

    /// Sets the session going, with the table in front.
    pub fn resume(&mut self) {
        self.session.resume();
        self.show_table();
    }

    /// Stops all thinking until [`GameScreen::resume`].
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

    /// Hands a seat of a local session to somebody else, or asks a fresh computer of the same kind.
    pub fn reseat(&mut self, seat: Seat, entrant: Entrant, workers: &Workers) {
        let (occupant, was_over) = (occupant(&entrant.role, workers), self.game().outcome().is_some());
        self.session.hand_over(seat, entrant, occupant);
        if seat == self.game().to_move() || was_over != self.game().outcome().is_some() {
            self.table.restart_turn(&self.session);
        }
    }

    /// Remembers who has each seat now.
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
            // The view that sent it has closed meanwhile.
            (_, view) => view,
        };
        None
    }

    /// Lets a frame pass, and says whether the picture changed. Answers come in wherever the user is looking.
    pub fn tick(&mut self, attention: Attention) -> bool {
        let moved = match &mut self.view {
            _ if attention == Attention::Elsewhere => false,
            View::Table => self.table.tick(&mut self.session),
            View::Replay(replay, _) => replay.tick(&self.session, self.table.preferences.speed, &mut self.table.cues),
            View::Review(review) => review.tick(),
        };
        moved | self.session.poll()
    }

    /// The window of the view that is in front.
    pub fn window(&self, framing: Framing) -> Window<'_, Message<V::Message>> {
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

    /// The game as far as the board shows it.
    pub fn history(&self) -> History<'_, V::Rules> {
        History::at(&self.session, self.replay().map_or(usize::MAX, Replay::turns))
    }
}
