//! Frame conditions: forgetting only those parts of variables that some code may write.
//!
//! The new value is built from the old one and an unknown one, so the frame needs no quantified fact.

use std::collections::{BTreeMap, BTreeSet};

use probus_logic::{Sort, Symbol, Term};
use probus_program::visit::Event;
use probus_program::{Place, Selector, StatementKind, VariableId};

use super::{Generator, Origin};

pub struct Write {
    pub place: Place,
    /// Whether it has been made already in the iteration at which a loop is cut.
    pub early: bool,
}

/// A counting loop, cut at the iteration in which the counter is `now`.
pub struct Progress {
    pub counter: VariableId,
    pub first: Term,
    pub now: Term,
    pub reverse: bool,
}

#[derive(Clone)]
enum Step {
    Field(u32),
    /// The indices between two symbolic bounds.
    Between(Term, Term),
    Anywhere,
}

impl<'a> Generator<'a> {
    /// What the code that `walk` visits may write, through its calls too.
    pub(super) fn writes(&self, walk: impl FnOnce(&mut &mut dyn FnMut(Event<'a>))) -> Vec<Write> {
        let (mut places, mut whole) = (Vec::new(), BTreeSet::new());
        let mut note: &mut dyn FnMut(Event<'a>) = &mut |event| match event {
            Event::Write(place) => places.push(place.clone()),
            Event::Set(variable) => _ = whole.insert(variable),
            Event::Statement(statement) => {
                if let StatementKind::Call(call) = &statement.kind {
                    whole.extend(&self.job.analysis.effects(call.callee).writes);
                }
            }
            Event::Read(_) | Event::Dead(_) => {}
        };
        walk(&mut note);
        places
            .into_iter()
            .chain(whole.into_iter().map(Place::from))
            .map(|place| Write { place, early: false })
            .collect()
    }

    pub(super) fn havoc_writes(
        &mut self,
        writes: &[Write],
        progress: Option<&Progress>,
        origin: impl Fn(VariableId) -> Origin,
    ) {
        let written: BTreeSet<_> = writes.iter().map(|write| write.place.variable).collect();
        let mut paths: BTreeMap<VariableId, Vec<Vec<Step>>> = BTreeMap::new();
        for write in writes {
            if self.path.values.contains_key(&write.place.variable) {
                let path = write.place.path.iter().map(|selector| self.step(selector, write.early, &written, progress));
                let path = path.collect();
                paths.entry(write.place.variable).or_default().push(path);
            }
        }
        for (&variable, paths) in &paths {
            let old = self.get(variable);
            self.forget(variable, Some(origin(variable)));
            let (new, paths) = (self.get(variable), paths.iter().map(Vec::as_slice).collect::<Vec<_>>());
            let blended = self.blend(&old, &new, &paths);
            let blended = self.rewrite(&blended);
            self.set(variable, blended);
        }
        if let Some(progress) = progress {
            self.set(progress.counter, progress.now.clone());
        }
        paths.into_keys().for_each(|variable| self.assume_type(variable, false));
    }

    fn step(
        &mut self,
        selector: &Selector,
        early: bool,
        written: &BTreeSet<VariableId>,
        progress: Option<&Progress>,
    ) -> Step {
        let counter = progress.map(|progress| progress.counter);
        let steady =
            |term: &Term| VariableId::all_in(term).all(|read| !written.contains(&read) && Some(read) != counter);
        let (low, high) = match selector {
            Selector::Field(index) => return Step::Field(*index),
            Selector::Index(index) => (index, index),
            Selector::Slice(low, high) => (low, high),
        };
        // The least and the greatest value that an index has had.
        let mut extent = |index: &Term| {
            if steady(index) {
                return Some([self.evaluate(index), self.evaluate(index)]);
            }
            let progress = progress?;
            // Sorts are dropped, as the simplifier must not trust those of the program's own variables.
            let mut plain =
                |symbol: &Symbol| Some(Term::symbol(&VariableId::of(symbol)?.symbol("", symbol.sort().base())));
            let offset = index.minus(&self.job.program[progress.counter].term).substitute(&mut plain);
            let offset = Some(self.rewrite(&offset)).filter(steady)?;
            let (offset, pending) = (self.evaluate(&offset), Term::int(i32::from(!early)));
            let (first, now) = (progress.first.plus(&offset), progress.now.plus(&offset));
            Some(if progress.reverse { [now.plus(&pending), first] } else { [first, now.minus(&pending)] })
        };
        extent(low).zip(extent(high)).map_or(Step::Anywhere, |([low, _], [_, high])| Step::Between(low, high))
    }

    /// The value that is `new` along the paths, and `old` elsewhere.
    fn blend(&mut self, old: &Term, new: &Term, paths: &[&[Step]]) -> Term {
        if paths.is_empty() {
            return old.clone();
        }
        if paths.iter().any(|path| path.iter().all(|step| matches!(step, Step::Anywhere))) {
            return new.clone();
        }
        if let Some(fields) = old.sort().fields() {
            let fields = (0..fields.len() as u32).map(|index| {
                let inside = paths.iter().filter(|path| matches!(path[0], Step::Field(field) if field == index));
                self.blend(&old.field(index), &new.field(index), &inside.map(|path| &path[1..]).collect::<Vec<_>>())
            });
            return Term::tuple(fields.collect::<Vec<_>>());
        }
        let symbol = self.supply.fresh("index", Sort::Int);
        let index = Term::symbol(&symbol);
        let touched = Term::any(paths.iter().map(|path| match &path[0] {
            Step::Between(low, high) => index.within(low, high),
            _ => Term::bool(true),
        }));
        let inside: Vec<_> = paths.iter().map(|path| &path[1..]).collect();
        let element = self.blend(&old.apply(&index), &new.apply(&index), &inside);
        Term::lambda(&symbol, &touched.ite(&element, &old.apply(&index)))
    }
}
