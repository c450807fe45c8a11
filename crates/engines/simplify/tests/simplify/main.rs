//! The simplifier against the evaluator, and on the goals that it is there to settle.

mod random;

use probus_logic::{Op, Sort, Symbol, Term};
use probus_simplify::{Knowledge, Simplifier};
use random::{Generator, evaluate, truth};

#[test]
fn rewriting_keeps_the_value() {
    let mut compared = 0;
    for seed in 0..3_000 {
        let (mut generator, mut simplifier) = (Generator::new(seed), Simplifier::default());
        for term in [generator.integer(3), generator.formula(3)] {
            let rewritten = simplifier.rewrite(&term);
            for values in [(); 4].map(|()| generator.values()) {
                let (Some(before), Some(after)) = (evaluate(&term, &values), evaluate(&rewritten, &values)) else {
                    continue;
                };
                assert_eq!(before.equals(&after), Ok(true), "seed {seed}: {term:?} became {rewritten:?}");
                if let Ok(number) = before.as_int() {
                    assert!(simplifier.interval(&rewritten).contains(number), "seed {seed}: {rewritten:?}");
                }
                compared += 1;
            }
        }
    }
    assert!(compared > 15_000, "{compared}");
}

#[test]
fn true_facts_lead_to_nothing_false() {
    let mut proved = 0;
    for seed in 0..1_500 {
        let (mut generator, mut simplifier) = (Generator::new(seed), Simplifier::default());
        let (values, mut knowledge) = (generator.values(), Knowledge::default());
        for step in 0..12 {
            let (formula, term) = (generator.formula(step % 3), generator.integer(2));
            let Some(holds) = truth(&formula, &values) else { continue };
            let fact = simplifier.rewrite(&if holds { formula } else { formula.not() });
            let falsehood = simplifier.not(&fact);
            assert_ne!(knowledge.decide(&mut simplifier, &fact), Some(false), "seed {seed}: {fact:?}");
            assert!(!knowledge.prove(&mut simplifier, &falsehood), "seed {seed}: {falsehood:?}");
            proved += u32::from(!fact.is_true() && knowledge.prove(&mut simplifier, &fact));
            knowledge.assume(&mut simplifier, &fact);
            assert!(!knowledge.is_contradictory(), "seed {seed}: {fact:?}");
            if let Some(value) = evaluate(&term, &values) {
                let term = simplifier.rewrite(&term);
                let (low, high) = knowledge.bounds(&mut simplifier, &term);
                assert!(probus_simplify::Interval { low, high }.contains(value.as_int().unwrap()), "seed {seed}");
            }
        }
    }
    assert!(proved > 1_000, "{proved}");
}

fn integers<const N: usize>() -> [Term; N] {
    let sort = Sort::range(i32::MIN.into(), i32::MAX.into());
    std::array::from_fn(|index| Term::symbol(&Symbol::new("test", index as u32, "x", sort.clone())))
}

fn follows(facts: &[Term], goal: &Term) -> bool {
    let (mut simplifier, mut knowledge) = (Simplifier::default(), Knowledge::default());
    for fact in facts {
        let fact = simplifier.rewrite(fact);
        knowledge.assume(&mut simplifier, &fact);
    }
    let goal = simplifier.rewrite(goal);
    knowledge.prove(&mut simplifier, &goal)
}

/// The goal follows from all of the facts, and not without the last.
fn needs(facts: &[Term], goal: &Term) {
    assert!(follows(facts, goal), "{goal:?}");
    assert!(!follows(&facts[..facts.len() - 1], goal), "{goal:?}");
}

#[test]
fn everyday_checks_need_no_solver() {
    let [first, last, low, high] = integers();
    let [zero, one, two, largest] = [0, 1, 2, i32::MAX].map(Term::int);
    let divide = |a: &Term, b: &Term| Term::new(Op::TruncatingDivide, [a.clone(), b.clone()]);
    let middle = low.plus(&divide(&high.minus(&low), &two));
    needs(&[first.at_most(&low), low.at_most(&high), high.at_most(&last)], &middle.within(&first, &last));
    needs(&[low.at_most(&high), low.equals(&high).not()], &low.plus(&one).at_most(&largest));
    let length = first.at_most(&last).ite(&last.minus(&first).plus(&one), &zero);
    needs(&[zero.at_most(&low), low.less(&length)], &first.plus(&low).within(&first, &last));
    needs(&[zero.less(&high)], &low.modulo(&high).less(&high));
    needs(&[zero.at_most(&low), high.equals(&zero).not()], &divide(&low, &high).at_most(&largest));
    let next = low.plus(&one).modulo(&Term::int(256));
    needs(&[low.within(&zero, &Term::int(255)), high.less(&Term::int(256)), low.less(&high)], &low.less(&next));
    needs(&[zero.less(&low).implies(&high.less(&two)), zero.less(&low)], &high.less(&two));
    let index = Symbol::new("index", 0, "i", Sort::Int);
    needs(&[high.less(&last)], &Term::for_all_in(&index, &low, &high, &Term::symbol(&index).less(&last)));
}

#[test]
fn a_long_run_of_stores_is_read_at_once() {
    let work = || {
        let mut simplifier = Simplifier::default();
        let [start] = integers();
        let mut array = Term::int(0).everywhere().store(&Term::int(0), &start);
        for index in 1..10_000 {
            let next = array.apply(&Term::int(index / 2)).plus(&Term::int(1));
            array = simplifier.rewrite(&array.store(&Term::int(index), &next));
        }
        assert_eq!(simplifier.rewrite(&array.apply(&Term::int(8_192)).minus(&start)), Term::int(14));
    };
    std::thread::Builder::new().stack_size(probus_base::limits::STACK_BYTES).spawn(work).unwrap().join().unwrap();
}
