//! A game in progress.

use std::sync::Arc;

use super::{Dice, Entrant, Illegal, Outcome, PerSeat, Roll, Rules, Seat};

/// A game that computers alone play is drawn after this many turns.
pub const TURN_LIMIT: usize = 10_000;

/// A turn that has been played.
#[derive(Debug, PartialEq)]
pub struct Turn<R: Rules> {
    pub seat: Seat,
    pub roll: R::Roll,
    /// `None` is a skip.
    pub action: Option<R::Move>,
}

/// A setup, a seed and the turns so far. Humans, computers and records all move by [`Game::play`].
#[derive(Debug)]
pub struct Game<R: Rules> {
    /// Seats may change hands at any time. Those that take no part are ignored.
    pub entrants: PerSeat<Entrant>,
    rules: Arc<R>,
    seed: u64,
    turns: Vec<Turn<R>>,
    position: R::Position,
    roll: R::Roll,
    dice: Dice,
}

impl<R: Rules> Game<R> {
    pub fn new(rules: Arc<R>, entrants: PerSeat<Entrant>, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let roll = R::Roll::draw(&mut dice);
        Game { entrants, position: rules.start(seed), rules, seed, turns: Vec::new(), roll, dice }
    }

    pub fn rules(&self) -> &Arc<R> {
        &self.rules
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn turns(&self) -> &[Turn<R>] {
        &self.turns
    }

    pub fn position(&self) -> &R::Position {
        &self.position
    }

    /// The roll of the turn that is being played.
    pub fn roll(&self) -> R::Roll {
        self.roll
    }

    pub fn to_move(&self) -> Seat {
        self.rules.to_move(&self.position)
    }

    pub fn can_move(&self) -> bool {
        self.rules.can_move(&self.position, self.roll)
    }

    pub fn has_human(&self) -> bool {
        self.rules.seats().into_iter().any(|seat| self.entrants[seat].is_human())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let out_of_turns = || self.turns.len() >= TURN_LIMIT && !self.has_human();
        self.rules.outcome(&self.position).or_else(|| out_of_turns().then_some(Outcome::Drawn))
    }

    /// Plays a move, or with `None` a skip, if the rules allow it.
    pub fn play(&mut self, action: Option<R::Move>) -> Result<(), Illegal> {
        match action {
            _ if self.rules.outcome(&self.position).is_some() => return Err(Illegal("the game is over".into())),
            Some(action) => self.rules.check(&self.position, self.roll, action)?,
            None if self.can_move() => return Err(Illegal("a player who can move must".into())),
            None => {}
        }
        self.advance(action);
        Ok(())
    }

    /// This game as it stood after `turns` turns. Positions are replayed rather than kept, so a long game stays small.
    pub fn rewound(&self, turns: usize) -> Self {
        let mut game = Game::new(self.rules.clone(), self.entrants.clone(), self.seed);
        self.turns.iter().take(turns).for_each(|turn| game.advance(turn.action));
        game
    }

    /// The same game, with humans in place of outside players.
    pub fn without_commands(self) -> Self {
        Game { entrants: PerSeat(self.entrants.0.map(Entrant::without_command)), ..self }
    }

    /// Whether this is the game `earlier`, at the same turn or a later one.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.rules == earlier.rules && self.seed == earlier.seed && self.turns.starts_with(&earlier.turns)
    }

    fn advance(&mut self, action: Option<R::Move>) {
        self.turns.push(Turn { seat: self.to_move(), roll: self.roll, action });
        self.position = self.rules.after(&self.position, action);
        self.roll = R::Roll::draw(&mut self.dice);
    }
}

// Deriving these would demand `R: Clone`, though no `R` is cloned.
impl<R: Rules> Clone for Turn<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Rules> Copy for Turn<R> {}

impl<R: Rules> Clone for Game<R> {
    fn clone(&self) -> Self {
        Game {
            entrants: self.entrants.clone(),
            rules: self.rules.clone(),
            turns: self.turns.clone(),
            position: self.position.clone(),
            dice: self.dice.clone(),
            ..*self
        }
    }
}
