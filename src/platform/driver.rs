//! A test helper that runs scripts through the real engine loop.

use serde_json::Value;

use super::script;
use crate::engine::{Engine, Input, Program, Timing};

/// An engine that a test controls with script commands.
pub struct Driver {
    pub engine: Engine,
}

impl Driver {
    pub fn new(program: impl Program) -> Self {
        Driver { engine: Engine::new(program, Timing::Inline) }
    }

    /// Runs script lines, separated by newlines or `; `, and returns the engine's status afterwards.
    #[track_caller]
    pub fn run(&mut self, lines: &str) -> Value {
        script::run(&mut self.engine, lines.replace("; ", "\n").as_bytes(), std::io::sink()).unwrap();
        self.status()
    }

    /// Runs script lines and waits for the disk thread after each one. This matters with [`Timing::Background`].
    #[track_caller]
    pub fn run_patiently(&mut self, lines: &str) -> Value {
        for line in lines.split("; ") {
            self.run(line);
            self.await_disk();
        }
        self.status()
    }

    pub fn await_disk(&mut self) {
        while self.engine.is_busy() {
            std::thread::yield_now();
            self.engine.feed(Input::Wake);
        }
    }

    pub fn status(&mut self) -> Value {
        self.engine.status()
    }
}
