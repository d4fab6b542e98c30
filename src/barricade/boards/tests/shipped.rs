//! Checks that the built-in boards are valid and fair.

use std::collections::HashSet;

use crate::barricade::boards::built_in;
use crate::barricade::rules::Bitboard;

#[test]
fn the_built_in_boards_load_without_a_problem_under_short_names_of_their_own() {
    let collection = built_in();
    assert_eq!(collection.problems, []);
    let names: HashSet<&str> = collection.boards().map(|board| board.name()).collect();
    assert!(names.len() >= 14 && names.len() == collection.entries.len());
    assert!(names.iter().all(|name| name.len() <= 12));
}

#[test]
fn no_seat_has_a_head_start_of_more_than_two_steps() {
    for board in built_in().boards() {
        let distances = || board.seats().into_iter().map(|seat| board.layout().distance(seat).unwrap());
        assert!(distances().max().unwrap() - distances().min().unwrap() <= 2, "{}", board.name());
    }
}

#[test]
fn no_field_is_cut_off() {
    for board in built_in().boards() {
        let connected = board.exits().ripples(board.open()).fold(Bitboard::EMPTY, |all, ring| all | ring);
        assert_eq!(connected, board.open(), "{}", board.name());
    }
}
