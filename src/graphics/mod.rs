//! A PAL screen in software: rows of pens, a 12-bit palette, a font and sprites. Nothing here knows a gadget.
//!
//! Everything is drawn through a [`Canvas`], which clips, so no coordinate is out of range.

mod canvas;
mod font;
mod framebuffer;
mod geometry;
mod palette;
mod pointer;
mod sprite;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use canvas::Canvas;
pub use framebuffer::{Framebuffer, HEIGHT, Mode, SCREEN, WIDTH};
pub use geometry::{Cell, Grid, Point, Rect};
pub use palette::{Palette, Pen};
pub use pointer::Pointer;
pub use sprite::{Sheet, Sprite};
