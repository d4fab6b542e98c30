//! Iterative-deepening alpha-beta search.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::Effort;
use super::appraisal::{Appraisal, Score};
use super::move_order::{Candidate, MoveOrder, Wanted};
use super::transpositions::{Finding, Transpositions, fingerprint, scramble};
use crate::game::{Outcome, Question, Rules};
use crate::strateq::rules::{Action, Position, Side, Strateq};

/// The top level's work when it is given no time.
const FULL_WORK: u64 = 6_000_000;
/// A guess, which only sizes the transposition table.
const WORK_A_SECOND: f32 = 30e6;
/// The work between two looks at the clock: a few hundred microseconds.
const WORK_BETWEEN_LOOKS: u64 = 8_000;

const WIN: Score = 1 << 24;
const INFINITY: Score = 2 * WIN;
/// A player is this far behind before it would rather draw than fight on.
const CONTEMPT: Score = 600;
/// What each turn without a fight costs the player, once the armies have had time to meet.
const IMPATIENCE: Score = 5;
const PATIENT_TURNS: u8 = 20;

/// The work or the time is used up, or nobody waits any more.
struct Stop;

/// A position in the tree.
struct Node {
    position: Position,
    /// Its appraisal.
    score: Score,
    /// How many turns it lies below the root.
    height: Score,
}

struct Search<'a> {
    question: &'a Question<'a, Strateq>,
    effort: Effort,
    appraisal: Appraisal<'a>,
    transpositions: Transpositions,
    order: MoveOrder,
    work: u64,
    work_limit: u64,
    next_look: u64,
    deadline: Option<Instant>,
}

/// `None` if there is no action.
pub fn best_action(question: &Question<'_, Strateq>, effort: Effort) -> Option<Action> {
    let Question { rules, position, time, .. } = *question;
    // A fifth of the time is kept for the answer to get home.
    let deadline = time.and_then(|time| Instant::now().checked_add(time - time / 5));
    let work_limit = effort.work.unwrap_or(if deadline.is_some() { u64::MAX } else { FULL_WORK });
    let work_in_time = |time: Duration| (time.as_secs_f32() * WORK_A_SECOND) as u64;
    let expected_work = time.map_or(work_limit, work_in_time).min(work_limit);
    let mut search = Search {
        question,
        effort,
        appraisal: Appraisal::new(rules, position),
        transpositions: Transpositions::new(expected_work),
        order: MoveOrder::new(),
        work: 0,
        work_limit,
        next_look: 0,
        deadline,
    };
    let root = Node { position: position.clone(), score: search.appraisal.score(position), height: 0 };
    // Whims come from the position, so that a player always gives it the same answer.
    let whims = (0..).map(|n| (scramble(fingerprint(position) ^ n) % (effort.whim as u64 + 1)) as Score);
    let mut choices: Vec<(Action, Score)> = rules.actions(position).into_iter().zip(whims).collect();
    choices.sort_by_key(|&(action, whim)| Reverse(search.appraisal.gain(position, action) + whim));
    for depth in 1..=effort.depth {
        if choices.len() < 2 || !search.rank(&root, &mut choices, depth).is_ok_and(|best| best.abs() < WIN / 2) {
            break;
        }
    }
    choices.first().map(|&(action, _)| action)
}

