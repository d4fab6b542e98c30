//! Strateq in twelve actions. The pieces keep to the upper rows, since the lesson's words cover the rest.

use crate::game::Notation;
use crate::play::{Exercise, Lesson, Played};
use crate::strateq::rules::{Action, Kind, Position, Side, Strateq};
use crate::strateq::ruleset::{built_in, sketch};

fn earned(played: &Played<Strateq>) -> u16 {
    played.after.money[Side::Red].saturating_sub(played.before.money[Side::Red])
}

fn kills(_: &Strateq, played: &Played<Strateq>) -> bool {
    super::words::kills(played)
}

/// The types that the side to move could hit.
fn targets(rules: &Strateq, position: &Position) -> Vec<Kind> {
    let mut kinds = Vec::new();
    position
        .pieces(position.to_move)
        .for_each(|piece| rules.targets(position, piece, |target| kinds.push(target.kind)));
    kinds
}

fn exercise(
    title: &'static str,
    (pieces, solution): (&str, &str),
    task: &'static str,
    clue: &'static str,
    moral: &'static str,
    meets_goal: fn(&Strateq, &Played<Strateq>) -> bool,
) -> Exercise<Strateq> {
    let position = sketch(built_in(), pieces).expect("the lesson is tested");
    Exercise {
        title,
        task,
        clue,
        moral,
        position,
        solution: Strateq::read_move(solution).expect("the lesson is tested"),
        meets_goal,
    }
}

