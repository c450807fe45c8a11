//! Joins languages and tools behind one interface of plain data: a [`Request`] goes in, and a [`Report`] comes out.

mod cache;
mod discover;
mod registry;
mod report;
mod request;
mod run;
mod session;

pub use probus_base::{Cancellation, Diagnostic, Sources, Span};
pub use probus_evidence::{Binding, Claim, Counterexample, Verdict};
pub use report::{Entry, Obligation, Problem, Report, Statistics};
pub use request::{Mode, Place, Progress, Request};
pub use run::check;
