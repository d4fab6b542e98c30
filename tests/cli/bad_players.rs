//! Tests of `match` against outside players that misbehave.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use assert_cmd::assert::Assert;
use rustix::process::{Pid, Signal, kill_process};

use crate::program::{BARRICADEWB, PATIENCE, Printed, barricadewb};

/// Starts a match of `player` against level 1. All its processes inherit the standard output pipe as descriptor 3.
fn start(player: &str, flags: &str) -> Child {
    start_after(":", player, &format!("--jobs 1 {flags}"))
}

fn start_after(preamble: &str, player: &str, flags: &str) -> Child {
    Command::new("sh")
        .args(["-c", &format!(r#"{preamble}; exec "$@" 3>&1"#), "sh", BARRICADEWB, "match", "--player", player])
        .args("--player 1 --boards tests/data/Boards --board Meadow --json".split(' '))
        .args(flags.split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Waits for the match to end. The pipe stays open while any of its processes lives, so this fails if one is left over.
fn finish(running: Child) -> Assert {
    let (done, output) = mpsc::channel();
    thread::spawn(move || done.send(running.wait_with_output().unwrap()));
    Assert::new(output.recv_timeout(PATIENCE).expect("the match hangs, or has left a process behind"))
}

fn await_message(running: &mut Child, message: &str) {
    assert!(BufReader::new(running.stderr.as_mut().unwrap()).lines().any(|line| line.unwrap() == message));
}

fn shell(script: &str) -> String {
    format!("exec:sh -c '{script}'")
}

#[track_caller]
fn forfeits(player: &str, timeout: u32, cause: &str) -> Assert {
    let run = finish(start(player, &format!("--games 2 --timeout {timeout}"))).success();
    let players = &run.says(cause).json()["players"];
    assert_eq!([&players[0]["forfeits"], &players[0]["wins"], &players[1]["wins"]], [2, 0, 2]);
    run
}

/// Timeouts in milliseconds: `SHORT` for a player that should time out, and `LONG` for one that should not.
const SHORT: u32 = 300;
const LONG: u32 = 60_000;

#[test]
fn one_that_does_not_run_at_all_is_one_error_and_no_forfeit() {
    for (player, cause, lines) in [
        ("exec:./no-such-player", "could not be started: ./no-such-player: No such file", 1),
        ("exec:sh no-such-script", "exited without replying", 2),
    ] {
        let run = barricadewb("match --jobs 8 --player 1 --player").arg(player).assert().code(1).stdout("");
        assert_eq!(run.says("does not run").says(cause).err().lines().count(), lines);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn one_that_exits() {
    forfeits(&shell("read x; echo out of cheese >&2; exit 3"), LONG, "exited without replying (exit status: 3)")
        .says("\nout of cheese\n");
}

#[test]
#[cfg(target_os = "linux")]
fn one_that_exits_and_leaves_a_child_on_its_pipes() {
    forfeits(&shell("read x; sleep 600 & exit"), LONG, "exited without replying");
}

#[test]
fn only_the_first_forfeits_are_told() {
    let run = finish(start("exec:yes", "--games 30")).success();
    let told = ["forfeits: it", "To reproduce it"].map(|words| run.err().matches(words).count());
    assert_eq!((told, run.err().lines().count(), &run.json()["players"][0]["forfeits"]), ([10; 2], 20, &30.into()));
}

#[test]
fn one_that_closes_its_output() {
    forfeits(&shell("exec sleep 600 >&-"), LONG, "closed its output");
}

#[test]
fn one_that_hangs_with_children_and_ignores_signals() {
    forfeits(&shell(r#"trap "" TERM INT HUP; read x; sleep 600 & sleep 600"#), SHORT, "timed out after 300 ms");
}

#[test]
fn one_that_never_reads() {
    forfeits("exec:sleep 600", SHORT, if cfg!(target_os = "linux") { "has not read the request" } else { "timed out" });
}

#[test]
fn one_that_forgets_to_flush() {
    // `tr` buffers its output when it writes to a pipe.
    forfeits("exec:tr a b", SHORT, "did not flush");
}

#[test]
fn one_that_forgets_the_line_end() {
    forfeits(&shell("read x; printf {}; sleep 600"), SHORT, "its reply has no line end");
}

#[test]
fn one_that_babbles() {
    forfeits("exec:yes hello", LONG, "replied with `hello`, which is not JSON");
    forfeits("exec:yes 42", LONG, "not a JSON object");
    forfeits("exec:yes ''", LONG, "replied with an empty line");
}

#[test]
fn one_that_babbles_escape_codes_cannot_steer_the_terminal() {
    let run = forfeits(&shell(r#"printf "\033[2J\n" >&2; printf "\033[2J\377\n"; sleep 600"#), LONG, "not JSON");
    assert!(!run.err().contains('\x1b'));
}

#[test]
fn one_that_floods_its_output() {
    forfeits("exec:cat /dev/zero", LONG, "over 1 MiB without a line end");
}

#[test]
fn one_that_floods_its_standard_error_does_not_drown_our_messages() {
    let run = forfeits(&shell("cat /dev/zero >&2"), SHORT, "the rest is not shown");
    assert!(run.says("\ngame 2, turn").err().len() < 50_000);
}

#[test]
fn one_that_moves_illegally() {
    forfeits(r#"exec:yes '{"from": "a1", "to": "a1"}'"#, LONG, "an illegal move");
    forfeits("exec:yes {}", LONG, "`from` is missing");
}

#[test]
fn after_a_forfeit_the_match_goes_on_with_a_fresh_process() {
    let folder = tempfile::tempdir().unwrap();
    let once = format!(r#"mkdir "{}/crashed" && exec yes; exec "{BARRICADEWB}" bot 3"#, folder.path().display());
    let results = finish(start(&shell(&once), "--games 4")).success().json();
    assert_eq!([&results["games"], &results["players"][0]["forfeits"]], [4, 1]);
}

#[test]
fn a_good_player_may_be_noisy_and_is_ended_though_it_lingers() {
    let script = format!(r#"head -c 3000000 /dev/zero >&2; "{BARRICADEWB}" bot 3; sleep 600"#);
    let results = finish(start(&shell(&script), "--games 2 --timeout 60000")).success().json();
    assert_eq!(results["players"][0]["forfeits"], 0);
}

#[test]
fn the_thinking_time_is_sent_and_added_to_the_timeout() {
    let run = finish(start(&shell(r#"read x; echo "$x" >&2; sleep 600"#), "--games 1 --move-time 250 --timeout 50"));
    run.says(r#""time_ms":250"#).says("timed out after 300 ms");
}

#[test]
fn a_signal_prints_the_results_so_far_and_leaves_no_process() {
    for signal in [Signal::INT, Signal::TERM] {
        let folder = tempfile::tempdir().unwrap();
        let script =
            format!(r#"mkdir "{}/1" 2>&- && exec yes; echo stuck >&2; sleep 600 & sleep 600"#, folder.path().display());
        let mut running = start(&shell(&script), "--games 1000000000 --timeout 600000");
        await_message(&mut running, "stuck");
        kill_process(Pid::from_child(&running), signal).unwrap();
        let results = finish(running).code(1).says("interrupted after 1 of").json();
        assert_eq!([&results["games"], &results["players"][0]["forfeits"]], [1, 1]);
        assert_eq!(results["interrupted"], true);
    }
}

#[test]
fn a_match_that_is_killed_outright_leaves_no_process() {
    for signal in [Signal::KILL, Signal::QUIT] {
        let mut running =
            start_after("ulimit -c 0", &shell("echo busy >&2; sleep 600 & sleep 600"), "--timeout 600000");
        await_message(&mut running, "busy");
        kill_process(Pid::from_child(&running), signal).unwrap();
        finish(running).interrupted();
    }
}

/// Returns a player that prints `waiting`, and starts to play once the file `go` exists in `folder`.
fn latecomer(folder: &tempfile::TempDir) -> String {
    let go = folder.path().join("go");
    shell(&format!(
        r#"echo waiting >&2; until [ -e "{}" ]; do sleep 0.05; done; exec "{BARRICADEWB}" bot 1"#,
        go.display()
    ))
}

#[test]
fn under_nohup_a_hang_up_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut running = start_after("trap '' HUP", &latecomer(&folder), "--games 4 --jobs 1 --timeout 60000");
    await_message(&mut running, "waiting");
    kill_process(Pid::from_child(&running), Signal::HUP).unwrap();
    std::fs::write(folder.path().join("go"), "").unwrap();
    assert_eq!(finish(running).success().json()["games"], 4);
}

#[test]
fn our_own_pause_is_not_the_players_time() {
    let folder = tempfile::tempdir().unwrap();
    let mut running = start(&latecomer(&folder), "--games 2 --timeout 2000");
    await_message(&mut running, "waiting");
    kill_process(Pid::from_child(&running), Signal::STOP).unwrap();
    thread::sleep(Duration::from_millis(2200));
    kill_process(Pid::from_child(&running), Signal::CONT).unwrap();
    std::fs::write(folder.path().join("go"), "").unwrap();
    assert_eq!(finish(running).success().json()["players"][0]["forfeits"], 0);
}

#[test]
fn our_own_want_of_files_is_an_error_and_no_forfeit() {
    let player = format!("exec:'{BARRICADEWB}' bot 1");
    let run = finish(start_after("ulimit -n 24", &player, "--games 2000 --jobs 16")).code(1);
    assert!(!run.says("Too many open files").says("fewer --jobs").err().contains("forfeits"));
}
