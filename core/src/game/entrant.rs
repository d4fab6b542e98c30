//! The players in a game's seats: their names, their roles, and the text form of both.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{Level, Roster, steers, without_invisibles};

/// A player's name: one line of text that is valid before the `=` of `NAME=PLAYER`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    /// The maximum length in characters. The game's view shows the first ten.
    pub const LONGEST: usize = 40;

    pub fn new(text: &str) -> Result<Name, String> {
        // Normalise to NFC, because some systems enter an accent as a separate combining character.
        let visible = without_invisibles(&text.nfc().collect::<String>());
        let name: String = visible.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        if name.is_empty() {
            Err("a name cannot be empty".into())
        } else if name.chars().count() > Name::LONGEST {
            Err(format!("a name has at most {} characters", Name::LONGEST))
        } else if name.contains('=') || name.starts_with("exec:") {
            Err("a name cannot hold `=` or begin with `exec:`".into())
        } else if name.chars().any(steers) {
            Err("a name cannot hold control characters".into())
        } else {
            Ok(Name(name))
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Compares two names, ignoring case.
    pub fn is_like(&self, other: &Name) -> bool {
        self.0.chars().flat_map(char::to_lowercase).eq(other.0.chars().flat_map(char::to_lowercase))
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Name, String> {
        Name::new(&text)
    }
}

/// The kind of player that makes a seat's moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Human,
    /// A person at another machine. Without a network connection, the local user moves for them.
    Guest,
    /// A built-in opponent.
    Level(Level),
    /// An outside player: a separate program or an AMOS routine.
    Outside(Origin),
    /// An outside player that was read from a file. It keeps the credit for its past moves, but a file must never start
    /// a program, so the local user moves for it.
    Absent(Origin),
}

/// The command or file that an outside player is run from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The command of a program that speaks the player protocol.
    Command(String),
    /// The path of an AMOS routine.
    Routine(String),
}

impl Origin {
    fn name(&self) -> &str {
        match self {
            Origin::Command(command) => program_name(command),
            Origin::Routine(path) => {
                let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
                fit_for_a_name(file.rsplit_once('.').map_or(file, |(stem, _)| stem))
            }
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Origin::Command(command) => write!(f, "exec:{command}"),
            Origin::Routine(path) => write!(f, "amos:{path}"),
        }
    }
}

/// The player in a seat: a role and an optional name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entrant {
    pub role: Role,
    pub name: Option<Name>,
}

impl Entrant {
    pub const HUMAN: Entrant = Entrant { role: Role::Human, name: None };

    /// The name shown for a person who has not given one.
    pub const NAMELESS: &str = "Human";

    pub const fn person(name: Option<Name>) -> Entrant {
        Entrant { role: Role::Human, name }
    }

    pub const fn level(number: u8) -> Entrant {
        Entrant::built_in(Level::new(number))
    }

    pub const fn built_in(level: Level) -> Entrant {
        Entrant { role: Role::Level(level), name: None }
    }

    /// Parses `human`, `guest`, a level, an opponent's name, `exec:COMMAND` or `amos:FILE`, with an optional `NAME=`.
    pub fn parse<R: Roster>(text: &str) -> Result<Entrant, String> {
        // A file name may contain `=`, and a person's name may begin with `amos:`.
        let is_file = |rest: &str| text.starts_with("amos:") && Role::parse::<R>(rest.trim_start()).is_err();
        match text.split_once('=') {
            Some((name, role)) if !text.starts_with("exec:") && !is_file(role) => {
                Ok(Entrant { name: Some(Name::new(name)?), role: Role::parse::<R>(role.trim_start())? })
            }
            _ => Ok(Role::parse::<R>(text)?.into()),
        }
    }

    /// Parses text from a file like [`Entrant::parse`], but marks an outside player as absent so that it is never run.
    pub fn recall<R: Roster>(text: &str) -> Result<Entrant, String> {
        let mut entrant = Entrant::parse::<R>(text)?;
        if let Role::Outside(origin) = entrant.role {
            entrant.role = Role::Absent(origin);
        }
        Ok(entrant)
    }

    /// Returns the name to show for this player.
    pub fn name<R: Roster>(&self) -> &str {
        match (&self.name, &self.role) {
            (Some(name), _) => name.as_str(),
            (None, Role::Human) => Entrant::NAMELESS,
            (None, Role::Guest) => "Guest",
            (None, Role::Level(level)) => R::character(*level).name,
            (None, Role::Outside(origin) | Role::Absent(origin)) => origin.name(),
        }
    }

