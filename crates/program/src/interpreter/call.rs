//! Calls: copying in, the contract, the body or a stand-in for it, and copying back.

use probus_logic::{EvaluationError, Term, Value};

use super::{Duty, Interpreter, Stop, Task};
use crate::{Body, Call, Measure, ProcedureId, ProcedureKind, Shape, VariableId};

/// Deeper recursion than this ends the run.
const DEEPEST: usize = 2_000;

/// How many of their first elements two arrays are compared at, besides those that were stored one by one.
const COMPARED: usize = 16;

#[derive(Debug)]
pub(super) struct Frame<'a> {
    procedure: ProcedureId,
    /// `None` for the entry.
    call: Option<&'a Call>,
    /// What an enclosing activation of the same procedure had in its variables.
    shadowed: Vec<(VariableId, Value)>,
    /// The amounts of the variant, on entry.
    variant: Vec<Term>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(procedure: ProcedureId, call: Option<&'a Call>) -> Self {
        Frame { procedure, call, shadowed: Vec::new(), variant: Vec::new() }
    }
}

/// What an operation with no body returned, so that it returns the same again.
#[derive(Debug)]
pub(super) struct Remembered {
    operation: ProcedureId,
    inputs: Vec<Value>,
    outputs: Vec<Value>,
}

#[derive(Debug)]
pub(super) enum Stage {
    /// The precondition holds.
    Admitted,
    /// The variant's amounts are on the stack.
    Measured,
    StandIn,
    Return,
}

impl<'a> Interpreter<'a> {
    pub(super) fn start_call(&mut self, call: &'a Call) -> Result<(), Stop> {
        if self.frames.len() > DEEPEST {
            return Err(EvaluationError::Exhausted.into());
        }
        let callee = &self.program[call.callee];
        let inputs = call.arguments.iter().map(|argument| argument.input.as_ref().map(|input| self.evaluate(input)));
        let inputs = inputs.map(Option::transpose).collect::<Result<Vec<_>, _>>()?;
        let mut frame = Frame::new(call.callee, Some(call));
        if self.analysis.is_recursive(call.callee) || self.start.is_none() {
            let owned = self.state.0.iter().filter(|&(&variable, _)| self.program[variable].owner == call.callee);
            frame.shadowed = owned.map(|(&variable, value)| (variable, value.clone())).collect();
            self.evaluator.spend(self.state.0.len() as u64 / 4)?;
        }
        self.frames.push(frame);
        for (parameter, input) in callee.parameters.iter().zip(inputs) {
            match input {
                Some(value) => self.set(parameter.variable, value),
                None => self.unset(parameter.variable),
            }
        }
        let precondition = Task::Clauses(&callee.contract.precondition, Duty::Check(call.precondition));
        self.then([precondition, Task::Call(Stage::Admitted)]);
        Ok(())
    }

    pub(super) fn continue_call(&mut self, stage: Stage) -> Result<(), Stop> {
        let id = self.frames.last().expect("a call has a frame").procedure;
        let (procedure, contract) = (&self.program[id], &self.program[id].contract);
        match stage {
            Stage::Admitted => {
                self.then([Task::Call(Stage::Measured)]);
                self.measure(&contract.variant);
            }
            Stage::Measured => {
                self.check_variant(&contract.variant)?;
                procedure.result.into_iter().for_each(|result| self.unset(result));
                let (body, duty) = match &procedure.body {
                    Body::Code(body) => (Task::Run(body), Duty::Check(None)),
                    Body::Assumed { .. } | Body::Opaque { .. } => (Task::Call(Stage::StandIn), Duty::Assume),
                };
                self.then([
                    Task::Run(&contract.prologue),
                    body,
                    Task::Clauses(&contract.refined_postcondition, duty),
                    Task::Clauses(&contract.postcondition, duty),
                    Task::Call(Stage::Return),
                ]);
            }
            Stage::StandIn => self.stand_in(id)?,
            Stage::Return => self.finish_call()?,
        }
        Ok(())
    }

    /// Schedules the measures, whose amounts then lie on the stack.
    pub(super) fn measure(&mut self, measures: &'a [Measure]) {
        self.then(
            measures
                .iter()
                .flat_map(|measure| [Task::Run(&measure.amount.steps), Task::Measure(&measure.amount.value)]),
        );
    }

    fn check_variant(&mut self, measures: &[Measure]) -> Result<(), Stop> {
        let amounts = self.amounts.split_off(self.amounts.len() - measures.len());
        let [.., callee] = &mut self.frames[..] else { unreachable!("a call has a frame") };
        callee.variant = amounts;
        if let [.., caller, callee] = &self.frames[..]
            && let Some(site) = callee.call.and_then(|call| call.variant)
            && self.analysis.are_mutually_recursive(caller.procedure, callee.procedure)
            && caller.variant.len() == measures.len()
        {
            self.check_progress(site, measures, &caller.variant.clone(), &callee.variant.clone())?;
        }
        Ok(())
    }

