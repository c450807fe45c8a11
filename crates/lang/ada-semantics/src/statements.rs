//! Statements (RM 5, 6.5, 11.3).

use probus_ada_syntax::ast::{self, Ident};
use probus_base::Span;

use crate::analyzer::{Analyzer, Fail, Label, OpenLoop, Res, unsupported};
use crate::expressions::Expected;
use crate::model::*;
use crate::scopes::EntityKind;

impl<'a> Analyzer<'a> {
    pub fn handled_statements(&mut self, block: &'a ast::Block) -> Res<Vec<Statement>> {
        match block.handlers.first() {
            Some(handler) if handler.choices.is_empty() => Err(unsupported(handler.span, "a `finally` part")),
            Some(handler) => Err(unsupported(handler.span, "an exception handler")),
            None => self.statements(&block.statements),
        }
    }

    /// An illegal statement is reported and left out.
    fn statements(&mut self, list: &'a [ast::Statement]) -> Res<Vec<Statement>> {
        let outer_labels = self.labels.len();
        for statement in list {
            if let ast::StatementKind::Label(Ident { symbol, span }) = statement.kind {
                let id = LabelId(self.fresh());
                self.labels.push(Label { symbol, id, span });
            }
        }
        let mut statements = Vec::with_capacity(list.len());
        let mut previous = self.cx.enclosing;
        for statement in list {
            let result = match &statement.kind {
                ast::StatementKind::Pragma(pragma) => self.statement_pragma(pragma, previous),
                _ => self.nested(|this| this.statement(statement)).map(Some),
            };
            match result {
                Ok(kind) => statements.extend(kind.map(|kind| Statement { span: statement.span, kind })),
                Err(Fail::Illegal) => {}
                Err(fail) => return Err(fail),
            }
            if !matches!(&statement.kind, ast::StatementKind::Pragma(pragma) if self.word(pragma.name) == "annotate") {
                previous = [Some(statement.span), None];
            }
        }
        self.labels.truncate(outer_labels);
        Ok(statements)
    }

    fn statement(&mut self, statement: &'a ast::Statement) -> Res<StatementKind> {
        use ast::StatementKind as Written;
        let span = statement.span;
        self.cx.enclosing = [Some(span), None];
        self.cx.is_loop_level &= matches!(statement.kind, Written::Block(..));
        Ok(match &statement.kind {
            Written::Null | Written::Pragma(_) => StatementKind::Null,
            Written::Label(name) => StatementKind::Label(self.label(name.symbol, name.span)?.0),
            Written::Assign(target, value) => self.full(|this| this.assignment(target, value))?,
            Written::Call(call) => StatementKind::Call(self.full(|this| this.call_statement(call))?),
            Written::If { branches, otherwise } => {
                let branches =
                    branches.iter().map(|(condition, body)| Ok((self.condition(condition)?, self.statements(body)?)));
                StatementKind::If { branches: branches.collect::<Res<_>>()?, otherwise: self.statements(otherwise)? }
            }
            Written::Case(selector, written) => {
                let selector = self.full(|this| this.case_selector(selector))?;
                let mut alternatives = Vec::new();
                for Alternative { span, choices, body } in self.full(|this| this.alternatives(selector, written))? {
                    alternatives.push(Alternative { span, choices, body: self.statements(body)? });
                }
                StatementKind::Case { selector, alternatives }
            }
            Written::Loop { name, scheme, body } => self.loop_statement(*name, scheme, body)?,
            Written::Block(name, block) => {
                self.open_named(*name);
                StatementKind::Block(self.block(block)?)
            }
            Written::Exit { name, condition } => {
                let target = self.enclosing_loop(name.as_ref());
                let target =
                    target.ok_or_else(|| self.illegal(span, "`exit` must stand inside the loop that it leaves"))?;
                StatementKind::Exit {
                    target: target.id,
                    condition: condition.as_ref().map(|condition| self.condition(condition)).transpose()?,
                }
            }
            Written::Goto(name) => {
                let (ast::ExprKind::Name(symbol) | ast::ExprKind::Selected(_, Ident { symbol, .. })) = name.kind else {
                    return Err(self.illegal(name.span, "expected a label"));
                };
                match self.label(symbol, name.span)? {
                    (_, place) if place.start < span.start => return Err(unsupported(span, "a backward `goto`")),
                    (id, _) => StatementKind::Goto(id),
                }
            }
            Written::Return(value) => self.return_statement(value.as_ref(), span)?,
            Written::ExtendedReturn(block) => self.extended_return(block, span)?,
            Written::Raise { exception: None, .. } => {
                return Err(self.illegal(span, "only a handler can raise an exception again"));
            }
            Written::Raise { exception: Some(exception), message } => {
                StatementKind::Raise(self.full(|this| this.raise(exception, message.as_ref()))?)
            }
            Written::Guarded(guarded, condition) => {
                let condition = self.condition(condition)?;
                let body = vec![Statement { span: guarded.span, kind: self.statement(guarded)? }];
                StatementKind::If { branches: vec![(condition, body)], otherwise: Vec::new() }
            }
            Written::Continue => return Err(unsupported(span, "a `continue` statement")),
            Written::Declaration(_) => return Err(unsupported(span, "a declaration among statements")),
            Written::Tasking(_) => return Err(unsupported(span, "a tasking statement")),
        })
    }

