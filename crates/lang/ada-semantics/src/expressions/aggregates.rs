//! Record, array and delta aggregates (RM 4.3).

use probus_ada_syntax::ast::{self, Association, ExprKind as Written, Ident};
use probus_base::Span;

use super::Expected;
use crate::analyzer::{Analyzer, Res, unsupported};
use crate::choices::{Covered, is_others};
use crate::model::*;
use crate::scopes::EntityKind;

impl<'a> Analyzer<'a> {
    pub(super) fn aggregate(&mut self, span: Span, associations: &'a [Association], expected: Expected) -> Res<ExprId> {
        let Expected { ty, constraint } = expected;
        let kind = match self.array(ty).cloned() {
            Some(array) => {
                let aggregate = self.array_aggregate(span, associations, &array, 0, constraint)?.into();
                ExprKind::Array { aggregate, constraint }
            }
            None => ExprKind::Record(self.record_aggregate(span, associations, ty)?),
        };
        Ok(self.add_typed(span, ty, None, kind))
    }

    fn fields(&self, ty: TypeId) -> &[Field] {
        match &self.model[ty].kind {
            TypeKind::Record(fields) => fields,
            _ => &[],
        }
    }

    fn chosen_field(&mut self, ty: TypeId, choice: &ast::Expr) -> Res<usize> {
        let found = match choice.kind {
            Written::Name(symbol) => self.field(ty, Ident { symbol, span: choice.span }),
            Written::Selected(..) | Written::Apply(..) => {
                return Err(unsupported(choice.span, "a deep delta aggregate"));
            }
            _ => None,
        };
        let message = || format!("`{}` has no component {}", self.model[ty].name, self.quote(choice.span));
        found.map(|(position, _)| position).ok_or_else(message).map_err(|message| self.error(choice.span, message))
    }

    /// A value that several fields share is resolved anew for each.
    fn field_value(&mut self, ty: TypeId, position: usize, value: &'a ast::Expr, is_repeated: bool) -> Res<ExprId> {
        if is_repeated {
            self.evaluation.forget(value.span);
        }
        self.expression(value, self.fields(ty)[position].subtype)
    }

    fn record_aggregate(
        &mut self,
        span: Span,
        associations: &'a [Association],
        ty: TypeId,
    ) -> Res<Vec<Option<ExprId>>> {
        let count = self.fields(ty).len();
        let mut values: Vec<Option<Option<ExprId>>> = vec![None; count];
        for (index, association) in associations.iter().enumerate() {
            let follows_positional = index == 0 || associations[index - 1].is_positional();
            let positions = match &association.choices[..] {
                [] if association.is_positional() && follows_positional && index < count => vec![index],
                [] => {
                    return Err(
                        self.error(association.span, format!("`{}` has no component for this", self.model[ty].name))
                    );
                }
                choices if is_others(choices) => (0..count).filter(|&position| values[position].is_none()).collect(),
                choices => choices.iter().map(|choice| self.chosen_field(ty, choice)).collect::<Res<_>>()?,
            };
            for (repeat, position) in positions.into_iter().enumerate() {
                let value = match association.value.kind {
                    Written::Box => None,
                    _ => Some(self.field_value(ty, position, &association.value, repeat > 0)?),
                };
                if values[position].replace(value).is_some() {
                    return Err(self.illegal(
                        association.span,
                        format!("`{}` already has a value", self.fields(ty)[position].name),
                    ));
                }
            }
        }
        match values.iter().position(Option::is_none) {
            Some(missing) => {
                Err(self.error(span, format!("this aggregate lacks a value for `{}`", self.fields(ty)[missing].name)))
            }
            None => Ok(values.into_iter().flatten().collect()),
        }
    }

    fn array_aggregate(
        &mut self,
        span: Span,
        associations: &'a [Association],
        array: &Array,
        dimension: usize,
        constraint: Applicable,
    ) -> Res<ArrayAggregate> {
        let index = self.ty(array.indexes[dimension]);
        let mut aggregate = ArrayAggregate { span, positional: Vec::new(), named: Vec::new(), others: None };
        let mut spans = Vec::new();
        for (position, association) in associations.iter().enumerate() {
            let component = |this: &mut Self| this.component(&association.value, array, dimension, constraint);
            if association.is_positional() {
                aggregate.positional.push(component(self)?);
            } else if is_others(&association.choices) && position + 1 == associations.len() {
                if constraint == Applicable::None {
                    return Err(self.error(association.span, "`others` needs a context that gives the bounds"));
                }
                aggregate.others = Some(component(self)?);
            } else {
                let (choices, parameter, value) = self.chosen_elements(association, index, component)?;
                spans.extend(written_choices(association).iter().map(|choice| choice.span));
                aggregate.named.push(NamedComponent { choices, parameter, value });
            }
        }
        if !aggregate.positional.is_empty() && !aggregate.named.is_empty() {
            return Err(self.illegal(span, "an array aggregate cannot mix positional and named components"));
        }
        if spans.len() + usize::from(aggregate.others.is_some()) > 1 {
            let mut covered = Vec::new();
            for (choice, span) in aggregate.named.iter().flat_map(|named| &named.choices).zip(spans) {
                let (low, high) = self.required_choice(choice, span)?;
                if low > high {
                    return Err(self.illegal(span, "a null range must be the aggregate's only choice"));
                }
                covered.push(Covered { low, high, span });
            }
            let low = covered.iter().map(|choice| &choice.low).min().cloned();
            let hull = low.zip(covered.iter().map(|choice| &choice.high).max().cloned());
            self.check_coverage(index, covered, hull.filter(|_| aggregate.others.is_none()), span)?;
        }
        Ok(aggregate)
    }

