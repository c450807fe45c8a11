//! An argument must not be another name for a variable that the callee uses directly, if either name is written
//! (SPARK RM 6.4.2). Calls are verified as if arguments were copied, which is right only then.

use std::collections::BTreeMap;

use probus_program::visit::Event;
use probus_program::{Call, ProcedureId, Property, StatementKind, VariableId};

use crate::{Report, visit_procedure};

pub fn check(report: &mut Report, id: ProcedureId) {
    let (program, analysis) = (report.program, report.analysis);
    // One call in the source may be several statements.
    let mut calls = BTreeMap::new();
    visit_procedure(program, id, &mut |event| {
        if let Event::Statement(statement) = event
            && let StatementKind::Call(call) = &statement.kind
        {
            let effects = analysis.effects(call.callee);
            let uses_variables = || effects.reads.iter().any(|&read| !program[read].constant);
            let at_risk = call.arguments.iter().filter(|argument| !argument.shares.is_empty());
            if at_risk
                .into_iter()
                .any(|argument| !effects.writes.is_empty() || argument.output.is_some() && uses_variables())
            {
                calls.insert((statement.span, call.callee), call);
            }
        }
    });
    for ((span, callee), call) in calls {
        let callee = &program[callee].name;
        match clash(report, call) {
            None => report.proved(id, span, Property::Aliasing, format!("no argument is a global of \"{callee}\"")),
            Some((position, formal, global)) => {
                let (formal, global) = (program[formal].name(), program[global].name());
                let message = format!("formal parameter \"{formal}\" and global \"{global}\" are aliased");
                let cause = format!("{callee} uses {global} under both names, and changes it under one");
                report.open(id, call.arguments[position].span, Property::Aliasing, message, cause);
            }
        }
    }
}

/// The first argument that overlaps a global: its position, its parameter and the global.
fn clash(report: &Report, call: &Call) -> Option<(usize, VariableId, VariableId)> {
    let (program, effects) = (report.program, report.analysis.effects(call.callee));
    call.arguments.iter().zip(&program[call.callee].parameters).enumerate().find_map(
        |(position, (argument, parameter))| {
            // A scalar is always copied, and inlining shows exactly when.
            let is_exact = report.analysis.inlines(call) && program[parameter.variable].sort().is_scalar();
            let clashes = |shared: &&VariableId| {
                effects.writes.contains(shared) || (argument.output.is_some() && effects.reads.contains(shared))
            };
            Some((position, parameter.variable, *argument.shares.iter().find(clashes).filter(|_| !is_exact)?))
        },
    )
}
