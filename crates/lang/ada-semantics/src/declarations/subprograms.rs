//! Subprogram declarations and bodies (RM 6).

use std::rc::Rc;

use probus_ada_syntax::ast::{self, Completion, DeclarationKind, Ident, Profile};
use probus_base::{Int, Span};

use super::contracts::{is_contract, is_refinement};
use super::properties::Property;
use super::{Site, Stage};
use crate::analyzer::{Analyzer, Fail, Res, SparkMode, SubprogramInfo, cause, unsupported};
use crate::model::*;
use crate::predefined::SHIFTS;
use crate::scopes::{Action, Callable, EntityId, EntityKind, Formal, Origin};
use crate::support::NodeId;

/// Each formal's name, with its declaration.
pub(super) fn parameters(profile: &Profile) -> impl Iterator<Item = (Ident, &ast::Object, &ast::Declaration)> {
    profile.parameters.iter().flat_map(|declaration| {
        let DeclarationKind::Object(object) = &declaration.kind else {
            unreachable!("the parser accepts only objects")
        };
        object.names.iter().map(move |&name| (name, object, declaration))
    })
}

impl<'a> Analyzer<'a> {
    /// Gives the span of the declaration that this completes, if it does.
    pub(super) fn subprogram(
        &mut self,
        site: &Site<'a>,
        profile: &'a Profile,
        completion: &'a Completion,
    ) -> Res<Option<Span>> {
        let callable = self.peek_profile(profile);
        let is_body = !matches!(completion, Completion::None | Completion::Abstract);
        let declared = if is_body { self.awaiting_body(profile.name, &callable) } else { None };
        let mut declaration = None;
        let entity = match (declared, completion) {
            (Some((entity, id)), _) => {
                if !self.model[id].is_spark {
                    self.cx.mode = SparkMode::Off;
                }
                declaration = Some(self.model[id].declaration);
                entity
            }
            (None, Completion::Renames(target)) => {
                return self.subprogram_renaming(site, profile, callable, target).map(|()| None);
            }
            (None, _) => self.subprogram_declaration(site, profile, callable, completion),
        };
        let is_now = site.stage != Stage::Declaration || !matches!(completion, Completion::Body(_));
        if let Some(Action::Subprogram(id)) = self.callable(entity).map(|callable| callable.action)
            && is_body
            && is_now
        {
            self.take_mode(&site.properties);
            self.cx.is_ghost |= self.model[id].is_ghost;
            self.cx.enclosing[1] = declaration;
            match completion {
                Completion::Stub => self.stub(entity, id, site, profile.name),
                _ => self.subprogram_body(entity, id, site, profile, completion),
            }
        }
        Ok(declaration)
    }

    /// The profile's types, without regard to whether they are supported.
    fn peek_profile(&mut self, profile: &Profile) -> Callable {
        let formal = |(name, object, _): (Ident, &ast::Object, _)| Formal {
            symbol: name.symbol,
            subtype: self.peek_subtype(&object.subtype),
            mode: match object.mode {
                ast::Mode::In => Mode::In,
                ast::Mode::Out => Mode::Out,
                ast::Mode::InOut => Mode::InOut,
            },
            has_default: object.value.is_some(),
            default: None,
        };
        let formals = parameters(profile).map(formal).collect();
        let result = profile.result.as_ref().map(|result| self.peek_subtype(result));
        Callable { formals, result, action: Action::Unsupported, origin: Origin::Declared, is_negated: false }
    }

    pub(super) fn lacks_body(&self, id: SubprogramId) -> bool {
        self.subprograms[id].body.is_none() && matches!(self.model[id].body, Body::Missing)
    }

