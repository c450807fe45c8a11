//! Names: objects, components, slices, conversions and qualified expressions (RM 4.1, 4.6, 4.7).

use probus_ada_syntax::ast::{self, Association, ExprKind as Written, Ident};
use probus_base::Span;

use super::overloads::{How, Reading};
use crate::analyzer::{Analyzer, Res, unsupported};
use crate::model::*;
use crate::scopes::{EntityId, EntityKind};

impl<'a> Analyzer<'a> {
    fn resolved(&self, id: ExprId) -> Vec<Reading> {
        vec![Reading { ty: self.type_of(id), how: How::Resolved(id) }]
    }

    pub(super) fn name_readings(&mut self, name: &'a ast::Expr) -> Res<Vec<Reading>> {
        let span = name.span;
        if let Some(entities) = self.denote(name)? {
            return self.entity_readings(name, &entities);
        }
        let id = match &name.kind {
            Written::Selected(prefix, _) | Written::Apply(prefix, _)
                if matches!(prefix.kind, Written::Parenthesized(_)) =>
            {
                return Err(unsupported(span, "a deep delta aggregate"));
            }
            Written::Selected(prefix, selector) => return self.field_readings(prefix, *selector),
            Written::Apply(prefix, arguments) => return self.apply_readings(span, prefix, arguments),
            Written::Attribute(prefix, attribute) => self.attribute(span, prefix, *attribute, &[])?,
            Written::Qualified(mark, operand) => {
                let subtype = self.subtype_mark(mark)?;
                let operand = self.expression(operand, subtype)?;
                let value = self.fold_within(operand, subtype, span);
                self.add_expr(span, subtype, value, ExprKind::Qualify(operand))
            }
            Written::Target => {
                let target = self
                    .cx
                    .target
                    .ok_or_else(|| self.illegal(span, "`@` can stand only in the value of an assignment"))?;
                self.add_expr(span, self.model[target].subtype, None, ExprKind::Target)
            }
            Written::Real => return Err(unsupported(span, "a real number")),
            Written::Null | Written::Allocator(_) | Written::Dereference(_) => {
                return Err(unsupported(span, "an access value"));
            }
            Written::Extension(..) => return Err(unsupported(span, "a tagged type")),
            Written::Frame => return Err(unsupported(span, "this form of contract")),
            _ => return Err(self.error(span, format!("expected a value, found {}", self.quote(span)))),
        };
        Ok(self.resolved(id))
    }

    pub(super) fn note_ghost(&mut self, entity: EntityId, span: Span) {
        if self.entities[entity].is_ghost && !self.cx.is_ghost {
            self.evaluation.ghost_use.get_or_insert(span);
        }
    }

    pub fn object_expr(&mut self, id: ObjectId, span: Span) -> ExprId {
        // A deferred constant is static only where its full declaration is visible.
        let is_hidden = self.deferred.get(&id).is_some_and(|&space| self.spaces[space].open < Some(Part::Private));
        let value = self.model[id].value.clone().filter(|_| !is_hidden);
        self.add_expr(span, self.model[id].subtype, value, ExprKind::Object(id))
    }

    fn entity_readings(&mut self, name: &'a ast::Expr, entities: &[EntityId]) -> Res<Vec<Reading>> {
        let id = match entities.first().map(|&entity| self.entities[entity].kind.clone()) {
            Some(EntityKind::Object(id)) => self.object_expr(id, name.span),
            Some(EntityKind::Value(value, subtype)) => {
                self.add_expr(name.span, subtype, Some(value), ExprKind::Literal)
            }
            Some(EntityKind::Callable(_)) => {
                let readings = self.call_readings(entities, &[], name.span, true)?;
                return if readings.is_empty() { Err(self.no_call(name, entities, &[], true)) } else { Ok(readings) };
            }
            _ => return Err(self.error(name.span, format!("{} is not a value", self.quote(name.span)))),
        };
        self.note_ghost(entities[0], name.span);
        Ok(self.resolved(id))
    }

    /// The position and subtype of a field.
    pub(super) fn field(&self, ty: TypeId, name: Ident) -> Option<(usize, SubtypeId)> {
        let TypeKind::Record(fields) = self.view(ty) else { return None };
        self.types[ty].fields.get(&name.symbol).map(|&position| (position, fields[position].subtype))
    }

    fn field_readings(&mut self, prefix: &'a ast::Expr, selector: Ident) -> Res<Vec<Reading>> {
        let types = self.types(prefix)?;
        let reading = |&record: &TypeId| {
            let (position, subtype) = self.field(record, selector)?;
            Some(Reading { ty: self.ty(subtype), how: How::Field(record, position) })
        };
        let readings: Vec<Reading> = types.iter().filter_map(reading).collect();
        if !readings.is_empty() {
            return Ok(readings);
        }
        let is_operation = |&ty: &TypeId| {
            self.types[ty].primitives.iter().any(|&entity| self.entities[entity].name.symbol == selector.symbol)
        };
        if types.iter().any(is_operation) {
            return Err(unsupported(selector.span, "a prefixed call"));
        }
        let message =
            format!("type {} has no visible component {}", self.type_names(&types), self.quote(selector.span));
        Err(self.error(selector.span, message))
    }

