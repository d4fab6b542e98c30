//! What the world outside gives to a program.

/// How a program calls a service.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `Fn NAME(1,2)`
    Function,
    /// `NAME[1,2]`
    Procedure,
    /// `Gosub NAME`
    Subroutine,
}

/// Something that the host does for a program. It takes up to [`Service::MOST_ARGUMENTS`] integers.
#[derive(Clone, Copy, Debug)]
pub struct Service {
    pub form: Form,
    pub name: &'static str,
    pub arguments: usize,
    /// How many steps a call counts for.
    pub steps: u32,
}

impl Service {
    pub const MOST_ARGUMENTS: usize = 4;
}

/// The names that a program can use without defining them.
#[derive(Clone, Debug, Default)]
pub struct Interface {
    /// Global integers, each with the number of elements along each of its dimensions. A plain variable has none.
    ///
    /// The host sees them as one slice, in this order. In an array the last index changes fastest.
    pub globals: Vec<(&'static str, &'static [usize])>,
    pub services: Vec<Service>,
}

/// Why a program goes no further.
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

/// The other side of an [`Interface`], while a program runs.
pub trait Host {
    /// Gives the globals their first values. They are all 0 before.
    fn begin(&mut self, globals: &mut [i32]);

    /// Carries out the service that has this index. Only a function's result is used.
    fn serve(&mut self, service: usize, arguments: &[i32], globals: &mut [i32]) -> Result<i32, Halt>;

    /// What it means that the program has reached its end.
    fn end(&mut self) -> Halt;

    fn print(&mut self, line: &str);

    /// A number from 0 to `highest`, inclusive.
    fn random(&mut self, highest: u32) -> u32;

    fn randomize(&mut self, seed: i32);

    /// Whether nobody waits for the program any more. It is asked every few milliseconds.
    fn is_cancelled(&self) -> bool;
}
