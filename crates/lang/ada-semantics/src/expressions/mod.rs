//! Resolves expressions in two passes (RM 8.6).
//!
//! The first (`overloads`) asks which types an expression could have, and remembers the answers. The second (here,
//! and a module for each kind of construct) is told the type, picks the one reading that has it, and builds the model.

mod aggregates;
mod attributes;
mod calls;
mod compound;
mod fold;
mod names;
mod operators;
mod overloads;

use std::rc::Rc;

use overloads::{Reading, Types};
use probus_ada_syntax::ast::{self, ExprKind as Written};
use probus_base::{Int, Span};
use rustc_hash::FxHashMap;

use crate::analyzer::{Analyzer, Fail, Res, unsupported};
use crate::model::*;
use crate::scopes::SpaceId;
use crate::support::Cause;

#[derive(Clone, Copy)]
pub struct Expected {
    pub ty: TypeId,
    pub constraint: Applicable,
}

/// Tells one node of the syntax tree from another.
type Key = *const ast::Expr;

/// What is known of the complete context being resolved.
#[derive(Default)]
pub struct Evaluation {
    is_active: bool,
    readings: FxHashMap<Key, Rc<[Reading]>>,
    types: FxHashMap<Key, Types>,
    fits: FxHashMap<(Key, TypeId), bool>,
    declares: FxHashMap<Span, (SpaceId, Vec<Declaration>)>,
    /// Errors that stand unless a larger static expression excuses them.
    failures: Vec<fold::Failure>,
    /// Something unsupported was among the meanings of a name, so a failure to resolve may be due to that.
    pub doubt: Option<Cause>,
    pub ghost_use: Option<Span>,
}

impl Evaluation {
    pub fn is_active(&self) -> bool {
        self.is_active
    }

    /// Prepares to resolve the source at `span` once more, with parameters and constants of its own.
    pub fn forget(&mut self, span: Span) {
        self.declares.retain(|declare, _| !span.contains(*declare));
        self.clear_answers();
    }

    fn clear_answers(&mut self) {
        // Clearing takes time in proportion to the capacity.
        fn clear<K, V>(map: &mut FxHashMap<K, V>) {
            if map.capacity() > 256 { *map = FxHashMap::default() } else { map.clear() }
        }
        clear(&mut self.readings);
        clear(&mut self.types);
        clear(&mut self.fits);
    }
}

impl<'a> Analyzer<'a> {
    /// Resolves a complete context, and then reports what only the whole could excuse.
    pub fn full<T>(&mut self, resolve: impl FnOnce(&mut Self) -> Res<T>) -> Res<T> {
        if self.evaluation.is_active {
            return resolve(self);
        }
        (self.evaluation.is_active, self.evaluation.doubt) = (true, None);
        let result = resolve(self);
        let evaluation = &mut self.evaluation;
        evaluation.clear_answers();
        evaluation.declares.clear();
        (evaluation.is_active, evaluation.doubt) = (false, None);
        let (failures, ghost_use) = (std::mem::take(&mut evaluation.failures), evaluation.ghost_use.take());
        let value = result?;
        if let Some(failure) = failures.into_iter().find(|failure| failure.is_overflow) {
            return Err(self.illegal(failure.span, failure.message));
        }
        match ghost_use {
            Some(span) => {
                Err(self.illegal(span, format!("{} is ghost, so only ghost code can use it", self.quote(span))))
            }
            None => Ok(value),
        }
    }

    pub fn add_expr(&mut self, span: Span, subtype: SubtypeId, value: Option<Int>, kind: ExprKind) -> ExprId {
        self.model.add(Expr { span, subtype, value, is_parenthesized: false, kind })
    }

    /// An expression of a type's base subtype.
    fn add_typed(&mut self, span: Span, ty: TypeId, value: Option<Int>, kind: ExprKind) -> ExprId {
        self.add_expr(span, self.model[ty].base, value, kind)
    }

