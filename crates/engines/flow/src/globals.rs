//! Checks that what a procedure declares of its globals covers what it does, that neither a function nor an
//! elaboration changes any, and that ghost code changes no real one.
//!
//! Constants need no declaration. That an output is set, and not read before, is a matter of initialization.

use std::collections::{BTreeMap, BTreeSet};

use probus_base::Span;
use probus_logic::{Term, TermSet};
use probus_program::visit::Event;
use probus_program::{
    DeclaredGlobal, ProcedureId, ProcedureKind, Program, Property, Scheme, Statement, StatementKind, VariableId,
};

use crate::{Report, head, settle, visit_procedure};

/// Where each variable is first used.
type Uses = BTreeMap<VariableId, Span>;

pub fn check(report: &mut Report) {
    let program = report.program;
    let declared = program.procedures.iter().filter_map(|procedure| procedure.contract.globals.as_ref());
    let for_proof =
        declared.flat_map(|globals| &globals.items).filter(|item| item.proof_only).map(|item| item.variable);
    // Where proof inputs are not listed, any variable that is not listed may be one.
    let is_lax =
        |&id: &ProcedureId| program[id].contract.globals.as_ref().is_some_and(|globals| !globals.lists_proof_inputs);
    let for_proof = for_proof
        .chain(program.procedure_ids().filter(is_lax).flat_map(|id| report.analysis.effects(id).reads.iter().copied()));
    let mut executed =
        Executed { report, watched: for_proof.collect(), reads: vec![Uses::new(); program.procedures.len()] };
    if !executed.watched.is_empty() {
        settle(report.analysis, |id| executed.update(id));
    }
    for (id, executed) in program.procedure_ids().zip(executed.reads) {
        let procedure = &program[id];
        let mut writes = report.analysis.effects(id).writes.iter();
        let is_impure = writes
            .any(|&written| procedure.kind != ProcedureKind::Procedure || (procedure.ghost && program[written].real));
        if procedure.verified && procedure.body.code().is_some() && (is_impure || procedure.contract.globals.is_some())
        {
            check_procedure(report, id, &executed);
        }
    }
}

fn each_variable(term: &Term, seen: &mut TermSet, mut on: impl FnMut(VariableId)) {
    term.walk(seen, &mut |term| {
        term.as_symbol().and_then(VariableId::of).into_iter().for_each(&mut on);
        term.has_symbols()
    });
}

/// The outside variables that a procedure reads, and those that it writes.
fn uses(report: &Report, id: ProcedureId) -> [Uses; 2] {
    let program = report.program;
    let (mut found, mut span) = ([Uses::new(), Uses::new()], program[id].span);
    let (mut seen, mut called) = (TermSet::default(), BTreeSet::new());
    let mut note = |kind: usize, variable: VariableId, span| {
        if program[variable].owner != id && !program[variable].constant {
            found[kind].entry(variable).or_insert(span);
        }
    };
    visit_procedure(program, id, &mut |event| match event {
        Event::Statement(statement) => {
            span = head(statement);
            // A recursive call does nothing that the procedure does not.
            if let StatementKind::Call(call) = &statement.kind
                && call.callee != id
                && called.insert(call.callee)
            {
                let effects = report.analysis.effects(call.callee);
                effects.reads.iter().for_each(|&variable| note(0, variable, span));
                effects.writes.iter().for_each(|&variable| note(1, variable, span));
            }
        }
        Event::Read(term) => each_variable(term, &mut seen, |variable| note(0, variable, span)),
        Event::Set(variable) => note(1, variable, span),
        Event::Write(place) => note(1, place.variable, span),
        Event::Dead(_) => {}
    });
    found
}

