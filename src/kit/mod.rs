//! Everything needed to write a computer player in Rust: the rules, a [`Player`] trait, and [`serve`].
//!
//! This example is a complete player, which `strateq match --player exec:PROGRAM --player 1` can run:
//!
//! ```no_run
//! use barricadewb::kit::strateq::{Move, Position};
//! use barricadewb::kit::{Player, Reply, Turn, serve};
//!
//! struct Miser;
//!
//! impl Player<Position> for Miser {
//!     fn choose(&mut self, turn: &Turn<Position>) -> Reply<Move> {
//!         let (position, me) = (&turn.position, turn.position.seat());
//!         let richest = position.moves().into_iter().max_by_key(|&action| position.after(Some(action)).money(me));
//!         Reply::new(richest.expect("a player is asked only when it has a move")).comment("Mine!")
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     serve(Miser)
//! }
//! ```
//!
//! Seats count from 1, as in the protocol. Board coordinates are `(x, y)`, with `(0, 0)` at the top left.

pub mod barricade;
mod output;
pub mod strateq;

use std::process::ExitCode;
use std::time::Duration;

use crate::cli::outcome::Failure;
use crate::game::{self, Question};
use crate::{cli, protocol};
use sealed::Sealed;

mod sealed {
    use std::process::ExitCode;

    use super::{Game, Player, Turn};

    /// The private half of [`Game`], which keeps other crates from implementing that trait.
    pub trait Sealed: Sized {
        fn read(request: &str) -> Result<Turn<Self>, String>
        where
            Self: Game;

        fn serve(player: &mut dyn Player<Self>) -> ExitCode
        where
            Self: Game;
    }
}

/// A position of either game: [`barricade::Position`] or [`strateq::Position`].
pub trait Game: Sealed {
    /// The action that a player takes in one turn.
    type Move;
    /// The die roll: 1 to 6 in Barricade, and `()` in Strateq, which has no die.
    type Roll;
}

/// A request for a move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn<G: Game> {
    /// The position to move in. The player has the seat that is to move.
    pub position: G,
    /// The die roll for this turn.
    pub roll: G::Roll,
    /// The thinking time that the player should stay within, if there is a limit.
    pub time: Option<Duration>,
}

impl<G: Game> Turn<G> {
    /// Parses a request, such as one printed by `replay --request N`. The error describes what is wrong with it.
    ///
    /// ```
    /// use barricadewb::kit::{Turn, strateq};
    ///
    /// assert_eq!(Turn::<strateq::Position>::from_request("{}").unwrap_err(), "`protocol` is missing");
    /// ```
    pub fn from_request(request: &str) -> Result<Turn<G>, String> {
        G::read(request)
    }
}

/// A player's chosen move, with an optional comment.
#[derive(Clone, Debug)]
pub struct Reply<M> {
    action: M,
    comment: Option<String>,
}

impl<M> Reply<M> {
    /// Creates a reply that plays `action`, which must be one of the position's moves.
    pub fn new(action: M) -> Reply<M> {
        Reply { action, comment: None }
    }

    /// Adds a comment, which is stored in the game's record and shown in the viewer.
    pub fn comment(self, words: impl Into<String>) -> Reply<M> {
        Reply { comment: Some(words.into()), ..self }
    }
}

/// A computer player.
pub trait Player<G: Game> {
    /// Chooses a move. This is called only when a legal move exists, and calls may come from many games in any order.
    fn choose(&mut self, turn: &Turn<G>) -> Reply<G::Move>;
}

/// Serves the player protocol on standard input and output until the input ends. A bad request gets an error reply and
/// makes the exit code a failure. Anything that the player prints goes to standard error, so a stray `println!` does no
/// harm.
pub fn serve<G: Game>(mut player: impl Player<G>) -> ExitCode {
    G::serve(&mut player)
}

/// A function that converts the crate's internal [`Question`] to the kit's [`Turn`].
type Translation<R, G> = fn(&Question<'_, R>) -> Turn<G>;

fn read_as<R: game::Protocol, G: Game>(request: &str, translate: Translation<R, G>) -> Result<Turn<G>, String> {
    let protocol::Request { rules, position, roll, time } = protocol::read_request::<R>(request.as_bytes())?;
    Ok(translate(&Question { time, ..Question::new(&rules, &position, roll) }))
}

fn serve_as<R: game::Protocol, G: Game>(
    player: &mut dyn Player<G>,
    translate: Translation<R, G>,
    unwrap: fn(G::Move) -> R::Move,
) -> ExitCode {
    let replies =
        output::reserve().map_err(|error| Failure::Input(format!("cannot redirect standard output: {error}")));
    let served = replies.and_then(|replies| {
        cli::competition::serve(replies, |question| {
            let Reply { action, comment } = player.choose(&translate(question));
            Ok(game::Reply { comment, ..unwrap(action).into() })
        })
    });
    cli::outcome::exit("player", served)
}
