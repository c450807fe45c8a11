//! Chooses values for a bound variable by matching the reads in a quantifier's body with the reads outside it.
//!
//! Unlike a solver's E-matching, it solves `a(i + k) = a(t)` for `i`, and so sees through slices and sliding.
//! Any value is sound, so a match is only a guess.

use probus_base::Int;
use probus_logic::{Op, Term, TermSet};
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
    pub fn solve(&self, simplifier: &mut Simplifier, target: &Term) -> Vec<Term> {
        solutions(simplifier, &self.pattern, target)
    }
}

/// The values for which an equation in the body of a closed quantifier may hold.
pub(crate) fn roots(simplifier: &mut Simplifier, body: &Term) -> Vec<Term> {
    let mut found = Vec::new();
    body.walk(&mut TermSet::default(), &mut |term| {
        if let (Op::Equal, [a, b]) = (term.op(), term.operands())
            && a.sort().is_int()
            && term.loose() == 1
        {
            let difference = simplifier.rewrite(&a.minus(b));
            found.extend(solutions(simplifier, &difference, &Term::int(0)));
        }
        !term.is_closed() && term.op().binds().is_none()
    });
    found
}

/// Under a remainder, a solution stands for its whole class, of which the least member is the likeliest in range.
fn solutions(simplifier: &mut Simplifier, pattern: &Term, target: &Term) -> Vec<Term> {
    let Some(value) = solve(simplifier, pattern, target) else { return Vec::new() };
    let modulus = simplifier.linear(pattern).monomials.iter().find_map(|monomial| match monomial.atom.operands() {
        [inner, by] if *monomial.atom.op() == Op::FlooringModulo && !inner.is_closed() => Some(by.clone()),
        _ => None,
    });
    let least = modulus.map(|modulus| simplifier.rewrite(&value.modulo(&modulus))).filter(|least| *least != value);
    least.into_iter().chain([value]).collect()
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
