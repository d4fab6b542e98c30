//! A game in progress, independent of any window: what it is waiting for, its undo and redo state, and its events.
//!
//! Nothing here blocks. A seat's [`Occupant`] is asked for a move, and [`Session::poll`] checks for the answer.

#[cfg(test)]
mod tests;

use super::{Aids, Comment, Date, Dice, Ending, Entrant, Fault, Game, Illegal, PerSeat, Reply, Rules, Seat};

/// An asynchronous source of moves for a seat that the local user does not play, such as a computer player.
pub trait Occupant<R: Rules> {
    /// Asks for a move, withdrawing any earlier question. Called only when there is a legal move.
    fn ask(&mut self, game: &Game<R>, roll: R::Roll);

    /// Takes the answer to the last question, if it is ready. Each answer is returned only once.
    fn answer(&mut self) -> Option<Result<Reply<R::Move>, Fault>>;

    fn withdraw(&mut self);

    /// Tells the occupant that no question will come for some time, so that it can release its resources.
    fn leave(&mut self) {
        self.withdraw();
    }
}

/// The aids that the players are allowed to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    pub undo: bool,
    pub hints: bool,
}

impl Policy {
    pub const LENIENT: Policy = Policy { undo: true, hints: true };
}

/// The input that a session is waiting for.
#[derive(Clone, Debug, PartialEq)]
pub enum Awaiting<M> {
    /// A roll that is not known yet, as in a network game.
    Roll,
    /// The local user's move, through [`Session::play`].
    Move,
    /// An answer from the occupant of the seat to move.
    Answer,
    /// A call to [`Session::proceed`], which plays this reply or, for `None`, a skip. The wait lets the caller show the
    /// turn first.
    Proceed(Option<Reply<M>>),
    /// A call to [`Session::answer_resignation`], because an occupant offers to resign. The reply's move is played if
    /// the offer is declined.
    Resignation(Reply<M>),
    /// A replacement for the occupant of the seat to move, which failed to give a legal move.
    StandIn(Fault),
    /// No input, because the game is over or adjourned.
    Nothing,
}

/// A change in a session, as returned by [`Session::take_events`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A turn has been played. The value is the new number of turns.
    Turn(usize),
    /// The awaited roll has arrived.
    Rolled,
    /// Turns have been undone or redone.
    Jumped,
    /// This seat has changed hands.
    Reseated(Seat),
    /// A kind of aid has been used for the first time in this game.
    Aided,
    Ended,
}

/// Runs a game: rolls the dice, asks each seat for its move, and handles undo, redo and resignations.
pub struct Session<R: Rules> {
    game: Game<R>,
    dice: Box<dyn Dice<R::Roll>>,
    roll: R::Roll,
    /// Each seat's occupant, or `None` if the local user plays the seat.
    occupants: PerSeat<Option<Box<dyn Occupant<R>>>>,
    policy: Policy,
    awaiting: Awaiting<R::Move>,
    /// The game as it was before an undo, kept for redo until a different turn is played.
    undone: Option<Game<R>>,
    /// Whether a computer player's resignation has been declined or undone, so that the game must be played out.
    refuses_resignations: bool,
    events: Vec<Event>,
    /// Whether to record the game's end time. Off for a script without a data folder, so that its records repeat.
    pub notes_time: bool,
}

impl<R: Rules> Session<R> {
    /// Creates a session, which stays adjourned until [`Session::resume`] is called.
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

    /// Returns the roll of the current turn.
    pub fn roll(&self) -> R::Roll {
        self.roll
    }

    pub fn awaiting(&self) -> &Awaiting<R::Move> {
        &self.awaiting
    }

    /// Returns whether the local user plays `seat`.
    pub fn is_here(&self, seat: Seat) -> bool {
        self.occupants[seat].is_none()
    }

