//! All that results need to know of one game.

use chrono::{NaiveDateTime, NaiveTime};
use serde::{Deserialize, Serialize};

use crate::game::{Aids, Game, Level, Outcome, Playable, Role, Seat, one_line};

/// Where a player's results are counted.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Who {
    /// By name, in small letters. Those who give none are all `human`.
    Person(String),
    Level(Level),
    Outsider(String),
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum End {
    Unfinished,
    /// By the winner's place among the players.
    Won(usize),
    Drawn,
    Abandoned,
}

/// Why a result says too little about its players to be rated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Undo,
    Hints,
    Substitutes,
    Odds,
    Namesakes,
}

impl Mark {
    pub fn words(self) -> &'static str {
        match self {
            Mark::Undo => "undo",
            Mark::Hints => "hints",
            Mark::Substitutes => "substitutes",
            Mark::Odds => "odds",
            Mark::Namesakes => "namesakes",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub begun: Option<NaiveDateTime>,
    pub seed: Option<u64>,
    pub board: String,
    /// In the order of the seats.
    pub players: Vec<Contender>,
    pub turns: usize,
    pub end: End,
    pub marks: Vec<Mark>,
}

impl Summary {
    pub fn of<R: Playable>(game: &Game<R>) -> Summary {
        let (rules, seats) = (game.rules(), game.rules().seats());
        let contender = |&seat: &Seat| {
            let name = game.entrants[seat].name::<R>();
            let who = match game.entrants[seat].role {
                Role::Human | Role::Guest => Who::Person(name.to_lowercase()),
                Role::Level(level) => Who::Level(level),
                Role::Outside(_) | Role::Absent(_) => Who::Outsider(name.into()),
            };
            Contender { who, name: name.into(), seat: seat.number() }
        };
        let players: Vec<Contender> = seats.iter().map(contender).collect();
        let sits_twice = |player: &Contender| players.iter().filter(|other| other.who == player.who).count() > 1;
        let usual_start = rules.begun_by(rules.start(game.seed().unwrap_or_default()), rules.to_move(game.start()));
        let marks = [
            (Mark::Undo, game.aids.contains(Aids::UNDO)),
            (Mark::Hints, game.aids.contains(Aids::HINTS)),
            (Mark::Substitutes, game.aids.contains(Aids::SUBSTITUTES)),
            (Mark::Odds, !rules.is_even() || *game.start() != usual_start),
            (Mark::Namesakes, players.iter().any(|player| matches!(player.who, Who::Person(_)) && sits_twice(player))),
        ];
        Summary {
            begun: game.date.map(|date| date.day.and_time(date.time.unwrap_or(NaiveTime::MIN))),
            seed: game.seed(),
            // A board's name can be as long as a file.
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

    /// The same for every way in which one game has gone on.
    pub fn identity(&self) -> (Option<NaiveDateTime>, Option<u64>, &str, Vec<&Who>) {
        (self.begun, self.seed, &self.board, self.players.iter().map(|player| &player.who).collect())
    }
}