    fn apply_readings(&mut self, span: Span, prefix: &'a ast::Expr, arguments: &'a [Association]) -> Res<Vec<Reading>> {
        if let Written::Attribute(inner, attribute) = &prefix.kind
            && self.takes_arguments(inner, *attribute, arguments)?
        {
            let id = self.attribute(span, inner, *attribute, arguments)?;
            return Ok(self.resolved(id));
        }
        if let Some(subtype) = self.as_subtype(prefix)? {
            let id = self.conversion(span, subtype, arguments)?;
            return Ok(self.resolved(id));
        }
        let is_slice = matches!(arguments, [only] if only.is_positional()) && self.is_range(&arguments[0].value)?;
        let callables =
            self.denote(prefix)?.filter(|found| found.iter().all(|&entity| self.callable(entity).is_some()));
        let Some(callables) = callables else {
            let types = self.types(prefix)?;
            let readings = self.index_readings(&types, arguments, is_slice, types.len() > 1)?;
            if readings.is_empty() {
                return Err(self.error(span, format!("{} is not an array with these indexes", self.quote(prefix.span))));
            }
            return Ok(readings);
        };
        // The arguments may also index the result of a call without any.
        let actuals = self.actuals(arguments)?;
        let results: Vec<TypeId> =
            self.call_readings(&callables, &[], span, false)?.iter().map(|reading| reading.ty).collect();
        let mut readings = self.index_readings(&results, arguments, is_slice, true)?;
        if !is_slice {
            readings.extend(self.call_readings(&callables, &actuals, span, readings.is_empty())?);
        }
        if readings.is_empty() { Err(self.no_call(prefix, &callables, &actuals, true)) } else { Ok(readings) }
    }

    fn index_readings(
        &mut self,
        prefixes: &[TypeId],
        arguments: &'a [Association],
        is_slice: bool,
        is_overloaded: bool,
    ) -> Res<Vec<Reading>> {
        let mut readings = Vec::new();
        for &ty in prefixes {
            let Some(array) = self.array(ty).filter(|array| array.indexes.len() == arguments.len()).cloned() else {
                continue;
            };
            let mut fits = arguments.iter().all(Association::is_positional);
            for (argument, index) in arguments.iter().zip(array.indexes) {
                fits = fits && (is_slice || !is_overloaded || self.fits(&argument.value, self.ty(index))?);
            }
            readings.extend(fits.then_some(match is_slice {
                true => Reading { ty, how: How::Slice(ty) },
                false => Reading { ty: self.ty(array.component), how: How::Index(ty) },
            }));
        }
        Ok(readings)
    }

    pub(super) fn resolve_name(&mut self, name: &'a ast::Expr, ty: TypeId) -> Res<ExprId> {
        let (span, readings) = (name.span, self.readings(name)?);
        let mut matching = readings.iter().filter(|reading| self.covers(ty, reading.ty));
        let (Some(&reading), None) = (matching.next(), matching.next()) else { return Err(self.ambiguous(span)) };
        let (prefix, arguments) = match &name.kind {
            Written::Apply(prefix, arguments) => (&**prefix, &arguments[..]),
            Written::Selected(prefix, _) => (&**prefix, &[][..]),
            _ => (name, &[][..]),
        };
        Ok(match reading.how {
            How::Resolved(id) if reading.ty == ty => id,
            How::Resolved(id) => match self.model[id].value.clone() {
                Some(value) => self.literal(span, ty, value),
                None => self.add_typed(span, ty, None, ExprKind::FromUniversal(id)),
            },
            How::Call(entity) => {
                let actuals = self.actuals(arguments)?;
                self.resolve_call(entity, &actuals, span)?
            }
            How::Field(record, position) => {
                let TypeKind::Record(fields) = &self.model[record].kind else { unreachable!("read as a record") };
                let subtype = fields[position].subtype;
                let prefix = self.operand(prefix, record)?;
                self.add_expr(span, subtype, None, ExprKind::Field(prefix, position))
            }
            How::Index(array) | How::Slice(array) => {
                let prefix = self.operand(prefix, array)?;
                let TypeKind::Array(array) = self.model[array].kind.clone() else { unreachable!("read as an array") };
                if let How::Slice(_) = reading.how {
                    let range = self.range(&arguments[0].value, Some(self.ty(array.indexes[0])))?;
                    return Ok(self.add_typed(span, ty, None, ExprKind::Slice(prefix, range.into())));
                }
                let indexes =
                    arguments.iter().zip(array.indexes).map(|(index, subtype)| self.expression(&index.value, subtype));
                let indexes = indexes.collect::<Res<_>>()?;
                self.add_expr(span, array.component, None, ExprKind::Index(prefix, indexes))
            }
        })
    }

    fn conversion(&mut self, span: Span, subtype: SubtypeId, arguments: &'a [Association]) -> Res<ExprId> {
        let operand = match arguments {
            [only] if only.is_positional() => self.expression_alone(&only.value)?,
            _ => return Err(self.illegal(span, "a conversion takes one value")),
        };
        let (from, to) = (self.type_of(operand), self.ty(subtype));
        if !self.is_convertible(from, to) {
            return Err(self.error(
                span,
                format!("{} cannot be converted to {}", self.type_names(&[from]), self.type_names(&[to])),
            ));
        }
        let value = self.fold_within(operand, subtype, span);
        Ok(self.add_expr(span, subtype, value, ExprKind::Convert(operand)))
    }

    fn is_convertible(&self, from: TypeId, to: TypeId) -> bool {
        let root = |ty: TypeId| std::iter::successors(Some(ty), |&ty| self.model[ty].parent).last();
        match (self.array(from), self.array(to)) {
            (Some(from), Some(to)) => {
                let mut indexes = from.indexes.iter().zip(&to.indexes);
                from.indexes.len() == to.indexes.len()
                    && indexes.all(|(&from, &to)| self.is_convertible(self.ty(from), self.ty(to)))
                    && self.ty(from.component) == self.ty(to.component)
                    && self.model.static_bounds(from.component) == self.model.static_bounds(to.component)
            }
            _ => root(from) == root(to) || (self.is_integer(from) && self.is_integer(to)),
        }
    }
}
