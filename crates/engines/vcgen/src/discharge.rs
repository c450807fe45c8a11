//! Settles a procedure's obligations, cheapest means first: the simplifier, test runs, a solver's quick attempts,
//! replay of its model, its thorough attempts, and last a search for short real runs.

use std::collections::BTreeMap;

use probus_logic::{Term, Value};
use probus_program::SiteId;
use probus_program::interpreter::Stop;
use probus_service::{Answer, Effort, Finding, Judgment, Outcome, Subject};

use crate::generate::{Generated, Obligation, Purpose, generate};
use crate::refute::{Query, Refuter};
use crate::{Job, diagnose, vacuity};

/// How many more obligations of a site are tried, for a counterexample, once one is open.
const FURTHER_TRIES: usize = 3;

/// What is known of an obligation that is not proved.
#[derive(Default)]
pub struct Doubt {
    pub limit: Option<String>,
    /// The values of what the check reads.
    pub shown: Option<Vec<Value>>,
    /// How the replay of the solver's last model ended.
    pub replay: Option<Stop>,
}

pub fn verify(job: Job) -> Answer {
    let generated = generate(job, Purpose::Proof);
    if generated.overgrown {
        return Answer::Failed(
            "the subprogram is too large to verify, with its loops and inlined calls spelt out".to_owned(),
        );
    }
    let mut refuter = Refuter::new(job);
    let keep = |obligation: &Obligation| job.context.options().keep_sequents.then(|| obligation.explanation());
    let proved =
        |site, tool, sequent| Finding { subject: Subject::Site(site), outcome: Outcome::Proved { tool }, sequent };
    let mut findings: Vec<_> = generated.settled.iter().map(|&site| proved(site, "simplifier", None)).collect();
    let (settled, pending): (Vec<_>, Vec<_>) = generated.obligations.iter().partition(|obligation| obligation.settled);
    findings.extend(settled.into_iter().map(|obligation| proved(obligation.site, "simplifier", keep(obligation))));

    if !pending.is_empty() {
        refuter.test();
    }
    let mut open: BTreeMap<SiteId, (&Obligation, Doubt, usize)> = BTreeMap::new();
    for &obligation in &pending {
        if job.context.cancellation().is_cancelled() {
            return Answer::Failed("the run was interrupted".to_owned());
        }
        let earlier = open.get_mut(&obligation.site).map(|(.., tries)| std::mem::replace(tries, *tries + 1));
        if refuter.has_refuted(obligation.site) || earlier.is_some_and(|tries| tries >= FURTHER_TRIES) {
            continue;
        }
        let efforts = if earlier.is_some() { &[Effort::Quick][..] } else { &[Effort::Quick, Effort::Thorough] };
        match attempt(job, &generated, obligation, efforts, &mut refuter) {
            Ok(tool) => findings.push(proved(obligation.site, tool, keep(obligation))),
            Err(doubt) => _ = open.entry(obligation.site).or_insert((obligation, doubt, 0)),
        }
    }
    refuter.search(&open.keys().copied().collect::<Vec<_>>());

    let warnings = vacuity::warnings(job, &generated, &mut refuter);
    for (site, (obligation, doubt, _)) in open.into_iter().filter(|(site, _)| !refuter.has_refuted(*site)) {
        let outcome = diagnose::explain(job, &generated, obligation, doubt);
        findings.push(Finding { subject: Subject::Site(site), outcome, sequent: keep(obligation) });
    }
    for (site, run) in refuter.runs() {
        let failed = |obligation: &&&Obligation| obligation.site == site && obligation.part == run.failure.part;
        let sequent = pending.iter().find(failed).and_then(|obligation| keep(obligation));
        findings.push(Finding { subject: Subject::Site(site), outcome: Outcome::Refuted(Box::new(run)), sequent });
    }
    Answer::Findings { findings, warnings, order: generated.order }
}

/// Asks the solver, and replays its candidates. Returns the tool that proved the obligation.
fn attempt(
    job: Job,
    generated: &Generated,
    obligation: &Obligation,
    efforts: &[Effort],
    refuter: &mut Refuter,
) -> Result<&'static str, Doubt> {
    let sequent = obligation.sequent();
    let query = Query::new(generated, obligation.choices);
    let shown = diagnose::shown(job, obligation).into_iter().map(|(_, value)| value);
    let wanted: Vec<Term> = query.wanted().chain(shown).collect();
    let mut doubt = Doubt::default();
    for &effort in efforts {
        match job.context.ask(Judgment::Valid { sequent: &sequent, wanted: &wanted, effort }) {
            Answer::Valid { tool } => return Ok(tool),
            Answer::Open { limit, candidate } => {
                if let Some(mut values) = candidate {
                    let shown = values.split_off(query.wanted().count());
                    doubt.shown = limit.is_none().then_some(shown);
                    doubt.replay = Some(refuter.replay(&query, values));
                }
                doubt.limit = limit;
            }
            Answer::Failed(cause) => return Err(Doubt { limit: Some(cause), ..Doubt::default() }),
            Answer::Findings { .. } => unreachable!("a sequent has no findings"),
        }
        if doubt.limit.is_none() || refuter.has_refuted(obligation.site) {
            break;
        }
    }
    Err(doubt)
}
