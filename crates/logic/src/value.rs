//! The values that terms denote.

use std::sync::Arc;

use probus_base::Int;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{EvaluationError, Sort, Symbol, Term};

#[derive(Clone, Debug)]
pub enum Value {
    /// A scalar that nothing has set. It may be copied, but no operator can use it.
    Undefined,
    Bool(bool),
    Int(Int),
    Tuple(Arc<[Value]>),
    Function(Arc<Mapping>),
}

/// A function: values at some arguments, and a rule for the rest.
#[derive(Clone, Debug)]
pub struct Mapping {
    pub(crate) entries: imbl::OrdMap<Key, Value>,
    pub(crate) rest: Rest,
}

/// The scalars of an argument, in order.
pub(crate) type Key = SmallVec<[Int; 1]>;

#[derive(Clone, Debug)]
pub(crate) enum Rest {
    Constant(Value),
    Closure(Arc<Closure>),
}

#[derive(Debug)]
pub(crate) struct Closure {
    pub body: Term,
    pub bound: Vec<Value>,
    pub captured: FxHashMap<Symbol, Value>,
}

impl Value {
    pub fn int(value: impl Into<Int>) -> Value {
        Value::Int(value.into())
    }

    pub fn tuple(fields: impl IntoIterator<Item = Value>) -> Value {
        Value::Tuple(fields.into_iter().collect())
    }

    /// The function that has this value everywhere.
    pub fn everywhere(self) -> Value {
        Value::Function(Arc::new(Mapping { entries: imbl::OrdMap::new(), rest: Rest::Constant(self) }))
    }

    /// The array that holds `entries`, and `elsewhere` at every other index.
    pub fn array(elsewhere: Value, entries: impl IntoIterator<Item = (Int, Value)>) -> Value {
        let entries = entries.into_iter().map(|(index, value)| (Key::from_buf([index]), value)).collect();
        Value::Function(Arc::new(Mapping { entries, rest: Rest::Constant(elsewhere) }))
    }

    /// A value of the sort whose scalars come from `scalar`. Its functions are constant.
    pub fn filled(sort: &Sort, scalar: &mut impl FnMut(&Sort) -> Value) -> Value {
        match sort {
            Sort::Tuple(fields) => Value::tuple(fields.iter().map(|field| Value::filled(field, scalar))),
            Sort::Function(signature) => Value::filled(&signature.1, scalar).everywhere(),
            _ => scalar(sort),
        }
    }

    /// The plainest value of the sort: false, or the number nearest to zero, throughout.
    pub fn plainest(sort: &Sort) -> Value {
        Value::filled(sort, &mut |sort| match sort.bounds() {
            Some((low, high)) => Value::Int(Int::ZERO.clamp(low.clone(), high.clone())),
            None if sort.is_bool() => Value::Bool(false),
            None => Value::int(0),
        })
    }

    /// Whether the value is certainly of the sort, ranges included.
    pub fn inhabits(&self, sort: &Sort) -> bool {
        match (self, sort) {
            (Value::Bool(_), Sort::Bool) | (Value::Int(_), Sort::Int) => true,
            (Value::Int(value), Sort::Range(range)) => range.0 <= *value && *value <= range.1,
            (Value::Tuple(values), Sort::Tuple(sorts)) => {
                values.len() == sorts.len() && values.iter().zip(sorts.iter()).all(|(value, sort)| value.inhabits(sort))
            }
            (Value::Function(mapping), Sort::Function(signature)) => {
                mapping.elsewhere().is_some_and(|value| value.inhabits(&signature.1))
                    && mapping.entries.values().all(|value| value.inhabits(&signature.1))
            }
            _ => false,
        }
    }

    pub fn as_bool(&self) -> Result<bool, EvaluationError> {
        if let Value::Bool(value) = self { Ok(*value) } else { Err(EvaluationError::Undefined) }
    }

    pub fn as_int(&self) -> Result<&Int, EvaluationError> {
        if let Value::Int(value) = self { Ok(value) } else { Err(EvaluationError::Undefined) }
    }

    pub fn as_tuple(&self) -> Result<&[Value], EvaluationError> {
        if let Value::Tuple(fields) = self { Ok(fields) } else { Err(EvaluationError::Undefined) }
    }

    pub fn as_mapping(&self) -> Result<&Mapping, EvaluationError> {
        if let Value::Function(mapping) = self { Ok(mapping) } else { Err(EvaluationError::Undefined) }
    }

    /// This function, changed at one argument.
    pub fn store(&self, argument: &Value, value: Value) -> Result<Value, EvaluationError> {
        let mapping = self.as_mapping()?;
        let entries = mapping.entries.update(argument.key()?, value);
        Ok(Value::Function(Arc::new(Mapping { entries, rest: mapping.rest.clone() })))
    }

    pub fn equals(&self, other: &Value) -> Result<bool, EvaluationError> {
        match (self, other) {
            (Value::Bool(a), Value::Bool(b)) => Ok(a == b),
            (Value::Int(a), Value::Int(b)) => Ok(a == b),
            (Value::Tuple(a), Value::Tuple(b)) => {
                a.iter().zip(b.iter()).try_fold(true, |same, (a, b)| Ok(same && a.equals(b)?))
            }
            (Value::Function(a), Value::Function(b)) if Arc::ptr_eq(a, b) => Ok(true),
            (Value::Function(a), Value::Function(b)) => a.equals(b),
            _ => Err(EvaluationError::Undefined),
        }
    }

    pub(crate) fn key(&self) -> Result<Key, EvaluationError> {
        match self {
            Value::Bool(value) => Ok(Key::from_buf([u8::from(*value).into()])),
            Value::Int(value) => Ok(Key::from_buf([value.clone()])),
            Value::Tuple(fields) => fields.iter().try_fold(Key::new(), |mut key, field| {
                key.extend(field.key()?);
                Ok(key)
            }),
            Value::Function(_) => Err(EvaluationError::Infinite),
            Value::Undefined => Err(EvaluationError::Undefined),
        }
    }
}

impl Mapping {
    /// The indices of an array that have a value of their own, in order.
    pub fn entries(&self) -> impl Iterator<Item = (&Int, &Value)> {
        self.entries.iter().filter_map(|(key, value)| Some((key.first()?, value)))
    }

    /// The value at every other argument, if there is a single one.
    pub fn elsewhere(&self) -> Option<&Value> {
        if let Rest::Constant(value) = &self.rest { Some(value) } else { None }
    }

    fn equals(&self, other: &Mapping) -> Result<bool, EvaluationError> {
        let (Some(mine), Some(theirs)) = (self.elsewhere(), other.elsewhere()) else {
            return Err(EvaluationError::Infinite);
        };
        for key in self.entries.keys().chain(other.entries.keys()) {
            if !self.entries.get(key).unwrap_or(mine).equals(other.entries.get(key).unwrap_or(theirs))? {
                return Ok(false);
            }
        }
        // Over a finite domain the entries may cover everything, so a difference elsewhere shows nothing.
        if mine.equals(theirs)? { Ok(true) } else { Err(EvaluationError::Infinite) }
    }
}
