//! Draws Strateq's sprites, with a light army in cyan and a dark one in purple. `gfx/README.md` describes the sprite
//! sheet.
//!
//! A parameter named `at` is the top left corner of the picture.

use crate::game::Seat;
use crate::graphics::{Canvas, Colour, Palette, Pen, Point, Rect, Sheet, Sprite};
use crate::strateq::rules::{Kind, Size, Square, Strateq, Style, Ways};

const CYAN: Pen = Pen::numbered(9);
const PURPLE: Pen = Pen::numbered(30);

/// Strateq's palette. The armies and the board reuse the pens that Barricade uses for its garden.
pub const PALETTE: Palette = Palette::STANDARD
    .with(CYAN, Colour::new(0x2BD))
    .with(Pen::numbered(16), Colour::new(0x178))
    .with(Pen::numbered(21), Colour::new(0x628))
    .with(Pen::numbered(22), Colour::new(0x999))
    .with(Pen::numbered(23), Colour::new(0xD9F))
    .with(Pen::numbered(24), Colour::new(0x666));

static SHEET: Sheet = Sheet::in_palette(include_bytes!("../../../gfx/strateq.png"), PALETTE);

/// The width and height of a square, in pixels.
pub const SQUARE: i32 = 17;

/// The number of frames in a [`blast`].
pub const BLAST_FRAMES: u32 = 6;

const ROWS_AN_ARMY: i32 = 3;

/// The rows of the sprite sheet below the two armies.
mod row {
    pub const GROUND_AND_CHIPS: i32 = 2 * super::ROWS_AN_ARMY;
    pub const MARKS: i32 = GROUND_AND_CHIPS + 1;
    pub const BLASTS: i32 = MARKS + 1;
}

const FIRST_CHIP_COLUMN: i32 = 2;
const PLUS_COLUMN: i32 = 7;
const PADLOCK_COLUMN: i32 = 9;
/// The first of three cells in the row of blasts: the sign for an attack, then the frame and the sign for a deadly one.
const DANGER_COLUMN: i32 = 6;
const TOKEN: Rect = Rect::new(8 * SQUARE, row::MARKS * SQUARE + 9, 5, 7);

/// A mark drawn on a square or a piece, in the order of the sprite sheet. Each has a different shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A ring on a square that the selected piece can move to.
    Available,
    /// Gun sights on a piece that the selected piece can attack.
    Target,
    /// A square with a plus sign, where a new piece can be placed.
    Build,
    /// Solid corners on the squares of the hinted action.
    Hint,
    /// A dashed frame where a piece stood.
    Left,
    /// A white frame round a piece that has acted.
    Arrived,
    /// A spark on a piece that was attacked.
    Struck,
}

/// Returns the colour of a side. Throughout this module, any seat but the first is drawn as Purple.
pub fn side_pen(seat: Seat) -> Pen {
    [CYAN, PURPLE][army(seat)]
}

/// Draws the empty board, which is 204 x 204 pixels.
pub fn ground(canvas: &mut Canvas, at: Point) {
    for square in Square::all() {
        let (x, y) = (i32::from(square.x()), i32::from(square.y()));
        canvas.sprite(at + Point::new(x * SQUARE, y * SQUARE), &cell((x + y) % 2, row::GROUND_AND_CHIPS));
    }
}

/// Returns the rectangle of pixels that a piece of this size covers, placed at the origin.
pub fn footprint(size: Size) -> Rect {
    Rect::new(0, 0, i32::from(size.width()) * SQUARE, i32::from(size.height()) * SQUARE)
}

/// Draws a piece at the size that it has in `rules`.
pub fn piece(canvas: &mut Canvas, at: Point, rules: &Strateq, kind: Kind, seat: Seat) {
    piece_in(canvas, footprint(rules.stats(kind).size).offset(at), rules, kind, seat, false);
}

