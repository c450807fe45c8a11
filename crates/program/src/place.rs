//! Variables and their parts, as the targets of assignments.

use probus_logic::Term;

use crate::VariableId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub variable: VariableId,
    pub path: Vec<Selector>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selector {
    Field(u32),
    Index(Term),
    /// The elements `low..=high`, at their own indices. It comes last in a path.
    Slice(Term, Term),
}

impl From<VariableId> for Place {
    fn from(variable: VariableId) -> Place {
        Place { variable, path: Vec::new() }
    }
}

impl Place {
    /// The terms in the path.
    pub fn indices(&self) -> impl Iterator<Item = &Term> {
        self.path
            .iter()
            .flat_map(|selector| match selector {
                Selector::Field(_) => [None, None],
                Selector::Index(index) => [Some(index), None],
                Selector::Slice(low, high) => [Some(low), Some(high)],
            })
            .flatten()
    }

    pub fn map_indices(&self, mut image: impl FnMut(&Term) -> Term) -> Place {
        let path = self.path.iter().map(|selector| match selector {
            Selector::Field(index) => Selector::Field(*index),
            Selector::Index(index) => Selector::Index(image(index)),
            Selector::Slice(low, high) => Selector::Slice(image(low), image(high)),
        });
        Place { variable: self.variable, path: path.collect() }
    }

    /// The place's value, given the variable's.
    pub fn read(&self, whole: &Term) -> Term {
        self.path.iter().fold(whole.clone(), |value, selector| selector.read(&value))
    }

    /// The variable's value after `value` is assigned to the place.
    pub fn written(&self, whole: &Term, value: &Term) -> Term {
        Selector::write(&self.path, whole, value)
    }
}

impl Selector {
    /// `whole`, with `value` at the end of a path.
    pub fn write(path: &[Selector], whole: &Term, value: &Term) -> Term {
        let Some((selector, rest)) = path.split_first() else { return value.clone() };
        let part = Selector::write(rest, &selector.read(whole), value);
        match selector {
            Selector::Field(index) => whole.with_field(*index, &part),
            Selector::Index(index) => whole.store(index, &part),
            Selector::Slice(low, high) => {
                Term::tabulate(|index| index.within(low, high).ite(&part.apply(index), &whole.apply(index)))
            }
        }
    }

    fn read(&self, whole: &Term) -> Term {
        match self {
            Selector::Field(index) => whole.field(*index),
            Selector::Index(index) => whole.apply(index),
            Selector::Slice(..) => whole.clone(),
        }
    }
}
