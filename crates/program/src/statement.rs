//! Statements. Control is structured: blocks, conditionals, loops, and exits from enclosing blocks.

use probus_base::Span;
use probus_logic::Term;

use crate::{Place, ProcedureId, SiteId, VariableId};

pub type Block = Vec<Statement>;

#[derive(Clone, Debug)]
pub struct Statement {
    pub span: Span,
    pub kind: StatementKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(pub u32);

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// The variable comes into being, not yet set.
    Declare(VariableId),
    /// The variable gets some value of its type, from outside the program.
    Choose(VariableId),
    Assign(Place, Term),
    /// A check that the language makes. A run that fails it ends.
    Check(SiteId, Term),
    /// A user's assertion.
    Assert(Condition),
    /// A run that fails the condition does not count.
    Assume(Condition),
    If(Term, Block, Block),
    /// `Exit` with this label continues after the block.
    Block(Label, Block),
    Exit(Label),
    /// Runs the block and asserts the condition. Of what the block did, later proofs know only the condition.
    Cut(Block, Condition),
    Loop(Box<Loop>),
    Call(Box<Call>),
    Comprehend(Box<Comprehension>),
}

/// A source expression: what must run, and then its value. The steps set only temporaries.
#[derive(Clone, Debug)]
pub struct Computation {
    pub steps: Block,
    pub value: Term,
}

/// A conjunction. A clause runs only if those before it hold.
pub type Condition = Vec<Clause>;

#[derive(Clone, Debug)]
pub struct Clause {
    pub span: Span,
    /// The claim that the clause is a part of. `None` in a precondition or an invariant, whose users name it.
    pub site: Option<SiteId>,
    pub test: Computation,
}

/// One part of a lexicographic variant. Its values are bounded in the direction in which it moves.
#[derive(Clone, Debug)]
pub struct Measure {
    pub amount: Computation,
    pub increases: bool,
}

impl Measure {
    /// Whether the amounts moved the right way between two states.
    pub fn progress(measures: &[Measure], earlier: &[Term], later: &[Term]) -> Term {
        measures.iter().zip(earlier).zip(later).rev().fold(Term::bool(false), |rest, ((measure, earlier), later)| {
            let moved = if measure.increases { earlier.less(later) } else { later.less(earlier) };
            moved.or(&earlier.equals(later).and(&rest))
        })
    }
}

/// Each iteration is: the scheme's test, `entry` (the first time), `before`, the invariants and variants, `after`.
#[derive(Clone, Debug)]
pub struct Loop {
    pub scheme: Scheme,
    /// Saves what the loop's assertions need of the state on entry.
    pub entry: Block,
    pub before: Block,
    pub invariants: Vec<Invariant>,
    pub variants: Vec<LoopVariant>,
    pub after: Block,
}

#[derive(Clone, Debug)]
pub enum Scheme {
    While(Computation),
    /// Over `low..=high`, which are evaluated once. Only the loop sets the counter.
    Count {
        counter: VariableId,
        low: Term,
        high: Term,
        reverse: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Invariant {
    pub initially: SiteId,
    pub preserved: SiteId,
    pub condition: Condition,
}

#[derive(Clone, Debug)]
pub struct LoopVariant {
    pub site: SiteId,
    pub measures: Vec<Measure>,
}

/// Copies the inputs in, runs the callee, and copies the outputs back.
#[derive(Clone, Debug)]
pub struct Call {
    pub callee: ProcedureId,
    /// One for each parameter.
    pub arguments: Vec<Argument>,
    pub result: Option<VariableId>,
    /// There is one if the callee has a precondition.
    pub precondition: Option<SiteId>,
    /// There is one if the callee has a variant. It is a claim only if the call is recursive.
    pub variant: Option<SiteId>,
    /// The call stands in an assertion, a contract or a comprehension, so it is never inlined.
    pub modular: bool,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub span: Span,
    /// There is one if the parameter's mode reads.
    pub input: Option<Term>,
    /// There is one if the mode writes. Its indices do not depend on what the call changes.
    pub output: Option<Place>,
    /// The variables that the argument may name a part of, if the callee writes it or may get it by reference.
    pub shares: Vec<VariableId>,
}

/// Runs `element` for each value of `variable` in `low..=high`, and sets `result`.
#[derive(Clone, Debug)]
pub struct Comprehension {
    pub gather: Gather,
    pub variable: VariableId,
    pub low: Term,
    pub high: Term,
    pub element: Computation,
    pub result: VariableId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gather {
    /// Whether every element is true. A run stops at the first that is not.
    All,
    /// Whether some element is true. A run stops at the first that is.
    Any,
    /// The array of the elements.
    Array,
}
