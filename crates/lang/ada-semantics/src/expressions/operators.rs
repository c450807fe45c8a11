//! Operators (RM 4.5). The predefined ones are not declared: their operands' types tell which exist.

use probus_ada_syntax::Symbol;
use probus_ada_syntax::ast::{self, ExprKind as Written, Operator};
use probus_base::Span;
use smallvec::{SmallVec, smallvec};

use super::calls::{Actual, Actuals};
use super::overloads::{How, Reading, Types};
use crate::analyzer::{Analyzer, Fail, Res};
use crate::model::*;
use crate::predefined::operator_symbol;
use crate::scopes::{Callable, SpaceId};

/// An operator and its operands, written as such or as a call.
pub struct Operation<'a> {
    pub operator: Operator,
    actuals: Actuals<'a>,
    /// The package named in `P."+" (A, B)`.
    within: Option<SpaceId>,
}

fn is_relational(operator: Operator) -> bool {
    use Operator::*;
    matches!(operator, Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual)
}

impl<'a> Analyzer<'a> {
    pub fn operator_named(&self, symbol: Symbol) -> Option<Operator> {
        Operator::ALL.iter().map(|&(operator, _)| operator).find(|&operator| operator_symbol(operator) == symbol)
    }

    pub(super) fn operation(&mut self, expr: &'a ast::Expr) -> Res<Option<Operation<'a>>> {
        let actual = |value| Actual { name: None, value };
        Ok(match &expr.kind {
            Written::Unary(operator, operand) => {
                Some(Operation { operator: *operator, actuals: smallvec![actual(&**operand)], within: None })
            }
            Written::Binary(operator, left, right) => Some(Operation {
                operator: *operator,
                actuals: smallvec![actual(&**left), actual(&**right)],
                within: None,
            }),
            Written::Apply(name, arguments) => {
                let (symbol, prefix) = match &name.kind {
                    Written::Name(symbol) => (*symbol, None),
                    Written::Selected(prefix, selector) => (selector.symbol, Some(prefix)),
                    _ => return Ok(None),
                };
                let Some(operator) = self.operator_named(symbol) else { return Ok(None) };
                let within = prefix.map(|prefix| self.prefix_space(prefix)).transpose()?.flatten();
                Some(Operation { operator, actuals: self.actuals(arguments)?, within })
            }
            _ => None,
        })
    }

    /// The operands in the order of a predefined operator's formals.
    fn operands(&self, operation: &Operation<'a>) -> SmallVec<[&'a ast::Expr; 2]> {
        let mut operands: SmallVec<_> = operation.actuals.iter().map(|actual| actual.value).collect();
        if operation.actuals[0].name.is_some_and(|name| self.word(name) == "right") {
            operands.reverse();
        }
        operands
    }

    /// Whether a type has a predefined operator with so many operands.
    fn has_operator(&self, ty: TypeId, operator: Operator, arity: usize) -> bool {
        use Operator::*;
        let element = self.element(ty);
        let is_logical = self.is_boolean(ty)
            || matches!(self.view(ty), TypeKind::Modular { .. })
            || element.is_some_and(|element| self.is_boolean(element));
        match (operator, arity) {
            (And | Or | Xor, 2) | (Not, 1) => is_logical,
            (AndThen | OrElse, 2) => self.is_boolean(ty),
            (Equal | NotEqual, 2) => !self.is_limited(ty),
            (Less | LessEqual | Greater | GreaterEqual, 2) => self.is_discrete(element.unwrap_or(ty)),
            (Plus | Minus | Abs, 1) | (Plus | Minus | Multiply | Divide | Mod | Rem | Power, 2) => self.is_integer(ty),
            (Concatenate, 2) => element.is_some(),
            _ => false,
        }
    }

    /// Whether a function has the profile of a predefined operator.
    pub fn is_predefined(&self, operator: Operator, callable: &Callable) -> bool {
        let Some(result) = callable.result.map(|result| self.ty(result)) else { return false };
        let types: Types = callable.formals.iter().map(|formal| self.ty(formal.subtype)).collect();
        match (operator, &types[..]) {
            (_, &[left, right]) if is_relational(operator) => {
                left == right && result == self.boolean() && self.has_operator(left, operator, 2)
            }
            _ if is_relational(operator) || !self.has_operator(result, operator, types.len()) => false,
            (Operator::Power, &[left, right]) => left == result && right == self.integer(),
            (Operator::Concatenate, _) => types.iter().all(|&ty| ty == result || Some(ty) == self.element(result)),
            _ => types.iter().all(|&ty| ty == result),
        }
    }

    pub(super) fn operator_readings(&mut self, operation: &Operation<'a>, span: Span) -> Res<Vec<Reading>> {
        let symbol = operator_symbol(operation.operator);
        let mut candidates =
            operation.within.map_or_else(|| self.lookup(symbol), |space| self.lookup_in(space, symbol));
        // A use clause does not make a function visible where a predefined homograph is directly visible (RM 8.4).
        candidates.retain(|&mut entity| {
            let is_used = operation.within.is_none() && self.spaces[self.entities[entity].space].open.is_none();
            let is_hidden = |callable: &Callable| {
                let mut subtypes = callable.subtypes();
                let owner = if is_relational(operation.operator) { subtypes.next() } else { subtypes.last() };
                self.is_predefined(operation.operator, callable)
                    && owner.is_some_and(|owner| self.spaces[self.types[self.ty(owner)].space].open.is_some())
            };
            !is_used || !self.callable(entity).is_some_and(|callable| is_hidden(callable))
        });
        if let Some(cause) = candidates.iter().find_map(|&entity| self.nodes[self.entities[entity].node].cause.as_ref())
        {
            self.evaluation.doubt = Some(cause.clone());
        }
        let viable = self.viable(&candidates, &operation.actuals, true, false)?;
        for &entity in &viable {
            // It may hide a predefined operator.
            if self.callable(entity).is_some_and(|callable| self.is_wild(callable)) {
                self.use_callable(entity, span)?;
            }
        }
        Ok(self.as_readings(&viable))
    }

    fn is_operator_visible(&self, operation: &Operation, ty: TypeId) -> bool {
        self.has_operator(ty, operation.operator, operation.actuals.len())
            && match operation.within {
                _ if matches!(operation.operator, Operator::AndThen | Operator::OrElse) => true,
                Some(space) => self.types[ty].space == space,
                None => self.are_operators_visible(ty),
            }
    }

    /// The types whose predefined operator accepts the operands and gives `result`.
    pub(super) fn predefined_operands(&mut self, operation: &Operation<'a>, result: TypeId) -> Res<Types> {
        let operands = self.operands(operation);
        if is_relational(operation.operator) {
            let mut types = if result == self.boolean() { self.common_types(&operands)? } else { Types::new() };
            types.retain(|&mut ty| self.is_operator_visible(operation, ty));
            return Ok(types);
        }
        let mut fits = self.is_operator_visible(operation, result);
        for (position, operand) in operands.into_iter().enumerate() {
            fits = fits && {
                let ty = self.operand_type(operation.operator, position, operand, result)?;
                self.fits(operand, ty)?
            };
        }
        Ok(fits.then_some(result).into_iter().collect())
    }

    fn operand_type(&mut self, operator: Operator, position: usize, operand: &'a ast::Expr, ty: TypeId) -> Res<TypeId> {
        Ok(match operator {
            Operator::Power if position == 1 => self.integer(),
            Operator::Concatenate if !self.fits(operand, ty)? => self.element(ty).unwrap_or(ty),
            _ => ty,
        })
    }

    /// The results of predefined operators that the operands suggest.
    pub(super) fn predefined_results(&mut self, operation: &Operation<'a>) -> Res<Types> {
        let operands = self.operands(operation);
        let mut suggested = Types::new();
        for operand in &operands[..if operation.operator == Operator::Power { 1 } else { operands.len() }] {
            suggested.extend(self.types(operand)?);
        }
        if is_relational(operation.operator) {
            suggested = smallvec![self.boolean()];
        }
        let mut results = Types::new();
        for ty in suggested {
            if !results.contains(&ty) && !self.predefined_operands(operation, ty)?.is_empty() {
                results.push(ty);
            }
        }
        Ok(results)
    }

    pub(super) fn resolve_operation(
        &mut self,
        expr: &'a ast::Expr,
        operation: &Operation<'a>,
        result: TypeId,
    ) -> Res<ExprId> {
        let (span, universal) = (expr.span, self.universal());
        let declared: SmallVec<[Reading; 2]> =
            self.readings(expr)?.iter().copied().filter(|reading| reading.ty == result).collect();
        let predefined = self.predefined_operands(operation, result)?;
        let ty = match (&declared[..], &predefined[..]) {
            (_, &[ty]) if ty == universal => ty,
            // It overrides or hides any predefined operator that also fits.
            (&[Reading { how: How::Call(entity), .. }], _) => {
                return self.resolve_call(entity, &operation.actuals, span);
            }
            ([], &[ty]) => ty,
            // GNAT computes with universal operands even where the type's operators are not visible.
            ([], []) if self.is_integer(result) && self.fits(expr, universal)? => result,
            ([], []) => return Err(self.no_operator(expr, operation, Some(result))),
            _ => return Err(self.ambiguous(span)),
        };
        let mut operands = Vec::with_capacity(2);
        for (position, operand) in self.operands(operation).into_iter().enumerate() {
            let ty = self.operand_type(operation.operator, position, operand, ty)?;
            operands.push(self.operand(operand, ty)?);
        }
        // A record's "=" overrides the predefined one even where it is not visible (RM 4.5.2(9.8)).
        if let (Operator::Equal | Operator::NotEqual, Some(callee)) = (operation.operator, self.model[ty].equality) {
            let formals = self.model[callee].formals.clone();
            let arguments =
                operands.iter().zip(formals).map(|(&operand, formal)| self.coerce(operand, self.model[formal].subtype));
            let call = ExprKind::Call(Call { callee, arguments: arguments.collect() });
            let call = self.add_typed(span, result, None, call);
            return if operation.operator == Operator::Equal {
                Ok(call)
            } else {
                self.predefined_operation(Operator::Not, &[call], result, span)
            };
        }
        self.predefined_operation(operation.operator, &operands, result, span)
    }

    /// Reports the innermost reason why no operator applies.
    pub(super) fn no_operator(
        &mut self,
        expr: &'a ast::Expr,
        operation: &Operation<'a>,
        result: Option<TypeId>,
    ) -> Fail {
        let mut explain = || {
            if let Some(result) = result.filter(|_| self.types(expr).is_ok_and(|types| !types.is_empty())) {
                return Err(self.misfit(expr, result));
            }
            let mut described = Vec::new();
            for operand in self.operands(operation) {
                let mut inner = operand;
                while let Written::Parenthesized(next) = &inner.kind {
                    inner = next;
                }
                if let Some(operation) = self.operation(inner)?.filter(|inner| inner.operator != Operator::Concatenate)
                    && self.types(inner)?.is_empty()
                {
                    return Err(self.no_operator(inner, &operation, None));
                }
                described.push(self.describe(operand)?);
            }
            Ok(format!("no visible `{}` takes {}", operation.operator.text(), described.join(" and ")))
        };
        match explain() {
            Ok(message) => self.error(expr.span, message),
            Err(fail) => fail,
        }
    }

    pub(super) fn predefined_operation(
        &mut self,
        operator: Operator,
        operands: &[ExprId],
        result: TypeId,
        span: Span,
    ) -> Res<ExprId> {
        use BinaryOperator as Binary;
        let &[left, right] = operands else {
            let operator = match operator {
                Operator::Plus => UnaryOperator::Plus,
                Operator::Minus => UnaryOperator::Minus,
                Operator::Abs => UnaryOperator::Abs,
                _ => UnaryOperator::Not,
            };
            return Ok(self.add_typed(
                span,
                result,
                self.fold_unary(operator, operands[0]),
                ExprKind::Unary(operator, operands[0]),
            ));
        };
        let short_circuits = self.cx.short_circuits && result == self.boolean();
        let operator = match operator {
            Operator::Concatenate => {
                let operand = |id| if self.type_of(id) == result { Operand::Array(id) } else { Operand::Component(id) };
                return Ok(self.add_typed(span, result, None, ExprKind::Concatenate(operand(left), operand(right))));
            }
            Operator::And if !short_circuits => Binary::And,
            Operator::Or if !short_circuits => Binary::Or,
            Operator::And | Operator::AndThen => Binary::AndThen,
            Operator::Or | Operator::OrElse => Binary::OrElse,
            Operator::Xor => Binary::Xor,
            Operator::Equal => Binary::Equal,
            Operator::NotEqual => Binary::NotEqual,
            Operator::Less => Binary::Less,
            Operator::LessEqual => Binary::LessEqual,
            Operator::Greater => Binary::Greater,
            Operator::GreaterEqual => Binary::GreaterEqual,
            Operator::Plus => Binary::Add,
            Operator::Minus => Binary::Subtract,
            Operator::Multiply => Binary::Multiply,
            Operator::Divide => Binary::Divide,
            Operator::Mod => Binary::Mod,
            Operator::Rem => Binary::Rem,
            Operator::Power => Binary::Power,
            Operator::Abs | Operator::Not => unreachable!("these have one operand"),
        };
        let value = self.fold_binary(operator, left, right, span)?;
        Ok(self.add_typed(span, result, value, ExprKind::Binary(operator, left, right)))
    }
}
