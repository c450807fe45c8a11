//! The embedded Z3 solver, and the pool of its processes. It speaks SMT-LIB text and knows no logic.
//!
//! This is a crate of its own so that an edit to the encoding does not embed ten megabytes again.

mod binary;
mod pool;
mod process;

pub use binary::Binary;
pub use pool::{Answer, Failure, Pool, Query, Reply, Usage};
