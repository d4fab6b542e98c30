//! Compares the speed of an AMOS routine with the same loop in CPython: `cargo bench --bench amos`.

use std::process::Command;
use std::time::{Duration, Instant};

use barricadewb::internals::game::{Player, Question, Rules};
use barricadewb::internals::strateq::routine::Routine;
use barricadewb::internals::strateq::ruleset;

const ROUNDS: u32 = 50_000;

/// The statements run in one scan of the board: four per square (including `Next`), two per column and two per scan.
const STATEMENTS_IN_A_ROUND: u32 = 144 * 4 + 12 * 2 + 2;

const IN_AMOS: &str = "
For R=1 To ROUNDS
   For X=0 To 11
      For Y=0 To 11
         V=OB(X,Y) and 12
         If V<16 Then TOTAL=(TOTAL+X*Y+V) and 65535
      Next Y
   Next X
Next R
PX=4 : PY=9 : QX=4 : QY=8 : Gosub MOVE";

/// The Python version of the loop. It is inside a function, where Python's variables are fastest.
const IN_PYTHON: &str = "
import time
def scan(ob):
    total = 0
    for r in range(ROUNDS):
        for x in range(12):
            for y in range(12):
                v = ob[x][y] & 12
                if v < 16: total = (total + x * y + v) & 65535
began = time.perf_counter()
scan([[8] * 12 for x in range(12)])
print(time.perf_counter() - began)";

/// Runs the routine five times on the opening position, and returns the shortest time.
fn time(source: &str) -> Duration {
    let (rules, mut routine) = (ruleset::built_in(), Routine::new(source, Box::new(|_| ())).expect("it compiles"));
    let start = rules.start(1);
    let answer = |_| {
        let began = Instant::now();
        routine.choose(&Question::new(&**rules, &start, ())).expect("it acts");
        began.elapsed()
    };
    (0..5).map(answer).min().unwrap_or_default()
}

fn python_seconds(source: &str) -> Option<f64> {
    String::from_utf8(Command::new("python3").args(["-c", source]).output().ok()?.stdout).ok()?.trim().parse().ok()
}

fn main() {
    let with_rounds = |source: &str| source.replace("ROUNDS", &ROUNDS.to_string());
    let report = |name, seconds: f64| {
        println!(
            "{name}: {:.0} million statements a second",
            f64::from(ROUNDS * STATEMENTS_IN_A_ROUND) / seconds / 1e6
        );
    };
    report("AMOS", time(&with_rounds(IN_AMOS)).as_secs_f64());
    match (0..5).filter_map(|_| python_seconds(&with_rounds(IN_PYTHON))).min_by(f64::total_cmp) {
        Some(seconds) => report("CPython", seconds),
        None => println!("CPython: `python3` did not run"),
    }
    println!("lookahead.asc answers the opening position in {:.1?}", time(include_str!("../kit/lookahead.asc")));
}
