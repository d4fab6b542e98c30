//! Reviews a game: the winning chances after each turn, and each seat's luck, accuracy and worst mistakes.

use std::sync::atomic::AtomicBool;

use super::evaluator::{Breadth, Evaluation, Evaluator};
use super::hints;
use super::search::{Limits, Search, Stopped};
use crate::barricade::rules::{Barricade, Move, Position};
use crate::game::{Die, Game, Mistake, PerSeat, Question, Review, Rules, Seat, Turn};

const MISTAKES_A_SEAT: usize = 8;
/// The number of moves per seat that are checked by a search. They are those with the worst static evaluation.
const SUSPECTS_A_SEAT: usize = 16;
/// If the game has more pawns than this, a suspect move is searched two turns deep instead of three.
const CROWD: usize = 12;
/// The winning chance that a lead of one step counts as. With four seats the chances stay level until the end, because
/// the others hold the leader back, but the lead in steps still tells good moves from bad ones.
const STEP: f32 = 0.001;
/// The smallest cost that counts as a mistake. Anything less may be the evaluator's own error.
const LEAST_COST: f32 = 0.008;
/// If turns times pawns exceeds this, luck is measured without trying all six rolls at every turn, to save time.
const LONG_GAME: usize = 40_000;
/// Shortlists every pawn move, each with up to three good fields for its stone.
const ALL_STEPS: Breadth = Breadth { steps: usize::MAX, fields: 3, margin: f32::MAX, ..Breadth::WIDE };

/// How much worse one move is for a seat than another.
#[derive(Clone, Copy)]
struct Loss {
    chance: f32,
    steps: f32,
}

impl Loss {
    fn between(better: &Evaluation, worse: &Evaluation, seat: Seat, seats: &[Seat]) -> Loss {
        let steps = lead(better, seat, seats) - lead(worse, seat, seats);
        Loss { chance: better.chances[seat] - worse.chances[seat], steps }
    }

    fn cost(self) -> f32 {
        self.chance.max(STEP * self.steps).clamp(0.0, 1.0)
    }
}

/// Returns the number of steps by which `seat` is forecast to lead the mean of its rivals.
fn lead(evaluation: &Evaluation, seat: Seat, seats: &[Seat]) -> f32 {
    let rivals = seats.iter().filter(|&&rival| rival != seat).map(|&rival| evaluation.forecast[rival]);
    rivals.sum::<f32>() / (seats.len() - 1) as f32 - evaluation.forecast[seat]
}

/// A move that the static evaluation finds worse than another, and that a search has yet to check.
struct Suspect {
    turn: usize,
    position: Position,
    cost: f32,
}

/// One seat's running totals of luck and of the cost of its moves.
#[derive(Default)]
struct Account {
    luck: f32,
    luck_squared: f32,
    lost: f32,
    /// The total cost that picking a pawn move at random would have had. Accuracy is measured against it.
    at_stake: f32,
    suspects: Vec<Suspect>,
}

fn pawns(rules: &Barricade) -> usize {
    rules.pawns().0.map(usize::from).iter().sum()
}

/// Returns the depth, in turns, to which a suspect move is searched.
fn depth(rules: &Barricade) -> usize {
    if pawns(rules) > CROWD { 2 } else { 3 }
}

/// Returns how much worse `action` is than `better`, on the same scale as the cost of a [`Mistake`].
pub fn cost(&Question { rules, position, withdrawn, .. }: &Question<'_, Barricade>, action: Move, better: Move) -> f32 {
    let (mut memory, depth) = (None, depth(rules));
    let limits = Limits { depth, effort: usize::MAX, deadline: None, withdrawn };
    let mut search = Search::new(Evaluator::new(rules, &mut memory), limits);
    let [best, made] = [better, action]
        .map(|action| search.expected_value(&rules.after(position, Some(action)), depth - 1).unwrap_or_default());
    Loss::between(&best, &made, position.to_move, &rules.seats()).cost()
}

/// Reviews `game`. Returns `None` if `withdrawn` is set before the review is done.
pub fn review(game: &Game<Barricade>, withdrawn: &AtomicBool) -> Option<Review<Move>> {
    let (mut memory, depth) = (None, depth(game.rules()));
    let evaluator = Evaluator::new(game.rules(), &mut memory);
    let search = Search::new(evaluator, Limits { depth, effort: usize::MAX, deadline: None, withdrawn });
    let tries_all_rolls = game.turns().len() * pawns(game.rules()) <= LONG_GAME;
    Reviewer { game, seats: game.rules().seats(), search, depth, tries_all_rolls }.review().ok()
}

struct Reviewer<'a> {
    game: &'a Game<Barricade>,
    seats: Vec<Seat>,
    search: Search<'a>,
    depth: usize,
    tries_all_rolls: bool,
}

