//! Compiles expressions, and checks their types.

use super::{Compiled, Compiler};
use crate::amos::code::{Expression, Place};
use crate::amos::functions;
use crate::amos::host::Form;
use crate::amos::lexer::Token;
use crate::amos::value::{Operator, Type, Value};

/// The maximum number of operands in a statement, including those of the `Def Fn`s that it calls. This also bounds the
/// recursion depth of parsing and evaluation.
const OPERAND_LIMIT: u32 = 300;

pub const MISMATCH: &str = "type mismatch between a string and a number";

/// An expression and the type of its value.
pub type Typed = (Type, Expression);

/// Checks that an expression can be used where the type `wanted` is needed. Integers and floats are interchangeable.
pub fn as_type(wanted: Type, (kind, expression): Typed) -> Compiled<Expression> {
    if (wanted == Type::Text) == (kind == Type::Text) { Ok(expression) } else { Err(MISMATCH.into()) }
}

pub fn integer(value: i32) -> Typed {
    (Type::Integer, Expression::Integer(value))
}

pub fn load(place: Place) -> Typed {
    match place {
        Place { kind: Type::Integer, slot, indices } if indices.is_empty() => {
            (Type::Integer, Expression::IntegerVariable(slot))
        }
        Place { kind: Type::Integer, slot, indices } => (Type::Integer, Expression::IntegerElement(slot, indices)),
        _ => (place.kind, Expression::Load(Box::new(place))),
    }
}

pub fn operation(operator: Operator, left: Typed, right: Typed) -> Compiled<Typed> {
    let result = operator.result(left.0, right.0).ok_or(MISMATCH)?;
    let are_integers = [left.0, right.0, result] == [Type::Integer; 3];
    let make = if are_integers { Expression::IntegerOperation } else { Expression::Operation };
    Ok((result, make(operator, Box::new([left.1, right.1]))))
}