    pub fn condition(&mut self, condition: &'a ast::Expr) -> Res<ExprId> {
        self.full(|this| this.boolean_expression(condition))
    }

    fn label(&mut self, symbol: probus_ada_syntax::Symbol, span: Span) -> Res<(LabelId, Span)> {
        let found = self.labels[self.cx.first_label..].iter().rfind(|label| label.symbol == symbol);
        let found = found.map(|label| (label.id, label.span));
        found.ok_or_else(|| self.illegal(span, format!("no label {} can be reached from here", self.quote(span))))
    }

    /// The enclosing loop with this name, or the innermost one.
    pub fn enclosing_loop(&self, name: Option<&ast::Expr>) -> Option<OpenLoop> {
        let wanted = match name.map(|name| &name.kind) {
            None => None,
            Some(ast::ExprKind::Name(symbol) | ast::ExprKind::Selected(_, Ident { symbol, .. })) => Some(*symbol),
            Some(_) => return None,
        };
        self.loops[self.cx.first_loop..].iter().rfind(|open| wanted.is_none() || open.name == wanted).copied()
    }

    /// Opens the space of a block or a loop, whose name can be the prefix of an expanded name.
    fn open_named(&mut self, name: Option<Ident>) {
        let space = self.new_space();
        if let Some(name) = name {
            self.open_new();
            self.add_entity(name, name.span, EntityKind::Space(space));
        }
        self.open(space, Part::Body);
    }

    fn block(&mut self, block: &'a ast::Block) -> Res<Block> {
        Ok(Block {
            declarations: self.local_declarations(&block.declarations)?,
            statements: self.handled_statements(block)?,
        })
    }

    fn assignment(&mut self, target: &'a ast::Expr, value: &'a ast::Expr) -> Res<StatementKind> {
        let mut types = self.types(target)?;
        if types.len() > 1 {
            types = self.common_types(&[target, value])?;
        }
        let target = match types[..] {
            [ty] => self.operand(target, ty)?,
            _ => self.expression_alone(target)?,
        };
        self.require_variable(target)?;
        if self.is_limited(self.type_of(target)) {
            return Err(self.illegal(self.model[target].span, "an object of a limited type cannot be assigned"));
        }
        if self.root(target).is_some_and(|root| self.model[root].is_ghost) {
            (self.cx.is_ghost, self.evaluation.ghost_use) = (true, None);
        }
        self.cx.target = Some(target);
        let subtype = self.model[target].subtype;
        let mut expected = self.expected(subtype);
        if self.is_unconstrained(subtype) {
            expected = Expected { constraint: Applicable::Target, ..expected };
        }
        Ok(StatementKind::Assign { target, value: self.resolve(value, expected)? })
    }

    fn loop_statement(
        &mut self,
        name: Option<Ident>,
        scheme: &'a ast::Scheme,
        body: &'a [ast::Statement],
    ) -> Res<StatementKind> {
        self.open_named(name);
        let earlier_objects = self.model.objects.len();
        let scheme = match scheme {
            ast::Scheme::Forever => Scheme::Forever,
            ast::Scheme::While(condition) => Scheme::While(self.condition(condition)?),
            ast::Scheme::For(iteration) => Scheme::For(self.full(|this| this.iteration(iteration))?),
        };
        let id = LoopId(self.fresh());
        self.loops.push(OpenLoop { id, name: name.map(|name| name.symbol), earlier_objects });
        self.cx.is_loop_level = true;
        Ok(StatementKind::Loop(Loop { id, scheme, body: self.statements(body)? }.into()))
    }

