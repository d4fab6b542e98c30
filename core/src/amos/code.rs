//! The compiled form of an AMOS program: instructions, expressions and variable slots.

use std::ops::Range;
use std::sync::Arc;

use super::functions::Function;
use super::value::{Operator, Type, Value};

/// The maximum number of dimensions of an array.
pub const MOST_DIMENSIONS: usize = 6;

/// The number of integers in an array's header: the address of its first element, then its size along each dimension.
pub const ARRAY_HEADER: usize = 1 + MOST_DIMENSIONS;

/// The location of a variable or an array's header, as an offset from the first global or from the running procedure's
/// first local.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub offset: u32,
    pub is_local: bool,
}

/// A reference to a variable or, if `indices` is not empty, to an array element.
#[derive(Clone, Debug)]
pub struct Place {
    pub kind: Type,
    pub slot: Slot,
    pub indices: Box<[Expression]>,
}

/// An expression tree. Integers have specialised variants, because a game search spends nearly all its time on them.
#[derive(Clone, Debug)]
pub enum Expression {
    Integer(i32),
    IntegerVariable(Slot),
    IntegerElement(Slot, Box<[Expression]>),
    IntegerOperation(Operator, Box<[Expression; 2]>),
    Service(usize, Box<[Expression]>),
    Random(Box<Expression>),
    Timer,
    Constant(Value),
    Load(Box<Place>),
    Operation(Operator, Box<[Expression; 2]>),
    Function(&'static Function, Box<[Expression]>),
    /// A call of a `Def Fn`, with its arguments.
    Defined(Arc<Definition>, Box<[Expression]>),
}

/// The parameters and body of a `Def Fn`.
#[derive(Debug)]
pub struct Definition {
    pub parameters: Vec<Place>,
    pub body: Expression,
}

/// A jump target, as an index into [`Program::targets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target(pub usize);

/// The position in the program that a [`Target`] resolves to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Location {
    pub instruction: usize,
    /// The index of the first `Data` item after the target, for `Restore`.
    pub data: usize,
}

/// One operation of the machine. A statement may compile to several instructions.
#[derive(Debug)]
pub enum Instruction {
    Assign(Place, Expression),
    /// Applies an operator to an integer variable in place.
    Update(Place, Operator, Expression),
    /// `Add V,amount,lowest To highest`
    AddWithin(Place, Box<[Expression; 3]>),
    Swap(Place, Box<Place>),
    /// Allocates an array. The place's indices give the highest index of each dimension.
    Dim(Place),
    Sort(Place),
    Read(Place),
    Restore(Option<Target>),
    /// Appends a value to the current output line.
    Print(Expression),
    EndLine,
    Randomize(Expression),
    SetTimer(Expression),
    /// Evaluates an expression for its side effects and discards the result.
    Evaluate(Expression),
    Jump(Target),
    JumpUnless(Expression, Target),
    /// Starts a `For` loop that is nested in `depth` other `For` loops. `bounds` holds the limit and the step.
    For {
        counter: Place,
        bounds: Box<[Expression; 2]>,
        depth: usize,
    },
    Next {
        body: Target,
        depth: usize,
    },
    Gosub(Target),
    Return,
    Pop,
    Call(usize, Box<[Expression]>),
    EndProc,
    End,
}

/// An instruction with its source line and its cost in steps.
#[derive(Debug)]
pub struct Step {
    pub instruction: Instruction,
    pub line: usize,
    pub cost: u32,
}

/// The entry point, variables and `Data` items of the main program or of one procedure.
#[derive(Debug, Default)]
pub struct Scope {
    pub entry: usize,
    pub parameters: Vec<Place>,
    /// The number of slots that the scope's variables need on the integer stack.
    pub integers: usize,
    /// The number of slots that the scope's float and string variables need.
    pub others: usize,
    pub data: Range<usize>,
}

/// A compiled program, which can be run any number of times.
#[derive(Debug, Default)]
pub struct Program {
    pub(super) source: String,
    pub(super) steps: Vec<Step>,
    pub(super) targets: Vec<Location>,
    /// The main program's scope, followed by those of the procedures.
    pub(super) scopes: Vec<Scope>,
    pub(super) data: Vec<(Type, Expression)>,
    /// The number of integers that the host's globals occupy. They come first on the integer stack.
    pub(super) host_size: usize,
    /// The slot and the header contents of each array that the host declares.
    pub(super) host_arrays: Vec<(Slot, Vec<i32>)>,
}
