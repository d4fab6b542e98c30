//! Runs a [`Program`], with limits on its step count, memory and call depth.

mod evaluate;
mod flow;
mod memory;

use std::ops::Range;

use super::code::{Expression, Instruction, Place, Program};
use super::error::Error;
use super::host::{Halt, Host};
use super::value::{TEXT_LIMIT, Type, Value};
use flow::{Frame, Loop};
use memory::Memory;

/// The maximum number of steps in one run. A statement costs one step, or more if it does a lot of work.
pub const STEP_LIMIT: u64 = 200_000_000;

/// The number of steps between checks for cancellation.
const STEPS_BETWEEN_CHECKS: u64 = 250_000;

/// The number of steps in one tick of `Timer`. The timer counts steps instead of fiftieths of a second, so that a
/// program that reads it stays deterministic.
const STEPS_IN_A_TICK: u64 = 10_000;

/// The number of bytes that can be copied or cleared for the cost of one step.
const BYTES_IN_A_STEP: usize = 16;

/// The result of a run-time operation. The halt is boxed so that a `Run<i32>` fits in two registers.
type Run<T = ()> = Result<T, Box<Halt>>;

#[cold]
fn fault(cause: impl Into<String>) -> Box<Halt> {
    Box::new(Halt::Fault(cause.into()))
}

struct Machine<'a> {
    program: &'a Program,
    host: &'a mut dyn Host,
    memory: Memory,
    /// The index of the next instruction.
    next: usize,
    /// The call stack of running subroutines and procedures, innermost last.
    frames: Vec<Frame>,
    loops: Vec<Loop>,
    /// The index in `loops` of the first loop that belongs to the innermost frame.
    first_loop: usize,
    /// The index of the running procedure's scope.
    scope: usize,
    /// The indices of the `Data` items that have not been read yet.
    data: Range<usize>,
    /// A buffer that holds a call's evaluated arguments until the procedure's variables have been allocated.
    arguments: Vec<Value>,
    /// The text printed since the last line break.
    printed: String,
    last_random: i32,
    timer_offset: i32,
    steps: u64,
}

impl Program {
    /// Runs the program from its first line, with fresh variables, until the host halts it or an error occurs.
    pub fn run(&self, host: &mut dyn Host, step_limit: u64) -> Result<(), Error> {
        let mut machine = Machine {
            program: self,
            memory: Memory::new(self),
            host,
            next: 0,
            frames: Vec::new(),
            loops: Vec::new(),
            first_loop: 0,
            scope: 0,
            data: self.scopes[0].data.clone(),
            arguments: Vec::new(),
            printed: String::new(),
            last_random: 0,
            timer_offset: 0,
            steps: 0,
        };
        machine.host.begin(&mut machine.memory.integers[..self.host_size]);
        let (line, halt) = machine.run(step_limit);
        if !machine.printed.is_empty() {
            machine.end_line();
        }
        match halt {
            Halt::Done => Ok(()),
            Halt::Fault(cause) => Err(Error::new(&self.source, line, cause)),
        }
    }
}

impl<'a> Machine<'a> {
    /// Executes instructions until the program halts, and returns the source line and the reason.
    fn run(&mut self, step_limit: u64) -> (usize, Halt) {
        let mut next_check = 0;
        loop {
            let step = &self.program.steps[self.next];
            self.next += 1;
            self.steps += u64::from(step.cost);
            if self.steps > next_check {
                if self.steps > step_limit {
                    return (step.line, format!("over the limit of {step_limit} steps").into());
                } else if self.host.is_cancelled() {
                    return (step.line, "cancelled".into());
                }
                next_check = step_limit.min(self.steps + STEPS_BETWEEN_CHECKS);
            }
            if let Err(halt) = self.execute(&step.instruction) {
                return (step.line, *halt);
            }
        }
    }

