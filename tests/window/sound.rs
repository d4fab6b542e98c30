//! Sound through a real PulseAudio server, whose only device is a null sink.

use std::fs::{self, File};
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::desktop::{BARRICADEWB, Desktop, Process, eventually};
use crate::{COMPUTERS, ONLY_SKIPS};

/// The server, and a recorder that writes all it plays to a file.
struct Ear {
    _recorder: Process,
    _server: Process,
}

impl Ear {
    fn open(desktop: &Desktop) -> Ear {
        let socket = desktop.path("pulse-socket");
        let _ = fs::remove_file(&socket);
        let mut server = desktop.command("pulseaudio");
        server.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "--high-priority=no"]);
        server.args(["-L", "module-null-sink rate=44100 norewinds=1", "-L"]);
        server.arg(format!("module-native-protocol-unix socket={}", socket.display()));
        let server = Process(server.stderr(Stdio::null()).spawn().expect("pulseaudio is installed"));
        eventually("the server", || desktop.tool("pactl info"));
        let mut recorder = desktop.command("parec");
        recorder.args(["--device=null.monitor", "--format=s16le", "--rate=44100", "--latency-msec=10"]);
        let recorder = Process(recorder.stdout(File::create(desktop.path("heard")).unwrap()).spawn().unwrap());
        eventually("the recorder", || (!heard(desktop).is_empty()).then_some(()));
        Ear { _recorder: recorder, _server: server }
    }
}

fn levels(bytes: &[u8]) -> Vec<i16> {
    bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()
}

fn heard(desktop: &Desktop) -> Vec<i16> {
    levels(&fs::read(desktop.path("heard")).unwrap())
}

/// Silences are left out, because a busy machine may lengthen them.
fn sounding(levels: &[i16]) -> Vec<i16> {
    levels.iter().copied().filter(|&level| level != 0).collect()
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and PulseAudio"]
fn the_speaker_plays_what_listen_saves_and_nothing_when_muted() {
    let desktop = Desktop::new();
    desktop.write_board(ONLY_SKIPS);
    fs::write(desktop.path("script"), "wait 100\nlisten before.wav\nkey space\nwait 100\nlisten die.wav").unwrap();
    desktop.tool(&format!("{BARRICADEWB} Boards {} --script script", COMPUTERS.join(" "))).unwrap();
    let die = sounding(&levels(&fs::read(desktop.path("die.wav")).unwrap()[44..]));
    assert!(die.len() > 10_000);

    let _ear = Ear::open(&desktop);
    let (_game, _) = desktop.launch(BARRICADEWB, &[&COMPUTERS[..], &["--record", "game"]].concat());
    sleep(Duration::from_secs(1));
    let before = heard(&desktop).len();
    desktop.xdotool("key space");
    eventually("the die", || (sounding(&heard(&desktop)[before..]) == die).then_some(()));

    desktop.xdotool("key ctrl+u space");
    desktop.await_turn("game", 2);
    sleep(Duration::from_secs(1));
    assert_eq!(sounding(&heard(&desktop)[before..]).len(), die.len());
}

#[test]
#[ignore = "needs Xvfb, openbox, wmctrl, xdotool and PulseAudio"]
fn the_game_goes_on_without_a_server_and_is_heard_whenever_there_is_one() {
    let desktop = Desktop::new();
    desktop.write_board(ONLY_SKIPS);
    let (_game, _) = desktop.launch(BARRICADEWB, &[&COMPUTERS[..], &["--record", "game"]].concat());
    desktop.xdotool("key space");
    desktop.await_turn("game", 1);
    for _ in 0..2 {
        let _ear = Ear::open(&desktop);
        eventually("a sound", || {
            desktop.xdotool("key space sleep 0.3");
            heard(&desktop).into_iter().find(|&level| level != 0)
        });
    }
}
