//! A record's lines, freed of what mail and chat put around them.

pub const CUT_SHORT: &str = "the record is cut short here: it has no `end` line";

/// The lines of a record that are still to be read. Blank lines are passed over, and `#` notes are set aside.
pub struct Lines<'a> {
    /// Each with its number, the next one last.
    rest: Vec<(usize, &'a str)>,
    number: usize,
    /// The notes that have been passed and not yet collected.
    pub(super) notes: Vec<&'a str>,
    /// Whether other text stands before the record.
    pub(super) has_preface: bool,
}

/// A line without a mail's quotation marks or a chat's code fence. No line of a record begins with either.
fn unquoted(line: &str) -> &str {
    let line = line.trim_start_matches(|symbol: char| symbol == '>' || symbol.is_whitespace()).trim_end();
    let line = line.strip_prefix("```").unwrap_or(line);
    line.strip_suffix("```").filter(|rest| starts_with_word(rest, "end")).unwrap_or(line)
}

/// The game and the format version that a line announces.
pub(super) fn signature(line: &str) -> Option<(String, &str)> {
    let mut words = line.split_whitespace();
    let (game, record, version) = (words.next()?, words.next()?, words.next()?);
    let is_signature = game.chars().all(|letter| letter.is_ascii_alphabetic())
        && record.eq_ignore_ascii_case("record")
        && version.starts_with(|digit: char| digit.is_ascii_digit())
        && words.next().is_none();
    is_signature.then(|| (game.to_ascii_lowercase(), version))
}

/// Whether a text holds a record of any game, sound or not.
pub fn is_record(text: &str) -> bool {
    let mut lines = Lines::new(text, "");
    let is_announced = lines.take().is_ok_and(|line| signature(line).is_some());
    // "My record 3" may be a note in any file. Below other text, it takes a turn or an end to bear it out.
    let is_borne_out =
        || lines.rest.iter().any(|(_, line)| starts_with_word(line, "end after") || line.contains(". seat "));
    is_announced && (!lines.has_preface || is_borne_out())
}

/// Whether a text announces a record of this `game`.
pub fn is_record_of(text: &str, game: &str) -> bool {
    Lines::new(text, game).peek().and_then(signature).is_some_and(|(name, _)| name == game)
}

/// What follows `word` at the start of `line`. A phone may have given it a capital.
fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word) && (rest.is_empty() || rest.starts_with(char::is_whitespace)))
        .then(|| rest.trim_start())
}

pub(super) fn starts_with_word(line: &str, word: &str) -> bool {
    after_word(line, word).is_some()
}

/// Enough of a line to recognise it in a message.
pub(super) fn excerpt(line: &str) -> String {
    line.chars().take(60).collect()
}

impl<'a> Lines<'a> {
    /// From the first line that announces a record of `game`, else of any game; or all, if none does.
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

    /// The number of the line that was taken last.
    pub(super) fn number(&self) -> usize {
        self.number
    }

    /// The next line, which is left where it is.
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

    /// The same for a line that must come next.
    pub fn expect(&mut self, keyword: &str) -> Result<&'a str, String> {
        match self.accept(keyword) {
            Some(rest) => Ok(rest),
            None => Err(format!("expected a `{keyword}` line, found `{}`", excerpt(self.take()?))),
        }
    }
}
