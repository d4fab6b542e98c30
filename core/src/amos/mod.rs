//! An interpreter for the computational part of AMOS BASIC: no graphics, sound, files, addresses or machine code.
//!
//! [`list`] converts a tokenised `.AMOS` file to text. [`Program::compile`] turns text into a flat list of
//! instructions, with every name resolved and every type checked. [`Program::run`] executes them. A program can reach
//! only the variables and services that its [`Host`] (the code that embeds the interpreter) declares in an
//! [`Interface`].
//!
//! Where AMOS's manual and its source code disagree, the interpreter follows the source code.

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
