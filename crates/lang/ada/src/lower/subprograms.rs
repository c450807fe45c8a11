//! Subprograms: their profiles, contracts and bodies.

use probus_ada_semantics::model::{
    self, Declaration, Definition, GlobalSource, ObjectKind, Part, Scope, Subprogram, SubprogramId, SubtypeId,
};
use probus_base::{Diagnostic, Span};
use probus_logic::{Sort, Term};
use probus_program::analysis::Summary;
use probus_program::{
    Block, Body, Clause, Computation, Constraint, Gap, Mentions, Mode, Parameter, Procedure, ProcedureId,
    ProcedureKind, Property, Region, Role, Statement, StatementKind, VariableId, visit,
};

use super::{Lowering, terms};

impl<'a> Lowering<'a> {
    /// The procedure for a subprogram. It has its profile at once, and the rest later.
    pub(super) fn procedure(&mut self, id: SubprogramId) -> ProcedureId {
        if let Some(&procedure) = self.subprograms.get(&id) {
            return procedure;
        }
        let subprogram = &self.model[id];
        let name = self.qualified(subprogram.scope, &subprogram.name);
        let procedure = self.program.add_procedure(Procedure { name, span: subprogram.span, ..Procedure::default() });
        self.subprograms.insert(id, procedure);
        self.waiting.push_back(id);
        if subprogram.unsupported.is_some() {
            return procedure;
        }
        for &formal in &subprogram.formals {
            let mode = match self.model[formal].kind {
                ObjectKind::Parameter(model::Mode::Out) => Mode::Out,
                ObjectKind::Parameter(model::Mode::InOut) => Mode::InOut,
                _ => Mode::In,
            };
            self.declare_object(formal, (procedure, Role::Parameter));
            let view = self.object(formal);
            let bounds = view.bounds.iter().filter(|_| self.is_unconstrained(self.model[formal].subtype));
            let bounds = bounds.flat_map(|(first, last)| [first, last]).flat_map(VariableId::all_in);
            let mut parameters: Vec<_> = bounds.map(|variable| Parameter { variable, mode: Mode::In }).collect();
            parameters.extend(view.place.map(|place| Parameter { variable: place.variable, mode }));
            self.program[procedure].parameters.extend(parameters);
        }
        if let Some(subtype) = subprogram.result {
            self.program[procedure].kind = ProcedureKind::Function;
            self.program[procedure].result = Some(self.result(subprogram, subtype, procedure));
        }
        procedure
    }

    fn result(&mut self, function: &Subprogram, subtype: SubtypeId, owner: ProcedureId) -> VariableId {
        let indexes =
            self.array_type(subtype).filter(|_| self.is_unconstrained(subtype)).map_or(&[][..], |array| &array.indexes);
        let mut sort = self.sort(subtype);
        if !indexes.is_empty() {
            let bounds = indexes.iter().flat_map(|&index| [self.bound_sort(index), self.bound_sort(index)]);
            sort = Sort::tuple([sort].into_iter().chain(bounds));
        }
        let result =
            self.program.add_variable(&format!("{}'Result", function.name), sort, function.span, owner, Role::Local);
        let value = self.unpack(result, subtype);
        self.describe(result, subtype, &value);
        if !indexes.is_empty() {
            let fits = terms::all(
                value.bounds.iter().zip(indexes).map(|(bounds, &index)| terms::compatible(bounds, &self.bounds(index))),
            );
            let elements = self.program[result].constraint.take();
            let [once_set, always] =
                elements.map_or([fits.clone(), fits.clone()], |own| [own.once_set.and(&fits), own.always.and(&fits)]);
            self.program[result].constraint = Some(Constraint { once_set, always });
        }
        result
    }

    pub(super) fn subprogram(&mut self, id: SubprogramId) {
        let (subprogram, procedure) = (&self.model[id], self.subprograms[&id]);
        self.enter(procedure);
        self.frame.subprogram = Some(id);
        if subprogram.unsupported.is_none() {
            self.contract(subprogram);
        }
        let assumed =
            |reason: &str, mentions| Body::Assumed { reason: format!("{} {reason}", subprogram.name), mentions };
        self.program[procedure].body = match &subprogram.body {
            model::Body::Missing => assumed("has no body among the files", self.state_of_package(subprogram)),
            model::Body::Imported => assumed("is imported", Mentions::default()),
            model::Body::Off { mentions, .. } => assumed("has a body with SPARK_Mode off", self.mentions(mentions)),
            model::Body::Unsupported { mentions, .. } => Body::Opaque { mentions: self.mentions(mentions) },
            model::Body::Analyzed(definition) => self.definition(subprogram, definition),
        };
        if let Some((construct, reason)) = self.frame.gap.take() {
            let (span, subject) = (subprogram.declaration, self.program[procedure].name.clone());
            self.program.gaps.push(Gap { span, subject, reason: reason.to_owned(), construct, calls: Vec::new() });
        }
        self.program[procedure].contract.prologue = std::mem::take(&mut self.frame.prologue);
        if subprogram.unsupported.is_none() {
            self.classify(subprogram);
            self.check_unseen_calls(id);
        }
    }

