//! The reference evaluator: the one definition of what each operator means.

use std::collections::BTreeSet;
use std::sync::Arc;

use dashu_int::ops::{Abs, BitTest};
use probus_base::{Int, limits};
use rustc_hash::FxHashMap;

use crate::sparse::indexed_arrays;
use crate::value::{Closure, Rest};
use crate::{Mapping, Op, Symbol, Term, TermMap, Value};

/// Why the evaluator cannot tell a term's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvaluationError {
    #[error("a value is used before it is set")]
    Undefined,
    #[error("an operator is applied outside its domain")]
    Unspecified,
    #[error("infinitely many values would have to be tried")]
    Infinite,
    #[error("the computation is too long")]
    Exhausted,
}

/// The values of symbols.
pub trait Interpretation {
    fn value(&self, symbol: &Symbol) -> Option<Value>;
}

impl Interpretation for FxHashMap<Symbol, Value> {
    fn value(&self, symbol: &Symbol) -> Option<Value> {
        self.get(symbol).cloned()
    }
}

/// Evaluates from left to right, and only those operands of connectives and conditionals that matter.
#[derive(Debug)]
pub struct Evaluator {
    /// How many more nodes may be evaluated.
    pub fuel: u64,
}

struct Scope<'a> {
    symbols: &'a dyn Interpretation,
    bound: Vec<Value>,
    shared: TermMap<Value>,
}

/// A smaller term is cheaper to evaluate again than to remember.
const WORTH_SHARING: u32 = 24;

/// A quantifier over more values than this tries to skip those that make no difference.
const LONG_RANGE: u32 = 32;

impl Evaluator {
    pub fn new(fuel: u64) -> Self {
        Self { fuel }
    }

    /// The value of a closed term.
    pub fn evaluate(&mut self, term: &Term, symbols: &dyn Interpretation) -> Result<Value, EvaluationError> {
        self.term(term, &mut Scope { symbols, bound: Vec::new(), shared: TermMap::default() })
    }

    pub fn apply(&mut self, function: &Value, argument: &Value) -> Result<Value, EvaluationError> {
        let mapping = function.as_mapping()?;
        if !mapping.entries.is_empty()
            && let Some(value) = mapping.entries.get(&argument.key()?)
        {
            return Ok(value.clone());
        }
        match &mapping.rest {
            Rest::Constant(value) => Ok(value.clone()),
            Rest::Closure(closure) => {
                let bound = closure.bound.iter().chain([argument]).cloned().collect();
                self.term(&closure.body, &mut Scope { symbols: &closure.captured, bound, shared: TermMap::default() })
            }
        }
    }

    pub fn spend(&mut self, amount: u64) -> Result<(), EvaluationError> {
        self.fuel = self.fuel.checked_sub(amount).ok_or(EvaluationError::Exhausted)?;
        Ok(())
    }

    fn term(&mut self, term: &Term, scope: &mut Scope) -> Result<Value, EvaluationError> {
        self.spend(1)?;
        if term.size() < WORTH_SHARING || !term.is_closed() {
            return self.node(term, scope);
        }
        if let Some(value) = scope.shared.get(term) {
            return Ok(value.clone());
        }
        let value = self.node(term, scope)?;
        scope.shared.insert(term.clone(), value.clone());
        Ok(value)
    }

