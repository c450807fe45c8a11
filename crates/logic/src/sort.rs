//! Sorts, and their refinement by ranges.
//!
//! A term's sort is always true of its value. A symbol of sort `Range` is therefore a fact, and so is each read from
//! a tuple or function symbol whose sort holds a `Range`. Terms are typechecked on their sorts without the ranges.

use std::sync::Arc;

use probus_base::Int;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Bool,
    Int,
    /// The integers between two bounds, both included. Never empty.
    Range(Arc<(Int, Int)>),
    Tuple(Arc<[Sort]>),
    /// Total functions. An array is a function from `Int`, and several arguments are one tuple.
    Function(Arc<(Sort, Sort)>),
}

impl Sort {
    /// `low..=high`, or `Int` if that is empty: a symbol of an empty sort would prove everything.
    pub fn range(low: Int, high: Int) -> Sort {
        if low <= high { Sort::Range(Arc::new((low, high))) } else { Sort::Int }
    }

    pub fn tuple(fields: impl IntoIterator<Item = Sort>) -> Sort {
        Sort::Tuple(fields.into_iter().collect())
    }

    pub fn function(domain: &Sort, result: Sort) -> Sort {
        Sort::Function(Arc::new((domain.base(), result)))
    }

    pub fn array(element: Sort) -> Sort {
        Sort::function(&Sort::Int, element)
    }

    pub fn is_bool(&self) -> bool {
        matches!(self, Sort::Bool)
    }

    pub fn is_int(&self) -> bool {
        matches!(self, Sort::Int | Sort::Range(_))
    }

    pub fn is_scalar(&self) -> bool {
        self.is_bool() || self.is_int()
    }

    pub fn bounds(&self) -> Option<(&Int, &Int)> {
        match self {
            Sort::Range(range) => Some((&range.0, &range.1)),
            _ => None,
        }
    }

    pub fn fields(&self) -> Option<&[Sort]> {
        match self {
            Sort::Tuple(fields) => Some(fields),
            _ => None,
        }
    }

    /// The domain and the result of a function sort.
    pub fn signature(&self) -> Option<(&Sort, &Sort)> {
        match self {
            Sort::Function(signature) => Some((&signature.0, &signature.1)),
            _ => None,
        }
    }

    /// The sort without its ranges.
    pub fn base(&self) -> Sort {
        match self {
            Sort::Bool => Sort::Bool,
            Sort::Int | Sort::Range(_) => Sort::Int,
            Sort::Tuple(fields) => Sort::tuple(fields.iter().map(Sort::base)),
            Sort::Function(signature) => Sort::function(&signature.0, signature.1.base()),
        }
    }

    /// Whether both have the same base.
    pub fn matches(&self, other: &Sort) -> bool {
        match (self, other) {
            (Sort::Tuple(a), Sort::Tuple(b)) => {
                Arc::ptr_eq(a, b) || (a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.matches(b)))
            }
            (Sort::Function(a), Sort::Function(b)) => Arc::ptr_eq(a, b) || (a.0.matches(&b.0) && a.1.matches(&b.1)),
            _ => (self.is_bool() && other.is_bool()) || (self.is_int() && other.is_int()),
        }
    }

    /// A sort that is true of the values of both, which must match.
    pub(crate) fn join(&self, other: &Sort) -> Sort {
        if self == other { self.clone() } else { self.base() }
    }

    pub(crate) fn encode(&self, bytes: &mut impl Extend<u8>) {
        match self {
            Sort::Bool => bytes.extend([0]),
            Sort::Int => bytes.extend([1]),
            Sort::Range(range) => {
                bytes.extend([2]);
                encode_int(&range.0, bytes);
                encode_int(&range.1, bytes);
            }
            Sort::Tuple(fields) => {
                bytes.extend([3]);
                fields.iter().for_each(|field| field.encode(bytes));
                bytes.extend([4]);
            }
            Sort::Function(signature) => {
                bytes.extend([5]);
                signature.0.encode(bytes);
                signature.1.encode(bytes);
            }
        }
    }
}

/// Writes a number so that no encoding is a prefix of another.
pub(crate) fn encode_int(number: &Int, bytes: &mut impl Extend<u8>) {
    let (sign, words) = number.as_sign_words();
    bytes.extend([u8::from(sign == dashu_int::Sign::Negative)]);
    bytes.extend((words.len() as u32).to_le_bytes());
    bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}
