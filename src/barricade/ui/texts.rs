//! What the About and Help requesters say. A line holds 31 characters.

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

pub const RULES: &str = "\
Bring all your pawns to an exit
before anybody else does.

Move one pawn exactly as far as
the die shows, along the paths,
never twice over a field. Pawns
enter from their start field.

You may pass pawns, but never
a stone.

Land on a STONE, and you put it
on any empty field.

Land on a rival's PAWN, and it
must start again.

Land exactly on an EXIT, and
your pawn is home.

If you can move, you must.";
