//! The syntax tree.
//!
//! Only meaning tells a call from an index, or a slice from a constrained subtype, so names, expressions, ranges and
//! subtype indications are all [`Expr`].

use probus_base::{Int, Span};

use crate::Symbol;

/// An identifier, an operator symbol or a character literal.
#[derive(Clone, Copy, Debug)]
pub struct Ident {
    pub symbol: Symbol,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct File {
    /// Configuration pragmas that no unit follows.
    pub pragmas: Vec<Pragma>,
    pub units: Vec<Unit>,
}

#[derive(Debug)]
pub struct Unit {
    pub withs: Vec<With>,
    /// The use clauses and pragmas before the unit.
    pub context: Vec<Declaration>,
    pub is_private: bool,
    /// The parent of a subunit.
    pub separate: Option<Vec<Ident>>,
    /// The names before the last dot of a child unit.
    pub parents: Vec<Ident>,
    pub item: Declaration,
    /// The pragmas after the unit.
    pub pragmas: Vec<Declaration>,
}

#[derive(Debug)]
pub struct With {
    pub path: Vec<Ident>,
    pub is_limited: bool,
    pub is_private: bool,
}

#[derive(Debug)]
pub struct Pragma {
    pub name: Ident,
    pub arguments: Vec<Association>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Aspect {
    pub name: Ident,
    /// `Pre'Class` and the like.
    pub is_class: bool,
    pub value: Option<Expr>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Declaration {
    pub kind: DeclarationKind,
    pub aspects: Vec<Aspect>,
    pub span: Span,
}

#[derive(Debug)]
pub enum DeclarationKind {
    Pragma(Pragma),
    Use(UseKind, Vec<Expr>),
    /// An object, a component or a generic formal object.
    Object(Object),
    Number(Vec<Ident>, Expr),
    Exception(Vec<Ident>),
    Type(TypeDeclaration),
    Subtype(Ident, Expr),
    Subprogram(Box<Profile>, Completion),
    Package(Package),
    /// A stub has no block.
    PackageBody(Ident, Option<Block>),
    Renaming {
        kind: RenamingKind,
        name: Ident,
        target: Expr,
    },
    Generic {
        formals: Vec<Declaration>,
        unit: Box<Declaration>,
    },
    Instance {
        kind: UnitKind,
        name: Ident,
        generic: Expr,
    },
    /// A task or protected type, or a single task or protected object.
    Concurrent(Concurrent),
    /// The body of a task, a protected unit or an entry. A stub has no block.
    ConcurrentBody(Ident, Option<Block>),
    Entry(Box<Profile>),
    /// `for Target use Value;`. The value of `for X use at A;` is `A`, and its target is `X'Address`.
    Representation {
        target: Expr,
        value: Expr,
    },
    RecordRepresentation(Expr),
    /// The variant part of a record, which stands last among its components.
    Variants {
        discriminant: Ident,
        variants: Vec<(Vec<Expr>, Vec<Declaration>)>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UseKind {
    Package,
    Type,
    AllType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitKind {
    Package,
    Procedure,
    Function,
}

#[derive(Debug)]
pub enum RenamingKind {
    Object(Option<Expr>),
    Exception,
    Package,
    Generic(UnitKind),
}

#[derive(Debug)]
pub struct Object {
    pub names: Vec<Ident>,
    pub is_constant: bool,
    pub is_aliased: bool,
    pub mode: Mode,
    /// A subtype indication, an access definition or an array definition.
    pub subtype: Expr,
    pub value: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    In,
    Out,
    InOut,
}

#[derive(Debug)]
pub struct Profile {
    pub name: Ident,
    /// Each is a [`DeclarationKind::Object`].
    pub parameters: Vec<Declaration>,
    pub result: Option<Expr>,
    pub span: Span,
}

#[derive(Debug)]
pub enum Completion {
    None,
    Abstract,
    Null,
    Expression(Expr),
    /// Also the default of a generic formal subprogram.
    Renames(Expr),
    Stub,
    Body(Block),
}

#[derive(Debug)]
pub struct Package {
    pub name: Ident,
    pub visible: Vec<Declaration>,
    pub private: Vec<Declaration>,
}

#[derive(Debug)]
pub struct Concurrent {
    pub name: Ident,
    pub is_task: bool,
    pub is_type: bool,
    pub discriminants: Vec<Declaration>,
    pub interfaces: Vec<Expr>,
    pub visible: Vec<Declaration>,
    pub private: Vec<Declaration>,
}

#[derive(Debug)]
pub struct TypeDeclaration {
    pub name: Ident,
    pub discriminants: Vec<Declaration>,
    /// `(<>)`.
    pub has_unknown_discriminants: bool,
    pub is_tagged: bool,
    pub is_limited: bool,
    pub is_abstract: bool,
    pub definition: TypeDefinition,
}

#[derive(Debug)]
pub enum TypeDefinition {
    Incomplete,
    Private,
    Enumeration(Vec<Ident>),
    /// A range.
    Signed(Expr),
    Modular(Expr),
    Real {
        delta: Option<Expr>,
        digits: Option<Expr>,
        range: Option<Expr>,
    },
    /// An [`ExprKind::Array`].
    Array(Expr),
    Record(Vec<Declaration>),
    /// An [`ExprKind::Access`], possibly under [`ExprKind::NotNull`].
    Access(Expr),
    Derived {
        parent: Expr,
        interfaces: Vec<Expr>,
        extension: Extension,
    },
    Interface(Vec<Expr>),
    /// The generic formal `(<>)`.
    Discrete,
}

#[derive(Debug)]
pub enum Extension {
    None,
    Private,
    Record(Vec<Declaration>),
}

#[derive(Debug, Default)]
pub struct Block {
    pub declarations: Vec<Declaration>,
    pub statements: Vec<Statement>,
    pub handlers: Vec<Handler>,
}

/// An exception handler, or with no choices GNAT's `finally`.
#[derive(Debug)]
pub struct Handler {
    pub occurrence: Option<Ident>,
    pub choices: Vec<Expr>,
    pub statements: Vec<Statement>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    Null,
    Label(Ident),
    Pragma(Pragma),
    Assign(Expr, Expr),
    Call(Expr),
    If {
        branches: Vec<(Expr, Vec<Statement>)>,
        otherwise: Vec<Statement>,
    },
    Case(Expr, Vec<(Vec<Expr>, Vec<Statement>)>),
    Loop {
        name: Option<Ident>,
        scheme: Scheme,
        body: Vec<Statement>,
    },
    Block(Option<Ident>, Block),
    Exit {
        name: Option<Expr>,
        condition: Option<Expr>,
    },
    Goto(Expr),
    Return(Option<Expr>),
    /// The block's one declaration is the return object.
    ExtendedReturn(Block),
    Raise {
        exception: Option<Expr>,
        message: Option<Expr>,
    },
    /// GNAT's `when` after a `return`, `goto` or `raise`.
    Guarded(Box<Statement>, Expr),
    /// GNAT's `continue Name when Condition`. Without either it reads as a call.
    Continue,
    /// GNAT's declaration among statements.
    Declaration(Box<Declaration>),
    /// `accept`, `select`, `delay`, `abort`, `requeue` or a parallel construct, with the statements inside it.
    Tasking(Vec<Statement>),
}

#[derive(Debug)]
pub enum Scheme {
    Forever,
    While(Expr),
    For(Box<Iteration>),
}

/// `Name in Domain` or `Name of Domain`.
#[derive(Debug)]
pub struct Iteration {
    pub name: Ident,
    pub subtype: Option<Expr>,
    pub is_of: bool,
    pub is_reverse: bool,
    /// Several only in an aggregate.
    pub domain: Vec<Expr>,
    pub filter: Option<Expr>,
    /// `use Key` in a container aggregate.
    pub key: Option<Expr>,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Integer(Int),
    Real,
    /// With the symbol under which an enumeration type declares it.
    Character(char, Symbol),
    /// With its symbol, if it spells an operator.
    String(String, Option<Symbol>),
    Null,
    Name(Symbol),
    /// `@`.
    Target,
    Selected(Box<Expr>, Ident),
    Dereference(Box<Expr>),
    /// An attribute's arguments are an `Apply` around it.
    Attribute(Box<Expr>, Ident),
    Apply(Box<Expr>, Vec<Association>),
    Qualified(Box<Expr>, Box<Expr>),
    Parenthesized(Box<Expr>),
    Unary(Operator, Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Membership {
        value: Box<Expr>,
        is_negated: bool,
        choices: Vec<Expr>,
    },
    If {
        branches: Vec<(Expr, Expr)>,
        otherwise: Option<Box<Expr>>,
    },
    Case(Box<Expr>, Vec<(Vec<Expr>, Expr)>),
    Quantified {
        is_all: bool,
        iteration: Box<Iteration>,
        predicate: Box<Expr>,
    },
    Declare(Vec<Declaration>, Box<Expr>),
    /// `(null record)` and `[]` have no associations.
    Aggregate {
        associations: Vec<Association>,
        is_square: bool,
    },
    Extension(Box<Expr>, Vec<Association>),
    Delta(Box<Expr>, Vec<Association>),
    Raise {
        exception: Box<Expr>,
        message: Option<Box<Expr>>,
    },
    Allocator(Box<Expr>),
    /// `<>`.
    Box,
    Others,
    /// `Low .. High`.
    Range(Box<Expr>, Box<Expr>),
    /// `Mark range Range`, where the range may be `<>`.
    Constrained(Box<Expr>, Box<Expr>),
    /// A subtype mark with a `digits` or `delta` constraint.
    RealConstrained(Box<Expr>),
    NotNull(Box<Expr>),
    Access(Access),
    Array {
        indexes: Vec<Expr>,
        component: Box<Expr>,
        is_aliased: bool,
    },
    /// The value of `Modifies`, or of `Global` in the notation of RM 6.1.2, which SPARK does not use.
    Frame,
}

#[derive(Debug)]
pub enum Access {
    Object { is_constant: bool, subtype: Box<Expr> },
    Subprogram { parameters: Vec<Declaration>, result: Option<Box<Expr>> },
}

/// An argument or a part of an aggregate. A positional one has neither choices nor an iteration.
#[derive(Debug)]
pub struct Association {
    pub choices: Vec<Expr>,
    pub iteration: Option<Box<Iteration>>,
    pub value: Expr,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    And,
    Or,
    Xor,
    AndThen,
    OrElse,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Plus,
    Minus,
    Concatenate,
    Multiply,
    Divide,
    Mod,
    Rem,
    Power,
    Abs,
    Not,
}

impl Operator {
    /// Every operator, in the order of declaration, with its spelling.
    #[rustfmt::skip]
    pub const ALL: [(Operator, &str); 21] = [
        (Self::And, "and"), (Self::Or, "or"), (Self::Xor, "xor"), (Self::AndThen, "and then"),
        (Self::OrElse, "or else"), (Self::Equal, "="), (Self::NotEqual, "/="), (Self::Less, "<"),
        (Self::LessEqual, "<="), (Self::Greater, ">"), (Self::GreaterEqual, ">="), (Self::Plus, "+"),
        (Self::Minus, "-"), (Self::Concatenate, "&"), (Self::Multiply, "*"), (Self::Divide, "/"), (Self::Mod, "mod"),
        (Self::Rem, "rem"), (Self::Power, "**"), (Self::Abs, "abs"), (Self::Not, "not"),
    ];

    pub fn text(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

impl Declaration {
    /// The names that it declares or completes.
    pub fn names(&self) -> &[Ident] {
        use DeclarationKind::*;
        match &self.kind {
            Object(self::Object { names, .. }) | Number(names, _) | Exception(names) => names,
            Type(TypeDeclaration { name, .. })
            | Subtype(name, _)
            | Package(self::Package { name, .. })
            | PackageBody(name, _)
            | Renaming { name, .. }
            | Instance { name, .. }
            | Concurrent(self::Concurrent { name, .. })
            | ConcurrentBody(name, _) => std::slice::from_ref(name),
            Subprogram(profile, _) | Entry(profile) => std::slice::from_ref(&profile.name),
            Generic { unit, .. } => unit.names(),
            Pragma(_) | Use(..) | Representation { .. } | RecordRepresentation(_) | Variants { .. } => &[],
        }
    }
}

impl Association {
    pub fn is_positional(&self) -> bool {
        self.choices.is_empty() && self.iteration.is_none()
    }

    /// The name before the arrow, if there is just that.
    pub fn name(&self) -> Option<Ident> {
        match self.choices[..] {
            [Expr { kind: ExprKind::Name(symbol), span }] => Some(Ident { symbol, span }),
            _ => None,
        }
    }
}
