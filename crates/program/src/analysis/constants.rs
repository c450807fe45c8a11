//! What a procedure may know of the constants around it.
//!
//! It assumes their definitions and types, which are checked where they are elaborated. That check may in turn use the
//! procedure's contract, so the assumption is made only for a constant that is set before the procedure can read it.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Analysis, Summary, graph};
use crate::visit::{self, Event};
use crate::{Block, DefinitionId, ProcedureId, Program, Statement, StatementKind, VariableId};

impl Analysis {
    /// A constant that is defined by a function which reads it would let that function's contract prove itself.
    pub(super) fn settle_definitions(&mut self, program: &Program) {
        let read = |block: &Block| {
            let mut own = Summary::default();
            visit::block(block, &mut |event| own.note(event));
            let called = own.calls.iter().flat_map(|call| &self.effects(call.callee).reads);
            own.effects.reads.difference(&own.effects.writes).chain(called).copied().collect::<BTreeSet<_>>()
        };
        let reads: Vec<_> = program.definitions.iter().map(read).collect();
        let needs = |id: usize| reads[id].iter().filter_map(|&read| Some(program[read].definition?.0 as usize));
        let mut circular = vec![false; reads.len()];
        for members in graph::components(reads.len(), needs) {
            members.iter().for_each(|&id| circular[id] = members.len() > 1 || needs(id).any(|needed| needed == id));
        }
        self.definitions =
            reads.into_iter().zip(circular).map(|(reads, circular)| (!circular).then_some(reads)).collect();
    }

    /// The definition of a constant, unless it is circular or may not have run.
    pub fn definition(&self, program: &Program, variable: VariableId) -> Option<DefinitionId> {
        program[variable]
            .definition
            .filter(|_| self.is_always_set(variable))
            .filter(|definition| self.definitions[definition.0 as usize].is_some())
    }

    /// The functions that the definition of a constant calls. Whoever sees the constant relies on their contracts.
    pub fn definers(&self, program: &Program, constant: VariableId) -> Vec<ProcedureId> {
        let mut callees = Vec::new();
        visit::block(self.definition(program, constant).map_or(&[], |definition| &program[definition]), &mut |event| {
            if let Event::Statement(Statement { kind: StatementKind::Call(call), .. }) = event {
                callees.push(call.callee);
            }
        });
        callees
    }

    pub(super) fn find_premature(&mut self, program: &Program) {
        let mut premature = FxHashSet::default();
        for (id, body) in program.procedure_ids().filter_map(|id| Some((id, program[id].body.code()?))) {
            let mut set: FxHashSet<_> = program[id].parameters.iter().map(|parameter| parameter.variable).collect();
            let mut called = FxHashSet::default();
            visit::block(body, &mut |event| match event {
                Event::Set(variable) => _ = set.insert(variable),
                Event::Write(place) => _ = set.insert(place.variable),
                Event::Statement(statement) => {
                    if let StatementKind::Call(call) = &statement.kind
                        && called.insert(call.callee)
                    {
                        let own = self.effects(call.callee).reads.iter().filter(|&&read| program[read].owner == id);
                        premature.extend(own.filter(|&read| program[*read].constant && !set.contains(read)));
                    }
                }
                Event::Read(_) | Event::Dead(_) => {}
            });
        }
        self.premature = premature;
    }

    /// Whether a constant is set before any procedure reads it.
    pub fn is_always_set(&self, constant: VariableId) -> bool {
        !self.premature.contains(&constant)
    }

    /// The variables outside a procedure that a run of it needs, each after those that its definition and type read.
    pub fn surroundings(&self, program: &Program, id: ProcedureId) -> Vec<VariableId> {
        let mut walk = Surroundings { analysis: self, program, id, seen: FxHashSet::default(), order: Vec::new() };
        let effects = self.effects(id);
        effects.reads.iter().chain(&effects.writes).for_each(|&variable| walk.add(variable));
        walk.order
    }
}

struct Surroundings<'a> {
    analysis: &'a Analysis,
    program: &'a Program,
    id: ProcedureId,
    seen: FxHashSet<VariableId>,
    order: Vec<VariableId>,
}

impl Surroundings<'_> {
    fn add(&mut self, id: VariableId) {
        let variable = &self.program[id];
        if variable.owner == self.id || !self.seen.insert(id) {
            return;
        }
        variable.type_depends_on().for_each(|needed| self.add(needed));
        let read = variable.definition.iter().flat_map(|definition| &self.analysis.definitions[definition.0 as usize]);
        read.flatten().for_each(|&needed| self.add(needed));
        self.order.push(id);
    }
}
