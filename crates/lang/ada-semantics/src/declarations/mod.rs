//! Lists of declarations, and what happens to one that fails.

mod contracts;
mod layout;
mod objects;
mod packages;
mod pragmas;
mod properties;
mod renamings;
mod subprograms;
mod subtypes;
mod types;

pub use contracts::PendingContract;
pub use layout::Layout;
use probus_ada_syntax::ast::{self, Completion, DeclarationKind, Ident, RenamingKind};
use probus_base::Span;
use properties::Property;

use crate::analyzer::{Analyzer, Fail, Items, Res, SparkMode, cause, unsupported};
use crate::model::*;
use crate::scopes::{Action, Callable, EntityKind, Origin};
use crate::support::{Cause, NodeId};

/// A library subprogram body that stands alone is met twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Nested,
    Declaration,
    Body,
}

/// A declaration, with the aspects and pragmas that belong to it.
pub struct Site<'a> {
    declaration: &'a ast::Declaration,
    properties: Vec<Property<'a>>,
    /// With the pragmas.
    span: Span,
    stage: Stage,
}

impl<'a> Analyzer<'a> {
    /// Analyses a list whose leading pragmas have been taken as properties of its owner.
    pub fn declarations(&mut self, list: &'a [ast::Declaration]) -> Res<Items> {
        let outer = (std::mem::take(&mut self.items), std::mem::take(&mut self.pending));
        let result = self.each_declaration(list, self.cx.enclosing);
        if result.is_ok() {
            self.resolve_contracts(true);
        }
        self.pending = outer.1;
        let items = std::mem::replace(&mut self.items, outer.0);
        result.map(|()| items)
    }

    /// The declarations of a block or a declare expression, which has no properties.
    pub fn local_declarations(&mut self, list: &'a [ast::Declaration]) -> Res<Vec<Declaration>> {
        if let Some(property) = self.attached(list).first() {
            return Err(self.unsupported_property(property));
        }
        self.body_declarations(list)
    }

    fn body_declarations(&mut self, list: &'a [ast::Declaration]) -> Res<Vec<Declaration>> {
        let items = self.declarations(list)?;
        self.check_completions(&items);
        self.check_full_views(list);
        Ok(items.into_iter().map(|(declaration, _)| declaration).collect())
    }

    fn each_declaration(&mut self, list: &'a [ast::Declaration], mut previous: [Option<Span>; 2]) -> Res<()> {
        let mut previous_node = None;
        for (index, declaration) in list.iter().enumerate() {
            match &declaration.kind {
                DeclarationKind::Pragma(pragma) => self.declarative_pragma(pragma, &mut previous, previous_node)?,
                DeclarationKind::Use(kind, names) => {
                    self.use_clause(*kind, names);
                    if let Some(property) = self.attached(&list[index + 1..]).first() {
                        let fail = self.unsupported_property(property);
                        self.poison_rest(property.span, fail)?;
                    }
                }
                _ => {
                    let site = self.site(declaration, &list[index + 1..], Stage::Nested);
                    let first_node = NodeId(self.nodes.len() as u32);
                    previous = [Some(site.span), self.declaration(&site)?];
                    previous_node = (self.nodes.len() as u32 > first_node.0).then_some(first_node);
                }
            }
        }
        Ok(())
    }

    pub fn library_item(&mut self, unit: &'a ast::Unit, stage: Stage) {
        let site = self.site(&unit.item, &unit.pragmas, stage);
        let first_node = NodeId(self.nodes.len() as u32);
        // Nothing propagates, since no body encloses a library item.
        let other = self.declaration(&site).unwrap_or_default();
        if stage == Stage::Declaration || self.library.entry(self.cx.unit).body.is_some() {
            let mut previous = [Some(site.span), other];
            let node = (self.nodes.len() as u32 > first_node.0).then_some(first_node);
            for item in &unit.pragmas {
                if let DeclarationKind::Pragma(pragma) = &item.kind {
                    let _ = self.declarative_pragma(pragma, &mut previous, node);
                }
            }
        }
        self.resolve_contracts(true);
        self.items.clear();
    }