    fn awaiting_body(&self, name: Ident, profile: &Callable) -> Option<(EntityId, SubprogramId)> {
        let candidates = self.declared_here(name.symbol).into_iter().rev().filter_map(|entity| {
            let callable = self.callable(entity).filter(|callable| callable.origin == Origin::Declared)?;
            let Action::Subprogram(id) = callable.action else { return None };
            self.lacks_body(id).then_some((entity, id, callable))
        });
        // One may name a type through something unsupported, and the other directly.
        let may_conform = |other: &Callable| {
            let names = |callable: &Callable| callable.formals.iter().map(|formal| formal.symbol).collect::<Vec<_>>();
            (self.is_wild(other) || self.is_wild(profile)) && names(other) == names(profile)
        };
        let exact = candidates.clone().find(|(_, _, callable)| self.conform(callable, profile));
        exact.or(candidates.clone().find(|(_, _, callable)| may_conform(callable))).map(|(entity, id, _)| (entity, id))
    }

    /// Checks the subtypes of a profile, and resolves its defaults.
    pub(super) fn resolve_profile(&mut self, profile: &'a Profile, callable: &mut Callable) -> Res<()> {
        for ((_, object, _), formal) in parameters(profile).zip(&mut callable.formals) {
            self.subtype_mark(&object.subtype)?;
            if let Some(default) = &object.value {
                if formal.mode != Mode::In {
                    return Err(self.illegal(default.span, "only an `in` parameter can have a default"));
                }
                formal.default = Some(self.full(|this| this.expression(default, formal.subtype))?);
            }
        }
        profile.result.iter().try_for_each(|result| self.subtype_mark(result).map(drop))
    }

    fn subprogram_declaration(
        &mut self,
        site: &Site<'a>,
        profile: &'a Profile,
        mut callable: Callable,
        completion: &Completion,
    ) -> EntityId {
        self.take_mode(&site.properties);
        let (id, name) = (SubprogramId(self.subprograms.len() as u32), profile.name);
        let has_declaration = matches!(completion, Completion::None | Completion::Abstract);
        let opening = Span { start: site.span.start, ..profile.span };
        let contracts = site.properties.iter().filter(|property| !property.is_pragma || is_contract(property.name));
        let declaration = match completion {
            Completion::Body(_) => contracts.fold(opening, |span, property| span.to(property.span)),
            _ => site.span,
        };
        let node = self.new_node(declaration, Some(name.span), Subject::Declaration(id));
        let space = self.new_space();
        self.subprograms.push(SubprogramInfo { symbol: name.symbol, space, node, body: None });
        self.model.add(Subprogram {
            name: self.text(name.span).into(),
            span: name.span,
            declaration,
            scope: self.cx.scope,
            part: self.cx.part,
            unit: self.cx.unit,
            is_library_unit: site.stage != Stage::Nested,
            has_declaration,
            formals: Vec::new(),
            result: callable.result,
            contract: Contract::default(),
            is_ghost: self.cx.is_ghost,
            no_return: false,
            might_not_return: false,
            unsupported: None,
            is_spark: self.cx.mode != SparkMode::Off,
            body: Body::Missing,
        });
        self.items.push((Declaration::Subprogram(id), NodeId::default()));
        self.cx.node = node;
        let mut result = self.resolve_profile(profile, &mut callable);
        callable.action = Action::Subprogram(id);
        let callable = Rc::new(callable);
        let entity = self.declare_callable(name, declaration, callable.clone());
        result = result.and(self.nested(|this| this.formals(id, profile, &callable)));

        let (contract, others): (Vec<Property>, Vec<Property>) =
            site.properties.iter().partition(|property| is_contract(property.name));
        for property in others.iter().filter(|property| !is_refinement(property.name)) {
            result = result.and(self.full(|this| this.property(entity, property)));
        }
        if matches!(completion, Completion::Abstract) {
            result = Err(unsupported(name.span, "an abstract subprogram"));
        }
        if result.is_ok() && callable.result.is_some() && callable.formals.iter().any(|formal| formal.mode != Mode::In)
        {
            result = Err(match self.cx.mode {
                SparkMode::On => {
                    self.illegal(name.span, "in SPARK, a function cannot have `out` or `in out` parameters")
                }
                _ => unsupported(name.span, "a function with `out` or `in out` parameters"),
            });
        }
        // The node is a declaration, so nothing propagates.
        let _ = self.contain(node, result);
        if !self.is_poisoned(node) {
            self.defer_contract(id, contract);
            if matches!(completion, Completion::Body(_) | Completion::Stub) {
                self.resolve_contracts(false);
            }
        }
        entity
    }

