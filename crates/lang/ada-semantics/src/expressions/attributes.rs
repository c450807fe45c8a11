//! Attributes (RM K.2, and GNAT's that SPARK uses).

use probus_ada_syntax::ast::{self, Association, ExprKind as Written, Ident};
use probus_base::{Int, Span};

use crate::analyzer::{Analyzer, Res, unsupported};
use crate::model::*;

impl<'a> Analyzer<'a> {
    /// Whether the parentheses after an attribute belong to it, rather than indexing or slicing its value.
    pub(super) fn takes_arguments(
        &mut self,
        prefix: &ast::Expr,
        attribute: Ident,
        arguments: &[Association],
    ) -> Res<bool> {
        Ok(match self.word(attribute) {
            "old" | "result" | "img" | "base" | "class" => false,
            "loop_entry" => matches!(arguments, [name] if self.enclosing_loop(Some(&name.value)).is_some()),
            "image" => self.as_subtype(prefix)?.is_some(),
            _ => true,
        })
    }

    pub(super) fn attribute(
        &mut self,
        span: Span,
        prefix: &'a ast::Expr,
        attribute: Ident,
        arguments: &'a [Association],
    ) -> Res<ExprId> {
        let name = self.word(attribute);
        let (subtype, kind) = match name {
            "first" | "last" | "length" | "range_length" => {
                let range = self.prefix_range(prefix, arguments, span)?;
                let bound = match name {
                    "first" => Bound::First,
                    "last" => Bound::Last,
                    _ => Bound::Length,
                };
                return self.bound(&range, bound, span);
            }
            "succ" | "pred" | "pos" | "val" | "mod" | "min" | "max" | "enum_val" | "enum_rep" | "image" | "img" => {
                return self.call_attribute(span, prefix, attribute, arguments);
            }
            "size" | "value_size" | "object_size" | "component_size" | "alignment" => {
                return self.layout(span, prefix, name);
            }
            "modulus" => {
                let subtype = self.subtype_mark(prefix)?;
                let TypeKind::Modular { modulus } = self.view(self.ty(subtype)).clone() else {
                    return Err(self.error(prefix.span, "expected a modular subtype"));
                };
                return Ok(self.literal(span, self.universal(), modulus));
            }
            "update" => {
                let base = self.expression_alone(prefix)?;
                return self.delta(
                    span,
                    base,
                    match arguments {
                        [
                            only @ Association {
                                value: ast::Expr { kind: Written::Aggregate { associations, .. }, .. },
                                ..
                            },
                        ] if only.is_positional() => associations,
                        _ => arguments,
                    },
                );
            }
            "valid" => {
                let value = self.discrete_expression(prefix)?;
                if self.root(value).is_some_and(|root| self.model[root].is_imported) {
                    return Err(unsupported(span, "the validity of an imported object"));
                }
                (self.model.standard.boolean, Attribute::Valid(value))
            }
            "old" => {
                if self.cx.postcondition_of.is_none() {
                    return Err(self.illegal(span, "`'Old` can stand only in a postcondition"));
                }
                let value = self.earlier_value(prefix, self.cx.earlier_objects)?;
                (self.model[value].subtype, Attribute::Old(value))
            }
            "loop_entry" => {
                let target =
                    self.enclosing_loop(arguments.first().map(|name| &name.value)).filter(|_| self.cx.is_assertion);
                let target = target
                    .ok_or_else(|| self.illegal(span, "`'Loop_Entry` can stand only in an assertion inside a loop"))?;
                let value = self.earlier_value(prefix, target.earlier_objects)?;
                (self.model[value].subtype, Attribute::LoopEntry(value, target.id))
            }
            "result" => {
                let (Written::Name(symbol)
                | Written::String(_, Some(symbol))
                | Written::Selected(_, Ident { symbol, .. })) = prefix.kind
                else {
                    return Err(self.illegal(prefix.span, "expected the name of a function"));
                };
                let function = self.cx.postcondition_of.filter(|&id| self.subprograms[id].symbol == symbol);
                match function.and_then(|id| Some((self.model[id].result?, Attribute::Result(id)))) {
                    Some(found) => found,
                    None => {
                        return Err(self.illegal(
                            span,
                            "`'Result` can stand only in the postcondition of the function that it names",
                        ));
                    }
                }
            }
            "range" | "base" => return Err(self.illegal(span, format!("expected a value, found {}", self.quote(span)))),
            _ => {
                // An unsupported prefix is the better reason. A label is no entity, but has an address.
                if name != "address" {
                    self.denote(prefix)?;
                }
                return Err(unsupported(span, format!("the attribute `{}`", self.text(attribute.span))));
            }
        };
        Ok(self.add_expr(span, subtype, None, ExprKind::Attribute(kind)))
    }

