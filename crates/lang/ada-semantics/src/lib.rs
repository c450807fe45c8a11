//! Turns Ada source into a resolved, typed [`model::Model`].
//!
//! `library` finds and orders the units. `units` analyses every declaration, then every body. What is not
//! understood poisons the entity that has it and all that uses that entity (`support`), and ends up as a region.
//! Both entry points recurse as deep as the source nests: call them with `limits::STACK_BYTES` of stack.

mod analyzer;
mod choices;
mod declarations;
mod expressions;
mod library;
mod mentions;
pub mod model;
mod predefined;
mod scopes;
mod statements;
mod support;
mod units;

use probus_ada_syntax::Names;
use probus_base::{Diagnostic, FileId, Sources};

use crate::analyzer::Analyzer;
use crate::library::Library;
use crate::model::Model;

/// Analyses `files`. Units that they need and do not hold are looked for in the other Ada files of their folders,
/// which are then added to `sources`.
pub fn analyze(sources: &mut Sources, files: &[FileId]) -> (Model, Vec<Diagnostic>) {
    let mut names = Names::default();
    predefined::intern(&mut names);
    let (library, mut errors) = Library::load(sources, files, &mut names);
    let mut model = Model::default();
    if errors.is_empty() {
        let mut analyzer = Analyzer::new(sources, &names, &library);
        analyzer.standard();
        analyzer.units();
        (model, errors) = analyzer.finish();
    }
    errors.sort();
    errors.dedup();
    (model, errors)
}

/// The syntax errors of `files`.
pub fn check_syntax(sources: &Sources, files: &[FileId]) -> Vec<Diagnostic> {
    let mut names = Names::default();
    files.iter().flat_map(|&file| probus_ada_syntax::parse(file, &sources.file(file).text, &mut names).1).collect()
}
