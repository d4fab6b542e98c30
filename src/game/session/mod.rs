//! A game being played, with no window: whose answer it waits for, what may be undone, and what has happened.
//!
//! Nothing here blocks. A seat that is not played here is asked, and [`Session::poll`] looks whether it has answered.

#[cfg(test)]
mod tests;

use super::{Aids, Comment, Date, Dice, Ending, Entrant, Fault, Game, Illegal, PerSeat, Reply, Rules, Seat};

/// Whoever plays a seat other than by this program's mouse, and answers when it can.
pub trait Occupant<R: Rules> {
    /// Withdraws any earlier question. It is asked only when it has a move.
    fn ask(&mut self, game: &Game<R>, roll: R::Roll);

    /// The answer to the last question, once.
    fn answer(&mut self) -> Option<Result<Reply<R::Move>, Fault>>;

    fn withdraw(&mut self);

    /// No question will come for some time, so it can let go of whatever it holds.
    fn leave(&mut self) {
        self.withdraw();
    }
}

/// What the people at the table are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    pub undo: bool,
    pub hints: bool,
}

impl Policy {
    pub const LENIENT: Policy = Policy { undo: true, hints: true };
}

/// What the game waits for.
#[derive(Clone, Debug, PartialEq)]
pub enum Awaiting<M> {
    /// Dice that are thrown elsewhere.
    Roll,
    /// [`Session::play`], by whoever is at the mouse.
    Move,
    /// The occupant of the seat to move.
    Answer,
    /// [`Session::proceed`], with an occupant's move or with anybody's skip, so that it can be shown first.
    Proceed(Option<Reply<M>>),
    /// [`Session::answer_resignation`], by the person to whom an occupant offers it. The reply has its move otherwise.
    Resignation(Reply<M>),
    /// Another occupant, since this one gave no move.
    StandIn(Fault),
    /// The game is over, or adjourned.
    Nothing,
}

/// What listeners are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A turn has been played, which makes so many.
    Turn(usize),
    /// The roll that was awaited has come.
    Rolled,
    /// The game has gone back, or forwards again.
    Jumped,
    /// This seat has changed hands.
    Reseated(Seat),
    /// The game has used one more kind of aid.
    Aided,
    Ended,
}

pub struct Session<R: Rules> {
    game: Game<R>,
    dice: Box<dyn Dice<R::Roll>>,
    roll: R::Roll,
    /// `None` is played here.
    occupants: PerSeat<Option<Box<dyn Occupant<R>>>>,
    policy: Policy,
    awaiting: Awaiting<R::Move>,
    /// The game before an undo, while it has gone the same way since.
    undone: Option<Game<R>>,
    /// A computer's resignation has been declined or undone, so the game is to be played out.
    refuses_resignations: bool,
    events: Vec<Event>,
    /// Whether the time of the game's end is noted. A script's records must be the same on every run.
    pub notes_time: bool,
}

impl<R: Rules> Session<R> {
    /// Makes a session that is adjourned until [`Session::resume`].
    pub fn new(
        game: Game<R>,
        mut dice: Box<dyn Dice<R::Roll>>,
        occupants: PerSeat<Option<Box<dyn Occupant<R>>>>,
        policy: Policy,
    ) -> Self {
        let roll = dice.roll(game.turns().len());
        Session {
            game,
            dice,
            roll,
            occupants,
            policy,
            awaiting: Awaiting::Nothing,
            undone: None,
            refuses_resignations: false,
            events: Vec::new(),
            notes_time: false,
        }
    }

    pub fn game(&self) -> &Game<R> {
        &self.game
    }

    /// The roll of the turn that is being played.
    pub fn roll(&self) -> R::Roll {
        self.roll
    }

    pub fn awaiting(&self) -> &Awaiting<R::Move> {
        &self.awaiting
    }

    /// Whether `seat` is played at this program's mouse.
    pub fn is_here(&self, seat: Seat) -> bool {
        self.occupants[seat].is_none()
    }

