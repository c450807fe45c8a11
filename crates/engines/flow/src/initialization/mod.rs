//! No variable is read before it is set, and each output is set on return.
//!
//! Each procedure is walked once, callees first, and leaves a summary: what it needs of the variables outside it, and
//! what it leaves unset. So a variable is followed field by field through any depth of calls. A contract takes the
//! place of the summary for the parameters and globals that it declares, unless the call is inlined.

mod bounds;
mod parts;
mod walk;

use std::collections::{BTreeMap, BTreeSet};

use bounds::Bounds;
use parts::{Part, Parts};
use probus_base::Span;
use probus_program::visit::Event;
use probus_program::{Mode, ProcedureId, ProcedureKind, Program, Property, Role, StatementKind, VariableId};
use rustc_hash::FxHashSet;

use crate::{Report, settle, visit_procedure};

/// The parts that may be unset. A variable that is set has no entry.
type State = BTreeMap<VariableId, Part>;

#[derive(Clone, Default, PartialEq)]
struct Summary {
    /// What it may read, before setting it, of its parameters and the variables outside it.
    needs: State,
    /// What it may not have set of those, when it returns. `None` if it never does.
    leaves: Option<State>,
}

/// A read of something that may be unset.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Read {
    span: Span,
    variable: VariableId,
}

/// What the walk of one procedure found.
#[derive(Clone, Default)]
struct Walked {
    summary: Summary,
    /// With whether the variable is surely unset.
    reads: BTreeMap<Read, bool>,
    /// The arguments that get the value of an inlined callee's parameter which may be unset.
    spoiled: BTreeSet<Read>,
    /// Its own variables that start out unset.
    declared: BTreeSet<VariableId>,
    /// What may be unset at the end of the body, of its own variables too.
    end: State,
}

/// What all walks share.
struct Shared<'a> {
    report: &'a Report<'a>,
    /// The variables that can be unset when a procedure outside their owner starts. No other needs following there.
    followed: FxHashSet<VariableId>,
    bounds: Bounds,
    walked: Vec<Walked>,
}

pub fn check(report: &mut Report) {
    let program = report.program;
    let walked = vec![Walked::default(); program.procedures.len()];
    let mut shared = Shared { report, followed: followed(program), bounds: Bounds::new(program), walked };
    settle(report.analysis, |id| {
        let mut walked = walk::procedure(&shared, id);
        let earlier = &shared.walked[id.0 as usize].summary;
        if shared.report.analysis.is_recursive(id) {
            // Only growth is kept, so that the rounds end.
            walked.summary.needs = merge(earlier.needs.clone(), walked.summary.needs);
            walked.summary.leaves = join(earlier.leaves.clone(), walked.summary.leaves);
        }
        let has_changed = *earlier != walked.summary;
        shared.walked[id.0 as usize] = walked;
        has_changed
    });
    let walked = shared.walked;
    let called: FxHashSet<_> =
        program.procedure_ids().flat_map(|id| report.analysis.calls(id)).map(|call| call.callee).collect();
    for id in program.procedure_ids().filter(|&id| program[id].verified && program[id].body.code().is_some()) {
        state_claims(report, &walked, id);
        if program[id].is_main && !called.contains(&id) {
            check_main(report, &walked, id);
        }
    }
}

fn merge(mut left: State, mut right: State) -> State {
    left.retain(|variable, parts| match parts::union(Some(parts.clone()), right.remove(variable)) {
        Some(united) => {
            *parts = united;
            true
        }
        None => false,
    });
    left.extend(right.into_iter().map(|(variable, parts)| (variable, parts.doubted())));
    left
}

/// Where paths meet. `None` is a point that no path reaches.
fn join(left: Option<State>, right: Option<State>) -> Option<State> {
    match (left, right) {
        (Some(left), Some(right)) => Some(merge(left, right)),
        (left, right) => left.or(right),
    }
}

fn followed(program: &Program) -> FxHashSet<VariableId> {
    let (mut followed, mut declared, mut assigned) = (FxHashSet::default(), Vec::new(), FxHashSet::default());
    for (id, procedure) in program.procedure_ids().zip(&program.procedures) {
        let parameters =
            procedure.parameters.iter().filter(|parameter| procedure.contextual || parameter.mode == Mode::Out);
        followed.extend(parameters.map(|parameter| parameter.variable).chain(procedure.result));
        followed.extend(declared_outputs(program, id).map(|(variable, _)| variable));
        // A variable that is set by the very next statement is never seen unset.
        let mut fresh = None;
        visit_procedure(program, id, &mut |event| {
            let statement = match event {
                Event::Statement(statement) => statement,
                Event::Write(place) => {
                    assigned.insert(place.variable);
                    return;
                }
                _ => return,
            };
            let set = match &statement.kind {
                // Other units may run between the declaration of a global and a statement that sets it.
                StatementKind::Assign(place, _)
                    if program[place.variable].role == Role::Global
                        && !statement.span.contains(program[place.variable].span) =>
                {
                    None
                }
                StatementKind::Assign(place, _) if place.path.is_empty() => Some(place.variable),
                StatementKind::Choose(variable) => Some(*variable),
                _ => None,
            };
            declared.extend(fresh.take().filter(|&fresh| set != Some(fresh)));
            if let StatementKind::Declare(variable) = statement.kind {
                fresh = Some(variable);
            }
        });
        declared.extend(fresh);
    }
    // The front end sees to it that a temporary, or a constant that it sets at all, is set wherever it is used.
    let is_managed = |variable: &VariableId| {
        program[*variable].role == Role::Temporary || (program[*variable].constant && assigned.contains(variable))
    };
    followed.extend(declared.into_iter().filter(|variable| !is_managed(variable)));
    followed
}

