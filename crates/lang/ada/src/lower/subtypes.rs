//! Subtypes: their sorts, bounds and constraints, and conversion to them.

use probus_ada_semantics::model::{Array, Constraint, ExprId, Model, Range, RangeKind, SubtypeId, TypeId, TypeKind};
use probus_base::{Int, Span};
use probus_logic::{Sort, Term};
use probus_program::{Gather, Property, Role, Shape, VariableId};

use rustc_hash::FxHashMap;

use super::names::Operand;
use super::{Bounds, Lowering, terms};

/// GNAT computes universal expressions that are not static in this many bits.
const UNIVERSAL_BITS: usize = 128;

pub fn anonymous_in_arrays(model: &Model) -> FxHashMap<SubtypeId, Span> {
    let arrays = model.types.iter().filter(|ty| ty.parent.is_none()).filter_map(|ty| match &ty.kind {
        TypeKind::Array(array) => Some(array.indexes.iter().chain([&array.component]).map(|&part| (part, ty.span))),
        _ => None,
    });
    arrays
        .flatten()
        .filter(|(part, name)| model[*part].name.is_empty() && model[*part].span.start > name.start)
        .collect()
}

impl<'a> Lowering<'a> {
    pub(super) fn is_boolean(&self, subtype: SubtypeId) -> bool {
        matches!(self.model.kind(subtype), TypeKind::Enumeration(enumeration) if enumeration.is_boolean)
    }

