//! What has been chosen in the requester, and how preferences remember it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::barricade::boards::Origin;
use crate::barricade::rules::{Barricade, Board, HouseRules, MAX_PAWNS};
use crate::game::{Entrant, PerSeat, Seat};
use crate::play::{Lineup, Setup};

/// A middling computer.
pub const DEFAULT_OPPONENT: Entrant = Entrant::level(7);

const PRINTED_PAWNS: u8 = 5;
pub const PRINTED_RULES: HouseRules = HouseRules::FIRST_WINS.union(HouseRules::SAFE_START);

#[derive(Clone, Debug)]
pub struct Choices {
    /// A seat that the board lacks keeps its number, for when another board is chosen.
    pub pawns: PerSeat<u8>,
    pub lineup: Lineup,
    pub house: HouseRules,
}

impl Choices {
    /// A short game on the first two seats of `board`, a human against a computer.
    pub fn short_game(board: &Board) -> Choices {
        let seats = board.seats();
        let entrants = PerSeat::from_fn(|seat| if seat == seats[0] { Entrant::HUMAN } else { DEFAULT_OPPONENT });
        let pawns = PerSeat::from_fn(|seat| if seats[..2].contains(&seat) { 2 } else { 0 });
        Choices { pawns, lineup: Lineup::new(entrants), house: HouseRules::empty() }
    }

    /// Five pawns for whoever plays, and the rules of the printed Malefiz.
    pub fn set_printed_game(&mut self) {
        for seat in Seat::ALL {
            let lacks_players = self.pawns.0.iter().filter(|&&count| count > 0).count() < 2;
            if self.pawns[seat] > 0 || lacks_players {
                self.pawns[seat] = PRINTED_PAWNS;
            }
        }
        self.house = PRINTED_RULES;
    }

    /// The first two seats of `board` play, with as many pawns as anybody had.
    pub fn set_duel(&mut self, board: &Board, entrants: [Entrant; 2]) {
        let count = self.pawns.0.into_iter().fold(1, u8::max);
        self.pawns = PerSeat::default();
        for (seat, entrant) in board.seats().into_iter().zip(entrants) {
            self.pawns[seat] = count;
            self.lineup.set(seat, entrant);
        }
    }

    /// The game that these choices make on `board`, if two of their seats are on it.
    pub fn setup(&self, board: &Board) -> Option<Setup<Barricade>> {
        let rules = Barricade::new(board.clone(), self.pawns_on(Some(board)), self.house).ok()?;
        Some(Setup { rules, entrants: self.lineup.entrants().clone() })
    }

    /// The pawns of the seats that `board` has.
    pub fn pawns_on(&self, board: Option<&Board>) -> PerSeat<u8> {
        PerSeat::from_fn(
            |seat| if board.is_some_and(|board| !board.starts(seat).is_empty()) { self.pawns[seat] } else { 0 },
        )
    }
}

/// The last setup.
pub struct Remembered {
    /// A Boards file that the user chose, rather than one that was found.
    pub file: Option<PathBuf>,
    pub board: String,
    pub choices: Choices,
}

/// Its form in the preferences file.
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
            // A name can be as long as a file, and the preferences have a size limit.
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