    /// Returns a copy that is safe to send to other machines. An outside player's command may contain a secret key, so
    /// it is reduced to the program's name.
    pub fn made_public(&self) -> Entrant {
        match &self.role {
            Role::Outside(origin) | Role::Absent(origin) => {
                Entrant { role: Role::Absent(Origin::Command(origin.name().into())), name: self.name.clone() }
            }
            _ => self.clone(),
        }
    }

    pub fn is_human(&self) -> bool {
        matches!(self.role, Role::Human | Role::Guest)
    }

    /// Returns whether both can be the same player. An entrant without a name matches anybody with the same role.
    pub fn may_be(&self, other: &Entrant) -> bool {
        let are_two_people = match (&self.name, &other.name) {
            (Some(one), Some(other)) => self.is_human() && !one.is_like(other),
            _ => false,
        };
        self.role.is_like(&other.role) && !are_two_people
    }
}

/// Returns a name for a command: the script that it runs, or else its program, without folder and extension.
fn program_name(command: &str) -> &str {
    let words = command.split_whitespace().filter(|word| !word.starts_with('-'));
    let files: Vec<&str> =
        words.map(|word| word.rsplit(['/', '\\']).next().unwrap_or(word).trim_matches(['"', '\''])).collect();
    let script = files.iter().take(2).rev().find_map(|file| match file.rsplit_once('.') {
        Some((stem, extension)) if extension.starts_with(char::is_alphabetic) => Some(stem),
        _ => None,
    });
    fit_for_a_name(script.or(files.first().copied()).unwrap_or_default())
}

fn fit_for_a_name(name: &str) -> &str {
    let name = name.split(steers).find(|part| !part.is_empty()).unwrap_or("Program");
    &name[..name.floor_char_boundary(Name::LONGEST)]
}

impl Role {
    /// Returns whether both roles are the same, counting an outside player and its absent form as equal.
    pub fn is_like(&self, other: &Role) -> bool {
        self.to_string() == other.to_string()
    }

    fn parse<R: Roster>(text: &str) -> Result<Role, String> {
        if let Some(command) = text.strip_prefix("exec:") {
            return match command.trim() {
                "" => Err("`exec:` needs a command after the colon".into()),
                _ => Ok(Role::Outside(Origin::Command(command.into()))),
            };
        }
        if let Some(path) = text.strip_prefix("amos:") {
            return match path.trim() {
                _ if R::LOAD_ROUTINE.is_none() => Err("only Strateq has players in AMOS".into()),
                "" => Err("`amos:` needs a file after the colon".into()),
                _ => Ok(Role::Outside(Origin::Routine(path.into()))),
            };
        }
        if text.eq_ignore_ascii_case("human") {
            return Ok(Role::Human);
        }
        if text.eq_ignore_ascii_case("guest") {
            return Ok(Role::Guest);
        }
        let top = R::top_level();
        let is_meant = |&level: &Level| {
            text.parse().map(Level::new) == Ok(level)
                || text == level.to_string()
                || R::character(level).name.eq_ignore_ascii_case(text)
        };
        let outside = if R::LOAD_ROUTINE.is_some() { "amos:FILE, or exec:COMMAND" } else { "or exec:COMMAND" };
        R::levels().find(is_meant).map(Role::Level).ok_or_else(|| {
            format!("no player is called `{text:.60}`: give human, 1 to {top}, a name from `players`, {outside}")
        })
    }
}

impl From<Role> for Entrant {
    fn from(role: Role) -> Entrant {
        Entrant { role, name: None }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Role::Human => f.write_str("human"),
            Role::Guest => f.write_str("guest"),
            Role::Level(level) => write!(f, "{level}"),
            Role::Outside(origin) | Role::Absent(origin) => origin.fmt(f),
        }
    }
}

/// Writes the form that [`Entrant::parse`] reads.
impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "{}={}", name.as_str(), self.role),
            None => self.role.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::program_name;

    #[test]
    fn an_outside_player_is_known_by_its_script_or_else_its_program() {
        for (command, name) in [
            ("python3.12 -u 'bots/greedy.py' --depth 3", "greedy"),
            ("/opt/games/barricadewb bot 15", "barricadewb"),
            (r"C:\bots\deep.exe 7", "deep"),
            ("./bell\x07", "bell"),
        ] {
            assert_eq!(program_name(command), name);
        }
    }
}
