//! Subtype marks, constraints and discrete ranges (RM 3.2.2, 3.5, 3.6.1), and the views of a type.

use probus_ada_syntax::ast::{self, ExprKind, Ident};
use probus_base::{Int, Span};

use super::Site;
use crate::analyzer::{Analyzer, Res, unsupported};
use crate::model::*;
use crate::scopes::EntityKind;

impl<'a> Analyzer<'a> {
    /// The structure of a type, unless only a partial view is visible here.
    pub fn view(&self, ty: TypeId) -> &TypeKind {
        let is_hidden = |ty: TypeId| {
            let info = &self.types[ty];
            info.is_pending || (info.is_private && self.spaces[info.space].open < Some(Part::Private))
        };
        match std::iter::successors(Some(ty), |&ty| self.model[ty].parent).any(is_hidden) {
            true => &TypeKind::Unsupported,
            false => &self.model[ty].kind,
        }
    }

    /// Whether values of a type can be neither copied nor compared here (RM 7.5).
    pub fn is_limited(&self, ty: TypeId) -> bool {
        let mut lineage = std::iter::successors(Some(ty), |&ty| self.model[ty].parent).map(|ty| &self.types[ty]);
        match self.view(ty) {
            TypeKind::Unsupported => {
                self.types[ty].has_limited_view && self.spaces[self.types[ty].space].open < Some(Part::Private)
            }
            TypeKind::Record(_) => lineage.any(|info| info.is_limited),
            _ => false,
        }
    }

    pub fn is_integer(&self, ty: TypeId) -> bool {
        matches!(self.view(ty), TypeKind::Universal | TypeKind::Signed { .. } | TypeKind::Modular { .. })
    }

    pub fn is_discrete(&self, ty: TypeId) -> bool {
        self.is_integer(ty) || matches!(self.view(ty), TypeKind::Enumeration(_))
    }

    pub fn is_boolean(&self, ty: TypeId) -> bool {
        matches!(self.view(ty), TypeKind::Enumeration(Enumeration { is_boolean: true, .. }))
    }

    pub fn is_character(&self, ty: TypeId) -> bool {
        matches!(self.view(ty), TypeKind::Enumeration(Enumeration { is_character: true, .. }))
    }

    pub fn array(&self, ty: TypeId) -> Option<&Array> {
        match self.view(ty) {
            TypeKind::Array(array) => Some(array),
            _ => None,
        }
    }

    /// The component type of a one-dimensional array type.
    pub fn element(&self, ty: TypeId) -> Option<TypeId> {
        self.array(ty).filter(|array| array.indexes.len() == 1).map(|array| self.ty(array.component))
    }

    pub fn is_unconstrained(&self, subtype: SubtypeId) -> bool {
        matches!(self.model.kind(subtype), TypeKind::Array(_)) && self.model.index_constraint(subtype).is_none()
    }

    pub fn new_subtype(&mut self, span: Span, parent: SubtypeId, constraint: Constraint) -> SubtypeId {
        let (scope, ty) = (self.cx.scope, self.ty(parent));
        self.model.add(Subtype { name: String::new(), span, scope, ty, parent: Some(parent), constraint })
    }

    /// The mark of a subtype indication, whether or not it is supported.
    pub fn peek_subtype(&mut self, indication: &ast::Expr) -> SubtypeId {
        match &indication.kind {
            ExprKind::Access(_) => self.alien,
            ExprKind::Attribute(prefix, attribute) if self.word(*attribute) == "base" => {
                let subtype = self.peek_subtype(prefix);
                if subtype == self.unknown { subtype } else { self.base(subtype) }
            }
            ExprKind::Attribute(..) => self.alien,
            ExprKind::NotNull(mark)
            | ExprKind::Constrained(mark, _)
            | ExprKind::RealConstrained(mark)
            | ExprKind::Apply(mark, _) => self.peek_subtype(mark),
            _ => {
                let (errors, doubt) = (self.errors.len(), self.evaluation.doubt.clone());
                let found = self.peek(indication).ok().flatten().and_then(|found| found.first().copied());
                self.errors.truncate(errors);
                self.evaluation.doubt = doubt;
                match found.map(|entity| &self.entities[entity].kind) {
                    Some(&EntityKind::Subtype(subtype)) => subtype,
                    _ => self.unknown,
                }
            }
        }
    }