    /// Declares the parameter in the innermost space, which is new.
    pub fn iteration(&mut self, iteration: &'a ast::Iteration) -> Res<Iteration> {
        let ([written], None) = (&iteration.domain[..], &iteration.key) else {
            return Err(self.illegal(iteration.name.span, "expected one range or array to iterate over"));
        };
        let stated = iteration.subtype.as_ref().map(|mark| self.subtype_mark(mark)).transpose()?;
        let (parameter, domain) = if iteration.is_of {
            let array = self.expression_alone(written)?;
            let Some(component) = self.array(self.type_of(array)).map(|array| array.component) else {
                return Err(self.error(written.span, format!("{} is not an array", self.quote(written.span))));
            };
            let parameter = self.new_object(iteration.name, ObjectKind::Element, component);
            self.containers.insert(parameter, array);
            (parameter, Domain::Elements(array))
        } else {
            if !self.is_range(written)? {
                self.types(written)?;
            }
            let range = self.range(written, stated.map(|stated| self.ty(stated)))?;
            let subtype = self.index_subtype(&range);
            (self.new_object(iteration.name, ObjectKind::Index, subtype), Domain::Range(range))
        };
        self.add_entity(iteration.name, iteration.name.span, EntityKind::Object(parameter));
        let filter = iteration.filter.as_ref().map(|filter| self.boolean_expression(filter)).transpose()?;
        Ok(Iteration { parameter, domain, is_reverse: iteration.is_reverse, filter })
    }

    /// The subtype of a parameter that runs over a range.
    pub fn index_subtype(&mut self, range: &Range) -> SubtypeId {
        let base = self.model[range.ty].base;
        match (&range.kind, range.value.clone()) {
            (RangeKind::Subtype(subtype), _) => *subtype,
            (_, Some((low, high))) => self.new_subtype(range.span, base, Constraint::Static(low, high)),
            _ => base,
        }
    }

    /// The result subtype of the enclosing subprogram.
    fn returned_subtype(&mut self, span: Span) -> Res<Option<SubtypeId>> {
        match self.cx.scope {
            Scope::Subprogram(id) if self.model[id].no_return && self.model[id].result.is_none() => {
                Err(self.illegal(span, "a `No_Return` procedure cannot return"))
            }
            Scope::Subprogram(id) => Ok(self.model[id].result),
            _ => Err(self.illegal(span, "`return` must stand in a subprogram")),
        }
    }

    fn return_statement(&mut self, value: Option<&'a ast::Expr>, span: Span) -> Res<StatementKind> {
        match (self.returned_subtype(span)?.filter(|_| !self.cx.is_in_extended_return), value) {
            (None, None) => Ok(StatementKind::Return(None)),
            (Some(result), Some(value)) => {
                Ok(StatementKind::Return(Some(self.full(|this| this.expression(value, result))?)))
            }
            (None, Some(value)) => Err(self.illegal(value.span, "no value can be returned here")),
            (Some(_), None) => Err(self.illegal(span, "a function must return a value")),
        }
    }

    fn extended_return(&mut self, block: &'a ast::Block, span: Span) -> Res<StatementKind> {
        let Some(result) = self.returned_subtype(span)?.filter(|_| !self.cx.is_in_extended_return) else {
            return Err(self.illegal(span, "no value can be returned here"));
        };
        self.open_new();
        self.cx.is_in_extended_return = true;
        let block = self.block(block)?;
        let Some(&Declaration::Object(object)) = block.declarations.last() else { return Err(Fail::Illegal) };
        let ty = self.ty(self.model[object].subtype);
        if ty != self.ty(result) {
            return Err(self.mismatch(self.model[object].span, self.ty(result), &[ty]));
        }
        Ok(StatementKind::ExtendedReturn { object, block })
    }

    pub fn raise(&mut self, exception: &ast::Expr, message: Option<&'a ast::Expr>) -> Res<Raise> {
        if !matches!(self.denote_one(exception)?, Some(EntityKind::Exception)) {
            return Err(self.error(exception.span, format!("{} is not an exception", self.quote(exception.span))));
        }
        let message = message.map(|message| self.expression(message, self.model.standard.string)).transpose()?;
        Ok(Raise { exception: self.sources.excerpt(exception.span), message })
    }
}
