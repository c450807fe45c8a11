//! Forward symbolic execution of one procedure, which yields its obligations.
//!
//! For a proof, calls are replaced by contracts and loops are cut at their invariants. For a search, calls run their
//! bodies and loops run a few times, so that every model is a short real run.

mod call;
mod facts;
mod frame;
mod function;
mod history;
mod path;
mod repeat;
mod statement;

use probus_base::Span;
use probus_evidence::Sequent;
use probus_logic::{Symbol, SymbolSupply, Term, TermSet};
use probus_program::{Body, Computation, Label, ProcedureId, ProcedureKind, SiteId, VariableId};
use probus_simplify::Simplifier;
use rustc_hash::{FxHashMap, FxHashSet};

pub use facts::{Basis, Facts};
use path::{Path, Values};

use crate::Job;

#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Proof,
    /// Looks for runs that fail one of `targets`, in which no loop repeats on an open test more than `depth` times.
    Search {
        depth: usize,
        targets: &'a [SiteId],
    },
}

/// What a check reads.
#[derive(Clone, Copy)]
pub enum Reading<'a> {
    Nothing,
    Term(&'a Term),
    Computation(&'a Computation),
}

impl<'a> Reading<'a> {
    fn value(self) -> Option<&'a Term> {
        match self {
            Reading::Nothing => None,
            Reading::Term(term) => Some(term),
            Reading::Computation(computation) => Some(&computation.value),
        }
    }
}

pub struct Obligation<'a> {
    pub site: SiteId,
    /// The conjunct.
    pub part: Span,
    pub facts: Facts,
    pub goal: Term,
    /// Whether the simplifier has proved it. Such an obligation is kept only for `explain`.
    pub settled: bool,
    pub reading: Reading<'a>,
    pub values: Values,
    /// How many choices come before it.
    pub choices: usize,
}

impl Obligation<'_> {
    /// The sequent, with the ranges that the sorts of the goal's variables imply spelt out.
    pub fn explanation(&self) -> Sequent {
        let Sequent { hypotheses, goal } = self.sequent();
        let ranges = goal.symbols().into_iter().filter_map(|symbol| {
            let (low, high) = symbol.sort().bounds()?;
            Some(Term::symbol(&symbol).within(&Term::int(low.clone()), &Term::int(high.clone())))
        });
        Sequent { hypotheses: ranges.chain(hypotheses).collect(), goal }
    }

    pub fn sequent(&self) -> Sequent {
        let (mut hypotheses, mut seen) = (self.facts.all(|_| true), TermSet::default());
        hypotheses.retain(|fact| seen.insert(fact.clone()));
        Sequent { hypotheses, goal: self.goal.clone() }
    }
}

/// Where knowledge of a value was given up.
#[derive(Clone, Copy, Debug)]
pub enum Origin {
    Loop {
        span: Span,
        variable: VariableId,
        has_invariant: bool,
    },
    /// What the iterations of a counting loop found, before the one at which it is cut.
    Iterations {
        span: Span,
        has_invariant: bool,
    },
    /// What a variable held when a constant was defined.
    Earlier(VariableId),
    Call {
        callee: ProcedureId,
        variable: VariableId,
    },
    Function(ProcedureId),
    Cut(VariableId),
}

/// A value that a run gets from an operation with no body, if it takes the decisions among `facts`.
pub struct Choice {
    pub variable: VariableId,
    pub value: Term,
    pub facts: Facts,
}

/// What is known on each side of something that is assumed. There is nothing after it if it is plainly false.
pub struct Assumption {
    pub span: Span,
    pub before: Facts,
    pub after: Option<Facts>,
}

pub struct Generated<'a> {
    pub obligations: Vec<Obligation<'a>>,
    /// The sites at which the simplifier has proved something.
    pub settled: Vec<SiteId>,
    /// The sites in the order in which they were checked or assumed.
    pub order: Vec<SiteId>,
    /// The variables that a run must be given, and their values at the start.
    pub inputs: Vec<(VariableId, Term)>,
    pub choices: Vec<Choice>,
    pub origins: FxHashMap<Symbol, Origin>,
    /// What is known once the precondition is assumed. `None` if that is contradictory.
    pub admitted: Option<Facts>,
    /// The procedure's own assumptions, which include its postcondition if it has no body.
    pub assumptions: Vec<Assumption>,
    /// Whether some run was cut short, and whether that was for the size of the whole. Only a search can bear either.
    pub truncated: bool,
    pub overgrown: bool,
}