    /// The subtype that an expression names, if it names one.
    pub fn as_subtype(&mut self, name: &ast::Expr) -> Res<Option<SubtypeId>> {
        match &name.kind {
            ExprKind::Attribute(prefix, attribute) if self.word(*attribute) == "base" => {
                let subtype = self.discrete_mark(prefix)?;
                Ok(Some(self.base(subtype)))
            }
            ExprKind::Attribute(_, attribute) if self.word(*attribute) == "class" => {
                Err(unsupported(name.span, "a tagged type"))
            }
            ExprKind::Access(_) | ExprKind::NotNull(_) => Err(unsupported(name.span, "an access type")),
            ExprKind::RealConstrained(_) => Err(unsupported(name.span, "a real type")),
            _ => Ok(match self.denote_one(name)? {
                Some(EntityKind::Subtype(subtype)) => Some(subtype),
                _ => None,
            }),
        }
    }

    pub fn subtype_mark(&mut self, name: &ast::Expr) -> Res<SubtypeId> {
        let subtype = self.as_subtype(name)?;
        subtype.ok_or_else(|| self.error(name.span, format!("{} is not the name of a subtype", self.quote(name.span))))
    }

    pub fn discrete_mark(&mut self, name: &ast::Expr) -> Res<SubtypeId> {
        let subtype = self.subtype_mark(name)?;
        if !self.is_discrete(self.ty(subtype)) {
            return Err(self.error(name.span, format!("{} is not a discrete subtype", self.quote(name.span))));
        }
        Ok(subtype)
    }

    pub(super) fn subtype_declaration(&mut self, site: &Site, name: Ident, indication: &'a ast::Expr) -> Res<()> {
        let known = self.model.subtypes.len();
        let mut subtype = self.subtype_indication(indication)?;
        if (subtype.0 as usize) < known && site.properties.iter().any(|property| property.name.ends_with("size")) {
            subtype = self.subtype_with_own_layout(subtype, name.span)?;
        }
        if subtype.0 as usize >= known {
            self.model[subtype].name = self.text(name.span).into();
        }
        self.declare(name, site.span, EntityKind::Subtype(subtype));
        Ok(())
    }

    fn subtype_with_own_layout(&mut self, subtype: SubtypeId, span: Span) -> Res<SubtypeId> {
        match self.model[subtype].constraint.clone() {
            Constraint::Dynamic(_) => Err(unsupported(span, "a size for a dynamic subtype")),
            constraint => Ok(self.new_subtype(span, subtype, constraint)),
        }
    }

    /// Elaborates a subtype indication.
    pub fn subtype_indication(&mut self, indication: &'a ast::Expr) -> Res<SubtypeId> {
        match &indication.kind {
            ExprKind::Constrained(mark, range) => {
                let parent = self.discrete_mark(mark)?;
                let range = self.range(range, Some(self.ty(parent)))?;
                Ok(self.constrain_anew(indication.span, parent, range))
            }
            ExprKind::Apply(mark, arguments) => {
                let parent = self.subtype_mark(mark)?;
                let indexes = self.array(self.ty(parent)).map(|array| array.indexes.clone());
                let is_apt = |indexes: &Vec<_>| indexes.len() == arguments.len() && self.is_unconstrained(parent);
                let Some(indexes) = indexes.filter(is_apt) else {
                    return Err(
                        self.error(indication.span, format!("{} does not take this constraint", self.quote(mark.span)))
                    );
                };
                let mut constraint = Vec::new();
                for (index, argument) in indexes.into_iter().zip(arguments) {
                    let range = self.range(&argument.value, Some(self.ty(index)))?;
                    constraint.push(self.constrain(index, range));
                }
                Ok(self.new_subtype(indication.span, parent, Constraint::Index(constraint)))
            }
            _ => self.subtype_mark(indication),
        }
    }

    /// Whether a range is known to be null or within a subtype.
    fn is_compatible(&self, range: &Range, parent: SubtypeId) -> bool {
        let is_within = |(low, high): &(Int, Int)| {
            low > high || self.model.static_bounds(parent).is_some_and(|(first, last)| first <= *low && *high <= last)
        };
        match (&range.value, &range.kind) {
            (Some(bounds), _) if is_within(bounds) => true,
            (_, &RangeKind::Subtype(subtype)) => {
                let mut ancestors = std::iter::successors(Some(subtype), |&subtype| self.model[subtype].parent);
                matches!(self.model[parent].constraint, Constraint::None)
                    || ancestors.any(|ancestor| ancestor == parent)
            }
            _ => false,
        }
    }

