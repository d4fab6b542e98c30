//! Scores and ratings, all of which follow from the contents of the library's records.

mod ledger;
mod standings;
#[cfg(test)]
mod tests;
pub mod tonight;

pub use ledger::Ledger;
pub use standings::{Score, Standing};
