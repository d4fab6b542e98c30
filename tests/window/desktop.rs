//! A desktop of a test's own, and the programs on it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const BARRICADEWB: &str = env!("CARGO_BIN_EXE_barricadewb");

/// Longer than the frames at the start of a human's turn in which clicks are ignored.
pub const GUARD: Duration = Duration::from_millis(400);

pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A display, a window manager and a home folder of a test's own.
pub struct Desktop {
    display: String,
    home: TempDir,
    servers: Vec<Process>,
}

#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(30);
    loop {
        match look() {
            Some(found) => return found,
            None if Instant::now() > deadline => panic!("gave up waiting for {what}"),
            None => sleep(Duration::from_millis(20)),
        }
    }
}

impl Desktop {
    /// With no window manager.
    pub fn bare() -> Desktop {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1400x1100x24", "-nolisten", "tcp", "-noreset"]);
        let mut xvfb = Process(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Desktop { display: format!(":{number}"), home: TempDir::new().unwrap(), servers: vec![xvfb] }
    }

    pub fn new() -> Desktop {
        let mut desktop = Desktop::bare();
        let manager = desktop
            .command("openbox")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("openbox is installed");
        desktop.servers.insert(0, Process(manager));
        eventually("the window manager", || desktop.tool("wmctrl -m"));
        desktop
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env("HOME", self.home.path()).env("XDG_DATA_HOME", self.home.path());
        // A test must not be heard on the speakers of whoever runs it.
        command.env("PULSE_SERVER", format!("unix:{}", self.path("pulse-socket").display()));
        command.env("XDG_RUNTIME_DIR", self.home.path()).env_remove("XDG_CONFIG_HOME");
        command.current_dir(self.home.path());
        command
    }

    /// What a command prints, if it succeeds.
    pub fn tool(&self, line: &str) -> Option<String> {
        let mut words = line.split_whitespace();
        let output = self.command(words.next().unwrap()).args(words).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    #[track_caller]
    pub fn xdotool(&self, line: &str) -> String {
        self.tool(&format!("xdotool {line}")).expect(line)
    }

    /// Starts a program, and returns it with its window once that takes input.
    pub fn launch(&self, program: &str, arguments: &[&str]) -> (Process, String) {
        let class = Path::new(program).file_name().unwrap().to_string_lossy();
        let windows = || self.tool(&format!("xdotool search --onlyvisible --class {class}")).unwrap_or_default();
        let earlier = windows();
        let process = Process(self.command(program).args(arguments).env("XMODIFIERS", "@im=absent").spawn().unwrap());
        let window = eventually("the window", || {
            // openbox can sleep on a window that appeared while it was starting, until another message wakes it.
            self.tool("wmctrl -s 0");
            windows().lines().find(|window| !earlier.contains(window)).map(String::from)
        });
        self.xdotool(&format!("windowfocus --sync {window}"));
        sleep(GUARD);
        (process, window)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// The status of the game in a record, if there is one yet.
    pub fn status(&self, program: &str, record: &str) -> Option<Value> {
        fs::write(self.path("ask"), "status").unwrap();
        serde_json::from_str(&self.tool(&format!("{program} {record} --script ask"))?).ok()
    }

    pub fn await_turn(&self, record: &str, turn: u64) -> Value {
        eventually(&format!("turn {turn}"), || self.status(BARRICADEWB, record).filter(|status| status["turn"] == turn))
    }

    pub fn write_board(&self, top: &[&str]) {
        let rows: Vec<String> = (0..16).map(|row| format!("{:#<16}", top.get(row).unwrap_or(&""))).collect();
        fs::write(self.path("Boards"), format!("$Mine\n{}\n", rows.join("\n"))).unwrap();
    }
}
