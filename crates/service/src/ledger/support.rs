//! What each proved claim rests on that is not proved itself.
//!
//! A check is proved given the earlier checks of its procedure, those in the definitions of the constants that it
//! reads, and the contracts of the procedures that it calls.
//! A contract holds given every check of its procedure, termination included, and so on down. This follows
//! the text and the call graph, not the proofs, so it may name a claim that a proof did not need.

use probus_evidence::Verdict;
use probus_program::{ProcedureId, ProcedureKind, Property};

use super::{Ledger, Row};
use crate::{Answer, Outcome, Subject};

/// The most claims that are named as the support of one.
const MOST_NAMED: usize = 8;

impl Ledger<'_> {
    /// The functions that seemed to end, but have an open variant in them or in something that they call.
    /// Their callers must be verified again, with these as `doubted`.
    pub fn doubted(&self) -> Vec<ProcedureId> {
        let mut open = vec![false; self.program.procedures.len()];
        for (entry, answer) in self.entries.iter().enumerate() {
            let Some(Answer::Findings { findings, .. }) = answer else { continue };
            open[entry] = findings.iter().any(|finding| {
                matches!(finding.subject, Subject::Site(site) if is_variant(self.program[site].property))
                    && !matches!(finding.outcome, Outcome::Proved { .. })
            });
        }
        self.spread(&mut open, |mine, theirs| !std::mem::replace(mine, *mine || *theirs) && *theirs);
        let doubted = |&id: &ProcedureId| {
            let procedure = &self.program[id];
            open[id.0 as usize] && procedure.kind == ProcedureKind::Function && !procedure.assumed_to_terminate
        };
        self.program.procedure_ids().filter(doubted).filter(|&id| self.analysis.terminates(id)).collect()
    }

    /// Merges each procedure's value into those of its callers until nothing changes. `merge` says if it changed.
    fn spread<T: Clone>(&self, values: &mut [T], merge: impl Fn(&mut T, &T) -> bool) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &caller in self.analysis.bottom_up() {
                for call in self.analysis.calls(caller).iter().filter(|call| !call.guessed) {
                    let theirs = values[call.callee.0 as usize].clone();
                    changed |= merge(&mut values[caller.0 as usize], &theirs);
                }
            }
        }
    }

    /// For each procedure, the rows that `chosen` picks in it.
    fn by_owner(&self, rows: &[Row], chosen: impl Fn(&Row) -> bool) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); self.program.procedures.len()];
        for (position, row) in rows.iter().enumerate().filter(|(_, row)| chosen(row)) {
            if let Some(owner) = row.owner {
                lists[owner.0 as usize].push(position);
            }
        }
        lists
    }

    pub(super) fn trace_support(&self, rows: &mut [Row]) {
        self.doubt_termination(rows);
        let own = self.by_owner(rows, |row| row.claim.verdict != Verdict::Proved);
        let mut whole: Vec<Vec<usize>> = own.iter().map(|own| own.iter().copied().take(MOST_NAMED).collect()).collect();
        self.spread(&mut whole, add_some);
        let called = |id| {
            let mut found = Vec::new();
            for call in self.analysis.calls(id).iter().filter(|call| !call.guessed) {
                add_some(&mut found, &whole[call.callee.0 as usize]);
            }
            let constants = self.analysis.effects(id).reads.iter().map(|&read| &self.program[read]);
            for constant in constants {
                let definition = constant.definition.iter().flat_map(|&definition| &self.program[definition]);
                let within = |&&row: &&usize| definition.clone().any(|step| step.span.contains(rows[row].claim.span));
                add_some(&mut found, &own[constant.owner.0 as usize].iter().filter(within).copied().collect());
            }
            found
        };
        let called: Vec<Vec<usize>> = self.program.procedure_ids().map(called).collect();
        for position in 0..rows.len() {
            let row = &rows[position];
            let Some((owner, property)) = row.owner.zip(row.property) else { continue };
            if row.claim.verdict != Verdict::Proved || property >= Property::Initialization {
                continue;
            }
            // Round a loop, a later check comes earlier too. Postconditions, which end the run, come before nothing.
            let earlier = own[owner.0 as usize].iter().filter(|&&other| {
                other < position && property.is_guarantee() || !rows[other].property.is_some_and(Property::is_guarantee)
            });
            let mut support: Vec<usize> = earlier.copied().take(MOST_NAMED).collect();
            add_some(&mut support, &called[owner.0 as usize]);
            rows[position].claim.rests_on = support;
        }
    }

    /// A claim of termination is open if a variant that it needs is open, or the same claim of a callee.
    fn doubt_termination(&self, rows: &mut [Row]) {
        let matters = |property| is_variant(property) || property == Property::Termination;
        let mut open = self.by_owner(rows, |row| !row.claim.verdict.is_settled() && row.property.is_some_and(matters));
        self.spread(&mut open, add_some);
        for position in 0..rows.len() {
            let row = &rows[position];
            if row.property == Some(Property::Termination)
                && row.claim.verdict == Verdict::Proved
                && let Some(&other) = row.owner.and_then(|owner| open[owner.0 as usize].first())
            {
                let other = &rows[other].claim;
                let cause = format!("it needs the {} claim in {}, which is not proved", other.kind, other.subject);
                self.leave_open(&mut rows[position], cause);
            }
        }
    }
}

fn is_variant(property: Property) -> bool {
    matches!(property, Property::LoopVariant | Property::RecursionVariant)
}

/// Adds what is new and fits, and says if there was any.
fn add_some(mine: &mut Vec<usize>, theirs: &Vec<usize>) -> bool {
    let before = mine.len();
    for &position in theirs {
        if mine.len() < MOST_NAMED && !mine.contains(&position) {
            mine.push(position);
        }
    }
    mine.len() > before
}
