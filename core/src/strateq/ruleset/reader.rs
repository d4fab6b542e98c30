//! The table parser, which takes one line at a time and accepts the lines in any order.

use super::ParseError;
use super::grid::{self, Row};
use super::words::{Word, Words};
use crate::strateq::rules::{Chip, Kind, MONEY_LIMIT, ShipAttack, Size, Square, Stats, Strateq, Variant};

/// The keywords of the optional lines that set rule options, in the order in which they are written.
pub const VARIANT_KEYWORDS: [&str; 4] = ["holding", "advancing", "ships", "values"];

const YES_OR_NO: [(&str, bool); 2] = [("yes", true), ("no", false)];
const SHIP_ATTACKS: [(&str, ShipAttack); 2] =
    [(ShipAttack::Fire.word(), ShipAttack::Fire), (ShipAttack::Ram.word(), ShipAttack::Ram)];

/// The kind of a line, as given by its first word.
#[derive(Clone, Copy)]
enum Keyword {
    Type(Kind),
    Holding,
    Advancing,
    Ships,
    Values,
    Money,
    Chips,
    Row,
}

impl Keyword {
    fn read<'a>(words: &mut Words<'a>) -> Option<(Keyword, Word<'a>)> {
        words.next_if(|word| word.is("Construction") || word.is("Main"));
        let word = words.next()?;
        let keyword = match word.text.trim_end_matches(':').to_ascii_lowercase().as_str() {
            "holding" => Keyword::Holding,
            "advancing" => Keyword::Advancing,
            "ships" => Keyword::Ships,
            "values" => Keyword::Values,
            "money" => Keyword::Money,
            "chips" => Keyword::Chips,
            "row" => Keyword::Row,
            name => Keyword::Type(name.parse().ok()?),
        };
        // These keywords can also begin a title or a note, such as "Ships cost more", so the line counts as data only
        // if a suitable value follows.
        let is_data = match keyword {
            Keyword::Holding | Keyword::Advancing => only_choice(words.clone(), YES_OR_NO).is_ok(),
            Keyword::Ships => only_choice(words.clone(), SHIP_ATTACKS).is_ok(),
            Keyword::Values => words.clone().next().is_some_and(|word| word.text.parse::<u32>().is_ok()),
            Keyword::Type(_) | Keyword::Money | Keyword::Chips | Keyword::Row => true,
        };
        is_data.then_some((keyword, word))
    }
}

/// Collects the lines of a table. [`Reader::finish`] checks that the table is complete and builds the rules.
#[derive(Default)]
pub struct Reader {
    types: [Option<Stats>; Kind::COUNT],
    holding: Option<bool>,
    advancing: Option<bool>,
    ships: Option<ShipAttack>,
    chip_values: Option<[u8; 4]>,
    money: Option<u16>,
    /// The number of the `chips` line, and the chips that it lists.
    chips: Option<(usize, Vec<Chip>)>,
    rows: Vec<Row>,
}

impl Reader {
    /// Returns whether `line` starts like a line of data, rather than a title or a note.
    pub(super) fn knows(line: &str) -> bool {
        Keyword::read(&mut Words::new(line)).is_some()
    }

    /// Parses one line and stores its data. `number` is the line number to use in errors.
    pub fn take(&mut self, number: usize, line: &str) -> Result<(), ParseError> {
        let mut words = Words::new(line);
        let (keyword, word) =
            Keyword::read(&mut words).ok_or_else(|| ParseError::new(None, "this line holds no data"))?;
        let repeated = match keyword {
            Keyword::Type(kind) => {
                let stats = self.read_type(kind, words)?;
                self.types[kind.index()].replace(stats).is_some()
            }
            Keyword::Holding => self.holding.replace(only_choice(words, YES_OR_NO)?).is_some(),
            Keyword::Advancing => self.advancing.replace(only_choice(words, YES_OR_NO)?).is_some(),
            Keyword::Ships => self.ships.replace(only_choice(words, SHIP_ATTACKS)?).is_some(),
            Keyword::Values => {
                let mut values = [0; 4];
                for (number, value) in (1..).zip(&mut values) {
                    *value = words.figure(&format!("the value of chip {number}"), Stats::FIGURE)?;
                }
                words.end()?;
                self.chip_values.replace(values).is_some()
            }
            Keyword::Money => {
                let money = words.expect("the money")?.number("the money", 0..=MONEY_LIMIT)?;
                words.end()?;
                self.money.replace(money).is_some()
            }
            Keyword::Chips => {
                let numbers = words.map(|word| word.number("a chip", 1..=4)).collect::<Result<Vec<u8>, _>>()?;
                self.chips.replace((number, numbers.into_iter().filter_map(Chip::new).collect())).is_some()
            }
            Keyword::Row if self.rows.len() == usize::from(Square::SIDE) => {
                return Err(word.flaw("the board has its 12 rows already"));
            }
            Keyword::Row => {
                self.rows.push(Row::read(number, words)?);
                false
            }
        };
        if repeated { Err(word.flaw(format!("`{}` is given twice", word.text))) } else { Ok(()) }
    }

