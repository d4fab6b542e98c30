//! Where the window lies on the desktop, and its icon.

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

/// The format of an icon's picture, which may be a PNG file.
const ICON_VERSION: u32 = 0x0003_0000;

fn size(rect: RECT) -> (i32, i32) {
    (rect.right - rect.left, rect.bottom - rect.top)
}

fn measure(monitor: HMONITOR) -> MONITORINFO {
    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..MONITORINFO::default() };
    // SAFETY: the structure states its size.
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

/// Its window is open, and this thread's.
pub struct Frame {
    window: HWND,
    /// Where it lay before it filled the display.
    windowed: Option<WINDOWPLACEMENT>,
}

impl Frame {
    /// Gives it the `icon`, and centres it: Windows staggers new windows, even if that puts a part out of sight.
    pub fn furnish(window: HWND, icon: &[u8]) -> Frame {
        let (frame, mut rect) = (Frame { window, windowed: None }, RECT::default());
        // SAFETY: the length is that of the bytes, which are only read, and the rectangle outlives the call.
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

    /// Flashes its button on the taskbar, or stops doing so.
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
                // SAFETY: the structure states its size.
                unsafe { GetWindowPlacement(self.window, &mut placement) };
                self.windowed = Some(placement);
                self.show_border(false);
                self.lay(self.monitor().rcMonitor);
            }
            (false, Some(placement)) => {
                self.windowed = None;
                self.show_border(true);
                // The border comes back only with a change of place.
                self.lay(placement.rcNormalPosition);
                // SAFETY: the structure is the one that Windows filled in.
                unsafe { SetWindowPlacement(self.window, &placement) };
            }
            (true, Some(_)) | (false, None) => {}
        }
    }
}
