//! Splits a program into the main program and its procedures before compiling, so that a procedure can be called above
//! its definition.

use std::collections::HashMap;

use super::Compiled;
use super::cursor::Cursor;
use crate::amos::error::Error;
use crate::amos::lexer::{self, Token};

/// A procedure's first line, which gives its name and parameters.
pub struct Heading {
    pub line: usize,
    pub name: String,
    pub parameters: Vec<String>,
}

/// The lines of the main program, which has no heading, or of one procedure, including its `End Proc`.
#[derive(Default)]
pub struct Section {
    pub heading: Option<Heading>,
    /// The line number and tokens of each line that has any tokens.
    pub lines: Vec<(usize, Vec<Token>)>,
}

/// A tokenised program, split into sections.
pub struct Outline {
    /// The main program, followed by the procedures.
    pub sections: Vec<Section>,
    /// Maps each procedure's name to its index in `sections`.
    pub procedures: HashMap<String, usize>,
    /// The index of the section that receives the next line.
    open: usize,
}

impl Outline {
    pub fn of(source: &str) -> Result<Outline, Error> {
        let mut outline = Outline { sections: vec![Section::default()], procedures: HashMap::new(), open: 0 };
        for (number, line) in (1..).zip(source.lines()) {
            let added = lexer::tokens(line).and_then(|tokens| outline.add(number, tokens));
            added.map_err(|cause| Error::new(source, number, cause))?;
        }
        match &outline.sections[outline.open].heading {
            Some(heading) => Err(Error::new(source, heading.line, "this procedure has no `End Proc`")),
            None if outline.sections[0].lines.is_empty() => {
                Err(Error::new(source, 1, "there is nothing to run: the main program has no statement"))
            }
            None => Ok(outline),
        }
    }

    fn add(&mut self, number: usize, tokens: Vec<Token>) -> Compiled {
        let mut cursor = Cursor::new(number, &tokens);
        if cursor.accept("Procedure") {
            return self.begin_procedure(cursor);
        }
        let ends_procedure = tokens.contains(&Token::Word("End Proc"));
        if !tokens.is_empty() {
            self.sections[self.open].lines.push((number, tokens));
        }
        if ends_procedure && std::mem::take(&mut self.open) == 0 {
            return Err("`End Proc` has no `Procedure`".into());
        }
        Ok(())
    }

    fn begin_procedure(&mut self, mut cursor: Cursor<'_>) -> Compiled {
        if let Some(open) = &self.sections[self.open].heading {
            return Err(format!("the procedure {} has no `End Proc` before this one begins", open.name));
        }
        let (name, parameters) = (cursor.name()?, cursor.parameters("[", "]")?);
        cursor.accept(":");
        if cursor.peek().is_some() {
            return Err(cursor.expected("the end of the line"));
        }
        self.open = self.sections.len();
        if self.procedures.insert(name.into(), self.open).is_some() {
            return Err(format!("the procedure {name} is defined twice"));
        }
        let parameters = parameters.into_iter().map(String::from).collect();
        let heading = Heading { line: cursor.line, name: name.into(), parameters };
        self.sections.push(Section { heading: Some(heading), lines: Vec::new() });
        Ok(())
    }
}
