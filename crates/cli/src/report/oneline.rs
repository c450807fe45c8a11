//! GNATprove's line format, which editors and scripts already read: `file:line:column: severity: text`.

use std::io::{self, Write};

use probus_workbench::{Claim, Report, Verdict};

use super::{bindings, listed, one_line, place, problem};
use crate::arguments::Listing;

pub fn write(report: &Report, listing: Listing, out: &mut dyn Write) -> io::Result<()> {
    let mut line = |text: String| writeln!(out, "{}", one_line(&text));
    report.problems.iter().try_for_each(|each| line(format!("probus: error: {}", problem(each))))?;
    for diagnostic in &report.diagnostics {
        let severity = if diagnostic.is_error() { "error" } else { "warning" };
        line(format!("{}: {severity}: {}", place(report, diagnostic.span), diagnostic.message))?;
    }
    listed(report, listing).try_for_each(|entry| line(describe(report, &entry.claim)))
}

fn describe(report: &Report, claim: &Claim) -> String {
    let severity = match claim.verdict {
        Verdict::Proved | Verdict::Assumed => "info",
        Verdict::Unknown | Verdict::Unsupported => "medium",
        Verdict::Refuted => "high",
    };
    let at = claim.part.filter(|&part| claim.span.contains(part)).unwrap_or(claim.span);
    let mut text = format!("{}: {severity}: {}", place(report, at), claim.summary);
    if let Some(part) = claim.part.filter(|_| matches!(claim.verdict, Verdict::Unknown | Verdict::Refuted)) {
        text += &format!(", cannot prove {}", report.sources.excerpt(part));
    }
    if let Some(counterexample) = &claim.counterexample {
        if !counterexample.values.is_empty() {
            text += &format!(" (e.g. when {})", bindings(&counterexample.values, " and "));
        }
        text += &format!(" [reproduced by: {}]", counterexample.call);
    } else if let Some(reason) = claim.reason.as_ref().filter(|reason| **reason != claim.summary) {
        text += &format!(" [{reason}]");
    }
    text
}
