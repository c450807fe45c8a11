//! Follows what is unset through one procedure.
//!
//! Code only ever sets more, so the first iteration of a loop is its worst, and one pass is enough.

use probus_base::Span;
use probus_logic::{Op, Sort, Term, TermSet};
use probus_program::{
    Argument, Call, Computation, Condition, Label, Loop, Measure, Mode, Parameter, Place, ProcedureId, Program, Role,
    Scheme, Selector, Statement, StatementKind, VariableId,
};

use rustc_hash::{FxHashMap, FxHashSet};

use super::parts::{self, EVERYTHING, Part, Parts, Step};
use super::{Read, Shared, State, Summary, Walked, join};
use crate::head;

struct Walk<'a> {
    shared: &'a Shared<'a>,
    program: &'a Program,
    id: ProcedureId,
    /// `None` where no path leads.
    state: Option<State>,
    /// For each enclosing block, the state after it on the paths that exit it.
    exits: Vec<(Label, Option<State>)>,
    counters: Vec<VariableId>,
    /// Its own variables that have come into being, and those that a callee has read before then, with the call.
    born: FxHashSet<VariableId>,
    awaited: FxHashMap<VariableId, Span>,
    found: Walked,
}

pub fn procedure(shared: &Shared, id: ProcedureId) -> Walked {
    let (program, effects) = (shared.report.program, shared.report.analysis.effects(id));
    let procedure = &program[id];
    let parameters = procedure.parameters.iter().map(|parameter| parameter.variable);
    let outside = effects
        .reads
        .union(&effects.writes)
        .copied()
        .chain(parameters)
        .filter(|variable| shared.followed.contains(variable));
    let mut walk = Walk {
        shared,
        program,
        id,
        state: Some(State::new()),
        exits: Vec::new(),
        counters: Vec::new(),
        born: FxHashSet::default(),
        awaited: FxHashMap::default(),
        found: Walked::default(),
    };
    let outputs = super::declared_outputs(program, id).map(|(variable, _)| variable);
    outside.chain(outputs).for_each(|variable| walk.unset(variable));
    // A function must return, even if its result holds no data.
    procedure.result.into_iter().for_each(|result| walk.change(result, &[], |_, _| Some(EVERYTHING)));

    let Some(body) = procedure.body.code() else {
        // It may read all that it mentions, and set none of it.
        let start = walk.state.unwrap_or_default();
        let needs = start
            .iter()
            .filter(|(variable, _)| effects.reads.contains(variable))
            .map(|(&variable, parts)| (variable, parts.clone()));
        let leaves = start.iter().map(|(&variable, parts)| (variable, parts.doubted())).collect();
        return Walked { summary: Summary { needs: needs.collect(), leaves: Some(leaves) }, ..Walked::default() };
    };
    let contract = &procedure.contract;
    walk.condition(&contract.precondition);
    walk.measures(&contract.variant, procedure.span);
    walk.block(&contract.prologue);
    walk.block(body);
    walk.found.end = walk.state.clone().unwrap_or_default();
    walk.condition(&contract.refined_postcondition);
    walk.condition(&contract.postcondition);
    let left = walk.found.end.iter().filter(|(variable, _)| walk.is_outside(**variable));
    let left: State = left.map(|(&variable, parts)| (variable, parts.without_counters())).collect();
    walk.found.summary.leaves = walk.state.is_some().then_some(left);
    walk.found
}

fn is_false(condition: &Condition) -> bool {
    condition.iter().any(|clause| clause.test.value.is_false())
}

