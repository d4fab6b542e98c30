//! Running the programs, and looking at what they print.

use std::time::Duration;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::Value;

pub const BARRICADEWB: &str = env!("CARGO_BIN_EXE_barricadewb");
pub const STRATEQ: &str = env!("CARGO_BIN_EXE_strateq");

/// No test comes near this unless something hangs.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// `barricadewb` with these space-separated arguments, in the project's folder. Double quotes keep a path whole.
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

pub trait Printed {
    fn out(&self) -> String;

    fn err(&self) -> String;

    fn json(&self) -> Value {
        serde_json::from_str(&self.out()).unwrap()
    }

    /// Asserts that standard error has these words.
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