    /// The prefix of `'Old` or `'Loop_Entry`, which is evaluated when only the first `existing` objects exist.
    fn earlier_value(&mut self, prefix: &'a ast::Expr, existing: usize) -> Res<ExprId> {
        let (later, first) = (existing..self.model.objects.len(), self.model.exprs.len());
        let value = self.nested(|this| {
            this.cx.postcondition_of = None;
            this.expression_alone(prefix)
        })?;
        let is_later = |part: &&Expr| {
            part.value.is_none() && matches!(part.kind, ExprKind::Object(id) if later.contains(&(id.0 as usize)))
        };
        match self.model.exprs[first..].iter().find(is_later).map(|part| part.span) {
            Some(span) => {
                Err(self
                    .illegal(span, format!("{} does not exist yet when this prefix is evaluated", self.quote(span))))
            }
            None => Ok(value),
        }
    }

    /// The range of a scalar subtype, or of one dimension of an array or array subtype.
    pub fn prefix_range(&mut self, prefix: &'a ast::Expr, arguments: &'a [Association], span: Span) -> Res<Range> {
        let dimension = match arguments {
            [] => Int::ONE,
            [only] => self.static_integer(&only.value)?,
            _ => return Err(self.illegal(span, "expected one dimension")),
        };
        let (subtype, value) = match self.as_subtype(prefix)? {
            Some(subtype) if self.is_discrete(self.ty(subtype)) && arguments.is_empty() => {
                return Ok(self.subtype_range(subtype, span));
            }
            Some(subtype) => (subtype, None),
            None => {
                let value = self.expression_alone(prefix)?;
                (self.model[value].subtype, Some(value))
            }
        };
        let dimension = usize::try_from(dimension - Int::ONE).unwrap_or(usize::MAX);
        let Some(&index) = self.array(self.ty(subtype)).and_then(|array| array.indexes.get(dimension)) else {
            return Err(self.error(span, format!("{} has no such bounds", self.quote(prefix.span))));
        };
        let constraint =
            self.model.index_constraint(subtype).map(|indexes| self.subtype_range(indexes[dimension], span));
        match (value, constraint) {
            (None, Some(range)) => Ok(range),
            (None, None) => {
                Err(self.error(span, format!("{} is unconstrained, so it has no bounds", self.quote(prefix.span))))
            }
            (Some(prefix), Some(range)) if range.value.is_some() && self.is_plain(prefix) => Ok(range),
            (Some(prefix), _) => {
                let text = self
                    .static_string(prefix)
                    .filter(|(_, characters)| self.is_plain(prefix) && !characters.is_empty());
                let value = text.map(|(first, characters)| (first.clone(), first + characters.len() - 1));
                Ok(Range { span, ty: self.ty(index), kind: RangeKind::Array { prefix, dimension }, value })
            }
        }
    }

    /// Whether evaluating a name checks nothing.
    fn is_plain(&self, name: ExprId) -> bool {
        match self.model[name].kind {
            ExprKind::Object(_) | ExprKind::Target | ExprKind::Attribute(Attribute::Result(_)) => true,
            ExprKind::Field(prefix, _) => self.is_plain(prefix),
            _ => false,
        }
    }

    pub(super) fn bound(&mut self, range: &Range, bound: Bound, span: Span) -> Res<ExprId> {
        let ty = if bound == Bound::Length { self.universal() } else { range.ty };
        let attribute = match (range.value.clone(), &range.kind, bound) {
            (Some((low, _)), _, Bound::First) => return Ok(self.literal(span, ty, low)),
            (Some((_, high)), _, Bound::Last) => return Ok(self.literal(span, ty, high)),
            (Some((low, high)), ..) => return Ok(self.literal(span, ty, (high - low + Int::ONE).max(Int::ZERO))),
            (_, &RangeKind::Bounds(value, _), Bound::First) | (_, &RangeKind::Bounds(_, value), Bound::Last) => {
                return Ok(value);
            }
            (_, &RangeKind::Subtype(subtype), _) => Attribute::Subtype(bound, subtype),
            (_, &RangeKind::Array { prefix, dimension }, _) => Attribute::Array { bound, prefix, dimension },
            _ => return Err(unsupported(span, "this range")),
        };
        Ok(self.add_typed(span, ty, None, ExprKind::Attribute(attribute)))
    }

