//! Adding statements, checks and temporaries to the procedure that is being lowered.

use probus_base::Span;
use probus_logic::{Sort, Term};
use probus_program::{
    Block, Comprehension, Computation, Gather, Place, Property, Role, Site, SiteId, Statement, StatementKind,
    VariableId,
};

use super::names::Operand;
use super::old::Determinant;
use super::{Bounds, Lowering, terms};

/// A larger term gets a temporary before it is used again, which keeps long expressions linear.
const LARGE: u32 = 48;

impl Lowering<'_> {
    pub(super) fn emit(&mut self, span: Span, kind: StatementKind) {
        self.frame.block.push(Statement { span, kind });
    }

    pub(super) fn assign(&mut self, span: Span, place: impl Into<Place>, value: Term) {
        self.emit(span, StatementKind::Assign(place.into(), value));
    }

    /// The statements that `work` emits, apart from the others.
    pub(super) fn collect<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> (Block, R) {
        let outer = std::mem::take(&mut self.frame.block);
        let result = work(self);
        (std::mem::replace(&mut self.frame.block, outer), result)
    }

    pub(super) fn computation(&mut self, work: impl FnOnce(&mut Self) -> Term) -> Computation {
        let (steps, value) = self.collect(work);
        Computation { steps, value }
    }

    pub(super) fn in_assertion<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.frame.in_assertion, true);
        let result = work(self);
        self.frame.in_assertion = outer;
        result
    }

    pub(super) fn in_any_order<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.frame.unordered, true);
        let result = work(self);
        self.frame.unordered = outer;
        result
    }

    /// Lowers code again whose checks are claims elsewhere.
    pub(super) fn unclaimed<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.frame.claimant, self.nobody);
        let result = work(self);
        self.frame.claimant = outer;
        result
    }

    pub(super) fn site(&mut self, span: Span, property: Property) -> SiteId {
        let (owner, in_guarantee) = (self.frame.claimant, self.frame.in_guarantee);
        let informs = !self.frame.unordered && property != Property::Aliasing;
        self.program.add_site(Site { span, property, owner, in_guarantee, informs, number: None })
    }

    pub(super) fn check(&mut self, span: Span, property: Property, test: Term) -> SiteId {
        let site = self.site(span, property);
        self.emit(span, StatementKind::Check(site, test));
        site
    }

    /// A check that a compiler leaves out when the bounds are static and it holds.
    pub(super) fn check_bounds(&mut self, span: Span, property: Property, test: Term, bounds: &[&[Bounds]]) {
        let is_static =
            bounds.iter().copied().flatten().all(|(first, last)| first.as_int().and(last.as_int()).is_some());
        if !(is_static && test.is_true()) {
            self.check(span, property, test);
        }
    }

    pub(super) fn temporary(&mut self, span: Span, sort: Sort) -> VariableId {
        self.program.add_variable(&self.excerpt(span), sort, span, self.frame.procedure, Role::Temporary)
    }

    pub(super) fn term(&self, variable: VariableId) -> Term {
        self.program[variable].term.clone()
    }

    /// The value now, whatever changes later.
    pub(super) fn save(&mut self, span: Span, value: &Term) -> Term {
        let variable = self.temporary(span, value.sort().base());
        self.assign(span, variable, value.clone());
        self.term(variable)
    }

    /// As `save`, but a term over constants stands for itself.
    pub(super) fn freeze(&mut self, span: Span, value: &Term) -> Term {
        if VariableId::all_in(value).all(|read| self.program[read].constant) {
            value.clone()
        } else {
            self.save(span, value)
        }
    }

    pub(super) fn freeze_bounds(&mut self, span: Span, (first, last): &Bounds) -> Bounds {
        (self.freeze(span, first), self.freeze(span, last))
    }

    pub(super) fn share(&mut self, span: Span, value: Term) -> Term {
        if value.size() > LARGE { self.save(span, &value) } else { value }
    }

    /// Runs `then` or `otherwise`, and has the value of the one that ran.
    pub(super) fn conditional(
        &mut self,
        span: Span,
        test: &Term,
        then: impl FnOnce(&mut Self) -> Operand,
        otherwise: impl FnOnce(&mut Self) -> Operand,
    ) -> Operand {
        let ((mut then_steps, a), (mut other_steps, b)) = (self.collect(then), self.collect(otherwise));
        let pure = then_steps.is_empty() && other_steps.is_empty();
        let mut join = |this: &mut Self, a: &Term, b: &Term| {
            if pure || a == b {
                return terms::choose(test, a, b);
            }
            let variable = this.temporary(span, a.sort().base());
            for (steps, value) in [(&mut then_steps, a), (&mut other_steps, b)] {
                steps.push(Statement { span, kind: StatementKind::Assign(variable.into(), value.clone()) });
            }
            this.term(variable)
        };
        let bounds = a.bounds.iter().zip(&b.bounds).map(|(a, b)| (join(self, &a.0, &b.0), join(self, &a.1, &b.1)));
        let bounds = bounds.collect();
        let term = join(self, &a.term, &b.term);
        if !pure {
            self.emit(span, StatementKind::If(test.clone(), then_steps, other_steps));
        }
        Operand::array(term, bounds)
    }

    /// `left and then right`, or with `decisive` true, `left or else right`.
    pub(super) fn short_circuit(
        &mut self,
        span: Span,
        decisive: bool,
        left: Term,
        right: impl FnOnce(&mut Self) -> Term,
    ) -> Term {
        let (steps, right) = self.collect(right);
        if steps.is_empty() {
            return if decisive { terms::any([left, right]) } else { terms::all([left, right]) };
        }
        let test = if decisive { terms::not(&left) } else { left };
        let rest = |this: &mut Self| {
            this.frame.block = steps;
            right.into()
        };
        self.conditional(span, &test, rest, |_| Term::bool(decisive).into()).term
    }

    /// Gathers `element` over a range: as a term if it has no steps, and otherwise by a statement.
    pub(super) fn gather(
        &mut self,
        span: Span,
        gather: Gather,
        (low, high): &Bounds,
        element: impl FnOnce(&mut Self, VariableId) -> Term,
    ) -> Term {
        let variable = self.program.add_variable("index", Sort::Int, span, self.frame.procedure, Role::Temporary);
        let element = |this: &mut Self| this.determined_by(Determinant::Later, |this| element(this, variable));
        let element = self.in_assertion(|this| this.computation(element));
        let symbol = self.program[variable].symbol();
        if element.steps.is_empty() {
            return match gather {
                Gather::All => Term::for_all_in(symbol, low, high, &element.value),
                Gather::Any => Term::exists_in(symbol, low, high, &element.value),
                Gather::Array => Term::lambda(symbol, &element.value),
            };
        }
        let sort = if gather == Gather::Array { Sort::array(element.value.sort().base()) } else { Sort::Bool };
        let result = self.temporary(span, sort);
        let comprehension = Comprehension { gather, variable, low: low.clone(), high: high.clone(), element, result };
        self.emit(span, StatementKind::Comprehend(Box::new(comprehension)));
        self.term(result)
    }

    /// As `gather`, for an index that has no name in the source.
    pub(super) fn over(
        &mut self,
        span: Span,
        gather: Gather,
        bounds: &Bounds,
        element: impl FnOnce(&mut Self, &Term) -> Term,
    ) -> Term {
        self.gather(span, gather, bounds, |this, index| element(this, &this.term(index)))
    }

    /// Runs `work`, and notes its statements as the definition of the constants that it sets.
    pub(super) fn defining<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let (block, result) = self.collect(work);
        let mut defined = probus_program::visit::assigned(&block);
        defined.retain(|&variable| self.program[variable].constant && self.program[variable].definition.is_none());
        if !defined.is_empty() && !self.frame.in_assertion {
            let definition = probus_program::DefinitionId(self.program.definitions.len() as u32);
            self.program.definitions.push(block.clone());
            defined.into_iter().for_each(|variable| self.program[variable].definition = Some(definition));
        }
        self.frame.block.extend(block);
        result
    }
}
