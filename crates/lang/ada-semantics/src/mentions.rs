//! Bounds what unanalysed source may use, by the names that occur in it.

use std::rc::Rc;

use probus_ada_syntax::{Names, Symbol, assigned, designators};
use probus_base::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analyzer::Analyzer;
use crate::model::*;
use crate::scopes::{Action, Entity, EntityId, EntityKind};
use crate::support::NodeId;

/// Source to scan, and where it stands.
type Piece = (Span, UnitId, Scope);

/// From where a declaration may be named.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Home {
    Subprogram(SubprogramId),
    Body(UnitId),
    Declaration(UnitId),
}

/// What one piece names itself.
#[derive(Default)]
struct Scan {
    mentions: Mentions,
    more: Vec<Piece>,
}

/// Tables that are built on first need.
#[derive(Default)]
pub struct Scanner {
    names: Option<Names>,
    entities: FxHashMap<(Home, Symbol), Vec<EntityId>>,
    subunits: FxHashMap<(UnitId, Symbol), Vec<Span>>,
    /// The units of the packages that each unit renames.
    renamed: FxHashMap<UnitId, Vec<UnitId>>,
    scans: FxHashMap<Piece, Rc<Scan>>,
}

/// The subprograms that are or enclose a scope, innermost first.
fn subprograms(model: &Model, scope: Scope) -> impl Iterator<Item = SubprogramId> {
    let outwards = |scope: &Scope| match *scope {
        Scope::Library => None,
        Scope::Package(id) => Some(model[id].scope),
        Scope::Subprogram(id) => Some(model[id].scope),
    };
    std::iter::successors(Some(scope), outwards).filter_map(|scope| match scope {
        Scope::Subprogram(id) => Some(id),
        _ => None,
    })
}

impl Scanner {
    fn prepare(&mut self, analyzer: &Analyzer) -> &mut Names {
        self.names.get_or_insert_with(|| {
            for (entity, id) in analyzer.entities.iter().zip(0..) {
                let home = match subprograms(&analyzer.model, entity.scope).next() {
                    Some(subprogram) => Home::Subprogram(subprogram),
                    None if entity.part == Part::Body => Home::Body(entity.unit),
                    None => Home::Declaration(entity.unit),
                };
                self.entities.entry((home, entity.name.symbol)).or_default().push(EntityId(id));
                if let EntityKind::Package(package) = entity.kind {
                    self.renamed.entry(entity.unit).or_default().push(analyzer.model[package].unit);
                }
            }
            for (entry, id) in analyzer.library.entries.iter().zip(0..) {
                for item in entry.subunits.iter().map(|&place| &analyzer.library.unit(place).item) {
                    self.subunits.entry((UnitId(id), item.names()[0].symbol)).or_default().push(item.span);
                }
            }
            analyzer.names.clone()
        })
    }

    /// The units whose declarations a unit can name.
    fn nameable(&self, analyzer: &Analyzer, unit: UnitId) -> FxHashSet<UnitId> {
        let library = analyzer.library;
        let mut work: Vec<UnitId> =
            library.lineage(unit).flat_map(|unit| &library.entry(unit).withs).copied().chain([unit]).collect();
        let mut found = FxHashSet::default();
        while let Some(next) = work.pop() {
            if found.insert(next) {
                work.extend(self.renamed.get(&next).into_iter().flatten().copied().chain(library.entry(next).parent));
            }
        }
        found
    }

    fn scan(&mut self, analyzer: &Analyzer, piece @ (span, unit, scope): Piece) -> Rc<Scan> {
        if let Some(scan) = self.scans.get(&piece) {
            return scan.clone();
        }
        let mut symbols = designators(analyzer.text(span), self.prepare(analyzer));
        let is_missing = analyzer.missing_subunits.contains(&span);
        if is_missing {
            symbols = analyzer.entities.iter().map(|entity| entity.name.symbol).collect();
            symbols.sort_unstable();
            symbols.dedup();
        }
        let has_stub = analyzer.text(span).to_ascii_lowercase().contains("separate");
        let units = self.nameable(analyzer, unit);
        let mut scan = Scan::default();
        // A use clause lets source name the content of an opaque unit without naming the unit.
        scan.mentions.has_unknown_state = is_missing || units.iter().any(|&unit| is_opaque_package(analyzer, unit));
        let enclosing = subprograms(&analyzer.model, scope).map(Home::Subprogram);
        for home in units.into_iter().map(Home::Declaration).chain([Home::Body(unit)]).chain(enclosing) {
            for &id in symbols.iter().filter_map(|&symbol| self.entities.get(&(home, symbol))).flatten() {
                note(analyzer, &analyzer.entities[id], &mut scan);
            }
        }
        let targets = assigned(analyzer.text(span), self.prepare(analyzer));
        let is_target = |&id: &ObjectId| {
            let object = &analyzer.model[id];
            matches!(object.kind, ObjectKind::Variable | ObjectKind::Parameter(Mode::Out | Mode::InOut))
                && analyzer.names.find(&object.name.to_lowercase()).is_some_and(|name| targets.contains(&name))
        };
        scan.mentions.assigned = scan.mentions.variables.iter().copied().filter(is_target).collect();
        // An object of a type that is not understood may hold a pointer.
        let may_point =
            |&id: &ObjectId| matches!(analyzer.model.kind(analyzer.model[id].subtype), TypeKind::Unsupported);
        if scan.mentions.variables.iter().any(may_point) {
            let is_global = |&&id: &&ObjectId| subprograms(&analyzer.model, analyzer.model[id].scope).next().is_none();
            scan.mentions.variables.extend(analyzer.aliased.iter().filter(is_global));
        }
        let subunits = symbols.iter().filter(|_| has_stub).filter_map(|&symbol| self.subunits.get(&(unit, symbol)));
        scan.more.extend(subunits.flatten().map(|&span| (span, unit, scope)));
        self.scans.entry(piece).or_insert(scan.into()).clone()
    }

