//! Barricade's user interface: the lobby, the game view and their graphics.

pub mod art;
mod cast;
mod choices;
mod dialogs;
mod lesson;
mod lobby;
mod requester;
mod shelf;
mod table;
mod texts;

pub use choices::{Choices, DEFAULT_OPPONENT, Remembered};
pub use lobby::BarricadeLobby;
pub use requester::Message;
pub use table::BarricadeView;
pub use texts::listed_name;
