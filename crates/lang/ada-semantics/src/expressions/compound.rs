//! Conditional and declare expressions, and membership tests (RM 4.5.2, 4.5.7, 4.5.9).

use probus_ada_syntax::ast::{self, ExprKind as Written};
use probus_base::{Int, Span};

use super::Expected;
use crate::analyzer::{Analyzer, Res, unsupported};
use crate::model::*;
use crate::predefined::operator_symbol;
use crate::scopes::Origin;

impl<'a> Analyzer<'a> {
    pub(super) fn if_expression(
        &mut self,
        span: Span,
        written: &'a [(ast::Expr, ast::Expr)],
        otherwise: Option<&'a ast::Expr>,
        expected: Expected,
    ) -> Res<ExprId> {
        let mut branches = Vec::new();
        for (condition, value) in written {
            branches.push((self.boolean_expression(condition)?, self.resolve(value, expected)?));
        }
        let otherwise = match otherwise {
            Some(value) => self.resolve(value, expected)?,
            None if self.is_boolean(expected.ty) => {
                self.literal(Span { start: span.end, ..span }, expected.ty, Int::ONE)
            }
            None => return Err(self.error(span, "an if expression that is not Boolean needs `else`")),
        };
        let (mut chosen, mut is_static) = (None, true);
        for &(condition, value) in &branches {
            let holds = self.model[condition].value.as_ref().map(|holds| !holds.is_zero());
            is_static &= if chosen.is_some() { self.excuse(condition) } else { holds.is_some() };
            if chosen.is_some() || holds == Some(false) {
                is_static &= self.excuse(value);
            } else if holds == Some(true) {
                chosen = Some(value);
                is_static &= self.excuse(otherwise);
            }
        }
        let value = self.model[chosen.unwrap_or(otherwise)].value.clone().filter(|_| is_static);
        Ok(self.add_typed(span, expected.ty, value, ExprKind::If { branches, otherwise }))
    }

    pub(super) fn case_expression(
        &mut self,
        span: Span,
        selector: &'a ast::Expr,
        written: &'a [(Vec<ast::Expr>, ast::Expr)],
        expected: Expected,
    ) -> Res<ExprId> {
        let selector = self.case_selector(selector)?;
        let mut alternatives = Vec::new();
        for Alternative { span, choices, body } in self.alternatives(selector, written)? {
            alternatives.push(Alternative { span, choices, body: self.resolve(body, expected)? });
        }
        let mut value = None;
        if let Some(known) = self.model[selector].value.clone() {
            let covers = |ranges: &Vec<(Int, Int)>| ranges.iter().any(|(low, high)| *low <= known && known <= *high);
            let chosen = alternatives
                .iter()
                .find(|alternative| alternative.choices.as_ref().is_none_or(covers))
                .map(|found| found.body);
            let others = alternatives.iter().filter(|other| Some(other.body) != chosen);
            let is_static = others.filter(|other| !self.excuse(other.body)).count() == 0;
            value = chosen.filter(|_| is_static).and_then(|chosen| self.model[chosen].value.clone());
        }
        Ok(self.add_typed(span, expected.ty, value, ExprKind::Case { selector, alternatives }))
    }

    /// Runs either pass on the body of a declare expression. Its declarations are analysed once for both.
    pub(super) fn in_declare<T>(
        &mut self,
        span: Span,
        list: &'a [ast::Declaration],
        pass: impl FnOnce(&mut Self) -> Res<T>,
    ) -> Res<(Vec<Declaration>, T)> {
        use ast::DeclarationKind::{Object, Pragma, Renaming};
        let is_allowed = |item: &&ast::Declaration| {
            matches!(item.kind, Object(ast::Object { is_constant: true, .. }) | Renaming { .. } | Pragma(_))
        };
        if let Some(item) = list.iter().find(|item| !is_allowed(item)) {
            return Err(self.illegal(item.span, "a declare expression can declare only constants and renamings"));
        }
        self.nested(|this| {
            let declarations = match this.evaluation.declares.get(&span).cloned() {
                Some((space, declarations)) => {
                    this.open(space, Part::Body);
                    declarations
                }
                None => {
                    let space = this.open_new();
                    this.cx.part = Part::Body;
                    let declarations = this.local_declarations(list)?;
                    this.evaluation.declares.insert(span, (space, declarations.clone()));
                    declarations
                }
            };
            Ok((declarations, pass(this)?))
        })
    }

