//! Says why an obligation is open although no run is known to fail it.

use std::collections::BTreeSet;

use probus_logic::{EvaluationError, Symbol, Term};
use probus_program::interpreter::{State, Stop};
use probus_program::{Body, ProcedureId, VariableId, visit};
use probus_service::Outcome;

use crate::Job;
use crate::discharge::Doubt;
use crate::generate::{Generated, Obligation, Origin, Reading};

/// The variables that a check reads, and their symbolic values.
pub fn shown(job: Job, obligation: &Obligation) -> Vec<(VariableId, Term)> {
    let mut read = BTreeSet::new();
    let mut note = |term: &Term| read.extend(VariableId::all_in(term));
    match obligation.reading {
        Reading::Nothing => {}
        Reading::Term(term) => note(term),
        Reading::Computation(computation) => visit::computation(computation, &mut |event| {
            if let visit::Event::Read(term) = event {
                note(term);
            }
        }),
    }
    let bounds: Vec<_> = read.iter().flat_map(|&variable| job.program[variable].type_depends_on()).collect();
    read.extend(bounds);
    let values = read.into_iter().filter_map(|variable| Some((variable, obligation.values.get(&variable)?.clone())));
    values.filter(|(_, value)| !value.has_quantifiers()).collect()
}

pub fn explain(job: Job, generated: &Generated, obligation: &Obligation, doubt: Doubt) -> Outcome {
    let variables = shown(job, obligation).into_iter().map(|(variable, _)| variable);
    let state = State(variables.zip(doubt.shown.unwrap_or_default()).collect());
    let unreached = doubt.limit.is_none() && matches!(doubt.replay, Some(Stop::Finished | Stop::Discarded) | None);
    let origin = nearest_origin(generated, obligation, |origin| !matches!(origin, Origin::Iterations { .. }))
        .or_else(|| nearest_origin(generated, obligation, |_| unreached))
        .filter(|_| !job.analysis.has_lost_its_context(job.entry));
    let weakness = origin.map(|origin| weakness(job, origin));
    let blame = origin.and_then(|origin| match origin {
        Origin::Loop { span, .. } | Origin::Iterations { span, .. } => Some(span),
        Origin::Call { callee, .. } | Origin::Function(callee) => Some(job.program[callee].span),
        Origin::Cut(_) | Origin::Earlier(_) => None,
    });
    let cause = match (doubt.limit, weakness) {
        _ if job.analysis.has_lost_its_context(job.entry) => {
            format!("{} has no contract, and not all of its calls can be followed", job.program[job.entry].name)
        }
        (Some(limit), Some(weakness)) => format!("{limit}; it may be that {weakness}"),
        (Some(limit), None) => limit,
        (None, Some(weakness)) => format!("no failing run was found, but {weakness}"),
        (None, None) => format!("the solver found a failing state, but {}", obstacle(doubt.replay)),
    };
    Outcome::Open { cause, blame, part: Some(obligation.part), state }
}

/// The loss of knowledge that is nearest to the goal: in it, or else in the latest fact that has one.
fn nearest_origin(generated: &Generated, obligation: &Obligation, counts: impl Fn(&Origin) -> bool) -> Option<Origin> {
    let origin = |symbol: &Symbol| generated.origins.get(symbol).copied().filter(&counts);
    let in_goal = obligation.goal.symbols();
    let facts = obligation.facts.all(|_| true);
    let related = facts.iter().rev().map(Term::symbols);
    let related = related.filter(|symbols| in_goal.is_empty() || symbols.iter().any(|symbol| in_goal.contains(symbol)));
    in_goal.iter().find_map(origin).or_else(|| related.flatten().find_map(|symbol| origin(&symbol)))
}

fn weakness(job: Job, origin: Origin) -> String {
    let name = |variable: VariableId| job.program[variable].name();
    let says_nothing = |id: ProcedureId| {
        let contract = &job.program[id].contract;
        contract.postcondition.is_empty() && contract.refined_postcondition.is_empty()
    };
    match origin {
        Origin::Loop { variable, has_invariant: true, .. } => {
            format!("the loop invariant says too little about `{}`", name(variable))
        }
        Origin::Loop { variable, has_invariant: false, .. } => {
            format!("the loop that changes `{}` needs an invariant about it", name(variable))
        }
        Origin::Iterations { has_invariant: true, .. } => {
            "the loop invariant says too little about the earlier iterations".to_owned()
        }
        Origin::Iterations { has_invariant: false, .. } => {
            "the loop needs an invariant that says what its earlier iterations found".to_owned()
        }
        Origin::Earlier(variable) => {
            format!("a constant was computed from `{}`, which may have changed since", name(variable))
        }
        Origin::Call { callee, variable } if says_nothing(callee) => {
            format!("{} needs a postcondition about `{}`", job.program[callee].name, name(variable))
        }
        Origin::Call { callee, variable } => {
            format!("the postcondition of {} says too little about `{}`", job.program[callee].name, name(variable))
        }
        Origin::Function(id)
            if matches!(job.program[id].body, Body::Opaque { .. })
                && job.program[id].contract.postcondition.is_empty() =>
        {
            format!("the value of `{}` is not modelled", job.program[id].name)
        }
        Origin::Function(id) if !job.analysis.terminates(id) || job.doubted.contains(&id) => {
            format!("{} is not known to terminate, so its contract cannot be used", job.program[id].name)
        }
        Origin::Function(id) if job.program[id].transparent && !job.sees_refinement(id) => {
            format!("the expression of {} is known only within its package", job.program[id].name)
        }
        Origin::Function(id) if job.program[id].transparent && job.analysis.is_recursive(id) => {
            format!("{} is recursive, so this may need induction: a lemma or a loop invariant", job.program[id].name)
        }
        Origin::Function(id) if says_nothing(id) && !job.program[id].transparent => {
            format!("{} needs a postcondition about its result", job.program[id].name)
        }
        Origin::Function(id) => {
            format!("the postcondition of {} says too little about its result", job.program[id].name)
        }
        Origin::Cut(variable) => format!("the cut says too little about `{}`", name(variable)),
    }
}

/// Why a state that fails a check did not give a run that does.
fn obstacle(replay: Option<Stop>) -> &'static str {
    match replay {
        Some(Stop::Failed(_)) => "a run from it fails another check first",
        Some(Stop::Opaque) => "a run from it calls code that is not analysed",
        Some(Stop::CannotTell(EvaluationError::Undefined)) => "a run from it reads a variable that is not initialized",
        Some(Stop::CannotTell(_)) => "a run from it is too long to replay",
        Some(Stop::Finished | Stop::Discarded) | None => "no run is known to reach it",
    }
}
