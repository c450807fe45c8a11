//! The state of one symbolic path: reading and setting variables, assuming facts, branching and joining.
//!
//! Values are substituted as shared terms, and two paths join into one with conditional values, so the obligations
//! stay linear in the size of the code.

use imbl::ordmap::DiffItem;
use probus_logic::{Op, Sort, Term};
use probus_program::{Place, VariableId};

use super::facts::{Basis, Facts};
use super::{Generator, Origin, history};

pub type Values = imbl::OrdMap<VariableId, Term>;

#[derive(Clone, Default)]
pub struct Path {
    pub values: Values,
    pub facts: Facts,
    /// No run gets here.
    pub dead: bool,
}

impl Generator<'_> {
    pub(super) fn rewrite(&mut self, term: &Term) -> Term {
        self.simplifier.rewrite(term)
    }

    /// A term of the program, in the current state.
    pub(super) fn evaluate(&mut self, term: &Term) -> Term {
        if !self.typed_when_read.is_empty() {
            let waiting = std::mem::take(&mut self.typed_when_read);
            VariableId::all_in(term)
                .filter(|read| waiting.contains(read))
                .for_each(|read| self.assume_type(read, true));
            self.typed_when_read = waiting;
        }
        let term = term.substitute(&mut |symbol| Some(self.get(VariableId::of(symbol)?)));
        self.rewrite(&term)
    }

    pub(super) fn get(&mut self, variable: VariableId) -> Term {
        if !self.path.values.contains_key(&variable) {
            self.forget(variable, None);
        }
        self.path.values[&variable].clone()
    }

    pub(super) fn set(&mut self, variable: VariableId, value: Term) {
        self.path.values.insert(variable, value);
    }

    /// Assigns a symbolic value to a place of the program.
    pub(super) fn assign(&mut self, place: &Place, value: Term) {
        if place.path.is_empty() {
            self.hint_sort(place.variable, &value);
            return self.set(place.variable, value);
        }
        let place = place.map_indices(|index| self.evaluate(index));
        let whole = place.written(&self.get(place.variable), &value);
        let whole = self.rewrite(&whole);
        self.set(place.variable, whole);
        self.shorten(place.variable, history::STORES);
    }

    /// An unknown value. Under a comprehension it may differ from one element to the next.
    pub(super) fn unknown(&mut self, name: &str, sort: Sort, origin: Option<Origin>) -> Term {
        let version = self.versions.entry(name.to_owned()).and_modify(|count| *count += 1).or_insert(0);
        let name = if *version == 0 { name.to_owned() } else { format!("{name}_{version}") };
        let indices = (!self.binders.is_empty()).then(|| Term::tuple(self.binders.iter().cloned()));
        let sort = indices.iter().fold(sort, |sort, indices| Sort::function(indices.sort(), sort));
        let symbol = self.supply.fresh(&name, sort);
        self.origins.extend(origin.map(|origin| (symbol.clone(), origin)));
        indices.iter().fold(Term::symbol(&symbol), |function, indices| function.apply(indices))
    }

    /// Gives the variable an unknown value of its sort.
    pub(super) fn forget(&mut self, variable: VariableId, origin: Option<Origin>) {
        let declared = &self.job.program[variable];
        let value = self.unknown(declared.name(), declared.sort().clone(), origin);
        self.set(variable, value);
    }

    /// Assumes that the variable's value is of its type. Unless it `is_set`, the type may be empty.
    pub(super) fn assume_type(&mut self, variable: VariableId, is_set: bool) {
        let declared = &self.job.program[variable];
        let mut facts = Vec::new();
        ranges(&self.get(variable), declared.sort(), &mut facts);
        if let Some(constraint) = &declared.constraint {
            facts.push(self.evaluate(if is_set { &constraint.once_set } else { &constraint.always }));
        }
        for fact in facts {
            let fact = self.rewrite(&fact);
            if self.decide(&fact) != Some(true) {
                self.assume(Basis::Given, fact);
            }
        }
    }

    /// Gives the variables unknown values of their types.
    pub(super) fn havoc(&mut self, variables: &[VariableId], origin: impl Fn(VariableId) -> Option<Origin>) {
        variables.iter().for_each(|&variable| self.forget(variable, origin(variable)));
        variables.iter().for_each(|&variable| self.assume_type(variable, false));
    }

    pub(super) fn decide(&mut self, test: &Term) -> Option<bool> {
        test.as_bool().or_else(|| self.path.facts.knowledge().decide(&mut self.simplifier, test))
    }

    /// `fact` must be rewritten already.
    pub(super) fn assume(&mut self, basis: Basis, fact: Term) {
        if !self.path.dead {
            self.path.dead = fact.is_false();
            self.path.facts = self.path.facts.with(&mut self.simplifier, basis, fact);
            self.path.dead |= self.path.facts.knowledge().is_contradictory();
        }
    }

    /// Assumes what was just checked, unless every run fails it: that would leave the rest of the code unverified.
    pub(super) fn assume_passed(&mut self, basis: Basis, fact: Term) {
        let before = self.path.clone();
        self.assume(basis, fact);
        if self.path.dead && !self.searching() && !before.facts.has_branched() {
            self.path = before;
        }
    }

    /// Runs an assertion, which a build may leave out. What follows must not rely on the run-time checks inside it.
    pub(super) fn optionally(&mut self, work: impl FnOnce(&mut Self)) {
        let (start, open) = (self.path.facts.clone(), self.open_checks);
        work(self);
        if self.open_checks > open && !self.path.dead && !self.searching() {
            let learnt = std::mem::replace(&mut self.path.facts, start.clone());
            for basis in [Basis::Decision, Basis::Given] {
                learnt.since(&start, |own| own == basis).into_iter().for_each(|fact| self.assume(basis, fact));
            }
        }
    }

    /// Goes on where the test holds, and returns the path on which it does not.
    pub(super) fn split(&mut self, test: &Term) -> Path {
        let mut other = self.path.clone();
        match self.decide(test) {
            Some(true) => other.dead = true,
            Some(false) => self.path.dead = true,
            None => {
                let negation = self.rewrite(&test.not());
                self.assume(Basis::Decision, negation);
                std::mem::swap(&mut self.path, &mut other);
                self.assume(Basis::Decision, test.clone());
            }
        }
        other
    }

    /// Runs `work` where the test holds, if it can.
    pub(super) fn provided<R>(&mut self, test: &Term, work: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let other = self.split(test);
        let result = (!self.path.dead).then(|| work(self));
        self.join(other);
        result
    }

    /// Goes on from either the current path or `other`.
    pub(super) fn join(&mut self, other: Path) {
        if other.dead {
            return;
        }
        let mine = std::mem::replace(&mut self.path, other.clone());
        if mine.dead {
            return;
        }
        let shared = mine.facts.common(&other.facts);
        let part = |path: &Path, wanted: Basis| path.facts.since(&shared, |basis| basis == wanted);
        let (my_decisions, its_decisions) = (part(&mine, Basis::Decision), part(&other, Basis::Decision));
        // A test that is true on my path and false on the other.
        let (test, reached) = match (&my_decisions[..], &its_decisions[..]) {
            ([first, my_rest @ ..], [opposite, its_rest @ ..]) if self.rewrite(&first.not()) == *opposite => {
                (first.clone(), first.ite(&Term::all(my_rest.to_vec()), &Term::all(its_rest.to_vec())))
            }
            _ => {
                let test = Term::all(my_decisions);
                (self.rewrite(&test), test.or(&Term::all(its_decisions)))
            }
        };
        self.path.facts = shared.clone();
        let reached = self.rewrite(&reached);
        self.assume(Basis::Decision, reached);
        for basis in [Basis::Given, Basis::Checked] {
            for (path, guard) in [(&mine, test.clone()), (&other, test.not())] {
                let fact = self.rewrite(&guard.implies(&Term::all(part(path, basis))));
                self.assume(basis, fact);
            }
        }
        for difference in mine.values.diff(&other.values) {
            match difference {
                DiffItem::Update { old: (&variable, a), new: (_, b) } => {
                    let value = self.rewrite(&either(&test, a, b));
                    self.hint_bounds(&value, [(&mine, a), (&other, b)]);
                    self.set(variable, value);
                    self.shorten(variable, history::STORES_AT_A_JOIN);
                }
                DiffItem::Add(variable, _) => _ = self.path.values.remove(variable),
                DiffItem::Remove(..) => {}
            }
        }
    }

    /// Keeps, for a joined number, the bounds that held of it on both paths.
    fn hint_bounds(&mut self, joined: &Term, sides: [(&Path, &Term); 2]) {
        if !joined.sort().is_int() {
            return;
        }
        let [a, b] = sides.map(|(path, value)| path.facts.knowledge().bounds(&mut self.simplifier, value));
        let low = a.0.zip(b.0).map(|(a, b)| Term::int(a.min(b)).at_most(joined));
        let high = a.1.zip(b.1).map(|(a, b)| joined.at_most(&Term::int(a.max(b))));
        let hint = self.rewrite(&Term::all(low.into_iter().chain(high)));
        self.path.facts = self.path.facts.with_hint(&mut self.simplifier, &hint);
    }
}

/// A conditional value. Two tuples share the fields in which they agree, so a wide record stays cheap to read.
fn either(test: &Term, a: &Term, b: &Term) -> Term {
    match (a.op(), b.op()) {
        _ if a == b => a.clone(),
        (Op::Tuple, Op::Tuple) => Term::tuple(a.operands().iter().zip(b.operands()).map(|(a, b)| either(test, a, b))),
        _ => test.ite(a, b),
    }
}

/// What `sort` says of a value's numbers outside arrays, where the value's own sort does not say it.
fn ranges(value: &Term, sort: &Sort, facts: &mut Vec<Term>) {
    if value.sort() == sort {
        return;
    }
    if let Some((low, high)) = sort.bounds() {
        facts.push(value.within(&Term::int(low.clone()), &Term::int(high.clone())));
    }
    for (index, field) in (0..).zip(sort.fields().unwrap_or_default()) {
        ranges(&value.field(index), field, facts);
    }
}
