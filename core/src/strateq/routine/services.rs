//! Implements the functions, procedures and subroutines that JIPsoft's notes for programmers offer to a routine.

use super::variables::{GLOBALS, OWNER, PART, Variables};
use crate::amos::{Form, Halt, Host, Interface, Service};
use crate::game::{Printer, Question, Random, Rules, derive_seed};
use crate::strateq::rules::{Action, Kind, Piece, Square, Strateq};

#[derive(Clone, Copy)]
enum Request {
    Owner,
    Part,
    Mark,
    ClearMarks,
    Draw,
    Find,
    MarkReach,
    Move,
    Fight,
    Buy,
}

const fn service(form: Form, name: &'static str, arguments: usize, steps: u32) -> Service {
    Service { form, name, arguments, steps }
}

const SERVICES: [(Service, Request); 11] = [
    (service(Form::Function, "IS", 2, 0), Request::Owner),
    (service(Form::Function, "WH", 2, 0), Request::Part),
    (service(Form::Procedure, "AVAIL", 2, 0), Request::Mark),
    (service(Form::Procedure, "LONGAVAIL", 2, 0), Request::Mark),
    (service(Form::Procedure, "FLUSHBOARD", 0, 2), Request::ClearMarks),
    (service(Form::Procedure, "PIC", 4, 0), Request::Draw),
    (service(Form::Procedure, "WHATPIECE", 2, 10), Request::Find),
    (service(Form::Procedure, "NEWPIECE", 3, 0), Request::Buy),
    (service(Form::Subroutine, "MOVEMENT", 0, 50), Request::MarkReach),
    (service(Form::Subroutine, "MOVE", 0, 0), Request::Move),
    (service(Form::Subroutine, "FIGHT", 0, 0), Request::Fight),
];

/// Returns all the variables and services that a routine can use.
pub fn interface() -> Interface {
    Interface { globals: GLOBALS.into(), services: SERVICES.map(|(service, _)| service).into() }
}

/// The interpreter's [`Host`] for one turn of a routine.
pub struct Turn<'a> {
    question: &'a Question<'a, Strateq>,
    print: &'a mut Printer,
    /// A hash of the position, which seeds `Rnd`.
    seed: u64,
    random: Random,
    /// The legal action with which the routine ended its turn.
    pub action: Option<Action>,
}

fn square(names: &str, [x, y]: [i32; 2]) -> Result<Square, String> {
    let square = u8::try_from(x).ok().zip(u8::try_from(y).ok()).and_then(|(x, y)| Square::new(x, y));
    square.ok_or_else(|| format!("{names} is {x},{y}, which is not on the board"))
}

/// Formats a square both as a routine's coordinates and in the notation of the rules' error messages: `5,4 = f5`.
fn both_names(square: Square) -> String {
    format!("{},{} = {square}", square.x(), square.y())
}

fn kind(number: i32) -> Result<Kind, String> {
    let kind = usize::try_from(number).ok().and_then(|index| Kind::ALL.get(index));
    kind.copied().ok_or_else(|| format!("the type is {number}, but types go from 0 to {}", Kind::COUNT - 1))
}

impl<'a> Turn<'a> {
    pub fn new(question: &'a Question<'a, Strateq>, print: &'a mut Printer) -> Self {
        Turn { question, print, seed: 0, random: Random::new(0), action: None }
    }

    /// Implements `MOVEMENT`. The piece is read from `OB` and `NUM`, so a routine that looks ahead need not update the
    /// other arrays. `SH` and `XY` are used only to tell whether an enemy that could hold the piece is a building.
    fn mark_reach(&self, variables: &mut Variables<'_>) -> Result<(), String> {
        let (rules, [x, y], kind) = (self.question.rules, variables.from, kind(variables.kind)?);
        let piece = variables.piece_as(rules, kind, square("PX,PY", [x, y])?);
        let piece = piece.ok_or_else(|| format!("PX,PY is {x},{y}, where OB shows no {kind}"))?;
        let covered = variables.covered();
        let (friends, enemies) = (covered[piece.side], covered[!piece.side]);
        let kind_at = |square| variables.find(rules, square).map(|(_, kind)| kind);
        if !rules.is_held_by(piece, enemies, kind_at) {
            rules.steps(piece, friends | enemies, |to| variables.mark(to));
        }
        rules.fire(piece, friends, friends | enemies, |squares| (squares & enemies).for_each(|at| variables.mark(at)));
        Ok(())
    }

