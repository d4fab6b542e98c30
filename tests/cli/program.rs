//! Helpers that run the programs and inspect their output.

use std::time::Duration;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::Value;

pub const BARRICADEWB: &str = env!("CARGO_BIN_EXE_barricadewb");
pub const STRATEQ: &str = env!("CARGO_BIN_EXE_strateq");

/// The timeout for a run, which no test comes near unless something hangs.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Returns a command that runs `barricadewb` in the project's folder. `arguments` is split at whitespace, except inside
/// double quotes.
pub fn barricadewb(arguments: &str) -> Command {
    run(BARRICADEWB, arguments)
}

pub fn strateq(arguments: &str) -> Command {
    run(STRATEQ, arguments)
}

fn run(program: &str, arguments: &str) -> Command {
    let mut command = Command::new(program);
    for (nth, part) in arguments.split('"').enumerate() {
        if nth % 2 == 1 {
            command.arg(part)
        } else {
            command.args(part.split_whitespace())
        };
    }
    command.timeout(PATIENCE);
    command
}

/// Access to the standard output and standard error of a finished run.
pub trait Printed {
    fn out(&self) -> String;

    fn err(&self) -> String;

    fn json(&self) -> Value {
        serde_json::from_str(&self.out()).unwrap()
    }

    /// Asserts that standard error contains `words`.
    #[track_caller]
    fn says(&self, words: &str) -> &Self {
        assert!(self.err().contains(words), "`{words}` is not in:\n{}", self.err());
        self
    }
}

impl Printed for Assert {
    fn out(&self) -> String {
        String::from_utf8_lossy(&self.get_output().stdout).into()
    }

    fn err(&self) -> String {
        String::from_utf8_lossy(&self.get_output().stderr).into()
    }
}