    fn formals(&mut self, id: SubprogramId, profile: &'a Profile, callable: &Callable) -> Res<()> {
        self.open(self.subprograms[id].space, Part::Body);
        (self.cx.scope, self.cx.part) = (Scope::Subprogram(id), Part::Body);
        let mut result = Ok(());
        for ((name, _, declaration), formal) in parameters(profile).zip(&callable.formals) {
            let object = self.new_object(name, ObjectKind::Parameter(formal.mode), formal.subtype);
            self.model[object].initial = formal.default;
            self.model[id].formals.push(object);
            let entity = self.declare(name, declaration.span, EntityKind::Object(object));
            self.entities[entity].part = Part::Visible;
            for property in &self.site(declaration, &[], Stage::Nested).properties {
                result = result.and(self.full(|this| this.property(entity, property)));
            }
        }
        result
    }

    /// Declares a subprogram, with what follows from that: it may be primitive, and "=" brings "/=".
    pub(super) fn declare_callable(&mut self, name: Ident, declaration: Span, callable: Rc<Callable>) -> EntityId {
        let earlier = self.declared_here(name.symbol);
        let entity = self.declare(name, declaration, EntityKind::Callable(callable.clone()));
        let mut declared = vec![entity];
        let is_equality =
            self.word(name) == "\"=\"" && callable.result.is_some_and(|result| self.ty(result) == self.boolean());
        if let Some(symbol) = self.names.find("\"/=\"").filter(|_| is_equality) {
            let negation =
                Callable { is_negated: !callable.is_negated, origin: Origin::Implicit, ..(*callable).clone() };
            declared.push(self.add_entity(
                Ident { symbol, ..name },
                declaration,
                EntityKind::Callable(negation.into()),
            ));
        }
        // RM 3.2.3: declared in the type's package specification, or overriding.
        let is_in_specification = matches!(self.cx.scope, Scope::Package(_)) && self.cx.part != Part::Body;
        let overrides = earlier.iter().any(|&other| self.are_homographs(entity, other));
        let mut types: Vec<TypeId> = callable.subtypes().map(|subtype| self.ty(subtype)).collect();
        let is_comparison = is_equality && types.len() == 3 && types[0] == types[1];
        types.retain(|&ty| self.types[ty].space == self.space());
        types.sort_unstable();
        types.dedup();
        for ty in types {
            let is_operator =
                self.operator_named(name.symbol).is_some_and(|operator| self.is_predefined(operator, &callable));
            if is_in_specification || overrides || is_operator {
                self.types[ty].primitives.extend(&declared);
            }
            let is_late = matches!(self.cx.scope, Scope::Package(id) if self.cx.part == Part::Body && self.model[id].declaration.contains(self.model[ty].span));
            if is_comparison && is_late && matches!(self.model[ty].kind, TypeKind::Record(_)) {
                self.illegal(
                    name.span,
                    "the equality of a record type must be declared in the specification that declares the type",
                );
            } else if is_comparison {
                self.types[ty].equality = Some(entity);
                self.adopt_equality(ty);
            }
        }
        if is_equality && self.is_wild(&callable) {
            self.poison_equalities(name);
        }
        entity
    }

    /// An "=" whose profile is unknown may be the primitive one of any record type declared beside it.
    pub(super) fn poison_equalities(&mut self, name: Ident) {
        let cause = cause(name.span, "an equality whose profile is unknown");
        let space = self.space();
        for entity in self
            .entities
            .iter()
            .filter(|entity| entity.space == space)
            .map(|entity| (entity.kind.clone(), entity.node))
            .collect::<Vec<_>>()
        {
            if let (EntityKind::Subtype(subtype), node) = entity
                && self.types[self.ty(subtype)].space == space
                && (matches!(self.model.kind(subtype), TypeKind::Record(_)) || self.types[self.ty(subtype)].is_pending)
            {
                self.poison(node, &cause);
            }
        }
    }

