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
fn every_seat_is_as_far_from_an_exit_as_the_others() {
    for board in built_in().boards() {
        let distances: HashSet<_> = board.seats().into_iter().map(|seat| board.layout().distance(seat)).collect();
        assert_eq!(distances.len(), 1, "{}", board.name());
    }
}

#[test]
fn no_field_is_cut_off() {
    for board in built_in().boards() {
        let connected = board.exits().ripples(board.open()).fold(Bitboard::EMPTY, |all, ring| all | ring);
        assert_eq!(connected, board.open(), "{}", board.name());
    }
}
