//! Records a program's sound through a real PulseAudio server whose only device is a null sink.

use std::fs::{self, File};
use std::process::Stdio;

use crate::desktop::{Desktop, Process, eventually};

/// A PulseAudio server, and a recorder that writes everything it plays to a file.
pub struct Ear {
    _recorder: Process,
    _server: Process,
}

impl Ear {
    pub fn open(desktop: &Desktop) -> Ear {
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

pub fn levels(bytes: &[u8]) -> Vec<i16> {
    bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()
}

pub fn heard(desktop: &Desktop) -> Vec<i16> {
    levels(&fs::read(desktop.path("heard")).unwrap())
}

/// Returns the non-zero samples. Silences are removed because a busy machine may lengthen them.
pub fn sounding(levels: &[i16]) -> Vec<i16> {
    levels.iter().copied().filter(|&level| level != 0).collect()
}
