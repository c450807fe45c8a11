//! Evaluates terms over intervals and three truth values, under known facts.

use probus_base::Int;
use probus_logic::{Op, Term, TermMap};

use crate::linear::{Shape, is_sum};
use crate::{Interval, Knowledge, Simplifier};

/// A term with more nodes sums up a long history. Once it has bounds on record, a look inside would only use up the fuel.
pub const LARGE_TERM: u32 = 200;

/// Questions to one body of knowledge, which share their answers.
#[derive(Debug)]
pub struct Inquiry<'a> {
    knowledge: &'a Knowledge,
    /// How many more nodes may be entered. After that, only sorts and recorded facts count.
    fuel: u32,
    intervals: TermMap<Interval>,
    truths: TermMap<Option<bool>>,
}

impl<'a> Inquiry<'a> {
    pub fn new(knowledge: &'a Knowledge, fuel: u32) -> Self {
        Self { knowledge, fuel, intervals: TermMap::default(), truths: TermMap::default() }
    }

    fn spend(&mut self) -> bool {
        self.fuel = self.fuel.saturating_sub(1);
        self.fuel > 0
    }

    pub fn interval(&mut self, simplifier: &mut Simplifier, term: &Term) -> Interval {
        if is_sum(term) {
            let shape = simplifier.shape(term);
            return self.of_shape(simplifier, &shape);
        }
        if let Some(known) = self.intervals.get(term) {
            return known.clone();
        }
        let mut interval = simplifier.interval(term);
        if let Some(entry) = self.knowledge.entry(term) {
            interval = interval.meet(&entry.range);
            if term.size() > LARGE_TERM && entry.range.ends().is_some() {
                return interval;
            }
        }
        if !term.operands().is_empty() && self.spend() {
            interval = interval.meet(&self.of_operator(simplifier, term));
            self.intervals.insert(term.clone(), interval.clone());
        }
        interval
    }

    fn of_operator(&mut self, simplifier: &mut Simplifier, term: &Term) -> Interval {
        let nonzero = match (term.op(), term.operands()) {
            (Op::Ite, [condition, a, b]) => match self.decide(simplifier, condition) {
                Some(truth) => return self.interval(simplifier, if truth { a } else { b }),
                None => false,
            },
            (Op::TruncatingDivide | Op::TruncatingRemainder | Op::FlooringDivide | Op::FlooringModulo, [_, by]) => {
                self.is_nonzero(simplifier, by)
            }
            _ => false,
        };
        simplifier.interval_from_operands(term, nonzero, &mut |simplifier, operand| self.interval(simplifier, operand))
    }

    fn of_shape(&mut self, simplifier: &mut Simplifier, shape: &Shape) -> Interval {
        let mut body = shape.sum.interval(|atom| self.interval(simplifier, atom));
        if let Some(entry) = self.knowledge.entry(&shape.body) {
            body = body.meet(&entry.range);
        }
        shape.outward(&body)
    }

    /// Whether an integer term, or the difference of the sides of a comparison, is certainly not zero.
    pub fn is_nonzero(&mut self, simplifier: &mut Simplifier, term: &Term) -> bool {
        if let Some(value) = term.as_int() {
            return !value.is_zero();
        }
        let shape = simplifier.shape(term);
        let mut excluded = self.knowledge.entry(&shape.body).into_iter().flat_map(|entry| &entry.excluded);
        excluded.any(|value| (value * &shape.scale + &shape.offset).is_zero())
            || !self.of_shape(simplifier, &shape).contains(&Int::ZERO)
    }

    pub fn decide(&mut self, simplifier: &mut Simplifier, formula: &Term) -> Option<bool> {
        if let Some(truth) = formula.as_bool() {
            return Some(truth);
        }
        if self.knowledge.holds(formula) {
            return Some(true);
        }
        if self.knowledge.holds(&simplifier.not(formula)) {
            return Some(false);
        }
        if let Some(truth) = self.truths.get(formula) {
            return *truth;
        }
        let truth = if self.spend() { self.evaluate(simplifier, formula) } else { None };
        self.truths.insert(formula.clone(), truth);
        truth
    }

    fn evaluate(&mut self, simplifier: &mut Simplifier, formula: &Term) -> Option<bool> {
        match (formula.op(), formula.operands()) {
            (Op::Not, [a]) => self.decide(simplifier, a).map(|truth| !truth),
            (Op::And | Op::Or, parts) => {
                let decisive = *formula.op() == Op::Or;
                let mut result = Some(!decisive);
                for part in parts {
                    match self.decide(simplifier, part) {
                        Some(truth) if truth == decisive => return Some(decisive),
                        Some(_) => {}
                        None => result = None,
                    }
                }
                result
            }
            (Op::Ite, [condition, a, b]) => match self.decide(simplifier, condition) {
                Some(truth) => self.decide(simplifier, if truth { a } else { b }),
                None => self.decide(simplifier, a).filter(|truth| self.decide(simplifier, b) == Some(*truth)),
            },
            (Op::Equal, [a, b]) if a.sort().is_bool() => {
                Some(self.decide(simplifier, a)? == self.decide(simplifier, b)?)
            }
            (Op::Equal, [a, _]) if a.sort().is_int() => {
                if self.is_nonzero(simplifier, formula) {
                    return Some(false);
                }
                let shape = simplifier.shape(formula);
                self.of_shape(simplifier, &shape).as_point().map(Int::is_zero)
            }
            (Op::LessEqual, _) => {
                let shape = simplifier.shape(formula);
                let difference = self.of_shape(simplifier, &shape);
                if difference.at_most(&Int::ZERO) { Some(true) } else { difference.is_positive().then_some(false) }
            }
            (Op::ForAllIn, [low, high, _]) => {
                let empty = simplifier.make(Op::Less, [high, low]);
                self.decide(simplifier, &empty).filter(|empty| *empty)
            }
            _ => None,
        }
    }
}
