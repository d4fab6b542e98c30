//! Boards made by chance, so that the network learns the game rather than a layout.

use barricadewb::internals::barricade::rules::{Bitboard, Board, Field, Layout, Tile};
use barricadewb::internals::game::{Random, Seat};

/// Draws one board.
struct Sketch<'a> {
    dice: &'a mut Random,
    layout: Layout,
    width: i32,
    height: i32,
}

/// A board with four seats.
pub fn random_board(dice: &mut Random) -> Board {
    let fourfold = dice.below(4) == 0;
    let shortest = pick(dice, if fourfold { &[6, 9, 12, 14, 16] } else { &[6, 10, 14, 18, 22, 26, 30, 34] });
    loop {
        match Board::new("", Sketch::draw(dice, fourfold)) {
            Ok(board) if is_playable(&board, shortest) => return board,
            _ => {}
        }
    }
}

pub fn pick<T: Copy>(dice: &mut Random, from: &[T]) -> T {
    from[dice.below(from.len())]
}

/// Whether the seats have ways home of a similar length, and none shorter than `least`.
fn is_playable(board: &Board, least: usize) -> bool {
    let Some(lengths) = Seat::ALL.iter().map(|&seat| board.layout().distance(seat)).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let (shortest, longest) = (lengths.iter().min().unwrap_or(&0), lengths.iter().max().unwrap_or(&0));
    *shortest >= least && *longest <= 60 && longest - shortest <= 3 + shortest / 4
}

