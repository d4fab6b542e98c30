//! Scripted play through the real loop, for tests.

use serde_json::Value;

use super::script;
use crate::engine::{Engine, Lobby, Options};

pub struct Driver<L: Lobby> {
    pub engine: Engine<L>,
}

impl<L: Lobby> Driver<L> {
    pub fn new(lobby: L, options: Options<L::Rules>) -> Self {
        Driver { engine: Engine::new(lobby, options) }
    }

    /// Runs script lines, which `; ` may separate, and returns the status after them.
    #[track_caller]
    pub fn run(&mut self, lines: &str) -> Value {
        script::run(&mut self.engine, lines.replace("; ", "\n").as_bytes(), std::io::sink()).unwrap();
        self.status()
    }

    pub fn status(&self) -> Value {
        self.engine.flush();
        self.engine.status()
    }
}
