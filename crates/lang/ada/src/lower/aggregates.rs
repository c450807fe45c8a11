//! Aggregates (RM 4.3) and string literals.

use probus_ada_semantics::model::{
    Applicable, Array, ArrayAggregate, Choice, Component, ExprId, ObjectId, SubtypeId, TypeKind, Update,
};
use probus_base::{Int, Span};
use probus_logic::{Op, Term};
use probus_program::{Gather, Property, Selector, StatementKind};

use super::names::Operand;
use super::{Bounds, Lowering, terms};

/// More single choices than this make a table, if they are dense.
const FEW: usize = 12;

/// One dimension of an aggregate, with its choices evaluated. All choices are evaluated before any component.
struct Layout<'a> {
    aggregate: &'a ArrayAggregate,
    bounds: Bounds,
    /// Those of each named association.
    choices: Vec<Vec<Bounds>>,
    /// The next dimension, for each component in order: positional, named, `others`.
    rows: Vec<Layout<'a>>,
}

/// The array type of an aggregate, and what is known of its bounds.
struct Outline<'a> {
    subtype: SubtypeId,
    array: &'a Array,
    applicable: Vec<Bounds>,
    /// Those of the first subaggregate in each dimension.
    bounds: Vec<Bounds>,
}

impl<'a> Lowering<'a> {
    fn applicable(&mut self, constraint: Applicable) -> Vec<Bounds> {
        match constraint {
            Applicable::None => Vec::new(),
            Applicable::Subtype(subtype) => self.array_bounds(subtype),
            Applicable::Target => self.frame.target.as_ref().expect("in an assignment").bounds.clone(),
        }
    }

    /// The bounds of `count` positional components, without `others`.
    fn positional_bounds(&mut self, span: Span, index: SubtypeId, applicable: Option<&Bounds>, count: usize) -> Bounds {
        let range = self.bounds(index);
        let first = applicable.unwrap_or(&range).0.clone();
        let bounds = (first.clone(), terms::add(&first, &Term::int(Int::from(count) - 1)));
        let base = terms::constant(self.base_range(self.model[index].ty));
        let fits = terms::within(&bounds.1, if count == 0 { &base } else { &range });
        let fits = if count == 0 { fits } else { terms::all([terms::at_most(&range.0, &first), fits]) };
        self.check_bounds(span, Property::Range, fits, &[std::slice::from_ref(&bounds)]);
        bounds
    }

    fn table(&mut self, span: Span, bounds: &Bounds, elsewhere: Term, values: Vec<Term>) -> Term {
        let first = bounds.0.as_int().cloned().unwrap_or_default();
        let table = Term::new(Op::Table(first.clone()), [elsewhere].into_iter().chain(values));
        self.slide(span, &table, &[(Term::int(first), bounds.1.clone())], std::slice::from_ref(bounds))
    }

    pub(super) fn string(
        &mut self,
        span: Span,
        subtype: SubtypeId,
        characters: &[u32],
        constraint: Applicable,
    ) -> Operand {
        let array = self.array_type(subtype).expect("a string literal is an array");
        let applicable = self.applicable(constraint);
        let bounds = self.positional_bounds(span, array.indexes[0], applicable.first(), characters.len());
        let allowed = self.bounds(array.component);
        let extremes = [characters.iter().min(), characters.iter().max()].into_iter().flatten();
        let fits = terms::all(extremes.map(|&character| terms::within(&Term::int(character), &allowed)));
        self.check_bounds(span, Property::Range, fits, &[]);
        let values: Vec<Term> = characters.iter().map(|&character| Term::int(character)).collect();
        let elsewhere = values.first().cloned().unwrap_or_else(|| Term::int(0));
        Operand::array(self.table(span, &bounds, elsewhere, values), vec![bounds])
    }

    fn choice(&mut self, choice: &Choice) -> (Span, Bounds) {
        match choice {
            Choice::Value(value) => {
                let position = self.position(*value);
                (self.model[*value].span, (position.clone(), position))
            }
            Choice::Range(range) => (range.span, self.in_any_order(|this| this.range(range))),
            Choice::Subtype(subtype) => (self.model[*subtype].span, self.bounds(*subtype)),
        }
    }

    pub(super) fn array_aggregate(
        &mut self,
        subtype: SubtypeId,
        aggregate: &'a ArrayAggregate,
        constraint: Applicable,
    ) -> Operand {
        let array = self.array_type(subtype).expect("an array aggregate");
        let mut outline = Outline { subtype, array, applicable: self.applicable(constraint), bounds: Vec::new() };
        let layout = self.layout(aggregate, 0, &mut outline);
        // `[]` has no rows, and is null in every dimension.
        for dimension in outline.bounds.len()..array.indexes.len() {
            let bounds =
                self.positional_bounds(aggregate.span, array.indexes[dimension], outline.applicable.get(dimension), 0);
            outline.bounds.push(bounds);
        }
        Operand::array(self.elements(&layout, 0, &outline), outline.bounds)
    }