    fn node(&mut self, term: &Term, scope: &mut Scope) -> Result<Value, EvaluationError> {
        Ok(match (term.op(), term.operands()) {
            (Op::Bool(value), _) => Value::Bool(*value),
            (Op::Int(value), _) => Value::Int(value.clone()),
            (Op::Symbol(symbol), _) => scope.symbols.value(symbol).ok_or(EvaluationError::Undefined)?,
            (Op::Bound(index, _), _) => scope.bound[scope.bound.len() - 1 - *index as usize].clone(),
            (Op::Not, [a]) => Value::Bool(!self.truth(a, scope)?),
            (Op::And | Op::Or, operands) => {
                let decisive = *term.op() == Op::Or;
                for operand in operands {
                    if self.truth(operand, scope)? == decisive {
                        return Ok(Value::Bool(decisive));
                    }
                }
                Value::Bool(!decisive)
            }
            (Op::Implies, [a, b]) => Value::Bool(!self.truth(a, scope)? || self.truth(b, scope)?),
            (Op::Ite, [condition, a, b]) => {
                let chosen = if self.truth(condition, scope)? { a } else { b };
                self.term(chosen, scope)?
            }
            (Op::Equal, [a, b]) => Value::Bool(self.term(a, scope)?.equals(&self.term(b, scope)?)?),
            (Op::Less, [a, b]) => Value::Bool(self.number(a, scope)? < self.number(b, scope)?),
            (Op::LessEqual, [a, b]) => Value::Bool(self.number(a, scope)? <= self.number(b, scope)?),
            (Op::Negate, [a]) => Value::Int(-self.number(a, scope)?),
            (Op::Abs, [a]) => Value::Int(self.number(a, scope)?.abs()),
            (Op::Tuple, fields) => {
                Value::Tuple(fields.iter().map(|field| self.term(field, scope)).collect::<Result<_, _>>()?)
            }
            (Op::Field(index), [tuple]) => self.term(tuple, scope)?.as_tuple()?[*index as usize].clone(),
            (Op::Apply, [function, argument]) => {
                let (function, argument) = (self.term(function, scope)?, self.term(argument, scope)?);
                self.apply(&function, &argument)?
            }
            (Op::Store, [function, argument, value]) => {
                self.term(function, scope)?.store(&self.term(argument, scope)?, self.term(value, scope)?)?
            }
            (Op::Table(first), [elsewhere, values @ ..]) => {
                let entries = values.iter().enumerate().map(|(at, value)| Ok((first + at, self.term(value, scope)?)));
                let entries = entries.collect::<Result<Vec<_>, _>>()?;
                Value::array(self.term(elsewhere, scope)?, entries)
            }
            (Op::Lambda(_), [body]) => self.function(body, scope)?,
            (Op::ForAll(_) | Op::Exists(_), _) => return Err(EvaluationError::Infinite),
            (Op::ForAllIn | Op::ExistsIn, [low, high, body]) => {
                let decisive = *term.op() == Op::ExistsIn;
                let (mut index, high) = (self.number(low, scope)?, self.number(high, scope)?);
                let edges = if &high - &index > Int::from(LONG_RANGE) { self.edges(body, scope) } else { None };
                while index <= high {
                    scope.bound.push(Value::Int(index.clone()));
                    let truth = self.truth(body, scope);
                    scope.bound.pop();
                    if truth? == decisive {
                        return Ok(Value::Bool(decisive));
                    }
                    index = match &edges {
                        Some(edges) => edges.range(&index + 1..).next().cloned().unwrap_or(&high + 1),
                        None => index + 1,
                    };
                }
                Value::Bool(!decisive)
            }
            (Op::FlooringModulo, [power, by])
                if *power.op() == Op::Power && by.as_int().is_some_and(|by| *by > Int::ONE) =>
            {
                let (base, exponent) =
                    (self.number(&power.operands()[0], scope)?, self.number(&power.operands()[1], scope)?);
                self.spend(exponent.bit_len() as u64)?;
                Value::Int(modular_power(&base, &exponent, &self.number(by, scope)?)?)
            }
            (op, operands) => {
                let mut result = self.number(&operands[0], scope)?;
                for operand in &operands[1..] {
                    result = arithmetic(op, &result, &self.number(operand, scope)?)?;
                    self.spend(result.bit_len() as u64 / 256)?;
                }
                Value::Int(result)
            }
        })
    }

