//! Which attempts are made on a problem, in what order, and with how many of the solver's resource units.
//! Z3 spends about four million units a second.

use std::ops::ControlFlow::{self, Break, Continue};

use probus_logic::{Term, Value};
use probus_service::{Context, Effort};
use probus_simplify::{Knowledge, Simplifier};
use probus_z3::{Answer, Query};

use crate::encode::{Encoding, encode};
use crate::ground::Problem;
use crate::model::Model;
use crate::solver::Solver;

const QUICK_RESOURCES: u64 = 60_000;
const THOROUGH_RESOURCES: u64 = 300_000;
/// Reading a script takes resources too, so a long one gets more.
const RESOURCES_A_BYTE: u64 = 2;
/// Each level multiplies the resources of thorough attempts by this.
const LEVEL_FACTOR: u64 = 5;
/// So few instances go to the solver at once, whatever their generation.
const FEW_INSTANCES: usize = 30;
/// Products in a longer script are too much to spell out as circuits.
const SMALL_SCRIPT_BYTES: usize = 16_000;
const FLATTENED_DEGREE: u32 = 64;
/// A range of unknown length gets this many elements in the search for a small model.
const SMALL_RANGE: u32 = 4;

/// Of two problems that share no symbol, the greater status is that of their conjunction.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Satisfiable,
    /// What the solver was given has a model, but that was weaker than the problem.
    Incomplete,
    Exhausted,
    Failed(String),
    /// By this tool.
    Unsatisfiable(&'static str),
}

/// The work on one sequent.
pub(crate) struct Attack<'a> {
    solver: &'a Solver,
    context: &'a dyn Context,
    effort: Effort,
    /// A model of the first problem and of as many later ones as had one, with the simplifier of the first.
    found: Option<(Model, Simplifier)>,
    problems: usize,
}

/// The work on one problem. Its steps break with a status that no further attempt can improve.
struct Attempts<'a> {
    solver: &'a Solver,
    context: &'a dyn Context,
    problem: Problem,
    knowledge: Knowledge,
    /// How many of the problem's formulas the next attempt asserts, and how long the last one's script was.
    count: usize,
    script_bytes: usize,
    /// How many of the problem's formulas the knowledge has.
    learned: usize,
    /// Whether a model of the problem's formulas is a model of its quantifiers and its function arguments.
    is_complete: bool,
    model: Option<Model>,
    exhausted: bool,
}

impl<'a> Attack<'a> {
    pub fn new(solver: &'a Solver, context: &'a dyn Context, effort: Effort) -> Self {
        Self { solver, context, effort, found: None, problems: 0 }
    }

    pub fn run(&mut self, formulas: &[Term]) -> Status {
        let mut attempts = Attempts {
            solver: self.solver,
            context: self.context,
            problem: Problem::new(formulas),
            knowledge: Knowledge::default(),
            count: 0,
            script_bytes: 0,
            learned: 0,
            is_complete: false,
            model: None,
            exhausted: false,
        };
        self.problems += 1;
        let is_first = self.problems == 1;
        // The hypotheses that the goal does not reach seldom repay more than a quick look.
        let is_quick = self.effort == Effort::Quick || (!is_first && self.context.options().level == 0);
        let outcome = if is_quick { attempts.quick() } else { attempts.thorough() };
        match (attempts.model, &mut self.found) {
            (Some(model), Some((found, _))) => found.extend(model),
            (Some(model), None) if is_first => self.found = Some((model, attempts.problem.simplifier)),
            _ => {}
        }
        outcome.break_value().unwrap_or(if attempts.exhausted { Status::Exhausted } else { Status::Incomplete })
    }

    pub fn candidate(self, wanted: &[Term]) -> Option<Vec<Value>> {
        self.found.map(|(model, mut simplifier)| model.values(&mut simplifier, wanted))
    }
}

