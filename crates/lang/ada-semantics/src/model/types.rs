//! Types, subtypes and ranges.

use probus_base::{Int, Span};

use super::{ExprId, Model, Scope, SubprogramId, SubtypeId, TypeId};

/// A private type and its full view are one `Type`, which shows the full view.
/// A derived type has a copy of its parent's [`TypeKind`].
#[derive(Clone, Debug)]
pub struct Type {
    pub name: String,
    pub span: Span,
    pub scope: Scope,
    pub kind: TypeKind,
    /// The subtype with [`Constraint::None`].
    pub base: SubtypeId,
    /// The subtype that the declaration names.
    pub first: SubtypeId,
    /// The type that it is derived from.
    pub parent: Option<TypeId>,
    /// `Default_Value` of a scalar type, or `Default_Component_Value` of an array type.
    pub default_value: Option<(Span, Int)>,
    /// The user-defined primitive "=" of a record type, which membership tests and the equality of enclosing types
    /// call (RM 4.5.2). If it is inherited, its formals are of an ancestor type.
    pub equality: Option<SubprogramId>,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    /// `universal_integer` and `root_integer`.
    Universal,
    /// With GNAT's base range.
    Signed {
        low: Int,
        high: Int,
    },
    Modular {
        modulus: Int,
    },
    Enumeration(Enumeration),
    Array(Array),
    Record(Vec<Field>),
    /// Never the type of anything that is supported.
    Unsupported,
}

/// Values are positions, from 0.
#[derive(Clone, Debug)]
pub struct Enumeration {
    pub count: u32,
    /// As written, with the quotes of a character literal. Empty for the character types of `Standard` and those
    /// derived from them, where a position is a code point.
    pub literals: Vec<String>,
    /// `Boolean`, or derived from it.
    pub is_boolean: bool,
    pub is_character: bool,
    /// The codes of a representation clause, by position.
    pub codes: Option<Vec<Int>>,
}

#[derive(Clone, Debug)]
pub struct Array {
    pub indexes: Vec<SubtypeId>,
    pub component: SubtypeId,
    /// Whether the ultimate ancestor has a constrained array definition, which decides the lower bound of a
    /// concatenation (RM 4.5.3). For a subtype, see [`Model::index_constraint`].
    pub is_constrained: bool,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub span: Span,
    pub subtype: SubtypeId,
    pub default: Option<ExprId>,
}

/// A subtype declaration without a constraint makes no new `Subtype`.
#[derive(Clone, Debug)]
pub struct Subtype {
    /// Empty if anonymous.
    pub name: String,
    pub span: Span,
    pub scope: Scope,
    pub ty: TypeId,
    /// The subtype that a scalar constraint must be compatible with: a range that is not null lies within it.
    /// For the subtypes in an index constraint, that is the array's index subtype.
    pub parent: Option<SubtypeId>,
    pub constraint: Constraint,
}

#[derive(Clone, Debug)]
pub enum Constraint {
    /// A scalar type's base range, an unconstrained array, or a record.
    None,
    Static(Int, Int),
    /// Evaluated once, by a [`Declaration::Subtype`](super::Declaration::Subtype).
    Dynamic(Range),
    /// A scalar subtype for each dimension. Those that need it are elaborated by declarations of their own, so an
    /// array subtype never is.
    Index(Vec<SubtypeId>),
}

/// A discrete range, evaluated where it stands.
#[derive(Clone, Debug)]
pub struct Range {
    pub span: Span,
    pub ty: TypeId,
    pub kind: RangeKind,
    /// The bounds, if they are static and evaluating them checks nothing.
    pub value: Option<(Int, Int)>,
}

#[derive(Clone, Debug)]
pub enum RangeKind {
    Bounds(ExprId, ExprId),
    /// A scalar subtype, its `'Range`, or the `'Range` of an array subtype.
    Subtype(SubtypeId),
    /// The `'Range` of an array value. Dimensions count from 0.
    Array {
        prefix: ExprId,
        dimension: usize,
    },
    /// `Parent range ...`, which must be compatible with the parent.
    Constrained {
        parent: SubtypeId,
        range: Box<Range>,
    },
}

impl Model {
    /// The structure of a subtype's type, through private views and derivations.
    pub fn kind(&self, subtype: SubtypeId) -> &TypeKind {
        &self[self[subtype].ty].kind
    }

    /// The base range of a discrete type other than the universal one.
    pub fn base_range(&self, ty: TypeId) -> Option<(Int, Int)> {
        match &self[ty].kind {
            TypeKind::Signed { low, high } => Some((low.clone(), high.clone())),
            TypeKind::Modular { modulus } => Some((Int::ZERO, modulus - 1)),
            TypeKind::Enumeration(enumeration) => Some((Int::ZERO, Int::from(enumeration.count) - 1)),
            _ => None,
        }
    }

    /// The bounds of a scalar subtype, unless they are dynamic.
    pub fn static_bounds(&self, subtype: SubtypeId) -> Option<(Int, Int)> {
        match &self[subtype].constraint {
            Constraint::None => self.base_range(self[subtype].ty),
            Constraint::Static(low, high) => Some((low.clone(), high.clone())),
            Constraint::Dynamic(_) | Constraint::Index(_) => None,
        }
    }

    /// The range of each dimension of a constrained array subtype.
    pub fn index_constraint(&self, subtype: SubtypeId) -> Option<&[SubtypeId]> {
        match &self[subtype].constraint {
            Constraint::Index(indexes) => Some(indexes),
            _ => None,
        }
    }
}
