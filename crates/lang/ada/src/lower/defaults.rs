//! Initialization by default (RM 3.3.1).

use probus_ada_semantics::model::{Field, SubtypeId, TypeKind};
use probus_base::{Int, Span};
use probus_logic::Term;
use probus_program::{Place, Property, Role, Selector, StatementKind};

use super::{Lowering, terms};

impl Lowering<'_> {
    /// The value of `<>` where there is no default. Flow analysis reports it.
    pub(super) fn uninitialized(&mut self, span: Span, subtype: SubtypeId) -> Term {
        let sort = self.sort(subtype);
        let variable = self.program.add_variable("<>", sort, span, self.frame.procedure, Role::Local);
        self.program[variable].constant = true;
        self.emit(span, StatementKind::Declare(variable));
        self.term(variable)
    }

    pub(super) fn default_element(&mut self, span: Span, subtype: SubtypeId) -> Option<Term> {
        let component = self.array_type(subtype).expect("an array").component;
        match &self.model[self.model[subtype].ty].default_value {
            Some(default) => Some(self.default_scalar(component, default)),
            None => self.default_value(span, component),
        }
    }

    fn default_scalar(&mut self, subtype: SubtypeId, (span, position): &(Span, Int)) -> Term {
        let (position, bounds) = (Term::int(position.clone()), self.bounds(subtype));
        self.check_number(*span, Property::Range, &position, &bounds, self.range_name(subtype));
        self.at_position(subtype, position)
    }

    pub(super) fn field_default(&mut self, span: Span, field: &Field) -> Option<Term> {
        let Some(default) = field.default else { return self.default_value(span, field.subtype) };
        if self.frame.defaults.contains(&default) {
            self.frame.gap = Some((field.span, "a default that needs itself"));
            return None;
        }
        self.frame.defaults.push(default);
        let value = self.value_in(default, field.subtype).term;
        self.frame.defaults.pop();
        Some(value)
    }

    /// The value that an object gets by default, if all of it gets one. The defaults of its parts run in any case.
    pub(super) fn default_value(&mut self, span: Span, subtype: SubtypeId) -> Option<Term> {
        match self.model.kind(subtype) {
            TypeKind::Record(fields) => {
                let values = fields.iter().map(|field| self.field_default(span, field));
                values.collect::<Vec<_>>().into_iter().collect::<Option<Vec<_>>>().map(Term::tuple)
            }
            TypeKind::Array(_) => {
                let bounds = self.array_bounds(subtype);
                let (mut steps, element) = self.collect(|this| this.default_element(span, subtype));
                let filled = terms::not(&terms::any(bounds.iter().map(terms::is_empty)));
                let element = match element {
                    Some(element) if !steps.is_empty() && !filled.is_true() => {
                        let saved = self.temporary(span, element.sort().base());
                        self.emit(span, StatementKind::Declare(saved));
                        steps.push(probus_program::Statement {
                            span,
                            kind: StatementKind::Assign(saved.into(), element),
                        });
                        Some(self.term(saved))
                    }
                    element => element,
                };
                if filled.is_true() {
                    self.frame.block.extend(steps);
                } else if !steps.is_empty() {
                    self.emit(span, StatementKind::If(filled, steps, Vec::new()));
                }
                Some(bounds.iter().fold(element?, |row, _| row.everywhere()))
            }
            _ => Some(self.default_scalar(subtype, self.model[self.model[subtype].ty].default_value.as_ref()?)),
        }
    }

    /// Sets those parts of a place that have a default.
    pub(super) fn initialize_by_default(&mut self, span: Span, place: Place, subtype: SubtypeId) {
        let TypeKind::Record(fields) = self.model.kind(subtype) else {
            return self
                .default_value(span, subtype)
                .into_iter()
                .for_each(|value| self.assign(span, place.clone(), value));
        };
        for (index, field) in (0..).zip(fields) {
            let mut place = place.clone();
            place.path.push(Selector::Field(index));
            match field.default {
                Some(value) => {
                    let value = self.value_in(value, field.subtype).term;
                    self.assign(span, place, value);
                }
                None => self.initialize_by_default(span, place, field.subtype),
            }
        }
    }
}
