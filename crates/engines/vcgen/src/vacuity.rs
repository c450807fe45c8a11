//! Warns of hypotheses that cannot hold, since whatever follows them is proved for nothing.

use probus_base::{Diagnostic, Span};
use probus_evidence::Sequent;
use probus_logic::Term;
use probus_service::{Answer, Effort, Judgment};

use crate::Job;
use crate::generate::{Facts, Generated};
use crate::refute::Refuter;

pub fn warnings(job: Job, generated: &Generated, refuter: &mut Refuter) -> Vec<Diagnostic> {
    let procedure = &job.program[job.entry];
    let mut warnings = Vec::new();
    // A run that starts is a cheaper witness than a solver's model.
    if let Some(span) = procedure.contract.precondition.iter().map(|clause| clause.span).reduce(Span::to)
        && generated.admitted.as_ref().is_none_or(|facts| !refuter.can_start() && is_contradictory(job, facts))
    {
        let message = format!("the precondition of {} cannot be met, so its checks hold for no run", procedure.name);
        warnings.push(Diagnostic::warning(span, message));
    }
    for assumption in &generated.assumptions {
        if assumption.after.as_ref().is_none_or(|facts| is_contradictory(job, facts))
            && !is_contradictory(job, &assumption.before)
        {
            let message = "this is assumed but cannot hold, so the checks after it hold for no run";
            warnings.push(Diagnostic::warning(assumption.span, message));
        }
    }
    warnings
}

fn is_contradictory(job: Job, facts: &Facts) -> bool {
    let sequent = Sequent { hypotheses: facts.all(|_| true), goal: Term::bool(false) };
    let judgment = Judgment::Valid { sequent: &sequent, wanted: &[], effort: Effort::Quick };
    !sequent.hypotheses.is_empty() && matches!(job.context.ask(judgment), Answer::Valid { .. })
}