    /// Gives the span of the subprogram declaration that this completes, if it does.
    fn declaration(&mut self, site: &Site<'a>) -> Res<Option<Span>> {
        if matches!(
            site.declaration.kind,
            DeclarationKind::Subprogram(_, Completion::Body(_)) | DeclarationKind::PackageBody(..)
        ) {
            self.resolve_contracts(false);
        }
        self.nested(|this| {
            this.cx.is_ghost |= this.is_set(&site.properties, "ghost");
            this.cx.enclosing = [Some(site.span), None];
            this.cx.is_loop_level = false;
            match &site.declaration.kind {
                DeclarationKind::Subprogram(..) | DeclarationKind::PackageBody(..) if this.opaque_body(site) => {}
                DeclarationKind::Subprogram(profile, completion) => return this.subprogram(site, profile, completion),
                DeclarationKind::Package(package) => this.package(site, package)?,
                DeclarationKind::PackageBody(name, block) => this.package_body(site, *name, block.as_ref())?,
                DeclarationKind::Generic { unit, .. } => {
                    this.take_mode(&this.site(unit, &[], site.stage).properties);
                    this.opaque(site, "a generic unit", false)?;
                }
                DeclarationKind::Instance { kind, .. } => {
                    this.opaque(site, "a generic instantiation", *kind == ast::UnitKind::Package)?;
                }
                DeclarationKind::Renaming { kind: RenamingKind::Generic(_), .. } => {
                    this.opaque(site, "a generic unit", false)?
                }
                DeclarationKind::Concurrent(_) | DeclarationKind::ConcurrentBody(..) | DeclarationKind::Entry(_) => {
                    if !matches!(site.declaration.kind, DeclarationKind::ConcurrentBody(..)) || !this.opaque_body(site)
                    {
                        this.opaque(site, "a task or protected unit", true)?;
                    }
                }
                DeclarationKind::Representation { target, value } => this.representation(site, target, Some(value))?,
                DeclarationKind::RecordRepresentation(target) => this.representation(site, target, None)?,
                _ => this.simple_declaration(site)?,
            }
            Ok(None)
        })
    }

    fn simple_declaration(&mut self, site: &Site<'a>) -> Res<()> {
        let name = site.declaration.names().first().map(|name| name.span);
        // A declare expression is part of the construct around it.
        let is_inner = self.evaluation.is_active();
        if !is_inner {
            self.cx.node = self.elaborated_node(site.span, name, Subject::Other);
        }
        let first_entity = self.entities.len();
        let result = self.full(|this| {
            match &site.declaration.kind {
                DeclarationKind::Object(object) => this.objects(site, object)?,
                DeclarationKind::Number(names, value) => this.numbers(site, names, value)?,
                DeclarationKind::Type(declaration) => this.type_declaration(site, declaration)?,
                DeclarationKind::Subtype(name, indication) => this.subtype_declaration(site, *name, indication)?,
                DeclarationKind::Renaming { kind, name, target } => this.renaming(site, kind, *name, target)?,
                DeclarationKind::Exception(names) => {
                    for name in names {
                        this.declare(*name, site.span, EntityKind::Exception);
                    }
                }
                _ => return Err(this.illegal(site.span, "this declaration cannot stand here")),
            }
            for name in site.declaration.names() {
                if let Some(&entity) = this.declared_here(name.symbol).first() {
                    site.properties.iter().try_for_each(|property| this.property(entity, property))?;
                }
            }
            Ok(())
        });
        if is_inner {
            return result;
        }
        if matches!(result, Err(Fail::Illegal)) && self.cx.body == Some(self.cx.node) {
            self.cx.node = self.new_node(site.span, name, Subject::Other);
        }
        if result.is_err() {
            self.declare_failed(site, first_entity);
        }
        self.contain(self.cx.node, result)
    }

    /// Declares what a failed declaration has not, so that uses of its names are unsupported rather than undefined.
    fn declare_failed(&mut self, site: &Site<'a>, first_entity: usize) {
        for &name in site.declaration.names() {
            if self.declared_here(name.symbol).iter().any(|entity| entity.0 as usize >= first_entity) {
                continue;
            }
            let kind = match &site.declaration.kind {
                DeclarationKind::Object(object) if object.is_constant => {
                    EntityKind::Object(self.new_object(name, ObjectKind::Constant, self.unknown))
                }
                DeclarationKind::Object(_) | DeclarationKind::Renaming { kind: RenamingKind::Object(_), .. } => {
                    EntityKind::Object(self.new_object(name, ObjectKind::Variable, self.unknown))
                }
                DeclarationKind::Subtype(_, indication) => EntityKind::Subtype(self.peek_subtype(indication)),
                DeclarationKind::Number(..) => EntityKind::Value(0.into(), self.unknown),
                DeclarationKind::Type(_) => continue,
                _ => EntityKind::Opaque,
            };
            self.add_entity(name, site.span, kind);
        }
    }