    /// Returns the top left square of the piece on `square` in the real position, or `square` if it is empty.
    fn origin(&self, square: Square) -> Square {
        self.question.position.piece_at(square).map_or(square, |piece| piece.at)
    }

    /// Builds an attack on the square `struck`. If the attack kills, the attacker lands on that square where possible.
    fn fight(&self, from: Square, struck: Square) -> Action {
        let Question { rules, position, .. } = self.question;
        let lands = position.piece_at(from).zip(position.piece_at(struck)).and_then(|(attacker, victim)| {
            let landings = rules.landings(attacker, victim, position.occupied());
            landings.min_by_key(|&at| !Piece { at, ..attacker }.covers(struck))
        });
        let victim = position.piece_at(struck).filter(|victim| victim.side != position.to_move);
        Action::Fight { from, target: victim.map_or(struck, |victim| victim.at), lands: lands.unwrap_or(from) }
    }

    /// Ends the turn with `action`. Its legality is checked in the real position, not in the routine's arrays.
    fn act(&mut self, action: Action, arguments: String) -> Halt {
        if let Err(why) = self.question.rules.check(self.question.position, (), action) {
            return format!("illegal action ({arguments}): {why}").into();
        }
        self.action = Some(action);
        Halt::Done
    }
}

impl Host for Turn<'_> {
    fn begin(&mut self, globals: &mut [i32]) {
        Variables::of(globals).fill(self.question.rules, self.question.position);
        let quiet = self.question.position.quiet.into();
        self.seed = globals.iter().fold(quiet, |seed, &value| derive_seed(seed, value.cast_unsigned().into()));
        self.random = Random::new(self.seed);
    }

    fn serve(&mut self, service: usize, arguments: &[i32], globals: &mut [i32]) -> Result<i32, Halt> {
        let mut variables = Variables::of(globals);
        let given = || square("the square", *arguments.last_chunk().expect("the arguments end with a square"));
        let from = || square("PX,PY", variables.from);
        match SERVICES[service].1 {
            Request::Owner => return Ok(*variables.object(given()?) & OWNER),
            Request::Part => return Ok(*variables.object(given()?) & PART),
            Request::Mark => variables.mark(given()?),
            Request::ClearMarks => variables.clear_marks(),
            Request::Draw => {}
            Request::Find => {
                let found = variables.find(self.question.rules, given()?);
                *variables.found = found.map_or(-1, |(number, _)| number as i32);
            }
            Request::MarkReach => self.mark_reach(&mut variables)?,
            Request::Move => {
                let (from, to) = (self.origin(from()?), square("QX,QY", variables.to)?);
                return Err(self.act(Action::Move { from, to }, format!("{} to {}", both_names(from), both_names(to))));
            }
            Request::Fight => {
                let (from, struck) = (self.origin(from()?), square("EX,EY", variables.target)?);
                let arguments = format!("{} against {}", both_names(from), both_names(struck));
                return Err(self.act(self.fight(from, struck), arguments));
            }
            Request::Buy => {
                let (kind, at) = (kind(arguments[0])?, given()?);
                return Err(self.act(Action::Build { kind, at }, format!("{kind} on {}", both_names(at))));
            }
        }
        Ok(0)
    }

    fn end(&mut self) -> Halt {
        "the routine ended without `Gosub MOVE`, `Gosub FIGHT` or `NEWPIECE`".into()
    }

    fn print(&mut self, line: &str) {
        (self.print)(line);
    }

    fn random(&mut self, highest: u32) -> u32 {
        self.random.below(highest as usize + 1) as u32
    }

    fn randomize(&mut self, seed: i32) {
        self.random = Random::new(derive_seed(self.seed, seed.cast_unsigned().into()));
    }

    fn is_cancelled(&self) -> bool {
        self.question.is_withdrawn()
    }
}
