//! One walk over statements, for every pass that only collects.

use probus_logic::Term;

use crate::{Call, Computation, Condition, Contract, Loop, Measure, Place, Scheme, Statement, StatementKind};

/// What a walk meets, in the order of the text.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A statement, before its parts.
    Statement(&'a Statement),
    Read(&'a Term),
    /// A whole variable is set other than by assignment or by a call's argument.
    Set(crate::VariableId),
    Write(&'a Place),
    /// Statements that a constant test rules out. The walk does not enter them.
    Dead(&'a [Statement]),
}

pub fn block<'a>(block: &'a [Statement], on: &mut impl FnMut(Event<'a>)) {
    for statement in block {
        on(Event::Statement(statement));
        match &statement.kind {
            StatementKind::Declare(variable) | StatementKind::Choose(variable) => on(Event::Set(*variable)),
            StatementKind::Assign(target, value) => {
                on(Event::Read(value));
                place(target, on);
            }
            StatementKind::Check(_, test) => on(Event::Read(test)),
            StatementKind::Assert(test) | StatementKind::Assume(test) => condition(test, on),
            StatementKind::If(test, then, otherwise) => {
                on(Event::Read(test));
                for (branch, is_dead) in [(then, test.is_false()), (otherwise, test.is_true())] {
                    if is_dead { on(Event::Dead(branch)) } else { self::block(branch, on) }
                }
            }
            StatementKind::Block(_, body) => self::block(body, on),
            StatementKind::Exit(_) => {}
            StatementKind::Cut(body, test) => {
                self::block(body, on);
                condition(test, on);
            }
            StatementKind::Loop(repeated) => {
                if let Scheme::Count { counter, low, high, .. } = &repeated.scheme {
                    on(Event::Read(low));
                    on(Event::Read(high));
                    on(Event::Set(*counter));
                }
                self::block(&repeated.entry, on);
                iteration(repeated, on);
            }
            StatementKind::Call(made) => call(made, on),
            StatementKind::Comprehend(comprehension) => {
                on(Event::Read(&comprehension.low));
                on(Event::Read(&comprehension.high));
                on(Event::Set(comprehension.variable));
                computation(&comprehension.element, on);
                on(Event::Set(comprehension.result));
            }
        }
    }
}

/// The variables that a block sets itself, rather than through its callees' effects.
pub fn assigned(statements: &[Statement]) -> Vec<crate::VariableId> {
    let mut found = Vec::new();
    block(statements, &mut |event| match event {
        Event::Write(place) => found.push(place.variable),
        Event::Set(variable) => found.push(variable),
        Event::Statement(_) | Event::Read(_) | Event::Dead(_) => {}
    });
    found
}

/// The parts of a loop that run on every iteration.
pub fn iteration<'a>(repeated: &'a Loop, on: &mut impl FnMut(Event<'a>)) {
    if let Scheme::While(test) = &repeated.scheme {
        computation(test, on);
    }
    block(&repeated.before, on);
    repeated.invariants.iter().for_each(|invariant| condition(&invariant.condition, on));
    repeated.variants.iter().for_each(|variant| measures(&variant.measures, on));
    block(&repeated.after, on);
}

pub fn computation<'a>(computation: &'a Computation, on: &mut impl FnMut(Event<'a>)) {
    block(&computation.steps, on);
    on(Event::Read(&computation.value));
}

pub fn condition<'a>(condition: &'a Condition, on: &mut impl FnMut(Event<'a>)) {
    condition.iter().for_each(|clause| computation(&clause.test, on));
}

pub fn contract<'a>(contract: &'a Contract, on: &mut impl FnMut(Event<'a>)) {
    condition(&contract.precondition, on);
    measures(&contract.variant, on);
    block(&contract.prologue, on);
    condition(&contract.refined_postcondition, on);
    condition(&contract.postcondition, on);
}

fn measures<'a>(measures: &'a [Measure], on: &mut impl FnMut(Event<'a>)) {
    measures.iter().for_each(|measure| computation(&measure.amount, on));
}

fn call<'a>(call: &'a Call, on: &mut impl FnMut(Event<'a>)) {
    call.arguments.iter().filter_map(|argument| argument.input.as_ref()).for_each(|input| on(Event::Read(input)));
    call.arguments.iter().filter_map(|argument| argument.output.as_ref()).for_each(|output| place(output, on));
    call.result.into_iter().for_each(|result| on(Event::Set(result)));
}

fn place<'a>(place: &'a Place, on: &mut impl FnMut(Event<'a>)) {
    place.indices().for_each(|index| on(Event::Read(index)));
    on(Event::Write(place));
}
