//! The platform layer, which drives the engine either from a real window at the frame rate or from a script.

#[cfg(test)]
pub mod driver;
pub mod script;
mod speaker;
pub mod window;