    fn literal(&mut self, span: Span, ty: TypeId, value: Int) -> ExprId {
        self.add_typed(span, ty, Some(value), ExprKind::Literal)
    }

    pub fn expected(&self, subtype: SubtypeId) -> Expected {
        let constraint =
            self.model.index_constraint(subtype).map_or(Applicable::None, |_| Applicable::Subtype(subtype));
        Expected { ty: self.ty(subtype), constraint }
    }

    /// A value for something of this subtype.
    pub fn expression(&mut self, expr: &'a ast::Expr, subtype: SubtypeId) -> Res<ExprId> {
        self.resolve(expr, self.expected(subtype))
    }

    /// An expression of this type, to which no index constraint applies.
    pub fn operand(&mut self, expr: &'a ast::Expr, ty: TypeId) -> Res<ExprId> {
        self.resolve(expr, Expected { ty, constraint: Applicable::None })
    }

    /// An expression that has to decide its own type, among those of a class.
    fn expression_among(&mut self, expr: &'a ast::Expr, class: fn(&Self, TypeId) -> bool) -> Res<ExprId> {
        let ty = self.common_type(&[expr], expr.span, class)?;
        self.operand(expr, ty)
    }

    pub fn expression_alone(&mut self, expr: &'a ast::Expr) -> Res<ExprId> {
        self.expression_among(expr, |_, _| true)
    }

    pub fn discrete_expression(&mut self, expr: &'a ast::Expr) -> Res<ExprId> {
        self.expression_among(expr, Self::is_discrete)
    }

    fn integer_expression(&mut self, expr: &'a ast::Expr) -> Res<ExprId> {
        self.expression_among(expr, Self::is_integer)
    }

    /// Of any Boolean type, converted to `Boolean`.
    pub fn boolean_expression(&mut self, expr: &'a ast::Expr) -> Res<ExprId> {
        let boolean = self.boolean();
        let derived = if self.fits(expr, boolean)? {
            None
        } else {
            self.types(expr)?.into_iter().find(|&ty| self.is_boolean(ty))
        };
        let value = self.operand(expr, derived.unwrap_or(boolean))?;
        Ok(self.coerce(value, self.model.standard.boolean))
    }

    /// Converts a value that is of a related type.
    fn coerce(&mut self, value: ExprId, subtype: SubtypeId) -> ExprId {
        if self.type_of(value) == self.ty(subtype) {
            return value;
        }
        let is_unchecked = matches!(self.model[subtype].constraint, Constraint::None);
        let known = self.model[value].value.clone().filter(|_| is_unchecked);
        self.add_expr(self.model[value].span, subtype, known, ExprKind::Convert(value))
    }

    pub fn resolve(&mut self, expr: &'a ast::Expr, expected: Expected) -> Res<ExprId> {
        let (span, ty) = (expr.span, expected.ty);
        let id = match &expr.kind {
            Written::Parenthesized(inner) => {
                let id = self.resolve(inner, expected)?;
                self.model[id].is_parenthesized = true;
                return Ok(id);
            }
            Written::If { branches, otherwise } => {
                self.if_expression(span, branches, otherwise.as_deref(), expected)?
            }
            Written::Case(selector, alternatives) => self.case_expression(span, selector, alternatives, expected)?,
            Written::Declare(list, body) => {
                let (declarations, body) = self.in_declare(span, list, |this| this.resolve(body, expected))?;
                self.add_typed(span, ty, None, ExprKind::Declare(declarations, body))
            }
            Written::Raise { exception, message } => {
                let raise = self.raise(exception, message.as_deref())?;
                self.add_typed(span, ty, None, ExprKind::Raise(raise))
            }
            Written::Delta(base, updates) => {
                let base = self.operand(base, ty)?;
                self.delta(span, base, updates)?
            }
            _ => match self.operation(expr)? {
                Some(operation) => self.resolve_operation(expr, &operation, ty)?,
                None => self.resolve_primary(expr, expected)?,
            },
        };
        self.check_static(id);
        Ok(id)
    }