    fn stub(&mut self, entity: EntityId, id: SubprogramId, site: &Site<'a>, name: Ident) {
        let found = self.in_subunit(name, |this, body| {
            let DeclarationKind::Subprogram(profile, completion @ Completion::Body(_)) = &body.kind else {
                this.illegal(body.names()[0].span, "the stub of this subunit is a subprogram");
                return;
            };
            let mut proper = this.site(body, &[], Stage::Nested);
            this.take_mode(&proper.properties);
            this.cx.enclosing[0] = Some(body.span);
            // A contract on the subunit is not part of the declaration, even if the stub is that.
            let is_first = !std::mem::replace(&mut this.model[id].has_declaration, true);
            proper
                .properties
                .extend(site.properties.iter().filter(|property| !is_first || is_refinement(property.name)));
            this.subprogram_body(entity, id, &proper, profile, completion);
        });
        if found.is_none() {
            self.missing_subunits.insert(site.span);
            let node = self.new_node(site.span, Some(name.span), Subject::Body(id));
            self.poison(node, &cause(site.span, "a subunit that was not found"));
            self.subprograms[id].body = Some(node);
        }
    }

    fn subprogram_body(
        &mut self,
        entity: EntityId,
        id: SubprogramId,
        site: &Site<'a>,
        profile: &'a Profile,
        completion: &'a Completion,
    ) {
        let node = self.new_node(site.span, Some(profile.name.span), Subject::Body(id));
        self.link(self.subprograms[id].node, node);
        self.subprograms[id].body = Some(node);
        self.items.push((Declaration::SubprogramBody(id), NodeId::default()));
        if self.is_poisoned(node) {
            return;
        }
        let result = self.nested(|this| {
            (this.cx.node, this.cx.body) = (node, Some(node));
            this.model[id].body = Body::Analyzed(this.definition(entity, id, site, profile, completion)?.into());
            Ok(())
        });
        if let Err(Fail::Unsupported(cause)) = result {
            self.poison(node, &cause);
        }
    }

    fn definition(
        &mut self,
        entity: EntityId,
        id: SubprogramId,
        site: &Site<'a>,
        profile: &'a Profile,
        completion: &'a Completion,
    ) -> Res<Definition> {
        let (part, is_completion) = (self.cx.part, self.model[id].has_declaration);
        let callable = self.peek_profile(profile);
        self.check_conformance(entity, profile, &callable)?;
        let renamed = match completion {
            Completion::Renames(target) => Some(self.full(|this| this.renamed_subprogram(&callable, target))?),
            _ => None,
        };
        self.open(self.subprograms[id].space, Part::Body);
        (self.cx.scope, self.cx.part, self.cx.is_pure) = (Scope::Subprogram(id), Part::Body, false);
        (self.cx.first_loop, self.cx.first_label) = (self.loops.len(), self.labels.len());
        self.cx.is_in_extended_return = false;

        let mut own = Vec::new();
        for property in &site.properties {
            if is_refinement(property.name) || (is_completion && is_contract(property.name)) {
                own.push(*property);
            } else if is_completion {
                self.full(|this| this.property(entity, property))?;
            }
        }
        let (contract, refined_posts) = self.contract(id, &own)?;
        let (mut block, mut expression) = (Block::default(), None);
        match (completion, self.model[id].result, renamed) {
            (Completion::Body(body), ..) => {
                block.declarations = self.body_declarations(&body.declarations)?;
                block.statements = self.handled_statements(body)?;
            }
            (Completion::Expression(value), Some(result), _) => {
                expression = Some(self.full(|this| this.expression(value, result))?);
            }
            (Completion::Null, None, _) => {}
            (Completion::Renames(target), result, Some(renamed)) => {
                let formals = self.model[id].formals.clone();
                let arguments = formals.into_iter().map(|formal| self.object_expr(formal, target.span)).collect();
                match result {
                    Some(_) => {
                        expression = Some(self.full(|this| this.function_call(&renamed, arguments, target.span))?)
                    }
                    None => {
                        let kind = StatementKind::Call(self.procedure_call(&renamed, arguments, target.span)?);
                        block.statements.push(Statement { span: target.span, kind });
                    }
                }
            }
            _ => {
                return Err(
                    self.illegal(site.span, "only a function can be an expression, and only a procedure `null`")
                );
            }
        }
        let returned = expression
            .map(|value| Statement { span: self.model[value].span, kind: StatementKind::Return(Some(value)) });
        block.statements.extend(returned);
        Ok(Definition { span: site.span, part, contract, refined_posts, expression, block })
    }

