//! Calls: matching actuals to formals, choosing among overloads, and reaching the real callee (RM 6.4).

use std::rc::Rc;

use probus_ada_syntax::ast::{self, Association, ExprKind as Written, Ident};
use probus_base::Span;
use smallvec::{SmallVec, smallvec};

use super::Expected;
use super::overloads::{How, Reading};
use crate::analyzer::{Analyzer, Fail, Res, unsupported};
use crate::model::*;
use crate::scopes::{Action, Callable, Entities, EntityId, Origin};

#[derive(Clone, Copy)]
pub struct Actual<'a> {
    pub name: Option<Ident>,
    pub value: &'a ast::Expr,
}

pub type Actuals<'a> = SmallVec<[Actual<'a>; 2]>;

/// The actual of each formal, or `None` for its default.
type Slots<'a> = SmallVec<[Option<&'a ast::Expr>; 4]>;

enum Misfit {
    Extra(Span),
    Unknown(Ident),
    Repeated(Ident),
    Missing(usize),
}

fn associate<'a>(callable: &Callable, actuals: &[Actual<'a>]) -> Result<Slots<'a>, Misfit> {
    let mut slots: Slots = smallvec![None; callable.formals.len()];
    for (position, actual) in actuals.iter().enumerate() {
        let position = match actual.name {
            Some(name) => {
                callable.formals.iter().position(|formal| formal.symbol == name.symbol).ok_or(Misfit::Unknown(name))?
            }
            None => position,
        };
        let earlier = slots.get_mut(position).ok_or(Misfit::Extra(actual.value.span))?.replace(actual.value);
        if let (Some(_), Some(name)) = (earlier, actual.name) {
            return Err(Misfit::Repeated(name));
        }
    }
    match slots.iter().zip(&callable.formals).position(|(slot, formal)| slot.is_none() && !formal.has_default) {
        Some(position) => Err(Misfit::Missing(position)),
        None => Ok(slots),
    }
}

