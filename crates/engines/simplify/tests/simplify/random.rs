//! Seeded random terms over a few symbols, and random values for those.

use probus_logic::{Evaluator, Op, Sort, Symbol, Term, Value};
use rustc_hash::FxHashMap;

pub type Values = FxHashMap<Symbol, Value>;

const NUMBERS: [i64; 16] = [0, 1, 1, 2, 2, 3, 4, 5, 7, 8, 12, 16, 255, -1, -2, -8];
const OPERATORS: [Op; 18] = [
    Op::Add,
    Op::Add,
    Op::Subtract,
    Op::Subtract,
    Op::Multiply,
    Op::Min,
    Op::Max,
    Op::TruncatingDivide,
    Op::TruncatingRemainder,
    Op::FlooringDivide,
    Op::FlooringModulo,
    Op::FlooringModulo,
    Op::Power,
    Op::BitAnd,
    Op::BitOr,
    Op::BitXor,
    Op::ShiftLeft,
    Op::ShiftRight,
];

pub struct Generator {
    random: fastrand::Rng,
    /// Five integers, a boolean, an array and an array of pairs.
    pub symbols: Vec<Symbol>,
    bound: Vec<Symbol>,
}

pub fn evaluate(term: &Term, values: &Values) -> Option<Value> {
    Evaluator::new(100_000).evaluate(term, values).ok()
}

pub fn truth(formula: &Term, values: &Values) -> Option<bool> {
    evaluate(formula, values)?.as_bool().ok()
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let range = |low: i32, high: i32| Sort::range(low.into(), high.into());
        let pairs = Sort::array(Sort::tuple([range(-3, 3), Sort::Bool]));
        let integers = [range(0, 15), range(1, 4), range(-8, 7), range(-5, -1), Sort::Int];
        let sorts = integers.into_iter().chain([Sort::Bool, Sort::array(range(0, 7)), pairs]);
        let symbols = sorts.zip(0..).map(|(sort, index)| Symbol::new("random", index, "s", sort)).collect();
        Self { random: fastrand::Rng::with_seed(seed), symbols, bound: Vec::new() }
    }

    pub fn values(&mut self) -> Values {
        self.symbols.clone().into_iter().map(|symbol| (symbol.clone(), self.value(symbol.sort()))).collect()
    }

    fn value(&mut self, sort: &Sort) -> Value {
        match sort {
            Sort::Bool => Value::Bool(self.random.bool()),
            Sort::Int => Value::int(self.random.i32(-9..10)),
            Sort::Range(range) => {
                Value::int(&range.0 + self.random.u32(..=u32::try_from(&range.1 - &range.0).unwrap()))
            }
            Sort::Tuple(fields) => Value::tuple(fields.iter().map(|field| self.value(field))),
            Sort::Function(signature) => {
                Value::array(self.value(&signature.1), (0..4).map(|at| (at.into(), self.value(&signature.1))))
            }
        }
    }

    fn number(&mut self) -> Term {
        Term::int(NUMBERS[self.random.usize(..NUMBERS.len())])
    }

    fn under_binder(&mut self, body: impl FnOnce(&mut Self) -> Term) -> (Symbol, Term) {
        self.bound.push(Symbol::new("bound", self.bound.len() as u32, "i", Sort::Int));
        let body = body(self);
        (self.bound.pop().unwrap(), body)
    }

    pub fn integer(&mut self, depth: u32) -> Term {
        let below = depth.saturating_sub(1);
        match self.random.u32(..if depth == 0 { 4 } else { 20 }) {
            0 => self.number(),
            1 | 2 if !self.bound.is_empty() => Term::symbol(&self.bound[self.random.usize(..self.bound.len())]),
            1..4 => Term::symbol(&self.symbols[self.random.usize(..5)]),
            4 => Term::new(if self.random.bool() { Op::Abs } else { Op::Negate }, [self.integer(below)]),
            5 | 6 => self.formula(below).ite(&self.integer(below), &self.integer(below)),
            7 | 8 => self.array(below).apply(&self.integer(below)),
            9 => self.pair(below).field(0),
            choice => {
                let op = OPERATORS[self.random.usize(..OPERATORS.len())].clone();
                // Exponents stay small.
                let shallow = if matches!(op, Op::Power | Op::ShiftLeft) { 0 } else { below };
                Term::new(op, [self.integer(below), if choice < 14 { self.number() } else { self.integer(shallow) }])
            }
        }
    }

    fn array(&mut self, depth: u32) -> Term {
        let below = depth.saturating_sub(1);
        match self.random.u32(..if depth == 0 { 1 } else { 7 }) {
            0 | 1 => Term::symbol(&self.symbols[6]),
            2 | 3 => {
                self.array(below).store(&self.number(), &self.integer(0)).store(&self.integer(0), &self.integer(below))
            }
            4 => self.formula(below).ite(&self.array(below), &self.array(below)),
            5 => Term::new(Op::Table((-1).into()), (0..self.random.u32(1..9)).map(|_| self.integer(0))),
            _ => {
                let (index, body) = self.under_binder(|this| this.integer(depth));
                Term::lambda(&index, &body)
            }
        }
    }

    fn pair(&mut self, depth: u32) -> Term {
        let below = depth.saturating_sub(1);
        match self.random.u32(..if depth == 0 { 1 } else { 4 }) {
            0 => Term::symbol(&self.symbols[7]).apply(&self.integer(below)),
            1 => Term::symbol(&self.symbols[7]).store(&self.integer(0), &self.pair(below)).apply(&self.integer(below)),
            2 => self.formula(below).ite(&self.pair(below), &self.pair(below)),
            _ => Term::tuple([self.integer(below), self.formula(below)]),
        }
    }

    pub fn formula(&mut self, depth: u32) -> Term {
        let below = depth.saturating_sub(1);
        match self.random.u32(..if depth == 0 { 7 } else { 17 }) {
            0 => Term::symbol(&self.symbols[5]),
            1 | 2 => self.integer(depth).less(&self.integer(below)),
            3 | 4 => self.integer(below).at_most(&self.integer(depth)),
            5 | 6 => self.integer(depth).equals(&self.integer(below)),
            7 | 8 => self.formula(below).not(),
            9 => self.formula(below).and(&self.formula(below)),
            10 => self.formula(below).or(&self.formula(below)),
            11 => self.formula(below).implies(&self.formula(below)),
            12 => self.formula(below).equals(&self.formula(below)),
            13 => self.formula(below).ite(&self.formula(below), &self.formula(below)),
            14 => self.pair(below).equals(&self.pair(below)),
            choice => {
                let (low, high) = (self.integer(0), self.integer(0));
                let (index, body) = self.under_binder(|this| this.formula(below));
                (if choice == 15 { Term::for_all_in } else { Term::exists_in })(&index, &low, &high, &body)
            }
        }
    }
}
