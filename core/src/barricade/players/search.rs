//! An expectimax search. Each seat maximises its own result, and only its most promising moves are followed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::evaluator::{Breadth, Evaluation, Evaluator};
use super::transpositions::Transpositions;
use crate::barricade::rules::{Move, Position};
use crate::game::{Die, Rules};

/// Pruning at the root for depths 2, 3, 4, and 5 or more: the number of moves kept, and how far a kept move may be
/// behind the best.
const FUNNEL: [(usize, f32); 4] = [(24, 0.09), (6, 0.04), (3, 0.018), (2, 0.009)];

/// The second-best reply is searched too if its static value is within this margin of the best reply's.
const CLOSE_CALL: f32 = 0.006;

/// The limits at which a search stops.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The number of turns to look ahead, including the player's own.
    pub depth: usize,
    /// A budget that stands in for time but is repeatable. Each evaluation costs 4 per seat plus 1 per pawn.
    pub effort: usize,
    pub deadline: Option<Instant>,
    /// The search is cancelled when this flag is set.
    pub withdrawn: &'a AtomicBool,
}

/// The error returned when a search reaches one of its [`Limits`].
pub struct Stopped;

/// A move, with its evaluation from the deepest search of it that was completed.
#[derive(Clone, Copy)]
pub struct Rated {
    pub action: Move,
    pub evaluation: Evaluation,
    worth: f32,
}

impl Rated {
    fn unseen(action: Move) -> Rated {
        Rated { action, evaluation: Evaluation::default(), worth: f32::MIN }
    }
}

/// The replies to one roll that are searched: the best (`None` for a skip), and the second best if it is within
/// [`CLOSE_CALL`].
type Replies = (Option<Move>, Option<Move>);

/// The state of one search: its evaluator, limits and transposition tables.
pub struct Search<'a> {
    pub evaluator: Evaluator<'a>,
    limits: Limits<'a>,
    most_evaluations: usize,
    evaluations: usize,
    /// A move buffer shared by all nodes, so that none allocates. A node is done with it before searching deeper.
    moves: Vec<Move>,
    /// Cached evaluations, keyed by position and depth.
    values: Transpositions<Evaluation>,
    /// Cached replies, keyed by position, roll and breadth.
    replies: Transpositions<Replies>,
}

impl<'a> Search<'a> {
    pub fn new(evaluator: Evaluator<'a>, limits: Limits<'a>) -> Self {
        let pawns: usize = evaluator.rules.pawns().0.map(usize::from).iter().sum();
        let price = 4 * evaluator.seats().len() + pawns;
        let slots = if limits.depth > 2 { 1 << 13 } else { 1 << 6 };
        Search {
            evaluator,
            limits,
            most_evaluations: limits.effort / price,
            evaluations: 0,
            moves: Vec::with_capacity(256),
            values: Transpositions::new(slots),
            replies: Transpositions::new(2 * slots),
        }
    }

    pub fn evaluate(&mut self, position: &Position) -> Result<Evaluation, Stopped> {
        let place = self.values.place(&(position, 0_usize));
        if let Some(known) = self.values.get(place) {
            return Ok(known);
        }
        self.spend()?;
        Ok(self.values.set(place, self.evaluator.evaluate(position)))
    }

