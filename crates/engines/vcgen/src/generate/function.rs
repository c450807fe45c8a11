//! Calls of pure functions, by their contracts and definitions.
//!
//! There are no axioms. Each call adds the facts about that call alone, on the path that makes it and under its
//! precondition. Facts that only termination justifies are withheld from a function that may not end, and serve its
//! own recursion only at a smaller variant.

use probus_logic::{Op, Sort, Symbol, Term};
use probus_program::visit::{self, Event};
use probus_program::{ProcedureId, Role, Shape, StatementKind, VariableId};

use super::{Basis, Generator, Origin};

/// How deep a recursive function is unfolded on arguments that are not constants, and on ones that are.
const SYMBOLIC_DEPTH: usize = 2;
const CONSTANT_DEPTH: usize = 100;

/// The most functions that are unfolded for one call in the text, and the most terms that this may build.
const MOST_UNFOLDINGS: usize = 500;
const MOST_TERMS: usize = 50_000;

/// A conditional array this deep keeps its branches apart as arguments, which spares the solver comparing elements.
const MASKED_BRANCHES: usize = 3;

impl<'a> Generator<'a> {
    /// The function as an uninterpreted one, applied to its parameters and to all else that it reads and may vary.
    pub(super) fn application(&mut self, id: ProcedureId) -> Term {
        let (program, procedure) = (self.job.program, &self.job.program[id]);
        let read = self.job.analysis.effects(id).reads.iter().copied();
        let read = read.filter(|&variable| !program[variable].constant || program[variable].role != Role::Global);
        let inputs = procedure.parameters.iter().map(|parameter| parameter.variable).chain(read);
        let inputs: Vec<Term> = inputs
            .map(|variable| {
                let value = self.get(variable);
                let essence = self.essence(&value, &program[variable].shape, MASKED_BRANCHES);
                self.rewrite(&essence)
            })
            .collect();
        let result = program[procedure.result.expect("a function has a result")].sort().clone();
        let argument = match &inputs[..] {
            [] => None,
            [only] => Some(only.clone()),
            _ => Some(Term::tuple(inputs)),
        };
        let sort = argument.iter().fold(result, |result, argument| Sort::function(argument.sort(), result));
        let symbol = Symbol::new("function", id.0, &procedure.name, sort);
        self.origins.insert(symbol.clone(), Origin::Function(id));
        argument.iter().fold(Term::symbol(&symbol), |function, argument| function.apply(argument))
    }

    /// A value without what its arrays hold outside their bounds, on which no function can depend.
    fn essence(&mut self, value: &Term, shape: &Shape, branches: usize) -> Term {
        match (shape, value.op(), value.operands()) {
            (Shape::Plain, ..) => value.clone(),
            (Shape::Fields(fields), ..) => Term::tuple((0..).zip(fields.iter()).map(|(index, field)| {
                let part = self.rewrite(&value.field(index));
                self.essence(&part, field, branches)
            })),
            (_, Op::Ite, [test, a, b]) if branches > 0 => {
                test.ite(&self.essence(a, shape, branches - 1), &self.essence(b, shape, branches - 1))
            }
            (Shape::Array(array), ..) => {
                let symbol = self.supply.fresh("index", Sort::Int);
                let index = Term::symbol(&symbol);
                let inside = index.within(&self.evaluate(&array.first), &self.evaluate(&array.last));
                let element = self.essence(&value.apply(&index), &array.element, 0);
                let filler = Term::symbol(&Symbol::new("filler", 0, "null", element.sort().base()));
                Term::lambda(&symbol, &inside.ite(&element, &filler))
            }
        }
    }

    /// Assumes that a call yields the value that its `result` has now.
    pub(super) fn assume_result(&mut self, application: &Term, result: VariableId) {
        let value = self.get(result);
        let fact = self.agreement(application, &value, &self.job.program[result].shape);
        let fact = self.rewrite(&fact);
        self.assume(Basis::Given, fact);
    }

