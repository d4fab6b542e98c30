//! Scripted play through the real loop, for tests.

use serde_json::Value;

use super::script;
use crate::engine::{Engine, Program, Timing};

pub struct Driver {
    pub engine: Engine,
}

impl Driver {
    pub fn new(program: impl Program) -> Self {
        Driver { engine: Engine::new(program, Timing::Inline) }
    }

    /// Runs script lines, which `; ` may separate, and returns the status after them.
    #[track_caller]
    pub fn run(&mut self, lines: &str) -> Value {
        script::run(&mut self.engine, lines.replace("; ", "\n").as_bytes(), std::io::sink()).unwrap();
        self.status()
    }

    pub fn status(&mut self) -> Value {
        self.engine.status()
    }
}
