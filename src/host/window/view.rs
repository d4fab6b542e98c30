//! Fitting the picture into a window.

use crate::graphics::{HEIGHT, Monitor, Point, Raster, Rect, WIDTH};

/// Where the picture lies in a window, and how it is enlarged.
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

    /// How many times a sharp picture would be enlarged.
    pub fn scale(self) -> i32 {
        Monitor::Sharp.fit(self.window).w / WIDTH
    }

    pub fn to_screen(self, in_window: Point) -> Point {
        let Point { x, y } = in_window - self.place.origin();
        Point::new(x.saturating_mul(WIDTH).div_euclid(self.place.w), y.saturating_mul(HEIGHT).div_euclid(self.place.h))
    }
}

/// The enlarged frame, as minifb takes it.
#[derive(Default)]
pub struct Picture {
    pixels: Vec<u32>,
    source: Raster,
    fit: Option<Fit>,
}

impl Picture {
    /// Says whether the picture has changed.
    pub fn update(&mut self, raster: &Raster, fit: Fit) -> bool {
        if self.fit == Some(fit) && self.source == *raster {
            return false;
        }
        (self.source, self.fit) = (raster.clone(), Some(fit));
        fit.monitor.show(raster, fit.place, &mut self.pixels);
        true
    }

    /// With its width and height.
    pub fn pixels(&self) -> (&[u32], usize, usize) {
        let Rect { w, h, .. } = self.fit.map(|fit| fit.place).unwrap_or_default();
        (&self.pixels, w as usize, h as usize)
    }

    /// Red, green and blue of the window around it.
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
        assert_eq!(fit.scale(), 3);
        assert_eq!(fit.to_screen(Point::new(220, 17)), Point::new(0, 0));
        assert_eq!(fit.to_screen(Point::new(219, 19)), Point::new(-1, 0));
        assert_eq!(Fit::of((0, 0), Monitor::Sharp).to_screen(Point::new(0, 0)), Point::new(160, 128));
        assert_eq!(Fit::of((1920, 1080), Monitor::Pal).to_screen(Point::new(1661, 1079)), Point::new(319, 255));
    }

    #[test]
    fn an_unchanged_frame_is_not_enlarged_again() {
        let (raster, mut picture) = (Raster::of(&Framebuffer::new(Mode::LORES)), Picture::default());
        let monitors = [Monitor::Sharp, Monitor::Sharp, Monitor::Pal];
        assert_eq!(monitors.map(|monitor| picture.update(&raster, Fit::of((640, 512), monitor))), [true, false, true]);
    }
}
