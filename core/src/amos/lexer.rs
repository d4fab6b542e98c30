//! Splits a line of AMOS source into tokens.

use std::fmt;

use super::keywords::{self, MOST_WORDS};
use super::value::Value;

/// The maximum length of a line, in characters. AMOS's own editor allows about 250.
const LINE_LIMIT: usize = 2000;

/// The operators and punctuation. Longer symbols come first, so that the longest match wins.
const SYMBOLS: [&str; 21] =
    ["<>", "><", "<=", "=<", ">=", "=>", "=", "<", ">", "+", "-", "*", "/", "^", "(", ")", "[", "]", ",", ";", ":"];

/// A keyword, symbol, name, label or literal.
#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A supported keyword in its usual spelling, or a symbol.
    Word(&'static str),
    /// An identifier in upper case, including any `#` or `$` suffix.
    Name(String),
    /// A label at the start of a line: either a name followed by a colon, or a line number.
    Label(String),
    Constant(Value),
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Token::Word(word) => f.write_str(word),
            Token::Name(name) | Token::Label(name) => f.write_str(name),
            Token::Constant(Value::Text(_)) => f.write_str("a string"),
            Token::Constant(number) => f.write_str(number.to_string().trim_start()),
        }
    }
}

/// Splits a line into tokens, dropping any comment.
pub fn tokens(line: &str) -> Result<Vec<Token>, String> {
    if line.chars().count() > LINE_LIMIT {
        return Err(format!("a line has at most {LINE_LIMIT} characters"));
    }
    let (mut tokens, mut rest) = (Vec::new(), line.trim_start());
    while let Some(first) = rest.chars().next() {
        let begins_statement = matches!(tokens.last(), None | Some(Token::Word(":") | Token::Label(_)));
        let (token, after) = match first {
            '\'' if begins_statement => break,
            '?' => (Token::Word("Print"), &rest[1..]),
            '"' | '\'' => {
                let (text, after) = rest[1..].split_once(first).ok_or("a string lacks its closing quote")?;
                (Token::Constant(Value::Text(text.chars().map(|c| u8::try_from(c).unwrap_or(b'?')).collect())), after)
            }
            '0'..='9' | '.' | '$' | '%' => {
                let (value, after) = number(rest).ok_or_else(|| format!("`{rest:.12}` is not a number"))?;
                (Token::Constant(value), after)
            }
            _ if is_letter(first) => word(rest)?,
            _ => SYMBOLS
                .into_iter()
                .find_map(|symbol| Some((Token::Word(symbol), rest.strip_prefix(symbol)?)))
                .ok_or_else(|| format!("`{first}` has no meaning here"))?,
        };
        rest = after.trim_start();
        match token {
            Token::Word("Rem") => break,
            Token::Name(name) if tokens.is_empty() && after.starts_with(':') => tokens.push(Token::Label(name)),
            Token::Constant(Value::Integer(line)) if tokens.is_empty() => tokens.push(Token::Label(line.to_string())),
            token => tokens.push(token),
        }
    }
    Ok(tokens)
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

/// Splits `text` into a leading name and the rest. The name is empty if `text` does not start with one.
fn split_name(text: &str) -> (&str, &str) {
    let end = text.find(|character: char| !is_letter(character) && !character.is_ascii_digit()).unwrap_or(text.len());
    text.split_at(end + usize::from(end > 0 && text[end..].starts_with(['#', '$'])))
}

/// Reads the longest keyword at the start of `text`, or a name if no keyword matches.
fn word(text: &str) -> Result<(Token, &str), String> {
    let (name, after_name) = split_name(text);
    // The only keywords that contain a dot are `Rol.l` and its relatives, and none of them is supported.
    if after_name.starts_with('.')
        && let Some(keyword) = text.get(..name.len() + 2).and_then(|start| keywords::by_name(&start.to_uppercase()))
    {
        return Err(format!("`{keyword}` is not supported"));
    }
    // JIPsoft's notes for programmers write no space after `Fn`.
    if let Some((_, after)) = text.split_at_checked(6).filter(|(start, _)| start.eq_ignore_ascii_case("Def Fn")) {
        return Ok((Token::Word("Def Fn"), after));
    }
    let (mut words, mut rest, mut found) = (Vec::new(), text, None);
    while words.len() < MOST_WORDS {
        let (word, after) = split_name(rest.trim_start());
        words.push(word);
        rest = after;
        found = keywords::by_name(&words.join(" ").to_uppercase()).map(|keyword| (keyword, after)).or(found);
    }
    match found {
        Some((keyword, after)) if keywords::is_supported(keyword) => Ok((Token::Word(keyword), after)),
        Some((keyword, after)) if after.starts_with('=') && !keyword.contains(' ') => {
            Err(format!("`{keyword}` is not supported, and as a keyword of AMOS it cannot name a variable"))
        }
        Some((keyword, _)) => Err(format!("`{keyword}` is not supported")),
        None if name.starts_with("Extension_") => Err(format!("`{name}`, an extension's keyword, is not supported")),
        None => Ok((Token::Name(name.to_uppercase()), after_name)),
    }
}

/// Parses the number at the start of `text`, and returns it with the remaining text.
pub fn number(text: &str) -> Option<(Value, &str)> {
    let after_digits =
        |from: usize, radix| text.len() - text[from..].trim_start_matches(|c: char| c.is_digit(radix)).len();
    if let Some(radix) = text.starts_with('$').then_some(16).or(text.starts_with('%').then_some(2)) {
        let end = after_digits(1, radix);
        return Some((Value::Integer(u32::from_str_radix(&text[1..end], radix).ok()?.cast_signed()), &text[end..]));
    }
    let mut end = after_digits(0, 10);
    if text[end..].starts_with('.') {
        end = after_digits(end + 1, 10);
    }
    // AMOS writes a space before the exponent.
    if let Some(exponent) = text[end..].trim_start_matches(' ').strip_prefix(['E', 'e']) {
        let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if digits.starts_with(|first: char| first.is_ascii_digit()) {
            end = after_digits(text.len() - digits.len(), 10);
        }
    }
    let digits = text[..end].replace(' ', "");
    let float = || digits.parse().ok().filter(|float: &f32| float.is_finite()).map(Value::Float);
    Some((digits.parse().ok().map(Value::Integer).or_else(float)?, &text[end..]))
}
