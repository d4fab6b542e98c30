//! The commands that menus, buttons and dialogs send to the program or to the game in progress.

use std::path::PathBuf;

use super::any_message::AnyMessage;
use super::profile::Preferences;
use crate::engine::Loudness;
use crate::game::{Entrant, Name, Seat};
use crate::net::Invitation;

/// A request to the program as a whole.
#[derive(Clone)]
pub enum Command {
    Play,
    /// Starts a game between these two entrants, on the lobby's board.
    PlayDuel([Entrant; 2]),
    /// Starts the lobby's game as a network game, with at least one guest seat.
    Host,
    Resume,
    Join(Invitation, Option<Name>),
    /// Goes back to the lobby.
    Leave,
    /// Sets up the lobby for the game that the lesson recommends.
    PrepareFirstGame,
    /// Fills a seat in the lobby.
    Seat(Seat, Entrant),
    /// Resets each lobby seat that this person holds to an unnamed human.
    Unseat(Name),
    /// Passes a message from one of the lobby's own dialogs to the lobby.
    Lobby(AnyMessage),
    Game(Action),
    Open,
    OpenRecord(PathBuf),
    Save,
    Screenshot,
    Prefer(Preferences),
    Sound(Loudness),
    Fullscreen,
    /// Shows this page of the help.
    Help(usize),
    /// Shows the help page for the piece type with this index.
    Pieces(usize),
    About,
    Workbench,
    /// Ends this program, but not the Workbench behind it.
    Close,
    Quit,
}

/// A request to the game in progress. The game's mode decides how most of these are handled.
#[derive(Clone, Debug)]
pub enum Action {
    Undo,
    Hint,
    ChooseSeats,
    Reseat(Vec<(Seat, Entrant)>),
    AskToResign(Seat),
    Resign(Seat),
    /// Accepts or declines a computer's offer to resign.
    AnswerResignation(bool),
    Rematch,
    ToggleMoveList,
    /// Shows the position after this many turns in the replay viewer.
    Replay(usize),
    Review,
    /// Lets the user retry the positions of the mistakes that the review lists.
    Practise,
    EndPractice,
}