    /// The only values of a quantifier's variable at which its body may change, if they are known.
    fn edges(&mut self, body: &Term, scope: &mut Scope) -> Option<BTreeSet<Int>> {
        let (mut edges, outer) = (BTreeSet::new(), scope.bound.len());
        for (array, depth) in indexed_arrays(body)? {
            scope.bound.resize(outer + depth as usize + 1, Value::Undefined);
            let array = self.term(&array, scope);
            scope.bound.truncate(outer);
            let array = array.ok()?;
            let mapping = array.as_mapping().ok().filter(|mapping| mapping.elsewhere().is_some())?;
            self.spend(mapping.entries.len() as u64).ok()?;
            edges.extend(mapping.entries().flat_map(|(index, _)| [index.clone(), index + 1]));
        }
        Some(edges)
    }

    fn function(&mut self, body: &Term, scope: &mut Scope) -> Result<Value, EvaluationError> {
        if body.is_closed()
            && let Ok(value) = self.term(body, scope)
        {
            return Ok(value.everywhere());
        }
        let symbols = body.symbols();
        self.spend(symbols.len() as u64)?;
        let captured = symbols.into_iter().filter_map(|symbol| Some((symbol.clone(), scope.symbols.value(&symbol)?)));
        let closure = Closure { body: body.clone(), bound: scope.bound.clone(), captured: captured.collect() };
        Ok(Value::Function(Arc::new(Mapping { entries: imbl::OrdMap::new(), rest: Rest::Closure(Arc::new(closure)) })))
    }

    fn truth(&mut self, term: &Term, scope: &mut Scope) -> Result<bool, EvaluationError> {
        self.term(term, scope)?.as_bool()
    }

    fn number(&mut self, term: &Term, scope: &mut Scope) -> Result<Int, EvaluationError> {
        if let Value::Int(value) = self.term(term, scope)? { Ok(value) } else { Err(EvaluationError::Undefined) }
    }
}

/// By squaring, since the power itself may be far too large.
fn modular_power(base: &Int, exponent: &Int, modulus: &Int) -> Result<Int, EvaluationError> {
    if *exponent < Int::ZERO {
        return Err(EvaluationError::Unspecified);
    }
    (0..exponent.bit_len()).rev().try_fold(Int::ONE, |power, bit| {
        let square = &power * &power;
        arithmetic(&Op::FlooringModulo, &if exponent.bit(bit) { square * base } else { square }, modulus)
    })
}

