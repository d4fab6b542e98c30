//! Iterative-deepening alpha-beta search, which tries only the more promising manoeuvres near its leaves.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::battle::Battle;
use super::contempt::Contempt;
use super::evaluator::{Evaluator, SCORE_LIMIT, Score};
use super::move_order::MoveOrder;
use super::transpositions::{Finding, Transpositions};
use crate::game::Question;
use crate::strateq::rules::{Action, QUIET_LIMIT, Strateq};

/// A guess, which only sizes the transposition table.
const POSITIONS_A_SECOND: f32 = 1.5e6;
/// The positions between two looks at the clock: a few hundred microseconds.
const BETWEEN_LOOKS: u64 = 256;
const DEEPEST: u8 = 40;

pub const WIN: Score = 2 * SCORE_LIMIT;
const INFINITY: Score = 2 * WIN;
/// A side that is this far ahead of need, for each turn that is left, is not looked at further; one as far behind may
/// only fight.
const SAFE_LEAD: Score = 200;

/// How far a search goes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// In turns.
    pub depth: u8,
    /// How many blows of an exchange it follows beyond that.
    pub blows: u8,
    /// The most positions for one answer, though every action gets a first look.
    pub positions: u64,
}

impl Limits {
    pub const fn positions(positions: u64) -> Limits {
        Limits { depth: DEEPEST, blows: 3, positions }
    }
}

/// An action, with a score or a bias.
#[derive(Clone, Copy, Debug)]
pub struct Rated {
    pub action: Action,
    pub score: Score,
}

/// The work or the time is used up, or nobody waits any more.
struct Stop;

pub struct Search<'a> {
    question: &'a Question<'a, Strateq>,
    pub limits: Limits,
    deadline: Option<Instant>,
    /// A player has contempt for a draw, and a reviewer has none.
    contempt: Option<Contempt>,
    pub evaluator: &'a Evaluator,
    /// The battle at each height of the tree, from the root.
    line: Vec<Battle>,
    transpositions: Transpositions,
    order: MoveOrder,
    positions: u64,
    /// The deepest look at all the actions that has been finished. The first is never cut short.
    depth_reached: u8,
}

impl<'a> Search<'a> {
    pub fn new(question: &'a Question<'a, Strateq>, evaluator: &'a Evaluator, limits: Limits) -> Self {
        let Question { position, time, .. } = *question;
        // A twentieth of the time, and a little more, is kept for the answer to get home.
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

    /// The positions that the last answer took.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    pub fn root(&mut self) -> &mut Battle {
        &mut self.line[0]
    }

    /// The best of some legal actions, with its score. Each call has the whole allowance of positions.
    pub fn best(&mut self, actions: impl IntoIterator<Item = Action>) -> Option<Rated> {
        self.favourite(actions.into_iter().map(|action| Rated { action, score: 0 }).collect())
    }

    /// The best of some actions that each come with a bias. The bias is not part of the score that is returned.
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

    /// How the game would go on after `first`, or with `None` after a pass, if both sides looked `depth` turns ahead
    /// from the root. It has the score for the side that begins, and at most `depth` actions, `first` among them.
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

    /// The evaluation after an action, for the side that makes it.
    fn glance(&mut self, action: Action) -> Score {
        self.make(0, Some(action));
        -self.ending(1).unwrap_or_else(|| self.standing(1))
    }

    /// Moves each choice that is the `best` so far to the front, so that a search which is cut short still counts.
    fn rank(&mut self, choices: &mut [Rated], depth: u8, best: &mut Rated) -> Result<(), Stop> {
        let mut to_beat = -INFINITY;
        for nth in 0..choices.len() {
            let Rated { action, score: bias } = choices[nth];
            let score = self.try_action(0, action, depth, nth, to_beat - bias, INFINITY)?;
            // A bias must not put off a win.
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

    /// The score of a node's `nth` action. The first is expected to be the best, so the rest get a cheap test: with no
    /// window, and if they come late and are no fights, less deeply.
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
            // If doing nothing is good enough, doing something will be.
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

    /// Tries the action that was best `before`, the fights, and then the manoeuvres. `None` if there are none.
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
        // The narrow search must not take a game for lost that some other action saves.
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

    /// Follows the best fights alone, from which either side may stand back.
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

    /// The score of a game that is over.
    fn ending(&self, height: usize) -> Option<Score> {
        let battle = &self.line[height];
        if battle.armies[battle.to_move].dead_imperials >= 2 {
            // Later is better.
            Some(height as Score - WIN)
        } else if battle.quiet >= QUIET_LIMIT {
            Some(self.contempt.map_or(0, |contempt| contempt.draw(battle)))
        } else {
            None
        }
    }

    /// The score if nothing more happens.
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
