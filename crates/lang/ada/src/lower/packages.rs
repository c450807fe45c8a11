//! Packages. A library package is elaborated by a procedure of its own, and any other where it stands.

use std::collections::BTreeSet;

use probus_ada_semantics::model::{
    self, Declaration, ObjectKind, Package, PackageId, Scope, StateName, UnitId, UnitKind,
};
use probus_program::{
    Body, Call, Condition, DeclaredGlobal, DeclaredGlobals, Mentions, Mode, Procedure, ProcedureId, ProcedureKind,
    Property, Region, StatementKind, VariableId,
};

use super::Lowering;

impl<'a> Lowering<'a> {
    /// All declarations come before any body, since a body may use a unit that comes later.
    pub(super) fn units(&mut self) {
        let mut packages = Vec::new();
        for unit in &self.model.units {
            match unit.kind {
                UnitKind::Package(id) => {
                    let procedure = self.elaboration(id);
                    self.enter(procedure);
                    self.frame.at_library_level = true;
                    let first_site = self.program.sites.len();
                    self.package_declaration(id);
                    let frame =
                        std::mem::replace(&mut self.frame, super::Frame::new(self.nobody, probus_program::Label(0)));
                    packages.push((id, first_site, frame));
                }
                UnitKind::Subprogram(id) => _ = self.procedure(id),
                UnitKind::Other => {}
            }
        }
        for (id, first_site, frame) in packages {
            let (package, procedure) = (&self.model[id], frame.procedure);
            self.frame = frame;
            if package.body.is_some() {
                self.package_body(id);
            }
            if !self.frame.block.is_empty() {
                self.program[procedure].contract.precondition = self.initial_conditions(package.unit);
                self.program[procedure].may_precede = self.in_cycle_with(package.unit);
            }
            let code = std::mem::take(&mut self.frame.block);
            let span = package.body.as_ref().map_or(package.declaration, |body| body.span);
            self.program[procedure].body = self.finish_body(span, first_site, code);
        }
    }

    pub(super) fn elaboration(&mut self, id: PackageId) -> ProcedureId {
        if let Some(&procedure) = self.elaborations.get(&id) {
            return procedure;
        }
        let package = &self.model[id];
        let procedure = self.program.add_procedure(Procedure {
            name: self.qualified(package.scope, &package.name),
            span: package.span,
            kind: ProcedureKind::Elaboration,
            verified: self.model[package.unit].is_verified,
            regions: self.regions(Scope::Package(id)),
            must_terminate: package.body.as_ref().is_some_and(|body| !body.block.statements.is_empty()),
            ..Procedure::default()
        });
        self.elaborations.insert(id, procedure);
        procedure
    }

    /// The units that a unit needs, directly or not.
    fn needed(&self, unit: UnitId) -> BTreeSet<UnitId> {
        let (mut found, mut next) = (BTreeSet::new(), self.model[unit].withs.clone());
        while let Some(unit) = next.pop() {
            if found.insert(unit) {
                next.extend(&self.model[unit].withs);
            }
        }
        found
    }

    /// The elaborations of the other packages that a unit needs, and whose bodies need it.
    fn in_cycle_with(&mut self, unit: UnitId) -> Vec<ProcedureId> {
        let mut others = self.needed(unit);
        let is_in_cycle = others.remove(&unit);
        others.retain(|&other| is_in_cycle && self.needed(other).contains(&unit));
        let packages = others.into_iter().filter_map(|other| match self.model[other].kind {
            UnitKind::Package(package) => Some(self.elaboration(package)),
            _ => None,
        });
        packages.collect()
    }

    /// What the packages that are elaborated before a unit promise. One that needs the unit may come after it.
    pub(super) fn initial_conditions(&mut self, unit: UnitId) -> Condition {
        let promise = |other: UnitId| match self.model[other].kind {
            UnitKind::Package(package) => self.model[package].initial_condition,
            _ => None,
        };
        let others = self
            .needed(unit)
            .into_iter()
            .filter(|&other| promise(other).is_some() && !self.needed(other).contains(&unit));
        let promises: Vec<_> = others.filter_map(promise).collect();
        self.unclaimed(|this| this.condition(&promises, None))
    }

