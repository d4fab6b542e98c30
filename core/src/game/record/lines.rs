//! Splits a record into lines, and strips the quoting that email and chat programs add.

pub const CUT_SHORT: &str = "the record is cut short here: it has no `end` line";

/// A cursor over the unread lines of a record. It skips blank lines and collects `#` notes separately.
pub struct Lines<'a> {
    /// The unread lines with their line numbers, in reverse order.
    rest: Vec<(usize, &'a str)>,
    number: usize,
    /// The notes that have been skipped and that the parser has not taken yet.
    pub(super) notes: Vec<&'a str>,
    /// Whether other text precedes the record, or any line is quoted.
    pub(super) has_preface: bool,
}

/// Strips an email's `>` marks and a chat's code fence from a line. No line of a record begins with either.
fn unquoted(line: &str) -> &str {
    let line = line.trim_start_matches(|symbol: char| symbol == '>' || symbol.is_whitespace()).trim_end();
    let line = line.strip_prefix("```").unwrap_or(line);
    line.strip_suffix("```").filter(|rest| starts_with_word(rest, "end")).unwrap_or(line)
}

/// Parses a signature line such as `barricade record 3` into the game's name and the format version.
pub(super) fn signature(line: &str) -> Option<(String, &str)> {
    let mut words = line.split_whitespace();
    let (game, record, version) = (words.next()?, words.next()?, words.next()?);
    let is_signature = game.chars().all(|letter| letter.is_ascii_alphabetic())
        && record.eq_ignore_ascii_case("record")
        && version.starts_with(|digit: char| digit.is_ascii_digit())
        && words.next().is_none();
    is_signature.then(|| (game.to_ascii_lowercase(), version))
}

/// Returns whether a text holds a record of any game, even a damaged one.
pub fn is_record(text: &str) -> bool {
    let mut lines = Lines::new(text, "");
    let is_announced = lines.take().is_ok_and(|line| signature(line).is_some());
    // "My record 3" could occur in any file. After other text, it counts only if a turn or an `end` line follows.
    let is_borne_out =
        || lines.rest.iter().any(|(_, line)| starts_with_word(line, "end after") || line.contains(". seat "));
    is_announced && (!lines.has_preface || is_borne_out())
}

/// Returns whether a text has the signature line of a record of `game`.
pub fn is_record_of(text: &str, game: &str) -> bool {
    Lines::new(text, game).peek().and_then(signature).is_some_and(|(name, _)| name == game)
}

/// Returns the rest of `line` if it starts with `word`. Case is ignored, because a phone may capitalise the word.
fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word) && (rest.is_empty() || rest.starts_with(char::is_whitespace)))
        .then(|| rest.trim_start())
}

pub(super) fn starts_with_word(line: &str, word: &str) -> bool {
    after_word(line, word).is_some()
}

/// Shortens a line for quoting in an error message.
pub(super) fn excerpt(line: &str) -> String {
    line.chars().take(60).collect()
}

impl<'a> Lines<'a> {
    /// Starts at the first signature line for `game`, or else the first for any game, or else the top of the text.
    pub(super) fn new(text: &'a str, game: &str) -> Self {
        let mut rest: Vec<_> = (1..).zip(text.lines().map(unquoted)).filter(|(_, line)| !line.is_empty()).collect();
        let announces = |wanted: &dyn Fn(&str) -> bool| {
            rest.iter().position(|(_, line)| signature(line).is_some_and(|(name, _)| wanted(&name)))
        };
        let first = announces(&|name| name == game).or_else(|| announces(&|_| true)).unwrap_or(0);
        let (notes, preface): (Vec<_>, Vec<_>) = rest.drain(..first).partition(|(_, line)| line.starts_with('#'));
        rest.reverse();
        let notes = notes.into_iter().map(|(_, line)| line[1..].trim_start()).collect();
        let is_quoted = text.lines().any(|line| line.trim_start().starts_with(['>', '`']));
        Lines { rest, number: 1, notes, has_preface: !preface.is_empty() || is_quoted }
    }

    /// Returns the number of the line that was taken last.
    pub(super) fn number(&self) -> usize {
        self.number
    }

    /// Returns the next line without consuming it.
    pub(super) fn peek(&mut self) -> Option<&'a str> {
        while let Some((_, note)) = self.rest.pop_if(|(_, line)| line.starts_with('#')) {
            self.notes.push(note[1..].trim_start());
        }
        self.rest.last().map(|&(_, line)| line)
    }

    pub(super) fn take(&mut self) -> Result<&'a str, String> {
        self.peek();
        let (number, line) = self.rest.pop().ok_or(CUT_SHORT)?;
        self.number = number;
        Ok(line)
    }

    /// Takes the next line if it begins with `keyword`, and returns the rest of it.
    pub fn accept(&mut self, keyword: &str) -> Option<&'a str> {
        let rest = after_word(self.peek()?, keyword)?;
        self.take().ok().map(|_| rest)
    }

    /// Takes the next line and returns the text after `keyword`. Fails if the line does not begin with `keyword`.
    pub fn expect(&mut self, keyword: &str) -> Result<&'a str, String> {
        match self.accept(keyword) {
            Some(rest) => Ok(rest),
            None => Err(format!("expected a `{keyword}` line, found `{}`", excerpt(self.take()?))),
        }
    }
}
