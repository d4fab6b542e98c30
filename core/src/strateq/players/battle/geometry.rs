//! Lookup tables that stay constant during a search: the squares that each type reaches from each square, and the
//! values of the chips.

use std::array;
use std::sync::LazyLock;

use crate::strateq::rules::{
    Kind, Pattern, Piece, Position, ShipAttack, Side, Size, Square, Squares, Strateq, Style, Ways,
};

/// One more than the highest [`Square::index`] on the board.
pub const PLACES: usize = 16 * Square::SIDE as usize;

/// How other pieces can block a pattern, which decides the fastest way to compute the squares that it reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blocking {
    /// No piece can block the pattern, so a table lookup is enough.
    Never,
    /// A piece blocks the squares behind it on the same line.
    Shadows,
    /// Each line has to be traced step by step. This applies to walks and to pieces of more than one square.
    Traced,
}

/// The precomputed reach of one type's movement or attack pattern.
struct Reach {
    /// The squares that the piece could cover or pass on an empty board, indexed by side and starting square.
    open: [[Squares; PLACES]; 2],
    blocking: Blocking,
    /// Whether the pattern is a walk, which passes squares on which it cannot end.
    is_walk: bool,
}

impl Reach {
    fn new(pattern: &Pattern, size: Size) -> Reach {
        let blocking = match pattern.style() {
            Style::Still => Blocking::Never,
            _ if size != Size::One => Blocking::Traced,
            Style::Walk(..) => Blocking::Traced,
            Style::Lines { range: 2.., through: false, .. } => Blocking::Shadows,
            Style::Lines { .. } | Style::Leaps(_) => Blocking::Never,
        };
        let mut open = [[Squares::NONE; PLACES]; 2];
        for (side, from) in Side::BOTH.into_iter().flat_map(|side| Square::all().map(move |from| (side, from))) {
            open[side][from.index()] = pattern.zone(side, size, from);
        }
        Reach { open, blocking, is_walk: matches!(pattern.style(), Style::Walk(..)) }
    }

    /// Returns the squares whose contents affect where the pattern leads. `open` is its reach on an empty board, and
    /// `met` its reach in the current position.
    #[inline]
    fn watched(&self, open: Squares, met: Squares) -> Squares {
        match self.blocking {
            Blocking::Never => Squares::NONE,
            _ if self.is_walk => open,
            Blocking::Shadows | Blocking::Traced => met,
        }
    }
}

/// The cached moves and attacks of a piece in the current position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scope {
    /// The squares on which the piece could attack an enemy.
    pub fire: Squares,
    /// The top left squares to which the piece can move. For a one-square piece, the caller must still remove the
    /// occupied squares.
    pub steps: Squares,
    /// The squares whose contents `fire` and `steps` depend on. The scope is recomputed when one of them changes.
    pub watched: Squares,
    /// The piece's mobility, from -0.5 upwards. It is 0 if the piece cannot be blocked or has a strength of at most 1.
    pub room: f32,
}

/// Lookup tables of moves and attacks, computed once for a set of rules.
pub struct Geometry {
    pub rules: Strateq,
    /// The reach of the moves and of the attacks, indexed by type.
    reaches: Vec<[Reach; 2]>,
    attacks_as_it_moves: [bool; Kind::COUNT],
    rays: &'static [[Squares; 9]; PLACES],
}

/// The squares from a square to the edge of the board, indexed by square and [`direction`].
static RAYS: LazyLock<Box<[[Squares; 9]; PLACES]>> = LazyLock::new(|| {
    let style = Style::Lines { ways: Ways::Both, range: Pattern::ANY_DISTANCE, forward: false, through: false };
    let (queen, mut rays) = (Pattern::new(style), Box::new([[Squares::NONE; 9]; PLACES]));
    for from in Square::all() {
        for to in queen.zone(Side::Cyan, Size::One, from) {
            rays[from.index()][direction(from, to)].insert(to);
            rays[from.index()][EVERY_DIRECTION].insert(to);
        }
    }
    rays
});

/// The index in `RAYS` of the union of all eight rays. [`direction`] never returns it for two different squares.
const EVERY_DIRECTION: usize = 4;

#[inline]
fn direction(from: Square, to: Square) -> usize {
    (4 + to.x().cmp(&from.x()) as isize + 3 * to.y().cmp(&from.y()) as isize) as usize
}

impl Geometry {
    pub fn new(rules: &Strateq) -> Geometry {
        let reaches = rules.types.iter().map(|stats| {
            let attacks = if stats.strength > 0 { &stats.attacks } else { &Pattern::new(Style::Still) };
            [Reach::new(&stats.moves, stats.size), Reach::new(attacks, stats.size)]
        });
        let attacks_as_it_moves = rules.types.each_ref().map(|stats| stats.attacks == stats.moves);
        Geometry { rules: rules.clone(), reaches: reaches.collect(), attacks_as_it_moves, rays: &RAYS }
    }

