//! Looking back over a game.

use std::sync::atomic::AtomicBool;

use super::judge::Judge;
use super::judge::network::Network;
use super::search::{Limits, Search, Stopped};
use crate::barricade::rules::{Barricade, Move, Position};
use crate::game::{Game, Mistake, PerSeat, Review, Rules, Seat, Turn};

const MOST_MISTAKES: usize = 8;
/// How many of the moves that look worst at a glance are then searched.
const SUSPECTS: usize = 20;
/// With more pawns than this in the game, such a search looks two turns ahead instead of three.
const CROWD: usize = 12;
/// A smaller loss of winning chances may be the judge's own error.
const LEAST_COST: f32 = 0.02;
/// Turns times pawns, beyond which a game is too long to try the five other rolls of every turn.
const LONG_GAME: usize = 20_000;

/// A human's move that looks worse than another.
struct Suspect {
    turn: usize,
    position: Position,
    loss: f32,
}

/// Everyone's chances and luck, and the humans' worst moves. `None` if `withdrawn` is raised meanwhile.
pub fn review(game: &Game<Barricade>, withdrawn: &AtomicBool) -> Option<Review<Move>> {
    let rules = &**game.rules();
    let mut memory = None;
    let judge = Judge::new(rules, Network::built_in(), &mut memory);
    let pawns: usize = rules.pawns().0.map(usize::from).iter().sum();
    let depth = if pawns > CROWD { 2 } else { 3 };
    let mut search = Search::new(judge, Limits { depth, effort: usize::MAX, deadline: None, withdrawn });
    let is_long = game.turns().len() * pawns > LONG_GAME;

    let mut position = rules.start(game.seed());
    let mut chances = vec![search.verdict(&position).ok()?.chances];
    let mut luck = PerSeat::<f32>::default();
    let mut suspects = Vec::new();
    for (turn, &Turn { seat, roll, action }) in game.turns().iter().enumerate() {
        let next = rules.after(&position, action);
        let rolled = search.worth_of_roll(&position, roll, 1).ok()?;
        let expected = search.worth(&position, usize::from(!is_long)).ok()?;
        Seat::ALL.into_iter().for_each(|seat| luck[seat] += rolled[seat] - expected[seat]);
        if game.entrants[seat].is_human() {
            suspects.push(Suspect { turn, position, loss: rolled[seat] - search.worth(&next, 0).ok()?[seat] });
        }
        chances.push(search.verdict(&next).ok()?.chances);
        position = next;
    }

    suspects.retain(|suspect| suspect.loss > LEAST_COST / 4.0);
    suspects.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    let mut mistakes = Vec::new();
    for suspect in suspects.iter().take(SUSPECTS) {
        mistakes.extend(examine(&mut search, suspect, game.turns()[suspect.turn], depth).ok()?);
    }
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    mistakes.truncate(MOST_MISTAKES);
    Some(Review { chances, luck, mistakes })
}

/// The mistake, if a deeper look bears it out.
fn examine(
    search: &mut Search<'_>,
    &Suspect { turn, ref position, .. }: &Suspect,
    played: Turn<Barricade>,
    depth: usize,
) -> Result<Option<Mistake<Move>>, Stopped> {
    let rules = search.judge.rules;
    let Some(better) = search.best_move(position, played.roll) else { return Ok(None) };
    let mut worth = |action| Ok(search.worth(&rules.after(position, action), depth - 1)?[played.seat]);
    let cost = (worth(Some(better))? - worth(played.action)?).min(1.0);
    Ok((cost >= LEAST_COST).then_some(Mistake { turn, better, cost }))
}
