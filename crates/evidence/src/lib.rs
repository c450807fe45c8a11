//! Claims about the user's files, their verdicts, and what the verdicts rest on.

use probus_base::Span;
use probus_logic::Term;

/// In order from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    Proved,
    Assumed,
    Unsupported,
    Unknown,
    Refuted,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Proved => "proved",
            Verdict::Assumed => "assumed",
            Verdict::Unsupported => "unsupported",
            Verdict::Unknown => "unknown",
            Verdict::Refuted => "refuted",
        }
    }

    /// Whether a run may succeed with this verdict.
    pub fn is_settled(self) -> bool {
        self <= Verdict::Assumed
    }
}

/// The goal follows from the hypotheses, for all values of the symbols that their sorts allow.
#[derive(Clone, Debug)]
pub struct Sequent {
    pub hypotheses: Vec<Term>,
    pub goal: Term,
}

/// A name and its value, in the syntax of the source language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    pub name: String,
    pub value: String,
}

/// A run that was replayed on the interpreter and failed the check.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counterexample {
    /// The call that starts the run.
    pub call: String,
    /// The variables outside the called subprogram, when the run starts.
    pub globals: Vec<Binding>,
    /// What operations without a body returned, in order.
    pub choices: Vec<Binding>,
    /// What the check reads, when it fails.
    pub values: Vec<Binding>,
}

#[derive(Clone, Debug)]
pub struct Claim {
    /// The whole construct.
    pub span: Span,
    /// The kind in the JSON report, such as `overflow`.
    pub kind: &'static str,
    /// The source's own name for the claim.
    pub name: Option<String>,
    /// The subprogram or package in which the construct stands.
    pub subject: String,
    pub verdict: Verdict,
    /// One line that quotes the user's code, such as ``overflow in `Low + High` ``.
    pub message: String,
    /// The verdict in the words that GNATprove's users and scripts know, such as `overflow check might fail`.
    pub summary: String,
    /// The part of the construct that is open or fails, such as one conjunct.
    pub part: Option<Span>,
    /// Why the claim fails, or is unknown, assumed or unsupported.
    pub reason: Option<String>,
    pub counterexample: Option<Counterexample>,
    /// For an unknown claim: a state that the contracts and invariants allow, and in which the check fails.
    pub state: Vec<Binding>,
    /// The tools that gave the verdict.
    pub tools: Vec<&'static str>,
    /// The nearest claims that this proved one rests on and that are not proved, by position in the list of claims.
    pub rests_on: Vec<usize>,
    /// What had to be shown, if the run was asked to keep it.
    pub sequents: Vec<Sequent>,
}

impl Claim {
    /// The grade of a proved claim. With no proof object, it is a tool's word.
    pub fn evidence(&self) -> Option<&'static str> {
        (self.verdict == Verdict::Proved).then_some("trusted")
    }
}
