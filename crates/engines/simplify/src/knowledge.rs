//! The facts of one context, filed under the terms that they speak of, so that unrelated facts cost nothing.

use std::sync::Arc;

use imbl::shared_ptr::DefaultSharedPtr;
use probus_base::Int;
use probus_logic::{Op, Term};
use rustc_hash::FxBuildHasher;

use crate::linear::Shape;
use crate::{Inquiry, Interval, Simplifier};

/// Each list in an entry keeps this many items: the newest, and the first few, which come from types and preconditions.
const REMEMBERED: usize = 16;
/// A longer disjunction is not watched.
const LONGEST_CLAUSE: usize = 8;
/// How many nodes one question may visit.
pub(crate) const INQUIRY_FUEL: u32 = 400;

/// Cloning takes constant time. Every term given to it must be closed, and rewritten by the simplifier that comes
/// with it. It may forget a fact, and never invents one.
#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    entries: imbl::GenericHashMap<Term, Arc<Entry>, FxBuildHasher, DefaultSharedPtr>,
    contradictory: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    /// For a formula: that it is a fact.
    pub holds: bool,
    /// For a formula: the disjunctions that lose a case when it becomes one.
    clauses: Vec<Arc<[Term]>>,
    /// For an atom or the body of a sum: its bounds, and values between them that it does not have.
    pub range: Interval,
    pub excluded: Vec<Int>,
    /// For an atom: the sums that hold it and have a range.
    pub sums: Vec<Arc<Shape>>,
}

/// What some assumptions touched: where to look for a contradiction.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail {
    pub atoms: Vec<Term>,
    pub clauses: Vec<Arc<[Term]>>,
}

fn remember<T>(list: &mut Vec<T>, item: T) {
    if list.len() == REMEMBERED {
        list.remove(REMEMBERED / 4);
    }
    list.push(item);
}

impl Knowledge {
    pub fn assume(&mut self, simplifier: &mut Simplifier, fact: &Term) {
        self.learn(simplifier, fact, &mut Trail::default());
    }

    /// The truth of a formula, if it is plain from known formulas and intervals. A contradiction makes all true.
    pub fn decide(&self, simplifier: &mut Simplifier, formula: &Term) -> Option<bool> {
        if self.contradictory { Some(true) } else { Inquiry::new(self, INQUIRY_FUEL).decide(simplifier, formula) }
    }

    /// Whether the facts are known to contradict each other.
    pub fn is_contradictory(&self) -> bool {
        self.contradictory
    }

    /// The least and the greatest value that an integer term may have.
    pub fn bounds(&self, simplifier: &mut Simplifier, term: &Term) -> (Option<Int>, Option<Int>) {
        let interval = Inquiry::new(self, INQUIRY_FUEL).interval(simplifier, term);
        (interval.low, interval.high)
    }

    pub(crate) fn entry(&self, term: &Term) -> Option<&Entry> {
        self.entries.get(term).map(Arc::as_ref)
    }

    pub(crate) fn holds(&self, formula: &Term) -> bool {
        self.entry(formula).is_some_and(|entry| entry.holds)
    }

    fn entry_mut(&mut self, term: &Term) -> &mut Entry {
        Arc::make_mut(self.entries.entry(term.clone()).or_default())
    }

    pub(crate) fn learn(&mut self, simplifier: &mut Simplifier, fact: &Term, trail: &mut Trail) {
        if self.contradictory || fact.is_true() || self.holds(fact) {
            return;
        }
        if fact.is_false() || self.holds(&simplifier.not(fact)) {
            self.contradictory = true;
            return;
        }
        let entry = self.entry_mut(fact);
        entry.holds = true;
        let woken = std::mem::take(&mut entry.clauses);
        self.take_apart(simplifier, fact, trail);
        woken.iter().for_each(|clause| self.learn_clause(simplifier, clause, false, trail));
    }

