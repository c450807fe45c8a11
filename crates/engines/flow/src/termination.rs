//! States the claim of each procedure that must end. The ledger ties it to the claims of the variants.

use probus_program::analysis::Obstacle;
use probus_program::visit::Event;
use probus_program::{ProcedureId, Property, StatementKind};

use crate::{Report, head, visit_procedure};

pub fn check(report: &mut Report, id: ProcedureId) {
    let (program, name) = (report.program, &report.program[id].name);
    if !program[id].must_terminate || program[id].body.code().is_none() {
        return;
    }
    let (span, what, cause) = match report.analysis.obstacle(id) {
        None => {
            return report.proved(id, program[id].span, Property::Termination, format!("\"{name}\" will terminate"));
        }
        Some(Obstacle::Loop(mut span)) => {
            visit_procedure(program, id, &mut |event| match event {
                Event::Statement(found) if found.span == span && matches!(found.kind, StatementKind::Loop(_)) => {
                    span = head(found)
                }
                _ => {}
            });
            (span, "loop might be nonterminating".into(), "the loop has no variant".into())
        }
        Some(Obstacle::Recursion(_, callee)) if callee == id => {
            (program[id].span, "subprogram is recursive".into(), format!("{name} has no variant"))
        }
        Some(Obstacle::Recursion(_, callee)) => {
            let callee = &program[callee].name;
            let what = format!("\"{name}\" and \"{callee}\" are mutually recursive");
            (program[id].span, what, format!("{name} and {callee} need variants of the same form"))
        }
        Some(Obstacle::Call(span, callee)) => {
            let callee = &program[callee].name;
            (span, format!("call to \"{callee}\" might be nonterminating"), format!("{callee} is not known to end"))
        }
    };
    report.open(id, span, Property::Termination, format!("\"{name}\" might not terminate, {what}"), cause);
}
