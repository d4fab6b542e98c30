//! The lines along which a piece moves or attacks.

use super::square::Step;
use super::{Side, Size, Square, Squares};

/// The directions of a piece's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ways {
    Straight,
    /// Up and down only.
    Vertical,
    Diagonal,
    /// Straight and diagonal.
    Both,
}

/// A movement or attack pattern in the terms that a table file uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Style {
    Still,
    Lines {
        ways: Ways,
        range: u8,
        /// Whether only the lines that lead towards the far row are included.
        forward: bool,
        /// Whether the lines continue through pieces.
        through: bool,
    },
    /// Jumps over any pieces. Each pair is the distance along the two axes, and applies in all eight orientations.
    Leaps(Vec<(u8, u8)>),
    /// A path of the first number of squares straight, then the second at a right angle. The squares on the way must be
    /// free.
    Walk(u8, u8),
}

/// One line of a pattern: a step that is repeated up to the pattern's range. A leap or a walk is one long step.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    step: Step,
    /// The offsets from the starting square that must be free for the line to be used.
    via: Vec<Step>,
}

/// A [`Style`] compiled into lines that can be traced on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    style: Style,
    /// The lines for each side. They can differ because the sides face opposite ways.
    lines: [Vec<Line>; 2],
    range: u8,
    through: bool,
}

impl Pattern {
    /// A range so long that only the edge of the board limits it.
    pub const ANY_DISTANCE: u8 = Square::SIDE - 1;
    pub const LONGEST_LEAP: u8 = Step::LONGEST;

    pub fn new(style: Style) -> Pattern {
        let (range, through) = match style {
            Style::Lines { range, through, .. } => (range, through),
            Style::Still | Style::Leaps(_) | Style::Walk(..) => (1, false),
        };
        Pattern { lines: Side::BOTH.map(|side| lines(&style, side)), style, range, through }
    }

    pub fn style(&self) -> &Style {
        &self.style
    }

    /// Returns every square that a piece at `from` could cover, attack or pass over on an empty board.
    pub fn zone(&self, side: Side, size: Size, from: Square) -> Squares {
        let mut zone = Squares::NONE;
        for origin in size.squares(from).filter(|&origin| Squares::ALL.contains(origin)) {
            let passed = self.lines[side].iter().flat_map(|line| &line.via).map(|&step| origin.step(step));
            zone |= passed.filter(|&square| Squares::ALL.contains(square)).collect();
            self.trace(side, Size::One, origin, Squares::ALL, |square, _| zone |= Squares::of(square));
        }
        zone
    }

    /// Follows each line from `from` for a piece of this `side` and `size`.
    ///
    /// Calls `visit` with each location that the piece reaches on the board, and with whether all the squares that it
    /// would cover there are `free`. A line ends at the first blocked location, unless it goes through pieces.
    #[inline]
    pub fn trace(&self, side: Side, size: Size, from: Square, free: Squares, mut visit: impl FnMut(Square, bool)) {
        let (on_board, free) = (Squares::ALL.places_for(size), free.places_for(size));
        for Line { step, via } in &self.lines[side] {
            if !via.iter().all(|&passed| free.contains(from.step(passed))) {
                continue;
            }
            let mut at = from;
            for _ in 0..self.range {
                at = at.step(*step);
                if !on_board.contains(at) {
                    break;
                }
                visit(at, free.contains(at));
                if !free.contains(at) && !self.through {
                    break;
                }
            }
        }
    }
}

fn lines(style: &Style, side: Side) -> Vec<Line> {
    let line = |(right, down)| Line { step: Step::new(right, down), via: Vec::new() };
    let mut lines: Vec<Line> = match *style {
        Style::Still => Vec::new(),
        Style::Lines { ways, forward, .. } => {
            let is_meant = |&(right, down): &(i8, i8)| match ways {
                _ if forward && down != side.forward() => false,
                Ways::Straight => right == 0 || down == 0,
                Ways::Vertical => right == 0,
                Ways::Diagonal => right != 0 && down != 0,
                Ways::Both => true,
            };
            [eight_ways(0, 1), eight_ways(1, 1)].into_iter().flatten().filter(is_meant).map(line).collect()
        }
        Style::Leaps(ref leaps) => leaps.iter().flat_map(|&(a, b)| eight_ways(a, b)).map(line).collect(),
        Style::Walk(first, second) => {
            let path: Vec<_> = (1..=first).map(|a| (a, 0)).chain((1..second).map(|b| (first, b))).collect();
            let walk = |way: usize| Line {
                via: path.iter().map(|&(a, b)| line(eight_ways(a, b)[way]).step).collect(),
                ..line(eight_ways(first, second)[way])
            };
            (0..8).map(walk).collect()
        }
    };
    lines.sort();
    lines.dedup();
    lines
}

/// Returns the eight rotations and reflections of a step of `a` by `b` squares.
fn eight_ways(a: u8, b: u8) -> [(i8, i8); 8] {
    let (a, b) = (a as i8, b as i8);
    [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)]
}
