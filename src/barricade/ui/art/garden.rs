//! Draws the board's background: paving for paths, hedges for the walls beside them, and woods for all other walls.

use super::{FIELD, corner, stone};
use crate::barricade::rules::{Bitboard, Field, Heading, Layout, Tile};
use crate::graphics::{Canvas, Point, Rect, Sheet, Sprite};

static GARDEN: Sheet = Sheet::new(include_bytes!("../../../../gfx/garden.png"));

/// Columns in the sprite sheet's first four rows. Hedges take the first five columns, with one variant in each row.
mod column {
    pub const LONE_HEDGE: i32 = 0;
    pub const SOLID_HEDGE: i32 = 4;
    pub const STARTS: i32 = 5;
    pub const EXIT_AND_SHADOWS: i32 = 6;
    pub const FLOORS: i32 = 7;
}

/// Rows of the sprite sheet that each hold the variants of one picture.
mod row {
    pub const PAVING: i32 = 4;
    pub const UNDERGROWTH: i32 = 5;
    /// The row of the groves, counted in squares of two by two fields.
    pub const GROVES: i32 = 3;
}

const HEDGE_VARIANTS: i32 = 4;
const VARIANTS: i32 = 8;

/// The grove picture for each variant. Trees are common, and a pond is rare.
const GROVE_OF_VARIANT: [i32; VARIANTS as usize] = [0, 0, 0, 1, 1, 1, 3, 2];

/// The column and row offset of a neighbouring field.
type Step = (i32, i32);

/// The four quarters of a field, each with the offset of the diagonal neighbour at its corner.
const QUARTERS: [(Rect, Step); 4] = {
    let (near, far) = (FIELD / 2, FIELD - FIELD / 2);
    [
        (Rect::new(0, 0, near, near), (-1, -1)),
        (Rect::new(near, 0, far, near), (1, -1)),
        (Rect::new(0, near, near, far), (-1, 1)),
        (Rect::new(near, near, far, far), (1, 1)),
    ]
};

/// The neighbours whose hedges cast a shadow on a field, each with its shadow's row in the sheet. Light falls from the
/// top left.
const SHADOWS: [(Step, i32); 3] = [((-1, -1), 3), ((-1, 0), 2), ((0, -1), 1)];

/// Draws a board of 208 x 208 pixels, without stones or pawns.
pub fn ground(canvas: &mut Canvas, at: Point, layout: &Layout) {
    let plan = Plan::of(layout);
    let mut unplanted = plan.woods;
    for field in Field::all() {
        let at = at + corner(field, FIELD);
        match layout[field] {
            Tile::Wall if unplanted.contains(field) => unplanted &= !plant(canvas, at, field, unplanted),
            Tile::Wall if plan.hedges.contains(field) => plan.hedge(canvas, at, field),
            // This field is covered by a grove that was drawn from an earlier field.
            Tile::Wall => {}
            Tile::Empty | Tile::Stone => plan.paving(canvas, at, field),
            special @ (Tile::Exit | Tile::Start(_)) => tile(canvas, at, special),
        }
    }
}

/// Draws a single field on its own, including its stone if it has one.
pub fn tile(canvas: &mut Canvas, at: Point, tile: Tile) {
    let floor = match tile {
        Tile::Empty | Tile::Stone | Tile::Wall => square(0, row::PAVING),
        Tile::Exit => square(column::EXIT_AND_SHADOWS, 0),
        Tile::Start(seat) => square(column::STARTS, seat.index() as i32),
    };
    canvas.sprite(at, &floor);
    match tile {
        Tile::Stone => stone(canvas, at),
        Tile::Wall => canvas.sprite(at, &square(column::LONE_HEDGE, 0)),
        _ => {}
    }
}

/// A board's walls, divided into hedges, which touch a path at least diagonally, and woods, which do not.
struct Plan {
    hedges: Bitboard,
    woods: Bitboard,
}

impl Plan {
    fn of(layout: &Layout) -> Plan {
        let walls = layout.fields(Tile::Wall);
        let spread = |fields: Bitboard, one, other| fields | fields.shifted(one) | fields.shifted(other);
        let near_a_path = spread(spread(!walls, Heading::Left, Heading::Right), Heading::Up, Heading::Down);
        Plan { hedges: walls & near_a_path, woods: !near_a_path }
    }

    fn paving(&self, canvas: &mut Canvas, at: Point, field: Field) {
        canvas.sprite(at, &square(scatter(field) % VARIANTS, row::PAVING));
        for (step, row) in SHADOWS {
            if self.hedges.contains(beside(field, step)) {
                canvas.sprite(at, &square(column::EXIT_AND_SHADOWS, row));
            }
        }
    }

    /// Draws a hedge in quarters. Each quarter depends on only three neighbours, so five pictures give all 47 shapes.
    fn hedge(&self, canvas: &mut Canvas, at: Point, field: Field) {
        for (quarter, (across, down)) in QUARTERS {
            let neighbours = [(across, 0), (0, down), (across, down)].map(|step| beside(field, step));
            let shape = match neighbours.map(|neighbour| self.hedges.contains(neighbour)) {
                [true, true, true] => column::SOLID_HEDGE,
                [joins_across, joins_down, _] => {
                    column::LONE_HEDGE + i32::from(joins_across) + 2 * i32::from(joins_down)
                }
            };
            let at = at + quarter.origin();
            if shape != column::SOLID_HEDGE {
                // The ground shows through ragged edges and beside round corners.
                let in_the_woods = neighbours.iter().any(|&neighbour| self.woods.contains(neighbour));
                canvas.sprite(at, &square(column::FLOORS, in_the_woods.into()).part(quarter));
            }
            canvas.sprite(at, &square(shape, scatter(field) % HEDGE_VARIANTS).part(quarter));
        }
    }
}

/// Draws woods on `field`, often as a grove of two by two fields if that fits in `room`. Returns the fields covered.
fn plant(canvas: &mut Canvas, at: Point, field: Field, room: Bitboard) -> Bitboard {
    let grove: Bitboard = [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().map(|step| beside(field, step)).collect();
    let (wants_a_grove, variant) = (scatter(field) % 2 == 0, scatter(field) / VARIANTS % VARIANTS);
    if wants_a_grove && (grove & room).len() == 4 {
        canvas.sprite(at, &GARDEN.square(2 * FIELD, GROVE_OF_VARIANT[variant as usize], row::GROVES));
        grove
    } else {
        canvas.sprite(at, &square(variant, row::UNDERGROWTH));
        field.into()
    }
}

/// Returns a neighbour of `field`, clamped to the board, so that hedges at the edge appear to continue beyond it.
fn beside(field: Field, (across, down): Step) -> Field {
    let on_the_board = |place: i32| place.clamp(0, Field::SIDE as i32 - 1);
    Field::at(on_the_board(field.column() + across), on_the_board(field.row() + down)).unwrap_or(field)
}

/// Hashes a field to a number that looks random but is always the same.
fn scatter(field: Field) -> i32 {
    let hash = (field.index() as u32 + 1).wrapping_mul(0x9E37_79B1);
    ((hash ^ hash >> 15).wrapping_mul(0x85EB_CA6B) >> 16) as i32
}

fn square(column: i32, row: i32) -> Sprite {
    GARDEN.square(FIELD, column, row)
}
