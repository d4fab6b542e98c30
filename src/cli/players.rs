//! The flags that set up a game, whichever game it is.

use super::outcome::Failure;
use crate::game::{Entrant, Origin, Role, Roster};
use crate::protocol::{RoutinePlayer, command_words};

#[derive(clap::Args, Clone, Debug, Default)]
pub struct PlayerFlags {
    /// A player, once for each seat: human, guest, a level, a name from `players`, exec:COMMAND, or in Strateq amos:FILE; NAME=PLAYER gives it a name
    #[arg(long = "player", value_name = "PLAYER")]
    pub players: Vec<String>,

    /// The seed of all chance; the same seed gives the same game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl PlayerFlags {
    /// The players, in the order given.
    pub fn entrants<R: Roster>(&self) -> Result<Vec<Entrant>, Failure> {
        self.players.iter().map(|text| entrant::<R>(text)).collect()
    }
}

/// Reads a PLAYER argument.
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