    pub(super) fn membership(
        &mut self,
        span: Span,
        value: &'a ast::Expr,
        is_negated: bool,
        written: &'a [ast::Expr],
    ) -> Res<ExprId> {
        let ty = self.tested_type(value, written)?;
        let value = self.operand(value, ty)?;
        let mut choices = Vec::new();
        for choice in written {
            choices.push(self.membership_choice(choice, ty)?);
        }
        let ranges: Option<Vec<_>> = choices.iter().map(|choice| self.static_choice(choice)).collect();
        let known = self.model[value].value.as_ref().zip(ranges);
        let known = known.map(|(known, ranges)| {
            (ranges.iter().any(|(low, high)| low <= known && known <= high) != is_negated).into()
        });
        Ok(self.add_typed(span, self.boolean(), known, ExprKind::Membership { value, is_negated, choices }))
    }

    fn tested_type(&mut self, value: &'a ast::Expr, choices: &'a [ast::Expr]) -> Res<TypeId> {
        let types = self.types(value)?;
        if types.contains(&self.universal()) {
            return Ok(self.universal());
        }
        if let [ty] = types[..] {
            return Ok(ty);
        }
        let mut parts = vec![value];
        for choice in choices {
            if let Some(ty) = self.choice_type(choice)? {
                return Ok(ty);
            }
            match &choice.kind {
                Written::Range(low, high) => parts.extend([&**low, &**high]),
                _ => parts.push(choice),
            }
        }
        self.common_type(&parts, value.span, |_, _| true)
    }

    fn membership_choice(&mut self, choice: &'a ast::Expr, ty: TypeId) -> Res<Choice> {
        if let Some(subtype) = self.as_subtype(choice)?.filter(|&subtype| self.ty(subtype) == ty) {
            let is_scalar = self.model.base_range(ty).is_some();
            return Ok(if is_scalar {
                Choice::Range(self.subtype_range(subtype, choice.span))
            } else {
                Choice::Subtype(subtype)
            });
        }
        let is_hidden = matches!(self.view(ty), TypeKind::Unsupported) && self.model[ty].equality.is_none();
        if is_hidden && self.types[ty].equality.is_some() {
            return Err(unsupported(choice.span, "a membership test on a private type that has its own equality"));
        }
        // The language calls the primitive equality of a record type, and GNAT the visible one.
        let is_other = |entity| {
            self.callable(entity).is_some_and(|callable| {
                callable.origin != Origin::Implicit
                    && self.is_predefined(ast::Operator::Equal, callable)
                    && self.ty(callable.formals[0].subtype) == ty
                    && Some(entity) != self.types[ty].equality
            })
        };
        if matches!(self.model[ty].kind, TypeKind::Record(_))
            && self.lookup(operator_symbol(ast::Operator::Equal)).into_iter().any(is_other)
        {
            return Err(unsupported(
                choice.span,
                "a membership test where an equality that is not primitive is visible",
            ));
        }
        // GNAT compares a universal value exactly, so that the test itself cannot fail a range check.
        let own =
            if ty == self.universal() { self.choice_type(choice)?.filter(|&own| self.is_integer(own)) } else { None };
        let resolved = self.choice(choice, own.unwrap_or(ty))?;
        let universal = self.model.standard.universal_integer;
        Ok(match resolved {
            Choice::Value(value) if own.is_some() => Choice::Value(self.coerce(value, universal)),
            Choice::Range(range) if own.is_some() => {
                let (low, high) =
                    (self.bound(&range, Bound::First, range.span)?, self.bound(&range, Bound::Last, range.span)?);
                let kind = RangeKind::Bounds(self.coerce(low, universal), self.coerce(high, universal));
                Choice::Range(Range { ty, kind, ..range })
            }
            resolved => resolved,
        })
    }
}
