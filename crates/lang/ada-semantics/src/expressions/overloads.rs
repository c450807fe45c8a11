//! The first pass: which types an expression could have.

use std::rc::Rc;

use probus_ada_syntax::ast::{self, ExprKind as Written};
use probus_base::Span;
use smallvec::{SmallVec, smallvec};

use crate::analyzer::{Analyzer, Res, unsupported};
use crate::model::*;
use crate::scopes::EntityId;

pub type Types = SmallVec<[TypeId; 4]>;

/// One interpretation of a name, or of an operator as a call.
#[derive(Clone, Copy)]
pub struct Reading {
    pub ty: TypeId,
    pub how: How,
}

#[derive(Clone, Copy)]
pub enum How {
    /// It means the same in any context, so it has been built.
    Resolved(ExprId),
    Call(EntityId),
    /// These three have the type of the prefix.
    Index(TypeId),
    Slice(TypeId),
    Field(TypeId, usize),
}

/// The expressions whose type a conditional expression has.
fn dependents(expr: &ast::Expr) -> Vec<&ast::Expr> {
    match &expr.kind {
        Written::If { branches, otherwise } => {
            branches.iter().map(|(_, value)| value).chain(otherwise.as_deref()).collect()
        }
        Written::Case(_, alternatives) => alternatives.iter().map(|(_, value)| value).collect(),
        _ => Vec::new(),
    }
}

impl<'a> Analyzer<'a> {
    /// The types that an expression suggests. A literal or an aggregate also fits others.
    pub fn types(&mut self, expr: &'a ast::Expr) -> Res<Types> {
        match &expr.kind {
            Written::Integer(_) => return Ok(smallvec![self.universal()]),
            Written::Character(..) | Written::String(..) | Written::Aggregate { .. } | Written::Raise { .. } => {
                return Ok(Types::new());
            }
            Written::Membership { .. } | Written::Quantified { .. } => return Ok(smallvec![self.boolean()]),
            Written::Parenthesized(inner) | Written::Delta(inner, _) => return self.types(inner),
            _ => {}
        }
        if let Some(types) = self.evaluation.types.get(&(expr as _)) {
            return Ok(types.clone());
        }
        let mut types = match &expr.kind {
            Written::If { .. } | Written::Case(..) => self.shared_types(&dependents(expr))?,
            Written::Declare(list, body) => self.in_declare(expr.span, list, |this| this.types(body))?.1,
            _ => {
                let mut types: Types = self.readings(expr)?.iter().map(|reading| reading.ty).collect();
                if let Some(operation) = self.operation(expr)? {
                    types.extend(self.predefined_results(&operation)?);
                }
                types
            }
        };
        types.sort_unstable();
        types.dedup();
        self.evaluation.types.insert(expr, types.clone());
        Ok(types)
    }

    /// Whether an expression can have a type.
    pub fn fits(&mut self, expr: &'a ast::Expr, ty: TypeId) -> Res<bool> {
        match &expr.kind {
            Written::Integer(_) => return Ok(self.is_integer(ty)),
            Written::Character(character, _) => return Ok(self.position(*character, ty).is_some()),
            Written::String(..) => return Ok(self.element(ty).is_some_and(|element| self.is_character(element))),
            Written::Aggregate { .. } => return Ok(matches!(self.view(ty), TypeKind::Array(_) | TypeKind::Record(_))),
            Written::Raise { .. } => return Ok(true),
            Written::Membership { .. } => return Ok(ty == self.boolean()),
            Written::Quantified { .. } => return Ok(self.is_boolean(ty)),
            Written::Parenthesized(inner) | Written::Delta(inner, _) => return self.fits(inner, ty),
            _ => {}
        }
        if let Some(&fits) = self.evaluation.fits.get(&(expr as _, ty)) {
            return Ok(fits);
        }
        let fits = match &expr.kind {
            Written::If { otherwise: None, .. } if !self.is_boolean(ty) => false,
            Written::If { .. } | Written::Case(..) => self.all_fit(&dependents(expr), ty)?,
            Written::Declare(list, body) => self.in_declare(expr.span, list, |this| this.fits(body, ty))?.1,
            _ if self.readings(expr)?.iter().any(|reading| self.covers(ty, reading.ty)) => return Ok(true),
            _ => match self.operation(expr)? {
                Some(operation) => !self.predefined_operands(&operation, ty)?.is_empty(),
                None => false,
            },
        };
        self.evaluation.fits.insert((expr, ty), fits);
        Ok(fits)
    }