    /// Declares something whose content is not analysed.
    fn opaque(&mut self, site: &Site<'a>, construct: &str, is_elaborated: bool) -> Res<()> {
        let name = site.declaration.names()[0];
        self.take_mode(&site.properties);
        self.cx.node = match is_elaborated {
            true => self.elaborated_node(site.span, Some(name.span), Subject::Other),
            false => self.new_node(site.span, Some(name.span), Subject::Other),
        };
        let kind = match &site.declaration.kind {
            DeclarationKind::Instance { kind: ast::UnitKind::Procedure | ast::UnitKind::Function, .. } => {
                let (action, origin) = (Action::Instance, Origin::Declared);
                let callable = Callable { formals: Vec::new(), result: None, action, origin, is_negated: false };
                if self.word(name) == "\"=\"" {
                    self.poison_equalities(name);
                }
                EntityKind::Callable(callable.into())
            }
            DeclarationKind::Concurrent(concurrent) if concurrent.is_type => {
                let ty = self.start_type(site, name);
                EntityKind::Subtype(self.model[ty].first)
            }
            _ => EntityKind::Opaque,
        };
        self.add_entity(name, site.span, kind);
        self.contain(self.cx.node, Err(unsupported(name.span, construct)))
    }

    /// Covers the body of something opaque with a region. False if this is no such body.
    fn opaque_body(&mut self, site: &Site<'a>) -> bool {
        let name = site.declaration.names()[0];
        let is_concurrent = matches!(site.declaration.kind, DeclarationKind::ConcurrentBody(..));
        let declared = self.declared_here(name.symbol).into_iter().map(|entity| &self.entities[entity]);
        let mut opaque = declared.filter(|entity| is_concurrent || matches!(entity.kind, EntityKind::Opaque));
        let Some(declaration) = opaque.next().map(|entity| &self.nodes[entity.node]) else { return false };
        let Some(cause) = declaration.cause.clone() else { return false };
        if declaration.is_silent && declaration.name.is_some() {
            self.cx.mode = SparkMode::Off;
        }
        self.take_mode(&site.properties);
        let cover = |this: &mut Self, body: &'a ast::Declaration| {
            let node = this.unanalysed_body(body, &cause);
            this.opaque_bodies.entry(name.symbol).or_default().push(node);
        };
        let is_stub = crate::library::is_stub(site.declaration);
        if !is_stub || self.in_subunit(name, cover).is_none() {
            cover(self, site.declaration);
        }
        true
    }

    fn unanalysed_body(&mut self, body: &'a ast::Declaration, cause: &Cause) -> NodeId {
        self.take_mode(&self.site(body, &[], Stage::Nested).properties);
        let node = self.new_node(body.span, Some(body.names()[0].span), Subject::Other);
        self.poison(node, cause);
        node
    }

    pub fn unreached_subunit(&mut self, unit: &'a ast::Unit) {
        let name: Ident = unit.item.names()[0];
        self.unanalysed_body(&unit.item, &cause(name.span, "a subunit whose parent body is missing or not analysed"));
    }

    /// Makes all that follows in this list unsupported.
    fn poison_rest(&mut self, span: Span, fail: Fail) -> Res<()> {
        if let Fail::Unsupported(cause) = &fail {
            self.cx.ambient.get_or_insert(cause.clone());
        }
        let node = self.elaborated_node(span, None, Subject::Other);
        self.contain(node, Err(fail))
    }

    /// Reports the subprograms among `items` that have no body by now.
    fn check_completions(&mut self, items: &Items) {
        for (declaration, _) in items {
            if let Declaration::Package(id) = *declaration
                && self.model[id].body.is_none()
                && !self.packages[id].has_stub
            {
                self.check_completions(&self.packages[id].items.concat());
            }
            if let Declaration::Subprogram(id) = *declaration
                && self.lacks_body(id)
                && !self.is_poisoned(self.subprograms[id].node)
            {
                let subprogram = &self.model[id];
                self.error(subprogram.span, format!("`{}` has no body", subprogram.name));
            }
        }
    }
}
