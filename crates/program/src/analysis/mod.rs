//! What holds of a whole program before any proof: who calls whom, with what effects, and what is verified where.

mod constants;
mod effects;
mod graph;
mod termination;

use std::collections::BTreeSet;

use probus_base::Span;
use rustc_hash::FxHashSet;

pub use effects::{Effects, Summary};
pub use termination::Obstacle;

use crate::{Call, ProcedureId, Program, VariableId};

/// The most statements that a procedure may have, with those of its inlined callees, and still be inlined.
const INLINING_LIMIT: usize = 5_000;

#[derive(Debug)]
pub struct Analysis {
    procedures: Vec<Facts>,
    bottom_up: Vec<ProcedureId>,
    /// What each definition reads, through the functions that it calls too. `None` if it needs its own result.
    definitions: Vec<Option<BTreeSet<VariableId>>>,
    /// The constants that some call may read before they are set.
    premature: FxHashSet<VariableId>,
}

#[derive(Debug, Default)]
struct Facts {
    calls: Vec<CallEdge>,
    component: usize,
    recursive: bool,
    effects: Effects,
    inlined: bool,
    entry: bool,
    context_lost: bool,
    axiomatized: bool,
    obstacle: Option<Obstacle>,
    terminates: bool,
}

/// A call in a procedure's body or contract.
#[derive(Clone, Copy, Debug)]
pub struct CallEdge {
    pub callee: ProcedureId,
    pub span: Span,
    pub modular: bool,
    /// The body is not analysed, and only may make this call.
    pub guessed: bool,
    /// A constant test rules it out, so it has no effects. It still gives the callee its context.
    pub dead: bool,
}

impl Analysis {
    pub fn new(program: &Program) -> Analysis {
        let summaries: Vec<Summary> = program.procedures.iter().map(Summary::of_procedure).collect();
        let components = graph::components(summaries.len(), |caller| {
            summaries[caller].calls.iter().map(|call| call.callee.0 as usize)
        });
        let mut analysis = Analysis {
            procedures: summaries.iter().map(|own| Facts { calls: own.calls.clone(), ..Facts::default() }).collect(),
            bottom_up: components.iter().flatten().map(|&id| ProcedureId(id as u32)).collect(),
            definitions: Vec::new(),
            premature: FxHashSet::default(),
        };
        for (component, members) in components.iter().enumerate() {
            let members: Vec<_> = members.iter().map(|&id| ProcedureId(id as u32)).collect();
            for &member in &members {
                let facts = analysis.facts_mut(member);
                facts.component = component;
                facts.recursive = members.len() > 1 || facts.calls.iter().any(|call| call.callee == member);
            }
            analysis.settle_effects(program, &summaries, &members);
            analysis.settle_termination(program, &summaries, &members);
        }
        analysis.choose_entries(program, &summaries);
        analysis.settle_definitions(program);
        analysis.find_premature(program);
        analysis
    }

    fn choose_entries(&mut self, program: &Program, summaries: &[Summary]) {
        let mut sizes = vec![0; summaries.len()];
        for id in self.bottom_up.clone() {
            let inlined = self.calls(id).iter().filter(|call| self.inlines_edge(call));
            let size = summaries[id.0 as usize].size + inlined.map(|call| sizes[call.callee.0 as usize]).sum::<usize>();
            sizes[id.0 as usize] = size;
            let (procedure, facts) = (&program[id], self.facts_mut(id));
            facts.inlined =
                procedure.contextual && procedure.body.code().is_some() && !facts.recursive && size <= INLINING_LIMIT;
        }
        let mut in_context = FxHashSet::default();
        let mut alone: FxHashSet<_> = program.gaps.iter().flat_map(|gap| gap.calls.iter().copied()).collect();
        let is_axiom = |&id: &ProcedureId| {
            let procedure = &program[id];
            let has_outputs =
                procedure.result.is_some() || procedure.parameters.iter().any(|parameter| parameter.mode.writes());
            procedure.body.code().is_none()
                && !has_outputs
                && self.effects(id).writes.is_empty()
                && !procedure.contract.postcondition.is_empty()
        };
        let in_axioms: Vec<_> =
            program.procedure_ids().filter(is_axiom).flat_map(|id| self.calls(id)).map(|call| call.callee).collect();
        alone.iter().chain(&in_axioms).for_each(|&id| self.facts_mut(id).axiomatized = true);
        let mut unseen = alone.clone();
        for caller in program.procedure_ids() {
            for call in self.calls(caller) {
                unseen.extend(call.guessed.then_some(call.callee));
                let covered = program[caller].verified && self.inlines_edge(call);
                if covered { &mut in_context } else { &mut alone }.insert(call.callee);
            }
        }
        for id in program.procedure_ids() {
            let facts = self.facts_mut(id);
            facts.context_lost = program[id].contextual && !facts.recursive && (unseen.contains(&id) || !facts.inlined);
            facts.entry = program[id].verified && (alone.contains(&id) || !in_context.contains(&id));
        }
    }

    fn facts(&self, id: ProcedureId) -> &Facts {
        &self.procedures[id.0 as usize]
    }

    fn facts_mut(&mut self, id: ProcedureId) -> &mut Facts {
        &mut self.procedures[id.0 as usize]
    }

    /// The procedures that are verified on their own. Each other verified one is covered by the calls that inline it.
    pub fn entries(&self) -> Vec<ProcedureId> {
        (0..self.procedures.len() as u32).map(ProcedureId).filter(|&id| self.is_entry(id)).collect()
    }

    pub fn is_entry(&self, id: ProcedureId) -> bool {
        self.facts(id).entry
    }

    /// Whether the procedure relies on its callers' context, and some call cannot be followed.
    /// A run from an arbitrary state then shows nothing.
    pub fn has_lost_its_context(&self, id: ProcedureId) -> bool {
        self.facts(id).context_lost
    }

    /// Whether more may be said of a function than its contract does: by a lemma that has no body, or in a gap.
    pub fn is_axiomatized(&self, id: ProcedureId) -> bool {
        self.facts(id).axiomatized
    }

    /// Every procedure, each after those that it calls, recursion aside.
    pub fn bottom_up(&self) -> &[ProcedureId] {
        &self.bottom_up
    }

    pub fn calls(&self, id: ProcedureId) -> &[CallEdge] {
        &self.facts(id).calls
    }

    pub fn inlines(&self, call: &Call) -> bool {
        !call.modular && self.facts(call.callee).inlined
    }

    pub fn inlines_edge(&self, call: &CallEdge) -> bool {
        !call.modular && !call.guessed && self.facts(call.callee).inlined
    }

    /// The procedure, and all that are inlined into it.
    pub fn with_inlined(&self, id: ProcedureId) -> Vec<ProcedureId> {
        let (mut found, mut next) = (vec![id], 0);
        while let Some(&caller) = found.get(next) {
            for call in self.calls(caller) {
                if self.inlines_edge(call) && !found.contains(&call.callee) {
                    found.push(call.callee);
                }
            }
            next += 1;
        }
        found
    }

    pub fn is_recursive(&self, id: ProcedureId) -> bool {
        self.facts(id).recursive
    }

    /// Whether each of the two may call the other.
    pub fn are_mutually_recursive(&self, a: ProcedureId, b: ProcedureId) -> bool {
        self.is_recursive(a) && self.facts(a).component == self.facts(b).component
    }
}
