//! Intervals of integers, and what each operator does to them.

use dashu_int::ops::{Abs, BitTest};
use probus_base::Int;
use probus_logic::{Op, Sort, arithmetic};

/// A longer bound is dropped, so that repeated squaring stays cheap.
const BOUND_BITS: usize = 2048;

/// Both ends are included, and `None` is no end. The default holds every integer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Interval {
    pub low: Option<Int>,
    pub high: Option<Int>,
}

fn both(a: &Option<Int>, b: &Option<Int>, join: impl FnOnce(&Int, &Int) -> Int) -> Option<Int> {
    Some(join(a.as_ref()?, b.as_ref()?)).filter(|bound| bound.bit_len() <= BOUND_BITS)
}

fn either(a: &Option<Int>, b: &Option<Int>, choose: fn(Int, Int) -> Int) -> Option<Int> {
    a.iter().chain(b).cloned().reduce(choose)
}

impl Interval {
    pub fn new(low: Int, high: Int) -> Self {
        Self { low: Some(low), high: Some(high) }
    }

    pub fn point(value: Int) -> Self {
        Self::new(value.clone(), value)
    }

    pub fn from(low: Int) -> Self {
        Self { low: Some(low), high: None }
    }

    pub fn up_to(high: Int) -> Self {
        Self { low: None, high: Some(high) }
    }

    pub fn of_sort(sort: &Sort) -> Self {
        sort.bounds().map_or_else(Self::default, |(low, high)| Self::new(low.clone(), high.clone()))
    }

    pub fn ends(&self) -> Option<(&Int, &Int)> {
        self.low.as_ref().zip(self.high.as_ref())
    }

    pub fn as_point(&self) -> Option<&Int> {
        self.ends().filter(|(low, high)| low == high).map(|(low, _)| low)
    }

    pub fn is_empty(&self) -> bool {
        self.ends().is_some_and(|(low, high)| low > high)
    }

    pub fn at_least(&self, bound: &Int) -> bool {
        self.low.as_ref().is_some_and(|low| low >= bound)
    }

    pub fn at_most(&self, bound: &Int) -> bool {
        self.high.as_ref().is_some_and(|high| high <= bound)
    }

    pub fn is_natural(&self) -> bool {
        self.at_least(&Int::ZERO)
    }

    pub fn is_positive(&self) -> bool {
        self.at_least(&Int::ONE)
    }

    pub fn contains(&self, value: &Int) -> bool {
        self.low.as_ref().is_none_or(|low| low <= value) && self.high.as_ref().is_none_or(|high| value <= high)
    }

    pub fn meet(&self, other: &Self) -> Self {
        Self { low: either(&self.low, &other.low, Int::max), high: either(&self.high, &other.high, Int::min) }
    }

    pub fn hull(&self, other: &Self) -> Self {
        Self {
            low: both(&self.low, &other.low, |a, b| a.min(b).clone()),
            high: both(&self.high, &other.high, |a, b| a.max(b).clone()),
        }
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self { low: both(&self.low, &other.low, |a, b| a + b), high: both(&self.high, &other.high, |a, b| a + b) }
    }

    pub fn negated(&self) -> Self {
        self.scaled(&Int::NEG_ONE)
    }

    pub fn scaled(&self, factor: &Int) -> Self {
        let [low, high] = [&self.low, &self.high].map(|end| end.as_ref().map(|end| end * factor));
        if *factor < Int::ZERO { Self { low: high, high: low } } else { Self { low, high } }
    }

    /// The integers whose multiple by `factor`, which is not zero, lies in this interval.
    pub fn unscaled(&self, factor: &Int) -> Self {
        if *factor < Int::ZERO {
            return self.negated().unscaled(&-factor);
        }
        Self {
            low: self.low.as_ref().map(|low| -floor(&-low, factor)),
            high: self.high.as_ref().map(|high| floor(high, factor)),
        }
    }

    /// The quotient, rounded down, that every member has by this positive number.
    pub fn window(&self, divisor: &Int) -> Option<Int> {
        let (low, high) = self.ends()?;
        Some(floor(low, divisor)).filter(|window| *window == floor(high, divisor))
    }

    /// The number of bits that hold every member in two's complement, less the sign bit.
    pub fn magnitude_bits(&self) -> Option<usize> {
        let bits = |end: &Int| if *end < Int::ZERO { (!end).bit_len() } else { end.bit_len() };
        self.ends().map(|(low, high)| bits(low).max(bits(high)))
    }

    pub fn magnitude(&self) -> Self {
        let low = [self.low.clone(), self.negated().low].into_iter().flatten().fold(Int::ZERO, Int::max);
        Self { low: Some(low), high: both(&self.low, &self.high, |low, high| low.abs().max(high.abs())) }
    }

