//! Renaming declarations (RM 8.5).

use probus_ada_syntax::ast::{self, ExprKind, Ident, Profile, RenamingKind};

use super::Site;
use crate::analyzer::{Analyzer, Res, unsupported};
use crate::model::*;
use crate::scopes::{Action, Callable, EntityKind, Origin};

impl<'a> Analyzer<'a> {
    pub(super) fn renaming(
        &mut self,
        site: &Site,
        kind: &'a RenamingKind,
        name: Ident,
        target: &'a ast::Expr,
    ) -> Res<()> {
        let entity = match kind {
            RenamingKind::Object(mark) => self.object_renaming(name, mark.as_ref(), target)?,
            _ => match (kind, self.denote_one(target)?) {
                (RenamingKind::Exception, Some(found @ EntityKind::Exception))
                | (RenamingKind::Package, Some(found @ (EntityKind::Package(_) | EntityKind::Space(_)))) => found,
                _ => {
                    return Err(
                        self.error(target.span, format!("{} cannot be renamed as this", self.quote(target.span)))
                    );
                }
            },
        };
        self.declare(name, site.span, entity);
        Ok(())
    }

    fn object_renaming(&mut self, name: Ident, mark: Option<&'a ast::Expr>, target: &'a ast::Expr) -> Res<EntityKind> {
        let value = match mark {
            Some(mark) => {
                let subtype = self.subtype_mark(mark)?;
                self.expression(target, self.base(subtype))?
            }
            None => self.expression_alone(target)?,
        };
        self.cx.is_ghost |= self.evaluation.ghost_use.take().is_some();
        // The mark's constraint is ignored.
        let id = self.new_object(name, ObjectKind::Renaming(value), self.model[value].subtype);
        self.model[id].value = self.model[value].value.clone();
        self.emit(Declaration::Object(id));
        Ok(EntityKind::Object(id))
    }

    pub(super) fn subprogram_renaming(
        &mut self,
        site: &Site<'a>,
        profile: &'a Profile,
        mut callable: Callable,
        target: &'a ast::Expr,
    ) -> Res<()> {
        self.take_mode(&site.properties);
        self.cx.node = self.new_node(site.span, Some(profile.name.span), Subject::Other);
        callable.origin = Origin::Renaming;
        let mut result = self.resolve_profile(profile, &mut callable).and_then(|()| {
            let renamed = self.full(|this| {
                let renamed = this.renamed_subprogram(&callable, target);
                this.cx.is_ghost |= this.evaluation.ghost_use.take().is_some();
                renamed
            })?;
            // Names and defaults are the new ones, and subtypes the old ones.
            for (formal, old) in callable.formals.iter_mut().zip(&renamed.formals) {
                formal.subtype = old.subtype;
            }
            (callable.result, callable.action, callable.is_negated) =
                (renamed.result, renamed.action, renamed.is_negated);
            Ok(())
        });
        self.declare_callable(profile.name, site.span, callable.into());
        let is_understood = |name| super::properties::is_harmless(name) || matches!(name, "ghost" | "spark_mode");
        if let Some(property) = site.properties.iter().find(|property| !is_understood(property.name)) {
            result = result.and(Err(self.unsupported_property(property)));
        }
        self.contain(self.cx.node, result)
    }

    /// What `target` denotes that has the types of `profile`.
    pub(super) fn renamed_subprogram(&mut self, profile: &Callable, target: &'a ast::Expr) -> Res<Callable> {
        let mut predefined = profile.clone();
        predefined.formals.iter_mut().for_each(|formal| formal.subtype = self.base(formal.subtype));
        predefined.result = profile.result.map(|result| self.base(result));
        if let ExprKind::Attribute(prefix, attribute) = &target.kind
            && matches!(self.word(*attribute), "succ" | "pred" | "min" | "max" | "image")
        {
            let subtype = self.subtype_mark(prefix)?;
            if profile.formals.is_empty()
                || profile.formals.iter().any(|formal| self.ty(formal.subtype) != self.ty(subtype))
            {
                return Err(self.error(target.span, format!("{} does not have this profile", self.quote(target.span))));
            }
            return Ok(Callable { action: Action::Attribute(attribute.symbol), ..predefined });
        }
        let found = self.peek(target)?.ok_or_else(|| unsupported(target.span, "a renaming of this"))?;
        let conforms = |&entity: &_| {
            self.callable(entity).is_some_and(|other| self.conform(profile, other) || self.is_wild(other))
        };
        if let Some(entity) = found.iter().copied().find(conforms) {
            return Ok((*self.use_callable(entity, target.span)?).clone());
        }
        let symbol = match &target.kind {
            ExprKind::Name(symbol) | ExprKind::Selected(_, Ident { symbol, .. }) => Some(*symbol),
            _ => None,
        };
        match symbol.and_then(|symbol| self.operator_named(symbol)) {
            Some(operator) if self.is_predefined(operator, profile) => {
                Ok(Callable { action: Action::Operator(operator), ..predefined })
            }
            _ => Err(self.error(target.span, format!("no {} has this profile", self.quote(target.span)))),
        }
    }
}