    #[inline(always)]
    fn execute(&mut self, instruction: &'a Instruction) -> Run {
        match instruction {
            Instruction::Assign(place, value) => self.assign(place, value)?,
            Instruction::Update(place, operator, operand) => {
                let (address, operand) = (self.address(place)?, self.operand(operand)?);
                let integer = &mut self.memory.integers[address];
                *integer = operator.on_integers(*integer, operand).map_err(fault)?;
            }
            Instruction::AddWithin(place, numbers) => self.add_within(place, numbers)?,
            Instruction::Swap(one, other) => {
                let addresses = (self.address(one)?, self.address(other)?);
                self.memory.swap(one.kind, addresses.0, addresses.1);
            }
            Instruction::Dim(array) => self.dimension(array)?,
            Instruction::Sort(array) => {
                let bytes = self.memory.sort(array.kind, array.slot)?;
                self.count_work(bytes * BYTES_IN_A_STEP / 2);
            }
            Instruction::Read(place) => self.read(place)?,
            Instruction::Restore(target) => {
                let first = self.program.scopes[self.scope].data.start;
                self.data.start = target.map_or(first, |target| self.program.targets[target.0].data);
            }
            Instruction::Print(value) => self.print(value)?,
            Instruction::EndLine => self.end_line(),
            Instruction::Randomize(seed) => {
                let seed = self.integer(seed)?;
                self.host.randomize(seed);
            }
            Instruction::SetTimer(time) => self.timer_offset = self.integer(time)?.wrapping_sub(self.ticks()),
            Instruction::Evaluate(expression) => _ = self.integer(expression)?,
            Instruction::Jump(target) => self.jump(*target),
            Instruction::JumpUnless(condition, target) => {
                if self.operand(condition)? == 0 {
                    self.jump(*target);
                }
            }
            Instruction::For { counter, bounds, depth } => self.begin_loop(counter, bounds, *depth)?,
            Instruction::Next { body, depth } => self.repeat_loop(*body, *depth)?,
            Instruction::Gosub(target) => self.gosub(*target)?,
            Instruction::Return => self.next = self.leave_subroutine("`Return` without `Gosub`")?,
            Instruction::Pop => _ = self.leave_subroutine("`Pop` without `Gosub`")?,
            Instruction::Call(procedure, arguments) => self.call(*procedure, arguments)?,
            Instruction::EndProc => self.leave_procedure(),
            Instruction::End => return Err(Box::new(self.host.end())),
        }
        Ok(())
    }

    fn count_work(&mut self, bytes: usize) {
        self.steps += (bytes / BYTES_IN_A_STEP) as u64;
    }

    fn ticks(&self) -> i32 {
        (self.steps / STEPS_IN_A_TICK) as i32
    }

    #[inline(always)]
    fn assign(&mut self, place: &Place, value: &Expression) -> Run {
        let address = self.address(place)?;
        if place.kind == Type::Integer {
            self.memory.integers[address] = self.operand(value)?;
            return Ok(());
        }
        let value = self.value(value)?;
        self.memory.store(place.kind, address, &value)
    }

    /// Executes `Add V,amount,lowest To highest`. A sum beyond one bound is replaced by the opposite bound.
    fn add_within(&mut self, place: &Place, [amount, lowest, highest]: &[Expression; 3]) -> Run {
        let address = self.address(place)?;
        let (amount, lowest, highest) = (self.integer(amount)?, self.integer(lowest)?, self.integer(highest)?);
        let integer = &mut self.memory.integers[address];
        *integer = match integer.wrapping_add(amount) {
            sum if sum < lowest => highest,
            sum if sum > highest => lowest,
            sum => sum,
        };
        Ok(())
    }

    fn dimension(&mut self, array: &Place) -> Run {
        let highest = array.indices.iter().map(|index| self.integer(index)).collect::<Run<Vec<i32>>>()?;
        let bytes = self.memory.dimension(array.kind, array.slot, &highest)?;
        self.count_work(bytes);
        Ok(())
    }

    fn read(&mut self, place: &Place) -> Run {
        let (kind, datum) = &self.program.data[self.data.next().ok_or_else(|| fault("out of data"))?];
        if (*kind == Type::Text) != (place.kind == Type::Text) {
            return Err(fault("type mismatch between the variable and the data"));
        }
        self.assign(place, datum)
    }

    fn print(&mut self, value: &Expression) -> Run {
        let text = self.value(value)?.to_string();
        self.steps += text.len() as u64;
        self.printed += &text;
        if self.printed.len() > TEXT_LIMIT {
            self.end_line();
        }
        Ok(())
    }

    fn end_line(&mut self) {
        /// The cost of writing a line, which takes about as long as this many ordinary steps.
        const STEPS_IN_A_LINE: u64 = 50;
        self.steps += STEPS_IN_A_LINE;
        self.host.print(&std::mem::take(&mut self.printed));
    }
}
