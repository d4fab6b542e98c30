//! Boards files: finding them, reading them however they were saved, and changing them without loss.
//!
//! A file's bytes become text in `source` (by way of `quoting`), the text falls into `section`s at its `$` lines,
//! `rows` makes a layout of each, and `collection` keeps the boards and the problems. For the editor, a `document`
//! changes that text a board at a time, and a `workfile` takes it to and from the disk, with a `draft` in between.

mod collection;
mod document;
mod draft;
mod latin1;
mod quoting;
mod rows;
mod section;
mod source;
#[cfg(test)]
mod tests;
mod workfile;

pub use collection::{Collection, Entry, Origin};
pub use document::{Document, Page};
pub use draft::{Contents, Draft, DraftFile};
pub use rows::PRINTED;
pub use source::{Fetched, NAMES, built_in, fetch, find, find_in, find_with_home, load};
pub use workfile::{Clash, Consent, SaveError, Workfile};
