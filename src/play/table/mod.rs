//! The table: a sitting as its players see it, with the pace of its moves and the two mouse buttons.

mod hints;
mod input;
mod seats;
mod window;

pub use input::Message;

use super::lineup::Lineup;
use super::pace::{Motion, Speed};
use super::view::{Move, Situation, TableView};
use crate::engine::Workers;
use crate::game::sitting::{Awaiting, Event};
use crate::game::{Entrant, PerSeat, Roll, Sitting};
use crate::graphics::{Cell, Point};
use hints::Hints;

/// What lasts for one turn only.
struct Moment<V: TableView> {
    view: V,
    /// A move or a skip that is shown, but not yet played.
    shown: Option<Motion<V::Rules>>,
    hints: Hints<V::Rules>,
    /// Frames since the turn began.
    age: u32,
    tumbling: u32,
    /// Why the last click did nothing.
    complaint: Option<String>,
    /// The keyboard's place on the board.
    cursor: Option<Cell>,
    /// The plate that names the winner has been clicked away.
    plate_hidden: bool,
    /// The user has been asked who is to stand in for a computer that gave no move.
    has_offered_stand_in: bool,
}

impl<V: TableView> Moment<V> {
    fn new(age: u32, tumbling: u32) -> Self {
        Moment {
            view: V::default(),
            shown: None,
            hints: Hints::default(),
            age,
            tumbling,
            complaint: None,
            cursor: None,
            plate_hidden: false,
            has_offered_stand_in: false,
        }
    }
}

/// It holds nothing of the game: every method is given the sitting.
pub struct Table<V: TableView> {
    pub speed: Speed,
    now: Moment<V>,
    /// A move that has been played, but whose piece is still on its way.
    trailing: Option<Motion<V::Rules>>,
    confirm: bool,
    pointer: Option<Point>,
    lineup: Lineup,
    seats_open: bool,
    workers: Workers,
}

impl<V: TableView> Table<V> {
    pub fn new(entrants: &PerSeat<Entrant>, workers: &Workers) -> Self {
        Table {
            speed: Speed::default(),
            now: Moment::new(0, 0),
            trailing: None,
            confirm: true,
            pointer: None,
            lineup: Lineup::new(entrants.clone()),
            seats_open: false,
            workers: workers.clone(),
        }
    }

    pub fn confirms(&self) -> bool {
        self.confirm
    }

    /// Begins to show the turn that the sitting is at.
    pub fn sit_down(&mut self, sitting: &Sitting<V::Rules>) {
        self.trailing = None;
        self.begin_turn(sitting);
        self.show_what_waits(sitting);
    }

    pub fn hear(&mut self, event: Event, sitting: &Sitting<V::Rules>) {
        match event {
            Event::Turn(_) | Event::Ended => self.begin_turn(sitting),
            Event::Jumped => self.restart_turn(),
            Event::Reseated(seat) => self.lineup.entrants[seat] = sitting.game().entrants[seat].clone(),
            Event::Aided => {}
        }
    }

    fn begin_turn(&mut self, sitting: &Sitting<V::Rules>) {
        let rolls = sitting.roll().die().is_some() && *sitting.awaiting() != Awaiting::Nothing;
        self.now = Moment::new(0, if rolls { self.speed.tumble_frames() } else { 0 });
    }

    /// Begins a turn that the game has jumped to. Its die has been rolled before, and no double click is under way.
    fn restart_turn(&mut self) {
        (self.now, self.trailing) = (Moment::new(input::GUARD_FRAMES, 0), None);
    }

    /// Shows a computer's move or a skip, if the sitting has one ready.
    pub fn show_what_waits(&mut self, sitting: &Sitting<V::Rules>) {
        if let (Awaiting::Proceed(reply), None) = (sitting.awaiting(), &self.now.shown) {
            self.show(sitting, reply.as_ref().map(|reply| reply.action));
        }
    }

    fn show(&mut self, sitting: &Sitting<V::Rules>, action: Option<Move<V>>) -> &mut Motion<V::Rules> {
        self.now.shown.insert(Motion::new::<V>(Situation::of(sitting).preview(action)))
    }

    /// Lets a frame pass, and says whether the picture changed.
    pub fn tick(&mut self, sitting: &mut Sitting<V::Rules>) -> bool {
        if self.seats_open {
            return false;
        }
        let now = &mut self.now;
        let is_preparing = now.tumbling > 0 || self.trailing.is_some();
        now.age = now.age.saturating_add(1);
        now.tumbling = now.tumbling.saturating_sub(1);
        let mut changed = is_preparing | now.view.animate(self.speed.stride()) | (now.age == window::PATIENCE);
        changed |= now.hints.collect();
        if let Some(motion) = &mut self.trailing
            && !motion.advance(self.speed)
        {
            self.trailing = None;
        }
        if let (Some(motion), false) = (&mut now.shown, is_preparing) {
            changed |= motion.advance(self.speed);
            if !self.confirm && motion.has_rested(self.speed) {
                self.commit(sitting);
                return true;
            }
        }
        changed
    }

    /// What the game waits for, in a script's words.
    pub fn waiting_for(&self, sitting: &Sitting<V::Rules>) -> Option<&'static str> {
        if self.is_choosing(sitting) {
            Some(self.now.view.waiting_for())
        } else if self.now.shown.is_some() && self.confirm {
            Some("confirm")
        } else {
            None
        }
    }

    /// Whether a human is putting a move together.
    fn is_choosing(&self, sitting: &Sitting<V::Rules>) -> bool {
        *sitting.awaiting() == Awaiting::Move && self.now.shown.is_none()
    }

    /// Whether a human has a move, or part of one, that is not yet confirmed.
    fn has_move_in_hand(&self, sitting: &Sitting<V::Rules>) -> bool {
        *sitting.awaiting() == Awaiting::Move && (self.now.shown.is_some() || self.now.view.has_begun())
    }

    /// Plays the turn that is shown.
    fn commit(&mut self, sitting: &mut Sitting<V::Rules>) {
        let Some(motion) = self.now.shown.take() else { return };
        match (sitting.awaiting(), motion.played.action) {
            (Awaiting::Move, Some(action)) => sitting.play(action).expect("only a legal move is shown"),
            _ => sitting.proceed(),
        }
        self.trailing = (!motion.has_arrived()).then_some(motion);
    }
}
