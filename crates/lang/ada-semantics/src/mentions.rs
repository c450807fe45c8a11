//! Bounds what unanalysed source may use, by the names that occur in it.

use probus_ada_syntax::{Names, Symbol, designators};
use probus_base::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analyzer::Analyzer;
use crate::model::*;
use crate::scopes::{Action, Entity, EntityId, EntityKind};
use crate::support::NodeId;

/// Source to scan, and where it stands.
type Piece = (Span, UnitId, Scope);

/// Tables that are built on first need.
#[derive(Default)]
pub struct Scanner {
    names: Option<Names>,
    entities: FxHashMap<Symbol, Vec<EntityId>>,
    subunits: FxHashMap<Symbol, Vec<Piece>>,
    /// For a unit, those whose declarations it can name, through renamings too.
    reachable: FxHashMap<UnitId, FxHashSet<UnitId>>,
}

impl Scanner {
    fn prepare(&mut self, analyzer: &Analyzer) -> &mut Names {
        self.names.get_or_insert_with(|| {
            for (index, entity) in analyzer.entities.iter().enumerate() {
                self.entities.entry(entity.name.symbol).or_default().push(EntityId(index as u32));
            }
            for (index, entry) in analyzer.library.entries.iter().enumerate() {
                for item in entry.subunits.iter().map(|&place| &analyzer.library.unit(place).item) {
                    let piece = (item.span, UnitId(index as u32), Scope::Library);
                    self.subunits.entry(item.names()[0].symbol).or_default().push(piece);
                }
            }
            analyzer.names.clone()
        })
    }

    /// What the part `span` of `node` mentions.
    pub fn mentions(&mut self, analyzer: &Analyzer, span: Span, node: NodeId) -> Mentions {
        let node = &analyzer.nodes[node];
        let mut mentions = Mentions::default();
        let mut work = vec![(span, node.unit, node.scope)];
        let mut seen = FxHashSet::from_iter([span]);
        while let Some((piece, unit, scope)) = work.pop() {
            let symbols = designators(analyzer.text(piece), self.prepare(analyzer));
            let has_stub = analyzer.text(piece).to_ascii_lowercase().contains("separate");
            let reachable = self.reachable.entry(unit).or_insert_with(|| reachable(analyzer, unit));
            // A use clause lets source name the content of an opaque unit without naming the unit.
            mentions.has_unknown_state |= reachable.iter().any(|&unit| is_opaque_package(analyzer, unit));
            let mut more = Vec::new();
            for symbol in symbols {
                let subunits = self.subunits.get(&symbol).into_iter().flatten();
                more.extend(subunits.filter(|piece| has_stub && piece.1 == unit).map(|piece| (piece.0, unit, scope)));
                for &id in self.entities.get(&symbol).into_iter().flatten() {
                    let entity = &analyzer.entities[id];
                    let is_visible = match entity.part {
                        Part::Body => {
                            entity.unit == unit && is_within_subprogram_of(&analyzer.model, scope, entity.scope)
                        }
                        _ => reachable.contains(&entity.unit),
                    };
                    let is_own = match (node.subject, entity.scope) {
                        (Subject::Body(owner) | Subject::Declaration(owner), Scope::Subprogram(scope)) => {
                            owner == scope
                        }
                        _ => false,
                    };
                    // A subprogram's own name always occurs in its body, and a call needs another occurrence.
                    let is_inside = span.contains(entity.declaration) && analyzer.callable(id).is_none();
                    if is_visible && !is_own && !is_inside {
                        note(analyzer, entity, &mut mentions, &mut more);
                    }
                }
            }
            work.extend(more.into_iter().filter(|piece| seen.insert(piece.0)));
        }
        mentions.subprograms.retain(|&id| match node.subject {
            Subject::Body(owner) | Subject::Declaration(owner) if owner == id => calls_itself(analyzer, span, id),
            _ => !span.contains(analyzer.model[id].declaration),
        });
        mentions.variables.sort_unstable();
        mentions.variables.dedup();
        mentions.subprograms.sort_unstable();
        mentions.subprograms.dedup();
        mentions
    }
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

fn reachable(analyzer: &Analyzer, unit: UnitId) -> FxHashSet<UnitId> {
    let mut found = FxHashSet::from_iter([unit]);
    let mut work = vec![unit];
    while let Some(next) = work.pop() {
        work.extend(analyzer.library.entry(next).withs.iter().filter(|&&withed| found.insert(withed)));
    }
    found
}

fn is_opaque_package(analyzer: &Analyzer, unit: UnitId) -> bool {
    use probus_ada_syntax::ast::DeclarationKind::Instance;
    let declaration = analyzer.library.entry(unit).declaration;
    declaration.is_none_or(|place| matches!(analyzer.library.unit(place).item.kind, Instance { .. }))
}

/// Whether `inner` lies within the innermost subprogram that is or encloses `outer`, if there is one.
fn is_within_subprogram_of(model: &Model, inner: Scope, outer: Scope) -> bool {
    let chain = |from| {
        std::iter::successors(Some(from), |scope| match *scope {
            Scope::Library => None,
            Scope::Package(id) => Some(model[id].scope),
            Scope::Subprogram(id) => Some(model[id].scope),
        })
    };
    let subprogram = chain(outer).find(|scope| matches!(scope, Scope::Subprogram(_)));
    subprogram.is_none_or(|subprogram| chain(inner).any(|scope| scope == subprogram))
}

fn note(analyzer: &Analyzer, entity: &Entity, mentions: &mut Mentions, more: &mut Vec<Piece>) {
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
        EntityKind::Subtype(_) => true,
        EntityKind::Opaque => {
            mentions.has_unknown_state = true;
            true
        }
        _ => false,
    };
    if follows && entity.declaration != Span::default() {
        more.push((entity.declaration, entity.unit, entity.scope));
        if node.subject == Subject::Other {
            more.extend(node.spans.iter().map(|&span| (span, node.unit, node.scope)));
        }
        let bodies = analyzer.opaque_bodies.get(&entity.name.symbol).into_iter().flatten();
        let bodies = bodies.map(|&body| &analyzer.nodes[body]).filter(|body| body.unit == entity.unit);
        more.extend(bodies.map(|body| (body.spans[0], body.unit, body.scope)));
    }
}