    fn contract(&mut self, subprogram: &Subprogram) {
        let declared = &subprogram.contract;
        let precondition = self.condition(&declared.preconditions, None);
        let variant = declared.variant.as_ref().map(|variant| self.measures(variant)).unwrap_or_default();
        let globals = declared.global.as_ref().map(|global| self.declared_globals(global));
        if let Some(condition) = declared.always_terminates.and_then(|termination| termination.condition) {
            let (steps, _) = self.collect(|this| this.in_assertion(|this| this.value(condition)));
            self.frame.prologue.extend(steps);
        }
        let postcondition = self.guarantees(declared, Property::Postcondition);
        let contract = &mut self.program[self.frame.procedure].contract;
        (contract.precondition, contract.variant, contract.globals) = (precondition, variant, globals);
        contract.postcondition = postcondition;
    }

    fn definition(&mut self, subprogram: &Subprogram, definition: &'a Definition) -> Body {
        self.frame.in_guarantee = true;
        let mut refined = self.condition(&definition.refined_posts, Some(Property::RefinedPostcondition));
        self.frame.in_guarantee = false;
        refined.extend(self.guarantees(&definition.contract, Property::Assertion));
        self.program[self.frame.procedure].contract.refined_postcondition = refined;

        let first_site = self.program.sites.len();
        // Callers do not see a precondition on a completion, so it is an assertion.
        let condition = self.condition(&definition.contract.preconditions, Some(Property::Assertion));
        if !condition.is_empty() {
            self.emit(definition.span, StatementKind::Assert(condition));
        }
        self.block(&definition.block);
        if subprogram.no_return {
            self.check(subprogram.span, Property::NoReturn, Term::bool(false));
            // An exception leaves the body too, and passes by the postconditions.
            let contract = &mut self.program[self.frame.procedure].contract;
            (contract.postcondition, contract.refined_postcondition) = (Vec::new(), Vec::new());
            if !self.frame.raises {
                let test = Computation { steps: Block::new(), value: Term::bool(false) };
                self.program[self.frame.procedure].contract.postcondition.push(Clause {
                    span: subprogram.span,
                    site: None,
                    test,
                });
            }
        }
        let kind = StatementKind::Block(self.frame.exit, std::mem::take(&mut self.frame.block));
        self.finish_body(definition.span, first_site, vec![Statement { span: subprogram.span, kind }])
    }

    /// The code, unless it holds a construct that turned out not to be supported.
    pub(super) fn finish_body(&mut self, span: Span, first_site: usize, code: Block) -> Body {
        let Some((construct, reason)) = self.frame.gap.take() else { return Body::Code(code) };
        let procedure = self.frame.procedure;
        self.program.sites[first_site..]
            .iter_mut()
            .filter(|site| site.owner == procedure)
            .for_each(|site| site.owner = self.nobody);
        let mut summary = Summary::default();
        visit::block(&code, &mut |event| summary.note(event));
        let procedures: Vec<_> = summary.calls.iter().map(|call| call.callee).collect();
        let subject = self.program[procedure].name.clone();
        self.program.gaps.push(Gap { span, subject, reason: reason.to_owned(), construct, calls: procedures.clone() });
        let variables = summary.effects.reads.union(&summary.effects.writes).copied().collect();
        Body::Opaque { mentions: Mentions { variables, procedures } }
    }

