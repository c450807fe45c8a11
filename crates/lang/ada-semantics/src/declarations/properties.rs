//! Aspects, and the pragmas and representation clauses that say the same.
//!
//! One that is neither understood nor listed as harmless makes its entity unsupported.

use probus_ada_syntax::ast::{self, Association, Completion, DeclarationKind, ExprKind};
use probus_base::Span;

use super::{Site, Stage};
use crate::analyzer::{Analyzer, Fail, Res, SparkMode, cause, unsupported};
use crate::model::*;
use crate::scopes::{Action, EntityId, EntityKind};

/// Aspects and pragmas that bear on neither the checks of a program nor what may be assumed of it.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "ada_05", "ada_12", "ada_2005", "ada_2012", "ada_2022", "ada_83", "ada_95", "assertion_policy", "check_policy",
    "comment", "compile_time_error", "compile_time_warning", "constant_after_elaboration", "cpu", "debug_policy",
    "detect_blocking", "elaborate", "elaborate_all", "elaborate_body", "elaboration_checks", "export",
    "extensions_allowed", "external_name", "ident", "independent", "independent_components", "inline",
    "inline_always", "inspection_point", "interrupt_priority", "license", "link_name", "linker_options",
    "linker_section", "list", "locking_policy", "loop_optimize", "machine_attribute", "no_elaboration_code_all",
    "no_body", "no_inline", "no_strict_aliasing", "no_tagged_streams", "obsolescent", "optimize", "page",
    "partition_elaboration_policy", "preelaborable_initialization", "preelaborate", "priority", "profile",
    "pure_function", "queuing_policy", "ravenscar", "refined_depends", "restriction_warnings", "restrictions",
    "reviewable", "style_checks", "suppress", "suppress_all", "suppress_debug_info", "task_dispatching_policy",
    "test_case", "unevaluated_use_of_old", "universal_aliasing", "unmodified", "unreferenced",
    "unreferenced_objects", "unsuppress", "unused", "validity_checks", "warning_as_error", "warnings",
    "initialize_scalars", "normalize_scalars", "convention_identifier", "implementation_defined", "ordered",
    "source_file_name", "source_file_name_project", "wide_character_encoding", "assume_no_invalid_values",
];

/// Pragmas that belong to the declaration before them, or to the unit whose list they open.
#[rustfmt::skip]
const ATTACHED: &[&str] = &[
    "abstract_state", "always_terminates", "async_readers", "async_writers", "contract_cases",
    "default_initial_condition", "depends", "effective_reads", "effective_writes", "exceptional_cases", "exit_cases",
    "extensions_visible", "ghost", "global", "initial_condition", "initializes", "no_caching", "part_of", "post",
    "post_class", "postcondition", "pre", "pre_class", "precondition", "program_exit", "pure", "refined_global",
    "refined_post", "refined_state", "side_effects", "spark_mode", "subprogram_variant", "volatile_function",
];

pub fn is_harmless(name: &str) -> bool {
    HARMLESS.contains(&name)
}

pub fn is_attached(name: &str) -> bool {
    ATTACHED.contains(&name)
}