    pub(super) fn array_type(&self, subtype: SubtypeId) -> Option<&'a Array> {
        if let TypeKind::Array(array) = self.model.kind(subtype) { Some(array) } else { None }
    }

    pub(super) fn is_scalar(&self, subtype: SubtypeId) -> bool {
        !matches!(self.model.kind(subtype), TypeKind::Array(_) | TypeKind::Record(_) | TypeKind::Unsupported)
    }

    pub(super) fn is_unconstrained(&self, subtype: SubtypeId) -> bool {
        self.array_type(subtype).is_some() && self.model.index_constraint(subtype).is_none()
    }

    /// The discrete value at a position.
    pub(super) fn at_position(&self, subtype: SubtypeId, position: Term) -> Term {
        if self.is_boolean(subtype) { terms::equal(&position, &Term::int(1)) } else { position }
    }

    pub(super) fn base_range(&self, ty: TypeId) -> (Int, Int) {
        let half = Int::ONE << (UNIVERSAL_BITS - 1);
        self.model.base_range(ty).unwrap_or_else(|| (-&half, half - 1))
    }

    /// The narrowest static range that holds the positions of a scalar subtype's values.
    pub(super) fn position_sort(&self, subtype: SubtypeId) -> Sort {
        let mut ancestors = std::iter::successors(Some(subtype), |&subtype| self.model[subtype].parent);
        let bounds = ancestors.find_map(|subtype| self.model.static_bounds(subtype).filter(|(low, high)| low <= high));
        let (low, high) = bounds.unwrap_or_else(|| self.base_range(self.model[subtype].ty));
        Sort::range(low, high)
    }

    pub(super) fn sort(&mut self, subtype: SubtypeId) -> Sort {
        if let Some(sort) = self.sorts.get(&subtype) {
            return sort.clone();
        }
        let sort = match self.model.kind(subtype) {
            TypeKind::Array(array) => {
                array.indexes.iter().fold(self.sort(array.component), |sort, _| Sort::array(sort))
            }
            TypeKind::Record(fields) => Sort::tuple(fields.iter().map(|field| self.sort(field.subtype))),
            TypeKind::Unsupported => Sort::Int,
            _ if self.is_boolean(subtype) => Sort::Bool,
            _ => self.position_sort(subtype),
        };
        self.sorts.insert(subtype, sort.clone());
        sort
    }

    pub(super) fn shape(&mut self, subtype: SubtypeId, bounds: &[Bounds]) -> Shape {
        let model = self.model;
        let mut of_part = |part: SubtypeId| {
            if !self.shapes.contains_key(&part) {
                let bounds = self.array_bounds(part);
                let shape = self.shape(part, &bounds);
                self.shapes.insert(part, shape);
            }
            self.shapes[&part].clone()
        };
        match model.kind(subtype) {
            TypeKind::Array(array) => Shape::array(bounds, of_part(array.component)),
            TypeKind::Record(fields) => Shape::fields(fields.iter().map(|field| of_part(field.subtype))),
            _ => Shape::Plain,
        }
    }

    /// The sort of a bound of a range of this type. A null range may lie outside any subtype.
    pub(super) fn bound_sort(&self, subtype: SubtypeId) -> Sort {
        let (low, high) = self.base_range(self.model[subtype].ty);
        Sort::range(low, high)
    }

    pub(super) fn bounds(&mut self, subtype: SubtypeId) -> Bounds {
        if !matches!(self.model[subtype].constraint, Constraint::Dynamic(_)) {
            let bounds = self.model.static_bounds(subtype).unwrap_or_else(|| self.base_range(self.model[subtype].ty));
            return terms::constant(bounds);
        }
        if !self.dynamic_bounds.contains_key(&subtype) {
            let home = self.home(self.model[subtype].scope);
            self.declare_subtype(subtype, home);
        }
        self.dynamic_bounds[&subtype].clone()
    }

    pub(super) fn declare_subtype(&mut self, subtype: SubtypeId, home: (probus_program::ProcedureId, Role)) {
        let declared = &self.model[subtype];
        if !matches!(declared.constraint, Constraint::Dynamic(_)) {
            return;
        }
        let name =
            if declared.name.is_empty() { format!("({})", self.excerpt(declared.span)) } else { declared.name.clone() };
        let bounds = self.declare_bounds(&name, declared.span, home, subtype, declared.parent, "");
        self.dynamic_bounds.insert(subtype, bounds);
    }

    /// Two constants for the bounds of a range of `subtype`'s type, which is compatible with `parent`.
    pub(super) fn declare_bounds(
        &mut self,
        name: &str,
        span: Span,
        (owner, role): (probus_program::ProcedureId, Role),
        subtype: SubtypeId,
        parent: Option<SubtypeId>,
        dimension: &str,
    ) -> Bounds {
        let [first, last] = ["First", "Last"].map(|bound| {
            let name = format!("{name}'{bound}{dimension}");
            let variable = self.program.add_variable(&name, self.bound_sort(subtype), span, owner, role);
            self.program[variable].constant = true;
            self.shown.insert(variable, subtype);
            variable
        });
        let bounds = (self.term(first), self.term(last));
        if let Some(parent) = parent {
            let fits = terms::compatible(&bounds, &self.bounds(parent));
            self.program[last].constraint = Some(probus_program::Constraint { once_set: fits.clone(), always: fits });
        }
        bounds
    }

    /// The bounds of a constrained array subtype. Any other subtype has none.
    pub(super) fn array_bounds(&mut self, subtype: SubtypeId) -> Vec<Bounds> {
        let indexes = self.model.index_constraint(subtype).unwrap_or_default();
        indexes.iter().map(|&index| self.bounds(index)).collect()
    }

    pub(super) fn elaborate_subtype(&mut self, subtype: SubtypeId) {
        let declared = &self.model[subtype];
        self.defining(|this| {
            let (span, value) = match &declared.constraint {
                Constraint::Dynamic(range) => (range.span, this.range(range)),
                _ => (declared.span, this.bounds(subtype)),
            };
            if let Some(parent) = declared.parent {
                let fits = terms::compatible(&value, &this.bounds(parent));
                let array = this.array_of.get(&subtype).copied().unwrap_or(span);
                this.check(span.to(declared.span).to(array), Property::Range, fits);
            }
            let (first, last) = this.bounds(subtype);
            for (bound, value) in [(first, value.0), (last, value.1)] {
                if let Some(variable) = bound.as_symbol().and_then(VariableId::of) {
                    this.assign(span, variable, value);
                }
            }
        });
    }

    pub(super) fn range(&mut self, range: &Range) -> Bounds {
        match (&range.value, &range.kind) {
            (Some(bounds), _) => terms::constant(bounds.clone()),
            (_, RangeKind::Bounds(low, high)) => (self.position(*low), self.position(*high)),
            (_, RangeKind::Subtype(subtype)) => self.bounds(*subtype),
            (_, RangeKind::Array { prefix, dimension }) => self.operand(*prefix).bounds[*dimension].clone(),
            (_, RangeKind::Constrained { parent, range: inner }) => {
                let bounds = self.range(inner);
                let fits = terms::compatible(&bounds, &self.bounds(*parent));
                self.check(range.span, Property::Range, fits);
                bounds
            }
        }
    }

    /// What a subtype says of a value beyond its sort. With `if_inhabited`, an empty range says nothing.
    pub(super) fn constraint(&mut self, subtype: SubtypeId, value: &Operand, if_inhabited: bool) -> Term {
        let span = self.model[subtype].span;
        match self.model.kind(subtype) {
            TypeKind::Record(fields) => terms::all((0..).zip(fields).map(|(index, field)| {
                let part = self.part(value.term.field(index), field.subtype);
                self.constraint(field.subtype, &part, if_inhabited)
            })),
            TypeKind::Array(array) => {
                self.each_element(span, Gather::All, &value.term, &value.bounds, &mut |this, element| {
                    let part = this.part(element, array.component);
                    this.constraint(array.component, &part, if_inhabited)
                })
            }
            TypeKind::Unsupported => Term::bool(true),
            _ => {
                let bounds = self.bounds(subtype);
                let sorted = match self.sort(subtype).bounds() {
                    Some((low, high)) => (low.clone(), high.clone()),
                    None => self.base_range(self.model[subtype].ty),
                };
                if bounds == terms::constant(sorted) {
                    return Term::bool(true);
                }
                let empty = if if_inhabited { terms::is_empty(&bounds) } else { Term::bool(false) };
                terms::any([empty, terms::within(&terms::position(&value.term), &bounds)])
            }
        }
    }

    /// Whether every value of one scalar subtype is known, without running anything, to be in another.
    pub(super) fn is_included(&self, inner: SubtypeId, outer: SubtypeId) -> bool {
        let (own, other) = (self.position_sort(inner), self.model.static_bounds(outer));
        // A length may exceed any type's range.
        let other = other.filter(|_| !matches!(self.model.kind(inner), TypeKind::Universal));
        inner == outer
            || matches!(self.model.kind(outer), TypeKind::Universal)
            || own.bounds().zip(other).is_some_and(|(own, other)| other.0 <= *own.0 && *own.1 <= other.1)
    }

    /// Checks that a number lies in a range, which has this name.
    pub(super) fn check_number(
        &mut self,
        span: Span,
        property: Property,
        number: &Term,
        bounds: &Bounds,
        name: String,
    ) {
        let test = terms::within(number, bounds);
        if !test.is_true() || number.as_int().is_none() {
            let site = self.check(span, property, test);
            self.program[site].number = (!name.is_empty()).then(|| (number.clone(), name));
        }
    }

    /// The name of an integer subtype's range, for a message. Empty for an enumeration.
    pub(super) fn range_name(&self, subtype: SubtypeId) -> String {
        let declared = &self.model[subtype];
        match (self.model.kind(subtype), self.model.static_bounds(subtype)) {
            (TypeKind::Enumeration(_), _) => String::new(),
            (_, Some((low, high))) => {
                let range = format!("{} .. {}", crate::notation::integer(&low), crate::notation::integer(&high));
                if declared.name.is_empty() { range } else { format!("{} ({range})", declared.name) }
            }
            (_, None) if declared.name.is_empty() => self.excerpt(declared.span),
            (_, None) => declared.name.clone(),
        }
    }

    /// Converts a value of subtype `from` to a subtype of the same or a convertible type, with a check or sliding.
    pub(super) fn conform(&mut self, span: Span, value: Operand, from: SubtypeId, to: SubtypeId) -> Operand {
        if self.is_scalar(to) {
            if !self.is_included(from, to) {
                let bounds = self.bounds(to);
                self.check_number(span, Property::Range, &terms::position(&value.term), &bounds, self.range_name(to));
            }
            return value;
        }
        match self.array_bounds(to) {
            bounds if bounds.is_empty() => value,
            bounds => self.fit(span, value, &bounds),
        }
    }

    /// An expression's value, converted to the subtype that its context expects.
    pub(super) fn value_in(&mut self, id: ExprId, subtype: SubtypeId) -> Operand {
        let value = self.operand(id);
        self.conform(self.model[id].span, value, self.model[id].subtype, subtype)
    }

    /// An explicit conversion (RM 4.6).
    pub(super) fn convert(&mut self, span: Span, value: Operand, from: SubtypeId, to: SubtypeId) -> Operand {
        if let Some(array) = self.array_type(to).filter(|_| self.is_unconstrained(to))
            && self.model[from].ty != self.model[to].ty
        {
            let mut fits = Vec::new();
            for (bounds, &index) in value.bounds.iter().zip(&array.indexes) {
                let base = terms::constant(self.base_range(self.model[index].ty));
                fits.extend([terms::within(&bounds.0, &base), terms::within(&bounds.1, &base)]);
                fits.push(terms::compatible(bounds, &self.bounds(index)));
            }
            self.check(span, Property::Range, terms::all(fits));
        }
        self.conform(span, value, from, to)
    }
}
