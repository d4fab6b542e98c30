//! Helpers for the interpreter's tests, which run programs with a small host and check what they print.

mod expressions;
mod files;
mod limits;
mod statements;

use super::{Form, Halt, Host, Interface, Program, Service};

/// A host that records printed lines. It provides a variable `GIVEN`, an array `GRID(1,2)`, a function `TWICE`, a
/// procedure `GIVE` and a subroutine `FINISH`.
#[derive(Default)]
struct Recorder {
    lines: Vec<String>,
    draws: u32,
}

fn interface() -> Interface {
    let service = |form, name, arguments| Service { form, name, arguments, steps: 0 };
    Interface {
        globals: vec![("GIVEN", &[]), ("GRID", &[2, 3])],
        services: vec![
            service(Form::Function, "TWICE", 1),
            service(Form::Procedure, "GIVE", 1),
            service(Form::Subroutine, "FINISH", 0),
        ],
    }
}

impl Host for Recorder {
    fn begin(&mut self, globals: &mut [i32]) {
        globals.copy_from_slice(&[7, 0, 1, 2, 10, 11, 12]);
    }

    fn serve(&mut self, service: usize, arguments: &[i32], globals: &mut [i32]) -> Result<i32, Halt> {
        match service {
            0 => Ok(arguments[0].wrapping_mul(2)),
            1 => Ok(std::mem::replace(&mut globals[0], arguments[0])),
            _ => Err(Halt::Done),
        }
    }

    fn end(&mut self) -> Halt {
        Halt::Done
    }

    fn print(&mut self, line: &str) {
        self.lines.push(line.into());
    }

    /// Returns consecutive numbers, so that tests are predictable.
    fn random(&mut self, highest: u32) -> u32 {
        self.draws = self.draws.wrapping_add(1);
        self.draws % (highest + 1)
    }

    fn randomize(&mut self, seed: i32) {
        self.draws = seed.cast_unsigned();
    }

    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Runs a program and returns its output lines, trimmed and joined by `|`. In `source`, `|` is a line break too.
fn outcome(source: &str) -> Result<String, super::Error> {
    let mut host = Recorder::default();
    Program::compile(&source.replace('|', "\n"), &interface())?.run(&mut host, 200_000)?;
    Ok(host.lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join("|"))
}

#[track_caller]
fn prints(source: &str, expected: &str) {
    assert_eq!(outcome(source).as_deref(), Ok(expected), "{source}");
}

/// Asserts that each expression prints as the expected text.
#[track_caller]
fn equal(cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        prints(&format!("Print {expression}"), expected);
    }
}

#[track_caller]
fn fails(source: &str, line: usize, cause: &str) {
    let error = outcome(source).expect_err(source);
    assert!(error.line == line && error.cause.contains(cause), "{source:.200}: {error}");
}
