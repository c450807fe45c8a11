//! The report for programs. Its fields are a promise: add to them, and change none.

use std::borrow::Cow;
use std::io::{self, Write};

use probus_workbench::{Binding, Entry, Report, Span};
use serde::Serialize;

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    claims: Vec<Claim<'a>>,
    errors: Vec<Message<'a>>,
    warnings: Vec<Message<'a>>,
    stats: Statistics,
}

#[derive(Serialize)]
struct Place<'a> {
    file: Cow<'a, str>,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

#[derive(Serialize)]
struct Claim<'a> {
    id: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
    kind: &'a str,
    name: Option<&'a str>,
    subject: &'a str,
    message: &'a str,
    verdict: &'a str,
    evidence: Option<&'a str>,
    reason: Option<&'a str>,
    part: Option<Place<'a>>,
    counterexample: Option<Counterexample<'a>>,
    state: Vec<Named<'a>>,
    tools: &'a [&'static str],
    rests_on: Vec<&'a str>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    call: &'a str,
    globals: Vec<Named<'a>>,
    choices: Vec<Named<'a>>,
    values: Vec<Named<'a>>,
}

#[derive(Serialize)]
struct Named<'a> {
    name: &'a str,
    value: &'a str,
}

#[derive(Serialize)]
struct Message<'a> {
    file: Option<Cow<'a, str>>,
    line: Option<u32>,
    column: Option<u32>,
    message: &'a str,
}

#[derive(Serialize)]
struct Statistics {
    files: usize,
    subprograms: usize,
    solver_starts: u64,
    solver_queries: u64,
    seconds: f64,
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let diagnostics = |errors: bool| {
        report.diagnostics.iter().filter(move |diagnostic| diagnostic.is_error() == errors).map(|diagnostic| {
            let Place { file, line, column, .. } = place(report, diagnostic.span);
            Message { file: Some(file), line: Some(line), column: Some(column), message: &diagnostic.message }
        })
    };
    let problems = report.problems.iter().map(|problem| {
        let file = problem.path.as_ref().map(|path| path.to_string_lossy());
        Message { file, line: None, column: None, message: &problem.message }
    });
    let notes = report.notes.iter().map(|message| Message { file: None, line: None, column: None, message });
    let statistics = report.statistics;
    let document = Document {
        format: 1,
        claims: report.entries.iter().map(|entry| claim(report, entry)).collect(),
        errors: problems.chain(diagnostics(true)).collect(),
        warnings: diagnostics(false).chain(notes).collect(),
        stats: Statistics {
            files: statistics.files,
            subprograms: statistics.subprograms,
            solver_starts: statistics.solver_starts,
            solver_queries: statistics.solver_queries,
            seconds: statistics.elapsed.as_millis() as f64 / 1000.0,
        },
    };
    serde_json::to_writer(&mut *out, &document)?;
    writeln!(out)
}

fn place(report: &Report, span: Span) -> Place<'_> {
    let (start, end) = (report.sources.start(span), report.sources.end(span));
    let file = report.sources.file(span.file).path.to_string_lossy();
    Place { file, line: start.line, column: start.column, end_line: end.line, end_column: end.column }
}

fn named(bindings: &[Binding]) -> Vec<Named<'_>> {
    bindings.iter().map(|binding| Named { name: &binding.name, value: &binding.value }).collect()
}

fn claim<'a>(report: &'a Report, Entry { id, claim, .. }: &'a Entry) -> Claim<'a> {
    Claim {
        id,
        place: place(report, claim.span),
        kind: claim.kind,
        name: claim.name.as_deref(),
        subject: &claim.subject,
        message: &claim.message,
        verdict: claim.verdict.name(),
        evidence: claim.evidence(),
        reason: claim.reason.as_deref(),
        part: claim.part.map(|part| place(report, part)),
        counterexample: claim.counterexample.as_ref().map(|run| Counterexample {
            call: &run.call,
            globals: named(&run.globals),
            choices: named(&run.choices),
            values: named(&run.values),
        }),
        state: named(&claim.state),
        tools: &claim.tools,
        rests_on: claim.rests_on.iter().map(|&position| report.entries[position].id.as_str()).collect(),
    }
}
