//! Type declarations and subtype indications (RM 3).

use super::{Parsed, Parser};
use crate::ast::*;
use crate::token::Kind;

impl Parser<'_> {
    /// A subtype indication or an access definition.
    pub(super) fn subtype_indication(&mut self) -> Parsed<Expr> {
        let start = self.span();
        if self.eat_both(Kind::Not, Kind::Null) {
            let subtype = self.nested(Self::subtype_indication)?;
            return Ok(self.node(start, ExprKind::NotNull(subtype.into())));
        }
        if self.eat(Kind::Access) {
            let access = self.nested(Self::access)?;
            return Ok(self.node(start, ExprKind::Access(access)));
        }
        if !self.is(Kind::Identifier) {
            return Err(self.expected("the name of a subtype"));
        }
        let mark = self.name()?;
        let kind = if self.eat(Kind::Range) {
            ExprKind::Constrained(mark.into(), self.range()?.into())
        } else if self.eat(Kind::Digits) || self.eat(Kind::Delta) {
            self.simple_expression()?;
            self.after(Kind::Range, Self::range)?;
            ExprKind::RealConstrained(mark.into())
        } else {
            return Ok(mark);
        };
        Ok(self.node(start, kind))
    }

    fn access(&mut self) -> Parsed<Access> {
        self.eat(Kind::Protected);
        if self.eat(Kind::Procedure) || self.eat(Kind::Function) {
            let parameters = self.parameters()?;
            let result = self.after(Kind::Return, Self::subtype_indication)?.map(Box::new);
            return Ok(Access::Subprogram { parameters, result });
        }
        let is_constant = !self.eat(Kind::All) && self.eat(Kind::Constant);
        Ok(Access::Object { is_constant, subtype: self.subtype_indication()?.into() })
    }

    pub(super) fn array_definition(&mut self) -> Parsed<Expr> {
        let start = self.advance();
        self.expect(Kind::Open)?;
        let indexes = self.separated(Kind::Comma, Self::choice)?;
        self.expect(Kind::Close)?;
        self.expect(Kind::Of)?;
        let is_aliased = self.eat(Kind::Aliased);
        let component = self.subtype_indication()?.into();
        Ok(self.node(start, ExprKind::Array { indexes, component, is_aliased }))
    }

    /// `(<>)`, if that is next.
    fn eat_unknown(&mut self) -> Parsed<bool> {
        let found = self.eat_both(Kind::Open, Kind::Box);
        if found {
            self.expect(Kind::Close)?;
        }
        Ok(found)
    }

    /// What follows `type`, up to the aspects.
    pub(super) fn type_declaration(&mut self) -> Parsed<TypeDeclaration> {
        let name = self.identifier()?;
        let has_unknown_discriminants = self.eat_unknown()?;
        let discriminants = self.parameters()?;
        let (mut is_tagged, mut is_limited, mut is_abstract) = (false, false, false);
        let mut definition = TypeDefinition::Incomplete;
        if self.eat(Kind::Is) {
            is_abstract = self.eat(Kind::Abstract);
            is_tagged = self.eat(Kind::Tagged);
            is_limited = [Kind::Limited, Kind::Synchronized, Kind::Task, Kind::Protected].iter().any(|&k| self.eat(k));
            if !is_tagged || !self.is(Kind::Semicolon) {
                definition = self.type_definition()?;
            }
        }
        // The default of a generic formal type.
        if self.eat_both(Kind::Or, Kind::Use) {
            self.name()?;
        }
        Ok(TypeDeclaration {
            name,
            discriminants,
            has_unknown_discriminants,
            is_tagged,
            is_limited,
            is_abstract,
            definition,
        })
    }

    fn type_definition(&mut self) -> Parsed<TypeDefinition> {
        if self.eat_unknown()? {
            return Ok(TypeDefinition::Discrete);
        }
        let parameter =
            |parser: &mut Self| if parser.is(Kind::Box) { parser.choice() } else { parser.simple_expression() };
        Ok(match self.kind() {
            Kind::Array => TypeDefinition::Array(self.array_definition()?),
            Kind::Record | Kind::Null => TypeDefinition::Record(self.record()?),
            Kind::Access | Kind::Not => TypeDefinition::Access(self.subtype_indication()?),
            Kind::Digits | Kind::Delta => TypeDefinition::Real {
                delta: self.after(Kind::Delta, parameter)?,
                digits: self.after(Kind::Digits, parameter)?,
                range: self.after(Kind::Range, Self::range)?,
            },
            _ if self.eat(Kind::Private) => TypeDefinition::Private,
            _ if self.eat(Kind::Range) => TypeDefinition::Signed(self.range()?),
            _ if self.eat(Kind::Mod) => TypeDefinition::Modular(parameter(self)?),
            _ if self.eat(Kind::Interface) => TypeDefinition::Interface(self.interfaces()?),
            _ if self.eat(Kind::Open) => {
                let literals = self.separated(Kind::Comma, Self::designator)?;
                self.expect(Kind::Close)?;
                TypeDefinition::Enumeration(literals)
            }
            _ if self.eat(Kind::New) => {
                let parent = self.subtype_indication()?;
                let interfaces = self.interfaces()?;
                let extension = if self.eat_both(Kind::With, Kind::Private) {
                    Extension::Private
                } else if matches!(self.ahead(1), Kind::Record | Kind::Null) && self.eat(Kind::With) {
                    Extension::Record(self.record()?)
                } else {
                    Extension::None
                };
                TypeDefinition::Derived { parent, interfaces, extension }
            }
            _ => return Err(self.expected("a type definition")),
        })
    }

    fn interfaces(&mut self) -> Parsed<Vec<Expr>> {
        Ok(self.after(Kind::And, |parser| parser.separated(Kind::And, Self::name))?.unwrap_or_default())
    }

    fn record(&mut self) -> Parsed<Vec<Declaration>> {
        if self.eat(Kind::Null) {
            self.expect(Kind::Record)?;
            return Ok(Vec::new());
        }
        self.expect(Kind::Record)?;
        let components = self.components();
        self.expect(Kind::End)?;
        self.expect(Kind::Record)?;
        self.eat(Kind::Identifier);
        Ok(components)
    }

    fn components(&mut self) -> Vec<Declaration> {
        let mut components = Vec::new();
        while !matches!(self.kind(), Kind::End | Kind::When | Kind::Eof) {
            if !self.eat_both(Kind::Null, Kind::Semicolon) {
                components.extend(self.recovering(|parser| match parser.kind() {
                    Kind::Case => parser.variants(),
                    Kind::Identifier | Kind::Pragma | Kind::For => parser.declaration(),
                    _ => Err(parser.expected("a component")),
                }));
            }
        }
        components
    }

    fn variants(&mut self) -> Parsed<Declaration> {
        let start = self.advance();
        let discriminant = self.identifier()?;
        let variants = self.alternatives(Self::components)?;
        self.semicolon()?;
        let kind = DeclarationKind::Variants { discriminant, variants };
        Ok(Declaration { kind, aspects: Vec::new(), span: self.since(start) })
    }

    /// What follows `for` in a declarative part.
    pub(super) fn representation(&mut self) -> Parsed<DeclarationKind> {
        let mut target = self.name()?;
        self.expect(Kind::Use)?;
        if self.eat(Kind::Record) {
            if self.eat_both(Kind::At, Kind::Mod) {
                self.expression()?;
                self.semicolon()?;
            }
            while !self.eat_both(Kind::End, Kind::Record) {
                if self.is(Kind::Pragma) {
                    self.pragma()?;
                    continue;
                }
                self.name()?;
                self.expect(Kind::At)?;
                self.expression()?;
                self.expect(Kind::Range)?;
                self.range()?;
                self.semicolon()?;
            }
            self.eat(Kind::Identifier);
            return Ok(DeclarationKind::RecordRepresentation(target));
        }
        if self.is(Kind::At) {
            let address = Ident { symbol: self.names.intern("address"), span: self.advance() };
            target = Expr { span: target.span, kind: ExprKind::Attribute(target.into(), address) };
        }
        Ok(DeclarationKind::Representation { target, value: self.expression()? })
    }
}