    fn call_attribute(
        &mut self,
        span: Span,
        prefix: &'a ast::Expr,
        attribute: Ident,
        arguments: &'a [Association],
    ) -> Res<ExprId> {
        let name = self.word(attribute);
        let mut operands = Vec::new();
        let ty = match self.as_subtype(prefix)? {
            None if matches!(name, "enum_rep" | "image" | "img") && arguments.is_empty() => {
                operands.push(self.expression_alone(prefix)?);
                self.type_of(operands[0])
            }
            _ => {
                let subtype = self.subtype_mark(prefix)?;
                self.ty(subtype)
            }
        };
        for argument in arguments {
            operands.push(match name {
                "val" | "mod" | "enum_val" => self.integer_expression(&argument.value)?,
                _ => self.operand(&argument.value, ty)?,
            });
        }
        self.function_attribute(name, ty, &operands, span)
    }

    /// An attribute that is a function of values, with a prefix of type `ty`.
    pub(super) fn function_attribute(
        &mut self,
        name: &str,
        ty: TypeId,
        operands: &[ExprId],
        span: Span,
    ) -> Res<ExprId> {
        let is_modular = matches!(self.view(ty), TypeKind::Modular { .. });
        if !self.is_discrete(ty) && matches!(name, "image" | "img") {
            return Err(unsupported(span, "the image of a composite or private value"));
        }
        if !self.is_discrete(ty) || (name == "mod" && !is_modular) {
            return Err(self.error(span, format!("type `{}` does not have this attribute", self.model[ty].name)));
        }
        let arity = if matches!(name, "min" | "max") { 2 } else { 1 };
        if operands.len() != arity {
            return Err(
                self.illegal(span, format!("this attribute takes {}", ["one argument", "two arguments"][arity - 1]))
            );
        }
        let (first, last) = (operands[0], operands[arity - 1]);
        let (known, other) = (self.model[first].value.clone(), self.model[last].value.clone());
        let codes = match &self.model[ty].kind {
            TypeKind::Enumeration(enumeration) => enumeration.codes.as_ref(),
            _ => None,
        };
        let (result, attribute, value) = match name {
            "succ" => (ty, Attribute::Succ(first), known.map(|known| self.wrap(known + 1, first))),
            "pred" => (ty, Attribute::Pred(first), known.map(|known| self.wrap(known - 1, first))),
            "min" => (ty, Attribute::Min(first, last), known.zip(other).map(|(a, b)| a.min(b))),
            "max" => (ty, Attribute::Max(first, last), known.zip(other).map(|(a, b)| a.max(b))),
            "pos" => (self.universal(), Attribute::Pos(first), known),
            "val" => (ty, Attribute::Val(first), known),
            "mod" => {
                let modulus = self.model.base_range(ty).map_or(Int::ONE, |(_, high)| high + 1);
                (ty, Attribute::Mod(first), known.map(|known| (known % &modulus + &modulus) % &modulus))
            }
            "enum_rep" => {
                let code = |known: Int| {
                    codes.map_or(Some(known.clone()), |codes| codes.get(usize::try_from(known).ok()?).cloned())
                };
                (self.universal(), Attribute::EnumRep(first), known.and_then(code))
            }
            "enum_val" => {
                let position = |known: Int| {
                    codes.map_or(Some(known.clone()), |codes| codes.binary_search(&known).ok().map(Int::from))
                };
                (ty, Attribute::EnumVal(first), known.and_then(position))
            }
            _ => (self.ty(self.model.standard.string), Attribute::Image(first), None),
        };
        let must_fit =
            matches!(attribute, Attribute::Val(_)) || matches!(self.model[result].kind, TypeKind::Enumeration(_));
        let id = self.add_typed(span, result, value, ExprKind::Attribute(attribute));
        if must_fit {
            self.model[id].value = self.fold_within(id, self.model[result].base, span);
        }
        Ok(id)
    }

    fn layout(&mut self, span: Span, prefix: &'a ast::Expr, name: &str) -> Res<ExprId> {
        let value = match self.as_subtype(prefix)? {
            Some(subtype) => match name {
                "object_size" => self.object_size(subtype),
                "component_size" => self.component_size(subtype),
                "alignment" => self.alignment(subtype),
                _ => self.value_size(subtype),
            },
            None => {
                let object = self.expression_alone(prefix)?;
                let subtype = self.model[object].subtype;
                let stands_alone =
                    |id: ObjectId| matches!(self.model[id].kind, ObjectKind::Variable | ObjectKind::Constant);
                match (name, &self.model[object].kind) {
                    _ if !self.is_plain(object) || self.is_unconstrained(subtype) => {
                        return Err(unsupported(span, "the size of this object"));
                    }
                    ("component_size", _) => self.component_size(subtype),
                    ("size", &ExprKind::Object(id)) if stands_alone(id) => self.size_of_object(subtype),
                    _ => None,
                }
            }
        };
        let kind = if value.is_some() { ExprKind::Literal } else { ExprKind::Attribute(Attribute::Layout) };
        Ok(self.add_typed(span, self.universal(), value, kind))
    }
}
