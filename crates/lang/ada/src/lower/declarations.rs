//! The elaboration of declarations.

use probus_ada_semantics::model::{Declaration, ObjectId, ObjectKind};
use probus_program::{Role, StatementKind, VariableId};

use super::Lowering;

impl<'a> Lowering<'a> {
    pub(super) fn declarations(&mut self, declarations: &'a [Declaration]) {
        for declaration in declarations {
            match declaration {
                Declaration::Subtype(subtype) => self.elaborate_subtype(*subtype),
                Declaration::Type(ty) => self.check_defaults(*ty),
                Declaration::Object(object) => self.elaborate_object(*object),
                Declaration::Subprogram(id) => self.declare_subprogram(*id),
                Declaration::SubprogramBody(id) => self.elaborate_body(*id),
                Declaration::Package(id) => self.package_declaration(*id),
                Declaration::PackageBody(id) => self.package_body(*id),
                Declaration::Assertion(assertion) => self.assertion(assertion),
            }
        }
    }

    /// A declaration in an expression. The expression may be a default, so what it declares belongs to its user.
    pub(super) fn local_declaration(&mut self, declaration: &'a Declaration) {
        let home = (self.frame.procedure, Role::Local);
        match *declaration {
            Declaration::Object(object) if !matches!(self.model[object].kind, ObjectKind::Renaming(_)) => {
                self.declare_object(object, home);
            }
            Declaration::Subtype(subtype) => self.declare_subtype(subtype, home),
            _ => {}
        }
        self.declarations(std::slice::from_ref(declaration));
    }

    fn elaborate_object(&mut self, id: ObjectId) {
        let object = &self.model[id];
        let span = object.span;
        if let ObjectKind::Renaming(name) = object.kind {
            let view = self.lasting_view(span, name);
            self.objects.insert(id, view);
            return;
        }
        let view = self.object(id);
        let variable = view.place.as_ref().expect("an object has a variable").variable;
        let bounds = view
            .bounds
            .iter()
            .flat_map(|(first, last)| [first, last])
            .filter(|_| self.is_unconstrained(object.subtype));
        let bounds: Vec<VariableId> = bounds.flat_map(VariableId::all_in).collect();
        let Some(initial) = object.initial.filter(|_| !object.is_imported) else {
            if object.is_imported {
                return bounds
                    .into_iter()
                    .chain([variable])
                    .for_each(|unknown| self.emit(span, StatementKind::Choose(unknown)));
            }
            self.emit(span, StatementKind::Declare(variable));
            return self.initialize_by_default(span, variable.into(), object.subtype);
        };
        let whole = span.to(self.model[initial].span);
        let initialize = |this: &mut Self| {
            let value = this.operand(initial);
            let at = if this.is_scalar(object.subtype) { this.model[initial].span } else { whole };
            let value = this.conform(at, value, this.model[initial].subtype, object.subtype);
            for (&bound, value) in bounds.iter().zip(value.bounds.into_iter().flat_map(|(first, last)| [first, last])) {
                this.assign(whole, bound, value);
            }
            this.assign(whole, variable, value.term);
        };
        if self.program[variable].constant || !bounds.is_empty() { self.defining(initialize) } else { initialize(self) }
    }
}
