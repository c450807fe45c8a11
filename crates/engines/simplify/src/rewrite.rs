//! Rewrites a term from its leaves up, and remembers each result.
//!
//! A rewritten term has no `Implies`, `Less`, `Negate`, `Subtract`, `Exists` or `ExistsIn`. Its integer terms are
//! linear sums. Each of its reads comes from a symbol, a bound variable or a table of scalars.

use std::sync::Arc;

use probus_base::Int;
use probus_logic::{Op, Term, TermMap};

use crate::Interval;
use crate::linear::Shape;
use crate::rules::Cells;

/// Its results depend on the order in which it meets terms, and on no name or digest.
#[derive(Debug, Default)]
pub struct Simplifier {
    rewritten: TermMap<Term>,
    ranks: TermMap<u32>,
    intervals: TermMap<Interval>,
    pub(crate) negations: TermMap<Term>,
    pub(crate) shapes: TermMap<Arc<Shape>>,
    pub(crate) cells: TermMap<Cells>,
}

impl Simplifier {
    /// A term that has the same value under every interpretation.
    pub fn rewrite(&mut self, term: &Term) -> Term {
        if matches!(term.op(), Op::Bool(_) | Op::Int(_) | Op::Bound(..)) {
            return term.clone();
        }
        if let Some(result) = self.rewritten.get(term) {
            return result.clone();
        }
        let node = term.map(|operand| self.rewrite(operand));
        let result = match self.rewritten.get(&node) {
            Some(result) => result.clone(),
            None => {
                let result = self.step(&node).unwrap_or(node);
                let result = self.only_value(&result).unwrap_or(result);
                self.rewritten.entry(result.clone()).or_insert(result).clone()
            }
        };
        self.rewritten.insert(term.clone(), result.clone());
        result
    }

    /// How many terms it has rewritten: a measure of work that does not depend on the clock.
    pub fn effort(&self) -> usize {
        self.rewritten.len()
    }

    pub(crate) fn make<const N: usize>(&mut self, op: Op, operands: [&Term; N]) -> Term {
        self.rewrite(&Term::new(op, operands.map(Term::clone)))
    }

    /// Applies the first rule that fits a node whose operands are rewritten.
    fn step(&mut self, node: &Term) -> Option<Term> {
        match (node.op(), node.operands()) {
            (Op::Not, [a]) => Some(self.not(a)),
            (Op::And | Op::Or, operands) => Some(self.connect(node.op(), operands)),
            (Op::Implies, [a, b]) => {
                let unless = self.not(a);
                Some(self.connect(&Op::Or, &[unless, b.clone()]))
            }
            (Op::Ite, [condition, a, b]) => self.conditional(condition, a, b),
            (Op::Equal, [a, b]) => Some(self.equality(a, b)),
            (Op::Less | Op::LessEqual, [a, b]) => {
                let mut difference = self.difference(a, b);
                difference.constant += u8::from(*node.op() == Op::Less);
                Some(self.at_most_zero(difference))
            }
            (Op::Tuple, fields) => Self::tuple_of_own_fields(fields),
            (Op::Field(index), [tuple]) => self.field(*index, tuple),
            (Op::Apply, [function, argument]) => self.read(function, argument),
            (Op::Store, [function, argument, value]) => self.store(function, argument, value),
            (Op::Lambda(_), [body]) => Self::eta(body),
            (Op::Exists(_) | Op::ExistsIn, _) => Some(self.exists_as_for_all(node)),
            (Op::ForAll(_), [body]) => body.is_closed().then(|| body.clone()),
            (Op::ForAllIn, [low, high, body]) => self.bounded_for_all(low, high, body),
            (Op::Table(_), _) | (_, []) => None,
            (op, operands) => self.arithmetic(op, operands),
        }
    }

    fn only_value(&mut self, term: &Term) -> Option<Term> {
        let open = term.sort().is_int() && term.as_int().is_none();
        open.then(|| self.interval(term).as_point().cloned().map(Term::int))?
    }

    /// A place in the order of terms, given at the first request.
    pub(crate) fn rank(&mut self, term: &Term) -> u32 {
        let next = self.ranks.len() as u32;
        *self.ranks.entry(term.clone()).or_insert(next)
    }

    /// The values that a rewritten integer term can have, by the sorts within it.
    pub fn interval(&mut self, term: &Term) -> Interval {
        if let Some(value) = term.as_int() {
            return Interval::point(value.clone());
        }
        if let Some(known) = self.intervals.get(term) {
            return known.clone();
        }
        let interval = self.interval_from_operands(term, false, &mut Self::interval);
        self.intervals.insert(term.clone(), interval.clone());
        interval
    }

    /// The values of a term, given those of its operands. `nonzero` says that a divisor is known not to be zero.
    pub fn interval_from_operands(
        &mut self,
        term: &Term,
        nonzero: bool,
        of: &mut impl FnMut(&mut Self, &Term) -> Interval,
    ) -> Interval {
        match (term.op(), term.operands()) {
            (Op::Int(value), _) => Interval::point(value.clone()),
            (Op::Ite, [_, a, b]) => of(self, a).hull(&of(self, b)),
            (Op::Negate, [a]) => of(self, a).negated(),
            (Op::Abs, [a]) => of(self, a).magnitude(),
            (Op::Add, parts) => parts.iter().fold(Interval::point(Int::ZERO), |sum, part| sum.plus(&of(self, part))),
            (Op::Multiply, [a, b]) if a == b => {
                let magnitude = of(self, a).magnitude();
                Interval::of_operator(&Op::Multiply, &magnitude, &magnitude, false)
            }
            // The interval of a table is that of its listed values.
            (Op::Table(_), [elsewhere, values @ ..]) => {
                let start = self.interval(values.first().unwrap_or(elsewhere));
                values.iter().fold(start, |hull, value| hull.hull(&self.interval(value)))
            }
            (Op::Apply, [table, index]) => {
                let Op::Table(first) = table.op() else { return Interval::of_sort(term.sort()) };
                let (index, listed) = (of(self, index), self.interval(table));
                let inside = index.at_least(first) && index.at_most(&(first + table.operands().len() - 2));
                if inside { listed } else { listed.hull(&of(self, &table.operands()[0])) }
            }
            (op, [a, b]) => Interval::of_operator(op, &of(self, a), &of(self, b), nonzero),
            _ => Interval::of_sort(term.sort()),
        }
    }
}
