//! Declarations and statements, in the order of elaboration and execution.

use probus_base::{Int, Span};

use super::*;

#[derive(Clone, Debug)]
pub enum Declaration {
    /// Elaborates a scalar subtype: evaluates its constraint, and checks it against the parent. Every dynamic
    /// subtype has one, and so has a static one that is not known to be compatible.
    Subtype(SubtypeId),
    /// The full declaration of a record type, after the subtypes of its fields. Elaborating it does nothing, but
    /// its default expressions stand here.
    Type(TypeId),
    /// A variable, a constant or a renaming. A deferred constant stands at its full declaration.
    Object(ObjectId),
    /// The first declaration of a subprogram, which may be its body.
    Subprogram(SubprogramId),
    /// The body of a subprogram, after its `Subprogram`.
    SubprogramBody(SubprogramId),
    Package(PackageId),
    PackageBody(PackageId),
    Assertion(Assertion),
}

#[derive(Clone, Debug)]
pub struct Assertion {
    /// The whole pragma.
    pub span: Span,
    pub kind: AssertionKind,
    pub condition: ExprId,
    /// Evaluated only if the condition is false.
    pub message: Option<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssertionKind {
    /// Also `pragma Check`.
    Assert,
    AssertAndCut,
    Assume,
    /// Of the innermost loop. It stands in the loop's own statements, or in blocks that do.
    LoopInvariant,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub declarations: Vec<Declaration>,
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub span: Span,
    pub kind: StatementKind,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Null,
    Assign {
        target: ExprId,
        value: ExprId,
    },
    Call(Call),
    If {
        branches: Vec<(ExprId, Vec<Statement>)>,
        otherwise: Vec<Statement>,
    },
    Case {
        selector: ExprId,
        alternatives: Vec<Alternative<Vec<Statement>>>,
    },
    Loop(Box<Loop>),
    Exit {
        target: LoopId,
        condition: Option<ExprId>,
    },
    Block(Block),
    Return(Option<ExprId>),
    /// The block declares `object` and runs. Its end, and a `Return(None)` in it, return the object.
    ExtendedReturn {
        object: ObjectId,
        block: Block,
    },
    /// Always forward, to a label in this list of statements or an enclosing one.
    Goto(LabelId),
    Label(LabelId),
    Raise(Raise),
    Assertion(Assertion),
    /// Of the innermost loop, placed as an invariant is.
    LoopVariant(Variant),
}

/// The alternatives of a case cover each value of the selector's subtype once.
#[derive(Clone, Debug)]
pub struct Alternative<T> {
    /// Of the choices.
    pub span: Span,
    /// Inclusive ranges, none of them null. `None` for `others`, which is last.
    pub choices: Option<Vec<(Int, Int)>>,
    pub body: T,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub id: LoopId,
    pub scheme: Scheme,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub enum Scheme {
    Forever,
    While(ExprId),
    For(Iteration),
}

#[derive(Clone, Debug)]
pub struct Iteration {
    pub parameter: ObjectId,
    pub domain: Domain,
    pub is_reverse: bool,
    pub filter: Option<ExprId>,
}

#[derive(Clone, Debug)]
pub enum Domain {
    Range(Range),
    /// The components of an array, which may have several dimensions.
    Elements(ExprId),
}

#[derive(Clone, Debug)]
pub struct Raise {
    /// The exception's name, as written.
    pub exception: String,
    pub message: Option<ExprId>,
}
