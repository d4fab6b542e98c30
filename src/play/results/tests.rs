use std::fs;
use std::path::Path;
use std::sync::Arc;

use chrono::NaiveDateTime;

use super::summary::{Mark, Who};
use super::*;
use crate::barricade::rules::testing::scene;
use crate::barricade::rules::{Barricade, HouseRules};
use crate::game::{Aids, Date, Die, Entrant, Level, PerSeat, Roster, Rules, Seat, Series, record};

/// With seed 1 the first roll is a five, which takes any seat home.
const LANES: &[&str] = &["1    *", "", "2    *", "", "3    *", "", "4    *"];

fn moment(text: &str) -> NaiveDateTime {
    NaiveDateTime::parse_from_str(&format!("1998-12-{text}"), "%F %R").unwrap()
}

fn begun(players: &str, first: usize, when: &str) -> Game<Barricade> {
    let players: Vec<Entrant> = players.split(' ').map(|text| Entrant::parse::<Barricade>(text).unwrap()).collect();
    let rules = scene(LANES, [0, 1, 2, 3].map(|seat| u8::from(seat < players.len())), HouseRules::empty()).0;
    let start = rules.begun_by(rules.start(1), Seat::ALL[first]);
    let entrants = PerSeat::from_fn(|seat| players.get(seat.index()).cloned().unwrap_or_default());
    let mut game = Game::from_position(Arc::new(rules), entrants, start, Some(1));
    game.date = Some(Date { day: moment(when).date(), time: Some(moment(when).time()) });
    game
}

/// `when` is a day of December 1998, and a time.
fn won(players: &str, winner: usize, when: &str) -> Game<Barricade> {
    let mut game = begun(players, winner, when);
    let five = Die::new(5).unwrap();
    let step = game.rules().steps(game.position(), five).next();
    game.play(five, step).unwrap();
    game
}

fn keep(home: &Path, name: &str, game: &Game<Barricade>) {
    fs::create_dir_all(home.join("games")).unwrap();
    fs::write(home.join(format!("games/barricade-{name}.txt")), record::write(game)).unwrap();
}

fn ledger(games: impl IntoIterator<Item = Game<Barricade>>) -> Ledger {
    let home = tempfile::tempdir().unwrap();
    games.into_iter().enumerate().for_each(|(nth, game)| keep(home.path(), &format!("{nth:03}"), &game));
    Ledger::read::<Barricade>(home.path())
}

fn person<'a>(ledger: &'a Ledger, name: &str) -> &'a Standing {
    ledger.standing(&Who::Person(name.into())).unwrap()
}

#[test]
fn a_win_counts_against_everyone_at_the_table_and_a_loss_against_the_winner_alone() {
    let ledger = ledger([won("Anna=human Ben=human badger fox", 0, "24 19:00")]);
    let (anna, ben) = (person(&ledger, "anna"), person(&ledger, "ben"));
    assert_eq!((anna.games, anna.wins, anna.opponents.len()), (1, 1, 3));
    assert_eq!((ben.games, ben.wins, ben.opponents.len(), ben.against(&anna.who).losses), (1, 0, 1, 1));
    assert!(anna.rating() > 1000 && ben.rating() < 1000 && anna.against(&Who::Level(Level::new(13))).has_beaten);
}

#[test]
fn capitals_do_not_make_another_person() {
    let ledger = ledger([won("żófia=human 7", 0, "24 19:00"), won("Żófia=human 7", 0, "24 20:00")]);
    assert_eq!((ledger.people.len(), ledger.people[0].name.as_str(), ledger.people[0].wins), (1, "Żófia", 2));
}

#[test]
fn whoever_wins_every_other_game_against_a_character_ends_at_its_rating() {
    for level in [2, 14] {
        let game =
            |nth: usize| won(&format!("Anna=human {level}"), nth % 2, &format!("24 1{}:{:02}", nth / 60, nth % 60));
        let (rating, anchor) =
            (person(&ledger((0..100).map(game)), "anna").rating(), Barricade::character(Level::new(level)).rating);
        assert!(rating.abs_diff(anchor.into()) < 30, "{rating} {anchor}");
    }
}

#[test]
fn games_with_undo_hints_or_substitutes_are_counted_and_marked_but_not_rated() {
    for (aid, mark) in [(Aids::UNDO, Mark::Undo), (Aids::HINTS, Mark::Hints), (Aids::SUBSTITUTES, Mark::Substitutes)] {
        let mut game = won("Anna=human 15", 0, "24 19:00");
        game.aids = aid;
        let ledger = ledger([game]);
        let anna = person(&ledger, "anna");
        assert_eq!((anna.wins, anna.rated_games, anna.rating()), (1, 0, 1000));
        assert!(
            !anna.against(&Who::Level(Level::new(15))).has_beaten
                && ledger.games().all(|(_, game)| game.marks == [mark])
        );
    }
}

