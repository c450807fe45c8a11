//! Runs the harness on the reference interpreter.

use std::path::Path;

use fastrand::Rng;
use probus_base::{Sources, Span};
use probus_logic::Value;
use probus_program::analysis::Analysis;
use probus_program::interpreter::{Failure, Interpreter, Source, State, Stop};
use probus_program::{Program, VariableId};
use probus_service::{Depth, Language};

use crate::{Ending, Line};

const FUEL: u64 = 20_000_000;

pub struct Loaded {
    pub sources: Sources,
    pub program: Program,
    analysis: Analysis,
}

pub struct Run {
    pub input: Vec<i128>,
    pub ending: Ending,
    pub failure: Option<Failure>,
}

/// Stands in for the package `Tape`.
struct Tape<'a> {
    program: &'a Program,
    rng: Rng,
    input: Vec<i128>,
    output: Vec<i128>,
}

impl Source for Tape<'_> {
    fn value(&mut self, variable: VariableId, state: &State) -> Value {
        let program = self.program;
        let argument = |position: usize| {
            let formal = program[program[variable].owner].parameters[position].variable;
            i128::try_from(state.0[&formal].as_int().expect("the argument is set")).expect("the argument is a Wide")
        };
        match program[variable].name() {
            "Given" => {
                self.input.push(crate::interesting(&mut self.rng, argument(0), argument(1)));
                Value::int(self.input[self.input.len() - 1])
            }
            name => {
                self.output.extend((name == "Done").then(|| argument(0)));
                // The harness sets each global before it is read.
                Value::plainest(program[variable].sort())
            }
        }
    }
}

pub fn line(sources: &Sources, span: Span) -> Line {
    let file = sources.file(span.file).path.file_name().unwrap_or_default();
    (file.to_string_lossy().into_owned(), sources.start(span).line)
}

impl Loaded {
    pub fn new(folder: &Path) -> Result<Loaded, String> {
        let mut sources = Sources::default();
        let names = ["subject.ads", "subject.adb", "runs.ads", "runs.adb", "tape.ads", "tape.adb"];
        let files = names.map(|name| sources.read(&folder.join(name)).unwrap());
        let (lowered, diagnostics) = probus_ada::Ada.lower(&mut sources, &files, Depth::Whole);
        if let Some(error) = diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
            return Err(format!("refused at {:?}: {}", line(&sources, error.span), error.message));
        }
        let program = lowered.expect("there is no error").program;
        if let Some(gap) = program.gaps.first() {
            return Err(format!("unsupported at {:?}: {}", line(&sources, gap.construct), gap.reason));
        }
        Ok(Loaded { analysis: Analysis::new(&program), sources, program })
    }

    /// Runs the harness of a subprogram, on the input that the seed gives.
    pub fn run(&self, subprogram: &str, seed: u64) -> Result<Run, String> {
        let (program, name) = (&self.program, format!("Run_{subprogram}"));
        let entry = program.procedure_ids().find(|&id| program[id].name.ends_with(&name)).expect("it has a harness");
        let mut tape = Tape { program, rng: Rng::with_seed(seed), input: Vec::new(), output: Vec::new() };
        let (ending, failure) = match Interpreter::new(program, &self.analysis, entry, &mut tape, FUEL).run() {
            Stop::Finished => (Ending::Finished(tape.output), None),
            Stop::Failed(failure) => {
                let site = &program[failure.site];
                let message = site.property.failure(&self.sources.excerpt(site.span));
                (Ending::Failed { line: Some(line(&self.sources, failure.part)), message }, Some(failure))
            }
            stop => return Err(format!("the interpreter stopped in {subprogram} on {:?}: {stop:?}", tape.input)),
        };
        Ok(Run { input: tape.input, ending, failure })
    }
}