impl Reviewer<'_> {
    fn review(&mut self) -> Result<Review<Move>, Stopped> {
        let rules = self.search.evaluator.rules;
        let mut position = *self.game.start();
        let mut evaluations = vec![self.search.evaluate(&position)?];
        let mut accounts = PerSeat::<Account>::default();
        for (turn, &Turn { seat, roll, action }) in self.game.turns().iter().enumerate() {
            let next = rules.after(&position, action);
            let made = self.search.evaluate(&next)?;
            self.count_luck(&position, roll, &mut accounts)?;
            let (cost, at_stake) = self.weigh_choice(&position, roll, &made)?;
            let account = &mut accounts[seat];
            account.lost += cost;
            account.at_stake += at_stake;
            if cost > LEAST_COST / 4.0 {
                account.suspects.push(Suspect { turn, position, cost });
            }
            evaluations.push(made);
            position = next;
        }
        let mut mistakes = Vec::new();
        for account in &mut accounts.0 {
            mistakes.extend(self.worst_of(&mut account.suspects)?);
        }
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        let accuracy = |Account { lost, at_stake, .. }: &Account| {
            (at_stake.max(*lost) > LEAST_COST).then(|| (1.0 - lost / at_stake).max(0.0))
        };
        Ok(Review {
            chances: evaluations.iter().map(|evaluation| evaluation.chances).collect(),
            race: evaluations.iter().map(|evaluation| evaluation.work).collect(),
            luck: PerSeat::from_fn(|seat| accounts[seat].luck / accounts[seat].luck_squared.sqrt().max(f32::EPSILON)),
            accuracy: PerSeat::from_fn(|seat| accuracy(&accounts[seat])),
            mistakes,
        })
    }

    /// Adds the luck of `roll` to each seat's account. Luck is the value of the roll's best move minus the mean of that
    /// value over all six rolls. In a very long game, the position's static evaluation stands in for the mean.
    fn count_luck(&mut self, position: &Position, roll: Die, accounts: &mut PerSeat<Account>) -> Result<(), Stopped> {
        let rolled = self.search.value_of_roll(position, roll, 1)?;
        let expected = self.search.expected_value(position, self.tries_all_rolls.into())?;
        for &seat in &self.seats {
            let gain = Loss::between(&rolled, &expected, seat, &self.seats);
            let luck = gain.chance + STEP * gain.steps;
            accounts[seat].luck += luck;
            accounts[seat].luck_squared += luck * luck;
        }
        Ok(())
    }

    /// Returns the cost of the move that led to `made`, and the mean cost of all the roll's pawn moves, without a
    /// search.
    fn weigh_choice(&mut self, position: &Position, roll: Die, made: &Evaluation) -> Result<(f32, f32), Stopped> {
        let (rules, mover, haste) = (self.search.evaluator.rules, position.to_move, self.search.evaluator.haste);
        let better = |a: Evaluation, b: Evaluation| if b.worth(mover, haste) > a.worth(mover, haste) { b } else { a };
        let mut moves = Vec::new();
        self.search.evaluator.shortlist(position, roll, ALL_STEPS, &mut moves);
        let mut steps = Vec::new();
        for endings in moves.chunk_by(|a, b| a.bare() == b.bare()) {
            let evaluations = endings.iter().map(|&action| self.search.evaluate(&rules.after(position, Some(action))));
            steps.extend(evaluations.collect::<Result<Vec<_>, _>>()?.into_iter().reduce(better));
        }
        let best = steps.iter().copied().fold(*made, better);
        let cost = |evaluation: &Evaluation| Loss::between(&best, evaluation, mover, &self.seats).cost();
        Ok((cost(made), steps.iter().map(cost).sum::<f32>() / steps.len().max(1) as f32))
    }

    /// Searches a seat's worst suspects, and returns those that prove to be mistakes, worst first.
    fn worst_of(&mut self, suspects: &mut [Suspect]) -> Result<Vec<Mistake<Move>>, Stopped> {
        let rules = self.search.evaluator.rules;
        suspects.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        let mut mistakes = Vec::new();
        for &Suspect { turn, ref position, .. } in suspects.iter().take(SUSPECTS_A_SEAT) {
            let Turn { seat, roll, action } = self.game.turns()[turn];
            let better = self.search.ranking(position, roll, Breadth::ROOT)[0].action;
            let mut expected_value =
                |action| self.search.expected_value(&rules.after(position, action), self.depth - 1);
            let (best, made) = (expected_value(Some(better))?, expected_value(action)?);
            let loss = Loss::between(&best, &made, seat, &self.seats);
            let haste = self.search.evaluator.haste;
            if loss.cost() >= LEAST_COST && best.worth(seat, haste) > made.worth(seat, haste) {
                mistakes.push(Mistake {
                    turn,
                    seat,
                    better,
                    reason: action
                        .map(|played| hints::rather_than(&mut self.search.evaluator, position, better, played)),
                    chance: loss.chance,
                    steps: loss.steps,
                    cost: loss.cost(),
                });
            }
        }
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        mistakes.truncate(MISTAKES_A_SEAT);
        Ok(mistakes)
    }
}
