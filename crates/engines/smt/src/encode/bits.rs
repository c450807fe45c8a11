//! Numbers as bit-vectors.
//!
//! `bits(t, w)` is `t mod 2 ** w`, for any term. Sums, products and bit operators commute with that, so under a
//! modulus they are computed no wider than it. Other operators take their operands at a width that holds them whole,
//! which intervals give. A term with no bounds stays an integer, and is converted where the two kinds meet.

use probus_base::Int;
use probus_logic::{Op, Term, TermMap};
use probus_simplify::{Interval, exact_log2};

use super::{Encoder, Encoding, Format, Text, application};
use crate::path::{Path, Slot, Step, is_read};

const WIDEST: usize = 260;

fn literal(value: &Int, width: usize) -> String {
    format!("(_ bv{} {width})", value & ((Int::ONE << width) - 1))
}

/// The width that holds every member, and whether it has a sign bit.
fn layout(range: &Interval) -> Option<(usize, bool)> {
    let signed = !range.is_natural();
    Some(((range.magnitude_bits()? + usize::from(signed)).max(1), signed)).filter(|(width, _)| *width <= WIDEST)
}

fn resize(text: &str, from: usize, signed: bool, to: usize) -> String {
    match to.checked_sub(from) {
        Some(0) => text.into(),
        Some(more) => format!("((_ {}_extend {more}) {text})", if signed { "sign" } else { "zero" }),
        None => format!("((_ extract {} 0) {text})", to - 1),
    }
}

fn is_division(op: &Op) -> bool {
    matches!(op, Op::TruncatingDivide | Op::TruncatingRemainder | Op::FlooringDivide | Op::FlooringModulo)
}

