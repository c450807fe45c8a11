//! Statements (RM 5, 9 and 11).

use probus_base::Span;

use super::{Parsed, Parser};
use crate::ast::*;
use crate::token::Kind;

impl Parser<'_> {
    fn statements(&mut self) -> Vec<Statement> {
        use Kind::*;
        let mut statements = Vec::new();
        let ends = |kind| matches!(kind, End | Else | Elsif | When | Exception | Or | And | Then | Eof);
        if ends(self.kind()) {
            self.expected("a statement (`null;` does nothing)");
        }
        while !ends(self.kind()) && !self.is_lone_word("finally") {
            statements.extend(self.recovering(Self::statement));
        }
        statements
    }

    pub(super) fn handled_statements(&mut self) -> Parsed<Block> {
        let mut block = Block { statements: self.statements(), ..Block::default() };
        if self.eat(Kind::Exception) {
            while self.is(Kind::Pragma) {
                self.pragma()?;
            }
            while block.handlers.is_empty() || self.is(Kind::When) {
                let start = self.span();
                self.expect(Kind::When)?;
                let occurrence = if self.ahead(1) == Kind::Colon { Some(self.identifier()?) } else { None };
                self.eat(Kind::Colon);
                let choices = self.choices()?;
                self.expect(Kind::Arrow)?;
                let statements = self.statements();
                block.handlers.push(Handler { occurrence, choices, statements, span: self.since(start) });
            }
        }
        if self.is_lone_word("finally") {
            let start = self.advance();
            let statements = self.statements();
            block.handlers.push(Handler { occurrence: None, choices: Vec::new(), statements, span: self.since(start) });
        }
        Ok(block)
    }

    /// Whether the next token is this word of GNAT's, and does not start a call or an assignment.
    fn is_lone_word(&self, word: &str) -> bool {
        use Kind::*;
        self.is_word(word) && !matches!(self.ahead(1), Semicolon | Open | Dot | Tick | Assign | Colon | Comma)
    }

    fn end(&mut self, kind: Kind) -> Parsed<()> {
        if self.eat_both(Kind::End, kind) {
            return Ok(());
        }
        Err(self.expected(&format!("`end {}", &kind.describe()[1..])))
    }

    /// From `is` to `end case`, in a case statement or a variant part.
    pub(super) fn alternatives<T>(&mut self, parse: fn(&mut Self) -> T) -> Parsed<Vec<(Vec<Expr>, T)>> {
        self.expect(Kind::Is)?;
        while self.is(Kind::Pragma) {
            self.pragma()?;
        }
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || self.is(Kind::When) {
            self.expect(Kind::When)?;
            let choices = self.choices()?;
            self.expect(Kind::Arrow)?;
            alternatives.push((choices, parse(self)));
        }
        self.end(Kind::Case)?;
        Ok(alternatives)
    }

    fn statement(&mut self) -> Parsed<Statement> {
        use Kind::*;
        let start = self.span();
        let is_named = self.is(Identifier)
            && self.ahead(1) == Colon
            && matches!(self.ahead(2), Loop | For | While | Declare | Begin);
        let declares = match self.kind() {
            Identifier => !is_named && matches!(self.ahead(1), Colon | Comma | Renames),
            kind => kind == Use,
        };
        let kind = if declares {
            StatementKind::Declaration(self.declaration()?.into())
        } else if self.is(Pragma) {
            StatementKind::Pragma(self.pragma()?)
        } else if self.eat(OpenLabel) {
            let label = self.identifier()?;
            self.expect(CloseLabel)?;
            StatementKind::Label(label)
        } else {
            let name = if is_named { Option::Some(self.identifier()?) } else { None };
            if is_named {
                self.at += 1;
            }
            let kind = self.terminated_statement(start, name)?;
            self.semicolon()?;
            kind
        };
        Ok(Statement { kind, span: self.since(start) })
    }

    /// A statement up to its semicolon.
    fn terminated_statement(&mut self, start: Span, name: Option<Ident>) -> Parsed<StatementKind> {
        let kind = match self.kind() {
            Kind::Loop | Kind::While | Kind::For => return self.loop_statement(name),
            Kind::Declare | Kind::Begin => {
                let declarations = if self.eat(Kind::Declare) { self.declarations() } else { Vec::new() };
                self.expect(Kind::Begin)?;
                let block = Block { declarations, ..self.handled_statements()? };
                self.expect(Kind::End)?;
                self.end_name(name.as_slice(), true)?;
                return Ok(StatementKind::Block(name, block));
            }
            Kind::Accept | Kind::Select | Kind::Delay | Kind::Abort | Kind::Requeue | Kind::Terminate => {
                return self.tasking().map(StatementKind::Tasking);
            }
            _ if self.is_parallel() => return self.tasking().map(StatementKind::Tasking),
            _ if self.is_lone_word("continue") => {
                self.advance();
                self.eat(Kind::Identifier);
                self.after(Kind::When, Self::expression)?;
                return Ok(StatementKind::Continue);
            }
            Kind::Identifier | Kind::String | Kind::Target => {
                let target = self.name()?;
                if self.is(Kind::Equal) {
                    return Err(self.expected("`:=`"));
                }
                return Ok(match self.after(Kind::Assign, Self::expression)? {
                    Some(value) => StatementKind::Assign(target, value),
                    None => StatementKind::Call(target),
                });
            }
            _ if self.eat(Kind::Null) => return Ok(StatementKind::Null),
            _ if self.eat(Kind::If) => {
                let branches = self.separated(Kind::Elsif, |parser| {
                    parser.link()?;
                    let condition = parser.expression()?;
                    parser.expect(Kind::Then)?;
                    Ok((condition, parser.statements()))
                })?;
                let otherwise = if self.eat(Kind::Else) { self.statements() } else { Vec::new() };
                self.end(Kind::If)?;
                return Ok(StatementKind::If { branches, otherwise });
            }
            _ if self.eat(Kind::Case) => {
                return Ok(StatementKind::Case(self.expression()?, self.alternatives(Self::statements)?));
            }
            _ if self.eat(Kind::Exit) => {
                let name = self.is(Kind::Identifier).then(|| self.name()).transpose()?;
                return Ok(StatementKind::Exit { name, condition: self.after(Kind::When, Self::expression)? });
            }
            _ if self.eat(Kind::Goto) => StatementKind::Goto(self.name()?),
            _ if self.eat(Kind::Raise) => {
                let exception = self.is(Kind::Identifier).then(|| self.name()).transpose()?;
                StatementKind::Raise { exception, message: self.after(Kind::With, Self::expression)? }
            }
            _ if self.eat(Kind::Return) => self.return_statement()?,
            _ => return Err(self.expected("a statement")),
        };
        // A `when` that starts a line is the next alternative, after a forgotten semicolon.
        if !self.is(Kind::When) || self.indentation(self.at).is_some() {
            return Ok(kind);
        }
        let guarded = Statement { kind, span: self.since(start) };
        self.advance();
        Ok(StatementKind::Guarded(guarded.into(), self.expression()?))
    }

    fn return_statement(&mut self) -> Parsed<StatementKind> {
        if self.ahead(1) != Kind::Colon {
            let has_value = !matches!(self.kind(), Kind::Semicolon | Kind::When | Kind::End);
            return Ok(StatementKind::Return(has_value.then(|| self.expression()).transpose()?));
        }
        let declarations = vec![self.parameter()?];
        let block = self.after(Kind::Do, |parser| {
            let block = parser.handled_statements()?;
            parser.end(Kind::Return)?;
            Ok(block)
        })?;
        Ok(StatementKind::ExtendedReturn(Block { declarations, ..block.unwrap_or_default() }))
    }

    fn loop_statement(&mut self, name: Option<Ident>) -> Parsed<StatementKind> {
        let mut is_procedural = false;
        let scheme = if self.eat(Kind::While) {
            Scheme::While(self.expression()?)
        } else if self.eat_both(Kind::For, Kind::Open) {
            // A procedural iterator (RM 5.5.3).
            is_procedural = true;
            while !self.eat_both(Kind::Close, Kind::Of) {
                if self.is(Kind::Eof) || self.is(Kind::Loop) {
                    return Err(self.expected("`) of`"));
                }
                self.advance();
            }
            self.name()?;
            self.after(Kind::When, Self::expression)?;
            Scheme::Forever
        } else {
            self.after(Kind::For, Self::iteration)?.map_or(Scheme::Forever, Scheme::For)
        };
        self.expect(Kind::Loop)?;
        let body = self.statements();
        self.end(Kind::Loop)?;
        self.end_name(name.as_slice(), true)?;
        Ok(if is_procedural { StatementKind::Tasking(body) } else { StatementKind::Loop { name, scheme, body } })
    }

    /// GNAT does not reserve `parallel`, so it may also be the name of a procedure or an array.
    fn is_parallel(&self) -> bool {
        let mut rest = self.tokens[self.at..].iter().map(|token| token.kind);
        self.is_word("parallel")
            && rest
                .find(|kind| matches!(kind, Kind::Semicolon | Kind::Assign | Kind::Do | Kind::Loop))
                .is_some_and(|kind| matches!(kind, Kind::Do | Kind::Loop))
    }

    fn tasking(&mut self) -> Parsed<Vec<Statement>> {
        let opening = self.kind();
        let start = self.advance();
        let mut inner = Vec::new();
        match opening {
            Kind::Accept => {
                let name = self.identifier()?;
                self.entry_parameters()?;
                if let Some(block) = self.after(Kind::Do, Self::handled_statements)? {
                    self.expect(Kind::End)?;
                    self.end_name(&[name], false)?;
                    inner.push(Statement { kind: StatementKind::Block(None, block), span: self.since(start) });
                }
            }
            Kind::Select => {
                loop {
                    if self.after(Kind::When, Self::expression)?.is_some() {
                        self.expect(Kind::Arrow)?;
                    }
                    inner.extend(self.statements());
                    if !(self.eat(Kind::Or) || self.eat(Kind::Else) || self.eat_both(Kind::Then, Kind::Abort)) {
                        break;
                    }
                }
                self.end(Kind::Select)?;
            }
            Kind::Delay => {
                self.eat(Kind::Until);
                self.expression()?;
            }
            Kind::Abort | Kind::Requeue => {
                self.separated(Kind::Comma, Self::name)?;
                self.eat_both(Kind::With, Kind::Abort);
            }
            Kind::Identifier => {
                if self.is(Kind::Open) {
                    self.arguments()?;
                }
                self.aspects(&mut Vec::new())?;
                if self.eat(Kind::Do) {
                    inner.extend(self.separated(Kind::And, |parser| Ok(parser.statements()))?.into_iter().flatten());
                    self.end(Kind::Do)?;
                } else {
                    inner.push(Statement { kind: self.loop_statement(None)?, span: self.since(start) });
                }
            }
            _ => {}
        }
        Ok(inner)
    }
}
