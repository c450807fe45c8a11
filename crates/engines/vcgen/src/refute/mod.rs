//! Looks for real runs that fail checks. Whatever suggests a run, only the interpreter confirms it.

mod sample;
mod search;

use std::collections::{BTreeMap, VecDeque};

use probus_logic::{EvaluationError, Term, Value};
use probus_program::interpreter::{Interpreter, Source, State, Stop};
use probus_program::{SiteId, VariableId};
use probus_service::Run;
use rustc_hash::FxHashMap;

use crate::Job;
use crate::generate::{Basis, Generated};
use sample::Sampler;

/// The number of test runs, and the fuel for each and for all of them.
const TESTS: usize = 32;
const TEST_FUEL: u64 = 10_000;
const TESTING_FUEL: u64 = 40_000;

/// The fuel for the replay of one candidate, and for all those of a procedure.
const REPLAY_FUEL: u64 = 400_000;
const REPLAYING_FUEL: u64 = 3_000_000;

/// The most results of operations with no body that a solver is asked for.
const MOST_CHOICES: usize = 64;

pub struct Refuter<'a> {
    job: Job<'a>,
    sampler: Option<Sampler<'a>>,
    runs: BTreeMap<SiteId, Run>,
    /// Whether some run has met the precondition.
    started: bool,
    tested: bool,
    replaying_fuel: u64,
}

/// The terms whose values in a model make up a run.
pub struct Query<'a> {
    inputs: &'a [(VariableId, Term)],
    /// For each choice: its variable, whether the run makes it, and its value.
    choices: Vec<(VariableId, Term, Term)>,
}

impl<'a> Query<'a> {
    pub fn new(generated: &'a Generated, choices: usize) -> Self {
        let choices = generated.choices[..choices.min(MOST_CHOICES)].iter().map(|choice| {
            let decisions = choice.facts.all(|basis| basis == Basis::Decision);
            let made = Term::all(decisions.into_iter().filter(|decision| !decision.has_quantifiers()));
            (choice.variable, made, choice.value.clone())
        });
        Query { inputs: &generated.inputs, choices: choices.collect() }
    }

    pub fn wanted(&self) -> impl Iterator<Item = Term> {
        let choices = self.choices.iter().flat_map(|(_, made, value)| [made, value]);
        self.inputs.iter().map(|(_, value)| value).chain(choices).cloned()
    }
}

/// Gives the values of a model, and samples when they run out.
struct Replay<'s, 'a> {
    values: FxHashMap<VariableId, VecDeque<Value>>,
    sampler: &'s mut Sampler<'a>,
}

impl Source for Replay<'_, '_> {
    fn value(&mut self, variable: VariableId, state: &State) -> Value {
        let Some(values) = self.values.get_mut(&variable) else { return self.sampler.value(variable, state) };
        if values.len() > 1 { values.pop_front() } else { values.front().cloned() }.unwrap_or(Value::Undefined)
    }
}

impl<'a> Refuter<'a> {
    pub fn new(job: Job<'a>) -> Self {
        Refuter {
            job,
            sampler: None,
            runs: BTreeMap::new(),
            started: false,
            tested: false,
            replaying_fuel: REPLAYING_FUEL,
        }
    }

    pub fn has_refuted(&self, site: SiteId) -> bool {
        self.runs.contains_key(&site)
    }

    pub fn runs(self) -> BTreeMap<SiteId, Run> {
        self.runs
    }

    /// Runs the procedure on plain and extreme inputs, which costs less than one question to a solver.
    pub fn test(&mut self) {
        self.tested = true;
        let mut fuel = TESTING_FUEL;
        for _ in 0..TESTS {
            let before = self.sampler.as_ref().map_or(0, Sampler::drawn);
            fuel -= self.run(FxHashMap::default(), fuel.min(TEST_FUEL), false).1;
            if self.sampler.as_ref().is_some_and(|sampler| sampler.drawn() == before) {
                // With no inputs there is only one run, which may as well be a long one.
                self.run(FxHashMap::default(), REPLAY_FUEL, false);
                return;
            }
            if fuel == 0 {
                return;
            }
        }
    }

    /// Whether some run is known to meet the precondition.
    pub fn can_start(&mut self) -> bool {
        // Each variable that the procedure uses takes a step or two to set up.
        let effects = self.job.analysis.effects(self.job.entry);
        let fuel = TEST_FUEL / 8 + 4 * (effects.reads.len() + effects.writes.len()) as u64;
        for _ in 0..if self.tested { 0 } else { TESTS } {
            // If one start takes all the fuel, so will the next.
            if self.started
                || matches!(self.run(FxHashMap::default(), fuel, true).0, Stop::CannotTell(EvaluationError::Exhausted))
            {
                break;
            }
        }
        self.started
    }

    /// Runs the procedure on the values of `query.wanted()`, and tells how that ended.
    pub fn replay(&mut self, query: &Query, values: Vec<Value>) -> Stop {
        let mut values = values.into_iter();
        let inputs = query.inputs.iter().zip(values.by_ref());
        let mut given: FxHashMap<_, _> =
            inputs.map(|((variable, _), value)| (*variable, VecDeque::from([value]))).collect();
        for (variable, ..) in &query.choices {
            if let (Some(Value::Bool(true)), Some(value)) = (values.next(), values.next()) {
                given.entry(*variable).or_default().push_back(value);
            }
        }
        let fuel = self.replaying_fuel.clamp(TEST_FUEL, REPLAY_FUEL);
        let (stop, used) = self.run(given, fuel, false);
        self.replaying_fuel = self.replaying_fuel.saturating_sub(used);
        stop
    }

    /// Makes one run, or only its start, and returns how it ended and the fuel that it used.
    fn run(&mut self, values: FxHashMap<VariableId, VecDeque<Value>>, fuel: u64, only_start: bool) -> (Stop, u64) {
        let Job { program, analysis, entry, .. } = self.job;
        let sampler = self.sampler.get_or_insert_with(|| Sampler::new(self.job));
        sampler.next_run();
        let mut source = Replay { values, sampler };
        let mut interpreter = Interpreter::new(program, analysis, entry, &mut source, fuel);
        let stop = loop {
            match interpreter.step() {
                Ok(()) if only_start && interpreter.start.is_some() => break Stop::Finished,
                Ok(()) => {}
                Err(stop) => break stop,
            }
        };
        let used = fuel - interpreter.fuel();
        self.started |= interpreter.start.is_some();
        if let Stop::Failed(failure) = stop.clone()
            && !analysis.has_lost_its_context(entry)
        {
            let site = &program[failure.site];
            // Before the start, only the entry's own precondition is under test: not a constant's definition.
            let counts = interpreter.start.is_some() || site.owner == entry;
            if counts && !(site.in_guarantee && program[site.owner].body.code().is_none()) {
                let Interpreter { state: end, start, choices, .. } = interpreter;
                let start = start.unwrap_or_else(|| end.clone());
                self.runs.entry(failure.site).or_insert(Run { entry, start, choices, failure, end });
            }
        }
        (stop, used)
    }
}