#[derive(Clone, Copy)]
pub struct Property<'a> {
    /// In lower case.
    pub name: &'a str,
    pub name_span: Span,
    pub value: Value<'a>,
    pub span: Span,
    pub is_pragma: bool,
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    None,
    Expr(&'a ast::Expr),
    List(&'a [Association]),
}

impl<'a> Value<'a> {
    /// Sees through parentheses, and takes `null` as an empty list.
    pub fn of(expr: &'a ast::Expr) -> Self {
        match &expr.kind {
            ExprKind::Parenthesized(inner) => Self::of(inner),
            ExprKind::Aggregate { associations, .. } => Value::List(associations),
            ExprKind::Null => Value::List(&[]),
            _ => Value::Expr(expr),
        }
    }

    /// Each item's choices and value.
    pub fn items(self) -> Vec<(&'a [ast::Expr], &'a ast::Expr)> {
        match self {
            Value::None => Vec::new(),
            Value::Expr(expr) => vec![(&[], expr)],
            Value::List(list) => list.iter().map(|item| (&item.choices[..], &item.value)).collect(),
        }
    }
}

impl<'a> Analyzer<'a> {
    pub(super) fn site(
        &self,
        declaration: &'a ast::Declaration,
        rest: &'a [ast::Declaration],
        stage: Stage,
    ) -> Site<'a> {
        let aspect = |aspect: &'a ast::Aspect| Property {
            name: if aspect.is_class { "class" } else { self.property_name(aspect.name) },
            name_span: aspect.name.span,
            value: aspect.value.as_ref().map_or(Value::None, Value::of),
            span: aspect.span,
            is_pragma: false,
        };
        let mut properties: Vec<Property> = declaration.aspects.iter().map(aspect).collect();
        properties.extend(match &declaration.kind {
            DeclarationKind::Subprogram(_, Completion::Body(block)) | DeclarationKind::PackageBody(_, Some(block)) => {
                self.attached(&block.declarations)
            }
            DeclarationKind::Package(package) => self.attached(&package.visible),
            _ => Vec::new(),
        });
        let following = self.attached(rest);
        let span = following.last().map_or(declaration.span, |last| declaration.span.to(last.span));
        properties.extend(following);
        Site { declaration, properties, span, stage }
    }

    /// The properties among the pragmas that open a list.
    pub(super) fn attached(&self, list: &'a [ast::Declaration]) -> Vec<Property<'a>> {
        let pragmas = list.iter().map_while(|item| match &item.kind {
            DeclarationKind::Pragma(pragma) => Some(pragma),
            _ => None,
        });
        pragmas.filter(|pragma| is_attached(self.word(pragma.name))).map(|pragma| self.as_property(pragma)).collect()
    }

    fn property_name(&self, name: ast::Ident) -> &'a str {
        match self.word(name) {
            "precondition" => "pre",
            "postcondition" => "post",
            name => name,
        }
    }

    pub fn as_property(&self, pragma: &'a ast::Pragma) -> Property<'a> {
        let name = self.property_name(pragma.name);
        let value = match &pragma.arguments[..] {
            [] => Value::None,
            [first, ..] if matches!(name, "pre" | "post") => Value::of(&first.value),
            [only] if only.is_positional() => Value::of(&only.value),
            list => Value::List(list),
        };
        Property { name, name_span: pragma.name.span, value, span: pragma.span, is_pragma: true }
    }

    pub fn unsupported_property(&self, property: &Property) -> Fail {
        let kind = if property.is_pragma { "pragma" } else { "aspect" };
        let class = if property.name == "class" { "'Class" } else { "" };
        unsupported(property.span, format!("the {kind} `{}{class}`", self.text(property.name_span)))
    }

    /// The word that is a property's value, in lower case.
    pub(super) fn value_word(&self, property: &Property) -> Option<&'a str> {
        match property.value {
            Value::Expr(value) => self.identifier(value),
            _ => None,
        }
    }

    /// Whether a property is there, with any value but `False`.
    pub(super) fn is_set(&self, properties: &[Property], name: &str) -> bool {
        properties.iter().any(|property| property.name == name && self.value_word(property) != Some("false"))
    }

    pub fn take_mode(&mut self, properties: &[Property]) {
        if let Some(property) = properties.iter().find(|property| property.name == "spark_mode") {
            self.cx.mode = match self.value_word(property) {
                Some("off") => SparkMode::Off,
                Some("auto") => SparkMode::Unstated,
                _ => SparkMode::On,
            };
        }
    }

    pub(super) fn property_expr(&self, property: &Property<'a>) -> Res<&'a ast::Expr> {
        match property.value {
            Value::Expr(value) => Ok(value),
            _ => Err(unsupported(property.span, format!("this form of `{}`", self.text(property.name_span)))),
        }
    }

    fn flag(&mut self, property: &Property<'a>) -> Res<bool> {
        if matches!(property.value, Value::None) {
            return Ok(true);
        }
        let value = self.expression(self.property_expr(property)?, self.model.standard.boolean)?;
        Ok(!self.static_value(value)?.is_zero())
    }

    /// Applies a property that is not part of a contract.
    pub(super) fn property(&mut self, entity: EntityId, property: &Property<'a>) -> Res<()> {
        let kind = self.entities[entity].kind.clone();
        let subprogram = match self.callable(entity).map(|callable| callable.action) {
            Some(Action::Subprogram(id)) => Some(id),
            _ => None,
        };
        match (property.name, &kind, subprogram) {
            ("ghost", ..) | ("spark_mode" | "pure", _, Some(_)) => {}
            (name, ..) if is_harmless(name) => {}
            ("annotate", ..) => self.annotation(property, self.cx.enclosing)?,
            ("import" | "no_return" | "volatile" | "atomic", ..) if !self.flag(property)? => {}
            ("import", &EntityKind::Object(id), _) => self.import_object(id),
            ("import", _, Some(id)) => self.model[id].body = Body::Imported,
            ("import", EntityKind::Exception | EntityKind::Callable(_), _) => {}
            ("no_return", _, Some(id)) => self.model[id].no_return = true,
            ("convention", _, Some(_)) if self.value_word(property) == Some("intrinsic") => self.intrinsic(entity)?,
            ("convention", EntityKind::Object(_) | EntityKind::Callable(_), _) => {}
            ("part_of", &EntityKind::Object(id), _) => {
                self.part_of(StateName::Object(id), self.property_expr(property)?)?
            }
            ("default_value" | "default_component_value", &EntityKind::Subtype(subtype), _) => {
                self.default_value(self.ty(subtype), property)?;
            }
            ("address", ..) => {
                self.poison_overlaid(self.property_expr(property)?);
                return Err(unsupported(property.span, "an object or subprogram at a given address"));
            }
            _ if !self.is_alias(entity) && self.layout_property(&kind, property) => {}
            _ => return Err(self.unsupported_property(property)),
        }
        Ok(())
    }

    /// Whether the entity is another name for a subtype that was declared elsewhere.
    fn is_alias(&self, entity: EntityId) -> bool {
        let entity = &self.entities[entity];
        let EntityKind::Subtype(subtype) = entity.kind else { return false };
        self.model[subtype].scope != entity.scope
            || !self.model[subtype].name.eq_ignore_ascii_case(self.text(entity.name.span))
    }

    /// Writing an overlay changes the object under it, so that cannot be analysed either.
    fn poison_overlaid(&mut self, address: &ast::Expr) {
        let cause = cause(address.span, "an overlay");
        let mut work = vec![address];
        while let Some(expr) = work.pop() {
            let errors = self.errors.len();
            let found = self.peek(expr).ok().flatten().unwrap_or_default();
            self.errors.truncate(errors);
            for entity in found {
                if let EntityKind::Object(id) = self.entities[entity].kind
                    && let Some(root) = self.whole_object(id).filter(|&root| self.model[root].value.is_none())
                {
                    self.poison(self.object_nodes[root.0 as usize], &cause);
                }
            }
            match &expr.kind {
                ExprKind::Attribute(inner, _)
                | ExprKind::Selected(inner, _)
                | ExprKind::Parenthesized(inner)
                | ExprKind::Qualified(_, inner) => work.push(inner),
                ExprKind::Apply(prefix, arguments) => {
                    work.extend(arguments.iter().map(|argument| &argument.value).chain([&**prefix]));
                }
                ExprKind::Binary(_, left, right) => work.extend([&**left, &**right]),
                _ => {}
            }
        }
    }

    /// Applies something that stands apart from its entity's declaration, and is unsupported along with it.
    pub(super) fn amend(&mut self, entity: EntityId, span: Span, apply: impl FnOnce(&mut Self) -> Res<()>) -> Res<()> {
        let node = self.entities[entity].node;
        let result = self.nested(|this| {
            (this.cx.node, this.cx.is_ghost) = (node, true);
            this.full(apply)
        });
        if result.is_err() && self.cx.body != Some(node) {
            let own = self.new_node(span, None, Subject::Other);
            self.nodes[own].is_silent |= self.nodes[node].is_silent;
            self.link(node, own);
        }
        self.contain(node, result)
    }

    /// A representation clause. That of a record has no value.
    pub(super) fn representation(
        &mut self,
        site: &Site,
        target: &'a ast::Expr,
        value: Option<&'a ast::Expr>,
    ) -> Res<()> {
        let (name, attribute) = match &target.kind {
            ExprKind::Attribute(prefix, attribute) => (&**prefix, Some(*attribute)),
            _ => (target, None),
        };
        let Some(&entity) = self.local_entities(name).first() else {
            let fail = unsupported(site.span, "this representation clause");
            let node = self.elaborated_node(site.span, None, Subject::Other);
            return self.contain(node, Err(fail));
        };
        self.amend(entity, site.span, |this| match (attribute, value, this.entities[entity].kind.clone()) {
            (Some(attribute), Some(value), _) => {
                let (name, name_span, span) = (this.word(attribute), attribute.span, site.span);
                this.property(entity, &Property { name, name_span, value: Value::of(value), span, is_pragma: false })
            }
            (None, Some(codes), EntityKind::Subtype(subtype)) => this.enumeration_codes(this.ty(subtype), codes),
            (None, None, EntityKind::Subtype(subtype)) => {
                let ty = this.ty(subtype);
                this.types[ty].has_custom_layout = true;
                Ok(())
            }
            _ => Err(this.error(target.span, "expected a type")),
        })
    }

    /// What the argument of a pragma or clause names, among the declarations that it may apply to.
    pub(super) fn local_entities(&self, name: &ast::Expr) -> Vec<EntityId> {
        let (ExprKind::Name(symbol) | ExprKind::String(_, Some(symbol))) = name.kind else { return Vec::new() };
        let here = self.declared_here(symbol);
        // A pragma inside a subprogram may name it.
        let is_enclosing = |&entity: &EntityId| match (self.callable(entity), self.cx.scope) {
            (Some(callable), Scope::Subprogram(id)) => callable.action == Action::Subprogram(id),
            _ => false,
        };
        if here.is_empty() { self.lookup(symbol).into_iter().filter(is_enclosing).collect() } else { here.into_vec() }
    }
}
