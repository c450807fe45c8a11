//! Operators from integers to integers.

use dashu_int::ops::BitTest;
use probus_base::{Int, limits};
use probus_logic::{Op, Term, arithmetic};

use crate::{Linear, Simplifier};

/// A shift by more stays a shift.
const LONGEST_SHIFT: usize = 1024;

/// The `n` for which the number is `2 ** n`.
pub fn exact_log2(number: &Int) -> Option<usize> {
    number.trailing_zeros().filter(|zeros| *number > Int::ZERO && zeros + 1 == number.bit_len())
}

impl Simplifier {
    pub(crate) fn arithmetic(&mut self, op: &Op, operands: &[Term]) -> Option<Term> {
        match (op, operands) {
            (Op::Add, parts) => {
                let mut sum = Linear::default();
                parts.iter().for_each(|part| self.accumulate(&mut sum, part, &Int::ONE));
                Some(sum.term())
            }
            (Op::Subtract, [a, b]) => Some(self.difference(a, b).term()),
            (Op::Negate, [a]) => Some(self.linear(a).times(&Int::NEG_ONE).term()),
            (Op::Abs, [a]) => self.magnitude_of_known_sign(a),
            (_, [a, b]) => match (op, a.as_int().zip(b.as_int())) {
                (_, Some((a, b))) => arithmetic(op, a, b).ok().map(Term::int),
                (Op::Multiply, _) => self.product(a, b),
                (Op::Min | Op::Max, _) => Some(self.extremum(op, a, b)),
                (Op::TruncatingDivide | Op::TruncatingRemainder, _) => self.truncating_as_flooring(op, a, b),
                (Op::FlooringDivide, _) => self.quotient(a, b),
                (Op::FlooringModulo, _) => self.modulo(a, b),
                (Op::Power, _) => self.small_power(a, b),
                (Op::ShiftLeft | Op::ShiftRight, _) => self.constant_shift(op, a, b),
                _ => Some(self.bitwise(op, a, b)),
            },
            _ => None,
        }
    }

    fn magnitude_of_known_sign(&mut self, a: &Term) -> Option<Term> {
        let interval = self.interval(a);
        if interval.is_natural() {
            return Some(a.clone());
        }
        interval.at_most(&Int::ZERO).then(|| self.make(Op::Negate, [a]))
    }

