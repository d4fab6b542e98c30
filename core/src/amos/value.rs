//! AMOS's three value types, and the operators on them.

use std::cmp::Ordering;
use std::fmt;

/// The maximum length of a string, in characters.
pub const TEXT_LIMIT: usize = 65_500;

pub const OVERFLOW: &str = "overflow";
const DIVISION_BY_ZERO: &str = "division by zero";

/// The type of a variable or an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Integer,
    Float,
    Text,
}

impl Type {
    /// Returns the type that a name's suffix declares: `#` for a float, `$` for a string, none for an integer.
    pub fn of(name: &str) -> Type {
        match name.chars().last() {
            Some('#') => Type::Float,
            Some('$') => Type::Text,
            _ => Type::Integer,
        }
    }
}

/// A run-time value: an integer, a float or a Latin-1 string.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Integer(i32),
    Float(f32),
    Text(Vec<u8>),
}

/// The compiler never mixes strings with numbers. The only number ever read as a string is the 0 of an unset variable,
/// which reads as the empty string.
impl Value {
    pub const UNSET: Value = Value::Integer(0);

    pub fn kind(&self) -> Type {
        match self {
            Value::Integer(_) => Type::Integer,
            Value::Float(_) => Type::Float,
            Value::Text(_) => Type::Text,
        }
    }

    pub fn integer(&self) -> i32 {
        match *self {
            Value::Integer(integer) => integer,
            _ => self.float() as i32,
        }
    }

    pub fn float(&self) -> f32 {
        match *self {
            Value::Integer(integer) => integer as f32,
            Value::Float(float) => float,
            Value::Text(_) => 0.0,
        }
    }

    pub fn text(&self) -> &[u8] {
        if let Value::Text(text) = self { text } else { &[] }
    }

    pub fn converted(&self, kind: Type) -> Value {
        match kind {
            Type::Integer => Value::Integer(self.integer()),
            Type::Float => Value::Float(self.float()),
            Type::Text => Value::Text(self.text().to_vec()),
        }
    }

    pub fn compare(&self, other: &Value) -> Ordering {
        // Adding 0 turns -0.0 into +0.0. Otherwise `total_cmp` would treat the two as different.
        self.text().cmp(other.text()).then((self.float() + 0.0).total_cmp(&(other.float() + 0.0)))
    }

    /// Returns the value unchanged, or an error if it is a non-finite float or a string that is too long.
    pub fn checked(self) -> Result<Value, &'static str> {
        match self {
            Value::Float(float) if !float.is_finite() => Err(OVERFLOW),
            Value::Text(text) if text.len() > TEXT_LIMIT => Err("string too long"),
            _ => Ok(self),
        }
    }
}

/// Formats a value as `Print` does: a non-negative number gets a leading space in place of a sign.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.float() < 0.0 { '-' } else { ' ' };
        match self {
            Value::Integer(integer) => write!(f, "{sign}{}", integer.unsigned_abs()),
            Value::Float(float) => write!(f, "{sign}{}", float.abs()),
            Value::Text(text) => text.iter().try_for_each(|&byte| write!(f, "{}", char::from(byte))),
        }
    }
}

/// A binary operation. `Min` and the variants after it are written as functions or statements, not as infix operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Xor,
    Or,
    And,
    Unequal,
    AtMost,
    AtLeast,
    Equal,
    Less,
    Greater,
    Add,
    Subtract,
    Modulo,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    /// Wrapping addition, for `Inc` and `Add`, which never report an overflow. `Decrease` does the same for `Dec`.
    Increase,
    Decrease,
    /// In all four bit operations, the right operand is the bit number.
    SetBit,
    ClearBit,
    FlipBit,
    TestBit,
}

impl Operator {
    /// The infix operators, from the lowest precedence to the highest. No two share a precedence level.
    pub const BY_PRIORITY: [(&str, Operator); 18] = [
        ("xor", Operator::Xor),
        ("or", Operator::Or),
        ("and", Operator::And),
        ("<>", Operator::Unequal),
        ("><", Operator::Unequal),
        ("<=", Operator::AtMost),
        ("=<", Operator::AtMost),
        (">=", Operator::AtLeast),
        ("=>", Operator::AtLeast),
        ("=", Operator::Equal),
        ("<", Operator::Less),
        (">", Operator::Greater),
        ("+", Operator::Add),
        ("-", Operator::Subtract),
        ("mod", Operator::Modulo),
        ("*", Operator::Multiply),
        ("/", Operator::Divide),
        ("^", Operator::Power),
    ];

