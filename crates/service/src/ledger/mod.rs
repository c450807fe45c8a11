//! Turns the findings of engines into one claim for each check of a program.

mod counterexample;
mod justify;
mod support;

use probus_base::{Diagnostic, Sources, Span};
use probus_evidence::{Claim, Verdict};
use probus_program::analysis::Analysis;
use probus_program::visit::{self, Event};
use probus_program::{Body, Notation, ProcedureId, Program, Property, SiteId, StatementKind};
use rustc_hash::FxHashSet;

use crate::{Answer, Finding, Outcome, Subject};

pub struct Ledger<'a> {
    program: &'a Program,
    analysis: &'a Analysis,
    notation: &'a dyn Notation,
    sources: &'a Sources,
    /// For each procedure, the answer to `Judgment::Correct` on it.
    entries: Vec<Option<Answer>>,
    flow: Option<Answer>,
    /// For each entry, the sites in the order of its proof.
    orders: Vec<(ProcedureId, Vec<SiteId>)>,
}

/// A claim, with what the ledger needs to relate it to others.
struct Row {
    claim: Claim,
    property: Option<Property>,
    owner: Option<ProcedureId>,
    site: Option<SiteId>,
}

impl<'a> Ledger<'a> {
    pub fn new(program: &'a Program, analysis: &'a Analysis, notation: &'a dyn Notation, sources: &'a Sources) -> Self {
        let entries = program.procedures.iter().map(|_| None).collect();
        Ledger { program, analysis, notation, sources, entries, flow: None, orders: Vec::new() }
    }

    /// Notes the answer to `Judgment::Correct`, in place of any earlier one.
    pub fn record(&mut self, entry: ProcedureId, answer: Answer) {
        self.entries[entry.0 as usize] = Some(answer);
    }

    /// Notes the answer to `Judgment::Flow`.
    pub fn record_flow(&mut self, answer: Answer) {
        self.flow = Some(answer);
    }

    /// The claims in the order of the source, and the warnings. The program's own checks are listed only with `proof`.
    pub fn close(mut self, proof: bool) -> (Vec<Claim>, Vec<Diagnostic>) {
        let mut warnings = Vec::new();
        let mut rows = if proof { self.site_rows(&mut warnings) } else { Vec::new() };
        match self.flow.take() {
            Some(Answer::Findings { findings, warnings: more, .. }) => {
                warnings.extend(more);
                rows.extend(findings.into_iter().filter_map(|finding| self.stated_row(finding)));
            }
            Some(answer) => rows.extend(self.analysis.entries().into_iter().map(|entry| {
                let mut row = self.row(self.program[entry].span, Property::Initialization, entry);
                self.leave_open(&mut row, failure(Some(&answer)));
                row
            })),
            None => {}
        }
        rows.extend(self.program.gaps.iter().map(|gap| {
            let mut claim = blank(gap.span, "construct", &gap.subject);
            claim.verdict = Verdict::Unsupported;
            claim.message = format!("{} is not analysed: {} is not supported", gap.subject, gap.reason);
            claim.summary = format!("{} is not supported", gap.reason);
            (claim.part, claim.reason) = (Some(gap.construct), Some(claim.summary.clone()));
            Row { claim, property: None, owner: None, site: None }
        }));
        rows.sort_by_key(|row| (row.claim.span, row.property));
        self.justify(&mut rows, proof.then_some(&mut warnings));
        self.trace_support(&mut rows);
        if proof {
            warnings.extend(self.unverified_contracts());
        }
        warnings.sort();
        warnings.dedup();
        (rows.into_iter().map(|row| row.claim).collect(), warnings)
    }

    /// A check with no finding is one that no run reaches, provided that each entry that covers it was analysed.
    fn site_rows(&mut self, warnings: &mut Vec<Diagnostic>) -> Vec<Row> {
        let program = self.program;
        let mut failures: Vec<Option<String>> = vec![None; program.procedures.len()];
        let mut found: Vec<Vec<Finding>> = program.sites.iter().map(|_| Vec::new()).collect();
        for entry in self.analysis.entries() {
            match self.entries[entry.0 as usize].take() {
                Some(Answer::Findings { findings, warnings: more, order }) => {
                    self.orders.push((entry, order));
                    warnings.extend(more);
                    for finding in findings {
                        if let Subject::Site(site) = finding.subject {
                            found[site.0 as usize].push(finding);
                        }
                    }
                }
                answer => {
                    for covered in self.analysis.with_inlined(entry) {
                        failures[covered.0 as usize] = Some(failure(answer.as_ref()));
                    }
                }
            }
        }
        let recursive_calls = self.recursive_calls();
        let mut rows = Vec::new();
        for ((site, findings), id) in program.sites.iter().zip(found).zip((0..).map(SiteId)) {
            let owner = &program[site.owner];
            if !owner.verified || (site.property == Property::RecursionVariant && !recursive_calls.contains(&id)) {
                continue;
            }
            let mut row = Row { site: Some(id), ..self.row(site.span, site.property, site.owner) };
            match (&owner.body, &failures[site.owner.0 as usize]) {
                _ if site.property == Property::Assumption => {
                    self.restate(&mut row, Verdict::Assumed, "the code assumes it".to_owned());
                }
                (Body::Assumed { reason, .. }, _) if site.in_guarantee => {
                    self.restate(&mut row, Verdict::Assumed, reason.clone());
                }
                (Body::Opaque { .. }, _) if site.in_guarantee => {
                    self.restate(&mut row, Verdict::Unsupported, format!("the body of {} is not analysed", owner.name));
                }
                (_, Some(cause)) => self.leave_open(&mut row, cause.clone()),
                (_, None) => {}
            }
            findings.into_iter().for_each(|finding| self.add(&mut row, finding));
            if row.claim.verdict == Verdict::Proved && row.claim.tools.is_empty() {
                row.claim.reason = Some("no run reaches it".to_owned());
            }
            rows.push(row);
        }
        rows
    }

