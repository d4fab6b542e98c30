//! The `players` command, which lists the built-in opponents.

use serde_json::{Value, json};

use crate::cli::outcome::{Failure, print, print_json, remark};
use crate::game::{Character, Roster};

/// Lists the opponents at whole levels, or with `all` those at intermediate levels too.
pub fn run<R: Roster>(all: bool, json: bool) -> Result<(), Failure> {
    let players: Vec<_> = R::CHARACTERS.iter().filter(|player| all || player.level.whole().is_some()).collect();
    if json {
        let entry = |&Character { level, name, style, rating }| json!({"level": level.whole(), "name": name, "style": style, "rating": rating, "player": level.to_string()});
        return print_json(&players.into_iter().map(entry).collect::<Value>());
    }
    for Character { level, name, style, .. } in &players {
        let level = if level.whole().is_some() { format!("{level} ") } else { level.to_string() };
        print(format_args!("{level:>3} {name:<10}  {style}"))?;
    }
    if players.len() < R::CHARACTERS.len() {
        remark("There are steps between these levels: add --all to see them.");
    }
    Ok(())
}
