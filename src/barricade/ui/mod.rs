//! Barricade on the screen.

pub mod art;
mod editor;
