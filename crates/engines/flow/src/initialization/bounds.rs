//! Tells whether a range covers an array, by comparing terms after following constants to their values.

use std::collections::hash_map::Entry;

use probus_logic::Term;
use probus_program::visit::Event;
use probus_program::{Dimension, Program, StatementKind, VariableId};
use rustc_hash::FxHashMap;

use super::parts::Step;
use crate::visit_procedure;

/// Larger terms are not followed.
const LARGEST: u32 = 64;

pub struct Bounds {
    /// The value of each integer constant that is set in one place, from other constants.
    values: FxHashMap<VariableId, Option<Term>>,
}

impl Bounds {
    pub fn new(program: &Program) -> Bounds {
        let mut values = FxHashMap::default();
        for id in program.procedure_ids() {
            visit_procedure(program, id, &mut |event| {
                let (variable, value) = match event {
                    Event::Statement(statement) => match &statement.kind {
                        StatementKind::Assign(place, value) => (place.variable, Some(value)),
                        StatementKind::Choose(variable) => (*variable, None),
                        StatementKind::Call(call) => match call.result {
                            Some(result) => (result, None),
                            None => return,
                        },
                        _ => return,
                    },
                    _ => return,
                };
                if program[variable].constant && program[variable].sort().is_int() {
                    let value = value.filter(|value| value.size() <= LARGEST && is_constant(program, value));
                    match values.entry(variable) {
                        Entry::Vacant(entry) => _ = entry.insert(value.cloned()),
                        Entry::Occupied(mut entry) => _ = entry.insert(None),
                    }
                }
            });
        }
        Bounds { values }
    }

    fn followed(&self, term: &Term) -> Term {
        let mut term = term.clone();
        for _ in 0..LARGEST {
            let next = term.substitute(&mut |symbol| self.values.get(&VariableId::of(symbol)?)?.clone());
            if next == term || next.size() > LARGEST {
                break;
            }
            term = next;
        }
        term
    }

    /// Whether `left <= right` is evident.
    pub fn is_at_most(&self, left: &Term, right: &Term) -> bool {
        let (left, right) = (self.followed(left), self.followed(right));
        left == right || left.as_int().zip(right.as_int()).is_some_and(|(left, right)| left <= right)
    }

    /// Whether `low..=high` holds every index of the array at the end of `path`.
    pub fn covers(&self, program: &Program, variable: VariableId, path: &[Step], low: &Term, high: &Term) -> bool {
        let shape = path.iter().fold(&program[variable].shape, |shape, step| match step {
            Step::Field(index) => shape.field(*index),
            Step::Element(_) => shape.element(),
        });
        shape.dimension().is_some_and(|array| self.is_at_most(low, &array.first) && self.is_at_most(&array.last, high))
    }

    pub fn is_empty(&self, program: &Program, variable: VariableId) -> bool {
        let is_null = |Dimension { first, last, .. }: &Dimension| {
            self.followed(first).as_int().zip(self.followed(last).as_int()).is_some_and(|(first, last)| first > last)
        };
        program[variable].shape.dimensions().any(is_null)
    }
}

fn is_constant(program: &Program, term: &Term) -> bool {
    VariableId::all_in(term).all(|variable| program[variable].constant)
}
