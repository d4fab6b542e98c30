//! Scores and ratings, which are derived entirely from the library's records.

mod ledger;
mod standings;
#[cfg(test)]
mod tests;
pub mod tonight;

pub use ledger::Ledger;
pub use standings::{Score, Standing};
