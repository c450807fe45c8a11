//! Objects, subprograms, packages and abstract states.

use probus_base::{Int, Span};

use super::*;

/// The nearest enclosing package or subprogram. Blocks and loops do not count. A child unit is in its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scope {
    #[default]
    Library,
    Package(PackageId),
    Subprogram(SubprogramId),
}

/// A part of a [`Scope`]. All that a subprogram declares is in its `Body`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    #[default]
    Visible,
    Private,
    Body,
}

/// Named numbers are not objects: each use is a literal.
#[derive(Clone, Debug)]
pub struct Object {
    pub name: String,
    /// Of the name.
    pub span: Span,
    pub scope: Scope,
    pub part: Part,
    pub unit: UnitId,
    pub kind: ObjectKind,
    /// The nominal subtype. If that is an unconstrained array, the bounds are those of the initial value or actual.
    pub subtype: SubtypeId,
    /// The initial value, or a parameter's default. For a deferred constant, that of the full declaration.
    pub initial: Option<ExprId>,
    /// The value of a static constant.
    pub value: Option<Int>,
    pub is_ghost: bool,
    /// It has a value that the model does not show: it is imported, or it is a deferred constant that is completed
    /// where `SPARK_Mode` is off.
    pub is_imported: bool,
    pub unsupported: Option<Reason>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectKind {
    Variable,
    Constant,
    Parameter(Mode),
    /// The parameter of an [`Iteration`] over a range, or of an iterated component association. Its subtype is the
    /// range if that is static or a named subtype, and otherwise a subtype that contains the range.
    Index,
    /// The parameter of an [`Iteration`] over an array: a view of the current component.
    Element,
    /// A view of this name, whose indexes are evaluated once, at the declaration. It may be any value, such as a
    /// function's result.
    Renaming(ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    In,
    Out,
    InOut,
}

/// A declaration and its completion. Renamings and inherited subprograms are resolved away, except that a
/// renaming-as-body is a body that calls the renamed subprogram.
#[derive(Clone, Debug)]
pub struct Subprogram {
    /// As written. An operator has its quotes.
    pub name: String,
    /// Of the name, in the first declaration.
    pub span: Span,
    /// The whole first declaration, with its aspects and contract pragmas. If that is a body, up to its `is`.
    pub declaration: Span,
    /// Where the first declaration is.
    pub scope: Scope,
    pub part: Part,
    pub unit: UnitId,
    pub is_library_unit: bool,
    /// Whether a declaration comes before the body.
    pub has_declaration: bool,
    pub formals: Vec<ObjectId>,
    pub result: Option<SubtypeId>,
    pub contract: Contract,
    pub is_ghost: bool,
    pub no_return: bool,
    pub might_not_return: bool,
    /// If set, the profile and the contract mean nothing, the body is not `Analyzed`, and no supported code calls it.
    pub unsupported: Option<Reason>,
    /// False if `SPARK_Mode` is off for the declaration. It is then `unsupported` too, but has no [`Region`].
    pub is_spark: bool,
    pub body: Body,
}

#[derive(Clone, Debug, Default)]
pub struct Contract {
    pub preconditions: Vec<ExprId>,
    pub postconditions: Vec<ExprId>,
    pub cases: Option<ContractCases>,
    pub variant: Option<Variant>,
    /// From the subprogram, or else from an enclosing package.
    pub always_terminates: Option<Termination>,
    /// From `Global`, or else from `Depends`, or else empty in a pure unit.
    pub global: Option<Global>,
    /// The `Depends` aspect, which is not checked.
    pub depends: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct ContractCases {
    pub span: Span,
    pub cases: Vec<ContractCase>,
}

#[derive(Clone, Debug)]
pub struct ContractCase {
    pub span: Span,
    /// `None` for `others`.
    pub guard: Option<ExprId>,
    pub consequence: ExprId,
}

/// `Loop_Variant` or `Subprogram_Variant`: discrete values, ordered lexicographically.
#[derive(Clone, Debug)]
pub struct Variant {
    pub span: Span,
    pub measures: Vec<(Direction, ExprId)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Increases,
    Decreases,
}

#[derive(Clone, Copy, Debug)]
pub struct Termination {
    pub span: Span,
    /// `None` means `True`.
    pub condition: Option<ExprId>,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub span: Span,
    pub source: GlobalSource,
    pub items: Vec<GlobalItem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlobalSource {
    Global,
    /// `Depends` does not list what only assertions read.
    Depends,
    Pure,
}

#[derive(Clone, Copy, Debug)]
pub struct GlobalItem {
    pub span: Span,
    pub name: StateName,
    pub mode: GlobalMode,
}

/// A whole object, never a renaming, or an abstract state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StateName {
    Object(ObjectId),
    State(StateId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlobalMode {
    Input,
    Output,
    InOut,
    ProofIn,
}

#[derive(Clone, Debug)]
pub enum Body {
    /// No file that was found has it.
    Missing,
    Imported,
    /// `SPARK_Mode` is off.
    Off {
        span: Span,
        mentions: Mentions,
    },
    /// It has a [`Region`] too, unless it lies within another.
    Unsupported {
        span: Span,
        reason: Reason,
        mentions: Mentions,
    },
    Analyzed(Box<Definition>),
}

#[derive(Clone, Debug)]
pub struct Definition {
    /// The whole body. For a subunit, the proper body.
    pub span: Span,
    /// The part of the subprogram's scope that holds it.
    pub part: Part,
    /// What a body that completes a declaration adds, which callers do not see. Its `global` is `Refined_Global`.
    pub contract: Contract,
    pub refined_posts: Vec<ExprId>,
    /// The expression of an expression function, or the call that a function's renaming-as-body stands for.
    /// The block is then a statement that returns it.
    pub expression: Option<ExprId>,
    /// Empty for a null procedure.
    pub block: Block,
}

#[derive(Clone, Debug, Default)]
pub struct Package {
    pub name: String,
    /// Of the name, in the declaration.
    pub span: Span,
    pub declaration: Span,
    pub scope: Scope,
    pub part: Part,
    pub unit: UnitId,
    pub is_library_unit: bool,
    pub is_ghost: bool,
    /// False if `SPARK_Mode` is off for the whole declaration. All that it declares is then unsupported.
    pub is_spark: bool,
    /// The lists leave out unsupported types, objects and assertions.
    pub visible: Vec<Declaration>,
    pub private: Vec<Declaration>,
    pub body: Option<PackageBody>,
    /// Whether the declaration calls for a body, be it found or not.
    pub needs_body: bool,
    pub states: Vec<StateId>,
    pub initial_condition: Option<ExprId>,
    pub initializes: Option<Initializes>,
    /// Why its elaboration as a whole is unsupported. It then has no statements and no initial condition here,
    /// but its declarations still stand.
    pub unsupported: Option<Reason>,
}

#[derive(Clone, Debug)]
pub struct PackageBody {
    pub span: Span,
    pub block: Block,
    /// Set if the statements are not in `block`, since they are unsupported or `SPARK_Mode` is off for them.
    pub hidden_statements: Option<Mentions>,
    /// False if `SPARK_Mode` is off for the whole body. The variables in it are then `unsupported` objects.
    pub is_spark: bool,
}

#[derive(Clone, Debug)]
pub struct Initializes {
    pub span: Span,
    /// What is initialized. The inputs are not kept.
    pub items: Vec<(StateName, Span)>,
}

#[derive(Clone, Debug)]
pub struct State {
    pub name: String,
    pub span: Span,
    pub package: PackageId,
    /// From `Refined_State`, or else from `Part_Of`. They may be unsupported objects.
    pub constituents: Vec<StateName>,
    /// Whether `Refined_State` was seen, so that the constituents are all there.
    pub is_refined: bool,
}
