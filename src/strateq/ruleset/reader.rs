//! A table that is read a line at a time, in any order.

use super::Flaw;
use super::grid::{self, Row};
use super::words::{Word, Words};
use crate::strateq::rules::{Chip, Kind, MONEY_LIMIT, Size, Square, Stats, Strateq};

/// What the first word of a line announces.
#[derive(Clone, Copy)]
enum Keyword {
    Type(Kind),
    Money,
    Chips,
    Row,
}

impl Keyword {
    fn read<'a>(words: &mut Words<'a>) -> Option<(Keyword, Word<'a>)> {
        words.next_if(|word| word.is("Construction") || word.is("Main"));
        let word = words.next()?;
        let keyword = match word.text.trim_end_matches(':').to_ascii_lowercase().as_str() {
            "money" => Keyword::Money,
            "chips" => Keyword::Chips,
            "row" => Keyword::Row,
            name => Keyword::Type(name.parse().ok()?),
        };
        Some((keyword, word))
    }
}

#[derive(Default)]
pub struct Reader {
    types: [Option<Stats>; Kind::COUNT],
    money: Option<u16>,
    /// With the number of their line.
    chips: Option<(usize, Vec<Chip>)>,
    rows: Vec<Row>,
}

impl Reader {
    /// Whether a line begins as a line of data does.
    pub(super) fn knows(line: &str) -> bool {
        Keyword::read(&mut Words::new(line)).is_some()
    }

    /// Adds the line of this number.
    pub fn take(&mut self, number: usize, line: &str) -> Result<(), Flaw> {
        let mut words = Words::new(line);
        let (keyword, word) = Keyword::read(&mut words).ok_or_else(|| Flaw::new(None, "this line holds no data"))?;
        let repeated = match keyword {
            Keyword::Type(kind) => {
                let stats = self.read_type(kind, words)?;
                self.types[kind.index()].replace(stats).is_some()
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

    fn read_type(&self, kind: Kind, mut words: Words<'_>) -> Result<Stats, Flaw> {
        let word = words.expect("the letter")?;
        let letter = word.text.parse::<char>().ok().filter(char::is_ascii_alphabetic);
        let letter = letter.ok_or_else(|| word.flaw("a letter from A to Z follows the name"))?.to_ascii_uppercase();
        let has_letter = |other: &Kind| self.types[other.index()].as_ref().is_some_and(|stats| stats.letter == letter);
        if let Some(other) = Kind::ALL.into_iter().filter(|&other| other != kind).find(has_letter) {
            return Err(word.flaw(format!("`{letter}` is the {other}'s letter already")));
        }
        let word = words.expect("the squares")?;
        let size = word.text.parse().ok().and_then(Size::new);
        let size = size.ok_or_else(|| word.flaw("a piece covers 1, 2 or 4 squares"))?;
        let armour = words.figure("the armour", Stats::ARMOUR)?;
        let strength = words.figure("the strength", Stats::FIGURE)?;
        let word = words.expect("the price")?;
        let price = word.number("the price", Stats::FIGURE)?;
        if price > 0 && (kind.is_imperial() || kind.is_building()) {
            return Err(word.flaw(format!("the {kind} cannot be built, so its price is `-`")));
        }
        let bounty = words.figure("the bounty", Stats::FIGURE)?;
        Ok(Stats { letter, size, armour, strength, price, bounty, pattern: words.pattern()? })
    }

    pub fn finish(self) -> Result<Strateq, Flaw> {
        let mut missing: Vec<_> =
            Kind::ALL.iter().filter(|k| self.types[k.index()].is_none()).map(|k| k.name()).collect();
        missing.extend(self.money.is_none().then_some("`money`"));
        missing.extend(self.chips.is_none().then_some("`chips`"));
        let types = self.types.into_iter().flatten().collect::<Vec<_>>().try_into();
        let (Ok(types), Some(money), Some((chips_line, chips))) = (types, self.money, self.chips) else {
            return Err(Flaw::new(None, format!("there is no line for {}", missing.join(", "))));
        };
        let mut opening = grid::read(&self.rows, &types)?;
        if chips.len() > opening.chip_squares.len() {
            let (chips, squares) = (chips.len(), opening.chip_squares.len());
            let message = format!("{chips} chips do not fit on the {squares} `:` squares of the upper half");
            return Err(Flaw { line: Some(chips_line), column: None, message });
        }
        (opening.position.money, opening.chips) = ([money; 2], chips);
        Ok(Strateq { types, opening })
    }
}