pub fn lesson() -> Lesson<Strateq> {
    let exercises = vec![
        exercise(
            "Moving",
            ("Wf2 2f4", "f2 to f4"),
            "You are Red. Click your Warrior, then the ring on the round chip. Every action is shown first: click once more to make it.",
            "The Warrior must stop on the chip to take it. Click the Warrior, then the chip.",
            "A chip is money. A piece that stops on one earns twice its number. Your purse is on your card, at the top right.",
            |_, played| earned(played) > 0,
        ),
        exercise(
            "Chips",
            ("Qe2 Sd3 Se3 Sf3 1c3 4f4 2d4", "e2 to f4"),
            "Each type has its own way to move. The Equestrian, your horse, leaps over anything. Take the chip that pays most.",
            "The higher its number, the more a chip pays. Your horse can leap to the 4.",
            "No new chips appear, so the first turns of a game are a race for them.",
            |_, played| earned(played) == 8,
        ),
        exercise(
            "Shooting",
            ("Yb3 sj3 wf6", "b3 fights j3"),
            "A piece hits as far as it moves, and your YANG goes any distance straight. Click it, then the enemy in its sights.",
            "There is no need to come closer. Click the YANG, then the enemy in its row.",
            "The attacker stays where it is, and is never hurt. A kill pays the victim's bounty.",
            kills,
        ),
        exercise(
            "Armour",
            ("Wf3 wd5 ph3/2", "f3 fights h3"),
            "A blow takes its strength off the armour, for good. Point at a piece to see both. Which enemy can your Warrior kill now?",
            "A blow kills only if it takes all the armour that is left. Hit the enemy that has least.",
            "The bar showed that the Pegasus was wounded. A wounded piece hits as hard as ever, so finish it.",
            kills,
        ),
        exercise(
            "Holding",
            ("Se3 if5", "e3 to f4"),
            "A one-square piece that touches an enemy is held: it cannot move. The YIN hits only diagonally. Hold it where it cannot hit you.",
            "Your Soldier must touch the YIN along a side. At a corner, the YIN would hit it.",
            "The padlocks show that both are held. But your Soldier can hit the YIN, and the YIN cannot answer.",
            |rules, played| {
                played.after.pieces(Side::Blue).all(|yin| played.after.is_held(yin))
                    && targets(rules, &played.after).is_empty()
            },
        ),
        exercise(
            "Being held",
            ("If3 Qh3 sf4 sj4", "h3 fights f4"),
            "Now your own YIN is held by a Soldier that it cannot hit. Set it free: kill that Soldier with another piece.",
            "Your YIN is held for as long as the Soldier beside it lives. Your horse can hit that one.",
            "A piece on its own is easily held. Keep friends within reach of each other.",
            |_, played| played.after.pieces(Side::Red).all(|piece| !played.after.is_held(piece)),
        ),
        exercise(
            "Imperials",
            ("Ef1 Mg1 Wd3 Sh2 yf7", "d3 to f3"),
            "Lose both Emperor and Empress, and you have lost. Click the blue YANG to see what it aims at. Then get the Emperor to safety.",
            "The blue YANG could still hit an Imperial. Get out of its line, or put another piece in the way.",
            "Dodge, block, or hit back, but never leave an Imperial under fire: armour does not heal.",
            |rules, played| !targets(rules, &played.after).into_iter().any(Kind::is_imperial),
        ),
        exercise(
            "Building",
            ("Ff2 $9", "build Pegasus f4"),
            "Money buys pieces. Press Build, or click your Factory. Choose the winged Pegasus, for 9, and click a green plot.",
            "This is about buying. Press Build, and choose the Pegasus, the one with wings.",
            "Building takes a turn, whatever you buy, so one good piece is better than several cheap ones.",
            |_, played| matches!(played.action, Some(Action::Build { kind: Kind::Pegasus, .. })),
        ),
        exercise(
            "Ships",
            ("Kc2 Fi2 $14", "build Battleship c4"),
            "Ships come from the Dock. Build a Battleship. It lies on two squares: the plot that you click, and the next to the right.",
            "A Factory builds no ships. Press Build, choose the Battleship, and click a plot by the Dock.",
            "Ships are dear, but tough. They hold one-square pieces, and are never held themselves.",
            |_, played| matches!(played.action, Some(Action::Build { kind: Kind::Battleship, .. })),
        ),
        exercise(
            "Sailing",
            ("Be2 sd1 3e6 4f6 1j2", "e2 to e6"),
            "A Soldier touches your ship, but cannot hold it. Sail off, and take two chips at once. The frame shows where you will lie.",
            "A ship takes the chips under both its squares. Stop on the 3 and the 4 together.",
            "A ship moves whole and never turns, so it needs a way two squares wide.",
            |_, played| earned(played) == 14,
        ),
        exercise(
            "Firing a ship",
            ("Be1 Se3 Sg3 rf6", "e1 fights f6"),
            "A ship fires from either of its squares, even through a gap that it cannot pass. Kill the Wraith before it strikes.",
            "The Wraith still lives. Click your ship, then the Wraith: the shot passes between your Soldiers.",
            "In time! The Wraith moves and hits through other pieces, so no wall stops it.",
            kills,
        ),
        exercise(
            "Winning",
            ("Ea1 Mb1 Wd4 Pg5 Ye1 ee6/4 sb4 wk5 †", "g5 fights e6"),
            "Blue's Empress is dead, and the Emperor has 4 armour left. Only one of your pieces is strong enough. Win the game.",
            "The Emperor still lives. Point at your pieces, to find the one whose strength is 4 or more.",
            "That is all of Strateq. A first game is set up for you: the short Skirmish, against the kind Recruit. Hint is there to help.",
            |_, played| played.after.dead_imperials[Side::Blue] == 2,
        ),
    ];
    Lesson { rules: built_in().clone(), exercises }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::assert_is_sound;

    #[test]
    fn every_exercise_can_be_solved_and_failed_and_is_not_covered_by_its_words() {
        let lesson = lesson();
        assert_is_sound(&lesson, |position| lesson.rules.actions(position));
        for Exercise { position, title, .. } in &lesson.exercises {
            assert!(
                Side::BOTH.into_iter().flat_map(|side| position.pieces(side)).all(|piece| piece.at.y() < 7),
                "{title}"
            );
        }
    }
}
