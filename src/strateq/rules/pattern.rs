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

/// A pattern as people describe it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Style {
    Still,
    Lines {
        ways: Ways,
        range: u8,
        /// Only the lines that lead towards the far row count.
        forward: bool,
        /// The lines go on through pieces.
        through: bool,
    },
    /// Jumps of some squares along one axis and some along the other, in any of eight ways.
    Leaps(Vec<(u8, u8)>),
    /// Some squares straight and then some at a right angle, over free squares only.
    Walk(u8, u8),
}

/// A step that is repeated up to the pattern's range. A leap or a walk is one long step.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    step: Step,
    /// The places on the way that must be free.
    via: Vec<Step>,
}

/// A [`Style`] reduced to lines that can be followed over a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    style: Style,
    /// Each side has its own, since forward differs.
    lines: [Vec<Line>; 2],
    range: u8,
    through: bool,
}

impl Pattern {
    /// A range that only the board's edge limits.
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

    /// Every square that a piece could cover or strike, at the end of a line from `from` or on the way there.
    pub fn zone(&self, side: Side, size: Size, from: Square) -> Squares {
        let mut zone = Squares::NONE;
        for origin in size.squares(from).filter(|&origin| Squares::ALL.contains(origin)) {
            let passed = self.lines[side].iter().flat_map(|line| &line.via).map(|&step| origin.step(step));
            zone |= passed.filter(|&square| Squares::ALL.contains(square)).collect();
            self.trace(side, Size::One, origin, Squares::ALL, |square, _| zone |= Squares::of(square));
        }
        zone
    }

    /// Follows each line from `from`, for a piece of this `side` and `size`. It visits every place on the board that
    /// the piece comes to, and says whether all of the place is `free`. A line ends at the first place that is not.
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

/// A step of `a` by `b` squares, turned and mirrored in every way.
fn eight_ways(a: u8, b: u8) -> [(i8, i8); 8] {
    let (a, b) = (a as i8, b as i8);
    [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)]
}
