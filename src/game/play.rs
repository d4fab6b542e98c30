//! A game: a start position, and turns that carry their rolls.

use std::sync::Arc;

use super::{Aids, Comment, Date, Ending, Entrant, GameId, Illegal, Outcome, PerSeat, Role, Rules, Seat};

/// A game that computers alone play is drawn after this many turns.
pub const TURN_LIMIT: usize = 10_000;

/// One position in this many is kept, so that any other is quickly replayed and a long game stays small.
const CHECKPOINT: usize = 32;

/// A turn that has been played.
#[derive(Debug, PartialEq)]
pub struct Turn<R: Rules> {
    pub seat: Seat,
    pub roll: R::Roll,
    /// `None` is a skip.
    pub action: Option<R::Move>,
}

/// Humans, computers and records all move by [`Game::play`].
#[derive(Clone, Debug, PartialEq)]
pub struct Game<R: Rules> {
    /// Seats may change hands at any time. Those that take no part are ignored.
    pub entrants: PerSeat<Entrant>,
    /// The id that its record states. See [`Game::id`].
    pub stated_id: Option<GameId>,
    /// When it began.
    pub date: Option<Date>,
    pub ended: Option<Date>,
    /// On a guest's machine, the seat that is played there. Otherwise every seat but the guests' is played here.
    pub guest_seat: Option<Seat>,
    pub aids: Aids,
    rules: Arc<R>,
    seed: Option<u64>,
    turns: Vec<Turn<R>>,
    /// In the order of the turns.
    comments: Vec<Comment>,
    ending: Option<Ending>,
    /// The first is the start.
    checkpoints: Vec<R::Position>,
    position: R::Position,
}

impl<R: Rules> Game<R> {
    /// A game whose start and rolls follow from `seed`.
    pub fn new(rules: Arc<R>, entrants: PerSeat<Entrant>, seed: u64) -> Self {
        let start = rules.start(seed);
        Game::from_position(rules, entrants, start, Some(seed))
    }

    /// Without a `seed`, nobody can check the rolls.
    pub fn from_position(rules: Arc<R>, entrants: PerSeat<Entrant>, start: R::Position, seed: Option<u64>) -> Self {
        Game {
            entrants,
            stated_id: None,
            date: None,
            ended: None,
            guest_seat: None,
            aids: Aids::empty(),
            rules,
            seed,
            turns: Vec::new(),
            comments: Vec::new(),
            ending: None,
            checkpoints: vec![start.clone()],
            position: start,
        }
    }

    pub fn rules(&self) -> &Arc<R> {
        &self.rules
    }

    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    pub fn start(&self) -> &R::Position {
        &self.checkpoints[0]
    }

    pub fn turns(&self) -> &[Turn<R>] {
        &self.turns
    }

    pub fn comments(&self) -> &[Comment] {
        &self.comments
    }

    /// Those that were made when so many `turns` had been played.
    pub fn comments_after(&self, turns: usize) -> &[Comment] {
        let later = &self.comments[self.comments.partition_point(|comment| comment.after < turns)..];
        &later[..later.partition_point(|comment| comment.after == turns)]
    }

    /// The digits of the host's commitment to its dice, if this is a network game.
    pub fn commitment(&self) -> Option<&str> {
        self.comments_after(0).iter().find(|comment| comment.seat.is_none())?.text.strip_prefix(Comment::COMMITMENT)
    }

