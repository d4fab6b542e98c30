//! Storage for a running program's variables and arrays.
//!
//! There are two stacks, one for integers and one for floats and strings. The globals are at the bottom. A procedure's
//! variables and arrays are pushed above its caller's, and are freed when it returns.

use super::{Run, fault};
use crate::amos::code::{ARRAY_HEADER, Program, Scope, Slot};
use crate::amos::functions::ILLEGAL;
use crate::amos::value::{Type, Value};

/// The maximum total size of all variables, arrays and strings, in bytes.
const MEMORY_LIMIT: usize = 16 << 20;

pub const NOT_DIMENSIONED: &str = "the array is used before its `Dim`";

/// A size or an offset for each of the two stacks.
#[derive(Clone, Copy, Default)]
struct Counts {
    integers: usize,
    others: usize,
}

impl Counts {
    fn bytes(self) -> usize {
        self.integers.saturating_mul(size_of::<i32>()).saturating_add(self.others.saturating_mul(size_of::<Value>()))
    }
}

/// The state of the stacks before a procedure call, which is restored when the procedure returns.
#[derive(Clone, Copy)]
pub struct Mark {
    locals: Counts,
    tops: Counts,
}

/// The two stacks that hold all variables and arrays.
pub struct Memory {
    pub integers: Vec<i32>,
    others: Vec<Value>,
    /// The offsets at which the running procedure's local variables start.
    locals: Counts,
    /// The total length of all stored strings, which counts towards the memory limit.
    text_bytes: usize,
}

impl Memory {
    pub fn new(program: &Program) -> Memory {
        let main = &program.scopes[0];
        let mut integers = vec![0; main.integers];
        for (slot, header) in &program.host_arrays {
            integers[slot.offset as usize..][..header.len()].copy_from_slice(header);
        }
        Memory { integers, others: vec![Value::UNSET; main.others], locals: Counts::default(), text_bytes: 0 }
    }

    #[inline(always)]
    pub fn integer_address(&self, slot: Slot) -> usize {
        self.address(Type::Integer, slot)
    }

    #[inline(always)]
    pub fn address(&self, kind: Type, slot: Slot) -> usize {
        let first_local = if kind == Type::Integer { self.locals.integers } else { self.locals.others };
        slot.offset as usize + if slot.is_local { first_local } else { 0 }
    }

    pub fn load(&self, kind: Type, address: usize) -> Value {
        match kind {
            Type::Integer => Value::Integer(self.integers[address]),
            _ => self.others[address].converted(kind),
        }
    }

    pub fn store(&mut self, kind: Type, address: usize, value: &Value) -> Run {
        if kind == Type::Integer {
            self.integers[address] = value.integer();
            return Ok(());
        }
        let old = std::mem::replace(&mut self.others[address], value.converted(kind));
        self.text_bytes = self.text_bytes + value.text().len() - old.text().len();
        self.check_room(0)
    }

    pub fn swap(&mut self, kind: Type, one: usize, other: usize) {
        if kind == Type::Integer { self.integers.swap(one, other) } else { self.others.swap(one, other) }
    }

    fn tops(&self) -> Counts {
        Counts { integers: self.integers.len(), others: self.others.len() }
    }

    fn check_room(&self, bytes: usize) -> Run {
        if bytes.saturating_add(self.tops().bytes() + self.text_bytes) > MEMORY_LIMIT {
            return Err(fault(format!("over the limit of {} MiB of memory", MEMORY_LIMIT >> 20)));
        }
        Ok(())
    }

    /// Pushes unset values onto the stacks, and returns their size in bytes.
    fn grow(&mut self, more: Counts) -> Run<usize> {
        self.check_room(more.bytes())?;
        self.integers.resize(self.integers.len() + more.integers, 0);
        self.others.resize(self.others.len() + more.others, Value::UNSET);
        Ok(more.bytes())
    }

    pub fn mark(&self) -> Mark {
        Mark { locals: self.locals, tops: self.tops() }
    }

    /// Allocates a procedure's local variables, and returns their size in bytes.
    pub fn begin_locals(&mut self, procedure: &Scope) -> Run<usize> {
        self.locals = self.tops();
        self.grow(Counts { integers: procedure.integers, others: procedure.others })
    }

    pub fn restore(&mut self, mark: Mark) {
        self.integers.truncate(mark.tops.integers);
        self.text_bytes -= self.others.drain(mark.tops.others..).map(|value| value.text().len()).sum::<usize>();
        self.locals = mark.locals;
    }

    /// Allocates an array with the given highest index in each dimension, and returns its size in bytes.
    pub fn dimension(&mut self, kind: Type, array: Slot, highest: &[i32]) -> Run<usize> {
        let header = self.integer_address(array);
        if self.integers[header + 1] != 0 {
            return Err(fault("the array is already dimensioned"));
        } else if highest.iter().any(|&index| index < 0) {
            return Err(fault(ILLEGAL));
        }
        let count = highest.iter().fold(1, |count: usize, &index| count.saturating_mul(index as usize + 1));
        let (start, more) = match kind {
            Type::Integer => (self.integers.len(), Counts { integers: count, others: 0 }),
            _ => (self.others.len(), Counts { integers: 0, others: count }),
        };
        let bytes = self.grow(more)?;
        self.integers[header] = start as i32;
        self.integers[header + 1..].iter_mut().zip(highest).for_each(|(size, index)| *size = index + 1);
        Ok(bytes)
    }

    /// Sorts all elements of an array, and returns their size in bytes.
    pub fn sort(&mut self, kind: Type, array: Slot) -> Run<usize> {
        let header = &self.integers[self.integer_address(array)..][..ARRAY_HEADER];
        let sizes = header[1..].iter().take_while(|&&size| size > 0).map(|&size| size as usize);
        let count = sizes.reduce(|count, size| count * size).ok_or_else(|| fault(NOT_DIMENSIONED))?;
        let elements = header[0] as usize..header[0] as usize + count;
        if kind == Type::Integer {
            self.integers[elements].sort_unstable();
            return Ok(count * size_of::<i32>());
        }
        let elements = &mut self.others[elements];
        elements.sort_unstable_by(Value::compare);
        Ok(size_of_val(elements) + elements.iter().map(|value| value.text().len()).sum::<usize>())
    }
}
