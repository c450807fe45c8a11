//! The checks that proof relies on, and that need no solver: initialization, declared effects, aliasing and
//! termination.
//!
//! A finding here has no run to show, so it is open, never refuted. Its message keeps to the words that GNATprove's
//! users have in their justifications.

mod aliasing;
mod globals;
mod initialization;
mod termination;

use probus_base::Span;
use probus_program::analysis::Analysis;
use probus_program::{ProcedureId, Program, Property, Statement, StatementKind, visit};
use probus_service::{Answer, Context, Finding, Judgment, JudgmentKind, Outcome, Subject, Tool};

pub struct Flow;

impl Tool for Flow {
    fn answers(&self) -> JudgmentKind {
        JudgmentKind::Flow
    }

    fn answer(&self, judgment: Judgment, _: &dyn Context) -> Answer {
        let Judgment::Flow { program, analysis } = judgment else {
            return Answer::Failed("flow analysis was asked about something else".into());
        };
        let mut report = Report { program, analysis, findings: Vec::new() };
        initialization::check(&mut report);
        globals::check(&mut report);
        for id in program.procedure_ids().filter(|&id| program[id].verified) {
            aliasing::check(&mut report, id);
            termination::check(&mut report, id);
        }
        Answer::Findings { findings: report.findings, warnings: Vec::new(), order: Vec::new() }
    }
}

struct Report<'a> {
    program: &'a Program,
    analysis: &'a Analysis,
    findings: Vec<Finding>,
}

impl Report<'_> {
    fn state(&mut self, owner: ProcedureId, span: Span, property: Property, message: String, outcome: Outcome) {
        let subject = Subject::Stated { span, property, owner, message };
        self.findings.push(Finding { subject, outcome, sequent: None });
    }

    fn proved(&mut self, owner: ProcedureId, span: Span, property: Property, message: String) {
        self.state(owner, span, property, message, Outcome::Proved { tool: "flow" });
    }

    fn open(&mut self, owner: ProcedureId, span: Span, property: Property, message: String, cause: String) {
        self.state(
            owner,
            span,
            property,
            message,
            Outcome::Open { cause, blame: None, part: None, state: Default::default() },
        );
    }
}

/// Walks a procedure's contract and then its body.
fn visit_procedure<'a>(program: &'a Program, id: ProcedureId, on: &mut impl FnMut(visit::Event<'a>)) {
    visit::contract(&program[id].contract, on);
    visit::block(program[id].body.code().map_or(&[], Vec::as_slice), on);
}

/// The part of a statement that comes before the statements in it.
fn head(statement: &Statement) -> Span {
    let span = statement.span;
    let blocks = match &statement.kind {
        StatementKind::If(_, then, otherwise) => [then, otherwise],
        StatementKind::Loop(repeated) => [&repeated.before, &repeated.after],
        _ => return span,
    };
    let inner = blocks.into_iter().flatten().map(|inner| inner.span).filter(|inner| span.contains(*inner));
    inner.map(|inner| inner.start).filter(|&start| start > span.start).min().map_or(span, |end| Span { end, ..span })
}

/// Runs `update` on every procedure, callees first, and again round each cycle of calls while it reports a change.
fn settle(analysis: &Analysis, mut update: impl FnMut(ProcedureId) -> bool) {
    for members in analysis.bottom_up().chunk_by(|&a, &b| analysis.are_mutually_recursive(a, b)) {
        while members.iter().filter(|&&id| update(id)).count() > 0 && analysis.is_recursive(members[0]) {}
    }
}
