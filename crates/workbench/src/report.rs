//! What a run found.

use std::path::PathBuf;
use std::time::Duration;

use probus_base::{Diagnostic, Sources, Span};
use probus_evidence::Claim;
use probus_logic::Term;
use probus_program::Notation;
use rustc_hash::FxHashMap;

use crate::Place;

/// A term with more nodes is not printed: shared subterms can make its text exponentially long.
const LARGEST_PRINTED: u32 = 2_000;

#[derive(Debug, Default)]
pub struct Report {
    pub sources: Sources,
    /// In the order of the source. A claim's `rests_on` holds positions in this list.
    pub entries: Vec<Entry>,
    /// Errors and warnings that have a place.
    pub diagnostics: Vec<Diagnostic>,
    /// Errors that have none.
    pub problems: Vec<Problem>,
    /// Warnings that have none.
    pub notes: Vec<String>,
    pub statistics: Statistics,
}

#[derive(Debug)]
pub struct Entry {
    /// Stays the same when lines move or the verdict changes.
    pub id: String,
    pub claim: Claim,
    /// What had to be shown. `None` unless the claim is in the request's focus.
    pub obligations: Option<Vec<Obligation>>,
}

/// A sequent, in the syntax of the source language.
#[derive(Debug)]
pub struct Obligation {
    pub givens: Vec<String>,
    pub goal: String,
}

#[derive(Debug)]
pub struct Problem {
    pub path: Option<PathBuf>,
    pub message: String,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    pub files: usize,
    pub subprograms: usize,
    pub solver_starts: u64,
    pub solver_queries: u64,
    pub elapsed: Duration,
}

impl Report {
    /// Whether the input was refused.
    pub fn has_errors(&self) -> bool {
        !self.problems.is_empty() || self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Whether every claim is proved or assumed.
    pub fn is_settled(&self) -> bool {
        self.entries.iter().all(|entry| entry.claim.verdict.is_settled())
    }

    pub(crate) fn refuse(&mut self, path: Option<PathBuf>, message: impl ToString) {
        self.problems.push(Problem { path, message: message.to_string() });
    }

    pub(crate) fn add(&mut self, claims: Vec<Claim>, notation: &dyn Notation, focus: Option<&Place>) {
        let first = self.entries.len();
        let mut occurrences = FxHashMap::<blake3::Hash, u32>::default();
        for mut claim in claims {
            claim.rests_on.iter_mut().for_each(|position| *position += first);
            let file = self.sources.file(claim.span.file).path.file_name().unwrap_or_default().to_string_lossy();
            let content = blake3::hash(
                [&file, &*claim.subject, claim.kind, &self.sources.excerpt(claim.span)].join("\0").as_bytes(),
            );
            let earlier = occurrences.entry(content).or_default();
            let id = blake3::keyed_hash(content.as_bytes(), &earlier.to_le_bytes()).to_hex()[..10].to_owned();
            *earlier += 1;
            self.entries.push(Entry { id, claim, obligations: None });
        }
        let print = |term: &Term| {
            if term.size() > LARGEST_PRINTED { "(too large to show)".into() } else { notation.term(term) }
        };
        for position in focus.map(|place| self.select(place)).unwrap_or_default().into_iter().filter(|at| *at >= first)
        {
            let entry = &mut self.entries[position];
            let sequents = entry.claim.sequents.iter();
            let printed = sequents.map(|sequent| Obligation {
                givens: sequent.hypotheses.iter().map(print).collect(),
                goal: print(&sequent.goal),
            });
            entry.obligations = Some(printed.collect());
        }
        // Terms can be deep, and only the run's own threads have the stack to free them.
        self.entries.iter_mut().for_each(|entry| entry.claim.sequents.clear());
    }

    fn select(&self, place: &Place) -> Vec<usize> {
        let matching = |test: &dyn Fn(&Entry) -> bool| {
            (0..self.entries.len()).filter(|&at| test(&self.entries[at])).collect::<Vec<_>>()
        };
        let (file, line, column) = match place {
            Place::Id(id) => return matching(&|entry| entry.id.starts_with(id)),
            Place::Position { file, line, column } => (file, *line, *column),
        };
        let real = file.canonicalize().ok();
        let mut files: Vec<_> = self.entries.iter().map(|entry| entry.claim.span.file).collect();
        files.dedup();
        files.retain(|id| {
            let path = &self.sources.file(*id).path;
            if real.is_some() { path.canonicalize().ok() == real } else { path.ends_with(file) }
        });
        let ends = |span: Span| {
            [self.sources.start(span), self.sources.end(span)].map(|end| (end.line, column.map(|_| end.column)))
        };
        let at = |entry: &Entry, test: fn([_; 2], _) -> bool| {
            files.contains(&entry.claim.span.file) && test(ends(entry.claim.span), (line, column))
        };
        let starting = matching(&|entry| at(entry, |[start, _], place| start == place));
        if !starting.is_empty() {
            return starting;
        }
        let mut covering = matching(&|entry| at(entry, |[start, end], place| start <= place && place <= end));
        let length = |position: &usize| self.entries[*position].claim.span.range().len();
        let shortest = covering.iter().map(length).min();
        covering.retain(|position| Some(length(position)) == shortest);
        covering
    }
}
