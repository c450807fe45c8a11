//! Frees formulas of quantifiers, by adding lemmas about them.
//!
//! Each closed quantifier stays in place as a propositional atom `Q`. Where it may be false, a lemma gives it a
//! witness. Where it may be true, lemmas say `Q -> body(t)` for chosen `t`. No formula is rebuilt, sharing is kept,
//! and each lemma is valid once the witnesses are chosen well.

use probus_base::Int;
use probus_logic::{Op, Sort, SymbolSupply, Term, TermMap, TermSet};
use probus_simplify::Simplifier;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::path::{Slot, is_read, last_arguments};
use crate::trigger::{Trigger, roots, triggers};

/// A budget of instances allows this many new terms for each, so that large bodies get fewer.
const TERMS_AN_INSTANCE: usize = 12;

/// The truth values of a subformula that can help to satisfy the whole.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Polarity {
    True,
    False,
    Either,
}

impl Polarity {
    fn flipped(self) -> Self {
        match self {
            Self::True => Self::False,
            Self::False => Self::True,
            Self::Either => Self::Either,
        }
    }
}

struct Universal {
    formula: Term,
    generation: u32,
    triggers: Vec<Trigger>,
    /// For each trigger, the arguments that it has been matched with.
    matched: Vec<TermSet>,
    instances: TermSet,
}

/// The operators that decide which encodings are worth a try.
#[derive(Clone, Copy, Default)]
pub(crate) struct Features {
    pub bitwise: bool,
    /// Remainders by a number, products of unknowns and the like.
    pub nonlinear: bool,
    /// The most factors that a product would have if its shared parts were multiplied out.
    pub degree: u32,
}

/// A conjunction of rewritten formulas, to be shown unsatisfiable.
pub(crate) struct Problem {
    pub simplifier: Simplifier,
    pub formulas: Vec<Term>,
    /// How many formulas there were before the first generation of instances, and after each.
    pub marks: Vec<usize>,
    /// The closed arguments that occur in each slot.
    pub arguments: FxHashMap<Slot, Vec<Term>>,
    pub features: Features,
    /// The slots that take functions, in order of appearance.
    function_slots: Vec<Slot>,
    /// For each argument, the length of the chain of instances that first made it.
    generations: TermMap<u32>,
    universals: Vec<Universal>,
    witnesses: Vec<Term>,
    /// The degrees above one.
    degrees: TermMap<u32>,
    scanned: FxHashSet<(Term, Polarity)>,
    filed: FxHashSet<(Slot, Term)>,
    supply: SymbolSupply,
}

impl Problem {
    pub fn new(formulas: &[Term]) -> Self {
        let mut problem = Self {
            simplifier: Simplifier::default(),
            formulas: Vec::new(),
            marks: Vec::new(),
            arguments: FxHashMap::default(),
            features: Features::default(),
            function_slots: Vec::new(),
            generations: TermMap::default(),
            universals: Vec::new(),
            witnesses: Vec::new(),
            degrees: TermMap::default(),
            scanned: FxHashSet::default(),
            filed: FxHashSet::default(),
            supply: SymbolSupply::new("smt"),
        };
        formulas.iter().for_each(|formula| problem.add_lemma(None, formula, 0));
        problem
    }

    pub fn has_universals(&self) -> bool {
        !self.universals.is_empty()
    }

    /// Adds `unless or formula`. The first is an atom that has been scanned for the polarity that matters.
    fn add_lemma(&mut self, unless: Option<Term>, formula: &Term, generation: u32) {
        let formula = self.simplifier.rewrite(formula);
        if !formula.is_true() {
            self.scan(&formula, Polarity::True, generation);
            self.formulas.push(Term::any(unless.into_iter().chain([formula])));
        }
    }

