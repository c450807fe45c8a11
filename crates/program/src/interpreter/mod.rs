//! The reference interpreter: the one definition of what statements mean.
//!
//! It runs real bodies and makes every check, one step at a time. Variables are bound shallowly: there is one value
//! for each, and a recursive call saves and restores those that the callee owns.

mod call;
mod entry;
mod repeat;

use probus_base::Span;
use probus_logic::{EvaluationError, Evaluator, Interpretation, Sort, Symbol, Term, Value};
use rustc_hash::FxHashMap;

use crate::analysis::Analysis;
use crate::{
    Clause, Label, Measure, Place, ProcedureId, Program, Selector, SiteId, Statement, StatementKind, VariableId,
};

/// The values of variables.
#[derive(Clone, Debug, Default)]
pub struct State(pub FxHashMap<VariableId, Value>);

impl Interpretation for State {
    fn value(&self, symbol: &Symbol) -> Option<Value> {
        self.0.get(&VariableId::of(symbol)?).cloned()
    }
}

/// Where the values come from that the program does not compute.
pub trait Source {
    /// A value for an input of the run, for a `Choose`, or for an output of an operation with no body.
    /// The interpreter checks that it meets the type and the contract.
    fn value(&mut self, variable: VariableId, state: &State) -> Value;
}

/// Why a run ended.
#[derive(Clone, Debug)]
pub enum Stop {
    Finished,
    Failed(Failure),
    /// The run broke a type, a precondition or an assumption that it was meant to meet, so it shows nothing.
    Discarded,
    /// It reached a call of a body that is not modelled.
    Opaque,
    CannotTell(EvaluationError),
}

impl From<EvaluationError> for Stop {
    fn from(error: EvaluationError) -> Stop {
        Stop::CannotTell(error)
    }
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub site: SiteId,
    /// The conjunct that is false.
    pub part: Span,
    /// The variables that it reads.
    pub read: Vec<VariableId>,
}

/// What an operation with no body returned.
#[derive(Clone, Debug)]
pub struct Choice {
    pub variable: VariableId,
    pub state: State,
}

/// What to do with a false clause.
#[derive(Clone, Copy, Debug)]
enum Duty {
    Assume,
    /// Fail at this site, or else at the clause's own.
    Check(Option<SiteId>),
}

