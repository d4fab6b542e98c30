//! BarricadeWB and Strateq, two Amiga board games, in a Workbench 2.0 window.
//!
//! The library's whole interface is its two programs, [`barricadewb`] and [`strateq()`]. Other programs work with them
//! through the command line and the player protocol.

mod arena;
mod barricade;
mod cli;
mod engine;
mod files;
mod game;
mod graphics;
mod host;
mod intuition;
mod strateq;

pub use cli::{barricadewb, strateq};

/// What the trainer and the benchmarks in `tools/` reach into. It is no part of the interface, and changes freely.
#[doc(hidden)]
pub mod internals {
    pub use crate::engine::{Engine, Lineup, Lobby, Options};
    pub use crate::host::script::run as run_script;
    pub use crate::intuition::Event;

    pub mod barricade {
        pub use crate::barricade::*;
    }
    pub mod game {
        pub use crate::game::*;
    }
    pub mod strateq {
        pub use crate::strateq::{rules, table, ui};
    }
}
