//! Analyses compilation units, each in the environment that its name and context clause give it (RM 10.1).

use probus_ada_syntax::ast::{self, Ident};

use crate::analyzer::{Analyzer, Context, UnitInfo, cause};
use crate::declarations::Stage;
use crate::library::{Origin, Place, symbols};
use crate::model::*;
use crate::scopes::{EntityKind, SpaceId};

const STANDARD: SpaceId = SpaceId(0);

impl<'a> Analyzer<'a> {
    pub fn units(&mut self) {
        let ids = (0..self.library.entries.len() as u32).map(UnitId);
        ids.clone().for_each(|id| self.unit_declaration(id));
        ids.for_each(|id| self.unit_body(id));
        self.close_from(0);
    }

    fn unit_declaration(&mut self, id: UnitId) {
        let entry = self.library.entry(id);
        let places = entry.declaration.iter().chain(&entry.body).chain(&entry.subunits);
        let requested = places.filter(|place| place.origin == Origin::Requested);
        let mut verified: Vec<_> = requested.map(|&place| self.library.unit(place).item.span).collect();
        verified.dedup();
        let mut withs = entry.withs.clone();
        withs.sort_unstable();
        withs.dedup();
        let (name, is_verified) = (entry.name.clone(), !verified.is_empty());
        self.model.add(Unit { name, kind: UnitKind::Other, withs, is_verified, verified });

        let context = self.enter(id, entry.declaration, false);
        let (first_node, first_entity) = (self.nodes.len(), self.entities.len());
        match entry.declaration {
            Some(place) => self.library_item(self.library.unit(place), Stage::Declaration),
            None => {
                let missing = cause(entry.span, format!("the unit `{}`, whose declaration was not found", entry.name));
                self.cx.node = self.new_node(entry.span, None, Subject::Other);
                self.nodes[self.cx.node].is_silent = true;
                self.nodes[self.cx.node].cause = Some(missing);
                let name = Ident { symbol: entry.path[entry.path.len() - 1], span: entry.span };
                self.add_entity(name, Default::default(), EntityKind::Opaque);
            }
        }
        if entry.declaration.is_some_and(|place| place.origin == Origin::Predefined) {
            for node in &mut self.nodes.as_mut_slice()[first_node..] {
                let name = node.name.map_or("", |name| self.sources.text(name));
                node.cause = node.cause.take().map(|_| cause(Default::default(), format!("`{}.{name}`", entry.name)));
                node.is_silent = true;
            }
        }

        let home = self.space();
        let mut declared =
            self.entities.as_mut_slice()[first_entity..].iter_mut().filter(|entity| entity.space == home);
        let entity = declared.next().map(|entity| {
            entity.is_library_unit = true;
            (entity.kind.clone(), entity.node)
        });
        let mut info = UnitInfo { context, children: self.new_space(), ambient: None };
        match entity {
            Some((EntityKind::Package(package), _)) if self.model[package].unit == id => {
                self.model[id].kind = UnitKind::Package(package);
                info.children = self.packages[package].space;
                info.ambient = self.packages[package].context.ambient.clone();
            }
            Some((EntityKind::Callable(callable), _)) => {
                if let crate::scopes::Action::Subprogram(subprogram) = callable.action
                    && self.model[subprogram].unit == id
                {
                    self.model[id].kind = UnitKind::Subprogram(subprogram);
                }
            }
            Some((_, node)) => info.ambient = self.nodes[node].cause.clone(),
            None => {}
        }
        self.spaces[info.children].doubt = self.spaces[info.children].doubt.take().or(info.ambient.clone());
        self.units.push(info);
    }

    fn unit_body(&mut self, id: UnitId) {
        let entry = self.library.entry(id);
        if let Some(place) = entry.body {
            self.enter(id, entry.body, true);
            self.library_item(self.library.unit(place), Stage::Body);
        }
        for unit in entry.subunits.iter().map(|&place| self.library.unit(place)) {
            if !self.reached.contains(&unit.item.span) {
                self.cx = Context { unit: id, ..Context::default() };
                self.unreached_subunit(unit);
            }
        }
    }

