//! Drains a player's standard error, and copies it to this program's standard error up to a limit.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};

use parking_lot::Mutex;

use crate::files::printable;
use crate::game::Origin;
use crate::protocol::Log;
use crate::protocol::wire::excerpt;

/// The maximum number of bytes that are shown for one player, in total over all its processes and restarts.
const ALLOWANCE: usize = 32 << 10;

/// The length at which a long line is split, so that this program's own messages always start on a new line.
const LINE_LIMIT: u64 = 4096;

static SPENT: Mutex<BTreeMap<String, usize>> = Mutex::new(BTreeMap::new());

/// Copies a player's standard error until the pipe closes. Returns the start of the last non-blank line, which often
/// explains a crash.
pub fn relay(command: &str, errors: impl Read, log: Option<&Log>) -> Option<String> {
    let mut errors = BufReader::new(errors);
    let (mut line, mut last) = (Vec::new(), Vec::new());
    let (player, mut allowed) = (Origin::Command(command.into()).to_string(), true);
    while errors.by_ref().take(LINE_LIMIT).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
        log.iter().for_each(|log| log.error(&line));
        allowed = allowed && pass_on(&player, &line);
        if !line.trim_ascii().is_empty() {
            std::mem::swap(&mut line, &mut last);
        }
        line.clear();
    }
    (!last.is_empty()).then(|| excerpt(&last))
}

/// Writes a player's line to this program's standard error. Returns `false` once the player's allowance is used up.
pub fn pass_on(player: &str, line: &[u8]) -> bool {
    let mut text = printable(&String::from_utf8_lossy(line.trim_ascii_end()).replace('\t', "    ")) + "\n";
    let left = {
        let mut spent = SPENT.lock();
        let spent = spent.entry(player.into()).or_default();
        if *spent >= ALLOWANCE {
            return false;
        }
        *spent += text.len();
        *spent < ALLOWANCE
    };
    if !left {
        let (size, player) = (ALLOWANCE >> 10, printable(player));
        text += &format!("{player} has written {size} KiB to standard error; the rest is not shown\n");
    }
    // If standard error is closed, there is nowhere to report the failure.
    let _ = io::stderr().write_all(text.as_bytes());
    left
}