    fn take_apart(&mut self, simplifier: &mut Simplifier, fact: &Term, trail: &mut Trail) {
        let (truth, formula) = if *fact.op() == Op::Not { (false, &fact.operands()[0]) } else { (true, fact) };
        let mut signed = |part: &Term, truth: bool| if truth { part.clone() } else { simplifier.not(part) };
        let clauses = match (formula.op(), formula.operands()) {
            (Op::And | Op::Or, parts) => {
                let parts: Vec<_> = parts.iter().map(|part| signed(part, truth)).collect();
                if truth == (*formula.op() == Op::Or) {
                    return self.learn_clause(simplifier, &parts, true, trail);
                }
                return parts.iter().for_each(|part| self.learn(simplifier, part, trail));
            }
            (Op::Ite, [condition, a, b]) => {
                [[signed(condition, false), signed(a, truth)], [condition.clone(), signed(b, truth)]]
            }
            (Op::Equal, [a, b]) if a.sort().is_bool() => {
                [[signed(a, false), signed(b, truth)], [a.clone(), signed(b, !truth)]]
            }
            (Op::Equal | Op::LessEqual, [a, _]) if a.sort().is_int() => {
                let shape = simplifier.shape(formula);
                let zero = shape.inward(&Interval::point(Int::ZERO));
                let range = match (formula.op(), truth) {
                    (Op::Equal, true) => zero,
                    (Op::Equal, false) => {
                        if let Some(value) = zero.as_point() {
                            remember(&mut self.entry_mut(&shape.body).excluded, value.clone());
                        }
                        Interval::default()
                    }
                    (_, true) => shape.inward(&Interval::up_to(Int::ZERO)),
                    (_, false) => shape.inward(&Interval::from(Int::ONE)),
                };
                return self.restrict(simplifier, &shape, &range, trail);
            }
            _ => return,
        };
        clauses.iter().for_each(|clause| self.learn_clause(simplifier, clause, true, trail));
    }

    /// Learns the last case that is left, or else waits for more cases to fall.
    fn learn_clause(&mut self, simplifier: &mut Simplifier, cases: &[Term], is_new: bool, trail: &mut Trail) {
        let mut inquiry = Inquiry::new(self, INQUIRY_FUEL);
        let mut open = Vec::new();
        for case in cases {
            match inquiry.decide(simplifier, case) {
                Some(true) => return,
                Some(false) => {}
                None => open.push(case.clone()),
            }
        }
        match &open[..] {
            [] => self.contradictory = true,
            [last] => self.learn(simplifier, last, trail),
            _ if is_new && open.len() <= LONGEST_CLAUSE => {
                let clause: Arc<[Term]> = open.into();
                for case in clause.iter() {
                    remember(&mut self.entry_mut(&simplifier.not(case)).clauses, clause.clone());
                }
                trail.clauses.push(clause);
            }
            _ => {}
        }
    }

    /// Bounds the body of a sum, and then each of its atoms by the others.
    fn restrict(&mut self, simplifier: &mut Simplifier, shape: &Arc<Shape>, range: &Interval, trail: &mut Trail) {
        let monomials = &shape.sum.monomials;
        trail.atoms.extend(monomials.iter().map(|monomial| monomial.atom.clone()));
        let mut inquiry = Inquiry::new(self, INQUIRY_FUEL);
        let atoms: Vec<_> = monomials.iter().map(|monomial| inquiry.interval(simplifier, &monomial.atom)).collect();
        let parts: Vec<_> = atoms.iter().zip(monomials).map(|(atom, monomial)| atom.scaled(&monomial.factor)).collect();
        let sum_without = |skipped: usize| {
            let others = parts.iter().enumerate().filter(|(at, _)| *at != skipped);
            others.fold(Interval::point(Int::ZERO), |sum, (_, part)| sum.plus(part))
        };
        let is_new = self.entry(&shape.body).is_none_or(|entry| entry.range == Interval::default());
        let range = self.narrow(&shape.body, &range.meet(&sum_without(usize::MAX)));
        if !(2..=REMEMBERED).contains(&monomials.len()) {
            return;
        }
        for (at, monomial) in monomials.iter().enumerate() {
            let implied = range.plus(&sum_without(at).negated()).unscaled(&monomial.factor);
            self.narrow(&monomial.atom, &implied.meet(&atoms[at]));
            if is_new {
                remember(&mut self.entry_mut(&monomial.atom).sums, shape.clone());
            }
        }
    }

    fn narrow(&mut self, term: &Term, range: &Interval) -> Interval {
        let entry = self.entry_mut(term);
        let mut range = entry.range.meet(range);
        for (end, step) in [(&mut range.low, 1), (&mut range.high, -1)] {
            while let Some(end) = end.as_mut().filter(|end| entry.excluded.contains(end)) {
                *end += step;
            }
        }
        entry.range = range.clone();
        self.contradictory |= range.is_empty();
        range
    }
}
