//! Operations on whole arrays: sliding, concatenation, ordering, and operators on each element.

use probus_ada_semantics::model::{self, SubtypeId};
use probus_base::Span;
use probus_logic::Term;
use probus_program::{Gather, Property};

use super::names::Operand;
use super::{Bounds, Lowering, terms};

impl Lowering<'_> {
    /// The same elements, with other bounds of the same lengths.
    pub(super) fn slide(&mut self, span: Span, array: &Term, from: &[Bounds], to: &[Bounds]) -> Term {
        if from.iter().zip(to).all(|(from, to)| from.0 == to.0) {
            return array.clone();
        }
        let offset = terms::subtract(&from[0].0, &to[0].0);
        self.over(span, Gather::Array, &to[0], |this, index| {
            this.slide(span, &array.apply(&terms::add(index, &offset)), &from[1..], &to[1..])
        })
    }

    /// Checks the lengths, and slides.
    pub(super) fn fit(&mut self, span: Span, array: Operand, bounds: &[Bounds]) -> Operand {
        self.check_bounds(span, Property::Length, terms::same_lengths(&array.bounds, bounds), &[&array.bounds, bounds]);
        let term = self.slide(span, &array.term, &array.bounds, bounds);
        Operand { slid: array.slid || term != array.term, term, bounds: bounds.to_vec(), place: array.place }
    }

    /// The elements in the opposite order.
    pub(super) fn reversed(&mut self, span: Span, array: &Term, bounds: &[Bounds]) -> Operand {
        let Some((first, rest)) = bounds.split_first() else { return array.clone().into() };
        let term = self.over(span, Gather::Array, first, |this, index| {
            this.reversed(span, &array.apply(&first.0.plus(&first.1).minus(index)), rest).term
        });
        Operand::array(term, bounds.to_vec())
    }

    /// Quantifies over the elements of an array of any number of dimensions.
    pub(super) fn each_element(
        &mut self,
        span: Span,
        gather: Gather,
        array: &Term,
        bounds: &[Bounds],
        test: &mut dyn FnMut(&mut Self, Term) -> Term,
    ) -> Term {
        let Some((first, rest)) = bounds.split_first() else { return test(self, array.clone()) };
        let result = self
            .over(span, gather, first, |this, index| this.each_element(span, gather, &array.apply(index), rest, test));
        let trivial = *result.op() == probus_logic::Op::ForAllIn && result.operands()[2].is_true();
        if trivial { Term::bool(true) } else { result }
    }

    /// An array of Booleans. Each must be in the component subtype (RM 4.5.1).
    pub(super) fn elementwise(
        &mut self,
        span: Span,
        subtype: SubtypeId,
        bounds: &[Bounds],
        element: impl FnOnce(&Term) -> Term,
    ) -> Operand {
        let result =
            Operand::array(self.over(span, Gather::Array, &bounds[0], |_, index| element(index)), bounds.to_vec());
        let fits = self.constraint(subtype, &result, false);
        self.check_bounds(span, Property::Range, fits, &[]);
        result
    }

    /// The lexicographic order: at some offset `a` ends or is smaller, and before it both agree.
    pub(super) fn precedes(&mut self, span: Span, a: &Operand, b: &Operand) -> Term {
        let [a_length, b_length] = [a, b].map(|array| terms::length(&array.bounds[0]));
        let at = |array: &Operand, offset: &Term| {
            terms::position(&array.term.apply(&terms::add(&array.bounds[0].0, offset)))
        };
        let (zero, one) = (Term::int(0), Term::int(1));
        let last = terms::subtract(&b_length, &one).min(&a_length);
        self.over(span, Gather::Any, &(zero.clone(), last), |this, offset| {
            let before = (zero, offset.minus(&one));
            let agree = this.over(span, Gather::All, &before, |_, earlier| at(a, earlier).equals(&at(b, earlier)));
            offset.equals(&a_length).or(&at(a, offset).less(&at(b, offset))).and(&agree)
        })
    }

    /// RM 4.5.3.
    pub(super) fn concatenate(
        &mut self,
        span: Span,
        subtype: SubtypeId,
        left: model::Operand,
        right: model::Operand,
    ) -> Operand {
        let array = self.array_type(subtype).expect("only arrays are concatenated");
        let index = self.bounds(array.indexes[0]);
        let [left, right] = [left, right].map(|operand| match operand {
            model::Operand::Array(id) => self.operand(id),
            model::Operand::Component(id) => {
                let element = self.value_in(id, array.component).term;
                Operand::array(element.everywhere(), vec![(index.0.clone(), index.0.clone())])
            }
        });
        let (left_bounds, right_bounds) = (&left.bounds[0], &right.bounds[0]);
        let no_left = terms::is_empty(left_bounds);
        let start = if array.is_constrained { &index.0 } else { &left_bounds.0 };
        let first = self.share(span, terms::choose(&no_left, &right_bounds.0, start));
        let seam = self.share(span, terms::add(&first, &terms::length(left_bounds)));
        let end = terms::add(&seam, &terms::subtract(&terms::length(right_bounds), &Term::int(1)));
        let bounds = (first, self.share(span, terms::choose(&no_left, &right_bounds.1, &end)));
        self.check(span, Property::Range, terms::compatible(&bounds, &index));
        let term = self.over(span, Gather::Array, &bounds, |_, at| {
            let from_left = left.term.apply(&terms::add(at, &terms::subtract(&left_bounds.0, &bounds.0)));
            let from_right = right.term.apply(&terms::add(at, &terms::subtract(&right_bounds.0, &seam)));
            at.less(&seam).ite(&from_left, &from_right)
        });
        Operand::array(self.share(span, term), vec![bounds])
    }
}
