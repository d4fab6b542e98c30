//! Evaluates expressions.

use super::memory::NOT_DIMENSIONED;
use super::{Machine, Run, fault};
use crate::amos::code::{Definition, Expression, Place, Slot};
use crate::amos::functions::Function;
use crate::amos::host::{Halt, Service};
use crate::amos::value::Value;

impl Machine<'_> {
    /// Works like [`Machine::integer`], but avoids a function call for constants and variables, the commonest operands.
    #[inline(always)]
    pub(super) fn operand(&mut self, expression: &Expression) -> Run<i32> {
        match *expression {
            Expression::Integer(value) => Ok(value),
            Expression::IntegerVariable(slot) => Ok(self.memory.integers[self.memory.integer_address(slot)]),
            _ => self.integer(expression),
        }
    }

    /// Evaluates a numeric expression to an integer. A float is truncated.
    pub(super) fn integer(&mut self, expression: &Expression) -> Run<i32> {
        match expression {
            Expression::Integer(value) => Ok(*value),
            Expression::IntegerVariable(slot) => Ok(self.memory.integers[self.memory.integer_address(*slot)]),
            Expression::IntegerElement(slot, indices) => {
                let address = self.element(*slot, indices)?;
                Ok(self.memory.integers[address])
            }
            Expression::IntegerOperation(operator, operands) => {
                let (left, right) = (self.operand(&operands[0])?, self.operand(&operands[1])?);
                operator.on_integers(left, right).map_err(fault)
            }
            Expression::Service(service, arguments) => self.serve(*service, arguments),
            Expression::Random(highest) => self.random(highest),
            Expression::Timer => Ok(self.ticks().wrapping_add(self.timer_offset)),
            _ => self.value_as_integer(expression),
        }
    }

    /// Evaluates a general expression to an integer. Never inlined, so that the integer fast path needs no stack space
    /// for a [`Value`].
    #[inline(never)]
    fn value_as_integer(&mut self, expression: &Expression) -> Run<i32> {
        Ok(self.value(expression)?.integer())
    }

    pub(super) fn value(&mut self, expression: &Expression) -> Run<Value> {
        let value = match expression {
            Expression::Constant(value) => value.clone(),
            Expression::Load(place) => {
                let address = self.address(place)?;
                self.memory.load(place.kind, address)
            }
            Expression::Operation(operator, operands) => {
                operator.on_values(self.value(&operands[0])?, self.value(&operands[1])?).map_err(fault)?
            }
            Expression::Function(function, arguments) => self.apply(function, arguments)?,
            Expression::Defined(definition, arguments) => self.apply_defined(definition, arguments)?,
            _ => Value::Integer(self.integer(expression)?),
        };
        self.count_work(value.text().len());
        Ok(value)
    }

    /// Returns the index of a variable or array element in the stack that holds its type.
    #[inline(always)]
    pub(super) fn address(&mut self, place: &Place) -> Run<usize> {
        if place.indices.is_empty() {
            Ok(self.memory.address(place.kind, place.slot))
        } else {
            self.element(place.slot, &place.indices)
        }
    }

    #[inline(always)]
    fn element(&mut self, array: Slot, indices: &[Expression]) -> Run<usize> {
        let (header, mut offset) = (self.memory.integer_address(array), 0);
        for (dimension, index) in indices.iter().enumerate() {
            let (index, size) = (self.operand(index)?, self.memory.integers[header + 1 + dimension]);
            if !(0..size).contains(&index) {
                return Err(bad_index(index, size));
            }
            offset = offset * size + index;
        }
        Ok((self.memory.integers[header] + offset) as usize)
    }

    #[inline(never)]
    fn serve(&mut self, service: usize, arguments: &[Expression]) -> Run<i32> {
        let mut values = [0; Service::MOST_ARGUMENTS];
        for (value, argument) in values.iter_mut().zip(arguments) {
            *value = self.operand(argument)?;
        }
        let globals = &mut self.memory.integers[..self.program.host_size];
        self.host.serve(service, &values[..arguments.len()], globals).map_err(Box::new)
    }

    /// Evaluates `Rnd`. `Rnd(0)` returns the previous random number again.
    #[inline(never)]
    fn random(&mut self, highest: &Expression) -> Run<i32> {
        let highest = self.integer(highest)?;
        if highest != 0 {
            self.last_random = self.host.random(highest.unsigned_abs()).cast_signed();
        }
        Ok(self.last_random)
    }

    fn apply(&mut self, function: &Function, arguments: &[Expression]) -> Run<Value> {
        let mut values = [Value::UNSET; Function::MOST_ARGUMENTS];
        for (value, argument) in values.iter_mut().zip(arguments) {
            *value = self.value(argument)?;
        }
        (function.run)(&values).and_then(Value::checked).map_err(fault)
    }

    /// Calls a `Def Fn`. As in AMOS, each argument is assigned to an ordinary variable before the next is evaluated.
    fn apply_defined(&mut self, definition: &Definition, arguments: &[Expression]) -> Run<Value> {
        for (parameter, argument) in definition.parameters.iter().zip(arguments) {
            self.assign(parameter, argument)?;
        }
        self.value(&definition.body)
    }
}

#[cold]
fn bad_index(index: i32, size: i32) -> Box<Halt> {
    match size {
        0 => fault(NOT_DIMENSIONED),
        _ => fault(format!("the index {index} is outside the array, which goes from 0 to {}", size - 1)),
    }
}
