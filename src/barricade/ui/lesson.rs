//! The tutorial, in five exercises: entering, hitting, stones, exact rolls and the two mouse buttons.

use std::sync::Arc;

use crate::barricade::rules::{Barricade, Bitboard, Board, Field, HouseRules, Layout, Position};
use crate::game::{Die, Notation, PerSeat, Rules, Seat};
use crate::play::{Exercise, Lesson, Played};

type Goal = fn(&Barricade, &Played<Barricade>) -> bool;

const LEARNER: Seat = Seat::ALL[0];
const RIVAL: Seat = Seat::ALL[1];
const PAWNS: u8 = 3;

/// The lesson's board. It uses only the top rows, which the lesson's text does not cover.
const ROWS: [&str; 8] = [
    "################",
    "#######*########",
    "####### ########",
    "###    +    ####",
    "### ####### ####",
    "###         ####",
    "##### ### ######",
    "#####1###2######",
];

fn fields(names: &str) -> Bitboard {
    names.split_whitespace().map(|name| name.parse::<Field>().expect("the lesson is tested")).collect()
}

/// Builds a position from the fields of the learner's pawns, the rival's pawns and the stones.
fn position(rules: &Barricade, [own, rival, stones]: [&str; 3]) -> Position {
    let mut position = Position { stones: fields(stones), ..rules.start(0) };
    for (seat, names) in [(LEARNER, own), (RIVAL, rival)] {
        position.pawns[seat] = fields(names);
        position.waiting[seat] -= fields(names).len() as u8;
    }
    position
}

fn gets_home(_: &Barricade, played: &Played<Barricade>) -> bool {
    played.after.home != played.before.home
}

pub fn lesson() -> Lesson<Barricade> {
    let rows: Vec<&str> = (0..Field::SIDE).map(|row| *ROWS.get(row).unwrap_or(&ROWS[0])).collect();
    let board = Board::new("Lesson", Layout::from_rows(&rows).expect("the lesson is tested")).expect("it has an exit");
    let rules = Barricade::new(board, PerSeat([PAWNS, PAWNS, 0, 0]), HouseRules::empty()).expect("it has two seats");
    let exercise = |title, [task, clue, moral]: [&'static str; 3], pieces, pips, solution, meets_goal: Goal| Exercise {
        title,
        task,
        clue,
        moral,
        position: position(&rules, pieces),
        roll: Die::new(pips).expect("a die shows that"),
        needs_right_button: false,
        solution: Barricade::read_move(solution).expect("the lesson is tested"),
        meets_goal,
    };
    let exercises = vec![
        exercise(
            "Entering",
            [
                "Your red pawns wait on their start field. You rolled a 4. Click the ring on the left, then click once more to confirm.",
                "The way to the exit leads round the outside. Click the ring in the left corner.",
                "A pawn enters with any roll, and goes exactly as far as the die shows. Bring all of them to the chequered exit.",
            ],
            ["", "", "h4"],
            4,
            "f8 d6",
            |_, played| played.after.pawns[LEARNER] == fields("d6"),
        ),
        exercise(
            "Hitting",
            [
                "The green pawn is four steps from yours, and you rolled a 4. Click it to land on it.",
                "Click the green pawn. The sights on it show that you can hit it.",
                "A pawn that is hit goes back to its start. You may jump over pawns, so only landing on one hits it.",
            ],
            ["e6", "i6", "h4"],
            4,
            "e6 i6",
            |_, played| played.after.pawns[RIVAL].is_empty(),
        ),
        exercise(
            "Stones",
            [
                "No pawn can pass a stone. Land on this one, then click a field in front of the green pawn to put it there.",
                "Click the stone. Then put it on the right, between the green pawn and the way to the exit.",
                "Whoever lands exactly on a stone moves it. Now Green needs an exact roll, or must go round.",
            ],
            ["e4", "l6", "h4"],
            3,
            "e4 h4 stone k4",
            |_, played| !(played.after.stones & fields("i4 j4 k4 l4 l5")).is_empty(),
        ),
        exercise(
            "Exact rolls",
            [
                "The exit takes an exact roll too. You rolled a 3. Get one of your pawns home.",
                "The pawn next to the exit needs a 1. The other one is three steps away: click the exit.",
                "A roll that is too high does not get a pawn home. If any move is possible you must make one, even backwards.",
            ],
            ["g4 h3", "l6", "k4"],
            3,
            "g4 h2",
            gets_home,
        ),
        Exercise {
            needs_right_button: true,
            ..exercise(
                "The two buttons",
                [
                    "So far each move waited for a second click. The RIGHT button stops that. Click the exit with the right button.",
                    "Click the exit with the RIGHT mouse button, or hold Ctrl and click it.",
                    "Now no move waits, and computers play on by themselves. A left click in their turn makes moves wait again.",
                ],
                ["h4", "l6", "k4"],
                2,
                "h4 h2",
                gets_home,
            )
        },
    ];
    Lesson { rules: Arc::new(rules), opponent: "Green", exercises }
}

#[test]
fn every_exercise_can_be_solved_and_failed() {
    let lesson = lesson();
    let rules = &lesson.rules;
    crate::play::assert_is_sound(&lesson, |position, die| {
        let endings = |step| {
            let fields = rules.stone_fields(position, step);
            fields.into_iter().map(move |field| step.with_stone(field)).chain(fields.is_empty().then_some(step))
        };
        rules.steps(position, die).flat_map(endings).collect()
    });
}
