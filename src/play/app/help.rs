//! The Help requester: the game's rules, the mouse buttons, the keys and the marks on the board.

use crate::intuition::{EasyRequest, Picture};
use crate::play::command::Command;

const BUTTONS: &str = "\
Every move is shown, and waits.

LEFT button
Chooses your move, and confirms
the move that is shown.

RIGHT button (or Ctrl+click)
The same, and then moves stop
waiting: the computers play on
by themselves.

A LEFT click during a
computer's turn makes moves
wait again. The Confirm box
shows which it is.

MENUS
Hold the right button on the
bar at the very top, or click
that bar with the left.";

const KEYS: &str = "\
Tab     the next choice
Arrows  anywhere on the board
Return  the left button
Space   the same; with Shift,
        the right button
Esc     take the move back
M       the move list
F1      this help
F10     the menus

An underlined letter works its
gadget; Shift goes backwards.
Up and Down move in a list.

Ctrl is the Amiga key:
Ctrl+Z  undo     Ctrl+Y  redo
Ctrl+S  save     Ctrl+O  open
Ctrl+N  new game Ctrl+Q  quit

In a replay, Left and Right
step, and Space plays.";

pub fn request(page: usize, rules: &str, marks: &[(Picture, &str)], has_pieces: bool) -> EasyRequest<Command> {
    const LABELS: [&str; 4] = ["_Rules", "_Buttons", "_Keys", "_Marks"];
    let title = format!("Help: {}", &LABELS[page][1..]);
    let request = match [rules, BUTTONS, KEYS].get(page) {
        Some(&text) => EasyRequest::new(&title, text),
        None => EasyRequest::legend(&title, marks),
    };
    let turning = |request: EasyRequest<_>, (nth, label)| request.answer(label, Command::Help(nth));
    let request = LABELS.into_iter().enumerate().fold(request, turning);
    if has_pieces { request.answer("_Pieces", Command::Pieces(0)) } else { request }.dismiss("_OK").page(page)
}
