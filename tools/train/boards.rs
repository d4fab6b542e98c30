//! Generates random boards, so that the network learns the game rather than one layout.

use barricadewb::internals::barricade::rules::{Bitboard, Board, Field, Layout, Tile};
use barricadewb::internals::game::{Random, Seat};

/// A board layout that is being generated.
struct Sketch<'a> {
    dice: &'a mut Random,
    layout: Layout,
    width: i32,
    height: i32,
}

/// Generates a playable board with four seats.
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

/// Generates a board of at most 60 fields and three stones. The seats' ways home may differ in length.
pub fn small_board(dice: &mut Random) -> Board {
    loop {
        match Board::new("", Sketch::draw_small(dice)) {
            Ok(board) if board.seats().len() == 4 && board.open().len() <= 60 => return board,
            _ => {}
        }
    }
}

pub fn pick<T: Copy>(dice: &mut Random, from: &[T]) -> T {
    from[dice.below(from.len())]
}

/// Returns whether all four seats have ways home of similar length, and none is shorter than `least`.
fn is_playable(board: &Board, least: usize) -> bool {
    let Some(lengths) = Seat::ALL.iter().map(|&seat| board.layout().distance(seat)).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let (shortest, longest) = (lengths.iter().min().unwrap_or(&0), lengths.iter().max().unwrap_or(&0));
    *shortest >= least && *longest <= 130 && longest - shortest <= 3 + shortest / 4
}

