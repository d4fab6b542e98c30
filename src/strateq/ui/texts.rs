//! What the About and Help requesters say. A line holds 31 characters.

pub const ABOUT: &str = concat!(
    "Strateq, Rust port ",
    env!("CARGO_PKG_VERSION"),
    "

After Strateq for the Amiga
(1993) by JIPsoft, of which we
have seen only the notes for
programmers.

JIPsoft's: the 12 x 12 board,
the fifteen types, pieces of
three sizes, chips, money,
prices, bounties, armour,
strength and Imperials.

Our reconstruction: how pieces
move, fight and are built, all
figures, the starting position
and how a game ends. The code,
art and players are ours too.

Free under the MIT licence."
);

pub const RULES: &str = "\
Kill the enemy's Emperor and
Empress. A turn is one action:

MOVE. Click a piece, then a
ring. A CHIP, the round token,
is money: stop on it to earn
twice its number. A small piece
that touches an enemy is HELD:
it can fight, but not move.
Buildings do not hold, and
ships are never held.

FIGHT what a piece can reach.
It stays put, and its strength
comes off the target's armour.
A kill pays the bounty.

BUILD with your money: troops
by your Factory, and ships by
your Dock.

No fight in 100 turns: a draw.
Click an enemy for its reach.";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_texts_fit_their_requester() {
        for text in [ABOUT, RULES] {
            assert!(text.lines().count() <= 23 && text.lines().all(|line| line.len() <= 31));
        }
    }
}