    fn scan(&mut self, term: &Term, polarity: Polarity, generation: u32) {
        let is_atom =
            term.op().binds().is_some() || (*term.op() == Op::Equal && !term.operands()[0].sort().is_scalar());
        if is_atom && term.sort().is_bool() && polarity == Polarity::Either {
            return [Polarity::False, Polarity::True].into_iter().for_each(|side| self.scan(term, side, generation));
        }
        if term.operands().is_empty() || !term.is_closed() || !self.scanned.insert((term.clone(), polarity)) {
            return;
        }
        for (at, operand) in term.operands().iter().enumerate() {
            let polarity = match term.op() {
                Op::Not => polarity.flipped(),
                Op::And | Op::Or => polarity,
                Op::Ite if at > 0 => polarity,
                _ => Polarity::Either,
            };
            self.scan(operand, polarity, generation);
        }
        self.note_degree(term);
        match (term.op(), term.operands()) {
            (Op::ForAll(_) | Op::ForAllIn, _) if polarity == Polarity::False => self.add_witness(term, generation),
            (Op::ForAll(_) | Op::ForAllIn, [.., body]) => {
                let triggers = triggers(&mut self.simplifier, body);
                let (matched, instances) = (vec![TermSet::default(); triggers.len()], TermSet::default());
                // A quantifier in an instance is as old as the value that made the instance.
                let generation = generation.saturating_sub(1);
                self.universals.push(Universal { formula: term.clone(), generation, triggers, matched, instances });
            }
            (Op::Equal, [a, b]) if is_atom => self.add_extensionality(term, a, b, polarity, generation),
            (Op::Apply, _) => self.file_arguments(term, generation),
            (Op::BitAnd | Op::BitOr | Op::BitXor | Op::ShiftLeft | Op::ShiftRight, _) => self.features.bitwise = true,
            (Op::Multiply, [factor, _]) if factor.as_int().is_some() => {}
            (Op::Multiply | Op::Power | Op::FlooringDivide | Op::FlooringModulo, _)
            | (Op::TruncatingDivide | Op::TruncatingRemainder, _) => self.features.nonlinear = true,
            _ => {}
        }
    }

    fn note_degree(&mut self, term: &Term) {
        let degree = |operand: &Term| self.degrees.get(operand).copied().unwrap_or(operand.has_symbols().into());
        let degrees = term.operands().iter().map(degree);
        let degree =
            if *term.op() == Op::Multiply { degrees.fold(0, u32::saturating_add) } else { degrees.max().unwrap_or(0) };
        if degree > 1 {
            self.degrees.insert(term.clone(), degree);
            self.features.degree = self.features.degree.max(degree);
        }
    }

    fn file_arguments(&mut self, application: &Term, generation: u32) {
        for (slot, argument) in last_arguments(&mut self.simplifier, application) {
            if self.filed.insert((slot.clone(), argument.clone())) {
                self.generations.entry(argument.clone()).or_insert(generation);
                if !argument.sort().is_scalar() && !self.arguments.contains_key(&slot) {
                    self.function_slots.push(slot.clone());
                }
                self.arguments.entry(slot).or_default().push(argument);
            }
        }
    }

    fn add_witness(&mut self, quantifier: &Term, generation: u32) {
        let mut sort = quantifier.op().binds().cloned().unwrap_or(Sort::Int);
        if let [low, high, _] = quantifier.operands()
            && let Some((low, high)) = self.simplifier.interval(low).low.zip(self.simplifier.interval(high).high)
        {
            sort = Sort::range(low, high);
        }
        let witness = Term::symbol(&self.supply.fresh("witness", sort));
        if generation == 0 && witness.sort().is_int() {
            self.witnesses.push(witness.clone());
        }
        self.add_lemma(Some(quantifier.clone()), &instance(quantifier, &witness).not(), generation);
    }

    /// Two functions are equal when they agree everywhere.
    fn add_extensionality(&mut self, equality: &Term, a: &Term, b: &Term, polarity: Polarity, generation: u32) {
        let Some((domain, _)) = a.sort().signature() else { return };
        let point = Term::new(Op::Bound(0, domain.clone()), []);
        let pointwise = Term::new(Op::ForAll(domain.clone()), [a.apply(&point).equals(&b.apply(&point))]);
        match polarity {
            Polarity::True => self.add_lemma(Some(equality.not()), &pointwise, generation),
            _ => self.add_lemma(Some(equality.clone()), &pointwise.not(), generation),
        }
    }

    /// Lets the solver see that two arrays which are built differently are one argument. Returns whether all such
    /// pairs were within the budget.
    pub fn relate_function_arguments(&mut self, budget: usize) -> bool {
        let mut pairs = Vec::new();
        for slot in &self.function_slots {
            let arguments = &self.arguments[slot];
            let all = arguments.iter().enumerate().flat_map(|(at, a)| arguments[..at].iter().map(move |b| (a, b)));
            let built = all.filter(|(a, b)| !is_read(a) || !is_read(b));
            pairs.extend(built.map(|(a, b)| a.equals(b)).take(budget + 1));
        }
        for pair in pairs.iter().take(budget) {
            let equality = self.simplifier.rewrite(pair);
            self.scan(&equality, Polarity::False, 0);
        }
        pairs.len() <= budget
    }