    fn resolve_primary(&mut self, expr: &'a ast::Expr, expected: Expected) -> Res<ExprId> {
        let (span, ty) = (expr.span, expected.ty);
        if !self.fits(expr, ty)? {
            return Err(self.misfit(expr, ty));
        }
        match &expr.kind {
            Written::Integer(value) => Ok(self.literal(span, ty, value.clone())),
            Written::Character(character, _) => {
                let position = self.character(*character, ty, span)?;
                Ok(self.literal(span, ty, position.into()))
            }
            Written::String(text, _) => {
                let component = self.element(ty).unwrap_or(ty);
                let characters =
                    text.chars().map(|character| self.character(character, component, span)).collect::<Res<_>>()?;
                Ok(self.add_typed(span, ty, None, ExprKind::String { characters, constraint: expected.constraint }))
            }
            Written::Aggregate { associations, .. } => self.aggregate(span, associations, expected),
            Written::Membership { value, is_negated, choices } => self.membership(span, value, *is_negated, choices),
            Written::Quantified { is_all, iteration, predicate } => self.nested(|this| {
                this.open_new();
                let iteration = this.iteration(iteration)?.into();
                let predicate = this.operand(predicate, ty)?;
                Ok(this.add_typed(span, ty, None, ExprKind::Quantified { is_all: *is_all, iteration, predicate }))
            }),
            _ => self.resolve_name(expr, ty),
        }
    }

    /// The position of a character literal in a type.
    fn position(&self, character: char, ty: TypeId) -> Option<u32> {
        let TypeKind::Enumeration(enumeration @ Enumeration { is_character: true, .. }) = self.view(ty) else {
            return None;
        };
        if enumeration.literals.is_empty() {
            return Some(character as u32);
        }
        let literal = format!("'{character}'");
        enumeration.literals.iter().position(|found| *found == literal).map(|position| position as u32)
    }

    fn character(&mut self, character: char, ty: TypeId, span: Span) -> Res<u32> {
        // What its bytes mean depends on the compiler's switches.
        if !character.is_ascii() {
            return Err(unsupported(span, "a character outside ASCII in a literal"));
        }
        let position = self.position(character, ty);
        position.ok_or_else(|| self.error(span, format!("`{}` has no literal '{character}'", self.model[ty].name)))
    }

    fn type_names(&self, types: &[TypeId]) -> String {
        let name = |&ty: &TypeId| match ty == self.universal() {
            true => "a universal integer".into(),
            false => format!("`{}`", self.model[ty].name),
        };
        types.iter().map(name).collect::<Vec<String>>().join(" or ")
    }

    pub fn mismatch(&mut self, span: Span, expected: TypeId, found: &[TypeId]) -> Fail {
        self.error(span, format!("expected type {}, found {}", self.type_names(&[expected]), self.type_names(found)))
    }

    /// Says what an expression is, for a message.
    fn describe(&mut self, expr: &'a ast::Expr) -> Res<String> {
        let types = self.types(expr)?;
        Ok(match &expr.kind {
            Written::Parenthesized(inner) => self.describe(inner)?,
            Written::String(..) => "a string literal".into(),
            Written::Character(..) => "a character literal".into(),
            Written::Aggregate { .. } => "an aggregate".into(),
            _ if types.is_empty() => self.quote(expr.span),
            _ => self.type_names(&types),
        })
    }

    /// Reports why an expression cannot have a type.
    fn misfit(&mut self, expr: &'a ast::Expr, ty: TypeId) -> Fail {
        match self.describe(expr) {
            Ok(found) => self.error(expr.span, format!("expected type {}, found {found}", self.type_names(&[ty]))),
            Err(fail) => fail,
        }
    }

    fn ambiguous(&mut self, span: Span) -> Fail {
        self.error(span, format!("{} is ambiguous; qualify it or one of its parts", self.quote(span)))
    }
}
