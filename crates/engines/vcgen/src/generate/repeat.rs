//! Loops: unrolled when they are short and have no invariant, and otherwise cut at the invariant.

use probus_base::{Int, Span};
use probus_logic::Term;
use probus_program::{Loop, Measure, Scheme, visit};

use super::frame::{Progress, Write};
use super::path::Path;
use super::{Basis, Generator, Origin, Purpose, Reading};

/// The most iterations of a loop that is unrolled in a proof.
const SHORT: usize = 20;

/// The most copies that nested unrolled loops may make of one statement.
const MOST_COPIES: usize = 1_000;

/// The first and last values of a loop's counter.
struct Range {
    first: Term,
    last: Term,
    reverse: bool,
}

impl Range {
    fn after(&self, value: &Term, steps: usize) -> Term {
        if self.reverse { value.minus(&Term::int(steps)) } else { value.plus(&Term::int(steps)) }
    }

    /// Whether `a` comes no later than `b`.
    fn ordered(&self, a: &Term, b: &Term) -> Term {
        if self.reverse { b.at_most(a) } else { a.at_most(b) }
    }
}

impl<'a> Generator<'a> {
    pub(super) fn repeat(&mut self, span: Span, repeated: &'a Loop) {
        let range = match &repeated.scheme {
            Scheme::While(_) => None,
            Scheme::Count { low, high, reverse, .. } => {
                let (low, high) = (self.evaluate(low), self.evaluate(high));
                let (first, last) = if *reverse { (high, low) } else { (low, high) };
                Some(Range { first, last, reverse: *reverse })
            }
        };
        let mut exits = Vec::new();
        match (self.purpose, self.short_count(repeated, range.as_ref())) {
            (Purpose::Search { depth, .. }, _) => self.unroll(repeated, range.as_ref(), depth, &mut exits),
            (Purpose::Proof, Some(count)) => {
                let copies = self.copies;
                self.copies *= count.max(1);
                self.unroll(repeated, range.as_ref(), count, &mut exits);
                self.copies = copies;
            }
            (Purpose::Proof, None) => self.induct(span, repeated, range.as_ref(), &mut exits),
        }
        self.path.dead = true;
        self.rejoin(exits);
    }

    /// The most iterations that the loop can make, if it is to be unrolled.
    fn short_count(&mut self, repeated: &Loop, range: Option<&Range>) -> Option<usize> {
        let range = range.filter(|_| repeated.invariants.is_empty() && repeated.variants.is_empty())?;
        let span = if range.reverse { range.first.minus(&range.last) } else { range.last.minus(&range.first) };
        let span = self.rewrite(&span);
        let most = self.path.facts.knowledge().bounds(&mut self.simplifier, &span).1?;
        let count = usize::try_from((most + Int::ONE).max(Int::ZERO)).ok()?;
        (count <= SHORT && count * self.copies <= MOST_COPIES).then_some(count)
    }

    /// Makes the scheme's test, with the counter at `value`. The path on which the loop ends goes to `exits`.
    fn begin_iteration(&mut self, repeated: &'a Loop, position: Option<(&Range, Term)>, exits: &mut Vec<Path>) {
        let test = match (&repeated.scheme, position) {
            (Scheme::While(test), _) => self.compute(test),
            (Scheme::Count { counter, .. }, Some((range, value))) => {
                let value = self.rewrite(&value);
                self.set(*counter, value.clone());
                self.rewrite(&range.ordered(&value, &range.last))
            }
            (Scheme::Count { .. }, None) => unreachable!("a counting loop has a range"),
        };
        exits.push(self.split(&test));
    }

    /// Runs from the scheme's test to the variants, and returns their amounts.
    fn reach_invariants(&mut self, repeated: &'a Loop, earlier: Option<&[Vec<Term>]>) -> Vec<Vec<Term>> {
        if earlier.is_none() {
            self.block(&repeated.entry);
        }
        self.block(&repeated.before);
        for invariant in &repeated.invariants {
            let site = if earlier.is_none() { invariant.initially } else { invariant.preserved };
            self.assert_condition(&invariant.condition, Some(site));
        }
        let amounts = self.loop_amounts(repeated);
        for ((variant, earlier), later) in repeated.variants.iter().zip(earlier.unwrap_or_default()).zip(&amounts) {
            let goal = self.rewrite(&Measure::progress(&variant.measures, earlier, later));
            self.oblige(variant.site, self.job.program[variant.site].span, &goal, Reading::Nothing);
            if self.searching() {
                self.assume(Basis::Checked, goal);
            }
        }
        amounts
    }