struct Generator<'a> {
    job: Job<'a>,
    purpose: Purpose<'a>,
    simplifier: Simplifier,
    supply: SymbolSupply,
    /// How many unknown values have had each name.
    versions: FxHashMap<String, u32>,
    path: Path,
    /// Constants of other units, which an elaboration may start before. Their types are assumed only at each read.
    typed_when_read: FxHashSet<VariableId>,
    /// Whether checks are skipped, as they are in a contract that is verified elsewhere.
    quiet: bool,
    /// The variables of the enclosing comprehensions.
    binders: Vec<Term>,
    /// The enclosing blocks, and the paths that have left each.
    landings: Vec<(Label, Vec<Path>)>,
    /// The procedures whose bodies or contracts are being expanded.
    active: Vec<ProcedureId>,
    /// The amounts of the entry's variant.
    variant: Vec<Term>,
    /// Whether a callee's variant is being evaluated.
    measuring: bool,
    /// How many functions are being unfolded, and how many more the outermost call may unfold.
    unfolding: usize,
    unfoldings: usize,
    /// The simplifier's effort at which the outermost call stops unfolding.
    effort_limit: usize,
    /// How many copies the enclosing unrolled loops make of a statement.
    copies: usize,
    /// How many run-time checks the simplifier has left open.
    open_checks: usize,
    /// How many statements have been executed.
    work: usize,
    obligations: Vec<Obligation<'a>>,
    settled: Vec<SiteId>,
    order: Vec<SiteId>,
    choices: Vec<Choice>,
    origins: FxHashMap<Symbol, Origin>,
    assumptions: Vec<Assumption>,
    truncated: bool,
    overgrown: bool,
}

pub fn generate<'a>(job: Job<'a>, purpose: Purpose<'a>) -> Generated<'a> {
    let mut generator = Generator {
        job,
        purpose,
        simplifier: Simplifier::default(),
        supply: SymbolSupply::new("value"),
        versions: FxHashMap::default(),
        path: Path::default(),
        typed_when_read: FxHashSet::default(),
        quiet: false,
        binders: Vec::new(),
        landings: Vec::new(),
        active: Vec::new(),
        variant: Vec::new(),
        measuring: false,
        unfolding: 0,
        unfoldings: 0,
        effort_limit: 0,
        copies: 1,
        open_checks: 0,
        work: 0,
        obligations: Vec::new(),
        settled: Vec::new(),
        order: Vec::new(),
        choices: Vec::new(),
        origins: FxHashMap::default(),
        assumptions: Vec::new(),
        truncated: false,
        overgrown: false,
    };
    let procedure = &job.program[job.entry];
    let inputs = generator.start();
    generator.assume_condition(&procedure.contract.precondition);
    let admitted = generator.admitted();
    generator.variant = generator.amounts(&procedure.contract.variant);
    generator.run_body(job.entry);
    generator.try_assumed_contract();
    let Generator { obligations, settled, order, choices, origins, assumptions, truncated, overgrown, .. } = generator;
    Generated { obligations, settled, order, inputs, choices, origins, admitted, assumptions, truncated, overgrown }
}

impl<'a> Generator<'a> {
    fn searching(&self) -> bool {
        matches!(self.purpose, Purpose::Search { .. })
    }

