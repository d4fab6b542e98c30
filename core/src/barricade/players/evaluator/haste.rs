//! How much a player wants to get on with the game, besides winning it.

use crate::barricade::rules::Barricade;
use crate::game::Rules;

/// The winning chance that a player will give up to be one step nearer home.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Haste {
    /// The price of a step that the player expects to have left in a few rounds. Without it, a player that is sure to
    /// win or lose would have no reason to advance.
    pub later: f32,
    /// The price of a step that the player has left now. Without it, two players with spare pawns can each wait for
    /// ever for the other to step within reach, since both expect to advance soon.
    pub now: f32,
}

impl Haste {
    /// Returns the haste for these rules. Blocking and waiting pay more with more seats and more pawns to bring home,
    /// so such games need more haste to end.
    pub fn of(rules: &Barricade) -> Haste {
        let seats = rules.seats();
        let goal = seats.iter().map(|&seat| rules.goal(seat)).min().unwrap_or_default();
        let pawns_beyond = |count| f32::from(goal.saturating_sub(count));
        let (later, now) = if seats.len() == 2 {
            (0.0001 + 0.0001 * pawns_beyond(2), 0.0002 * pawns_beyond(2))
        } else {
            (0.0003 + 0.0005 * pawns_beyond(2), 0.0003 * pawns_beyond(1))
        };
        Haste { later, now: now.min(0.001) }
    }
}
