//! Compiles loops and `If`s into jumps.

use super::expressions::{as_type, integer, operation};
use super::{Compiled, Compiler};
use crate::amos::code::{Expression, Instruction, Target};
use crate::amos::lexer::Token;
use crate::amos::value::{Operator, Type, Value};

/// The maximum nesting depth of loops and `If`s.
const NESTING_LIMIT: usize = 100;

/// A loop or an `If` whose end has not been read yet.
pub struct Block {
    kind: Kind,
    line: usize,
    /// For a loop, the start of the next iteration. For an `If`, where to jump if the condition is false, or `None`
    /// after its `Else`.
    other: Option<Target>,
    end: Target,
}

#[derive(Clone, PartialEq, Eq)]
enum Kind {
    For {
        counter: String,
    },
    While,
    Repeat,
    Do,
    If,
    /// A single-line `If ... Then`, which ends at the end of its line.
    Then,
}

impl Kind {
    /// Returns the keywords that open and close this kind of block.
    fn keywords(&self) -> (&'static str, &'static str) {
        match self {
            Kind::For { .. } => ("For", "Next"),
            Kind::While => ("While", "Wend"),
            Kind::Repeat => ("Repeat", "Until"),
            Kind::Do => ("Do", "Loop"),
            Kind::If => ("If", "End If"),
            Kind::Then => ("Then", "the end of its line"),
        }
    }
}

