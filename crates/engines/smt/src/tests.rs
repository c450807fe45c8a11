//! Each encoding against the evaluator, and the goals that each technique is there for.

#[path = "../../simplify/tests/simplify/random.rs"]
mod random;

use probus_base::{Cancellation, Int};
use probus_evidence::Sequent;
use probus_logic::{Op, Sort, Symbol, Term, Value};
use probus_service::{Answer, Context, Effort, Judgment, Options, Tool};
use probus_simplify::Knowledge;
use probus_z3::Query;
use random::{Generator, Values, evaluate, truth};

use crate::encode::{Encoding, encode};
use crate::ground::Problem;
use crate::{Binary, Smt};

struct Bench {
    smt: Smt,
    options: Options,
    cancellation: Cancellation,
}

impl Context for Bench {
    fn ask(&self, judgment: Judgment) -> Answer {
        self.smt.answer(judgment, self)
    }

    fn options(&self) -> &Options {
        &self.options
    }

    fn cancellation(&self) -> &Cancellation {
        &self.cancellation
    }

    fn recall(&self, _: &[u8; 32]) -> Option<Vec<u8>> {
        None
    }

    fn remember(&self, _: &[u8; 32], _: &[u8]) {}
}

impl Bench {
    fn new() -> Self {
        Self {
            smt: Smt::new(Binary::bundled(None)),
            options: Options::default(),
            cancellation: Cancellation::default(),
        }
    }

    fn try_hard(&self, hypotheses: &[Term], goal: &Term, wanted: &[Term]) -> Answer {
        let sequent = Sequent { hypotheses: hypotheses.to_vec(), goal: goal.clone() };
        match self.ask(Judgment::Valid { sequent: &sequent, wanted, effort: Effort::Quick }) {
            Answer::Open { limit: Some(_), .. } => {
                self.ask(Judgment::Valid { sequent: &sequent, wanted, effort: Effort::Thorough })
            }
            answer => answer,
        }
    }

    /// The goal follows from all the hypotheses. Without the last, the candidate is a true counterexample.
    #[track_caller]
    fn needs(&self, hypotheses: &[Term], goal: &Term) {
        let answer = self.try_hard(hypotheses, goal, &[]);
        assert!(matches!(answer, Answer::Valid { .. }), "{answer:?}");
        let fewer = &hypotheses[..hypotheses.len() - 1];
        let broken = Term::all(fewer.iter().cloned().chain([goal.not()]));
        let wanted: Vec<_> = broken.symbols().iter().map(Term::symbol).collect();
        match self.try_hard(fewer, goal, &wanted) {
            Answer::Open { candidate: Some(values), .. } => {
                let values: Values = broken.symbols().into_iter().zip(values).collect();
                assert_eq!(truth(&broken, &values), Some(true), "{values:?}");
            }
            answer => panic!("{answer:?}"),
        }
    }
}

/// Formulas that leave the term no other value. The simplifier cannot use them, but the solver can.
fn pin(term: &Term, value: &Value, switch: &Term, formulas: &mut Vec<Term>) {
    match value {
        Value::Bool(truth) => {
            formulas.extend([switch.clone(), switch.not()].map(|case| case.or(&term.equals(&Term::bool(*truth)))))
        }
        Value::Int(number) => {
            formulas.push(term.within(&Term::int(number - 20), &Term::int(number + 20)));
            formulas
                .extend([switch.clone(), switch.not()].map(|case| case.or(&term.equals(&Term::int(number.clone())))));
        }
        Value::Tuple(fields) => {
            fields.iter().zip(0..).for_each(|(field, at)| pin(&term.field(at), field, switch, formulas))
        }
        Value::Function(mapping) => {
            mapping.entries().for_each(|(at, cell)| pin(&term.apply(&Term::int(at.clone())), cell, switch, formulas))
        }
        Value::Undefined => unreachable!(),
    }
}

#[test]
fn every_encoding_agrees_with_the_evaluator() {
    let (bench, switch) = (Bench::new(), symbol(99, Sort::Bool));
    let seeds = std::env::var("PROBUS_SEEDS").map_or(200, |count| count.parse().unwrap());
    for encoding in [Encoding::Integers, Encoding::Bits, Encoding::Quantified] {
        let (mut asked, mut refuted) = (0, 0);
        for seed in 0..seeds {
            let mut generator = Generator::new(seed);
            let (values, term) = (
                generator.values(),
                if seed % 4 == 0 { generator.formula(2) } else { generator.integer(2 + seed as u32 % 2) },
            );
            let claim = match evaluate(&term, &values) {
                Some(Value::Int(number)) => term.equals(&Term::int(number)),
                Some(Value::Bool(truth)) => term.equals(&Term::bool(truth)),
                _ => continue,
            };
            let mut formulas = Vec::new();
            claim
                .symbols()
                .iter()
                .for_each(|symbol| pin(&Term::symbol(symbol), &values[symbol], &switch, &mut formulas));
            let [true_claim, false_claim] = [claim.clone(), claim.not()].map(|claim| {
                let mut problem = Problem::new(&[formulas.clone(), vec![claim]].concat());
                problem.instantiate(2, 50);
                let mut knowledge = Knowledge::default();
                problem.formulas.iter().for_each(|formula| knowledge.assume(&mut problem.simplifier, formula));
                let count = problem.formulas.len();
                let script = encode(&mut problem, count, &knowledge, &[], encoding).text + "(check-sat-using smt)";
                let reply = bench.smt.0.solve(Query { script: &script, values: "", resources: 100_000 }, &bench);
                reply.unwrap_or_else(|failure| panic!("seed {seed}: {failure}\n{script}")).answer
            });
            assert_ne!(true_claim, probus_z3::Answer::Unsat, "{encoding:?}, seed {seed}: {claim:?}");
            asked += 1;
            refuted += u32::from(false_claim == probus_z3::Answer::Unsat);
        }
        // The rest read cells that are not pinned, or hold an operator that is left vague.
        assert!(refuted * 10 > asked * 7, "{encoding:?}: {refuted} of {asked}");
    }
}

