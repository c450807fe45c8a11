//! A failing run, in the user's words.

use std::collections::BTreeSet;

use probus_evidence::{Binding, Counterexample, Verdict};
use probus_logic::{Evaluator, Value};
use probus_program::VariableId;
use probus_program::interpreter::State;

use super::{Ledger, Row};
use crate::Run;

impl Ledger<'_> {
    pub(super) fn refute(&self, row: &mut Row, run: &Run) {
        let site = &self.program[run.failure.site];
        let code = self.sources.excerpt(site.span);
        let part = Some(run.failure.part).filter(|&part| part != site.span);
        let number = site.number.as_ref().and_then(|(number, range)| {
            let Ok(Value::Int(value)) = Evaluator::new(100_000).evaluate(number, &run.end) else { return None };
            Some(format!("{} is outside {range}", self.notation.term(&probus_logic::Term::int(value))))
        });
        let globals = self.analysis.effects(run.entry).reads.iter().copied();
        let claim = &mut row.claim;
        claim.verdict = Verdict::Refuted;
        claim.summary = site.property.summary(false);
        claim.message = site.property.failure(&code);
        claim.reason = number.or(part.map(|part| format!("`{}` is false", self.sources.excerpt(part))));
        (claim.part, claim.state, claim.tools) = (part, Vec::new(), vec!["interpreter"]);
        claim.counterexample = Some(Counterexample {
            call: self.notation.call(self.program, run.entry, &run.start),
            globals: self.bindings(globals.filter(|&id| self.program[id].definition.is_none()), &run.start),
            choices: run.choices.iter().flat_map(|choice| self.bindings([choice.variable], &choice.state)).collect(),
            values: self.bindings(run.failure.read.iter().copied(), &run.end),
        });
    }

    /// The variables that mean something to the user, in order of declaration.
    pub(super) fn bindings(&self, variables: impl IntoIterator<Item = VariableId>, state: &State) -> Vec<Binding> {
        let mut bindings = Vec::new();
        for variable in BTreeSet::from_iter(variables) {
            let name = self.program[variable].name().to_owned();
            let binding = self.notation.value(self.program, variable, state).map(|value| Binding { name, value });
            bindings.extend(binding.filter(|binding| !bindings.contains(binding)));
        }
        bindings
    }
}
