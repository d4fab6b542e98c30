//! A private X11 desktop for each test, and helpers that run and drive programs on it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const BARRICADEWB: &str = env!("CARGO_BIN_EXE_barricadewb");

/// A delay that outlasts the frames at the start of a human's turn in which clicks are ignored.
pub const GUARD: Duration = Duration::from_millis(400);

const SCREEN: &str = "1400x1100";

/// A board on which no pawn can ever move, so that every click confirms a skip.
pub const ONLY_SKIPS: &[&str] = &["123333333*"];

/// A child process that is killed when this is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A test's private X display, window manager and home folder.
pub struct Desktop {
    pub display: String,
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
    /// Creates a desktop without a window manager.
    pub fn bare() -> Desktop {
        Desktop::display(SCREEN)
    }

    fn display(size: &str) -> Desktop {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", &format!("{size}x24"), "-nolisten", "tcp", "-noreset"]);
        let mut xvfb = Process(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Desktop { display: format!(":{number}"), home: TempDir::new().unwrap(), servers: vec![xvfb] }
    }

    pub fn new() -> Desktop {
        Desktop::with_screen(SCREEN)
    }

    pub fn with_screen(size: &str) -> Desktop {
        let mut desktop = Desktop::display(size);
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
        // Use a private sound socket, so that tests do not play on the developer's speakers.
        command.env("PULSE_SERVER", format!("unix:{}", self.path("pulse-socket").display()));
        command.env("XDG_RUNTIME_DIR", self.home.path()).env_remove("XDG_CONFIG_HOME");
        command.current_dir(self.home.path());
        command
    }

    /// Runs a command on this desktop, and returns its standard output if it succeeds.
    pub fn tool(&self, line: &str) -> Option<String> {
        let mut words = line.split_whitespace();
        let output = self.command(words.next().unwrap()).args(words).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    #[track_caller]
    pub fn xdotool(&self, line: &str) -> String {
        self.tool(&format!("xdotool {line}")).expect(line)
    }

    /// Starts a program and waits until its window takes input. Returns the process and the window's id.
    pub fn launch(&self, program: &str, arguments: &[&str]) -> (Process, String) {
        let mut command = self.command(program);
        command.args(arguments).env("XMODIFIERS", "@im=absent");
        self.open(&Path::new(program).file_name().unwrap().to_string_lossy(), command)
    }

    pub fn open(&self, class: &str, mut command: Command) -> (Process, String) {
        let windows = || self.tool(&format!("xdotool search --onlyvisible --class {class}")).unwrap_or_default();
        let earlier = windows();
        let process = Process(command.spawn().unwrap());
        let window = eventually("the window", || {
            // openbox can overlook a window that appeared during its start-up until another message wakes it.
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

    /// Returns the status of the game in `record`, or `None` if the record cannot be opened yet.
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

    /// Writes a board, and returns the flags for the game that [`Desktop::play_by_mouse`] plays on it.
    pub fn write_short_game(&self) -> [&'static str; 6] {
        self.write_board(&["1   +     *", "# ### ### #", "2   +     *"]);
        ["--seed", "3", "--pawns", "1", "--record", "game"]
    }

    /// Plays a whole game by mouse, starting at the requester. The picture must be enlarged three times, with margins
    /// of `left` and `top` pixels.
    pub fn play_by_mouse(&self, window: &str, (left, top): (i32, i32)) {
        let click = |(x, y): (i32, i32)| {
            self.xdotool(&format!("mousemove --window {window} {} {} click 1", left + 3 * x + 1, top + 3 * y + 1));
        };
        let field =
            |name: &str| (12 + 13 * i32::from(name.as_bytes()[0] - b'a'), 17 + 13 * name[1..].parse::<i32>().unwrap());
        click((40, 245));
        for turn in 0..200 {
            let status = self.await_turn("game", turn);
            if status["winner"].is_u64() {
                return assert!(fs::read_to_string(self.path("game")).unwrap().contains("board Mine"));
            }
            sleep(GUARD);
            if let (true, Some(step)) =
                (status["seat"] == 1, status["moves"].as_array().unwrap().iter().max_by_key(|m| m["to"].as_str()))
            {
                click(field(step["to"].as_str().unwrap()));
                if step["lifts_stone"] == true {
                    // Put the stone on a field that the record has not mentioned, which must be empty.
                    let spot = ["b2", "f2", "j2"]
                        .into_iter()
                        .find(|spot| !fs::read_to_string(self.path("game")).unwrap().contains(spot));
                    click(field(spot.unwrap()));
                }
            }
            click((150, 245));
        }
        panic!("the game does not end");
    }
}
