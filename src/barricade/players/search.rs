//! Looking ahead: expectimax, in which every seat plays for itself and only its likeliest moves are followed.

use std::cmp;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::judge::{Breadth, Judge, Verdict};
use crate::barricade::rules::{Move, Position};
use crate::game::{Die, PerSeat, Rules};

/// The winning chance that a player gives up to be one step nearer home. Without it, one who is sure to win or to
/// lose would have no reason to go on.
const HASTE: f32 = 0.0001;

/// At a fuller table it pays everyone to gang up on the leader, and it takes more haste to keep games short.
const HASTE_IN_COMPANY: f32 = 0.0004;

/// For a look two, three, four and more turns deep: how many moves stay in the running, and how far behind the best.
const FUNNEL: [(usize, f32); 4] = [(12, 0.08), (6, 0.04), (3, 0.02), (2, 0.01)];

/// A reply is followed as well as the best one if it looks less than this much worse.
const CLOSE_CALL: f32 = 0.01;

/// When a search must end.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// Turns to look ahead, the player's own included.
    pub depth: usize,
    /// Verdicts times pawns, which is a repeatable measure of time.
    pub effort: usize,
    pub deadline: Option<Instant>,
    pub withdrawn: &'a AtomicBool,
}

/// The search met one of its [`Limits`].
pub struct Stopped;

/// A move and its worth to the mover.
#[derive(Clone, Copy)]
struct Rated {
    action: Move,
    worth: f32,
}

impl Rated {
    fn unseen(action: Move) -> Rated {
        Rated { action, worth: f32::MIN }
    }

    fn step(&self) -> Move {
        Move { stone: None, ..self.action }
    }

    fn best_first(a: &Rated, b: &Rated) -> cmp::Ordering {
        b.worth.total_cmp(&a.worth)
    }
}

/// What a position is worth to each seat.
type Worth = PerSeat<f32>;

pub struct Search<'a> {
    pub judge: Judge<'a>,
    limits: Limits<'a>,
    /// The effort of one verdict.
    price: usize,
    verdicts: usize,
    haste: f32,
    /// One list serves every node, since a node is done with it before it looks deeper. So no node allocates.
    moves: Vec<Move>,
}

impl<'a> Search<'a> {
    pub fn new(judge: Judge<'a>, limits: Limits<'a>) -> Self {
        let price = judge.rules.pawns().0.map(usize::from).iter().sum::<usize>().max(4);
        let haste = if judge.rules.seats().len() > 2 { HASTE_IN_COMPANY } else { HASTE };
        Search { judge, limits, price, verdicts: 0, haste, moves: Vec::with_capacity(1024) }
    }

    pub fn verdict(&mut self, position: &Position) -> Result<Verdict, Stopped> {
        let Limits { effort, deadline, withdrawn, .. } = self.limits;
        self.verdicts += 1;
        let is_late = || self.verdicts.is_multiple_of(8) && deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if self.verdicts > effort / self.price || withdrawn.load(Ordering::Relaxed) || is_late() {
            return Err(Stopped);
        }
        Ok(self.judge.verdict(position))
    }

    /// The best move found within the limits, or `None` if there is no move.
    pub fn best_move(&mut self, position: &Position, die: Die) -> Option<Move> {
        self.judge.shortlist(position, die, Breadth::Narrow, &mut self.moves);
        let mut rated: Vec<Rated> = self.moves.iter().copied().map(Rated::unseen).collect();
        // Being stopped is how most searches end, and leaves the best so far in front.
        let _ = self.deepen(position, die, &mut rated);
        rated.first().map(|best| best.action)
    }

    fn deepen(&mut self, position: &Position, die: Die, rated: &mut Vec<Rated>) -> Result<(), Stopped> {
        self.rate(position, rated, 1)?;
        self.widen(position, die, rated)?;
        for depth in 2..=self.limits.depth {
            narrow_down(rated, FUNNEL[(depth - 2).min(FUNNEL.len() - 1)]);
            if rated.len() < 2 {
                break;
            }
            self.rate(position, rated, depth)?;
        }
        Ok(())
    }