    pub(super) fn package_declaration(&mut self, id: PackageId) {
        let package = &self.model[id];
        self.declarations(&package.visible);
        self.declarations(&package.private);
        match &package.body {
            Some(_) => {}
            None if package.needs_body => self.hidden_body(package, None),
            None => self.initial_condition(package),
        }
    }

    pub(super) fn package_body(&mut self, id: PackageId) {
        let package = &self.model[id];
        let Some(body) = &package.body else { return };
        if !body.block.statements.is_empty() || package.initial_condition.is_some() {
            self.program[self.frame.procedure].regions.push(Region(id.0));
        }
        self.block(&body.block);
        if body.hidden_statements.is_some() || !body.is_spark {
            self.hidden_body(package, body.hidden_statements.as_ref());
        } else {
            self.initial_condition(package);
        }
    }

    fn initial_condition(&mut self, package: &Package) {
        if let Some(expression) = package.initial_condition {
            let condition = self.condition(&[expression], Some(Property::InitialCondition));
            self.emit(self.model[expression].span, StatementKind::Assert(condition));
        }
    }

    /// Statements that are not analysed, as a call that sets the package's variables and keeps its initial condition.
    fn hidden_body(&mut self, package: &Package, mentions: Option<&model::Mentions>) {
        let span = package.span;
        let mut variables = self.own_variables(package);
        let assigned = mentions.iter().flat_map(|mentions| &mentions.assigned);
        let mut others: Vec<_> = assigned.filter_map(|&object| self.variable(object)).collect();
        others.retain(|variable| !variables.contains(variable));
        let mentions = mentions.map(|mentions| self.mentions(mentions));
        if let Some(mentions) = mentions.as_ref().filter(|mentions| mentions.procedures.is_empty()) {
            variables.retain(|&variable| mentions.variables.contains(&variable) || !self.shown.contains_key(&variable));
        }
        if variables.is_empty() && package.initial_condition.is_none() && mentions.is_none() {
            return;
        }
        let mentions = mentions.unwrap_or_default();
        let output =
            |variable| DeclaredGlobal { span, variable, mode: Mode::Out, proof_only: false, constituent: false };
        let updated = others.into_iter().map(|variable| DeclaredGlobal { mode: Mode::InOut, ..output(variable) });
        let items = variables.into_iter().map(output).chain(updated).collect();
        let globals = DeclaredGlobals { span, items, lists_proof_inputs: false };
        let name = self.qualified(package.scope, &package.name);
        let body = match package.unsupported {
            Some(_) => Body::Opaque { mentions },
            None => Body::Assumed {
                reason: format!("the body of {name} is missing or has SPARK_Mode off"),
                mentions: Mentions::default(),
            },
        };
        let verified = self.program[self.frame.procedure].verified || self.model[package.unit].is_verified;
        let callee = self.program.add_procedure(Procedure { name, span, verified, body, ..Procedure::default() });
        let outer = std::mem::replace(&mut self.frame, super::Frame::new(callee, probus_program::Label(0)));
        self.frame.in_guarantee = true;
        let postcondition = self.condition(package.initial_condition.as_slice(), Some(Property::InitialCondition));
        self.frame = outer;
        let contract = &mut self.program[callee].contract;
        (contract.postcondition, contract.globals) = (postcondition, Some(globals));
        self.emit_call(
            span,
            Call { callee, arguments: Vec::new(), result: None, precondition: None, variant: None, modular: true },
        );
    }

    /// The variables that a package declares, with those of the packages in it. Its elaboration may write no others.
    pub(super) fn own_variables(&mut self, package: &Package) -> Vec<VariableId> {
        let mut variables: Vec<_> =
            package.states.iter().flat_map(|&state| self.state_variables(StateName::State(state))).collect();
        let in_body = package.body.iter().flat_map(|body| &body.block.declarations);
        for declaration in package.visible.iter().chain(&package.private).chain(in_body) {
            match *declaration {
                Declaration::Object(id) if self.model[id].kind == ObjectKind::Variable => {
                    variables.extend(self.variable(id))
                }
                Declaration::Package(id) => variables.extend(self.own_variables(&self.model[id])),
                _ => {}
            }
        }
        variables.retain(|&variable| !self.program[variable].constant);
        variables.sort();
        variables.dedup();
        variables
    }
}
