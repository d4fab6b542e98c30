//! Tests of drawing, clipping, the palette, the font, the pointers and grids.

use proptest::prelude::*;

use super::testing::{all_differ, inked, picture};
use super::*;

fn stopwatch() -> Sprite {
    static POINTERS: Sheet = Sheet::new(include_bytes!("../../../gfx/pointers.png"));
    POINTERS.square(16, 1, 0)
}

fn glyph(character: char) -> Vec<(i32, i32)> {
    inked(&picture(|canvas| canvas.text(Point::new(0, 1), &character.to_string(), Pen::BLACK)), Rect::new(0, 0, 8, 9))
}

#[test]
fn a_canvas_within_another_moves_the_origin_and_keeps_both_clips() {
    let frame = picture(|canvas| {
        canvas.within(Rect::new(10, 20, 4, 4)).within(Rect::new(2, 3, 50, 50)).fill(SCREEN.inset(-9, -9), Pen::RED);
    });
    assert_eq!(inked(&frame, SCREEN), [(12, 23), (13, 23)]);
}

#[test]
fn an_outline_leaves_the_inside_alone() {
    let frame = picture(|canvas| canvas.outline(Rect::new(1, 1, 3, 3), Pen::BLACK));
    assert_eq!(inked(&frame, SCREEN), [(1, 1), (2, 1), (3, 1), (1, 2), (3, 2), (1, 3), (2, 3), (3, 3)]);
}

#[test]
fn a_pattern_is_asked_in_the_coordinates_of_its_canvas() {
    let frame = picture(|canvas| {
        canvas.within(Rect::new(-1, 10, 9, 9)).pattern(Rect::new(0, 1, 5, 5), Pen::BLACK, |x, y| (x, y) == (3, 2));
    });
    assert_eq!(inked(&frame, SCREEN), [(2, 12)]);
}

#[test]
fn the_complement_swaps_grey_with_blue_and_black_with_white() {
    let frame = picture(|canvas| {
        canvas.plot(Point::new(1, 0), Pen::BLACK);
        canvas.complement(Rect::new(0, 0, 2, 1));
    });
    assert_eq!([0, 1, 2].map(|x| frame.pen_at(Point::new(x, 0))), [Pen::BLUE, Pen::WHITE, Pen::GREY]);
}

#[test]
fn a_flash_changes_the_background_colour_alone() {
    let mut frame = picture(|canvas| canvas.plot(Point::new(1, 0), Pen::BLUE));
    assert!(Raster::of(&frame).pixels().starts_with(&[0xAAAAAA, 0x6688BB]));
    frame.flash();
    assert!(Raster::of(&frame).pixels().starts_with(&[0xFF8833, 0x6688BB]));
}

#[test]
fn a_screenshot_holds_the_screen() {
    let png = Raster::of(&picture(|canvas| canvas.plot(Point::new(319, 255), Pen::NAVY))).to_png();
    let image = ::image::load_from_memory(&png).unwrap().into_rgb8();
    assert_eq!((image.dimensions(), image.get_pixel(319, 255).0), ((320, 256), [0x00, 0x44, 0xDD]));
}

#[test]
fn a_colour_beside_the_palette_gets_the_nearest_pen() {
    assert_eq!(Pen::nearest([0x60, 0x80, 0xB0], &Palette::STANDARD), Pen::BLUE);
}

#[test]
fn every_printable_character_has_a_glyph_of_its_own() {
    // The Croatian Đ has the same shape as the Icelandic Ð.
    let letters = ('!'..='~').chain('¡'..='ſ').filter(|&letter| letter != 'Đ');
    assert!(all_differ(letters.chain([' ', '…', '€', '□']).map(glyph)));
}

#[test]
fn characters_beyond_the_font_are_all_the_same_box() {
    assert_eq!(['\n', '\u{85}', '語'].map(glyph), ['□'; 3].map(glyph));
}

#[test]
fn every_greek_and_cyrillic_letter_differs_from_the_rest_of_its_alphabet() {
    let greek = ('Ά'..='ώ').filter(|letter| letter.is_alphabetic()).collect::<Vec<_>>();
    for alphabet in [greek, ('Ѐ'..='џ').chain(['Ґ', 'ґ']).collect()] {
        assert!(all_differ(alphabet.into_iter().chain([' ', '□']).map(glyph)));
    }
}

#[test]
fn each_pointer_covers_its_hot_spot_with_its_top_row() {
    for pointer in [Pointer::Arrow, Pointer::Busy] {
        let mut raster = Raster::of(&Framebuffer::new(Mode::HIRES));
        pointer.paint(&mut raster, Point::new(50, 60), None);
        let (above, rest) = raster.pixels().split_at(60 * 640);
        assert!(above.iter().all(|&pixel| pixel == 0xAA_AAAA) && !rest[100..102].contains(&0xAA_AAAA), "{pointer:?}");
    }
}

#[test]
fn a_clipped_sprite_shows_the_same_pixels_as_a_whole_one() {
    let whole = picture(|canvas| canvas.sprite(Point::new(10, 10), &stopwatch()));
    let window = Rect::new(13, 14, 7, 6);
    let clipped = picture(|canvas| canvas.within(window).image(Point::new(-3, -4), &stopwatch().to_image()));
    let pixels = inked(&clipped, SCREEN);
    assert_eq!(pixels, inked(&whole, window));
    assert!(pixels.iter().all(|&(x, y)| clipped.pen_at(Point::new(x, y)) == whole.pen_at(Point::new(x, y))));
}

#[test]
fn a_grid_finds_the_cell_under_a_point() {
    let grid = Grid::new(Point::new(5, 7), 13, 16);
    let cell = Cell { column: 15, row: 2 };
    assert_eq!(grid.cell_rect(cell), Rect::new(200, 33, 13, 13));
    assert_eq!(grid.cell_at(Point::new(212, 45)), Some(cell));
    assert_eq!([Point::new(213, 45), Point::new(4, 7)].map(|point| grid.cell_at(point)), [None, None]);
    assert!(grid.contains(cell) && !grid.contains(Cell { column: 16, row: 0 }));
}

fn any_rect() -> impl Strategy<Value = Rect> {
    let number = || prop_oneof![4 => -40..360, 1 => Just(i32::MIN), 1 => Just(i32::MAX), 1 => any::<i32>()];
    (number(), number(), number(), number()).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn nothing_is_drawn_outside_the_canvas(window in any_rect(), area in any_rect()) {
        let mut frame = picture(|canvas| {
            let mut canvas = canvas.within(window);
            canvas.fill(area, Pen::RED);
            canvas.outline(area, Pen::BLACK);
            canvas.pattern(area, Pen::NAVY, |x, y| x < y);
            canvas.complement(area);
            canvas.text(area.origin(), "Malefiz", Pen::BLACK);
            canvas.sprite(area.origin(), &stopwatch());
        });
        frame.canvas().fill(window, Pen::GREY);
        prop_assert_eq!(frame, Framebuffer::new(Mode::LORES));
    }
}
