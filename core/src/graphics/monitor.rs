//! Scales the raster to fit a window, either sharply or in imitation of a PAL monitor.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};

use super::{HEIGHT, Raster, Rect, WIDTH};

/// The width of a lores pixel on a PAL monitor, relative to its height.
const PAL_ASPECT: f32 = 1.04;
/// How much darker the gap between two scanlines is than a line's centre, if the window is large enough to show it.
const SCANLINE_DEPTH: f32 = 0.42;
/// The fraction of a lores pixel over which the beam changes from one colour to the next.
const RISE: f32 = 0.45;

/// The way in which the picture is scaled to the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Monitor {
    /// Square pixels, enlarged by an integer factor.
    #[default]
    Sharp,
    /// Scanlines and PAL's aspect ratio, as large as the window allows.
    Pal,
}

/// The blend for one output pixel or row: the weights, in 256ths, of the source at index `first` and of the next one.
#[derive(Clone, Copy)]
struct Mix {
    first: usize,
    weights: [u16; 2],
}

impl Mix {
    /// Returns the blend at `place`, measured in source pixels or rows, of which there are `count`. `blur` is the width
    /// of the transition between neighbours, in the same unit.
    fn at(place: f32, blur: f32, count: usize, brightness: f32) -> Mix {
        let first = ((place - 0.5).max(0.0) as usize).min(count - 2);
        let second = ((place - (first + 1) as f32) / blur + 0.5).clamp(0.0, 1.0);
        let [whole, second] = [brightness, brightness * second].map(|weight| (256.0 * weight).round() as u16);
        Mix { first, weights: [whole - second, second] }
    }

    fn pixel(self, row: &[u32]) -> u32 {
        let ([a, b], [of_a, of_b]) = ([row[self.first], row[self.first + 1]], self.weights.map(u32::from));
        let channels = |mask: u32| ((a & mask) * of_a + (b & mask) * of_b) >> 8 & mask;
        channels(0xFF_00FF) | channels(0xFF00)
    }

    /// Blends two rows. It works byte by byte, which lets the compiler vectorise the loop.
    fn row(self, [a, b]: &[Vec<u32>; 2], into: &mut [u32]) {
        let ([a, b], [of_a, of_b]) = ([a, b].map(|row| bytemuck::cast_slice::<u32, u8>(row)), self.weights);
        for ((byte, &a), &b) in bytemuck::cast_slice_mut::<u32, u8>(into).iter_mut().zip(a).zip(b) {
            *byte = ((u16::from(a) * of_a + u16::from(b) * of_b) >> 8) as u8;
        }
    }
}

impl Monitor {
    /// Returns the picture's rectangle in a window of this size. It overhangs a window smaller than a lores screen.
    pub fn fit(self, (width, height): (usize, usize)) -> Rect {
        let (across, down) = (width as f32 / WIDTH as f32, height as f32 / HEIGHT as f32);
        let (scale, aspect) = match self {
            Monitor::Sharp => (across.min(down).floor().max(1.0), 1.0),
            Monitor::Pal => ((across / PAL_ASPECT).min(down).max(1.0 / PAL_ASPECT), PAL_ASPECT),
        };
        let (w, h) = ((WIDTH as f32 * scale * aspect).round() as i32, (HEIGHT as f32 * scale).round() as i32);
        Rect::new((width as i32 - w) / 2, (height as i32 - h) / 2, w, h)
    }

    /// Returns the colour for the part of the window around the picture.
    pub fn surround(self, raster: &Raster) -> u32 {
        if self == Monitor::Sharp { raster.border() } else { 0 }
    }

    /// Scales `raster` to the size of `place`, and writes the result to `pixels`.
    pub fn show(self, raster: &Raster, place: Rect, pixels: &mut Vec<u32>) {
        let (width, height) = (place.w as usize, place.h as usize);
        pixels.resize(width * height, 0);
        // `Sharp` blends only an output pixel that straddles two source pixels.
        let step = raster.width() as f32 / width as f32;
        let rise = if self == Monitor::Pal { RISE * (raster.width() as f32 / WIDTH as f32) } else { 0.0 };
        let columns: Vec<Mix> =
            (0..width).map(|x| Mix::at((x as f32 + 0.5) * step, step.max(rise), raster.width(), 1.0)).collect();
        let widen = |y: usize, into: &mut [u32]| {
            let row = &raster.pixels()[y * raster.width()..][..raster.width()];
            into.iter_mut().zip(&columns).for_each(|(pixel, mix)| *pixel = mix.pixel(row));
        };
        match self {
            Monitor::Sharp => {
                for (y, band) in pixels.chunks_exact_mut(width * (height / HEIGHT as usize)).enumerate() {
                    let (first, copies) = band.split_at_mut(width);
                    widen(y, first);
                    copies.chunks_exact_mut(width).for_each(|row| row.copy_from_slice(first));
                }
            }
            Monitor::Pal => scan(widen, width, pixels),
        }
    }
}

