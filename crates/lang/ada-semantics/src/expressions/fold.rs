//! Static evaluation, which is exact (RM 4.9).

use probus_ada_syntax::ast;
use probus_base::{Int, Span, limits};

use crate::analyzer::{Analyzer, Res, unsupported};
use crate::model::*;

/// A check that a static expression fails.
pub struct Failure {
    pub span: Span,
    pub message: String,
    /// It lies outside the base range, which is illegal except in part of a larger static expression. Any other
    /// failure leaves the expression unfolded, so that its check is reported as in running code, as GNATprove does.
    pub is_overflow: bool,
}

fn floor_mod(left: &Int, right: &Int) -> Int {
    let remainder = left % right;
    if !remainder.is_zero() && (remainder < Int::ZERO) != (*right < Int::ZERO) { remainder + right } else { remainder }
}

/// `None` if the result is too large.
fn power(base: &Int, exponent: &Int, modulus: Option<&Int>) -> Option<Int> {
    let reduce = |value: Int| match modulus {
        Some(modulus) => Some(floor_mod(&value, modulus)),
        None => is_computable(&value).then_some(value),
    };
    let exponent = u128::try_from(exponent).ok()?;
    (0..u128::BITS - exponent.leading_zeros()).rev().try_fold(reduce(Int::ONE)?, |result, bit| {
        let square = reduce(&result * &result)?;
        if exponent >> bit & 1 == 1 { reduce(square * base) } else { Some(square) }
    })
}

fn is_computable(value: &Int) -> bool {
    std::mem::size_of_val(value.as_sign_words().1) * 8 <= limits::INTEGER_BITS
}

impl<'a> Analyzer<'a> {
    fn fail_static(&mut self, span: Span, message: String) -> Option<Int> {
        self.evaluation.failures.push(Failure { span, message, is_overflow: false });
        None
    }

    fn failure_in(&self, id: ExprId) -> Option<&Failure> {
        self.evaluation
            .failures
            .iter()
            .find(|failure| !failure.is_overflow && self.model[id].span.contains(failure.span))
    }

    /// Excuses the failures in an expression that is statically unevaluated. Tells whether it counts as static.
    pub(super) fn excuse(&mut self, id: ExprId) -> bool {
        let is_static =
            self.model[id].value.is_some() || (self.failure_in(id).is_some() && !self.is_surely_dynamic(id));
        let span = self.model[id].span;
        self.evaluation.failures.retain(|failure| !span.contains(failure.span));
        is_static
    }

    fn excuse_overflow(&mut self, span: Span) {
        self.evaluation.failures.retain(|failure| !(failure.is_overflow && span.contains(failure.span)));
    }

    pub(super) fn check_static(&mut self, id: ExprId) {
        let (span, ty) = (self.model[id].span, self.type_of(id));
        let Some(value) = &self.model[id].value else { return };
        let is_outside = self.model.base_range(ty).is_some_and(|(low, high)| *value < low || *value > high);
        self.excuse_overflow(span);
        if is_outside {
            let message =
                format!("the static value {} is outside the range of type `{}`", self.quote(span), self.model[ty].name);
            self.evaluation.failures.push(Failure { span, message, is_overflow: true });
        }
    }

    /// The static value of a conversion or qualification.
    pub(super) fn fold_within(&mut self, operand: ExprId, subtype: SubtypeId, span: Span) -> Option<Int> {
        let (value, (low, high)) = (self.model[operand].value.clone()?, self.model.static_bounds(subtype)?);
        if value < low || value > high {
            return self.fail_static(span, format!("the static value of {} is out of range", self.quote(span)));
        }
        Some(value)
    }

    fn modulus(&self, id: ExprId) -> Option<&Int> {
        match self.model.kind(self.model[id].subtype) {
            TypeKind::Modular { modulus } => Some(modulus),
            _ => None,
        }
    }

    /// Reduces a result to the type of `operand`, if that is modular.
    pub(super) fn wrap(&self, value: Int, operand: ExprId) -> Int {
        self.modulus(operand).map_or(value.clone(), |modulus| floor_mod(&value, modulus))
    }

    pub(super) fn fold_unary(&self, operator: UnaryOperator, operand: ExprId) -> Option<Int> {
        let value = self.model[operand].value.as_ref()?;
        let result = match operator {
            UnaryOperator::Plus => value.clone(),
            UnaryOperator::Minus => -value,
            UnaryOperator::Abs => value.clone().max(-value),
            UnaryOperator::Not => self.modulus(operand).map_or(Int::ONE, |modulus| modulus - 1) - value,
        };
        Some(self.wrap(result, operand))
    }

