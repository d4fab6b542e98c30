//! The options with which a mode customises the table.

/// The parts of the table that depend on the mode. The default suits a local game.
#[derive(Clone)]
pub struct TableOptions {
    /// A window title to show instead of the board's name and the turn number.
    pub title: Option<String>,
    /// Whether the table has buttons for Undo and Redo.
    pub shows_undo: bool,
    /// Whether to enable Undo even if the table's own session cannot undo, because the mode can.
    pub offers_undo: bool,
    pub can_reseat: bool,
    pub can_resign: bool,
    /// Whether the replay viewer may continue the game from an earlier turn.
    pub can_play_on: bool,
    /// Whether the pointer becomes a stopwatch while another seat thinks.
    pub shows_stopwatch: bool,
    /// The status line that explains the two mouse buttons while another seat's move is shown.
    pub buttons_for_others: &'static str,
    /// Two status lines that say why the game cannot continue.
    pub hold_up: Option<[String; 2]>,
    /// A line to show under the move prompt, instead of the description of the last turn.
    pub aside: Option<&'static str>,
    /// A line to show under the description of the last turn. These two then replace the usual status lines.
    pub advice: Option<&'static str>,
    /// A heading and a text for a box over the board.
    pub notice: Option<(String, &'static str)>,
}

/// The status line that explains the two mouse buttons while a move waits for confirmation.
pub const BUTTONS: &str = "Click: confirm. Right: stop asking.";

/// The height of a notice, in lines.
pub const NOTICE_LINES: usize = 6;

impl Default for TableOptions {
    fn default() -> Self {
        TableOptions {
            title: None,
            shows_undo: true,
            offers_undo: false,
            can_reseat: true,
            can_resign: true,
            can_play_on: true,
            shows_stopwatch: true,
            buttons_for_others: BUTTONS,
            hold_up: None,
            aside: None,
            advice: None,
            notice: None,
        }
    }
}