impl Encoder<'_> {
    /// The values that the term's bit-vector must hold. Known facts narrow only constants, whose ranges are then
    /// asserted, and counts and divisors. A sum that a fact narrowed would wrap around in that very fact, and lose it.
    pub(super) fn span(&mut self, term: &Term) -> Interval {
        if let Some(span) = self.spans.get(term) {
            return span.clone();
        }
        let span = match (term.op(), term.operands()) {
            _ if is_read(term) && Path::of(term).root.as_symbol().is_some() => {
                let is_constant = !Path::of(term).steps.contains(&Step::Apply);
                let narrowed = is_constant && self.encoding == Encoding::Bits;
                Some(if narrowed { self.range(term) } else { Interval::default() })
                    .filter(|range| !range.is_empty())
                    .unwrap_or_default()
                    .meet(&Interval::of_sort(term.sort()))
            }
            (op @ (Op::Power | Op::ShiftLeft | Op::ShiftRight), [a, count]) => {
                Interval::of_operator(op, &self.span(a), &self.range(count), false)
            }
            (op, operands) => {
                let nonzero = is_division(op) && self.is_nonzero(&operands[1]);
                let numbers = operands.iter().filter(|operand| operand.sort().is_int());
                let spans: TermMap<_> = numbers.map(|operand| (operand.clone(), self.span(operand))).collect();
                self.simplifier.interval_from_operands(term, nonzero, &mut |simplifier, operand| {
                    spans.get(operand).cloned().unwrap_or_else(|| simplifier.interval(operand))
                })
            }
        };
        self.spans.insert(term.clone(), span.clone());
        span
    }

    /// The layout that holds all of these terms whole.
    fn common_layout<'t>(&mut self, terms: impl IntoIterator<Item = &'t Term>) -> Option<(usize, bool)> {
        if self.encoding != Encoding::Bits {
            return None;
        }
        layout(&terms.into_iter().map(|term| self.span(term)).reduce(|a, b| a.hull(&b))?)
    }

    /// One format for all the arguments in a slot, so that they meet in one function.
    pub(super) fn argument_format(&mut self, slot: &Slot, argument: &Term) -> Format {
        if self.encoding != Encoding::Bits || !argument.sort().is_int() {
            return Format::Int;
        }
        let format = self.slots.get(slot).copied().unwrap_or_else(|| {
            let layout = self.common_layout(self.arguments.get(slot).into_iter().flatten());
            let format = layout.map_or(Format::Int, |(width, signed)| Format::Bits { width, signed });
            *self.slots.entry(slot.clone()).or_insert(format)
        });
        // An argument that was cut short would make two different reads equal.
        match (format, self.common_layout([argument])) {
            (Format::Bits { width, signed }, Some((own, negative)))
                if (signed || !negative) && own + usize::from(signed && !negative) <= width =>
            {
                format
            }
            _ => Format::Int,
        }
    }

    pub(super) fn compare_bits(&mut self, op: &Op, a: &Term, b: &Term) -> Option<String> {
        let (width, signed) = self.common_layout([a, b])?;
        let name = if *op == Op::Equal { "=" } else { at_most(signed) };
        Some(format!("({name} {} {})", self.bits(a, width), self.bits(b, width)))
    }

    pub(super) fn assert_bits_range(&mut self, text: &str, width: usize, signed: bool, range: &Interval) {
        let Some((low, high)) = range.ends() else { return };
        if high - low + 1 != Int::ONE << width {
            let (order, low, high) = (at_most(signed), literal(low, width), literal(high, width));
            self.assert(&format!("(and ({order} {low} {text}) ({order} {text} {high}))"));
        }
    }

    /// The integer value of a term that is computed as a bit-vector.
    pub(super) fn bits_as_integer(&mut self, term: &Term) -> Option<String> {
        let is_bitwise = matches!(term.op(), Op::BitAnd | Op::BitOr | Op::BitXor | Op::ShiftLeft | Op::ShiftRight);
        let is_wrapped = *term.op() == Op::FlooringModulo && term.operands()[1].as_int().and_then(exact_log2).is_some();
        if !(is_bitwise || is_wrapped || is_read(term)) {
            return None;
        }
        let (width, signed) = self.common_layout([term])?;
        let bits = self.bits(term, width);
        if !signed {
            return Some(format!("(bv2nat {bits})"));
        }
        Some(format!("(- (bv2nat {bits}) (ite (bvslt {bits} (_ bv0 {width})) {} 0))", Int::ONE << width))
    }

    /// The low bits of a closed integer term.
    pub(super) fn bits(&mut self, term: &Term, width: usize) -> Text {
        self.shared(term, Format::Bits { width, signed: false }, |this| {
            let narrows = matches!(term.op(), Op::Add | Op::Multiply | Op::ShiftLeft | Op::Power);
            match (term.as_int(), this.common_layout([term])) {
                (Some(value), _) => literal(value, width),
                // Any other term is computed once, at its own width.
                (_, Some((own, signed))) if own < width || (own > width && !narrows) => {
                    resize(&this.bits(term, own), own, signed, width)
                }
                (_, Some((_, signed))) if is_read(term) => this.read(term, Format::Bits { width, signed }),
                _ => this.bits_operator(term, width).unwrap_or_else(|| {
                    let value =
                        if is_read(term) { this.integer(term).to_string() } else { this.integer_operator(term) };
                    format!("((_ int2bv {width}) {value})")
                }),
            }
        })
    }

    fn bits_operator(&mut self, term: &Term, width: usize) -> Option<String> {
        let mut each = |name| Some(application(name, term.operands().iter().map(|part| self.bits(part, width))));
        match (term.op(), term.operands()) {
            (Op::Add, _) => each("bvadd"),
            (Op::Multiply, _) => each("bvmul"),
            (Op::BitAnd, _) => each("bvand"),
            (Op::BitOr, _) => each("bvor"),
            (Op::BitXor, _) => each("bvxor"),
            (Op::Ite, [condition, a, b]) => {
                Some(format!("(ite {} {} {})", self.formula(condition), self.bits(a, width), self.bits(b, width)))
            }
            (Op::Min | Op::Max, [a, b]) => {
                let ordered = self.comparison(&Op::LessEqual, a, b);
                let [a, b] = if *term.op() == Op::Min { [a, b] } else { [b, a] }.map(|side| self.bits(side, width));
                Some(format!("(ite {ordered} {a} {b})"))
            }
            (Op::Abs, [a]) => {
                let (natural, a) = (self.comparison(&Op::LessEqual, &Term::int(0), a), self.bits(a, width));
                Some(format!("(ite {natural} {a} (bvneg {a}))"))
            }
            (Op::Power, [base, count]) if base.as_int() == Some(&Int::from(2)) => {
                self.shift_bits(term, &Term::int(1), count, width)
            }
            (Op::ShiftLeft | Op::ShiftRight, [a, count]) => self.shift_bits(term, a, count, width),
            (op, [a, b]) if is_division(op) => match (op, b.as_int().and_then(exact_log2)) {
                (Op::FlooringModulo, Some(kept @ 1..)) => {
                    Some(resize(&self.bits(a, kept.min(width)), kept.min(width), false, width))
                }
                (Op::FlooringDivide, Some(dropped)) => {
                    Some(format!("((_ extract {} {dropped}) {})", dropped + width - 1, self.bits(a, dropped + width)))
                }
                _ => self.divide_bits(term, a, b, width),
            },
            _ => None,
        }
    }

    fn shift_bits(&mut self, term: &Term, a: &Term, count: &Term, width: usize) -> Option<String> {
        let (name, own) = match term.op() {
            Op::ShiftRight => {
                self.common_layout([a]).map(|(own, signed)| (if signed { "bvashr" } else { "bvlshr" }, own))?
            }
            _ => ("bvshl", width),
        };
        let wide = self.common_layout([count])?.0.max(own).max(width);
        let shifted =
            resize(&format!("({name} {} {})", self.bits(a, wide), self.bits(count, wide)), wide, false, width);
        if self.range(count).is_natural() {
            return Some(shifted);
        }
        let defined = self.comparison(&Op::LessEqual, &Term::int(0), count);
        Some(format!("(ite {defined} {shifted} {})", self.opaque(term, Format::Bits { width, signed: false })))
    }

    fn divide_bits(&mut self, term: &Term, dividend: &Term, divisor: &Term, width: usize) -> Option<String> {
        let (own, signed) = self.common_layout([dividend, divisor])?;
        // The least number divided by -1 needs one more bit.
        let own = own + usize::from(signed);
        let (a, b) = (self.bits(dividend, own), self.bits(divisor, own));
        let exact = match (term.op(), signed) {
            (Op::TruncatingDivide | Op::FlooringDivide, false) => format!("(bvudiv {a} {b})"),
            (_, false) => format!("(bvurem {a} {b})"),
            (Op::TruncatingDivide, _) => format!("(bvsdiv {a} {b})"),
            (Op::TruncatingRemainder, _) => format!("(bvsrem {a} {b})"),
            (Op::FlooringModulo, _) => format!("(bvsmod {a} {b})"),
            _ => format!(
                "(bvsub (bvsdiv {a} {b}) (ite (= (bvsrem {a} {b}) (bvsmod {a} {b})) (_ bv0 {own}) (_ bv1 {own})))"
            ),
        };
        let exact = resize(&exact, own, signed, width);
        if self.is_nonzero(divisor) {
            return Some(exact);
        }
        Some(format!(
            "(ite (= {b} (_ bv0 {own})) {} {exact})",
            self.opaque(term, Format::Bits { width, signed: false })
        ))
    }
}

fn at_most(signed: bool) -> &'static str {
    if signed { "bvsle" } else { "bvule" }
}
