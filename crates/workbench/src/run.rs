//! One run, from paths to claims.

use std::time::Instant;

use probus_base::{Cancellation, limits};
use probus_program::analysis::Analysis;
use probus_program::{ProcedureId, Program};
use probus_service::ledger::Ledger;
use probus_service::{Context, Depth, Judgment, Lowered, Options};
use probus_smt::{Binary, Smt};
use rayon::prelude::*;

use crate::cache::Cache;
use crate::session::{Session, guarded};
use crate::{Mode, Progress, Report, Request, discover, registry};

/// Analyses the files. When it returns, no solver is left running. After a cancellation the report is of no use.
pub fn check(request: &Request, cancellation: &Cancellation, progress: &dyn Progress) -> Report {
    let started = Instant::now();
    let smt = Smt::new(
        request.solver.clone().map_or_else(|| Binary::bundled(request.solver_folder.clone()), Binary::Installed),
    );
    let cache = Cache::new(request.cache.clone());
    let options = Options { level: request.level, timeout: request.timeout, keep_sequents: request.focus.is_some() };
    let session = Session { tools: registry::tools(&smt), options, cancellation, cache: &cache };

    let mut report = Report::default();
    let threads = rayon::ThreadPoolBuilder::new().num_threads(request.jobs).stack_size(limits::STACK_BYTES).build();
    let outcome = threads.map_err(|error| format!("the threads could not be started: {error}"));
    if let Err(message) =
        outcome.and_then(|threads| threads.install(|| guarded(|| analyse(request, &session, progress, &mut report))))
    {
        report.refuse(None, message);
    }
    report.diagnostics.sort();
    report.diagnostics.dedup();
    report.notes.extend(cache.flush());
    let usage = smt.usage();
    (report.statistics.solver_starts, report.statistics.solver_queries) = (usage.starts, usage.queries);
    report.statistics.elapsed = started.elapsed();
    report
}

fn analyse(request: &Request, session: &Session, progress: &dyn Progress, report: &mut Report) {
    let groups = discover::read(request, report);
    if report.has_errors() {
        return;
    }
    let depth = if request.mode == Mode::Syntax { Depth::Syntax } else { Depth::Whole };
    for (language, files) in groups {
        let (lowered, diagnostics) = language.lower(&mut report.sources, &files, depth);
        report.diagnostics.extend(diagnostics);
        let Some(Lowered { program, notation }) = lowered else { continue };
        let analysis = Analysis::new(&program);
        let mut ledger = Ledger::new(&program, &analysis, &*notation, &report.sources);
        if request.mode >= Mode::Flow {
            ledger.record_flow(session.ask(Judgment::Flow { program: &program, analysis: &analysis }));
        }
        if request.mode == Mode::Proof {
            prove(&program, &analysis, &mut ledger, session, progress);
        }
        let (claims, warnings) = ledger.close(request.mode == Mode::Proof);
        report.statistics.subprograms += analysis.entries().len();
        report.diagnostics.extend(warnings);
        report.add(claims, &*notation, request.focus.as_ref());
    }
}

/// Verifies every entry, and then again those that relied on a function whose termination turned out to be open.
fn prove(program: &Program, analysis: &Analysis, ledger: &mut Ledger, session: &Session, progress: &dyn Progress) {
    let (mut entries, mut doubted) = (analysis.entries(), Vec::new());
    while !entries.is_empty() {
        progress.planned(entries.len());
        let verify = |entry| {
            let answer = session.ask(Judgment::Correct { program, analysis, entry, doubted: &doubted });
            progress.verified(&program[entry].name);
            (entry, answer)
        };
        let answers: Vec<_> = entries.into_par_iter().with_max_len(1).map(verify).collect();
        answers.into_iter().for_each(|(entry, answer)| ledger.record(entry, answer));
        let mut fresh = ledger.doubted();
        fresh.retain(|function| !doubted.contains(function));
        entries = entries_that_reach(program, analysis, &fresh);
        doubted.extend(fresh);
    }
}

/// The entries that may use the contract of a target, through calls or through the definitions of constants.
fn entries_that_reach(program: &Program, analysis: &Analysis, targets: &[ProcedureId]) -> Vec<ProcedureId> {
    if targets.is_empty() {
        return Vec::new();
    }
    let mut callers = vec![Vec::new(); program.procedures.len()];
    for caller in program.procedure_ids() {
        analysis.calls(caller).iter().for_each(|call| callers[call.callee.0 as usize].push(caller));
    }
    let (mut reaches, mut pending) = (vec![false; callers.len()], targets.to_vec());
    while let Some(ProcedureId(next)) = pending.pop() {
        reaches[next as usize] = true;
        pending.append(&mut callers[next as usize]);
    }
    let relies = |&entry: &ProcedureId| {
        let constants = analysis.surroundings(program, entry).into_iter();
        constants
            .flat_map(|constant| analysis.definers(program, constant))
            .chain([entry])
            .any(|id| reaches[id.0 as usize])
    };
    analysis.entries().into_iter().filter(relies).collect()
}
