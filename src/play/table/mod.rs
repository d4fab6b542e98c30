//! The table: a session as its players see it, with the pace of its moves and the two mouse buttons.

mod ending;
mod hints;
mod input;
mod lines;
mod seats;
mod talk;
mod window;

pub use input::Message;

use super::habits::Habits;
use super::lesson::Learning;
use super::lineup::Lineup;
use super::pace::Animation;
use super::results::Ledger;
use super::view::{Move, Situation, TableView};
use crate::audio::Cue;
use crate::engine::Workers;
use crate::game::session::{Awaiting, Event};
use crate::game::{Roll, Rules, Seat, Session};
use crate::graphics::{Cell, Point};
use ending::EndPanel;
use hints::Hints;
use input::Grab;
use talk::Talk;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Throw {
    /// The host has not thrown it yet.
    Awaited,
    /// A person is to throw the die.
    InHand,
    /// For so many more frames.
    Tumbling(u32),
    Landed,
}

/// What lasts for one turn only.
struct Moment<V: TableView> {
    view: V,
    /// A move or a skip that is shown, but not yet played.
    shown: Option<Animation<V::Rules>>,
    hints: Hints<V::Rules>,
    /// Frames since the turn began.
    age: u32,
    throw: Throw,
    /// Why the last click did nothing.
    complaint: Option<String>,
    /// The keyboard's place on the board.
    cursor: Option<Cell>,
    grab: Option<Grab<V>>,
    /// A person is still to hear that it is their turn.
    must_call: bool,
    /// The user has been asked who is to stand in for a computer that gave no move, or about its resignation.
    has_asked: bool,
    ending: Option<EndPanel>,
}

impl<V: TableView> Moment<V> {
    /// A turn that the game has jumped to. Its die has been rolled before, and no double click is under way.
    fn at_rest() -> Self {
        Moment {
            view: V::default(),
            shown: None,
            hints: Hints::default(),
            age: input::GUARD_FRAMES,
            throw: Throw::Landed,
            complaint: None,
            cursor: None,
            grab: None,
            must_call: false,
            has_asked: false,
            ending: None,
        }
    }
}

/// How things stand with the other people of a network game.
pub struct Elsewhere {
    pub is_host: bool,
    pub is_linked: bool,
    pub absent: Vec<Seat>,
    pub can_undo: bool,
}

/// It holds nothing of the game: every method is given the session.
pub struct Table<V: TableView> {
    pub habits: Habits,
    pub confirm: bool,
    /// What is to be heard now.
    pub cues: Vec<Cue>,
    pub learning: Option<Learning<V::Rules>>,
    now: Moment<V>,
    /// A move that has been played, but whose piece is still on its way.
    trailing: Option<Animation<V::Rules>>,
    pointer: Option<Point>,
    talk: Talk,
    elsewhere: Option<Elsewhere>,
    /// Who has sat where, and while the Seats window is open, what it shows.
    lineup: Lineup,
    proposed: Option<Lineup>,
    workers: Workers,
}

impl<V: TableView> Table<V> {
    pub fn new(lineup: Lineup, workers: &Workers) -> Self {
        Table {
            habits: Habits::default(),
            confirm: true,
            cues: Vec::new(),
            learning: None,
            now: Moment::at_rest(),
            trailing: None,
            pointer: None,
            talk: Talk::default(),
            elsewhere: None,
            lineup,
            proposed: None,
            workers: workers.clone(),
        }
    }

    /// Begins to show the turn that the session is at.
    pub fn sit_down(&mut self, session: &Session<V::Rules>) {
        (self.trailing, self.proposed) = (None, None);
        self.cues.clear();
        self.begin_turn(session);
        self.now.must_call = false;
        self.show_what_waits(session);
    }

    pub fn follow(&mut self, elsewhere: Elsewhere, session: &Session<V::Rules>) {
        self.elsewhere = Some(elsewhere);
        for seat in session.game().rules().seats() {
            self.lineup.set(seat, session.game().entrants[seat].clone());
        }
    }

    pub fn hear(&mut self, event: Event, session: &Session<V::Rules>) {
        match event {
            Event::Turn(_) => {
                self.talk.after_turn::<V>(session.game());
                self.begin_turn(session);
            }
            Event::Ended => {
                self.talk.at_end::<V>(session.game());
                self.now = Moment {
                    ending: EndPanel::of::<V>(session.game()).map(|ending| ending.fresh(session)),
                    ..Moment::at_rest()
                };
            }
            Event::Rolled => self.begin_turn(session),
            Event::Jumped => self.restart_turn(session),
            Event::Reseated(seat) => self.lineup.set(seat, session.game().entrants[seat].clone()),
            Event::Aided => {}
        }
    }