    /// Returns the events since the last call, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn resume(&mut self) {
        self.begin_turn();
    }

    /// Pauses the game, and tells all occupants to stop thinking and release their resources.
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

    /// Checks for the awaited roll or answer, and returns whether it has arrived.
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
        // If no seat is played locally, nobody can be asked, so a resignation is accepted at once.
        if !self.game.rules().seats().into_iter().any(|seat| self.is_here(seat)) {
            self.answer_resignation(true);
        }
        true
    }

    /// Accepts or declines the pending resignation, if there is one. After a refusal, the game is played to its end.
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

    /// Plays the local user's move.
    pub fn play(&mut self, action: R::Move) -> Result<(), Illegal> {
        if self.awaiting != Awaiting::Move {
            return Err(Illegal("it is not your move".into()));
        }
        let (seat, is_first_move) = (self.game.to_move(), self.game.turns().is_empty());
        self.game.play(self.roll, Some(action))?;
        // Reassign the seat, so that the record does not credit this move to an absent player.
        if !self.game.entrants[seat].is_human() {
            self.credit(seat, Entrant::HUMAN, !is_first_move);
        }
        self.after_turn();
        Ok(())
    }

    /// Plays the pending move or skip, if the session is in the state [`Awaiting::Proceed`].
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

    /// Ends the game by resignation, forfeit or adjudication.
    pub fn end(&mut self, ending: Ending) -> Result<(), Illegal> {
        self.game.end(ending)?;
        self.undone = None;
        self.announce_end();
        self.begin_turn();
        Ok(())
    }

    /// Resigns for `seat`. Does nothing unless [`Game::can_resign`] is true.
    pub fn resign(&mut self, seat: Seat) {
        if self.game.can_resign() {
            self.end(Ending::Resigned(seat)).expect("the game was still open");
        }
    }

    /// Gives a seat to another entrant, or gives the same entrant a new occupant.
    pub fn hand_over(&mut self, seat: Seat, entrant: Entrant, occupant: Option<Box<dyn Occupant<R>>>) {
        let was_over = self.game.outcome().is_some();
        self.occupants[seat] = occupant;
        // Anybody may take over from a nameless person unnoticed, so removing a name already counts as a substitution.
        let held = &self.game.entrants[seat];
        let loses_name = held.is_human() && held.name.is_some() && entrant.name.is_none();
        let is_substitute = self.game.is_substitute(seat, &entrant) || loses_name && !self.game.turns().is_empty();
        self.credit(seat, entrant, is_substitute);
        // The turn limit applies only to games without people, so changing a player can end or reopen the game.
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

    /// Copies the players and comments from `ahead`, the network game that this session mirrors.
    pub fn sync_notes(&mut self, ahead: &Game<R>) {
        self.game.copy_notes(ahead);
    }

    pub fn set_policy(&mut self, policy: Policy) {
        self.policy = policy;
    }

    pub fn may_hint(&self) -> bool {
        self.policy.hints && self.awaiting == Awaiting::Move
    }

    /// Returns whether the seat to move may take a hint, and if so records that hints were used.
    pub fn take_hint(&mut self) -> bool {
        if self.may_hint() {
            self.use_aid(Aids::HINTS);
        }
        self.may_hint()
    }

    /// Returns the number of turns that an undo would leave. An undo takes back a resignation or other special ending
    /// if there is one, and otherwise the local user's last move.
    fn undo_point(&self) -> Option<usize> {
        // Check for a local seat first, or a game between computers would search all its turns on every frame.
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

    /// Rewinds the game to its first `turns` turns, if the policy allows undo. The removed turns can be redone.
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

    /// Sets the later state of this game that redo leads to. A `future` that does not continue this game is ignored.
    pub fn set_future(&mut self, future: Option<Game<R>>) {
        self.undone = future.filter(|future| future.continues(&self.game));
    }

    pub fn can_redo(&self) -> bool {
        self.undone.as_ref().is_some_and(|undone| undone.turns().len() > self.game.turns().len())
    }

    /// Redoes turns until the local user is next to move, or until no undone turns remain.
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