    /// Looks `depth` turns ahead and sorts. The best so far is looked at first, so if the search is stopped, the best
    /// of those that were seen is still the move to make.
    fn rate(&mut self, position: &Position, rated: &mut [Rated], depth: usize) -> Result<(), Stopped> {
        let mut seen = 0;
        let result = rated.iter_mut().try_for_each(|Rated { action, worth }| {
            *worth = self.worth(&self.judge.rules.after(position, Some(*action)), depth - 1)?[position.to_move];
            seen += 1;
            Ok(())
        });
        rated[..seen].sort_by(Rated::best_first);
        result
    }

    /// Adds the steps that the narrow list left out, and more fields for the stones of the best steps that lift one.
    fn widen(&mut self, position: &Position, die: Die, rated: &mut Vec<Rated>) -> Result<(), Stopped> {
        let mut lifts = rated.iter().filter(|rated| rated.action.stone.is_some()).map(Rated::step);
        let best = lifts.next();
        let promising = [best, lifts.find(|&step| Some(step) != best)];
        self.judge.shortlist(position, die, Breadth::Wide, &mut self.moves);
        let all = self.moves.iter().copied().map(Rated::unseen);
        let mut more: Vec<Rated> = all
            .filter(|new| new.action.stone.is_none() || promising.contains(&Some(new.step())))
            .filter(|new| rated.iter().all(|old| old.action != new.action))
            .collect();
        let result = self.rate(position, &mut more, 1);
        rated.append(&mut more);
        rated.sort_by(Rated::best_first);
        result
    }

    /// The mean over all the rolls of the next `depth` turns.
    pub fn worth(&mut self, position: &Position, depth: usize) -> Result<Worth, Stopped> {
        if depth == 0 || position.winner.is_some() {
            let Verdict { chances, work } = self.verdict(position)?;
            return Ok(PerSeat::from_fn(|seat| chances[seat] - self.haste * work[seat]));
        }
        let mut sum = Worth::default();
        for die in Die::ALL {
            let worth = self.worth_of_roll(position, die, depth)?;
            sum = PerSeat::from_fn(|seat| sum[seat] + worth[seat]);
        }
        Ok(PerSeat(sum.0.map(|sum| sum / 6.0)))
    }

    /// What comes of the mover's best use of this roll, `depth` turns ahead.
    pub fn worth_of_roll(&mut self, position: &Position, die: Die, depth: usize) -> Result<Worth, Stopped> {
        let (rules, mover) = (self.judge.rules, position.to_move);
        self.judge.shortlist(position, die, Breadth::Narrow, &mut self.moves);
        if self.moves.len() < 2 {
            return self.worth(&rules.after(position, self.moves.first().copied()), depth - 1);
        }
        let mut best = (self.moves[0], PerSeat([f32::MIN; 4]));
        let mut second = best;
        for index in 0..self.moves.len() {
            let action = self.moves[index];
            let worth = self.worth(&rules.after(position, Some(action)), 0)?;
            if worth[mover] > best.1[mover] {
                second = std::mem::replace(&mut best, (action, worth));
            } else if worth[mover] > second.1[mover] {
                second = (action, worth);
            }
        }
        if depth == 1 {
            return Ok(best.1);
        }
        let worth = self.worth(&rules.after(position, Some(best.0)), depth - 1)?;
        if best.1[mover] - second.1[mover] >= CLOSE_CALL {
            return Ok(worth);
        }
        let other = self.worth(&rules.after(position, Some(second.0)), depth - 1)?;
        Ok(if other[mover] > worth[mover] { other } else { worth })
    }
}

/// Keeps the first of the sorted moves. While there are many places, one step's stone may fill only half of them.
fn narrow_down(rated: &mut Vec<Rated>, (places, margin): (usize, f32)) {
    let mut kept = 0;
    for index in 0..rated.len() {
        let alike = rated[..kept].iter().filter(|other| other.step() == rated[index].step());
        if kept < places && rated[0].worth - rated[index].worth <= margin && alike.count() < (places / 2).max(3) {
            rated.swap(kept, index);
            kept += 1;
        }
    }
    rated.truncate(kept);
}
