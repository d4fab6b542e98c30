//! Scaling and positioning the picture in the window.

use crate::graphics::{HEIGHT, Monitor, Point, Raster, Rect, WIDTH};

/// The position of the picture in a window, and how it is enlarged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit {
    monitor: Monitor,
    place: Rect,
    window: (usize, usize),
}

impl Fit {
    pub fn of(window: (usize, usize), monitor: Monitor) -> Fit {
        Fit { monitor, place: monitor.fit(window), window }
    }

    /// Returns the integer scale of a sharp picture in this window, or `None` if none fits, as in a minimised window.
    pub fn scale(self) -> Option<i32> {
        let has_room = self.window.0 >= WIDTH as usize && self.window.1 >= HEIGHT as usize;
        has_room.then(|| Monitor::Sharp.fit(self.window).w / WIDTH)
    }

    /// Returns the size that covers both the window and the picture.
    fn covered(self) -> (usize, usize) {
        (self.window.0.max(self.place.w as usize), self.window.1.max(self.place.h as usize))
    }

    pub fn to_screen(self, in_window: Point) -> Point {
        let Point { x, y } = in_window - self.place.origin();
        Point::new(x.saturating_mul(WIDTH).div_euclid(self.place.w), y.saturating_mul(HEIGHT).div_euclid(self.place.h))
    }
}

/// The enlarged frame, in minifb's pixel format.
#[derive(Default)]
pub struct Picture {
    pixels: Vec<u32>,
    source: Raster,
    fit: Option<Fit>,
    /// A buffer for the whole window, if the margins are drawn here rather than by minifb.
    with_margins: Option<Vec<u32>>,
}

impl Picture {
    pub fn new(draws_margins: bool) -> Picture {
        Picture { with_margins: draws_margins.then(Vec::new), ..Picture::default() }
    }

    /// Enlarges the frame if it or the fit has changed, and returns whether it did.
    pub fn update(&mut self, raster: &Raster, fit: Fit) -> bool {
        if self.fit == Some(fit) && self.source == *raster {
            return false;
        }
        (self.source, self.fit) = (raster.clone(), Some(fit));
        fit.monitor.show(raster, fit.place, &mut self.pixels);
        if let Some(whole) = &mut self.with_margins {
            let (Rect { x, y, w, .. }, (width, height)) = (fit.place, fit.covered());
            whole.clear();
            whole.resize(width * height, fit.monitor.surround(raster));
            for (row, picture) in whole.chunks_mut(width).skip(y.max(0) as usize).zip(self.pixels.chunks(w as usize)) {
                row[x.max(0) as usize..][..picture.len()].copy_from_slice(picture);
            }
        }
        true
    }

    /// Returns the pixels, the width and the height.
    pub fn pixels(&self) -> (&[u32], usize, usize) {
        match (&self.with_margins, self.fit) {
            (Some(whole), Some(fit)) => (whole, fit.covered().0, fit.covered().1),
            (None, Some(fit)) => (&self.pixels, fit.place.w as usize, fit.place.h as usize),
            (_, None) => (&[], 0, 0),
        }
    }

    /// Returns the red, green and blue values for the margins around the picture.
    pub fn surround(&self) -> [u8; 3] {
        let [_, colour @ ..] = self.fit.map_or(0, |fit| fit.monitor.surround(&self.source)).to_be_bytes();
        colour
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graphics::{Framebuffer, Mode};

    #[test]
    fn the_pointer_maps_to_the_pixel_under_it_in_any_window() {
        let fit = Fit::of((1401, 803), Monitor::Sharp);
        assert_eq!(fit.scale(), Some(3));
        assert_eq!(fit.to_screen(Point::new(220, 17)), Point::new(0, 0));
        assert_eq!(fit.to_screen(Point::new(219, 19)), Point::new(-1, 0));
        assert_eq!(Fit::of((0, 0), Monitor::Sharp).to_screen(Point::new(0, 0)), Point::new(160, 128));
        assert_eq!(Fit::of((1920, 1080), Monitor::Pal).to_screen(Point::new(1661, 1079)), Point::new(319, 255));
    }

    #[test]
    fn a_minimised_window_has_no_scale_to_remember() {
        assert_eq!(
            [(0, 0), (1, 1), (320, 256)].map(|size| Fit::of(size, Monitor::Sharp).scale()),
            [None, None, Some(1)]
        );
    }

    #[test]
    fn a_picture_that_draws_its_margins_covers_the_window_and_lies_in_its_middle() {
        let (mut frame, mut picture) = (Framebuffer::new(Mode::LORES), Picture::new(true));
        frame.canvas().fill(crate::graphics::SCREEN, crate::graphics::Pen::WHITE);
        for (window, size, first) in [((330, 260), (330, 260), 2 * 330 + 5), ((0, 300), (320, 300), 22 * 320)] {
            picture.update(&Raster::of(&frame), Fit::of(window, Monitor::Sharp));
            let (pixels, width, height) = picture.pixels();
            assert_eq!(((width, height), pixels.iter().position(|&pixel| pixel == 0xFF_FFFF)), (size, Some(first)));
            assert_eq!(pixels.iter().filter(|&&pixel| pixel == 0xAA_AAAA).count(), width * height - 320 * 256);
        }
    }

    #[test]
    fn an_unchanged_frame_is_not_enlarged_again() {
        let (raster, mut picture) = (Raster::of(&Framebuffer::new(Mode::LORES)), Picture::default());
        let monitors = [Monitor::Sharp, Monitor::Sharp, Monitor::Pal];
        assert_eq!(monitors.map(|monitor| picture.update(&raster, Fit::of((640, 512), monitor))), [true, false, true]);
    }
}
