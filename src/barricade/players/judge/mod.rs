//! Judging a position without looking ahead.

mod features;
mod geography;
mod memo;
pub mod network;
mod shortlist;
mod simd;
mod survey;
mod terrain;

pub use features::{FEATURES, Features};
pub use memo::Fingerprint;
pub use shortlist::Breadth;
pub use simd::vectorised;
pub use survey::Surveyor;

use crate::barricade::rules::{Barricade, Position};
use crate::game::{PerSeat, Rules, Seat};
use features::Scene;
use network::{Activity, Network};
use survey::Runner;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Verdict {
    /// Each seat's chance of winning.
    pub chances: PerSeat<f32>,
    /// How far each seat is from winning, in steps, with a toll for every stone and exit.
    pub work: PerSeat<f32>,
}

/// Judges the positions of one game, without allocating.
pub struct Judge<'a> {
    pub rules: &'a Barricade,
    network: &'a Network,
    surveyor: &'a mut Surveyor,
    runners: Vec<Runner>,
    features: [Features; 4],
    activity: Activity,
    seats: Vec<Seat>,
}

impl<'a> Judge<'a> {
    /// `memory` may have served any other board, or none.
    pub fn new(rules: &'a Barricade, network: &'a Network, memory: &'a mut Option<Surveyor>) -> Self {
        memory.take_if(|surveyor| !surveyor.geography.describes(rules.board()));
        Judge {
            rules,
            network,
            surveyor: memory.get_or_insert_with(|| Surveyor::new(rules.board())),
            runners: Vec::with_capacity(rules.pawns().0.map(usize::from).iter().sum()),
            features: [[0.0; FEATURES]; 4],
            activity: Activity::NONE,
            seats: rules.seats(),
        }
    }

    pub fn verdict(&mut self, position: &Position) -> Verdict {
        if let Some(winner) = position.winner {
            return Verdict { chances: PerSeat::from_fn(|seat| f32::from(seat == winner)), work: PerSeat::default() };
        }
        vectorised(
            #[inline(always)]
            || {
                let mut verdict = Verdict::default();
                let mut entry_costs = PerSeat::default();
                for &seat in &self.seats {
                    entry_costs[seat] = self.surveyor.entry_cost(seat, position.stones);
                }
                self.surveyor.list_runners(position, &mut self.runners);
                let scene = Scene::new(self.rules, &self.surveyor.geography, position, &self.runners, entry_costs);
                for (&seat, features) in self.seats.iter().zip(&mut self.features) {
                    scene.describe(seat, features);
                    verdict.work[seat] = scene.work(seat);
                }
                let chances = self.network.chances(&self.features[..self.seats.len()], &mut self.activity);
                self.seats.iter().zip(chances).for_each(|(&seat, chance)| verdict.chances[seat] = chance);
                verdict
            },
        )
    }

    /// The chance that a rival's next roll can hit a pawn of `seat`, and how far its pawns are strung out.
    pub fn posture(&mut self, position: &Position, seat: Seat) -> (f32, f32) {
        self.surveyor.list_runners(position, &mut self.runners);
        let scene = Scene::new(self.rules, &self.surveyor.geography, position, &self.runners, PerSeat::default());
        let mut costs = self.runners.iter().filter(|runner| runner.seat == seat).map(|runner| runner.outlook.cost);
        let foremost = costs.next().unwrap_or(0.0);
        // A pawn that is home is the foremost of all, or the spread would be a reason to stay out.
        let front = if position.home[seat] > 0 { 0.0 } else { foremost };
        (scene.danger(seat, position.pawns[seat]), costs.next_back().unwrap_or(foremost) - front)
    }

    /// What the network saw for the last verdict on an open game: a row for each seat that plays.
    pub fn features(&self) -> &[Features] {
        &self.features[..self.seats.len()]
    }
}
