//! Tests of port forwarding, with the programs behind a real `miniupnpd` in the isolated network of `tests/router/lab`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::program::{BARRICADEWB, PATIENCE, STRATEQ};
use crate::running::{Running, play_to};

struct Lab {
    script: Child,
    answers: BufReader<ChildStdout>,
    folder: TempDir,
}

impl Lab {
    fn new(kind: &str) -> Lab {
        let daemon = std::env::var("MINIUPNPD").expect("MINIUPNPD names the program");
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--net", "--mount", "tests/router/lab", kind, &daemon]);
        let mut script = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lab =
            Lab { answers: BufReader::new(script.stdout.take().unwrap()), script, folder: TempDir::new().unwrap() };
        assert_eq!(lab.answer(), "ready");
        lab
    }

    fn answer(&mut self) -> String {
        (&mut self.answers).lines().next().expect("the lab is running").unwrap()
    }

    fn ask(&mut self, word: &str) -> String {
        writeln!(self.script.stdin.as_mut().unwrap(), "{word}").unwrap();
        self.answer()
    }

    /// Starts a program on one of the lab's machines.
    fn start(&self, machine: &str, program: &str, arguments: &str) -> Running {
        let (mut command, folder) = (Command::new("nsenter"), self.folder.path().display());
        command.args(["--user", "--mount", "--preserve-credentials", "--target", &self.script.id().to_string()]);
        command.args(["nsenter", &format!("--net=/run/netns/{machine}"), &format!("--wd={folder}"), program]);
        Running::spawn(command, arguments)
    }

    /// Starts a host on its default address and clicks Open router. Returns it and its status after the attempt.
    fn host(&self, program: &str, players: &str) -> (Running, Value) {
        let mut host = self.start("host", program, &format!("--home host {players} --host :6198 --play"));
        assert_eq!(host.run("wait 2")["reach"], "local");
        host.run("click gadget Open router");
        let status = await_status(&mut host, |status| status["reach"] != "asking");
        (host, status)
    }

    fn join(&self, machine: &str, program: &str, host: &Value) -> Running {
        self.start(machine, program, &format!("--join {} --name {machine}", host["invitation"].as_str().unwrap()))
    }

    fn await_answer(&mut self, word: &str, is_awaited: impl Fn(&str) -> bool, programs: &mut [Running]) {
        let began = Instant::now();
        while !is_awaited(&self.ask(word)) {
            assert!(began.elapsed() < PATIENCE, "{word}");
            programs.iter_mut().for_each(|program| drop(program.run("wait 1")));
            thread::sleep(Duration::from_millis(100));
        }
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        drop(self.script.stdin.take());
        let _ = self.script.wait();
    }
}

fn await_status(program: &mut Running, is_awaited: impl Fn(&Value) -> bool) -> Value {
    let began = Instant::now();
    loop {
        let status = program.run("wait 1");
        if is_awaited(&status) {
            return status;
        }
        assert!(began.elapsed() < PATIENCE, "{status}");
    }
}

#[test]
#[ignore = "needs network namespaces, nftables and miniupnpd"]
fn a_guest_outside_and_one_at_home_play_a_whole_game_on_one_invitation() {
    let mut lab = Lab::new("upnp");
    std::fs::write(
        lab.folder.path().join("Boards"),
        format!("$Short\n1*****#2*****###\n################\n3*****##########\n{}", "################\n".repeat(13)),
    )
    .unwrap();
    let (host, status) = lab.host(BARRICADEWB, "--boards Boards --pawns 1 --player 1 --player guest --player guest");
    assert_eq!((&status["reach"], lab.ask("mappings").as_str()), (&json!("forwarded"), "1"));
    let mut programs = [host, lab.join("away", BARRICADEWB, &status), lab.join("sibling", BARRICADEWB, &status)];
    let began = Instant::now();
    while programs.iter_mut().map(Running::act).filter(|status| status["over"] == true).count() < 3 {
        assert!(began.elapsed() < PATIENCE);
    }
    lab.await_answer("mappings", |count| count == "0", &mut programs);
}

#[test]
#[ignore = "needs network namespaces, nftables and miniupnpd"]
fn a_game_outlasts_a_renewal_a_restarted_router_and_a_killed_host_and_leaves_no_mapping() {
    thread::scope(|scope| {
        for (kind, program) in [("upnp", STRATEQ), ("nat-pmp", BARRICADEWB)] {
            scope.spawn(move || outlast_troubles(&mut Lab::new(kind), program));
        }
    });
}

fn outlast_troubles(lab: &mut Lab, program: &str) {
    let (host, status) = lab.host(program, "--player 1 --player guest");
    let mut programs = vec![host, lab.join("away", program, &status)];
    play_to(&mut programs, 2);
    lab.await_answer("requests", |count| count.parse::<u32>().unwrap() > 1, &mut programs);

    assert_eq!([lab.ask("restart"), lab.ask("mappings")], ["ready", "0"]);
    lab.await_answer("mappings", |count| count == "1", &mut programs);
    programs.pop();
    await_status(&mut programs[0], |status| status["absent"] == json!([2]));
    programs.push(lab.join("away", program, &status));
    play_to(&mut programs, 4);

    programs.remove(0);
    lab.ask("restart");
    programs.insert(0, lab.start("host", program, "--home host"));
    programs[0].run("click gadget Resume");
    assert_eq!(await_status(&mut programs[0], |now| now["reach"] == "forwarded")["invitation"], status["invitation"]);
    play_to(&mut programs, 7);
    assert_eq!(lab.ask("mappings"), "1");
    programs.remove(0).finish();
    assert_eq!(lab.ask("mappings"), "0");
}

#[test]
#[ignore = "needs network namespaces, nftables and miniupnpd"]
fn a_router_that_cannot_help_leaves_an_invitation_that_works_at_home() {
    thread::scope(|scope| {
        for kind in ["silent", "refusing", "second-nat"] {
            scope.spawn(move || {
                let mut lab = Lab::new(kind);
                let (host, status) = lab.host(BARRICADEWB, "--player 1 --player guest");
                assert_eq!((&status["reach"], lab.ask("mappings").as_str()), (&json!("blocked"), "0"), "{kind}");
                play_to(&mut [host, lab.join("sibling", BARRICADEWB, &status)], 2);
            });
        }
    });
}

#[test]
#[ignore = "needs network namespaces, nftables and miniupnpd"]
fn cancelling_the_invitation_closes_the_port() {
    let mut lab = Lab::new("upnp");
    let (mut host, _) = lab.host(STRATEQ, "--player human --player guest");
    assert_eq!(lab.ask("mappings"), "1");
    host.run("click gadget Cancel");
    lab.await_answer("mappings", |count| count == "0", &mut [host]);
}