    /// Says how the subprogram is verified, and what its callers may know.
    fn classify(&mut self, subprogram: &Subprogram) {
        let definition =
            if let model::Body::Analyzed(definition) = &subprogram.body { Some(&**definition) } else { None };
        let stated = subprogram.contract.always_terminates;
        // Calls do not check a condition on termination. A body must end without it, and a contract alone is not enough.
        let condition = stated.and_then(|stated| stated.condition);
        let denied = condition.is_some_and(|condition| self.model[condition].value.is_some() || definition.is_none());
        let place = definition.map_or(subprogram.declaration, |definition| definition.span);
        let verified =
            [subprogram.declaration, place].iter().any(|&span| self.model.is_verified(subprogram.unit, span));
        let regions = if subprogram.is_library_unit { Vec::new() } else { self.regions(subprogram.scope) };
        let vouched = self.is_vouched_for(subprogram, place);
        let procedure = &mut self.program[self.frame.procedure];
        (procedure.verified, procedure.regions, procedure.assumed_to_terminate) = (verified, regions, vouched);
        procedure.ghost = subprogram.is_ghost;
        procedure.may_diverge = denied || ((subprogram.no_return || subprogram.might_not_return) && stated.is_none());
        // Proofs rely on ghost code, which a build may leave out.
        procedure.must_terminate = subprogram.result.is_some() || subprogram.is_ghost || (stated.is_some() && !denied);
        if verified {
            self.warn_of_guessed_effects(subprogram);
        }
        let procedure = &mut self.program[self.frame.procedure];
        let Some(definition) = definition else { return };
        procedure.transparent = definition.expression.is_some();
        procedure.contextual = is_contextual(subprogram, definition);
        if let Scope::Package(package) = subprogram.scope
            && subprogram.part != Part::Body
            && definition.part == Part::Body
            && !subprogram.is_library_unit
        {
            procedure.refined_in = Some(Region(package.0));
        }
    }

    pub(super) fn warn_of_guessed_effects(&mut self, subprogram: &Subprogram) {
        let unseen = matches!(subprogram.body, model::Body::Missing | model::Body::Imported);
        if unseen && subprogram.contract.global.is_none() {
            let in_package = matches!((&subprogram.body, subprogram.scope), (model::Body::Missing, Scope::Package(_)));
            let used = if in_package { "only the state of its package" } else { "no global data" };
            let message =
                format!("{} has no body and no Global contract, so it is assumed to use {used}", subprogram.name);
            self.warnings.push(Diagnostic::warning(subprogram.span, message));
        }
    }

    /// Whether a justification speaks of the termination of this subprogram, rather than of one nested in it.
    fn is_vouched_for(&self, subprogram: &Subprogram, body: Span) -> bool {
        let is_nested = |covers: Span| {
            self.model.subprograms.iter().any(|other| match &other.body {
                model::Body::Analyzed(inner) => {
                    inner.span != body
                        && body.contains(inner.span)
                        && (inner.span.contains(covers) || covers.contains(other.span))
                }
                _ => false,
            })
        };
        let justifications = self.model.justifications.iter();
        justifications
            .filter(|justification| justification.pattern.to_lowercase().contains("terminat"))
            .flat_map(|justification| &justification.covers)
            .any(|&covers| covers.contains(subprogram.span) || (body.contains(covers) && !is_nested(covers)))
    }

    /// The packages whose bodies something in this scope may rely on: all that enclose it, within its library unit.
    pub(super) fn regions(&self, scope: Scope) -> Vec<Region> {
        let outer = |scope: &Scope| match *scope {
            Scope::Subprogram(id) if !self.model[id].is_library_unit => Some(self.model[id].scope),
            Scope::Package(id) if !self.model[id].is_library_unit => Some(self.model[id].scope),
            _ => None,
        };
        let region = |scope| if let Scope::Package(id) = scope { Some(Region(id.0)) } else { None };
        std::iter::successors(Some(scope), outer).filter_map(region).collect()
    }
}

/// Whether a subprogram is local and has no contract, so that its calls say all there is to know of it.
fn is_contextual(subprogram: &Subprogram, definition: &Definition) -> bool {
    let is_bare = |contract: &model::Contract| {
        contract.preconditions.is_empty()
            && contract.postconditions.is_empty()
            && contract.cases.is_none()
            && contract.variant.is_none()
            && contract.depends.is_none()
            && contract.global.as_ref().is_none_or(|global| global.source == GlobalSource::Pure)
            && contract.always_terminates.is_none_or(|stated| !subprogram.declaration.contains(stated.span))
    };
    // What it declares is verified once, and so for any context.
    let is_program_unit =
        |declaration: &Declaration| matches!(declaration, Declaration::Subprogram(_) | Declaration::Package(_));
    subprogram.part == Part::Body
        && !subprogram.is_library_unit
        && !subprogram.no_return
        && definition.expression.is_none()
        && !definition.block.declarations.iter().any(is_program_unit)
        && definition.refined_posts.is_empty()
        && is_bare(&subprogram.contract)
        && is_bare(&definition.contract)
}
