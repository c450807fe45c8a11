//! The state of the analysis, and how a construct fails.

use std::rc::Rc;

use probus_ada_syntax::ast::{self, Ident};
use probus_ada_syntax::{Names, Symbol};
use probus_base::{Diagnostic, Int, Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::declarations::{Layout, PendingContract};
use crate::expressions::Evaluation;
use crate::library::Library;
use crate::model::*;
use crate::scopes::{Entity, EntityId, Space, SpaceId};
use crate::support::{Cause, Node, NodeId};

pub enum Fail {
    /// An error has been reported.
    Illegal,
    Unsupported(Cause),
}

pub type Res<T> = Result<T, Fail>;

/// Lets a vector of `$item` be indexed by `$id`.
macro_rules! indexed_by {
    ($item:ty, $id:ty) => {
        impl std::ops::Index<$id> for Vec<$item> {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.as_slice()[id.0 as usize]
            }
        }

        impl std::ops::IndexMut<$id> for Vec<$item> {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.as_mut_slice()[id.0 as usize]
            }
        }
    };
}
pub(crate) use indexed_by;

indexed_by!(UnitInfo, UnitId);
indexed_by!(TypeInfo, TypeId);
indexed_by!(SubprogramInfo, SubprogramId);
indexed_by!(PackageInfo, PackageId);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SparkMode {
    #[default]
    Unstated,
    On,
    Off,
}

/// Where the analysis stands. A nested construct changes a copy.
#[derive(Clone, Default)]
pub struct Context {
    pub unit: UnitId,
    /// The full name of the compilation unit.
    pub path: Rc<[Symbol]>,
    pub scope: Scope,
    pub part: Part,
    /// What is poisoned if this construct is unsupported.
    pub node: NodeId,
    /// The innermost subprogram body.
    pub body: Option<NodeId>,
    pub mode: SparkMode,
    /// Poisons everything that is declared here.
    pub ambient: Option<Cause>,
    pub is_ghost: bool,
    pub is_pure: bool,
    /// `pragma Short_Circuit_And_Or`.
    pub short_circuits: bool,
    pub terminates: Option<Termination>,
    /// What a justification covers if nothing precedes it in its list.
    pub enclosing: [Option<Span>; 2],
    pub postcondition_of: Option<SubprogramId>,
    /// How many objects were declared before that postcondition.
    pub earlier_objects: usize,
    pub is_assertion: bool,
    /// The target of the enclosing assignment.
    pub target: Option<ExprId>,
    /// The loops and labels before these positions belong to an enclosing subprogram.
    pub first_loop: usize,
    pub first_label: usize,
    /// Whether a loop invariant may stand here.
    pub is_loop_level: bool,
    pub is_in_extended_return: bool,
}

pub struct UnitInfo {
    /// The use clauses before its declaration.
    pub context: SpaceId,
    /// Where its children are declared.
    pub children: SpaceId,
    /// What poisons its children.
    pub ambient: Option<Cause>,
}

#[derive(Default)]
pub struct TypeInfo {
    pub node: NodeId,
    pub space: SpaceId,
    pub is_private: bool,
    /// The record is declared limited, and the partial view is.
    pub is_limited: bool,
    pub has_limited_view: bool,
    /// Only a partial or incomplete view has been declared so far.
    pub is_pending: bool,
    pub primitives: Vec<EntityId>,
    /// The position of each field of a record.
    pub fields: Rc<FxHashMap<Symbol, usize>>,
    /// A user-defined primitive "=", whatever the kind of type.
    pub equality: Option<EntityId>,
    /// Packing or a representation clause decides where the components lie.
    pub has_custom_layout: bool,
    /// A size is specified for it that is not known here.
    pub has_unknown_layout: bool,
    /// Some object of it has a size or an alignment of its own.
    pub has_sized_objects: bool,
}

pub struct SubprogramInfo {
    pub symbol: Symbol,
    pub space: SpaceId,
    pub node: NodeId,
    pub body: Option<NodeId>,
}

pub struct PackageInfo {
    pub space: SpaceId,
    pub elaboration: NodeId,
    /// As it stands at the end of the declaration.
    pub context: Context,
    /// The declarations of each [`Part`], with the unsupported ones still among them.
    pub items: [Items; 3],
    /// The statements of the body, if they are not analysed.
    pub hidden_statements: Option<Span>,
    pub has_stub: bool,
}

pub type Items = Vec<(Declaration, NodeId)>;

#[derive(Clone, Copy)]
pub struct OpenLoop {
    pub id: LoopId,
    pub name: Option<Symbol>,
    /// How many objects were declared before it.
    pub earlier_objects: usize,
}

pub struct Label {
    pub symbol: Symbol,
    pub id: LabelId,
    pub span: Span,
}