    fn layout(&mut self, aggregate: &'a ArrayAggregate, dimension: usize, outline: &mut Outline) -> Layout<'a> {
        let (span, index) = (aggregate.span, outline.array.indexes[dimension]);
        let named =
            aggregate.named.iter().map(|named| named.choices.iter().map(|choice| self.choice(choice)).collect());
        let choices: Vec<Vec<(Span, Bounds)>> = named.collect();
        let ranges = || choices.iter().flatten().map(|(_, range)| range);
        let applicable = outline.applicable.get(dimension);
        let bounds = if aggregate.others.is_some() {
            let bounds = applicable.expect("`others` has an applicable constraint").clone();
            let room = terms::at_most(&Term::int(aggregate.positional.len()), &terms::length(&bounds));
            if !aggregate.positional.is_empty() || !choices.is_empty() {
                let fits = terms::all(ranges().map(|range| terms::compatible(range, &bounds)).chain([room]));
                self.check(span, Property::Index, fits);
            }
            bounds
        } else if choices.is_empty() {
            self.positional_bounds(span, index, applicable, aggregate.positional.len())
        } else {
            let low = ranges().map(|range| &range.0).min_by_key(|low| low.as_int()).expect("there is a choice");
            let high = ranges().map(|range| &range.1).max_by_key(|high| high.as_int()).expect("there is a choice");
            let bounds = (low.clone(), high.clone());
            let fits = terms::compatible(&bounds, &self.bounds(index));
            self.check_bounds(span, Property::Range, fits, &[std::slice::from_ref(&bounds)]);
            bounds
        };
        match outline.bounds.get(dimension) {
            Some(first) => {
                let (first, own) = (std::slice::from_ref(first), std::slice::from_ref(&bounds));
                self.check_bounds(span, Property::Index, terms::same_bounds(first, own), &[first, own]);
            }
            None => outline.bounds.push(bounds.clone()),
        }
        let components = aggregate.positional.iter().chain(aggregate.named.iter().map(|named| &named.value));
        let rows = components.chain(&aggregate.others).filter_map(|component| match component {
            Component::Row(row) => Some(self.layout(row, dimension + 1, outline)),
            _ => None,
        });
        let rows = rows.collect();
        let choices =
            choices.into_iter().map(|choices| choices.into_iter().map(|(_, range)| range).collect()).collect();
        Layout { aggregate, bounds, choices, rows }
    }

    fn elements(&mut self, layout: &Layout<'a>, dimension: usize, outline: &Outline) -> Term {
        let (aggregate, bounds, span) = (layout.aggregate, &layout.bounds, layout.aggregate.span);
        let component = |this: &mut Self, position: usize, component: &Component| match component {
            Component::Value(value) => this.value_in(*value, outline.array.component).term,
            Component::Row(_) => this.elements(&layout.rows[position], dimension + 1, outline),
            Component::Default => {
                let value = this.default_element(span, outline.subtype);
                let value = value.unwrap_or_else(|| this.uninitialized(span, outline.array.component));
                (dimension + 1..outline.array.indexes.len()).fold(value, |row, _| row.everywhere())
            }
        };
        let positional: Vec<Term> =
            aggregate.positional.iter().enumerate().map(|(at, value)| component(self, at, value)).collect();
        let mut pieces = Vec::new();
        for (at, (named, choices)) in aggregate.named.iter().zip(&layout.choices).enumerate() {
            pieces.extend(self.pieces(span, choices, named.parameter, &|this| component(this, at, &named.value)));
        }
        let others = aggregate.others.as_ref().map(|others| {
            let given = pieces
                .iter()
                .fold(Term::int(positional.len()), |sum, (range, _)| terms::add(&sum, &terms::length(range)));
            let left = (given, terms::subtract(&terms::length(bounds), &Term::int(1)));
            // The elements are all the same, so the first serves for all.
            self.repeated(span, &left, &|this| component(this, positional.len() + aggregate.named.len(), others))
                .at(&left.0)
        });
        if !positional.is_empty() {
            let elsewhere = others.unwrap_or_else(|| positional[0].clone());
            return self.table(span, bounds, elsewhere, positional);
        }
        let base = match others {
            Some(value) => value.everywhere(),
            None => match pieces.pop() {
                Some((_, Piece::Same(value))) => value.everywhere(),
                Some((_, Piece::Each(array))) => array,
                None => {
                    let sort = self.sort(outline.subtype);
                    let nothing = self.temporary(span, sort);
                    self.emit(span, StatementKind::Declare(nothing));
                    self.term(nothing)
                }
            },
        };
        self.overlay(span, base, bounds, pieces)
    }

    /// The value of an association at each of its choices.
    fn pieces(
        &mut self,
        span: Span,
        choices: &[Bounds],
        parameter: Option<ObjectId>,
        value: &dyn Fn(&mut Self) -> Term,
    ) -> Vec<(Bounds, Piece)> {
        if parameter.is_none() && choices.iter().any(|range| terms::is_empty(range).is_false()) {
            let value = value(self);
            return choices.iter().map(|range| (range.clone(), Piece::Same(value.clone()))).collect();
        }
        let piece = |range: &Bounds| {
            let Some(parameter) = parameter else { return (range.clone(), self.repeated(span, range, value)) };
            let array = self.gather(span, Gather::Array, range, |this, index| {
                this.bind_index(parameter, index);
                value(this)
            });
            (range.clone(), Piece::Each(array))
        };
        choices.iter().map(piece).collect()
    }

    /// A value that is computed once for each index in a range, and so not at all if there is none.
    fn repeated(&mut self, span: Span, range: &Bounds, value: &dyn Fn(&mut Self) -> Term) -> Piece {
        if terms::is_empty(range).is_false() {
            return Piece::Same(value(self));
        }
        let array = self.over(span, Gather::Array, range, |this, _| value(this));
        match array.operands() {
            [value] if value.is_closed() => Piece::Same(value.clone()),
            _ => Piece::Each(array),
        }
    }

    /// `base`, changed by each piece in turn.
    fn overlay(&mut self, span: Span, base: Term, bounds: &Bounds, pieces: Vec<(Bounds, Piece)>) -> Term {
        let count = terms::length(bounds).as_int().and_then(|count| usize::try_from(count).ok());
        let is_static = |(range, _): &(Bounds, Piece)| range.0.as_int().and(range.1.as_int()).is_some();
        if let Some((count, first)) = count.filter(|&count| count <= 4 * pieces.len()).zip(bounds.0.as_int())
            && pieces.len() > FEW
            && pieces.iter().all(is_static)
        {
            let mut values: Vec<Term> = (0..count).map(|at| base.apply(&Term::int(first + at))).collect();
            for ((low, high), piece) in &pieces {
                let offset =
                    |bound: &Term| bound.as_int().and_then(|bound| isize::try_from(bound - first).ok()).unwrap_or(-1);
                for at in (offset(low).max(0)..=offset(high).min(count as isize - 1)).map(isize::unsigned_abs) {
                    values[at] = piece.at(&Term::int(first + at));
                }
            }
            return self.table(span, bounds, base.apply(&bounds.0), values);
        }
        pieces.into_iter().fold(base, |array, (range, piece)| {
            if range.0 == range.1 {
                return array.store(&range.0, &piece.at(&range.0));
            }
            self.over(span, Gather::Array, bounds, |_, index| {
                terms::within(index, &range).ite(&piece.at(index), &array.apply(index))
            })
        })
    }

    pub(super) fn record_aggregate(&mut self, span: Span, subtype: SubtypeId, values: &[Option<ExprId>]) -> Term {
        let TypeKind::Record(fields) = self.model.kind(subtype) else { unreachable!("a record aggregate") };
        Term::tuple(fields.iter().zip(values).map(|(field, value)| match *value {
            Some(value) => self.value_in(value, field.subtype).term,
            None => self.field_default(span, field).unwrap_or_else(|| self.uninitialized(span, field.subtype)),
        }))
    }

    pub(super) fn delta_aggregate(
        &mut self,
        span: Span,
        subtype: SubtypeId,
        base: ExprId,
        updates: &[Update],
    ) -> Operand {
        let name = self.excerpt(self.model[base].span);
        let Operand { mut term, bounds, .. } = self.operand(base);
        for update in updates {
            term = match (update, self.model.kind(subtype)) {
                (Update::Field(index, value), TypeKind::Record(fields)) => {
                    term.with_field(*index as u32, &self.value_in(*value, fields[*index].subtype).term)
                }
                (Update::Elements { choices, parameter, value }, TypeKind::Array(array)) => {
                    let mut checked = |choice| {
                        let (span, range) = self.choice(choice);
                        self.check(span, Property::Index, terms::compatible(&range, &bounds[0]));
                        range
                    };
                    let choices: Vec<Bounds> = choices.iter().map(&mut checked).collect();
                    let pieces =
                        self.pieces(span, &choices, *parameter, &|this| this.value_in(*value, array.component).term);
                    self.overlay(span, term, &bounds[0], pieces)
                }
                (Update::Element { indexes, value }, TypeKind::Array(array)) => {
                    let mut index = |(&index, bounds)| self.in_any_order(|this| this.index(index, bounds, &name));
                    let path = indexes.iter().zip(&bounds).map(&mut index);
                    let path: Vec<_> = path.map(Selector::Index).collect();
                    Selector::write(&path, &term, &self.value_in(*value, array.component).term)
                }
                _ => unreachable!("an update fits its type"),
            };
        }
        Operand::array(term, bounds)
    }
}

/// The value of an association.
enum Piece {
    Same(Term),
    /// An array that holds it at each index.
    Each(Term),
}

impl Piece {
    fn at(&self, index: &Term) -> Term {
        match self {
            Piece::Same(value) => value.clone(),
            Piece::Each(array) => array.apply(index),
        }
    }
}
