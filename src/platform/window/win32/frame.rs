//! The window's position, icon, fullscreen mode and taskbar button on Windows.

use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, HMONITOR, MONITOR_DEFAULTTOPRIMARY, MONITORINFO, MonitorFromPoint, MonitorFromWindow,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    AdjustWindowRect, CreateIconFromResourceEx, FLASHW_STOP, FLASHW_TIMERNOFG, FLASHW_TRAY, FLASHWINFO, FlashWindowEx,
    GWL_STYLE, GetWindowLongW, GetWindowPlacement, GetWindowRect, ICON_BIG, ICON_SMALL, LR_DEFAULTCOLOR,
    SWP_FRAMECHANGED, SWP_NOZORDER, SendMessageW, SetWindowLongW, SetWindowPlacement, SetWindowPos, WINDOWPLACEMENT,
    WM_SETICON, WS_OVERLAPPEDWINDOW,
};

/// The icon format version for `CreateIconFromResourceEx`. The image data may be a PNG file.
const ICON_VERSION: u32 = 0x0003_0000;

fn size(rect: RECT) -> (i32, i32) {
    (rect.right - rect.left, rect.bottom - rect.top)
}

fn measure(monitor: HMONITOR) -> MONITORINFO {
    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..MONITORINFO::default() };
    // SAFETY: `info.cbSize` is set to the structure's size.
    unsafe { GetMonitorInfoW(monitor, &mut info) };
    info
}

pub fn room() -> (i32, i32) {
    let mut frame = RECT::default();
    // SAFETY: the rectangle outlives the call.
    let monitor = unsafe {
        AdjustWindowRect(&mut frame, WS_OVERLAPPEDWINDOW, 0);
        MonitorFromPoint(POINT::default(), MONITOR_DEFAULTTOPRIMARY)
    };
    let ((width, height), (sides, ends)) = (size(measure(monitor).rcWork), size(frame));
    (width - sides, height - ends)
}

/// A handle for placing and decorating the window. The window must be open and belong to this thread.
pub struct Frame {
    window: HWND,
    /// The placement to restore when fullscreen ends, or `None` if the window is not fullscreen.
    windowed: Option<WINDOWPLACEMENT>,
}

impl Frame {
    /// Sets the window's icon and centres the window. Windows cascades new windows, even partly off the screen.
    pub fn furnish(window: HWND, icon: &[u8]) -> Frame {
        let (frame, mut rect) = (Frame { window, windowed: None }, RECT::default());
        // SAFETY: the length passed is that of `icon`, which is only read, and `rect` outlives the call.
        unsafe {
            let icon =
                CreateIconFromResourceEx(icon.as_ptr(), icon.len() as u32, 1, ICON_VERSION, 0, 0, LR_DEFAULTCOLOR);
            for which in [ICON_SMALL, ICON_BIG] {
                SendMessageW(window, WM_SETICON, which as usize, icon as isize);
            }
            GetWindowRect(window, &mut rect);
        }
        let (desk, (width, height)) = (frame.monitor().rcWork, size(rect));
        let (left, top) =
            (desk.left + (size(desk).0 - width).max(0) / 2, desk.top + (size(desk).1 - height).max(0) / 2);
        frame.lay(RECT { left, top, right: left + width, bottom: top + height });
        frame
    }

    fn monitor(&self) -> MONITORINFO {
        // SAFETY: the window is open.
        measure(unsafe { MonitorFromWindow(self.window, MONITOR_DEFAULTTOPRIMARY) })
    }

    fn lay(&self, rect: RECT) {
        let (width, height) = size(rect);
        // SAFETY: the window is open.
        unsafe {
            SetWindowPos(self.window, null_mut(), rect.left, rect.top, width, height, SWP_NOZORDER | SWP_FRAMECHANGED)
        };
    }

    fn show_border(&self, is_shown: bool) {
        let border = WS_OVERLAPPEDWINDOW as i32;
        // SAFETY: the window is open.
        unsafe {
            let bare = GetWindowLongW(self.window, GWL_STYLE) & !border;
            SetWindowLongW(self.window, GWL_STYLE, if is_shown { bare | border } else { bare });
        }
    }

    /// Starts or stops flashing the window's taskbar button.
    pub fn set_flashing(&self, on: bool) {
        let flags = if on { FLASHW_TRAY | FLASHW_TIMERNOFG } else { FLASHW_STOP };
        let size = size_of::<FLASHWINFO>() as u32;
        let flash = FLASHWINFO { cbSize: size, hwnd: self.window, dwFlags: flags, uCount: u32::MAX, dwTimeout: 0 };
        // SAFETY: the structure is complete, and outlives the call.
        unsafe { FlashWindowEx(&flash) };
    }

    pub fn is_fullscreen(&self) -> bool {
        self.windowed.is_some()
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        match (on, self.windowed) {
            (true, None) => {
                let mut placement =
                    WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..WINDOWPLACEMENT::default() };
                // SAFETY: `placement.length` is set to the structure's size.
                unsafe { GetWindowPlacement(self.window, &mut placement) };
                self.windowed = Some(placement);
                self.show_border(false);
                self.lay(self.monitor().rcMonitor);
            }
            (false, Some(placement)) => {
                self.windowed = None;
                self.show_border(true);
                // The border reappears only when the window is repositioned.
                self.lay(placement.rcNormalPosition);
                // SAFETY: `placement` was filled in by `GetWindowPlacement`.
                unsafe { SetWindowPlacement(self.window, &placement) };
            }
            (true, Some(_)) | (false, None) => {}
        }
    }
}
