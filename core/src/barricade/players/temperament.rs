//! How levels 1 to 12 choose a move: they add their own biases and some noise to its evaluation.

use super::evaluator::{Breadth, Evaluation, Evaluator, Fingerprint};
use super::search::{Search, Stopped};
use crate::barricade::rules::{Move, Position};
use crate::game::{Die, Rules, Seat, derive_seed};

/// The shortlist for a biased opponent. Its biases may favour pawn moves that the move ranker puts last, so all of them
/// are kept, up to a generous limit.
const IN_MIND: Breadth = Breadth { steps: 24, fields: 6, margin: f32::MAX, ..Breadth::NARROW };

/// The effects of a move that an opponent can be biased for or against. Distances are in steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveEffects {
    /// How much nearer the move brings the mover to winning.
    pub progress: f32,
    pub hits: bool,
    /// How far a hit sends a rival back.
    pub harm: f32,
    pub lifts: bool,
    /// The number of steps that the moved stone adds to the way home of the rival that it delays most.
    pub hindrance: f32,
    /// The chance that a rival's next roll can hit one of the mover's pawns.
    pub danger: f32,
    /// Whether the move advances the mover's foremost pawn.
    pub foremost: bool,
    /// Whether the move advances the mover's hindmost pawn.
    pub hindmost: bool,
}

impl MoveEffects {
    /// Measures the effects of `action`. `evaluations` are those of the positions before and after it.
    pub fn of(
        evaluator: &mut Evaluator<'_>,
        position: &Position,
        action: Move,
        evaluations: [&Evaluation; 2],
    ) -> MoveEffects {
        let mover = position.to_move;
        let delay = |seat| evaluations[1].work[seat] - evaluations[0].work[seat];
        let setback = Seat::ALL.into_iter().filter(|&seat| seat != mover).map(delay).fold(0.0, f32::max);
        let hits = position.pawn_at(action.to).is_some_and(|victim| victim != mover);
        let lifts = position.stones.contains(action.to);
        let danger = evaluator.danger(&evaluator.rules.after(position, Some(action)), mover);
        let [from, to] = [action.from, action.to].map(|field| evaluator.cost(position, field));
        let costs = evaluator.rules.origins(position, mover).into_iter().map(|field| evaluator.cost(position, field));
        let (ahead, behind) =
            costs.fold((false, false), |(ahead, behind), cost| (ahead | (cost < from), behind | (cost > from)));
        let (foremost, hindmost) = (to < from && !ahead, to < from && !behind);
        let (harm, hindrance) = (if hits { setback } else { 0.0 }, if lifts { setback } else { 0.0 });
        MoveEffects { progress: -delay(mover), hits, harm, lifts, hindrance, danger, foremost, hindmost }
    }
}

/// The weights with which an opponent scores a move. The score is in steps.
#[derive(Clone, Copy)]
pub struct Temperament {
    /// The weight of the change in winning chance that the evaluator reports.
    pub sense: f32,
    /// The largest pseudo-random error that is added to or taken from a move's score.
    pub noise: f32,
    /// The weight of [`MoveEffects::progress`]. Each field below likewise weighs one field of [`MoveEffects`].
    pub progress: f32,
    pub hit: f32,
    pub harm: f32,
    pub lift: f32,
    pub hindrance: f32,
    pub danger: f32,
    pub foremost: f32,
    pub hindmost: f32,
}

impl Temperament {
    /// A temperament with no noise, and no bias except a slight one for making progress.
    pub const SOBER: Temperament = Temperament {
        sense: 1.0,
        noise: 0.0,
        progress: 0.2,
        hit: 0.0,
        harm: 0.0,
        lift: 0.0,
        hindrance: 0.0,
        danger: 0.0,
        foremost: 0.0,
        hindmost: 0.0,
    };

    /// Multiplies `sense` by `wits` and divides `noise` by it. The biases stay the same.
    pub fn with_wits(self, wits: f32) -> Temperament {
        Temperament { sense: self.sense * wits, noise: self.noise / wits, ..self }
    }

    /// Returns the best-scoring move among those examined within the search's limits, with its evaluation. Returns
    /// `None` if there is no legal move.
    pub fn favourite(&self, search: &mut Search<'_>, position: &Position, die: Die) -> Option<(Move, Evaluation)> {
        let mut moves = Vec::new();
        search.evaluator.shortlist(position, die, IN_MIND, &mut moves);
        let before = search.evaluator.evaluate(position);
        let mood = Fingerprint::of(&(position, die));
        let mut favourite = (f32::MIN, *moves.first()?);
        for alike in moves.chunk_by(|a, b| a.bare() == b.bare()) {
            let Ok((appeal, action)) = self.best_of_step(search, position, alike, &before) else { break };
            // The noise does not depend on where the stone goes, so it never puts a stone in the player's own way.
            let noise = derive_seed(mood, Fingerprint::of(&(action.from, action.to))) as u16;
            let appeal = appeal + self.noise * (f32::from(noise) / 32768.0 - 1.0);
            if appeal > favourite.0 {
                favourite = (appeal, action);
            }
        }
        let (_, action) = favourite;
        Some((action, search.evaluator.evaluate(&search.evaluator.rules.after(position, Some(action)))))
    }

    /// Returns the best score among `moves`, and the move that has it. The moves differ only in where the stone goes.
    fn best_of_step(
        &self,
        search: &mut Search<'_>,
        position: &Position,
        moves: &[Move],
        before: &Evaluation,
    ) -> Result<(f32, Move), Stopped> {
        let mover = position.to_move;
        let chance = before.chances[mover];
        // Converts winning chance to steps. One step changes the chance less in a long race or a nearly decided one.
        let steps_per_chance = 3.0 * before.work[mover].sqrt() / (chance * (1.0 - chance) + 0.05);
        let mut best = (f32::MIN, moves[0]);
        for &action in moves {
            let after = search.evaluate(&search.evaluator.rules.after(position, Some(action)))?;
            let effects = MoveEffects::of(&mut search.evaluator, position, action, [before, &after]);
            let appeal = self.sense * steps_per_chance * (after.chances[mover] - chance) + self.taste(effects);
            if appeal > best.0 {
                best = (appeal, action);
            }
        }
        Ok(best)
    }

    fn taste(
        &self,
        MoveEffects { progress, hits, harm, lifts, hindrance, danger, foremost, hindmost }: MoveEffects,
    ) -> f32 {
        self.progress * progress
            + self.hit * f32::from(hits)
            + self.harm * harm
            + self.lift * f32::from(lifts)
            + self.hindrance * hindrance
            + self.danger * danger
            + self.foremost * f32::from(foremost)
            + self.hindmost * f32::from(hindmost)
    }
}
