//! The claims in a request's focus, each in full.

use std::io::{self, Write};

use probus_workbench::{Entry, Obligation, Report};

use super::{human, one_line};

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    human::write_diagnostics(report, false, out)?;
    for Entry { id, claim, obligations } in &report.entries {
        let Some(obligations) = obligations else { continue };
        human::write_claim(report, claim, out)?;
        writeln!(out, "claim     {id}, {} in {}", claim.kind, one_line(&claim.subject))?;
        let evidence = claim.evidence().map(|grade| format!(" ({grade})")).unwrap_or_default();
        writeln!(out, "verdict   {}{evidence}", claim.verdict.name())?;
        write_list(out, "tools", claim.tools.iter())?;
        write_list(out, "rests on", claim.rests_on.iter().map(|&at| human::brief(report, &report.entries[at])))?;
        for Obligation { givens, goal } in obligations {
            writeln!(out)?;
            write_list(out, "givens", givens.iter())?;
            write_list(out, "goal", [goal].iter())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_list(
    out: &mut dyn Write,
    mut heading: &str,
    mut items: impl Iterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    items.try_for_each(|item| writeln!(out, "{:10}{}", std::mem::take(&mut heading), one_line(item.as_ref())))
}
