//! Judgments, the tools that answer them, and the context through which a tool asks its own questions.

use std::time::Duration;

use probus_base::{Cancellation, Diagnostic};
use probus_evidence::Sequent;
use probus_logic::{Term, Value};
use probus_program::analysis::Analysis;
use probus_program::{ProcedureId, Program, SiteId};

use crate::Finding;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// From 0 to 4: how many resources a hard goal gets.
    pub level: u8,
    /// The longest that one solver call may take. A call that the clock cuts off is not cached.
    pub timeout: Option<Duration>,
    /// Whether findings keep what had to be shown, for `explain`.
    pub keep_sequents: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Only the cheap attempts, which settle most goals and give most candidates.
    Quick,
    /// The attempts that `Quick` leaves out.
    Thorough,
}

#[derive(Clone, Copy, Debug)]
pub enum Judgment<'a> {
    /// Answered by `Valid` or `Open`. `wanted` are closed terms whose values in a counterexample the asker can use.
    Valid { sequent: &'a Sequent, wanted: &'a [Term], effort: Effort },
    /// Every check that a run of `entry` can reach holds. Answered by `Findings`.
    /// The termination of the functions in `doubted` is open, so their contracts are not used.
    Correct { program: &'a Program, analysis: &'a Analysis, entry: ProcedureId, doubted: &'a [ProcedureId] },
    /// The program's flow of data is sound. Answered by `Findings`.
    Flow { program: &'a Program, analysis: &'a Analysis },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JudgmentKind {
    Valid,
    Correct,
    Flow,
}

impl Judgment<'_> {
    pub fn kind(&self) -> JudgmentKind {
        match self {
            Judgment::Valid { .. } => JudgmentKind::Valid,
            Judgment::Correct { .. } => JudgmentKind::Correct,
            Judgment::Flow { .. } => JudgmentKind::Flow,
        }
    }
}

#[derive(Debug)]
pub enum Answer {
    Valid {
        tool: &'static str,
    },
    Open {
        /// The limit that was reached, in the user's words. `None` if the sequent was shown not to be valid.
        limit: Option<String>,
        /// A value for each wanted term, in a state that may break the goal. It is only a guess until it is replayed.
        candidate: Option<Vec<Value>>,
    },
    Findings {
        findings: Vec<Finding>,
        warnings: Vec<Diagnostic>,
        /// The sites in the order in which the proof met or assumed them. Each may rely on those before it.
        order: Vec<SiteId>,
    },
    /// The tool gave no answer, for this reason.
    Failed(String),
}

pub trait Tool: Send + Sync {
    fn answers(&self) -> JudgmentKind;

    /// Called only with judgments of the kind that the tool answers.
    fn answer(&self, judgment: Judgment, context: &dyn Context) -> Answer;
}

pub trait Context: Sync {
    fn ask(&self, judgment: Judgment) -> Answer;

    fn options(&self) -> &Options;

    fn cancellation(&self) -> &Cancellation;

    /// What `remember` stored under this key, in this run or an earlier one.
    fn recall(&self, key: &[u8; 32]) -> Option<Vec<u8>>;

    /// The key must hash all that the value depends on, the tool's version and limits included.
    fn remember(&self, key: &[u8; 32], value: &[u8]);
}