    /// What has happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn resume(&mut self) {
        self.begin_turn();
    }

    /// Stops all thinking, and lets the occupants go.
    pub fn adjourn(&mut self) {
        self.occupants.0.iter_mut().flatten().for_each(|occupant| occupant.leave());
        self.awaiting = Awaiting::Nothing;
    }

    fn begin_turn(&mut self) {
        self.occupants.0.iter_mut().flatten().for_each(|occupant| occupant.withdraw());
        self.roll = self.dice.roll(self.game.turns().len());
        self.awaiting = if self.game.outcome().is_some() {
            Awaiting::Nothing
        } else if !self.dice.is_ready(self.game.turns().len()) {
            Awaiting::Roll
        } else if !self.game.can_move(self.roll) {
            Awaiting::Proceed(None)
        } else if let Some(occupant) = &mut self.occupants[self.game.to_move()] {
            occupant.ask(&self.game, self.roll);
            Awaiting::Answer
        } else {
            Awaiting::Move
        };
        self.poll();
    }

    /// Looks for the answer that is awaited, and says whether it had come.
    pub fn poll(&mut self) -> bool {
        if self.awaiting == Awaiting::Roll && self.dice.is_ready(self.game.turns().len()) {
            self.events.push(Event::Rolled);
            self.begin_turn();
            return true;
        }
        let (Awaiting::Answer, Some(occupant)) = (&self.awaiting, &mut self.occupants[self.game.to_move()]) else {
            return false;
        };
        self.awaiting = match occupant.answer() {
            None => return false,
            Some(Err(fault)) => Awaiting::StandIn(fault),
            Some(Ok(reply)) => match self.game.check(self.roll, Some(reply.action)) {
                Ok(()) if reply.resigns && self.game.can_resign() && !self.refuses_resignations => {
                    Awaiting::Resignation(reply)
                }
                Ok(()) => Awaiting::Proceed(Some(reply)),
                Err(why) => Awaiting::StandIn(Fault(format!("moved illegally: {why}"))),
            },
        };
        // Between computers there is nobody to ask.
        if !self.game.rules().seats().into_iter().any(|seat| self.is_here(seat)) {
            self.answer_resignation(true);
        }
        true
    }

    /// Ends the game by the resignation that is offered, if one is, or else has it played out to its end.
    pub fn answer_resignation(&mut self, is_accepted: bool) {
        let Awaiting::Resignation(reply) = self.awaiting.clone() else { return };
        if is_accepted {
            let seat = self.game.to_move();
            if let Some(comment) = reply.comment {
                self.game.comment(Comment::said(0, seat, &comment));
            }
            self.resign(seat);
        } else {
            self.refuses_resignations = true;
            self.awaiting = Awaiting::Proceed(Some(reply));
        }
    }

    /// Makes the move of a seat that is played here.
    pub fn play(&mut self, action: R::Move) -> Result<(), Illegal> {
        if self.awaiting != Awaiting::Move {
            return Err(Illegal("it is not your move".into()));
        }
        let (seat, is_first_move) = (self.game.to_move(), self.game.turns().is_empty());
        self.game.play(self.roll, Some(action))?;
        // The record is not to credit this move to a player who is absent.
        if !self.game.entrants[seat].is_human() {
            self.credit(seat, Entrant::HUMAN, !is_first_move);
        }
        self.after_turn();
        Ok(())
    }

    /// Plays the turn that waits for this, if one does.
    pub fn proceed(&mut self) {
        let Awaiting::Proceed(reply) = self.awaiting.clone() else { return };
        let seat = self.game.to_move();
        self.game.play(self.roll, reply.as_ref().map(|reply| reply.action)).expect("it was checked when it came");
        if let Some(comment) = reply.and_then(|reply| reply.comment) {
            self.game.comment(Comment::said(0, seat, &comment));
        }
        self.after_turn();
    }

    fn after_turn(&mut self) {
        let turns = self.game.turns();
        if self.undone.as_ref().is_some_and(|undone| undone.turns().get(turns.len() - 1) != turns.last()) {
            self.undone = None;
        }
        self.events.push(Event::Turn(turns.len()));
        self.announce_end();
        self.begin_turn();
    }

    fn announce_end(&mut self) {
        if self.game.outcome().is_some() {
            if self.notes_time {
                self.game.ended = Some(Date::now());
            }
            self.events.push(Event::Ended);
        }
    }

    /// Ends the game by other means than the rules.
    pub fn end(&mut self, ending: Ending) -> Result<(), Illegal> {
        self.game.end(ending)?;
        self.undone = None;
        self.announce_end();
        self.begin_turn();
        Ok(())
    }

    /// It does nothing unless the game [`Game::can_resign`].
    pub fn resign(&mut self, seat: Seat) {
        if self.game.can_resign() {
            self.end(Ending::Resigned(seat)).expect("the game was still open");
        }
    }

    /// Gives a seat to somebody else, or asks a fresh occupant for the same entrant.
    pub fn hand_over(&mut self, seat: Seat, entrant: Entrant, occupant: Option<Box<dyn Occupant<R>>>) {
        let was_over = self.game.outcome().is_some();
        self.occupants[seat] = occupant;
        // Anybody may take the seat of a person without a name, so losing the name is a change of hands already.
        let held = &self.game.entrants[seat];
        let loses_name = held.is_human() && held.name.is_some() && entrant.name.is_none();
        let is_substitute = self.game.is_substitute(seat, &entrant) || loses_name && !self.game.turns().is_empty();
        self.credit(seat, entrant, is_substitute);
        // At the turn limit, who sits at any seat decides whether the game is drawn.
        if !was_over {
            self.announce_end();
        }
        if seat == self.game.to_move() || was_over != self.game.outcome().is_some() {
            self.begin_turn();
        }
    }

    fn credit(&mut self, seat: Seat, entrant: Entrant, is_substitute: bool) {
        self.game.entrants[seat] = entrant;
        self.events.push(Event::Reseated(seat));
        if is_substitute {
            self.use_aid(Aids::SUBSTITUTES);
        }
    }

    pub fn use_aid(&mut self, aid: Aids) {
        if !self.game.aids.contains(aid) {
            self.game.aids |= aid;
            self.events.push(Event::Aided);
        }
    }

    pub fn comment(&mut self, comment: Comment) {
        self.game.comment(comment);
    }

    /// Takes over the players and comments of the game that this session follows, which is played elsewhere.
    pub fn sync_notes(&mut self, ahead: &Game<R>) {
        self.game.copy_notes(ahead);
    }

    pub fn set_policy(&mut self, policy: Policy) {
        self.policy = policy;
    }

    pub fn may_hint(&self) -> bool {
        self.policy.hints && self.awaiting == Awaiting::Move
    }

    /// Notes that the seat to move takes a hint, and says whether it may.
    pub fn take_hint(&mut self) -> bool {
        if self.may_hint() {
            self.use_aid(Aids::HINTS);
        }
        self.may_hint()
    }

    /// Where an undo leads: to before a resignation or the like, or else to the last choice that was made here.
    fn undo_point(&self) -> Option<usize> {
        // Asking first spares a game among computers a search of all its turns in every frame.
        if !self.policy.undo || !self.game.rules().seats().into_iter().any(|seat| self.is_here(seat)) {
            None
        } else if self.game.ending().is_some() {
            Some(self.game.turns().len())
        } else {
            self.game.last_choice(|seat| self.is_here(seat))
        }
    }

    pub fn can_undo(&self) -> bool {
        self.undo_point().is_some()
    }

    pub fn undo(&mut self) {
        if let Some(turns) = self.undo_point() {
            self.rewind(turns);
        }
    }

    /// Goes back to just after so many `turns`, if the policy allows. Redo leads forwards again.
    pub fn rewind(&mut self, turns: usize) {
        if !self.policy.undo || turns >= self.game.turns().len() && self.game.ending().is_none() {
            return;
        }
        if self.undone.is_none() {
            self.undone = Some(self.game.clone());
        }
        self.refuses_resignations |= matches!(self.game.ending(), Some(&Ending::Resigned(seat)) if !self.is_here(seat));
        self.game.rewind(turns.min(self.game.turns().len()));
        self.use_aid(Aids::UNDO);
        self.events.push(Event::Jumped);
        self.begin_turn();
    }

    /// Lets Redo lead on to a later state of the same game.
    pub fn set_future(&mut self, future: Option<Game<R>>) {
        self.undone = future.filter(|future| future.continues(&self.game));
    }

    pub fn can_redo(&self) -> bool {
        self.undone.as_ref().is_some_and(|undone| undone.turns().len() > self.game.turns().len())
    }

    /// Goes forwards to the next choice that was made here, or as far as the game had come.
    pub fn redo(&mut self) {
        let (true, Some(undone)) = (self.can_redo(), &self.undone) else { return };
        let is_choice = |turn: &super::Turn<R>| self.occupants[turn.seat].is_none() && turn.action.is_some();
        let ahead = &undone.turns()[self.game.turns().len()..];
        let count = 1 + ahead[1..].iter().take_while(|turn| !is_choice(turn)).count();
        for turn in &ahead[..count] {
            self.game.play(turn.roll, turn.action).expect("a turn that was legal once is legal again");
            for comment in undone.comments_after(self.game.turns().len()) {
                if !undone.is_talk(comment) {
                    self.game.comment(comment.clone());
                }
            }
        }
        self.events.push(Event::Jumped);
        self.announce_end();
        self.begin_turn();
    }
}
