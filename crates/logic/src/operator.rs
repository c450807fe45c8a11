//! The operators, and the sorts that they take and give. Their meaning is in `evaluate`.

use probus_base::Int;

use crate::sort::encode_int;
use crate::{Sort, Symbol, Term};

/// A partial operator is a total function whose value outside its domain is unspecified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Op {
    Bool(bool),
    Int(Int),
    Symbol(Symbol),
    /// The variable of the nth enclosing binder, from 0.
    Bound(u32, Sort),

    Not,
    /// Any number of operands.
    And,
    /// Any number of operands.
    Or,
    Implies,
    Ite,
    /// On any sort. Functions are equal when they agree everywhere.
    Equal,

    Less,
    LessEqual,
    Negate,
    Abs,
    /// One operand or more.
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
    /// Rounds towards zero. Like the three below, partial: the divisor is not zero.
    TruncatingDivide,
    /// Has the sign of the dividend.
    TruncatingRemainder,
    /// Rounds down.
    FlooringDivide,
    /// Has the sign of the divisor.
    FlooringModulo,
    /// Partial: the exponent is not negative. Zero to the power zero is one.
    Power,
    /// Like the two below, on two's complement numbers of unlimited width.
    BitAnd,
    BitOr,
    BitXor,
    /// `x * 2 ** n`. Partial: `n` is not negative.
    ShiftLeft,
    /// `x / 2 ** n`, rounded down. Partial: `n` is not negative.
    ShiftRight,

    Tuple,
    Field(u32),

    /// `[function, argument]`.
    Apply,
    /// `[function, argument, value]`: the function, changed at one argument.
    Store,
    /// `[elsewhere, values...]`: the array that holds the values from the given index upwards.
    Table(Int),
    /// `[body]`, a binder.
    Lambda(Sort),
    /// `[body]`, a binder over every value of a sort without ranges.
    ForAll(Sort),
    Exists(Sort),
    /// `[low, high, body]`, over the integers `low..=high`. Only the body is under the binder.
    ForAllIn,
    ExistsIn,
}

impl Op {
    /// The sort of the variable that this operator binds in its last operand, if it is a binder.
    pub fn binds(&self) -> Option<&Sort> {
        match self {
            Op::Lambda(sort) | Op::ForAll(sort) | Op::Exists(sort) => Some(sort),
            Op::ForAllIn | Op::ExistsIn => Some(&Sort::Int),
            _ => None,
        }
    }

