//! A short search for a proof: assume that the goal fails, and look for a contradiction among the nearby facts by
//! linear arithmetic and a few case splits. It gives up well before it has cost as much as a solver's query.

use probus_base::Int;
use probus_logic::{Op, Sort, Symbol, Term, TermSet};

use crate::elimination::{Row, System, VARIABLES};
use crate::interval::floor;
use crate::knowledge::{INQUIRY_FUEL, Trail};
use crate::{Inquiry, Interval, Knowledge, Linear, Simplifier};

/// How many cases one literal of a goal may open, and how many steps the whole goal may take.
const CASES: u32 = 14;
const STEPS: u32 = 400;

impl Knowledge {
    /// Whether the goal follows. It works harder than `decide`, and `false` says nothing.
    pub fn prove(&self, simplifier: &mut Simplifier, goal: &Term) -> bool {
        Search { simplifier, steps: STEPS, witnesses: 0 }.prove(self, goal, &Trail::default())
    }
}

struct Search<'a> {
    simplifier: &'a mut Simplifier,
    steps: u32,
    witnesses: u32,
}

impl Search<'_> {
    fn prove(&mut self, knowledge: &Knowledge, goal: &Term, trail: &Trail) -> bool {
        if knowledge.decide(self.simplifier, goal) == Some(true) {
            return true;
        }
        let Some(steps) = self.steps.checked_sub(1) else { return false };
        self.steps = steps;
        match (goal.op(), goal.operands()) {
            (Op::And, parts) => parts.iter().all(|part| self.prove(knowledge, part, trail)),
            (Op::Or, [others @ .., last]) => {
                let failed: Vec<_> = others.iter().map(|other| self.simplifier.not(other)).collect();
                self.prove_under(knowledge, &failed, last, trail)
            }
            (Op::Ite, [condition, a, b]) => {
                let cases = [(condition.clone(), a), (self.simplifier.not(condition), b)];
                cases.into_iter().all(|(case, goal)| self.prove_under(knowledge, &[case], goal, trail))
            }
            (Op::Equal, [a, b]) if a.sort().is_scalar() => [[a, b], [b, a]].into_iter().all(|sides| {
                let half = self.simplifier.make(if a.sort().is_int() { Op::LessEqual } else { Op::Implies }, sides);
                self.prove(knowledge, &half, trail)
            }),
            (Op::ForAllIn, [low, high, body]) => {
                // No witness outlives the search, so the next search may use the same symbols.
                let witness = Term::symbol(&Symbol::new("witness", self.witnesses, "index", Sort::Int));
                self.witnesses += 1;
                let [range, body] =
                    [witness.within(low, high), body.instantiate(&witness)].map(|term| self.simplifier.rewrite(&term));
                self.prove_under(knowledge, &[range], &body, trail)
            }
            _ => {
                let failure = self.simplifier.not(goal);
                self.refute(knowledge, &failure, trail, &mut { CASES })
            }
        }
    }

    fn prove_under(&mut self, knowledge: &Knowledge, facts: &[Term], goal: &Term, trail: &Trail) -> bool {
        let (mut knowledge, mut trail) = (knowledge.clone(), trail.clone());
        facts.iter().for_each(|fact| knowledge.learn(self.simplifier, fact, &mut trail));
        self.prove(&knowledge, goal, &trail)
    }

    /// Whether the case contradicts the knowledge.
    fn refute(&mut self, knowledge: &Knowledge, case: &Term, trail: &Trail, cases: &mut u32) -> bool {
        if *cases == 0 || self.steps == 0 {
            return false;
        }
        (*cases, self.steps) = (*cases - 1, self.steps - 1);
        let (mut knowledge, mut trail) = (knowledge.clone(), trail.clone());
        knowledge.learn(self.simplifier, case, &mut trail);
        if knowledge.is_contradictory() {
            return true;
        }
        let mut nearby = Neighbourhood::new(&knowledge, self.simplifier);
        nearby.gather(&trail.atoms);
        if std::mem::take(&mut nearby.system).refute() {
            return true;
        }
        let split = match (trail.clauses.pop(), nearby.split) {
            (Some(clause), _) => clause.to_vec(),
            (None, Some(condition)) => vec![self.simplifier.not(&condition), condition],
            (None, None) => return false,
        };
        split.iter().all(|case| self.refute(&knowledge, case, &trail, cases))
    }
}

/// The linear facts about a few atoms, nearest first.
struct Neighbourhood<'a> {
    knowledge: &'a Knowledge,
    simplifier: &'a mut Simplifier,
    inquiry: Inquiry<'a>,
    atoms: Vec<Term>,
    system: System,
    /// The first open condition that would make an atom linear.
    split: Option<Term>,
}

impl<'a> Neighbourhood<'a> {
    fn new(knowledge: &'a Knowledge, simplifier: &'a mut Simplifier) -> Self {
        let inquiry = Inquiry::new(knowledge, INQUIRY_FUEL);
        Self { knowledge, simplifier, inquiry, atoms: Vec::new(), system: System::default(), split: None }
    }

    fn gather(&mut self, seeds: &[Term]) {
        for seed in seeds {
            self.variable(seed);
        }
        let (mut next, mut seen) = (0, TermSet::default());
        while let Some(atom) = self.atoms.get(next).cloned() {
            let interval = self.inquiry.interval(self.simplifier, &atom);
            self.system.bounds[next] = [interval.low, interval.high].map(|end| i128::try_from(end?).ok());
            self.define(&atom);
            for shape in self.knowledge.entry(&atom).into_iter().flat_map(|entry| entry.sums.iter().rev()) {
                if let Some(entry) = self.knowledge.entry(&shape.body).filter(|_| seen.insert(shape.body.clone())) {
                    self.bound(&shape.sum, &entry.range);
                }
            }
            next += 1;
        }
    }

