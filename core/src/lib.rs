//! The parts of BarricadeWB and Strateq that work without a window: the rules, the computer players, the readers of
//! users' files, and drawing into memory.
//!
//! The programs spend nearly all their time here. This is a separate crate so that it can be optimised for speed, and
//! the rest for size. It has no stable interface.

pub mod amos;
pub mod barricade;
pub mod files;
pub mod game;
pub mod graphics;
pub mod strateq;
