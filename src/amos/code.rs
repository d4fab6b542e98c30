//! A compiled program.

use std::ops::Range;
use std::sync::Arc;

use super::functions::Function;
use super::value::{Operator, Type, Value};

/// The most dimensions that an array has.
pub const MOST_DIMENSIONS: usize = 6;

/// An array is described by this many integers: where its elements begin, and its size along each dimension.
pub const ARRAY_HEADER: usize = 1 + MOST_DIMENSIONS;

/// Where a variable or an array's header is, counted from the first global or the running procedure's first local.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub offset: u32,
    pub is_local: bool,
}

/// A variable, or an element of an array if there are indices.
#[derive(Clone, Debug)]
pub struct Place {
    pub kind: Type,
    pub slot: Slot,
    pub indices: Box<[Expression]>,
}

/// Something that has a value. Integers have variants of their own, since a search spends nearly all its time on them.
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

/// What a `Def Fn` defines.
#[derive(Debug)]
pub struct Definition {
    pub parameters: Vec<Place>,
    pub body: Expression,
}

/// A place in the code that can be jumped to, by its index in [`Program::targets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target(pub usize);

/// Where a [`Target`] has come to lie.
#[derive(Clone, Copy, Debug, Default)]
pub struct Location {
    pub instruction: usize,
    /// The first item of `Data` after it.
    pub data: usize,
}

/// What a statement does, or a part of that.
#[derive(Debug)]
pub enum Instruction {
    Assign(Place, Expression),
    /// Replaces an integer with the result of an operation on it.
    Update(Place, Operator, Expression),
    /// `Add V,amount,lowest To highest`
    AddWithin(Place, Box<[Expression; 3]>),
    Swap(Place, Box<Place>),
    /// The indices are the highest that the array is to have.
    Dim(Place),
    Sort(Place),
    Read(Place),
    Restore(Option<Target>),
    /// Adds a value to the line that is being printed.
    Print(Expression),
    EndLine,
    Randomize(Expression),
    SetTimer(Expression),
    /// Evaluates an expression for what it does.
    Evaluate(Expression),
    Jump(Target),
    JumpUnless(Expression, Target),
    /// Begins a loop that lies within `depth` others. The expressions are its limit and its step.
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

/// An instruction with its line, and the number of steps that it counts for.
#[derive(Debug)]
pub struct Step {
    pub instruction: Instruction,
    pub line: usize,
    pub cost: u32,
}

/// The main program or a procedure.
#[derive(Debug, Default)]
pub struct Scope {
    pub entry: usize,
    pub parameters: Vec<Place>,
    /// How many integers its variables need.
    pub integers: usize,
    /// How many floats and strings its variables need.
    pub others: usize,
    pub data: Range<usize>,
}

/// A program that is ready to run, any number of times.
#[derive(Debug, Default)]
pub struct Program {
    pub(super) source: String,
    pub(super) steps: Vec<Step>,
    pub(super) targets: Vec<Location>,
    /// The main program, and then the procedures.
    pub(super) scopes: Vec<Scope>,
    pub(super) data: Vec<(Type, Expression)>,
    /// How many integers the host's globals take. They come before all others.
    pub(super) host_size: usize,
    /// The slot and the header of each of the host's arrays.
    pub(super) host_arrays: Vec<(Slot, Vec<i32>)>,
}
