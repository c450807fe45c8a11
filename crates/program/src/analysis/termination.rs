//! Whether a procedure ends, given that its variants progress. Those have claims of their own.

use probus_base::Span;

use super::{Analysis, Summary};
use crate::{ProcedureId, Program};

/// Why a procedure is not known to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A loop that neither counts nor has a variant.
    Loop(Span),
    /// A recursive call for which there is no variant.
    Recursion(Span, ProcedureId),
    /// A call of a procedure that may not end, and does not claim to.
    Call(Span, ProcedureId),
}

impl Analysis {
    /// What stands against the procedure's own claim to end. Callees that make that claim are taken at their word.
    pub fn obstacle(&self, id: ProcedureId) -> Option<Obstacle> {
        self.facts(id).obstacle
    }

    /// Whether nothing stands against the procedure's ending, in it or in anything that it calls.
    pub fn terminates(&self, id: ProcedureId) -> bool {
        self.facts(id).terminates
    }

    pub(super) fn settle_termination(&mut self, program: &Program, summaries: &[Summary], members: &[ProcedureId]) {
        for &id in members {
            self.facts_mut(id).obstacle = self.own_obstacle(program, &summaries[id.0 as usize], id);
        }
        let blocked = members.iter().copied().find(|&id| self.is_blocked(program, id));
        let mut leaving = members.iter().flat_map(|&id| self.calls(id)).filter(|call| !call.guessed);
        let callees_end =
            leaving.all(|call| self.are_mutually_recursive(members[0], call.callee) || self.terminates(call.callee));
        for &id in members {
            let vouched = program[id].assumed_to_terminate;
            let facts = self.facts_mut(id);
            facts.terminates = vouched || (blocked.is_none() && callees_end);
            // Round a cycle, no member can be taken at its word: that support would be circular.
            if !vouched && program[id].body.code().is_some() {
                facts.obstacle = facts.obstacle.or(blocked.map(|other| Obstacle::Call(program[id].span, other)));
            }
        }
    }

    fn is_blocked(&self, program: &Program, id: ProcedureId) -> bool {
        self.obstacle(id).is_some() && !program[id].assumed_to_terminate
    }

    fn own_obstacle(&self, program: &Program, own: &Summary, id: ProcedureId) -> Option<Obstacle> {
        if let Some(&span) = own.unbounded_loops.first() {
            return Some(Obstacle::Loop(span));
        }
        let directions = |id: ProcedureId| program[id].contract.variant.iter().map(|measure| measure.increases);
        own.calls.iter().filter(|call| !call.guessed).find_map(|call| {
            if self.are_mutually_recursive(id, call.callee) {
                let measured = directions(id).len() > 0 && directions(id).eq(directions(call.callee));
                (!measured).then_some(Obstacle::Recursion(call.span, call.callee))
            } else {
                let callee = &program[call.callee];
                let claims_to_end = callee.must_terminate && callee.body.code().is_some();
                let ends = claims_to_end || (!callee.may_diverge && !self.is_blocked(program, call.callee));
                (!ends).then_some(Obstacle::Call(call.span, call.callee))
            }
        })
    }
}
