//! What each proved claim rests on that is not proved itself.
//!
//! A check is proved given the earlier checks of its procedure, those in the definitions of the constants that it
//! reads, and the contracts of the procedures that it calls. A contract holds given every check of its procedure,
//! termination included, and so on down. This follows the order of execution and the call graph, not the proofs, so it
//! may name a claim that a proof did not need.

use probus_base::Diagnostic;
use probus_evidence::Verdict;
use probus_program::{ProcedureId, ProcedureKind, Property, SiteId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Ledger, Row};
use crate::{Answer, Outcome, Subject};

/// The most claims that are named as the support of one.
const MOST_NAMED: usize = 8;

impl Ledger<'_> {
    /// The functions that seemed to end, but have an open variant, or no answer, in them or in what they call.
    /// Their callers must be verified again, with these as `doubted`.
    pub fn doubted(&self) -> Vec<ProcedureId> {
        let mut open = vec![false; self.program.procedures.len()];
        for (entry, answer) in self.entries.iter().enumerate() {
            let Some(Answer::Findings { findings, .. }) = answer else {
                open[entry] = answer.is_some();
                continue;
            };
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

    /// A contract in a file that the user did not ask about has no claim in this run, but proofs still use it.
    pub(super) fn unverified_contracts(&self) -> Vec<Diagnostic> {
        let (mut used, mut pending) = (FxHashSet::default(), self.analysis.entries());
        while let Some(caller) = pending.pop() {
            let calls = self.analysis.calls(caller).iter().filter(|call| !call.guessed);
            pending.extend(calls.map(|call| call.callee).filter(|&callee| used.insert(callee)));
        }
        let used = used.into_iter().map(|id| &self.program[id]);
        let trusted = used.filter(|procedure| !procedure.verified && !procedure.contract.postcondition.is_empty());
        let message =
            |name| format!("proofs may rest on the contract of {name}, whose files are not checked in this run");
        trusted.map(|procedure| Diagnostic::warning(procedure.span, message(procedure.name.clone()))).collect()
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
        if own.iter().all(Vec::is_empty) {
            return;
        }
        let proved = self.by_owner(rows, |row| row.claim.verdict == Verdict::Proved && row.site.is_some());
        let mut whole: Vec<Vec<usize>> = own.iter().map(|own| own.iter().copied().take(MOST_NAMED).collect()).collect();
        self.spread(&mut whole, add_some);
        let positions: FxHashMap<SiteId, usize> =
            rows.iter().enumerate().filter_map(|(at, row)| Some((row.site?, at))).collect();
        for (entry, order) in &self.orders {
            let covered = self.analysis.with_inlined(*entry);
            let outside = self.outside_support(&covered, rows, &own, &whole);
            // The open claims so far, the latest first.
            let mut earlier: Vec<usize> = Vec::new();
            let mut unreached: FxHashSet<usize> =
                covered.iter().flat_map(|id| &proved[id.0 as usize]).copied().collect();
            let reached: Vec<usize> = order.iter().filter_map(|site| positions.get(site).copied()).collect();
            reached.iter().for_each(|position| _ = unreached.remove(position));
            // What no run reaches may be cut off by any open claim.
            for position in reached.into_iter().chain(unreached) {
                let claim = &mut rows[position].claim;
                if claim.verdict == Verdict::Proved {
                    add_some(&mut claim.rests_on, &earlier);
                    add_some(&mut claim.rests_on, &outside);
                } else if !earlier.contains(&position) {
                    earlier.insert(0, position);
                    earlier.truncate(MOST_NAMED);
                }
            }
        }
    }

    /// What all proofs in an entry, and in the procedures after it that it inlines, may use: their own flow claims, their
    /// callees and the constants around them.
    fn outside_support(
        &self,
        procedures: &[ProcedureId],
        rows: &[Row],
        own: &[Vec<usize>],
        whole: &[Vec<usize>],
    ) -> Vec<usize> {
        let mut found = Vec::new();
        for &id in procedures {
            let of_flow = |&row: &usize| rows[row].site.is_none() && rows[row].property != Some(Property::Termination);
            add_some(&mut found, &own[id.0 as usize].iter().copied().filter(of_flow).collect());
            for call in self.analysis.calls(id).iter().filter(|call| !call.guessed && !self.analysis.inlines_edge(call))
            {
                add_some(&mut found, &whole[call.callee.0 as usize]);
            }
        }
        for id in self.analysis.surroundings(self.program, procedures[0]) {
            let constant = &self.program[id];
            let definition = constant.definition.iter().flat_map(|&definition| &self.program[definition]);
            let within = |&row: &usize| definition.clone().any(|step| step.span.contains(rows[row].claim.span));
            add_some(&mut found, &own[constant.owner.0 as usize].iter().copied().filter(within).collect());
            for callee in self.analysis.definers(self.program, id) {
                add_some(&mut found, &whole[callee.0 as usize]);
            }
        }
        found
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