/// Draws a piece that covers `area`. If it is `selected`, or its sprite has a different size, it is drawn on a filled
/// plate.
pub fn piece_in(canvas: &mut Canvas, area: Rect, rules: &Strateq, kind: Kind, seat: Seat, selected: bool) {
    let (mut canvas, area, figure) = (canvas.within(area), area.size(), figure(rules, kind, seat));
    let slack = Point::new(area.w - figure.width(), area.h - figure.height());
    let resized = slack != Point::default();
    let plate = selected.then_some((Pen::YELLOW, Pen::YELLOW)).or(resized.then(|| (Pen::GREY, side_pen(seat))));
    if let Some((face, _)) = plate {
        canvas.fill(area, face);
    }
    canvas.sprite(Point::new(slack.x / 2, slack.y / 2), &figure);
    // The rim is drawn over the sprite, because some sprites hide most of their plate.
    if let Some((_, rim)) = plate {
        canvas.outline(area, rim);
    }
}

/// Draws chip 1, 2, 3 or 4 in the square at `at`.
pub fn chip(canvas: &mut Canvas, at: Point, number: u8) {
    canvas.sprite(at, &cell(FIRST_CHIP_COLUMN + i32::from(number.clamp(1, 4)) - 1, row::GROUND_AND_CHIPS));
}

/// Draws an armour bar along the bottom of a piece. The bar is full only if the piece is undamaged, and empty only if
/// no armour is left.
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

/// Draws a mark on the one, two or four squares of `area`. Call it after drawing the pieces.
pub fn mark(canvas: &mut Canvas, area: Rect, mark: Mark) {
    frame(canvas, area, &cell(mark as i32, row::MARKS));
    if mark == Mark::Build {
        canvas.sprite(area.centre() - Point::new(SQUARE / 2, SQUARE / 2), &cell(PLUS_COLUMN, row::MARKS));
    }
}

/// Stretches a one-square `picture` into a frame around the whole of `area`.
fn frame(canvas: &mut Canvas, area: Rect, picture: &Sprite) {
    for (y, top, height) in stretch(area.h) {
        for (x, left, width) in stretch(area.w) {
            canvas.sprite(area.origin() + Point::new(x, y), &picture.part(Rect::new(left, top, width, height)));
        }
    }
}

/// Draws one frame of an explosion that fills a square. Draws nothing if `frame` is [`BLAST_FRAMES`] or more.
pub fn blast(canvas: &mut Canvas, at: Point, frame: u32) {
    if frame < BLAST_FRAMES {
        canvas.sprite(at, &cell(frame as i32, row::BLASTS));
    }
}

/// Draws the padlock that marks a held piece, in the corner of its square.
pub fn padlock(canvas: &mut Canvas, at: Point) {
    canvas.sprite(at, &cell(PADLOCK_COLUMN, row::MARKS));
}

/// Draws the sign on an Imperial that is under attack. If the attack `is_deadly`, the sign is red and the piece is
/// framed.
pub fn danger(canvas: &mut Canvas, piece: Rect, is_deadly: bool) {
    if is_deadly {
        frame(canvas, piece, &cell(DANGER_COLUMN + 1, row::BLASTS));
    }
    let sign = cell(DANGER_COLUMN + if is_deadly { 2 } else { 0 }, row::BLASTS);
    canvas.sprite(Point::new(piece.right() - SQUARE, piece.y), &sign);
}

/// Returns a 5 x 7 pixel sprite of a piece, for lists and miniatures.
pub fn token(seat: Seat) -> Sprite {
    SHEET.cut(TOKEN.offset(Point::new(TOKEN.w * army(seat) as i32, 0)))
}

/// Draws a board square, cropped to the size of `area`.
pub fn small_square(canvas: &mut Canvas, area: Rect, is_dark: bool) {
    canvas.sprite(area.origin(), &cell(is_dark.into(), row::GROUND_AND_CHIPS).part(area.size()));
}

/// Draws a chip in a square of 8 x 8 pixels.
pub fn small_chip(canvas: &mut Canvas, at: Point) {
    canvas.fill(Rect::new(at.x + 3, at.y + 3, 2, 2), Pen::WHITE);
}

