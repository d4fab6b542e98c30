//! Prints a command's results and errors, and chooses its exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::Value;

use crate::files::{FileError, printable, printable_json};

/// The reason why a command failed, which determines the exit status.
#[derive(Debug)]
pub enum Failure {
    /// The input is bad or the work failed. The exit status is 1.
    Input(String),
    /// The command line is wrong. The exit status is 2.
    Usage(String),
    /// The failure needs no further message. The exit status is 1.
    Reported,
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Failure {
        Failure::Input(error.to_string())
    }
}

/// Prints a result, which must already be safe for a terminal. Unlike `println!`, does not panic on a closed pipe.
pub fn print(result: impl Display) -> Result<(), Failure> {
    print_to(&mut io::stdout().lock(), result)
}

pub fn print_json(result: &Value) -> Result<(), Failure> {
    print(printable_json(result))
}

/// Writes a result as one line, and flushes it.
pub fn print_to(out: &mut impl Write, result: impl Display) -> Result<(), Failure> {
    out.write_all(format!("{result}\n").as_bytes()).and_then(|()| out.flush()).map_err(unwritten)
}

/// Converts an error in writing the output to a failure. A closed pipe gets no message.
pub fn unwritten(error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::Reported,
        _ => Failure::Input(format!("cannot write the result: {error}")),
    }
}

/// Prints a message on standard error. The message must already be safe for a terminal.
pub fn remark(message: impl Display) {
    // If standard error is closed, there is nowhere to report that.
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn exit(program: &str, result: Result<(), Failure>) -> ExitCode {
    let (message, status) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::Input(message)) => (message, 1),
        Err(Failure::Usage(message)) => (message, 2),
    };
    remark(format_args!("{program}: {}", printable(&message)));
    ExitCode::from(status)
}
