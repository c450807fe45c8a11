//! Proves sequents with an SMT solver, or finds a state that may break them.
//!
//! A sequent is cut to the hypotheses that its goal reaches (`slice`), freed of quantifiers by instantiation
//! (`ground`), and written over integers or bit-vectors (`encode`). `strategy` orders the attempts, cheapest first.
//! Every step may only weaken the hypotheses, so `unsat` is a proof and `sat` is a guess.

mod encode;
mod ground;
mod model;
mod path;
mod slice;
mod solver;
mod strategy;
#[cfg(test)]
mod tests;
mod trigger;

use probus_logic::Term;
use probus_service::{Answer, Context, Effort, Judgment, JudgmentKind, Tool};
pub use probus_z3::{Binary, Usage};

use crate::solver::Solver;
use crate::strategy::{Attack, Status};

/// Dropping it reaps the solver's processes.
pub struct Smt(Solver);

impl Smt {
    pub fn new(binary: Binary) -> Self {
        Self(Solver::new(binary))
    }

    pub fn usage(&self) -> Usage {
        self.0.usage()
    }

    fn prove(
        &self,
        hypotheses: &[Term],
        goal: &Term,
        wanted: &[Term],
        effort: Effort,
        context: &dyn Context,
    ) -> Answer {
        let (near, far) = slice::split(hypotheses, goal);
        let mut attack = Attack::new(&self.0, context, effort);
        let mut status = attack.run(&near);
        // The other hypotheses share no symbol with the goal. They matter if they contradict each other, and to
        // complete a candidate.
        if !far.is_empty() && matches!(status, Status::Satisfiable | Status::Incomplete | Status::Exhausted) {
            status = status.max(attack.run(&far));
        }
        let limit = match status {
            Status::Unsatisfiable(tool) => return Answer::Valid { tool },
            Status::Satisfiable => None,
            Status::Incomplete => Some("the solver found no proof".into()),
            Status::Exhausted => Some(format!("the solver reached the limit of level {}", context.options().level)),
            Status::Failed(reason) => Some(reason),
        };
        Answer::Open { limit, candidate: attack.candidate(wanted) }
    }
}

impl Tool for Smt {
    fn answers(&self) -> JudgmentKind {
        JudgmentKind::Valid
    }

    fn answer(&self, judgment: Judgment, context: &dyn Context) -> Answer {
        match judgment {
            Judgment::Valid { sequent, wanted, effort } => {
                self.prove(&sequent.hypotheses, &sequent.goal, wanted, effort, context)
            }
            _ => Answer::Failed("the solver only proves sequents".into()),
        }
    }
}
