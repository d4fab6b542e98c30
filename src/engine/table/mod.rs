//! The table: whose turn it is, and what the game waits for.

mod history;
mod input;
mod seats;
mod window;

use std::sync::{Arc, Mutex};

pub use input::Message;

use super::errand::Errand;
use super::pace::{Motion, Speed};
use super::tape::Tape;
use super::view::Move;
use super::{Lineup, Played, TableView, Thinking};
use crate::arena;
use crate::game::{Coach, Fault, Game, Hint, PerSeat, Player, Question, Roll, Rules};
use crate::graphics::{Cell, Point};

/// A computer that another thread can question.
type Computer<R> = Arc<Mutex<Box<dyn Player<R>>>>;

/// A computer's answer, on its way.
type Thought<R> = Errand<Result<<R as Rules>::Move, Fault>>;

enum Phase<R: Rules> {
    /// A human is putting a move together.
    Choosing,
    Thinking(Thought<R>),
    /// A move or a skip is shown, but not yet played.
    Shown(Motion<R>),
    /// A computer gave no move, and the user has yet to be told.
    Failed(Fault),
    /// The game is over, or has been set aside.
    Idle,
}

enum Advice<R: Rules> {
    None,
    Coming(Errand<Vec<Hint<R::Move>>>),
    /// All that were found, and which of them is shown.
    Given(Vec<Hint<R::Move>>, usize),
}

/// What lasts for one turn only.
struct Moment<V: TableView> {
    phase: Phase<V::Rules>,
    view: V,
    hint: Advice<V::Rules>,
    /// Frames since the turn began.
    age: u32,
    tumbling: u32,
    /// Why the last click did nothing.
    complaint: Option<String>,
    /// The keyboard's place on the board.
    cursor: Option<Cell>,
    /// The plate that names the winner has been clicked away.
    plate_hidden: bool,
}

impl<V: TableView> Moment<V> {
    fn new(phase: Phase<V::Rules>, tumbling: u32) -> Self {
        let (view, hint) = (V::default(), Advice::None);
        Moment { phase, view, hint, age: 0, tumbling, complaint: None, cursor: None, plate_hidden: false }
    }
}

pub struct Table<V: TableView> {
    pub speed: Speed,
    tape: Tape<V::Rules>,
    /// Undone turns, the next one last.
    future: Vec<Option<Move<V>>>,
    /// How often the game has changed other than by growing.
    rewrites: u32,
    now: Moment<V>,
    /// A move that has been played, but whose piece is still on its way.
    trailing: Option<Motion<V::Rules>>,
    confirm: bool,
    pointer: Option<Point>,
    lineup: Lineup,
    seats_open: bool,
    /// Each is made when first asked for a move.
    computers: PerSeat<Option<Computer<V::Rules>>>,
    thinking: Thinking,
}

impl<V: TableView> Table<V> {
    /// Nothing happens at a new table until [`Table::begin_turn`].
    pub fn new(game: &Game<V::Rules>, thinking: Thinking) -> Self {
        Table {
            speed: Speed::default(),
            tape: Tape::at(game, game.turns().len()),
            future: Vec::new(),
            rewrites: 0,
            now: Moment::new(Phase::Idle, 0),
            trailing: None,
            confirm: true,
            pointer: None,
            lineup: Lineup::new(game.entrants.clone()),
            seats_open: false,
            computers: PerSeat::default(),
            thinking,
        }
    }

    pub fn game(&self) -> &Game<V::Rules> {
        &self.tape.game
    }

    pub fn rewrites(&self) -> u32 {
        self.rewrites
    }

    pub fn confirms(&self) -> bool {
        self.confirm
    }

    /// Stops all thinking, and lets outside players go.
    pub fn set_aside(&mut self) {
        self.now = Moment::new(Phase::Idle, 0);
        self.trailing = None;
        self.computers = PerSeat::default();
    }

    pub fn begin_turn(&mut self) {
        let phase = if self.game().outcome().is_some() {
            Phase::Idle
        } else if !self.game().can_move() {
            self.shown(None)
        } else {
            self.computer().map_or(Phase::Choosing, |computer| Phase::Thinking(self.ask(computer)))
        };
        let rolls = self.game().roll().die().is_some() && !matches!(phase, Phase::Idle);
        self.now = Moment::new(phase, if rolls { self.speed.tumble_frames() } else { 0 });
        self.collect_answers();
    }