impl Sketch<'_> {
    fn draw(dice: &mut Random, fourfold: bool) -> Layout {
        let mut sketch = Sketch { dice, layout: Layout([Tile::Wall; 256]), width: 0, height: 0 };
        sketch.width = pick(sketch.dice, &[7, 9, 11, 13, 13, 15, 15, 15, 16]);
        sketch.height = pick(sketch.dice, &[7, 9, 11, 13, 13, 15, 15, 16]);
        match sketch.dice.below(10) {
            0..=2 => sketch.terraces(),
            3 | 4 => sketch.rings(),
            5 | 6 => sketch.maze(),
            7 => sketch.streets(),
            8 => sketch.rooms(),
            _ => sketch.open_ground(),
        }
        sketch.furnish();
        if fourfold {
            sketch.mirror(true);
            sketch.share_out_starts();
        }
        sketch.layout
    }

    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.dice.below((high - low + 1).max(1) as usize) as i32
    }

    fn one_of(&mut self, fields: Bitboard) -> Option<Field> {
        fields.into_iter().nth(self.dice.below(fields.len().max(1)))
    }

    fn fill(&mut self, (left, top): (i32, i32), (right, bottom): (i32, i32), tile: Tile) {
        for row in top.max(0)..=bottom.min(self.height - 1) {
            for column in left.max(0)..=right.min(self.width - 1) {
                Field::at(column, row).inspect(|&field| self.layout[field] = tile);
            }
        }
    }

    fn dig(&mut self, from: (i32, i32), to: (i32, i32)) {
        self.fill(from, to, Tile::Empty);
    }

    /// Rows joined by a few rungs, with the exit above them all: the family of the classic board.
    fn terraces(&mut self) {
        let (last, middle) = (self.width - 1, (self.width - 1) / 2);
        self.fill((middle, 0), (middle, 0), Tile::Exit);
        let mut above = 0;
        for row in (1..self.height).step_by(2) {
            let inset = if row + 3 >= self.height { 0 } else { self.between(0, middle - 2) };
            self.dig((inset, row), (last - inset, row));
            let rungs = if row == 1 { 0 } else { 1 + self.between(0, row / 5) };
            for _ in 0..rungs {
                let outermost = inset.max(above);
                let anywhere = self.between(outermost, middle);
                let column = pick(self.dice, &[outermost, outermost, middle, anywhere, anywhere]);
                self.dig((column, row - 1), (column, row - 1));
                self.dig((last - column, row - 1), (last - column, row - 1));
            }
            above = inset;
        }
    }

    /// Rings within rings, with gates between them.
    fn rings(&mut self) {
        let (right, bottom) = (self.width - 1, self.height - 1);
        let gap = self.between(2, 3);
        for inset in (0..=right.min(bottom) / 2).step_by(gap as usize) {
            self.dig((inset, inset), (right - inset, bottom - inset));
            self.fill((inset + 1, inset + 1), (right - inset - 1, bottom - inset - 1), Tile::Wall);
        }
        for inset in (0..right.min(bottom) / 2).step_by(gap as usize) {
            let sides = pick(self.dice, &[0b0011, 0b1100, 0b1111, 0b0001, 0b0100]);
            let (x, y) = (self.between(inset + gap, right / 2), self.between(inset + gap, bottom / 2));
            let gates = [
                ((x, inset), (x, inset + gap)),
                ((right - x, bottom - inset - gap), (right - x, bottom - inset)),
                ((inset, y), (inset + gap, y)),
                ((right - inset - gap, bottom - y), (right - inset, bottom - y)),
            ];
            (0..4).filter(|side| sides >> side & 1 != 0).for_each(|side| self.dig(gates[side].0, gates[side].1));
        }
        if self.dice.below(4) > 0 {
            self.fill((right / 2, bottom / 2), (right / 2, bottom / 2), Tile::Exit);
        }
    }

    /// A maze with some loops.
    fn maze(&mut self) {
        let pitch = pick(self.dice, &[2, 2, 3]);
        let loops = self.between(0, 30) as usize;
        let mut trail = vec![(0, 0)];
        self.dig((0, 0), (0, 0));
        while let Some(&(x, y)) = trail.last() {
            let inside = |&(x, y): &(i32, i32)| (0..self.width).contains(&x) && (0..self.height).contains(&y);
            let cells: Vec<_> =
                [(x + pitch, y), (x - pitch, y), (x, y + pitch), (x, y - pitch)].into_iter().filter(inside).collect();
            let is_new = |&(x, y): &(i32, i32)| Field::at(x, y).is_some_and(|field| self.layout[field] == Tile::Wall);
            let new: Vec<_> = cells.iter().copied().filter(is_new).collect();
            let (to_x, to_y) = pick(self.dice, if new.is_empty() { &cells } else { &new });
            if !new.is_empty() || self.dice.below(60) < loops {
                self.dig((x.min(to_x), y.min(to_y)), (x.max(to_x), y.max(to_y)));
            }
            if new.is_empty() {
                trail.pop();
            } else {
                trail.push((to_x, to_y));
            }
        }
        self.maybe_mirror();
    }

    /// A street plan with some streets missing.
    fn streets(&mut self) {
        let (across, down) = (self.between(2, 5), self.between(2, 4));
        let kept = self.between(6, 10) as usize;
        for y in (0..self.height).step_by(down as usize) {
            for x in (0..self.width).step_by(across as usize) {
                for to in [(x + across, y), (x, y + down)] {
                    if self.dice.below(10) < kept {
                        self.dig((x, y), to);
                    }
                }
            }
        }
        self.maybe_mirror();
    }

    /// Open rooms along a winding passage.
    fn rooms(&mut self) {
        let (mut x, mut y) = (self.width / 2, self.height / 2);
        for _ in 0..self.between(3, 8) {
            let (to_x, to_y) = (self.between(0, self.width - 1), self.between(0, self.height - 1));
            self.dig((x.min(to_x), y), (x.max(to_x), y));
            self.dig((to_x, y.min(to_y)), (to_x, y.max(to_y)));
            (x, y) = (to_x, to_y);
            let (wide, tall) = (self.between(0, 2), self.between(0, 2));
            self.dig((x - wide, y - tall), (x + wide, y + tall));
        }
        self.maybe_mirror();
    }

    fn open_ground(&mut self) {
        self.dig((0, 0), (15, 15));
        for _ in 0..self.between(0, 24) {
            let (x, y, length) = (self.between(0, 15), self.between(0, 15), self.between(0, 5));
            let end = pick(self.dice, &[(x + length, y), (x, y + length), (x + 1, y + 1)]);
            self.fill((x, y), end, Tile::Wall);
        }
        self.maybe_mirror();
    }

    /// Makes the walls symmetrical in no, one or both directions.
    fn maybe_mirror(&mut self) {
        let mirrors = self.dice.below(3);
        if mirrors > 0 {
            self.mirror(mirrors > 1);
        }
    }

    /// Copies the left half to the right, and perhaps the top half to the bottom.
    fn mirror(&mut self, downwards: bool) {
        for field in Field::all() {
            let (x, y) = (field.column(), field.row());
            let x = x.min(self.width - 1 - x);
            let y = if downwards { y.min(self.height - 1 - y) } else { y };
            self.layout[field] = Field::at(x, y).map_or(Tile::Wall, |source| self.layout[source]);
        }
    }

    /// Gives each seat the start fields of one quarter of the board.
    fn share_out_starts(&mut self) {
        for field in Field::all() {
            if let Tile::Start(seat) = &mut self.layout[field] {
                let (right, low) = (2 * field.column() >= self.width, 2 * field.row() >= self.height);
                *seat = Seat::ALL[usize::from(right) + 2 * usize::from(low)];
            }
        }
    }

    /// Adds exits, start fields far from them, and stones.
    fn furnish(&mut self) {
        let open = !self.layout.fields(Tile::Wall);
        let middle = Field::at(self.width / 2, self.height / 2).map_or(Bitboard::EMPTY, Bitboard::from);
        let central = middle.ripples(!Bitboard::EMPTY).map(|ring| ring & open).find(|ring| !ring.is_empty());
        let region = pick(self.dice, &[open, central.unwrap_or(open)]);
        for _ in self.layout.fields(Tile::Exit).len()..pick(self.dice, &[1, 1, 1, 1, 2, 2, 4]) {
            self.one_of(region).inspect(|&field| self.layout[field] = Tile::Exit);
        }
        let exits = self.layout.fields(Tile::Exit);
        let rings: Vec<Bitboard> = exits.ripples(open).collect();
        let union = |rings: &[Bitboard]| rings.iter().fold(Bitboard::EMPTY, |all, &ring| all | ring);
        let farthest = rings.len() - self.dice.below(rings.len() / 3 + 1);
        let far = union(&rings[farthest.saturating_sub(self.between(2, 5) as usize)..farthest]);
        // A start field is a niche in the wall, or lies in the path.
        let niches = far.neighbours() & !open & !(open & !far).neighbours();
        let places = if niches.len() >= 4 && self.dice.below(3) > 0 { niches } else { far };
        for _ in 0..pick(self.dice, &[1, 1, 1, 1, 2]) {
            for seat in Seat::ALL {
                let vacant = self.layout.fields(Tile::Empty) | self.layout.fields(Tile::Wall);
                self.one_of(places & vacant).inspect(|&field| self.layout[field] = Tile::Start(seat));
            }
        }
        if self.dice.below(4) == 0 {
            let guards = exits.neighbours() & self.layout.fields(Tile::Empty);
            guards.into_iter().for_each(|field| self.layout[field] = Tile::Stone);
        }
        let percent = pick(self.dice, &[0, 3, 5, 7, 7, 9, 9, 11, 11, 13, 13, 16, 20, 28]);
        for _ in 0..union(&rings).len() * percent / 100 {
            let field = self.one_of(union(&rings) & self.layout.fields(Tile::Empty));
            field.inspect(|&field| self.layout[field] = Tile::Stone);
        }
    }
}
