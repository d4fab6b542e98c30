//! Who has a seat.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{Level, Roster, steers, without_invisibles};

/// What a player is called: one line of text, which can stand before the `=` of `NAME=PLAYER`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    /// In characters. The table shows the first ten.
    pub const LONGEST: usize = 40;

    pub fn new(text: &str) -> Result<Name, String> {
        // Some systems type an accent as a character of its own.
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

    /// Capitals do not make another person.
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

/// Where a seat's moves come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Human,
    /// A person at another machine. Without a link to there, whoever is at the mouse plays on for them.
    Guest,
    /// A built-in player.
    Level(Level),
    /// A computer player that somebody else has written.
    Outside(Origin),
    /// An outside player as a file names it. It keeps the credit for its moves, but no file may start a program, so
    /// whoever is at the mouse plays on for it.
    Absent(Origin),
}

/// Where an outside player comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A program that speaks the player protocol, by its command.
    Command(String),
    /// A routine in AMOS, by its file.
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entrant {
    pub role: Role,
    pub name: Option<Name>,
}

impl Entrant {
    pub const HUMAN: Entrant = Entrant { role: Role::Human, name: None };

    /// What a person without a name is called.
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

    /// Reads `human`, a level, a character's name, `exec:COMMAND` or `amos:FILE`, each perhaps after `NAME=`.
    pub fn parse<R: Roster>(text: &str) -> Result<Entrant, String> {
        // A file's name may hold `=`, and a person's may begin with `amos:`.
        let is_file = |rest: &str| text.starts_with("amos:") && Role::parse::<R>(rest.trim_start()).is_err();
        match text.split_once('=') {
            Some((name, role)) if !text.starts_with("exec:") && !is_file(role) => {
                Ok(Entrant { name: Some(Name::new(name)?), role: Role::parse::<R>(role.trim_start())? })
            }
            _ => Ok(Role::parse::<R>(text)?.into()),
        }
    }

    /// The same, for text from a file.
    pub fn recall<R: Roster>(text: &str) -> Result<Entrant, String> {
        let mut entrant = Entrant::parse::<R>(text)?;
        if let Role::Outside(origin) = entrant.role {
            entrant.role = Role::Absent(origin);
        }
        Ok(entrant)
    }

    /// What the table calls this player.
    pub fn name<R: Roster>(&self) -> &str {
        match (&self.name, &self.role) {
            (Some(name), _) => name.as_str(),
            (None, Role::Human) => Entrant::NAMELESS,
            (None, Role::Guest) => "Guest",
            (None, Role::Level(level)) => R::character(*level).name,
            (None, Role::Outside(origin) | Role::Absent(origin)) => origin.name(),
        }
    }

    /// This entrant as other machines may know it. An outside player's command may hold a key, so only its name is left.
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

    /// Whether both can be the same player. One without a name can be anybody of that role.
    pub fn may_be(&self, other: &Entrant) -> bool {
        let are_two_people = match (&self.name, &other.name) {
            (Some(one), Some(other)) => self.is_human() && !one.is_like(other),
            _ => false,
        };
        self.role.is_like(&other.role) && !are_two_people
    }
}

/// What a command is known by: the script that it runs, or else its program, without folder and extension.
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
    /// Whether both stand for the same player, be it present or not.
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

/// Writes what [`Entrant::parse`] reads.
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
