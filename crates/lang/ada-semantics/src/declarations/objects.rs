//! Objects, deferred constants and named numbers (RM 3.3, 7.4).

use probus_ada_syntax::ast::{self, Ident};

use super::Site;
use crate::analyzer::{Analyzer, Res, SparkMode};
use crate::model::*;
use crate::scopes::EntityKind;

impl<'a> Analyzer<'a> {
    pub fn new_object(&mut self, name: Ident, kind: ObjectKind, subtype: SubtypeId) -> ObjectId {
        self.object_nodes.push(self.cx.node);
        self.model.add(Object {
            name: self.text(name.span).into(),
            span: name.span,
            scope: self.cx.scope,
            part: self.cx.part,
            unit: self.cx.unit,
            kind,
            subtype,
            initial: None,
            value: None,
            is_ghost: self.cx.is_ghost,
            is_imported: false,
            unsupported: None,
        })
    }

    pub(super) fn objects(&mut self, site: &Site<'a>, object: &'a ast::Object) -> Res<()> {
        if object.mode != ast::Mode::In {
            return Err(self.illegal(site.span, "only a parameter has a mode"));
        }
        let deferred: Vec<_> = object.names.iter().map(|&name| self.deferred_constant(name)).collect();
        for (&name, deferred) in object.names.iter().zip(deferred) {
            // Each name has a declaration of its own (RM 3.3.1).
            if object.names.len() > 1 {
                self.evaluation.forget(site.span);
            }
            match deferred {
                Some(id) if self.model[id].is_imported => {}
                _ => self.object(site, object, name, deferred)?,
            }
        }
        Ok(())
    }

    pub(super) fn is_deferred(&self, id: ObjectId) -> bool {
        let object = &self.model[id];
        object.kind == ObjectKind::Constant && object.initial.is_none() && !object.is_imported
    }

    /// The deferred constant that a declaration of `name` completes. From here on the two stand or fall together.
    fn deferred_constant(&mut self, name: Ident) -> Option<ObjectId> {
        let entity = &self.entities[*self.declared_here(name.symbol).first()?];
        let (&EntityKind::Object(id), node) = (&entity.kind, entity.node) else { return None };
        if !self.is_deferred(id) || self.cx.part != Part::Private {
            return None;
        }
        self.cx.is_ghost |= self.model[id].is_ghost;
        if self.cx.mode == SparkMode::Off {
            self.import_object(id);
        } else {
            self.link(node, self.cx.node);
            self.link(self.cx.node, node);
        }
        Some(id)
    }

    pub(super) fn import_object(&mut self, id: ObjectId) {
        if self.is_deferred(id) {
            self.items.push((Declaration::Object(id), self.object_nodes[id.0 as usize]));
        }
        self.model[id].is_imported = true;
    }

    fn object(&mut self, site: &Site<'a>, object: &'a ast::Object, name: Ident, deferred: Option<ObjectId>) -> Res<()> {
        let subtype = match &object.subtype.kind {
            ast::ExprKind::Array { .. } => {
                let ty = self.new_type(&format!("the type of {}", self.text(name.span)), object.subtype.span);
                self.array_type(ty, &object.subtype)?;
                self.model[ty].first
            }
            _ => self.subtype_indication(&object.subtype)?,
        };
        let initial = object.value.as_ref().map(|value| self.expression(value, subtype)).transpose()?;

        if initial.is_none() && !object.is_constant && self.is_unconstrained(subtype) {
            return Err(self.illegal(object.subtype.span, "an array variable needs bounds or an initial value"));
        }

        let kind = if object.is_constant { ObjectKind::Constant } else { ObjectKind::Variable };
        let id = deferred.unwrap_or_else(|| self.new_object(name, kind, subtype));
        if self.ty(self.model[id].subtype) != self.ty(subtype) {
            return Err(self.error(object.subtype.span, "the deferred constant has another type"));
        }
        (self.model[id].subtype, self.model[id].initial) = (subtype, initial);
        if let Some(initial) = initial.filter(|_| object.is_constant) {
            let bounds = self.model.static_bounds(subtype);
            let is_within = |value: &_| bounds.is_some_and(|(low, high)| (low..=high).contains(value));
            self.model[id].value = self.model[initial].value.clone().filter(is_within);
            if let Some(text) =
                self.static_string(initial).filter(|_| self.is_unconstrained(subtype) && deferred.is_none())
            {
                self.static_strings.insert(id, text);
            }
        }
        self.aliased.extend((object.is_aliased && !object.is_constant).then_some(id));
        if deferred.is_some() {
            self.deferred.insert(id, self.space());
        } else {
            self.declare(name, site.span, EntityKind::Object(id));
        }
        if !self.is_deferred(id) {
            self.emit(Declaration::Object(id));
        }
        Ok(())
    }

    pub(super) fn numbers(&mut self, site: &Site, names: &[Ident], value: &'a ast::Expr) -> Res<()> {
        let value = self.static_integer(value)?;
        for &name in names {
            self.declare(name, site.span, EntityKind::Value(value.clone(), self.model.standard.universal_integer));
        }
        Ok(())
    }

    /// The object that this is, or that it renames all or part of.
    pub fn whole_object(&self, id: ObjectId) -> Option<ObjectId> {
        match self.model[id].kind {
            ObjectKind::Renaming(name) => self.root(name),
            ObjectKind::Element => self.root(*self.containers.get(&id)?),
            _ => Some(id),
        }
    }

    /// The object of which a name denotes all or part.
    pub fn root(&self, name: ExprId) -> Option<ObjectId> {
        match self.model[name].kind {
            _ if self.model[name].is_parenthesized => None,
            ExprKind::Object(id) => self.whole_object(id),
            ExprKind::Field(prefix, _)
            | ExprKind::Index(prefix, _)
            | ExprKind::Slice(prefix, _)
            | ExprKind::Convert(prefix) => self.root(prefix),
            _ => None,
        }
    }

    /// Whether a name denotes all or part of a conversion, which is a value (RM 4.6).
    fn is_converted(&self, name: ExprId) -> bool {
        match self.model[name].kind {
            ExprKind::Convert(_) => true,
            ExprKind::Field(prefix, _) | ExprKind::Index(prefix, _) | ExprKind::Slice(prefix, _) => {
                self.is_converted(prefix)
            }
            ExprKind::Object(id) => match self.model[id].kind {
                ObjectKind::Renaming(name) => self.is_converted(name),
                _ => self.containers.get(&id).is_some_and(|&array| self.is_converted(array)),
            },
            _ => false,
        }
    }

    /// Reports a name that cannot be assigned to.
    pub fn require_variable(&mut self, name: ExprId) -> Res<()> {
        let root = self.root(name).filter(|_| !self.is_converted(name)).map(|root| &self.model[root]);
        let is_real = root.is_some_and(|root| !root.is_ghost);
        let what = match root.map(|root| root.kind) {
            Some(ObjectKind::Variable | ObjectKind::Parameter(Mode::Out | Mode::InOut))
                if self.cx.is_ghost && is_real =>
            {
                "not ghost, and this is ghost code"
            }
            Some(ObjectKind::Variable | ObjectKind::Parameter(Mode::Out | Mode::InOut)) => return Ok(()),
            Some(ObjectKind::Parameter(_)) => "an `in` parameter",
            Some(ObjectKind::Index) => "a loop parameter",
            Some(_) => "a constant",
            None => "not a variable",
        };
        let span = self.model[name].span;
        Err(self.error(span, format!("{} cannot be changed: it is {what}", self.quote(span))))
    }
}