    pub(super) fn fold_binary(
        &mut self,
        operator: BinaryOperator,
        left: ExprId,
        right: ExprId,
        span: Span,
    ) -> Res<Option<Int>> {
        use BinaryOperator::*;
        let Some(a) = self.model[left].value.clone() else { return Ok(None) };
        if (operator == AndThen && a.is_zero()) || (operator == OrElse && !a.is_zero()) {
            return Ok(self.excuse(right).then_some(a));
        }
        let Some(b) = self.model[right].value.clone() else { return Ok(None) };
        let result = match operator {
            Equal => return Ok(Some((a == b).into())),
            NotEqual => return Ok(Some((a != b).into())),
            Less => return Ok(Some((a < b).into())),
            LessEqual => return Ok(Some((a <= b).into())),
            Greater => return Ok(Some((a > b).into())),
            GreaterEqual => return Ok(Some((a >= b).into())),
            And | AndThen => Some(a & b),
            Or | OrElse => Some(a | b),
            Xor => Some(a ^ b),
            Add => Some(a + b),
            Subtract => Some(a - b),
            Multiply => Some(a * b),
            Divide | Mod | Rem if b.is_zero() => {
                return Ok(self.fail_static(span, "this static expression divides by zero".into()));
            }
            Divide => Some(a / b),
            Mod => Some(floor_mod(&a, &b)),
            Rem => Some(a % b),
            Power if b < Int::ZERO => return Ok(self.fail_static(span, "this static exponent is negative".into())),
            Power => power(&a, &b, self.modulus(left)),
        };
        match result.filter(is_computable) {
            Some(result) => Ok(Some(self.wrap(result, left))),
            None => Err(self.illegal(span, format!("this static value needs more than {} bits", limits::INTEGER_BITS))),
        }
    }

    /// GNAT treats a shift of static operands as static.
    pub(super) fn fold_shift(&self, operator: Shift, value: ExprId, amount: ExprId, bits: u32) -> Option<Int> {
        let modulus = self.modulus(value)?;
        let known = self.model[value].value.as_ref().filter(|known| **known >= Int::ZERO && *known < modulus)?;
        let amount =
            i32::try_from(self.model[amount].value.as_ref()?).ok().and_then(|amount| usize::try_from(amount).ok())?;
        let bits = bits as usize;
        let rotate_left = |amount: usize| known << amount | known >> (bits - amount);
        let result = match operator {
            Shift::Left => known << amount.min(bits),
            Shift::RightArithmetic if known * 2 >= *modulus => (known - modulus) >> amount.min(bits),
            Shift::Right | Shift::RightArithmetic => known >> amount.min(bits),
            Shift::RotateLeft => rotate_left(amount % bits),
            Shift::RotateRight => rotate_left(bits - amount % bits),
        };
        Some(floor_mod(&result, modulus))
    }

    /// The value of an expression that has to be static.
    pub fn static_value(&mut self, id: ExprId) -> Res<Int> {
        let span = self.model[id].span;
        if let Some(failure) = self.failure_in(id) {
            return Err(self.illegal(failure.span, failure.message.clone()));
        }
        match self.model[id].value.clone() {
            Some(value) => Ok(value),
            None if self.is_surely_dynamic(id) => Err(self.error(span, format!("{} must be static", self.quote(span)))),
            None => Err(unsupported(span, "a value that is not known to be static")),
        }
    }

    fn is_surely_dynamic(&self, id: ExprId) -> bool {
        match self.model[id].kind {
            ExprKind::Object(object) => match (self.model[object].kind, self.model[object].initial) {
                (ObjectKind::Constant, Some(inner)) | (ObjectKind::Renaming(inner), _) => self.is_surely_dynamic(inner),
                _ => true,
            },
            ExprKind::Call(_) | ExprKind::Field(..) | ExprKind::Index(..) => true,
            ExprKind::Unary(_, operand) | ExprKind::Convert(operand) | ExprKind::Qualify(operand) => {
                self.is_surely_dynamic(operand)
            }
            ExprKind::Binary(_, left, right) => {
                self.is_discrete(self.type_of(left)) && (self.is_surely_dynamic(left) || self.is_surely_dynamic(right))
            }
            _ => false,
        }
    }

    /// A static expression of any integer type.
    pub fn static_integer(&mut self, expr: &'a ast::Expr) -> Res<Int> {
        let id = self.integer_expression(expr)?;
        self.excuse_overflow(expr.span);
        self.static_value(id)
    }

    /// The lower bound and characters of a static string to which no index constraint applies.
    pub fn static_string(&self, id: ExprId) -> Option<(Int, Vec<u32>)> {
        let TypeKind::Array(array) = self.model.kind(self.model[id].subtype) else { return None };
        let first = self.model.static_bounds(array.indexes[0])?.0;
        let operand = |operand: Operand| match operand {
            Operand::Array(id) => self.static_string(id),
            Operand::Component(id) => Some((first.clone(), vec![u32::try_from(self.model[id].value.as_ref()?).ok()?])),
        };
        match &self.model[id].kind {
            ExprKind::String { characters, constraint: Applicable::None } => Some((first, characters.clone())),
            ExprKind::Object(object) => self.static_strings.get(object).cloned(),
            ExprKind::Concatenate(left, right)
                if !array.is_constrained && self.is_character(self.ty(array.component)) =>
            {
                let (mut left, right) = (operand(*left)?, operand(*right)?);
                if left.1.is_empty() {
                    return Some(right);
                }
                left.1.extend(right.1);
                Some(left).filter(|(_, characters)| characters.len() <= limits::INTEGER_BITS)
            }
            _ => None,
        }
    }
}
