//! The neural network that turns features into winning chances and a forecast of each seat's remaining work.
//!
//! ```text
//! each pawn -> traits -+- the foremost -+
//!                      +- the runner-up +-> summary -+-> own view --------------+-> comparison -> opinion -+-> score
//!                      +- their sum ----+            +-> what rivals make of it |                          +-> drift
//! the seat as a whole ------------------+                (mean over the rivals) +
//! ```
//!
//! All pawns share one set of weights, and so do all seats, so one network handles any number of either and favours
//! none. A softmax over the seats' scores gives their winning chances.

use std::array;
use std::io::{self, Read};
use std::sync::LazyLock;

use flate2::read::GzDecoder;

use super::features::{Description, MOST_ROWS, PAWN_FEATURES, SEAT_FEATURES};
use super::layer::{Layer, WEIGHT_ONE};
use super::ranker::Ranker;
use super::scale::{ONE, Signal};
use super::simd::Instructions;
use crate::barricade::rules::Barricade;
use crate::game::Rules;

pub const TRAITS: usize = 64;
pub const SEAT_INPUTS: usize = 3 * TRAITS + SEAT_FEATURES;
pub const SUMMARY: usize = 128;
pub const COMPARISON: usize = 64;
pub const OPINION: usize = 32;
/// The number of steps that a drift output of 1 stands for.
pub const DRIFT_UNIT: f32 = 32.0;

/// The kind of game that a network is trained for. A strategy that wins in one kind loses in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameKind {
    /// Whether a seat wins by bringing one pawn home.
    pub sprint: bool,
    /// Whether there are only two seats.
    pub duel: bool,
}

impl GameKind {
    pub fn of(rules: &Barricade) -> GameKind {
        let seats = rules.seats();
        GameKind { sprint: seats.iter().all(|&seat| rules.goal(seat) == 1), duel: seats.len() == 2 }
    }
}

/// Chooses between the two built-in sets of weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    /// The weights of levels 1 to 12. They are never retrained, so that people's ratings keep their meaning.
    Amateur,
    /// The strongest weights, for levels 13 to 15, hints and reviews.
    Expert,
}

/// The weights of the evaluator and of its two move rankers.
pub struct Network {
    characterise: Layer<PAWN_FEATURES, TRAITS>,
    summarise: Layer<SEAT_INPUTS, SUMMARY>,
    /// The first half of this layer's output goes to the seat itself, and the second half to its rivals.
    compare: Layer<SUMMARY, { 2 * COMPARISON }>,
    weigh: Layer<COMPARISON, OPINION>,
    /// The output layer: a `[score, drift]` pair of weights for each opinion unit, and then the pair of biases.
    conclude: [[i16; 2]; OPINION + 1],
    pub step_ranker: Ranker,
    pub field_ranker: Ranker,
}

/// The network's output for each seat, in the order of [`Description::seats()`].
pub struct Answer {
    pub chances: [f32; 4],
    /// The expected change in each seat's work, in steps, averaged over the next few rounds.
    pub drift: [f32; 4],
}

/// Reusable buffers for the activations between the layers.
pub struct Workspace {
    traits: [[Signal; TRAITS]; MOST_ROWS],
    inputs: [[Signal; SEAT_INPUTS]; 4],
    summaries: [[Signal; SUMMARY]; 4],
    views: [[Signal; 2 * COMPARISON]; 4],
    comparisons: [[Signal; COMPARISON]; 4],
    opinions: [[Signal; OPINION]; 4],
}

impl Workspace {
    pub const EMPTY: Workspace = Workspace {
        traits: [[0; _]; _],
        inputs: [[0; _]; _],
        summaries: [[0; _]; _],
        views: [[0; _]; _],
        comparisons: [[0; _]; _],
        opinions: [[0; _]; _],
    };
}

