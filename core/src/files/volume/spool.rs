//! Temporary storage for unpacked data, with a limit on its total size.

use std::env;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use parking_lot::Mutex;
use tempfile::SpooledTempFile;

use super::source::Source;
use crate::files::error::{FileError, too_large};

/// The most bytes that a spool keeps in memory. Larger data goes to an unnamed temporary file.
const IN_MEMORY: usize = 4 << 20;
const CHUNK: usize = 64 << 10;

/// A budget of bytes to unpack, shared by all the steps of one job.
pub struct Allowance {
    pub limit: u64,
    pub spent: u64,
}

impl Allowance {
    pub fn new(limit: u64) -> Allowance {
        Allowance { limit, spent: 0 }
    }

    /// Fails if unpacking another `bytes` bytes would exceed the limit.
    pub fn check(&self, bytes: u64) -> Result<(), String> {
        match self.spent {
            spent if spent.saturating_add(bytes) <= self.limit => Ok(()),
            _ if bytes > self.limit => Err(format!("unpacked, it is {}", too_large(self.limit))),
            _ => Err(format!("the unpacked total is {}", too_large(self.limit))),
        }
    }
}

/// A temporary buffer that collects an unpacked file and charges its size to an [`Allowance`].
pub struct Spool<'a> {
    file: BufWriter<SpooledTempFile>,
    pub length: u64,
    allowance: &'a mut Allowance,
}

fn no_room(error: &io::Error) -> String {
    let FileError { path, cause } = FileError::io(&env::temp_dir(), error);
    format!("it cannot be unpacked into the temporary folder, {}: {cause}", path.display())
}

impl Spool<'_> {
    pub fn new(allowance: &mut Allowance) -> Spool<'_> {
        Spool { file: BufWriter::new(SpooledTempFile::new(IN_MEMORY)), length: 0, allowance }
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.allowance.check(bytes.len() as u64)?;
        self.allowance.spent += bytes.len() as u64;
        self.length += bytes.len() as u64;
        self.file.write_all(bytes).map_err(|error| no_room(&error))
    }

    pub fn finish(self) -> Result<Source, String> {
        let file = self.file.into_inner().map_err(|failure| no_room(failure.error()))?;
        Ok(Source::new(Mutex::new(file), self.length))
    }
}

/// Reads all of `packed` into a spool, and fails if it yields more than the `claimed` size. `damaged` formats the
/// errors that the archive is to blame for.
pub fn unpack(
    packed: impl Read,
    claimed: Option<u64>,
    allowance: &mut Allowance,
    damaged: impl Fn(io::Error) -> String,
) -> Result<Source, String> {
    let (mut packed, mut spool) = (BufReader::with_capacity(CHUNK, packed), Spool::new(allowance));
    loop {
        let chunk = packed.fill_buf().map_err(&damaged)?;
        let count = chunk.len();
        if count == 0 {
            return spool.finish();
        }
        if claimed.is_some_and(|claimed| spool.length + count as u64 > claimed) {
            return Err(damaged(io::Error::other("it is longer than it claims")));
        }
        spool.append(chunk)?;
        packed.consume(count);
    }
}
