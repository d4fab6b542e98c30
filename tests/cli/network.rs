//! Real programs against each other on loopback, killed and brought back.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

use crate::program::{BARRICADEWB, PATIENCE, Printed, STRATEQ, barricadewb};

/// A script that is written as it goes.
struct Running(Child, BufReader<ChildStdout>);

impl Running {
    fn start(program: &str, folder: &Path, arguments: &str) -> Running {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).args(["--script", "-"]).current_dir(folder);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Running(child, output)
    }

    fn run(&mut self, lines: &str) -> Value {
        writeln!(self.0.stdin.as_mut().unwrap(), "{}\nstatus", lines.replace("; ", "\n")).unwrap();
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        line.parse().unwrap()
    }

    /// Makes any move that is due.
    fn act(&mut self) -> Value {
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

fn play_to(programs: &mut [Running], turn: u64) {
    let begun = Instant::now();
    while programs.iter_mut().map(|program| program.act()["turn"].as_u64()).min().flatten() < Some(turn) {
        assert!(begun.elapsed() < PATIENCE);
    }
}

#[test]
fn a_guest_and_then_the_host_are_killed_and_come_back_in_either_game() {
    for (program, game) in [(BARRICADEWB, "barricade"), (STRATEQ, "strateq")] {
        let folder = tempfile::tempdir().unwrap();
        let start = |arguments: &str| Running::start(program, folder.path(), arguments);
        let mut host = start("--home host --player 1 --player guest --host 127.0.0.1:0 --play");
        let invitation = host.run("")["invitation"].take();
        let join = format!("--join {} --name Anna", invitation.as_str().unwrap());
        let mut programs = vec![host, start(&join)];
        play_to(&mut programs, 2);

        programs.pop();
        while programs[0].run("wait 1")["absent"] != json!([2]) {}
        programs.push(start(&format!("{join} --record guest")));
        play_to(&mut programs, 4);

        programs.remove(0);
        programs.insert(0, start("--home host"));
        assert_eq!(programs[0].run("click gadget Resume")["invitation"], invitation);
        play_to(&mut programs, 7);
        assert_eq!(programs[1].run("")["mine"], json!([2]));
        let [hosts, guests] = [&format!("host/autosave/{game}-01.txt"), "guest"]
            .map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
        assert!(hosts.contains("\nhere 1\n") && guests.contains("\nhere 2\n"));
        let hosts = hosts.replace("\nhere 1\n", "\nhere 2\n");
        assert_eq!(hosts.split("\n7. ").next(), guests.split("\n7. ").next());
    }
}

#[test]
fn a_mistyped_invitation_or_address_is_refused_before_anything_is_sent() {
    barricadewb("--join ABCD-EFGH --script -").assert().code(1).says("has 8 letters, and should have 28");
    barricadewb("--host 1.2.3:x --script -").assert().code(2).says("a port is a number");
}
