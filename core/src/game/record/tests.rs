//! Tests of writing and reading records, including old formats and quoted or truncated text.

use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::game::testing::{Dash, ONE, Standing, TWO, dash, die};
use crate::game::{Aids, Comment, Ending, Entrant, Game, Name, Outcome, PerSeat, Role};

const EVERYTHING: &str = "\
dash record 3
seats 2
start 4
id 000102030405060708090a0b0c0d0e0f
date 1998-12-24 19:30:00 +01:00
ended 1998-12-24 20:05:10.250 +01:00
player 1 human
name 1 Żófia
player 2 exec:python3 my.py --depth=2
name 2 v2
here 1 2
with undo hints
# A note
1. seat 1 rolls 3: 2
2. seat 2 rolls 1: skip
seat 2 says: Not again
end after 2 turns: seat 1 won, seat 2 forfeited (it timed out (twice), I think)
";

fn game(text: &str) -> Game<Dash> {
    read(text).unwrap().game
}

fn cause(text: &str) -> String {
    read::<Dash>(text).unwrap_err().cause
}

#[test]
fn everything_that_a_record_can_hold_is_read_and_written_back() {
    let game = game(EVERYTHING);
    assert_eq!((game.seed(), game.aids, game.position().places[ONE]), (None, Aids::UNDO | Aids::HINTS, 6));
    assert_eq!(game.entrants[TWO].role, Role::Absent(crate::game::Origin::Command("python3 my.py --depth=2".into())));
    assert_eq!(game.ending(), Some(&Ending::Forfeited(TWO, "timed out (twice), I think".into())));
    assert_eq!(write(&game), EVERYTHING);
}

#[test]
fn every_ending_comes_back() {
    for (seats, ending, outcome) in [
        (2, Ending::Resigned(ONE), Outcome::Won(TWO)),
        (3, Ending::Resigned(TWO), Outcome::Abandoned),
        (3, Ending::Adjudicated(Some(TWO)), Outcome::Won(TWO)),
        (2, Ending::Adjudicated(None), Outcome::Drawn),
    ] {
        let mut ended = dash(&vec![Entrant::HUMAN; seats]);
        ended.end(ending).unwrap();
        assert_eq!((game(&write(&ended)), ended.outcome()), (ended.clone(), Some(outcome)));
    }
}

#[test]
fn a_resignation_without_its_result_is_told_the_whole_line() {
    let typed = format!("{}end after 2 turns: seat 1 resigned", &EVERYTHING[..EVERYTHING.find("end after").unwrap()]);
    assert!(cause(&typed).ends_with("`end after 2 turns: seat 2 won, seat 1 resigned`"));
}

#[test]
fn rolls_are_checked_against_the_seed_if_there_is_one() {
    let seeded = EVERYTHING.replace("player 1", "seed 1\nplayer 1");
    assert!(cause(&seeded).starts_with("expected `1. seat 1 rolls 5:`"));
    assert!(cause(&EVERYTHING.replace("rolls 3", "rolls 7")).contains("and its roll"));
}

#[test]
fn format_1_keeps_its_forfeit_and_needs_its_seed() {
    let old = "dash record 1\nseats 2\nseed 1\nplayer 1 1\nplayer 2 exec:x\n1. seat 1 rolls 5: 5\n\
               end after 1 turns: unfinished\n# seat 2 forfeits: it hung\n# So it goes\n";
    let game = game(old);
    assert_eq!((game.ending(), game.comments().len()), (Some(&Ending::Forfeited(TWO, "hung".into())), 1));
    assert!(cause(&old.replace("seed 1\n", "")).starts_with("expected a `seed` line"));
}

#[test]
fn a_record_is_found_in_a_mail_or_a_chat() {
    let quoted = |mark: &str| EVERYTHING.lines().map(|line| format!("{mark}{line}\n")).collect::<String>();
    for text in [
        format!("Hello,\nmy record 7\n\n{EVERYTHING}"),
        format!("```text\n{EVERYTHING}```\n"),
        format!("```{}```", EVERYTHING.trim_end()),
        format!("You wrote:\n{}>\nWell played!\n", quoted("> ")),
        quoted(">> "),
        format!("{EVERYTHING}\n-- \nSent from my Amiga\n"),
    ] {
        let Reading { game: found, is_bare } = read::<Dash>(&text).unwrap();
        assert_eq!((found, is_bare), (game(EVERYTHING), false), "{text}");
        assert!(is_record(&text));
    }
    let capitals = EVERYTHING.replace("dash", "Dash").replace("player", "Player").replace("end after", "End after");
    assert_eq!(game(&capitals), game(EVERYTHING));
}

#[test]
fn a_line_like_a_signature_makes_no_other_text_a_record() {
    assert!(!is_record("My boards\nOld record 12\n$Ring\n"));
}

#[test]
fn a_second_game_after_the_end_is_not_passed_over() {
    assert!(cause(&EVERYTHING.repeat(2)).contains("more of a game"));
    assert!(cause(&format!("{EVERYTHING}3. seat 1 rolls 2: 2\n")).contains("more of a game"));
}

#[test]
fn no_part_of_a_record_is_taken_for_the_whole() {
    for length in (0..EVERYTHING.len() - 1).filter(|&length| EVERYTHING.is_char_boundary(length)) {
        let whole = read::<Dash>(&EVERYTHING[..length]).is_ok();
        // A forfeit's cause is the only free text in the `end` line, so a cut just after its own `)` looks complete.
        assert!(!whole || EVERYTHING[..length].ends_with("(twice)"), "{}", &EVERYTHING[..length]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_record_that_grows_is_the_record_written_whole_whatever_is_said(
        turns in prop::collection::vec((1..=6u64, prop::option::of("[ -~\n\r\u{85}é]{1,300}")), 0..80),
    ) {
        let start = Standing { places: PerSeat([1, 0, 0, 0]), to_move: ONE };
        let mut played = Game::from_position(Arc::new(Dash(3)), PerSeat::default(), start, None);
        let mut text = head(&played);
        for (pips, words) in turns {
            let written = Progress::all_of(&played);
            played.play(die(pips), (pips > 1).then_some(0)).unwrap();
            if let Some(words) = words {
                played.comment(Comment::said(0, TWO, &words));
            }
            text += &turn_lines(&played, written);
        }
        text += &tail(&played);
        prop_assert_eq!(&text, &write(&played));
        prop_assert_eq!(game(&text), played);
    }
}

#[test]
fn a_name_of_nothing_visible_is_refused_and_a_joiner_in_a_word_stays() {
    assert!(["\u{200b}", "\u{feff} \u{200c}", "\u{a0}"].iter().all(|text| Name::new(text).is_err()));
    assert_eq!(Name::new("\u{200b}علی\u{200c}رضا").unwrap().as_str(), "علی\u{200c}رضا");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn every_stored_text_reads_back_unchanged(
        text in "[aé#>:\"\\\\ 1\n\x1a\u{85}\u{a0}\u{301}\u{37e}ر😀\u{200b}-\u{200f}\u{202e}\u{2060}\u{feff}]{0,6}",
    ) {
        let mut game = game(EVERYTHING);
        game.entrants[ONE].name = Name::new(&text).ok();
        game.comment(Comment::said(2, ONE, &format!("Oh {text}")));
        let back = self::game(&crate::files::decode(write(&game).as_bytes()));
        prop_assert_eq!((&back.entrants, back.comments()), (&game.entrants, game.comments()));
        let name = &game.entrants[ONE].name;
        prop_assert_eq!(&serde_json::from_str::<Option<Name>>(&serde_json::to_string(name).unwrap()).unwrap(), name);
    }
}