#[test]
fn two_people_without_names_are_not_rated_and_score_by_colour() {
    let ledger = ledger([won("human human", 1, "24 19:00")]);
    let games = ledger.tonight(moment("24 23:00"), None);
    let colour = |seat: Seat| ["Red", "Green"][seat.index()];
    assert_eq!(
        (games[0].is_rated(), tonight::score(&games, &games, colour, 38)),
        (false, "Tonight: Green 1, Red 0".into())
    );
}

#[test]
fn a_lost_game_that_is_undone_and_won_keeps_its_first_result() {
    let mut second_try = won("Anna=human 7", 0, "24 19:00");
    second_try.aids = Aids::UNDO;
    let ledger = ledger([won("Anna=human 7", 1, "24 19:00"), second_try]);
    assert_eq!((ledger.entries.len(), person(&ledger, "anna").games, person(&ledger, "anna").wins), (2, 1, 0));
}

#[test]
fn an_evening_goes_on_past_midnight_until_five() {
    let ledger = ledger(["24 04:59", "24 05:00", "24 23:50", "25 00:30"].map(|when| won("Anna=human 7", 0, when)));
    assert_eq!(["24 04:00", "25 04:59", "25 05:00"].map(|now| ledger.tonight(moment(now), None).len()), [1, 3, 0]);
}

#[test]
fn a_long_score_drops_those_without_a_win_before_it_shortens_names() {
    let ledger =
        ledger([1, 1, 3].map(|winner| won("Maximilian=human Josephine=human cheetah tortoise", winner, "24 19:00")));
    let games = ledger.tonight(moment("24 20:00"), None);
    let score = |columns| tonight::score(&games, &games, |_| "", columns);
    assert_eq!([score(38), score(25)], ["Tonight: Josephine 2, Tortoise 1", "Tonight: Jose… 2, Tort… 1"]);
}

#[test]
fn the_next_opponent_is_unbeaten_and_no_easy_prey() {
    let next = |games: Vec<Game<Barricade>>| person(&ledger(games), "anna").next_opponent::<Barricade>();
    assert_eq!(Standing::newcomer("Anna").next_opponent::<Barricade>(), Level::new(7));
    assert!(
        next(vec![won("Anna=human 7", 0, "24 19:00")]) > Level::new(7)
            && next(vec![won("Anna=human 7", 1, "24 19:00")]) < Level::new(7)
    );
}

#[test]
fn an_unfinished_game_is_listed_but_not_counted() {
    let ledger = ledger([begun("Anna=human 7", 0, "24 19:00")]);
    assert_eq!((ledger.entries.len(), ledger.games().count(), ledger.people.len()), (1, 0, 0));
}

#[test]
fn a_damaged_record_costs_only_itself_and_other_files_are_passed_over() {
    let home = tempfile::tempdir().unwrap();
    ["a", "b"].iter().for_each(|name| keep(home.path(), name, &won("Anna=human 7", 0, "24 19:00")));
    let damaged = record::write(&won("Anna=human 7", 0, "24 20:00")).replace("a1 f1", "a1 e1");
    for (name, text) in
        [("barricade-c.txt", damaged.as_str()), ("notes.txt", "milk"), ("strateq-a.txt", "strateq record 2")]
    {
        fs::write(home.path().join("games").join(name), text).unwrap();
    }
    let ledger = Ledger::read::<Barricade>(home.path());
    assert_eq!((ledger.entries.len(), person(&ledger, "anna").wins), (3, 2));
    assert!(
        ledger
            .entries
            .iter()
            .any(|entry| entry.summary.as_ref().is_err_and(|cause| cause.to_string().starts_with("is damaged: line ")))
    );
}

#[test]
fn the_records_count_and_never_the_index() {
    let home = tempfile::tempdir().unwrap();
    let winners = || {
        let ledger = Ledger::read::<Barricade>(home.path());
        ledger.games().map(|(_, game)| game.winner().unwrap().name.clone()).collect::<Vec<_>>()
    };
    keep(home.path(), "a", &won("Anna=human 7", 0, "24 19:00"));
    keep(home.path(), "b", &won("Anna=human 7", 1, "24 20:00"));
    assert_eq!(winners(), ["Anna", "Badger"]);
    keep(home.path(), "a", &won("Benedict=human 7", 0, "24 19:00"));
    fs::remove_file(home.path().join("games/barricade-b.txt")).unwrap();
    assert_eq!(winners(), ["Benedict"]);
    let index = home.path().join("barricade-index.json");
    for spoilt in
        [fs::read_to_string(&index).unwrap().replace("\"version\":", "\"version\":9").replace("Bened", "X"), "{".into()]
    {
        fs::write(&index, spoilt).unwrap();
        assert_eq!(winners(), ["Benedict"]);
    }
}

#[test]
fn tonights_score_names_every_opponent_of_the_people_at_the_table() {
    let ledger =
        ledger([won("human 1", 0, "24 19:00"), won("Ben=human 3", 0, "24 19:10"), won("human 7", 0, "24 19:20")]);
    let games = ledger.tonight(moment("24 20:00"), None);
    let among = tonight::games_of_its_people(&games, games[2]);
    assert_eq!(tonight::score(&games, &among, |_| "", 38), "Tonight: Human 2, Badger 0, Dodo 0");
}
