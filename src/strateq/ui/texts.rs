//! The texts of the About and Help requesters. A line holds at most 31 characters.

use crate::strateq::rules::Strateq;

pub const ABOUT: &str = concat!(
    "Strateq, Rust port ",
    env!("CARGO_PKG_VERSION"),
    "

After Strateq for the Amiga
(1995) by JIPsoft, of which we
have seen the rules and the
notes for programmers.

JIPsoft's: the board, the
fifteen types with their moves
and figures, fighting, buying,
and how a game is won.

Our guesses: the order of the
start, what chips pay, and the
details of ships.

The other armies, the code, the
art and the players are ours.

Free under the MIT licence."
);

/// Returns the Help page on the rules, adapted to the table's rule options.
pub fn rules(rules: &Strateq) -> String {
    let holding = match rules.variant.holding {
        true => "\nA small piece that touches an\nenemy is HELD, and cannot move.",
        false => "",
    };
    let after_a_kill = match rules.variant.advancing {
        true => "and the attacker takes its\nplace. Otherwise it stays put.",
        false => "but the attacker stays put.",
    };
    format!(
        "\
Kill the enemy's Emperor and
Empress. There is no check.
A turn is one action:

MOVE. Click a piece, then a
ring. Stop on a grey dot, a
CHIP, to earn its money.{holding}

ATTACK an enemy in reach. Your
strength comes off its armour.
At 0 it dies, you get a bounty,
{after_a_kill}

BUY a piece with your Chips,
and place it by your Factory
or Dock.

No attack in 100 turns: a draw.
Help on a chosen piece says
all about it."
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::strateq::ruleset::Army;

    #[test]
    fn the_texts_fit_their_requester() {
        for text in Army::ALL.map(|army| rules(army.rules())).into_iter().chain([ABOUT.into()]) {
            assert!(text.lines().count() <= 23 && text.lines().all(|line| line.len() <= 31), "{text}");
        }
    }
}
