//! Entities, the spaces (declarative regions) that hold them, and visibility (RM 8).

use std::rc::Rc;

use probus_ada_syntax::Symbol;
use probus_ada_syntax::ast::{self, ExprKind, Ident, Operator, UseKind};
use probus_base::{Int, Span};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::analyzer::{Analyzer, Fail, Res, indexed_by, unsupported};
use crate::model::*;
use crate::support::{Cause, NodeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntityId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SpaceId(pub u32);

indexed_by!(Entity, EntityId);
indexed_by!(Space, SpaceId);

pub type Entities = SmallVec<[EntityId; 4]>;

pub struct Entity {
    pub name: Ident,
    pub kind: EntityKind,
    pub node: NodeId,
    /// The whole declaration.
    pub declaration: Span,
    pub space: SpaceId,
    pub scope: Scope,
    pub part: Part,
    pub unit: UnitId,
    /// It is visible only where it is withed.
    pub is_library_unit: bool,
    pub is_ghost: bool,
}

#[derive(Clone)]
pub enum EntityKind {
    Object(ObjectId),
    /// A named number, or a constant of package `ASCII`.
    Value(Int, SubtypeId),
    Subtype(SubtypeId),
    Callable(Rc<Callable>),
    Package(PackageId),
    State(StateId),
    Exception,
    /// A named loop or block, or package `Standard` or `ASCII`.
    Space(SpaceId),
    /// Something whose content is not analysed: a generic unit, an instance, a task, a missing unit.
    Opaque,
}

/// Anything that can be overloaded.
#[derive(Clone)]
pub struct Callable {
    pub formals: Vec<Formal>,
    pub result: Option<SubtypeId>,
    pub action: Action,
    pub origin: Origin,
    /// The "/=" that comes with an "=".
    pub is_negated: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Declared,
    Renaming,
    /// Inherited, or otherwise declared implicitly, and so open to overriding.
    Implicit,
}

#[derive(Clone, Copy)]
pub struct Formal {
    pub symbol: Symbol,
    pub subtype: SubtypeId,
    pub mode: Mode,
    pub has_default: bool,
    /// Missing despite `has_default` only if the subprogram is unsupported.
    pub default: Option<ExprId>,
}

/// What a call does.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Subprogram(SubprogramId),
    Literal(u32),
    Operator(Operator),
    Shift(Shift, u32),
    /// An attribute that is a function.
    Attribute(Symbol),
    /// The profile is right, but the call is unsupported.
    Unsupported,
    /// An instance, whose profile is unknown.
    Instance,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Package(SpaceId),
    Type(TypeId),
    AllType(TypeId),
}

#[derive(Default)]
pub struct Space {
    names: FxHashMap<Symbol, SmallVec<[EntityId; 1]>>,
    pub uses: Vec<(Use, Part)>,
    /// While the analysis is inside it, the last part that is visible.
    pub open: Option<Part>,
    /// Why it may hold, or make visible, declarations that are unknown.
    pub doubt: Option<Cause>,
}

impl Callable {
    pub fn subtypes(&self) -> impl Iterator<Item = SubtypeId> {
        self.formals.iter().map(|formal| formal.subtype).chain(self.result)
    }
}

impl<'a> Analyzer<'a> {
    pub fn new_space(&mut self) -> SpaceId {
        self.spaces.push(Space::default());
        SpaceId(self.spaces.len() as u32 - 1)
    }

    pub fn open(&mut self, space: SpaceId, part: Part) {
        self.spaces[space].open = Some(part);
        self.frames.push(space);
    }

    pub fn open_new(&mut self) -> SpaceId {
        let space = self.new_space();
        self.open(space, Part::Body);
        space
    }

    pub fn close_from(&mut self, depth: usize) {
        for space in self.frames.drain(depth..) {
            self.spaces[space].open = None;
        }
    }

    pub fn space(&self) -> SpaceId {
        self.frames[self.frames.len() - 1]
    }

    pub fn callable(&self, entity: EntityId) -> Option<&Rc<Callable>> {
        match &self.entities[entity].kind {
            EntityKind::Callable(callable) => Some(callable),
            _ => None,
        }
    }

    /// Adds an entity to the innermost space, with no check for a clash.
    pub fn add_entity(&mut self, name: Ident, declaration: Span, kind: EntityKind) -> EntityId {
        let (id, space) = (EntityId(self.entities.len() as u32), self.space());
        let crate::analyzer::Context { node, scope, part, unit, is_ghost, .. } = self.cx;
        let is_library_unit = false;
        self.entities.push(Entity {
            name,
            kind,
            node,
            declaration,
            space,
            scope,
            part,
            unit,
            is_library_unit,
            is_ghost,
        });
        self.spaces[space].names.entry(name.symbol).or_default().push(id);
        id
    }

