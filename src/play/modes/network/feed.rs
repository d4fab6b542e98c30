//! Feeds the authoritative network game to the table's own session, which follows it at the local user's pace.

use std::cell::RefCell;
use std::rc::Rc;

use crate::game::session::{Occupant, Policy};
use crate::game::{Dice, Fault, Game, PerSeat, Random, Reply, Roll, Rules, Seat, Session, Turn};

struct Known<R: Rules> {
    turns: Vec<Turn<R>>,
    next: Option<R::Roll>,
    /// The index of the turn that the table's session has reached.
    cursor: usize,
}

/// A copy of the network game's turns. The table's session uses it as its dice, and as the occupant of every seat that
/// no person plays here.
pub struct Feed<R: Rules>(Rc<RefCell<Known<R>>>);

impl<R: Rules> Feed<R> {
    pub fn new() -> Feed<R> {
        Feed(Rc::new(RefCell::new(Known { turns: Vec::new(), next: None, cursor: 0 })))
    }

    /// Copies the turns of `game` and the `next` roll. If `is_continuation`, only the new turns are copied.
    pub fn fill(&self, game: &Game<R>, next: Option<R::Roll>, is_continuation: bool) {
        let known = &mut *self.0.borrow_mut();
        known.turns.truncate(if is_continuation { game.turns().len() } else { 0 });
        known.turns.extend(&game.turns()[known.turns.len()..]);
        known.next = next;
    }

    /// Creates a session that reads from this feed. The session starts adjourned, after the last turn of `game`.
    pub fn session(&self, game: Game<R>, mine: &[Seat], policy: Policy) -> Session<R> {
        let feed = || Box::new(Feed(self.0.clone()));
        let occupants = PerSeat::from_fn(|seat| (!mine.contains(&seat)).then(|| feed() as Box<dyn Occupant<R>>));
        Session::new(game, feed(), occupants, policy)
    }

    fn known_roll(&self, turns: usize) -> Option<R::Roll> {
        let known = self.0.borrow();
        if turns == known.turns.len() { known.next } else { known.turns.get(turns).map(|turn| turn.roll) }
    }
}

impl<R: Rules> Dice<R::Roll> for Feed<R> {
    fn roll(&mut self, turns: usize) -> R::Roll {
        self.0.borrow_mut().cursor = turns;
        self.known_roll(turns).unwrap_or_else(|| R::Roll::draw(&mut Random::new(0)))
    }

    fn is_ready(&self, turns: usize) -> bool {
        self.known_roll(turns).is_some()
    }
}

impl<R: Rules> Occupant<R> for Feed<R> {
    fn ask(&mut self, _: &Game<R>, _: R::Roll) {}

    fn answer(&mut self) -> Option<Result<Reply<R::Move>, Fault>> {
        let known = self.0.borrow();
        Some(Ok(known.turns.get(known.cursor)?.action?.into()))
    }

    fn withdraw(&mut self) {}
}
