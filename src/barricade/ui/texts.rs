//! Texts that several windows use. A line of the About and Help requesters holds 31 characters.

use crate::barricade::rules::HouseRules;

pub const ABOUT: &str = concat!(
    "BarricadeWB, Rust port ",
    env!("CARGO_PKG_VERSION"),
    "

After BarricadeWB 1.0 for the
Amiga (1998, freeware) by
Michal Szafranski, and the
board game Malefiz.

The Boards format and the two
mouse buttons are his. The
code, art, built-in boards and
computer players are our own.

Free under the MIT licence."
);

/// Returns the help text that explains the game with these house rules.
pub fn rules(house: HouseRules) -> String {
    let either = |rule, on, off| if house.contains(rule) { on } else { off };
    let goal = either(
        HouseRules::FIRST_WINS,
        "Bring ONE pawn to an exit\nbefore anybody else does.",
        "Bring ALL your pawns to an exit\nbefore anybody else does.",
    );
    let stone = either(HouseRules::SAFE_START, " more than\n3 steps from every start.", ".");
    let own = either(HouseRules::OWN_HITS, "So must your own.", "Never land on your own.");
    format!(
        "\
{goal}

Move one pawn exactly as far as
the die shows, along the paths,
never twice over a field. Pawns
enter from their start field.
You may pass pawns, but never
a stone.

Land on a STONE, and you put it
on any empty field{stone}
Land on a rival's PAWN, and it
starts again.
{own}
Land exactly on an EXIT, and
your pawn is home.

If you can move, you must."
    )
}

/// Returns a board's name for display. An empty name gets a placeholder, so that it does not look like a gap in a list.
pub fn listed_name(name: &str) -> String {
    if name.is_empty() { "(no name)" } else { name }.into()
}
