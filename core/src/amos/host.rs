//! The interface between an AMOS program and its host, the code that embeds the interpreter.

/// The syntax with which a program calls a service.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `Fn NAME(1,2)`
    Function,
    /// `NAME[1,2]`
    Procedure,
    /// `Gosub NAME`
    Subroutine,
}

/// A built-in that the host implements for the program. It takes up to [`Service::MOST_ARGUMENTS`] integers.
#[derive(Clone, Copy, Debug)]
pub struct Service {
    pub form: Form,
    pub name: &'static str,
    pub arguments: usize,
    /// The number of steps that each call adds to the program's step count.
    pub steps: u32,
}

impl Service {
    pub const MOST_ARGUMENTS: usize = 4;
}

/// The variables and services that a program can use without defining them.
#[derive(Clone, Debug, Default)]
pub struct Interface {
    /// The global integer variables, each with its size along each dimension. A scalar has no dimensions.
    ///
    /// The host sees all globals as one slice, in this order. Within an array, the last index changes fastest.
    pub globals: Vec<(&'static str, &'static [usize])>,
    pub services: Vec<Service>,
}

/// The reason why a program stops running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    Done,
    Fault(String),
}

impl<T: Into<String>> From<T> for Halt {
    fn from(cause: T) -> Halt {
        Halt::Fault(cause.into())
    }
}

/// The callbacks that implement an [`Interface`] while a program runs.
pub trait Host {
    /// Initialises the globals, which are all 0 on entry.
    fn begin(&mut self, globals: &mut [i32]);

    /// Runs the service at index `service` of [`Interface::services`]. The result is ignored unless it is a function.
    fn serve(&mut self, service: usize, arguments: &[i32], globals: &mut [i32]) -> Result<i32, Halt>;

    /// Decides whether reaching the end of the program, or an `End` or `Stop`, is a success or an error.
    fn end(&mut self) -> Halt;

    fn print(&mut self, line: &str);

    /// Returns a random number from 0 to `highest`, inclusive.
    fn random(&mut self, highest: u32) -> u32;

    fn randomize(&mut self, seed: i32);

    /// Returns whether the run should be abandoned. The interpreter polls this every few milliseconds.
    fn is_cancelled(&self) -> bool;
}
