//! Sets of parts of a value: those that may not be set, or those that are needed.
//!
//! Fields are told apart. The elements of an array are not, except for the one at a loop's counter.

use std::rc::Rc;

use probus_logic::Sort;
use probus_program::VariableId;

/// `None` is the empty set.
pub type Parts = Option<Part>;

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// `surely` if no path so far sets any of it.
    Whole {
        surely: bool,
    },
    Fields(Rc<[Parts]>),
    Elements(Rc<Elements>),
}

#[derive(Debug, PartialEq)]
pub struct Elements {
    pub each: Part,
    /// A subset of `each` for the element at this counter.
    pub current: Option<(VariableId, Parts)>,
}

/// One step from a value to a part of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Field(u32),
    /// With the index, if that is just a loop's counter.
    Element(Option<VariableId>),
}

pub const EVERYTHING: Part = Part::Whole { surely: true };

/// All of a value, unless its sort has no data.
pub fn whole(sort: &Sort, surely: bool) -> Parts {
    let has_data = match (sort.fields(), sort.signature()) {
        (Some(fields), _) => fields.iter().any(|field| whole(field, surely).is_some()),
        (_, Some((_, element))) => whole(element, surely).is_some(),
        _ => true,
    };
    has_data.then_some(Part::Whole { surely })
}

pub fn fields(parts: impl Iterator<Item = Parts>) -> Parts {
    let parts: Rc<[Parts]> = parts.collect();
    parts.iter().any(Option::is_some).then_some(Part::Fields(parts))
}

pub fn elements(each: Parts, current: Option<(VariableId, Parts)>) -> Parts {
    Some(Part::Elements(Elements { each: each?, current }.into()))
}

pub fn inner_sort(sort: &Sort, step: Step) -> &Sort {
    let inner = match step {
        Step::Field(index) => sort.fields().map(|fields| &fields[index as usize]),
        Step::Element(_) => sort.signature().map(|(_, element)| element),
    };
    inner.unwrap_or(sort)
}

impl Part {
    pub fn at(&self, step: Step) -> Parts {
        match (self, step) {
            (Part::Fields(fields), Step::Field(index)) => fields[index as usize].clone(),
            (Part::Elements(elements), Step::Element(counter)) => match &elements.current {
                Some((current, parts)) if counter == Some(*current) => parts.clone(),
                _ => Some(elements.each.clone()),
            },
            _ => Some(self.clone()),
        }
    }

    pub fn is_sure(&self) -> bool {
        match self {
            Part::Whole { surely } => *surely,
            Part::Fields(fields) => fields.iter().flatten().any(Part::is_sure),
            Part::Elements(elements) => elements.each.is_sure(),
        }
    }

    /// The same parts, after something may have set them.
    pub fn doubted(&self) -> Part {
        self.rebuilt(&|_| false, true)
    }

    /// The same parts, outside the loops that are running.
    pub fn without_counters(&self) -> Part {
        self.rebuilt(&|surely| surely, false)
    }

    fn rebuilt(&self, surely: &impl Fn(bool) -> bool, keeps_counters: bool) -> Part {
        let inner = |part: &Part| part.rebuilt(surely, keeps_counters);
        match self {
            Part::Whole { surely: was } => Part::Whole { surely: surely(*was) },
            Part::Fields(fields) => Part::Fields(fields.iter().map(|field| field.as_ref().map(inner)).collect()),
            Part::Elements(elements) => {
                let current = elements.current.as_ref().filter(|_| keeps_counters);
                let current = current.map(|(counter, parts)| (*counter, parts.as_ref().map(inner)));
                Part::Elements(Elements { each: inner(&elements.each), current }.into())
            }
        }
    }

    fn counter(&self) -> Option<VariableId> {
        let Part::Elements(elements) = self else { return None };
        elements.current.as_ref().map(|(counter, _)| *counter)
    }

    /// Combines two sets part by part. At least one of them is not `Whole`.
    pub fn zip(&self, other: &Part, mut combine: impl FnMut(Step, Parts, Parts) -> Parts) -> Parts {
        let mut at = |step| combine(step, self.at(step), other.at(step));
        match (self, other) {
            (Part::Fields(parts), _) | (_, Part::Fields(parts)) => {
                fields((0..parts.len() as u32).map(|index| at(Step::Field(index))))
            }
            _ => {
                let current =
                    other.counter().or(self.counter()).map(|counter| (counter, at(Step::Element(Some(counter)))));
                elements(at(Step::Element(None)), current)
            }
        }
    }
}

pub fn union(left: Parts, right: Parts) -> Parts {
    match (left, right) {
        (None, only) | (only, None) => only.map(|only| only.doubted()),
        (Some(Part::Whole { surely: left }), Some(Part::Whole { surely: right })) => {
            Some(Part::Whole { surely: left && right })
        }
        (Some(left), Some(right)) if left == right => Some(left),
        (Some(left), Some(right)) => left.zip(&right, |_, left, right| union(left, right)),
    }
}

pub fn intersection(left: Parts, right: Parts) -> Parts {
    match (left?, right?) {
        (Part::Whole { surely: left }, Part::Whole { surely: right }) => Some(Part::Whole { surely: left && right }),
        (left, right) => left.zip(&right, |_, left, right| intersection(left, right)),
    }
}

/// The parts of a value of `sort` that are `inner` at the end of `path`.
pub fn along(sort: &Sort, path: &[Step], inner: Parts) -> Parts {
    let Some((&step, rest)) = path.split_first() else { return intersection(whole(sort, true), inner) };
    let inner = along(inner_sort(sort, step), rest, inner);
    match step {
        Step::Field(index) => {
            fields((0..sort.fields().map_or(0, <[Sort]>::len)).map(|at| inner.clone().filter(|_| at == index as usize)))
        }
        Step::Element(_) => elements(inner, None),
    }
}

/// The parts after those at the end of `path` are replaced by their image.
pub fn updated(parts: Parts, sort: &Sort, path: &[Step], image: &impl Fn(Parts, &Sort) -> Parts) -> Parts {
    let Some((&step, rest)) = path.split_first() else { return image(parts, sort) };
    let at = |step| intersection(parts.as_ref().and_then(|parts| parts.at(step)), whole(inner_sort(sort, step), true));
    let inner = updated(at(step), inner_sort(sort, step), rest, image);
    match step {
        Step::Field(index) => {
            let count = sort.fields().map_or(0, <[Sort]>::len) as u32;
            fields((0..count).map(|other| if other == index { inner.clone() } else { at(Step::Field(other)) }))
        }
        Step::Element(counter) => {
            // The element at another counter may be this one, so it takes on what is unset here.
            let kept = parts.as_ref().and_then(Part::counter).map(|kept| {
                let old = at(Step::Element(Some(kept)));
                (kept, union(old.clone(), updated(old, inner_sort(sort, step), rest, image)))
            });
            let others = at(Step::Element(None));
            let each = union(others.clone(), updated(others, inner_sort(sort, step), rest, image));
            elements(each, counter.map(|counter| (counter, inner)).or(kept))
        }
    }
}