/// The globals that a procedure says it sets without reading, and where it says so.
fn declared_outputs(program: &Program, id: ProcedureId) -> impl Iterator<Item = (VariableId, Span)> {
    let items = program[id].contract.globals.iter().flat_map(|globals| &globals.items);
    items
        .filter(|item| item.mode == Mode::Out && !program[item.variable].constant)
        .map(|item| (item.variable, item.span))
}

fn wording(program: &Program, variable: VariableId, surely: bool) -> String {
    format!("\"{}\" {} initialized", program[variable].name(), if surely { "is not" } else { "might not be" })
}

fn state_claims(report: &mut Report, all: &[Walked], id: ProcedureId) {
    let (program, walked) = (report.program, &all[id.0 as usize]);
    let procedure = &program[id];
    // The outputs of a procedure that is only ever inlined are its callers' concern.
    let is_entry = report.analysis.is_entry(id);
    let parameters =
        procedure.parameters.iter().filter(|parameter| parameter.mode == Mode::Out).map(|parameter| parameter.variable);
    let mut outputs: BTreeMap<VariableId, Span> = declared_outputs(program, id).collect();
    outputs.extend(parameters.map(|variable| (variable, program[variable].span)));
    let mut failed = BTreeSet::new();

    for (&Read { span, variable }, &surely) in &walked.reads {
        let name = program[variable].name();
        let is_parameter = program[variable].owner == id && program[variable].role == Role::Parameter;
        let cause = if outputs.contains_key(&variable) {
            format!("{name} is only an output of {}, and may be read here before it is set", procedure.name)
        } else if program[variable].owner == id && !is_parameter {
            format!("{name} may be read here before it is set")
        } else if procedure.kind == ProcedureKind::Elaboration && is_left_unset(program, all, walked, variable) {
            format!("the elaboration of {} may not set {name}", program[program[variable].owner].name)
        } else if procedure.may_precede.contains(&program[variable].owner)
            && all[program[variable].owner.0 as usize].declared.contains(&variable)
        {
            format!("the body of {} may be elaborated later", program[program[variable].owner].name)
        } else {
            continue;
        };
        failed.insert(variable);
        report.open(id, span, Property::Initialization, wording(program, variable, surely), cause);
    }
    for &Read { span, variable } in &walked.spoiled {
        let message = format!("{} in \"{}\"", wording(program, variable, false), program[program[variable].owner].name);
        report.open(
            id,
            span,
            Property::Initialization,
            message,
            "it is copied to this argument whether it is set or not".into(),
        );
    }
    if let Some(result) = procedure.result.filter(|result| walked.end.contains_key(result)) {
        let message = format!("the result of \"{}\" might not be initialized", procedure.name);
        report.open(
            id,
            procedure.span,
            Property::Initialization,
            message,
            "the end may be reached without a value".into(),
        );
        failed.insert(result);
    }
    outputs.retain(|&variable, _| is_entry || program[variable].owner != id);
    for (&variable, &span) in &outputs {
        if let Some(parts) = walked.end.get(&variable) {
            let message = format!("{} in \"{}\"", wording(program, variable, parts.is_sure()), procedure.name);
            let cause = format!("{} is an output, so all of it must be set on return", program[variable].name());
            report.open(id, span, Property::Initialization, message, cause);
            failed.insert(variable);
        }
    }
    let locals = walked
        .declared
        .iter()
        .filter(|&&variable| program[variable].role == Role::Local || !walked.end.contains_key(&variable));
    outputs.extend(locals.map(|&variable| (variable, program[variable].span)));
    for (variable, span) in outputs.into_iter().filter(|(variable, _)| !failed.contains(variable)) {
        report.proved(
            id,
            span,
            Property::Initialization,
            format!("initialization of \"{}\" proved", program[variable].name()),
        );
    }
}

/// Only elaboration can have set the inputs of a main program.
fn check_main(report: &mut Report, all: &[Walked], id: ProcedureId) {
    let (program, walked) = (report.program, &all[id.0 as usize]);
    for &variable in walked.summary.needs.keys().filter(|&&variable| is_left_unset(program, all, walked, variable)) {
        let (name, owner) = (program[variable].name(), &program[program[variable].owner].name);
        let message =
            format!("{} after elaboration of main program \"{}\"", wording(program, variable, false), program[id].name);
        let span =
            walked.reads.keys().find(|read| read.variable == variable).map_or(program[id].span, |read| read.span);
        report.open(
            id,
            span,
            Property::Initialization,
            message,
            format!("the elaboration of {owner} may not set {name}"),
        );
    }
}

/// Whether `reader` needs a part of a global that the elaboration which owns it may not set.
fn is_left_unset(program: &Program, all: &[Walked], reader: &Walked, variable: VariableId) -> bool {
    let left: Parts = all[program[variable].owner.0 as usize].end.get(&variable).cloned();
    program[variable].role == Role::Global
        && parts::intersection(left, reader.summary.needs.get(&variable).cloned()).is_some()
}
