//! Compiles individual statements.

use std::sync::Arc;

use super::expressions::{MISMATCH, integer, load};
use super::names::DefinedFunction;
use super::{Compiled, Compiler};
use crate::amos::code::{Definition, Expression, Instruction, Place};
use crate::amos::functions::{OVERWRITE, OVERWRITE_END};
use crate::amos::lexer::Token;
use crate::amos::value::{Operator, Type, Value};

impl Compiler<'_> {
    pub(super) fn statement(&mut self) -> Compiled {
        let unexpected = self.cursor.expected("a statement");
        match self.cursor.next() {
            Some(Token::Name(name)) if self.cursor.is_at("=") || self.cursor.is_at("(") => {
                let place = self.place_named(name)?;
                if self.is_procedure(name) && !self.cursor.is_at("=") {
                    return Err(format!("{name} is a procedure, so its arguments go between [ and ]"));
                }
                self.cursor.expect("=")?;
                let value = self.expression_of(place.kind)?;
                self.emit(Instruction::Assign(place, value));
            }
            Some(Token::Name(name)) => self.call_with_arguments(name)?,
            Some(&Token::Word(keyword)) => {
                if self.block_statement(keyword)? {
                    return Ok(());
                }
                if !self.keyword_statement(keyword)? {
                    return Err(unexpected);
                }
            }
            _ => return Err(unexpected),
        }
        self.cursor.end_statement()
    }

    /// Compiles the statement that starts with `keyword`. Returns `false` if there is no such statement.
    fn keyword_statement(&mut self, keyword: &'static str) -> Compiled<bool> {
        match keyword {
            "Goto" | "Gosub" | "Proc" => self.transfer(keyword)?,
            "On" => self.on()?,
            "End Proc" | "Pop Proc" => self.leave_procedure()?,
            "Global" | "Shared" => self.each_in_list(Self::share)?,
            "Dim" => self.each_in_list(Self::dim)?,
            "Data" => self.each_in_list(Self::datum)?,
            "Read" => self.each_in_list(|this| this.place().map(|place| this.emit(Instruction::Read(place))))?,
            "Def Fn" => self.define_function()?,
            "Print" => self.print()?,
            "Wait Vbl" => {}
            _ => match self.single_instruction(keyword)? {
                Some(instruction) => self.emit(instruction),
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    fn single_instruction(&mut self, keyword: &'static str) -> Compiled<Option<Instruction>> {
        Ok(Some(match keyword {
            "Return" => Instruction::Return,
            "Pop" => Instruction::Pop,
            "End" | "Stop" => Instruction::End,
            "Inc" => Instruction::Update(self.integer_place()?, Operator::Increase, integer(1).1),
            "Dec" => Instruction::Update(self.integer_place()?, Operator::Decrease, integer(1).1),
            "Add" => self.add()?,
            "Bset" => self.change_bit(Operator::SetBit)?,
            "Bclr" => self.change_bit(Operator::ClearBit)?,
            "Bchg" => self.change_bit(Operator::FlipBit)?,
            "Swap" => self.swap()?,
            "Sort" => match self.place()? {
                array if array.indices.is_empty() => return Err("`Sort` takes an array, as in `Sort A(0)`".into()),
                array => Instruction::Sort(array),
            },
            "Restore" if self.cursor.is_at_end_of_statement() => Instruction::Restore(None),
            "Restore" => Instruction::Restore(Some(self.label()?)),
            "Randomize" => Instruction::Randomize(self.number()?),
            "Timer" => {
                self.cursor.expect("=")?;
                Instruction::SetTimer(self.number()?)
            }
            "Left$" | "Mid$" | "Right$" => self.overwrite(keyword)?,
            // No-ops: there is nothing to wait for, and the interpreter has its own memory limit.
            "Wait" | "Set Buffer" | "Set Stack" => Instruction::Evaluate(self.number()?),
            _ => return Ok(None),
        }))
    }

    /// Compiles a comma-separated list, calling `item` for each element.
    fn each_in_list(&mut self, item: fn(&mut Self) -> Compiled) -> Compiled {
        item(self)?;
        while self.cursor.accept(",") {
            item(self)?;
        }
        Ok(())
    }

    fn share(&mut self) -> Compiled {
        let (name, is_array) = (self.cursor.name()?, self.cursor.accept("("));
        self.names.share(name, is_array);
        if is_array { self.cursor.expect(")") } else { Ok(()) }
    }

    fn dim(&mut self) -> Compiled {
        let name = self.cursor.name()?;
        if !self.cursor.is_at("(") {
            return Err(self.cursor.expected("`(`"));
        }
        self.names.dimension(name)?;
        let array = self.place_named(name)?;
        self.emit(Instruction::Dim(array));
        Ok(())
    }

    fn datum(&mut self) -> Compiled {
        let datum = self.expression()?;
        self.program.data.push(datum);
        self.operands = 0;
        Ok(())
    }

    fn define_function(&mut self) -> Compiled {
        let name = self.cursor.name()?;
        self.refuse_hosts_name(name)?;
        let parameters = self.cursor.parameters("(", ")")?.into_iter().map(|name| self.names.variable(name)).collect();
        self.cursor.expect("=")?;
        let (result, body) = self.expression()?;
        let (definition, operands) = (Arc::new(Definition { parameters, body }), std::mem::take(&mut self.operands));
        self.names.define(name, DefinedFunction { definition, result, operands });
        Ok(())
    }

    fn print(&mut self) -> Compiled {
        let mut ends_line = true;
        while !self.cursor.is_at_end_of_statement() {
            ends_line = false;
            if self.cursor.accept(",") {
                self.emit(Instruction::Print(Expression::Constant(Value::Text(b"\t".into()))));
            } else if !self.cursor.accept(";") {
                let (_, value) = self.expression()?;
                self.emit(Instruction::Print(value));
                ends_line = true;
            }
        }
        if ends_line {
            self.emit(Instruction::EndLine);
        }
        Ok(())
    }

    fn integer_place(&mut self) -> Compiled<Place> {
        let place = self.place()?;
        if place.kind == Type::Integer { Ok(place) } else { Err("this takes an integer variable".into()) }
    }

    /// Consumes `word`, such as a comma, and parses the numeric expression after it.
    fn number_after(&mut self, word: &'static str) -> Compiled<Expression> {
        self.cursor.expect(word)?;
        self.number()
    }

    fn add(&mut self) -> Compiled<Instruction> {
        let (place, amount) = (self.integer_place()?, self.number_after(",")?);
        Ok(if self.cursor.is_at(",") {
            Instruction::AddWithin(place, Box::new([amount, self.number_after(",")?, self.number_after("To")?]))
        } else {
            Instruction::Update(place, Operator::Increase, amount)
        })
    }

    fn change_bit(&mut self, operator: Operator) -> Compiled<Instruction> {
        let bit = self.number()?;
        self.cursor.expect(",")?;
        Ok(Instruction::Update(self.integer_place()?, operator, bit))
    }

    fn swap(&mut self) -> Compiled<Instruction> {
        let one = self.place()?;
        self.cursor.expect(",")?;
        match self.place()? {
            other if other.kind == one.kind => Ok(Instruction::Swap(one, Box::new(other))),
            _ => Err("`Swap` takes two variables of the same type".into()),
        }
    }

    /// Compiles an assignment to part of a string: `Mid$(A$,from,length)=B$`, or its `Left$` or `Right$` form.
    fn overwrite(&mut self, keyword: &str) -> Compiled<Instruction> {
        self.cursor.expect("(")?;
        let place = Some(self.place()?).filter(|place| place.kind == Type::Text).ok_or(MISMATCH)?;
        let number = self.number_after(",")?;
        let (function, from, length) = match keyword {
            "Left$" => (&OVERWRITE, integer(1).1, number),
            "Right$" => (&OVERWRITE_END, integer(1).1, number),
            _ if self.cursor.accept(",") => (&OVERWRITE, number, self.number()?),
            _ => (&OVERWRITE, number, integer(i32::MAX).1),
        };
        self.cursor.expect(")")?;
        self.cursor.expect("=")?;
        let arguments = [load(place.clone()).1, from, length, self.expression_of(Type::Text)?];
        Ok(Instruction::Assign(place, Expression::Function(function, arguments.into())))
    }
}
