//! Printing in the syntax of the source language.

use probus_logic::{Interpretation, Term};

use crate::{ProcedureId, Program, VariableId};

pub trait Notation: Send + Sync {
    /// The variable's value in a state. `None` if it has none, or means nothing to the user.
    fn value(&self, program: &Program, variable: VariableId, state: &dyn Interpretation) -> Option<String>;

    /// A call of the procedure with the values that its parameters have in a state.
    fn call(&self, program: &Program, procedure: ProcedureId, state: &dyn Interpretation) -> String;

    fn term(&self, term: &Term) -> String;
}
