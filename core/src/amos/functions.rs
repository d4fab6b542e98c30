//! AMOS's pure built-in functions, whose results depend only on their arguments.

use super::lexer;
use super::value::Type::{self, Float, Integer, Text};
use super::value::{TEXT_LIMIT, Value};

pub const ILLEGAL: &str = "illegal function call";

type Outcome = Result<Value, &'static str>;

/// One overload of a built-in function. Some functions have several, for different argument lists.
#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    pub parameters: &'static [Type],
    pub result: Type,
    pub run: fn(&[Value]) -> Outcome,
}

impl Function {
    pub const MOST_ARGUMENTS: usize = 4;
}

const fn function(
    name: &'static str,
    parameters: &'static [Type],
    result: Type,
    run: fn(&[Value]) -> Outcome,
) -> Function {
    Function { name, parameters, result, run }
}

pub static ALL: [Function; 29] = [
    function("Abs", &[Integer], Integer, |a| Ok(Value::Integer(a[0].integer().wrapping_abs()))),
    function("Abs", &[Float], Float, |a| Ok(Value::Float(a[0].float().abs()))),
    function("Sgn", &[Float], Integer, |a| Ok(Value::Integer(a[0].compare(&Value::UNSET) as i32))),
    function("Int", &[Integer], Integer, |a| Ok(a[0].clone())),
    function("Int", &[Float], Float, |a| Ok(Value::Float(a[0].float().floor()))),
    function("Sqr", &[Float], Float, |a| real(a[0].float().sqrt())),
    function("Exp", &[Float], Float, |a| real(a[0].float().exp())),
    function("Ln", &[Float], Float, |a| real(a[0].float().ln())),
    function("Log", &[Float], Float, |a| real(a[0].float().log10())),
    function("Len", &[Text], Integer, |a| Ok(Value::Integer(a[0].text().len() as i32))),
    function("Asc", &[Text], Integer, |a| Ok(Value::Integer(a[0].text().first().map_or(0, |&byte| byte.into())))),
    // `Val` is declared as a float but may return an integer, which is then treated as one: `Val("7")/2` is 3.
    function("Val", &[Text], Float, |a| Ok(leading_number(&a[0].to_string()))),
    function("Instr", &[Text, Text], Integer, |a| Ok(search(a, 0))),
    function("Instr", &[Text, Text, Integer], Integer, |a| Ok(search(a, count(&a[2])?.saturating_sub(1)))),
    function("Chr$", &[Integer], Text, |a| text([u8::try_from(a[0].integer()).map_err(|_| ILLEGAL)?])),
    function("Str$", &[Float], Text, |a| text(a[0].to_string())),
    function("Hex$", &[Integer], Text, |a| text(format!("${:X}", a[0].integer()))),
    function("Hex$", &[Integer, Integer], Text, |a| last_digits("$", &format!("{:08X}", a[0].integer()), &a[1])),
    function("Bin$", &[Integer], Text, |a| text(format!("%{:b}", a[0].integer()))),
    function("Bin$", &[Integer, Integer], Text, |a| last_digits("%", &format!("{:032b}", a[0].integer()), &a[1])),
    function("Left$", &[Text, Integer], Text, |a| part(&a[0], 0, count(&a[1])?)),
    function("Right$", &[Text, Integer], Text, |a| {
        part(&a[0], a[0].text().len().saturating_sub(count(&a[1])?), TEXT_LIMIT)
    }),
    function("Mid$", &[Text, Integer], Text, |a| part(&a[0], count(&a[1])?.saturating_sub(1), TEXT_LIMIT)),
    function("Mid$", &[Text, Integer, Integer], Text, |a| part(&a[0], count(&a[1])?.saturating_sub(1), count(&a[2])?)),
    function("Upper$", &[Text], Text, |a| text(a[0].text().to_ascii_uppercase())),
    function("Lower$", &[Text], Text, |a| text(a[0].text().to_ascii_lowercase())),
    function("Flip$", &[Text], Text, |a| text(a[0].text().iter().rev().copied().collect::<Vec<u8>>())),
    function("Space$", &[Integer], Text, |a| text(b" ".repeat(count(&a[0])?))),
    function("String$", &[Text, Integer], Text, |a| {
        text(a[0].text().get(..1).unwrap_or_default().repeat(count(&a[1])?))
    }),
];

/// Computes the new value of `A$` for `Mid$(A$,from,length)=B$`. The length of `A$` does not change.
pub static OVERWRITE: Function =
    function("Mid$", &[Text, Integer, Integer, Text], Text, |a| overwritten(a, count(&a[1])?.saturating_sub(1)));

/// Computes the new value of `A$` for `Right$(A$,length)=B$`. Takes the same arguments as [`OVERWRITE`], but ignores
/// `from`.
pub static OVERWRITE_END: Function = function("Right$", &[Text, Integer, Integer, Text], Text, |a| {
    overwritten(a, a[0].text().len().saturating_sub(count(&a[2])?))
});

fn overwritten(arguments: &[Value], from: usize) -> Outcome {
    let mut result = arguments[0].text().to_vec();
    let replaced = result.iter_mut().skip(from).take(count(&arguments[2])?);
    replaced.zip(arguments[3].text()).for_each(|(old, &new)| *old = new);
    text(result)
}

/// Returns the overloads of the function called `name`.
pub fn named(name: &str) -> impl Iterator<Item = &'static Function> + Clone {
    ALL.iter().filter(move |function| function.name == name)
}

fn real(float: f32) -> Outcome {
    if float.is_nan() { Err(ILLEGAL) } else { Ok(Value::Float(float)) }
}

fn text(bytes: impl Into<Vec<u8>>) -> Outcome {
    Ok(Value::Text(bytes.into()))
}

/// Converts an argument to a string length or position. The result is capped just above the string limit, so that no
/// huge string is ever allocated.
fn count(value: &Value) -> Result<usize, &'static str> {
    usize::try_from(value.integer()).map(|count| count.min(TEXT_LIMIT + 1)).map_err(|_| ILLEGAL)
}

fn part(whole: &Value, from: usize, length: usize) -> Outcome {
    let rest = whole.text().get(from..).unwrap_or_default();
    text(&rest[..length.min(rest.len())])
}

fn search(arguments: &[Value], from: usize) -> Value {
    let (rest, wanted) = (arguments[0].text().get(from..).unwrap_or_default(), arguments[1].text());
    let found = memchr::memmem::find(rest, wanted).filter(|_| !wanted.is_empty());
    Value::Integer(found.map_or(0, |place| (from + place + 1) as i32))
}

fn last_digits(prefix: &str, digits: &str, wanted: &Value) -> Outcome {
    text([prefix, &digits[digits.len().saturating_sub(count(wanted)?)..]].concat())
}

fn leading_number(text: &str) -> Value {
    let text = text.trim_start();
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).trim_start();
    match lexer::number(digits).map_or(Value::UNSET, |(number, _)| number) {
        Value::Integer(integer) if text.starts_with('-') => Value::Integer(integer.wrapping_neg()),
        Value::Float(float) if text.starts_with('-') => Value::Float(-float),
        number => number,
    }
}