impl Attempts<'_> {
    fn quick(&mut self) -> ControlFlow<Status> {
        let related = self.problem.relate_function_arguments(4);
        self.problem.instantiate(2, 160);
        self.is_complete = related && !self.problem.has_universals();
        let mut encoding = Encoding::Rough;
        let mut answer = self.climb(encoding, QUICK_RESOURCES)?;
        if self.problem.features.bitwise || self.suits_bits(answer) {
            answer = self.attempt(Encoding::Bits, &[], QUICK_RESOURCES)?;
            encoding = Encoding::Bits;
        }
        if answer == Answer::Unknown {
            return Continue(());
        }
        self.small_model(encoding, related, 300, QUICK_RESOURCES)
    }

    fn thorough(&mut self) -> ControlFlow<Status> {
        let level = self.context.options().level;
        let (resources, scale) = (THOROUGH_RESOURCES * LEVEL_FACTOR.pow(level.into()), 1 << level);
        let related = self.problem.relate_function_arguments(24 * scale);
        self.problem.instantiate(4 + u32::from(level), 600 * scale);
        self.is_complete = related && !self.problem.has_universals();
        let bitwise = self.problem.features.bitwise;
        let mut answer = Answer::Unknown;
        if bitwise {
            answer = self.climb(Encoding::Bits, 2 * resources)?;
        }
        if answer == Answer::Unknown {
            answer = self.climb(Encoding::Integers, resources)?;
        }
        if !bitwise && self.suits_bits(answer) {
            self.attempt(Encoding::Bits, &[], resources)?;
        }
        if self.problem.has_universals() {
            self.count = self.problem.marks[0];
            self.attempt(Encoding::Quantified, &[], resources / 3)?;
            if answer == Answer::Sat {
                let encoding = if bitwise { Encoding::Bits } else { Encoding::Integers };
                self.small_model(encoding, related, 1100 * scale, resources)?;
            }
        }
        Continue(())
    }

    /// Whether arithmetic that got this answer is worth a try as bit-vectors.
    fn suits_bits(&self, answer: Answer) -> bool {
        let is_small = self.script_bytes <= SMALL_SCRIPT_BYTES << self.context.options().level;
        answer == Answer::Unknown && self.problem.features.nonlinear && is_small
    }

    /// Adds generations of instances for as long as the solver finds models. Where it runs out, more would not help.
    fn climb(&mut self, encoding: Encoding, resources: u64) -> ControlFlow<Status, Answer> {
        let marks = self.problem.marks.clone();
        let mut answer = Answer::Sat;
        for (rung, &count) in marks.iter().enumerate().skip(1) {
            let next = marks.get(rung + 1).map(|next| next - marks[0]);
            let is_step = next.is_none_or(|next| next > FEW_INSTANCES && next > (count - marks[0]) * 3 / 2);
            if answer == Answer::Sat && is_step {
                self.count = count;
                answer = self.attempt(encoding, &[], resources)?;
            }
        }
        Continue(answer)
    }

    /// Looks for a model in which every range is short, since that can be checked in full and replayed quickly.
    /// Where all ranges are short anyway, this is a complete attempt at a proof.
    fn small_model(&mut self, encoding: Encoding, related: bool, budget: usize, resources: u64) -> ControlFlow<Status> {
        if self.problem.has_universals() {
            let (restrictions, covered) = self.problem.spell_out(SMALL_RANGE, budget);
            self.is_complete = related && covered;
            self.count = self.problem.formulas.len();
            self.attempt(encoding, &restrictions, resources)?;
        }
        Continue(())
    }

    /// One query. With `restrictions`, which do not follow from the problem, only a model counts.
    fn attempt(&mut self, encoding: Encoding, restrictions: &[Term], resources: u64) -> ControlFlow<Status, Answer> {
        for formula in self.problem.formulas.iter().skip(self.learned) {
            self.knowledge.assume(&mut self.problem.simplifier, formula);
        }
        self.learned = self.problem.formulas.len();
        if self.knowledge.is_contradictory() {
            return Break(Status::Unsatisfiable("simplifier"));
        }
        let mut script = encode(&mut self.problem, self.count, &self.knowledge, restrictions, encoding);
        self.script_bytes = script.text.len();
        // Z3 flattens products without counting the work, so repeated squaring would exhaust its memory.
        let flatten = self.problem.features.degree <= FLATTENED_DEGREE;
        script.text.insert_str(0, &format!("(set-option :rewriter.flat {flatten})\n"));
        let is_pure = encoding == Encoding::Bits && !script.has_integers;
        script.text.push_str(match encoding {
            _ if is_pure && resources > QUICK_RESOURCES => "(check-sat-using qfufbv)",
            Encoding::Quantified => "(check-sat-using smt)",
            _ => "(check-sat-using (then simplify propagate-values solve-eqs smt))",
        });
        let resources = resources + RESOURCES_A_BYTE * script.text.len() as u64;
        let query = Query { script: &script.text, values: &script.values, resources };
        let reply = match self.solver.solve(query, self.context) {
            Ok(reply) => reply,
            Err(failure) => return Break(Status::Failed(failure.to_string())),
        };
        if reply.answer == Answer::Sat || (reply.answer == Answer::Unknown && self.model.is_none()) {
            let is_quantified = self.problem.has_universals();
            self.model = Model::read(&script.probes, &reply.values, is_quantified).or(self.model.take());
        }
        self.exhausted |= reply.answer == Answer::Unknown && encoding != Encoding::Quantified;
        match reply.answer {
            Answer::Unsat if restrictions.is_empty() => Break(Status::Unsatisfiable("z3")),
            Answer::Sat if self.is_complete && !script.is_vague => Break(Status::Satisfiable),
            answer => Continue(answer),
        }
    }
}