    /// What the part `span` of `node` mentions.
    pub fn mentions(&mut self, analyzer: &Analyzer, span: Span, node: NodeId) -> Mentions {
        let node = &analyzer.nodes[node];
        let mut mentions = Mentions::default();
        // The statements of a package in a subprogram belong to that body's node, and see what it declares.
        let scope = match node.subject {
            Subject::Body(id) if span != node.spans[0] => Scope::Subprogram(id),
            _ => node.scope,
        };
        let mut work = vec![(span, node.unit, scope)];
        let mut seen = FxHashSet::from_iter([span]);
        while let Some(piece) = work.pop() {
            let scan = self.scan(analyzer, piece);
            let is_hidden = |id: &ObjectId| piece.0 == span && is_hidden_by_formal(analyzer, node.subject, span, *id);
            mentions.variables.extend(scan.mentions.variables.iter().filter(|id| !is_hidden(id)));
            mentions.subprograms.extend(&scan.mentions.subprograms);
            mentions.has_unknown_state |= scan.mentions.has_unknown_state;
            work.extend(scan.more.iter().filter(|piece| seen.insert(piece.0)));
        }
        mentions.variables.sort_unstable();
        mentions.variables.dedup();
        mentions.variables.retain(|&id| !span.contains(analyzer.model[id].span));
        mentions.assigned.clone_from(&self.scan(analyzer, (span, node.unit, scope)).mentions.assigned);
        mentions.assigned.retain(|id| mentions.variables.binary_search(id).is_ok());
        mentions.subprograms.sort_unstable();
        mentions.subprograms.dedup();
        mentions.subprograms.retain(|&id| match node.subject {
            Subject::Body(owner) | Subject::Declaration(owner) if owner == id => calls_itself(analyzer, span, id),
            _ => !span.contains(analyzer.model[id].declaration),
        });
        mentions
    }
}

/// Whether a body's formal has the name of an outer variable, and no expanded name in the body could reach that.
fn is_hidden_by_formal(analyzer: &Analyzer, subject: Subject, span: Span, variable: ObjectId) -> bool {
    let (Subject::Body(owner), model) = (subject, &analyzer.model) else { return false };
    let name = model[variable].name.to_lowercase();
    let selects = |after_dot: &str| [name.as_str(), "--"].iter().any(|start| after_dot.trim_start().starts_with(start));
    model[owner].formals.iter().any(|&formal| model[formal].name.to_lowercase() == name)
        && !analyzer.text(span).to_lowercase().split('.').skip(1).any(selects)
}

/// Whether a subprogram's name occurs in its own source, other than after `procedure`, `function` or `end`, and
/// other than before a tick.
fn calls_itself(analyzer: &Analyzer, span: Span, id: SubprogramId) -> bool {
    let name = analyzer.names.text(analyzer.subprograms[id].symbol);
    let text = analyzer.text(span).to_lowercase();
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let is_call = |(at, _): (usize, &str)| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let previous = line.split_whitespace().next_back().unwrap_or_default();
        !before.ends_with(is_word)
            && !after.starts_with(is_word)
            && !after.starts_with("'result")
            && !matches!(previous, "procedure" | "function" | "end")
    };
    name.starts_with('"') || text.match_indices(name).any(is_call)
}

fn is_opaque_package(analyzer: &Analyzer, unit: UnitId) -> bool {
    use probus_ada_syntax::ast::DeclarationKind::Instance;
    let declaration = analyzer.library.entry(unit).declaration;
    declaration.is_none_or(|place| matches!(analyzer.library.unit(place).item.kind, Instance { .. }))
}

fn note(analyzer: &Analyzer, entity: &Entity, Scan { mentions, more }: &mut Scan) {
    let node = &analyzer.nodes[entity.node];
    let is_poisoned = node.cause.is_some();
    let follows = match &entity.kind {
        EntityKind::Object(id) => {
            let object = &analyzer.model[*id];
            let is_renaming = matches!(object.kind, ObjectKind::Renaming(_));
            if !is_renaming && object.value.is_none() {
                mentions.variables.push(*id);
            }
            is_renaming || is_poisoned
        }
        EntityKind::Callable(callable) => match callable.action {
            Action::Subprogram(id) => {
                mentions.subprograms.push(id);
                callable.formals.iter().any(|formal| formal.has_default)
            }
            Action::Instance => {
                mentions.has_unknown_state = true;
                true
            }
            action => action == Action::Unsupported,
        },
        // Default values, predicates and bounds are evaluated where the subtype is used.
        EntityKind::Subtype(subtype) => {
            mentions.subprograms.extend(analyzer.model[analyzer.ty(*subtype)].equality);
            true
        }
        EntityKind::Opaque => {
            mentions.has_unknown_state = true;
            true
        }
        _ => false,
    };
    if follows && entity.declaration != Span::default() {
        more.push((entity.declaration, entity.unit, entity.scope));
        if is_poisoned && node.subject == Subject::Other {
            more.extend(node.spans.iter().map(|&span| (span, node.unit, node.scope)));
        }
        let bodies = analyzer.opaque_bodies.get(&entity.name.symbol).into_iter().flatten();
        let bodies = bodies.map(|&body| &analyzer.nodes[body]).filter(|body| body.unit == entity.unit);
        more.extend(bodies.map(|body| (body.spans[0], body.unit, body.scope)));
    }
}
