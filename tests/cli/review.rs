//! Tests of `review`, which evaluates the moves of a record.

use serde_json::{Value, json};

use crate::program::{Printed, barricadewb};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn there_are_chances_for_the_start_and_for_every_turn() {
    let review = barricadewb("review tests/data/records/barricade-1.txt --json").assert().success().json();
    assert_eq!((list(&review["chances"]).len(), &review["chances"][18]), (19, &json!([0.0, 1.0, 0.0, 0.0])));
    assert!(review["luck"][1].is_f64() && review["luck"][2].is_null());
    let text = barricadewb("review tests/data/records/barricade-1.txt").assert().success().out();
    assert!(text.contains("Accuracy") && text.contains("Puppy"), "{text}");
}

/// In this record, four seats of five pawns keep the winning chances level, and seat 1 has moved at random.
#[test]
fn at_a_crowded_table_the_race_shows_who_played_badly() {
    let review = barricadewb("review tests/data/records/crowded.txt --json").assert().success().json();
    let of_seat_1: Vec<_> = list(&review["mistakes"]).iter().filter(|mistake| mistake["seat"] == 1).collect();
    assert!(of_seat_1.len() >= 6 && of_seat_1.iter().all(|mistake| mistake["turn"].as_u64().unwrap() % 4 == 1));
    assert!(list(&review["mistakes"]).is_sorted_by(|a, b| a["cost"].as_f64() >= b["cost"].as_f64()));
    let accuracy = |seat: usize| review["accuracy"][seat].as_f64().unwrap();
    assert!(accuracy(0) < 0.2 && (1..4).all(|seat| accuracy(seat) > accuracy(0)), "{}", review["accuracy"]);
}

#[test]
fn a_file_that_is_no_record_is_refused() {
    barricadewb("review LICENSE").assert().code(1).says("not a game record");
}
