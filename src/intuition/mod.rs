//! The user interface toolkit: Workbench 2.0's screen, windows, gadgets, menus and requesters. It has no game code.
//!
//! A program rebuilds its [`Window`]s and their [`Gadget`]s from its own state whenever it is asked for them, so a
//! gadget can never disagree with the value that it shows. The [`Screen`] keeps only the interaction state (where a
//! window was dragged, which gadget is held, how far a list has scrolled) and turns [`Event`]s into the program's own
//! messages.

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
