//! Helpers for tests that inspect what has been drawn.

use super::{Canvas, Framebuffer, Mode, Pen, Point, Rect, SCREEN};

/// Runs `draw` on a grey lores screen and returns the result.
pub fn picture(draw: impl FnOnce(&mut Canvas)) -> Framebuffer {
    let mut frame = Framebuffer::new(Mode::LORES);
    draw(&mut frame.canvas());
    frame
}

/// Returns the positions of the pixels in `area` that are not grey, in reading order.
pub fn inked(frame: &Framebuffer, area: Rect) -> Vec<(i32, i32)> {
    points(area).filter(|&point| frame.pen_at(point) != Pen::GREY).map(|point| (point.x, point.y)).collect()
}

/// Returns the positions of the pixels that `draw` paints in any pen, in reading order.
pub fn silhouette(draw: impl Fn(&mut Canvas)) -> Vec<(i32, i32)> {
    let [on_black, on_white] = [Pen::BLACK, Pen::WHITE].map(|background| {
        picture(|canvas| {
            canvas.fill(SCREEN, background);
            draw(canvas);
        })
    });
    let painted = points(SCREEN).filter(|&point| on_black.pen_at(point) == on_white.pen_at(point));
    painted.map(|point| (point.x, point.y)).collect()
}

/// Returns the mean brightness of `area` on a black and white monitor, from 0 to 255.
pub fn brightness(frame: &Framebuffer, area: Rect) -> u32 {
    let luma = |point| {
        let [_, red, green, blue] = frame.mode().palette.colour(frame.pen_at(point)).to_be_bytes().map(u32::from);
        (299 * red + 587 * green + 114 * blue) / 1000
    };
    points(area).map(luma).sum::<u32>() / (area.w * area.h) as u32
}

pub fn all_differ(pictures: impl IntoIterator<Item = impl PartialEq>) -> bool {
    let pictures: Vec<_> = pictures.into_iter().collect();
    pictures.iter().enumerate().all(|(index, picture)| !pictures[..index].contains(picture))
}

fn points(area: Rect) -> impl Iterator<Item = Point> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| Point::new(x, y)))
}