    /// Lets a frame pass, and says whether the picture changed.
    pub fn tick(&mut self) -> bool {
        if self.seats_open {
            return false;
        }
        let now = &mut self.now;
        let preparing = now.tumbling > 0 || self.trailing.is_some();
        now.age = now.age.saturating_add(1);
        now.tumbling = now.tumbling.saturating_sub(1);
        let mut changed = preparing | now.view.animate(self.speed.stride()) | (now.age == window::PATIENCE);
        self.trailing.take_if(|motion| !motion.advance(self.speed));
        if let (Phase::Shown(motion), false) = (&mut now.phase, preparing) {
            changed |= motion.advance(self.speed);
            if !self.confirm && motion.has_rested(self.speed) {
                self.commit();
                return true;
            }
        }
        changed | self.collect_answers()
    }

    /// Why the computer to move gave no move. The table then waits for [`Message::Seat`].
    pub fn take_fault(&mut self) -> Option<Fault> {
        let Phase::Failed(fault) = &self.now.phase else { return None };
        let fault = fault.clone();
        self.now.phase = Phase::Idle;
        Some(fault)
    }

    /// What the game waits for, in a script's words.
    pub fn waiting_for(&self) -> Option<&'static str> {
        match self.now.phase {
            Phase::Choosing => Some(self.now.view.waiting_for()),
            Phase::Shown(_) if self.confirm => Some("confirm"),
            _ => None,
        }
    }

    fn is_humans_turn(&self) -> bool {
        self.game().entrants[self.game().to_move()].is_human()
    }

    fn shown(&self, action: Option<Move<V>>) -> Phase<V::Rules> {
        Phase::Shown(Motion::new::<V>(Played::preview(self.game(), action)))
    }

    /// Shows a move, if the rules allow it.
    fn propose(&mut self, action: Move<V>) -> Result<(), String> {
        let game = self.game();
        game.rules().check(game.position(), game.roll(), action).map_err(|why| why.0)?;
        self.now.phase = self.shown(Some(action));
        Ok(())
    }

    /// Plays the turn that is shown.
    fn commit(&mut self) {
        let Phase::Shown(motion) = std::mem::replace(&mut self.now.phase, Phase::Idle) else { return };
        let action = motion.played.action;
        self.tape.play(action).expect("only a legal turn is shown");
        if self.future.pop() != Some(action) {
            self.future.clear();
        }
        self.trailing = (!motion.has_arrived()).then_some(motion);
        self.begin_turn();
    }

    /// The computer whose turn it is, if it is a computer's.
    fn computer(&mut self) -> Option<Computer<V::Rules>> {
        let seat = self.game().to_move();
        if self.computers[seat].is_none() {
            let player = arena::player(&self.game().entrants[seat], arena::DEFAULT_TIMEOUT)?;
            self.computers[seat] = Some(Arc::new(Mutex::new(player)));
        }
        self.computers[seat].clone()
    }

    fn ask(&self, computer: Computer<V::Rules>) -> Thought<V::Rules> {
        let (rules, position, roll) = (self.game().rules().clone(), self.game().position().clone(), self.game().roll());
        Errand::start(self.thinking, move |withdrawn| {
            let mut player = computer.lock().map_err(|_| Fault("has broken down".into()))?;
            player.choose(&Question { withdrawn, ..Question::new(&*rules, &position, roll) }).map(|reply| reply.action)
        })
    }

    fn ask_for_hint(&mut self) {
        if !matches!(self.now.phase, Phase::Choosing) {
            return;
        }
        if let Advice::Given(hints, shown) = &mut self.now.hint {
            *shown = (*shown + 1) % hints.len();
            return;
        }
        let (rules, position, roll) = (self.game().rules().clone(), self.game().position().clone(), self.game().roll());
        self.now.hint = Advice::Coming(Errand::start(self.thinking, move |withdrawn| {
            V::Rules::hints(&Question { withdrawn, ..Question::new(&*rules, &position, roll) })
        }));
        self.collect_answers();
    }

    /// Says whether an answer had come.
    fn collect_answers(&mut self) -> bool {
        if let Phase::Thinking(thought) = &self.now.phase
            && let Some(answer) = thought.poll()
        {
            let illegal = |why| Fault(format!("moved illegally: {why}"));
            if let Err(fault) = answer.and_then(|action| self.propose(action).map_err(illegal)) {
                self.now.phase = Phase::Failed(fault);
            }
            return true;
        }
        if let Advice::Coming(thought) = &self.now.hint
            && let Some(answer) = thought.poll()
        {
            self.now.hint = if answer.is_empty() { Advice::None } else { Advice::Given(answer, 0) };
            return true;
        }
        false
    }
}
