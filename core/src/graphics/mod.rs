//! A software model of a PAL Amiga's screen: indexed pixels, a 12-bit palette, a font and sprites, but no gadgets.
//!
//! Everything is drawn through a [`Canvas`], which clips, so no coordinate is out of range.

mod canvas;
mod font;
mod framebuffer;
mod geometry;
mod image;
mod monitor;
mod palette;
mod png;
mod pointer;
mod raster;
mod sprite;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

pub use canvas::Canvas;
pub use framebuffer::{Framebuffer, Mode};
pub use geometry::{Cell, Grid, HEIGHT, Point, Rect, SCREEN, WIDTH};
pub use image::Image;
pub use monitor::Monitor;
pub use palette::{Colour, Palette, Pen};
pub use png::RgbaPicture;
pub use pointer::{OwnPointer, Pointer};
pub use raster::Raster;
pub use sprite::{Sheet, Sprite};