pub struct Analyzer<'a> {
    pub sources: &'a Sources,
    pub names: &'a Names,
    pub library: &'a Library,
    pub model: Model,
    pub errors: Vec<Diagnostic>,
    pub cx: Context,

    pub entities: Vec<Entity>,
    pub spaces: Vec<Space>,
    /// The open spaces, outermost first.
    pub frames: Vec<SpaceId>,
    pub withed: FxHashSet<UnitId>,
    pub units: Vec<UnitInfo>,
    pub nodes: Vec<Node>,

    pub types: Vec<TypeInfo>,
    pub subprograms: Vec<SubprogramInfo>,
    pub packages: Vec<PackageInfo>,
    pub object_nodes: Vec<NodeId>,
    pub aliased: Vec<ObjectId>,
    pub layouts: FxHashMap<SubtypeId, Layout>,
    /// The constants whose full declaration is in the private part of this space.
    pub deferred: FxHashMap<ObjectId, SpaceId>,
    /// The array that each [`ObjectKind::Element`] is a component of.
    pub containers: FxHashMap<ObjectId, ExprId>,
    /// The lower bound and characters of each static string constant.
    pub static_strings: FxHashMap<ObjectId, (Int, Vec<u32>)>,
    /// The bodies of generic units, tasks and protected units, by name.
    pub opaque_bodies: FxHashMap<Symbol, Vec<NodeId>>,
    /// The subunits that have been reached through their stubs.
    pub reached: FxHashSet<Span>,
    /// The stubs whose subunits were not found, and so may use all that they can see.
    pub missing_subunits: FxHashSet<Span>,
    /// A subtype that could not be resolved, and so may be any.
    pub unknown: SubtypeId,
    /// An anonymous access or class-wide subtype, which is no supported one.
    pub alien: SubtypeId,

    /// The declarations of the list being analysed.
    pub items: Items,
    pub pending: Vec<PendingContract<'a>>,
    pub loops: Vec<OpenLoop>,
    pub labels: Vec<Label>,
    /// Numbers loops and labels.
    pub counter: u32,
    pub evaluation: Evaluation,
}

pub fn unsupported(span: Span, construct: impl Into<String>) -> Fail {
    Fail::Unsupported(cause(span, construct))
}

pub fn cause(span: Span, construct: impl Into<String>) -> Cause {
    Rc::new(Reason { construct: construct.into(), span })
}

impl<'a> Analyzer<'a> {
    pub fn new(sources: &'a Sources, names: &'a Names, library: &'a Library) -> Self {
        Self {
            sources,
            names,
            library,
            model: Model::default(),
            errors: Vec::new(),
            cx: Context::default(),
            entities: Vec::new(),
            spaces: Vec::new(),
            frames: Vec::new(),
            withed: FxHashSet::default(),
            units: Vec::new(),
            nodes: Vec::new(),
            types: Vec::new(),
            subprograms: Vec::new(),
            packages: Vec::new(),
            object_nodes: Vec::new(),
            aliased: Vec::new(),
            layouts: FxHashMap::default(),
            deferred: FxHashMap::default(),
            containers: FxHashMap::default(),
            static_strings: FxHashMap::default(),
            opaque_bodies: FxHashMap::default(),
            reached: FxHashSet::default(),
            missing_subunits: FxHashSet::default(),
            unknown: SubtypeId::default(),
            alien: SubtypeId::default(),
            items: Vec::new(),
            pending: Vec::new(),
            loops: Vec::new(),
            labels: Vec::new(),
            counter: 0,
            evaluation: Evaluation::default(),
        }
    }

    /// Reports an error, unless something unsupported nearby could make the construct legal.
    pub fn error(&mut self, span: Span, message: impl Into<String>) -> Fail {
        match self.doubt() {
            Some(cause) => Fail::Unsupported(cause),
            None => self.illegal(span, message),
        }
    }

    /// Reports an error that no unseen declaration could excuse.
    pub fn illegal(&mut self, span: Span, message: impl Into<String>) -> Fail {
        if let Some(cause) = &self.nodes[self.cx.node].cause {
            return Fail::Unsupported(cause.clone());
        }
        self.errors.push(Diagnostic::error(span, message));
        Fail::Illegal
    }

    /// Runs `analyse` and then restores the context and the open spaces.
    pub fn nested<T>(&mut self, analyse: impl FnOnce(&mut Self) -> T) -> T {
        let (context, frames, loops, labels) =
            (self.cx.clone(), self.frames.len(), self.loops.len(), self.labels.len());
        let result = analyse(self);
        self.cx = context;
        self.close_from(frames);
        self.loops.truncate(loops);
        self.labels.truncate(labels);
        result
    }

    pub fn emit(&mut self, declaration: Declaration) {
        self.items.push((declaration, self.cx.node));
    }

    /// A name in lower case.
    pub fn word(&self, ident: Ident) -> &'a str {
        self.names.text(ident.symbol)
    }

    /// The expression's identifier in lower case, if it is just that.
    pub fn identifier(&self, expr: &ast::Expr) -> Option<&'a str> {
        match expr.kind {
            ast::ExprKind::Name(symbol) => Some(self.names.text(symbol)),
            _ => None,
        }
    }

    /// Source as written.
    pub fn text(&self, span: Span) -> &'a str {
        self.sources.text(span)
    }

    pub fn quote(&self, span: Span) -> String {
        format!("`{}`", self.sources.excerpt(span))
    }

    pub fn ty(&self, subtype: SubtypeId) -> TypeId {
        self.model[subtype].ty
    }

    pub fn type_of(&self, expr: ExprId) -> TypeId {
        self.ty(self.model[expr].subtype)
    }

    pub fn base(&self, subtype: SubtypeId) -> SubtypeId {
        self.model[self.ty(subtype)].base
    }

    pub fn universal(&self) -> TypeId {
        self.ty(self.model.standard.universal_integer)
    }

    pub fn boolean(&self) -> TypeId {
        self.ty(self.model.standard.boolean)
    }

    pub fn integer(&self) -> TypeId {
        self.ty(self.model.standard.integer)
    }

    pub fn fresh(&mut self) -> u32 {
        self.counter += 1;
        self.counter
    }
}
