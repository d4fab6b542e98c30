//! The `barricadewb` command line.

use super::outcome::Failure;

#[derive(clap::Parser)]
#[command(name = "barricadewb", version)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        Err(Failure::Usage("no command was given".into()))
    }
}
