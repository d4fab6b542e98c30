//! The parser for records of every format version up to the current one.

use std::sync::Arc;

use super::lines::{CUT_SHORT, Lines, excerpt, signature, starts_with_word};
use super::write::{tail, turn_label};
use super::{Notation, VERSION};
use crate::game::{
    Aids, Comment, Dice, Die, Ending, Entrant, Game, Name, PerSeat, Role, Roll, Roster, Rules, Seat, SeededDice,
};

/// A record that was parsed successfully.
#[derive(Debug)]
pub struct Reading<R: Rules> {
    pub game: Game<R>,
    /// Whether the text holds nothing but the record, unlike an email or a chat that quotes one.
    pub is_bare: bool,
}

/// The error for a record that cannot be read in full.
#[derive(Debug)]
pub struct Damage<R: Rules> {
    /// The line number of the error, counted from 1.
    pub line: usize,
    pub cause: String,
    /// The game up to the damage, if its setup could be read.
    pub good_part: Option<Box<Game<R>>>,
    /// Whether the record is in a newer format than this release knows, rather than damaged.
    pub is_newer: bool,
}

/// Parses a record and replays its turns. Outside players are marked as absent, so no program is started.
pub fn read<R: Notation + Roster>(text: &str) -> Result<Reading<R>, Damage<R>> {
    let lines = &mut Lines::new(text, R::NAME);
    let damage =
        |lines: &Lines<'_>, cause, good_part| Damage { line: lines.number(), cause, good_part, is_newer: false };
    let version = read_signature::<R>(lines).map_err(|cause| damage(lines, cause, None))?;
    if version > VERSION {
        let cause = format!("format {version} is from a newer release; this one reads {VERSION}");
        return Err(Damage { is_newer: true, ..damage(lines, cause, None) });
    }
    let mut game = match read_head(lines, version) {
        Ok(game) => game,
        // The last line may be truncated, so report the truncation instead of that line's parse error.
        Err(_) if lines.peek().is_none() => return Err(damage(lines, CUT_SHORT.into(), None)),
        Err(cause) => return Err(damage(lines, cause, None)),
    };
    match read_turns(lines, &mut game).and_then(|()| read_postscript(lines, &mut game, version)) {
        Ok(has_postscript) => Ok(Reading { game, is_bare: !lines.has_preface && !has_postscript }),
        Err(cause) => {
            game.ended = game.ended.filter(|_| game.outcome().is_some());
            Err(damage(lines, cause, Some(Box::new(game))))
        }
    }
}

fn read_signature<R: Rules>(lines: &mut Lines<'_>) -> Result<u32, String> {
    let Some((name, version)) = lines.take().ok().and_then(signature) else {
        return Err(format!("this is not a game record, which begins `{} record {VERSION}`", R::NAME));
    };
    if name != R::NAME {
        return Err(format!("this is a record of {}, not of {}", excerpt(&name), R::NAME));
    }
    match version.parse() {
        Ok(version @ 1..) => Ok(version),
        _ => Err(format!("`{}` is not a format version", excerpt(version))),
    }
}

fn read_head<R: Notation + Roster>(lines: &mut Lines<'_>, version: u32) -> Result<Game<R>, String> {
    let rules = R::read_setup(lines)?;
    let has_start = lines.peek().is_some_and(|line| starts_with_word(line, "start"));
    let start = has_start.then(|| rules.read_position(lines)).transpose()?;
    let id = lines.accept("id").map(str::parse).transpose()?;
    let date = lines.accept("date").map(str::parse).transpose()?;
    let ended = lines.accept("ended").map(str::parse).transpose()?;
    let seed = if version == 1 { Some(lines.expect("seed")?) } else { lines.accept("seed") };
    let seed = seed.map(|seed| seed.parse().map_err(|_| format!("`{}` is not a seed", excerpt(seed)))).transpose()?;
    let mut entrants = PerSeat::<Entrant>::default();
    for seat in rules.seats() {
        entrants[seat] = Entrant::recall::<R>(lines.expect(&format!("player {seat}"))?)?;
        if let Some(name) = lines.accept(&format!("name {seat}")) {
            entrants[seat].name = Some(Name::new(name)?);
        }
    }
    let mut guest_seat = None;
    for number in lines.accept("here").unwrap_or_default().split_whitespace() {
        let seat = rules.seats().into_iter().find(|seat| seat.to_string() == number);
        let seat = seat.ok_or_else(|| format!("`{number:.20}` is not a seat of this game"))?;
        if entrants[seat].role == Role::Guest {
            guest_seat = Some(seat);
        }
    }
    let aid = |word: &str| {
        Aids::from_name(&word.to_uppercase())
            .ok_or_else(|| format!("`{word:.20}` is not undo, hints, substitutes or seed"))
    };
    let aids = lines.accept("with").unwrap_or_default().split_whitespace().map(aid).collect::<Result<_, _>>()?;
    let start = start.unwrap_or_else(|| rules.start(seed.unwrap_or_default()));
    let mut game = Game::from_position(Arc::new(rules), entrants, start, seed);
    game.stated_id = id;
    game.date = date;
    game.ended = ended;
    game.guest_seat = guest_seat;
    game.aids = aids;
    Ok(game)
}

fn same_words(a: &str, b: &str) -> bool {
    a.split_whitespace().map(str::to_lowercase).eq(b.split_whitespace().map(str::to_lowercase))
}

