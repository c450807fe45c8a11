//! Procedures with contracts: the form into which every programming language lowers.
//!
//! Terms are pure and total, and mention variables by their symbols. Whatever can fail or call is a statement, so a
//! source expression becomes a [`Computation`]: statements, then a term. Front ends spell out their language's checks.

pub mod analysis;
mod declaration;
pub mod interpreter;
mod notation;
mod place;
mod property;
mod shape;
mod statement;
pub mod visit;

pub use declaration::*;
pub use notation::Notation;
pub use place::{Place, Selector};
pub use property::Property;
pub use shape::{Dimension, Shape};
pub use statement::*;
