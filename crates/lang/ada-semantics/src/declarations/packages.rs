//! Packages, their bodies and their state (RM 7, SPARK RM 7).

use probus_ada_syntax::ast::{self, DeclarationKind, ExprKind, Ident};
use probus_base::Span;

use super::properties::{Property, Value, is_harmless};
use super::{Site, Stage};
use crate::analyzer::{Analyzer, Fail, PackageInfo, Res, SparkMode, unsupported};
use crate::model::*;
use crate::scopes::EntityKind;
use crate::support::NodeId;

impl<'a> Analyzer<'a> {
    pub(super) fn package(&mut self, site: &Site<'a>, package: &'a ast::Package) -> Res<()> {
        self.take_mode(&site.properties);
        let id = self.model.add(Package {
            name: self.text(package.name.span).into(),
            span: package.name.span,
            declaration: site.span,
            scope: self.cx.scope,
            part: self.cx.part,
            unit: self.cx.unit,
            is_library_unit: site.stage != Stage::Nested,
            is_ghost: self.cx.is_ghost,
            is_spark: self.cx.mode != SparkMode::Off,
            ..Package::default()
        });
        self.cx.node = NodeId::default();
        self.declare(package.name, site.span, EntityKind::Package(id));
        self.emit(Declaration::Package(id));
        let space = self.new_space();
        self.open(space, Part::Visible);
        (self.cx.scope, self.cx.part) = (Scope::Package(id), Part::Visible);
        let elaboration = self.elaborated_node(site.span, Some(package.name.span), Subject::Elaboration(id));
        if self.cx.body != Some(elaboration) {
            self.nodes[elaboration].spans.clear();
        }
        let (context, items) = (self.cx.clone(), Default::default());
        self.packages.push(PackageInfo {
            space,
            elaboration,
            context,
            items,
            hidden_statements: None,
            has_stub: false,
        });
        self.package_properties(id, &site.properties)?;

        self.packages[id].items[0] = self.declarations(&package.visible)?;
        for property in &site.properties {
            match property.name {
                "initializes" => self.model[id].initializes = Some(self.initializes(property)),
                "initial_condition" => self.elaborate(id, property.span, |this| {
                    this.cx.is_ghost = true;
                    this.model[id].initial_condition = Some(this.condition(this.property_expr(property)?)?);
                    Ok(())
                })?,
                _ => {}
            }
        }

        self.cx.part = Part::Private;
        self.spaces[space].open = Some(Part::Private);
        if site.stage != Stage::Nested {
            self.see_ancestors();
        }
        let properties = self.attached(&package.private);
        self.take_mode(&properties);
        self.package_properties(id, &properties)?;
        self.packages[id].items[1] = self.declarations(&package.private)?;
        self.packages[id].context = self.cx.clone();
        self.check_full_views(&package.visible);
        self.check_full_views(&package.private);
        self.model[id].needs_body = self.needs_body(id, site, package);
        Ok(())
    }

    fn needs_body(&self, id: PackageId, site: &Site, package: &ast::Package) -> bool {
        let is_pragma = |item: &ast::Declaration| matches!(&item.kind, DeclarationKind::Pragma(pragma) if self.word(pragma.name) == "elaborate_body");
        let is_open = |(declaration, _): &(Declaration, NodeId)| match *declaration {
            Declaration::Subprogram(id) => self.lacks_body(id),
            Declaration::Package(id) => self.model[id].needs_body,
            _ => false,
        };
        self.is_set(&site.properties, "elaborate_body")
            || package.visible.iter().any(is_pragma)
            || !self.model[id].states.is_empty()
            || self.packages[id].items.iter().flatten().any(is_open)
    }

    /// Reports the constants and types of a list that are not complete by now.
    pub(super) fn check_full_views(&mut self, list: &[ast::Declaration]) {
        for name in list.iter().flat_map(ast::Declaration::names) {
            let Some(entity) = self.declared_here(name.symbol).first().map(|&entity| &self.entities[entity]) else {
                continue;
            };
            let is_pending = match entity.kind {
                EntityKind::Subtype(subtype) => {
                    self.types[self.ty(subtype)].is_pending
                        && self.types[self.ty(subtype)].is_private
                        && self.model[self.ty(subtype)].span == name.span
                }
                EntityKind::Object(id) => self.is_deferred(id),
                _ => false,
            };
            if is_pending && !self.is_poisoned(entity.node) {
                self.error(name.span, format!("`{}` has no full declaration", self.text(name.span)));
            }
        }
    }

