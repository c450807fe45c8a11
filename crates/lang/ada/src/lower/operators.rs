//! The predefined operators on scalars (RM 4.5), and the intrinsic shifts.

use probus_ada_semantics::model::{BinaryOperator, ExprId, Shift, SubtypeId, TypeKind, UnaryOperator};
use probus_base::{Int, Span};
use probus_logic::{Op, Term};
use probus_program::Property;

use super::names::Operand;
use super::old::Determinant;
use super::{Lowering, terms};

fn apply(op: Op, a: &Term, b: &Term) -> Term {
    Term::new(op, [a.clone(), b.clone()])
}

pub fn logical(operator: BinaryOperator, a: &Term, b: &Term) -> Term {
    match operator {
        BinaryOperator::And => a.and(b),
        BinaryOperator::Or => a.or(b),
        _ => a.equals(b).not(),
    }
}

impl Lowering<'_> {
    pub(super) fn modulus(&self, subtype: SubtypeId) -> Option<Int> {
        if let TypeKind::Modular { modulus } = self.model.kind(subtype) { Some(modulus.clone()) } else { None }
    }

    /// The result of arithmetic: reduced in a modular type, and otherwise checked against the base range.
    pub(super) fn arithmetic_result(&mut self, span: Span, subtype: SubtypeId, exact: Term) -> Term {
        if let Some(modulus) = self.modulus(subtype) {
            return self.share(span, exact.modulo(&Term::int(modulus)));
        }
        let (ty, exact) = (self.model[subtype].ty, self.share(span, exact));
        let name = format!("the base range of {}", self.model[ty].name);
        self.check_number(span, Property::Overflow, &exact, &terms::constant(self.base_range(ty)), name);
        exact
    }

    pub(super) fn unary(&mut self, span: Span, operator: UnaryOperator, id: ExprId) -> Operand {
        let (operand, subtype) = (self.operand(id), self.model[id].subtype);
        let value = operand.term.clone();
        match (operator, self.modulus(subtype)) {
            (UnaryOperator::Plus, _) | (UnaryOperator::Abs, Some(_)) => value,
            (UnaryOperator::Minus, _) => self.arithmetic_result(span, subtype, Term::new(Op::Negate, [value])),
            (UnaryOperator::Abs, None) => self.arithmetic_result(span, subtype, Term::new(Op::Abs, [value])),
            (UnaryOperator::Not, Some(modulus)) => Term::int(modulus - 1).minus(&value),
            (UnaryOperator::Not, None) if operand.bounds.is_empty() => value.not(),
            (UnaryOperator::Not, None) => {
                return self.elementwise(span, subtype, &operand.bounds, |index| value.apply(index).not());
            }
        }
        .into()
    }

    pub(super) fn binary(&mut self, span: Span, operator: BinaryOperator, left: ExprId, right: ExprId) -> Operand {
        use BinaryOperator::*;
        let (a, subtype) = (self.operand(left), self.model[left].subtype);
        if matches!(operator, AndThen | OrElse) {
            let right = |this: &mut Self| {
                this.determined_by(Determinant::test(left, operator == AndThen), |this| this.value(right))
            };
            return self.short_circuit(span, operator == OrElse, a.term, right).into();
        }
        let b = if operator == Power { self.value_in(right, self.model.standard.natural) } else { self.operand(right) };
        match operator {
            Equal => self.equality(span, subtype, &a, &b),
            NotEqual => self.equality(span, subtype, &a, &b).not(),
            Less => self.less(span, &a, &b),
            Greater => self.less(span, &b, &a),
            LessEqual => self.less(span, &b, &a).not(),
            GreaterEqual => self.less(span, &a, &b).not(),
            And | Or | Xor if !a.bounds.is_empty() => {
                let b = self.fit(span, b, &a.bounds).term;
                let element = |index: &Term| logical(operator, &a.term.apply(index), &b.apply(index));
                return self.elementwise(span, subtype, &a.bounds, element);
            }
            And | Or | Xor if a.term.sort().is_bool() => logical(operator, &a.term, &b.term),
            _ => self.arithmetic(span, operator, subtype, &a.term, &b.term),
        }
        .into()
    }

    fn less(&mut self, span: Span, a: &Operand, b: &Operand) -> Term {
        if a.bounds.is_empty() {
            terms::position(&a.term).less(&terms::position(&b.term))
        } else {
            self.precedes(span, a, b)
        }
    }

    fn arithmetic(&mut self, span: Span, operator: BinaryOperator, subtype: SubtypeId, a: &Term, b: &Term) -> Term {
        let op = match operator {
            BinaryOperator::Add => Op::Add,
            BinaryOperator::Subtract => Op::Subtract,
            BinaryOperator::Multiply => Op::Multiply,
            BinaryOperator::Power => Op::Power,
            BinaryOperator::Divide => Op::TruncatingDivide,
            BinaryOperator::Rem => Op::TruncatingRemainder,
            BinaryOperator::Mod => Op::FlooringModulo,
            BinaryOperator::And => Op::BitAnd,
            BinaryOperator::Or => Op::BitOr,
            BinaryOperator::Xor => Op::BitXor,
            _ => unreachable!("{operator:?} is not arithmetic"),
        };
        if matches!(op, Op::TruncatingDivide | Op::TruncatingRemainder | Op::FlooringModulo) {
            self.check(span, Property::Division, terms::not(&terms::equal(b, &Term::int(0))));
        }
        let modulus = self.modulus(subtype);
        let stays_in_range = match op {
            Op::TruncatingRemainder | Op::FlooringModulo | Op::BitAnd => true,
            Op::TruncatingDivide => modulus.is_some() || b.as_int().is_some_and(|divisor| *divisor != Int::NEG_ONE),
            Op::BitOr | Op::BitXor => modulus.is_some_and(|modulus| (&modulus & (&modulus - 1)) == Int::ZERO),
            _ => false,
        };
        let exact = apply(op, a, b);
        if stays_in_range { self.share(span, exact) } else { self.arithmetic_result(span, subtype, exact) }
    }

    /// A signed value is shifted as its two's complement.
    pub(super) fn shift(&mut self, span: Span, operator: Shift, value: ExprId, amount: ExprId, bits: u32) -> Term {
        let is_signed = self.modulus(self.model[value].subtype).is_none();
        let (value, amount) = (self.value(value), self.value_in(amount, self.model.standard.natural).term);
        let (width, modulus) = (Term::int(bits), Term::int(Int::ONE << bits as usize));
        let half = Term::int(Int::ONE << (bits as usize - 1));
        let signed = |value: &Term| value.plus(&half).modulo(&modulus).minus(&half);
        let word = if is_signed { value.modulo(&modulus) } else { value };
        let left = |count: &Term| apply(Op::ShiftLeft, &word, count).modulo(&modulus);
        let right = |count: &Term| apply(Op::ShiftRight, &word, count);
        let (count, turn) = (amount.min(&width), amount.modulo(&width));
        let result = match operator {
            Shift::Left => left(&count),
            Shift::Right => right(&count),
            Shift::RightArithmetic => apply(Op::ShiftRight, &signed(&word), &count).modulo(&modulus),
            Shift::RotateLeft => apply(Op::BitOr, &left(&turn), &right(&width.minus(&turn))),
            Shift::RotateRight => apply(Op::BitOr, &right(&turn), &left(&width.minus(&turn))),
        };
        self.share(span, if is_signed { signed(&result) } else { result })
    }
}
