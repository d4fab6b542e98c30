//! Looking ahead: expectimax, in which every seat plays for itself and only its likeliest moves are followed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::judge::{Breadth, Judge, Verdict};
use crate::barricade::rules::{Move, Position};
use crate::game::{Die, PerSeat, Rules};

/// The winning chance that a player gives up to be one step nearer home. Without it, one who is sure to win or to
/// lose would have no reason to go on.
const HASTE: f32 = 0.0001;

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

/// What a position is worth to each seat.
type Worth = PerSeat<f32>;

pub struct Search<'a> {
    pub judge: Judge<'a>,
    limits: Limits<'a>,
    /// The effort of one verdict.
    price: usize,
    verdicts: usize,
    /// One list serves every node, since a node is done with it before it looks deeper.
    moves: Vec<Move>,
}

impl<'a> Search<'a> {
    pub fn new(judge: Judge<'a>, limits: Limits<'a>) -> Self {
        let price = judge.rules.pawns().0.map(usize::from).iter().sum::<usize>().max(4);
        Search { judge, limits, price, verdicts: 0, moves: Vec::with_capacity(1024) }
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
        self.judge.shortlist(position, die, Breadth::Wide, &mut self.moves);
        let mut rated: Vec<Rated> = self.moves.iter().map(|&action| Rated { action, worth: f32::MIN }).collect();
        for depth in 1..=self.limits.depth {
            if rated.len() < 2 {
                break;
            }
            // The best so far is looked at first, so an unfinished round still says which of those it saw is best.
            let mut seen = 0;
            while let Some(Rated { action, worth }) = rated.get_mut(seen)
                && let Ok(deeper) = self.worth(&self.judge.rules.after(position, Some(*action)), depth - 1)
            {
                *worth = deeper[position.to_move];
                seen += 1;
            }
            rated[..seen].sort_by(|a, b| b.worth.total_cmp(&a.worth));
            if seen < rated.len() {
                break;
            }
            narrow_down(&mut rated, FUNNEL[(depth - 1).min(FUNNEL.len() - 1)]);
        }
        rated.first().map(|best| best.action)
    }

    /// The mean over all the rolls of the next `depth` turns.
    pub fn worth(&mut self, position: &Position, depth: usize) -> Result<Worth, Stopped> {
        if depth == 0 || position.winner.is_some() {
            let Verdict { chances, work } = self.verdict(position)?;
            return Ok(PerSeat::from_fn(|seat| chances[seat] - HASTE * work[seat]));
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

/// Keeps the first of the sorted moves. No step may fill more than half the places with its stone's fields.
fn narrow_down(rated: &mut Vec<Rated>, (places, margin): (usize, f32)) {
    let mut kept = 0;
    for index in 0..rated.len() {
        let Rated { action, worth } = rated[index];
        let alike =
            rated[..kept].iter().filter(|other| (other.action.from, other.action.to) == (action.from, action.to));
        if kept < places && rated[0].worth - worth <= margin && alike.count() < (places / 2).max(3) {
            rated.swap(kept, index);
            kept += 1;
        }
    }
    rated.truncate(kept);
}
