//! The contracts of subprograms (RM 6.1.1, SPARK RM 6.1).

use probus_ada_syntax::ast::{self, ExprKind, Operator};
use probus_base::Span;

use super::properties::{Property, Value};
use crate::analyzer::{Analyzer, Context, Res, unsupported};
use crate::model::*;
use crate::scopes::{EntityId, EntityKind};

/// A contract may name what is declared later in its list (RM 13.1.1), so it waits.
pub struct PendingContract<'a> {
    subprogram: SubprogramId,
    context: Context,
    properties: Vec<Property<'a>>,
    is_tried: bool,
}

pub fn is_contract(name: &str) -> bool {
    matches!(
        name,
        "pre" | "post" | "contract_cases" | "subprogram_variant" | "always_terminates" | "global" | "depends"
    )
}

pub fn is_refinement(name: &str) -> bool {
    matches!(name, "refined_post" | "refined_global")
}

impl<'a> Analyzer<'a> {
    pub(super) fn defer_contract(&mut self, subprogram: SubprogramId, properties: Vec<Property<'a>>) {
        self.pending.push(PendingContract { subprogram, context: self.cx.clone(), properties, is_tried: false });
    }

    /// Resolves the waiting contracts. GNAT does so at the next body, before later declarations can hide a name.
    /// One that fails there gets another try at the end of the list.
    pub(super) fn resolve_contracts(&mut self, is_final: bool) {
        let tried = if is_final { 0 } else { self.pending.partition_point(|pending| pending.is_tried) };
        for mut pending in self.pending.split_off(tried) {
            let (id, errors) = (pending.subprogram, self.errors.len());
            let result = self.nested(|this| {
                this.cx = pending.context.clone();
                this.open(this.subprograms[id].space, Part::Visible);
                this.declared_contract(id, &pending.properties)
            });
            if is_final {
                // The node is a declaration, so nothing propagates.
                let _ = self.contain(self.subprograms[id].node, result);
            } else if result.is_err() {
                self.errors.truncate(errors);
                pending.is_tried = true;
                self.pending.push(pending);
            }
        }
    }

