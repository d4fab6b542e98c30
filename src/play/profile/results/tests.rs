//! Tests of the ledger, the ratings and tonight's score.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use chrono::{DateTime, FixedOffset, NaiveDateTime};

use super::*;
use crate::barricade::rules::testing::scene;
use crate::barricade::rules::{Barricade, HouseRules};
use crate::game::{
    Aids, Date, Die, Ending, Entrant, Game, GameId, Level, PerSeat, Roster, Rules, Seat, Series, record,
};
use crate::play::profile::library::{Mark, Who};

/// A board with one lane for each seat. With seed 1 the first roll is a five, which wins for any seat.
const LANES: &[&str] = &["1    *", "", "2    *", "", "3    *", "", "4    *"];

fn moment(text: &str) -> DateTime<FixedOffset> {
    NaiveDateTime::parse_from_str(&format!("1998-12-{text}"), "%F %R").unwrap().and_utc().fixed_offset()
}

fn begun(players: &str, first: usize, when: &str) -> Game<Barricade> {
    let players: Vec<Entrant> = players.split(' ').map(|text| Entrant::parse::<Barricade>(text).unwrap()).collect();
    let rules = scene(LANES, [0, 1, 2, 3].map(|seat| u8::from(seat < players.len())), HouseRules::empty()).0;
    let start = rules.begun_by(rules.start(1), Seat::ALL[first]);
    let entrants = PerSeat::from_fn(|seat| players.get(seat.index()).cloned().unwrap_or_default());
    let mut game = Game::from_position(Arc::new(rules), entrants, start, Some(1));
    game.date = Some(Date::Local(moment(when).naive_local()));
    game
}

/// Returns a game that the seat with index `winner` has won. `when` is a day of December 1998 and a time.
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
    let games = ledger.tonight(moment("24 23:00"));
    let colour = |seat: Seat| ["Red", "Green"][seat.index()];
    assert_eq!(
        (games[0].is_rated(), tonight::score(&games, &games, colour, 38)),
        (false, "Tonight: Green 1, Red 0".into())
    );
}

#[test]
fn a_lost_game_that_is_undone_and_won_keeps_its_first_result() {
    let mut lost = begun("Anna=human 7", 0, "24 19:00");
    lost.end(Ending::Resigned(Seat::ALL[0])).unwrap();
    let mut second_try = won("Anna=human 7", 0, "24 19:00");
    second_try.aids = Aids::UNDO;
    // The later ending gets the earlier file name and modification time, so neither can decide the order.
    let ledger = ledger([second_try, lost]);
    assert_eq!((ledger.entries.len(), person(&ledger, "anna").games, person(&ledger, "anna").wins), (1, 1, 0));
}

#[test]
fn an_evening_goes_on_past_midnight_until_five() {
    let ledger = ledger(["24 04:59", "24 05:00", "24 23:50", "25 00:30"].map(|when| won("Anna=human 7", 0, when)));
    assert_eq!(["24 04:00", "25 04:59", "25 05:00"].map(|now| ledger.tonight(moment(now)).len()), [1, 3, 0]);
}

#[test]
fn a_long_score_drops_those_without_a_win_before_it_shortens_names() {
    let ledger = ledger(
        [(1, "24 19:00"), (1, "24 19:10"), (3, "24 19:20")]
            .map(|(winner, when)| won("Maximilian=human Josephine=human cheetah tortoise", winner, when)),
    );
    let games = ledger.tonight(moment("24 20:00"));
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
    for (name, when) in [("a", "24 19:00"), ("b", "24 19:30")] {
        keep(home.path(), name, &won("Anna=human 7", 0, when));
    }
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
    let games = ledger.tonight(moment("24 20:00"));
    let among = tonight::games_of_its_people(&games, games[2]);
    assert_eq!(tonight::score(&games, &among, |_| "", 38), "Tonight: Human 2, Badger 0, Dodo 0");
}

#[test]
fn copies_and_continuations_of_a_record_without_an_id_count_once_even_with_substitutes() {
    let finished = won("Anna=human 7", 0, "24 19:00");
    let mut handed_over = won("3 7", 0, "24 19:00");
    handed_over.aids = Aids::SUBSTITUTES;
    let ledger = ledger([handed_over, finished.clone(), finished, begun("Anna=human 7", 0, "24 19:00")]);
    assert_eq!((ledger.entries.len(), person(&ledger, "anna").rated_games), (1, 1));
}

#[test]
fn games_of_other_players_in_the_same_second_with_the_same_seed_all_count() {
    assert_eq!(ledger(["Anna=human 7", "Anna=human 8"].map(|players| won(players, 0, "24 19:00"))).games().count(), 2);
}

#[test]
fn of_two_endings_with_times_the_earlier_counts_whatever_their_zones() {
    let id = GameId::random();
    let ending = |winner, ended: &str| {
        let mut game = won("Anna=human 7", winner, "24 19:00");
        game.stated_id = Some(id);
        game.ended = Some(ended.parse().unwrap());
        game
    };
    let ledger = ledger([ending(1, "1998-12-24 15:00:00.002 -05:00"), ending(0, "1998-12-24 21:00:00.001 +01:00")]);
    assert_eq!((person(&ledger, "anna").games, person(&ledger, "anna").wins), (1, 1));
}

#[test]
fn tonight_is_the_same_in_every_time_zone() {
    let at = |time: &str| {
        let mut game = won("Anna=human 7", 0, "24 19:00");
        game.date = Some(format!("1998-12-24 {time}:00 +01:00").parse().unwrap());
        game
    };
    let ledger = ledger(["04:00", "19:30", "22:00"].map(at));
    for hours in [-8, 1, 9] {
        let now = moment("24 22:00").with_timezone(&FixedOffset::east_opt(hours * 3600).unwrap());
        assert_eq!(ledger.tonight(now).len(), 2);
    }
}

#[test]
fn a_board_on_which_one_way_is_far_shorter_gives_odds_but_an_earlier_release_keeps_its_ratings() {
    let rules = scene(&["1 *", "", "2            *"], [1, 1, 0, 0], HouseRules::empty()).0;
    let mut game =
        Game::new(Arc::new(rules), PerSeat([Entrant::HUMAN, Entrant::level(7), Entrant::HUMAN, Entrant::HUMAN]), 1);
    game.end(Ending::Resigned(Seat::ALL[1])).unwrap();
    assert_eq!(person(&ledger([game.clone()]), "human").rated_games, 1);
    game.state_id();
    assert_eq!(ledger([game]).games().next().unwrap().1.marks, [Mark::Odds]);
}
