//! Values, calls and terms in Ada's syntax.

mod formulas;
mod values;

use probus_ada_semantics::model::{Model, SubtypeId, TypeKind};
use probus_base::Int;
use probus_logic::{Interpretation, Sort, Term};
use probus_program::{Notation, ProcedureId, ProcedureKind, Program, VariableId};
use rustc_hash::FxHashMap;

pub struct AdaNotation {
    pub model: Model,
    /// The subtypes of the variables that mean something to the user.
    pub shown: FxHashMap<VariableId, SubtypeId>,
    pub sorts: FxHashMap<SubtypeId, Sort>,
}

/// With an underscore before each three digits, from five digits on.
pub fn integer(number: &Int) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    let mut grouped = text[..text.len() - digits.len()].to_owned();
    for (at, digit) in digits.char_indices() {
        grouped.extend((at > 0 && digits.len() > 4 && (digits.len() - at).is_multiple_of(3)).then_some('_'));
        grouped.push(digit);
    }
    grouped
}

impl AdaNotation {
    /// The logic has no names for fields, so one is known only if all the record types of that sort agree on it.
    fn field_name(&self, sort: &Sort, index: u32) -> Option<String> {
        let mut names = self.sorts.iter().filter(|(_, own)| *own == sort).filter_map(|(&subtype, _)| {
            match self.model.kind(subtype) {
                TypeKind::Record(fields) => Some(&fields[index as usize].name),
                _ => None,
            }
        });
        let name = names.next()?;
        names.all(|other| other == name).then(|| name.clone())
    }
}

impl Notation for AdaNotation {
    fn value(&self, program: &Program, variable: VariableId, state: &dyn Interpretation) -> Option<String> {
        values::variable(self, &program[variable], *self.shown.get(&variable)?, state)
    }

    fn call(&self, program: &Program, procedure: ProcedureId, state: &dyn Interpretation) -> String {
        let procedure = &program[procedure];
        if procedure.kind == ProcedureKind::Elaboration {
            return format!("the elaboration of {}", procedure.name);
        }
        // An array's bounds are parameters of their own, which the array's value shows.
        let formals =
            procedure.parameters.iter().filter(|parameter| !program[parameter.variable].name().contains('\''));
        let arguments = formals.map(|parameter| {
            let value = self.value(program, parameter.variable, state).unwrap_or_else(|| "<>".to_owned());
            format!("{} => {value}", program[parameter.variable].name())
        });
        let arguments: Vec<String> = arguments.collect();
        if arguments.is_empty() {
            procedure.name.clone()
        } else {
            format!("{} ({})", procedure.name, arguments.join(", "))
        }
    }

    fn term(&self, term: &Term) -> String {
        formulas::print(term, &|sort, index| self.field_name(sort, index))
    }
}

#[test]
fn long_numbers_are_grouped() {
    assert_eq!([1234, -12345, 123_456].map(|number| integer(&number.into())), ["1234", "-12_345", "123_456"]);
}
