//! Scripted play through the real loop, for tests.

use serde_json::Value;

use super::script;
use crate::engine::{Engine, Input, Program, Timing};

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

    /// Runs script lines as a user would who waits for the disk after each, which matters with [`Timing::Background`].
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
