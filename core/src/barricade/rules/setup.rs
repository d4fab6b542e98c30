//! The setup of a game: its board, pawn counts and house rules.

use std::str::FromStr;

use super::{Bitboard, Board, Position};
use crate::game::{IsHit, PerSeat, Rules, Seat, Series};

pub const MAX_PAWNS: u8 = 8;

bitflags::bitflags! {
    /// A set of optional rules.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct HouseRules: u8 {
        /// The first player to bring one pawn home wins, as in Malefiz.
        const FIRST_WINS = 1;
        /// A move may end on one of the mover's own pawns, which goes back to its start.
        const OWN_HITS = 2;
        /// No stone may be put within three steps of a start field, as on the bottom row of Malefiz.
        const SAFE_START = 4;
    }
}

impl HouseRules {
    const NAMED: [(HouseRules, &str); 3] =
        [(Self::FIRST_WINS, "first-wins"), (Self::OWN_HITS, "own-hits"), (Self::SAFE_START, "safe-start")];

    pub fn names(self) -> Vec<&'static str> {
        Self::NAMED.into_iter().filter(|&(rule, _)| self.contains(rule)).map(|(_, name)| name).collect()
    }
}

/// Parses the name of a single rule.
impl FromStr for HouseRules {
    type Err = String;

    fn from_str(text: &str) -> Result<HouseRules, String> {
        let found = Self::NAMED.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        let unknown = || format!("`{text:.20}` is not a house rule: first-wins, own-hits or safe-start");
        found.map(|(rule, _)| rule).ok_or_else(unknown)
    }
}

/// The rules of one game of Barricade: the board, each seat's pawn count and the house rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Barricade {
    board: Board,
    pawns: PerSeat<u8>,
    house: HouseRules,
    /// For each seat, the seat that plays after it.
    successor: PerSeat<Seat>,
    stone_ground: Bitboard,
}

impl Barricade {
    /// Validates a setup and creates its rules. A seat with no pawns takes no part.
    pub fn new(board: Board, pawns: PerSeat<u8>, house: HouseRules) -> Result<Barricade, String> {
        for seat in Seat::ALL {
            if pawns[seat] > MAX_PAWNS {
                return Err(format!("seat {seat} has {} pawns; the most is {MAX_PAWNS}", pawns[seat]));
            }
            if pawns[seat] > 0 && board.starts(seat).is_empty() {
                return Err(format!("seat {seat} has no usable start field on board `{:.40}`", board.name()));
            }
        }
        if pawns.0.iter().filter(|&&count| count > 0).count() < 2 {
            return Err("a game needs at least two seats with pawns".into());
        }
        let successor = PerSeat::from_fn(|seat| {
            let mut next = seat.next();
            while pawns[next] == 0 {
                next = next.next();
            }
            next
        });
        let safe = if house.contains(HouseRules::SAFE_START) { board.near_starts() } else { Bitboard::EMPTY };
        Ok(Barricade { stone_ground: board.plain() & !safe, board, pawns, house, successor })
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Returns each seat's total number of pawns.
    pub fn pawns(&self) -> PerSeat<u8> {
        self.pawns
    }

    pub fn house(&self) -> HouseRules {
        self.house
    }

    /// Returns the fields on which a stone may be put if they are vacant.
    pub fn stone_ground(&self) -> Bitboard {
        self.stone_ground
    }

    /// Returns the seat that plays after `seat`.
    pub fn successor(&self, seat: Seat) -> Seat {
        self.successor[seat]
    }

    /// Returns how many pawns `seat` must bring home to win.
    pub fn goal(&self, seat: Seat) -> u8 {
        if self.house.contains(HouseRules::FIRST_WINS) { 1 } else { self.pawns[seat] }
    }
}

impl Series for Barricade {
    const IS_HIT: Option<IsHit<Barricade>> = Some(|position, action| position.pawn_at(action.to).is_some());

    fn board_name(&self) -> &str {
        self.board.name()
    }

    fn is_even(&self) -> bool {
        let most = self.pawns.0.into_iter().max().unwrap_or_default();
        self.pawns.0.into_iter().all(|count| count == 0 || count == most)
    }

    fn favours_a_seat(&self) -> bool {
        self.board.is_lopsided(&self.seats())
    }

    fn begun_by(&self, start: Position, seat: Seat) -> Position {
        Position { to_move: seat, ..start }
    }
}
