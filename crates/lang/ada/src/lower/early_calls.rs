//! Calls that may reach a subprogram before its body is elaborated. They raise `Program_Error` (RM 3.11), and SPARK
//! forbids them (SPARK RM 7.7).

use probus_ada_semantics::model::{Body, SubprogramId};
use probus_base::Span;
use probus_program::analysis::Summary;
use probus_program::{Gap, ProcedureId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;

#[derive(Default)]
pub struct EarlyCalls {
    /// The calls that are made while some body is awaited, in order: where, by whom and of what.
    calls: Vec<(Span, ProcedureId, ProcedureId)>,
    /// For each body: who elaborates it, and after how many of the calls.
    bodies: FxHashMap<ProcedureId, (ProcedureId, usize)>,
}

impl Lowering<'_> {
    pub(super) fn declare_subprogram(&mut self, id: SubprogramId) {
        self.procedure(id);
        self.frame.awaited_bodies += usize::from(!matches!(self.model[id].body, Body::Missing | Body::Imported));
    }

    pub(super) fn elaborate_body(&mut self, id: SubprogramId) {
        let procedure = self.procedure(id);
        self.frame.awaited_bodies = self.frame.awaited_bodies.saturating_sub(1);
        self.early.bodies.insert(procedure, (self.frame.procedure, self.early.calls.len()));
    }

    pub(super) fn note_call(&mut self, span: Span, callee: ProcedureId) {
        if self.frame.awaited_bodies > 0 {
            self.early.calls.push((span, self.frame.procedure, callee));
        }
    }

    pub(super) fn report_early_calls(&mut self) {
        let EarlyCalls { calls, bodies } = std::mem::take(&mut self.early);
        // What an earlier call of the same caller has reached needs no second look.
        let mut seen = FxHashSet::default();
        for (position, &(span, caller, callee)) in calls.iter().enumerate() {
            let mut pending = Vec::from_iter(self.program[caller].verified.then_some(callee));
            while let Some(reached) = pending.pop() {
                if reached == caller || !seen.insert((caller, reached)) {
                    continue;
                }
                if bodies.get(&reached).is_some_and(|&(owner, earlier)| owner == caller && earlier > position) {
                    let name = &self.program[reached].name;
                    let reason = format!("a call that may come before the body of {name} is elaborated");
                    let subject = self.program[caller].name.clone();
                    self.program.gaps.push(Gap { span, subject, reason, construct: span, calls: Vec::new() });
                }
                let further = Summary::of_procedure(&self.program[reached]).calls.into_iter();
                pending.extend(further.filter(|call| !call.guessed && !call.dead).map(|call| call.callee));
            }
        }
    }
}
