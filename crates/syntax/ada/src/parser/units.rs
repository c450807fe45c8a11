//! Compilation units and program units: subprograms, packages, generics, tasks and protected units.

use super::{Parsed, Parser};
use crate::ast::*;
use crate::token::Kind;

impl Parser<'_> {
    pub(super) fn file(&mut self) -> File {
        let mut file = File::default();
        let (mut withs, mut context) = (Vec::new(), Vec::new());
        while !self.is(Kind::Eof) {
            let is_with = (0..3).map(|at| self.ahead(at)).find(|kind| !matches!(kind, Kind::Limited | Kind::Private));
            if is_with == Some(Kind::With) {
                withs.extend(self.recovering(Self::with_clause).into_iter().flatten());
            } else if matches!(self.kind(), Kind::Use | Kind::Pragma) {
                context.extend(self.recovering(Self::declaration));
            } else if let Some(mut unit) = self.recovering(Self::unit) {
                unit.withs = std::mem::take(&mut withs);
                unit.context = std::mem::take(&mut context);
                file.units.push(unit);
            }
        }
        if !withs.is_empty() {
            self.expected("a package or a subprogram");
        }
        for declaration in context {
            if let DeclarationKind::Pragma(pragma) = declaration.kind {
                file.pragmas.push(pragma);
            }
        }
        file
    }

    fn with_clause(&mut self) -> Parsed<Vec<With>> {
        let is_limited = self.eat(Kind::Limited);
        let is_private = self.eat(Kind::Private);
        self.expect(Kind::With)?;
        let paths = self.separated(Kind::Comma, |parser| parser.separated(Kind::Dot, Self::identifier))?;
        self.semicolon()?;
        Ok(paths.into_iter().map(|path| With { path, is_limited, is_private }).collect())
    }

    fn unit(&mut self) -> Parsed<Unit> {
        use Kind::*;
        let is_private = self.eat(Private);
        let separate = self.after(Separate, |parser| {
            parser.expect(Open)?;
            let path = parser.separated(Dot, Self::identifier)?;
            parser.expect(Close)?;
            Ok(path)
        })?;
        let is_subunit = separate.is_some() && matches!(self.kind(), Task | Protected | Overriding | Not);
        if !is_subunit && !matches!(self.kind(), Package | Procedure | Function | Generic) {
            return Err(self.expected("a package or a subprogram"));
        }
        self.parents.clear();
        let item = self.declaration()?;
        let mut pragmas = Vec::new();
        // After a package or a body, a pragma configures the next unit (RM 10.1.5).
        let is_closed = matches!(
            item.kind,
            DeclarationKind::Package(_)
                | DeclarationKind::PackageBody(..)
                | DeclarationKind::Subprogram(_, Completion::Body(_))
        );
        let is_last =
            || !self.tokens[self.at..].iter().any(|token| matches!(token.kind, Package | Procedure | Function));
        let takes_pragmas = !is_closed || is_last();
        while takes_pragmas && self.is(Pragma) {
            pragmas.push(self.declaration()?);
        }
        let parents = std::mem::take(&mut self.parents);
        Ok(Unit { withs: Vec::new(), context: Vec::new(), is_private, separate, parents, item, pragmas })
    }

    /// The name of a program unit, which has dots only at library level.
    fn defining_name(&mut self) -> Parsed<(Ident, Vec<Ident>)> {
        let path = self.separated(Kind::Dot, Self::designator)?;
        let name = path[path.len() - 1];
        if path.len() > 1 {
            if self.depth > 1 {
                self.error(path[0].span.to(name.span), "only a library unit can have a dotted name");
            }
            self.parents = path[..path.len() - 1].to_vec();
        }
        Ok((name, path))
    }

    /// Declarations, statements and handlers, up to and with `end` and the name.
    fn body(&mut self, path: &[Ident], needs_statements: bool) -> Parsed<Block> {
        let declarations = self.declarations();
        let mut block = Block::default();
        if needs_statements || self.is(Kind::Begin) {
            self.expect(Kind::Begin)?;
            block = self.handled_statements()?;
        }
        self.expect(Kind::End)?;
        self.end_name(path, false)?;
        Ok(Block { declarations, ..block })
    }

    pub(super) fn subprogram(&mut self, aspects: &mut Vec<Aspect>) -> Parsed<DeclarationKind> {
        let kind = if self.is(Kind::Function) { UnitKind::Function } else { UnitKind::Procedure };
        let start = self.advance();
        let (name, path) = self.defining_name()?;
        if self.eat_both(Kind::Is, Kind::New) {
            return Ok(DeclarationKind::Instance { kind, name, generic: self.name()? });
        }
        if kind == UnitKind::Function && self.eat(Kind::Renames) {
            return Ok(DeclarationKind::Renaming { kind: RenamingKind::Generic(kind), name, target: self.name()? });
        }
        let parameters = self.parameters()?;
        let mut result = None;
        if kind == UnitKind::Function {
            self.expect(Kind::Return)?;
            result = Some(self.subtype_indication()?);
        }
        let profile = Box::new(Profile { name, parameters, result, span: self.since(start) });
        self.aspects(aspects)?;
        let completion = match () {
            _ if self.eat(Kind::Renames) => Completion::Renames(self.name()?),
            _ if !self.eat(Kind::Is) => Completion::None,
            _ if self.eat(Kind::Separate) => Completion::Stub,
            _ if self.eat(Kind::Null) => Completion::Null,
            _ if self.eat(Kind::Abstract) => {
                if !matches!(self.kind(), Kind::Semicolon | Kind::With) {
                    self.choice()?;
                }
                Completion::Abstract
            }
            _ if matches!(self.kind(), Kind::Open | Kind::OpenSquare) => Completion::Expression(self.parenthesized()?),
            _ if self.is_formal_default() => Completion::Renames(self.choice()?),
            _ => Completion::Body(self.body(&path, true)?),
        };
        Ok(DeclarationKind::Subprogram(profile, completion))
    }

    /// After `is`: whether this is the default of a generic formal subprogram, not the start of a body.
    fn is_formal_default(&self) -> bool {
        let is_name = matches!(self.ahead(1), Kind::Semicolon | Kind::Dot | Kind::Tick | Kind::With);
        matches!(self.kind(), Kind::Box | Kind::String | Kind::Character) || (self.is(Kind::Identifier) && is_name)
    }

    pub(super) fn package(&mut self, aspects: &mut Vec<Aspect>) -> Parsed<DeclarationKind> {
        self.advance();
        let is_body = self.eat(Kind::Body);
        let (name, path) = self.defining_name()?;
        if !is_body && self.eat(Kind::Renames) {
            return Ok(DeclarationKind::Renaming { kind: RenamingKind::Package, name, target: self.name()? });
        }
        self.aspects(aspects)?;
        self.expect(Kind::Is)?;
        if is_body {
            let block = if self.eat(Kind::Separate) { None } else { Some(self.body(&path, false)?) };
            return Ok(DeclarationKind::PackageBody(name, block));
        }
        if self.eat(Kind::New) {
            return Ok(DeclarationKind::Instance { kind: UnitKind::Package, name, generic: self.name()? });
        }
        let (visible, private) = self.parts(&path)?;
        Ok(DeclarationKind::Package(Package { name, visible, private }))
    }

    /// The visible and private parts, up to and with `end` and the name.
    fn parts(&mut self, path: &[Ident]) -> Parsed<(Vec<Declaration>, Vec<Declaration>)> {
        let visible = self.declarations();
        let private = if self.eat(Kind::Private) { self.declarations() } else { Vec::new() };
        self.expect(Kind::End)?;
        self.end_name(path, false)?;
        Ok((visible, private))
    }

    /// What follows `generic`, with the final semicolon.
    pub(super) fn generic(&mut self) -> Parsed<DeclarationKind> {
        let mut formals = Vec::new();
        while !matches!(self.kind(), Kind::Package | Kind::Procedure | Kind::Function | Kind::Eof) {
            formals.extend(self.recovering(|parser| {
                parser.eat(Kind::With);
                parser.declaration()
            }));
        }
        let unit_kind = if self.is(Kind::Package) { UnitKind::Package } else { UnitKind::Procedure };
        let unit = self.declaration()?;
        let kind = RenamingKind::Generic(unit_kind);
        Ok(match unit.kind {
            DeclarationKind::Renaming { kind: RenamingKind::Package, name, target } => {
                DeclarationKind::Renaming { kind, name, target }
            }
            DeclarationKind::Subprogram(profile, Completion::Renames(target)) => {
                DeclarationKind::Renaming { kind, name: profile.name, target }
            }
            renaming @ DeclarationKind::Renaming { .. } => renaming,
            _ => DeclarationKind::Generic { formals, unit: unit.into() },
        })
    }

    pub(super) fn concurrent(&mut self, aspects: &mut Vec<Aspect>) -> Parsed<DeclarationKind> {
        let is_task = self.is(Kind::Task);
        self.advance();
        if self.eat(Kind::Body) {
            let name = self.identifier()?;
            self.aspects(aspects)?;
            self.expect(Kind::Is)?;
            let block = if self.eat(Kind::Separate) { None } else { Some(self.body(&[name], is_task)?) };
            return Ok(DeclarationKind::ConcurrentBody(name, block));
        }
        let is_type = self.eat(Kind::Type);
        let name = self.identifier()?;
        let discriminants = self.parameters()?;
        self.aspects(aspects)?;
        let (mut interfaces, mut visible, mut private) = (Vec::new(), Vec::new(), Vec::new());
        if self.eat(Kind::Is) {
            if self.eat(Kind::New) {
                interfaces = self.separated(Kind::And, Self::name)?;
                self.expect(Kind::With)?;
            }
            (visible, private) = self.parts(&[name])?;
        }
        Ok(DeclarationKind::Concurrent(Concurrent {
            name,
            is_task,
            is_type,
            discriminants,
            interfaces,
            visible,
            private,
        }))
    }

    /// The index of an entry family, if one is next, and then the formal part.
    pub(super) fn entry_parameters(&mut self) -> Parsed<Vec<Declaration>> {
        if self.is(Kind::Open) && !matches!(self.ahead(2), Kind::Colon | Kind::Comma) {
            self.advance();
            if self.after(Kind::For, Self::iteration)?.is_none() {
                self.choice()?;
            }
            self.expect(Kind::Close)?;
        }
        self.parameters()
    }

    pub(super) fn entry(&mut self, aspects: &mut Vec<Aspect>) -> Parsed<DeclarationKind> {
        let start = self.advance();
        let name = self.identifier()?;
        let parameters = self.entry_parameters()?;
        let span = self.since(start);
        self.aspects(aspects)?;
        if self.after(Kind::When, Self::expression)?.is_none() {
            return Ok(DeclarationKind::Entry(Box::new(Profile { name, parameters, result: None, span })));
        }
        self.expect(Kind::Is)?;
        Ok(DeclarationKind::ConcurrentBody(name, Some(self.body(&[name], true)?)))
    }
}
