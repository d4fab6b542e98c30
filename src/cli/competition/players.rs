//! The `players` command.

use serde_json::{Value, json};

use crate::cli::outcome::{Failure, print};
use crate::game::Roster;

pub fn run<R: Roster>(json: bool) -> Result<(), Failure> {
    let mut players = (1..).zip(R::CHARACTERS);
    if json {
        let players =
            players.map(|(level, player)| json!({"level": level, "name": player.name, "style": player.style, "rating": player.rating}));
        return print(players.collect::<Value>());
    }
    players.try_for_each(|(level, player)| print(format_args!("{level:>2}  {:<10}  {}", player.name, player.style)))
}