    fn loop_amounts(&mut self, repeated: &'a Loop) -> Vec<Vec<Term>> {
        repeated.variants.iter().map(|variant| self.amounts(&variant.measures)).collect()
    }

    /// Runs iterations until the loop must have ended. In a search, `most` counts those after which it may have.
    fn unroll(&mut self, repeated: &'a Loop, range: Option<&Range>, most: usize, exits: &mut Vec<Path>) {
        let (mut amounts, mut counted) = (None, 0);
        for iteration in 0.. {
            if counted == most && !self.searching() {
                return exits.push(self.path.clone());
            }
            self.begin_iteration(repeated, range.map(|range| (range, range.after(&range.first, iteration))), exits);
            let certain = range.is_some() && exits.last().is_some_and(|exit| exit.dead);
            counted += usize::from(!self.searching() || !certain);
            self.work += 1;
            if counted > most || (self.searching() && iteration > 8 * most + SHORT) {
                self.truncate();
            }
            if self.path.dead {
                return;
            }
            amounts = Some(self.reach_invariants(repeated, amounts.as_deref()));
            self.block(&repeated.after);
        }
    }

    /// Checks the first iteration up to the invariants, and then the way round from an arbitrary iteration.
    fn induct(&mut self, span: Span, repeated: &'a Loop, range: Option<&Range>, exits: &mut Vec<Path>) {
        self.begin_iteration(repeated, range.map(|range| (range, range.first.clone())), exits);
        self.reach_invariants(repeated, None);
        if self.path.dead {
            return;
        }
        let early = self.writes(|on| visit::block(&repeated.before, on));
        let has_invariant = !repeated.invariants.is_empty();
        let progress = match (&repeated.scheme, range) {
            (Scheme::Count { counter, .. }, Some(range)) => {
                let declared = &self.job.program[*counter];
                let origin = Origin::Iterations { span, has_invariant };
                let now = self.unknown(declared.name(), declared.sort().clone(), Some(origin));
                let within = range.ordered(&range.first, &now).and(&range.ordered(&now, &range.last));
                let within = self.rewrite(&within);
                self.assume(Basis::Given, within);
                Some(Progress { counter: *counter, first: range.first.clone(), now, reverse: range.reverse })
            }
            _ => None,
        };
        let mut writes = self.writes(|on| visit::iteration(repeated, on));
        writes.extend(early.iter().map(|write| Write { place: write.place.clone(), early: true }));
        self.havoc_writes(&writes, progress.as_ref(), |variable| Origin::Loop { span, variable, has_invariant });
        self.quietly(|this| {
            this.assume_test(repeated, &early);
            repeated.invariants.iter().for_each(|invariant| this.assume_condition(&invariant.condition));
        });
        self.order.extend(repeated.invariants.iter().map(|invariant| invariant.preserved));
        let amounts = self.quietly(|this| this.loop_amounts(repeated));
        self.block(&repeated.after);
        let next = range.zip(progress).map(|(range, progress)| (range, range.after(&progress.now, 1)));
        self.begin_iteration(repeated, next, exits);
        self.reach_invariants(repeated, Some(&amounts));
    }

    /// A `while` test still holds at the invariants if nothing before them writes what it reads.
    fn assume_test(&mut self, repeated: &'a Loop, early: &[Write]) {
        let Scheme::While(test) = &repeated.scheme else { return };
        let effects = self.job.analysis.effects_of(|on| visit::computation(test, on));
        let pure = effects.writes.iter().all(|&variable| self.job.program[variable].constant);
        if pure && early.iter().all(|write| !effects.reads.contains(&write.place.variable)) {
            let fact = self.compute(test);
            self.assume(Basis::Given, fact);
        }
    }
}
