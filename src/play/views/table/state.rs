//! The table's state, and how it advances from frame to frame.

use super::ending::EndPanel;
use super::hints::Hints;
use super::talk::Talk;
use crate::audio::Cue;
use crate::game::session::{Awaiting, Event};
use crate::game::{Entrant, Roll, Session};
use crate::graphics::{Cell, Point};
use crate::intuition::Button;
use crate::play::look::{Move, Situation, TableView};
use crate::play::profile::Preferences;
use crate::play::profile::results::Ledger;
use crate::play::views::animation::Animation;

/// The number of frames that a player may think before the pointer becomes a stopwatch. Fewer would make it flicker.
pub const PATIENCE: u32 = 20;

/// Clicks are ignored for this many frames into a person's turn, so that a double click cannot choose a move.
pub const GUARD_FRAMES: u32 = 10;

/// A mouse button that is held down on a piece, which may become a drag.
pub struct Grab<V> {
    pub cell: Cell,
    pub button: Button,
    /// The view with the piece selected. It is applied when the pointer leaves the field, which starts the drag.
    pub holding: Option<V>,
}

impl<V> Grab<V> {
    pub fn is_dragging(&self) -> bool {
        self.holding.is_none()
    }
}

/// The state of the current turn's die.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Throw {
    /// The host has not sent the roll yet.
    Awaited,
    /// The die waits for a person to throw it.
    InHand,
    /// The die tumbles for this many more frames.
    Tumbling(u32),
    Landed,
}

/// The part of the table's state that is reset for every turn.
pub struct Moment<V: TableView> {
    pub view: V,
    /// A move or a skip that is shown, but not yet played.
    pub shown: Option<Animation<V::Rules>>,
    pub hints: Hints<V::Rules>,
    /// The number of frames since the turn began.
    pub age: u32,
    pub throw: Throw,
    /// A message that says why the last click did nothing.
    pub complaint: Option<String>,
    /// The field that the keyboard cursor is on.
    pub cursor: Option<Cell>,
    pub grab: Option<Grab<V>>,
    /// Whether the sound that tells a person it is their turn has yet to be played.
    pub must_call: bool,
    /// Whether the user has been asked to replace a computer that gave no move, or to accept its resignation.
    pub has_asked: bool,
    pub ending: Option<EndPanel>,
}