    /// Instantiates with the terms of the first generations, oldest first, until the budget is spent.
    pub fn instantiate(&mut self, generations: u32, mut budget: usize) {
        self.marks.push(self.formulas.len());
        let largest = self.scanned.len() + TERMS_AN_INSTANCE * budget;
        for generation in 0..generations {
            loop {
                let before = budget;
                for at in 0..self.universals.len() {
                    if budget > 0 && self.universals[at].generation <= generation {
                        for value in self.values(at, generation).iter().take(budget) {
                            if self.scanned.len() < largest {
                                budget -= usize::from(self.add_instance(at, value, generation + 1));
                            }
                        }
                    }
                }
                if budget == before {
                    break;
                }
            }
            self.marks.push(self.formulas.len());
        }
    }

    /// New values for the variable of one universal.
    fn values(&mut self, at: usize, generation: u32) -> Vec<Term> {
        let Universal { formula, triggers, matched, instances, .. } = &mut self.universals[at];
        if formula.op().binds() != Some(&Sort::Int) {
            return Vec::new();
        }
        let mut values = Vec::new();
        for (trigger, matched) in triggers.iter().zip(matched) {
            for argument in self.arguments.get(&trigger.slot).into_iter().flatten() {
                if self.generations[argument] <= generation && matched.insert(argument.clone()) {
                    values.extend(trigger.solve(&mut self.simplifier, argument));
                }
            }
        }
        if instances.is_empty() && values.is_empty() || triggers.is_empty() {
            values.extend(self.witnesses.iter().cloned());
        }
        if let ([.., body], true) = (formula.operands(), triggers.is_empty()) {
            values.extend(roots(&mut self.simplifier, body));
        }
        if let ([low, high, _], 1..) = (formula.operands(), generation) {
            values.extend([low.clone(), high.clone()]);
        }
        values.retain(|value| !instances.contains(value));
        values
    }

    fn add_instance(&mut self, at: usize, value: &Term, generation: u32) -> bool {
        let is_new = self.universals[at].instances.insert(value.clone());
        if is_new {
            let formula = self.universals[at].formula.clone();
            self.add_lemma(Some(formula.not()), &instance(&formula, value), generation);
        }
        is_new
    }

    /// Instantiates each universal over its whole range, so that a model of the instances is a model of it.
    /// A range of unknown length is cut to `length` by one of the formulas returned, which do not follow from the
    /// problem. Also returns whether every universal was covered within the budget.
    pub fn spell_out(&mut self, length: u32, mut budget: usize) -> (Vec<Term>, bool) {
        let (mut restrictions, mut covered, mut at) = (Vec::new(), true, 0);
        while let Some(formula) = self.universals.get(at).map(|universal| universal.formula.clone()) {
            at += 1;
            let [low, high, _] = formula.operands() else {
                covered = false;
                continue;
            };
            let span = self.simplifier.rewrite(&high.minus(low));
            let span = self.simplifier.interval(&span);
            let longest = span.high.as_ref().and_then(|last| usize::try_from(last + 1).ok());
            let (count, is_whole) = match longest {
                Some(count) if count <= 4 * length as usize || span.as_point().is_some() => (count, true),
                _ => (length as usize, false),
            };
            if count > budget || (!is_whole && span.at_least(&Int::from(length))) {
                covered = false;
                continue;
            }
            budget -= count;
            let largest = self.scanned.len() + TERMS_AN_INSTANCE * (budget + count);
            if !is_whole {
                let short = self.simplifier.rewrite(&high.less(&low.plus(&Term::int(length))));
                restrictions.push(formula.not().or(&short));
            }
            for step in 0..count {
                let value = self.simplifier.rewrite(&low.plus(&Term::int(step)));
                self.add_instance(at - 1, &value, 1);
                if self.scanned.len() > largest {
                    return (restrictions, false);
                }
            }
            budget = budget.min((largest - self.scanned.len()) / TERMS_AN_INSTANCE);
        }
        (restrictions, covered)
    }
}

/// What a universal says about one value.
fn instance(quantifier: &Term, value: &Term) -> Term {
    match quantifier.operands() {
        [low, high, body] => value.within(low, high).implies(&body.instantiate(value)),
        operands => operands[0].instantiate(value),
    }
}