    fn is_comparison(self) -> bool {
        use Operator::*;
        matches!(self, Unequal | AtMost | AtLeast | Equal | Less | Greater)
    }

    /// Returns the type of the result, or `None` if the operator does not accept these operand types.
    pub fn result(self, left: Type, right: Type) -> Option<Type> {
        use Operator::*;
        match (self, left, right) {
            _ if (left == Type::Text) != (right == Type::Text) => None,
            _ if self.is_comparison() => Some(Type::Integer),
            (Add | Subtract | Min | Max, Type::Text, _) => Some(Type::Text),
            (_, Type::Text, _) => None,
            (Power, ..) => Some(Type::Float),
            (Add | Subtract | Multiply | Divide | Min | Max, ..) if left == Type::Float || right == Type::Float => {
                Some(Type::Float)
            }
            _ => Some(Type::Integer),
        }
    }

    #[inline(always)]
    pub fn on_integers(self, left: i32, right: i32) -> Result<i32, &'static str> {
        let truth = |is_true: bool| -i32::from(is_true);
        let bit = || 1 << (right & 31);
        Ok(match self {
            Operator::Xor => left ^ right,
            Operator::Or => left | right,
            Operator::And => left & right,
            Operator::Unequal => truth(left != right),
            Operator::AtMost => truth(left <= right),
            Operator::AtLeast => truth(left >= right),
            Operator::Equal => truth(left == right),
            Operator::Less => truth(left < right),
            Operator::Greater => truth(left > right),
            Operator::Add => left.checked_add(right).ok_or(OVERFLOW)?,
            Operator::Subtract => left.checked_sub(right).ok_or(OVERFLOW)?,
            Operator::Modulo => left.cast_unsigned().checked_rem(right.unsigned_abs()).map_or(left, u32::cast_signed),
            // AMOS multiplies two 16-bit numbers with one machine instruction, and does not check the result.
            Operator::Multiply if left.unsigned_abs() | right.unsigned_abs() <= 0xFFFF => left.wrapping_mul(right),
            Operator::Multiply => left.checked_mul(right).ok_or(OVERFLOW)?,
            Operator::Divide if right == 0 => return Err(DIVISION_BY_ZERO),
            Operator::Divide => left.wrapping_div(right),
            Operator::Power => unreachable!("a power is a float"),
            Operator::Min => left.min(right),
            Operator::Max => left.max(right),
            Operator::Increase => left.wrapping_add(right),
            Operator::Decrease => left.wrapping_sub(right),
            Operator::SetBit => left | bit(),
            Operator::ClearBit => left & !bit(),
            Operator::FlipBit => left ^ bit(),
            Operator::TestBit => truth(left & bit() != 0),
        })
    }

    pub fn on_values(self, left: Value, right: Value) -> Result<Value, &'static str> {
        let (x, y) = (left.float(), right.float());
        let result = match (self, &left, &right) {
            (Operator::Power, ..) => Value::Float(x.powf(y)),
            (_, &Value::Integer(left), &Value::Integer(right)) => Value::Integer(self.on_integers(left, right)?),
            _ if self.is_comparison() => Value::Integer(self.on_integers(left.compare(&right) as i32, 0)?),
            (Operator::Add, Value::Text(left), Value::Text(right)) => Value::Text([&left[..], right].concat()),
            (Operator::Subtract, Value::Text(left), Value::Text(right)) => Value::Text(without(left, right)),
            (Operator::Min, Value::Text(_), _) => std::cmp::min_by(left, right, Value::compare),
            (Operator::Max, Value::Text(_), _) => std::cmp::max_by(left, right, Value::compare),
            (Operator::Min, ..) => Value::Float(x.min(y)),
            (Operator::Max, ..) => Value::Float(x.max(y)),
            (Operator::Add, ..) => Value::Float(x + y),
            (Operator::Subtract, ..) => Value::Float(x - y),
            (Operator::Multiply, ..) => Value::Float(x * y),
            (Operator::Divide, ..) if y == 0.0 => return Err(DIVISION_BY_ZERO),
            (Operator::Divide, ..) => Value::Float(x / y),
            _ => Value::Integer(self.on_integers(left.integer(), right.integer())?),
        };
        result.checked()
    }
}

/// Returns `text` with every occurrence of `part` removed.
fn without(text: &[u8], part: &[u8]) -> Vec<u8> {
    let (mut kept, mut from) = (Vec::new(), 0);
    for found in memchr::memmem::find_iter(text, part) {
        kept.extend(&text[from..found]);
        from = found + part.len();
    }
    kept.extend(&text[from..]);
    kept
}