fn symbol(index: u32, sort: Sort) -> Term {
    Term::symbol(&Symbol::new("test", index, "x", sort))
}

fn integer() -> Sort {
    Sort::range(i32::MIN.into(), i32::MAX.into())
}

fn for_all(depth: u32, low: &Term, high: &Term, body: impl FnOnce(&Term) -> Term) -> Term {
    let index = Symbol::new("index", depth, "i", Sort::Int);
    Term::for_all_in(&index, low, high, &body(&Term::symbol(&index)))
}

fn operator(op: Op, a: &Term, b: &Term) -> Term {
    Term::new(op, [a.clone(), b.clone()])
}

#[test]
fn quantifiers_are_instantiated_through_stores_and_offsets() {
    let bench = Bench::new();
    let ([a, b], [low, high, k, x]) =
        ([0, 1].map(|at| symbol(at, Sort::array(integer()))), [2, 3, 4, 5].map(|at| symbol(at, integer())));
    let sorted =
        |a: &Term, high: &Term| for_all(0, &low, high, |i| for_all(1, i, high, |j| a.apply(i).at_most(&a.apply(j))));
    let next = high.plus(&Term::int(1));
    bench.needs(&[sorted(&a, &high), a.apply(&high).at_most(&x)], &sorted(&a.store(&next, &x), &next));

    let positive = |a: &Term, low: &Term, high: &Term| for_all(0, low, high, |i| Term::int(0).less(&a.apply(i)));
    let slid = for_all(0, &low, &high, |i| a.apply(i).equals(&b.apply(&i.plus(&k))));
    bench.needs(&[slid, positive(&a, &low, &high)], &positive(&b, &low.plus(&k), &high.plus(&k)));

    let (one, thousand) = (Term::int(1), Term::int(1000));
    bench.needs(&[positive(&a, &one, &thousand), k.within(&one, &thousand)], &Term::int(0).less(&a.apply(&k)));
    let absent = for_all(0, &low, &high, |i| a.apply(i).equals(&x).not());
    bench.needs(&[k.within(&low, &high), a.apply(&k).equals(&x)], &absent.not());
}

#[test]
fn bits_products_and_powers_are_understood() {
    let bench = Bench::new();
    let [x, y, z] = [0, 1, 2].map(|at| symbol(at, Sort::range(Int::ZERO, u32::MAX.into())));
    let [zero, one, two, size] = [0, 1, 2, 1_i64 << 32].map(Term::int);
    let lowest_cleared = operator(Op::BitAnd, &x, &x.minus(&one).modulo(&size));
    let bit = operator(Op::ShiftLeft, &one, &y).modulo(&size);
    bench.needs(&[y.less(&Term::int(32)), x.equals(&bit)], &lowest_cleared.equals(&zero));
    bench.needs(&[operator(Op::BitXor, &x, &y).equals(&z)], &operator(Op::BitXor, &z, &y).equals(&x));
    bench.needs(&[x.at_most(&y)], &x.times(&z).at_most(&y.times(&z)));
    bench.needs(&[zero.less(&y), y.at_most(&x)], &zero.less(&operator(Op::TruncatingDivide, &x, &y)));
    let power = |exponent: &Term| operator(Op::Power, &two, exponent);
    bench.needs(&[y.less(&Term::int(99)), x.equals(&power(&y))], &x.times(&two).equals(&power(&y.plus(&one))));
    let table = Term::new(Op::Table(Int::ZERO), (0..=300).map(|at| Term::int(2 * at)));
    bench.needs(&[x.less(&Term::int(300))], &x.less(&table.apply(&x)));
}

#[test]
fn a_contradiction_away_from_the_goal_counts() {
    let [x, y, z] = [0, 1, 2].map(|at| symbol(at, integer()));
    Bench::new().needs(&[Term::int(7).less(&y), y.less(&z), z.less(&y)], &x.less(&Term::int(0)));
}

#[test]
fn arrays_that_agree_are_one_argument() {
    let bench = Bench::new();
    let (a, [i, x]) = (symbol(0, Sort::array(integer())), [1, 2].map(|at| symbol(at, integer())));
    let f = symbol(3, Sort::function(&Sort::tuple([a.sort().clone(), Sort::Int]), integer()));
    let call = |array: &Term| f.apply(&Term::tuple([array.clone(), i.clone()]));
    let goal = call(&a).equals(&call(&a.store(&i, &x)));
    assert!(matches!(bench.try_hard(&[a.apply(&i).equals(&x)], &goal, &[]), Answer::Valid { .. }));
    let Answer::Open { limit: None, candidate: Some(values) } = bench.try_hard(&[], &goal, std::slice::from_ref(&goal))
    else {
        panic!()
    };
    assert_eq!(values[0].as_bool(), Ok(false));
}