    /// Counts the work of one evaluation against the limits.
    fn spend(&mut self) -> Result<(), Stopped> {
        let Limits { deadline, withdrawn, .. } = self.limits;
        self.evaluations += 1;
        let is_late =
            || self.evaluations.is_multiple_of(8) && deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if self.evaluations > self.most_evaluations || withdrawn.load(Ordering::Relaxed) || is_late() {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// Shortlists the moves for this roll and sorts them by search, best first. The result is empty if there is no
    /// legal move.
    pub fn ranking(&mut self, position: &Position, die: Die, breadth: Breadth) -> Vec<Rated> {
        self.evaluator.shortlist(position, die, breadth, &mut self.moves);
        self.rank(position, self.moves.clone())
    }

    /// Sorts `moves`, best first, searching as deep as the limits allow.
    pub fn rank(&mut self, position: &Position, moves: Vec<Move>) -> Vec<Rated> {
        let mut rated: Vec<Rated> = moves.into_iter().map(Rated::unseen).collect();
        // Most searches end by reaching a limit, which leaves the best move so far at the front.
        let _ = self.deepen(position, &mut rated);
        if let Some(best) = rated.first_mut().filter(|best| best.worth == f32::MIN) {
            best.evaluation = self.evaluator.evaluate(&self.evaluator.rules.after(position, Some(best.action)));
        }
        rated
    }

    fn deepen(&mut self, position: &Position, mut rated: &mut [Rated]) -> Result<(), Stopped> {
        self.rate(position, rated, 1)?;
        for depth in 2..=self.limits.depth {
            rated = narrowed(rated, FUNNEL[(depth - 2).min(FUNNEL.len() - 1)]);
            // Each further turn costs about six times as much, and is useless unless at least two moves get searched.
            if rated.len() < 2 || self.evaluations > self.most_evaluations / 4 {
                break;
            }
            self.rate(position, rated, depth)?;
        }
        Ok(())
    }

    /// Searches each move `depth` turns deep and sorts them. The best move so far is searched first, so that if the
    /// search is stopped, the best of the completed moves is still the one to play.
    fn rate(&mut self, position: &Position, rated: &mut [Rated], depth: usize) -> Result<(), Stopped> {
        let mut seen = 0;
        let result = rated.iter_mut().try_for_each(|Rated { action, evaluation, worth }| {
            *evaluation = self.expected_value(&self.evaluator.rules.after(position, Some(*action)), depth - 1)?;
            *worth = evaluation.worth(position.to_move, self.evaluator.haste);
            seen += 1;
            Ok(())
        });
        rated[..seen].sort_by(|a, b| b.worth.total_cmp(&a.worth));
        result
    }

    /// Returns the expected evaluation `depth` turns ahead, averaged over all rolls.
    pub fn expected_value(&mut self, position: &Position, depth: usize) -> Result<Evaluation, Stopped> {
        if depth == 0 || position.winner.is_some() {
            return self.evaluate(position);
        }
        let place = self.values.place(&(position, depth));
        if let Some(known) = self.values.get(place) {
            return Ok(known);
        }
        self.spend()?;
        let mut by_roll = [Evaluation::default(); 6];
        for die in Die::ALL {
            by_roll[die.index()] = self.value_of_roll(position, die, depth)?;
        }
        Ok(self.values.set(place, Evaluation::mean(&by_roll)))
    }

    /// Returns the expected evaluation `depth` turns ahead if the seat to move plays its best move for `die`.
    pub fn value_of_roll(&mut self, position: &Position, die: Die, depth: usize) -> Result<Evaluation, Stopped> {
        let (rules, haste) = (self.evaluator.rules, self.evaluator.haste);
        let (best, second) = self.replies(position, die, depth == 1)?;
        let evaluation = self.expected_value(&rules.after(position, best), depth - 1)?;
        if depth == 1 || second.is_none() {
            return Ok(evaluation);
        }
        let other = self.expected_value(&rules.after(position, second), depth - 1)?;
        let worth = |evaluation: &Evaluation| evaluation.worth(position.to_move, haste);
        Ok(if worth(&other) > worth(&evaluation) { other } else { evaluation })
    }

    fn replies(&mut self, position: &Position, die: Die, is_last_turn: bool) -> Result<Replies, Stopped> {
        let place = self.replies.place(&(position, die, is_last_turn));
        if let Some(known) = self.replies.get(place) {
            return Ok(known);
        }
        let breadth = if is_last_turn { Breadth::NARROW } else { Breadth::MEDIUM };
        self.evaluator.shortlist(position, die, breadth, &mut self.moves);
        if self.moves.len() < 2 {
            return Ok(self.replies.set(place, (self.moves.first().copied(), None)));
        }
        let [mut best, mut second] = [(f32::MIN, self.moves[0]); 2];
        for index in 0..self.moves.len() {
            let action = self.moves[index];
            let evaluation = self.evaluate(&self.evaluator.rules.after(position, Some(action)))?;
            let rated = (evaluation.worth(position.to_move, self.evaluator.haste), action);
            if rated.0 > best.0 {
                second = best;
                best = rated;
            } else if rated.0 > second.0 {
                second = rated;
            }
        }
        Ok(self.replies.set(place, (Some(best.1), (best.0 - second.0 < CLOSE_CALL).then_some(second.1))))
    }
}

/// Prunes the sorted moves by one entry of [`FUNNEL`]: brings the kept moves to the front and returns them. The stone
/// placements of one pawn move may take half of the `places`, or four if that is more.
fn narrowed(rated: &mut [Rated], (places, margin): (usize, f32)) -> &mut [Rated] {
    let mut kept = 0;
    for index in 0..rated.len() {
        let alike = rated[..kept].iter().filter(|other| other.action.bare() == rated[index].action.bare());
        if kept < places && rated[0].worth - rated[index].worth <= margin && alike.count() < (places / 2).max(4) {
            rated[kept..=index].rotate_right(1);
            kept += 1;
        }
    }
    &mut rated[..kept]
}
