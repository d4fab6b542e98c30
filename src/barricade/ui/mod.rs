//! Barricade on the screen.

pub mod art;