    /// The values of an operator on two integers. `nonzero` says that the second is known not to be zero.
    pub fn of_operator(op: &Op, a: &Self, b: &Self, nonzero: bool) -> Self {
        match op {
            Op::Add => a.plus(b),
            Op::Subtract => a.plus(&b.negated()),
            Op::Multiply => a.times(b),
            Op::Min => Self { low: a.hull(b).low, high: a.meet(b).high },
            Op::Max => Self { low: a.meet(b).low, high: a.hull(b).high },
            Op::TruncatingDivide | Op::FlooringDivide | Op::TruncatingRemainder | Op::FlooringModulo
                if nonzero || !b.contains(&Int::ZERO) =>
            {
                let divisors = |b: &Self| Some(b.meet(&Self::from(Int::ONE))).filter(|part| !part.is_empty());
                let positive = divisors(b).map(|b| a.divided(op, &b));
                let negative = divisors(&b.negated()).map(|b| a.negated().divided(op, &b));
                let is_quotient = matches!(op, Op::TruncatingDivide | Op::FlooringDivide);
                let negative = negative.map(|result| if is_quotient { result } else { result.negated() });
                positive.into_iter().chain(negative).reduce(|a, b| a.hull(&b)).unwrap_or_default()
            }
            Op::Power if b.is_natural() => a.power(b),
            Op::ShiftLeft if b.is_natural() => a.times(&Self::point(2.into()).power(b)),
            Op::ShiftRight if b.is_natural() => a.divided(&Op::FlooringDivide, &Self::point(2.into()).power(b)),
            Op::BitAnd if a.is_natural() || b.is_natural() => {
                let highs = [a, b].into_iter().filter(|side| side.is_natural()).filter_map(|side| side.high.clone());
                Self { low: Some(Int::ZERO), high: highs.min() }
            }
            Op::BitAnd | Op::BitOr | Op::BitXor => {
                let limit = a.hull(b).magnitude_bits().map(|bits| Int::ONE << bits);
                let high = limit.as_ref().map(|limit| limit - 1);
                if !(a.is_natural() && b.is_natural()) {
                    return Self { low: limit.map(|limit| -limit), high };
                }
                let low = if *op == Op::BitOr { a.meet(b).low } else { Some(Int::ZERO) };
                Self { low, high: either(&high, &a.plus(b).high, Int::min) }
            }
            _ => Self::default(),
        }
    }

    fn times(&self, other: &Self) -> Self {
        let product = |a, b| both(a, b, |a, b| a * b);
        if self.ends().is_some() && other.ends().is_some() {
            let corners = [&self.low, &self.high].map(|a| [&other.low, &other.high].map(|b| product(a, b)));
            let corners = corners.into_iter().flatten().map(|end| Self { low: end.clone(), high: end });
            return corners.reduce(|a, b| a.hull(&b)).unwrap_or_default();
        }
        if let Some(factor) = self.as_point() {
            return other.scaled(factor);
        }
        let signed = |side: &Self| side.is_natural() || side.at_most(&Int::ZERO);
        if !signed(self) || !signed(other) {
            return Self::default();
        }
        let low = both(&self.magnitude().low, &other.magnitude().low, |a, b| a * b).unwrap_or(Int::ZERO);
        if self.is_natural() == other.is_natural() { Self::from(low) } else { Self::up_to(-low) }
    }

    /// A quotient or a remainder by positive divisors.
    fn divided(&self, op: &Op, divisor: &Self) -> Self {
        let largest = divisor.high.as_ref().map(|high| high - 1);
        match op {
            Op::FlooringModulo => match divisor.as_point().and_then(|by| Some(self.window(by)? * by)) {
                Some(start) => self.plus(&Self::point(-start)),
                None if self.is_natural() => {
                    Self { low: Some(Int::ZERO), high: either(&largest, &self.high, Int::min) }
                }
                None => Self { low: Some(Int::ZERO), high: largest },
            },
            Op::TruncatingRemainder => Self { low: largest.as_ref().map(|high| -high), high: largest }
                .meet(&self.hull(&Self::point(Int::ZERO))),
            _ => {
                let quotients = |end: &Option<Int>| {
                    let end = end.as_ref()?;
                    let huge = end.abs() + 1;
                    let by = |by: &Option<Int>| arithmetic(op, end, by.as_ref().unwrap_or(&huge)).ok();
                    by(&divisor.low).zip(by(&divisor.high))
                };
                Self {
                    low: quotients(&self.low).map(|(a, b)| a.min(b)),
                    high: quotients(&self.high).map(|(a, b)| a.max(b)),
                }
            }
        }
    }

    fn power(&self, exponent: &Self) -> Self {
        let raise = |base: Option<Int>, exponent: &Option<Int>| {
            let (base, exponent) = (base?, exponent.as_ref()?);
            let small = base.is_one() || exponent * base.bit_len() <= BOUND_BITS.into();
            small.then(|| arithmetic(&Op::Power, &base, exponent).ok())?
        };
        let high = raise(self.magnitude().high.map(|high| high.max(Int::ONE)), &exponent.high);
        let low = match self {
            _ if self.is_positive() => raise(self.low.clone(), &exponent.low).or(Some(Int::ONE)),
            _ if self.is_natural() || exponent.as_point().is_some_and(|exponent| !exponent.bit(0)) => Some(Int::ZERO),
            _ => high.as_ref().map(|high| -high),
        };
        Self { low, high }
    }
}

/// The quotient, rounded down, by a number that is not zero.
pub(crate) fn floor(dividend: &Int, divisor: &Int) -> Int {
    if divisor.is_one() {
        return dividend.clone();
    }
    arithmetic(&Op::FlooringDivide, dividend, divisor).expect("the divisor is not zero")
}
