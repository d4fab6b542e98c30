//! Converts Strateq's rules and positions to and from JSON, using the variable names and encodings of JIPsoft's notes
//! for programmers.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use crate::game::key;
use crate::strateq::rules::{
    Chip, Kind, MAX_PIECES, MONEY_LIMIT, Piece, Position, QUIET_LIMIT, ShipAttack, Side, Size, Square, Stats, Strateq,
    Variant,
};
use crate::strateq::ruleset;

pub const SIDE: usize = Square::SIDE as usize;

/// The bit of `OB` with which the original marks an available square. It is always written as 0 and ignored on reading.
pub const AVAILABLE: u8 = 16;

/// Returns bits 2-3 of `OB` for a side's pieces. `OWN` and `NME` hold the same values.
pub fn owner_bits(side: Side) -> u8 {
    4 * side as u8
}

/// Returns the value of `OB` for a square.
pub fn object(position: &Position, square: Square) -> u8 {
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
        ("patterns", per_type(|stats| stats.moves.to_string().into())),
        ("attacks", per_type(|stats| stats.attacks.to_string().into())),
        ("makes", per_type(|stats| stats.makes.iter().map(|&size| size as u8).collect())),
        ("bonuses", per_type(|stats| stats.bonus.into())),
        ("holding", rules.variant.holding.into()),
        ("advancing", rules.variant.advancing.into()),
        ("ships", rules.variant.ships.word().into()),
        ("values", json!(rules.variant.chip_values)),
        ("quiet", position.quiet.into()),
    ];
    variables.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// Reads the key `name` as an array of `N` numbers, each within `range`.
fn figures<const N: usize>(request: &Value, name: &str, range: RangeInclusive<u8>) -> Result<[u8; N], String> {
    let figures = <[u8; N]>::try_from(key::<Vec<u8>>(request, name)?).ok();
    let fault = || format!("`{name}` holds {N} numbers from {} to {}", range.start(), range.end());
    figures.filter(|figures| figures.iter().all(|figure| range.contains(figure))).ok_or_else(fault)
}

/// Reads the rules from a request. Anything that the request leaves out is as in the original game, unless it has
/// `patterns`. In that case it defines its own table of rules, and a missing key has the same default as in a table
/// file.
pub fn read_rules(request: &Value) -> Result<Strateq, String> {
    let mut rules = Strateq::clone(ruleset::built_in());
    let per_type = |name, range| figures::<{ Kind::COUNT }>(request, name, range);
    let (prices, bounties) = (per_type("PRI", Stats::FIGURE)?, per_type("BOU", Stats::FIGURE)?);
    let (armours, strengths) = (per_type("ARM", Stats::ARMOUR)?, per_type("STR", Stats::FIGURE)?);
    let bonuses = request.get("bonuses").map(|_| per_type("bonuses", Stats::FIGURE)).transpose()?;
    let sizes: Option<[u8; Kind::COUNT]> = key(request, "squares")?;
    let patterns: Option<[&str; Kind::COUNT]> = key(request, "patterns")?;
    let attacks: Option<[&str; Kind::COUNT]> = key(request, "attacks")?;
    let makes: Option<[Vec<u8>; Kind::COUNT]> = key(request, "makes")?;
    let size = |name, squares| Size::new(squares).ok_or(format!("`{name}` holds sizes of 1, 2 or 4 squares"));
    let pattern = |name, text| ruleset::read_pattern(text).map_err(|why| format!("`{name}`: {why}"));
    for (kind, stats) in Kind::ALL.into_iter().zip(&mut rules.types) {
        let n = kind.index();
        stats.price = prices[n];
        stats.bounty = bounties[n];
        stats.armour = armours[n];
        stats.strength = strengths[n];
        if let Some(sizes) = sizes {
            stats.size = size("squares", sizes[n])?;
        }
        if let Some(patterns) = patterns {
            stats.moves = pattern("patterns", patterns[n])?;
            stats.attacks = stats.moves.clone();
            stats.makes = kind.makes_by_default();
            stats.bonus = 0;
        }
        if let Some(attacks) = attacks {
            stats.attacks = pattern("attacks", attacks[n])?;
        }
        if let Some(makes) = &makes {
            stats.makes = makes[n].iter().map(|&squares| size("makes", squares)).collect::<Result<_, _>>()?;
        }
        if let Some(bonuses) = bonuses {
            stats.bonus = bonuses[n];
        }
    }
    rules.variant = read_variant(request, if patterns.is_some() { Variant::default() } else { rules.variant })?;
    Ok(rules)
}

fn read_variant(request: &Value, usual: Variant) -> Result<Variant, String> {
    let ships = match key::<Option<&str>>(request, "ships")? {
        Some(word) => ShipAttack::ALL.into_iter().find(|ships| ships.word() == word).ok_or("`ships` is fire or ram")?,
        None => usual.ships,
    };
    let chip_values = request.get("values").map(|_| figures(request, "values", Stats::FIGURE)).transpose()?;
    Ok(Variant {
        holding: key::<Option<bool>>(request, "holding")?.unwrap_or(usual.holding),
        advancing: key::<Option<bool>>(request, "advancing")?.unwrap_or(usual.advancing),
        ships,
        chip_values: chip_values.unwrap_or(usual.chip_values),
    })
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
