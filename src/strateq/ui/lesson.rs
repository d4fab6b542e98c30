//! The lesson: twelve exercises of one action each. The pieces stay in the upper rows, because the lesson's text covers
//! the rest of the board.

use super::danger;
use crate::game::Notation;
use crate::play::{Exercise, Lesson, Played};
use crate::strateq::rules::{Action, Kind, Side, Strateq};
use crate::strateq::ruleset::{built_in, sketch};

fn earned(played: &Played<Strateq>) -> u16 {
    played.after.money[Side::Cyan].saturating_sub(played.before.money[Side::Cyan])
}

fn kills(_: &Strateq, played: &Played<Strateq>) -> bool {
    super::words::kills(played)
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
        roll: (),
        needs_right_button: false,
        solution: Strateq::read_move(solution).expect("the lesson is tested"),
        meets_goal,
    }
}

pub fn lesson() -> Lesson<Strateq> {
    let exercises = vec![
        exercise(
            "Moving",
            ("Sf7 1f6 4f5", "f7 to f5"),
            "You are Cyan. Click your Soldier, then the ring on the white dot. Every action is shown first: click once more to make it.",
            "A Soldier goes one or two squares forward, on any turn. Stop on the white dot.",
            "The dots are chips, the money of the game. A piece takes those on which it stops. The lighter a chip, the more it pays.",
            |_, played| earned(played) == 4,
        ),
        exercise(
            "Attacking",
            ("Sf6 Wc6 sf5 sg5", "f6 takes g5"),
            "Like a pawn in chess, a Soldier attacks one square diagonally forward. Click yours, then the enemy in its sights.",
            "A Soldier cannot attack straight ahead. Click it, then the enemy that stands diagonally in front.",
            "An attacker that kills takes the victim's place, and earns the victim's bounty.",
            kills,
        ),
        exercise(
            "Armour",
            ("Ie6 qe2 yj6/2", "e6 takes j6"),
            "An attack takes your strength off the enemy's armour. Point at a piece to see both. Your YIN moves like a rook. Kill an enemy.",
            "Your YIN has strength 2, so it kills only what has at most 2 armour left. Look for the bar.",
            "The bar showed that the YANG was wounded. Armour never heals. An enemy that survives stays, and so does the attacker.",
            kills,
        ),
        exercise(
            "The priests",
            ("Yd7 Ig7 ih3/2 sg5 sb5 Sc6 Wg6", "d7 takes h3"),
            "A YIN moves like a rook, and a YANG like a bishop, as their studs show. Neither can jump. Kill the wounded purple YIN.",
            "Your YIN is shut in. Your YANG, with the studs at its corners, has a free diagonal.",
            "A line ends at the first piece, a friend's or an enemy's. Open lines for your priests.",
            kills,
        ),
        exercise(
            "The Equestrian",
            ("Qf6 Sf5 4d5 4h5 2g4 1h7", "f6 to g4"),
            "The Equestrian goes one square straight, then two at a right angle. It cannot jump. Take the best chip that it can reach.",
            "Your Soldier blocks the way to both white chips. Click the Equestrian, and look at the rings.",
            "Only the winged Pegasus jumps, like a knight in chess. You have to buy one.",
            |_, played| earned(played) == 2,
        ),
        exercise(
            "The far row",
            ("Sc3 Sh2 sc2 4j4 Wj6", "h2 to h1"),
            "A Soldier that reaches the far row earns 20 Chips, the price of a good piece. Earn them now.",
            "Chips on the board pay 4 at most. Move the Soldier that has a free way to the top row.",
            "The Soldier stays there, since it cannot go back. A Warrior can go back, but earns no bonus.",
            |_, played| earned(played) == 20,
        ),
        exercise(
            "Buying",
            ("Ff6 Ee7 Mh7 $25", "build Warlord f5"),
            "Click your Factory and press Buy. Choose the horned Warlord, for 25, and press Buy again. Then click a green site.",
            "This is about buying. Press Buy, choose the Warlord with the horns, and place it.",
            "The Warlord moves like a queen, has 10 armour, and kills an Imperial with one blow. It is a bargain.",
            |_, played| matches!(played.action, Some(Action::Build { kind: Kind::Warlord, .. })),
        ),
        exercise(
            "Danger",
            ("Ee7 Mh7 Wb6 Sk6 le1", "e7 to d7"),
            "Lose both Emperor and Empress, and you have lost. There is no check, but the red sign warns you. Save the Emperor.",
            "The purple Warlord could still kill an Imperial. Step out of its line.",
            "Step aside, block the line, or kill the attacker. Click any enemy to see what it reaches.",
            |rules, played| danger::to_imperials(rules, &played.after, Side::Cyan).is_empty(),
        ),
        exercise(
            "Ships",
            ("Be7 4g5 3h5 2c5 1d5 4e4", "e7 to g5"),
            "A Battleship covers two squares, and goes up to two steps any way. Take two chips at once: the pair that pays most.",
            "A ship takes the chips under both its squares. Point at a ring to see where it would lie.",
            "A ship never turns, and needs room for both its squares at every step.",
            |_, played| earned(played) == 7,
        ),
        exercise(
            "Ramming",
            ("Be6 Sf5 lh4 lc4", "e6 takes c4"),
            "A ship attacks what it runs into, unless a friend is in its way. With strength 10, yours kills a Warlord. Do it.",
            "Your Soldier blocks the way to one Warlord. Click your ship, then the other.",
            "Ships are slow, but few pieces can hurt them. Keep your Warlords out of their reach.",
            kills,
        ),
        exercise(
            "A fork",
            ("Lb7 ee1 mk4 se2 sf2 sj5 Ek7", "b7 to b4"),
            "Find a move with which your Warlord attacks both purple Imperials at once. They cannot both escape.",
            "One square lies on a diagonal with the Emperor, and in a row with the Empress.",
            "This is how most games are won. Watch for open lines to your own Imperials too.",
            |rules, played| danger::to_imperials(rules, &played.after, Side::Purple).len() == 2,
        ),
        exercise(
            "Winning",
            ("Ea7 Mb7 Ie6 Qg4 Rd3 ee2/4 sb4 wk5 †", "d3 takes e2"),
            "Purple's Empress is dead, and the Emperor has 4 armour left. Only one of your pieces is strong enough. Win the game.",
            "The Emperor still lives. Point at your pieces, to find the one whose strength is 4 or more.",
            "That is all of Strateq. A first game is set up for you: the short Raid, against the kind Recruit. Hint is there to help.",
            |_, played| played.after.dead_imperials[Side::Purple] == 2,
        ),
    ];
    Lesson { rules: built_in().clone(), opponent: "Enemy", exercises }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::assert_is_sound;

    #[test]
    fn every_exercise_can_be_solved_and_failed_and_is_not_covered_by_its_words() {
        let lesson = lesson();
        assert_is_sound(&lesson, |position, ()| lesson.rules.actions(position));
        for Exercise { position, title, .. } in &lesson.exercises {
            assert!(
                Side::BOTH.into_iter().flat_map(|side| position.pieces(side)).all(|piece| piece.at.y() < 7),
                "{title}"
            );
        }
    }
}
