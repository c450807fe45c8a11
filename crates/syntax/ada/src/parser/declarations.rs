//! Declarations, aspects and pragmas, apart from types and program units.

use super::{Parsed, Parser};
use crate::ast::*;
use crate::token::Kind;

impl Parser<'_> {
    pub(super) fn declarations(&mut self) -> Vec<Declaration> {
        let mut declarations = Vec::new();
        while !matches!(self.kind(), Kind::Begin | Kind::End | Kind::Private | Kind::Eof) {
            declarations.extend(self.recovering(Self::declaration));
        }
        declarations
    }

    pub(super) fn declaration(&mut self) -> Parsed<Declaration> {
        let start = self.span();
        let mut aspects = Vec::new();
        if self.eat_both(Kind::Not, Kind::Overriding) || self.eat(Kind::Overriding) {
            if !matches!(self.kind(), Kind::Procedure | Kind::Function | Kind::Entry) {
                return Err(self.expected("a subprogram or an entry"));
            }
        } else if self.is(Kind::Pragma) {
            return Ok(Declaration { kind: DeclarationKind::Pragma(self.pragma()?), aspects, span: self.since(start) });
        } else if self.eat(Kind::Generic) {
            return Ok(Declaration { kind: self.generic()?, aspects, span: self.since(start) });
        }
        let kind = match self.kind() {
            Kind::Identifier => self.object()?,
            Kind::Procedure | Kind::Function => self.subprogram(&mut aspects)?,
            Kind::Package => self.package(&mut aspects)?,
            Kind::Task | Kind::Protected => self.concurrent(&mut aspects)?,
            Kind::Entry => self.entry(&mut aspects)?,
            _ if self.eat(Kind::Type) => DeclarationKind::Type(self.type_declaration()?),
            _ if self.eat(Kind::For) => self.representation()?,
            _ if self.eat(Kind::Subtype) => {
                let name = self.identifier()?;
                self.expect(Kind::Is)?;
                DeclarationKind::Subtype(name, self.subtype_indication()?)
            }
            _ if self.eat(Kind::Use) => {
                let kind = match () {
                    _ if self.eat_both(Kind::All, Kind::Type) => UseKind::AllType,
                    _ if self.eat(Kind::Type) => UseKind::Type,
                    _ => UseKind::Package,
                };
                DeclarationKind::Use(kind, self.separated(Kind::Comma, Self::name)?)
            }
            _ => return Err(self.expected("a declaration")),
        };
        self.aspects(&mut aspects)?;
        self.semicolon()?;
        Ok(Declaration { kind, aspects, span: self.since(start) })
    }

    /// Anything that starts with a list of names, up to its aspects.
    pub(super) fn object(&mut self) -> Parsed<DeclarationKind> {
        let names = self.separated(Kind::Comma, Self::identifier)?;
        let kind = if self.is(Kind::Renames) {
            RenamingKind::Object(None)
        } else {
            self.expect(Kind::Colon)?;
            if self.eat_both(Kind::Constant, Kind::Assign) {
                return Ok(DeclarationKind::Number(names, self.expression()?));
            }
            if self.eat(Kind::Exception) {
                if !self.is(Kind::Renames) {
                    return Ok(DeclarationKind::Exception(names));
                }
                RenamingKind::Exception
            } else {
                let is_aliased = self.eat(Kind::Aliased);
                let is_constant = self.eat(Kind::Constant);
                let mode = match (self.eat(Kind::In), self.eat(Kind::Out)) {
                    (true, true) => Mode::InOut,
                    (false, true) => Mode::Out,
                    (_, false) => Mode::In,
                };
                let subtype = if self.is(Kind::Array) { self.array_definition()? } else { self.subtype_indication()? };
                if !self.is(Kind::Renames) {
                    let value = self.after(Kind::Assign, Self::expression)?;
                    return Ok(DeclarationKind::Object(Object {
                        names,
                        is_constant,
                        is_aliased,
                        mode,
                        subtype,
                        value,
                    }));
                }
                RenamingKind::Object(Some(subtype))
            }
        };
        if let Some(second) = names.get(1) {
            self.error(second.span, "a renaming declares one name");
        }
        self.advance();
        Ok(DeclarationKind::Renaming { kind, name: names[0], target: self.expression()? })
    }

    /// A formal part or a discriminant part, if one is next.
    pub(super) fn parameters(&mut self) -> Parsed<Vec<Declaration>> {
        if !self.eat(Kind::Open) {
            return Ok(Vec::new());
        }
        let parameters = self.separated(Kind::Semicolon, Self::parameter)?;
        self.expect(Kind::Close)?;
        Ok(parameters)
    }

    /// An object without its semicolon: a parameter, a discriminant or a return object.
    pub(super) fn parameter(&mut self) -> Parsed<Declaration> {
        let start = self.span();
        let kind = self.object()?;
        if !matches!(kind, DeclarationKind::Object(_)) {
            return Err(self.error(self.since(start), "expected a name, a colon and a subtype"));
        }
        let mut aspects = Vec::new();
        self.aspects(&mut aspects)?;
        Ok(Declaration { kind, aspects, span: self.since(start) })
    }

    pub(super) fn aspects(&mut self, aspects: &mut Vec<Aspect>) -> Parsed<()> {
        aspects.extend(
            self.after(Kind::With, |parser| parser.separated(Kind::Comma, Self::aspect))?.into_iter().flatten(),
        );
        Ok(())
    }

    fn aspect(&mut self) -> Parsed<Aspect> {
        let name = self.identifier()?;
        let is_class = self.after(Kind::Tick, Self::identifier)?.is_some();
        let is_guarded = self.names.text(name.symbol) == "modifies";
        let value = self.after(Kind::Arrow, if is_guarded { Self::guarded_names } else { Self::aspect_value })?;
        Ok(Aspect { name, is_class, value, span: self.since(name.span) })
    }

    /// SPARK's `(Name when Condition, ...)`.
    fn guarded_names(&mut self) -> Parsed<Expr> {
        let start = self.span();
        if !self.eat(Kind::Open) {
            return self.expression();
        }
        self.separated(Kind::Comma, |parser| {
            parser.expression()?;
            parser.after(Kind::When, Self::expression)
        })?;
        self.expect(Kind::Close)?;
        Ok(self.node(start, ExprKind::Frame))
    }

    fn aspect_value(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let is_mode = |kind| matches!(kind, Kind::In | Kind::Out | Kind::Overriding);
        let is_list = self.is(Kind::Open) && is_mode(self.ahead(1));
        if !is_list && !is_mode(self.kind()) {
            return self.expression();
        }
        self.eat(Kind::Open);
        loop {
            while is_mode(self.kind()) {
                self.advance();
            }
            if !self.eat(Kind::All) && !self.eat(Kind::Synchronized) {
                self.name()?;
            }
            if !is_list || !(self.eat(Kind::Semicolon) || self.eat(Kind::Comma)) {
                break;
            }
        }
        if is_list {
            self.expect(Kind::Close)?;
        }
        Ok(self.node(start, ExprKind::Frame))
    }

    pub(super) fn pragma(&mut self) -> Parsed<Pragma> {
        let start = self.advance();
        let name = self.word()?;
        let arguments = if self.is(Kind::Open) { self.arguments()? } else { Vec::new() };
        self.semicolon()?;
        Ok(Pragma { name, arguments, span: self.since(start) })
    }
}
