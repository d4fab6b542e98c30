//! Strateq's pictures: a light army in red and a dark one in blue. `gfx/README.md` describes the sheet.
//!
//! Every function that takes `at` draws with the picture's top left there.

use crate::game::Seat;
use crate::graphics::{Canvas, Pen, Point, Rect, Sheet, Sprite};
use crate::strateq::rules::{Kind, Square};

static SHEET: Sheet = Sheet::new(include_bytes!("../../../gfx/strateq.png"));

/// The width and height of a square.
pub const SQUARE: i32 = 17;

/// How many pictures a [`blast`] has.
pub const BLAST_FRAMES: u32 = 6;

const ROWS_AN_ARMY: i32 = 3;

/// The rows of the sheet below the two armies.
mod row {
    pub const GROUND_AND_CHIPS: i32 = 2 * super::ROWS_AN_ARMY;
    pub const MARKS: i32 = GROUND_AND_CHIPS + 1;
    pub const BLASTS: i32 = MARKS + 1;
}

/// Pairs of a light and a dark square. The chips follow them.
const GROUND_VARIANTS: i32 = 3;
const PLUS_COLUMN: i32 = 7;
const PADLOCK_COLUMN: i32 = 9;
const COIN: Rect = Rect::new(8 * SQUARE, row::MARKS * SQUARE, 8, 8);
const TOKEN: Rect = Rect::new(COIN.x, COIN.y + 9, 5, 7);

/// What the table says about a square or a piece, in the order of the sheet. Marks differ in shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A ring where the piece can go.
    Available,
    /// Sights on a piece that it can fight.
    Target,
    /// A plot with a plus, where a piece can be built.
    Build,
    /// Solid corners on the squares of the best action.
    Hint,
    /// A dashed frame where a piece stood.
    Left,
    /// A white frame round a piece that has acted.
    Arrived,
    /// A spark on a piece that was fought.
    Struck,
}

/// The colour of a side's banners. Here and below, any seat but the first is the second side.
pub fn side_pen(seat: Seat) -> Pen {
    [Pen::RED, Pen::NAVY][army(seat)]
}

/// The 204 x 204 pixels of the empty board.
pub fn ground(canvas: &mut Canvas, at: Point) {
    for square in Square::all() {
        let (x, y) = (i32::from(square.x()), i32::from(square.y()));
        // Any sum will do that shows the eye no rhythm.
        let variant = (x * x / 2 + y * y / 3 + x * y) % GROUND_VARIANTS;
        canvas.sprite(at + Point::new(x * SQUARE, y * SQUARE), &cell(2 * variant + (x + y) % 2, row::GROUND_AND_CHIPS));
    }
}

/// A piece at its usual size: one square, two for a ship and four for a building.
pub fn piece(canvas: &mut Canvas, at: Point, kind: Kind, seat: Seat, selected: bool) {
    let figure = figure(kind, seat);
    piece_in(canvas, Rect::new(at.x, at.y, figure.width(), figure.height()), kind, seat, selected);
}

/// A piece that covers `area`. If a table has given its type another size, it stands on a plate of that size.
pub fn piece_in(canvas: &mut Canvas, area: Rect, kind: Kind, seat: Seat, selected: bool) {
    let (mut canvas, area, figure) = (canvas.within(area), area.size(), figure(kind, seat));
    let slack = Point::new(area.w - figure.width(), area.h - figure.height());
    let resized = slack != Point::default();
    let plate = selected.then_some((Pen::YELLOW, Pen::YELLOW)).or(resized.then(|| (Pen::GREY, side_pen(seat))));
    if let Some((face, _)) = plate {
        canvas.fill(area, face);
    }
    canvas.sprite(Point::new(slack.x / 2, slack.y / 2), &figure);
    // The rim lies over the figure, since some figures leave little of their plate to be seen.
    if let Some((_, rim)) = plate {
        canvas.outline(area, rim);
    }
}

