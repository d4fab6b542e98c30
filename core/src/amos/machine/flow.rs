//! Control flow at run time: loops, subroutines and procedures.

use std::ops::Range;

use super::memory::Mark;
use super::{Machine, Run, fault};
use crate::amos::code::{Expression, Place, Target};
use crate::amos::value::{Operator, Type, Value};

/// The maximum depth of nested subroutine and procedure calls.
const DEPTH_LIMIT: usize = 1000;

/// A call frame: the state to restore when a subroutine or procedure returns.
pub struct Frame {
    next: usize,
    first_loop: usize,
    /// `None` for a subroutine, which shares its caller's variables and `Data` items.
    caller: Option<Caller>,
}

struct Caller {
    scope: usize,
    data: Range<usize>,
    memory: Mark,
}

/// The state of a running `For` loop.
#[derive(Clone, Copy)]
pub struct Loop {
    /// The index of the first instruction of the loop's body, which identifies the loop.
    body: usize,
    counter: usize,
    bounds: Bounds,
}

#[derive(Clone, Copy)]
enum Bounds {
    Integer { limit: i32, step: i32 },
    Float { limit: f32, step: f32 },
}

impl Machine<'_> {
    #[inline]
    pub(super) fn jump(&mut self, Target(index): Target) {
        self.next = self.program.targets[index].instruction;
    }

    pub(super) fn begin_loop(&mut self, counter: &Place, [limit, step]: &[Expression; 2], depth: usize) -> Run {
        let bounds = match counter.kind {
            Type::Integer => Bounds::Integer { limit: self.operand(limit)?, step: self.operand(step)? },
            _ => Bounds::Float { limit: self.value(limit)?.float(), step: self.value(step)?.float() },
        };
        let begun = Loop { body: self.next, counter: self.address(counter)?, bounds };
        // Drop any loops that the program has jumped out of, so that they cannot accumulate.
        self.loops.truncate(self.first_loop + depth);
        self.loops.resize(self.first_loop + depth + 1, begun);
        Ok(())
    }

    /// Executes `Next`. The limit is tested only here, so a loop's body always runs at least once.
    #[inline(always)]
    pub(super) fn repeat_loop(&mut self, Target(body): Target, depth: usize) -> Run {
        let body = self.program.targets[body].instruction;
        let running = self.loops.get(self.first_loop + depth).filter(|running| running.body == body);
        let &Loop { counter, bounds, .. } = running.ok_or_else(|| fault("`Next` without `For`"))?;
        let goes_on = match bounds {
            Bounds::Integer { limit, step } => {
                let count = &mut self.memory.integers[counter];
                *count = count.wrapping_add(step);
                if step < 0 { *count >= limit } else { *count <= limit }
            }
            Bounds::Float { limit, step } => {
                let count = self.add_to_float(counter, step)?;
                if step < 0.0 { count >= limit } else { count <= limit }
            }
        };
        if goes_on {
            self.next = body;
        }
        Ok(())
    }

    fn add_to_float(&mut self, address: usize, step: f32) -> Run<f32> {
        let sum = Operator::Add.on_values(self.memory.load(Type::Float, address), Value::Float(step)).map_err(fault)?;
        self.memory.store(Type::Float, address, &sum)?;
        Ok(sum.float())
    }

    fn push_frame(&mut self, caller: Option<Caller>) -> Run {
        if self.frames.len() == DEPTH_LIMIT {
            return Err(fault(format!("over the limit of {DEPTH_LIMIT} nested procedures and subroutines")));
        }
        self.frames.push(Frame { next: self.next, first_loop: self.first_loop, caller });
        self.first_loop = self.loops.len();
        Ok(())
    }

    fn drop_loops_of(&mut self, frame: &Frame) {
        self.loops.truncate(self.first_loop);
        self.first_loop = frame.first_loop;
    }

    pub(super) fn gosub(&mut self, target: Target) -> Run {
        self.push_frame(None)?;
        self.jump(target);
        Ok(())
    }

    /// Pops a subroutine's frame and returns the index of the instruction after its `Gosub`. Fails with the message
    /// `complaint` if no subroutine is running.
    pub(super) fn leave_subroutine(&mut self, complaint: &str) -> Run<usize> {
        let frame = self.frames.pop_if(|frame| frame.caller.is_none()).ok_or_else(|| fault(complaint))?;
        self.drop_loops_of(&frame);
        Ok(frame.next)
    }

    pub(super) fn call(&mut self, index: usize, arguments: &[Expression]) -> Run {
        let procedure = &self.program.scopes[index];
        self.arguments.clear();
        for argument in arguments {
            let value = self.value(argument)?;
            self.arguments.push(value);
        }
        let caller = Caller { scope: self.scope, data: self.data.clone(), memory: self.memory.mark() };
        self.push_frame(Some(caller))?;
        let bytes = self.memory.begin_locals(procedure)?;
        self.count_work(bytes);
        for (parameter, value) in procedure.parameters.iter().zip(&self.arguments) {
            self.memory.store(parameter.kind, self.memory.address(parameter.kind, parameter.slot), value)?;
        }
        (self.next, self.scope, self.data) = (procedure.entry, index, procedure.data.clone());
        Ok(())
    }

    /// Returns from the current procedure, and also ends any subroutines that are still running inside it.
    pub(super) fn leave_procedure(&mut self) {
        while let Some(frame) = self.frames.pop() {
            self.drop_loops_of(&frame);
            if let Some(Caller { scope, data, memory }) = frame.caller {
                self.memory.restore(memory);
                (self.next, self.scope, self.data) = (frame.next, scope, data);
                break;
            }
        }
    }
}
