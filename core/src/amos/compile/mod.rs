//! Compiles source text into a [`Program`]: first the main program, then each procedure, in one pass over each.

mod blocks;
mod calls;
mod cursor;
mod expressions;
mod names;
mod outline;
mod statements;

use std::collections::HashMap;

use super::code::{Instruction, Location, Program, Scope, Step, Target};
use super::error::Error;
use super::host::Interface;
use super::lexer::Token;
use blocks::Block;
use cursor::Cursor;
use names::Names;
use outline::{Outline, Section};

/// The result of a compilation step. The error is only a message; [`Program::compile`] adds the line number.
type Compiled<T = ()> = Result<T, String>;

/// The number of operands that add one step to a statement's cost.
const OPERANDS_IN_A_STEP: u32 = 8;

struct Compiler<'a> {
    interface: &'a Interface,
    outline: &'a Outline,
    program: Program,
    names: Names,
    cursor: Cursor<'a>,
    /// The labels of the section that is being compiled.
    labels: HashMap<&'a str, Target>,
    /// The stack of open loops and `If`s, innermost last.
    blocks: Vec<Block>,
    /// The number of operands parsed since the last instruction was emitted.
    operands: u32,
    /// The total cost in steps of the service calls parsed since the last instruction was emitted.
    service_steps: u32,
}

impl Program {
    /// Compiles `source`, stopping at the first error. All lines are tokenised first, so an unsupported keyword is
    /// reported ahead of any mistake in a statement.
    pub fn compile(source: &str, interface: &Interface) -> Result<Program, Error> {
        let outline = Outline::of(source)?;
        let mut program = Program { source: source.into(), ..Program::default() };
        let mut compiler = Compiler {
            interface,
            outline: &outline,
            names: Names::new(interface, &mut program),
            program,
            cursor: Cursor::default(),
            labels: HashMap::new(),
            blocks: Vec::new(),
            operands: 0,
            service_steps: 0,
        };
        match compiler.sections() {
            Ok(()) => Ok(compiler.program),
            Err(cause) => Err(Error::new(source, compiler.cursor.line, cause)),
        }
    }
}

impl<'a> Compiler<'a> {
    fn sections(&mut self) -> Compiled {
        for section in &self.outline.sections {
            self.section(section)?;
        }
        // A procedure can add globals, so the main program's size is known only after all sections are compiled.
        (self.program.scopes[0].integers, self.program.scopes[0].others) = self.names.global_size();
        Ok(())
    }

    fn section(&mut self, section: &'a Section) -> Compiled {
        let (entry, first_datum) = (self.program.steps.len(), self.program.data.len());
        let mut parameters = Vec::new();
        if let Some(heading) = &section.heading {
            self.cursor.line = heading.line;
            self.refuse_hosts_name(&heading.name)?;
            self.names.begin_procedure();
            parameters.extend(heading.parameters.iter().map(|name| self.names.variable(name)));
        }
        self.collect_labels(section)?;
        for (number, tokens) in &section.lines {
            self.cursor = Cursor::new(*number, tokens);
            self.line()?;
        }
        self.refuse_open_block()?;
        if let Some((name, line)) = self.names.array_without_dim() {
            self.cursor.line = line;
            let advice =
                if section.heading.is_some() { " here: an array of the main program needs `Global`" } else { "" };
            return Err(format!("the array {name}() has no `Dim`{advice}"));
        }
        self.emit(Instruction::End);
        let ((integers, others), data) = (self.names.local_size(), first_datum..self.program.data.len());
        self.program.scopes.push(Scope { entry, parameters, integers, others, data });
        Ok(())
    }

    fn collect_labels(&mut self, section: &'a Section) -> Compiled {
        self.labels = HashMap::new();
        for (number, tokens) in &section.lines {
            if let Some(Token::Label(name)) = tokens.first()
                && !self.is_procedure(name)
            {
                self.cursor.line = *number;
                self.refuse_hosts_name(name)?;
                let target = self.new_target();
                if self.labels.insert(name, target).is_some() {
                    return Err(format!("the label {name} is defined twice"));
                }
            }
        }
        Ok(())
    }

    fn line(&mut self) -> Compiled {
        if let Some(Token::Label(name)) = self.cursor.peek() {
            self.cursor.next();
            match self.labels.get(name.as_str()) {
                Some(&target) => self.place_target(target),
                // A procedure call directly followed by a colon is tokenised as a label.
                None => self.call(name, Vec::new())?,
            }
        }
        while self.cursor.peek().is_some() {
            if !self.cursor.accept(":") {
                self.statement()?;
            }
        }
        self.end_one_line_ifs()
    }

    fn emit(&mut self, instruction: Instruction) {
        let cost =
            1 + std::mem::take(&mut self.operands) / OPERANDS_IN_A_STEP + std::mem::take(&mut self.service_steps);
        self.program.steps.push(Step { instruction, line: self.cursor.line, cost });
    }

    fn new_target(&mut self) -> Target {
        self.program.targets.push(Location::default());
        Target(self.program.targets.len() - 1)
    }

    /// Points a target at the next instruction to be emitted.
    fn place_target(&mut self, Target(index): Target) {
        self.program.targets[index] = Location { instruction: self.program.steps.len(), data: self.program.data.len() };
    }

    fn target_here(&mut self) -> Target {
        let target = self.new_target();
        self.place_target(target);
        target
    }
}
