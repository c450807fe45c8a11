//! Assertions and contracts, split into the conjuncts that messages name.

use probus_ada_semantics::model::{
    self, Assertion, BinaryOperator, ContractCases, Direction, ExprId, ExprKind, Variant,
};
use probus_base::Span;
use probus_logic::{Op, Term};
use probus_program::{Block, Clause, Computation, Condition, Measure, Property, SiteId, StatementKind};

use super::old::Determinant;
use super::{Lowering, terms};

impl Lowering<'_> {
    /// The two sides of a conjunction of Booleans that uses this operator.
    fn sides(&self, id: ExprId, operator: BinaryOperator) -> Option<[ExprId; 2]> {
        match self.model[id].kind {
            ExprKind::Binary(own, left, right) if own == operator && self.model[id].value.is_none() => {
                Some([left, right])
            }
            _ => None,
        }
    }

    fn clauses(&mut self, id: ExprId, site: Option<SiteId>, clauses: &mut Condition) {
        if let Some([left, right]) = self.sides(id, BinaryOperator::AndThen) {
            self.clauses(left, site, clauses);
            return self.determined_by(Determinant::test(left, true), |this| this.clauses(right, site, clauses));
        }
        // `and` evaluates both sides before it tests either, so all the steps go with the first clause.
        let mut conjuncts = Vec::new();
        let (mut steps, ()) = self.collect(|this| this.conjuncts(id, &mut conjuncts));
        let clause =
            |(span, value)| Clause { span, site, test: Computation { steps: std::mem::take(&mut steps), value } };
        clauses.extend(conjuncts.into_iter().map(clause));
    }

    fn conjuncts(&mut self, id: ExprId, found: &mut Vec<(Span, Term)>) {
        match self.sides(id, BinaryOperator::And) {
            Some(sides) => sides.into_iter().for_each(|side| self.conjuncts(side, found)),
            None => found.push((self.model[id].span, self.value(id))),
        }
    }

    /// Each expression is one claim of the given property, if there is one.
    pub(super) fn condition(&mut self, expressions: &[ExprId], property: Option<Property>) -> Condition {
        let mut clauses = Condition::new();
        for &id in expressions {
            let site = property.map(|property| self.site(self.model[id].span, property));
            self.in_assertion(|this| this.clauses(id, site, &mut clauses));
        }
        clauses
    }

    pub(super) fn asserted(&mut self, assertion: &Assertion, property: Option<Property>) -> Condition {
        let mut condition = self.condition(&[assertion.condition], property);
        // The message is computed when a clause has failed, and may itself fail.
        let (message, _) =
            self.collect(|this| assertion.message.map(|message| this.in_assertion(|this| this.operand(message))));
        for clause in condition.iter_mut().filter(|_| !message.is_empty()) {
            let kind = StatementKind::If(clause.test.value.not(), message.clone(), Block::new());
            clause.test.steps.push(probus_program::Statement { span: assertion.span, kind });
        }
        condition
    }

    pub(super) fn measures(&mut self, variant: &Variant) -> Vec<Measure> {
        let measure = |&(direction, amount): &(Direction, ExprId)| Measure {
            amount: self.in_assertion(|this| this.computation(|this| this.position(amount))),
            increases: direction == Direction::Increases,
        };
        variant.measures.iter().map(measure).collect()
    }

    /// The postconditions and the contract cases. What they need of the first state goes to the prologue.
    pub(super) fn guarantees(&mut self, contract: &model::Contract, property: Property) -> Condition {
        let guards = contract.cases.as_ref().map(|cases| self.guards(cases)).unwrap_or_default();
        self.frame.in_guarantee = true;
        let mut clauses = self.condition(&contract.postconditions, Some(property));
        for (case, guard) in contract.cases.iter().flat_map(|cases| &cases.cases).zip(guards) {
            let (span, site) = (self.model[case.consequence].span, Some(self.site(case.span, Property::ContractCase)));
            let consequence = |this: &mut Self| {
                this.determined_by(Determinant::Guard(guard.clone()), |this| this.value(case.consequence))
            };
            let holds = |this: &mut Self| this.short_circuit(span, true, guard.not(), consequence);
            clauses.push(Clause { span, site, test: self.in_assertion(|this| this.computation(holds)) });
        }
        self.frame.in_guarantee = false;
        clauses
    }

    /// Evaluates the guards on entry, and checks that exactly one holds.
    fn guards(&mut self, cases: &ContractCases) -> Vec<Term> {
        let (steps, guards) = self.collect(|this| {
            let mut guards = Vec::new();
            for guard in cases.cases.iter().filter_map(|case| case.guard) {
                let value = this.in_assertion(|this| this.value(guard));
                guards.push(this.save(this.model[guard].span, &value));
            }
            if guards.len() > 1 {
                let holding = Term::new(Op::Add, guards.iter().map(terms::position));
                this.check(cases.span, Property::CasesDisjoint, holding.at_most(&Term::int(1)));
            }
            let some = Term::any(guards.clone());
            if guards.len() == cases.cases.len() {
                this.check(cases.span, Property::CasesComplete, some);
            } else {
                guards.push(some.not());
            }
            guards
        });
        self.frame.prologue.extend(steps);
        guards
    }
}
