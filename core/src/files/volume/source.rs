//! Random access to the bytes of an image, without loading all of it into memory.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use parking_lot::Mutex;

/// Storage that can be read at any offset, such as a file or a buffer.
pub trait Store: Send + Sync {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl<T: Read + Seek + Send> Store for Mutex<T> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut file = self.lock();
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)
    }
}

/// A range of bytes in a shared [`Store`]. It is cheap to clone.
#[derive(Clone)]
pub struct Source {
    store: Arc<dyn Store>,
    start: u64,
    pub length: u64,
}

impl Source {
    pub fn new(store: impl Store + 'static, length: u64) -> Source {
        Source { store: Arc::new(store), start: 0, length }
    }

    pub fn of(bytes: Vec<u8>) -> Source {
        let length = bytes.len() as u64;
        Source::new(Mutex::new(io::Cursor::new(bytes)), length)
    }

    /// Returns the range of `length` bytes at `offset`, clamped to the end of this source.
    pub fn part(&self, offset: u64, length: u64) -> Source {
        let offset = offset.min(self.length);
        Source { store: self.store.clone(), start: self.start + offset, length: length.min(self.length - offset) }
    }

    pub fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        if offset.saturating_add(buffer.len() as u64) > self.length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.store.read_at(self.start + offset, buffer)
    }

    pub fn array<const N: usize>(&self, offset: u64) -> Option<[u8; N]> {
        let mut bytes = [0; N];
        self.read_at(offset, &mut bytes).is_ok().then_some(bytes)
    }

    pub fn to_vec(&self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.length as usize];
        self.read_at(0, &mut bytes).map(|()| bytes)
    }

    pub fn reader(&self) -> Reader {
        Reader { source: self.clone(), position: 0 }
    }
}

/// An adapter that implements [`Read`] and [`Seek`] for a [`Source`].
pub struct Reader {
    source: Source,
    position: u64,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let part = self.source.part(self.position, buffer.len() as u64);
        part.read_at(0, &mut buffer[..part.length as usize])?;
        self.position += part.length;
        Ok(part.length as usize)
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.source.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