impl Network {
    /// Returns the built-in network of this skill for this kind of game.
    pub fn built_in(skill: Skill, GameKind { sprint, duel }: GameKind) -> &'static Network {
        macro_rules! load {
            ($file:literal) => {{
                static NETWORK: LazyLock<Network> = LazyLock::new(|| {
                    let bytes = unpack(include_bytes!(concat!("weights/", $file, ".gz"))).expect("the file is intact");
                    Network::from_bytes(&bytes).expect("the weights fit")
                });
                &NETWORK
            }};
        }
        match (skill, sprint, duel) {
            (Skill::Amateur, false, false) => load!("amateur/all-home-company"),
            (Skill::Amateur, false, true) => load!("amateur/all-home-duel"),
            (Skill::Amateur, true, false) => load!("amateur/sprint-company"),
            (Skill::Amateur, true, true) => load!("amateur/sprint-duel"),
            (Skill::Expert, false, false) => load!("expert/all-home-company"),
            (Skill::Expert, false, true) => load!("expert/all-home-duel"),
            (Skill::Expert, true, false) => load!("expert/sprint-company"),
            (Skill::Expert, true, true) => load!("expert/sprint-duel"),
        }
    }

    /// Reads the weights as little-endian `i16`s, layer by layer. Returns `None` unless the length is exactly right.
    pub fn from_bytes(bytes: &[u8]) -> Option<Network> {
        let (pairs, []) = bytes.as_chunks() else { return None };
        let numbers: Vec<i16> = pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        let rest = &mut &numbers[..];
        let network = Network {
            characterise: Layer::take(rest)?,
            summarise: Layer::take(rest)?,
            compare: Layer::take(rest)?,
            weigh: Layer::take(rest)?,
            conclude: *rest.split_off(..2 * (OPINION + 1))?.as_chunks().0.first_chunk()?,
            step_ranker: Ranker::take(rest)?,
            field_ranker: Ranker::take(rest)?,
        };
        rest.is_empty().then_some(network)
    }

    #[inline(always)]
    pub fn answer(&self, description: &Description, workspace: &mut Workspace, with: Instructions) -> Answer {
        let Workspace { traits, inputs, summaries, views, comparisons, opinions } = workspace;
        let seats = description.seats().len();
        self.characterise.apply(description.pawns(), traits, 0, with);
        for (seat, input) in description.seats().iter().zip(inputs.iter_mut()) {
            let mut sum = [0; TRAITS];
            for row in seat.rows() {
                let share = i32::from(description.shares()[row]);
                for (sum, &value) in sum.iter_mut().zip(&traits[row]) {
                    *sum += share * i32::from(value);
                }
            }
            let (pooled, whole) = input.split_at_mut(3 * TRAITS);
            pooled[..TRAITS].copy_from_slice(&traits[seat.rows().start]);
            pooled[TRAITS..2 * TRAITS].copy_from_slice(&traits[usize::from(seat.runner_up)]);
            for (pooled, sum) in pooled[2 * TRAITS..].iter_mut().zip(sum) {
                *pooled = (sum >> ONE.ilog2()).min(Signal::MAX.into()) as Signal;
            }
            whole.copy_from_slice(&seat.features);
        }
        self.summarise.apply(&inputs[..seats], summaries, 0, with);
        self.compare.apply(&summaries[..seats], views, Signal::MIN, with);
        compare(&views[..seats], comparisons);
        self.weigh.apply(&comparisons[..seats], opinions, 0, with);

        let (mut scores, mut drift) = ([f32::MIN; 4], [0.0; 4]);
        for (seat, opinion) in opinions[..seats].iter().enumerate() {
            let mut sums = self.conclude[OPINION].map(|bias| i32::from(bias) * ONE);
            for (&value, weights) in opinion.iter().zip(&self.conclude) {
                sums[0] = sums[0].wrapping_add(i32::from(value) * i32::from(weights[0]));
                sums[1] = sums[1].wrapping_add(i32::from(value) * i32::from(weights[1]));
            }
            let unit = 1.0 / (ONE * WEIGHT_ONE) as f32;
            (scores[seat], drift[seat]) = (sums[0] as f32 * unit, sums[1] as f32 * unit * DRIFT_UNIT);
        }
        Answer { chances: softmax(scores), drift }
    }
}

/// Returns the contents of a file of weights. The files are gzipped, to keep the programs small.
pub fn unpack(file: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    GzDecoder::new(file).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Combines the seats: adds to the first half of each seat's view the mean of the second halves of its rivals' views.
#[inline(always)]
fn compare(views: &[[Signal; 2 * COMPARISON]], comparisons: &mut [[Signal; COMPARISON]]) {
    let mut of_all = [0; COMPARISON];
    for view in views {
        for (sum, &view) in of_all.iter_mut().zip(&view[COMPARISON..]) {
            *sum += i32::from(view);
        }
    }
    let per_rival = ONE / (views.len() as i32 - 1);
    for (view, comparison) in views.iter().zip(comparisons) {
        for unit in 0..COMPARISON {
            let of_rivals = ((of_all[unit] - i32::from(view[COMPARISON + unit])) * per_rival) >> ONE.ilog2();
            comparison[unit] = (i32::from(view[unit]) + of_rivals).clamp(0, Signal::MAX.into()) as Signal;
        }
    }
}

/// Turns scores into probabilities. The exponential is approximated by (1 + x/256)^256, because the last bit of
/// `f32::exp` differs between platforms.
#[inline(always)]
pub fn softmax(scores: [f32; 4]) -> [f32; 4] {
    let top = scores.into_iter().fold(f32::MIN, f32::max);
    let mut odds: [f32; 4] = array::from_fn(|seat| 1.0 + (scores[seat] - top).max(-30.0) / 256.0);
    for _ in 0..8 {
        odds = array::from_fn(|seat| odds[seat] * odds[seat]);
    }
    let total: f32 = odds.iter().sum();
    array::from_fn(|seat| odds[seat] / total)
}
