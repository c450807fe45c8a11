//! Sums of multiples of atoms: the normal form of integer terms. An atom is any term that is not such a sum.

use std::sync::Arc;

use dashu_int::ops::Gcd;
use probus_base::Int;
use probus_logic::{Op, Term};

use crate::{Interval, Simplifier};

/// A longer sum counts as an atom, so that adding one term at a time stays linear.
const LONGEST_SUM: usize = 20;

#[derive(Clone, Debug)]
pub struct Monomial {
    rank: u32,
    pub atom: Term,
    /// Never zero.
    pub factor: Int,
}

/// Its atoms differ, and stand in the order in which the simplifier first met them.
#[derive(Clone, Debug, Default)]
pub struct Linear {
    pub monomials: Vec<Monomial>,
    pub constant: Int,
}

/// A term, or the difference of the sides of a comparison, as `scale * body + offset`.
/// All multiples of one sum have the same body, so one bound on it serves them all.
#[derive(Debug)]
pub(crate) struct Shape {
    pub body: Term,
    /// The body's sum. It has no constant and no common factor, and begins with a positive monomial.
    pub sum: Linear,
    pub scale: Int,
    pub offset: Int,
}

impl Linear {
    pub fn constant(constant: Int) -> Self {
        Self { monomials: Vec::new(), constant }
    }

    /// Adds a multiple of another sum.
    pub fn add(&mut self, other: &Linear, factor: &Int) {
        self.constant += &other.constant * factor;
        for monomial in &other.monomials {
            self.add_monomial(Monomial { factor: &monomial.factor * factor, ..monomial.clone() });
        }
    }

    fn add_monomial(&mut self, monomial: Monomial) {
        match self.monomials.binary_search_by_key(&monomial.rank, |known| known.rank) {
            Ok(at) => {
                self.monomials[at].factor += monomial.factor;
                if self.monomials[at].factor.is_zero() {
                    self.monomials.remove(at);
                }
            }
            Err(at) if !monomial.factor.is_zero() => self.monomials.insert(at, monomial),
            Err(_) => {}
        }
    }

    /// The greatest common divisor of the factors, or one if there is none.
    pub(crate) fn content(&self) -> Int {
        let Some(first) = self.monomials.first() else { return Int::ONE };
        self.monomials.iter().fold(first.factor.clone(), |common, monomial| common.gcd(&monomial.factor).into())
    }

    /// The content, with the sign of the first monomial.
    pub(crate) fn signed_content(&self) -> Int {
        let negative = self.monomials.first().is_some_and(|first| first.factor < Int::ZERO);
        if negative { -self.content() } else { self.content() }
    }

    pub(crate) fn divide_factors(&mut self, divisor: &Int) {
        self.monomials.iter_mut().for_each(|monomial| monomial.factor /= divisor);
    }

    /// The monomials for which `keep` is true, without the constant.
    pub fn part(&self, keep: impl Fn(&Monomial) -> bool) -> Linear {
        Linear {
            monomials: self.monomials.iter().filter(|monomial| keep(monomial)).cloned().collect(),
            constant: Int::ZERO,
        }
    }

    pub fn times(&self, factor: &Int) -> Linear {
        let mut product = Linear::default();
        product.add(self, factor);
        product
    }

    pub(crate) fn interval(&self, mut of_atom: impl FnMut(&Term) -> Interval) -> Interval {
        let start = Interval::point(self.constant.clone());
        self.monomials.iter().fold(start, |sum, monomial| sum.plus(&of_atom(&monomial.atom).scaled(&monomial.factor)))
    }

    pub fn term(&self) -> Term {
        let product = |Monomial { atom, factor, .. }: &Monomial| {
            if factor.is_one() { atom.clone() } else { Term::int(factor.clone()).times(atom) }
        };
        match &self.monomials[..] {
            [] => Term::int(self.constant.clone()),
            [only] if self.constant.is_zero() => product(only),
            monomials => {
                let constant = (!self.constant.is_zero()).then(|| Term::int(self.constant.clone()));
                Term::new(Op::Add, monomials.iter().map(product).chain(constant))
            }
        }
    }
}

impl Shape {
    /// The values of the whole, from those of the body.
    pub fn outward(&self, body: &Interval) -> Interval {
        body.scaled(&self.scale).plus(&Interval::point(self.offset.clone()))
    }

    /// The values of the body, from those of the whole.
    pub fn inward(&self, whole: &Interval) -> Interval {
        whole.plus(&Interval::point(-&self.offset)).unscaled(&self.scale)
    }
}

/// Whether a rewritten integer term is neither a number nor an atom.
pub(crate) fn is_sum(term: &Term) -> bool {
    match (term.op(), term.operands()) {
        (Op::Add, operands) => operands.len() <= LONGEST_SUM,
        (Op::Multiply, [factor, _]) => factor.as_int().is_some(),
        _ => false,
    }
}

impl Simplifier {
    /// A rewritten integer term as a sum.
    pub fn linear(&mut self, term: &Term) -> Linear {
        let mut sum = Linear::default();
        self.accumulate(&mut sum, term, &Int::ONE);
        sum
    }

    pub fn difference(&mut self, left: &Term, right: &Term) -> Linear {
        let mut sum = self.linear(left);
        self.accumulate(&mut sum, right, &Int::NEG_ONE);
        sum
    }

    pub(crate) fn accumulate(&mut self, sum: &mut Linear, term: &Term, factor: &Int) {
        match (term.op(), term.operands()) {
            (Op::Int(value), _) => sum.constant += value * factor,
            (Op::Multiply, [left, right]) if is_sum(term) => {
                self.accumulate(sum, right, &(factor * left.as_int().unwrap_or(&Int::ONE)));
            }
            (Op::Add, operands) if is_sum(term) => operands.iter().for_each(|part| self.accumulate(sum, part, factor)),
            _ => sum.add_monomial(Monomial { rank: self.rank(term), atom: term.clone(), factor: factor.clone() }),
        }
    }

    pub(crate) fn shape(&mut self, term: &Term) -> Arc<Shape> {
        if let Some(shape) = self.shapes.get(term) {
            return shape.clone();
        }
        let mut sum = match term.operands() {
            [left, right] if term.sort().is_bool() => self.difference(left, right),
            _ => self.linear(term),
        };
        let (scale, offset) = (sum.signed_content(), std::mem::take(&mut sum.constant));
        sum.divide_factors(&scale);
        let shape = Arc::new(Shape { body: sum.term(), sum, scale, offset });
        self.shapes.insert(term.clone(), shape.clone());
        shape
    }
}