fn scan(widen: impl Fn(usize, &mut [u32]), width: usize, pixels: &mut [u32]) {
    let step = HEIGHT as f32 / (pixels.len() / width) as f32;
    // Fade out the scanlines below three output rows per line, where they would only cause a moiré pattern.
    let depth = SCANLINE_DEPTH * ((1.0 / step - 1.5) / 1.5).clamp(0.0, 1.0);
    let (mut lines, mut widened) = ([vec![0; width], vec![0; width]], None);
    for (y, row) in pixels.chunks_exact_mut(width).enumerate() {
        let place = (y as f32 + 0.5) * step;
        let gap = (0.5 + 0.5 * (TAU * (place + 0.5 * step)).cos()).powf(1.5);
        let mix = Mix::at(place, step.max(0.25), HEIGHT as usize, 1.0 - depth * gap);
        if widened != Some(mix.first) {
            if widened.is_some_and(|line| line + 1 == mix.first) {
                lines.swap(0, 1);
            } else {
                widen(mix.first, &mut lines[0]);
            }
            widen(mix.first + 1, &mut lines[1]);
            widened = Some(mix.first);
        }
        mix.row(&lines, row);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graphics::{Framebuffer, Mode, Pen, Point};

    fn shown(monitor: Monitor, mode: Mode, window: (usize, usize)) -> Vec<u32> {
        let (mut screen, mut pixels) = (Framebuffer::new(mode), Vec::new());
        screen.canvas().fill(mode.bounds(), Pen::BLACK);
        screen.canvas().plot(Point::new(1, 1), Pen::WHITE);
        screen.canvas().fill(Rect::new(100, 0, 10, HEIGHT), Pen::WHITE);
        monitor.show(&Raster::of(&screen), monitor.fit(window), &mut pixels);
        pixels
    }

    #[test]
    fn a_sharp_lores_pixel_is_a_square_at_every_scale() {
        for scale in 1..=7 {
            let pixels = shown(Monitor::Sharp, Mode::LORES, (320 * scale + 9, 256 * scale + 200));
            assert!(pixels.iter().all(|pixel| [0, 0xFF_FFFF].contains(pixel)));
            assert_eq!(pixels.iter().filter(|&&pixel| pixel != 0).count(), scale * scale * 2561);
        }
    }

    #[test]
    fn of_a_hires_pixel_only_the_straddling_edge_is_blended() {
        assert_eq!(shown(Monitor::Sharp, Mode::HIRES, (960, 768))[3 * 960..][..4], [0, 0x7F_7F7F, 0xFF_FFFF, 0]);
        assert_eq!(shown(Monitor::Sharp, Mode::HIRES, (640, 512))[2 * 640..][..3], [0, 0xFF_FFFF, 0]);
    }

    #[test]
    fn a_pal_picture_fills_the_window_in_its_true_shape_and_has_256_lines() {
        assert_eq!(Monitor::Pal.fit((1920, 1080)), Rect::new(258, 0, 1404, 1080));
        assert_eq!(Monitor::Pal.fit((650, 900)), Rect::new(0, 200, 650, 500));
        let pixels = shown(Monitor::Pal, Mode::LORES, (1920, 1080));
        let column: Vec<bool> = pixels.chunks(1404).map(|row| row[460] & 0xFF > 225).collect();
        assert_eq!(column.chunk_by(|a, b| a == b).filter(|run| run[0]).count(), 256);
    }

    #[test]
    fn no_window_is_too_small() {
        for monitor in [Monitor::Sharp, Monitor::Pal] {
            assert!(shown(monitor, Mode::HIRES, (0, 0)).contains(&0xFF_FFFF));
        }
    }
}
