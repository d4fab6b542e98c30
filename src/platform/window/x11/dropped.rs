//! Files that are dropped on the window, by the XDND protocol.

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
/// In words of four bytes.
const LONGEST_LIST: u32 = 16 << 10;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy, XdndAware, XdndDrop, XdndFinished, XdndPosition, XdndProxy, XdndSelection, XdndStatus,
        URI_LIST: b"text/uri-list",
    }
}

pub struct DropTarget {
    atoms: Atoms,
    window: u32,
    /// Messages go to the connection that made a window. So one of ours stands in for minifb's.
    proxy: u32,
    /// The window whose drop is being fetched.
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

    /// Takes the source's answer to a drop.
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

/// The files in a list of URIs. Any other kind of address is passed over.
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