    /// The body shares the declaration's formals, so its own must be the same (RM 6.3.1).
    fn check_conformance(&mut self, entity: EntityId, profile: &Profile, written: &Callable) -> Res<()> {
        let Some(declared) = self.callable(entity).cloned() else { return Ok(()) };
        for ((name, object, _), (left, right)) in parameters(profile).zip(written.formals.iter().zip(&declared.formals))
        {
            self.subtype_mark(&object.subtype)?;
            let bounds = [left, right].map(|formal| self.model.static_bounds(formal.subtype));
            if left.symbol != right.symbol || left.mode != right.mode || bounds[0] != bounds[1] {
                return Err(self.illegal(name.span, "this parameter differs from that of the declaration"));
            }
        }
        if !self.conform(written, &declared) {
            return Err(self.error(profile.name.span, "this profile differs from that of the declaration"));
        }
        Ok(())
    }

    /// The width of a type that GNAT can shift.
    fn shift_width(&self, subtype: SubtypeId) -> Option<u32> {
        let (low, high) = self.model.static_bounds(self.model[self.ty(subtype)].first)?;
        let is_integer = matches!(self.model.kind(subtype), TypeKind::Signed { .. } | TypeKind::Modular { .. });
        let is_whole = is_integer && self.model.base_range(self.ty(subtype)) == Some((low.clone(), high.clone()));
        let count = high - low + 1;
        [8, 16, 32, 64, 128].into_iter().find(|&bits| is_whole && count == Int::ONE << bits as usize)
    }

    /// `Convention => Intrinsic`.
    pub(super) fn intrinsic(&mut self, entity: EntityId) -> Res<()> {
        let name = self.entities[entity].name;
        let shift = SHIFTS.iter().find(|(word, _)| *word == self.word(name));
        if let (Some(&(_, shift)), Some(callable)) = (shift, self.callable(entity))
            && let [value, amount, result] = callable.subtypes().collect::<Vec<_>>()[..]
            && let Some(bits) = self.shift_width(value)
            && self.model.static_bounds(value) == self.model.base_range(self.ty(value))
            && (amount, result) == (self.model.standard.natural, value)
        {
            let callable = Callable { action: Action::Shift(shift, bits), ..(**callable).clone() };
            self.entities[entity].kind = EntityKind::Callable(callable.into());
            return Ok(());
        }
        Err(unsupported(name.span, "an intrinsic subprogram"))
    }

    /// `pragma Provide_Shift_Operators`.
    pub(super) fn provide_shifts(&mut self, name: &ast::Expr) -> Res<()> {
        let subtype = self.peek_subtype(name);
        let bits = self.shift_width(subtype).ok_or_else(|| unsupported(name.span, "shifts of this type"))?;
        let formal = |name: Ident, subtype| Formal {
            symbol: name.symbol,
            subtype,
            mode: Mode::In,
            has_default: false,
            default: None,
        };
        let formals = [("value", subtype), ("amount", self.model.standard.natural)];
        let formals: Vec<Formal> =
            formals.iter().filter_map(|&(name, subtype)| Some(formal(self.predefined_name(name)?, subtype))).collect();
        let node = self.types[self.ty(subtype)].node;
        self.nested(|this| {
            this.cx.node = node;
            for (word, shift) in SHIFTS {
                let action = Action::Shift(shift, bits);
                let callable = Callable {
                    formals: formals.clone(),
                    result: Some(subtype),
                    action,
                    origin: Origin::Declared,
                    is_negated: false,
                };
                if let Some(word) = this.predefined_name(word) {
                    this.declare_callable(Ident { span: name.span, ..word }, name.span, callable.into());
                }
            }
        });
        Ok(())
    }
}