/// Chip 1, 2, 3 or 4, in the square at `at`.
pub fn chip(canvas: &mut Canvas, at: Point, number: u8) {
    canvas.sprite(at, &cell(2 * GROUND_VARIANTS + i32::from(number.clamp(1, 4)) - 1, row::GROUND_AND_CHIPS));
}

/// A bar along the foot of a piece. It is full only if the piece is whole, and empty only if nothing is left.
pub fn armour(canvas: &mut Canvas, piece: Rect, left: u8, full: u8) {
    let (left, full) = (i32::from(left.min(full)), i32::from(full.max(1)));
    let frame = Rect::new(piece.x + 1, piece.bottom() - 4, piece.w - 2, 4);
    let bar = frame.inset(1, 1);
    let pen = match 3 * left {
        thirds if thirds > 2 * full => Pen::GREEN,
        thirds if thirds > full => Pen::YELLOW,
        _ => Pen::RED,
    };
    canvas.fill(frame, Pen::BLACK);
    canvas.fill(Rect { w: (bar.w * left / full).max(left.min(1)), ..bar }, pen);
}

/// Marks the one, two or four squares of `area`. Marks are drawn after the pieces.
pub fn mark(canvas: &mut Canvas, area: Rect, mark: Mark) {
    let frame = cell(mark as i32, row::MARKS);
    for (y, top, height) in stretch(area.h) {
        for (x, left, width) in stretch(area.w) {
            canvas.sprite(area.origin() + Point::new(x, y), &frame.part(Rect::new(left, top, width, height)));
        }
    }
    if mark == Mark::Build {
        canvas.sprite(area.centre() - Point::new(SQUARE / 2, SQUARE / 2), &cell(PLUS_COLUMN, row::MARKS));
    }
}

/// One picture of an explosion that fills a square. From [`BLAST_FRAMES`] on, it is over.
pub fn blast(canvas: &mut Canvas, at: Point, frame: u32) {
    if frame < BLAST_FRAMES {
        canvas.sprite(at, &cell(frame as i32, row::BLASTS));
    }
}

/// The sign of a held piece, in the corner of its square.
pub fn padlock(canvas: &mut Canvas, at: Point) {
    canvas.sprite(at, &cell(PADLOCK_COLUMN, row::MARKS));
}

/// A coin the size of a character.
pub fn coin(canvas: &mut Canvas, at: Point) {
    canvas.sprite(at, &SHEET.cut(COIN));
}

/// A piece of 5 x 7 pixels, for lists and miniatures.
pub fn token(seat: Seat) -> Sprite {
    SHEET.cut(TOKEN.offset(Point::new(TOKEN.w * army(seat) as i32, 0)))
}

/// As much of a square as `area` holds.
pub fn small_square(canvas: &mut Canvas, area: Rect, is_dark: bool) {
    canvas.sprite(area.origin(), &cell(is_dark.into(), row::GROUND_AND_CHIPS).part(area.size()));
}

/// A chip in a square of 8 x 8 pixels.
pub fn small_chip(canvas: &mut Canvas, at: Point) {
    canvas.fill(Rect::new(at.x + 3, at.y + 3, 3, 3), Pen::BLACK);
    canvas.fill(Rect::new(at.x + 2, at.y + 2, 3, 3), Pen::YELLOW);
}

/// How a square's picture spans `length` pixels: its halves go to the ends, and its middle line is repeated between.
/// Each strip is given by where it goes, where it comes from and how thick it is.
fn stretch(length: i32) -> impl Iterator<Item = (i32, i32, i32)> {
    const HALF: i32 = SQUARE / 2;
    (HALF..length - HALF).map(|place| (place, HALF, 1)).chain([(0, 0, HALF), (length - HALF, HALF + 1, HALF)])
}

