//! How a command's results and failures reach the user.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::Value;

use crate::files::{FileError, printable, printable_json};

#[derive(Debug)]
pub enum Failure {
    /// Bad input or a failed job: status 1.
    Input(String),
    /// The command line is wrong: status 2.
    Usage(String),
    /// Status 1, with nothing more to say.
    Reported,
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Failure {
        Failure::Input(error.to_string())
    }
}

/// Prints a result, which must be printable already. Unlike `println!` it does not panic when the reader has gone.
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

/// Why a result did not get out.
pub fn unwritten(error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::Reported,
        _ => Failure::Input(format!("cannot write the result: {error}")),
    }
}

/// Prints a message, which must be printable already, on standard error.
pub fn remark(message: impl Display) {
    // If standard error is closed there is nobody left to tell.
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
