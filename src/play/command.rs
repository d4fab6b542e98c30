//! What menus, buttons and dialogs can ask of the parts that own them.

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
    /// Starts a game between these two, on the lobby's board.
    PlayDuel([Entrant; 2]),
    /// Starts the lobby's game with a guest in it.
    Host,
    Resume,
    Join(Invitation, Option<Name>),
    /// Goes back to the lobby.
    Leave,
    /// Sets up in the lobby the game that the lesson recommends.
    PrepareFirstGame,
    /// Fills a seat in the lobby.
    Seat(Seat, Entrant),
    /// Frees this person's seats in the lobby.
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
    /// Shows the help on the type of piece that has this number.
    Pieces(usize),
    About,
    Workbench,
    /// Ends this program, but not the Workbench behind it.
    Close,
    Quit,
}

/// A request to the game in progress. Its mode decides what most of them mean.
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
    /// Sets up the mistakes that the review lists, for a second try.
    Practise,
    EndPractice,
}
