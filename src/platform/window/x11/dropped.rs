//! Receiving files that are dropped on the window, through the XDND protocol.

use std::error::Error;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use percent_encoding::percent_decode;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, SelectionNotifyEvent};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::platform::window::MOST_DROPPED;

const VERSION: u32 = 5;
/// The length limit for a list of URIs, in 32-bit words.
const LONGEST_LIST: u32 = 16 << 10;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy, XdndAware, XdndDrop, XdndFinished, XdndPosition, XdndProxy, XdndSelection, XdndStatus,
        URI_LIST: b"text/uri-list",
    }
}

/// The receiving side of the XDND protocol, for one window.
pub struct DropTarget {
    atoms: Atoms,
    window: u32,
    /// A window of ours that receives the messages for minifb's, since X sends them to the client that made the window.
    proxy: u32,
    /// The source window of the drop whose data has been requested.
    source: Option<u32>,
}

impl DropTarget {
    pub fn new(x: &RustConnection, window: u32, proxy: u32) -> Result<DropTarget, Box<dyn Error>> {
        let atoms = Atoms::new(x)?.reply()?;
        for either in [window, proxy] {
            x.change_property32(PropMode::REPLACE, either, atoms.XdndAware, AtomEnum::ATOM, &[VERSION])?;
            x.change_property32(PropMode::REPLACE, either, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy])?;
        }
        Ok(DropTarget { atoms, window, proxy, source: None })
    }

    fn tell(&self, x: &RustConnection, source: u32, kind: u32, data: [u32; 5]) -> Result<(), Box<dyn Error>> {
        x.send_event(false, source, EventMask::NO_EVENT, ClientMessageEvent::new(32, source, kind, data))?;
        Ok(x.flush()?)
    }

    pub fn handle_message(&mut self, x: &RustConnection, message: &ClientMessageEvent) -> Result<(), Box<dyn Error>> {
        let ([source, _, time, ..], atoms) = (message.data.as_data32(), self.atoms);
        if message.type_ == atoms.XdndPosition {
            self.tell(x, source, atoms.XdndStatus, [self.window, 1, 0, 0, atoms.XdndActionCopy])?;
        } else if message.type_ == atoms.XdndDrop {
            self.source = Some(source);
            x.convert_selection(self.proxy, atoms.XdndSelection, atoms.URI_LIST, atoms.XdndSelection, time)?;
            x.flush()?;
        }
        Ok(())
    }

    /// Reads the paths that the source has sent for a drop, and tells the source that the drop is finished.
    pub fn receive(
        &mut self,
        x: &RustConnection,
        answer: &SelectionNotifyEvent,
    ) -> Result<Vec<PathBuf>, Box<dyn Error>> {
        let (source, mut files) = (self.source.take().ok_or("nothing was dropped")?, Vec::new());
        if answer.property != x11rb::NONE {
            files = paths(
                &x.get_property(true, self.proxy, answer.property, AtomEnum::ANY, 0, LONGEST_LIST)?.reply()?.value,
            );
        }
        let action = if files.is_empty() { x11rb::NONE } else { self.atoms.XdndActionCopy };
        self.tell(x, source, self.atoms.XdndFinished, [self.window, (!files.is_empty()).into(), action, 0, 0])?;
        Ok(files)
    }
}

/// Returns the paths of the `file:` URIs in a list. Other URIs are skipped.
fn paths(list: &[u8]) -> Vec<PathBuf> {
    let path = |line: &[u8]| {
        let address = line.strip_prefix(b"file:")?;
        let path = match address.strip_prefix(b"//") {
            Some(with_host) => &with_host[with_host.iter().position(|&byte| byte == b'/')?..],
            None => address,
        };
        Some(OsString::from_vec(percent_decode(path).collect()).into())
    };
    list.split(|byte| b"\r\n\0".contains(byte)).filter_map(path).take(MOST_DROPPED).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_files_are_taken_from_a_list_however_a_desktop_spells_them() {
        let list = b"# note\r\nfile:///a/My%20Gr%C3%B6%C3%9Fe.adf\r\nhttp://example.org/b\r\nfile://here/c\nfile:/d\0";
        assert_eq!(paths(list), ["/a/My Größe.adf", "/c", "/d"].map(PathBuf::from));
    }
}
