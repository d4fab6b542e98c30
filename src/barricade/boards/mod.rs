//! Finds Boards files, reads them however they were saved, and edits them without losing any of their text.
//!
//! Reading: `source` decodes a file's bytes and `quoting` removes mail quoting, `section` splits the text at its `$`
//! lines, `rows` parses each section into a layout, and `collection` gathers the boards and the problems.
//!
//! Editing: `document` changes the text one board at a time, `workfile` loads and saves it, and `draft` keeps unsaved
//! changes on disk.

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
