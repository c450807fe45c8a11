//! Calls: by running the body in place, or by the callee's contract.

use probus_logic::Term;
use probus_program::{Body, Call, Measure, ProcedureId, ProcedureKind, VariableId};

use super::{Generator, Origin, Purpose, Reading};

impl<'a> Generator<'a> {
    pub(super) fn call(&mut self, call: &'a Call) {
        let (callee, effects) = (&self.job.program[call.callee], self.job.analysis.effects(call.callee));
        let inputs = call.arguments.iter().map(|argument| argument.input.as_ref().map(|input| self.evaluate(input)));
        let inputs: Vec<_> = inputs.collect();
        let caller = self.path.values.clone();
        for (parameter, input) in callee.parameters.iter().zip(&inputs) {
            match input {
                Some(input) => self.set(parameter.variable, input.clone()),
                None => self.forget(parameter.variable, None),
            }
        }
        self.check_precondition(call);
        let smaller = self.check_variant(call);

        let activations = self.active.iter().filter(|&&active| active == call.callee).count();
        self.active.push(call.callee);
        match (self.purpose, &callee.body) {
            (Purpose::Search { depth, .. }, _) if activations > depth => self.truncate(),
            (Purpose::Search { .. }, Body::Opaque { .. }) => self.path.dead = true,
            (Purpose::Search { .. }, Body::Code(_)) => self.run_body(call.callee),
            _ if self.job.analysis.inlines(call) && !self.quiet => self.inline(call.callee),
            _ if self.is_pure(call.callee) => self.apply_function(call.callee, &smaller, activations),
            _ => self.apply_contract(call.callee),
        }
        self.active.pop();

        let written: Vec<_> = effects.writes.iter().map(|&variable| (variable, self.get(variable))).collect();
        let outputs = call
            .arguments
            .iter()
            .zip(&callee.parameters)
            .filter_map(|(argument, parameter)| Some((argument.output.as_ref()?, self.get(parameter.variable))));
        let outputs: Vec<_> = outputs.collect();
        let result = call.result.zip(callee.result).map(|(target, result)| (target, self.get(result)));
        self.path.values = caller;
        self.path.values.extend(written.into_iter().chain(result));
        outputs.into_iter().for_each(|(place, value)| self.assign(place, value));
    }

    fn is_pure(&self, id: ProcedureId) -> bool {
        let procedure = &self.job.program[id];
        procedure.kind == ProcedureKind::Function
            && self.job.analysis.effects(id).writes.is_empty()
            && procedure.parameters.iter().all(|parameter| !parameter.mode.writes())
    }

    /// The checks inside the precondition are the callee's own. Here only its value matters.
    fn check_precondition(&mut self, call: &'a Call) {
        if !self.quiet {
            for clause in &self.job.program[call.callee].contract.precondition {
                let goal = self.quietly(|this| this.compute(&clause.test));
                self.assert_clause(clause, goal, call.precondition);
            }
        }
    }

    /// Returns when the callee's contract may serve the proof of the entry: always, unless that would be circular.
    fn check_variant(&mut self, call: &'a Call) -> Term {
        if !self.job.analysis.are_mutually_recursive(self.job.entry, call.callee) {
            return Term::bool(true);
        }
        let measures = &self.job.program[call.callee].contract.variant;
        let own = &self.job.program[self.job.entry].contract.variant;
        let directions = |measures: &'a [Measure]| measures.iter().map(|measure| measure.increases);
        let comparable = directions(measures).eq(directions(own)) && !self.measuring;
        let amounts = if comparable {
            self.measuring = true;
            let amounts = self.quietly(|this| this.amounts(measures));
            self.measuring = false;
            amounts
        } else {
            Vec::new()
        };
        let smaller = self.rewrite(&Measure::progress(measures, &self.variant, &amounts));
        if let Some(site) = call.variant.filter(|_| !own.is_empty() && self.active.is_empty()) {
            self.oblige(site, self.job.program[site].span, &smaller, Reading::Nothing);
        }
        smaller
    }

    fn inline(&mut self, id: ProcedureId) {
        let application = self.is_pure(id).then(|| self.application(id));
        self.run_body(id);
        // Assertions call the function without inlining it, and must get the same result.
        if let Some((application, result)) = application.zip(self.job.program[id].result)
            && self.job.analysis.is_entry(id)
        {
            self.assume_result(&application, result);
        }
    }

    fn apply_contract(&mut self, id: ProcedureId) {
        let procedure = &self.job.program[id];
        self.quietly(|this| this.block(&procedure.contract.prologue));
        self.havoc_outputs(id);
        // A function with effects is illegal. It has a claim against it, and its contract is not used.
        if procedure.kind != ProcedureKind::Function {
            self.quietly(|this| this.assume_postconditions(id));
        }
    }

    pub(super) fn havoc_outputs(&mut self, id: ProcedureId) {
        let procedure = &self.job.program[id];
        let parameters = procedure.parameters.iter().filter(|parameter| parameter.mode.writes());
        let globals = self.job.analysis.effects(id).writes.iter().copied();
        let outputs: Vec<VariableId> =
            parameters.map(|parameter| parameter.variable).chain(globals).chain(procedure.result).collect();
        self.havoc(&outputs, |variable| Some(Origin::Call { callee: id, variable }));
        if procedure.body.code().is_none() {
            outputs.into_iter().for_each(|output| self.note_choice(output));
        }
    }

    pub(super) fn assume_postconditions(&mut self, id: ProcedureId) {
        let contract = &self.job.program[id].contract;
        if self.job.sees_refinement(id) {
            self.assume_condition(&contract.refined_postcondition);
        }
        self.assume_condition(&contract.postcondition);
    }
}
