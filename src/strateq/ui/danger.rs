//! Finds threats to the Imperials. The rules have no check as in chess, so the user interface warns of them.

use crate::strateq::rules::{Piece, Position, Side, Strateq};

/// An Imperial that an enemy could attack with its next action.
#[derive(Clone, Copy)]
pub struct Danger {
    pub imperial: Piece,
    /// The strongest of the enemies that can attack the Imperial.
    pub attacker: Piece,
    pub is_deadly: bool,
}

/// Returns one danger for each threatened Imperial of `side`, the deadly ones first.
pub fn to_imperials(rules: &Strateq, position: &Position, side: Side) -> Vec<Danger> {
    let mut dangers = Vec::new();
    // A side that has lost both Imperials threatens nothing, because the game is over.
    for attacker in position.pieces(!side).filter(|_| position.dead_imperials[!side] < 2) {
        rules.targets(position, attacker, |imperial| {
            if imperial.kind.is_imperial() {
                dangers.push(Danger { imperial, attacker, is_deadly: rules.kills(attacker, imperial) });
            }
        });
    }
    dangers.sort_by_key(|danger| (danger.imperial.at, u8::MAX - rules.stats(danger.attacker.kind).strength));
    dangers.dedup_by_key(|danger| danger.imperial);
    dangers.sort_by_key(|danger| !danger.is_deadly);
    dangers
}

/// Describes the worst danger to the side to move, in at most 38 characters.
pub fn warning(rules: &Strateq, position: &Position) -> Option<String> {
    let Danger { imperial, attacker, is_deadly } = *to_imperials(rules, position, position.to_move).first()?;
    let (attacker, imperial) = (attacker.kind.short_name(), imperial.kind);
    Some(match is_deadly {
        true => format!("The {attacker} can kill your {imperial}!"),
        false => format!("The {attacker} can hurt your {imperial}."),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::strateq::rules::testing::position;
    use crate::strateq::ruleset::built_in;

    #[test]
    fn the_warning_tells_a_blow_that_would_kill_from_one_that_would_not() {
        let warning = |pieces| warning(built_in(), &position(pieces));
        assert_eq!(warning("Ea12 Ml12 ia1").unwrap(), "The YIN can hurt your Emperor.");
        assert_eq!(warning("Ea12/2 Ml12 ia1").unwrap(), "The YIN can kill your Emperor!");
        assert_eq!(warning("Ea12 Ml12 ia1 dj11").unwrap(), "The Dreadnought can kill your Empress!");
        assert_eq!(warning("Ea12 Sa5 Ml12 ia1 Ie1 ee5"), None);
    }
}
