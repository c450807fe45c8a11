//! Expressions: each emits its checks and calls, and yields its value.

use probus_ada_semantics::model::{
    Alternative, Choice, Domain, ExprId, ExprKind, Iteration, ObjectId, Raise, SubtypeId, TypeKind,
};
use probus_base::{Int, Span};
use probus_logic::Term;
use probus_program::{Gather, Property, StatementKind, VariableId};

use super::names::Operand;
use super::old::Determinant;
use super::{Bounds, Lowering, terms};

impl Lowering<'_> {
    pub(super) fn value(&mut self, id: ExprId) -> Term {
        self.operand(id).term
    }

    /// A discrete value as a number.
    pub(super) fn position(&mut self, id: ExprId) -> Term {
        terms::position(&self.value(id))
    }

    pub(super) fn operand(&mut self, id: ExprId) -> Operand {
        let expr = &self.model[id];
        let (span, subtype) = (expr.span, expr.subtype);
        if let Some(value) = &expr.value {
            return self.at_position(subtype, Term::int(value.clone())).into();
        }
        match &expr.kind {
            ExprKind::Literal => unreachable!("a literal has a value"),
            ExprKind::String { characters, constraint } => self.string(span, subtype, characters, *constraint),
            ExprKind::Object(object) => self.object(*object),
            ExprKind::Target => self.frame.target.clone().expect("`@` stands in an assignment"),
            ExprKind::Field(prefix, index) => {
                let record = self.operand(*prefix);
                let TypeKind::Record(fields) = self.model.kind(self.model[*prefix].subtype) else { unreachable!() };
                self.field(record, *index, fields[*index].subtype)
            }
            ExprKind::Index(prefix, indexes) => {
                let array = self.array_type(self.model[*prefix].subtype).expect("only an array is indexed");
                self.indexed(*prefix, indexes, array.component)
            }
            ExprKind::Slice(prefix, range) => self.slice(span, *prefix, range),
            ExprKind::Call(call) => self.call(span, call).expect("a function has a result"),
            ExprKind::Unary(operator, operand) => self.unary(span, *operator, *operand),
            ExprKind::Binary(operator, left, right) => self.binary(span, *operator, *left, *right),
            ExprKind::Shift { operator, value, amount, bits } => {
                self.shift(span, *operator, *value, *amount, *bits).into()
            }
            ExprKind::Concatenate(left, right) => self.concatenate(span, subtype, *left, *right),
            ExprKind::Membership { value, is_negated, choices } => {
                let tested = self.operand(*value);
                let member = self.membership(span, &tested, self.model[*value].subtype, choices);
                if *is_negated { terms::not(&member) } else { member }.into()
            }
            ExprKind::Convert(operand) | ExprKind::FromUniversal(operand) => {
                let value = self.operand(*operand);
                self.convert(span, value, self.model[*operand].subtype, subtype)
            }
            ExprKind::Qualify(operand) => self.qualify(span, *operand, subtype),
            ExprKind::If { branches, otherwise } => self.if_expression(span, branches, *otherwise),
            ExprKind::Case { selector, alternatives } => {
                let position = self.position(*selector);
                let position = self.share(span, position);
                self.case_expression(span, *selector, &position, alternatives)
            }
            ExprKind::Quantified { is_all, iteration, predicate } => {
                self.quantified(span, *is_all, iteration, *predicate).into()
            }
            ExprKind::Declare(declarations, value) => {
                declarations.iter().for_each(|declaration| self.local_declaration(declaration));
                self.operand(*value)
            }
            ExprKind::Record(values) => self.record_aggregate(span, subtype, values).into(),
            ExprKind::Array { aggregate, constraint } => self.array_aggregate(subtype, aggregate, *constraint),
            ExprKind::Delta(base, updates) => self.delta_aggregate(span, subtype, *base, updates),
            ExprKind::Attribute(attribute) => self.attribute(span, subtype, attribute),
            ExprKind::Raise(raise) => {
                self.raise(span, raise);
                let sort = self.sort(subtype);
                let nothing = self.temporary(span, sort);
                self.emit(span, StatementKind::Declare(nothing));
                let dimensions = self.array_type(subtype).map_or(0, |array| array.indexes.len());
                Operand::array(self.term(nothing), vec![(Term::int(1), Term::int(0)); dimensions])
            }
        }
    }

    /// A procedure that is declared not to return may leave by an exception. Anywhere else, one is a failure.
    pub(super) fn raise(&mut self, span: Span, raise: &Raise) {
        raise.message.into_iter().for_each(|message| _ = self.operand(message));
        self.propagate(span);
    }

    pub(super) fn propagate(&mut self, span: Span) {
        if self.frame.subprogram.is_some_and(|id| self.model[id].no_return) && !self.frame.in_assertion {
            self.frame.raises = true;
            self.emit(span, StatementKind::Exit(self.frame.exit));
        } else {
            self.check(span, Property::Exception, Term::bool(false));
        }
    }

    fn qualify(&mut self, span: Span, operand: ExprId, subtype: SubtypeId) -> Operand {
        let value = self.operand(operand);
        let bounds = self.array_bounds(subtype);
        if bounds.is_empty() {
            return self.conform(span, value, self.model[operand].subtype, subtype);
        }
        self.check_bounds(span, Property::Index, terms::same_bounds(&value.bounds, &bounds), &[&value.bounds, &bounds]);
        Operand { bounds, ..value }
    }

    fn if_expression(&mut self, span: Span, branches: &[(ExprId, ExprId)], otherwise: ExprId) -> Operand {
        let Some((&(test, value), rest)) = branches.split_first() else { return self.operand(otherwise) };
        let holds = self.value(test);
        let then = |this: &mut Self| this.determined_by(Determinant::test(test, true), |this| this.operand(value));
        let rest = |this: &mut Self| this.if_expression(span, rest, otherwise);
        self.conditional(span, &holds, then, |this| this.determined_by(Determinant::test(test, false), rest))
    }

    pub(super) fn is_chosen(selector: &Term, choices: Option<&[(Int, Int)]>) -> Term {
        terms::any(
            choices.unwrap_or_default().iter().map(|range| terms::within(selector, &terms::constant(range.clone()))),
        )
    }

    fn case_expression(
        &mut self,
        span: Span,
        selector: ExprId,
        position: &Term,
        alternatives: &[Alternative<ExprId>],
    ) -> Operand {
        let (first, rest) = alternatives.split_first().expect("a case has an alternative");
        if rest.is_empty() {
            return self.operand(first.body);
        }
        let chosen = |wanted| Determinant::Among(selector, first.choices.clone().unwrap_or_default(), wanted);
        self.conditional(
            span,
            &Self::is_chosen(position, first.choices.as_deref()),
            |this| this.determined_by(chosen(true), |this| this.operand(first.body)),
            |this| this.determined_by(chosen(false), |this| this.case_expression(span, selector, position, rest)),
        )
    }

    fn membership(&mut self, span: Span, tested: &Operand, subtype: SubtypeId, choices: &[Choice]) -> Term {
        choices.iter().fold(Term::bool(false), |earlier, choice| {
            self.short_circuit(span, true, earlier, |this| match choice {
                Choice::Value(value) => {
                    let value = this.operand(*value);
                    this.component_equality(span, subtype, tested, &value)
                }
                Choice::Range(range) => terms::within(&terms::position(&tested.term), &this.range(range)),
                Choice::Subtype(other) => terms::same_bounds(&tested.bounds, &this.array_bounds(*other)),
            })
        })
    }

    /// Makes `object` stand for the discrete value whose position `variable` holds.
    pub(super) fn bind_index(&mut self, object: ObjectId, variable: VariableId) {
        let declared = &self.model[object];
        self.program.rename(variable, &declared.name);
        self.shown.insert(variable, declared.subtype);
        self.objects.insert(object, self.at_position(declared.subtype, self.term(variable)).into());
    }

    fn quantified(&mut self, span: Span, is_all: bool, iteration: &Iteration, predicate: ExprId) -> Term {
        let gather = if is_all { Gather::All } else { Gather::Any };
        let body = |this: &mut Self| {
            let admitted = iteration.filter.map_or(Term::bool(true), |filter| this.value(filter));
            let left = if is_all { terms::not(&admitted) } else { admitted };
            this.short_circuit(span, is_all, left, |this| this.value(predicate))
        };
        // A comprehension runs upwards. Where a run would stop earlier in reverse, its failures would not be real.
        match &iteration.domain {
            Domain::Range(range) => {
                let bounds = self.range(range);
                self.gather(span, gather, &bounds, |this, index| {
                    let index = this.mirror(span, index, &bounds, iteration.is_reverse);
                    this.bind_index(iteration.parameter, index);
                    body(this)
                })
            }
            Domain::Elements(array) => {
                let component = self.array_type(self.model[*array].subtype).expect("an array").component;
                let array = self.operand(*array);
                let array = if iteration.is_reverse { self.reversed(span, &array.term, &array.bounds) } else { array };
                self.each_element(span, gather, &array.term, &array.bounds, &mut |this, element| {
                    let element = this.part(element, component);
                    this.objects.insert(iteration.parameter, element);
                    body(this)
                })
            }
        }
    }

    /// The index itself, or with `reverse`, the one that is as far from the other end.
    fn mirror(&mut self, span: Span, index: VariableId, bounds: &Bounds, reverse: bool) -> VariableId {
        if !reverse {
            return index;
        }
        let mirrored = self.temporary(span, probus_logic::Sort::Int);
        self.assign(span, mirrored, bounds.0.plus(&bounds.1).minus(&self.term(index)));
        mirrored
    }
}