    fn declared_contract(&mut self, id: SubprogramId, properties: &[Property<'a>]) -> Res<()> {
        let (mut contract, _) = self.contract(id, properties)?;
        contract.always_terminates = contract.always_terminates.or(self.cx.terminates);
        if self.cx.is_pure && contract.global.is_none() {
            contract.global = Some(Global { span: self.model[id].span, source: GlobalSource::Pure, items: Vec::new() });
        }
        self.model[id].contract = contract;
        Ok(())
    }

    /// The contract among some properties, and the refined postconditions. The formals are visible.
    pub(super) fn contract(&mut self, id: SubprogramId, properties: &[Property<'a>]) -> Res<(Contract, Vec<ExprId>)> {
        self.nested(|this| {
            this.cx.is_ghost = true;
            this.cx.scope = Scope::Subprogram(id);
            (this.cx.first_loop, this.cx.postcondition_of) = (this.loops.len(), None);
            let (mut contract, mut refined) = (Contract::default(), Vec::new());
            for property in properties {
                match property.name {
                    "pre" => contract.preconditions.push(this.condition(this.property_expr(property)?)?),
                    "post" => contract.postconditions.push(this.postcondition(id, this.property_expr(property)?)?),
                    "refined_post" => refined.push(this.postcondition(id, this.property_expr(property)?)?),
                    "contract_cases" => contract.cases = Some(this.contract_cases(id, property)?),
                    "subprogram_variant" => contract.variant = Some(this.variant(property)?),
                    "always_terminates" => contract.always_terminates = Some(this.termination(property)?),
                    "global" | "refined_global" => contract.global = Some(this.full(|this| this.global(property))?),
                    "depends" => contract.depends = Some(property.span),
                    _ => {}
                }
            }
            if let Some(depends) = properties.iter().find(|property| property.name == "depends")
                && contract.global.is_none()
            {
                contract.global = Some(this.full(|this| this.global_from_depends(id, depends))?);
            }
            Ok((contract, refined))
        })
    }

    fn postcondition(&mut self, id: SubprogramId, condition: &'a ast::Expr) -> Res<ExprId> {
        self.nested(|this| {
            this.cx.postcondition_of = Some(id);
            this.cx.earlier_objects = this.model.objects.len();
            this.condition(condition)
        })
    }

    fn contract_cases(&mut self, id: SubprogramId, property: &Property<'a>) -> Res<ContractCases> {
        let items = property.value.items();
        let mut cases = Vec::new();
        for (index, &(choices, consequence)) in items.iter().enumerate() {
            let guard = match choices {
                [ast::Expr { kind: ExprKind::Others, .. }] if index + 1 == items.len() => None,
                _ if matches!(consequence.kind, ExprKind::Aggregate { .. }) => {
                    return Err(unsupported(property.span, "an assertion level"));
                }
                [guard] => Some(self.condition(guard)?),
                _ => return Err(self.illegal(consequence.span, "a contract case has the form `Guard => Consequence`")),
            };
            let span = choices[0].span.to(consequence.span);
            cases.push(ContractCase { span, guard, consequence: self.postcondition(id, consequence)? });
        }
        Ok(ContractCases { span: property.span, cases })
    }

    pub(super) fn variant(&mut self, property: &Property<'a>) -> Res<Variant> {
        let mut measures = Vec::new();
        for (choices, measure) in property.value.items() {
            let direction = match choices.first().and_then(|choice| self.identifier(choice)) {
                Some("increases") => Direction::Increases,
                Some("decreases") => Direction::Decreases,
                Some(_) => {
                    return Err(unsupported(choices[0].span, format!("the variant {}", self.quote(choices[0].span))));
                }
                None => return Err(self.illegal(measure.span, "expected `Increases =>` or `Decreases =>` before this")),
            };
            measures.push((direction, self.full(|this| this.discrete_expression(measure))?));
        }
        Ok(Variant { span: property.span, measures })
    }

    pub(super) fn termination(&mut self, property: &Property<'a>) -> Res<Termination> {
        let condition = match property.value {
            Value::None => None,
            _ => Some(self.condition(self.property_expr(property)?)?),
        };
        let condition = condition.filter(|&condition| self.model[condition].value != Some(1.into()));
        Ok(Termination { span: property.span, condition })
    }

    fn global(&mut self, property: &Property<'a>) -> Res<Global> {
        let mut items = Vec::new();
        for (choices, names) in property.value.items() {
            let mode = match choices.first().map(|choice| self.identifier(choice)) {
                None | Some(Some("input")) => GlobalMode::Input,
                Some(Some("output")) => GlobalMode::Output,
                Some(Some("in_out")) => GlobalMode::InOut,
                Some(Some("proof_in")) => GlobalMode::ProofIn,
                _ => return Err(self.illegal(choices[0].span, "expected `Input`, `Output`, `In_Out` or `Proof_In`")),
            };
            for (_, name) in Value::of(names).items() {
                items.push(GlobalItem { span: name.span, name: self.used_state(name)?, mode });
            }
        }
        Ok(Global { span: property.span, source: GlobalSource::Global, items })
    }

    fn global_from_depends(&mut self, id: SubprogramId, property: &Property<'a>) -> Res<Global> {
        let mut items: Vec<GlobalItem> = Vec::new();
        for (outputs, inputs) in property.value.items() {
            let (inputs, output_mode) = match &inputs.kind {
                ExprKind::Unary(Operator::Plus, inputs) => (&**inputs, GlobalMode::InOut),
                _ => (inputs, GlobalMode::Output),
            };
            for (names, mode) in outputs.iter().map(|names| (names, output_mode)).chain([(inputs, GlobalMode::Input)]) {
                for (_, written) in Value::of(names).items() {
                    if matches!(written.kind, ExprKind::Attribute(..)) {
                        continue;
                    }
                    let name = self.used_state(written)?;
                    match items.iter_mut().find(|item| item.name == name) {
                        Some(item) if item.mode != mode => item.mode = GlobalMode::InOut,
                        Some(_) => {}
                        None => items.push(GlobalItem { span: written.span, name, mode }),
                    }
                }
            }
        }
        items
            .retain(|item| !matches!(item.name, StateName::Object(object) if self.model[id].formals.contains(&object)));
        Ok(Global { span: property.span, source: GlobalSource::Depends, items })
    }

    fn used_state(&mut self, name: &ast::Expr) -> Res<StateName> {
        if let Some(entity) = self.state_entity(name)? {
            self.uses(self.entities[entity].node, name.span)?;
        }
        self.state_name(name)
    }

    /// A function may overload an abstract state, and then hides it from other names.
    pub(super) fn state_entity(&mut self, name: &ast::Expr) -> Res<Option<EntityId>> {
        let Some(first) = self.peek(name)?.and_then(|found| found.first().map(|&entity| &self.entities[entity])) else {
            return Ok(None);
        };
        Ok(self.declared_in(first.space, first.name.symbol).find(|&entity| self.callable(entity).is_none()))
    }

    /// The object or abstract state that a name denotes, be it supported or not.
    pub(super) fn state_name(&mut self, name: &ast::Expr) -> Res<StateName> {
        let state = self.state_entity(name)?.and_then(|entity| match self.entities[entity].kind {
            EntityKind::Object(id) => self.whole_object(id).map(StateName::Object),
            EntityKind::State(id) => Some(StateName::State(id)),
            _ => None,
        });
        state.ok_or_else(|| self.not_state(name.span))
    }

    fn not_state(&self, span: Span) -> crate::analyzer::Fail {
        unsupported(span, format!("{} in a list of objects and states", self.quote(span)))
    }
}
