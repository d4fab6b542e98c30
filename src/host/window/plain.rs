//! A display that minifb alone knows, as on macOS.

use std::error::Error;

use super::Identity;
use super::polled::Polled;

pub struct Display;

impl Display {
    pub fn connect() -> Result<Display, String> {
        Ok(Display)
    }

    /// What the smallest MacBook leaves for a window's inside.
    pub fn room(&self) -> (i32, i32) {
        (1440, 790)
    }

    pub fn listen(self, _: &minifb::Window, _: Identity) -> Result<Polled, Box<dyn Error>> {
        Ok(Polled::default())
    }
}
