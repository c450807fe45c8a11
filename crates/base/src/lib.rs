//! What every other crate needs: sources, spans, diagnostics, limits and cancellation.

mod cancel;
mod diagnostic;
pub mod limits;
mod source;

pub use cancel::Cancellation;
pub use diagnostic::{Diagnostic, Severity};
pub use source::{FileId, Position, SourceFile, Sources, Span};

/// An integer of any size. Values of up to 128 bits need no allocation.
pub type Int = dashu_int::IBig;
