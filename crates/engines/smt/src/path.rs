//! Reads, such as `a(i).f`. The solver sees no tuple and no array: each path to a scalar is a function of its own.

use probus_logic::{Op, Term};
use probus_simplify::Simplifier;
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Field(u32),
    Apply,
}

/// A read without its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Path {
    pub root: Term,
    pub steps: SmallVec<[Step; 4]>,
}

/// The path up to an application, and the position of a leaf in its argument.
pub(crate) type Slot = (Path, usize);

impl Path {
    pub fn of(term: &Term) -> Path {
        let step = match term.op() {
            Op::Field(index) => Step::Field(*index),
            Op::Apply => Step::Apply,
            _ => return Path { root: term.clone(), steps: SmallVec::new() },
        };
        let mut path = Path::of(&term.operands()[0]);
        path.steps.push(step);
        path
    }
}

pub(crate) fn is_read(term: &Term) -> bool {
    matches!(term.op(), Op::Symbol(_) | Op::Field(_) | Op::Apply)
}

/// The scalars and functions that a term is made of.
pub(crate) fn leaves(simplifier: &mut Simplifier, term: &Term) -> Vec<Term> {
    let Some(fields) = term.sort().fields() else { return vec![term.clone()] };
    let parts = (0..fields.len() as u32).flat_map(|index| {
        let field = simplifier.rewrite(&term.field(index));
        leaves(simplifier, &field)
    });
    parts.collect()
}

/// The leaves of the argument of one application.
pub(crate) fn last_arguments(simplifier: &mut Simplifier, application: &Term) -> Vec<(Slot, Term)> {
    let path = Path::of(application);
    let leaves = leaves(simplifier, &application.operands()[1]);
    leaves.into_iter().enumerate().map(|(position, leaf)| ((path.clone(), position), leaf)).collect()
}

/// The leaves of every argument of a read, from the root outwards.
pub(crate) fn arguments(simplifier: &mut Simplifier, read: &Term) -> Vec<(Slot, Term)> {
    match read.op() {
        Op::Field(_) => arguments(simplifier, &read.operands()[0]),
        Op::Apply => [arguments(simplifier, &read.operands()[0]), last_arguments(simplifier, read)].concat(),
        _ => Vec::new(),
    }
}
