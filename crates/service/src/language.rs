//! What a source language gives the workbench.

use probus_base::{Diagnostic, FileId, Sources};
use probus_program::{Notation, Program};

/// How far a front end goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Syntax,
    Whole,
}

pub struct Lowered {
    pub program: Program,
    pub notation: Box<dyn Notation>,
}

pub trait Language: Send + Sync {
    fn name(&self) -> &'static str;

    /// In lower case, without the dot.
    fn extensions(&self) -> &'static [&'static str];

    /// Reads the files, and adds to `sources` any others that they need.
    /// There is no program if a diagnostic is an error, or if only the syntax is wanted.
    fn lower(&self, sources: &mut Sources, files: &[FileId], depth: Depth) -> (Option<Lowered>, Vec<Diagnostic>);
}
