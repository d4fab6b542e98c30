//! What feeds the engine: a real window on the frame clock, or a script.

#[cfg(test)]
pub mod driver;
pub mod script;
mod speaker;
pub mod window;