impl<'a> Analyzer<'a> {
    pub(super) fn actuals(&mut self, arguments: &'a [Association]) -> Res<Actuals<'a>> {
        let mut actuals = Actuals::new();
        for argument in arguments {
            let name = argument.name();
            if name.is_none() && (!argument.is_positional() || actuals.last().is_some_and(|last| last.name.is_some())) {
                return Err(self.illegal(argument.span, "expected `Formal => Value` here"));
            }
            actuals.push(Actual { name, value: &argument.value });
        }
        Ok(actuals)
    }

    /// The candidates that accept these actuals. With `trusts_sole`, the types of the actuals are not tried on a
    /// lone candidate: the second pass does that, with better messages.
    pub(super) fn viable(
        &mut self,
        candidates: &[EntityId],
        actuals: &[Actual<'a>],
        is_function: bool,
        trusts_sole: bool,
    ) -> Res<Entities> {
        let mut viable = Entities::new();
        for &entity in candidates {
            let Some(callable) = self.callable(entity).cloned() else { continue };
            let mut fits = callable.action == Action::Instance;
            if let Ok(slots) = associate(&callable, actuals)
                && callable.result.is_some() == is_function
            {
                fits = true;
                for (actual, formal) in slots.into_iter().zip(&callable.formals) {
                    if let Some(actual) =
                        actual.filter(|_| !(trusts_sole && candidates.len() == 1) && formal.subtype != self.unknown)
                    {
                        fits = fits && self.fits(actual, self.ty(formal.subtype))?;
                    }
                }
            }
            viable.extend(fits.then_some(entity));
        }
        Ok(viable)
    }

    /// Drops the candidates whose profile is unknown, which in a legal program is right if another one fits and
    /// cannot be hidden by them.
    fn without_wild(&mut self, mut viable: Entities, span: Span) -> Res<Entities> {
        let is_wild = |this: &Self, entity| this.callable(entity).is_some_and(|callable| this.is_wild(callable));
        let wild: Entities = viable.iter().copied().filter(|&entity| is_wild(self, entity)).collect();
        viable.retain(|entity| !wild.contains(entity));
        for wild in wild {
            let is_beside = |&entity: &EntityId| {
                self.entities[entity].space == self.entities[wild].space
                    && self.callable(entity).is_some_and(|callable| callable.origin != Origin::Implicit)
            };
            if viable.is_empty() || !viable.iter().all(is_beside) {
                self.use_callable(wild, span)?;
            }
        }
        Ok(viable)
    }

    pub(super) fn as_readings(&self, functions: &[EntityId]) -> Vec<Reading> {
        let reading =
            |&entity: &EntityId| Some(Reading { ty: self.ty(self.callable(entity)?.result?), how: How::Call(entity) });
        functions.iter().filter_map(reading).collect()
    }

    pub(super) fn call_readings(
        &mut self,
        candidates: &[EntityId],
        actuals: &[Actual<'a>],
        span: Span,
        trusts_sole: bool,
    ) -> Res<Vec<Reading>> {
        let mut viable = self.viable(candidates, actuals, true, trusts_sole)?;
        if trusts_sole || !actuals.is_empty() {
            viable = self.without_wild(viable, span)?;
        }
        if let ([sole], true) = (&viable[..], trusts_sole) {
            self.uses(self.entities[*sole].node, span)?;
        }
        Ok(self.as_readings(&viable))
    }

    /// Reports why no candidate accepts the actuals.
    pub(super) fn no_call(
        &mut self,
        name: &ast::Expr,
        candidates: &[EntityId],
        actuals: &[Actual<'a>],
        is_function: bool,
    ) -> Fail {
        let (quoted, kind) = (self.quote(name.span), if is_function { "function" } else { "procedure" });
        let callables = candidates.iter().filter_map(|&entity| self.callable(entity));
        let mut of_kind = callables.filter(|callable| callable.result.is_some() == is_function);
        let (span, message) = match (of_kind.next(), of_kind.next()) {
            (None, _) => (name.span, format!("{quoted} is not a {kind}")),
            (Some(sole), None) => match associate(sole, actuals) {
                Ok(_) => (name.span, format!("{quoted} does not take arguments of these types")),
                Err(Misfit::Extra(span)) => (span, format!("too many arguments for {quoted}")),
                Err(Misfit::Unknown(formal)) => {
                    (formal.span, format!("{quoted} has no parameter {}", self.quote(formal.span)))
                }
                Err(Misfit::Repeated(formal)) => {
                    (formal.span, format!("{} already has an argument", self.quote(formal.span)))
                }
                Err(Misfit::Missing(position)) => {
                    let formal = match sole.action {
                        Action::Subprogram(id) => {
                            self.model[id].formals.get(position).map(|&formal| self.model[formal].name.as_str())
                        }
                        _ => None,
                    };
                    let formal = formal.unwrap_or(self.names.text(sole.formals[position].symbol));
                    (name.span, format!("the call of {quoted} lacks an argument for `{formal}`"))
                }
            },
            _ => (name.span, format!("no visible {kind} {quoted} takes these arguments")),
        };
        self.error(span, message)
    }

    pub fn use_callable(&mut self, entity: EntityId, span: Span) -> Res<Rc<Callable>> {
        self.uses(self.entities[entity].node, span)?;
        self.note_ghost(entity, span);
        let callable = self.callable(entity).filter(|callable| !self.is_wild(callable)).cloned();
        callable.ok_or_else(|| unsupported(span, "a subprogram whose profile is unknown"))
    }

    /// The subtype of a formal of the subprogram that really runs.
    fn real_formal(&self, callable: &Callable, position: usize) -> SubtypeId {
        match callable.action {
            Action::Subprogram(id) => self.model[self.model[id].formals[position]].subtype,
            _ => callable.formals[position].subtype,
        }
    }

    fn arguments(&mut self, callable: &Callable, actuals: &[Actual<'a>], span: Span) -> Res<Vec<ExprId>> {
        let slots = associate(callable, actuals).unwrap_or_default();
        let mut arguments = Vec::with_capacity(slots.len());
        for (position, (slot, formal)) in slots.into_iter().zip(&callable.formals).enumerate() {
            let expected =
                Expected { ty: self.ty(formal.subtype), ..self.expected(self.real_formal(callable, position)) };
            let argument = match slot {
                Some(actual) => self.resolve(actual, expected)?,
                None => formal.default.ok_or_else(|| unsupported(span, "a default that is not analysed"))?,
            };
            if formal.mode != Mode::In {
                // Here alone a conversion is a view of its operand.
                let mut variable = argument;
                while let ExprKind::Convert(operand) = self.model[variable].kind
                    && !self.model[variable].is_parenthesized
                {
                    variable = operand;
                }
                self.require_variable(variable)?;
            }
            arguments.push(argument);
        }
        Ok(arguments)
    }

    pub(super) fn resolve_call(&mut self, entity: EntityId, actuals: &[Actual<'a>], span: Span) -> Res<ExprId> {
        let callable = self.use_callable(entity, span)?;
        let arguments = self.arguments(&callable, actuals, span)?;
        self.function_call(&callable, arguments, span)
    }

    /// Also builds the call in a function call. An inherited subprogram converts its arguments (RM 3.4(27)).
    pub fn procedure_call(&mut self, callable: &Callable, mut arguments: Vec<ExprId>, span: Span) -> Res<Call> {
        let Action::Subprogram(callee) = callable.action else { return Err(unsupported(span, "this call")) };
        for (position, argument) in arguments.iter_mut().enumerate() {
            *argument = self.coerce(*argument, self.real_formal(callable, position));
        }
        Ok(Call { callee, arguments })
    }

    pub fn function_call(&mut self, callable: &Callable, arguments: Vec<ExprId>, span: Span) -> Res<ExprId> {
        let result = callable.result.unwrap_or(self.unknown);
        let ty = self.ty(result);
        let value = match callable.action {
            Action::Literal(position) => self.literal(span, ty, position.into()),
            Action::Operator(operator) => self.predefined_operation(operator, &arguments, ty, span)?,
            Action::Attribute(name) => {
                self.function_attribute(self.names.text(name), self.type_of(arguments[0]), &arguments, span)?
            }
            Action::Shift(operator, bits) => {
                let (value, amount) = (arguments[0], arguments[1]);
                self.add_typed(
                    span,
                    ty,
                    self.fold_shift(operator, value, amount, bits),
                    ExprKind::Shift { operator, value, amount, bits },
                )
            }
            _ => {
                let call = self.procedure_call(callable, arguments, span)?;
                let call =
                    self.add_expr(span, self.model[call.callee].result.unwrap_or(result), None, ExprKind::Call(call));
                self.coerce(call, result)
            }
        };
        if callable.is_negated { self.predefined_operation(ast::Operator::Not, &[value], ty, span) } else { Ok(value) }
    }

    pub fn call_statement(&mut self, call: &'a ast::Expr) -> Res<Call> {
        let (name, arguments) = match &call.kind {
            Written::Apply(name, arguments) => (&**name, &arguments[..]),
            _ => (call, &[][..]),
        };
        if self.identifier(name) == Some("continue")
            && matches!(name.kind, Written::Name(symbol) if self.lookup(symbol).is_empty())
        {
            return Err(unsupported(call.span, "a `continue` statement"));
        }
        let actuals = self.actuals(arguments)?;
        let Some(candidates) = self.denote(name)? else {
            self.types(name)?;
            return Err(self.no_call(name, &[], &actuals, false));
        };
        let viable = self.viable(&candidates, &actuals, false, true)?;
        let entity = match self.without_wild(viable, name.span)?[..] {
            [entity] => entity,
            [] => return Err(self.no_call(name, &candidates, &actuals, false)),
            _ => return Err(self.ambiguous(call.span)),
        };
        if self.entities[entity].is_ghost {
            (self.cx.is_ghost, self.evaluation.ghost_use) = (true, None);
        }
        let callable = self.use_callable(entity, name.span)?;
        let arguments = self.arguments(&callable, &actuals, call.span)?;
        self.procedure_call(&callable, arguments, call.span)
    }
}
