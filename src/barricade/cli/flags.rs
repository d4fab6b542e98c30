//! The flags that set up a game of Barricade.

use std::path::PathBuf;
use std::str::FromStr;

use crate::barricade::boards::{self, Collection};
use crate::barricade::rules::{Barricade, Board, HouseRules, MAX_PAWNS};
use crate::cli::competition::GameSetup;
use crate::cli::outcome::{Failure, remark};
use crate::cli::players::PlayerFlags;
use crate::files::printable;
use crate::game::PerSeat;

// The flags that choose the board, the pawns, the house rules and the players.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct SetupFlags {
    /// A Boards file, or a disk image or archive that contains one
    #[arg(long, value_name = "FILE")]
    pub boards: Option<PathBuf>,

    /// The board: its name, @N for the Nth board, or `all` (in a match only)
    #[arg(long, value_name = "NAME")]
    pub board: Option<String>,

    /// The number of pawns: one number for all players, or one for each of the four seats (0 for an empty seat)
    #[arg(long, value_name = "N|A,B,C,D")]
    pub pawns: Option<Pawns>,

    /// A house rule: first-wins, own-hits or safe-start
    #[arg(long = "rule", value_name = "RULE", value_delimiter = ',')]
    pub rules: Vec<HouseRules>,

    #[command(flatten)]
    pub seats: PlayerFlags,
}

impl SetupFlags {
    pub fn house_rules(&self) -> HouseRules {
        self.rules.iter().copied().collect()
    }

    /// Builds the game that these flags describe. `players` is the number of seats that `--pawns N` fills.
    pub fn game(&self, players: usize) -> Result<Barricade, Failure> {
        let collection = self.collection()?;
        self.game_on(find_board(&collection, self.board.as_deref().unwrap_or("@1"))?, players).map_err(Failure::Input)
    }

    pub fn game_on(&self, board: &Board, players: usize) -> Result<Barricade, String> {
        Barricade::new(board.clone(), self.pawns.unwrap_or_default().on(board, players)?, self.house_rules())
    }

    fn collection(&self) -> Result<Collection, Failure> {
        let collection = boards::find(self.boards.as_deref())?;
        collection.choice().into_iter().for_each(remark);
        if let [first, ..] = &collection.problems[..] {
            remark(first.report(&collection.origin.to_string()));
        }
        if let more @ 1.. = collection.problems.len().saturating_sub(1) {
            let origin = printable(&collection.origin.to_string());
            remark(format_args!("note: {more} more in {origin}; `barricadewb boards` lists them"));
        }
        Ok(collection)
    }
}

impl GameSetup for SetupFlags {
    type Game = Barricade;

    const PROGRAM: &'static str = "barricadewb";

    fn seats(&self) -> &PlayerFlags {
        &self.seats
    }

    fn describes_game(&self) -> bool {
        self.boards.is_some() || self.board.is_some() || self.pawns.is_some() || !self.rules.is_empty()
    }

    fn boards(&self, seats: usize) -> Result<Vec<(String, Barricade)>, Failure> {
        if let Some(given) = self.pawns.and_then(Pawns::seats).filter(|&given| given != seats) {
            return Err(Failure::Usage(format!("--pawns fills {given} seats, but each game has {seats} players")));
        }
        let games = if self.board.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("all")) {
            let collection = self.collection()?;
            let games: Vec<_> = collection.boards().filter_map(|board| self.game_on(board, seats).ok()).collect();
            if games.is_empty() {
                let origin = collection.origin;
                return Err(Failure::Input(format!("{origin}: no board has the seats for these {seats} players")));
            }
            games
        } else {
            vec![self.game(seats)?]
        };
        Ok(games.into_iter().map(|game| (game.board().name().into(), game)).collect())
    }
}

/// Finds the board for `--board`: the Nth playable one for `@N`, or else the first with that name, ignoring case.
pub fn find_board<'a>(collection: &'a Collection, wanted: &str) -> Result<&'a Board, Failure> {
    let is_wanted = |name: &str| name.to_lowercase() == wanted.trim().to_lowercase();
    let number = wanted.strip_prefix('@').and_then(|number| number.parse::<usize>().ok());
    let found = match number {
        Some(number) => number.checked_sub(1).and_then(|index| collection.boards().nth(index)),
        None => collection.boards().find(|board| is_wanted(board.name())),
    };
    found.ok_or_else(|| {
        let broken = collection.entries.iter().find(|entry| is_wanted(&entry.name));
        let cause = match (broken.and_then(|entry| entry.problems.first()), collection.boards().count()) {
            (Some(problem), _) => format!("board `{wanted}` is broken at line {}: {}", problem.line, problem.message),
            (None, 0) => "no board can be played".into(),
            (None, count) if number.is_some() => format!("there is no board `{wanted}`: give @1 to @{count}"),
            (None, _) => format!("no board is called `{wanted}`; `barricadewb boards` lists the names"),
        };
        Failure::Input(format!("{}: {cause}", collection.origin))
    })
}

/// The value of `--pawns`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pawns {
    Each(u8),
    BySeat(PerSeat<u8>),
}

impl Default for Pawns {
    fn default() -> Pawns {
        Pawns::Each(2)
    }
}

impl Pawns {
    /// Returns how many seats have pawns, or `None` if that depends on the number of players.
    pub fn seats(self) -> Option<usize> {
        match self {
            Pawns::Each(_) => None,
            Pawns::BySeat(counts) => Some(counts.0.iter().filter(|&&count| count > 0).count()),
        }
    }

    /// Returns each seat's pawn count on `board`. A single number applies to the first `players` usable seats.
    pub fn on(self, board: &Board, players: usize) -> Result<PerSeat<u8>, String> {
        let usable = board.seats();
        match (self, usable.get(..players)) {
            (Pawns::BySeat(counts), _) => Ok(counts),
            (Pawns::Each(count), Some(taken)) => {
                Ok(PerSeat::from_fn(|seat| if taken.contains(&seat) { count } else { 0 }))
            }
            (Pawns::Each(_), None) => {
                Err(format!("board `{:.40}` has {} seats, too few for {players} players", board.name(), usable.len()))
            }
        }
    }
}

impl FromStr for Pawns {
    type Err = String;

    fn from_str(text: &str) -> Result<Pawns, String> {
        let count = |word: &str| {
            let count = word.trim().parse::<u8>().ok().filter(|&count| count <= MAX_PAWNS);
            count.ok_or_else(|| format!("`{}` is not a number of pawns; the most is {MAX_PAWNS}", printable(word)))
        };
        let pawns = match text.split(',').map(count).collect::<Result<Vec<u8>, _>>()?[..] {
            [0] => return Err("a player needs at least one pawn".into()),
            [each] => Pawns::Each(each),
            [a, b, c, d] => Pawns::BySeat(PerSeat([a, b, c, d])),
            _ => return Err("give one number, or four as in 2,2,0,0".into()),
        };
        if matches!(pawns.seats(), Some(0 | 1)) { Err("at least two seats need pawns".into()) } else { Ok(pawns) }
    }
}