    /// A number goes last.
    fn commuted<'a>(&mut self, a: &'a Term, b: &'a Term) -> [&'a Term; 2] {
        let in_order = b.as_int().is_some() || (a.as_int().is_none() && self.rank(a) <= self.rank(b));
        if in_order { [a, b] } else { [b, a] }
    }

    /// Takes constant factors out. Sums are not multiplied out, which would widen their intervals.
    fn product(&mut self, a: &Term, b: &Term) -> Option<Term> {
        let [(a, first), (b, second)] = [a, b].map(|side| match (side.op(), side.operands()) {
            (Op::Int(value), _) => (None, value),
            (Op::Multiply, [factor, atom]) => factor.as_int().map_or((Some(side), &ONE), |factor| (Some(atom), factor)),
            _ => (Some(side), &ONE),
        });
        let rest = match a.zip(b) {
            Some((a, b)) => Term::new(Op::Multiply, self.commuted(a, b).map(Term::clone)),
            None => a.or(b)?.clone(),
        };
        let factor = first * second;
        if factor.bit_len() > limits::INTEGER_BITS {
            return None;
        }
        Some(self.linear(&rest).times(&factor).term())
    }

    fn extremum(&mut self, op: &Op, a: &Term, b: &Term) -> Term {
        let difference = self.difference(a, b).interval(|atom| self.interval(atom));
        if difference.is_natural() || difference.at_most(&Int::ZERO) {
            return if difference.is_natural() == (*op == Op::Max) { a } else { b }.clone();
        }
        Term::new(op.clone(), self.commuted(a, b).map(Term::clone))
    }

    fn truncating_as_flooring(&mut self, op: &Op, a: &Term, b: &Term) -> Option<Term> {
        let exact = b.as_int().is_some_and(|divisor| {
            let sum = self.linear(a);
            !divisor.is_zero() && (sum.content() % divisor).is_zero() && (sum.constant % divisor).is_zero()
        });
        let flooring = if *op == Op::TruncatingDivide { Op::FlooringDivide } else { Op::FlooringModulo };
        let agree = exact || (self.interval(a).is_natural() && self.interval(b).is_positive());
        agree.then(|| self.make(flooring, [a, b]))
    }

    /// `(2 * x + y) / 2` is `x + y / 2`, and `x / 2 / 3` is `x / 6`.
    fn quotient(&mut self, a: &Term, b: &Term) -> Option<Term> {
        let divisor = b.as_int().filter(|divisor| !divisor.is_zero())?;
        if let (Op::FlooringDivide, [inner, first]) = (a.op(), a.operands())
            && let Some(first) = first.as_int().filter(|first| **first > Int::ZERO && *divisor > Int::ZERO)
        {
            return Some(self.make(Op::FlooringDivide, [inner, &Term::int(first * divisor)]));
        }
        let mut rest = self.linear(a);
        let mut whole = rest.part(|monomial| (&monomial.factor % divisor).is_zero());
        if whole.monomials.is_empty() {
            return None;
        }
        rest.add(&whole, &Int::NEG_ONE);
        whole.divide_factors(divisor);
        let fraction = self.make(Op::FlooringDivide, [&rest.term(), b]);
        self.accumulate(&mut whole, &fraction, &Int::ONE);
        Some(whole.term())
    }

    fn modulo(&mut self, a: &Term, b: &Term) -> Option<Term> {
        let Some(modulus) = b.as_int().filter(|modulus| **modulus > Int::ZERO) else {
            let (dividend, gap) = (self.interval(a), self.difference(b, a).interval(|atom| self.interval(atom)));
            let unit = b.as_int() == Some(&Int::NEG_ONE);
            return if unit {
                Some(Term::int(0))
            } else {
                (dividend.is_natural() && gap.is_positive()).then(|| a.clone())
            };
        };
        if let Some(window) = self.interval(a).window(modulus) {
            return Some(self.make(Op::Subtract, [a, &Term::int(window * modulus)]));
        }
        let reduced = self.congruent(a, modulus);
        (reduced != *a).then(|| self.make(Op::FlooringModulo, [&reduced, b]))
    }

    /// Drops from a sum what the modulus makes idle: its own multiples, and inner reductions by them.
    fn congruent(&mut self, term: &Term, modulus: &Int) -> Term {
        let (sum, mut reduced) = (self.linear(term), Linear::default());
        for monomial in &sum.monomials {
            let atom = match (monomial.atom.op(), monomial.atom.operands()) {
                (Op::FlooringModulo, [inner, by])
                    if by.as_int().is_some_and(|by| !by.is_zero() && (by % modulus).is_zero()) =>
                {
                    inner
                }
                _ => &monomial.atom,
            };
            self.accumulate(&mut reduced, atom, &(&monomial.factor % modulus));
        }
        reduced.constant = (reduced.constant + sum.constant) % modulus;
        reduced.term()
    }

    fn small_power(&mut self, base: &Term, exponent: &Term) -> Option<Term> {
        let count = u8::try_from(exponent.as_int()?).ok().filter(|count| *count <= 8)?;
        Some((0..count).fold(Term::int(1), |product, _| self.make(Op::Multiply, [&product, base])))
    }

    fn constant_shift(&mut self, op: &Op, a: &Term, count: &Term) -> Option<Term> {
        let count = usize::try_from(count.as_int()?).ok().filter(|count| *count <= LONGEST_SHIFT)?;
        let op = if *op == Op::ShiftLeft { Op::Multiply } else { Op::FlooringDivide };
        Some(self.make(op, [a, &Term::int(Int::ONE << count)]))
    }

    fn bitwise(&mut self, op: &Op, a: &Term, b: &Term) -> Term {
        let [a, b] = self.commuted(a, b);
        if a == b {
            return if *op == Op::BitXor { Term::int(0) } else { a.clone() };
        }
        let rewritten = b.as_int().and_then(|mask| self.mask(op, a, mask));
        rewritten.or_else(|| Self::xor_twice(op, a, b)).unwrap_or_else(|| Term::new(op.clone(), [a.clone(), b.clone()]))
    }

    /// A mask of no bits, of all bits, or of the low bits.
    fn mask(&mut self, op: &Op, a: &Term, mask: &Int) -> Option<Term> {
        let interval = self.interval(a);
        let low_bits = exact_log2(&(mask + 1)).is_some();
        let covers = *mask == Int::NEG_ONE || (low_bits && interval.is_natural() && interval.at_most(mask));
        match op {
            Op::BitAnd if covers => Some(a.clone()),
            Op::BitAnd if low_bits => Some(self.make(Op::FlooringModulo, [a, &Term::int(mask + 1)])),
            Op::BitOr | Op::BitXor if mask.is_zero() => Some(a.clone()),
            Op::BitOr if covers => Some(Term::int(mask.clone())),
            Op::BitXor if covers => Some(self.make(Op::Subtract, [&Term::int(mask.clone()), a])),
            _ => None,
        }
    }

    fn xor_twice(op: &Op, a: &Term, b: &Term) -> Option<Term> {
        [(a, b), (b, a)].into_iter().find_map(|(pair, single)| match (op, pair.op(), pair.operands()) {
            (Op::BitXor, Op::BitXor, [x, y]) if x == single => Some(y.clone()),
            (Op::BitXor, Op::BitXor, [x, y]) if y == single => Some(x.clone()),
            _ => None,
        })
    }
}

static ONE: Int = Int::ONE;
