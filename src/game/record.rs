//! The text record of a game. It needs no other file, and reading one replays it through the rules.
//!
//! ```text
//! barricade record 1
//! (the game's own lines: its board and options)
//! seed 7
//! player 1 human
//! player 2 15
//! 1. seat 1 rolls 4: c15 a13
//! 2. seat 2 rolls 6: skip
//! end after 2 turns: unfinished
//! ```

use std::sync::Arc;

use super::{Entrant, Game, Outcome, PerSeat, Roll, Roster, Rules, Seat};

/// The newest format that this release reads, and the one that it writes.
pub const VERSION: u32 = 1;

/// The size limit of a record, in bytes: room for over 100,000 turns.
pub const SIZE_LIMIT: u64 = 4 << 20;

const CUT_SHORT: &str = "the record is cut short here: it has no `end` line";

/// How a game writes its setup and its moves in a record.
pub trait Notation: Rules {
    /// Lines that each begin with a keyword and end in no space.
    fn write_setup(&self) -> Vec<String>;

    /// Reads what `write_setup` wrote. An error is blamed on the line that was taken last.
    fn read_setup(lines: &mut Lines<'_>) -> Result<Self, String>;

    fn write_move(action: Self::Move) -> String;

    fn read_move(text: &str) -> Result<Self::Move, String>;
}

/// What is wrong with a record.
#[derive(Debug)]
pub struct Damage<R: Rules> {
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
    /// The game up to the damage, if its setup could be read.
    pub good_part: Option<Box<Game<R>>>,
}

/// The lines of a record that are still to be read. Blank lines and `#` comments are passed over.
pub struct Lines<'a> {
    rest: std::vec::IntoIter<(usize, &'a str)>,
    number: usize,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        let numbered = (1..).zip(text.lines().map(str::trim));
        let kept: Vec<_> = numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).collect();
        Lines { rest: kept.into_iter(), number: 1 }
    }

    fn take(&mut self) -> Result<&'a str, String> {
        let (number, line) = self.rest.next().ok_or(CUT_SHORT)?;
        self.number = number;
        Ok(line)
    }

    /// Takes the next line, which must begin with `keyword`, and returns the rest of it.
    pub fn expect(&mut self, keyword: &str) -> Result<&'a str, String> {
        let line = self.take()?;
        match line.strip_prefix(keyword) {
            Some(rest) if rest.is_empty() || rest.starts_with(char::is_whitespace) => Ok(rest.trim_start()),
            _ => Err(format!("expected a `{keyword}` line, found `{}`", excerpt(line))),
        }
    }
}

/// Enough of a line to recognise it in a message.
fn excerpt(line: &str) -> String {
    line.chars().take(60).collect()
}

/// The game and format version that a text claims to be a record of.
pub fn identify(text: &str) -> Option<(&str, &str)> {
    signature(Lines::new(text).take().ok()?)
}

fn signature(line: &str) -> Option<(&str, &str)> {
    let mut words = line.split_whitespace();
    match (words.next(), words.next(), words.next(), words.next()) {
        (Some(game), Some("record"), Some(version), None)
            if game.chars().all(|c| c.is_ascii_lowercase()) && version.starts_with(|c: char| c.is_ascii_digit()) =>
        {
            Some((game, version))
        }
        _ => None,
    }
}

/// The whole record.
pub fn write<R: Notation>(game: &Game<R>) -> String {
    head(game) + &turn_lines(game, 0) + &tail(game)
}

/// The lines before the first turn.
pub fn head<R: Notation>(game: &Game<R>) -> String {
    let mut lines = vec![format!("{} record {VERSION}", R::NAME)];
    lines.extend(game.rules().write_setup());
    lines.push(format!("seed {}", game.seed()));
    lines.extend(game.rules().seats().into_iter().map(|seat| format!("player {seat} {}", game.entrants[seat])));
    // A line end in a name or a command must not become a line of the record.
    lines.iter().map(|line| line.replace(char::is_control, " ").trim_end().to_owned() + "\n").collect()
}

