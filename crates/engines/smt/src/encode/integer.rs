//! Numbers as the solver's integers. SMT-LIB's `div` and `mod` are Euclidean, so each division is spelled out.
//! Bit operators and powers are exact where a mask or an exponent is small, and otherwise have a few lemmas.

use dashu_int::ops::BitTest;
use probus_base::Int;
use probus_logic::{Op, Term, arithmetic};
use probus_simplify::{Interval, exact_log2};

use super::{Encoder, Format, Function, Text, application, numeral};
use crate::path::is_read;

/// Powers of a number are listed while they have at most this many bits.
const LISTED_BITS: usize = 260;
/// A mask with more runs of ones is left vague.
const MASK_RUNS: usize = 4;
/// Each power is related to this many before it.
const RELATED_POWERS: usize = 6;

impl Encoder<'_> {
    pub(super) fn integer(&mut self, term: &Term) -> Text {
        self.script.has_integers = true;
        self.shared(term, Format::Int, |this| this.bits_as_integer(term).unwrap_or_else(|| this.integer_operator(term)))
    }

    pub(super) fn integer_operator(&mut self, term: &Term) -> String {
        self.script.has_integers = true;
        match (term.op(), term.operands()) {
            (Op::Int(value), _) => numeral(value),
            (Op::Bound(index, _), _) => self.variable(*index).to_string(),
            _ if is_read(term) => self.read(term, Format::Int),
            (Op::Ite, [condition, a, b]) => {
                format!("(ite {} {} {})", self.formula(condition), self.integer(a), self.integer(b))
            }
            (Op::Add, parts) => application("+", parts.iter().map(|part| self.integer(part))),
            (Op::Abs, [a]) => format!("(abs {})", self.integer(a)),
            (op, [left, right]) => {
                let (a, b) = (self.integer(left), self.integer(right));
                match op {
                    Op::Multiply => format!("(* {a} {b})"),
                    Op::Min => format!("(ite (<= {a} {b}) {a} {b})"),
                    Op::Max => format!("(ite (<= {a} {b}) {b} {a})"),
                    Op::TruncatingDivide | Op::TruncatingRemainder | Op::FlooringDivide | Op::FlooringModulo => {
                        self.division(term, a, b)
                    }
                    Op::BitAnd | Op::BitOr | Op::BitXor => self.bitwise(term, &a, &b),
                    Op::ShiftLeft | Op::ShiftRight => self.shift(term, a, b),
                    Op::Power => self.power(term, a, b),
                    _ => self.opaque(term, Format::Int),
                }
            }
            _ => self.opaque(term, Format::Int),
        }
    }

    fn unknown<const N: usize>(&mut self, name: &'static str, arguments: [&Text; N]) -> String {
        self.call(Function::Operator(name), &arguments.map(|text| (text.clone(), Format::Int)), Format::Int)
    }

    fn division(&mut self, term: &Term, a: Text, b: Text) -> String {
        let [dividend, divisor] = [0, 1].map(|at| self.range(&term.operands()[at]));
        let (name, flooring, quotient) = match term.op() {
            Op::TruncatingDivide => ("truncating quotient", false, true),
            Op::TruncatingRemainder => ("remainder", false, false),
            Op::FlooringDivide => ("flooring quotient", true, true),
            _ => ("modulo", true, false),
        };
        let op = if quotient { "div" } else { "mod" };
        let euclidean = if flooring { divisor.is_natural() } else { dividend.is_natural() };
        let text = match (flooring, quotient) {
            (_, false) if euclidean => wrap(&a, &dividend, &divisor).unwrap_or_else(|| format!("(mod {a} {b})")),
            _ if euclidean => format!("(div {a} {b})"),
            (true, true) => format!("(ite (< 0 {b}) (div {a} {b}) (div (- {a}) (- {b})))"),
            (true, false) => format!("(ite (< 0 {b}) (mod {a} {b}) (- (mod (- {a}) (- {b}))))"),
            (false, _) => format!("(ite (<= 0 {a}) ({op} {a} {b}) (- ({op} (- {a}) {b})))"),
        };
        let text = if self.is_nonzero(&term.operands()[1]) {
            text
        } else {
            format!("(ite (= {b} 0) {} {text})", self.unknown(name, [&a]))
        };
        if divisor.as_point().is_some() {
            return text;
        }
        // The solver finds these bounds only by nonlinear reasoning.
        let result = self.name(term, Format::Int, text);
        if quotient {
            self.lemma(term, &format!("(or (= {b} 0) (<= (abs {result}) (abs {a})))"));
            self.lemma(term, &format!("(=> (and (<= 0 {a}) (< 0 {b})) (<= 0 {result}))"));
        } else {
            self.lemma(term, &format!("(=> (and (<= 0 {a}) (< {a} {b})) (= {result} {a}))"));
            self.lemma(term, &format!("(=> (and (< 0 {b}) (<= {b} {a}) (< {a} (* 2 {b}))) (= {result} (- {a} {b})))"));
        }
        result.to_string()
    }

    /// `or` and `xor` follow from `and`: the sum of two numbers counts their common bits twice.
    fn bitwise(&mut self, term: &Term, a: &Text, b: &Text) -> String {
        let (left, right) = (&term.operands()[0], &term.operands()[1]);
        let disjoint = self.lies_below(left, right) || self.lies_below(right, left);
        let exact = if disjoint { Some("0".into()) } else { right.as_int().and_then(|mask| masked(a, mask)) };
        let is_exact = exact.is_some();
        let common = exact.unwrap_or_else(|| self.unknown("and", [a, b]));
        let common = self.name(term, Format::Int, common);
        let text = match term.op() {
            Op::BitAnd => common.to_string(),
            Op::BitOr => format!("(- (+ {a} {b}) {common})"),
            _ => format!("(- (+ {a} {b}) (* 2 {common}))"),
        };
        let result = self.name(term, Format::Int, text);
        self.script.is_vague |= !is_exact;
        if !is_exact && term.is_closed() {
            for side in [a, b] {
                self.assert(&format!("(=> (<= 0 {side}) (and (<= 0 {common}) (<= {common} {side})))"));
            }
            self.assert(&format!("(=> (= {a} {b}) (= {common} {a}))"));
            let range = self.range(term);
            self.assert_range(&result, Format::Int, &range);
        }
        result.to_string()
    }

    /// Whether every bit of `low` is below every bit of `high`.
    fn lies_below(&mut self, low: &Term, high: &Term) -> bool {
        let range = self.range(low);
        range.is_natural() && range.magnitude_bits().is_some_and(|bits| is_multiple(high, bits, &mut 64))
    }

    fn shift(&mut self, term: &Term, a: Text, count: Text) -> String {
        let (op, name) = if *term.op() == Op::ShiftLeft { ("*", "shift left") } else { ("div", "shift right") };
        let counts = self.range(&term.operands()[1]);
        let beyond = |this: &mut Self| {
            let value = this.unknown(name, [&a, &count]);
            let bound = if op == "*" { format!("(<= {a} {value})") } else { format!("(<= 0 {value} {a})") };
            this.lemma(term, &format!("(=> (and (<= 0 {a}) (<= 0 {count})) {bound})"));
            value
        };
        self.cases(&count, &counts, 64, |count| format!("({op} {a} {})", Int::ONE << count), beyond)
    }

    /// A choice by the value of `selector` among the cases from zero to `last`.
    fn cases(
        &mut self,
        selector: &str,
        range: &Interval,
        last: usize,
        case: impl Fn(usize) -> String,
        beyond: impl FnOnce(&mut Self) -> String,
    ) -> String {
        let mut listed: Vec<_> = (0..=last).filter(|value| range.contains(&(*value).into())).collect();
        let is_whole = range.is_natural() && range.at_most(&last.into());
        let otherwise = match listed.pop_if(|_| is_whole) {
            Some(value) => case(value),
            None => {
                self.script.is_vague = true;
                beyond(self)
            }
        };
        let choices: String =
            listed.iter().map(|&value| format!("(ite (= {selector} {value}) {} ", case(value))).collect();
        format!("{choices}{otherwise}{}", ")".repeat(listed.len()))
    }

    fn power(&mut self, term: &Term, base: Text, exponent: Text) -> String {
        let (bases, exponents) = (self.range(&term.operands()[0]), self.range(&term.operands()[1]));
        let known = bases.as_point();
        let last = known.map_or(2, |base| LISTED_BITS / base.bit_len().max(2));
        let case = |count: usize| match known.and_then(|base| arithmetic(&Op::Power, base, &count.into()).ok()) {
            Some(value) => numeral(&value),
            None => format!("(* 1 1{})", format!(" {base}").repeat(count)),
        };
        let beyond = |this: &mut Self| this.unknown("power", [&base, &exponent]);
        let text = self.cases(&exponent, &exponents, last, case, beyond);
        let value = self.name(term, Format::Int, text);
        if !term.is_closed() {
            return value.to_string();
        }
        for (condition, claim) in [
            (format!("(<= 0 {base})"), format!("(<= 0 {value})")),
            (format!("(< 1 {base})"), format!("(< {exponent} {value})")),
            (format!("(= {base} 1)"), format!("(= {value} 1)")),
            (format!("(= {base} (- 1))"), format!("(= {value} (- 1 (* 2 (mod {exponent} 2))))")),
            (format!("(< 0 {exponent})"), format!("(= (= {base} 0) (= {value} 0))")),
            (format!("(and (< 0 {base}) (< {last} {exponent}))"), format!("(<= {} {value})", case(last + 1))),
        ] {
            self.assert(&format!("(=> (and (<= 0 {exponent}) {condition}) {claim})"));
        }
        let this = [base, exponent, value.clone()];
        for other in self.powers.iter().rev().take(RELATED_POWERS).cloned().collect::<Vec<_>>() {
            for ([a, m, small], [b, n, large]) in [(&this, &other), (&other, &this)] {
                self.assert(&format!(
                    "(=> (and (= {a} {b}) (<= 0 {m}) (= (+ {m} 1) {n})) (= {large} (* {a} {small})))"
                ));
                self.assert(&format!("(=> (and (<= 1 {a} {b}) (<= 0 {m} {n})) (<= {small} {large}))"));
            }
        }
        self.powers.push(this);
        value.to_string()
    }
}