    pub(super) fn covers(&self, expected: TypeId, found: TypeId) -> bool {
        expected == found || (found == self.universal() && self.is_integer(expected))
    }

    pub(super) fn all_fit(&mut self, exprs: &[&'a ast::Expr], ty: TypeId) -> Res<bool> {
        for expr in exprs {
            if !self.fits(expr, ty)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The types that one of the expressions suggests and all of them fit.
    fn shared_types(&mut self, exprs: &[&'a ast::Expr]) -> Res<Types> {
        let (mut tried, mut shared) = (Types::new(), Types::new());
        for expr in exprs {
            for ty in self.types(expr)? {
                if !tried.contains(&ty) {
                    tried.push(ty);
                    if self.all_fit(exprs, ty)? {
                        shared.push(ty);
                    }
                }
            }
        }
        Ok(shared)
    }

    /// The types that expressions can share, preferring the universal one (RM 8.6(29)). Literals alone are taken to
    /// be of the types of `Standard`.
    pub fn common_types(&mut self, exprs: &[&'a ast::Expr]) -> Res<Types> {
        let shared = self.shared_types(exprs)?;
        if shared.contains(&self.universal()) {
            return Ok(smallvec![self.universal()]);
        }
        let Standard { boolean, character, string, .. } = self.model.standard;
        for ty in [boolean, character, string].map(|subtype| self.ty(subtype)) {
            if shared.is_empty() && self.all_fit(exprs, ty)? {
                return Ok(smallvec![ty]);
            }
        }
        Ok(shared)
    }

    /// The one type of a class that expressions share.
    pub fn common_type(
        &mut self,
        exprs: &[&'a ast::Expr],
        span: Span,
        class: fn(&Self, TypeId) -> bool,
    ) -> Res<TypeId> {
        let all = self.common_types(exprs)?;
        let types: Types = all.iter().copied().filter(|&ty| class(self, ty)).collect();
        match (&types[..], &all[..], exprs) {
            (&[ty], ..) => Ok(ty),
            ([_, _, ..], ..) => Err(self.ambiguous(span)),
            (_, [_, ..], _) => {
                Err(self.error(span, format!("a value of type {} cannot stand here", self.type_names(&all))))
            }
            (_, _, &[expr]) => Err(match self.operation(expr)? {
                Some(operation) if operation.operator == ast::Operator::Concatenate => {
                    unsupported(span, "a concatenation whose type its operands do not name")
                }
                Some(operation) => self.no_operator(expr, &operation, None),
                None => self.error(span, format!("the type of {} cannot be determined", self.quote(span))),
            }),
            _ => {
                let described = exprs.iter().map(|expr| self.describe(expr)).collect::<Res<Vec<_>>>()?;
                Err(self.error(span, format!("these need one type, but are {}", described.join(" and "))))
            }
        }
    }

    /// The interpretations of a name. Of an operator, only those that call a declared function.
    pub(super) fn readings(&mut self, expr: &'a ast::Expr) -> Res<Rc<[Reading]>> {
        if let Some(readings) = self.evaluation.readings.get(&(expr as _)) {
            return Ok(readings.clone());
        }
        let readings: Rc<[Reading]> = match self.operation(expr)? {
            Some(operation) => self.operator_readings(&operation, expr.span)?.into(),
            None => self.name_readings(expr)?.into(),
        };
        self.evaluation.readings.insert(expr, readings.clone());
        Ok(readings)
    }
}
