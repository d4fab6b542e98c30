//! What a game's mode adds to the table, or takes from it.

/// The parts of the table that depend on the mode. The default is that of a game at one machine.
#[derive(Clone)]
pub struct Framing {
    /// Replaces the board's name and the turn in the title bar.
    pub title: Option<String>,
    /// Whether the table has buttons for Undo and Redo.
    pub shows_undo: bool,
    /// The mode can undo a move that the table's own session cannot.
    pub offers_undo: bool,
    pub can_reseat: bool,
    pub can_resign: bool,
    /// Whether the replay viewer may take the game up from an earlier turn.
    pub can_play_on: bool,
    /// Whether the pointer becomes a stopwatch while another seat thinks.
    pub shows_stopwatch: bool,
    /// The line that explains the two buttons while another seat's move is shown.
    pub buttons_for_others: &'static str,
    /// Two lines that say why the game cannot go on.
    pub hold_up: Option<[String; 2]>,
    /// Replaces the last turn, under the prompt for a move.
    pub aside: Option<&'static str>,
    /// Follows the account of the last turn, in place of anything else.
    pub advice: Option<&'static str>,
    /// A heading and a text for a box over the board.
    pub notice: Option<(String, &'static str)>,
}

/// The line that explains the two buttons while a move waits for confirmation.
pub const BUTTONS: &str = "Left: confirm.  Right: stop asking.";

/// The height of a notice, in lines.
pub const NOTICE_LINES: usize = 6;

impl Default for Framing {
    fn default() -> Self {
        Framing {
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
