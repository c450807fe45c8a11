//! The variables that code may read and write, through the procedures that it calls too.

use std::collections::BTreeSet;

use probus_base::Span;
use probus_logic::TermSet;

use super::{Analysis, CallEdge};
use crate::visit::{self, Event};
use crate::{Procedure, ProcedureId, ProcedureKind, Program, Scheme, StatementKind, VariableId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// Constants too, and what only contracts and assertions read.
    pub reads: BTreeSet<VariableId>,
    pub writes: BTreeSet<VariableId>,
}

impl Effects {
    fn include(&mut self, other: &Effects) {
        self.reads.extend(&other.reads);
        self.writes.extend(&other.writes);
    }
}

/// What a piece of code does itself.
#[derive(Debug, Default)]
pub struct Summary {
    pub effects: Effects,
    pub calls: Vec<CallEdge>,
    /// The loops that neither count nor have a variant.
    pub unbounded_loops: Vec<Span>,
    /// The number of statements.
    pub size: usize,
    seen: TermSet,
}

impl Summary {
    pub fn note(&mut self, event: Event) {
        match event {
            Event::Statement(statement) => {
                self.size += 1;
                match &statement.kind {
                    StatementKind::Call(call) => {
                        let (callee, modular) = (call.callee, call.modular);
                        self.calls.push(CallEdge {
                            callee,
                            span: statement.span,
                            modular,
                            guessed: false,
                            dead: false,
                        });
                    }
                    StatementKind::Loop(repeated)
                        if matches!(repeated.scheme, Scheme::While(_)) && repeated.variants.is_empty() =>
                    {
                        self.unbounded_loops.push(statement.span);
                    }
                    _ => {}
                }
            }
            Event::Read(term) => term.walk(&mut self.seen, &mut |term| {
                self.effects.reads.extend(term.as_symbol().and_then(VariableId::of));
                term.has_symbols()
            }),
            Event::Dead(block) => {
                let mut inner = Summary::default();
                visit::block(block, &mut |event| inner.note(event));
                self.calls.extend(inner.calls.into_iter().map(|call| CallEdge { dead: true, ..call }));
            }
            Event::Set(variable) => _ = self.effects.writes.insert(variable),
            Event::Write(place) => _ = self.effects.writes.insert(place.variable),
        }
    }

    /// The contract and the body. For a body that is not analysed, the declared globals or else all that it mentions.
    pub fn of_procedure(procedure: &Procedure) -> Summary {
        let mut summary = Summary::default();
        visit::contract(&procedure.contract, &mut |event| summary.note(event));
        visit::block(procedure.body.code().map_or(&[], Vec::as_slice), &mut |event| summary.note(event));
        let declared = procedure.contract.globals.iter().flat_map(|globals| &globals.items);
        for item in declared.filter(|item| !item.constituent || procedure.body.code().is_none()) {
            summary.effects.reads.extend(item.mode.reads().then_some(item.variable));
            summary.effects.writes.extend(item.mode.writes().then_some(item.variable));
        }
        if let Some(mentions) = procedure.body.mentions() {
            let guess = |&callee| CallEdge { callee, span: procedure.span, modular: true, guessed: true, dead: false };
            summary.calls.extend(mentions.procedures.iter().map(guess));
            if procedure.contract.globals.is_none() {
                summary.effects.reads.extend(&mentions.variables);
                summary.effects.writes.extend(&mentions.variables);
            }
        }
        summary.seen = TermSet::default();
        summary
    }
}

impl Analysis {
    /// What a call may do to the variables that the procedure does not own: what it declares, and what it does.
    pub fn effects(&self, id: ProcedureId) -> &Effects {
        &self.facts(id).effects
    }

    /// The effects of the code that `walk` visits, on all variables.
    pub fn effects_of<'a>(&self, walk: impl FnOnce(&mut &mut dyn FnMut(Event<'a>))) -> Effects {
        let mut summary = Summary::default();
        let mut note: &mut dyn FnMut(Event<'a>) = &mut |event| summary.note(event);
        walk(&mut note);
        let callees: BTreeSet<_> = summary.calls.iter().map(|call| call.callee).collect();
        callees.into_iter().for_each(|callee| summary.effects.include(self.effects(callee)));
        summary.effects
    }

    /// Finds the effects of procedures that call each other, given those of all their other callees.
    pub(super) fn settle_effects(&mut self, program: &Program, summaries: &[Summary], members: &[ProcedureId]) {
        loop {
            let mut changed = false;
            for &id in members {
                let effects = self.effects_from_callees(program, &summaries[id.0 as usize], id);
                changed |= effects != *self.effects(id);
                self.facts_mut(id).effects = effects;
            }
            if !changed || !self.is_recursive(members[0]) {
                return;
            }
        }
    }

    fn effects_from_callees(&self, program: &Program, own: &Summary, id: ProcedureId) -> Effects {
        let procedure = &program[id];
        let mut effects = own.effects.clone();
        let counted =
            own.calls.iter().filter(|call| !call.dead && (!call.guessed || procedure.contract.globals.is_none()));
        let callees: BTreeSet<_> = counted.map(|call| call.callee).collect();
        callees.into_iter().for_each(|callee| effects.include(self.effects(callee)));
        // The types of the variables that it uses may depend on constants.
        let parameters = procedure.parameters.iter().map(|parameter| parameter.variable).chain(procedure.result);
        let used = own.effects.reads.iter().chain(&own.effects.writes).copied().chain(parameters);
        effects.reads.extend(used.flat_map(|used| program[used].type_depends_on()));
        effects.reads.retain(|&variable| program[variable].owner != id);
        effects.writes.retain(|&variable| program[variable].owner != id && !program[variable].constant);
        if procedure.kind == ProcedureKind::Function && procedure.body.code().is_none() {
            effects.reads.append(&mut effects.writes);
        }
        effects
    }
}