    pub fn declare(&mut self, name: Ident, declaration: Span, kind: EntityKind) -> EntityId {
        let earlier = self.declared_here(name.symbol);
        let id = self.add_entity(name, declaration, kind);
        let clashes = |&&other: &&EntityId| {
            let is_implicit = self.callable(other).is_some_and(|callable| callable.origin == Origin::Implicit);
            // GNAT lets a function overload an abstract state.
            let is_state = matches!(self.entities[other].kind, EntityKind::State(_)) && self.callable(id).is_some();
            !is_implicit && !is_state && !self.is_poisoned(self.entities[other].node) && self.are_homographs(id, other)
        };
        if self.cx.scope != Scope::Library
            && let Some(&other) = earlier.iter().find(clashes)
        {
            let line = self.sources.start(self.entities[other].name.span).line;
            self.illegal(name.span, format!("`{}` is already declared, on line {line}", self.text(name.span)));
        }
        id
    }

    pub fn declared_here(&self, symbol: Symbol) -> Entities {
        self.declared_in(self.space(), symbol).collect()
    }

    /// The visible declarations of a name in one space, latest first.
    pub fn declared_in(&self, space: SpaceId, symbol: Symbol) -> impl Iterator<Item = EntityId> {
        let space = &self.spaces[space];
        space.names.get(&symbol).into_iter().flatten().rev().copied().filter(move |&id| {
            let entity = &self.entities[id];
            match entity.is_library_unit {
                true => self.withed.contains(&entity.unit),
                false => entity.part <= space.open.unwrap_or(Part::Visible),
            }
        })
    }

    /// Type conformance (RM 6.3.1).
    pub fn conform(&self, left: &Callable, right: &Callable) -> bool {
        let ty = |subtype| self.ty(subtype);
        left.formals.len() == right.formals.len() && left.subtypes().map(ty).eq(right.subtypes().map(ty))
    }

    /// Whether the profile may be other than it seems.
    pub fn is_wild(&self, callable: &Callable) -> bool {
        callable.action == Action::Instance || callable.subtypes().any(|subtype| subtype == self.unknown)
    }

    pub fn are_homographs(&self, left: EntityId, right: EntityId) -> bool {
        match (self.callable(left), self.callable(right)) {
            (Some(left), Some(right)) => self.conform(left, right) && !self.is_wild(left) && !self.is_wild(right),
            _ => true,
        }
    }

    /// The candidates that no earlier one hides. A name may have thousands, so they are not compared in pairs.
    fn unhidden(&self, mut candidates: Entities) -> Entities {
        if candidates.len() < 2 || self.callable(candidates[0]).is_none() {
            candidates.truncate(1);
            return candidates;
        }
        let mut profiles = FxHashSet::with_capacity_and_hasher(candidates.len(), FxBuildHasher);
        candidates.retain(|candidate| {
            self.callable(*candidate).is_some_and(|callable| {
                let types: SmallVec<[TypeId; 4]> = callable.subtypes().map(|subtype| self.ty(subtype)).collect();
                self.is_wild(callable) || profiles.insert((callable.formals.len(), types))
            })
        });
        candidates
    }

    fn visible_uses(&self) -> impl Iterator<Item = Use> {
        self.frames
            .iter()
            .map(|&space| &self.spaces[space])
            .flat_map(|space| space.uses.iter().filter(|(_, part)| Some(*part) <= space.open).map(|&(used, _)| used))
    }

    /// The directly visible declarations of a name. Several are all overloadable, unless use clauses clash.
    pub fn lookup(&self, symbol: Symbol) -> Entities {
        let mut found = Entities::new();
        for &space in self.frames.iter().rev() {
            for candidate in self.declared_in(space, symbol) {
                if self.callable(candidate).is_none() {
                    return if found.is_empty() { smallvec![candidate] } else { self.unhidden(found) };
                }
                found.push(candidate);
            }
        }
        let mut found = self.unhidden(found);
        let direct = found.len();
        let is_operator = self.names.text(symbol).starts_with('"');
        for used in self.visible_uses() {
            let (space, ty) = match used {
                Use::Package(space) => (space, None),
                Use::Type(_) if !is_operator => continue,
                Use::Type(ty) | Use::AllType(ty) => (self.types[ty].space, Some(ty)),
            };
            for candidate in self.lookup_in(space, symbol) {
                let is_primitive =
                    |ty| self.callable(candidate).is_some_and(|it| it.subtypes().any(|s| self.ty(s) == ty));
                let is_hidden = found[..direct].iter().any(|&inner| self.are_homographs(inner, candidate));
                if ty.is_none_or(is_primitive) && !is_hidden && !found.contains(&candidate) {
                    found.push(candidate);
                }
            }
        }
        found
    }

    pub fn lookup_in(&self, space: SpaceId, symbol: Symbol) -> Entities {
        self.unhidden(self.declared_in(space, symbol).collect())
    }