fn check_procedure(report: &mut Report, id: ProcedureId, executed: &Uses) {
    let (program, before) = (report.program, report.findings.len());
    let (procedure, [reads, writes]) = (&program[id], uses(report, id));
    let name = &procedure.name;
    let globals = procedure.contract.globals.as_ref();
    let mut declared: BTreeMap<VariableId, Vec<&DeclaredGlobal>> = BTreeMap::new();
    globals
        .iter()
        .flat_map(|globals| &globals.items)
        .for_each(|item| declared.entry(item.variable).or_default().push(item));
    let allows = |variable, test: fn(&DeclaredGlobal) -> bool| {
        declared.get(variable).is_some_and(|items| items.iter().any(|item| test(item)))
    };

    for (variable, &span) in &writes {
        let written = program[*variable].name();
        let message = match procedure.kind {
            ProcedureKind::Function => format!("function \"{name}\" with output global \"{written}\" is not allowed"),
            // Other units assume what a package promises of its variables after its own elaboration.
            ProcedureKind::Elaboration => format!("cannot write \"{written}\" during elaboration of \"{name}\""),
            _ if procedure.ghost && program[*variable].real => {
                format!("ghost procedure \"{name}\" cannot have non-ghost global output \"{written}\"")
            }
            _ if globals.is_none() || allows(variable, |item| item.mode.writes()) => continue,
            _ => format!("\"{written}\" must be a global output of \"{name}\""),
        };
        report.open(id, span, Property::Global, message, format!("{written} may be changed here"));
    }
    let Some(globals) = globals else { return };
    for (variable, &span) in reads.iter().filter(|(variable, _)| !writes.contains_key(variable)) {
        let read = program[*variable].name();
        if !declared.contains_key(variable) && (globals.lists_proof_inputs || executed.contains_key(variable)) {
            let message = format!("\"{read}\" must be listed in the Global aspect of \"{name}\"");
            report.open(id, span, Property::Global, message, format!("{read} may be read here"));
        } else if let Some(&span) = executed
            .get(variable)
            .filter(|_| declared.contains_key(variable) && !allows(variable, |item| !item.proof_only))
        {
            let message = format!("Proof_In global \"{read}\" can only be used in assertions");
            report.open(id, span, Property::Global, message, format!("what {name} does depends on {read} here"));
        }
    }
    if report.findings.len() == before {
        report.proved(id, globals.span, Property::Global, Property::Global.summary(true));
    }
}

/// Finds the reads that are not just for assertions, of the variables that some procedure says are.
struct Executed<'a> {
    report: &'a Report<'a>,
    watched: BTreeSet<VariableId>,
    reads: Vec<Uses>,
}

impl Executed<'_> {
    fn update(&mut self, id: ProcedureId) -> bool {
        let (program, mut found) = (self.report.program, Uses::new());
        match program[id].body.code() {
            Some(body) => self.block(body, &mut found),
            None => {
                let declared = program[id].contract.globals.iter().flat_map(|globals| &globals.items);
                found.extend(
                    declared
                        .filter(|item| !item.proof_only && item.mode.reads())
                        .map(|item| (item.variable, item.span)),
                );
            }
        }
        found.retain(|variable, _| self.watched.contains(variable) && program[*variable].owner != id);
        let known = &mut self.reads[id.0 as usize];
        std::mem::replace(known, found).len() != known.len()
    }

    /// A procedure that changes nothing is called for its assertions.
    fn is_lemma(&self, program: &Program, id: ProcedureId) -> bool {
        program[id].result.is_none()
            && program[id].parameters.iter().all(|parameter| !parameter.mode.writes())
            && self.report.analysis.effects(id).writes.is_empty()
    }

    fn block(&self, block: &[Statement], found: &mut Uses) {
        for statement in block {
            let mut terms: Vec<&Term> = Vec::new();
            let mut blocks: Vec<&[Statement]> = Vec::new();
            match &statement.kind {
                StatementKind::Assign(place, value) => terms.extend(place.indices().chain([value])),
                StatementKind::If(test, then, otherwise) => {
                    terms.push(test);
                    blocks.extend((!test.is_false()).then_some(&then[..]));
                    blocks.extend((!test.is_true()).then_some(&otherwise[..]));
                }
                StatementKind::Block(_, body) | StatementKind::Cut(body, _) => blocks.push(body),
                StatementKind::Loop(repeated) => {
                    match &repeated.scheme {
                        Scheme::While(test) => {
                            terms.push(&test.value);
                            blocks.push(&test.steps);
                        }
                        Scheme::Count { low, high, .. } => terms.extend([low, high]),
                    }
                    blocks.extend([&repeated.before[..], &repeated.after]);
                }
                StatementKind::Call(call) if !self.is_lemma(self.report.program, call.callee) => {
                    terms.extend(call.arguments.iter().filter_map(|argument| argument.input.as_ref()));
                    self.reads[call.callee.0 as usize]
                        .keys()
                        .for_each(|&read| _ = found.entry(read).or_insert(statement.span));
                }
                StatementKind::Comprehend(comprehension) => {
                    terms.extend([&comprehension.low, &comprehension.high, &comprehension.element.value]);
                    blocks.push(&comprehension.element.steps);
                }
                _ => {}
            }
            let (span, mut seen) = (head(statement), TermSet::default());
            terms
                .into_iter()
                .for_each(|term| each_variable(term, &mut seen, |read| _ = found.entry(read).or_insert(span)));
            blocks.into_iter().for_each(|block| self.block(block, found));
        }
    }
}
