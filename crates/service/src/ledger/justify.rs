//! Justifications: a person's word that an open claim is acceptable.

use probus_base::Diagnostic;
use probus_evidence::Verdict;
use probus_program::Property;

use super::{Ledger, Row};

impl Ledger<'_> {
    /// Marks the justified claims as assumed, and warns of a justification that serves none. `rows` are in order.
    pub(super) fn justify(&self, rows: &mut [Row], mut warnings: Option<&mut Vec<Diagnostic>>) {
        for justification in &self.program.justifications {
            let mut used = false;
            for covers in &justification.covers {
                let before = |end: u32| {
                    rows.partition_point(|row| (row.claim.span.file, row.claim.span.start) < (covers.file, end))
                };
                let covered = before(covers.start)..before(covers.end);
                for claim in rows[covered].iter_mut().map(|row| &mut row.claim) {
                    if claim.verdict >= Verdict::Unknown && matches(&justification.pattern, &claim.summary) {
                        claim.verdict = Verdict::Assumed;
                        claim.summary = format!("justified that {}", claim.summary);
                        claim.reason = Some(format!("justified: {}", justification.reason));
                        used = true;
                    }
                }
            }
            if let Some(warnings) = warnings.as_deref_mut().filter(|_| !used) {
                warnings.push(Diagnostic::warning(justification.span, "no open check is justified by this annotation"));
            }
        }
        // Proofs have taken a person's word for these, wherever the annotation stands.
        for row in rows
            .iter_mut()
            .filter(|row| row.property == Some(Property::Termination) && row.claim.verdict == Verdict::Unknown)
        {
            if row.owner.is_some_and(|owner| self.program[owner].assumed_to_terminate) {
                self.restate(row, Verdict::Assumed, "an annotation justifies it".to_owned());
            }
        }
    }
}

fn matches(pattern: &str, summary: &str) -> bool {
    let summary = summary.to_lowercase();
    pattern.to_lowercase().split('*').try_fold(&summary[..], |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
}

#[test]
fn a_pattern_matches_pieces_in_order() {
    assert!(matches("Range*FAIL", "range check might fail"));
    assert!(!matches("fail*range", "range check might fail"));
}