/// A remainder as a conditional, if the dividend wraps around at most once.
fn wrap(a: &str, dividend: &Interval, divisor: &Interval) -> Option<String> {
    let modulus = divisor.as_point().filter(|modulus| **modulus > Int::ZERO)?;
    let (low, high) = dividend.ends()?;
    let start = arithmetic(&Op::FlooringDivide, high, modulus).ok()? * modulus;
    let (above, below) = (numeral(&start), numeral(&(&start - modulus)));
    if *low >= start {
        return Some(format!("(- {a} {above})"));
    }
    (*low >= start - modulus).then(|| format!("(- {a} (ite (<= {above} {a}) {above} {below}))"))
}

/// `a and mask`, as a sum over the mask's runs of ones.
fn masked(a: &str, mask: &Int) -> Option<String> {
    if *mask < Int::ZERO {
        return Some(format!("(- {a} {})", masked(a, &!mask)?));
    }
    let (mut rest, mut runs) = (mask.clone(), Vec::new());
    while let Some(start) = rest.trailing_zeros().filter(|_| runs.len() < MASK_RUNS) {
        let (unit, size) = (Int::ONE << start, Int::ONE << (&rest >> start).trailing_ones()?);
        runs.push(format!(" (* {unit} (mod (div {a} {unit}) {size}))"));
        rest -= unit * (size - 1);
    }
    rest.is_zero().then(|| format!("(+ 0 0{})", runs.concat()))
}

/// Whether the term is plainly a multiple of `2 ** bits`.
fn is_multiple(term: &Term, bits: usize, fuel: &mut u32) -> bool {
    let Some(left) = fuel.checked_sub(1) else { return false };
    *fuel = left;
    match (term.op(), term.operands()) {
        (Op::Int(value), _) => value.trailing_zeros().is_none_or(|zeros| zeros >= bits),
        (Op::Multiply | Op::BitAnd, parts) => parts.iter().any(|part| is_multiple(part, bits, fuel)),
        (Op::Add | Op::BitOr | Op::BitXor, parts) => parts.iter().all(|part| is_multiple(part, bits, fuel)),
        (Op::FlooringModulo, [a, by]) => by.as_int().and_then(exact_log2).is_some() && is_multiple(a, bits, fuel),
        _ => false,
    }
}
