//! The rewrite rules, one function each. A rule takes rewritten operands and gives a rewritten term, or `None` when
//! the node stays as it is. No rule says anything about a partial operator outside its domain.

mod arithmetic;
mod boolean;
mod comparison;
mod structure;

pub use arithmetic::exact_log2;
pub(crate) use structure::Cells;
