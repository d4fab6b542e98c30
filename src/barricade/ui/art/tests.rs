//! Tests that Barricade's pictures have the right size and can be told apart.

use super::*;
use crate::barricade::rules::testing::layout;
use crate::barricade::rules::{Layout, Tile};
use crate::game::{Die, Random, Seat};
use crate::graphics::testing::{all_differ, brightness, inked, picture, silhouette};
use crate::graphics::{Canvas, Rect};

const AT: Point = Point::new(2, 2);

fn every_tile() -> Vec<Tile> {
    [Tile::Empty, Tile::Stone, Tile::Wall, Tile::Exit].into_iter().chain(Seat::ALL.map(Tile::Start)).collect()
}

/// Returns random layouts that range from no walls to nothing but walls.
fn random_layouts() -> impl Iterator<Item = Layout> {
    let (mut dice, tiles) = (Random::new(1), every_tile());
    [0, 40, 70, 90, 97, 100].into_iter().map(move |percent| {
        Layout([(); 256].map(|()| if dice.below(100) < percent { Tile::Wall } else { tiles[dice.below(tiles.len())] }))
    })
}

#[test]
fn the_ground_covers_its_square_and_nothing_else() {
    for layout in random_layouts() {
        let pixels = silhouette(|canvas| ground(canvas, AT, &layout));
        assert_eq!((pixels.len(), pixels[0], pixels[pixels.len() - 1]), (208 * 208, (2, 2), (209, 209)));
    }
}

#[test]
fn every_path_is_brighter_than_every_wall() {
    for layout in random_layouts() {
        let frame = picture(|canvas| ground(canvas, Point::default(), &layout));
        for field in Field::all() {
            let grey = brightness(&frame, Rect::new(0, 0, FIELD, FIELD).offset(corner(field, FIELD)));
            assert!(if layout[field] == Tile::Wall { grey < 90 } else { grey > 110 }, "{field} is {grey}");
        }
    }
}

#[test]
fn stones_are_in_the_miniature_but_not_in_the_ground() {
    let layouts = [layout(&["1+*"]), layout(&["1 *"])];
    assert!(!all_differ(layouts.iter().map(|layout| picture(|canvas| ground(canvas, AT, layout)))));
    assert!(all_differ(layouts.iter().map(|layout| picture(|canvas| miniature(canvas, AT, layout)))));
}

#[test]
fn every_tile_has_a_picture_of_its_own_in_both_sizes() {
    assert!(all_differ(every_tile().into_iter().map(|kind| picture(|canvas| tile(canvas, AT, kind)))));
    let boards = every_tile().into_iter().map(|kind| Layout([kind; 256]));
    assert!(all_differ(boards.map(|layout| picture(|canvas| miniature(canvas, AT, &layout)))));
}

#[test]
fn seats_differ_in_shape() {
    for draw in [pawn, |canvas: &mut Canvas, at, seat| canvas.sprite(at, &token(seat))] {
        assert!(all_differ(Seat::ALL.map(|seat| silhouette(|canvas| draw(canvas, AT, seat)))));
    }
}

#[test]
fn marks_differ_in_shape_and_leave_most_of_a_pawn_visible() {
    let body = silhouette(|canvas| pawn(canvas, AT, Seat::ALL[0]));
    for seat in Seat::ALL {
        let marks = [Mark::Left, Mark::Arrived, Mark::Footstep, Mark::StonePut, Mark::Movable].map(|mark| mark(seat));
        let targets = [Landing::Plain, Landing::OneOfMany, Landing::Pawn, Landing::Stone, Landing::Exit];
        let marks = marks.into_iter().chain(targets.map(|landing| Mark::Target(seat, landing)));
        let marks = marks.chain([Mark::Chosen, Mark::Hint, Mark::Hit]);
        let shapes: Vec<_> = marks.map(|kind| silhouette(|canvas| mark(canvas, AT, kind))).collect();
        assert!(all_differ(&shapes));
        // These marks are never drawn over a pawn.
        let elsewhere = [Landing::Plain, Landing::OneOfMany, Landing::Stone, Landing::Exit]
            .map(|landing| silhouette(|canvas| mark(canvas, AT, Mark::Target(seat, landing))));
        for shape in shapes.into_iter().filter(|shape| !elsewhere.contains(shape)) {
            let hidden = shape.iter().filter(|pixel| body.contains(pixel)).count();
            assert!(!shape.is_empty() && hidden < body.len() / 2);
        }
    }
}

#[test]
fn every_count_has_its_own_badge_inside_the_field() {
    let badges: Vec<_> = (1..=8).map(|n| picture(|canvas| count(canvas, AT, n))).collect();
    assert!(all_differ(&badges));
    let field = Rect::new(AT.x, AT.y, FIELD, FIELD);
    assert!(badges.iter().all(|badge| inked(badge, field) == inked(badge, field.inset(-9, -9))));
}

#[test]
fn a_higher_roll_has_more_pips() {
    let face = |roll| brightness(&picture(|canvas| die(canvas, AT, roll)), Rect::new(AT.x, AT.y, DIE, DIE));
    assert!(Die::ALL.map(face).is_sorted_by(|fewer, more| fewer > more));
}

#[test]
fn the_die_tumbles_for_ever() {
    let poses = [0, 2, 4, 6, u32::MAX].map(|frame| silhouette(|canvas| tumbling_die(canvas, AT, frame)));
    assert!(all_differ(&poses) && poses.iter().all(|pose| !pose.is_empty()));
}

#[test]
fn each_seat_has_rings_of_its_own_colour() {
    for seat in Seat::ALL {
        let ring = picture(|canvas| mark(canvas, AT, Mark::Target(seat, Landing::Plain)));
        let has = |other| {
            inked(&ring, Rect::new(0, 0, 20, 20)).iter().any(|&(x, y)| ring.pen_at(Point::new(x, y)) == seat_pen(other))
        };
        assert_eq!(Seat::ALL.map(has), Seat::ALL.map(|other| other == seat));
    }
}
