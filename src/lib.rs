//! BarricadeWB and Strateq, two Amiga board games, in a Workbench 2.0 window.
//!
//! The library's whole interface is its two programs, [`barricadewb`] and [`strateq()`], and a [`kit`] for writing
//! computer players.

mod arena;
mod audio;
mod barricade;
mod cli;
mod engine;
mod files;
mod intuition;
#[warn(missing_docs)]
pub mod kit;
mod net;
mod platform;
mod play;
mod protocol;
mod strateq;
mod workbench;

use std::process::ExitCode;

use barricadewb_core::{amos, game, graphics};
use clap::Parser;

/// The games that both programs show on their Workbench.
static APPLICATIONS: [workbench::Application; 2] = [barricade::cli::APPLICATION, strateq::cli::APPLICATION];

/// Runs the `barricadewb` program on this process's arguments.
pub fn barricadewb() -> ExitCode {
    cli::outcome::exit("barricadewb", barricade::cli::Arguments::parse().run(&APPLICATIONS))
}

/// Runs the `strateq` program on this process's arguments.
pub fn strateq() -> ExitCode {
    cli::outcome::exit("strateq", strateq::cli::Arguments::parse().run(&APPLICATIONS))
}

/// The private items that the programs in `tools/` use. They are not part of the interface, and may change freely.
#[doc(hidden)]
pub mod internals {
    pub use crate::engine::{Engine, Input, Program, Timing};
    pub use crate::graphics::Monitor;
    pub use crate::intuition::Event;
    pub use crate::platform::script::run as run_script;
    pub use crate::play::{Lineup, Play, Startup};

    /// The parsers that the fuzz targets test, other than those of one game.
    pub mod parsers {
        pub use crate::arena::Sprt;
        pub use crate::files::decode;
        pub use crate::files::volume::{Place, find};
        pub use crate::net::parsers::*;
        pub use crate::platform::script::command::Command;
        pub use crate::protocol::{command_words, read_request, request};
        pub use crate::workbench::parsers::*;
    }

    /// Returns a Workbench that has both games on it and no data folder.
    pub fn workbench(disks: &[std::path::PathBuf]) -> Option<impl Program + use<>> {
        let surroundings = crate::workbench::Surroundings { home: None, is_scripted: true };
        crate::workbench::Workbench::new(&crate::APPLICATIONS, surroundings, disks).ok()
    }

    pub mod amos {
        pub use crate::amos::list;
    }

    pub mod barricade {
        pub use crate::barricade::{BarricadeProgram, boards, players, rules, ui};
    }

    pub mod game {
        pub use crate::game::*;
    }

    pub mod strateq {
        pub use crate::strateq::{players, routine, rules, ruleset, ui};
    }
}
