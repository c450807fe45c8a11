//! One seed: generates a package, and compares the interpreter, the verdicts and GNAT on it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use probus_base::{Sources, Span};
use probus_program::Property;
use probus_program::interpreter::Failure;
use probus_workbench::{Cancellation, Claim, Report, Request, Verdict};

use crate::generate::{self, Package};
use crate::interpret::{Loaded, Run, line};
use crate::{Ending, gnat, harness};

const RUNS_PER_SUBPROGRAM: u64 = 60;
const TRIAL_RUNS: u64 = 12;

/// What a batch covered, and what it found.
#[derive(Debug, Default)]
pub struct Tally {
    pub counts: BTreeMap<&'static str, usize>,
    /// One for each seed and place.
    pub faults: BTreeMap<(u64, String), String>,
}

struct Trial<'a> {
    seed: u64,
    folder: &'a Path,
    tally: &'a mut Tally,
}

/// Leaves the program and its harness in `folder`.
pub fn compare(seed: u64, folder: &Path, with_gnat: bool, tally: &mut Tally) {
    let mut trial = Trial { seed, folder, tally };
    if let Err(message) = trial.compare(with_gnat) {
        trial.fault("", message);
    }
}

impl Trial<'_> {
    fn count(&mut self, what: &'static str) {
        *self.tally.counts.entry(what).or_default() += 1;
    }

    fn fault(&mut self, place: impl std::fmt::Debug, message: String) {
        self.tally.faults.entry((self.seed, format!("{place:?}"))).or_insert(message);
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.join(name), text).unwrap();
    }

    fn compare(&mut self, with_gnat: bool) -> Result<(), String> {
        self.count("programs");
        let package = self.prepare()?;
        let loaded = self.load(&package)?;
        let mut runs = Vec::new();
        for (action, subprogram) in package.subprograms.iter().enumerate() {
            for seed in 0..RUNS_PER_SUBPROGRAM {
                runs.push((action, loaded.run(&subprogram.name, seed)?));
            }
        }
        let paths = ["subject.ads", "subject.adb"].map(|name| self.folder.join(name)).into();
        let solver_folder = self.folder.parent().map(Path::to_owned);
        let request = Request { paths, jobs: 1, solver_folder, ..Request::default() };
        let report = probus_workbench::check(&request, &Cancellation::default(), &());
        if report.has_errors() {
            return Err(format!("refused: {:?} {:?}", report.problems, report.diagnostics));
        }
        for claim in report.entries.iter().map(|entry| &entry.claim) {
            self.count(claim.verdict.name());
            if let Some(reason) = claim.reason.as_ref().filter(|reason| reason.contains("internal error")) {
                self.fault(&claim.subject, reason.clone());
            }
        }
        for (_, run) in &runs {
            self.count(if run.failure.is_some() { "failing runs" } else { "finished runs" });
            run.failure.iter().for_each(|failure| self.check_verdict(&loaded, &report, failure, &run.input));
        }
        if with_gnat { self.compare_with_gnat(&package, &loaded, &runs, &report) } else { Ok(()) }
    }

    /// Writes the harness, and tunes the package on a few runs. Lines that stop most runs hide the code after them,
    /// so most seeds take some out. Runs that finish give the witnesses.
    fn prepare(&mut self) -> Result<Package, String> {
        let mut package = generate::package(self.seed);
        let (spec, body) = harness::runs(&package);
        self.write("tape.ads", harness::TAPE_SPEC);
        self.write("tape.adb", harness::TAPE_BODY);
        self.write("runs.ads", &spec);
        self.write("runs.adb", &body);
        let mut loaded = self.load(&package)?;
        for _ in 0..self.seed % 5 * 2 {
            for subprogram in package.subprograms.clone() {
                let mut failures = BTreeMap::<_, u64>::new();
                for seed in 0..TRIAL_RUNS {
                    if let Ending::Failed { line: Some(line), .. } = loaded.run(&subprogram.name, seed)?.ending {
                        *failures.entry(line).or_default() += 1;
                    }
                }
                failures.retain(|_, count| *count * 3 > TRIAL_RUNS);
                failures.into_keys().for_each(|(file, line)| package.disarm(&file, line));
            }
            loaded = self.load(&package)?;
        }
        for subprogram in package.subprograms.clone().iter().filter(|subprogram| subprogram.result.is_none()) {
            for seed in 0..TRIAL_RUNS {
                if let Ending::Finished(shown) = loaded.run(&subprogram.name, seed)?.ending {
                    harness::add_witness(&mut package, subprogram, &shown);
                }
            }
        }
        Ok(package)
    }

    fn load(&self, package: &Package) -> Result<Loaded, String> {
        self.write("subject.ads", &package.spec);
        self.write("subject.adb", &package.body);
        Loaded::new(self.folder)
    }

    /// A check that fails on some run must be reported as open.
    fn check_verdict(&mut self, loaded: &Loaded, report: &Report, failure: &Failure, input: &[i128]) {
        let site = &loaded.program[failure.site];
        let place = line(&loaded.sources, site.span);
        let is_open = |claim: &Claim| {
            claim.span.range() == site.span.range()
                && line(&report.sources, claim.span) == place
                && claim.summary == site.property.summary(false)
        };
        // The harness calls with any input, and may break a precondition.
        let in_harness = place.0 == "runs.adb" && site.property == Property::Precondition;
        if !in_harness && !report.entries.iter().any(|entry| is_open(&entry.claim)) {
            let check = site.property.failure(&loaded.sources.excerpt(site.span));
            self.fault(place, format!("PROVED, yet {check} on {input:?}"));
        }
    }

    fn compare_with_gnat(
        &mut self,
        package: &Package,
        loaded: &Loaded,
        runs: &[(usize, Run)],
        report: &Report,
    ) -> Result<(), String> {
        let mut actions: Vec<_> = package.subprograms.iter().map(|each| format!("Runs.Run_{};", each.name)).collect();
        let mut script: Vec<_> = runs.iter().map(|(action, run)| (*action, &run.input[..])).collect();
        let mut refuted = Vec::new();
        for claim in report.entries.iter().map(|entry| &entry.claim).filter(|claim| claim.verdict == Verdict::Refuted) {
            match claim.counterexample.as_ref().and_then(|counterexample| harness::replay(package, counterexample)) {
                Some(replay) => {
                    script.push((actions.len(), &[]));
                    actions.push(replay);
                    refuted.push(claim);
                }
                None => self.count("refutations that cannot be called"),
            }
        }
        self.write("main.adb", &harness::main(&actions));
        let endings = match gnat::run(self.folder, &script) {
            Err(message) if gnat::is_own_fault(&message) => {
                self.count("programs that GNAT cannot compile");
                return Ok(());
            }
            endings => endings?,
        };
        for ((action, run), real) in runs.iter().zip(&endings) {
            let check = run.failure.as_ref().map(|failure| &loaded.program[failure.site]);
            if run.ending.agrees_with(real) {
                self.count("runs that agree");
            } else if check.is_some_and(|site| may_be_skipped(&loaded.sources, site.span, site.property.kind())) {
                self.count("runs past a check that GNAT skipped");
            } else {
                let (name, input) = (&package.subprograms[*action].name, &run.input);
                let message = format!("{name} on {input:?}\n  interpreter: {:?}\n  GNAT: {real:?}", run.ending);
                self.fault(name, message);
            }
        }
        for (claim, real) in refuted.into_iter().zip(&endings[runs.len()..]) {
            let place = line(&report.sources, claim.part.unwrap_or(claim.span));
            if (Ending::Failed { line: Some(place.clone()), message: claim.message.clone() }).agrees_with(real) {
                self.count("refutations replayed");
            } else if may_be_skipped(&report.sources, claim.span, claim.kind) {
                self.count("refutations of a check that GNAT skipped");
            } else {
                self.fault(
                    place,
                    format!("REFUTED: {} by {:?}\n  GNAT: {real:?}", claim.message, claim.counterexample),
                );
            }
        }
        Ok(())
    }
}

/// Ada lets a compiler skip the checks on a value that it does not need (RM 11.6). GNAT does so in the operands of a
/// relation or a remainder whose outcome it can tell from their types.
fn may_be_skipped(sources: &Sources, check: Span, kind: &str) -> bool {
    let text = &sources.file(check.file).text;
    let before = text[..check.start as usize].rsplit('\n').next().unwrap_or_default().chars().rev();
    let after = text[check.end as usize..].lines().next().unwrap_or_default().chars();
    // What stands beside the check within each pair of parentheses around it, whose edge is `leaving`.
    let beside = |side: &mut dyn Iterator<Item = char>, entering, leaving| {
        let mut depth = 0_u32;
        let outer = side.filter(|&next| {
            depth = if next == leaving { depth.saturating_sub(1) } else { depth + u32::from(next == entering) };
            depth == 0
        });
        outer.collect::<String>()
    };
    let before: String = beside(&mut { before }, ')', '(').chars().rev().collect();
    let around = before + &beside(&mut { after }, '(', ')');
    ["overflow", "range", "index", "length", "division"].contains(&kind)
        && around.split(' ').any(|word| ["=", "/=", "<", "<=", ">", ">=", "in", "mod", "rem"].contains(&word))
}
