//! Fitting the screen into a window, enlarged by a whole number.

use crate::graphics::{Framebuffer, HEIGHT, Point, WIDTH};

/// Where the picture lies in a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit {
    pub scale: i32,
    /// The picture's top left; negative in a window that is too small for it.
    origin: Point,
    window: (usize, usize),
}

impl Fit {
    pub fn of(window: (usize, usize)) -> Fit {
        let (width, height) = (window.0 as i32, window.1 as i32);
        let scale = (width / WIDTH).min(height / HEIGHT).max(1);
        Fit { scale, origin: Point::new((width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2), window }
    }

    pub fn to_screen(self, in_window: Point) -> Point {
        let offset = in_window - self.origin;
        Point::new(offset.x.div_euclid(self.scale), offset.y.div_euclid(self.scale))
    }
}

/// The enlarged frame, as minifb takes it.
#[derive(Default)]
pub struct Picture {
    pixels: Vec<u32>,
    source: Option<(Framebuffer, usize)>,
}

impl Picture {
    /// Says whether the picture has changed.
    pub fn update(&mut self, frame: &Framebuffer, scale: i32) -> bool {
        let scale = scale as usize;
        if self.source.as_ref().is_some_and(|(old, old_scale)| old == frame && *old_scale == scale) {
            return false;
        }
        self.source = Some((frame.clone(), scale));
        let width = WIDTH as usize * scale;
        self.pixels.resize(width * HEIGHT as usize * scale, 0);
        let mut colours = frame.colours();
        for band in self.pixels.chunks_exact_mut(width * scale) {
            let (first, copies) = band.split_at_mut(width);
            first.chunks_exact_mut(scale).zip(&mut colours).for_each(|(run, colour)| run.fill(colour));
            copies.chunks_exact_mut(width).for_each(|row| row.copy_from_slice(first));
        }
        true
    }

    /// With its width and height.
    pub fn pixels(&self) -> (&[u32], usize, usize) {
        let scale = self.source.as_ref().map_or(0, |(_, scale)| *scale);
        (&self.pixels, WIDTH as usize * scale, HEIGHT as usize * scale)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graphics::{Mode, Pen};

    #[test]
    fn the_pointer_maps_to_the_pixel_under_it_in_any_window() {
        let fit = Fit::of((1401, 803));
        assert_eq!(fit.scale, 3);
        assert_eq!(fit.to_screen(Point::new(220, 17)), Point::new(0, 0));
        assert_eq!(fit.to_screen(Point::new(219, 19)), Point::new(-1, 0));
        assert_eq!(Fit::of((0, 0)).to_screen(Point::new(0, 0)), Point::new(160, 128));
    }

    #[test]
    fn a_pixel_becomes_a_square_and_an_unchanged_frame_is_not_enlarged_again() {
        let (mut frame, mut picture) = (Framebuffer::new(Mode::LORES), Picture::default());
        frame.canvas().plot(Point::new(1, 1), Pen::WHITE);
        assert!(picture.update(&frame, 2));
        let white: Vec<usize> = (0..picture.pixels.len()).filter(|&at| picture.pixels[at] == 0xFF_FF_FF).collect();
        assert_eq!(white, [1282, 1283, 1922, 1923]);
        assert!(!picture.update(&frame, 2));
    }
}
