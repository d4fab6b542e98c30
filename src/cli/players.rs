//! The `--player` and `--seed` flags, which both games share.

use super::outcome::Failure;
use crate::game::{Entrant, Origin, Role, Roster};
use crate::protocol::{RoutinePlayer, command_words};

// The flags that choose the players and the seed. A doc comment here would change the `--help` text.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct PlayerFlags {
    /// The player for the next seat: a level, a name from `players`, exec:COMMAND, or in Strateq amos:FILE. Outside a
    /// match, it can also be human or guest. Repeat for each seat. NAME=PLAYER gives the player a name
    #[arg(long = "player", value_name = "PLAYER")]
    pub players: Vec<String>,

    /// The random seed; the same seed gives the same game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl PlayerFlags {
    /// Parses the players, in the order given.
    pub fn entrants<R: Roster>(&self) -> Result<Vec<Entrant>, Failure> {
        self.players.iter().map(|text| entrant::<R>(text)).collect()
    }
}

/// Parses a PLAYER argument, and checks an outside player's command or file.
pub fn entrant<R: Roster>(text: &str) -> Result<Entrant, Failure> {
    let entrant = Entrant::parse::<R>(text).map_err(Failure::Usage)?;
    match &entrant.role {
        Role::Outside(Origin::Command(command)) => {
            command_words(command).map_err(|why| Failure::Usage(format!("player `{text}`: {why}")))?;
        }
        Role::Outside(Origin::Routine(file)) => RoutinePlayer::<R>::check(file)?,
        _ => {}
    }
    Ok(entrant)
}