    fn read_type(&self, kind: Kind, mut words: Words<'_>) -> Result<Stats, ParseError> {
        let word = words.expect("the letter")?;
        let letter = word.text.parse::<char>().ok().filter(char::is_ascii_alphabetic);
        let letter =
            letter.ok_or_else(|| word.flaw("expected a letter from A to Z after the name"))?.to_ascii_uppercase();
        let has_letter = |other: &Kind| self.types[other.index()].as_ref().is_some_and(|stats| stats.letter == letter);
        if let Some(other) = Kind::ALL.into_iter().filter(|&other| other != kind).find(has_letter) {
            return Err(word.flaw(format!("`{letter}` is the {other}'s letter already")));
        }
        let size = read_size(words.expect("the squares")?)?;
        let armour = words.figure("the armour", Stats::ARMOUR)?;
        let strength = words.figure("the strength", Stats::FIGURE)?;
        let word = words.expect("the price")?;
        let price = word.number("the price", Stats::FIGURE)?;
        if price > 0 && kind.is_imperial() {
            return Err(word.flaw(format!("the {kind} cannot be bought, so its price is `-`")));
        }
        let bounty = words.figure("the bounty", Stats::FIGURE)?;
        let moves = words.pattern()?;
        let (mut attacks, mut makes, mut bonus) = (None, None, None);
        loop {
            if attacks.is_none() && words.accept("attacks") {
                attacks = Some(words.pattern()?);
            } else if makes.is_none() && words.accept("makes") {
                makes = Some(read_sizes(&mut words)?);
            } else if bonus.is_none() && words.accept("bonus") {
                bonus = Some(words.figure("the bonus", Stats::FIGURE)?);
            } else {
                break words.end()?;
            }
        }
        let attacks = attacks.unwrap_or_else(|| moves.clone());
        let (makes, bonus) = (makes.unwrap_or_else(|| kind.makes_by_default()), bonus.unwrap_or(0));
        Ok(Stats { letter, size, armour, strength, price, bounty, moves, attacks, makes, bonus })
    }

    pub fn finish(self) -> Result<Strateq, ParseError> {
        let mut missing: Vec<_> =
            Kind::ALL.iter().filter(|k| self.types[k.index()].is_none()).map(|k| k.name()).collect();
        missing.extend(self.money.is_none().then_some("`money`"));
        missing.extend(self.chips.is_none().then_some("`chips`"));
        let types = self.types.into_iter().flatten().collect::<Vec<_>>().try_into();
        let (Ok(types), Some(money), Some((chips_line, chips))) = (types, self.money, self.chips) else {
            return Err(ParseError::new(None, format!("there is no line for {}", missing.join(", "))));
        };
        let mut opening = grid::read(&self.rows, &types)?;
        if chips.len() > opening.chip_squares.len() {
            let (chips, squares) = (chips.len(), opening.chip_squares.len());
            let message = format!("{chips} chips do not fit on the {squares} `:` squares of the upper half");
            return Err(ParseError { line: Some(chips_line), column: None, message });
        }
        (opening.position.money, opening.chips) = ([money; 2], chips);
        let usual = Variant::default();
        let variant = Variant {
            holding: self.holding.unwrap_or(usual.holding),
            advancing: self.advancing.unwrap_or(usual.advancing),
            ships: self.ships.unwrap_or(usual.ships),
            chip_values: self.chip_values.unwrap_or(usual.chip_values),
        };
        Ok(Strateq { types, variant, opening })
    }
}

/// Parses one of two keywords, which must be the last word of the line.
fn only_choice<T: Copy>(mut words: Words<'_>, choices: [(&str, T); 2]) -> Result<T, ParseError> {
    let choice = words.choice(choices)?;
    words.end().map(|()| choice)
}

fn read_size(word: Word<'_>) -> Result<Size, ParseError> {
    word.text.parse().ok().and_then(Size::new).ok_or_else(|| word.flaw("a piece covers 1, 2 or 4 squares"))
}

/// Parses the list of sizes that follows `makes`.
fn read_sizes(words: &mut Words<'_>) -> Result<Vec<Size>, ParseError> {
    if words.accept("none") {
        return Ok(Vec::new());
    }
    let mut sizes = vec![read_size(words.expect("the sizes that it makes")?)?];
    while let Some(word) = words.next_figure() {
        sizes.push(read_size(word)?);
    }
    sizes.sort_unstable();
    sizes.dedup();
    Ok(sizes)
}
