//! Pragmas that stand on their own: assertions, justifications, and those that name an entity.

use probus_ada_syntax::ast;
use probus_base::{FileId, Span};

use super::properties::{Property, Value, is_attached, is_harmless};
use crate::analyzer::{Analyzer, Fail, Res, unsupported};
use crate::model::*;
use crate::scopes::Origin;
use crate::support::NodeId;

impl<'a> Analyzer<'a> {
    fn note_dialect(&mut self, pragma: &Property, file: FileId) {
        match pragma.name {
            "ada_2022" => self.model.ada_2022_files.push(file),
            "unevaluated_use_of_old" => self.model.allows_unevaluated_old = true,
            _ => {}
        }
    }

    pub fn configuration_pragma(&mut self, pragma: &'a ast::Pragma, unit: &ast::Unit) {
        let property = self.as_property(pragma);
        match property.name {
            "spark_mode" => self.take_mode(&[property]),
            "short_circuit_and_or" => self.cx.short_circuits = true,
            name if is_harmless(name) => self.note_dialect(&property, unit.item.span.file),
            _ => {
                if let Fail::Unsupported(cause) = self.unsupported_property(&property) {
                    self.cx.ambient.get_or_insert(cause);
                }
            }
        }
    }

    /// `previous` is what a justification here would cover, and `previous_node` is the last declaration's node.
    pub(super) fn declarative_pragma(
        &mut self,
        pragma: &'a ast::Pragma,
        previous: &mut [Option<Span>; 2],
        previous_node: Option<NodeId>,
    ) -> Res<()> {
        let property = self.as_property(pragma);
        if is_attached(property.name) {
            return Ok(());
        }
        let covered = *previous;
        if property.name != "annotate" {
            *previous = [Some(pragma.span), None];
        }
        let argument = |index: usize| pragma.arguments.get(index).map(|argument| &argument.value);
        let fail = match property.name {
            name if is_harmless(name) => {
                self.note_dialect(&property, pragma.span.file);
                return Ok(());
            }
            "assert" | "check" | "assume" | "assert_and_cut" => return self.declarative_assertion(pragma),
            "loop_invariant" if self.cx.is_loop_level && !self.evaluation.is_active() => {
                return self.declarative_assertion(pragma);
            }
            "annotate" => match self.nested(|this| this.full(|this| this.annotation(&property, covered))) {
                Ok(()) => return Ok(()),
                Err(fail) => fail,
            },
            "provide_shift_operators" => match argument(0).map(|name| self.full(|this| this.provide_shifts(name))) {
                Some(Ok(())) => return Ok(()),
                _ => self.unsupported_property(&property),
            },
            "import" | "interface" | "convention" => {
                let convention =
                    Property { name: "convention", value: argument(0).map_or(Value::None, Value::of), ..property };
                let import = Property { name: "import", value: Value::None, ..property };
                let both = [import, convention];
                if self.name_entities(argument(1), &both[usize::from(property.name == "convention")..])? {
                    return Ok(());
                }
                self.unsupported_property(&property)
            }
            "no_return" | "pack" => {
                for argument in &pragma.arguments {
                    self.name_entities(Some(&argument.value), &[Property { value: Value::None, ..property }])?;
                }
                return Ok(());
            }
            _ => self.unsupported_property(&property),
        };
        let Fail::Unsupported(cause) = fail else { return Ok(()) };
        let named: Vec<_> = pragma.arguments.iter().flat_map(|argument| self.local_entities(&argument.value)).collect();
        if named.is_empty() {
            if let Some(node) = previous_node {
                self.poison(node, &cause);
            }
            return self.poison_rest(pragma.span, Fail::Unsupported(cause));
        }
        named
            .into_iter()
            .try_for_each(|entity| self.amend(entity, pragma.span, |_| Err(Fail::Unsupported(cause.clone()))))
    }

