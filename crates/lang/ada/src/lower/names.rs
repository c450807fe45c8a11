//! Objects and their parts: as values, and as places.

use probus_ada_semantics::model::{ExprId, ExprKind, Mode, ObjectId, ObjectKind, Range, Scope, SubtypeId};
use probus_base::Span;
use probus_logic::{Sort, Term};
use probus_program::{Constraint, Place, ProcedureId, Property, Role, Selector, Shape, VariableId};

use super::{Bounds, Lowering, terms};

/// A value. Its terms hold for as long as no variable changes, which no expression can cause.
#[derive(Clone, Debug)]
pub struct Operand {
    pub term: Term,
    /// For an array, those of each dimension.
    pub bounds: Vec<Bounds>,
    /// The place that holds it, if it names one.
    pub place: Option<Place>,
    /// It has slid, so its indices are not those of the place.
    pub slid: bool,
}

impl From<Term> for Operand {
    fn from(term: Term) -> Operand {
        Operand::array(term, Vec::new())
    }
}

impl Operand {
    pub fn array(term: Term, bounds: Vec<Bounds>) -> Operand {
        Operand { term, bounds, place: None, slid: false }
    }

    /// The operand after a selection that gives `part`.
    fn select(self, selectors: impl IntoIterator<Item = Selector>, part: Operand) -> Operand {
        let place = self.place.map(|mut place| {
            if !self.slid {
                place.path.pop_if(|last| matches!(last, Selector::Slice(..)));
                place.path.extend(selectors);
            }
            place
        });
        Operand { place, slid: self.slid, ..part }
    }
}

