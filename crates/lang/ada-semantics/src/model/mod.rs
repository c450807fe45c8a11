//! A resolved, typed Ada program: plain data in arenas, indexed by id (`model[id]`).
//!
//! Start from [`Model::units`] and follow ids. Nothing reached from a supported declaration, contract or body is
//! itself unsupported, except subprograms and packages named by a [`Declaration`], the bodies of callees, the
//! constituents of a state, the items of `Initializes`, and [`Mentions`]. The arenas also hold leftovers of abandoned analysis.
//! After an error, the model is incomplete and must not be verified.

mod entities;
mod expressions;
mod statements;
mod types;

use std::ops::{Index, IndexMut};

pub use entities::*;
pub use expressions::*;
use probus_base::{FileId, Span};
pub use statements::*;
pub use types::*;

macro_rules! arenas {
    ($($id:ident $field:ident $item:ty;)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(pub u32);

        impl Index<$id> for Model {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Model {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0 as usize]
            }
        }

        impl Item for $item {
            type Id = $id;

            fn add_to(self, model: &mut Model) -> $id {
                model.$field.push(self);
                $id(model.$field.len() as u32 - 1)
            }
        }
    )*};
}

/// Something that the model keeps in an arena.
pub trait Item {
    type Id;

    fn add_to(self, model: &mut Model) -> Self::Id;
}

arenas! {
    UnitId units Unit;
    TypeId types Type;
    SubtypeId subtypes Subtype;
    ObjectId objects Object;
    SubprogramId subprograms Subprogram;
    PackageId packages Package;
    StateId states State;
    ExprId exprs Expr;
}

/// Tells one loop from every other in the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LoopId(pub u32);

/// Tells one statement label from every other in the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LabelId(pub u32);

#[derive(Debug, Default)]
pub struct Model {
    /// Each comes after its parent and the units that its declaration withs.
    pub units: Vec<Unit>,
    pub types: Vec<Type>,
    pub subtypes: Vec<Subtype>,
    pub objects: Vec<Object>,
    pub subprograms: Vec<Subprogram>,
    pub packages: Vec<Package>,
    pub states: Vec<State>,
    pub exprs: Vec<Expr>,
    pub standard: Standard,
    /// Together they cover all source that could hold a check and is neither analysed nor outside SPARK.
    /// None lies within an unsupported body.
    pub unsupported: Vec<Region>,
    pub justifications: Vec<Justification>,
    /// The files that have `pragma Ada_2022`.
    pub ada_2022_files: Vec<FileId>,
    /// Whether any file has `pragma Unevaluated_Use_Of_Old`.
    pub allows_unevaluated_old: bool,
}

/// Subtypes of package `Standard`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standard {
    pub boolean: SubtypeId,
    pub integer: SubtypeId,
    pub natural: SubtypeId,
    pub positive: SubtypeId,
    pub character: SubtypeId,
    pub string: SubtypeId,
    /// Also stands for `root_integer`.
    pub universal_integer: SubtypeId,
}

/// A library unit, with its body and subunits.
#[derive(Clone, Debug)]
pub struct Unit {
    /// The full name, as written.
    pub name: String,
    pub kind: UnitKind,
    /// The parent, and what the declaration, the body and the subunits with.
    pub withs: Vec<UnitId>,
    /// Whether any part of it is in a file that the user asked about. See also [`Model::is_verified`].
    pub is_verified: bool,
    /// The compilation units that make it up and that the user asked about.
    pub verified: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitKind {
    Package(PackageId),
    Subprogram(SubprogramId),
    /// A renaming, a generic unit, an instance or a unit that is missing.
    Other,
}

/// Why something is unsupported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// A noun phrase, such as "an access type" or "the aspect `Volatile`".
    pub construct: String,
    /// Where that construct is, which may be far from the code that it makes unsupported.
    pub span: Span,
}

/// Source that is not analysed.
#[derive(Clone, Debug)]
pub struct Region {
    pub span: Span,
    pub reason: Reason,
    pub subject: Subject,
    /// The name of what it declares or completes. May be empty.
    pub name: String,
    pub scope: Scope,
    pub unit: UnitId,
    pub mentions: Mentions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Declaration(SubprogramId),
    Body(SubprogramId),
    /// A package's statements or `Initial_Condition`.
    Elaboration(PackageId),
    Other,
}

/// What unanalysed source may use, judged by the identifiers and operators in it. It is followed through
/// renamings, generic units, instances and unsupported types and objects, but not into the subprograms listed.
#[derive(Clone, Debug, Default)]
pub struct Mentions {
    /// Variables and parameters (and constants that are not static) declared outside it. Never renamings.
    pub variables: Vec<ObjectId>,
    /// Those of the variables that stand in the target of an assignment.
    pub assigned: Vec<ObjectId>,
    pub subprograms: Vec<SubprogramId>,
    /// It may use state that has no [`ObjectId`]: that of a missing unit, an instance, a task or a pointer.
    pub has_unknown_state: bool,
}

/// `pragma Annotate (GNATprove, False_Positive | Intentional, pattern, reason)`, or the aspect.
#[derive(Clone, Debug)]
pub struct Justification {
    pub span: Span,
    pub is_intentional: bool,
    pub pattern: String,
    pub reason: String,
    /// The source whose checks it may justify. For a body, that includes the declaration.
    pub covers: Vec<Span>,
}

impl Model {
    pub fn add<T: Item>(&mut self, item: T) -> T::Id {
        item.add_to(self)
    }

    /// Whether the user asked about this place in `unit`, rather than it being read for the sake of other files.
    pub fn is_verified(&self, unit: UnitId, span: Span) -> bool {
        self[unit].verified.iter().any(|part| part.file == span.file)
    }
}