/// Returns the strips that stretch a one-square picture to `length` pixels: its halves go to the ends, and its middle
/// line is repeated between them. Each strip is (destination offset, source offset, thickness).
fn stretch(length: i32) -> impl Iterator<Item = (i32, i32, i32)> {
    const HALF: i32 = SQUARE / 2;
    (HALF..length - HALF).map(|place| (place, HALF, 1)).chain([(0, 0, HALF), (length - HALF, HALF + 1, HALF)])
}

fn figure(rules: &Strateq, kind: Kind, seat: Seat) -> Sprite {
    // The studs on the YIN and YANG sprites show which way the piece moves. Tables differ on which of the two moves
    // straight, so the sprites may have to be swapped.
    let is_yin_a_rook = matches!(rules.stats(Kind::Yin).moves.style(), Style::Lines { ways: Ways::Straight, .. });
    let (column, row, columns, rows) = match kind {
        Kind::Yin if is_yin_a_rook => (3, 0, 1, 1),
        Kind::Yang if is_yin_a_rook => (2, 0, 1, 1),
        Kind::Dock if rules.stats(kind).size != Size::Four => (2, 2, 2, 1),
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
    use crate::graphics::testing::{self, all_differ, brightness, inked, silhouette};
    use crate::graphics::{Framebuffer, Mode, SCREEN};
    use crate::strateq::ruleset::{Army, built_in};

    const AT: Point = Point::new(0, 0);
    const ONE: Rect = Rect::new(0, 0, SQUARE, SQUARE);
    const FIRST: Seat = Seat::ALL[0];
    const SECOND: Seat = Seat::ALL[1];

    fn picture(draw: impl FnOnce(&mut Canvas)) -> Framebuffer {
        let mut frame = testing::picture(draw);
        frame.set_mode(Mode { palette: PALETTE, ..Mode::LORES });
        frame
    }

    #[test]
    fn the_ground_covers_the_board() {
        assert_eq!(silhouette(|canvas| ground(canvas, AT)).len(), 204 * 204);
    }

    #[test]
    fn every_type_has_a_shape_of_its_own_in_every_army() {
        for rules in Army::ALL.map(Army::rules) {
            assert!(all_differ(Kind::ALL.map(|kind| silhouette(|canvas| piece(canvas, AT, rules, kind, FIRST)))));
        }
    }

    #[test]
    fn sides_and_the_selected_piece_show_without_colour() {
        for (rules, kind) in
            Army::ALL.map(Army::rules).into_iter().flat_map(|rules| Kind::ALL.map(|kind| (rules, kind)))
        {
            let area = footprint(rules.stats(kind).size);
            let grey = |seat, selected| {
                brightness(&picture(|canvas| piece_in(canvas, area, rules, kind, seat, selected)), area)
            };
            assert!(grey(FIRST, false) >= grey(SECOND, false) + 15, "{kind:?}");
            assert!([FIRST, SECOND].into_iter().all(|seat| grey(seat, true) > grey(seat, false)), "{kind:?}");
        }
    }

    #[test]
    fn a_type_of_another_size_covers_exactly_its_squares() {
        let covered = |area, kind| silhouette(|canvas| piece_in(canvas, area, built_in(), kind, FIRST, false)).len();
        assert_eq!(covered(ONE, Kind::Factory), 17 * 17);
        assert_eq!(covered(footprint(Size::Four), Kind::Soldier), 34 * 34);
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
    fn a_chip_of_more_value_is_lighter_and_larger() {
        let middle = Rect::new(8, 8, 2, 2);
        let greys = (1..=4).map(|number| brightness(&picture(|canvas| chip(canvas, AT, number)), middle));
        assert!(greys.is_sorted_by(|darker, lighter| darker + 30 < *lighter));
        assert!((1..=4).map(|number| silhouette(|canvas| chip(canvas, AT, number)).len()).is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn a_blast_changes_with_every_frame_and_ends() {
        let frames: Vec<_> = (0..=BLAST_FRAMES).map(|frame| picture(|canvas| blast(canvas, AT, frame))).collect();
        assert!(all_differ(&frames));
        assert_eq!(inked(&frames[BLAST_FRAMES as usize], SCREEN), []);
    }
}