    /// A subtype whose values are those of `range`, elaborated here if need be.
    pub(super) fn constrain(&mut self, parent: SubtypeId, range: Range) -> SubtypeId {
        match range.kind {
            RangeKind::Subtype(subtype) if self.is_compatible(&range, parent) => subtype,
            RangeKind::Constrained { parent: mark, range: inner } => {
                let subtype = self.constrain_anew(range.span, mark, *inner);
                self.constrain(parent, self.subtype_range(subtype, range.span))
            }
            _ => self.constrain_anew(range.span, parent, range),
        }
    }

    fn constrain_anew(&mut self, span: Span, parent: SubtypeId, range: Range) -> SubtypeId {
        if let Some((low, high)) = range.value.clone().filter(|_| self.is_compatible(&range, parent)) {
            return self.new_subtype(span, parent, Constraint::Static(low, high));
        }
        let subtype = self.new_subtype(span, parent, Constraint::Dynamic(range));
        self.emit(Declaration::Subtype(subtype));
        subtype
    }

    pub fn subtype_range(&self, subtype: SubtypeId, span: Span) -> Range {
        Range {
            span,
            ty: self.ty(subtype),
            kind: RangeKind::Subtype(subtype),
            value: self.model.static_bounds(subtype),
        }
    }

    /// The prefix and dimension of a `'Range`.
    fn range_attribute(&self, expr: &'a ast::Expr) -> Option<(&'a ast::Expr, &'a [ast::Association])> {
        match &expr.kind {
            ExprKind::Attribute(prefix, attribute) if self.word(*attribute) == "range" => Some((prefix, &[])),
            ExprKind::Apply(inner, dimension) if matches!(inner.kind, ExprKind::Attribute(..)) => {
                Some((self.range_attribute(inner)?.0, dimension))
            }
            _ => None,
        }
    }

    /// Whether a choice or an index is a range or a subtype, rather than a value.
    pub fn is_range(&mut self, expr: &'a ast::Expr) -> Res<bool> {
        let is_written = matches!(expr.kind, ExprKind::Range(..) | ExprKind::Constrained(..));
        Ok(is_written || self.range_attribute(expr).is_some() || self.as_subtype(expr)?.is_some())
    }

    /// A discrete range. With no expected type, universal bounds are of type `Integer` (RM 3.6).
    pub fn range(&mut self, expr: &'a ast::Expr, expected: Option<TypeId>) -> Res<Range> {
        let span = expr.span;
        let range = match &expr.kind {
            ExprKind::Range(low, high) => {
                if matches!(high.kind, ExprKind::Box) {
                    return Err(unsupported(span, "a fixed lower bound"));
                }
                let ty = match expected {
                    Some(ty) => ty,
                    None => match self.common_type(&[low, high], span, Self::is_discrete)? {
                        ty if ty == self.universal() => self.integer(),
                        ty => ty,
                    },
                };
                let (low, high) = (self.operand(low, ty)?, self.operand(high, ty)?);
                let value = self.model[low].value.clone().zip(self.model[high].value.clone());
                Range { span, ty, kind: RangeKind::Bounds(low, high), value }
            }
            ExprKind::Constrained(mark, range) => {
                let parent = self.discrete_mark(mark)?;
                let range = self.range(range, Some(self.ty(parent)))?;
                let value = range.value.clone().filter(|_| self.is_compatible(&range, parent));
                Range { span, ty: range.ty, kind: RangeKind::Constrained { parent, range: range.into() }, value }
            }
            _ => match self.range_attribute(expr) {
                Some((prefix, dimension)) => self.prefix_range(prefix, dimension, span)?,
                None => {
                    let subtype = self.discrete_mark(expr)?;
                    self.subtype_range(subtype, span)
                }
            },
        };
        match expected {
            Some(ty) if ty != range.ty => Err(self.mismatch(span, ty, &[range.ty])),
            _ => Ok(range),
        }
    }
}
