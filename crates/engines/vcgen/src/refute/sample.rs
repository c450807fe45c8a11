//! Inputs for test runs: small numbers, the ends of ranges, and the numbers that the code mentions. The seed is fixed.

use probus_base::Int;
use probus_logic::{Evaluator, Sort, Term, TermSet, Value};
use probus_program::interpreter::{Source, State};
use probus_program::visit::{self, Event};
use probus_program::{Program, Shape, VariableId};
use rustc_hash::FxHashMap;

use crate::Job;

/// How many elements at the start of an array get values of their own.
const VARIED: usize = 5;

pub struct Sampler<'a> {
    program: &'a Program,
    random: fastrand::Rng,
    mentioned: Vec<Int>,
    /// The numbers given so far in this run.
    given: Vec<Int>,
    /// For the last index of an array parameter: the first one.
    firsts: FxHashMap<VariableId, Term>,
    run: usize,
    drawn: usize,
}

impl<'a> Sampler<'a> {
    pub fn new(job: Job<'a>) -> Self {
        let (program, procedure) = (job.program, &job.program[job.entry]);
        let (mut mentioned, mut seen) = (Vec::new(), TermSet::default());
        let mut note = |event| {
            if let Event::Read(term) = event {
                term.walk(&mut seen, &mut |term| {
                    mentioned.extend(term.as_int().cloned());
                    true
                });
            }
        };
        visit::contract(&procedure.contract, &mut note);
        procedure.body.code().into_iter().for_each(|body| visit::block(body, &mut note));
        let variables = procedure.parameters.iter().map(|parameter| parameter.variable);
        let variables = variables.chain(job.analysis.effects(job.entry).reads.iter().copied());
        let bounds = variables.flat_map(|variable| program[variable].shape.dimensions());
        let firsts =
            bounds.filter_map(|array| Some((VariableId::of(array.last.as_symbol()?)?, array.first.clone()))).collect();
        Sampler { program, random: fastrand::Rng::with_seed(0), mentioned, given: Vec::new(), firsts, run: 0, drawn: 0 }
    }

    pub fn next_run(&mut self) {
        self.run += 1;
        self.given.clear();
    }

    /// How many values all runs have asked for.
    pub fn drawn(&self) -> usize {
        self.drawn
    }

    fn pick(&mut self, from: fn(&Self) -> &Vec<Int>) -> Int {
        let count = from(self).len();
        let index = self.random.usize(..count.max(1));
        from(self).get(index).cloned().unwrap_or_default()
    }

    /// The first runs use the plainest numbers, so that a counterexample is easy to read.
    fn number(&mut self, sort: &Sort) -> Int {
        let (low, high) =
            sort.bounds().map_or((Int::from(-1_000), Int::from(1_000)), |(low, high)| (low.clone(), high.clone()));
        let near = Int::ZERO.clamp(low.clone(), high.clone());
        let number = match if self.run <= 4 { 0 } else { self.random.u8(..10) } {
            _ if self.run == 1 => near,
            0..=2 => near + self.random.i8(-1..=3),
            3 => &low + self.random.u8(..4) / 3,
            4 | 5 => &high - self.random.u8(..4) / 3,
            6 | 7 => self.pick(|this| &this.mentioned) + self.random.i8(-3..=3) / 2,
            8 => self.pick(|this| &this.given),
            _ => near + self.random.i8(..),
        };
        let number = number.clamp(low, high);
        self.given.push(number.clone());
        number
    }

    fn sample(&mut self, sort: &Sort, shape: &Shape, state: &State) -> Value {
        match sort {
            Sort::Bool => Value::Bool(self.run > 1 && self.random.bool()),
            Sort::Int | Sort::Range(_) => Value::Int(self.number(sort)),
            Sort::Tuple(fields) => {
                Value::tuple((0..).zip(fields.iter()).map(|(at, field)| self.sample(field, shape.field(at), state)))
            }
            Sort::Function(signature) => {
                let first = shape.dimension().and_then(|array| number_in(&array.first, state)).unwrap_or_default();
                let is_even = self.run.is_multiple_of(2);
                let varied = if signature.1.is_scalar() { VARIED } else { 2 };
                let mut element = || self.sample(&signature.1, shape.element(), state);
                Value::array(element(), (0..if is_even { varied } else { 0 }).map(|at| (&first + at, element())))
            }
        }
    }
}

fn number_in(term: &Term, state: &State) -> Option<Int> {
    Evaluator::new(1_000).evaluate(term, state).ok()?.as_int().ok().cloned()
}

impl Source for Sampler<'_> {
    fn value(&mut self, variable: VariableId, state: &State) -> Value {
        self.drawn += 1;
        let declared = &self.program[variable];
        if let Some(first) = self.firsts.get(&variable).and_then(|first| number_in(first, state)) {
            return Value::Int(first + if self.run == 1 { 0 } else { self.random.i8(-1..VARIED as i8) });
        }
        let is_first = self.firsts.values().any(|first| *first == declared.term);
        if is_first && (self.run <= 8 || self.random.bool()) && Value::int(1).inhabits(declared.sort()) {
            return Value::int(1);
        }
        self.sample(declared.sort(), &declared.shape, state)
    }
}
