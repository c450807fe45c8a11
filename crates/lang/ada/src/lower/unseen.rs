//! Checks that no code among the files need make, since a client or the environment does.

use probus_ada_semantics::model::{self, Scope, SubprogramId, TypeId};
use probus_base::Span;
use probus_program::{Procedure, ProcedureKind, Property, StatementKind};

use super::{Frame, Lowering};

impl Lowering<'_> {
    /// Makes what `work` emits a procedure of its own, whose claims are wanted if the current one's are.
    fn apart(&mut self, name: String, span: Span, kind: ProcedureKind, work: impl FnOnce(&mut Self)) {
        let Procedure { verified, regions, .. } = &self.program[self.frame.procedure];
        let procedure =
            Procedure { name, span, kind, verified: *verified, regions: regions.clone(), ..Procedure::default() };
        let (procedure, first_site) = (self.program.add_procedure(procedure), self.program.sites.len());
        let frame = Frame::new(procedure, self.label());
        let outer = std::mem::replace(&mut self.frame, frame);
        work(self);
        let code = std::mem::take(&mut self.frame.block);
        self.program[procedure].body = self.finish_body(span, first_site, code);
        self.frame = outer;
    }

    /// Any client may declare a variable of a package's type, so its defaults must not fail.
    pub(super) fn check_defaults(&mut self, ty: TypeId) {
        let declared = &self.model[ty];
        if matches!(declared.scope, Scope::Package(id) if self.model[id].declaration.contains(declared.span)) {
            let name = format!("a variable of type {}", self.qualified(declared.scope, &declared.name));
            self.apart(name, declared.span, ProcedureKind::Elaboration, |this| {
                _ = this.default_value(declared.span, declared.first)
            });
        }
    }

    /// Checks the precondition of a possible main program, and that of a record type's "=", which must hold for any
    /// operands since other equalities call it.
    pub(super) fn check_unseen_calls(&mut self, id: SubprogramId) {
        let (model, subprogram) = (self.model, &self.model[id]);
        let returns_status =
            subprogram.result.is_none_or(|result| matches!(model.kind(result), model::TypeKind::Signed { .. }));
        let is_main = subprogram.is_library_unit && subprogram.formals.is_empty() && returns_status;
        let is_equality =
            subprogram.formals.first().is_some_and(|&left| model[model[model[left].subtype].ty].equality == Some(id));
        self.program[self.frame.procedure].is_main = is_main;
        if !(is_main || is_equality) || subprogram.contract.preconditions.is_empty() {
            return;
        }
        let name = self.program[self.frame.procedure].name.clone();
        self.apart(name, subprogram.span, ProcedureKind::Procedure, |this| {
            if is_main {
                let promised = this.initial_conditions(subprogram.unit);
                this.program[this.frame.procedure].contract.precondition = promised;
            }
            for &expression in &subprogram.contract.preconditions {
                let span = model[expression].span;
                let site = this.site(span, Property::Precondition);
                let mut condition = this.unclaimed(|this| this.condition(&[expression], None));
                condition.iter_mut().for_each(|clause| clause.site = Some(site));
                this.emit(span, StatementKind::Assert(condition));
            }
        });
    }
}
