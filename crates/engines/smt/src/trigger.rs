//! Chooses values for a bound variable by matching the reads in a quantifier's body with the reads outside it.
//!
//! Unlike a solver's E-matching, it solves `a(i + k) = a(t)` for `i`, and so sees through slices and sliding.
//! Any value is sound, so a match is only a guess.

use probus_base::Int;
use probus_logic::{Op, Term};
use probus_simplify::Simplifier;
use rustc_hash::FxHashSet;

use crate::path::{Slot, last_arguments};

/// An argument that depends on one bound variable alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Trigger {
    pub slot: Slot,
    pattern: Term,
}

/// The triggers in the body of a closed quantifier.
pub(crate) fn triggers(simplifier: &mut Simplifier, body: &Term) -> Vec<Trigger> {
    let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![(body.clone(), 0)]);
    while let Some((term, depth)) = pending.pop() {
        if term.loose() <= depth || !seen.insert((term.clone(), depth)) {
            continue;
        }
        if *term.op() == Op::Apply {
            for (slot, pattern) in last_arguments(simplifier, &term) {
                let trigger = Trigger { slot, pattern };
                if trigger.pattern.sort().is_int() && trigger.pattern.loose() == depth + 1 && !found.contains(&trigger)
                {
                    found.push(trigger);
                }
            }
        }
        let last = term.operands().len().saturating_sub(1);
        let inside = |at| depth + u32::from(at == last && term.op().binds().is_some());
        pending.extend(term.operands().iter().enumerate().rev().map(|(at, operand)| (operand.clone(), inside(at))));
    }
    found
}

impl Trigger {
    /// A value of the variable for which the pattern may equal this closed term.
    pub fn solve(&self, simplifier: &mut Simplifier, target: &Term) -> Option<Term> {
        solve(simplifier, &self.pattern, target)
    }
}

fn solve(simplifier: &mut Simplifier, pattern: &Term, target: &Term) -> Option<Term> {
    let sum = simplifier.linear(pattern);
    let [open] = &sum.part(|monomial| !monomial.atom.is_closed()).monomials[..] else { return None };
    let mut rest = simplifier.linear(target);
    rest.constant -= &sum.constant;
    rest.add(&sum.part(|monomial| monomial.atom.is_closed()), &Int::NEG_ONE);
    let target = match &open.factor {
        factor if factor.is_one() || *factor == Int::NEG_ONE => rest.times(factor).term(),
        factor => simplifier.rewrite(&Term::new(Op::FlooringDivide, [rest.term(), Term::int(factor.clone())])),
    };
    match (open.atom.op(), open.atom.operands()) {
        (Op::Bound(..), _) => Some(target),
        (op, [inner, by])
            if by.is_closed() && op == target.op() && *by == target.operands()[1] && inner.sort().is_int() =>
        {
            solve(simplifier, inner, &target.operands()[0])
        }
        (Op::FlooringModulo | Op::TruncatingRemainder, [inner, by]) if by.is_closed() => {
            solve(simplifier, inner, &target)
        }
        (Op::Ite, [_, a, b]) if open.atom.size() < 100 => {
            solve(simplifier, a, &target).or_else(|| solve(simplifier, b, &target))
        }
        _ => None,
    }
}