    fn begin_turn(&mut self, session: &Session<V::Rules>) {
        let is_open = *session.awaiting() != Awaiting::Nothing;
        let is_here = is_open && session.is_here(session.game().to_move());
        let ending = EndPanel::of::<V>(session.game());
        self.now = Moment { age: 0, must_call: is_here, ending, ..Moment::at_rest() };
        match session.roll().die() {
            _ if *session.awaiting() == Awaiting::Roll => {
                (self.now.throw, self.now.must_call) = (Throw::Awaited, false);
            }
            Some(_) if is_here && self.habits.throw_by_hand => self.now.throw = Throw::InHand,
            Some(_) if is_open => self.throw_die(),
            _ => {}
        }
    }

    fn throw_die(&mut self) {
        self.now.throw = Throw::Tumbling(self.habits.speed.tumble_frames());
        self.cues.push(Cue::Die);
    }

    fn restart_turn(&mut self, session: &Session<V::Rules>) {
        self.now = Moment { ending: EndPanel::of::<V>(session.game()), ..Moment::at_rest() };
        (self.trailing, self.talk) = (None, Talk::default());
    }

    /// Shows a computer's move or a skip, if the session has one ready.
    pub fn show_what_waits(&mut self, session: &Session<V::Rules>) {
        if let (Awaiting::Proceed(reply), None) = (session.awaiting(), &self.now.shown) {
            self.show(session, reply.as_ref().map(|reply| reply.action));
        }
    }

    fn show(&mut self, session: &Session<V::Rules>, action: Option<Move<V>>) -> &mut Animation<V::Rules> {
        self.now.shown.insert(Animation::new::<V>(Situation::of(session).preview(action)))
    }

    /// Adds tonight's score and the new ratings to a game that has just ended.
    pub fn show_results(&mut self, ledger: &Ledger, session: &Session<V::Rules>) {
        if let Some(ending) = &mut self.now.ending {
            ending.add_results::<V>(ledger, session.game());
        }
    }

    /// What a character has to say, once the move that it is about has been seen.
    pub fn take_remark(&mut self) -> Option<String> {
        let remark = if self.trailing.is_none() { self.talk.take() } else { None };
        if self.habits.talk { remark } else { None }
    }

    /// Lets a frame pass, and says whether the picture changed.
    pub fn tick(&mut self, session: &mut Session<V::Rules>) -> bool {
        if self.proposed.is_some() {
            return false;
        }
        let (now, speed) = (&mut self.now, self.habits.speed);
        let is_preparing = matches!(now.throw, Throw::Tumbling(_)) || self.trailing.is_some();
        now.age = now.age.saturating_add(1);
        if let Throw::Tumbling(frames) = now.throw {
            now.throw = if frames > 1 { Throw::Tumbling(frames - 1) } else { Throw::Landed };
        }
        let mut changed = is_preparing | (now.age == window::PATIENCE);
        changed |= now.view.animate(speed.stride(), &mut self.cues) | now.hints.collect();
        if let Some(motion) = &mut self.trailing
            && !motion.advance(speed, &mut self.cues)
        {
            self.trailing = None;
        }
        if is_preparing {
            return changed;
        }
        if std::mem::take(&mut now.must_call) && (now.shown.is_none() || now.throw == Throw::InHand) {
            self.cues.push(Cue::YourTurn);
        }
        if let Some(ending) = &mut now.ending {
            changed |= ending.tick(&mut self.cues);
        }
        if let (Some(motion), Throw::Landed) = (&mut now.shown, now.throw) {
            changed |= motion.advance(speed, &mut self.cues);
            if !self.confirm && motion.has_rested(speed) {
                self.commit(session);
                return true;
            }
        }
        changed
    }

    /// What the game waits for, in a script's words.
    pub fn waiting_for(&self, session: &Session<V::Rules>) -> Option<&'static str> {
        if self.now.throw == Throw::InHand {
            Some("throw")
        } else if self.is_choosing(session) {
            Some(self.now.view.waiting_for())
        } else if self.now.shown.is_some() && self.confirm {
            Some("confirm")
        } else {
            None
        }
    }

    /// The type of the piece that has been selected, as a page of [`TableView::PIECE_HELP`].
    pub fn selected_type(&self) -> Option<usize> {
        self.now.view.selected_type()
    }

    /// Whether a human is putting a move together.
    fn is_choosing(&self, session: &Session<V::Rules>) -> bool {
        *session.awaiting() == Awaiting::Move && self.now.shown.is_none() && self.now.throw != Throw::InHand
    }

    /// Whether a human has a move, or part of one, that is not yet confirmed.
    pub fn has_move_in_hand(&self, session: &Session<V::Rules>) -> bool {
        *session.awaiting() == Awaiting::Move && (self.now.shown.is_some() || self.now.view.has_begun())
    }

    /// Plays the turn that is shown.
    fn commit(&mut self, session: &mut Session<V::Rules>) {
        let Some(motion) = self.now.shown.take() else { return };
        match (session.awaiting(), motion.played.action) {
            (Awaiting::Move, Some(action)) => session.play(action).expect("only a legal move is shown"),
            _ => session.proceed(),
        }
        self.trailing = (!motion.has_arrived()).then_some(motion);
    }
}