    /// The choices of a named association, its parameter if it is iterated, and its value.
    fn chosen_elements<T>(
        &mut self,
        association: &'a Association,
        index: TypeId,
        value: impl FnOnce(&mut Self) -> Res<T>,
    ) -> Res<(Vec<Choice>, Option<ObjectId>, T)> {
        if let Some(iteration) = &association.iteration
            && (iteration.is_of
                || iteration.is_reverse
                || iteration.filter.is_some()
                || iteration.key.is_some()
                || iteration.subtype.is_some()
                || is_others(&iteration.domain))
        {
            return Err(unsupported(association.span, "an iterator in an aggregate"));
        }
        let choices: Vec<Choice> =
            written_choices(association).iter().map(|choice| self.choice(choice, index)).collect::<Res<_>>()?;
        let Some(iteration) = &association.iteration else { return Ok((choices, None, value(self)?)) };
        let base = self.model[index].base;
        let ranges: Option<Vec<_>> = choices.iter().map(|choice| self.static_choice(choice)).collect();
        let hull = ranges.and_then(|ranges| ranges.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))));
        let subtype =
            hull.map_or(base, |(low, high)| self.new_subtype(association.span, base, Constraint::Static(low, high)));
        self.nested(|this| {
            this.open_new();
            let parameter = this.new_object(iteration.name, ObjectKind::Index, subtype);
            this.add_entity(iteration.name, iteration.name.span, EntityKind::Object(parameter));
            Ok((choices, Some(parameter), value(this)?))
        })
    }

    fn component(
        &mut self,
        value: &'a ast::Expr,
        array: &Array,
        dimension: usize,
        constraint: Applicable,
    ) -> Res<Component> {
        let (span, remaining) = (value.span, array.indexes.len() - dimension - 1);
        match &value.kind {
            Written::Box => Ok(Component::Default),
            _ if remaining == 0 => self.expression(value, array.component).map(Component::Value),
            Written::Aggregate { associations, .. } => {
                Ok(Component::Row(self.array_aggregate(span, associations, array, dimension + 1, constraint)?.into()))
            }
            Written::String(text, _) if remaining == 1 => {
                let (ty, mut positional) = (self.ty(array.component), Vec::new());
                for character in text.chars() {
                    let position = self.character(character, ty, span)?;
                    positional.push(Component::Value(self.literal(span, ty, position.into())));
                }
                Ok(Component::Row(ArrayAggregate { span, positional, named: Vec::new(), others: None }.into()))
            }
            _ => Err(self.error(span, "expected an aggregate for the next dimension")),
        }
    }

    /// A delta aggregate or `'Update`.
    pub(super) fn delta(&mut self, span: Span, base: ExprId, associations: &'a [Association]) -> Res<ExprId> {
        let ty = self.type_of(base);
        let mut updates = Vec::new();
        for association in associations {
            let value = &association.value;
            if association.is_positional() {
                return Err(self.illegal(association.span, "expected `Choice => Value` here"));
            }
            match self.view(ty).clone() {
                TypeKind::Array(array) if array.indexes.len() == 1 => {
                    let resolve = |this: &mut Self| this.expression(value, array.component);
                    let (choices, parameter, value) =
                        self.chosen_elements(association, self.ty(array.indexes[0]), resolve)?;
                    updates.push(Update::Elements { choices, parameter, value });
                }
                TypeKind::Array(array) => {
                    let value = self.expression(value, array.component)?;
                    for choice in written_choices(association) {
                        updates.push(Update::Element { indexes: self.index_list(choice, &array)?, value });
                    }
                }
                TypeKind::Record(_) if association.iteration.is_none() => {
                    for (repeat, choice) in association.choices.iter().enumerate() {
                        let position = self.chosen_field(ty, choice)?;
                        updates.push(Update::Field(position, self.field_value(ty, position, value, repeat > 0)?));
                    }
                }
                _ => {
                    return Err(self.error(
                        association.span,
                        format!("a value of type `{}` cannot be updated so", self.model[ty].name),
                    ));
                }
            }
        }
        Ok(self.add_typed(span, ty, None, ExprKind::Delta(base, updates)))
    }

    /// The `(I, J)` that names a component in the update of an array with several dimensions.
    fn index_list(&mut self, choice: &'a ast::Expr, array: &Array) -> Res<Vec<ExprId>> {
        match &choice.kind {
            Written::Aggregate { associations, .. }
                if associations.len() == array.indexes.len() && associations.iter().all(Association::is_positional) =>
            {
                associations
                    .iter()
                    .zip(&array.indexes)
                    .map(|(index, &subtype)| self.expression(&index.value, subtype))
                    .collect()
            }
            _ => Err(unsupported(choice.span, "this update of an array with several dimensions")),
        }
    }
}

fn written_choices(association: &Association) -> &[ast::Expr] {
    association.iteration.as_ref().map_or(&association.choices, |iteration| &iteration.domain)
}
