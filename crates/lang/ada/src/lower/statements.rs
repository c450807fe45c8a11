//! Statements other than loops and calls.

use probus_ada_semantics::model::{
    self, Alternative, Assertion, AssertionKind, ExprId, LabelId, StatementKind as Kind,
};
use probus_base::Span;
use probus_logic::Term;
use probus_program::{Label, Property, StatementKind};

use super::Lowering;
use super::names::Operand;

/// A `goto` leaves a block that ends at its label.
pub struct Goto {
    label: Label,
    span: Span,
    /// The loops that had been cut at their invariants when it was met.
    cuts: Vec<model::LoopId>,
}

impl<'a> Lowering<'a> {
    pub(super) fn block(&mut self, block: &'a model::Block) {
        self.declarations(&block.declarations);
        self.statements(&block.statements);
    }

    pub(super) fn statements(&mut self, statements: &'a [model::Statement]) {
        let outer = std::mem::replace(&mut self.frame.at_library_level, false);
        let (mut start, mut cuts) = (self.frame.block.len(), self.cuts());
        for statement in statements {
            if cuts != self.cuts() {
                // A loop invariant has taken what came before it.
                (start, cuts) = (0, self.cuts());
            }
            match &statement.kind {
                Kind::Label(label) => self.land(statement.span, *label, start),
                Kind::Assertion(assertion) if assertion.kind == AssertionKind::AssertAndCut => {
                    let body = self.frame.block.split_off(start);
                    let condition = self.asserted(assertion, Some(Property::Assertion));
                    self.emit(statement.span, StatementKind::Cut(body, condition));
                }
                _ => self.statement(statement),
            }
        }
        self.frame.at_library_level = outer;
    }

    fn land(&mut self, span: Span, label: LabelId, start: usize) {
        let Some(goto) = self.frame.gotos.remove(&label) else { return };
        if self.cuts().iter().any(|cut| !goto.cuts.contains(cut)) {
            self.frame.gap = Some((goto.span, "a jump over a loop invariant"));
        }
        let body = self.frame.block.split_off(start);
        self.emit(span, StatementKind::Block(goto.label, body));
    }

    fn statement(&mut self, statement: &'a model::Statement) {
        let span = statement.span;
        match &statement.kind {
            Kind::Null | Kind::Label(_) => {}
            Kind::Assign { target, value } => self.assignment(span, *target, *value),
            Kind::Call(call) => _ = self.call(span, call),
            Kind::If { branches, otherwise } => self.if_statement(branches, otherwise),
            Kind::Case { selector, alternatives } => {
                let at = self.model[*selector].span;
                let selector = self.position(*selector);
                let selector = self.share(at, selector);
                self.case_statement(at, &selector, alternatives);
            }
            Kind::Loop(repeated) => self.repeat(span, repeated),
            Kind::Exit { target, condition } => self.exit(span, *target, *condition),
            Kind::Block(block) => self.block(block),
            Kind::Return(value) => self.leave(span, *value),
            Kind::ExtendedReturn { object, block } => {
                let outer = self.frame.returned.replace(*object);
                self.block(block);
                self.leave(span, None);
                self.frame.returned = outer;
            }
            Kind::Goto(target) => {
                let goto = Goto { label: self.label(), span, cuts: self.cuts() };
                let label = self.frame.gotos.entry(*target).or_insert(goto).label;
                self.emit(span, StatementKind::Exit(label));
            }
            Kind::Raise(raise) => self.raise(span, raise),
            Kind::Assertion(assertion) => self.assertion(assertion),
            Kind::LoopVariant(variant) => self.loop_variant(variant),
        }
    }

    pub(super) fn assertion(&mut self, assertion: &Assertion) {
        let kind = match assertion.kind {
            AssertionKind::LoopInvariant => return self.loop_invariant(assertion),
            AssertionKind::Assume => StatementKind::Assume(self.asserted(assertion, Some(Property::Assumption))),
            AssertionKind::Assert | AssertionKind::AssertAndCut => {
                StatementKind::Assert(self.asserted(assertion, Some(Property::Assertion)))
            }
        };
        self.emit(assertion.span, kind);
    }

    fn assignment(&mut self, span: Span, target: ExprId, value: ExprId) {
        let (subtype, view) = (self.model[target].subtype, self.operand(target));
        self.frame.target = Some(view.clone());
        let value = if view.bounds.is_empty() {
            self.value_in(value, subtype)
        } else {
            let value = self.operand(value);
            self.fit(span, value, &view.bounds)
        };
        self.frame.target = None;
        self.assign(span, view.place.expect("the target is a variable"), value.term);
    }

    fn if_statement(&mut self, branches: &'a [(ExprId, Vec<model::Statement>)], otherwise: &'a [model::Statement]) {
        let Some(((test, body), rest)) = branches.split_first() else { return self.statements(otherwise) };
        let (span, test) = (self.model[*test].span, self.value(*test));
        let (then, ()) = self.collect(|this| this.statements(body));
        let (otherwise, ()) = self.collect(|this| this.if_statement(rest, otherwise));
        self.emit(span, StatementKind::If(test, then, otherwise));
    }

    fn case_statement(&mut self, span: Span, selector: &Term, alternatives: &'a [Alternative<Vec<model::Statement>>]) {
        let Some((first, rest)) = alternatives.split_first() else { return };
        let (then, ()) = self.collect(|this| this.statements(&first.body));
        let (otherwise, ()) = self.collect(|this| this.case_statement(span, selector, rest));
        if rest.is_empty() {
            // The selector is read even if nothing depends on it.
            self.save(span, selector);
            self.frame.block.extend(then);
        } else {
            self.emit(span, StatementKind::If(Self::is_chosen(selector, first.choices.as_deref()), then, otherwise));
        }
    }

    fn leave(&mut self, span: Span, value: Option<ExprId>) {
        if let Some(subtype) = self.frame.subprogram.and_then(|id| self.model[id].result) {
            let value = match (value, self.frame.returned) {
                (Some(value), _) => self.value_in(value, subtype),
                (None, object) => {
                    let object = object.expect("a function returns a value");
                    let value = self.object(object);
                    self.conform(self.model[object].span, value, self.model[object].subtype, subtype)
                }
            };
            let result = self.program[self.frame.procedure].result.expect("a function has a result");
            let packed = if self.is_unconstrained(subtype) { pack(value) } else { value.term };
            self.assign(span, result, packed);
        }
        self.emit(span, StatementKind::Exit(self.frame.exit));
    }
}

fn pack(array: Operand) -> Term {
    Term::tuple([array.term].into_iter().chain(array.bounds.into_iter().flat_map(|(first, last)| [first, last])))
}
