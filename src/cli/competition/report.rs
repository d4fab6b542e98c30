//! Formats a match's results as a text table or as JSON.

use serde_json::{Value, json};

use crate::arena::{Contest, Rating, Sprt, Tally, Totals, ratings};
use crate::files::printable;
use crate::game::{Entrant, Playable, Role};

/// The data from which a match's report is formatted.
pub struct Results<'a, R: Playable> {
    contest: &'a Contest<R>,
    tally: &'a Tally,
    /// The players as they were written on the command line.
    players: &'a [String],
    boards: &'a [String],
    /// The players' Elo ratings, computed only with `--pairs`, `--gauntlet` or `--sprt`.
    ratings: Option<Vec<Option<Rating>>>,
}

impl<'a, R: Playable> Results<'a, R> {
    pub fn new(
        contest: &'a Contest<R>,
        tally: &'a Tally,
        players: &'a [String],
        boards: &'a [String],
        rated: bool,
    ) -> Self {
        Results { contest, tally, players, boards, ratings: rated.then(|| ratings(tally)) }
    }

    /// Returns whether the SPRT found the first player better, or `None` if there is no test or it is undecided.
    fn is_better(&self) -> Option<bool> {
        self.contest.sprt?.verdict(self.tally.duel())
    }

    pub fn is_interrupted(&self) -> bool {
        self.tally.totals.games < self.contest.games && self.is_better().is_none()
    }

    pub fn json(&self) -> Value {
        let Tally { rounds, distinct_games, adjudicated, totals, boards, meetings, .. } = self.tally;
        let boards = self.boards.iter().zip(&self.contest.boards).zip(boards).map(|((name, rules), totals)| {
            let seats: Vec<u8> = rules.seats().into_iter().map(|seat| seat.number()).collect();
            with_totals(totals, json!({"board": name, "seats": seats}))
        });
        let pairs = meetings.iter().map(|(places, meeting)| {
            json!({
                "players": places,
                "games": meeting.wins[0] + meeting.wins[1] + meeting.draws,
                "wins": meeting.wins,
                "draws": meeting.draws,
                "score": meeting.points.share().map(rounded),
                "interval": meeting.points.interval().map(rounded),
            })
        });
        let details = json!({
            "rounds": rounds,
            "interrupted": self.is_interrupted(),
            "distinct_games": distinct_games,
            "adjudicated": adjudicated,
            "sprt": self.is_better().map(|is_better| if is_better { "better" } else { "not better" }),
            "llr": self.contest.sprt.map(|sprt| rounded(sprt.ratio(self.tally.duel()))),
            "players": (0..self.players.len()).map(|place| self.player_json(place)).collect::<Value>(),
            "pairs": pairs.collect::<Value>(),
            "boards": boards.collect::<Value>(),
        });
        with_totals(totals, details)
    }

    fn player_json(&self, place: usize) -> Value {
        let standing = &self.tally.players[place];
        let rating = self.ratings.as_ref().and_then(|ratings| ratings[place]);
        json!({
            "player": self.players[place],
            "name": self.contest.entrants[place].name::<R>(),
            "games": standing.wins.possible,
            "wins": standing.wins.scored,
            "draws": standing.draws,
            "losses": standing.losses(),
            "forfeits": standing.forfeits,
            "resignations": standing.resignations,
            "score": standing.points.share().map(rounded),
            "score_interval": standing.points.interval().map(rounded),
            "win_rate": standing.wins.share().map(rounded),
            "interval": standing.wins.interval().map(rounded),
            "elo": rating.map(|rating| rounded(rating.elo)),
            "elo_interval": rating.map(|Rating { elo, margin }| [elo - margin, elo + margin].map(rounded)),
            "ms_per_move": rounded(standing.ms_per_move()),
        })
    }