/// A line for each turn after the first `skipped`.
pub fn turn_lines<R: Notation>(game: &Game<R>, skipped: usize) -> String {
    let numbered = (skipped + 1..).zip(&game.turns()[skipped..]);
    numbered
        .map(|(number, turn)| {
            let action = turn.action.map_or_else(|| "skip".into(), R::write_move);
            format!("{}: {action}\n", turn_label(number, turn.seat, turn.roll))
        })
        .collect()
}

/// The last line, by which a reader knows that nothing is missing.
pub fn tail<R: Rules>(game: &Game<R>) -> String {
    let result = match game.outcome() {
        Some(Outcome::Won(seat)) => format!("seat {seat} won"),
        Some(Outcome::Drawn) => "drawn".into(),
        None => "unfinished".into(),
    };
    format!("end after {} turns: {result}\n", game.turns().len())
}

fn turn_label(number: usize, seat: Seat, roll: impl Roll) -> String {
    let rolled = roll.die().map_or_else(String::new, |die| format!(" rolls {die}"));
    format!("{number}. seat {seat}{rolled}")
}

/// Replays a record. Outside players come back by name only: nothing is started.
pub fn read<R: Notation + Roster>(text: &str) -> Result<Game<R>, Damage<R>> {
    let mut lines = Lines::new(text);
    let mut game = read_head(&mut lines).map_err(|cause| Damage { line: lines.number, cause, good_part: None })?;
    match read_turns(&mut lines, &mut game) {
        Ok(()) => Ok(game),
        Err(cause) => Err(Damage { line: lines.number, cause, good_part: Some(Box::new(game)) }),
    }
}

fn read_head<R: Notation + Roster>(lines: &mut Lines<'_>) -> Result<Game<R>, String> {
    let foreign = || format!("this is not a game record, which begins `{} record {VERSION}`", R::NAME);
    let (name, version) = lines.take().ok().and_then(signature).ok_or_else(foreign)?;
    if name != R::NAME {
        return Err(format!("this is a record of {}, not of {}", excerpt(name), R::NAME));
    }
    match version.parse::<u32>() {
        Ok(1..=VERSION) => {}
        Ok(newer @ 1..) => return Err(format!("format {newer} is from a newer release; this one reads {VERSION}")),
        _ => return Err(format!("`{}` is not a format version", excerpt(version))),
    }
    // A last line may have lost its end, so whatever seems wrong with it is not the real cause.
    read_setup(lines).map_err(|cause| if lines.rest.len() == 0 { CUT_SHORT.into() } else { cause })
}

fn read_setup<R: Notation + Roster>(lines: &mut Lines<'_>) -> Result<Game<R>, String> {
    let rules = R::read_setup(lines)?;
    let seed = lines.expect("seed")?;
    let seed = seed.parse().map_err(|_| format!("`{}` is not a seed", excerpt(seed)))?;
    let mut entrants = PerSeat::<Entrant>::default();
    for seat in rules.seats() {
        entrants[seat] = Entrant::parse::<R>(lines.expect(&format!("player {seat}"))?)?;
    }
    Ok(Game::new(Arc::new(rules), entrants, seed))
}

fn read_turns<R: Notation>(lines: &mut Lines<'_>, game: &mut Game<R>) -> Result<(), String> {
    let same_words = |a: &str, b: &str| a.split_whitespace().eq(b.split_whitespace());
    loop {
        let line = lines.take()?;
        if line.starts_with("end") {
            let expected = tail(game);
            if !same_words(line, &expected) {
                let cause = if expected.starts_with(line) { "is cut short" } else { "does not match the moves" };
                return Err(format!("the last line {cause}: it should read `{}`", expected.trim_end()));
            }
            return lines.take().map_or(Ok(()), |_| Err("there is more after the record's `end` line".into()));
        }
        // Half of `c5 c12` is a move as well, so a turn counts only if something follows it.
        if lines.rest.len() == 0 {
            return Err(CUT_SHORT.into());
        }
        let expected = turn_label(game.turns().len() + 1, game.to_move(), game.roll());
        let action = match line.split_once(':') {
            Some((label, action)) if same_words(label, &expected) => action.trim(),
            _ => return Err(format!("expected `{expected}:`, found `{}`", excerpt(line))),
        };
        let parsed = if action == "skip" { None } else { Some(R::read_move(action)?) };
        game.play(parsed).map_err(|why| format!("illegal move `{}`: {why}", excerpt(action)))?;
    }
}