impl Compiler<'_> {
    pub(super) fn expression(&mut self) -> Compiled<Typed> {
        self.operations_from(0)
    }

    pub(super) fn expression_of(&mut self, wanted: Type) -> Compiled<Expression> {
        as_type(wanted, self.expression()?)
    }

    pub(super) fn number(&mut self) -> Compiled<Expression> {
        self.expression_of(Type::Integer)
    }

    /// Parses an expression by precedence climbing, stopping at the first operator whose precedence is below `lowest`.
    fn operations_from(&mut self, lowest: usize) -> Compiled<Typed> {
        let mut left = self.operand()?;
        while let Some(priority) = Operator::BY_PRIORITY.iter().position(|(word, _)| self.cursor.is_at(word))
            && priority >= lowest
        {
            self.cursor.next();
            left = operation(Operator::BY_PRIORITY[priority].1, left, self.operations_from(priority + 1)?)?;
        }
        Ok(left)
    }

    pub(super) fn count_operands(&mut self, count: u32) -> Compiled {
        self.operands += count;
        if self.operands > OPERAND_LIMIT {
            return Err(format!("a statement has at most {OPERAND_LIMIT} operands"));
        }
        Ok(())
    }

    fn operand(&mut self) -> Compiled<Typed> {
        self.count_operands(1)?;
        let unexpected = self.cursor.expected("a value");
        match self.cursor.next() {
            Some(&Token::Constant(Value::Integer(value))) => Ok(integer(value)),
            Some(Token::Constant(value)) => Ok((value.kind(), Expression::Constant(value.clone()))),
            // AMOS needs no space after a keyword, and JIPsoft's notes for programmers write `FnIS` for `Fn IS`.
            Some(Token::Name(name)) => match name.strip_prefix("FN").filter(|name| self.is_function(name)) {
                Some(function) => self.function_call(function),
                None => self.place_named(name).map(load),
            },
            Some(&Token::Word(word)) => self.keyword_operand(word)?.ok_or(unexpected),
            Some(Token::Label(_)) | None => Err(unexpected),
        }
    }

    /// Parses an operand that starts with the keyword or symbol `word`. Returns `None` if no operand can start with it.
    fn keyword_operand(&mut self, word: &'static str) -> Compiled<Option<Typed>> {
        Ok(Some(match word {
            "(" => {
                let inner = self.expression()?;
                self.cursor.expect(")")?;
                inner
            }
            "+" => self.operand()?,
            "-" => match self.operand()? {
                (_, Expression::Integer(value)) => integer(value.wrapping_neg()),
                operand => operation(Operator::Subtract, integer(0), operand)?,
            },
            "Not" => operation(Operator::Xor, self.expression()?, integer(-1))?,
            "True" => integer(-1),
            "False" => integer(0),
            "Timer" => (Type::Integer, Expression::Timer),
            "Param" | "Param#" | "Param$" => load(self.names.hidden(word)),
            "Fn" => {
                let name = self.cursor.name()?;
                self.function_call(name)?
            }
            "Rnd" => {
                let [highest] = self.exact_arguments(word)?;
                (Type::Integer, Expression::Random(Box::new(as_type(Type::Integer, highest)?)))
            }
            "Min" | "Max" => {
                let [left, right] = self.exact_arguments(word)?;
                operation(if word == "Min" { Operator::Min } else { Operator::Max }, left, right)?
            }
            "Btst" => {
                let [bit, value] = self.exact_arguments(word)?;
                operation(Operator::TestBit, value, bit)?
            }
            _ if functions::named(word).next().is_some() => self.built_in_call(word)?,
            _ => return Ok(None),
        }))
    }

    /// Parses comma-separated expressions between `open` and `close`. The list is empty unless `open` comes next.
    pub(super) fn arguments(&mut self, open: &'static str, close: &'static str) -> Compiled<Vec<Typed>> {
        let mut arguments = Vec::new();
        if self.cursor.accept(open) {
            arguments.push(self.expression()?);
            while self.cursor.accept(",") {
                arguments.push(self.expression()?);
            }
            self.cursor.expect(close)?;
        }
        Ok(arguments)
    }

    fn exact_arguments<const N: usize>(&mut self, name: &str) -> Compiled<[Typed; N]> {
        self.arguments("(", ")")?.try_into().map_err(|given: Vec<_>| wrong_count(name, N, given.len()))
    }

    fn built_in_call(&mut self, name: &'static str) -> Compiled<Typed> {
        let arguments = self.arguments("(", ")")?;
        let given: Vec<Type> = arguments.iter().map(|(kind, _)| *kind).collect();
        let forms = functions::named(name);
        let function = (forms.clone().find(|form| form.parameters == given))
            .or(forms.clone().find(|form| form.parameters.len() == given.len()))
            .or(forms.last())
            .expect("the function exists");
        let arguments = matched(name, function.parameters.iter().copied(), arguments)?;
        Ok((function.result, Expression::Function(function, arguments)))
    }

    fn is_function(&self, name: &str) -> bool {
        self.names.function(name).is_some() || self.service(Form::Function, name).is_some()
    }

    fn function_call(&mut self, name: &str) -> Compiled<Typed> {
        let arguments = self.arguments("(", ")")?;
        if let Some(service) = self.service(Form::Function, name) {
            return Ok((Type::Integer, self.service_call(service, arguments)?));
        }
        let unknown = || format!("the function {name} has no `Def Fn` above this line");
        let function = self.names.function(name).ok_or_else(unknown)?.clone();
        self.count_operands(function.operands)?;
        let arguments = matched(name, function.definition.parameters.iter().map(|place| place.kind), arguments)?;
        Ok((function.result, Expression::Defined(function.definition, arguments)))
    }

    /// Parses a variable or an array element.
    pub(super) fn place(&mut self) -> Compiled<Place> {
        let name = self.cursor.name()?;
        self.place_named(name)
    }

    pub(super) fn place_named(&mut self, name: &str) -> Compiled<Place> {
        let indices = self.arguments("(", ")")?;
        if indices.is_empty() {
            return Ok(self.names.variable(name));
        }
        let slot = self.names.array(name, indices.len(), self.cursor.line)?;
        let indices = indices.into_iter().map(|index| as_type(Type::Integer, index)).collect::<Compiled<_>>()?;
        Ok(Place { kind: Type::of(name), slot, indices })
    }
}

/// Checks the arguments of a call against the types of its parameters.
pub fn matched(
    name: &str,
    parameters: impl ExactSizeIterator<Item = Type>,
    arguments: Vec<Typed>,
) -> Compiled<Box<[Expression]>> {
    if parameters.len() != arguments.len() {
        return Err(wrong_count(name, parameters.len(), arguments.len()));
    }
    parameters.zip(arguments).map(|(kind, argument)| as_type(kind, argument)).collect()
}

fn wrong_count(name: &str, wanted: usize, given: usize) -> String {
    format!("{name} takes {wanted} argument{}, not {given}", if wanted == 1 { "" } else { "s" })
}
