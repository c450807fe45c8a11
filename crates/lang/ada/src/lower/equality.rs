//! Ada's equality (RM 4.5.2), which slides arrays and calls the "=" of record components.

use probus_ada_semantics::model::{SubtypeId, TypeKind};
use probus_base::Span;
use probus_logic::Term;
use probus_program::Gather;

use super::names::Operand;
use super::{Bounds, Lowering, terms};

impl Lowering<'_> {
    /// Whether the equality of a component of this subtype is that of the logic.
    fn is_plain(&self, subtype: SubtypeId) -> bool {
        match self.model.kind(subtype) {
            TypeKind::Array(_) => false,
            TypeKind::Record(fields) => {
                self.model[self.model[subtype].ty].equality.is_none()
                    && fields.iter().all(|field| self.is_plain(field.subtype))
            }
            _ => true,
        }
    }

    /// The predefined equality.
    pub(super) fn equality(&mut self, span: Span, subtype: SubtypeId, a: &Operand, b: &Operand) -> Term {
        match self.model.kind(subtype) {
            TypeKind::Record(fields) if !self.is_plain(subtype) => {
                (0..).zip(fields).fold(Term::bool(true), |earlier, (index, field)| {
                    self.short_circuit(span, false, earlier, |this| {
                        let [a, b] = [a, b].map(|record| this.part(record.term.field(index), field.subtype));
                        this.component_equality(span, field.subtype, &a, &b)
                    })
                })
            }
            TypeKind::Array(array) => {
                let same = self.short_circuit(span, false, terms::same_lengths(&a.bounds, &b.bounds), |this| {
                    let b = this.slide(span, &b.term, &b.bounds, &a.bounds);
                    this.elements_equal(span, array.component, [&a.term, &b], &a.bounds)
                });
                // Two arrays without elements are equal, whatever their lengths.
                let empty = [a, b].map(|array| terms::any(array.bounds.iter().map(terms::is_empty)));
                if a.bounds.len() > 1 { terms::any([terms::all(empty), same]) } else { same }
            }
            _ => a.term.equals(&b.term),
        }
    }

    fn elements_equal(&mut self, span: Span, component: SubtypeId, arrays: [&Term; 2], bounds: &[Bounds]) -> Term {
        let Some((first, rest)) = bounds.split_first() else {
            let [a, b] = arrays.map(|element| self.part(element.clone(), component));
            return self.component_equality(span, component, &a, &b);
        };
        self.over(span, Gather::All, first, |this, index| {
            let [a, b] = arrays.map(|array| array.apply(index));
            this.elements_equal(span, component, [&a, &b], rest)
        })
    }

    /// The primitive equality of a record type, and the predefined one of any other.
    pub(super) fn component_equality(&mut self, span: Span, subtype: SubtypeId, a: &Operand, b: &Operand) -> Term {
        match self.model[self.model[subtype].ty].equality {
            Some(function) => {
                let callee = self.procedure(function);
                let sites = self.call_sites(span, function);
                self.in_assertion(|this| {
                    this.call_with_values(span, callee, sites, vec![a.term.clone(), b.term.clone()])
                })
            }
            None => self.equality(span, subtype, a, b),
        }
    }
}
