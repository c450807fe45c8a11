//! SPARK and Ada as a language of Probus: lowering to programs, and printing back in Ada's syntax.

mod limits;
mod lower;
mod notation;

use probus_base::{Diagnostic, FileId, Sources, Span};
use probus_service::{Depth, Language, Lowered};

#[derive(Debug, Default)]
pub struct Ada;

impl Language for Ada {
    fn name(&self) -> &'static str {
        "ada"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["ads", "adb", "ada"]
    }

    fn lower(&self, sources: &mut Sources, files: &[FileId], depth: Depth) -> (Option<Lowered>, Vec<Diagnostic>) {
        if depth == Depth::Syntax {
            return (None, probus_ada_semantics::check_syntax(sources, files));
        }
        let (model, mut diagnostics) = probus_ada_semantics::analyze(sources, files);
        if !diagnostics.iter().any(Diagnostic::is_error) {
            diagnostics.extend(limits::check(&model));
            if let Some(&file) = files
                .first()
                .filter(|_| !model.units.iter().any(|unit| unit.is_verified) && model.unsupported.is_empty())
            {
                diagnostics
                    .push(Diagnostic::error(Span { file, start: 0, end: 0 }, "no file holds a compilation unit"));
            }
        }
        if diagnostics.iter().any(Diagnostic::is_error) {
            return (None, diagnostics);
        }
        let (program, notation, warnings) = lower::lower(model, sources);
        diagnostics.extend(warnings);
        (Some(Lowered { program, notation: Box::new(notation) }), diagnostics)
    }
}