    fn variable(&mut self, atom: &Term) -> Option<usize> {
        self.atoms.iter().position(|known| known == atom).or_else(|| {
            (self.atoms.len() < VARIABLES).then(|| {
                self.atoms.push(atom.clone());
                self.atoms.len() - 1
            })
        })
    }

    fn bound(&mut self, sum: &Linear, range: &Interval) {
        for (end, sign) in [(&range.low, Int::NEG_ONE), (&range.high, Int::ONE)] {
            let row = end.as_ref().and_then(|end| {
                let mut row = Row { constant: ((&sum.constant - end) * &sign).try_into().ok()?, ..Row::default() };
                for monomial in &sum.monomials {
                    row.factors[self.variable(&monomial.atom)?] = (&monomial.factor * &sign).try_into().ok()?;
                }
                Some(row)
            });
            self.system.rows.extend(row);
        }
    }

    /// Says that `left - factor * right` lies in the range.
    fn relate(&mut self, left: &Term, factor: &Int, right: &Term, range: Interval) {
        let mut sum = self.simplifier.linear(left);
        self.simplifier.accumulate(&mut sum, right, &-factor);
        self.bound(&sum, &range);
    }

    fn equal(&mut self, a: &Term, b: &Term) {
        self.relate(a, &Int::ONE, b, Interval::point(Int::ZERO));
    }

    fn ordered(&mut self, small: &Term, large: &Term) {
        self.relate(large, &Int::ONE, small, Interval::from(Int::ZERO));
    }

    /// The truth of a condition. If it is open, it is a candidate for the next split.
    fn case(&mut self, condition: &Term) -> Option<bool> {
        let condition = self.simplifier.rewrite(condition);
        let truth = self.inquiry.decide(self.simplifier, &condition);
        if truth.is_none() {
            self.split.get_or_insert(condition);
        }
        truth
    }

    fn choose(&mut self, atom: &Term, condition: &Term, a: &Term, b: &Term) {
        if let Some(truth) = self.case(condition) {
            self.equal(atom, if truth { a } else { b });
        }
    }

    /// Adds what the atom's operator says about it.
    fn define(&mut self, atom: &Term) {
        match (atom.op(), atom.operands()) {
            (Op::Ite, [condition, a, b]) => self.choose(atom, condition, a, b),
            (Op::Min, [a, b]) => {
                [a, b].into_iter().for_each(|side| self.ordered(atom, side));
                self.choose(atom, &a.at_most(b), a, b);
            }
            (Op::Max, [a, b]) => {
                [a, b].into_iter().for_each(|side| self.ordered(side, atom));
                self.choose(atom, &a.at_most(b), b, a);
            }
            (Op::Abs, [a]) => {
                let negated = self.simplifier.make(Op::Negate, [a]);
                self.choose(atom, &Term::int(0).at_most(a), a, &negated);
            }
            (Op::FlooringDivide | Op::TruncatingDivide, [a, b]) => self.define_quotient(atom, a, b),
            (Op::FlooringModulo | Op::TruncatingRemainder, [a, b]) => self.define_remainder(atom, a, b),
            (Op::BitAnd, sides) => {
                for side in sides {
                    if self.inquiry.interval(self.simplifier, side).is_natural() {
                        self.ordered(atom, side);
                    }
                }
            }
            _ => {}
        }
    }

    fn define_quotient(&mut self, atom: &Term, a: &Term, b: &Term) {
        match b.as_int().filter(|divisor| **divisor > Int::ZERO) {
            Some(divisor) => {
                let downward =
                    if *atom.op() == Op::FlooringDivide { Some(true) } else { self.case(&Term::int(0).at_most(a)) };
                let low = if downward == Some(true) { Int::ZERO } else { 1 - divisor };
                let high = if downward == Some(false) { Int::ZERO } else { divisor - 1 };
                self.relate(a, divisor, atom, Interval::new(low, high));
            }
            None => {
                let [dividend, divisor] = [a, b].map(|side| self.inquiry.interval(self.simplifier, side));
                if dividend.is_natural() && divisor.is_positive() {
                    self.ordered(atom, a);
                }
            }
        }
    }

    fn define_remainder(&mut self, atom: &Term, a: &Term, b: &Term) {
        let [dividend, divisor] = [a, b].map(|side| self.inquiry.interval(self.simplifier, side));
        if !divisor.is_positive() {
            return;
        }
        self.relate(b, &Int::ONE, atom, Interval::from(Int::ONE));
        if dividend.is_natural() {
            self.ordered(atom, a);
        } else if *atom.op() == Op::TruncatingRemainder {
            return;
        }
        // A sum that may wrap around once is linear on each side of the wrap.
        let Some(((low, high), modulus)) = dividend.ends().zip(divisor.as_point()) else { return };
        let start = floor(high, modulus) * modulus;
        if *low >= &start - modulus
            && let Some(above) = self.case(&Term::int(start.clone()).at_most(a))
        {
            self.relate(a, &Int::ONE, atom, Interval::point(if above { start } else { start - modulus }));
        }
    }
}
