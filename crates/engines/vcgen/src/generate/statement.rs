//! Statements other than calls and loops, and conditions.

use probus_logic::{Sort, Term};
use probus_program::{
    Clause, Comprehension, Computation, Condition, Gather, Measure, SiteId, Statement, StatementKind, visit,
};

use super::{Assumption, Basis, Generator, Origin, Reading};

/// The most statements that one search executes, and the most terms that it builds.
const SEARCH_WORK: usize = 6_000;
const SEARCH_TERMS: usize = 100_000;

/// The same for a proof, which fails past them. Each loop around an invariant doubles the statements before it.
const PROOF_WORK: usize = 1_000_000;
const PROOF_TERMS: usize = 1_000_000;

impl<'a> Generator<'a> {
    pub(super) fn block(&mut self, block: &'a [Statement]) {
        for statement in block {
            self.work += 1;
            let (work, terms) = if self.searching() { (SEARCH_WORK, SEARCH_TERMS) } else { (PROOF_WORK, PROOF_TERMS) };
            if self.work > work || self.simplifier.effort() > terms || self.job.context.cancellation().is_cancelled() {
                self.overgrown = true;
                self.truncate();
            }
            if self.path.dead {
                return;
            }
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &'a Statement) {
        match &statement.kind {
            StatementKind::Declare(variable) => self.havoc(&[*variable], |_| None),
            StatementKind::Choose(variable) => {
                self.havoc(&[*variable], |_| None);
                self.note_choice(*variable);
            }
            StatementKind::Assign(place, value) => {
                let value = self.evaluate(value);
                self.assign(place, value);
            }
            StatementKind::Check(..) | StatementKind::Assert(_) if self.quiet => {}
            StatementKind::Check(site, test) => {
                let goal = self.evaluate(test);
                let (declared, open) = (&self.job.program[*site], self.obligations.len());
                if self.oblige(*site, declared.span, &goal, Reading::Term(test))
                    && (declared.informs || self.searching())
                {
                    self.open_checks += usize::from(self.obligations[open..].iter().any(|added| !added.settled));
                    self.assume_passed(Basis::Checked, goal);
                }
            }
            StatementKind::Assert(condition) => self.assert_condition(condition, None),
            StatementKind::Assume(condition) => {
                let before = self.path.facts.clone();
                self.assume_condition(condition);
                self.order.extend(condition.iter().filter_map(|clause| clause.site));
                if !self.quiet && self.active.is_empty() && self.copies == 1 {
                    self.assumptions.push(Assumption { span: statement.span, before, after: self.admitted() });
                }
            }
            StatementKind::If(test, then, otherwise) => {
                let test = self.evaluate(test);
                let mut other = self.split(&test);
                self.block(then);
                std::mem::swap(&mut self.path, &mut other);
                self.block(otherwise);
                std::mem::swap(&mut self.path, &mut other);
                self.join(other);
            }
            StatementKind::Block(label, body) => {
                self.landings.push((*label, Vec::new()));
                self.block(body);
                let (_, exits) = self.landings.pop().expect("pushed above");
                self.rejoin(exits);
            }
            StatementKind::Exit(label) => {
                let landing = self.landings.iter_mut().rfind(|(landing, _)| landing == label);
                landing.expect("an exit leaves an enclosing block").1.push(self.path.clone());
                self.path.dead = true;
            }
            StatementKind::Cut(body, condition) => self.cut(body, condition),
            StatementKind::Loop(repeated) => self.repeat(statement.span, repeated),
            StatementKind::Call(call) => self.call(call),
            StatementKind::Comprehend(comprehension) => self.comprehend(comprehension),
        }
    }

    /// Joins paths that left the current one, given in the order in which they left.
    pub(super) fn rejoin(&mut self, exits: Vec<super::Path>) {
        for exit in exits.into_iter().rev() {
            let later = std::mem::replace(&mut self.path, exit);
            self.join(later);
        }
    }

    pub(super) fn compute(&mut self, computation: &'a Computation) -> Term {
        self.block(&computation.steps);
        self.evaluate(&computation.value)
    }

    pub(super) fn amounts(&mut self, measures: &'a [Measure]) -> Vec<Term> {
        measures.iter().map(|measure| self.compute(&measure.amount)).collect()
    }

    /// Checks each clause at `site`, or else at its own, and then assumes it.
    pub(super) fn assert_condition(&mut self, condition: &'a Condition, site: Option<SiteId>) {
        self.optionally(|this| {
            for clause in condition {
                let goal = this.compute(&clause.test);
                this.assert_clause(clause, goal, site);
            }
        });
    }

    pub(super) fn assert_clause(&mut self, clause: &'a Clause, goal: Term, site: Option<SiteId>) {
        if let Some(site) = site.or(clause.site) {
            self.oblige(site, clause.span, &goal, Reading::Computation(&clause.test));
        }
        self.assume_passed(Basis::Given, goal);
    }

    pub(super) fn assume_condition(&mut self, condition: &'a Condition) {
        self.optionally(|this| {
            for clause in condition {
                let fact = this.compute(&clause.test);
                this.assume(Basis::Given, fact);
            }
        });
    }

    /// Runs `work` where all the clauses hold.
    pub(super) fn where_condition_holds(&mut self, clauses: &'a [Clause], work: &mut dyn FnMut(&mut Self)) {
        let Some((first, rest)) = clauses.split_first() else { return work(self) };
        let test = self.compute(&first.test);
        self.provided(&test, |this| this.where_condition_holds(rest, work));
    }

    fn cut(&mut self, body: &'a [Statement], condition: &'a Condition) {
        if self.searching() {
            self.block(body);
            return self.assert_condition(condition, None);
        }
        // One path runs the body and one skips it. A free test tells them apart, for the exits from the body.
        let inside = self.unknown("inside_cut", Sort::Bool, None);
        let after = self.split(&inside);
        self.block(body);
        self.assert_condition(condition, None);
        let ends = !self.path.dead;
        self.path = after;
        self.path.dead |= !ends;
        let writes = self.writes(|on| visit::block(body, on));
        self.havoc_writes(&writes, None, Origin::Cut);
        self.quietly(|this| this.assume_condition(condition));
    }

    /// Runs the element once, for an arbitrary index. What is learnt of that index then holds of them all.
    fn comprehend(&mut self, comprehension: &'a Comprehension) {
        let (low, high) = (self.evaluate(&comprehension.low), self.evaluate(&comprehension.high));
        let symbol = self.supply.fresh(self.job.program[comprehension.variable].name(), Sort::Int);
        let index = Term::symbol(&symbol);
        let outside = self.path.clone();
        self.binders.push(index.clone());
        self.set(comprehension.variable, index.clone());
        let inside = self.rewrite(&index.within(&low, &high));
        self.assume(Basis::Decision, inside);
        let element = self.compute(&comprehension.element);
        self.binders.pop();

        let learnt = Term::all(self.path.facts.since(&outside.facts, |basis| basis == Basis::Given));
        // If no index gets through the element, a run that gets past the comprehension has an empty range.
        let learnt = if self.path.dead { Term::bool(false) } else { learnt };
        self.path = outside;
        let learnt = self.rewrite(&Term::for_all_in(&symbol, &low, &high, &learnt));
        self.assume(Basis::Given, learnt);
        if !comprehension.element.steps.is_empty() {
            let mut writes = self.writes(|on| visit::computation(&comprehension.element, on));
            writes.retain(|write| !self.job.program[write.place.variable].constant);
            self.havoc_writes(&writes, None, Origin::Cut);
        }
        let result = self.rewrite(&match comprehension.gather {
            Gather::All => Term::for_all_in(&symbol, &low, &high, &element),
            Gather::Any => Term::exists_in(&symbol, &low, &high, &element),
            Gather::Array => Term::lambda(&symbol, &element),
        });
        self.set(comprehension.result, result);
    }
}
