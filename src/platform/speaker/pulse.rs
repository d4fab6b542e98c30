//! Sound output through PulseAudio's native protocol, which PipeWire also supports. It needs no system library, and
//! connects only to local sockets.

use std::error::Error;
use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply};

use super::{LINGER, Sounds, sockets};
use crate::audio::{Paula, RATE, Sound};
use crate::files::read_limited;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FRAME_BYTES: u32 = size_of::<[i16; 2]>() as u32;
const BYTES_A_MILLISECOND: u32 = RATE / 1000 * FRAME_BYTES;

/// The number of bytes of audio that are buffered at any time, which determines how late a cue is heard.
const LATENCY: u32 = 36 * BYTES_A_MILLISECOND;

/// The socket timeout. A server that does not respond within this time is assumed to have hung.
const TIMEOUT: Duration = Duration::from_secs(3);

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn connect() -> Result<Server> {
        let candidates = sockets::candidates(|name| std::env::var_os(name));
        let socket = candidates.iter().find_map(|path| UnixStream::connect(path).ok()).ok_or("no server")?;
        socket.set_read_timeout(Some(TIMEOUT))?;
        socket.set_write_timeout(Some(TIMEOUT))?;
        let mut server = Server { socket: BufReader::new(socket), version: protocol::MAX_VERSION };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| read_limited(&path, 256).ok());
        let welcome: protocol::AuthReply = server.ask(&Command::Auth(protocol::AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        }))?;
        server.version = server.version.min(welcome.version);
        let mut about = protocol::Props::new();
        about.set(protocol::Prop::ApplicationName, c"BarricadeWB");
        server.ask::<protocol::SetClientNameReply>(&Command::SetClientName(about))?;
        Ok(server)
    }

    fn ask<T: CommandReply>(&mut self, command: &Command) -> Result<T> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    fn open_stream(&mut self) -> Result<protocol::CreatePlaybackStreamReply> {
        let mut props = protocol::Props::new();
        props.set(protocol::Prop::MediaName, c"Paula");
        self.ask(&Command::CreatePlaybackStream(protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec { format: protocol::SampleFormat::S16Le, channels: 2, sample_rate: RATE },
            channel_map: protocol::ChannelMap::stereo(),
            buffer_attr: BufferAttr {
                target_length: LATENCY,
                minimum_request_length: LATENCY / 6,
                // With any nonzero value, the stream pauses on an underrun instead of running ahead of our data.
                pre_buffering: FRAME_BYTES,
                ..BufferAttr::default()
            },
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            props,
            ..Default::default()
        }))
    }

    /// Waits until the server requests more audio, and returns the number of bytes requested.
    fn next_request(&mut self) -> Result<u32> {
        loop {
            if let (_, Command::Request(request)) = protocol::read_command_message(&mut self.socket, self.version)? {
                return Ok(request.length);
            }
        }
    }
}

pub fn play_until_idle(first: Sound, sounds: &Sounds) -> Result<()> {
    let mut server = Server::connect()?;
    let stream = server.open_stream()?;
    let (mut paula, mut wanted) = (Paula::new(RATE), stream.requested_bytes);
    paula.play(first);
    loop {
        while wanted < FRAME_BYTES {
            wanted = wanted.saturating_add(server.next_request()?);
        }
        while let Some(sound) = sounds.next(Duration::ZERO) {
            paula.play(sound);
        }
        if paula.is_silent() {
            let Some(sound) = sounds.next(LINGER) else { return Ok(()) };
            paula.play(sound);
        }
        let frames = wanted.min(LATENCY) / FRAME_BYTES;
        let bytes: Vec<u8> = (0..frames).flat_map(|_| paula.next_frame()).flat_map(i16::to_le_bytes).collect();
        protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
        wanted -= frames * FRAME_BYTES;
    }
}