impl Compiler<'_> {
    /// Compiles a statement that opens, closes or leaves a block. Returns `false` for any other `keyword`.
    pub(super) fn block_statement(&mut self, keyword: &'static str) -> Compiled<bool> {
        match keyword {
            "If" => return self.begin_if().map(|()| true),
            "Else" => return self.begin_else().map(|()| true),
            "Else If" => return self.else_if().map(|()| true),
            "For" => self.begin_for()?,
            "Repeat" => _ = self.begin_loop(Kind::Repeat)?,
            "Do" => _ = self.begin_loop(Kind::Do)?,
            "While" => {
                let end = self.begin_loop(Kind::While)?;
                self.jump_unless(end)?;
            }
            "Next" | "Wend" | "Until" | "Loop" | "End If" => self.close(keyword)?,
            "Exit" => {
                let end = self.loop_to_leave(!self.cursor.is_at_end_of_statement())?;
                self.emit(Instruction::Jump(end));
            }
            "Exit If" => {
                let (condition, has_count) = (self.number()?, self.cursor.accept(","));
                let (_, is_false) = operation(Operator::Equal, (Type::Integer, condition), integer(0))?;
                let end = self.loop_to_leave(has_count)?;
                self.emit(Instruction::JumpUnless(is_false, end));
            }
            _ => return Ok(false),
        }
        self.cursor.end_statement().map(|()| true)
    }

    /// Compiles a condition, and a jump to `target` that is taken if the condition is false.
    fn jump_unless(&mut self, target: Target) -> Compiled {
        let condition = self.number()?;
        self.emit(Instruction::JumpUnless(condition, target));
        Ok(())
    }

    /// Opens a block, and returns the target for its end.
    fn open(&mut self, kind: Kind, other: Target) -> Compiled<Target> {
        if self.blocks.len() == NESTING_LIMIT {
            return Err(format!("loops and `If`s can be nested {NESTING_LIMIT} deep"));
        }
        let end = self.new_target();
        self.blocks.push(Block { kind, line: self.cursor.line, other: Some(other), end });
        Ok(end)
    }

    fn begin_loop(&mut self, kind: Kind) -> Compiled<Target> {
        let start = self.target_here();
        self.open(kind, start)
    }

    fn open_fors(&self) -> usize {
        self.blocks.iter().filter(|block| matches!(block.kind, Kind::For { .. })).count()
    }

    fn begin_for(&mut self) -> Compiled {
        let name = self.cursor.name()?;
        let counter = self.place_named(name)?;
        self.cursor.expect("=")?;
        let first = as_type(counter.kind, (Type::Integer, self.number()?))?;
        self.emit(Instruction::Assign(counter.clone(), first));
        self.cursor.expect("To")?;
        let limit = self.number()?;
        let step = if self.cursor.accept("Step") { self.number()? } else { Expression::Integer(1) };
        self.emit(Instruction::For { counter, bounds: Box::new([limit, step]), depth: self.open_fors() });
        self.begin_loop(Kind::For { counter: name.into() }).map(drop)
    }

    fn begin_if(&mut self) -> Compiled {
        let otherwise = self.new_target();
        self.jump_unless(otherwise)?;
        if self.cursor.accept("Then") {
            if self.cursor.peek().is_none() {
                return Err("nothing follows `Then`: leave it out to begin a block that ends with `End If`".into());
            }
            self.open(Kind::Then, otherwise)?;
            self.bare_label()
        } else {
            self.open(Kind::If, otherwise)?;
            if self.cursor.is_at_end_of_statement() { Ok(()) } else { Err(self.cursor.expected("`Then`")) }
        }
    }

    /// Compiles a bare label after `Then` or its `Else` as a `Goto`. Does nothing if no label follows.
    fn bare_label(&mut self) -> Compiled {
        match self.cursor.peek() {
            Some(Token::Constant(Value::Integer(_))) => self.transfer("Goto"),
            Some(Token::Name(name)) if self.labels.contains_key(name.as_str()) && self.cursor.is_at_lone_token() => {
                self.transfer("Goto")
            }
            _ => Ok(()),
        }
    }

    /// Ends the current branch of the innermost `If` that has no `Else` yet. Returns whether that `If` has a `Then`.
    fn end_branch(&mut self) -> Compiled<bool> {
        while let Some(block) = self.blocks.pop_if(|block| block.kind == Kind::Then && block.other.is_none()) {
            self.place_target(block.end);
        }
        let block = self.blocks.last_mut().filter(|block| matches!(block.kind, Kind::If | Kind::Then));
        let (otherwise, end, has_then) = block
            .and_then(|block| Some((block.other.take()?, block.end, block.kind == Kind::Then)))
            .ok_or("this `Else` has no `If`")?;
        self.emit(Instruction::Jump(end));
        self.place_target(otherwise);
        Ok(has_then)
    }

    fn begin_else(&mut self) -> Compiled {
        if self.end_branch()? { self.bare_label() } else { Ok(()) }
    }

    fn else_if(&mut self) -> Compiled {
        if self.end_branch()? {
            return self.begin_if();
        }
        let otherwise = self.new_target();
        self.blocks.last_mut().expect("a branch has just ended").other = Some(otherwise);
        self.jump_unless(otherwise)?;
        self.cursor.end_statement()
    }

    fn close(&mut self, keyword: &'static str) -> Compiled {
        let block = self.blocks.pop().ok_or_else(|| format!("this `{keyword}` has no open block to close"))?;
        let (opener, closer) = block.kind.keywords();
        if closer != keyword {
            return Err(format!("the `{opener}` of line {} must be closed before this `{keyword}`", block.line));
        }
        match (&block.kind, block.other) {
            (Kind::For { counter }, Some(body)) => {
                if !self.cursor.is_at_end_of_statement() {
                    let name = self.cursor.name()?;
                    if name != counter {
                        return Err(format!("the `For` of line {} counts {counter}, not {name}", block.line));
                    }
                    self.place_named(name)?;
                }
                self.emit(Instruction::Next { body, depth: self.open_fors() });
            }
            (Kind::While | Kind::Do, Some(start)) => self.emit(Instruction::Jump(start)),
            (Kind::Repeat, Some(start)) => self.jump_unless(start)?,
            (_, Some(otherwise)) => self.place_target(otherwise),
            (_, None) => {}
        }
        self.place_target(block.end);
        Ok(())
    }

    /// Parses an `Exit`'s loop count if `has_count` is set, and returns the end of the outermost loop that it leaves.
    fn loop_to_leave(&mut self, has_count: bool) -> Compiled<Target> {
        let count = match has_count.then(|| self.number()).transpose()? {
            None => 1,
            Some(Expression::Integer(count @ 1..)) => count as usize,
            Some(_) => return Err("`Exit` needs a positive constant".into()),
        };
        let mut loops = self.blocks.iter().rev().filter(|block| !matches!(block.kind, Kind::If | Kind::Then));
        loops.nth(count - 1).map(|block| block.end).ok_or_else(|| "there are not enough loops to leave".into())
    }

    pub(super) fn end_one_line_ifs(&mut self) -> Compiled {
        while let Some(block) = self.blocks.pop_if(|block| block.kind == Kind::Then) {
            block.other.into_iter().chain([block.end]).for_each(|target| self.place_target(target));
        }
        if self.blocks.iter().any(|block| block.kind == Kind::Then) {
            return Err("a loop or an `If` that begins after `Then` must end on the same line".into());
        }
        Ok(())
    }

    pub(super) fn refuse_open_block(&mut self) -> Compiled {
        let Some(block) = self.blocks.last() else { return Ok(()) };
        let (opener, closer) = block.kind.keywords();
        self.cursor.line = block.line;
        Err(format!("this `{opener}` has no `{closer}`"))
    }
}
