//! Choosing by taste: the evaluator's opinion of a move, bent by a character's likes and noise.

use super::evaluator::{Breadth, Evaluation, Evaluator, Fingerprint};
use super::search::{Search, Stopped};
use crate::barricade::rules::{Move, Position};
use crate::game::{Die, Rules, Seat, derive_seed};

/// Taste does not follow the rankers' ranking of steps, so all are kept in mind, as far as anyone could.
const IN_MIND: Breadth = Breadth { steps: 24, fields: 6, margin: f32::MAX, ..Breadth::NARROW };

/// What a move does, in the terms that characters care about. Distances are in steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conduct {
    /// How much nearer it brings the mover to winning.
    pub progress: f32,
    pub hits: bool,
    /// How far the hit sends a rival back.
    pub harm: f32,
    pub lifts: bool,
    /// How much the stone adds to the way of the rival whom it delays most.
    pub hindrance: f32,
    /// The chance that a rival's next roll can hit one of the mover's pawns.
    pub danger: f32,
    /// Whether it takes the mover's foremost pawn forwards, or its hindmost.
    pub foremost: bool,
    pub hindmost: bool,
}

impl Conduct {
    /// `evaluations` are those before and after the move.
    pub fn of(
        evaluator: &mut Evaluator<'_>,
        position: &Position,
        action: Move,
        evaluations: [&Evaluation; 2],
    ) -> Conduct {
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
        Conduct { progress: -delay(mover), hits, harm, lifts, hindrance, danger, foremost, hindmost }
    }
}

/// What a character would give for each thing, in steps.
#[derive(Clone, Copy)]
pub struct Temperament {
    /// How far it heeds the evaluator.
    pub sense: f32,
    /// The most by which it misjudges a move.
    pub noise: f32,
    /// The rest weigh the parts of a move's [`Conduct`].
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
    /// No taste but for winning, and for getting on with it.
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

    /// Keeps the tastes, with `wits` times the sense and as many times less noise.
    pub fn with_wits(self, wits: f32) -> Temperament {
        Temperament { sense: self.sense * wits, noise: self.noise / wits, ..self }
    }

    /// The move that it likes best among those it had time for, and its evaluation. `None` if there is no move.
    pub fn favourite(&self, search: &mut Search<'_>, position: &Position, die: Die) -> Option<(Move, Evaluation)> {
        let mut moves = Vec::new();
        search.evaluator.shortlist(position, die, IN_MIND, &mut moves);
        let before = search.evaluator.evaluate(position);
        let mood = Fingerprint::of(&(position, die));
        let mut favourite = (f32::MIN, *moves.first()?);
        for alike in moves.chunk_by(|a, b| a.bare() == b.bare()) {
            let Ok((appeal, action)) = self.best_of_step(search, position, alike, &before) else { break };
            // The noise is about the step alone, so that no noise puts a stone in the player's own way.
            let noise = derive_seed(mood, Fingerprint::of(&(action.from, action.to))) as u16;
            let appeal = appeal + self.noise * (f32::from(noise) / 32768.0 - 1.0);
            if appeal > favourite.0 {
                favourite = (appeal, action);
            }
        }
        let (_, action) = favourite;
        Some((action, search.evaluator.evaluate(&search.evaluator.rules.after(position, Some(action)))))
    }

    /// The most appealing of `moves`, which differ only in where the stone goes.
    fn best_of_step(
        &self,
        search: &mut Search<'_>,
        position: &Position,
        moves: &[Move],
        before: &Evaluation,
    ) -> Result<(f32, Move), Stopped> {
        let mover = position.to_move;
        let chance = before.chances[mover];
        // A step's lead counts for less the longer the race, and the less it is in doubt.
        let steps_per_chance = 3.0 * before.work[mover].sqrt() / (chance * (1.0 - chance) + 0.05);
        let mut best = (f32::MIN, moves[0]);
        for &action in moves {
            let after = search.evaluate(&search.evaluator.rules.after(position, Some(action)))?;
            let conduct = Conduct::of(&mut search.evaluator, position, action, [before, &after]);
            let appeal = self.sense * steps_per_chance * (after.chances[mover] - chance) + self.taste(conduct);
            if appeal > best.0 {
                best = (appeal, action);
            }
        }
        Ok(best)
    }

    fn taste(&self, Conduct { progress, hits, harm, lifts, hindrance, danger, foremost, hindmost }: Conduct) -> f32 {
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
