//! The forms of a report, and the wording that they share.

pub mod explain;
pub mod human;
pub mod json;
pub mod oneline;

use probus_workbench::{Binding, Entry, Problem, Report, Span};

use crate::arguments::Listing;

fn listed(report: &Report, listing: Listing) -> impl Iterator<Item = &Entry> {
    report.entries.iter().filter(move |entry| listing == Listing::All || !entry.claim.verdict.is_settled())
}

/// `file:line:column`.
fn place(report: &Report, span: Span) -> String {
    let start = report.sources.start(span);
    format!("{}:{}:{}", report.sources.file(span.file).path.display(), start.line, start.column)
}

fn problem(problem: &Problem) -> String {
    match &problem.path {
        Some(path) => format!("{}: {}", path.display(), problem.message),
        None => problem.message.clone(),
    }
}

fn bindings(bindings: &[Binding], separator: &str) -> String {
    bindings.iter().map(|binding| format!("{} = {}", binding.name, binding.value)).collect::<Vec<_>>().join(separator)
}

/// The text with each control character replaced, so that a file's name or content cannot forge a line or steer a
/// terminal.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
