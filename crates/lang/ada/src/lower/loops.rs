//! Loops, with their invariants and variants.

use probus_ada_semantics::model::{self, Assertion, Domain, ExprId, Iteration, LoopId, Variant};
use probus_base::Span;
use probus_logic::{Sort, Term};
use probus_program::{
    Block, Computation, Constraint, Invariant, Label, Loop, LoopVariant, Property, Role, Scheme, Statement,
    StatementKind, VariableId,
};

use super::{Bounds, Lowering, terms};

pub struct LoopFrame {
    pub id: LoopId,
    exit: Label,
    /// What saves the prefixes of `'Loop_Entry`.
    pub entry: Block,
    /// The statements before the invariants, once those have been met.
    before: Option<Block>,
    invariants: Vec<Invariant>,
    variants: Vec<LoopVariant>,
}

impl<'a> Lowering<'a> {
    /// The enclosing loops that have had their invariants.
    pub(super) fn cuts(&self) -> Vec<LoopId> {
        self.frame.loops.iter().filter(|frame| frame.before.is_some()).map(|frame| frame.id).collect()
    }

    pub(super) fn exit(&mut self, span: Span, target: LoopId, condition: Option<ExprId>) {
        let frame = self.frame.loops.iter().rfind(|frame| frame.id == target).expect("an exit names an enclosing loop");
        let exit = StatementKind::Exit(frame.exit);
        match condition.map(|condition| self.value(condition)) {
            Some(test) => self.emit(span, StatementKind::If(test, vec![Statement { span, kind: exit }], Block::new())),
            None => self.emit(span, exit),
        }
    }

    pub(super) fn repeat(&mut self, span: Span, repeated: &'a model::Loop) {
        // Messages about the loop quote its first line.
        let line = self.sources.text(span).lines().next().unwrap_or_default();
        let span = Span { end: span.start + line.trim_end().len() as u32, ..span };
        let (mut schemes, filter) = match &repeated.scheme {
            model::Scheme::Forever => {
                (vec![Scheme::While(Computation { steps: Block::new(), value: Term::bool(true) })], None)
            }
            model::Scheme::While(test) => (vec![Scheme::While(self.computation(|this| this.value(*test)))], None),
            model::Scheme::For(iteration) => (self.counters(span, iteration), iteration.filter),
        };
        let (id, exit) = (repeated.id, self.label());
        let frame =
            LoopFrame { id, exit, entry: Block::new(), before: None, invariants: Vec::new(), variants: Vec::new() };
        self.frame.loops.push(frame);
        let (after, ()) = self.collect(|this| {
            let test = filter.map(|filter| this.value(filter));
            let (body, ()) = this.collect(|this| this.statements(&repeated.body));
            match test {
                Some(test) => this.emit(span, StatementKind::If(test, body, Block::new())),
                None => this.frame.block = body,
            }
        });
        let LoopFrame { entry, before, invariants, variants, .. } = self.frame.loops.pop().expect("pushed above");
        if before.is_some() && (filter.is_some() || schemes.len() > 1) {
            self.frame.gap = Some((span, "an invariant in a loop with a filter or over several dimensions"));
        }
        let scheme = schemes.pop().expect("a loop has a scheme");
        let mut nest =
            Loop { scheme, entry: Block::new(), before: before.unwrap_or_default(), invariants, variants, after };
        while let Some(scheme) = schemes.pop() {
            let after = vec![Statement { span, kind: StatementKind::Loop(Box::new(nest)) }];
            let (entry, before) = (Block::new(), Block::new());
            nest = Loop { scheme, entry, before, invariants: Vec::new(), variants: Vec::new(), after };
        }
        let kind = StatementKind::Loop(Box::new(Loop { entry, ..nest }));
        self.emit(span, StatementKind::Block(exit, vec![Statement { span, kind }]));
    }

    /// The schemes of a `for` loop, outermost first: one, or one for each dimension of an array.
    fn counters(&mut self, span: Span, iteration: &Iteration) -> Vec<Scheme> {
        let parameter = &self.model[iteration.parameter];
        let scheme = |counter, (low, high): Bounds| Scheme::Count { counter, low, high, reverse: iteration.is_reverse };
        match &iteration.domain {
            Domain::Range(range) => {
                let bounds = self.defining(|this| {
                    let bounds = this.range(range);
                    this.freeze_bounds(range.span, &bounds)
                });
                let counter =
                    self.counter(&parameter.name, parameter.span, self.position_sort(parameter.subtype), &bounds);
                self.shown.insert(counter, parameter.subtype);
                let value = self.at_position(parameter.subtype, self.term(counter));
                self.objects.insert(iteration.parameter, value.into());
                vec![scheme(counter, bounds)]
            }
            Domain::Elements(name) => {
                let array = self.array_type(self.model[*name].subtype).expect("an array");
                let view = self.lasting_view(span, *name);
                let name = format!("{}'Index", parameter.name);
                let counters: Vec<_> = (view.bounds.iter().zip(&array.indexes))
                    .map(|(bounds, &index)| {
                        (self.counter(&name, parameter.span, self.position_sort(index), bounds), bounds.clone())
                    })
                    .collect();
                let indices = counters.iter().map(|(counter, _)| self.term(*counter)).collect();
                let element = self.element(view, indices, array.component);
                self.objects.insert(iteration.parameter, element);
                counters.into_iter().map(|(counter, bounds)| scheme(counter, bounds)).collect()
            }
        }
    }

    fn counter(&mut self, name: &str, span: Span, sort: Sort, bounds: &Bounds) -> VariableId {
        let counter = self.program.add_variable(name, sort, span, self.frame.procedure, Role::Local);
        let constraint = Constraint { once_set: terms::within(&self.term(counter), bounds), always: Term::bool(true) };
        (self.program[counter].constant, self.program[counter].constraint) = (true, Some(constraint));
        counter
    }

    /// Cuts the innermost loop here. Its invariants and variants must stand together.
    fn cut_loop(&mut self, span: Span) -> &mut LoopFrame {
        let frame = &mut self.frame;
        let innermost = frame.loops.last_mut().expect("an invariant stands in a loop");
        if innermost.before.is_none() {
            innermost.before = Some(std::mem::take(&mut frame.block));
        } else if !frame.block.is_empty() {
            frame.gap = Some((span, "a loop invariant or variant apart from the others"));
        }
        innermost
    }

    pub(super) fn loop_invariant(&mut self, assertion: &Assertion) {
        let span = self.model[assertion.condition].span;
        let (initially, preserved) =
            (self.site(span, Property::InvariantInitially), self.site(span, Property::InvariantPreserved));
        let condition = self.asserted(assertion, None);
        self.cut_loop(assertion.span).invariants.push(Invariant { initially, preserved, condition });
    }

    pub(super) fn loop_variant(&mut self, variant: &Variant) {
        let variant_of_loop =
            LoopVariant { site: self.site(variant.span, Property::LoopVariant), measures: self.measures(variant) };
        self.cut_loop(variant.span).variants.push(variant_of_loop);
    }
}
