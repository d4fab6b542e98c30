//! Strateq on the screen.

pub mod art;