    /// Applies the properties that bear on what the package holds. An unsupported one poisons all of that.
    fn package_properties(&mut self, id: PackageId, properties: &[Property<'a>]) -> Res<()> {
        for property in properties {
            let result = self.full(|this| match property.name {
                "spark_mode" | "ghost" | "initializes" | "initial_condition" | "refined_state" | "part_of" => Ok(()),
                name if is_harmless(name) => Ok(()),
                "pure" => {
                    this.cx.is_pure = this.is_set(&[*property], "pure");
                    Ok(())
                }
                "always_terminates" => this.termination(property).map(|found| this.cx.terminates = Some(found)),
                "annotate" => this.annotation(property, this.cx.enclosing),
                "abstract_state" => property.value.items().into_iter().try_for_each(|(_, state)| this.state(id, state)),
                _ => Err(this.unsupported_property(property)),
            });
            if let Err(Fail::Unsupported(cause)) = &result {
                self.cx.ambient.get_or_insert(cause.clone());
                self.elaborate(id, property.span, |_| result)?;
            }
        }
        Ok(())
    }

    /// Analyses a piece of a package's elaboration.
    fn elaborate(&mut self, id: PackageId, span: Span, analyse: impl FnOnce(&mut Self) -> Res<()>) -> Res<()> {
        if self.cx.mode == SparkMode::Off {
            return Ok(());
        }
        let node = self.packages[id].elaboration;
        if self.cx.body != Some(node) {
            self.nodes[node].spans.push(span);
        }
        let result = self.nested(|this| {
            this.cx.node = node;
            match this.cx.ambient.clone() {
                Some(cause) => Err(Fail::Unsupported(cause)),
                None => analyse(this),
            }
        });
        self.contain(node, result)
    }

    fn state(&mut self, package: PackageId, state: &'a ast::Expr) -> Res<()> {
        let (name, options) = match Value::of(state) {
            Value::Expr(ast::Expr { kind: ExprKind::Extension(name, options), .. }) => (&**name, &options[..]),
            Value::Expr(name) => (name, &[][..]),
            _ => return Ok(()),
        };
        let ExprKind::Name(symbol) = name.kind else {
            return Err(self.illegal(name.span, "expected the name of a state"));
        };
        let (span, name) = (name.span, self.text(name.span).into());
        let id = self.model.add(State { name, span, package, constituents: Vec::new(), is_refined: false });
        self.model[package].states.push(id);
        self.nested(|this| {
            this.cx.node = this.new_node(state.span, Some(span), Subject::Other);
            this.nodes[this.cx.node].is_silent = true;
            this.declare(Ident { symbol, span }, state.span, EntityKind::State(id));
            let result = options.iter().try_for_each(|option| {
                match option.name().map(|name| this.word(name)).or(this.identifier(&option.value)) {
                    Some("part_of") => this.part_of(StateName::State(id), &option.value),
                    Some("ghost") => Ok(()),
                    _ => Err(unsupported(option.span, format!("the state option {}", this.quote(option.span)))),
                }
            });
            this.contain(this.cx.node, result)
        })
    }

    pub(super) fn part_of(&mut self, constituent: StateName, state: &ast::Expr) -> Res<()> {
        let Some(EntityKind::State(id)) = self.denote_one(state)? else {
            return Err(unsupported(state.span, "`Part_Of` a task or protected object"));
        };
        self.model[id].constituents.push(constituent);
        Ok(())
    }

    fn initializes(&mut self, property: &Property<'a>) -> Initializes {
        let names = property.value.items().into_iter().map(|(choices, value)| choices.first().unwrap_or(value));
        let items = names.filter_map(|name| Some((self.full(|this| this.state_name(name)).ok()?, name.span))).collect();
        Initializes { span: property.span, items }
    }

    fn refine_states(&mut self, property: &Property<'a>) {
        for (choices, constituents) in property.value.items() {
            let Some(entity) = choices.first().and_then(|name| self.local_entities(name).last().copied()) else {
                continue;
            };
            let EntityKind::State(id) = self.entities[entity].kind else { continue };
            let names = Value::of(constituents).items().into_iter();
            let result = self.full(|this| names.map(|(_, name)| this.state_name(name)).collect::<Res<Vec<_>>>());
            let result = result.map(|found| (self.model[id].constituents, self.model[id].is_refined) = (found, true));
            // A state has a node of its own, so nothing propagates.
            let _ = self.contain(self.entities[entity].node, result);
        }
    }

    pub(super) fn package_body(&mut self, site: &Site<'a>, name: Ident, block: Option<&'a ast::Block>) -> Res<()> {
        let declared = self.declared_here(name.symbol).first().map(|&entity| self.entities[entity].kind.clone());
        let id = match declared {
            Some(EntityKind::Package(id)) if self.model[id].body.is_none() => id,
            _ => {
                self.illegal(name.span, format!("no package `{}` awaits a body here", self.text(name.span)));
                return Ok(());
            }
        };
        self.cx.node = NodeId::default();
        let declaration = &self.packages[id].context;
        (self.cx.is_ghost, self.cx.is_pure) = (declaration.is_ghost, declaration.is_pure);
        self.cx.short_circuits |= declaration.short_circuits;
        self.cx.terminates = declaration.terminates;
        self.cx.ambient = self.cx.ambient.take().or(declaration.ambient.clone());
        if declaration.mode == SparkMode::Off {
            self.cx.mode = SparkMode::Off;
        }
        self.take_mode(&site.properties);
        match block {
            Some(block) => self.proper_package_body(id, site, block),
            None => {
                self.packages[id].has_stub = true;
                let found = self.in_subunit(name, |this, body| match &body.kind {
                    DeclarationKind::PackageBody(_, Some(block)) => {
                        let mut proper = this.site(body, &[], Stage::Nested);
                        this.take_mode(&proper.properties);
                        this.cx.enclosing = [Some(body.span), None];
                        proper.properties.extend(&site.properties);
                        this.proper_package_body(id, &proper, block)
                    }
                    _ => Err(this.illegal(body.names()[0].span, "the stub of this subunit is a package body")),
                });
                found.unwrap_or(Ok(()))
            }
        }
    }

    fn proper_package_body(&mut self, id: PackageId, site: &Site<'a>, block: &'a ast::Block) -> Res<()> {
        self.emit(Declaration::PackageBody(id));
        self.open(self.packages[id].space, Part::Body);
        (self.cx.scope, self.cx.part) = (Scope::Package(id), Part::Body);
        let is_spark = self.cx.mode != SparkMode::Off;
        self.model[id].body =
            Some(PackageBody { span: site.span, block: Block::default(), hidden_statements: None, is_spark });
        self.package_properties(id, &site.properties)?;
        self.packages[id].items[2] = self.declarations(&block.declarations)?;
        if is_spark {
            self.check_full_views(&block.declarations);
            self.check_completions(&self.packages[id].items.concat());
        }
        for property in site.properties.iter().filter(|property| property.name == "refined_state") {
            self.refine_states(property);
        }

        let Some(first) = block.statements.first() else { return Ok(()) };
        let last =
            block.handlers.last().map_or(block.statements[block.statements.len() - 1].span, |handler| handler.span);
        let span = first.span.to(last);
        if let ast::StatementKind::Pragma(pragma) = &first.kind {
            self.take_mode(&[self.as_property(pragma)]);
        }
        self.packages[id].hidden_statements = Some(span);
        self.elaborate(id, span, |this| {
            // What blocks declare here is part of the elaboration.
            this.cx.body = Some(this.cx.node);
            (this.cx.first_loop, this.cx.first_label) = (this.loops.len(), this.labels.len());
            let statements = this.handled_statements(block)?;
            this.packages[id].hidden_statements = None;
            if let Some(body) = &mut this.model[id].body {
                body.block.statements = statements;
            }
            Ok(())
        })
    }
}
