//! The report for people: an excerpt of the source for each claim that is open, and then a summary.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use probus_workbench::{Claim, Entry, Report, Span, Verdict};

use super::{bindings, listed, one_line, place, problem};
use crate::arguments::Listing;

/// Of a construct with more lines, only the first is shown.
const MOST_LINES: usize = 6;
const VERDICTS: [Verdict; 5] =
    [Verdict::Proved, Verdict::Assumed, Verdict::Refuted, Verdict::Unknown, Verdict::Unsupported];

pub fn write(report: &Report, listing: Listing, out: &mut dyn Write) -> io::Result<()> {
    write_diagnostics(report, true, out)?;
    for entry in listed(report, listing) {
        if entry.claim.verdict.is_settled() {
            writeln!(out, "{}", brief(report, entry))?;
        } else {
            write_claim(report, &entry.claim, out)?;
        }
    }
    write_summary(report, out)
}

/// A claim on one line.
pub(super) fn brief(report: &Report, Entry { id, claim, .. }: &Entry) -> String {
    one_line(&format!("{}: {}: {} [{id}]", place(report, claim.span), claim.verdict.name(), claim.message))
}

pub(super) fn write_diagnostics(report: &Report, warnings: bool, out: &mut dyn Write) -> io::Result<()> {
    report.problems.iter().try_for_each(|each| writeln!(out, "error: {}", one_line(&problem(each))))?;
    for diagnostic in report.diagnostics.iter().filter(|diagnostic| warnings || diagnostic.is_error()) {
        let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
        write_excerpt(report, level, &diagnostic.message, diagnostic.span, "", &[], out)?;
    }
    Ok(())
}

pub(super) fn write_claim(report: &Report, claim: &Claim, out: &mut dyn Write) -> io::Result<()> {
    let level = match claim.verdict {
        Verdict::Refuted => Level::ERROR,
        Verdict::Unknown | Verdict::Unsupported => Level::WARNING.with_name(claim.verdict.name()),
        Verdict::Proved | Verdict::Assumed => Level::NOTE.with_name(claim.verdict.name()),
    };
    let (mut label, mut notes) = (String::new(), Vec::new());
    // A precondition's open part stands in the callee, and the excerpt shows the call.
    let (inner, outer) = claim
        .part
        .map_or((None, None), |part| if claim.span.contains(part) { (Some(part), None) } else { (None, Some(part)) });
    if let Some(part) = outer {
        notes.push(("concerns", format!("`{}` at {}", report.sources.excerpt(part), place(report, part))));
    }
    if let Some(reason) = claim.reason.as_ref().filter(|reason| !claim.message.contains(*reason)) {
        notes.push(("reason", reason.clone()));
    }
    if let Some(run) = &claim.counterexample {
        label = bindings(&run.values, ", ");
        notes.push(("reproduced by", run.call.clone()));
        notes.push(("starting from", bindings(&run.globals, ", ")));
        notes.push(("where", bindings(&run.choices, ", ")));
    }
    notes.push(("fails in the state", bindings(&claim.state, ", ")));
    notes.retain(|(_, text)| !text.is_empty());
    write_excerpt(report, level, &claim.message, inner.unwrap_or(claim.span), &label, &notes, out)
}

fn write_excerpt(
    report: &Report,
    level: Level,
    title: &str,
    span: Span,
    label: &str,
    notes: &[(&str, String)],
    out: &mut dyn Write,
) -> io::Result<()> {
    let file = report.sources.file(span.file);
    let (text, mut range) = (&*file.text, span.range());
    let line_end = |from: usize| text[from..].find(['\n', '\r']).map_or(text.len(), |length| from + length);
    if (report.sources.end(span).line - report.sources.start(span).line) as usize >= MOST_LINES {
        range.end = line_end(range.start);
    }
    // Only these lines go to the renderer, whose work grows with all that it is given.
    let first = text[..range.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let mut lines = text[first..line_end(range.end)].to_owned();
    if !lines.contains('\n') {
        lines = lines.replace('\r', "\n");
    }
    let (path, label) = (one_line(&file.path.to_string_lossy()), one_line(label));
    let mark = AnnotationKind::Primary
        .span(range.start - first..range.end - first)
        .label((!label.is_empty()).then_some(label));
    let snippet = Snippet::source(lines)
        .path(path)
        .line_start(report.sources.start(span).line as usize)
        .fold(false)
        .annotation(mark);
    let notes = notes.iter().map(|(name, text)| Level::NOTE.with_name(*name).message(one_line(text)));
    let group = level.primary_title(title).element(snippet).elements(notes);
    let coloured = io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    writeln!(out, "{}\n", if coloured { Renderer::styled() } else { Renderer::plain() }.render(&[group]))
}

fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn write_summary(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    if report.has_errors() {
        let errors = report.problems.len() + report.diagnostics.iter().filter(|each| each.is_error()).count();
        return writeln!(out, "The input has {}.", plural(errors, "error"));
    }
    let (files, seconds) = (plural(report.statistics.files, "file"), report.statistics.elapsed.as_secs_f64());
    if report.entries.is_empty() {
        return writeln!(out, "No errors and no claims in {files} ({seconds:.2} s).");
    }
    let (mut kinds, mut counts) = (BTreeMap::<(&str, Verdict), usize>::new(), BTreeMap::<Verdict, usize>::new());
    for Entry { claim, .. } in &report.entries {
        *kinds.entry((claim.kind, claim.verdict)).or_default() += 1;
        *counts.entry(claim.verdict).or_default() += 1;
    }
    let columns: Vec<_> = VERDICTS.into_iter().filter(|verdict| counts.contains_key(verdict)).collect();
    let mut row = |name: &str, cell: &dyn Fn(Verdict) -> String| {
        let cells = columns.iter().map(|&verdict| format!("{:>1$}", cell(verdict), verdict.name().len() + 2));
        writeln!(out, "{name:18}{}", cells.collect::<String>())
    };
    row("", &|verdict| verdict.name().into())?;
    let mut names: Vec<_> = kinds.keys().map(|(kind, _)| *kind).collect();
    names.dedup();
    for name in names {
        row(name, &|verdict| kinds.get(&(name, verdict)).map_or(".".into(), usize::to_string))?;
    }
    let totals: Vec<_> = columns.iter().map(|verdict| format!("{} {}", counts[verdict], verdict.name())).collect();
    writeln!(out, "\n{} in {files}: {} ({seconds:.2} s).", plural(report.entries.len(), "claim"), totals.join(", "))?;
    let supported =
        |entry: &&Entry| entry.claim.rests_on.iter().all(|&at| report.entries[at].claim.verdict.is_settled());
    match report.entries.len() - report.entries.iter().filter(supported).count() {
        0 => Ok(()),
        count => writeln!(out, "Open claims underlie {count} of the proved. `probus explain FILE:LINE` names them."),
    }
}
