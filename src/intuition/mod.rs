//! Workbench 2.0's screen, windows, gadgets, menus and requesters. Nothing here knows a game.
//!
//! A program describes what should be open, as [`Window`]s full of [`Gadget`]s, afresh whenever it is asked. The
//! [`Screen`] remembers only what the user did to them (where a window was dragged, which gadget is held, how far a
//! list has scrolled) and turns [`Event`]s into the program's own messages. So a gadget can never disagree with the
//! value that it shows.

mod bevel;
mod border;
mod border_scrollers;
mod easy_request;
mod file_request;
mod gadgets;
mod input;
pub mod layout;
mod menu;
mod screen;
mod style;
#[cfg(test)]
mod tests;
pub mod text;
mod window;

pub use bevel::{Relief, bevel, ghost, thin_bevel};
pub use easy_request::{EasyRequest, Picture};
pub use file_request::{FileAction, FileMessage, FileRequest, Purpose};
pub use gadgets::{Gadget, Pick, Row};
pub use input::{Button, Event, Key, Qualifiers};
pub use menu::{Item, Menu};
pub use screen::{Screen, Spot};
pub use style::Look;
pub use window::{Input, Page, Window, WindowFlags};