    /// Opens what is around a library item. Gives the space of its use clauses.
    fn enter(&mut self, id: UnitId, place: Option<Place>, is_body: bool) -> SpaceId {
        let library = self.library;
        let entry = library.entry(id);
        self.close_from(0);
        self.withed = Default::default();
        self.cx = Context { unit: id, path: entry.path.as_slice().into(), ..Context::default() };
        self.open(STANDARD, Part::Body);
        for ancestor in library.lineage(id) {
            self.withed.insert(ancestor);
            if let Some(declaration) = library.entry(ancestor).declaration {
                self.add_withs(library.unit(declaration));
            }
            if ancestor != id || is_body {
                self.open(self.units[ancestor].context, Part::Body);
            }
        }
        let context = self.open_new();
        if let Some(place) = place {
            let unit = library.unit(place);
            let pragmas = library.configuration(&self.sources.file(unit.item.span.file).path);
            pragmas
                .filter(|_| place.origin != Origin::Predefined)
                .for_each(|pragma| self.configuration_pragma(pragma, unit));
            self.context_clause(unit);
        }
        // Only use clauses are in the spaces of contexts, so their order does not matter.
        self.frames.rotate_left(1);

        let is_private = |unit| library.entry(unit).declaration.is_some_and(|place| library.unit(place).is_private);
        let mut sees_private = is_body || is_private(id);
        let mut ancestors = Vec::new();
        for ancestor in library.lineage(id).skip(1) {
            ancestors.push((ancestor, if sees_private { Part::Private } else { Part::Visible }));
            sees_private |= is_private(ancestor);
        }
        for (ancestor, part) in ancestors.into_iter().rev() {
            self.open(self.units[ancestor].children, part);
            self.cx.ambient = self.cx.ambient.take().or(self.units[ancestor].ambient.clone());
            if let UnitKind::Package(package) = self.model[ancestor].kind {
                self.cx.scope = Scope::Package(package);
                self.cx.is_ghost = self.model[package].is_ghost;
            }
        }
        context
    }

    /// From its private part on, a child unit sees the private parts of its ancestors.
    pub fn see_ancestors(&mut self) {
        for ancestor in self.library.lineage(self.cx.unit).skip(1) {
            self.spaces[self.units[ancestor].children].open = Some(Part::Private);
        }
    }

    fn add_withs(&mut self, unit: &ast::Unit) {
        for with in unit.withs.iter().filter(|with| !with.is_limited) {
            let withed = self.library.ids.get(&symbols(&with.path));
            self.withed.extend(withed.into_iter().flat_map(|&id| self.library.lineage(id)));
        }
    }

    /// Puts the effect of a context clause in the innermost space, which is new.
    fn context_clause(&mut self, unit: &'a ast::Unit) {
        self.add_withs(unit);
        if let Some(with) = unit.withs.iter().find(|with| with.is_limited) {
            self.cast_doubt(cause(with.path[0].span, "a limited with clause"));
        }
        // Only library units are visible in it.
        let alone = vec![STANDARD, self.space()];
        let frames = std::mem::replace(&mut self.frames, alone);
        let part = std::mem::take(&mut self.cx.part);
        for item in &unit.context {
            match &item.kind {
                ast::DeclarationKind::Use(kind, names) => self.use_clause(*kind, names),
                ast::DeclarationKind::Pragma(pragma) => self.configuration_pragma(pragma, unit),
                _ => {}
            }
        }
        (self.frames, self.cx.part) = (frames, part);
    }

    /// Analyses the subunit of a stub in its own context, if it was found.
    pub fn in_subunit<T>(
        &mut self,
        name: Ident,
        analyse: impl FnOnce(&mut Self, &'a ast::Declaration) -> T,
    ) -> Option<T> {
        let path = [&self.cx.path, &[name.symbol][..]].concat();
        let unit = self.library.unit(*self.library.subunits.get(&path)?);
        self.reached.insert(unit.item.span);
        let withed = self.withed.clone();
        let result = self.nested(|this| {
            this.cx.path = path.into();
            this.open_new();
            this.context_clause(unit);
            analyse(this, &unit.item)
        });
        self.withed = withed;
        Some(result)
    }
}
