//! The `results` command, which lists the people and games in the data folder.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::cli::outcome::{Failure, print, remark};
use crate::files::{self, FileError, printable, printable_json};
use crate::game::{Playable, Roster};
use crate::play::{End, Entry, Ledger, Standing, Summary, Unreadable};

/// The number of recent games that the text output lists.
const LATEST: usize = 20;

pub fn run<R: Playable>(home: Option<PathBuf>, json: bool) -> Result<(), Failure> {
    let home = home.or_else(files::data_folder).ok_or(Failure::Input("there is no data folder: give --home".into()))?;
    if home.exists() && !home.is_dir() {
        return Err(FileError::new(&home, "this is a file, not a data folder").into());
    }
    let ledger = Ledger::read::<R>(&home);
    for entry in &ledger.entries {
        if let Err(cause) = &entry.summary {
            remark(printable(&format!("warning: {} is left out: it {cause}", file(entry))));
        }
    }
    print(match (json, ledger.games().next()) {
        (true, _) => printable_json(&to_json::<R>(&ledger)),
        (false, Some(_)) => to_text::<R>(&ledger),
        (false, None) => printable(&format!("No game has been finished in {}.", home.display())),
    })
}

fn file(entry: &Entry) -> String {
    entry.path.as_deref().map(|path| path.to_string_lossy().into()).unwrap_or_default()
}

fn names(game: &Summary) -> Vec<&str> {
    game.players.iter().map(|player| player.name.as_str()).collect()
}

fn to_json<R: Roster>(ledger: &Ledger) -> Value {
    let person = |person: &Standing| {
        let opponents = person.opponents.iter().map(|(_, name, score)| {
            json!({"name": name, "wins": score.wins, "losses": score.losses, "draws": score.draws, "beaten": score.has_beaten})
        });
        json!({
            "name": person.name, "games": person.games, "wins": person.wins, "rating": person.rating(),
            "rated_games": person.rated_games, "next": R::character(person.next_opponent::<R>()).name,
            "opponents": opponents.collect::<Value>(),
        })
    };
    let game = |(entry, game): (&Entry, &Summary)| {
        json!({
            "id": game.id.to_string(), "file": file(entry), "players": names(game), "winner": game.winner().map(|winner| &winner.name),
            "date": entry.date.format("%F %T").to_string(), "board": game.board, "turns": game.turns,
            "rated": game.is_rated(), "marks": game.marks.iter().map(|mark| mark.words()).collect::<Value>(),
        })
    };
    let sound = ledger.entries.iter().filter_map(|entry| Some((entry, entry.summary.as_ref().ok()?)));
    let unreadable = |is_newer: bool| {
        let is_meant = |why: &Unreadable| (*why == Unreadable::Newer) == is_newer;
        ledger.entries.iter().filter(|entry| entry.summary.as_ref().is_err_and(is_meant)).map(file).collect::<Value>()
    };
    json!({
        "people": ledger.people.iter().map(person).collect::<Value>(),
        "games": ledger.games().map(game).collect::<Value>(),
        "unfinished": sound.filter(|(_, game)| game.end == End::Unfinished).map(game).collect::<Value>(),
        "damaged": unreadable(false),
        "newer": unreadable(true),
    })
}

fn to_text<R: Roster>(ledger: &Ledger) -> String {
    let count = ledger.games().count();
    let width = ledger.people.iter().map(|person| person.name.chars().count()).fold("Person".len(), usize::max);
    let mut lines = vec![format!("{:<width$}  Games  Wins  Rating  Try next", "Person")];
    for person in &ledger.people {
        let Standing { name, games, wins, .. } = person;
        let rating = if person.rated_games > 0 { person.rating().to_string() } else { "-".into() };
        let next = R::character(person.next_opponent::<R>()).name;
        lines.push(format!("{name:<width$}  {games:>5}  {wins:>4}  {rating:>6}  {next}"));
    }
    lines.push(if count > LATEST { format!("\nThe latest {LATEST} of {count} games:") } else { String::new() });
    for (entry, game) in ledger.games().skip(count.saturating_sub(LATEST)) {
        let result = game.winner().map_or("nobody won".into(), |winner| format!("{} won", winner.name));
        let marks: Vec<&str> = game.marks.iter().map(|mark| mark.words()).collect();
        let marks = if marks.is_empty() { String::new() } else { format!(" (not rated: {})", marks.join(", ")) };
        let (date, players) = (entry.date.format("%F %R"), names(game).join(", "));
        lines.push(printable(&format!("{date}  {:<12.12}  {players}: {result}{marks}", game.board)));
    }
    lines.join("\n")
}
