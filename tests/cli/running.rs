//! Drives a running program by sending it script lines one at a time.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use serde_json::Value;

use crate::program::PATIENCE;

/// A program that reads its script from a pipe. Dropping this kills the program.
pub struct Running(Child, BufReader<ChildStdout>);

impl Running {
    pub fn start(program: &str, folder: &Path, arguments: &str) -> Running {
        let mut command = Command::new(program);
        command.current_dir(folder);
        Running::spawn(command, arguments)
    }

    pub fn spawn(mut command: Command, arguments: &str) -> Running {
        command.args(arguments.split(' ')).args(["--script", "-"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Running(child, output)
    }

    pub fn run(&mut self, lines: &str) -> Value {
        writeln!(self.0.stdin.as_mut().unwrap(), "{}\nstatus", lines.replace("; ", "\n")).unwrap();
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        line.parse().unwrap()
    }

    /// Closes the script's pipe, and waits for the program to exit successfully.
    #[cfg(target_os = "linux")]
    pub fn finish(mut self) {
        assert!(self.0.wait().unwrap().success());
    }

    /// Makes a move or confirms one if the program is waiting for that, and returns the status.
    pub fn act(&mut self) -> Value {
        match self.run("wait 4")["waiting_for"].as_str() {
            Some("confirm") => self.run("key shift+return; key ctrl+4"),
            Some(_) => self.run("key tab; key shift+return; key ctrl+4"),
            None => self.run(""),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn play_to(programs: &mut [Running], turn: u64) {
    let begun = Instant::now();
    while programs.iter_mut().map(|program| program.act()["turn"].as_u64()).min().flatten() < Some(turn) {
        assert!(begun.elapsed() < PATIENCE);
    }
}