    /// The sort of the result, or `None` if the operands do not fit.
    pub(crate) fn result(&self, operands: &[Term]) -> Option<Sort> {
        let bools = || operands.iter().all(|operand| operand.sort().is_bool());
        let ints = || operands.iter().all(|operand| operand.sort().is_int());
        match (self, operands) {
            (Op::Bool(_), []) => Some(Sort::Bool),
            (Op::Int(_), []) => Some(Sort::Int),
            (Op::Symbol(symbol), []) => Some(symbol.sort().clone()),
            (Op::Bound(_, sort), []) => Some(sort.clone()),
            (Op::Not, [_]) | (Op::And | Op::Or, _) | (Op::Implies, [_, _]) => bools().then_some(Sort::Bool),
            (Op::Ite, [condition, a, b]) => {
                (condition.sort().is_bool() && a.sort().matches(b.sort())).then(|| a.sort().join(b.sort()))
            }
            (Op::Equal, [a, b]) => a.sort().matches(b.sort()).then_some(Sort::Bool),
            (Op::Less | Op::LessEqual, [_, _]) => ints().then_some(Sort::Bool),
            (Op::Negate | Op::Abs, [_]) | (Op::Add, [_, ..]) => ints().then_some(Sort::Int),
            (
                Op::Subtract
                | Op::Multiply
                | Op::Min
                | Op::Max
                | Op::TruncatingDivide
                | Op::TruncatingRemainder
                | Op::FlooringDivide
                | Op::FlooringModulo
                | Op::Power
                | Op::BitAnd
                | Op::BitOr
                | Op::BitXor
                | Op::ShiftLeft
                | Op::ShiftRight,
                [_, _],
            ) => ints().then_some(Sort::Int),
            (Op::Tuple, _) => Some(Sort::tuple(operands.iter().map(|operand| operand.sort().clone()))),
            (Op::Field(index), [tuple]) => tuple.sort().fields()?.get(*index as usize).cloned(),
            (Op::Apply, [function, argument]) => {
                let (domain, result) = function.sort().signature()?;
                domain.matches(argument.sort()).then(|| result.clone())
            }
            (Op::Store, [function, argument, value]) => {
                let (domain, result) = function.sort().signature()?;
                let fits = domain.matches(argument.sort()) && result.matches(value.sort());
                fits.then(|| if result == value.sort() { function.sort().clone() } else { function.sort().base() })
            }
            (Op::Table(_), [elsewhere, values @ ..]) => {
                let fits = values.iter().all(|value| value.sort().matches(elsewhere.sort()));
                fits.then(|| Sort::array(elsewhere.sort().base()))
            }
            (Op::Lambda(sort), [body]) => (*sort == sort.base()).then(|| Sort::function(sort, body.sort().clone())),
            (Op::ForAll(sort) | Op::Exists(sort), [_]) => (*sort == sort.base() && bools()).then_some(Sort::Bool),
            (Op::ForAllIn | Op::ExistsIn, [low, high, body]) => {
                (low.sort().is_int() && high.sort().is_int() && body.sort().is_bool()).then_some(Sort::Bool)
            }
            _ => None,
        }
    }

    /// Writes the operator so that no encoding is a prefix of another.
    pub(crate) fn encode(&self, bytes: &mut impl Extend<u8>) {
        bytes.extend([self.tag()]);
        match self {
            Op::Bool(value) => bytes.extend([u8::from(*value)]),
            Op::Int(number) | Op::Table(number) => encode_int(number, bytes),
            Op::Symbol(symbol) => bytes.extend(symbol.digest().bytes()),
            Op::Bound(index, sort) => {
                bytes.extend(index.to_le_bytes());
                sort.encode(bytes);
            }
            Op::Field(index) => bytes.extend(index.to_le_bytes()),
            Op::Lambda(sort) | Op::ForAll(sort) | Op::Exists(sort) => sort.encode(bytes),
            _ => {}
        }
    }

    fn tag(&self) -> u8 {
        match self {
            Op::Bool(_) => 0,
            Op::Int(_) => 1,
            Op::Symbol(_) => 2,
            Op::Bound(..) => 3,
            Op::Not => 4,
            Op::And => 5,
            Op::Or => 6,
            Op::Implies => 7,
            Op::Ite => 8,
            Op::Equal => 9,
            Op::Less => 10,
            Op::LessEqual => 11,
            Op::Negate => 12,
            Op::Abs => 13,
            Op::Add => 14,
            Op::Subtract => 15,
            Op::Multiply => 16,
            Op::Min => 17,
            Op::Max => 18,
            Op::TruncatingDivide => 19,
            Op::TruncatingRemainder => 20,
            Op::FlooringDivide => 21,
            Op::FlooringModulo => 22,
            Op::Power => 23,
            Op::BitAnd => 24,
            Op::BitOr => 25,
            Op::BitXor => 26,
            Op::ShiftLeft => 27,
            Op::ShiftRight => 28,
            Op::Tuple => 29,
            Op::Field(_) => 30,
            Op::Apply => 31,
            Op::Store => 32,
            Op::Table(_) => 33,
            Op::Lambda(_) => 34,
            Op::ForAll(_) => 35,
            Op::Exists(_) => 36,
            Op::ForAllIn => 37,
            Op::ExistsIn => 38,
        }
    }
}
