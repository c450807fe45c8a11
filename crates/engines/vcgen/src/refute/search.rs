//! Bounded search: a proof's model may be a state that no run reaches, so this asks for models of short real runs.

use probus_evidence::Sequent;
use probus_logic::Term;
use probus_program::{Dimension, SiteId, VariableId};
use probus_service::{Answer, Effort, Judgment};

use super::{Query, Refuter};
use crate::generate::{Generated, Obligation, Purpose, generate};

/// The bounds on iterations, recursion and the lengths of arrays, in the order in which they are tried.
const DEPTHS: [usize; 2] = [3, 12];

/// The targets share their paths, so after the solver has given up on this many, the rest are not tried.
const PATIENCE: usize = 2;

impl Refuter<'_> {
    pub fn search(&mut self, sites: &[SiteId]) {
        let mut targets = sites.to_vec();
        for depth in DEPTHS {
            targets.retain(|&site| !self.has_refuted(site));
            if targets.is_empty() || self.job.analysis.has_lost_its_context(self.job.entry) {
                return;
            }
            let generated = generate(self.job, Purpose::Search { depth, targets: &targets });
            let short = self.short_arrays(&generated, depth);
            let mut worth_deepening = Vec::new();
            let mut patience = PATIENCE;
            for &site in &targets {
                let failures: Vec<_> = generated.obligations.iter().filter(|failure| failure.site == site).collect();
                if patience == 0 || self.has_refuted(site) {
                    continue;
                }
                if self.try_to_reach(&generated, &failures, &short) {
                    worth_deepening.push(site);
                } else {
                    patience -= 1;
                }
            }
            if generated.overgrown || (!generated.truncated && short.is_empty()) {
                return;
            }
            targets = worth_deepening;
        }
    }

    /// Facts that keep the input arrays short enough to run and to read.
    fn short_arrays(&self, generated: &Generated, depth: usize) -> Vec<Term> {
        let at_start = |bound: &Term| {
            let variable = VariableId::of(bound.as_symbol()?)?;
            Some(generated.inputs.iter().find(|(input, _)| *input == variable)?.1.clone())
        };
        let bounds = generated.inputs.iter().flat_map(|(variable, _)| self.job.program[*variable].shape.dimensions());
        let short = |Dimension { first, last, .. }: &Dimension| {
            Some(at_start(last)?.minus(&at_start(first)?).less(&Term::int(depth)))
        };
        bounds.filter_map(short).collect()
    }

    /// Asks for a run that fails any of the obligations. Returns whether the solver could answer.
    fn try_to_reach(&mut self, generated: &Generated, failures: &[&Obligation], short: &[Term]) -> bool {
        let Some(shared) = failures.iter().map(|failure| failure.facts.clone()).reduce(|a, b| a.common(&b)) else {
            return true;
        };
        let holds = |failure: &&Obligation| Term::all(failure.facts.since(&shared, |_| true)).implies(&failure.goal);
        let hypotheses = shared.all(|_| true).into_iter().chain(short.iter().cloned()).collect();
        let sequent = Sequent { hypotheses, goal: Term::all(failures.iter().map(holds)) };
        let query = Query::new(generated, failures.last().map_or(0, |failure| failure.choices));
        let wanted: Vec<Term> = query.wanted().collect();
        match self.job.context.ask(Judgment::Valid { sequent: &sequent, wanted: &wanted, effort: Effort::Quick }) {
            Answer::Open { candidate: Some(values), limit } => {
                self.replay(&query, values);
                limit.is_none()
            }
            answer => matches!(answer, Answer::Valid { .. }),
        }
    }
}