    /// Whether `seat` is played at the machine that holds this copy of the game.
    pub fn is_played_here(&self, seat: Seat) -> bool {
        let is_guest = |seat: Seat| self.entrants[seat].role == Role::Guest;
        self.guest_seat.filter(|&own| is_guest(own)).map_or(!is_guest(seat), |own| own == seat)
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub fn position(&self) -> &R::Position {
        &self.position
    }

    /// The position after so many of the `turns`.
    pub fn position_after(&self, turns: usize) -> R::Position {
        let since = &self.turns[turns - turns % CHECKPOINT..turns];
        let checkpoint = self.checkpoints[turns / CHECKPOINT].clone();
        since.iter().fold(checkpoint, |position, turn| self.rules.after(&position, turn.action))
    }

    pub fn to_move(&self) -> Seat {
        self.rules.to_move(&self.position)
    }

    pub fn can_move(&self, roll: R::Roll) -> bool {
        self.rules.can_move(&self.position, roll)
    }

    /// Whether `entrant` would take over a game that somebody else has begun in `seat`.
    pub fn is_substitute(&self, seat: Seat, entrant: &Entrant) -> bool {
        !self.turns().is_empty() && !entrant.may_be(&self.entrants[seat])
    }

    /// How many turns came before the last one that was no skip, of the seats that are `meant`.
    pub fn last_choice(&self, meant: impl Fn(Seat) -> bool) -> Option<usize> {
        self.turns().iter().rposition(|turn| meant(turn.seat) && turn.action.is_some())
    }

    /// Only in a game of two does one player's giving up leave a winner.
    pub fn can_resign(&self) -> bool {
        self.rules.seats().len() == 2 && self.outcome().is_none()
    }

    pub fn has_human(&self) -> bool {
        self.rules.seats().into_iter().any(|seat| self.entrants[seat].is_human())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.ending {
            Some(Ending::Resigned(loser) | Ending::Forfeited(loser, _)) => match self.rules.seats()[..] {
                [first, second] => Some(Outcome::Won(if loser == first { second } else { first })),
                _ => Some(Outcome::Abandoned),
            },
            Some(Ending::Adjudicated(winner)) => Some(winner.map_or(Outcome::Drawn, Outcome::Won)),
            None if self.turns.len() >= TURN_LIMIT && !self.has_human() => {
                Some(self.rules.outcome(&self.position).unwrap_or(Outcome::Drawn))
            }
            None => self.rules.outcome(&self.position),
        }
    }

    /// Whether the rules allow a move, or with `None` a skip.
    pub fn check(&self, roll: R::Roll, action: Option<R::Move>) -> Result<(), Illegal> {
        if self.ending.is_some() || self.rules.outcome(&self.position).is_some() {
            return Err(Illegal("the game is over".into()));
        }
        match action {
            Some(action) => self.rules.check(&self.position, roll, action),
            None if self.can_move(roll) => Err(Illegal("a player who can move must".into())),
            None => Ok(()),
        }
    }

    /// Plays a turn, if the rules allow it.
    pub fn play(&mut self, roll: R::Roll, action: Option<R::Move>) -> Result<(), Illegal> {
        self.check(roll, action)?;
        self.turns.push(Turn { seat: self.to_move(), roll, action });
        self.position = self.rules.after(&self.position, action);
        if self.turns.len().is_multiple_of(CHECKPOINT) {
            self.checkpoints.push(self.position.clone());
        }
        Ok(())
    }

    /// Adds a comment on the game as it now stands.
    pub fn comment(&mut self, comment: Comment) {
        self.comments.push(Comment { after: self.turns.len(), ..comment });
    }

    /// Takes over who plays and what has been said so far, from a copy that may be further on.
    pub fn copy_notes(&mut self, ahead: &Self) {
        self.entrants = ahead.entrants.clone();
        self.aids |= ahead.aids;
        self.ended = ahead.ended.filter(|_| self.outcome().is_some());
        self.comments =
            ahead.comments.iter().take_while(|comment| comment.after <= self.turns.len()).cloned().collect();
    }

    /// Ends the game, unless it is over.
    pub fn end(&mut self, ending: Ending) -> Result<(), Illegal> {
        if self.outcome().is_some() {
            return Err(Illegal("the game is over".into()));
        }
        self.ending = Some(ending);
        Ok(())
    }

    /// Whether a person said this, rather than a computer about its move.
    pub fn is_talk(&self, comment: &Comment) -> bool {
        comment.seat.is_some_and(|seat| self.entrants[seat].is_human())
    }

    /// Goes back to how the game stood after so many `turns`. What people have said since then is kept.
    pub fn rewind(&mut self, turns: usize) {
        self.position = self.position_after(turns);
        self.turns.truncate(turns);
        self.checkpoints.truncate(turns / CHECKPOINT + 1);
        let later = self.comments.split_off(self.comments.partition_point(|comment| comment.after <= turns));
        for comment in later {
            if self.is_talk(&comment) {
                self.comment(comment);
            }
        }
        self.ending = None;
        self.ended = None;
    }

    /// Whether this is the game `earlier`, at the same turn or a later one.
    pub fn continues(&self, earlier: &Self) -> bool {
        (&self.rules, self.seed, self.start()) == (&earlier.rules, earlier.seed, earlier.start())
            && self.turns.starts_with(&earlier.turns)
    }
}

// Deriving these would demand `R: Copy`, though no `R` is copied.
impl<R: Rules> Clone for Turn<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Rules> Copy for Turn<R> {}
