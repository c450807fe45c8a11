//! The start of a run: a state that meets the entry's types, the definitions of the constants that it sees, and its
//! precondition.

use probus_logic::Value;

use super::{Duty, Interpreter, Stop, Task, call};
use crate::{DefinitionId, ProcedureId, VariableId};

#[derive(Debug)]
pub(super) enum Stage {
    Surround(VariableId),
    /// A definition has run. It may have set variables too, which get their own values back.
    Defined(Vec<(VariableId, Value)>),
    Constrain(Vec<VariableId>),
    Parameters(ProcedureId),
    Started,
}

impl Interpreter<'_> {
    pub(super) fn plan_entry(&mut self, entry: ProcedureId) {
        let surroundings = self.analysis.surroundings(self.program, entry);
        let mut stages: Vec<_> = surroundings.iter().copied().map(Stage::Surround).collect();
        // A variable that is only written need not be set, and its type may have no value.
        let reads = &self.analysis.effects(entry).reads;
        let set =
            surroundings.into_iter().filter(|variable| self.program[*variable].constant || reads.contains(variable));
        stages.extend([Stage::Constrain(set.collect()), Stage::Parameters(entry)]);
        self.then(stages.into_iter().map(Task::Entry));
    }

    pub(super) fn enter(&mut self, stage: Stage) -> Result<(), Stop> {
        match stage {
            Stage::Surround(variable) if self.state.0.contains_key(&variable) => {}
            Stage::Surround(variable) => match self.analysis.definition(self.program, variable) {
                Some(definition) => self.define(definition),
                None => self.choose(variable)?,
            },
            Stage::Defined(variables) => {
                self.state.0.retain(|&variable, _| self.program[variable].constant);
                self.state.0.extend(variables);
            }
            Stage::Constrain(variables) => variables.into_iter().try_for_each(|id| self.meet_constraint(id))?,
            Stage::Parameters(entry) => self.choose_parameters(entry)?,
            Stage::Started => self.start = Some(self.state.clone()),
        }
        Ok(())
    }

    fn define(&mut self, definition: DefinitionId) {
        let variables = self.state.0.iter().filter(|&(&variable, _)| !self.program[variable].constant);
        let variables = variables.map(|(&variable, value)| (variable, value.clone())).collect();
        self.then([Task::Run(&self.program[definition]), Task::Entry(Stage::Defined(variables))]);
    }

    fn choose_parameters(&mut self, entry: ProcedureId) -> Result<(), Stop> {
        let procedure = &self.program[entry];
        for parameter in &procedure.parameters {
            if parameter.mode.reads() {
                self.choose(parameter.variable)?;
            } else {
                self.unset(parameter.variable);
            }
        }
        let mut inputs = procedure.parameters.iter().filter(|parameter| parameter.mode.reads());
        inputs.try_for_each(|parameter| self.meet_constraint(parameter.variable))?;
        self.frames.push(call::Frame::new(entry, None));
        self.then([
            Task::Clauses(&procedure.contract.precondition, Duty::Assume),
            Task::Entry(Stage::Started),
            Task::Call(call::Stage::Admitted),
        ]);
        Ok(())
    }
}