    /// Says that two values are the same within the bounds of their arrays. Outside, an element may be anything: not of
    /// its sort, or a part of an argument that `essence` left out.
    fn agreement(&mut self, a: &Term, b: &Term, shape: &Shape) -> Term {
        match shape {
            Shape::Plain => a.equals(b),
            Shape::Fields(fields) => Term::all(
                (0..).zip(fields.iter()).map(|(index, field)| self.agreement(&a.field(index), &b.field(index), field)),
            ),
            Shape::Array(array) => {
                let symbol = self.supply.fresh("index", Sort::Int);
                let index = Term::symbol(&symbol);
                let same = self.agreement(&a.apply(&index), &b.apply(&index), &array.element);
                Term::for_all_in(&symbol, &self.evaluate(&array.first), &self.evaluate(&array.last), &same)
            }
        }
    }

    /// Sets the function's result. `depth` counts the enclosing unfoldings of the same function.
    pub(super) fn apply_function(&mut self, id: ProcedureId, smaller: &Term, depth: usize) {
        let procedure = &self.job.program[id];
        let result = procedure.result.expect("a function has a result");
        let application = self.application(id);
        if let Some((value, _)) = self.path.facts.unfolded(&application).filter(|(_, known)| *known <= depth) {
            return self.set(result, value.clone());
        }
        self.set(result, application.clone());
        if self.unfolding == 0 {
            (self.unfoldings, self.effort_limit) = (MOST_UNFOLDINGS, self.simplifier.effort() + MOST_TERMS);
        }
        if self.unfoldings == 0 || self.simplifier.effort() > self.effort_limit || depth >= self.depth_limit(id) {
            return;
        }
        self.unfoldings -= 1;
        self.unfolding += 1;
        let admitted = !self.quiet;
        self.quietly(|this| this.unfold(id, &application, admitted, smaller));
        self.unfolding -= 1;
        if procedure.body.code().is_none() {
            self.note_choice(result);
        }
        let value = self.get(result);
        self.path.facts = self.path.facts.with_unfolded(application, value, depth);
    }

    fn depth_limit(&mut self, id: ProcedureId) -> usize {
        let parameters = self.job.program[id].parameters.iter().map(|parameter| self.get(parameter.variable));
        let scalars: Vec<Term> = parameters.filter(|value| value.sort().is_scalar()).collect();
        if !scalars.is_empty() && scalars.iter().all(|value| !value.has_symbols()) {
            CONSTANT_DEPTH
        } else {
            SYMBOLIC_DEPTH
        }
    }

    /// `admitted` says whether the precondition is known already.
    fn unfold(&mut self, id: ProcedureId, application: &Term, admitted: bool, smaller: &Term) {
        let procedure = &self.job.program[id];
        let result = procedure.result.expect("a function has a result");
        let definition = procedure.body.code().filter(|_| procedure.transparent && self.job.sees_refinement(id));
        let recursive = definition.filter(|body| self.calls_back(id, body));
        if let Some(body) = definition.filter(|_| recursive.is_none()) {
            // Putting the body in place of the call assumes nothing, so it needs no guard.
            self.block(body);
        }
        let (value, values) = (self.get(result), self.path.values.clone());
        let ends = self.job.analysis.terminates(id) && !self.job.doubted.contains(&id);
        let contract = &procedure.contract;
        let promises =
            recursive.is_some() || !contract.postcondition.is_empty() || !contract.refined_postcondition.is_empty();
        let precondition = if admitted { &[] } else { &contract.precondition[..] };
        let only_the_range = !(ends && promises) && self.job.program[result].constraint.is_none();
        if only_the_range && !precondition.is_empty() {
            return;
        }
        self.where_condition_holds(precondition, &mut |this| {
            this.assume_type(result, ends);
            if ends && promises {
                this.provided(smaller, |this| {
                    if let Some(body) = recursive {
                        this.block(body);
                        this.assume_result(application, result);
                        this.set(result, value.clone());
                    }
                    this.block(&contract.prologue);
                    this.assume_postconditions(id);
                    this.path.values = values.clone();
                });
            }
            this.path.values = values.clone();
        });
    }

    fn calls_back(&self, id: ProcedureId, body: &[probus_program::Statement]) -> bool {
        let mut found = false;
        if self.job.analysis.is_recursive(id) {
            visit::block(body, &mut |event| {
                if let Event::Statement(statement) = event
                    && let StatementKind::Call(call) = &statement.kind
                {
                    found |= self.job.analysis.are_mutually_recursive(id, call.callee);
                }
            });
        }
        found
    }
}
