//! An interpreter for the part of AMOS BASIC that thinks: no graphics, sound, files, addresses or machine code.
//!
//! A `.AMOS` file is first [listed](list) as text. [`Program::compile`] turns text into a flat list of instructions,
//! with every name resolved and every type checked. [`Program::run`] carries them out. A program can reach nothing but
//! the variables and services that its [`Host`] declares in an [`Interface`].
//!
//! Where AMOS's manual and its source code disagree, this follows the source code.

mod code;
mod compile;
mod error;
mod functions;
mod host;
mod keywords;
mod lexer;
mod listing;
mod machine;
#[cfg(test)]
mod tests;
mod value;

pub use code::Program;
pub use error::Error;
pub use host::{Form, Halt, Host, Interface, Service};
pub use listing::{Listing, is_tokenised, list};
pub use machine::STEP_LIMIT;
