//! Reading a script from a pipe or a terminal, where the next line may take a long time to arrive.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_millis(10);

/// A reader that is fed by a background thread. Between lines, `fill_buf` fails with [`ErrorKind::WouldBlock`] after a
/// short timeout; within a line, it blocks.
pub struct LineReader {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: io::Cursor<Vec<u8>>,
}

impl LineReader {
    pub fn new(input: impl Read + Send + 'static) -> LineReader {
        let (sender, chunks) = mpsc::sync_channel(16);
        thread::spawn(move || {
            let mut input = BufReader::new(input);
            loop {
                let chunk = input.fill_buf().map(<[u8]>::to_vec);
                let length = chunk.as_ref().map_or(0, Vec::len);
                input.consume(length);
                if sender.send(chunk).is_err() || length == 0 {
                    break;
                }
            }
        });
        LineReader { chunks, chunk: io::Cursor::default() }
    }

    fn refill(&mut self, patience: Duration) -> io::Result<()> {
        if self.chunk.fill_buf()?.is_empty() {
            match self.chunks.recv_timeout(patience) {
                Ok(chunk) => self.chunk = io::Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::WouldBlock.into()),
                Err(RecvTimeoutError::Disconnected) => {}
            }
        }
        Ok(())
    }
}

impl Read for LineReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.refill(Duration::MAX)?;
        self.chunk.read(buffer)
    }
}

impl BufRead for LineReader {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let is_between_lines = self.chunk.get_ref().last().is_none_or(|&last| last == b'\n');
        self.refill(if is_between_lines { PATIENCE } else { Duration::MAX })?;
        self.chunk.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.chunk.consume(count);
    }
}