    /// Applies properties to all that a name denotes here. False if that is nothing.
    fn name_entities(&mut self, name: Option<&ast::Expr>, properties: &[Property<'a>]) -> Res<bool> {
        let entities = name.map(|name| self.local_entities(name)).unwrap_or_default();
        for &entity in &entities {
            if self.callable(entity).is_none_or(|callable| callable.origin == Origin::Declared) {
                let apply =
                    |this: &mut Self| properties.iter().try_for_each(|property| this.property(entity, property));
                self.amend(entity, properties[0].span, apply)?;
            }
        }
        Ok(!entities.is_empty())
    }

    fn declarative_assertion(&mut self, pragma: &'a ast::Pragma) -> Res<()> {
        let is_inner = self.evaluation.is_active();
        let node = if is_inner { self.cx.node } else { self.elaborated_node(pragma.span, None, Subject::Other) };
        let result = self.nested(|this| {
            this.cx.node = node;
            let assertion = this.assertion(pragma)?;
            this.emit(Declaration::Assertion(assertion));
            Ok(())
        });
        if is_inner { result } else { self.contain(node, result) }
    }

    fn assertion(&mut self, pragma: &'a ast::Pragma) -> Res<Assertion> {
        let (kind, skipped) = match self.word(pragma.name) {
            "check" => (AssertionKind::Assert, 1),
            "assume" => (AssertionKind::Assume, 0),
            "assert_and_cut" => (AssertionKind::AssertAndCut, 0),
            "loop_invariant" => (AssertionKind::LoopInvariant, 0),
            _ => (AssertionKind::Assert, 0),
        };
        let arguments = pragma.arguments.get(skipped..).unwrap_or_default();
        let names = arguments.iter().map(|argument| argument.name().map(|name| self.word(name)));
        if names.zip(["check", "message"]).any(|(name, expected)| name.is_some_and(|name| name != expected)) {
            return Err(unsupported(pragma.span, "an assertion level"));
        }
        let ([condition] | [condition, _]) = arguments else {
            return Err(self.illegal(pragma.span, "expected a condition, and at most a message after it"));
        };
        self.nested(|this| {
            (this.cx.is_ghost, this.cx.is_assertion) = (true, true);
            let condition = this.condition(&condition.value)?;
            let string = this.model.standard.string;
            let message = arguments.get(1).map(|message| this.full(|this| this.expression(&message.value, string)));
            Ok(Assertion { span: pragma.span, kind, condition, message: message.transpose()? })
        })
    }

    pub fn statement_pragma(
        &mut self,
        pragma: &'a ast::Pragma,
        covered: [Option<Span>; 2],
    ) -> Res<Option<StatementKind>> {
        let property = self.as_property(pragma);
        if matches!(property.name, "loop_invariant" | "loop_variant") && !self.cx.is_loop_level {
            let message = format!("pragma `{}` must stand directly in a loop", self.text(pragma.name.span));
            return Err(self.illegal(pragma.span, message));
        }
        Ok(match property.name {
            "assert" | "check" | "assume" | "assert_and_cut" | "loop_invariant" => {
                Some(StatementKind::Assertion(self.assertion(pragma)?))
            }
            "loop_variant" => Some(StatementKind::LoopVariant(self.nested(|this| {
                (this.cx.is_ghost, this.cx.is_assertion) = (true, true);
                this.variant(&property)
            })?)),
            "annotate" => self.full(|this| this.annotation(&property, covered)).map(|()| None)?,
            name if is_harmless(name) || name == "spark_mode" => None,
            _ => return Err(self.unsupported_property(&property)),
        })
    }

    /// `Annotate`, as an aspect or a pragma.
    pub(super) fn annotation(&mut self, property: &Property<'a>, covered: [Option<Span>; 2]) -> Res<()> {
        let arguments: Vec<&ast::Expr> = property.value.items().into_iter().map(|(_, value)| value).collect();
        let word = |index: usize| arguments.get(index).and_then(|argument| self.identifier(argument));
        let is_intentional = match (word(0), word(1)) {
            (Some("gnatprove"), Some("intentional")) => true,
            (Some("gnatprove"), Some("false_positive")) => false,
            // These only guide GNATprove's provers.
            (Some("gnatprove"), Some("inline_for_proof" | "automatic_instantiation")) => {
                return Ok(());
            }
            (Some("gnatprove"), Some("might_not_return")) => {
                let named = arguments.get(2).map(|name| self.local_entities(name)).unwrap_or_default();
                let nodes = named.into_iter().map(|entity| self.entities[entity].node);
                for node in nodes.chain(arguments.get(2).is_none().then_some(self.cx.node)) {
                    if let Subject::Declaration(id) = self.nodes[node].subject {
                        self.model[id].might_not_return = true;
                    }
                }
                return Ok(());
            }
            (Some("gnatprove"), _) => {
                let name = arguments.get(1).map_or(property.span, |argument| argument.span);
                return Err(unsupported(property.span, format!("the annotation {}", self.quote(name))));
            }
            _ => return Ok(()),
        };
        let [_, _, pattern, reason, ..] = arguments[..] else {
            return Err(self.illegal(property.span, "a justification needs a pattern and a reason"));
        };
        let (pattern, reason) = (self.justification_text(pattern)?, self.justification_text(reason)?);
        let covers = covered.into_iter().flatten().collect();
        if self.model.justifications.last().is_none_or(|last| last.span != property.span) {
            self.model.justifications.push(Justification {
                span: property.span,
                is_intentional,
                pattern,
                reason,
                covers,
            });
        }
        Ok(())
    }

    /// The text is for people, so it may hold any character.
    fn justification_text(&mut self, text: &'a ast::Expr) -> Res<String> {
        match &text.kind {
            ast::ExprKind::String(text, _) => Ok(text.clone()),
            ast::ExprKind::Binary(ast::Operator::Concatenate, left, right) => {
                Ok(self.justification_text(left)? + &self.justification_text(right)?)
            }
            _ => {
                let value = self.expression(text, self.model.standard.string)?;
                let found = self
                    .static_string(value)
                    .ok_or_else(|| unsupported(text.span, "a justification that is not static"))?;
                Ok(found.1.into_iter().filter_map(char::from_u32).collect())
            }
        }
    }
}
