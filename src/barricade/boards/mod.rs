//! Boards files.
