//! Calls (RM 6.4.1): conversions on the way in and back, and the rule against aliased arguments.

use probus_ada_semantics::model::{self, ExprId, ExprKind, ObjectKind, SubprogramId, SubtypeId};
use probus_base::Span;
use probus_logic::Term;
use probus_program::{Argument, Call, Place, ProcedureId, Property, Selector, SiteId, StatementKind, VariableId};

use super::names::Operand;
use super::{Lowering, terms};

/// An output that lands in a temporary, and must be converted on its way to the actual.
struct CopyBack {
    span: Span,
    value: Operand,
    /// The subtypes that it passes through, from the formal's to the actual's.
    subtypes: Vec<SubtypeId>,
    actual: Operand,
}

/// An argument that names a variable.
struct Reference {
    place: Place,
    is_written: bool,
}

fn by_value(span: Span, input: Term) -> Argument {
    Argument { span, input: Some(input), output: None, shares: Vec::new() }
}

impl Lowering<'_> {
    /// The sites of the callee's precondition and variant, if it has them.
    pub(super) fn call_sites(&mut self, span: Span, callee: SubprogramId) -> [Option<SiteId>; 2] {
        let contract = &self.model[callee].contract;
        let precondition = (!contract.preconditions.is_empty()).then(|| self.site(span, Property::Precondition));
        [precondition, contract.variant.as_ref().map(|_| self.site(span, Property::RecursionVariant))]
    }

    /// Returns the result of a function.
    pub(super) fn call(&mut self, span: Span, call: &model::Call) -> Option<Operand> {
        let (subprogram, callee) = (&self.model[call.callee], self.procedure(call.callee));
        let (mut arguments, mut references, mut copies) = (Vec::new(), Vec::new(), Vec::new());
        let mut chosen = Vec::new();
        for (&formal, &actual) in subprogram.formals.iter().zip(&call.arguments) {
            let (formal, at) = (&self.model[formal], self.model[actual].span);
            let ObjectKind::Parameter(mode) = formal.kind else { unreachable!("a formal is a parameter") };
            let (value, output, place) = if mode == model::Mode::In {
                let value = self.value_in(actual, formal.subtype);
                let place = value.place.clone().filter(|_| !self.is_scalar(formal.subtype));
                (value, None, place)
            } else {
                let (value, copy) = self.variable_actual(actual, formal.subtype, mode);
                let place = copy.actual.place.clone();
                (value, self.landing(copy, &mut copies), place)
            };
            if self.is_unconstrained(formal.subtype) {
                arguments.extend(
                    value.bounds.into_iter().flat_map(|(first, last)| [by_value(at, first), by_value(at, last)]),
                );
            }
            let place = place.filter(|place| !self.program[place.variable].constant);
            let input = (mode != model::Mode::Out).then_some(value.term);
            let mut shares = Vec::from_iter(place.as_ref().map(|place| place.variable));
            if place.is_none() && !self.is_scalar(formal.subtype) {
                self.named_variables(actual, &mut shares);
                chosen.extend(shares.iter().map(|&variable| (at, variable)));
            }
            arguments.push(Argument { span: at, input, output, shares });
            references.extend(place.map(|place| Reference { place, is_written: mode != model::Mode::In }));
        }
        let is_written = |variable| references.iter().any(|other| other.is_written && other.place.variable == variable);
        if let Some(&(at, _)) = chosen.iter().find(|&&(_, variable)| is_written(variable)) {
            self.frame.gap = Some((at, "a conditional argument that may overlap another"));
        }
        self.warn_of_guessed_effects(subprogram);
        self.check_aliasing(span, &references);
        let [precondition, variant] = self.call_sites(span, call.callee);
        let result =
            self.emit_call(span, Call { callee, arguments, result: None, precondition, variant, modular: false });
        copies.into_iter().for_each(|copy| self.copy_back(copy));
        if subprogram.no_return {
            self.propagate(span);
        }
        let (result, subtype) = result.zip(subprogram.result)?;
        let value = self.unpack(result, subtype);
        self.show(result, subtype, &value);
        Some(value)
    }

    pub(super) fn call_with_values(
        &mut self,
        span: Span,
        callee: ProcedureId,
        [precondition, variant]: [Option<SiteId>; 2],
        inputs: Vec<Term>,
    ) -> Term {
        let arguments = inputs.into_iter().map(|input| by_value(span, input)).collect();
        let call = Call { callee, arguments, result: None, precondition, variant, modular: true };
        let result = self.emit_call(span, call).expect("a function has a result");
        self.term(result)
    }

    pub(super) fn emit_call(&mut self, span: Span, call: Call) -> Option<VariableId> {
        self.note_call(span, call.callee);
        let sort = self.program[call.callee].result.map(|result| self.program[result].sort().clone());
        let result = sort.map(|sort| self.temporary(span, sort));
        let modular = call.modular || self.frame.in_assertion;
        self.emit(span, StatementKind::Call(Box::new(Call { result, modular, ..call })));
        result
    }

    /// The value that a variable holds as a function's result. An unconstrained array travels with its bounds.
    pub(super) fn unpack(&mut self, variable: VariableId, subtype: SubtypeId) -> Operand {
        let term = self.term(variable);
        match (self.array_type(subtype), term.sort().fields()) {
            (Some(_), Some(fields)) => {
                let bounds = (1..fields.len() as u32).step_by(2).map(|at| (term.field(at), term.field(at + 1)));
                Operand::array(term.field(0), bounds.collect())
            }
            _ => self.part(term, subtype),
        }
    }

    /// An `out` or `in out` actual: its value as the formal sees it, and the way back.
    fn variable_actual(&mut self, mut id: ExprId, formal: SubtypeId, mode: model::Mode) -> (Operand, CopyBack) {
        let span = self.model[id].span;
        let mut subtypes = vec![formal, self.model[id].subtype];
        while let ExprKind::Convert(operand) = self.model[id].kind {
            id = operand;
            subtypes.push(self.model[id].subtype);
        }
        let actual = self.operand(id);
        let actual = self.pin(span, actual);
        let mut value = actual.clone();
        if mode != model::Mode::Out || !self.is_scalar(formal) {
            value = subtypes.windows(2).rev().fold(value, |value, pair| self.convert(span, value, pair[1], pair[0]));
        }
        (value.clone(), CopyBack { span, value, subtypes, actual })
    }

    /// Where the callee's output goes: to the actual itself, unless that needs a check or sliding.
    fn landing(&mut self, copy: CopyBack, copies: &mut Vec<CopyBack>) -> Option<Place> {
        let (formal, actual) = (copy.subtypes[0], copy.subtypes[copy.subtypes.len() - 1]);
        if !copy.value.slid && (!self.is_scalar(formal) || self.is_included(formal, actual)) {
            return copy.actual.place;
        }
        let sort = self.sort(formal);
        let temporary = self.temporary(copy.span, sort);
        let value = Operand::array(self.term(temporary), copy.value.bounds.clone());
        self.show(temporary, formal, &value);
        copies.push(CopyBack { value, ..copy });
        Some(temporary.into())
    }

    fn copy_back(&mut self, CopyBack { span, value, subtypes, actual }: CopyBack) {
        let term = if value.bounds.is_empty() {
            self.conform(span, value, subtypes[0], subtypes[subtypes.len() - 1]).term
        } else {
            self.slide(span, &value.term, &value.bounds, &actual.bounds)
        };
        self.assign(span, actual.place.expect("the actual is a variable"), term);
    }

    /// Two arguments may overlap only if neither is written, or one is a scalar that is only read (SPARK RM 6.4.2).
    fn check_aliasing(&mut self, span: Span, references: &[Reference]) {
        let mut overlaps = Vec::new();
        for (at, a) in references.iter().enumerate() {
            let rivals = references[..at].iter().filter(|b| a.place.variable == b.place.variable);
            let rivals = rivals.filter(|b| a.is_written || b.is_written);
            overlaps.extend(rivals.map(|b| overlap(&a.place.path, &b.place.path)));
        }
        if !overlaps.is_empty() {
            self.check(span, Property::Aliasing, terms::not(&terms::any(overlaps)));
        }
    }
}

fn overlap(a: &[Selector], b: &[Selector]) -> Term {
    let range = |selector: &Selector| match selector {
        Selector::Field(index) => (Term::int(*index), Term::int(*index)),
        Selector::Index(index) => (index.clone(), index.clone()),
        Selector::Slice(low, high) => (low.clone(), high.clone()),
    };
    terms::all(a.iter().zip(b).flat_map(|(a, b)| {
        let (a, b) = (range(a), range(b));
        [(&a.0, &a.1), (&b.0, &b.1), (&a.0, &b.1), (&b.0, &a.1)].map(|(low, high)| terms::at_most(low, high))
    }))
}
