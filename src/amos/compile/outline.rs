//! Sorts a program's lines into the main program and its procedures, so that a call can come before its procedure.

use std::collections::HashMap;

use super::Compiled;
use super::cursor::Cursor;
use crate::amos::error::Error;
use crate::amos::lexer::{self, Token};

/// The first line of a procedure.
pub struct Heading {
    pub line: usize,
    pub name: String,
    pub parameters: Vec<String>,
}

/// The main program, which has no heading, or a procedure with its `End Proc`.
#[derive(Default)]
pub struct Section {
    pub heading: Option<Heading>,
    /// The lines that have tokens, each with its number.
    pub lines: Vec<(usize, Vec<Token>)>,
}

/// A program as tokens.
pub struct Outline {
    /// The main program comes first.
    pub sections: Vec<Section>,
    /// The index of each procedure's section.
    pub procedures: HashMap<String, usize>,
    /// The section to which the next line belongs.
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