    /// Sets the outputs of an operation with no body. Its postcondition is then assumed.
    fn stand_in(&mut self, id: ProcedureId) -> Result<(), Stop> {
        let procedure = &self.program[id];
        let axiomatized = procedure.result.is_some() && self.analysis.is_axiomatized(id);
        if axiomatized || matches!(procedure.body, Body::Opaque { .. }) {
            return Err(Stop::Opaque);
        }
        let parameters = procedure.parameters.iter().map(|parameter| (parameter.variable, parameter.mode));
        let read = parameters.clone().map(|(variable, _)| variable).chain(self.analysis.effects(id).reads.clone());
        let read: Vec<_> = read.collect();
        let globals = procedure.contract.globals.iter().flat_map(|globals| &globals.items);
        let written = parameters.chain(globals.map(|item| (item.variable, item.mode)));
        let written = written.filter(|(_, mode)| mode.writes()).map(|(variable, _)| variable);
        let written: Vec<_> = written.chain(procedure.result).collect();
        // A function's result depends only on its inputs, so that holds of all that it calls too.
        let mut calls = self.frames.iter().filter(|frame| frame.call.is_some());
        let repeats = calls.any(|frame| self.program[frame.procedure].kind == ProcedureKind::Function);
        let inputs: Vec<_> = read.iter().map(|&variable| self.get(variable)).collect();
        let recalled = if repeats { self.recall(id, &read)? } else { None };
        for (at, &output) in written.iter().enumerate() {
            match &recalled {
                Some(outputs) => self.set(output, outputs[at].clone()),
                None => {
                    self.choose(output)?;
                    self.note_choice(output);
                }
            }
            self.meet_constraint(output)?;
        }
        if repeats && !self.remembered.iter().any(|known| known.operation == id && identical(&known.inputs, &inputs)) {
            let outputs = written.into_iter().map(|variable| self.get(variable)).collect();
            self.remembered.push(Remembered { operation: id, inputs, outputs });
        }
        Ok(())
    }

    /// The outputs of the earlier calls whose inputs cannot be told from these. To repeat them is always safe.
    fn recall(&mut self, id: ProcedureId, read: &[VariableId]) -> Result<Option<Vec<Value>>, Stop> {
        self.evaluator.spend(self.remembered.len() as u64)?;
        let (program, remembered) = (self.program, std::mem::take(&mut self.remembered));
        let mut alike = remembered.iter().filter(|known| {
            let mut inputs = read.iter().zip(&known.inputs);
            known.operation == id
                && !inputs.any(|(&input, was)| self.differ(&self.get(input), was, &program[input].shape))
        });
        let outputs = alike.next().map(|known| known.outputs.clone());
        let agreed = outputs.iter().all(|outputs| alike.all(|known| identical(&known.outputs, outputs)));
        self.remembered = remembered;
        if agreed { Ok(outputs) } else { Err(EvaluationError::Infinite.into()) }
    }

    /// Whether two values are seen to differ, within the bounds of their arrays.
    fn differ(&mut self, a: &Value, b: &Value, shape: &Shape) -> bool {
        match (a, b, shape.dimension()) {
            (Value::Tuple(a), Value::Tuple(b), _) => {
                (0..).zip(a.iter().zip(b.iter())).any(|(field, (a, b))| self.differ(a, b, shape.field(field)))
            }
            (Value::Function(mine), Value::Function(theirs), Some(array)) => {
                let (Ok(first), Ok(last)) = (self.number(&array.first), self.number(&array.last)) else { return false };
                let stored = mine.entries().chain(theirs.entries()).map(|(index, _)| index.clone());
                let indices = (0..COMPARED).map(|offset| &first + offset).chain(stored);
                indices.filter(|index| first <= *index && *index <= last).map(Value::Int).any(|index| {
                    let pair = self.evaluator.apply(a, &index).ok().zip(self.evaluator.apply(b, &index).ok());
                    pair.is_some_and(|(a, b)| self.differ(&a, &b, &array.element))
                })
            }
            _ => a.equals(b) == Ok(false),
        }
    }

    fn finish_call(&mut self) -> Result<(), Stop> {
        let frame = self.frames.pop().expect("a call has a frame");
        let Some(call) = frame.call else { return Ok(()) };
        let callee = &self.program[call.callee];
        let result = callee.result.map(|result| self.get(result));
        let outputs: Vec<_> = callee.parameters.iter().map(|parameter| self.get(parameter.variable)).collect();
        self.state.0.extend(frame.shadowed);
        for (argument, value) in call.arguments.iter().zip(outputs) {
            if let Some(place) = &argument.output {
                self.assign(place, value)?;
            }
        }
        if let Some((target, value)) = call.result.zip(result) {
            self.set(target, value);
        }
        Ok(())
    }
}

fn identical(a: &[Value], b: &[Value]) -> bool {
    a.iter().zip(b).all(|(a, b)| a.equals(b) == Ok(true))
}