    pub fn text(&self) -> String {
        let Totals { games, draws, turns, .. } = self.tally.totals;
        let place = match self.boards {
            [name] => printable(name),
            several => format!("{} boards", several.len()),
        };
        let mut heading = vec!["Player", "Games", "Wins", "Draws", "Losses", "Score", "95% interval"];
        heading.extend(self.ratings.is_some().then_some("Elo"));
        heading.extend(["Forfeits", "ms a move"]);
        let mut rows = vec![heading.into_iter().map(String::from).collect()];
        rows.extend((0..self.players.len()).map(|place| self.player_row(place)));
        let length = turns as f64 / games.max(1) as f64;
        let noun = if games == 1 { "game" } else { "games" };
        let adjudicated = if self.contest.adjudicator.is_some() {
            format!(", {} adjudicated", self.tally.adjudicated)
        } else {
            String::new()
        };
        let mut parts = vec![
            format!("{games} {noun} on {place}, {draws} drawn{adjudicated}, {length:.1} turns a game"),
            columns(&rows),
        ];
        if self.tally.distinct_games < games {
            let distinct = self.tally.distinct_games;
            parts
                .push(format!("Distinct games: only {distinct} of {games}. The intervals count a repeated game once."));
        }
        parts.extend(self.contest.sprt.map(|sprt| self.test_in_words(sprt)));
        parts.join("\n\n")
    }

    fn test_in_words(&self, sprt: Sprt) -> String {
        let ([first, second], [low, high]) = ([0, 1].map(|place| self.name(place)), sprt.elo);
        let verdict = match self.is_better() {
            Some(true) => format!("better. {first} is more than {low} Elo above {second}"),
            Some(false) => format!("not better. {first} is less than {high} Elo above {second}"),
            None => "undecided".into(),
        };
        // Adding zero turns a negative zero into a positive one.
        let ratio = (100.0 * sprt.ratio(self.tally.duel())).round() / 100.0 + 0.0;
        format!("SPRT: {verdict} (log-likelihood ratio {ratio:+.2} of ±{:.2})", Sprt::bound())
    }

    /// Returns a player's name for the report, with a number added if an earlier player has the same name.
    fn name(&self, place: usize) -> String {
        let name = self.given_name(place);
        match (0..place).filter(|&earlier| self.given_name(earlier) == name).count() {
            0 => name,
            earlier => format!("{name} ({})", earlier + 1),
        }
    }

    fn given_name(&self, place: usize) -> String {
        match &self.contest.entrants[place] {
            Entrant { name: Some(name), .. } => name.as_str().into(),
            &Entrant { role: Role::Level(level), .. } => format!("{level} {}", R::character(level).name),
            _ => printable(&self.players[place]),
        }
    }

    fn player_row(&self, place: usize) -> Vec<String> {
        let standing = &self.tally.players[place];
        let [low, high] = standing.points.interval().map(|share| 100.0 * share);
        let mut row = vec![self.name(place)];
        row.extend(
            [standing.wins.possible, standing.wins.scored, standing.draws, standing.losses()]
                .map(|count| count.to_string()),
        );
        row.push(standing.points.share().map_or("-".into(), |share| format!("{:.1}%", 100.0 * share)));
        row.push(format!("{low:.1}-{high:.1}%"));
        let elo = |Rating { elo, margin }| format!("{:+} ±{margin:3.0}", f64::round(elo) as i64);
        row.extend(self.ratings.as_ref().map(|ratings| ratings[place].map_or("-".into(), elo)));
        row.extend([standing.forfeits.to_string(), format!("{:.3}", standing.ms_per_move())]);
        row
    }
}

/// Returns a JSON object with the totals of a board or of the whole match, followed by the keys of `details`.
fn with_totals(Totals { games, draws, turns, longest, seat_wins, hits }: &Totals, details: Value) -> Value {
    let totals = json!({"games": games, "draws": draws, "turns": turns, "longest": longest, "seat_wins": seat_wins.0});
    let hits = hits.map_or(Value::Null, |hits| json!({"hits": hits}));
    [totals, hits, details].iter().filter_map(Value::as_object).flat_map(Clone::clone).collect()
}

/// Rounds to four decimal places, and never returns a negative zero.
pub fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}

/// Formats rows as a table, with the first column aligned left and the others aligned right.
fn columns(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(100);
    let cell = |(column, text): (usize, &String)| match column {
        0 => format!("{text:<0$}", width(0)),
        _ => format!("  {text:>0$}", width(column)),
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<String>()).collect::<Vec<_>>().join("\n")
}