fn figure(kind: Kind, seat: Seat) -> Sprite {
    let (column, row, columns, rows) = match kind {
        Kind::Battleship => (0, 1, 2, 1),
        Kind::Dreadnought => (0, 2, 2, 1),
        Kind::Leviathan => (2, 1, 2, 1),
        Kind::Dock => (4, 1, 2, 2),
        Kind::Factory => (6, 1, 2, 2),
        _ => (kind.index() as i32, 0, 1, 1),
    };
    let row = row + ROWS_AN_ARMY * army(seat) as i32;
    SHEET.cut(Rect::new(column * SQUARE, row * SQUARE, columns * SQUARE, rows * SQUARE))
}

fn army(seat: Seat) -> usize {
    seat.index().min(1)
}

fn cell(column: i32, row: i32) -> Sprite {
    SHEET.square(SQUARE, column, row)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graphics::SCREEN;
    use crate::graphics::testing::{all_differ, brightness, inked, picture, silhouette};

    const AT: Point = Point::new(0, 0);
    const ONE: Rect = Rect::new(0, 0, SQUARE, SQUARE);
    const RED: Seat = Seat::ALL[0];
    const BLUE: Seat = Seat::ALL[1];

    #[test]
    fn the_ground_covers_the_board() {
        assert_eq!(silhouette(|canvas| ground(canvas, AT)).len(), 204 * 204);
    }

    #[test]
    fn every_type_has_a_shape_of_its_own() {
        assert!(all_differ(Kind::ALL.map(|kind| silhouette(|canvas| piece(canvas, AT, kind, RED, false)))));
    }

    #[test]
    fn sides_and_the_selected_piece_show_without_colour() {
        for kind in Kind::ALL {
            let area = Rect::new(0, 0, figure(kind, RED).width(), figure(kind, RED).height());
            let grey = |seat, selected| brightness(&picture(|canvas| piece(canvas, AT, kind, seat, selected)), area);
            assert!(grey(RED, false) >= grey(BLUE, false) + 15, "{kind:?}");
            assert!([RED, BLUE].into_iter().all(|seat| grey(seat, true) > grey(seat, false)), "{kind:?}");
        }
    }

    #[test]
    fn a_type_of_another_size_covers_exactly_its_squares() {
        let four = Rect::new(0, 0, 2 * SQUARE, 2 * SQUARE);
        assert_eq!(silhouette(|canvas| piece_in(canvas, ONE, Kind::Factory, RED, false)).len(), 17 * 17);
        assert_eq!(silhouette(|canvas| piece_in(canvas, four, Kind::Soldier, RED, false)).len(), 34 * 34);
    }

    #[test]
    fn marks_differ_in_shape_and_fit_pieces_of_every_size() {
        use Mark::*;
        for area in [ONE, Rect { w: 2 * SQUARE, ..ONE }, Rect::new(0, 0, 2 * SQUARE, 2 * SQUARE)] {
            let marks = [Available, Target, Build, Hint, Left, Arrived, Struck];
            let shapes = marks.map(|kind| silhouette(|canvas| mark(canvas, area, kind)));
            assert!(all_differ(&shapes));
            for shape in shapes {
                assert!(shape.iter().all(|&(x, y)| area.contains(Point::new(x, y))));
                assert!(shape.iter().any(|&(x, _)| x >= area.right() - 2));
            }
        }
    }

    #[test]
    fn every_point_of_armour_shows_and_so_does_the_last_of_many() {
        let bar = |left, full| picture(|canvas| armour(canvas, ONE, left, full));
        assert!(all_differ((0..=12).map(|left| bar(left, 12))));
        assert!(all_differ([0, 1, 98, 99].map(|left| bar(left, 99))));
    }

    #[test]
    fn chips_differ() {
        assert!(all_differ((1..=4).map(|number| picture(|canvas| chip(canvas, AT, number)))));
    }

    #[test]
    fn a_blast_changes_with_every_frame_and_ends() {
        let frames: Vec<_> = (0..=BLAST_FRAMES).map(|frame| picture(|canvas| blast(canvas, AT, frame))).collect();
        assert!(all_differ(&frames));
        assert_eq!(inked(&frames[BLAST_FRAMES as usize], SCREEN), []);
    }
}
