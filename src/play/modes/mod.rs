//! The modes of a game in progress: local, network, lesson, practice of mistakes, and trial of a board.

mod lesson;
mod local;
mod mode;
mod network;
mod practice;
mod trial;

#[cfg(test)]
pub use lesson::assert_is_sound;
pub use lesson::{Exercise, Lesson, LessonMode};
pub use local::LocalMode;
pub use mode::{Context, Mode, Started};
pub use network::{Call, CallState, NetworkMode};
pub use practice::PracticeMode;
pub use trial::TrialMode;