    /// Returns the squares that a type could attack from `from` on an empty board, including any that it passes on the
    /// way.
    #[inline]
    pub fn open_fire(&self, kind: Kind, side: Side, from: Square) -> Squares {
        self.reaches[kind.index()][1].open[side][from.index()]
    }

    /// Returns how other pieces can block a type's attacks.
    #[inline]
    pub fn blocking(&self, kind: Kind) -> Blocking {
        self.reaches[kind.index()][1].blocking
    }

    /// Returns the squares visible from `from` along its row, column and diagonals, up to and including the first piece
    /// on each line.
    #[inline]
    pub fn lines_of_sight(&self, from: Square, occupied: Squares) -> Squares {
        self.unshadowed(self.rays[from.index()][EVERY_DIRECTION], from, occupied)
    }

    /// Returns the squares straight ahead of a piece's top left square, up to the far edge.
    #[inline]
    pub fn ahead(&self, piece: Piece) -> Squares {
        self.rays[piece.at.index()][EVERY_DIRECTION.wrapping_add_signed(3 * isize::from(piece.side.forward()))]
    }

    /// Cuts off each of the `open` lines from `from` after its first occupied square.
    #[inline]
    fn unshadowed(&self, mut open: Squares, from: Square, occupied: Squares) -> Squares {
        let mut blockers = open & occupied;
        while let Some(blocker) = blockers.next() {
            let shadow = self.rays[blocker.index()][direction(from, blocker)];
            open -= shadow;
            blockers -= shadow;
        }
        open
    }

    #[inline]
    pub fn scope(&self, piece: Piece, friends: Squares, occupied: Squares) -> Scope {
        let Piece { kind, side, size, at, .. } = piece;
        let [moves, attacks] = &self.reaches[kind.index()];
        let [open_steps, open_fire] = [moves, attacks].map(|reach| reach.open[side][at.index()]);
        let stats = self.rules.stats(kind);
        let free = !occupied | piece.body();
        // Returns the top left squares that a pattern leads to, whether or not they are free.
        let places = |pattern: &Pattern| {
            let mut places = Squares::NONE;
            pattern.trace(side, size, at, free, |place, _| places |= Squares::of(place));
            places
        };
        let steps = match moves.blocking {
            Blocking::Never => open_steps,
            Blocking::Shadows => self.unshadowed(open_steps, at, occupied),
            Blocking::Traced => places(&stats.moves),
        };
        let mut scope =
            Scope { fire: open_fire, steps, watched: moves.watched(open_steps, steps.covered_by(size)), room: 0.0 };
        let is_alike = moves.blocking == attacks.blocking && open_fire == open_steps;
        match attacks.blocking {
            Blocking::Never => {}
            _ if size == Size::One && is_alike => scope.fire = steps,
            Blocking::Shadows => {
                scope.fire = self.unshadowed(open_fire, at, occupied);
                scope.watched |= scope.fire;
            }
            Blocking::Traced if self.rules.variant.ships == ShipAttack::Ram => {
                let places = if self.attacks_as_it_moves[kind.index()] { steps } else { places(&stats.attacks) };
                let (met, friends) = (places.covered_by(size), friends - piece.body());
                scope.fire = ((places & (!friends).places_for(size)).covered_by(size) | met & friends) - piece.body();
                scope.watched |= attacks.watched(open_fire, met);
            }
            Blocking::Traced => {
                scope.fire = Squares::NONE;
                self.rules.fire(piece, friends, occupied, |squares| scope.fire |= squares);
                scope.watched |= open_fire;
            }
        }
        if size != Size::One {
            scope.steps = steps & free.places_for(size);
        }
        if moves.blocking != Blocking::Never && stats.strength > 1 {
            let destinations = if size == Size::One { steps - occupied } else { scope.steps };
            scope.room = ((destinations.size() as f32).sqrt() - 2.0) / 4.0;
        }
        scope
    }
}

/// The squares and the value of each of the four kinds of chip, at the start of a search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Treasure([(Squares, u16); 4]);

impl Treasure {
    pub fn new(rules: &Strateq, position: &Position) -> Treasure {
        Treasure(array::from_fn(|nth| {
            let is_of_kind =
                |&square: &Square| position.chip(square).is_some_and(|chip| chip.number() == nth as u8 + 1);
            (Square::all().filter(is_of_kind).collect(), rules.variant.chip_values[nth].into())
        }))
    }

    /// Returns the total value of the chips on the squares `chips`.
    #[inline]
    pub fn total(&self, chips: Squares) -> u16 {
        self.0.iter().map(|&(squares, value)| (squares & chips).size() as u16 * value).sum()
    }

    /// Returns the value of the most valuable chip on the squares `chips`.
    #[inline]
    pub fn best(&self, chips: Squares) -> u16 {
        self.0.iter().map(|&(squares, value)| u16::from(squares.meets(chips)) * value).fold(0, u16::max)
    }
}
