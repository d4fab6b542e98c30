//! The user's choices in the lobby, and how they are stored in the preferences.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::barricade::boards::Origin;
use crate::barricade::rules::{Barricade, Board, HouseRules, MAX_PAWNS};
use crate::game::{Entrant, PerSeat, Seat};
use crate::play::{Lineup, Setup};

/// An opponent of medium strength.
pub const DEFAULT_OPPONENT: Entrant = Entrant::level(7);

const PRINTED_PAWNS: u8 = 5;
pub const PRINTED_RULES: HouseRules = HouseRules::FIRST_WINS.union(HouseRules::SAFE_START);

/// The pawn counts, players and house rules chosen in the lobby.
#[derive(Clone, Debug)]
pub struct Choices {
    /// Each seat's pawn count. A seat that the board lacks keeps its count, in case another board is chosen.
    pub pawns: PerSeat<u8>,
    pub lineup: Lineup,
    pub house: HouseRules,
}

impl Choices {
    /// Returns the choices for a short game on the first two seats of `board`: a human against the default opponent.
    pub fn short_game(board: &Board) -> Choices {
        let seats = board.seats();
        let entrants = PerSeat::from_fn(|seat| if seat == seats[0] { Entrant::HUMAN } else { DEFAULT_OPPONENT });
        let pawns = PerSeat::from_fn(|seat| if seats[..2].contains(&seat) { 2 } else { 0 });
        Choices { pawns, lineup: Lineup::new(entrants), house: HouseRules::empty() }
    }

    /// Sets the printed Malefiz game's rules, and five pawns for each playing seat. Adds seats if fewer than two play.
    pub fn set_printed_game(&mut self) {
        for seat in Seat::ALL {
            let lacks_players = self.pawns.0.iter().filter(|&&count| count > 0).count() < 2;
            if self.pawns[seat] > 0 || lacks_players {
                self.pawns[seat] = PRINTED_PAWNS;
            }
        }
        self.house = PRINTED_RULES;
    }

    /// Seats `entrants` alone on the first two seats of `board`, each with the highest pawn count that any seat had.
    pub fn set_duel(&mut self, board: &Board, entrants: [Entrant; 2]) {
        let count = self.pawns.0.into_iter().fold(1, u8::max);
        self.pawns = PerSeat::default();
        for (seat, entrant) in board.seats().into_iter().zip(entrants) {
            self.pawns[seat] = count;
            self.lineup.set(seat, entrant);
        }
    }

    /// Returns the setup for these choices on `board`, or `None` if it has fewer than two of the playing seats.
    pub fn setup(&self, board: &Board) -> Option<Setup<Barricade>> {
        let rules = Barricade::new(board.clone(), self.pawns_on(Some(board)), self.house).ok()?;
        Some(Setup { rules, entrants: self.lineup.entrants().clone() })
    }

    /// Returns the pawn counts, with 0 for the seats that `board` lacks.
    pub fn pawns_on(&self, board: Option<&Board>) -> PerSeat<u8> {
        PerSeat::from_fn(
            |seat| if board.is_some_and(|board| !board.starts(seat).is_empty()) { self.pawns[seat] } else { 0 },
        )
    }
}

/// The last setup, as restored from the preferences.
pub struct Remembered {
    /// The Boards file, if the user chose it and it was not just found automatically.
    pub file: Option<PathBuf>,
    pub board: String,
    pub choices: Choices,
}

/// The form in which [`Remembered`] is stored in the preferences file.
#[derive(Serialize, Deserialize)]
struct StoredChoices {
    file: Option<String>,
    board: String,
    pawns: [u8; 4],
    players: [String; 4],
    rules: Vec<String>,
}

impl Remembered {
    pub fn write(chosen: Option<&Origin>, board: &str, choices: &Choices) -> Value {
        let file = chosen.and_then(Origin::path).and_then(|path| std::path::absolute(path).ok());
        let stored = StoredChoices {
            file: file.and_then(|path| path.into_os_string().into_string().ok()),
            // A board's name can be as long as its file, but the preferences have a size limit.
            board: board.chars().take(200).collect(),
            pawns: choices.pawns.0,
            players: choices.lineup.remembered(),
            rules: choices.house.names().into_iter().map(String::from).collect(),
        };
        serde_json::to_value(stored).unwrap_or_default()
    }

    pub fn read(value: Value) -> Result<Remembered, String> {
        let stored: StoredChoices = serde_json::from_value(value).map_err(|error| error.to_string())?;
        if stored.pawns.iter().any(|&count| count > MAX_PAWNS) {
            return Err(format!("a seat has more than {MAX_PAWNS} pawns"));
        }
        let choices = Choices {
            pawns: PerSeat(stored.pawns),
            lineup: Lineup::recall::<Barricade>(&stored.players)?,
            house: stored.rules.iter().map(|name| name.parse()).collect::<Result<_, _>>()?,
        };
        Ok(Remembered { file: stored.file.map(PathBuf::from), board: stored.board, choices })
    }
}
