//! The one logic into which every language lowers: sorts, typed terms, and the evaluator that gives them meaning.

mod binder;
mod build;
mod evaluate;
mod operator;
mod sort;
mod sparse;
mod symbol;
mod term;
mod value;

pub use evaluate::{EvaluationError, Evaluator, Interpretation, arithmetic};
pub use operator::Op;
pub use sort::Sort;
pub use symbol::{Symbol, SymbolSupply};
pub use term::{Digest, Term, TermMap, TermSet};
pub use value::{Mapping, Value};