impl Lowering<'_> {
    /// The owner and the role of something that a scope declares.
    pub(super) fn home(&mut self, scope: Scope) -> (ProcedureId, Role) {
        let (owner, at_library_level) = self.owner(scope);
        let in_statements = owner == self.frame.procedure && !self.frame.at_library_level;
        (owner, if at_library_level && !in_statements { Role::Global } else { Role::Local })
    }

    pub(super) fn object(&mut self, id: ObjectId) -> Operand {
        if !self.objects.contains_key(&id) {
            let home = self.home(self.model[id].scope);
            self.declare_object(id, home);
        }
        self.objects[&id].clone()
    }

    pub(super) fn variable(&mut self, id: ObjectId) -> Option<VariableId> {
        Some(self.object(id).place?.variable)
    }

    /// Makes the variable for an object, and the constants for its bounds if its subtype has none.
    pub(super) fn declare_object(&mut self, id: ObjectId, (owner, role): (ProcedureId, Role)) {
        let object = &self.model[id];
        let role = if matches!(object.kind, ObjectKind::Parameter(_)) { Role::Parameter } else { role };
        let modelled = object.unsupported.is_none();
        let mut bounds = if modelled { self.array_bounds(object.subtype) } else { Vec::new() };
        if let Some(array) = self.array_type(object.subtype).filter(|_| modelled && bounds.is_empty()) {
            for (dimension, &index) in (1..).zip(&array.indexes) {
                let suffix = if array.indexes.len() > 1 { format!(" ({dimension})") } else { String::new() };
                bounds.push(self.declare_bounds(&object.name, object.span, (owner, role), index, Some(index), &suffix));
            }
        }
        let sort = if modelled { self.sort(object.subtype) } else { Sort::Int };
        let variable = self.program.add_variable(&object.name, sort, object.span, owner, role);
        self.program[variable].real = !object.is_ghost;
        self.program[variable].constant =
            modelled && !matches!(object.kind, ObjectKind::Variable | ObjectKind::Parameter(Mode::Out | Mode::InOut));
        let operand = Operand { place: Some(variable.into()), ..Operand::array(self.term(variable), bounds) };
        if modelled {
            self.describe(variable, object.subtype, &operand);
        }
        self.objects.insert(id, operand);
    }

    /// Notes the subtype of a variable that holds `value`.
    pub(super) fn describe(&mut self, variable: VariableId, subtype: SubtypeId, value: &Operand) {
        let once_set = self.constraint(subtype, value, false);
        if !once_set.is_true() {
            self.program[variable].constraint =
                Some(Constraint { once_set, always: self.constraint(subtype, value, true) });
        }
        self.show(variable, subtype, value);
    }

    pub(super) fn show(&mut self, variable: VariableId, subtype: SubtypeId, value: &Operand) {
        let shape = self.shape(subtype, &value.bounds);
        // A function's result may be a tuple of the elements and the bounds.
        let packed = self.program[variable].sort().fields().filter(|_| !value.bounds.is_empty()).map(<[Sort]>::len);
        self.program[variable].shape = match packed {
            Some(count) => Shape::fields([shape].into_iter().chain(vec![Shape::Plain; count - 1])),
            None => shape,
        };
        self.shown.insert(variable, subtype);
    }

    /// A component, whose subtype is always constrained.
    pub(super) fn part(&mut self, term: Term, subtype: SubtypeId) -> Operand {
        Operand::array(term, self.array_bounds(subtype))
    }

    pub(super) fn field(&mut self, record: Operand, index: usize, subtype: SubtypeId) -> Operand {
        let part = self.part(record.term.field(index as u32), subtype);
        record.select([Selector::Field(index as u32)], part)
    }

    pub(super) fn element(&mut self, array: Operand, indices: Vec<Term>, component: SubtypeId) -> Operand {
        let part = self.part(indices.iter().fold(array.term.clone(), |row, index| row.apply(index)), component);
        array.select(indices.into_iter().map(Selector::Index), part)
    }

    /// The position of an index, checked against an array's bounds.
    pub(super) fn index(&mut self, id: ExprId, bounds: &Bounds, array: &str) -> Term {
        let (index, expr) = (self.position(id), &self.model[id]);
        let own = self.position_sort(expr.subtype);
        let own = own.bounds().map(|(low, high)| terms::constant((low.clone(), high.clone())));
        if !own.is_some_and(|own| terms::compatible(&own, bounds).is_true()) {
            let name = if self.range_name(expr.subtype).is_empty() { String::new() } else { format!("{array}'Range") };
            self.check_number(expr.span, Property::Index, &index, bounds, name);
        }
        index
    }

    pub(super) fn indexed(&mut self, prefix: ExprId, indexes: &[ExprId], component: SubtypeId) -> Operand {
        let (array, name) = (self.operand(prefix), self.excerpt(self.model[prefix].span));
        let indices =
            indexes.iter().zip(&array.bounds).map(|(&index, bounds)| self.index(index, bounds, &name)).collect();
        self.element(array, indices, component)
    }

    pub(super) fn slice(&mut self, span: Span, prefix: ExprId, range: &Range) -> Operand {
        let array = self.operand(prefix);
        let bounds = self.range(range);
        self.check(span, Property::Range, terms::compatible(&bounds, &array.bounds[0]));
        let part = Operand::array(array.term.clone(), vec![bounds.clone()]);
        array.select([Selector::Slice(bounds.0, bounds.1)], part)
    }

    /// The variables of which an expression may yield a part. A compiler need not copy it, even from a conditional one.
    pub(super) fn named_variables(&mut self, id: ExprId, found: &mut Vec<VariableId>) {
        let parts = match &self.model[id].kind {
            ExprKind::Object(object) => {
                let variable = self.variable(*object);
                return found.extend(variable.filter(|&variable| !self.program[variable].constant));
            }
            ExprKind::If { branches, otherwise } => {
                branches.iter().map(|&(_, value)| value).chain([*otherwise]).collect()
            }
            ExprKind::Case { alternatives, .. } => alternatives.iter().map(|alternative| alternative.body).collect(),
            ExprKind::Field(inner, _)
            | ExprKind::Index(inner, _)
            | ExprKind::Slice(inner, _)
            | ExprKind::Convert(inner)
            | ExprKind::Qualify(inner)
            | ExprKind::Declare(_, inner) => vec![*inner],
            _ => Vec::new(),
        };
        parts.into_iter().for_each(|part| self.named_variables(part, found));
    }

    /// What a renaming or a loop over elements names, noted as the definition of the constants that keep it.
    pub(super) fn lasting_view(&mut self, span: Span, name: ExprId) -> Operand {
        self.defining(|this| {
            let (view, mut variables) = (this.operand(name), Vec::new());
            this.named_variables(name, &mut variables);
            let is_checked = matches!(this.model[name].kind, ExprKind::Convert(_) | ExprKind::Qualify(_))
                && this.is_scalar(this.model[name].subtype);
            if !variables.is_empty() && (view.place.is_none() || view.slid || is_checked) {
                this.frame.gap = Some((span, "a view of a variable that a compiler may or may not copy"));
            }
            this.pin(span, view)
        })
    }

    /// A view that goes on naming the same place, or the same value, whatever changes later.
    pub(super) fn pin(&mut self, span: Span, view: Operand) -> Operand {
        let bounds = view.bounds.iter().map(|bounds| self.freeze_bounds(span, bounds)).collect();

        match view.place.filter(|_| !view.slid) {
            Some(place) => {
                let place = place.map_indices(|index| self.freeze(span, index));
                Operand { term: place.read(&self.term(place.variable)), bounds, place: Some(place), slid: false }
            }
            None => Operand::array(self.freeze(span, &view.term), bounds),
        }
    }
}
