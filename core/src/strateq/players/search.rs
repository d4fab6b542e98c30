//! Iterative-deepening alpha-beta search. Near the leaves it tries only the most promising actions.
//!
//! Depths are in turns, that is, plies. A node's `height` is its distance from the root. A *manoeuvre* is an action
//! other than an attack: a move or a purchase.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::battle::Battle;
use super::contempt::Contempt;
use super::evaluator::{Evaluator, SCORE_LIMIT, Score};
use super::move_order::MoveOrder;
use super::transpositions::{Finding, Transpositions};
use crate::game::Question;
use crate::strateq::rules::{Action, QUIET_LIMIT, Strateq};

/// An estimate of the search speed, used only to size the transposition table.
const POSITIONS_A_SECOND: f32 = 1.5e6;
/// The number of positions between checks of the clock and for cancellation, which is a few hundred microseconds.
const BETWEEN_LOOKS: u64 = 256;
const DEEPEST: u8 = 40;

pub const WIN: Score = 2 * SCORE_LIMIT;
const INFINITY: Score = 2 * WIN;
/// The futility margin for each remaining turn of depth. A node that is this far above beta is cut off, and one that is
/// this far below alpha is cut off unless its attacks raise the score.
const SAFE_LEAD: Score = 200;

/// The limits on one search.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The maximum depth, in turns.
    pub depth: u8,
    /// The maximum number of attacks that the quiescence search follows beyond `depth`.
    pub blows: u8,
    /// The maximum number of positions for one answer. The search at depth 1 finishes even if it needs more.
    pub positions: u64,
}

impl Limits {
    pub const fn positions(positions: u64) -> Limits {
        Limits { depth: DEEPEST, blows: 3, positions }
    }
}

/// An action with its score or, as an input to [`Search::favourite`], with a bias.
#[derive(Clone, Copy, Debug)]
pub struct Rated {
    pub action: Action,
    pub score: Score,
}

/// The error that unwinds the search when its positions or time run out, or when the question is withdrawn.
struct Stop;

/// The state of a search from one root position.
pub struct Search<'a> {
    question: &'a Question<'a, Strateq>,
    pub limits: Limits,
    deadline: Option<Instant>,
    /// The bias against draws. It is `None` in a review, which must be impartial.
    contempt: Option<Contempt>,
    pub evaluator: &'a Evaluator,
    /// The position at each height of the current search path, starting with the root.
    line: Vec<Battle>,
    transpositions: Transpositions,
    order: MoveOrder,
    positions: u64,
    /// The depth of the last completed iteration. The first iteration is never interrupted.
    depth_reached: u8,
}

impl<'a> Search<'a> {
    pub fn new(question: &'a Question<'a, Strateq>, evaluator: &'a Evaluator, limits: Limits) -> Self {
        let Question { position, time, .. } = *question;
        // Reserve a twentieth of the time, plus a millisecond, for delivering the answer.
        let usable = |time: Duration| (time - time / 20).saturating_sub(Duration::from_millis(1));
        let deadline = time.and_then(|time| Instant::now().checked_add(usable(time)));
        let in_time = time.map_or(u64::MAX, |time| (time.as_secs_f32() * POSITIONS_A_SECOND) as u64);
        let root = Battle::new(&evaluator.geometry, position);
        Search {
            question,
            limits,
            deadline,
            contempt: Some(Contempt::new(&root)),
            line: vec![root],
            evaluator,
            transpositions: Transpositions::new(limits.positions.min(in_time)),
            order: MoveOrder::new(),
            positions: 0,
            depth_reached: 0,
        }
    }

    pub fn impartial(self) -> Self {
        Search { contempt: None, ..self }
    }

    pub fn depth_reached(&self) -> u8 {
        self.depth_reached
    }

