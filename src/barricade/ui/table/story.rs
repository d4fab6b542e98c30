//! Summarises a finished game in one sentence.

use super::words::to_go;
use crate::barricade::rules::{Barricade, Position};
use crate::game::{Game, Rules, Seat, counted};
use crate::play::{Names, Played};

/// A win from this many steps behind is a comeback.
const FAR_BEHIND: usize = 12;
/// A loser with no more steps than this to go was one roll from winning.
const ONE_ROLL: usize = 6;

/// Returns a sentence about the most notable aspect of how `winner` won.
pub fn of(game: &Game<Barricade>, winner: Seat, names: &Names) -> String {
    let (rules, name) = (&**game.rules(), &names[winner]);
    let nearest_rival = |position: &Position| {
        let rivals = rules.seats().into_iter().filter(|&seat| seat != winner);
        rivals.map(|seat| (to_go(rules, position, seat), seat)).min().expect("a game has two seats")
    };
    let (mut most_behind, mut lead_since, mut hits_taken, mut hits_made) = (0, 1, 0, 0);
    for (turn, played) in (1..).zip(Played::all_after(game, 0)) {
        let behind = to_go(rules, &played.after, winner).saturating_sub(nearest_rival(&played.after).0);
        most_behind = most_behind.max(behind);
        if behind > 0 {
            lead_since = turn + 1;
        }
        let victim = played.action.and_then(|action| played.before.pawn_at(action.to));
        hits_taken += usize::from(victim == Some(winner));
        hits_made += usize::from(victim.is_some() && played.seat == winner);
    }
    let (left, rival) = nearest_rival(game.position());
    if game.ending().is_some() {
        format!("{} gave up with {} to go.", &names[rival], counted(left, "step"))
    } else if left <= ONE_ROLL {
        format!("Close! {} had only {} to go.", &names[rival], counted(left, "step"))
    } else if hits_taken >= 3 {
        format!("{name} was hit {hits_taken} times, and still won.")
    } else if most_behind >= FAR_BEHIND {
        format!("{name} came back from {most_behind} steps behind.")
    } else if hits_made >= 2 {
        format!("{name} cleared the way with {hits_made} hits.")
    } else {
        format!("{name} led from turn {lead_since} to the end.")
    }
}
