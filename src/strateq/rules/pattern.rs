//! How a piece moves and fights.

use super::Square;
use super::square::Step;

/// The directions of a piece's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ways {
    Straight,
    Diagonal,
    Both,
}

/// A pattern as people describe it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Style {
    Still,
    Lines {
        ways: Ways,
        range: u8,
        /// The lines go on through pieces.
        through: bool,
    },
    /// So many squares along one axis and so many along the other, in any of eight ways.
    Leaps(Vec<(u8, u8)>),
}

/// A [`Style`] reduced to steps that repeat. A leap is a line of one long step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    style: Style,
    pub(super) steps: Vec<Step>,
    pub(super) range: u8,
    pub(super) through: bool,
}

impl Pattern {
    /// A range that only the board's edge limits.
    pub const ANY_DISTANCE: u8 = Square::SIDE - 1;
    pub const LONGEST_LEAP: u8 = Step::LONGEST;

    pub fn new(style: Style) -> Pattern {
        let (strides, range, through): (&[(u8, u8)], _, _) = match style {
            Style::Still => (&[], 0, false),
            Style::Lines { ways: Ways::Straight, range, through } => (&[(0, 1)], range, through),
            Style::Lines { ways: Ways::Diagonal, range, through } => (&[(1, 1)], range, through),
            Style::Lines { ways: Ways::Both, range, through } => (&[(0, 1), (1, 1)], range, through),
            Style::Leaps(ref leaps) => (leaps, 1, false),
        };
        let mut steps: Vec<Step> = strides.iter().flat_map(|&(a, b)| eight_ways(a as i8, b as i8)).collect();
        steps.sort();
        steps.dedup();
        Pattern { style, steps, range, through }
    }

    pub fn style(&self) -> &Style {
        &self.style
    }

    pub fn passes_pieces(&self) -> bool {
        self.through
    }

    /// Its lines from a square of an empty board, each from near to far.
    pub fn lines(&self, from: Square) -> impl Iterator<Item = impl Iterator<Item = Square>> {
        self.steps.iter().map(move |&step| {
            let squares = std::iter::successors(Some(from), move |square| Square::from_code(square.step(step).code()));
            squares.skip(1).take(self.range.into())
        })
    }
}

fn eight_ways(a: i8, b: i8) -> [Step; 8] {
    [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)].map(|(x, y)| Step::new(x, y))
}
