//! Settles easy goals with no solver.
//!
//! A [`Simplifier`] rewrites a term to an equal one, whatever the context. [`Knowledge`] holds the facts of one
//! context, and tells what follows from them by intervals, linear arithmetic and a few case splits.

mod elimination;
mod inquiry;
mod interval;
mod knowledge;
mod linear;
mod prove;
mod rewrite;
mod rules;

pub use inquiry::{Inquiry, LARGE_TERM};
pub use interval::Interval;
pub use knowledge::Knowledge;
pub use linear::{Linear, Monomial};
pub use rewrite::Simplifier;
pub use rules::exact_log2;
