//! A game as the variables of JIPsoft's notes, under their own names and encodings.

use serde_json::{Map, Value, json};

use crate::game::key;
use crate::strateq::rules::{
    Chip, Kind, MAX_PIECES, MONEY_LIMIT, Piece, Position, QUIET_LIMIT, Side, Size, Square, Stats, Strateq,
};
use crate::strateq::ruleset;

const SIDE: usize = Square::SIDE as usize;

/// The bit of `OB` with which the original marks an available square. We send it clear and ignore it.
const AVAILABLE: u8 = 16;

/// `OB`'s bits 2-3 for a side's pieces, which are also the values of `OWN` and `NME`.
fn owner_bits(side: Side) -> u8 {
    4 * side as u8
}

/// One element of `OB`.
fn object(position: &Position, square: Square) -> u8 {
    let Some(piece) = position.piece_at(square) else { return 8 + position.chip(square).map_or(0, Chip::number) };
    let part = match piece.size {
        Size::One => 0,
        Size::Two if square == piece.at => 1,
        Size::Two => 2,
        Size::Four => 3,
    };
    owner_bits(piece.side) + part
}

pub fn write(rules: &Strateq, position: &Position) -> Map<String, Value> {
    let column = |x| Square::all().filter(|s| s.x() == x).map(|square| object(position, square)).collect::<Value>();
    let per_piece = |value: fn(Piece) -> u8| -> Value {
        let both = |number| Side::BOTH.map(|side| position.piece(side, number).map_or(0, value));
        (0..MAX_PIECES as u8).map(both).collect()
    };
    let per_type = |value: fn(&Stats) -> Value| rules.types.iter().map(value).collect();
    let variables = [
        ("TURN", position.to_move.index().into()),
        ("OWN", owner_bits(position.to_move).into()),
        ("NME", owner_bits(!position.to_move).into()),
        ("OB", (0..Square::SIDE).map(column).collect()),
        ("SH", per_piece(|piece| piece.kind as u8 + 1)),
        ("XY", per_piece(|piece| piece.at.code())),
        ("ALF", per_piece(|piece| piece.armour)),
        ("MONEY", json!(position.money)),
        ("EMPDEAD", json!(position.dead_imperials)),
        ("PRI", per_type(|stats| stats.price.into())),
        ("BOU", per_type(|stats| stats.bounty.into())),
        ("ARM", per_type(|stats| stats.armour.into())),
        ("STR", per_type(|stats| stats.strength.into())),
        ("squares", per_type(|stats| (stats.size as u8).into())),
        ("patterns", per_type(|stats| stats.pattern.to_string().into())),
        ("quiet", position.quiet.into()),
    ];
    variables.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// The types. A request without `squares` or `patterns`, which the notes lack, has those of the built-in table.
pub fn read_rules(request: &Value) -> Result<Strateq, String> {
    let figures = |name, range: std::ops::RangeInclusive<u8>| {
        let figures: [u8; Kind::COUNT] = key(request, name)?;
        let fault = || format!("`{name}` holds numbers from {} to {}", range.start(), range.end());
        figures.iter().all(|figure| range.contains(figure)).then_some(figures).ok_or_else(fault)
    };
    let (prices, bounties) = (figures("PRI", Stats::FIGURE)?, figures("BOU", Stats::FIGURE)?);
    let (armours, strengths) = (figures("ARM", Stats::ARMOUR)?, figures("STR", Stats::FIGURE)?);
    let sizes: Option<[u8; Kind::COUNT]> = key(request, "squares")?;
    let patterns: Option<[&str; Kind::COUNT]> = key(request, "patterns")?;
    let mut rules = Strateq::clone(ruleset::built_in());
    for (n, stats) in rules.types.iter_mut().enumerate() {
        (stats.price, stats.bounty, stats.armour, stats.strength) = (prices[n], bounties[n], armours[n], strengths[n]);
        if let Some(sizes) = sizes {
            stats.size = Size::new(sizes[n]).ok_or("`squares` holds 1, 2 or 4 for each type")?;
        }
        if let Some(patterns) = patterns {
            stats.pattern = ruleset::read_pattern(patterns[n]).map_err(|why| format!("`patterns`: {why}"))?;
        }
    }
    Ok(rules)
}

pub fn read_position(request: &Value, rules: &Strateq) -> Result<Position, String> {
    let mut position = Position::empty();
    position.to_move = *Side::BOTH.get(key::<usize>(request, "TURN")?).ok_or("`TURN` must be 0 or 1")?;
    position.money = key(request, "MONEY")?;
    position.dead_imperials = key(request, "EMPDEAD")?;
    position.quiet = key::<Option<u8>>(request, "quiet")?.unwrap_or(0);
    if position.money.iter().any(|&money| money > MONEY_LIMIT) {
        return Err(format!("`MONEY` is at most {MONEY_LIMIT}"));
    }
    if position.dead_imperials.iter().any(|&dead| dead > 2) {
        return Err("`EMPDEAD` is at most 2".into());
    }
    if position.quiet > QUIET_LIMIT {
        return Err(format!("`quiet` is at most {QUIET_LIMIT}"));
    }
    read_pieces(request, rules, &mut position)?;

    let objects: [[u8; SIDE]; SIDE] = key(request, "OB")?;
    for square in Square::all() {
        let (x, y) = (square.x(), square.y());
        let given = objects[usize::from(x)][usize::from(y)] & !AVAILABLE;
        if position.is_vacant(Size::One, square)
            && let Some(chip) = Chip::new(given.saturating_sub(8))
        {
            position.put_chip(square, chip);
        }
        let expected = object(&position, square);
        if given != expected {
            return Err(format!("`OB`[{x}][{y}] is {given}, but `SH` and `XY` make it {expected}"));
        }
    }
    Ok(position)
}

fn read_pieces(request: &Value, rules: &Strateq, position: &mut Position) -> Result<(), String> {
    let per_piece = |name| {
        let pairs: Vec<[u8; 2]> = key(request, name)?;
        <[_; MAX_PIECES]>::try_from(pairs).map_err(|_| format!("`{name}` needs {MAX_PIECES} pairs"))
    };
    let (shapes, places, armours) = (per_piece("SH")?, per_piece("XY")?, per_piece("ALF")?);
    for (number, side) in (0..MAX_PIECES).flat_map(|number| Side::BOTH.map(|side| (number, side))) {
        let fault = |name, why| format!("`{name}`[{number}][{}] {why}", side.index());
        let Some(kind) = shapes[number][side].checked_sub(1) else { continue };
        let kind = *Kind::ALL.get(usize::from(kind)).ok_or_else(|| fault("SH", "must be from 0 to 15"))?;
        let stats = rules.stats(kind);
        let at = Square::from_code(places[number][side]).filter(|&at| position.is_vacant(stats.size, at));
        let at = at.ok_or_else(|| fault("XY", "is off the board or on another piece"))?;
        let armour = armours[number][side];
        if !(1..=stats.armour).contains(&armour) {
            return Err(fault("ALF", "must be from 1 to the type's `ARM`"));
        }
        position.put(number as u8, Piece { side, kind, size: stats.size, at, armour });
    }
    Ok(())
}
