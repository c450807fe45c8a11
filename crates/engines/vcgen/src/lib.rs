//! Verifies procedures against their contracts.
//!
//! `generate` executes a procedure symbolically and keeps the obligations that the simplifier cannot settle.
//! `discharge` sends those to a solver. `refute` looks for real runs that fail them, and `diagnose` says why the rest
//! stay open.

mod diagnose;
mod discharge;
mod generate;
mod refute;
mod vacuity;

use probus_program::analysis::Analysis;
use probus_program::{ProcedureId, Program};
use probus_service::{Answer, Context, Judgment, JudgmentKind, Tool};

/// The tool that answers `Judgment::Correct`.
#[derive(Debug, Default)]
pub struct Verifier;

/// One procedure to verify.
#[derive(Clone, Copy)]
struct Job<'a> {
    program: &'a Program,
    analysis: &'a Analysis,
    entry: ProcedureId,
    doubted: &'a [ProcedureId],
    context: &'a dyn Context,
}

impl Job<'_> {
    /// Whether the entry may use a procedure's refined postcondition, and unfold its body.
    fn sees_refinement(&self, id: ProcedureId) -> bool {
        self.program[id].refined_in.is_none_or(|region| self.program[self.entry].regions.contains(&region))
    }
}

impl Tool for Verifier {
    fn answers(&self) -> JudgmentKind {
        JudgmentKind::Correct
    }

    fn answer(&self, judgment: Judgment, context: &dyn Context) -> Answer {
        let Judgment::Correct { program, analysis, entry, doubted } = judgment else {
            return Answer::Failed("the verifier takes only procedures".to_owned());
        };
        discharge::verify(Job { program, analysis, entry, doubted, context })
    }
}
