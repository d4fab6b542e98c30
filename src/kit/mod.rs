//! All that a computer player written in Rust needs: the rules, a [`Player`] trait, and [`serve`].
//!
//! This is a whole program, which `strateq match --player exec:PROGRAM --player 1` can run:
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
//! Seats count from 1, as in the protocol. A place on a board is `(x, y)`, from `(0, 0)` at the top left.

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
    /// What a player does in a turn.
    type Move;
    /// Barricade's die, from 1 to 6. Strateq has `()`.
    type Roll;
}

/// What a player is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn<G: Game> {
    /// The seat to move is the player's.
    pub position: G,
    /// What has been rolled.
    pub roll: G::Roll,
    /// The thinking time to keep within, if there is one.
    pub time: Option<Duration>,
}

impl<G: Game> Turn<G> {
    /// Reads a request, such as `replay --request N` prints. The error says what is wrong with it.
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

/// A player's answer.
#[derive(Clone, Debug)]
pub struct Reply<M> {
    action: M,
    comment: Option<String>,
}

impl<M> Reply<M> {
    /// One of the position's moves.
    pub fn new(action: M) -> Reply<M> {
        Reply { action, comment: None }
    }

    /// With words that the game's record keeps and the viewer shows.
    pub fn comment(self, words: impl Into<String>) -> Reply<M> {
        Reply { comment: Some(words.into()), ..self }
    }
}

/// A computer player.
pub trait Player<G: Game> {
    /// It is asked only when it has a move, and may be asked about many games in any order.
    fn choose(&mut self, turn: &Turn<G>) -> Reply<G::Move>;
}

/// Answers the player protocol on standard input and output, until the input ends. A bad request gets an error for a
/// reply, and makes the result a failure. Whatever the player prints meanwhile goes to standard error, so a stray
/// `println!` does no harm.
pub fn serve<G: Game>(mut player: impl Player<G>) -> ExitCode {
    G::serve(&mut player)
}

/// How one of the program's own questions reads as a [`Turn`].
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
    let replies = output::reserve().map_err(|error| Failure::Input(format!("cannot reserve the output: {error}")));
    let served = replies.and_then(|replies| {
        cli::competition::serve(replies, |question| {
            let Reply { action, comment } = player.choose(&translate(question));
            Ok(game::Reply { comment, ..unwrap(action).into() })
        })
    });
    cli::outcome::exit("player", served)
}