    /// The sites of the variants at recursive calls.
    fn recursive_calls(&self) -> FxHashSet<SiteId> {
        let mut sites = FxHashSet::default();
        for id in self.program.procedure_ids().filter(|&id| self.analysis.is_recursive(id)) {
            let procedure = &self.program[id];
            let mut note = |event| {
                if let Event::Statement(statement) = event
                    && let StatementKind::Call(call) = &statement.kind
                    && self.analysis.are_mutually_recursive(id, call.callee)
                    && !procedure.contract.variant.is_empty()
                {
                    sites.extend(call.variant);
                }
            };
            visit::contract(&procedure.contract, &mut note);
            procedure.body.code().into_iter().for_each(|body| visit::block(body, &mut note));
        }
        sites
    }

    fn stated_row(&self, finding: Finding) -> Option<Row> {
        let Subject::Stated { span, property, owner, ref message } = finding.subject else { return None };
        let (mut row, message) = (self.row(span, property, owner), message.clone());
        self.add(&mut row, finding);
        (row.claim.summary, row.claim.message) = (message.clone(), message);
        self.program[owner].verified.then_some(row)
    }

    /// A proved claim.
    fn row(&self, span: Span, property: Property, owner: ProcedureId) -> Row {
        let mut claim = blank(span, property.kind(), &self.program[owner].name);
        claim.summary = property.summary(true);
        claim.message = format!("{}: `{}`", claim.summary, self.sources.excerpt(span));
        Row { claim, property: Some(property), owner: Some(owner), site: None }
    }

    fn add(&self, row: &mut Row, finding: Finding) {
        let verdict = match &finding.outcome {
            Outcome::Proved { .. } => Verdict::Proved,
            Outcome::Open { .. } => Verdict::Unknown,
            Outcome::Refuted(_) => Verdict::Refuted,
        };
        if verdict > row.claim.verdict {
            row.claim.sequents.clear();
            row.claim.tools.clear();
        }
        if verdict >= row.claim.verdict {
            row.claim.sequents.extend(finding.sequent);
        }
        match finding.outcome {
            Outcome::Proved { tool } if verdict == row.claim.verdict && !row.claim.tools.contains(&tool) => {
                row.claim.tools.push(tool);
            }
            Outcome::Open { cause, blame, part, state } if verdict > row.claim.verdict => {
                let place = blame.map(|span| {
                    let file = self.sources.file(span.file).path.file_name().unwrap_or_default();
                    format!(" ({}:{})", file.display(), self.sources.start(span).line)
                });
                self.leave_open(row, cause + &place.unwrap_or_default());
                row.claim.part = part.filter(|&part| part != row.claim.span);
                row.claim.state = self.bindings(state.0.keys().copied(), &state);
            }
            Outcome::Refuted(run) if verdict > row.claim.verdict => self.refute(row, &run),
            _ => {}
        }
    }

    fn leave_open(&self, row: &mut Row, cause: String) {
        self.restate(row, Verdict::Unknown, cause);
    }

    fn restate(&self, row: &mut Row, verdict: Verdict, reason: String) {
        let claim = &mut row.claim;
        if let Some(property) = row.property {
            claim.summary = match verdict {
                Verdict::Assumed if property == Property::Assumption => "assumed without proof".to_owned(),
                Verdict::Assumed => format!("{} assumed", property.name()),
                Verdict::Unsupported => format!("{} not analysed", property.name()),
                _ => property.summary(false),
            };
            claim.message = format!("{}: `{}`", claim.summary, self.sources.excerpt(claim.span));
        }
        (claim.verdict, claim.reason) = (verdict, Some(reason));
    }
}

fn failure(answer: Option<&Answer>) -> String {
    match answer {
        Some(Answer::Failed(cause)) => cause.clone(),
        _ => "it was not analysed".to_owned(),
    }
}

fn blank(span: Span, kind: &'static str, subject: &str) -> Claim {
    Claim {
        span,
        kind,
        name: None,
        subject: subject.to_owned(),
        verdict: Verdict::Proved,
        message: String::new(),
        summary: String::new(),
        part: None,
        reason: None,
        counterexample: None,
        state: Vec::new(),
        tools: Vec::new(),
        rests_on: Vec::new(),
        sequents: Vec::new(),
    }
}
