//! Connectives, conditionals and quantifiers.

use probus_base::Int;
use probus_logic::{Op, Term, TermSet};

use crate::Simplifier;

/// A longer conjunction stays nested, so that adding one conjunct at a time stays linear.
const LONGEST_FLATTENED: usize = 16;
/// A quantifier is spelled out over at most this many values, if its body is at most this large.
const TINY_RANGE: u8 = 4;
const TINY_BODY: u32 = 120;

impl Simplifier {
    /// The rewritten negation of a rewritten formula.
    pub fn not(&mut self, formula: &Term) -> Term {
        if let Some(negation) = self.negations.get(formula) {
            return negation.clone();
        }
        let negation = match (formula.op(), formula.operands()) {
            (Op::Bool(value), _) => Term::bool(!value),
            (Op::Not, [inner]) => return inner.clone(),
            (Op::LessEqual, [a, b]) => {
                let mut difference = self.difference(b, a);
                difference.constant += 1;
                self.at_most_zero(difference)
            }
            _ => formula.not(),
        };
        self.negations.insert(formula.clone(), negation.clone());
        negation
    }

    /// Flattens `And` or `Or`, and drops what is neutral or repeated. The order stays, since it may guard a division.
    pub(crate) fn connect(&mut self, op: &Op, operands: &[Term]) -> Term {
        let decisive = *op == Op::Or;
        let (mut kept, mut seen) = (Vec::new(), TermSet::default());
        for operand in operands {
            let nested = operand.op() == op && operand.operands().len() <= LONGEST_FLATTENED;
            for part in if nested { operand.operands() } else { std::slice::from_ref(operand) } {
                if part.as_bool() == Some(decisive) || (!seen.is_empty() && seen.contains(&self.not(part))) {
                    return Term::bool(decisive);
                }
                if part.as_bool().is_none() && seen.insert(part.clone()) {
                    kept.push(part.clone());
                }
            }
        }
        if decisive { Term::any(kept) } else { Term::all(kept) }
    }

    pub(crate) fn conditional(&mut self, condition: &Term, a: &Term, b: &Term) -> Option<Term> {
        match (condition.op(), condition.operands()) {
            (Op::Bool(value), _) => Some(if *value { a } else { b }.clone()),
            _ if a == b => Some(a.clone()),
            (Op::Not, [inner]) => Some(self.make(Op::Ite, [inner, b, a])),
            _ => self.repeated_condition(condition, a, b).or_else(|| self.conditional_as_connective(condition, a, b)),
        }
    }

    fn repeated_condition(&mut self, condition: &Term, a: &Term, b: &Term) -> Option<Term> {
        let repeats = |branch: &Term| *branch.op() == Op::Ite && branch.operands()[0] == *condition;
        if repeats(a) {
            return Some(self.make(Op::Ite, [condition, &a.operands()[1], b]));
        }
        repeats(b).then(|| self.make(Op::Ite, [condition, a, &b.operands()[2]]))
    }

    fn conditional_as_connective(&mut self, condition: &Term, a: &Term, b: &Term) -> Option<Term> {
        let (op, guard, other) = match (a.as_bool(), b.as_bool()) {
            (_, Some(false)) => (Op::And, condition.clone(), a),
            (Some(true), _) => (Op::Or, condition.clone(), b),
            (_, Some(true)) => (Op::Or, self.not(condition), a),
            (Some(false), _) => (Op::And, self.not(condition), b),
            (None, None) => return None,
        };
        Some(self.connect(&op, &[guard, other.clone()]))
    }

    pub(crate) fn exists_as_for_all(&mut self, node: &Term) -> Term {
        let dual = if let Op::Exists(sort) = node.op() { Op::ForAll(sort.clone()) } else { Op::ForAllIn };
        let mut operands = node.operands().to_vec();
        let body = operands.len() - 1;
        operands[body] = self.not(&operands[body]);
        self.rewrite(&Term::new(dual, operands).not())
    }

    pub(crate) fn bounded_for_all(&mut self, low: &Term, high: &Term, body: &Term) -> Option<Term> {
        let empty = self.make(Op::Less, [high, low]);
        if empty.is_true() || body.is_closed() {
            return Some(self.connect(&Op::Or, &[empty, body.clone()]));
        }
        self.tiny_range(low, high, body)
    }

    fn tiny_range(&mut self, low: &Term, high: &Term, body: &Term) -> Option<Term> {
        let span = self.difference(high, low);
        let last = u8::try_from(&span.constant).ok().filter(|_| span.monomials.is_empty())?;
        if last >= TINY_RANGE || (last > 0 && body.size() > TINY_BODY) {
            return None;
        }
        let instances = (0..=last).map(|step| body.instantiate(&low.plus(&Term::int(Int::from(step)))));
        Some(self.rewrite(&Term::all(instances)))
    }
}
