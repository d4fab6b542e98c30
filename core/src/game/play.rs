//! The state and history of one game: a start position, and the turns played with their rolls.

use std::sync::Arc;

use super::{Aids, Comment, Date, Ending, Entrant, GameId, Illegal, Outcome, PerSeat, Role, Rules, Seat};

/// The number of turns after which a game with only computer players is drawn.
pub const TURN_LIMIT: usize = 10_000;

/// The number of turns between stored positions. Other positions are replayed quickly, and a long game stays small.
const CHECKPOINT: usize = 32;

/// A turn that has been played.
#[derive(Debug, PartialEq)]
pub struct Turn<R: Rules> {
    pub seat: Seat,
    pub roll: R::Roll,
    /// The move, or `None` for a skip.
    pub action: Option<R::Move>,
}

/// One game: its rules, players, turns and comments. Every move, whether from a person, a computer player or a record,
/// goes through [`Game::play`].
#[derive(Clone, Debug, PartialEq)]
pub struct Game<R: Rules> {
    /// The player in each seat, which may change at any time. Entries for seats that take no part are ignored.
    pub entrants: PerSeat<Entrant>,
    /// The id stated in the game's record, if any. See [`Game::id`].
    pub stated_id: Option<GameId>,
    /// The date on which the game began.
    pub date: Option<Date>,
    pub ended: Option<Date>,
    /// The local seat, if this is a guest's copy of the game. If `None`, every seat except the guests' is local.
    pub guest_seat: Option<Seat>,
    pub aids: Aids,
    rules: Arc<R>,
    seed: Option<u64>,
    turns: Vec<Turn<R>>,
    /// The comments, in turn order.
    comments: Vec<Comment>,
    ending: Option<Ending>,
    /// The position after every `CHECKPOINT` turns, beginning with the start position.
    checkpoints: Vec<R::Position>,
    position: R::Position,
}

impl<R: Rules> Game<R> {
    /// Creates a game whose start position and rolls are derived from `seed`.
    pub fn new(rules: Arc<R>, entrants: PerSeat<Entrant>, seed: u64) -> Self {
        let start = rules.start(seed);
        Game::from_position(rules, entrants, start, Some(seed))
    }

    /// Creates a game from a given start position. Without a `seed`, its rolls cannot be verified.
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

    /// Returns the comments that were made when exactly `turns` turns had been played.
    pub fn comments_after(&self, turns: usize) -> &[Comment] {
        let later = &self.comments[self.comments.partition_point(|comment| comment.after < turns)..];
        &later[..later.partition_point(|comment| comment.after == turns)]
    }

    /// Returns the host's commitment to its dice in hexadecimal, if this is a network game.
    pub fn commitment(&self) -> Option<&str> {
        self.comments_after(0).iter().find(|comment| comment.seat.is_none())?.text.strip_prefix(Comment::COMMITMENT)
    }

    /// Returns whether `seat` is played on the machine that holds this copy of the game.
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

    /// Returns the position after the first `turns` turns.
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

    /// Returns whether `entrant` would take over `seat` from another player in a game that has begun.
    pub fn is_substitute(&self, seat: Seat, entrant: &Entrant) -> bool {
        !self.turns().is_empty() && !entrant.may_be(&self.entrants[seat])
    }

    /// Returns the index of the last turn that was not a skip and was played by a seat that `meant` accepts.
    pub fn last_choice(&self, meant: impl Fn(Seat) -> bool) -> Option<usize> {
        self.turns().iter().rposition(|turn| meant(turn.seat) && turn.action.is_some())
    }

    /// Returns whether a player may resign. That needs an unfinished game of two, since otherwise it leaves no winner.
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

    /// Checks that the rules allow a move, or a skip if `action` is `None`.
    pub fn check(&self, roll: R::Roll, action: Option<R::Move>) -> Result<(), Illegal> {
        if self.ending.is_some() || self.rules.outcome(&self.position).is_some() {
            return Err(Illegal("the game is over".into()));
        }
        match action {
            Some(action) => self.rules.check(&self.position, roll, action),
            None if self.can_move(roll) => Err(Illegal("you must move if you can".into())),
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

    /// Adds a comment after the latest turn, ignoring the comment's own `after`.
    pub fn comment(&mut self, comment: Comment) {
        self.comments.push(Comment { after: self.turns.len(), ..comment });
    }

    /// Copies the players, aids, end date and comments up to the current turn from `ahead`, a copy of this game that
    /// may have more turns.
    pub fn copy_notes(&mut self, ahead: &Self) {
        self.entrants = ahead.entrants.clone();
        self.aids |= ahead.aids;
        self.ended = ahead.ended.filter(|_| self.outcome().is_some());
        self.comments =
            ahead.comments.iter().take_while(|comment| comment.after <= self.turns.len()).cloned().collect();
    }

    /// Ends the game with `ending`. Fails if the game is already over.
    pub fn end(&mut self, ending: Ending) -> Result<(), Illegal> {
        if self.outcome().is_some() {
            return Err(Illegal("the game is over".into()));
        }
        self.ending = Some(ending);
        Ok(())
    }

    /// Returns whether `comment` is a person's chat, rather than a computer player's remark or a note.
    pub fn is_talk(&self, comment: &Comment) -> bool {
        comment.seat.is_some_and(|seat| self.entrants[seat].is_human())
    }

    /// Rewinds the game to its first `turns` turns. People's later chat is kept, and other later comments are dropped.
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

    /// Returns whether this is the same game as `earlier`, at the same turn or a later one.
    pub fn continues(&self, earlier: &Self) -> bool {
        (&self.rules, self.seed, self.start()) == (&earlier.rules, earlier.seed, earlier.start())
            && self.turns.starts_with(&earlier.turns)
    }
}

// Deriving `Clone` and `Copy` would require `R: Copy`, although no `R` is copied.
impl<R: Rules> Clone for Turn<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Rules> Copy for Turn<R> {}
