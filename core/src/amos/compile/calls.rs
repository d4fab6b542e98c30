//! Compiles jumps to labels, and calls of subroutines, procedures and the host's services.

use std::iter::repeat_n;

use super::expressions::{Typed, integer, load, matched, operation};
use super::{Compiled, Compiler};
use crate::amos::code::{Expression, Instruction, Target};
use crate::amos::host::Form;
use crate::amos::lexer::Token;
use crate::amos::value::{Operator, Type, Value};

impl Compiler<'_> {
    /// Returns the index of the host's service with this form and name.
    pub(super) fn service(&self, form: Form, name: &str) -> Option<usize> {
        self.interface.services.iter().position(|service| service.form == form && service.name == name)
    }

    pub(super) fn service_call(&mut self, index: usize, arguments: Vec<Typed>) -> Compiled<Expression> {
        let service = self.interface.services[index];
        self.service_steps += service.steps;
        Ok(Expression::Service(index, matched(service.name, repeat_n(Type::Integer, service.arguments), arguments)?))
    }

    /// Fails if `name` is one of the host's services. Otherwise a stub that was written to test a routine would
    /// silently replace the real service.
    pub(super) fn refuse_hosts_name(&self, name: &str) -> Compiled {
        if self.interface.services.iter().any(|service| service.name == name) {
            return Err(format!("{name} is built in and cannot be redefined"));
        }
        Ok(())
    }

    pub(super) fn is_procedure(&self, name: &str) -> bool {
        self.outline.procedures.contains_key(name) || self.service(Form::Procedure, name).is_some()
    }

    pub(super) fn is_label(&self, name: &str) -> bool {
        self.labels.contains_key(name) || self.service(Form::Subroutine, name).is_some()
    }

    /// Compiles a call to the procedure whose name has just been read.
    pub(super) fn call_with_arguments(&mut self, name: &str) -> Compiled {
        let arguments = self.arguments("[", "]")?;
        self.call(name, arguments)
    }

    pub(super) fn call(&mut self, name: &str, arguments: Vec<Typed>) -> Compiled {
        let instruction = if let Some(&index) = self.outline.procedures.get(name) {
            let heading = self.outline.sections[index].heading.as_ref().expect("a procedure has a heading");
            Instruction::Call(index, matched(name, heading.parameters.iter().map(|name| Type::of(name)), arguments)?)
        } else if let Some(service) = self.service(Form::Procedure, name) {
            Instruction::Evaluate(self.service_call(service, arguments)?)
        } else if self.is_label(name) {
            return Err(format!("{name} is a label, so it needs `Gosub {name}`"));
        } else {
            return Err(format!("there is no procedure {name}"));
        };
        self.emit(instruction);
        Ok(())
    }

    /// Compiles `End Proc` or `Pop Proc`, with its optional result in brackets.
    pub(super) fn leave_procedure(&mut self) -> Compiled {
        if !self.names.is_in_procedure() {
            return Err("`Pop Proc` belongs in a procedure".into());
        }
        if self.cursor.accept("[") {
            let (kind, result) = self.expression()?;
            self.cursor.expect("]")?;
            let place = self.names.hidden(match kind {
                Type::Integer => "Param",
                Type::Float => "Param#",
                Type::Text => "Param$",
            });
            self.emit(Instruction::Assign(place, result));
        }
        self.emit(Instruction::EndProc);
        Ok(())
    }

    fn label_name(&mut self) -> Compiled<String> {
        match self.cursor.peek() {
            Some(Token::Name(_) | Token::Constant(Value::Integer(_))) => {
                Ok(self.cursor.next().map(Token::to_string).unwrap_or_default())
            }
            Some(Token::Word("(") | Token::Constant(_)) => Err("computed labels are not supported".into()),
            _ => Err(self.cursor.expected("a label")),
        }
    }

    fn target_of(&self, label: &str) -> Compiled<Target> {
        if self.is_procedure(label) {
            return Err(format!("{label} is a procedure: call it by its name alone"));
        }
        let place = if self.names.is_in_procedure() { "this procedure" } else { "the main program" };
        self.labels.get(label).copied().ok_or_else(|| format!("there is no label {label} in {place}"))
    }

    pub(super) fn label(&mut self) -> Compiled<Target> {
        let name = self.label_name()?;
        self.target_of(&name)
    }

    /// Compiles the destination that follows `Goto`, `Gosub` or `Proc`.
    pub(super) fn transfer(&mut self, keyword: &str) -> Compiled {
        let name = self.label_name()?;
        if keyword == "Proc" {
            return self.call_with_arguments(&name);
        }
        if let Some(service) = self.service(Form::Subroutine, &name) {
            let call = self.service_call(service, Vec::new())?;
            self.emit(Instruction::Evaluate(call));
            // A subroutine that is entered with `Goto` still ends in `Return`, so the host's subroutines do too.
            if keyword == "Goto" {
                self.emit(Instruction::Return);
            }
        } else {
            let target = self.target_of(&name)?;
            self.emit(if keyword == "Goto" { Instruction::Jump(target) } else { Instruction::Gosub(target) });
        }
        Ok(())
    }

    /// Compiles `On n Goto`, `Gosub` or `Proc` as a chain of comparisons. If `n` has no destination, nothing happens.
    pub(super) fn on(&mut self) -> Compiled {
        let (choice, chosen, end) = (self.number()?, self.names.hidden("Choice"), self.new_target());
        self.emit(Instruction::Assign(chosen.clone(), choice));
        let keyword = ["Goto", "Gosub", "Proc"].into_iter().find(|keyword| self.cursor.accept(keyword));
        let keyword = keyword.ok_or_else(|| self.cursor.expected("`Goto`, `Gosub` or `Proc`"))?;
        for number in 1.. {
            let ((_, test), next) =
                (operation(Operator::Equal, load(chosen.clone()), integer(number))?, self.new_target());
            self.emit(Instruction::JumpUnless(test, next));
            self.transfer(keyword)?;
            self.emit(Instruction::Jump(end));
            self.place_target(next);
            if !self.cursor.accept(",") {
                break;
            }
        }
        self.place_target(end);
        Ok(())
    }
}
