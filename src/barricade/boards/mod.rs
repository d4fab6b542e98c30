//! Boards files: finding them, and reading them however they were saved.
//!
//! A file's bytes become text in `source` (by way of `archive`), the text falls into `section`s at its `$` lines,
//! `rows` makes a layout of each, and `collection` keeps the boards and the problems.

mod archive;
mod collection;
mod rows;
mod section;
mod source;

pub use collection::{Collection, Entry};
pub use source::{Origin, built_in, find, load};