impl Sketch<'_> {
    fn draw(dice: &mut Random, fourfold: bool) -> Layout {
        let mut sketch = Sketch { dice, layout: Layout([Tile::Wall; 256]), width: 0, height: 0 };
        sketch.width = pick(sketch.dice, &[7, 9, 11, 13, 13, 15, 15, 15, 16]);
        sketch.height = pick(sketch.dice, &[7, 9, 11, 13, 13, 15, 15, 16]);
        match sketch.dice.below(16) {
            0..=3 => sketch.terraces(),
            4 | 5 => sketch.rings(),
            6 | 7 => sketch.maze(),
            8..=10 => sketch.streets(),
            11 | 12 => sketch.rooms(),
            13 => sketch.switchbacks(),
            _ => sketch.open_ground(),
        }
        sketch.add_exits();
        sketch.add_starts();
        sketch.add_stones();
        if fourfold {
            sketch.mirror(true);
            sketch.share_out_starts();
        }
        sketch.layout
    }

    fn draw_small(dice: &mut Random) -> Layout {
        let mut sketch = Sketch { dice, layout: Layout([Tile::Wall; 256]), width: 0, height: 0 };
        sketch.width = sketch.between(4, 11);
        sketch.height = sketch.between(3, 8);
        match sketch.dice.below(8) {
            0 | 1 => sketch.terraces(),
            2 => sketch.rings(),
            3 => sketch.maze(),
            4 => sketch.streets(),
            5 => sketch.rooms(),
            _ => {
                sketch.width = sketch.between(6, 16);
                sketch.height = sketch.between(1, 5);
                sketch.switchbacks();
            }
        }
        if sketch.layout.fields(Tile::Exit).is_empty() {
            sketch.put_somewhere(sketch.layout.fields(Tile::Empty), Tile::Exit);
        }
        sketch.add_starts();
        for _ in 0..pick(sketch.dice, &[0, 1, 1, 1, 1, 2, 2, 2, 3]) {
            sketch.put_somewhere(sketch.layout.fields(Tile::Empty), Tile::Stone);
        }
        sketch.layout
    }

    fn put_somewhere(&mut self, fields: Bitboard, tile: Tile) {
        if let Some(field) = self.one_of(fields) {
            self.layout[field] = tile;
        }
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

    /// Draws rows joined by a few vertical links, with the exit at the top, like the classic board.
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

    /// Draws one corridor that winds from side to side and is shared by all seats.
    fn switchbacks(&mut self) {
        let (last, pitch) = (self.width - 1, pick(self.dice, &[2, 2, 3, 4]));
        for (nth, row) in (0..self.height).step_by(pitch as usize).enumerate() {
            self.dig((0, row), (last, row));
            let column = if nth % 2 == 0 { last } else { 0 };
            self.dig((column, row), (column, row + pitch));
        }
        self.fill((0, 0), (0, 0), Tile::Exit);
    }

    /// Draws concentric rings with gates between them.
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

    /// Draws a maze with some loops.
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

    /// Draws a street grid with some streets missing.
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

    /// Draws open rooms along a winding passage.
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

    /// Mirrors the layout in one direction, in both, or not at all, at random.
    fn maybe_mirror(&mut self) {
        let mirrors = self.dice.below(3);
        if mirrors > 0 {
            self.mirror(mirrors > 1);
        }
    }

    /// Mirrors the left half onto the right and, if `downwards` is set, the top half onto the bottom.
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

    fn add_exits(&mut self) {
        let open = !self.layout.fields(Tile::Wall);
        if self.dice.below(5) == 0 {
            // A row of exits along the top, side by side or spaced out.
            let (top, spacing) = (open.first().map_or(0, Field::row), pick(self.dice, &[1, 2, 4]));
            for field in open.into_iter().filter(|field| field.row() == top && field.column() % spacing == 0) {
                self.layout[field] = Tile::Exit;
            }
        }
        let middle = Field::at(self.width / 2, self.height / 2).map_or(Bitboard::EMPTY, Bitboard::from);
        let central = middle.ripples(!Bitboard::EMPTY).map(|ring| ring & open).find(|ring| !ring.is_empty());
        let region = pick(self.dice, &[open, central.unwrap_or(open)]);
        for _ in self.layout.fields(Tile::Exit).len()..pick(self.dice, &[1, 1, 1, 1, 2, 2, 4]) {
            self.put_somewhere(region, Tile::Exit);
        }
        if self.dice.below(5) == 0 {
            for _ in 0..self.between(1, 6) {
                let beside = self.layout.fields(Tile::Exit).neighbours() & self.layout.fields(Tile::Empty);
                self.put_somewhere(beside, Tile::Exit);
            }
        }
    }

    /// Returns the open fields, grouped by their distance from the nearest exit.
    fn rings_round_exits(&self) -> Vec<Bitboard> {
        self.layout.fields(Tile::Exit).ripples(!self.layout.fields(Tile::Wall)).collect()
    }

    /// Adds start fields far from the exits. Sometimes they are clustered together.
    fn add_starts(&mut self) {
        let (open, rings) = (!self.layout.fields(Tile::Wall), self.rings_round_exits());
        let farthest = rings.len() - self.dice.below(rings.len() / 3 + 1);
        let mut far = union(&rings[farthest.saturating_sub(self.between(2, 5) as usize)..farthest]);
        if self.dice.below(4) == 0 {
            far = self.one_of(far).map_or(far, |field| Bitboard::from(field).within(3, open));
        }
        // A start field is either a niche in the wall or a field of the path itself.
        let niches = far.neighbours() & !open & !(open & !far).neighbours();
        let places = match self.dice.below(6) {
            0..=3 if niches.len() >= 4 => niches,
            0..=4 if far.len() >= 4 => far,
            _ => far | niches,
        };
        for _ in 0..pick(self.dice, &[1, 1, 1, 1, 1, 1, 1, 2]) {
            for seat in Seat::ALL {
                let vacant = self.layout.fields(Tile::Empty) | self.layout.fields(Tile::Wall);
                self.put_somewhere(places & vacant, Tile::Start(seat));
            }
        }
    }

    /// Scatters stones, and sometimes lays bands of them that no pawn can go round.
    fn add_stones(&mut self) {
        let rings = self.rings_round_exits();
        let mut bands = Bitboard::EMPTY;
        if self.dice.below(4) == 0 {
            bands |= self.layout.fields(Tile::Exit).neighbours();
        }
        let band_count = pick(self.dice, &[0, 0, 0, 0, 0, 1, 1, 2, 3, 5]);
        for _ in 0..band_count {
            let (first, depth) = (self.dice.below(rings.len()), pick(self.dice, &[1, 1, 1, 2, 3, 5]));
            bands |= union(&rings[first..rings.len().min(first + depth)]);
        }
        for field in bands & self.layout.fields(Tile::Empty) {
            self.layout[field] = Tile::Stone;
        }
        let percents: &[usize] =
            if band_count > 0 { &[0, 0, 0, 5, 10] } else { &[0, 3, 5, 7, 9, 11, 13, 16, 20, 28, 40] };
        for _ in 0..union(&rings).len() * pick(self.dice, percents) / 100 {
            self.put_somewhere(union(&rings) & self.layout.fields(Tile::Empty), Tile::Stone);
        }
    }
}

fn union(rings: &[Bitboard]) -> Bitboard {
    rings.iter().fold(Bitboard::EMPTY, |all, &ring| all | ring)
}
