//! Attributes that are not static.

use probus_ada_semantics::model::{Attribute, Bound, ExprId, SubtypeId, TypeKind};
use probus_base::{Int, Span};
use probus_logic::{Op, Sort, Term};
use probus_program::{Mode, Parameter, Procedure, ProcedureId, ProcedureKind, Property, Role};

use super::names::Operand;
use super::{Bounds, Lowering, terms};

impl Lowering<'_> {
    pub(super) fn attribute(&mut self, span: Span, subtype: SubtypeId, attribute: &Attribute) -> Operand {
        let base = self.model[self.model[subtype].ty].base;
        let position = match attribute {
            Attribute::Subtype(bound, of) => Self::bound(*bound, self.bounds(*of)),
            Attribute::Array { bound, prefix, dimension } => {
                Self::bound(*bound, self.operand(*prefix).bounds[*dimension].clone())
            }
            Attribute::Succ(value) => self.neighbour(span, base, *value, 1),
            Attribute::Pred(value) => self.neighbour(span, base, *value, -1),
            Attribute::Pos(value) => self.position(*value),
            Attribute::Val(value) => {
                let position = self.value(*value);
                self.check_position(span, base, position)
            }
            Attribute::Mod(value) => self.value(*value).modulo(&Term::int(self.modulus(base).expect("a modular type"))),
            Attribute::EnumRep(value) => {
                let position = self.position(*value);
                let Some(codes) = self.codes(self.model[*value].subtype) else { return position.into() };
                Term::new(Op::Table(Int::ZERO), codes.first().into_iter().chain(&codes).cloned()).apply(&position)
            }
            Attribute::EnumVal(value) => self.decode(span, base, *value),
            Attribute::Min(a, b) => self.position(*a).min(&self.position(*b)),
            Attribute::Max(a, b) => self.position(*a).max(&self.position(*b)),
            // Flow analysis shows that the prefix is initialized, and no supported construct makes an invalid value.
            Attribute::Valid(prefix) => {
                let value = self.value(*prefix);
                return value.equals(&value).into();
            }
            Attribute::Image(value) => return self.image(span, subtype, *value),
            Attribute::Old(prefix) => return self.old(span, *prefix),
            Attribute::LoopEntry(prefix, id) => {
                let (steps, saved) = self.collect(|this| this.snapshot(span, *prefix));
                let frame = self.frame.loops.iter_mut().rfind(|frame| frame.id == *id);
                frame.expect("`Loop_Entry` names an enclosing loop").entry.extend(steps);
                return saved;
            }
            Attribute::Result(function) => {
                let procedure = self.procedure(*function);
                return self.unpack(self.program[procedure].result.expect("a function"), subtype);
            }
            Attribute::Layout => {
                let function = self.opaque_function(span, None, Sort::range(Int::ZERO, i64::MAX.into()));
                self.call_with_values(span, function, [None; 2], Vec::new())
            }
        };
        self.at_position(subtype, position).into()
    }

    fn bound(bound: Bound, bounds: Bounds) -> Term {
        match bound {
            Bound::First => bounds.0,
            Bound::Last => bounds.1,
            Bound::Length => terms::length(&bounds),
        }
    }

    fn check_position(&mut self, span: Span, base: SubtypeId, position: Term) -> Term {
        let bounds = self.bounds(base);
        self.check_number(span, Property::Range, &position, &bounds, self.range_name(base));
        position
    }

    fn neighbour(&mut self, span: Span, base: SubtypeId, value: ExprId, step: i32) -> Term {
        let position = terms::add(&self.position(value), &Term::int(step));
        match self.model.kind(base) {
            TypeKind::Enumeration(_) => self.check_position(span, base, position),
            _ => self.arithmetic_result(span, base, position),
        }
    }

    /// The codes that a representation clause gives an enumeration.
    fn codes(&self, subtype: SubtypeId) -> Option<Vec<Term>> {
        let TypeKind::Enumeration(enumeration) = self.model.kind(subtype) else { return None };
        Some(enumeration.codes.as_ref()?.iter().cloned().map(Term::int).collect())
    }

    fn decode(&mut self, span: Span, base: SubtypeId, value: ExprId) -> Term {
        let code = self.value(value);
        let Some(codes) = self.codes(base) else { return self.check_position(span, base, code) };
        self.check(span, Property::Range, terms::any(codes.iter().map(|known| terms::equal(&code, known))));
        codes
            .iter()
            .enumerate()
            .skip(1)
            .fold(Term::int(0), |rest, (at, known)| code.equals(known).ite(&Term::int(at), &rest))
    }

    /// A function of which only the sort of the result is known.
    pub(super) fn opaque_function(&mut self, span: Span, input: Option<Sort>, result: Sort) -> ProcedureId {
        let name = self.excerpt(span);
        let id =
            self.program.add_procedure(Procedure { name, span, kind: ProcedureKind::Function, ..Procedure::default() });
        let input = input.map(|sort| self.program.add_variable("value", sort, span, id, Role::Parameter));
        self.program[id].parameters.extend(input.map(|variable| Parameter { variable, mode: Mode::In }));
        self.program[id].result = Some(self.program.add_variable("result", result, span, id, Role::Local));
        id
    }
}
