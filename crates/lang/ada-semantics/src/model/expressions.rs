//! Typed expressions.
//!
//! An operand always has the type that its context expects. The conversion to the expected *subtype* (of an
//! assignment's target, a formal, a component, an index or a result), with its check or sliding, is left implicit.

use probus_base::{Int, Span};

use super::*;

#[derive(Clone, Debug)]
pub struct Expr {
    /// Without any parentheses around it.
    pub span: Span,
    /// The nominal subtype of an object, a component, a call, a conversion or a qualification. Otherwise, slices
    /// and aggregates included, the base subtype.
    pub subtype: SubtypeId,
    /// The value of a static discrete expression (a position, for an enumeration). Use it and ignore `kind`:
    /// static expressions are exact, so their parts may lie outside the base range.
    pub value: Option<Int>,
    pub is_parenthesized: bool,
    pub kind: ExprKind,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A literal, a named number or a static attribute. See `value`.
    Literal,
    /// The positions of its characters in the component type. Its bounds are those of a positional aggregate.
    String {
        characters: Vec<u32>,
        constraint: Applicable,
    },
    Object(ObjectId),
    /// `@`: the value of the enclosing assignment's target.
    Target,
    /// With its position in the record.
    Field(ExprId, usize),
    Index(ExprId, Vec<ExprId>),
    Slice(ExprId, Box<Range>),
    Call(Call),
    /// A predefined operator of the operand's type.
    Unary(UnaryOperator, ExprId),
    /// A predefined operator of the left operand's type. The right operand has that type too, except that an
    /// exponent is an `Integer`. `Equal` is the predefined equality even of a type with [`Type::equality`].
    Binary(BinaryOperator, ExprId, ExprId),
    /// An intrinsic function. The amount is an `Integer` that must be in `Natural`.
    Shift {
        operator: Shift,
        value: ExprId,
        amount: ExprId,
        bits: u32,
    },
    Concatenate(Operand, Operand),
    Membership {
        value: ExprId,
        is_negated: bool,
        choices: Vec<Choice>,
    },
    /// To this expression's subtype. As an `out` or `in out` actual, or as the prefix of a target, it is a view.
    /// Calls of inherited subprograms get these too.
    Convert(ExprId),
    /// The implicit conversion of a universal value that is not static, to this expression's base subtype.
    FromUniversal(ExprId),
    /// Checks, without sliding, that the value is in this expression's subtype.
    Qualify(ExprId),
    /// A missing `else` is filled in with `True`.
    If {
        branches: Vec<(ExprId, ExprId)>,
        otherwise: ExprId,
    },
    Case {
        selector: ExprId,
        alternatives: Vec<Alternative<ExprId>>,
    },
    Quantified {
        is_all: bool,
        iteration: Box<Iteration>,
        predicate: ExprId,
    },
    Declare(Vec<Declaration>, ExprId),
    /// A value for each field, in order. `None` is `<>`.
    Record(Vec<Option<ExprId>>),
    Array {
        aggregate: Box<ArrayAggregate>,
        constraint: Applicable,
    },
    /// A delta aggregate or `'Update`. The updates apply in order.
    Delta(ExprId, Vec<Update>),
    Attribute(Attribute),
    Raise(Raise),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: SubprogramId,
    /// One for each formal of the callee, in order. A default is the very expression of the declaration, so its
    /// span lies outside the call.
    pub arguments: Vec<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Plus,
    Minus,
    Abs,
    /// Of a Boolean, a modular value or an array of Booleans.
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    /// `And`, `Or` and `Xor` take Booleans, modular values or arrays of Booleans.
    And,
    Or,
    Xor,
    AndThen,
    OrElse,
    Equal,
    NotEqual,
    /// The orderings take scalars, or one-dimensional arrays of discrete values.
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Mod,
    Rem,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    Left,
    Right,
    RightArithmetic,
    RotateLeft,
    RotateRight,
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Array(ExprId),
    Component(ExprId),
}

#[derive(Clone, Debug)]
pub enum Choice {
    Value(ExprId),
    Range(Range),
    /// An array or record subtype, in a membership test.
    Subtype(SubtypeId),
}

/// The applicable index constraint (RM 4.3.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Applicable {
    None,
    /// That of this constrained array subtype.
    Subtype(SubtypeId),
    /// The bounds of the enclosing assignment's target, whose nominal subtype is unconstrained.
    Target,
}

/// One dimension of an array aggregate. It is positional or named, not both. `[]` has nothing.
#[derive(Clone, Debug)]
pub struct ArrayAggregate {
    pub span: Span,
    pub positional: Vec<Component>,
    pub named: Vec<NamedComponent>,
    pub others: Option<Component>,
}

/// Choices are static, unless there is just one in the aggregate.
#[derive(Clone, Debug)]
pub struct NamedComponent {
    pub choices: Vec<Choice>,
    /// The `I` of `for I in Choices => Value`.
    pub parameter: Option<ObjectId>,
    pub value: Component,
}

#[derive(Clone, Debug)]
pub enum Component {
    Value(ExprId),
    /// `<>`: initialized by default, if at all.
    Default,
    /// The next dimension. A string literal there is spelled out as a positional aggregate.
    Row(Box<ArrayAggregate>),
}

#[derive(Clone, Debug)]
pub enum Update {
    Field(usize, ExprId),
    /// Of a one-dimensional array. The choices need not be static.
    Elements {
        choices: Vec<Choice>,
        parameter: Option<ObjectId>,
        value: ExprId,
    },
    /// One component of an array with several dimensions.
    Element {
        indexes: Vec<ExprId>,
        value: ExprId,
    },
}

/// `'Range` is a [`Range`]. The attributes of an array subtype are given as those of its index ranges.
#[derive(Clone, Debug)]
pub enum Attribute {
    /// Of a scalar subtype. `Length` counts its values.
    Subtype(Bound, SubtypeId),
    /// Of an array value. Dimensions count from 0.
    Array {
        bound: Bound,
        prefix: ExprId,
        dimension: usize,
    },
    Succ(ExprId),
    Pred(ExprId),
    Pos(ExprId),
    /// `Val`, `Mod` and `EnumVal` take any integer type, and give this expression's type.
    Val(ExprId),
    Mod(ExprId),
    EnumVal(ExprId),
    EnumRep(ExprId),
    Min(ExprId, ExprId),
    Max(ExprId, ExprId),
    Valid(ExprId),
    /// Also `'Img`. Of a discrete value.
    Image(ExprId),
    Old(ExprId),
    Result(SubprogramId),
    LoopEntry(ExprId, LoopId),
    /// A size or an alignment that the compiler chooses: a universal integer that is not negative.
    Layout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    First,
    Last,
    /// A universal integer.
    Length,
}
