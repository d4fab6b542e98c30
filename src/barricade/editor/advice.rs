//! Tells the user what still makes a board unplayable or unfair.

use crate::barricade::rules::{Bitboard, Board, Layout, Tile};
use crate::barricade::ui::art::seat_name;
use crate::game::Seat;

/// Returns the start fields that walls cut off from every exit.
pub fn cut_off(layout: &Layout) -> Bitboard {
    let starts = Seat::ALL.into_iter().fold(Bitboard::EMPTY, |all, seat| all | layout.fields(Tile::Start(seat)));
    layout.fields(Tile::Exit).ripples(!layout.fields(Tile::Wall)).fold(starts, |starts, ring| starts & !ring)
}

/// Describes the layout's most important problem, or says that it is ready, in at most 35 characters.
pub fn advice(layout: &Layout) -> String {
    let starts = |seat| layout.fields(Tile::Start(seat));
    let seats = || Seat::ALL.into_iter().filter(|&seat| !starts(seat).is_empty());
    let cut_off = cut_off(layout);
    if layout.fields(Tile::Exit).is_empty() {
        "There is no exit.".into()
    } else if let Some(seat) = seats().find(|&seat| layout.distance(seat).is_none()) {
        format!("{} is cut off from every exit.", seat_name(seat))
    } else if seats().count() < 2 {
        "Two seats need a start field.".into()
    } else if let Some(seat) = seats().find(|&seat| !(starts(seat) & cut_off).is_empty()) {
        format!("A start of {} is cut off.", seat_name(seat))
    } else if Board::new("", layout.clone()).is_ok_and(|board| board.is_lopsided(&board.seats())) {
        let nearest = seats().min_by_key(|&seat| layout.distance(seat)).expect("there are two seats");
        format!("Unfair: {}'s way is too short.", seat_name(nearest))
    } else {
        format!("Ready for {} players.", seats().count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::barricade::rules::testing::layout;

    #[test]
    fn the_advice_leads_from_nothing_to_a_playable_board() {
        for (row, expected) in [
            ("1 2", "There is no exit."),
            ("1 *", "Two seats need a start field."),
            ("1 *#2", "Green is cut off from every exit."),
            ("1 * 2#1", "A start of Red is cut off."),
            ("1 *            2", "Unfair: Red's way is too short."),
            ("1+* 24", "Ready for 3 players."),
        ] {
            assert_eq!(advice(&layout(&[row])), expected);
        }
    }
}