/// Work that remains. The last task runs first.
#[derive(Debug)]
enum Task<'a> {
    Run(&'a [Statement]),
    Landing(Label),
    Clauses(&'a [Clause], Duty),
    Test(&'a Clause, Duty),
    /// Pushes the value on the stack of amounts.
    Measure(&'a Term),
    Entry(entry::Stage),
    Loop(Box<repeat::Looping<'a>>),
    Gather(Box<repeat::Gathering<'a>>),
    Call(call::Stage),
}

pub struct Interpreter<'a> {
    program: &'a Program,
    analysis: &'a Analysis,
    source: &'a mut dyn Source,
    evaluator: Evaluator,
    tasks: Vec<Task<'a>>,
    frames: Vec<call::Frame<'a>>,
    amounts: Vec<Term>,
    remembered: Vec<call::Remembered>,
    pub state: State,
    /// The state in which the entry was called. `None` until its precondition is met.
    pub start: Option<State>,
    pub choices: Vec<Choice>,
}

impl<'a> Interpreter<'a> {
    /// A run of `entry` that may evaluate `fuel` terms.
    pub fn new(
        program: &'a Program,
        analysis: &'a Analysis,
        entry: ProcedureId,
        source: &'a mut dyn Source,
        fuel: u64,
    ) -> Self {
        let mut interpreter = Interpreter {
            program,
            analysis,
            source,
            evaluator: Evaluator::new(fuel),
            tasks: Vec::new(),
            frames: Vec::new(),
            amounts: Vec::new(),
            remembered: Vec::new(),
            state: State::default(),
            start: None,
            choices: Vec::new(),
        };
        interpreter.plan_entry(entry);
        interpreter
    }

    pub fn fuel(&self) -> u64 {
        self.evaluator.fuel
    }

    pub fn run(&mut self) -> Stop {
        loop {
            if let Err(stop) = self.step() {
                return stop;
            }
        }
    }

    pub fn step(&mut self) -> Result<(), Stop> {
        self.evaluator.spend(1)?;
        match self.tasks.pop().ok_or(Stop::Finished)? {
            Task::Run([]) | Task::Landing(_) | Task::Clauses([], _) => {}
            Task::Run([first, rest @ ..]) => {
                self.then([Task::Run(rest)]);
                self.statement(first)?;
            }
            Task::Clauses([first, rest @ ..], duty) => {
                self.then([Task::Run(&first.test.steps), Task::Test(first, duty), Task::Clauses(rest, duty)]);
            }
            Task::Test(clause, duty) => {
                if !self.holds(&clause.test.value)? {
                    let site = if let Duty::Check(site) = duty { site.or(clause.site) } else { None };
                    let read = self.analysis.effects_of(|on| crate::visit::computation(&clause.test, on)).reads;
                    let failure = |site| Stop::Failed(Failure { site, part: clause.span, read: Vec::from_iter(read) });
                    return Err(site.map_or(Stop::Discarded, failure));
                }
            }
            Task::Measure(amount) => {
                let amount = Term::int(self.evaluate(amount)?.as_int()?.clone());
                self.amounts.push(amount);
            }
            Task::Entry(stage) => self.enter(stage)?,
            Task::Loop(looping) => self.iterate(looping)?,
            Task::Gather(gathering) => self.gather(gathering)?,
            Task::Call(stage) => self.continue_call(stage)?,
        }
        Ok(())
    }

    /// Schedules tasks, to run in this order before all others.
    fn then(&mut self, tasks: impl IntoIterator<Item = Task<'a>, IntoIter: DoubleEndedIterator>) {
        self.tasks.extend(tasks.into_iter().rev().filter(|task| !matches!(task, Task::Run([]) | Task::Clauses([], _))));
    }

    fn statement(&mut self, statement: &'a Statement) -> Result<(), Stop> {
        match &statement.kind {
            StatementKind::Declare(variable) => self.unset(*variable),
            StatementKind::Choose(variable) => {
                self.choose(*variable)?;
                self.meet_constraint(*variable)?;
                self.note_choice(*variable);
            }
            StatementKind::Assign(place, value) => {
                let value = self.evaluate(value)?;
                self.assign(place, value)?;
            }
            StatementKind::Check(site, test) => self.check(*site, test)?,
            StatementKind::Assert(condition) => self.then([Task::Clauses(condition, Duty::Check(None))]),
            StatementKind::Assume(condition) => self.then([Task::Clauses(condition, Duty::Assume)]),
            StatementKind::If(test, then, otherwise) => {
                let chosen = if self.holds(test)? { then } else { otherwise };
                self.then([Task::Run(chosen)]);
            }
            StatementKind::Block(label, body) => self.then([Task::Run(body), Task::Landing(*label)]),
            StatementKind::Exit(label) => {
                while self.tasks.pop().is_some_and(|task| !matches!(task, Task::Landing(landing) if landing == *label))
                {
                }
            }
            StatementKind::Cut(body, condition) => {
                self.then([Task::Run(body), Task::Clauses(condition, Duty::Check(None))]);
            }
            StatementKind::Loop(repeated) => self.start_loop(repeated)?,
            StatementKind::Call(call) => self.start_call(call)?,
            StatementKind::Comprehend(comprehension) => self.start_gathering(comprehension)?,
        }
        Ok(())
    }

    fn evaluate(&mut self, term: &Term) -> Result<Value, EvaluationError> {
        self.evaluator.evaluate(term, &self.state)
    }

    fn holds(&mut self, term: &Term) -> Result<bool, EvaluationError> {
        self.evaluate(term)?.as_bool()
    }

    fn check(&mut self, site: SiteId, test: &Term) -> Result<(), Stop> {
        if self.holds(test)? {
            return Ok(());
        }
        Err(Stop::Failed(Failure { site, part: self.program[site].span, read: VariableId::all_in(test).collect() }))
    }

    fn check_progress(
        &mut self,
        site: SiteId,
        measures: &[Measure],
        earlier: &[Term],
        later: &[Term],
    ) -> Result<(), Stop> {
        if self.holds(&Measure::progress(measures, earlier, later))? {
            return Ok(());
        }
        let read = measures.iter().flat_map(|measure| VariableId::all_in(&measure.amount.value)).collect();
        Err(Stop::Failed(Failure { site, part: self.program[site].span, read }))
    }

    fn set(&mut self, variable: VariableId, value: Value) {
        self.state.0.insert(variable, value);
    }

    fn get(&self, variable: VariableId) -> Value {
        self.state.0.get(&variable).cloned().unwrap_or(Value::Undefined)
    }

    fn unset(&mut self, variable: VariableId) {
        self.set(variable, Value::filled(self.program[variable].sort(), &mut |_: &Sort| Value::Undefined));
    }

    fn assign(&mut self, place: &Place, value: Value) -> Result<(), Stop> {
        let declared = &self.program[place.variable];
        let whole = self.written(&place.path, declared.sort(), self.get(place.variable), value)?;
        self.set(place.variable, whole);
        Ok(())
    }

    /// As `Selector::write`, on values.
    fn written(
        &mut self,
        path: &[Selector],
        sort: &Sort,
        whole: Value,
        value: Value,
    ) -> Result<Value, EvaluationError> {
        match (path, sort) {
            ([], _) => Ok(value),
            ([Selector::Field(index), rest @ ..], Sort::Tuple(sorts)) => {
                let (mut fields, at) = (whole.as_tuple()?.to_vec(), *index as usize);
                fields[at] = self.written(rest, &sorts[at], fields[at].clone(), value)?;
                Ok(Value::tuple(fields))
            }
            ([Selector::Index(index), rest @ ..], Sort::Function(signature)) => {
                let index = self.evaluate(index)?;
                let old = if rest.is_empty() { Value::Undefined } else { self.evaluator.apply(&whole, &index)? };
                whole.store(&index, self.written(rest, &signature.1, old, value)?)
            }
            ([Selector::Slice(low, high)], _) => {
                let [low, high] = [low, high].map(|bound| Ok(Term::int(self.evaluate(bound)?.as_int()?.clone())));
                let [old, new] = [0, 1].map(|index| Symbol::new("slice", index, "", sort.clone()));
                let spliced =
                    Selector::write(&[Selector::Slice(low?, high?)], &Term::symbol(&old), &Term::symbol(&new));
                self.evaluator.evaluate(&spliced, &FxHashMap::from_iter([(old, whole), (new, value)]))
            }
            _ => unreachable!("a path fits its variable's sort"),
        }
    }

    fn choose(&mut self, variable: VariableId) -> Result<(), Stop> {
        let value = self.source.value(variable, &self.state);
        if !value.inhabits(self.program[variable].sort()) {
            return Err(Stop::Discarded);
        }
        self.set(variable, value);
        Ok(())
    }

    fn meet_constraint(&mut self, variable: VariableId) -> Result<(), Stop> {
        match &self.program[variable].constraint {
            Some(constraint) if !self.holds(&constraint.once_set)? => Err(Stop::Discarded),
            _ => Ok(()),
        }
    }

    fn note_choice(&mut self, variable: VariableId) {
        const MOST_SHOWN: usize = 16;
        if self.choices.len() < MOST_SHOWN {
            self.choices.push(Choice { variable, state: self.state.clone() });
        }
    }
}
