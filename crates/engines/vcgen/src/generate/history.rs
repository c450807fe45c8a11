//! Values with a long history. Substitution keeps every step of one, which makes each use of it cost more than the last.

use probus_logic::{Op, Sort, Term, TermSet};
use probus_program::{Dimension, Shape, VariableId};
use probus_simplify::LARGE_TERM;

use super::{Basis, Generator};

/// How many stores at unknown indices an array may pile up before a join, and anywhere. A name that is given inside a
/// branch does not shorten the other branch, so joins come first.
pub const STORES_AT_A_JOIN: usize = 32;
pub const STORES: usize = 2 * STORES_AT_A_JOIN;

impl Generator<'_> {
    /// A value that has passed its checks lies within the variable's sort, which is hard to see in a large one.
    pub(super) fn hint_sort(&mut self, variable: VariableId, value: &Term) {
        if value.size() > LARGE_TERM
            && !self.quiet
            && let Some((low, high)) = self.job.program[variable].sort().bounds()
        {
            let hint = self.rewrite(&value.within(&Term::int(low.clone()), &Term::int(high.clone())));
            let facts = self.path.facts.with_hint(&mut self.simplifier, &hint);
            if !facts.knowledge().is_contradictory() {
                self.path.facts = facts;
            }
        }
    }

    /// Each read of an array goes through all its stores. Past `most`, the array gets a new name, and a fact ties the
    /// name to the stores.
    pub(super) fn shorten(&mut self, variable: VariableId, most: usize) {
        let (declared, value) = (&self.job.program[variable], self.get(variable));
        let Shape::Array(dimension) = &declared.shape else { return };
        let Dimension { first, last, element: Shape::Plain } = &**dimension else { return };
        if self.quiet || self.searching() || !self.binders.is_empty() || open_stores(&value) < most {
            return;
        }
        let (first, last) = (self.evaluate(first), self.evaluate(last));
        self.forget(variable, None);
        // To bind a symbol afterwards would walk the whole history.
        let index = Term::new(Op::Bound(0, Sort::Int), []);
        let same = self.get(variable).apply(&index).equals(&value.apply(&index));
        let fact = self.rewrite(&Term::new(Op::ForAllIn, [first, last, same]));
        self.assume(Basis::Given, fact);
    }
}

/// How many of an array's latest stores are at indices that are not numbers.
fn open_stores(array: &Term) -> usize {
    let (mut count, mut seen, mut pending) = (0, TermSet::default(), vec![array]);
    while let Some(term) = pending.pop().filter(|_| seen.len() < 4 * STORES) {
        match (term.op(), term.operands()) {
            _ if !seen.insert(term.clone()) => {}
            (Op::Store, [beneath, index, _]) => {
                count += usize::from(index.as_int().is_none());
                pending.push(beneath);
            }
            (Op::Ite, [_, branches @ ..]) => pending.extend(branches),
            _ => {}
        }
    }
    count
}