impl Search<'_> {
    /// Moves each choice that is the best so far to the front, so that a search which is cut short still counts.
    fn rank(&mut self, root: &Node, choices: &mut [(Action, Score)], depth: u8) -> Result<Score, Stop> {
        let mut best = -INFINITY;
        for n in 0..choices.len() {
            let (action, whim) = choices[n];
            let child = self.child(root, Some(action), self.appraisal.gain(&root.position, action));
            let score = self.try_child(&child, depth, n, best - whim, INFINITY)? + whim;
            // A whim must not put off a win.
            let score = if score > WIN / 2 { score - whim } else { score };
            if score > best {
                best = score;
                choices[..=n].rotate_right(1);
            }
        }
        Ok(best)
    }

    fn child(&self, node: &Node, action: Option<Action>, gain: Score) -> Node {
        let position = self.question.rules.after(&node.position, action);
        Node { position, score: -(node.score + gain), height: node.height + 1 }
    }

    /// The score of a node's `nth` child. The first is expected to be the best, so the rest get a cheap test: with no
    /// window, and if they come late and are no fights, less deeply.
    fn try_child(&mut self, child: &Node, depth: u8, nth: usize, alpha: Score, beta: Score) -> Result<Score, Stop> {
        if nth > 0 {
            let lateness = u8::from(depth >= 3 && nth >= 4) + u8::from(depth >= 4 && nth >= 16);
            let reduction = if child.position.quiet == 0 { 0 } else { lateness };
            let mut score = -self.search(child, depth - 1 - reduction, -alpha - 1, -alpha)?;
            if score > alpha && reduction > 0 {
                score = -self.search(child, depth - 1, -alpha - 1, -alpha)?;
            }
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.search(child, depth - 1, -beta, -alpha)?)
    }

    fn search(&mut self, node: &Node, depth: u8, mut alpha: Score, beta: Score) -> Result<Score, Stop> {
        if depth == 0 || self.question.rules.outcome(&node.position).is_some() {
            return self.exchange(node, self.effort.blows, alpha, beta);
        }
        let (position, side) = (&node.position, node.position.to_move);
        let fingerprint = fingerprint(position);
        let known = self.transpositions.recall(fingerprint);
        match known.filter(|known| known.depth >= depth) {
            Some(known) if known.least >= beta => return Ok(known.least),
            Some(known) if known.most <= alpha => return Ok(known.most),
            _ => {}
        }
        // If doing nothing is good enough, doing something will be.
        if depth >= 2 && beta - alpha == 1 && self.standing(node) >= beta && beta.abs() < WIN / 2 {
            let passed = self.child(node, None, 0);
            if -self.search(&passed, depth.saturating_sub(3), -beta, -alpha)? >= beta {
                return Ok(beta);
            }
        }

        let (floor, window_floor) = (self.order.top(), alpha);
        // On the last turn the other side may stand on its score, so no manoeuvre gets more than it gains at once.
        let standing = node.score + self.boredom(side, position.quiet + 1);
        let least_gain = if depth == 1 { alpha - standing } else { -INFINITY };
        let actions = self.list(position, Wanted::All { least_gain, first: known.and_then(|known| known.best) })?;
        if actions == 0 {
            return Ok(-self.search(&self.child(node, None, 0), depth - 1, -beta, -alpha)?);
        }
        let skipped_some = self.order.top() - floor < actions;
        let (mut best_score, mut best) = (if skipped_some { alpha } else { -INFINITY }, None);
        for nth in 0.. {
            let Some(Candidate { action, gain, .. }) = self.order.take_best(floor) else { break };
            if depth == 1 && !matches!(action, Action::Fight { .. }) && standing + gain <= alpha {
                best_score = best_score.max(standing + gain);
                continue;
            }
            let score = self.try_child(&self.child(node, Some(action), gain), depth, nth, alpha, beta)?;
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(action));
            }
            if score >= beta {
                self.order.reward(side, action, depth);
                break;
            }
        }
        self.order.drop_to(floor);
        let least = if best_score > window_floor { best_score } else { -INFINITY };
        let most = if best_score < beta { best_score } else { INFINITY };
        self.transpositions.keep(Finding { fingerprint, depth, least, most, best });
        Ok(best_score)
    }

    /// Follows the fights alone, from which either side may stand back.
    fn exchange(&mut self, node: &Node, blows: u8, alpha: Score, beta: Score) -> Result<Score, Stop> {
        let position = &node.position;
        self.spend(4)?;
        match self.question.rules.outcome(position) {
            // Only the side that has just acted can have won. Sooner is better.
            Some(Outcome::Won(_)) => return Ok(node.height - WIN),
            Some(Outcome::Drawn | Outcome::Abandoned) => return Ok(self.for_asker(position.to_move, -CONTEMPT)),
            None => {}
        }
        let mut best = self.standing(node);
        if blows == 0 || best >= beta {
            return Ok(best);
        }
        let floor = self.order.top();
        self.list(position, Wanted::Fights)?;
        let may_win = position.dead_imperials[!position.to_move] > 0;
        while let Some(Candidate { action, gain, .. }) = self.order.take_best(floor).filter(|_| best < beta) {
            if node.score + gain <= alpha.max(best) && !may_win {
                best = best.max(node.score + gain);
                break;
            }
            let child = self.child(node, Some(action), gain);
            best = best.max(-self.exchange(&child, blows - 1, -beta, -alpha.max(best))?);
        }
        self.order.drop_to(floor);
        Ok(best)
    }

    /// The score of a node if nothing more happens.
    fn standing(&self, node: &Node) -> Score {
        node.score + self.boredom(node.position.to_move, node.position.quiet)
    }

    /// The player who was asked pays for a long peace, and so will give something up to end it.
    fn boredom(&self, side: Side, quiet: u8) -> Score {
        self.for_asker(side, -IMPATIENCE * Score::from(quiet.saturating_sub(PATIENT_TURNS)))
    }

    /// A score of the player who was asked, as `side` sees it.
    fn for_asker(&self, side: Side, score: Score) -> Score {
        if side == self.question.position.to_move { score } else { -score }
    }

    /// Puts a node's actions in order, and returns how many it has looked at.
    fn list(&mut self, position: &Position, wanted: Wanted) -> Result<usize, Stop> {
        let count = self.order.add(self.question.rules, &self.appraisal, position, wanted);
        self.spend((count + position.count(position.to_move)) as u64).map(|()| count)
    }

    fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.work += work;
        if self.work >= self.next_look {
            self.next_look = self.work + WORK_BETWEEN_LOOKS;
            let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if late || self.work >= self.work_limit || self.question.is_withdrawn() {
                return Err(Stop);
            }
        }
        Ok(())
    }
}