    pub fn are_operators_visible(&self, ty: TypeId) -> bool {
        let space = self.types[ty].space;
        self.spaces[space].open.is_some()
            || self.visible_uses().any(|used| [Use::Package(space), Use::Type(ty), Use::AllType(ty)].contains(&used))
    }

    /// Why a failure to resolve a name here might not be the program's fault.
    pub fn doubt(&self) -> Option<Cause> {
        let used = self.visible_uses().map(|used| match used {
            Use::Package(space) => space,
            Use::Type(ty) | Use::AllType(ty) => self.types[ty].space,
        });
        let mut spaces = self.frames.iter().copied().chain(used);
        self.evaluation.doubt.clone().or_else(|| spaces.find_map(|space| self.spaces[space].doubt.clone()))
    }

    pub fn cast_doubt(&mut self, cause: Cause) {
        let space = self.space();
        self.spaces[space].doubt.get_or_insert(cause);
    }

    /// The space that an expanded name with this prefix looks in.
    pub fn prefix_space(&mut self, prefix: &ast::Expr) -> Res<Option<SpaceId>> {
        for entity in self.peek(prefix)?.into_iter().flatten() {
            match &self.entities[entity].kind {
                EntityKind::Package(package) => return Ok(Some(self.packages[*package].space)),
                EntityKind::Space(space) => return Ok(Some(*space)),
                EntityKind::Opaque => self.uses(self.entities[entity].node, prefix.span)?,
                EntityKind::Callable(callable) => {
                    if let (Action::Subprogram(id), Origin::Declared) = (callable.action, callable.origin)
                        && self.spaces[self.subprograms[id].space].open.is_some()
                    {
                        return Ok(Some(self.subprograms[id].space));
                    }
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// What a direct or expanded name denotes, without counting as a use. `None` for any other expression.
    pub fn peek(&mut self, name: &ast::Expr) -> Res<Option<Entities>> {
        let (found, span) = match &name.kind {
            ExprKind::Name(symbol) | ExprKind::String(_, Some(symbol)) => (self.lookup(*symbol), name.span),
            ExprKind::Selected(prefix, selector) => {
                let Some(space) = self.prefix_space(prefix)? else { return Ok(None) };
                if let Some(doubt) = &self.spaces[space].doubt {
                    self.evaluation.doubt = Some(doubt.clone());
                }
                if self.word(*selector).starts_with('\'') {
                    return Err(unsupported(name.span, "a character literal in an expanded name"));
                }
                (self.lookup_in(space, selector.symbol), selector.span)
            }
            _ => return Ok(None),
        };
        if let Some(cause) = found.iter().find_map(|&entity| self.nodes[self.entities[entity].node].cause.as_ref()) {
            self.evaluation.doubt = Some(cause.clone());
        }
        // The predefined operators are not entities.
        if found.is_empty() && !self.text(span).starts_with('"') {
            return Err(self.error(span, format!("{} is not declared, or not visible here", self.quote(name.span))));
        }
        if found.len() > 1 && found.iter().any(|&entity| self.callable(entity).is_none()) {
            return Err(self.error(span, format!("several use clauses make a {} visible", self.quote(span))));
        }
        Ok(Some(found))
    }

    /// As `peek`, but a use of the entity if that cannot be overloaded.
    pub fn denote(&mut self, name: &ast::Expr) -> Res<Option<Entities>> {
        if matches!(name.kind, ExprKind::String(..)) {
            return Ok(None);
        }
        let found = self.peek(name)?;
        if let Some(&[entity]) = found.as_deref()
            && self.callable(entity).is_none()
        {
            self.uses(self.entities[entity].node, name.span)?;
        }
        Ok(found)
    }

    pub fn denote_one(&mut self, name: &ast::Expr) -> Res<Option<EntityKind>> {
        Ok(self.denote(name)?.and_then(|found| Some(self.entities[*found.first()?].kind.clone())))
    }

    pub fn use_clause(&mut self, kind: UseKind, names: &[ast::Expr]) {
        for name in names {
            match self.full(|this| this.used(kind, name)) {
                Ok(used) => {
                    let (space, part) = (self.space(), self.cx.part);
                    self.spaces[space].uses.push((used, part));
                }
                Err(Fail::Unsupported(cause)) => self.cast_doubt(cause),
                Err(Fail::Illegal) => self.cast_doubt(crate::analyzer::cause(name.span, "an illegal use clause")),
            }
        }
    }

    fn used(&mut self, kind: UseKind, name: &ast::Expr) -> Res<Use> {
        if kind == UseKind::Package {
            let space = self.prefix_space(name)?;
            let message = format!("{} is not a package", self.quote(name.span));
            return space.map(Use::Package).ok_or_else(|| self.error(name.span, message));
        }
        let subtype = self.peek_subtype(name);
        if subtype == self.unknown || subtype == self.alien {
            self.subtype_mark(name)?;
        }
        Ok(if kind == UseKind::Type { Use::Type(self.ty(subtype)) } else { Use::AllType(self.ty(subtype)) })
    }
}
