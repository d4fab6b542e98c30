//! The two programs' command lines.

mod barricade;
mod barricade_lobby;
mod barricade_setup;
mod boards;
mod competition;
mod lineup;
mod outcome;
mod strateq;
mod window;

use std::process::ExitCode;

use clap::Parser;

/// Runs the `barricadewb` program on this process's arguments.
pub fn barricadewb() -> ExitCode {
    outcome::exit("barricadewb", barricade::Arguments::parse().run())
}

/// Runs the `strateq` program on this process's arguments.
pub fn strateq() -> ExitCode {
    outcome::exit("strateq", strateq::Arguments::parse().run())
}