fn keep_notes<R: Rules>(lines: &mut Lines<'_>, game: &mut Game<R>) {
    for note in lines.notes.drain(..) {
        game.comment(Comment { after: 0, seat: None, text: note.into() });
    }
}

/// Parses a prefix of the form `seat 2 VERB`, and returns the seat and the rest of the text.
fn seat_that<'a, R: Rules>(rules: &R, verb: &str, text: &'a str) -> Option<(Seat, &'a str)> {
    rules.seats().into_iter().find_map(|seat| {
        let words = format!("seat {seat} {verb}");
        let (start, rest) = text.split_at_checked(words.len())?;
        start.eq_ignore_ascii_case(&words).then(|| (seat, rest.trim()))
    })
}

/// Reads the turns and comments, up to and including the `end` line.
fn read_turns<R: Notation>(lines: &mut Lines<'_>, game: &mut Game<R>) -> Result<(), String> {
    let mut dice = game.seed().map(SeededDice::new);
    loop {
        let line = lines.take()?;
        keep_notes(lines, game);
        if line.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("end")) {
            return read_end(line, game);
        }
        // A truncated `c5 c12` can still be a valid move, so a line counts only if another line follows it.
        if lines.peek().is_none() {
            return Err(CUT_SHORT.into());
        }
        if !line.starts_with(|first: char| first.is_ascii_digit())
            && let Some((seat, words)) = seat_that(&**game.rules(), "says:", line)
        {
            game.comment(Comment::said(0, seat, words));
        } else {
            read_turn(line, game, dice.as_mut())?;
        }
    }
}

fn read_turn<R: Notation>(line: &str, game: &mut Game<R>, dice: Option<&mut SeededDice>) -> Result<(), String> {
    let (label, action) = line.split_once(':').map_or(("", ""), |(label, action)| (label, action.trim()));
    let (number, seat) = (game.turns().len() + 1, game.to_move());
    let roll = match dice {
        Some(dice) => dice.roll(number - 1),
        None => {
            let pips = label.split_whitespace().nth(4).and_then(|pips| pips.parse().ok());
            let unknown = || format!("expected `{number}. seat {seat}` and its roll, found `{}`", excerpt(line));
            R::Roll::from_die(pips.and_then(Die::new)).ok_or_else(unknown)?
        }
    };
    let expected = turn_label(number, seat, roll);
    if label != expected && !same_words(label, &expected) {
        return Err(format!("expected `{expected}:`, found `{}`", excerpt(line)));
    }
    let read_move = || R::read_move(action).or_else(|why| R::read_move(&action.to_lowercase()).or(Err(why)));
    let parsed = if action.eq_ignore_ascii_case("skip") { None } else { Some(read_move()?) };
    game.play(roll, parsed).map_err(|why| format!("illegal move `{}`: {why}", excerpt(action)))
}

fn read_end<R: Rules>(line: &str, game: &mut Game<R>) -> Result<(), String> {
    let mut ended = game.clone();
    let (result, how) = line.split_once(", ").or(line.split_once(": ")).unwrap_or((line, ""));
    let rules = &**game.rules();
    let ending = if let Some((seat, _)) = seat_that(rules, "resigned", how) {
        Some(Ending::Resigned(seat))
    } else if let Some((seat, cause)) = seat_that(rules, "forfeited (it ", how) {
        Some(Ending::Forfeited(seat, cause.strip_suffix(')').unwrap_or(cause).into()))
    } else if how == "adjudicated" {
        let winner = result.split_once(": ").and_then(|(_, result)| seat_that(rules, "won", result));
        Some(Ending::Adjudicated(winner.map(|(seat, _)| seat)))
    } else {
        None
    };
    if let Some(ending) = ending {
        // This fails if the moves have already ended the game. The comparison below then rejects the line.
        let _ = ended.end(ending);
    }
    let expected = tail(&ended);
    let plural = line.strip_prefix("end after 1 turn:").map(|rest| format!("end after 1 turns:{rest}"));
    if !same_words(plural.as_deref().unwrap_or(line), &expected) {
        let cause = if expected.starts_with(line) { "is cut short" } else { "does not match the moves" };
        return Err(format!("the last line {cause}: it should read `{}`", excerpt(expected.trim_end())));
    }
    *game = ended;
    Ok(())
}

/// Reads the text after the `end` line. Returns whether it holds anything but notes, such as an email signature.
fn read_postscript<R: Rules>(lines: &mut Lines<'_>, game: &mut Game<R>, version: u32) -> Result<bool, String> {
    let has_postscript = lines.peek().is_some();
    // Format 1 stores a forfeit as a note after the `end` line.
    if version == 1
        && let Some((seat, cause)) =
            lines.notes.first().and_then(|note| seat_that(&**game.rules(), "forfeits: it", note))
        && game.end(Ending::Forfeited(seat, cause.into())).is_ok()
    {
        lines.notes.remove(0);
    }
    keep_notes(lines, game);
    while let Ok(line) = lines.take() {
        let is_turn = line.split_once(". seat ").is_some_and(|(number, _)| number.parse::<usize>().is_ok());
        if is_turn || signature(line).is_some_and(|(name, _)| name == R::NAME) {
            return Err("there is more of a game after the record's `end` line".into());
        }
    }
    Ok(has_postscript)
}
