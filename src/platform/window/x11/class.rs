//! Setting `WM_CLASS`, which a desktop uses to find the window's menu entry and the user's rules for it.

use std::error::Error;
use std::thread::sleep;
use std::time::Duration;

use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, EventMask, PropMode, UNMAP_NOTIFY_EVENT, UnmapNotifyEvent};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

/// The most times that the window's state is polled, `NAP` apart, while waiting for the window manager.
const NAPS: usize = 1000;
const NAP: Duration = Duration::from_millis(1);
const WITHDRAWN: u32 = 0;

/// Sets the window's class. A window manager reads the class when a window is mapped, and minifb maps its window
/// immediately, so the window is withdrawn and mapped again.
pub fn set(x: &RustConnection, root: u32, window: u32, class: &str) -> Result<(), Box<dyn Error>> {
    let both_names = format!("{class}\0{class}\0");
    x.change_property8(PropMode::REPLACE, window, AtomEnum::WM_CLASS, AtomEnum::STRING, both_names.as_bytes())?;
    let has_manager =
        x.get_window_attributes(root)?.reply()?.all_event_masks.contains(EventMask::SUBSTRUCTURE_REDIRECT);
    let state = x.intern_atom(false, b"WM_STATE")?.reply()?.atom;
    // A window manager sets `WM_STATE` on a window that it manages, and most also reparent the window into a frame.
    let is_managed = || {
        let property = x.get_property(false, window, state, AtomEnum::ANY, 0, 1).ok()?.reply().ok()?;
        let has_state = property.value32().and_then(|mut words| words.next()).is_some_and(|state| state != WITHDRAWN);
        Some((has_state, x.query_tree(window).ok()?.reply().ok()?.parent != root))
    };
    let wait_until = |is_done: fn((bool, bool)) -> bool| {
        (0..NAPS).any(|nap| {
            sleep(if nap == 0 { Duration::ZERO } else { NAP });
            is_managed().is_none_or(is_done)
        })
    };
    if has_manager && wait_until(|(has_state, _)| has_state) {
        x.unmap_window(window)?;
        let notice = UnmapNotifyEvent { response_type: UNMAP_NOTIFY_EVENT, event: root, window, ..Default::default() };
        x.send_event(false, root, EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY, notice)?;
        wait_until(|(has_state, has_frame)| !has_state && !has_frame);
        x.map_window(window)?;
    }
    Ok(())
}