    /// Sets up the first state, and returns the inputs.
    fn start(&mut self) -> Vec<(VariableId, Term)> {
        let Job { program, analysis, entry, .. } = self.job;
        let surroundings = analysis.surroundings(program, entry);
        let mut inputs = Vec::new();
        for &variable in &surroundings {
            let definition = analysis.definition(program, variable);
            match definition {
                None => inputs.push(variable),
                Some(_) if self.path.values.contains_key(&variable) => {}
                Some(definition) => {
                    let before = self.path.values.clone();
                    self.quietly(|this| this.block(&program[definition]));
                    let after = std::mem::replace(&mut self.path.values, before.clone());
                    for difference in before.diff(&after) {
                        // In a proof, a variable that the definition reads may have changed since, so it stays unset.
                        let imbl::ordmap::DiffItem::Add(&set, value) = difference else { continue };
                        if program[set].definition == Some(definition) {
                            self.set(set, value.clone());
                        } else if let Some(symbol) = value.as_symbol().filter(|_| !program[set].constant) {
                            self.origins.entry(symbol.clone()).or_insert(Origin::Earlier(set));
                        }
                    }
                }
            }
            if definition.is_none() && (program[variable].constant || self.searching()) {
                self.get(variable);
            }
        }
        let parameters = &program[entry].parameters;
        inputs.extend(parameters.iter().filter(|parameter| parameter.mode.reads()).map(|parameter| parameter.variable));
        let inputs = inputs.into_iter().map(|variable| (variable, self.get(variable))).collect();
        for variable in surroundings.into_iter().filter(|&variable| analysis.is_always_set(variable)) {
            if program[entry].kind == ProcedureKind::Elaboration && program[variable].constant {
                self.get(variable);
                self.typed_when_read.insert(variable);
            } else {
                self.assume_type(variable, program[variable].constant);
            }
        }
        parameters.iter().for_each(|parameter| self.assume_type(parameter.variable, parameter.mode.reads()));
        inputs
    }

    /// Runs what follows a procedure's precondition, and checks its postconditions.
    fn run_body(&mut self, id: ProcedureId) {
        let procedure = &self.job.program[id];
        self.block(&procedure.contract.prologue);
        if let Some(body) = procedure.body.code() {
            procedure.result.into_iter().for_each(|result| self.forget(result, None));
            self.block(body);
            self.assert_condition(&procedure.contract.refined_postcondition, None);
            self.assert_condition(&procedure.contract.postcondition, None);
        }
    }

    fn admitted(&self) -> Option<Facts> {
        (!self.path.dead).then(|| self.path.facts.clone())
    }

    /// Assumes the postcondition of an entry that has no body, to see whether anything could meet it.
    fn try_assumed_contract(&mut self) {
        let (id, procedure) = (self.job.entry, &self.job.program[self.job.entry]);
        let clauses = procedure.contract.postcondition.iter().map(|clause| clause.span);
        if let Some(span) =
            clauses.reduce(Span::to).filter(|_| matches!(procedure.body, Body::Assumed { .. }) && !self.path.dead)
        {
            let before = self.path.facts.clone();
            self.havoc_outputs(id);
            self.quietly(|this| this.assume_postconditions(id));
            self.assumptions.push(Assumption { span, before, after: self.admitted() });
        }
    }

    fn quietly<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        // A search follows real runs, which make every check.
        let quiet = !self.searching();
        let was = std::mem::replace(&mut self.quiet, quiet);
        let result = work(self);
        self.quiet = was;
        result
    }

    /// Notes that `goal` must hold here. Returns whether it adds to what the simplifier knows.
    fn oblige(&mut self, site: SiteId, part: Span, goal: &Term, reading: Reading<'a>) -> bool {
        if self.path.dead || self.quiet {
            return false;
        }
        let obvious = self.decide(goal) == Some(true);
        let settled = match self.purpose {
            Purpose::Proof => obvious || self.path.facts.knowledge().prove(&mut self.simplifier, goal),
            Purpose::Search { targets, .. } if obvious || !targets.contains(&site) => return !obvious,
            Purpose::Search { .. } => false,
        };
        self.order.push(site);
        if settled {
            self.settled.push(site);
        }
        if !settled || self.job.context.options().keep_sequents {
            let Path { facts, values, .. } = self.path.clone();
            // A goal that was rewritten to a constant would explain nothing.
            let spelt = reading.value().filter(|_| settled && goal.is_true());
            let goal = spelt.map_or_else(
                || goal.clone(),
                |test| test.substitute(&mut |symbol| values.get(&VariableId::of(symbol)?).cloned()),
            );
            let choices = self.choices.len();
            self.obligations.push(Obligation { site, part, facts, goal, settled, reading, values, choices });
        }
        !obvious
    }

    fn note_choice(&mut self, variable: VariableId) {
        if self.binders.is_empty() {
            let value = self.get(variable);
            self.choices.push(Choice { variable, value, facts: self.path.facts.clone() });
        }
    }

    /// Ends a path that has grown too long.
    fn truncate(&mut self) {
        self.truncated |= !self.path.dead;
        self.path.dead = true;
    }
}
