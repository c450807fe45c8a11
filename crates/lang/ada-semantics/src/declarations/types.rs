//! Type declarations: scalar, array, record, private and derived (RM 3, 7.3).

use probus_ada_syntax::ast::{self, DeclarationKind, Extension, Ident, TypeDeclaration, TypeDefinition};
use probus_base::{Int, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::properties::{Property, is_harmless};
use super::{Site, Stage};
use crate::analyzer::{Analyzer, Fail, Res, TypeInfo, cause, unsupported};
use crate::model::*;
use crate::scopes::{Action, Callable, EntityId, EntityKind, Origin};

impl<'a> Analyzer<'a> {
    /// A type with no structure yet.
    pub fn new_type(&mut self, name: &str, span: Span) -> TypeId {
        let (ty, scope) = (TypeId(self.types.len() as u32), self.cx.scope);
        let subtype = Subtype { name: name.into(), span, scope, ty, parent: None, constraint: Constraint::None };
        let (base, first) = (self.model.add(subtype.clone()), self.model.add(subtype));
        self.types.push(TypeInfo { node: self.cx.node, space: self.space(), ..TypeInfo::default() });
        let (kind, name) = (TypeKind::Unsupported, name.into());
        self.model.add(Type { name, span, scope, kind, base, first, parent: None, default_value: None, equality: None })
    }

    /// The type that a declaration completes, or else a new one.
    pub(super) fn start_type(&mut self, site: &Site, name: Ident) -> TypeId {
        for entity in self.declared_here(name.symbol) {
            if let EntityKind::Subtype(subtype) = self.entities[entity].kind
                && let ty = self.ty(subtype)
                && self.types[ty].is_pending
            {
                self.types[ty].is_pending = false;
                self.cx.is_ghost |= self.entities[entity].is_ghost;
                self.link(self.types[ty].node, self.cx.node);
                self.link(self.cx.node, self.types[ty].node);
                self.add_entity(name, site.span, EntityKind::Subtype(subtype));
                return ty;
            }
        }
        let ty = self.new_type(self.text(name.span), name.span);
        self.declare(name, site.span, EntityKind::Subtype(self.model[ty].first));
        ty
    }

    pub(super) fn type_declaration(&mut self, site: &Site<'a>, declaration: &'a TypeDeclaration) -> Res<()> {
        let (name, definition) = (declaration.name, &declaration.definition);
        let ty = self.start_type(site, name);
        let is_private = matches!(
            definition,
            TypeDefinition::Private | TypeDefinition::Derived { extension: Extension::Private, .. }
        );
        self.types[ty].is_private |= is_private;
        let info = &mut self.types[ty];
        *if is_private { &mut info.has_limited_view } else { &mut info.is_limited } = declaration.is_limited;
        self.types[ty].is_pending = is_private || matches!(definition, TypeDefinition::Incomplete);
        // A bare partial view holds no check.
        if self.types[ty].is_pending
            && site.properties.is_empty()
            && declaration.discriminants.is_empty()
            && self.cx.body != Some(self.cx.node)
        {
            self.nodes[self.cx.node].is_silent = true;
        }
        if let TypeDefinition::Derived { parent, interfaces, .. } = definition {
            for parent in [parent].into_iter().chain(interfaces) {
                self.inherit(ty, parent);
            }
        }
        let is_extension =
            matches!(definition, TypeDefinition::Derived { extension: Extension::Private | Extension::Record(_), .. });
        if declaration.is_tagged || is_extension || matches!(definition, TypeDefinition::Interface(_)) {
            return Err(unsupported(name.span, "a tagged type"));
        }
        if let Some(first) = declaration.discriminants.first() {
            return Err(unsupported(first.span, "a discriminant"));
        }
        match definition {
            TypeDefinition::Incomplete | TypeDefinition::Private => {}
            TypeDefinition::Enumeration(literals) => self.enumeration_type(ty, literals),
            TypeDefinition::Signed(range) => self.signed_type(ty, range)?,
            TypeDefinition::Modular(modulus) => self.modular_type(ty, modulus)?,
            TypeDefinition::Array(array) => self.array_type(ty, array)?,
            TypeDefinition::Record(components) => self.record_type(ty, components)?,
            TypeDefinition::Derived { parent, .. } => self.derived_type(ty, parent)?,
            TypeDefinition::Real { delta: None, .. } => return Err(unsupported(name.span, "a floating-point type")),
            TypeDefinition::Real { .. } => return Err(unsupported(name.span, "a fixed-point type")),
            TypeDefinition::Access(_) => return Err(unsupported(name.span, "an access type")),
            TypeDefinition::Interface(_) | TypeDefinition::Discrete => {
                return Err(self.illegal(name.span, "only a generic formal type can be defined so"));
            }
        }
        self.adopt_equality(ty);
        self.check_finite(ty)
    }

    /// Once a type is known to be a record with a primitive "=", that is its equality everywhere (RM 4.5.2).
    pub(super) fn adopt_equality(&mut self, ty: TypeId) {
        let (Some(entity), TypeKind::Record(_)) = (self.types[ty].equality, &self.model[ty].kind) else { return };
        let (node, span) = (self.types[ty].node, self.entities[entity].name.span);
        self.link(self.entities[entity].node, node);
        match self.callable(entity).map(|callable| (callable.action, callable.is_negated)) {
            Some((Action::Subprogram(id), false)) => self.model[ty].equality = Some(id),
            _ => self.poison(node, &cause(span, "a primitive equality that renames an operator")),
        }
    }

    fn enumeration_type(&mut self, ty: TypeId, literals: &[Ident]) {
        let texts: Vec<String> = literals.iter().map(|literal| self.text(literal.span).into()).collect();
        let is_character = texts.iter().any(|text| text.starts_with('\''));
        let count = literals.len() as u32;
        self.model[ty].kind =
            TypeKind::Enumeration(Enumeration { count, literals: texts, is_boolean: false, is_character, codes: None });
        self.declare_literals(ty, literals);
    }

    pub fn declare_literals(&mut self, ty: TypeId, literals: &[Ident]) {
        for (&literal, position) in literals.iter().zip(0..) {
            let (result, action) = (Some(self.model[ty].base), Action::Literal(position));
            let callable =
                Callable { formals: Vec::new(), result, action, origin: Origin::Declared, is_negated: false };
            let entity = self.declare(literal, literal.span, EntityKind::Callable(callable.into()));
            self.types[ty].primitives.push(entity);
        }
    }

    fn signed_type(&mut self, ty: TypeId, range: &'a ast::Expr) -> Res<()> {
        let ast::ExprKind::Range(low, high) = &range.kind else {
            return Err(self.illegal(range.span, "expected two bounds"));
        };
        let (low, high) = (self.static_integer(low)?, self.static_integer(high)?);
        // GNAT takes the narrowest machine integer that holds both bounds.
        let limits = [7, 15, 31, 63, 127].map(|bits| Int::ONE << bits);
        let Some(limit) =
            limits.into_iter().find(|limit| [&low, &high].iter().all(|&bound| -limit <= *bound && bound < limit))
        else {
            return Err(self.illegal(range.span, "no integer type is this wide"));
        };
        self.model[ty].kind = TypeKind::Signed { low: -&limit, high: limit - 1 };
        let Type { first, base, .. } = self.model[ty];
        (self.model[first].parent, self.model[first].constraint) = (Some(base), Constraint::Static(low, high));
        Ok(())
    }

    fn modular_type(&mut self, ty: TypeId, written: &'a ast::Expr) -> Res<()> {
        let modulus = self.static_integer(written)?;
        let is_binary = (&modulus & (&modulus - Int::ONE)).is_zero();
        if modulus <= Int::ZERO || modulus > Int::ONE << if is_binary { 128 } else { 32 } {
            return Err(self.illegal(
                written.span,
                "a modulus must be positive, and at most 2**32 or a power of two up to 2**128",
            ));
        }
        self.model[ty].kind = TypeKind::Modular { modulus };
        Ok(())
    }

    pub(super) fn array_type(&mut self, ty: TypeId, definition: &'a ast::Expr) -> Res<()> {
        let ast::ExprKind::Array { indexes: written, component, .. } = &definition.kind else { return Ok(()) };
        let mut indexes = Vec::new();
        let mut open = 0;
        for index in written {
            indexes.push(match &index.kind {
                ast::ExprKind::Constrained(mark, range) if matches!(range.kind, ast::ExprKind::Box) => {
                    open += 1;
                    self.discrete_mark(mark)?
                }
                _ => {
                    let range = self.range(index, None)?;
                    self.constrain(self.model[range.ty].base, range)
                }
            });
        }
        if open != 0 && open != indexes.len() {
            return Err(self.illegal(definition.span, "either every index has `range <>`, or none"));
        }
        let component = self.component_subtype(component)?;
        let first = self.model[ty].first;
        if open == 0 {
            self.model[first].constraint = Constraint::Index(indexes.clone());
        }
        self.model[ty].kind = TypeKind::Array(Array { indexes, component, is_constrained: open == 0 });
        Ok(())
    }

    fn component_subtype(&mut self, indication: &'a ast::Expr) -> Res<SubtypeId> {
        let subtype = self.subtype_indication(indication)?;
        if self.is_unconstrained(subtype) {
            return Err(self.illegal(indication.span, "a component cannot be an unconstrained array"));
        }
        Ok(subtype)
    }

    /// Whether a value of `outer` holds one of `inner`.
    fn contains_type(&self, outer: TypeId, inner: TypeId, seen: &mut FxHashSet<TypeId>) -> bool {
        outer == inner
            || seen.insert(outer)
                && match &self.model[outer].kind {
                    TypeKind::Array(array) => self.contains_type(self.ty(array.component), inner, seen),
                    TypeKind::Record(fields) => {
                        fields.iter().any(|field| self.contains_type(self.ty(field.subtype), inner, seen))
                    }
                    _ => false,
                }
    }

    /// Reports a type that holds itself, and takes its structure away so that nothing loops on it.
    fn check_finite(&mut self, ty: TypeId) -> Res<()> {
        let parts = match &self.model[ty].kind {
            TypeKind::Array(array) => vec![array.component],
            TypeKind::Record(fields) => fields.iter().map(|field| field.subtype).collect(),
            _ => Vec::new(),
        };
        // Only a type that was named before its full declaration can be held by another.
        let was_named = (ty.0 as usize) + 1 < self.types.len();
        let mut seen = FxHashSet::default();
        if parts
            .iter()
            .any(|&part| self.ty(part) == ty || was_named && self.contains_type(self.ty(part), ty, &mut seen))
        {
            self.model[ty].kind = TypeKind::Unsupported;
            return Err(self.illegal(self.model[ty].span, format!("`{}` would contain itself", self.model[ty].name)));
        }
        Ok(())
    }

    fn record_type(&mut self, ty: TypeId, components: &'a [ast::Declaration]) -> Res<()> {
        let mut fields = Vec::new();
        let mut names = FxHashMap::default();
        for component in components {
            let mut properties = self.site(component, &[], Stage::Nested).properties;
            match &component.kind {
                DeclarationKind::Pragma(pragma) => properties.push(self.as_property(pragma)),
                DeclarationKind::Object(object) => {
                    for name in &object.names {
                        if names.insert(name.symbol, fields.len()).is_some() {
                            return Err(
                                self.illegal(name.span, format!("the record already has a {}", self.quote(name.span)))
                            );
                        }
                        self.evaluation.forget(component.span);
                        let subtype = self.component_subtype(&object.subtype)?;
                        let default = object.value.as_ref().map(|value| self.expression(value, subtype)).transpose()?;
                        fields.push(Field { name: self.text(name.span).into(), span: name.span, subtype, default });
                    }
                }
                _ => return Err(unsupported(component.span, "this part of a record")),
            }
            if let Some(property) = properties.iter().find(|property| !is_harmless(property.name)) {
                return Err(self.unsupported_property(property));
            }
        }
        (self.model[ty].kind, self.types[ty].fields) = (TypeKind::Record(fields), names.into());
        self.emit(Declaration::Type(ty));
        Ok(())
    }

    fn derived_type(&mut self, ty: TypeId, indication: &'a ast::Expr) -> Res<()> {
        let subtype = self.subtype_indication(indication)?;
        let parent = self.ty(subtype);
        if self.types[parent].is_pending || parent == ty {
            return Err(self.illegal(indication.span, "the parent type is not yet completely defined"));
        }
        let Type { kind, default_value, .. } = self.model[parent].clone();
        let derived = &mut self.model[ty];
        (derived.kind, derived.default_value, derived.parent) = (kind, default_value, Some(parent));
        let first = derived.first;
        self.model[first].constraint = match self.model[subtype].constraint.clone() {
            Constraint::Dynamic(_) => {
                self.emit(Declaration::Subtype(first));
                Constraint::Dynamic(Range {
                    span: indication.span,
                    ty: parent,
                    kind: RangeKind::Subtype(subtype),
                    value: None,
                })
            }
            constraint => constraint,
        };
        self.types[ty].equality = self.types[ty].equality.or(self.types[parent].equality);
        self.types[ty].fields = self.types[parent].fields.clone();
        self.inherit_layout(ty, subtype);
        Ok(())
    }

    /// Declares the subprograms and literals that `ty` inherits (RM 3.4).
    fn inherit(&mut self, ty: TypeId, indication: &ast::Expr) {
        let subtype = self.peek_subtype(indication);
        let parent = self.ty(subtype);
        let home = self.types[parent].space;
        let doubt = match subtype == self.unknown {
            true => Some(cause(indication.span, "a type derived from one that is not analysed")),
            false => self.spaces[home].doubt.clone(),
        };
        if let Some(doubt) = doubt {
            self.cast_doubt(doubt);
        }
        // The latest come first, since they override the earlier ones.
        for primitive in self.types[parent].primitives.clone().into_iter().rev() {
            let seen = self.spaces[home].open;
            let part = match self.entities[primitive].part {
                part if part <= seen.unwrap_or(Part::Visible) => self.cx.part,
                // RM 7.3.1: a child unit inherits it where its parent's private part becomes visible.
                Part::Private if seen.is_some() => self.cx.part.max(Part::Private),
                _ => continue,
            };
            self.nested(|this| {
                this.cx.part = part;
                this.inherit_one(ty, parent, primitive);
            });
        }
    }

    fn inherit_one(&mut self, ty: TypeId, parent: TypeId, primitive: EntityId) {
        let Some(mut callable) = self.callable(primitive).map(|callable| (**callable).clone()) else { return };
        let base = self.model[ty].base;
        let subtypes = callable.formals.iter_mut().map(|formal| &mut formal.subtype).chain(&mut callable.result);
        subtypes.filter(|subtype| self.ty(**subtype) == parent).for_each(|subtype| *subtype = base);
        callable.origin = Origin::Implicit;
        let name = self.entities[primitive].name;
        let is_overridden =
            |&other: &EntityId| self.callable(other).is_some_and(|other| self.conform(other, &callable));
        if self.declared_here(name.symbol).iter().any(is_overridden) {
            return;
        }
        if !matches!(callable.action, Action::Literal(_)) {
            let derived = self.cx.node;
            self.cx.node = self.new_node(name.span, None, Subject::Other);
            self.nodes[self.cx.node].is_silent = true;
            self.nodes[self.cx.node].spans.clear();
            self.link(derived, self.cx.node);
            self.link(self.entities[primitive].node, self.cx.node);
        }
        self.cx.is_ghost = self.entities[primitive].is_ghost;
        let entity = self.add_entity(name, self.entities[primitive].declaration, EntityKind::Callable(callable.into()));
        self.types[ty].primitives.push(entity);
    }

    pub(super) fn default_value(&mut self, ty: TypeId, property: &Property<'a>) -> Res<()> {
        let subtype = match &self.model[ty].kind {
            TypeKind::Array(array) => array.component,
            _ => self.model[ty].first,
        };
        let errors = self.errors.len();
        let value = self.expression(self.property_expr(property)?, subtype).and_then(|value| self.static_value(value));
        if matches!(value, Err(Fail::Illegal)) {
            self.errors.truncate(errors);
            return Err(unsupported(property.span, "a default value that is not static where it is declared"));
        }
        self.model[ty].default_value = Some((property.span, value?));
        Ok(())
    }

    /// An enumeration representation clause (RM 13.4).
    pub(super) fn enumeration_codes(&mut self, ty: TypeId, aggregate: &'a ast::Expr) -> Res<()> {
        let (ast::ExprKind::Aggregate { associations, .. }, TypeKind::Enumeration(enumeration)) =
            (&aggregate.kind, &self.model[ty].kind)
        else {
            return Err(self.error(aggregate.span, "expected an aggregate for an enumeration type"));
        };
        let count = enumeration.count as usize;
        let mut codes = Vec::new();
        for (position, association) in associations.iter().enumerate() {
            let position = match &association.choices[..] {
                [] => position.into(),
                [literal] if !self.is_range(literal)? => {
                    let literal = self.expression(literal, self.model[ty].base)?;
                    self.static_value(literal)?
                }
                _ => return Err(unsupported(association.span, "a range in a representation clause")),
            };
            codes.push((position, self.static_integer(&association.value)?));
        }
        codes.sort();
        if codes.len() != count || codes.windows(2).any(|pair| pair[0].0 == pair[1].0 || pair[0].1 >= pair[1].1) {
            return Err(self.illegal(aggregate.span, "each literal needs one code, and the codes must increase"));
        }
        if let TypeKind::Enumeration(enumeration) = &mut self.model[ty].kind {
            enumeration.codes = Some(codes.into_iter().map(|(_, code)| code).collect());
        }
        Ok(())
    }
}