    /// Returns the number of positions searched for the last answer.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    pub fn root(&mut self) -> &mut Battle {
        &mut self.line[0]
    }

    /// Returns the best of the given legal actions, with its score. Each call gets the full limit on positions.
    pub fn best(&mut self, actions: impl IntoIterator<Item = Action>) -> Option<Rated> {
        self.favourite(actions.into_iter().map(|action| Rated { action, score: 0 }).collect())
    }

    /// Returns the best of `choices` after adding each one's bias to its score. The returned score excludes the bias.
    pub fn favourite(&mut self, mut choices: Vec<Rated>) -> Option<Rated> {
        (self.positions, self.depth_reached) = (0, 0);
        choices.sort_by_cached_key(|choice| Reverse(choice.score + self.glance(choice.action)));
        let mut best = Rated { action: choices.first()?.action, score: 0 };
        for depth in 1..=self.limits.depth {
            if self.rank(&mut choices, depth, &mut best).is_err() {
                break;
            }
            self.depth_reached = depth;
            if best.score.abs() > SCORE_LIMIT {
                break;
            }
        }
        Some(best)
    }

    /// Predicts the line of play after `first`, or after a pass if it is `None`, with both sides searching to `depth`
    /// turns from the root. Returns the score for the side to move at the root, and up to `depth` actions starting with
    /// `first`.
    pub fn forecast(&mut self, first: Option<Action>, depth: u8) -> (Score, Vec<Option<Action>>) {
        self.positions = 0;
        self.depth_reached = self.depth_reached.max(1);
        self.make(0, first);
        let (mut score, mut actions) = (-self.ending(1).unwrap_or_else(|| self.standing(1)), vec![first]);
        for height in 1..usize::from(depth) {
            if self.ending(height).is_some() {
                break;
            }
            let mut best = None;
            for depth in 1..=depth - height as u8 {
                let floor = self.order.top();
                let found = self.try_all(height, depth, best.map(|best: Rated| best.action), -INFINITY, INFINITY);
                self.order.drop_to(floor);
                let Ok(found) = found else { break };
                best = found;
            }
            let Some(best) = best else { break };
            if height == 1 {
                score = -best.score;
            }
            actions.push(Some(best.action));
            self.make(height, Some(best.action));
        }
        (score, actions)
    }

    /// Returns the static evaluation after `action`, for the side that plays it.
    fn glance(&mut self, action: Action) -> Score {
        self.make(0, Some(action));
        -self.ending(1).unwrap_or_else(|| self.standing(1))
    }

    /// Searches all `choices` to `depth`. Each new best choice is stored in `best` and moved to the front at once, so
    /// that an interrupted iteration is still useful.
    fn rank(&mut self, choices: &mut [Rated], depth: u8, best: &mut Rated) -> Result<(), Stop> {
        let mut to_beat = -INFINITY;
        for nth in 0..choices.len() {
            let Rated { action, score: bias } = choices[nth];
            let score = self.try_action(0, action, depth, nth, to_beat - bias, INFINITY)?;
            // Ignore the bias for a forced win, so that it cannot make the search prefer a slower one.
            let biased = if score > SCORE_LIMIT { score } else { score + bias };
            if biased > to_beat {
                (to_beat, *best) = (biased, Rated { action, score });
                choices[..=nth].rotate_right(1);
            }
        }
        Ok(())
    }

    fn make(&mut self, height: usize, action: Option<Action>) {
        if self.line.len() == height + 1 {
            self.line.push(self.line[height].clone());
        }
        let (above, below) = self.line.split_at_mut(height + 1);
        below[0].follow(&above[height], &self.evaluator.geometry, action);
    }

    /// Returns the score of a node's `nth` action, by principal variation search. The first action is expected to be
    /// the best, so the others are first tested with a null window, and late manoeuvres also at a reduced depth.
    fn try_action(
        &mut self,
        height: usize,
        action: Action,
        depth: u8,
        nth: usize,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Stop> {
        self.make(height, Some(action));
        if nth > 0 {
            let lateness = (depth.ilog2() * (nth + 1).ilog2() / 3) as u8 + u8::from(depth >= 3 && nth >= 3);
            let reduction =
                if matches!(action, Action::Fight { .. }) { 0 } else { lateness.min(depth.saturating_sub(2)) };
            let mut score = -self.search(height + 1, depth - 1 - reduction, -alpha - 1, -alpha)?;
            if score > alpha && reduction > 0 {
                score = -self.search(height + 1, depth - 1, -alpha - 1, -alpha)?;
            }
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.search(height + 1, depth - 1, -beta, -alpha)?)
    }

    fn search(&mut self, height: usize, depth: u8, alpha: Score, beta: Score) -> Result<Score, Stop> {
        if depth == 0 || self.ending(height).is_some() {
            return self.exchange(height, self.limits.blows, alpha, beta);
        }
        self.spend()?;
        let fingerprint = self.line[height].fingerprint();
        let known = self.transpositions.recall(fingerprint);
        match known.filter(|known| known.depth >= depth) {
            Some(known) if known.least >= beta => return Ok(known.least),
            Some(known) if known.most <= alpha => return Ok(known.most),
            _ => {}
        }
        if beta - alpha == 1 && beta.abs() < SCORE_LIMIT {
            let standing = self.standing(height);
            if depth <= 3 && standing - SAFE_LEAD * Score::from(depth) >= beta {
                return Ok(beta);
            }
            if depth <= 2 && standing + SAFE_LEAD * Score::from(depth) <= alpha {
                let fought = self.exchange(height, self.limits.blows, alpha, beta)?;
                if fought <= alpha {
                    return Ok(fought);
                }
            }
            // Null-move pruning: if even a pass reaches beta, assume that some action does too.
            if depth >= 2 && standing >= beta {
                self.make(height, None);
                if -self.search(height + 1, depth.saturating_sub(3 + depth / 5), -beta, -alpha)? >= beta {
                    return Ok(beta);
                }
            }
        }
        let floor = self.order.top();
        let tried = self.try_all(height, depth, known.and_then(|known| known.best), alpha, beta);
        self.order.drop_to(floor);
        let Some(Rated { action, score }) = tried? else {
            self.make(height, None);
            return Ok(-self.search(height + 1, depth - 1, -beta, -alpha)?);
        };
        let (least, best) =
            if score > alpha { (score, Some(action)) } else { (-INFINITY, known.and_then(|known| known.best)) };
        let most = if score < beta { score } else { INFINITY };
        self.transpositions.keep(Finding { fingerprint, depth, least, most, best });
        Ok(score)
    }

    /// Searches a node's actions up to a limit that grows with `depth`: first `before`, the best action of an earlier
    /// search, then the attacks, then the manoeuvres. Returns the best one, or `None` if there is no action.
    fn try_all(
        &mut self,
        height: usize,
        depth: u8,
        before: Option<Action>,
        mut alpha: Score,
        beta: Score,
    ) -> Result<Option<Rated>, Stop> {
        let (floor, side) = (self.order.top(), self.line[height].to_move);
        let breadth = (4 + 3 * usize::from(depth).pow(2)) * if beta - alpha > 1 { 2 } else { 1 };
        let reward = (20 * Score::from(depth) * Score::from(depth)).min(300);
        let (mut best, mut tried, mut has_manoeuvres) = (None::<Rated>, 0, false);
        let mut first = before;
        self.order.add_fights(self.evaluator, &self.line[height]);
        // Go past the breadth limit while every action tried so far loses, because a later one may save the game.
        while alpha < beta && (tried < breadth || best.is_some_and(|best| best.score < -SCORE_LIMIT)) {
            let action = match first.take() {
                Some(action) => action,
                None => match self.order.take_best(floor) {
                    Some(candidate) if Some(candidate.action) == before => continue,
                    Some(candidate) => candidate.action,
                    None if has_manoeuvres => break,
                    None => {
                        has_manoeuvres = true;
                        self.order.add_manoeuvres(self.evaluator, &self.line[height]);
                        continue;
                    }
                },
            };
            let score = self.try_action(height, action, depth, tried, alpha, beta)?;
            tried += 1;
            self.order.note(side, action, if score > alpha { reward } else { -reward / 8 });
            alpha = alpha.max(score);
            if best.is_none_or(|best| score > best.score) {
                best = Some(Rated { action, score });
            }
        }
        Ok(best)
    }

    /// Runs the quiescence search. It follows only the two most promising attacks, and either side may decline to
    /// attack.
    fn exchange(&mut self, height: usize, blows: u8, alpha: Score, beta: Score) -> Result<Score, Stop> {
        self.spend()?;
        if let Some(score) = self.ending(height) {
            return Ok(score);
        }
        let mut best = self.standing(height);
        if blows == 0 || best >= beta {
            return Ok(best);
        }
        let floor = self.order.top();
        self.order.add_fights(self.evaluator, &self.line[height]);
        let fights = [(); 2].map(|()| self.order.take_best(floor));
        self.order.drop_to(floor);
        let standing = best;
        for fight in fights.into_iter().flatten() {
            if best < beta && fight.promise > 0 && standing + fight.promise > alpha {
                self.make(height, Some(fight.action));
                best = best.max(-self.exchange(height + 1, blows - 1, -beta, -alpha.max(best))?);
            }
        }
        Ok(best)
    }

    /// Returns the final score if the game is over at `height`.
    fn ending(&self, height: usize) -> Option<Score> {
        let battle = &self.line[height];
        if battle.armies[battle.to_move].dead_imperials >= 2 {
            // A later loss scores better than an earlier one.
            Some(height as Score - WIN)
        } else if battle.quiet >= QUIET_LIMIT {
            Some(self.contempt.map_or(0, |contempt| contempt.draw(battle)))
        } else {
            None
        }
    }

    /// Returns the static evaluation at `height`, including contempt.
    pub fn standing(&mut self, height: usize) -> Score {
        let battle = &self.line[height];
        let evaluated = self.transpositions.evaluation(battle.fingerprint(), || self.evaluator.score(battle));
        (evaluated + self.contempt.map_or(0, |contempt| contempt.bias(battle))).clamp(-SCORE_LIMIT, SCORE_LIMIT)
    }

    fn spend(&mut self) -> Result<(), Stop> {
        self.positions += 1;
        let is_unwanted =
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline) || self.question.is_withdrawn();
        let must_stop =
            self.positions > self.limits.positions || self.positions.is_multiple_of(BETWEEN_LOOKS) && is_unwanted();
        if must_stop && self.depth_reached > 0 { Err(Stop) } else { Ok(()) }
    }
}