impl Walk<'_> {
    /// Whether the variable's first value comes from the caller.
    fn is_outside(&self, variable: VariableId) -> bool {
        let declared = &self.program[variable];
        declared.owner != self.id
            || (declared.role == Role::Parameter && Some(variable) != self.program[self.id].result)
    }

    fn unset(&mut self, variable: VariableId) {
        if !self.shared.bounds.is_empty(self.program, variable) {
            self.change(variable, &[], |_, sort| parts::whole(sort, true));
        }
    }

    fn change(&mut self, variable: VariableId, path: &[Step], image: impl Fn(Parts, &Sort) -> Parts) {
        let Some(state) = &mut self.state else { return };
        let parts = parts::updated(state.remove(&variable), self.program[variable].sort(), path, &image);
        state.extend(parts.map(|parts| (variable, parts)));
    }

    fn step(&self, index: &Term) -> Step {
        Step::Element(index.as_symbol().and_then(VariableId::of).filter(|index| self.counters.contains(index)))
    }

    /// Changes the parts of a place that is written.
    fn write(&mut self, place: &Place, image: impl Fn(Parts, &Sort) -> Parts) {
        let mut path = Vec::new();
        let mut is_partial = false;
        for selector in &place.path {
            match selector {
                Selector::Field(index) => path.push(Step::Field(*index)),
                Selector::Index(index) => path.push(self.step(index)),
                Selector::Slice(low, high) => {
                    is_partial = !self.shared.bounds.covers(self.program, place.variable, &path, low, high)
                }
            }
        }
        self.change(place.variable, &path, |old, sort| match is_partial {
            true => parts::union(old.clone(), image(old, sort)),
            false => image(old, sort),
        });
    }

    /// Whether a place is known to count as unset, whatever the caller did.
    fn is_unset(&self, place: &Place) -> bool {
        let parts = self.state.as_ref().and_then(|state| state.get(&place.variable)).cloned();
        let parts = place.path.iter().fold(parts, |parts, selector| match selector {
            Selector::Field(index) => parts?.at(Step::Field(*index)),
            Selector::Index(index) => parts?.at(self.step(index)),
            Selector::Slice(..) => parts,
        });
        let is_output = |parameter: &Parameter| parameter.variable == place.variable && parameter.mode == Mode::Out;
        parts.is_some() && (!self.is_outside(place.variable) || self.program[self.id].parameters.iter().any(is_output))
    }

    fn set(&mut self, variable: VariableId) {
        self.state.iter_mut().for_each(|state| _ = state.remove(&variable));
    }

    /// Notes that `needed` of what lies at the end of `path` is read.
    fn need(&mut self, variable: VariableId, path: &[Step], needed: &Part, span: Span) {
        let unset = self.state.as_ref().and_then(|state| state.get(&variable)).cloned();
        let unset = path.iter().fold(unset, |parts, &step| parts?.at(step));
        let missing =
            parts::along(self.program[variable].sort(), path, parts::intersection(unset, Some(needed.clone())));
        let Some(missing) = missing else { return };
        *self.found.reads.entry(Read { span, variable }).or_insert(true) &= missing.is_sure();
        if self.is_outside(variable) {
            let needs = &mut self.found.summary.needs;
            let all = match needs.remove(&variable) {
                None => Some(missing.without_counters()),
                earlier => parts::union(earlier, Some(missing.without_counters())),
            };
            needs.extend(all.map(|all| (variable, all)));
        }
    }

    fn read(&mut self, term: &Term, span: Span) {
        self.read_parts(term, &EVERYTHING, span, &mut TermSet::default());
    }

    fn read_parts(&mut self, term: &Term, needed: &Part, span: Span, seen: &mut TermSet) {
        if !term.has_symbols() || self.state.as_ref().is_none_or(State::is_empty) {
            return;
        }
        let (mut root, mut path) = (term, Vec::new());
        loop {
            match (root.op(), root.operands()) {
                (Op::Field(index), _) => path.push(Step::Field(*index)),
                (Op::Apply, [_, index]) => {
                    path.push(self.step(index));
                    self.read_parts(index, &EVERYTHING, span, seen);
                }
                _ => break,
            }
            root = &root.operands()[0];
        }
        path.reverse();
        if let Some(variable) = root.as_symbol().and_then(VariableId::of) {
            self.need(variable, &path, needed, span);
        } else if seen.insert(root.clone()) {
            root.operands().iter().for_each(|operand| self.read_parts(operand, &EVERYTHING, span, seen));
        }
    }

    fn computation(&mut self, computation: &Computation, span: Span) {
        self.block(&computation.steps);
        self.read(&computation.value, span);
    }

    fn condition(&mut self, condition: &Condition) {
        condition.iter().for_each(|clause| self.computation(&clause.test, clause.span));
    }

    fn measures(&mut self, measures: &[Measure], span: Span) {
        measures.iter().for_each(|measure| self.computation(&measure.amount, span));
    }

    fn assertion(&mut self, condition: &Condition) {
        self.condition(condition);
        self.state.take_if(|_| is_false(condition));
    }

    fn block(&mut self, block: &[Statement]) {
        for statement in block {
            if self.state.is_none() {
                return;
            }
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let span = head(statement);
        if let StatementKind::Declare(variable)
        | StatementKind::Choose(variable)
        | StatementKind::Assign(Place { variable, .. }, _) = statement.kind
            && self.born.insert(variable)
            && let Some(span) = self.awaited.remove(&variable)
        {
            self.found.reads.insert(Read { span, variable }, false);
        }
        match &statement.kind {
            &StatementKind::Declare(variable) => {
                if self.shared.followed.contains(&variable) {
                    self.unset(variable);
                    self.found.declared.extend((!self.program[variable].constant).then_some(variable));
                }
            }
            StatementKind::Choose(variable) => self.set(*variable),
            StatementKind::Assign(place, value) => {
                place.indices().chain([value]).for_each(|term| self.read(term, span));
                if self.state.as_ref().is_some_and(|state| state.contains_key(&place.variable)) {
                    self.write(place, |_, _| None);
                }
            }
            StatementKind::Check(_, test) => {
                self.read(test, span);
                self.state.take_if(|_| test.is_false());
            }
            StatementKind::Assert(condition) | StatementKind::Assume(condition) => self.assertion(condition),
            StatementKind::If(test, then, otherwise) => {
                self.read(test, span);
                let other = self.state.clone().filter(|_| !test.is_true());
                self.state.take_if(|_| test.is_false());
                self.block(then);
                let first = std::mem::replace(&mut self.state, other);
                self.block(otherwise);
                self.state = join(first, self.state.take());
            }
            StatementKind::Block(label, body) => {
                self.exits.push((*label, None));
                self.block(body);
                self.state = join(self.exits.pop().and_then(|(_, state)| state), self.state.take());
            }
            StatementKind::Exit(label) => {
                let state = self.state.take();
                if let Some((_, after)) = self.exits.iter_mut().rfind(|(other, _)| other == label) {
                    *after = join(after.take(), state);
                }
            }
            StatementKind::Cut(body, condition) => {
                self.block(body);
                self.assertion(condition);
            }
            StatementKind::Loop(repeated) => self.repeat(repeated, span),
            StatementKind::Call(call) => self.call(call, span),
            StatementKind::Comprehend(comprehension) => {
                self.read(&comprehension.low, span);
                self.read(&comprehension.high, span);
                let before = self.state.clone();
                self.computation(&comprehension.element, span);
                self.state = before;
                self.set(comprehension.result);
            }
        }
    }

    fn iteration(&mut self, repeated: &Loop) {
        self.block(&repeated.entry);
        self.block(&repeated.before);
        repeated.invariants.iter().for_each(|invariant| self.condition(&invariant.condition));
        repeated.variants.iter().for_each(|variant| self.measures(&variant.measures, self.program[variant.site].span));
        self.block(&repeated.after);
    }

    fn repeat(&mut self, repeated: &Loop, span: Span) {
        match &repeated.scheme {
            Scheme::While(test) => {
                self.computation(test, span);
                let after = self.state.clone().filter(|_| !test.value.is_true());
                self.state.take_if(|_| test.value.is_false());
                self.iteration(repeated);
                self.state = after.map(|after| match self.state.take() {
                    Some(end) => super::merge(after, end),
                    None => after,
                });
            }
            Scheme::Count { counter, low, high, .. } => {
                self.read(low, span);
                self.read(high, span);
                let Some(start) = self.state.clone() else { return };
                self.set(*counter);
                self.counters.push(*counter);
                self.iteration(repeated);
                self.counters.pop();
                let runs = self.shared.bounds.is_at_most(low, high);
                let Some(mut end) = self.state.take() else {
                    self.state = (!runs).then_some(start);
                    return;
                };
                let mut after = State::new();
                for (variable, first) in start {
                    let counted = Counted { walk: self, variable, counter: *counter, low, high, runs };
                    after.extend(
                        counted
                            .after(Some(first), end.remove(&variable), &mut Vec::new())
                            .map(|parts| (variable, parts)),
                    );
                }
                after.append(&mut end);
                self.state = Some(after);
            }
        }
    }

    /// Such an output is then assigned as a whole, so its parts cannot be followed through the call.
    fn lands_in_temporary(&self, argument: &Argument) -> bool {
        argument.output.as_ref().is_some_and(|place| self.program[place.variable].role == Role::Temporary)
    }

    fn call(&mut self, call: &Call, span: Span) {
        let (shared, callee) = (self.shared, &self.program[call.callee]);
        let summary = &shared.walked[call.callee.0 as usize].summary;
        let is_inlined = shared.report.analysis.inlines(call);
        for (argument, parameter) in call.arguments.iter().zip(&callee.parameters) {
            argument.output.iter().flat_map(Place::indices).for_each(|index| self.read(index, argument.span));
            let is_followed = is_inlined && !self.lands_in_temporary(argument);
            let needed = if is_followed { summary.needs.get(&parameter.variable) } else { Some(&EVERYTHING) };
            if let Some((input, needed)) = argument.input.as_ref().zip(needed) {
                self.read_parts(input, needed, argument.span, &mut TermSet::default());
            }
        }

        for &read in shared.report.analysis.effects(call.callee).reads.iter().filter(|_| callee.body.code().is_some()) {
            if !self.is_outside(read) && !self.born.contains(&read) {
                self.awaited.entry(read).or_insert(span);
            }
        }

        // What the contract says of an abstract state is only an upper bound for its parts.
        let declared = callee.contract.globals.iter().flat_map(|globals| &globals.items);
        let declared: Vec<_> = declared
            .filter(|item| !item.constituent || callee.body.code().is_none() || item.mode == Mode::Out)
            .collect();
        let is_outside = |variable: VariableId| self.program[variable].owner != call.callee;
        let is_computed = |variable| is_outside(variable) && declared.iter().all(|item| item.variable != variable);
        let computed = summary
            .needs
            .iter()
            .filter(|(variable, _)| is_computed(**variable))
            .map(|(&variable, parts)| (variable, parts));
        let inputs = declared.iter().filter(|item| item.mode.reads()).map(|item| (item.variable, &EVERYTHING));
        for (variable, needed) in computed.chain(inputs).collect::<Vec<_>>() {
            self.need(variable, &[], needed, span);
        }

        let never_returns = callee.result.is_none() && is_false(&callee.contract.postcondition);
        let Some(leaves) = summary.leaves.as_ref().filter(|_| !never_returns) else {
            self.state = None;
            return;
        };
        for &variable in &shared.report.analysis.effects(call.callee).writes {
            if self.state.as_ref().is_some_and(|state| state.contains_key(&variable)) {
                self.change(variable, &[], |old, _| parts::intersection(old, leaves.get(&variable).cloned()));
            }
        }
        declared.iter().filter(|item| item.mode == Mode::Out).for_each(|item| self.set(item.variable));
        for (argument, parameter) in call.arguments.iter().zip(&callee.parameters) {
            let Some(place) = &argument.output else { continue };
            let left = leaves.get(&parameter.variable).filter(|_| is_inlined);
            // A scalar is copied back even if it was never set, which spoils what the place held. So is a temporary.
            let is_copied = self.program[parameter.variable].sort().is_scalar() || self.lands_in_temporary(argument);
            if left.is_some() && parameter.mode == Mode::Out && is_copied && !self.is_unset(place) {
                self.found.spoiled.insert(Read { span: argument.span, variable: parameter.variable });
            }
            self.write(place, |old, _| parts::intersection(old, left.cloned()));
        }
        call.result.into_iter().for_each(|result| self.set(result));
    }
}

/// What a loop that counts to its end does to one variable.
struct Counted<'a> {
    walk: &'a Walk<'a>,
    variable: VariableId,
    counter: VariableId,
    low: &'a Term,
    high: &'a Term,
    /// Whether it is known to run at least once.
    runs: bool,
}

impl Counted<'_> {
    /// From what is unset before the loop and after its first iteration. What each iteration sets of the element at
    /// the counter is set in every element, if the counter covers the array.
    fn after(&self, start: Parts, end: Parts, path: &mut Vec<Step>) -> Parts {
        let (Some(first), Some(last @ (Part::Fields(_) | Part::Elements(_)))) = (&start, &end) else {
            return if self.runs { end } else { parts::union(start, end) };
        };
        if let Part::Elements(elements) = last
            && let Some((_, rest)) = elements.current.as_ref().filter(|(counter, _)| *counter == self.counter)
            && self.walk.shared.bounds.covers(self.walk.program, self.variable, path, self.low, self.high)
        {
            return parts::elements(rest.clone(), None);
        }
        first.zip(last, |step, start, end| {
            path.push(step);
            let after = self.after(start, end, path);
            path.pop();
            after
        })
    }
}