/// The value of an operator from two integers to an integer.
///
/// # Panics
/// If the operator is of another kind.
pub fn arithmetic(op: &Op, a: &Int, b: &Int) -> Result<Int, EvaluationError> {
    let within_limit =
        |bits: usize| if bits <= limits::INTEGER_BITS { Ok(()) } else { Err(EvaluationError::Exhausted) };
    let count = || usize::try_from(b).unwrap_or(usize::MAX);
    Ok(match op {
        Op::TruncatingDivide | Op::TruncatingRemainder | Op::FlooringDivide | Op::FlooringModulo if b.is_zero() => {
            return Err(EvaluationError::Unspecified);
        }
        Op::Power | Op::ShiftLeft | Op::ShiftRight if *b < Int::ZERO => return Err(EvaluationError::Unspecified),
        Op::Add => a + b,
        Op::Subtract => a - b,
        Op::Multiply => {
            within_limit(a.bit_len() + b.bit_len())?;
            a * b
        }
        Op::Min => a.min(b).clone(),
        Op::Max => a.max(b).clone(),
        Op::TruncatingDivide => a / b,
        Op::TruncatingRemainder => a % b,
        Op::FlooringDivide => (a - arithmetic(&Op::FlooringModulo, a, b)?) / b,
        Op::FlooringModulo => {
            let remainder = a % b;
            if !remainder.is_zero() && remainder.sign() != b.sign() { remainder + b } else { remainder }
        }
        Op::Power if b.is_zero() => Int::ONE,
        Op::Power if a.clone().abs() <= Int::ONE => a.pow(if b.bit(0) { 1 } else { 2 }),
        Op::Power => {
            within_limit(a.bit_len().saturating_mul(count()))?;
            a.pow(count())
        }
        Op::BitAnd => a & b,
        Op::BitOr => a | b,
        Op::BitXor => a ^ b,
        Op::ShiftLeft if a.is_zero() => Int::ZERO,
        Op::ShiftLeft => {
            within_limit(a.bit_len().saturating_add(count()))?;
            a << count()
        }
        Op::ShiftRight => a >> count().min(a.bit_len() + 1),
        _ => panic!("{op:?} is not an operator on two integers"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Sort, SymbolSupply};

    fn value(term: &Term) -> Result<Value, EvaluationError> {
        Evaluator::new(1_000).evaluate(term, &FxHashMap::default())
    }

    #[test]
    fn the_divisions_differ_on_negative_operands() {
        let on = |op: Op, a: i32, b: i32| i32::try_from(arithmetic(&op, &a.into(), &b.into()).unwrap()).unwrap();
        let signs = [(7, 2), (-7, 2), (7, -2), (-7, -2)];
        assert_eq!(signs.map(|(a, b)| on(Op::TruncatingDivide, a, b)), [3, -3, -3, 3]);
        assert_eq!(signs.map(|(a, b)| on(Op::TruncatingRemainder, a, b)), [1, -1, 1, -1]);
        assert_eq!(signs.map(|(a, b)| on(Op::FlooringDivide, a, b)), [3, -4, -4, 3]);
        assert_eq!(signs.map(|(a, b)| on(Op::FlooringModulo, a, b)), [1, 1, -1, -1]);
        assert_eq!([on(Op::ShiftRight, -7, 1), on(Op::ShiftRight, -7, 99), on(Op::BitAnd, -3, 6)], [-4, -1, 4]);
        assert_eq!([on(Op::Power, 0, 0), on(Op::Power, -1, 999_999), on(Op::Power, -2, 3)], [1, -1, -8]);
    }

    #[test]
    fn a_partial_operator_matters_only_where_it_is_reached() {
        let broken = Term::int(1).modulo(&Term::int(0)).equals(&Term::int(0));
        assert_eq!(value(&broken).unwrap_err(), EvaluationError::Unspecified);
        assert_eq!(value(&Term::bool(false).and(&broken)).unwrap().as_bool(), Ok(false));
    }

    #[test]
    fn a_sparse_array_is_searched_by_its_entries() {
        let index = SymbolSupply::new("test").fresh("i", Sort::Int);
        let array = Term::int(0).everywhere().store(&Term::int(1_i64 << 40), &Term::int(1));
        let is_zero = array.apply(&Term::symbol(&index)).equals(&Term::int(0));
        let up_to = |high: i64| value(&Term::for_all_in(&index, &Term::int(0), &Term::int(high), &is_zero));
        assert_eq!([(1 << 40) - 1, 1 << 40].map(|high| up_to(high).unwrap().as_bool().unwrap()), [true, false]);
    }

    #[test]
    fn arrays_are_read_through_stores_and_lambdas() {
        let index = SymbolSupply::new("test").fresh("i", Sort::Int);
        let squares = Term::tabulate(|i| i.times(i)).store(&Term::int(3), &Term::int(-1));
        let positive = Term::int(0).less(&squares.apply(&Term::symbol(&index)));
        let up_to = |high: i64| value(&Term::for_all_in(&index, &Term::int(1), &Term::int(high), &positive));
        assert_eq!(up_to(2).unwrap().as_bool(), Ok(true));
        assert_eq!(up_to(3).unwrap().as_bool(), Ok(false));
        let endless = Term::for_all_in(&index, &Term::int(4), &Term::int(i64::MAX), &positive);
        assert_eq!(value(&endless).unwrap_err(), EvaluationError::Exhausted);
    }
}
