//! Names and expressions (RM 4).

use probus_base::Span;

use super::{Parsed, Parser};
use crate::ast::*;
use crate::token::Kind;
use crate::{Symbol, literal};

impl Parser<'_> {
    pub(super) fn node(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    fn binary(&mut self, operator: Operator, left: Expr, right: Expr) -> Parsed<Expr> {
        self.link()?;
        Ok(self.node(left.span, ExprKind::Binary(operator, left.into(), right.into())))
    }

    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.nested(|parser| {
            let mut left = parser.relation()?;
            let mut first = None;
            loop {
                let span = parser.span();
                let operator = match parser.kind() {
                    Kind::And if parser.ahead(1) == Kind::Then => Operator::AndThen,
                    Kind::Or if parser.ahead(1) == Kind::Else => Operator::OrElse,
                    Kind::And => Operator::And,
                    Kind::Or => Operator::Or,
                    Kind::Xor => Operator::Xor,
                    _ => return Ok(left),
                };
                parser.at += 1 + usize::from(matches!(operator, Operator::AndThen | Operator::OrElse));
                let first = *first.get_or_insert(operator);
                if first != operator {
                    let message = format!("`{}` after `{}` needs parentheses", operator.text(), first.text());
                    parser.error(parser.since(span), message);
                }
                let right = parser.relation()?;
                left = parser.binary(operator, left, right)?;
            }
        })
    }

    fn relation(&mut self) -> Parsed<Expr> {
        let start = self.span();
        if self.eat(Kind::Raise) {
            let exception = self.name()?.into();
            let message = self.after(Kind::With, Self::simple_expression)?.map(Box::new);
            return Ok(self.node(start, ExprKind::Raise { exception, message }));
        }
        let left = self.simple_expression()?;
        let is_negated = self.eat_both(Kind::Not, Kind::In);
        if is_negated || self.eat(Kind::In) {
            let choices = self.separated(Kind::Bar, |parser| {
                let low = parser.simple_expression()?;
                parser.range_from(low)
            })?;
            return Ok(self.node(start, ExprKind::Membership { value: left.into(), is_negated, choices }));
        }
        let operator = match self.kind() {
            Kind::Equal => Operator::Equal,
            Kind::NotEqual => Operator::NotEqual,
            Kind::Less => Operator::Less,
            Kind::LessEqual => Operator::LessEqual,
            Kind::Greater => Operator::Greater,
            Kind::GreaterEqual => Operator::GreaterEqual,
            _ => return Ok(left),
        };
        self.advance();
        let right = self.simple_expression()?;
        Ok(self.node(start, ExprKind::Binary(operator, left.into(), right.into())))
    }

    pub(super) fn simple_expression(&mut self) -> Parsed<Expr> {
        self.chain(|parser| {
            let start = parser.span();
            let mut left = if matches!(parser.kind(), Kind::Plus | Kind::Minus) {
                let operator = if parser.is(Kind::Plus) { Operator::Plus } else { Operator::Minus };
                parser.advance();
                let operand = parser.term()?;
                parser.node(start, ExprKind::Unary(operator, operand.into()))
            } else {
                parser.term()?
            };
            loop {
                let operator = match parser.kind() {
                    Kind::Plus => Operator::Plus,
                    Kind::Minus => Operator::Minus,
                    Kind::Ampersand => Operator::Concatenate,
                    _ => return Ok(left),
                };
                parser.advance();
                let right = parser.term()?;
                left = parser.binary(operator, left, right)?;
            }
        })
    }

    fn term(&mut self) -> Parsed<Expr> {
        self.chain(|parser| {
            let mut left = parser.factor()?;
            loop {
                let operator = match parser.kind() {
                    Kind::Star => Operator::Multiply,
                    Kind::Slash => Operator::Divide,
                    Kind::Mod => Operator::Mod,
                    Kind::Rem => Operator::Rem,
                    _ => return Ok(left),
                };
                parser.advance();
                let right = parser.factor()?;
                left = parser.binary(operator, left, right)?;
            }
        })
    }

    fn factor(&mut self) -> Parsed<Expr> {
        let start = self.span();
        if matches!(self.kind(), Kind::Abs | Kind::Not) {
            let operator = if self.is(Kind::Abs) { Operator::Abs } else { Operator::Not };
            self.advance();
            let operand = self.primary()?;
            return Ok(self.node(start, ExprKind::Unary(operator, operand.into())));
        }
        let left = self.primary()?;
        match self.after(Kind::Power, Self::primary)? {
            Some(right) => self.binary(Operator::Power, left, right),
            None => Ok(left),
        }
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let kind = match self.kind() {
            Kind::Number => {
                self.advance();
                match literal::number(&self.text[start.range()]) {
                    Ok(value) => value.map_or(ExprKind::Real, ExprKind::Integer),
                    Err(message) => return Err(self.error(start, message)),
                }
            }
            Kind::Null => {
                self.advance();
                ExprKind::Null
            }
            Kind::String if !matches!(self.ahead(1), Kind::Open | Kind::Tick | Kind::Dot) => {
                let (text, symbol) = self.string();
                ExprKind::String(text, symbol)
            }
            Kind::Character => {
                let (character, symbol) = self.character();
                ExprKind::Character(character, symbol)
            }
            Kind::New => {
                self.advance();
                if self.is(Kind::Open) {
                    self.parenthesized()?;
                }
                ExprKind::Allocator(self.nested(Self::subtype_indication)?.into())
            }
            Kind::Open | Kind::OpenSquare => {
                // Suffixes follow in `[...]'Reduce`, and in the choice `(1).F` of GNAT's deep delta aggregates.
                let inner = self.parenthesized()?;
                return self.suffixes(inner);
            }
            Kind::Identifier | Kind::String | Kind::Target => return self.name(),
            Kind::If | Kind::Case | Kind::For | Kind::Declare if self.tokens[self.at - 1].kind != Kind::Semicolon => {
                return Err(
                    self.error(start, format!("an expression with {} needs parentheses", self.kind().describe()))
                );
            }
            _ => return Err(self.expected("an expression")),
        };
        Ok(self.node(start, kind))
    }

    fn string(&mut self) -> (String, Option<Symbol>) {
        let mut text = String::new();
        let span = self.advance();
        // The lexer has reported a missing quote.
        let _ = literal::string(&self.text[span.range()], |character| text.push(character));
        let is_operator = text.len() <= 3 && Operator::ALL.iter().any(|(_, name)| name.eq_ignore_ascii_case(&text));
        let symbol = is_operator.then(|| self.names.operator(&text));
        (text, symbol)
    }

    fn character(&mut self) -> (char, Symbol) {
        let span = self.advance();
        let character = literal::character(&self.text[span.range()][1..]).map_or(' ', |(character, _)| character);
        (character, self.names.character(character))
    }

    /// An identifier, an operator symbol or a character literal.
    pub(super) fn designator(&mut self) -> Parsed<Ident> {
        let span = self.span();
        let symbol = match self.kind() {
            Kind::String => self.string().1.ok_or_else(|| self.error(span, "this string does not name an operator"))?,
            Kind::Character => self.character().1,
            _ => return self.identifier(),
        };
        Ok(Ident { symbol, span })
    }

    pub(super) fn name(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let kind = if self.eat(Kind::Target) { ExprKind::Target } else { ExprKind::Name(self.designator()?.symbol) };
        self.suffixes(Expr { kind, span: start })
    }

    fn suffixes(&mut self, mut prefix: Expr) -> Parsed<Expr> {
        self.chain(|parser| {
            loop {
                let start = prefix.span;
                let kind = if parser.eat_both(Kind::Dot, Kind::All) {
                    ExprKind::Dereference(prefix.into())
                } else if parser.eat(Kind::Dot) {
                    ExprKind::Selected(prefix.into(), parser.designator()?)
                } else if parser.is(Kind::Open) {
                    ExprKind::Apply(prefix.into(), parser.arguments()?)
                } else if !parser.eat(Kind::Tick) {
                    return Ok(prefix);
                } else if matches!(parser.kind(), Kind::Open | Kind::OpenSquare) {
                    ExprKind::Qualified(prefix.into(), parser.parenthesized()?.into())
                } else {
                    ExprKind::Attribute(prefix.into(), parser.word()?)
                };
                parser.link()?;
                prefix = parser.node(start, kind);
            }
        })
    }

    pub(super) fn arguments(&mut self) -> Parsed<Vec<Association>> {
        self.expect(Kind::Open)?;
        if self.is(Kind::Close) {
            return Err(self.error(self.span(), "a call without arguments takes no parentheses"));
        }
        let arguments = self.separated(Kind::Comma, Self::association)?;
        self.expect(Kind::Close)?;
        Ok(arguments)
    }

    /// Whatever stands between parentheses or square brackets.
    pub(super) fn parenthesized(&mut self) -> Parsed<Expr> {
        let is_square = self.is(Kind::OpenSquare);
        let start = self.advance();
        let close = if is_square { Kind::CloseSquare } else { Kind::Close };
        let kind = if (is_square && self.is(close)) || self.eat_both(Kind::Null, Kind::Record) {
            ExprKind::Aggregate { associations: Vec::new(), is_square }
        } else {
            let mut associations = self.separated(Kind::Comma, Self::association)?;
            let is_lone = associations.len() == 1 && associations[0].is_positional();
            if is_lone && (self.is(Kind::With) || !is_square) {
                let first = Box::new(associations.remove(0).value);
                if self.eat_both(Kind::With, Kind::Delta) {
                    ExprKind::Delta(first, self.separated(Kind::Comma, Self::association)?)
                } else if !self.eat(Kind::With) {
                    ExprKind::Parenthesized(first)
                } else if self.eat_both(Kind::Null, Kind::Record) {
                    ExprKind::Extension(first, Vec::new())
                } else {
                    ExprKind::Extension(first, self.separated(Kind::Comma, Self::association)?)
                }
            } else {
                ExprKind::Aggregate { associations, is_square }
            }
        };
        self.expect(close)?;
        Ok(self.node(start, kind))
    }

    fn association(&mut self) -> Parsed<Association> {
        let start = self.span();
        let (mut choices, mut iteration) = (Vec::new(), None);
        if self.is_word("parallel") && self.ahead(1) == Kind::For {
            self.advance();
        }
        let value = match self.kind() {
            Kind::For if !matches!(self.ahead(1), Kind::All | Kind::Some) => {
                self.advance();
                iteration = Some(self.iteration()?);
                self.expect(Kind::Arrow)?;
                self.choice()?
            }
            Kind::If | Kind::Case | Kind::For | Kind::Declare => self.nested(Self::compound_expression)?,
            _ => {
                let first = self.choice()?;
                if matches!(self.kind(), Kind::Bar | Kind::Arrow) {
                    choices.push(first);
                    choices.extend(self.after(Kind::Bar, Self::choices)?.into_iter().flatten());
                    self.expect(Kind::Arrow)?;
                    self.component_value()?
                } else {
                    first
                }
            }
        };
        Ok(Association { choices, iteration, value, span: self.since(start) })
    }

    /// The last argument of a pragma shares its parentheses with a conditional expression, even after a name.
    fn component_value(&mut self) -> Parsed<Expr> {
        match self.kind() {
            Kind::If | Kind::Case | Kind::For | Kind::Declare => self.nested(Self::compound_expression),
            _ => self.choice(),
        }
    }

    pub(super) fn choices(&mut self) -> Parsed<Vec<Expr>> {
        self.separated(Kind::Bar, Self::choice)
    }

    /// An expression, a discrete range, `others` or `<>`.
    pub(super) fn choice(&mut self) -> Parsed<Expr> {
        match self.kind() {
            Kind::Others => Ok(Expr { kind: ExprKind::Others, span: self.advance() }),
            Kind::Box => Ok(Expr { kind: ExprKind::Box, span: self.advance() }),
            _ => {
                let low = self.expression()?;
                self.range_from(low)
            }
        }
    }

    fn range_from(&mut self, low: Expr) -> Parsed<Expr> {
        let start = low.span;
        let kind = if self.eat(Kind::Dots) {
            // GNAT lets an index subtype fix its lower bound: `0 .. <>`.
            let high = if self.is(Kind::Box) { self.choice()? } else { self.simple_expression()? };
            ExprKind::Range(low.into(), high.into())
        } else if self.eat(Kind::Range) {
            ExprKind::Constrained(low.into(), self.nested(Self::range)?.into())
        } else {
            return Ok(low);
        };
        Ok(self.node(start, kind))
    }

    /// What follows the word `range`.
    pub(super) fn range(&mut self) -> Parsed<Expr> {
        if self.is(Kind::Box) {
            return self.choice();
        }
        let low = self.simple_expression()?;
        if !self.is(Kind::Dots) && !matches!(low.kind, ExprKind::Attribute(..) | ExprKind::Apply(..)) {
            return Err(self.expected("`..`"));
        }
        self.range_from(low)
    }

    /// What follows `for` in a loop, a quantifier or an aggregate.
    pub(super) fn iteration(&mut self) -> Parsed<Box<Iteration>> {
        let name = self.identifier()?;
        let subtype = self.after(Kind::Colon, Self::subtype_indication)?;
        let is_of = self.eat(Kind::Of);
        if !is_of {
            self.expect(Kind::In)?;
        }
        let is_reverse = self.eat(Kind::Reverse);
        let domain = self.choices()?;
        let filter = self.after(Kind::When, Self::expression)?;
        let key = self.after(Kind::Use, Self::expression)?;
        Ok(Box::new(Iteration { name, subtype, is_of, is_reverse, domain, filter, key }))
    }

    /// A conditional, quantified or declare expression, without its parentheses.
    fn compound_expression(&mut self) -> Parsed<Expr> {
        let opening = self.kind();
        let start = self.advance();
        let kind = match opening {
            Kind::If => {
                let branches = self.separated(Kind::Elsif, |parser| {
                    parser.link()?;
                    let condition = parser.expression()?;
                    parser.expect(Kind::Then)?;
                    Ok((condition, parser.expression()?))
                })?;
                ExprKind::If { branches, otherwise: self.after(Kind::Else, Self::expression)?.map(Box::new) }
            }
            Kind::Case => {
                let selector = self.expression()?;
                self.expect(Kind::Is)?;
                let alternatives = self.separated(Kind::Comma, |parser| {
                    parser.expect(Kind::When)?;
                    let choices = parser.choices()?;
                    parser.expect(Kind::Arrow)?;
                    Ok((choices, parser.expression()?))
                })?;
                ExprKind::Case(selector.into(), alternatives)
            }
            Kind::For => {
                let is_all = self.eat(Kind::All);
                if !is_all {
                    self.expect(Kind::Some)?;
                }
                let iteration = self.iteration()?;
                self.expect(Kind::Arrow)?;
                ExprKind::Quantified { is_all, iteration, predicate: self.expression()?.into() }
            }
            _ => {
                let declarations = self.declarations();
                self.expect(Kind::Begin)?;
                ExprKind::Declare(declarations, self.expression()?.into())
            }
        };
        Ok(self.node(start, kind))
    }
}
