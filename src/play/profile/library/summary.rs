//! The summary of a game, which holds everything that scores and ratings need.

use serde::{Deserialize, Serialize};

use crate::game::{Aids, Date, Entrant, Game, GameId, Level, Outcome, Playable, Role, Seat, one_line};

/// The identity under which a player's results are counted.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Who {
    /// A person, identified by name in lower case. All unnamed people share the name `human`.
    Person(String),
    Level(Level),
    OutsidePlayer(String),
}

/// The player of one seat in a [`Summary`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contender {
    pub who: Who,
    pub name: String,
    seat: u8,
}

impl Contender {
    pub fn seat(&self) -> Seat {
        Seat::from_number(self.seat.into()).unwrap_or(Seat::ALL[0])
    }
}

/// How a game has ended, if it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum End {
    Unfinished,
    /// Holds the winner's index in [`Summary::players`].
    Won(usize),
    Drawn,
    Abandoned,
}

/// A reason not to rate a game, because its result says too little about the players' strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Undo,
    Hints,
    Substitutes,
    Odds,
    Seed,
    Namesakes,
}

impl Mark {
    pub fn words(self) -> &'static str {
        match self {
            Mark::Undo => "undo",
            Mark::Hints => "hints",
            Mark::Substitutes => "substitutes",
            Mark::Odds => "odds",
            Mark::Seed => "seed",
            Mark::Namesakes => "namesakes",
        }
    }
}

/// A game's players, dates and result, without its moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub id: GameId,
    pub begun: Option<Date>,
    pub ended: Option<Date>,
    pub board: String,
    /// The players, in seat order.
    pub players: Vec<Contender>,
    pub turns: usize,
    pub end: End,
    pub marks: Vec<Mark>,
}

impl Summary {
    pub fn of<R: Playable>(game: &Game<R>) -> Summary {
        let (rules, seats) = (game.rules(), game.rules().seats());
        let contender = |&seat: &Seat| {
            let name = name_here(game, seat);
            let who = match game.entrants[seat].role {
                Role::Human | Role::Guest => Who::Person(name.to_lowercase()),
                Role::Level(level) => Who::Level(level),
                Role::Outside(_) | Role::Absent(_) => Who::OutsidePlayer(name.clone()),
            };
            Contender { who, name, seat: seat.number() }
        };
        let players: Vec<Contender> = seats.iter().map(contender).collect();
        let sits_twice = |player: &Contender| players.iter().filter(|other| other.who == player.who).count() > 1;
        let usual_start = rules.begun_by(rules.start(game.seed().unwrap_or_default()), rules.to_move(game.start()));
        // Games from before record format 3 were rated even on a lopsided board. Exempt them, to preserve ratings.
        let is_lopsided = game.stated_id.is_some() && rules.favours_a_seat();
        let marks = [
            (Mark::Undo, game.aids.contains(Aids::UNDO)),
            (Mark::Hints, game.aids.contains(Aids::HINTS)),
            (Mark::Substitutes, game.aids.contains(Aids::SUBSTITUTES)),
            (Mark::Odds, !rules.is_even() || *game.start() != usual_start || is_lopsided),
            (Mark::Seed, game.aids.contains(Aids::SEED)),
            (Mark::Namesakes, players.iter().any(|player| matches!(player.who, Who::Person(_)) && sits_twice(player))),
        ];
        Summary {
            id: game.id(),
            begun: game.date,
            ended: game.ended,
            // Truncate the board's name, which can be as long as the file it came from.
            board: one_line(rules.board_name()).chars().take(60).collect(),
            turns: game.turns().len(),
            end: match game.outcome() {
                None => End::Unfinished,
                Some(Outcome::Won(winner)) => End::Won(seats.iter().take_while(|&&seat| seat != winner).count()),
                Some(Outcome::Drawn) => End::Drawn,
                Some(Outcome::Abandoned) => End::Abandoned,
            },
            marks: marks.into_iter().filter(|&(_, applies)| applies).map(|(mark, _)| mark).collect(),
            players,
        }
    }

    pub fn winner(&self) -> Option<&Contender> {
        if let End::Won(place) = self.end { self.players.get(place) } else { None }
    }

    pub fn is_rated(&self) -> bool {
        self.marks.is_empty() && matches!(self.end, End::Won(_) | End::Drawn)
    }
}

/// Returns the name under which this machine counts a seat's player.
///
/// A host renames an unnamed guest to `Guest`, and a second Anna to `Anna 2`. On that guest's own machine the renaming
/// is reversed: the guest's seat belongs to the local `Human` or `Anna`, and the other player is renamed.
fn name_here<R: Playable>(game: &Game<R>, seat: Seat) -> String {
    let name = |seat: Seat| game.entrants[seat].name::<R>();
    let Some(own) = game.guest_seat.filter(|_| game.entrants[seat].is_human()) else { return name(seat).into() };
    let is_namesake = |other: Seat, stem: &str| other != own && name(other).to_lowercase() == stem.to_lowercase();
    let stem = name(own).strip_suffix(&format!(" {own}"));
    let stem = stem.filter(|stem| game.rules().seats().into_iter().any(|other| is_namesake(other, stem)));
    match (&game.entrants[seat], stem) {
        (Entrant { name: None, .. }, _) if seat == own => Entrant::NAMELESS.into(),
        (Entrant { name: None, role: Role::Human }, _) => "Host".into(),
        (_, Some(stem)) if seat == own => stem.into(),
        (_, Some(stem)) if is_namesake(seat, stem) => format!("{} {seat}", name(seat)),
        _ => name(seat).into(),
    }
}