impl<V: TableView> Moment<V> {
    /// Returns the state for a turn that the game has jumped to: the die has landed, and clicks are accepted at once.
    fn at_rest() -> Self {
        Moment {
            view: V::default(),
            shown: None,
            hints: Hints::default(),
            age: GUARD_FRAMES,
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

/// The table's display and input state. It holds no game state, so its methods take the session as an argument.
pub struct Table<V: TableView> {
    pub preferences: Preferences,
    /// Whether each move waits for a confirming click.
    pub confirm: bool,
    /// The queue of sounds to play.
    pub cues: Vec<Cue>,
    pub(super) now: Moment<V>,
    /// The animation of a move that has already been played, until it finishes.
    pub(super) trailing: Option<Animation<V::Rules>>,
    pub(super) pointer: Option<Point>,
    talk: Talk,
}

impl<V: TableView> Table<V> {
    pub fn new(preferences: Preferences, confirm: bool) -> Self {
        let (now, talk) = (Moment::at_rest(), Talk::default());
        Table { preferences, confirm, cues: Vec::new(), now, trailing: None, pointer: None, talk }
    }

    /// Resets the table to show the session's current turn.
    pub fn show_turn(&mut self, session: &Session<V::Rules>) {
        self.trailing = None;
        self.cues.clear();
        self.begin_turn(session);
        self.now.must_call = false;
        self.show_what_waits(session);
    }

    pub fn handle_event(&mut self, event: Event, session: &Session<V::Rules>) {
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
            Event::Reseated(_) | Event::Aided => {}
        }
    }

    fn begin_turn(&mut self, session: &Session<V::Rules>) {
        let is_open = *session.awaiting() != Awaiting::Nothing;
        let is_here = is_open && session.is_here(session.game().to_move());
        let ending = EndPanel::of::<V>(session.game());
        self.now = Moment { age: 0, must_call: is_here, ending, ..Moment::at_rest() };
        match session.roll().die() {
            _ if *session.awaiting() == Awaiting::Roll => {
                self.now.throw = Throw::Awaited;
                self.now.must_call = false;
            }
            Some(_) if is_here && self.preferences.throw_by_hand => self.now.throw = Throw::InHand,
            Some(_) if is_open => self.throw_die(),
            _ => {}
        }
    }

    pub(super) fn throw_die(&mut self) {
        self.now.throw = Throw::Tumbling(self.preferences.speed.tumble_frames());
        self.cues.push(Cue::Die);
    }

    /// Resets the display of the current turn, without throwing its die again.
    pub fn restart_turn(&mut self, session: &Session<V::Rules>) {
        self.now = Moment { ending: EndPanel::of::<V>(session.game()), ..Moment::at_rest() };
        self.trailing = None;
        self.talk.interrupt();
    }

    /// Starts to show a computer's move or a skipped turn, if the session has one ready.
    pub fn show_what_waits(&mut self, session: &Session<V::Rules>) {
        if let (Awaiting::Proceed(reply), None) = (session.awaiting(), &self.now.shown) {
            self.show(session, reply.as_ref().map(|reply| reply.action));
        }
    }

    pub(super) fn show(&mut self, session: &Session<V::Rules>, action: Option<Move<V>>) -> &mut Animation<V::Rules> {
        self.now.shown.insert(Animation::new::<V>(Situation::of(session).preview(action)))
    }

    /// Adds tonight's score and the new ratings to a game that has just ended.
    pub fn show_results(&mut self, ledger: &Ledger, session: &Session<V::Rules>) {
        if let Some(ending) = &mut self.now.ending {
            ending.add_results::<V>(ledger, session.game());
        }
    }

    /// Returns the sentence that says how the game was won, once there is a winner.
    pub fn story(&self) -> Option<&str> {
        self.now.ending.as_ref()?.story.as_deref()
    }

    /// Returns the entrants of the next game on the ladder, once a person has finished a duel with an opponent.
    pub fn next_duel(&self) -> Option<&[Entrant; 2]> {
        self.now.ending.as_ref().filter(|_| self.trailing.is_none())?.next_duel.as_ref()
    }

    /// Takes the pending remark once the move's animation has finished. The remark is discarded if talk is off.
    pub fn take_remark(&mut self) -> Option<String> {
        let remark = if self.trailing.is_none() { self.talk.take() } else { None };
        if self.preferences.talk { remark } else { None }
    }

    /// Advances one frame. Returns whether a redraw is needed.
    pub fn tick(&mut self, session: &mut Session<V::Rules>) -> bool {
        let (now, speed) = (&mut self.now, self.preferences.speed);
        let is_preparing = matches!(now.throw, Throw::Tumbling(_)) || self.trailing.is_some();
        now.age = now.age.saturating_add(1);
        if let Throw::Tumbling(frames) = now.throw {
            now.throw = if frames > 1 { Throw::Tumbling(frames - 1) } else { Throw::Landed };
        }
        let mut changed = is_preparing | (now.age == PATIENCE);
        changed |= now.view.animate(speed.stride(), &mut self.cues) | now.hints.collect();
        if let Some(animation) = &mut self.trailing
            && !animation.advance(speed, &mut self.cues)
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
        if let (Some(animation), Throw::Landed) = (&mut now.shown, now.throw) {
            changed |= animation.advance(speed, &mut self.cues);
            if !self.confirm && animation.has_rested(speed) {
                self.commit(session);
                return true;
            }
        }
        changed
    }

    /// Returns one word for the input that is expected next, for a script's `status`.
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

    /// Returns the page of [`TableView::PIECE_HELP`] for the selected piece.
    pub fn selected_type(&self) -> Option<usize> {
        self.now.view.selected_type()
    }

    /// Returns whether a person is choosing a move.
    pub(super) fn is_choosing(&self, session: &Session<V::Rules>) -> bool {
        *session.awaiting() == Awaiting::Move && self.now.shown.is_none() && self.now.throw != Throw::InHand
    }

    /// Returns whether a person has entered a move, or part of one, that is not yet confirmed.
    pub fn has_move_in_hand(&self, session: &Session<V::Rules>) -> bool {
        *session.awaiting() == Awaiting::Move && (self.now.shown.is_some() || self.now.view.has_begun())
    }

    /// Plays the turn that is shown.
    pub(super) fn commit(&mut self, session: &mut Session<V::Rules>) {
        let Some(animation) = self.now.shown.take() else { return };
        match (session.awaiting(), animation.played.action) {
            (Awaiting::Move, Some(action)) => session.play(action).expect("only a legal move is shown"),
            _ => session.proceed(),
        }
        self.trailing = (!animation.has_arrived()).then_some(animation);
    }
}
