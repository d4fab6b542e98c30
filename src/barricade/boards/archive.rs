//! The Boards file inside an LhA archive, which is how Aminet ships the game.

use std::io::Read;

use delharc::{LhaDecodeReader, LhaHeader};

use super::source::{MAX_TEXT, NAMES};

/// How many of a file's first bytes [`is_lha`] looks at.
pub const SIGNATURE: usize = 21;

/// Every header names its method, like `-lh5-`, and has a level from 0 to 3, which no text has in that place.
pub fn is_lha(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, b'-', b'l' | b'p', _, _, b'-', ..])
        && bytes.get(SIGNATURE - 1).is_none_or(|&level| level <= 3)
}

/// The contents of the first member with a Boards file's name, in any folder and letter case.
pub fn extract(archive: &[u8]) -> Result<Vec<u8>, String> {
    let damaged = |how: &str| format!("the archive is damaged: {how}");
    let mut rest = archive;
    loop {
        let member = rest;
        let header = LhaHeader::read(&mut rest).map_err(|_| damaged("a header cannot be read"))?;
        let header = header.ok_or("the archive holds no file named Boards")?;
        let packed = usize::try_from(header.compressed_size).ok();
        rest = packed.and_then(|packed| rest.get(packed..)).ok_or_else(|| damaged("it is cut short"))?;
        if header.is_directory() || !is_boards(&header.parse_pathname_to_str()) {
            continue;
        }
        if header.original_size > MAX_TEXT {
            return Err("the Boards file in the archive is too large: the limit is 1 MiB".into());
        }
        let mut reader = LhaDecodeReader::new(member).map_err(|_| damaged("a header cannot be read"))?;
        if !reader.is_decoder_supported() {
            let method = String::from_utf8_lossy(&header.compression);
            return Err(format!("the archive is packed by an unknown method, `{method}`"));
        }
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).map_err(|_| damaged("Boards cannot be unpacked"))?;
        reader.crc_check().map_err(|_| damaged("Boards fails its CRC check"))?;
        return Ok(bytes);
    }
}

fn is_boards(path: &str) -> bool {
    // The Amiga's LhA puts a file's comment after its name and a NUL, which arrives here escaped.
    let path = path.split("%00").next().unwrap_or(path);
    let name = path.rsplit(['/', ':']).next().unwrap_or(path);
    NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}
