//! Keeps track of what is unsupported.
//!
//! Each declaration, subprogram body and package elaboration is a node, which records the nodes that use it. Poison
//! spreads along these edges, so it also reaches code that was analysed before the cause was seen: a full view, a
//! later pragma, or a contract that is resolved at the end of its list.

use std::rc::Rc;

use probus_base::{Diagnostic, Span};
use rustc_hash::FxHashSet;

use crate::analyzer::{Analyzer, Fail, Res, SparkMode, cause, indexed_by};
use crate::mentions::Scanner;
use crate::model::*;

pub type Cause = Rc<Reason>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeId(pub u32);

indexed_by!(Node, NodeId);

pub struct Node {
    pub cause: Option<Cause>,
    users: Vec<NodeId>,
    /// The source that is unsupported along with it.
    pub spans: Vec<Span>,
    pub name: Option<Span>,
    pub subject: Subject,
    pub scope: Scope,
    pub unit: UnitId,
    /// It is outside SPARK or holds no check, so it has no region.
    pub is_silent: bool,
}

impl Analyzer<'_> {
    pub fn new_node(&mut self, span: Span, name: Option<Span>, subject: Subject) -> NodeId {
        let is_silent = self.cx.mode == SparkMode::Off;
        let off = || cause(name.unwrap_or(span), "a declaration for which `SPARK_Mode` is off");
        let cause = if is_silent { Some(off()) } else { self.cx.ambient.clone() };
        let (scope, unit) = (self.cx.scope, self.cx.unit);
        self.nodes.push(Node { cause, users: Vec::new(), spans: vec![span], name, subject, scope, unit, is_silent });
        let id = NodeId(self.nodes.len() as u32 - 1);
        if let Some(body) = self.cx.body {
            self.link(body, id);
        }
        id
    }

    /// The node of something that is elaborated. Within a subprogram that is the body, which it is part of.
    pub fn elaborated_node(&mut self, span: Span, name: Option<Span>, subject: Subject) -> NodeId {
        match self.cx.body {
            Some(body) if self.cx.mode != SparkMode::Off => body,
            _ => self.new_node(span, name, subject),
        }
    }

    /// Makes `user` unsupported whenever `used` is.
    pub fn link(&mut self, used: NodeId, user: NodeId) {
        if let Some(cause) = self.nodes[used].cause.clone() {
            self.poison(user, &cause);
        } else if used != user && self.nodes[used].users.last() != Some(&user) {
            self.nodes[used].users.push(user);
        }
    }

    /// Notes that the current construct uses `node` at `span`.
    pub fn uses(&mut self, node: NodeId, span: Span) -> Res<()> {
        match &self.nodes[node].cause {
            // Predefined entities have no source of their own.
            Some(found) if found.span == Span::default() => Err(Fail::Unsupported(cause(span, &found.construct))),
            Some(found) => Err(Fail::Unsupported(found.clone())),
            None => {
                self.link(node, self.cx.node);
                Ok(())
            }
        }
    }

    pub fn poison(&mut self, node: NodeId, cause: &Cause) {
        let mut work = vec![node];
        while let Some(node) = work.pop() {
            let node = &mut self.nodes[node];
            if node.cause.is_none() {
                node.cause = Some(cause.clone());
                work.append(&mut node.users);
            }
        }
    }

    pub fn is_poisoned(&self, node: NodeId) -> bool {
        self.nodes[node].cause.is_some()
    }

    /// Lets a failure poison `node`. It goes on up only if that is the body being analysed, which is then abandoned.
    pub fn contain(&mut self, node: NodeId, result: Res<()>) -> Res<()> {
        let is_body = self.cx.body == Some(node);
        match result {
            Err(Fail::Unsupported(cause)) if is_body => return Err(Fail::Unsupported(cause)),
            Err(Fail::Unsupported(cause)) => self.poison(node, &cause),
            Err(Fail::Illegal) if !is_body => {
                self.poison(node, &cause(self.nodes[node].spans[0], "an illegal declaration"))
            }
            Err(Fail::Illegal) | Ok(()) => {}
        }
        Ok(())
    }

    fn reason(&self, node: NodeId) -> Option<Reason> {
        self.nodes[node].cause.as_deref().cloned()
    }

    /// Writes what is unsupported into the model.
    pub fn finish(mut self) -> (Model, Vec<Diagnostic>) {
        let mut scanner = Scanner::default();
        self.poison_impure_functions(&mut scanner);
        for index in 0..self.model.objects.len() {
            self.model.objects[index].unsupported = self.reason(self.object_nodes[index]);
        }
        for id in (0..self.subprograms.len() as u32).map(SubprogramId) {
            self.model[id].unsupported = self.reason(self.subprograms[id].node);
            if let Some((node, reason)) = self.subprograms[id].body.and_then(|node| Some((node, self.reason(node)?))) {
                let span = self.nodes[node].spans[0];
                let mentions = scanner.mentions(&self, span, node);
                self.model[id].body = match self.nodes[node].is_silent {
                    true => Body::Off { span, mentions },
                    false => Body::Unsupported { span, reason, mentions },
                };
            }
        }
        for id in (0..self.packages.len() as u32).map(PackageId) {
            self.finish_package(id, &mut scanner);
        }
        for (span, id) in self.regions() {
            let node = &self.nodes[id];
            let region = self.reason(id).map(|reason| Region {
                span,
                reason,
                subject: node.subject,
                name: node.name.map_or("", |name| self.text(name)).into(),
                scope: node.scope,
                unit: node.unit,
                mentions: scanner.mentions(&self, span, id),
            });
            self.model.unsupported.extend(region);
        }
        (self.model, self.errors)
    }

    /// A function whose body is not analysed is taken to have no effects, unless it plainly has.
    fn poison_impure_functions(&mut self, scanner: &mut Scanner) {
        for id in (0..self.subprograms.len() as u32).map(SubprogramId) {
            let (function, info) = (&self.model[id], &self.subprograms[id]);
            let is_analysed = info.body.is_some_and(|body| !self.is_poisoned(body));
            if function.result.is_some()
                && !is_analysed
                && !self.is_poisoned(info.node)
                && self.plainly_writes(id, scanner)
            {
                self.poison(info.node, &cause(function.span, "a function that changes a global variable"));
            }
        }
    }

    /// Whether a `Global` contract or an assignment shows a change, in this function or in the procedures that it names.
    fn plainly_writes(&self, function: SubprogramId, scanner: &mut Scanner) -> bool {
        let (mut pending, mut seen) = (vec![function], FxHashSet::from_iter([function]));
        while let Some(id) = pending.pop() {
            if let Some(global) = &self.model[id].contract.global {
                if global.items.iter().any(|item| matches!(item.mode, GlobalMode::Output | GlobalMode::InOut)) {
                    return true;
                }
            } else if let Some(body) = self.subprograms[id].body {
                let mentions = scanner.mentions(self, self.nodes[body].spans[0], body);
                if !mentions.assigned.is_empty() {
                    return true;
                }
                pending.extend(
                    mentions
                        .subprograms
                        .into_iter()
                        .filter(|&callee| self.model[callee].result.is_none() && seen.insert(callee)),
                );
            }
        }
        false
    }

    fn finish_package(&mut self, id: PackageId, scanner: &mut Scanner) {
        let [visible, private, body] = std::mem::take(&mut self.packages[id].items).map(|items| {
            let kept = items.into_iter().filter(|(_, node)| !self.is_poisoned(*node));
            kept.map(|(declaration, _)| declaration).collect()
        });
        let node = self.packages[id].elaboration;
        let unsupported = self.reason(node);
        let statements = self.model[id].body.as_ref().map_or(&[][..], |body| &body.block.statements);
        let poisoned =
            statements.iter().map(|statement| statement.span).reduce(Span::to).filter(|_| unsupported.is_some());
        let hidden = self.packages[id].hidden_statements.or(poisoned).map(|span| scanner.mentions(self, span, node));
        let package = &mut self.model[id];
        package.initial_condition = package.initial_condition.filter(|_| unsupported.is_none());
        (package.visible, package.private, package.unsupported) = (visible, private, unsupported);
        if let Some(found) = &mut package.body {
            found.block.declarations = body;
            if hidden.is_some() {
                found.block.statements.clear();
            }
            found.hidden_statements = hidden;
        }
    }

    /// The spans of the poisoned nodes in source order, without those that lie within an unsupported body.
    fn regions(&self) -> Vec<(Span, NodeId)> {
        let ids = (0..self.nodes.len() as u32).map(NodeId);
        let poisoned = ids.filter(|&id| self.is_poisoned(id) && !self.nodes[id].is_silent);
        let mut regions: Vec<(Span, NodeId)> =
            poisoned.flat_map(|id| self.nodes[id].spans.iter().map(move |&span| (span, id))).collect();
        regions.sort_by_key(|(span, _)| (span.file, span.start, std::cmp::Reverse(span.end)));
        let mut outer: Option<(Span, SubprogramId)> = None;
        regions.retain(|&(span, id)| {
            let subject = self.nodes[id].subject;
            if let Some((_, owner)) = outer.filter(|(body, _)| body.contains(span)) {
                return subject == Subject::Declaration(owner);
            }
            if let Subject::Body(owner) = subject {
                outer = Some((span, owner));
            }
            true
        });
        regions
    }
}
