//! What an engine found out about one check.

use probus_base::Span;
use probus_evidence::Sequent;
use probus_program::interpreter::{Choice, Failure, State};
use probus_program::{ProcedureId, Property, SiteId};

#[derive(Debug)]
pub struct Finding {
    pub subject: Subject,
    pub outcome: Outcome,
    pub sequent: Option<Sequent>,
}

#[derive(Debug)]
pub enum Subject {
    /// A check in the program. It may have many findings, of which the worst counts.
    Site(SiteId),
    /// A claim that the engine states itself. `message` says what holds, or what may be wrong.
    Stated { span: Span, property: Property, owner: ProcedureId, message: String },
}

#[derive(Debug)]
pub enum Outcome {
    Proved {
        tool: &'static str,
    },
    Open {
        cause: String,
        /// The loop or the declaration that `cause` speaks of.
        blame: Option<Span>,
        /// The conjunct that is open.
        part: Option<Span>,
        /// A state in which it fails, that no run is known to reach. May be empty.
        state: State,
    },
    Refuted(Box<Run>),
}

/// A run on the interpreter that failed a check.
#[derive(Debug)]
pub struct Run {
    pub entry: ProcedureId,
    pub start: State,
    pub choices: Vec<Choice>,
    pub failure: Failure,
    pub end: State,
}
