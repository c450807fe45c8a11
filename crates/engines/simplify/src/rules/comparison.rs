//! Equalities and inequalities. Between integers both sides are sums with positive factors and no common divisor.

use probus_base::Int;
use probus_logic::{Op, Term};

use crate::interval::floor;
use crate::{Linear, Simplifier};

impl Simplifier {
    pub(crate) fn equality(&mut self, a: &Term, b: &Term) -> Term {
        if a == b {
            return Term::bool(true);
        }
        if a.sort().is_int() {
            let difference = self.difference(a, b);
            return self.equals_zero(difference);
        }
        if let Some(fields) = a.sort().fields() {
            return self.rewrite(&Term::all((0..fields.len() as u32).map(|at| a.field(at).equals(&b.field(at)))));
        }
        match (a.as_bool(), b.as_bool()) {
            (Some(true), _) => b.clone(),
            (_, Some(true)) => a.clone(),
            (Some(false), _) => self.not(b),
            (_, Some(false)) => self.not(a),
            _ if a.sort().is_bool() && self.not(a) == *b => Term::bool(false),
            _ if self.rank(a) < self.rank(b) => a.equals(b),
            _ => b.equals(a),
        }
    }

    fn equals_zero(&mut self, mut sum: Linear) -> Term {
        let content = sum.signed_content();
        if !(&sum.constant % &content).is_zero() || !sum.interval(|atom| self.interval(atom)).contains(&Int::ZERO) {
            return Term::bool(false);
        }
        if sum.monomials.is_empty() {
            return Term::bool(true);
        }
        sum.divide_factors(&content);
        sum.constant /= content;
        self.comparison(Op::Equal, &sum)
    }

    pub(crate) fn at_most_zero(&mut self, mut sum: Linear) -> Term {
        let interval = sum.interval(|atom| self.interval(atom));
        if sum.monomials.is_empty() {
            return Term::bool(sum.constant <= Int::ZERO);
        }
        if interval.at_most(&Int::ZERO) || interval.is_positive() {
            return Term::bool(!interval.is_positive());
        }
        let content = sum.content();
        sum.divide_factors(&content);
        sum.constant = -floor(&-&sum.constant, &content);
        self.comparison(Op::LessEqual, &sum)
    }

    /// Compares a sum with zero.
    fn comparison(&mut self, op: Op, sum: &Linear) -> Term {
        let mut left = sum.part(|monomial| monomial.factor > Int::ZERO);
        let mut right = sum.part(|monomial| monomial.factor < Int::ZERO).times(&Int::NEG_ONE);
        if left.monomials.is_empty() || (sum.constant > Int::ZERO && !right.monomials.is_empty()) {
            left.constant = sum.constant.clone();
        } else {
            right.constant = -&sum.constant;
        }
        let (left, right) = (left.term(), right.term());
        self.compare_branches(&op, &left, &right).unwrap_or_else(|| Term::new(op, [left, right]))
    }

    /// `(if c then 1 else 2) = 1` is `c`.
    fn compare_branches(&mut self, op: &Op, left: &Term, right: &Term) -> Option<Term> {
        let flipped = left.as_int().is_some();
        let (choice, number) = if flipped { (right, left) } else { (left, right) };
        let (Op::Ite, [condition, a, b], Some(_)) = (choice.op(), choice.operands(), number.as_int()) else {
            return None;
        };
        if !is_choice_of_numbers(choice, &mut 16) {
            return None;
        }
        let [a, b] =
            [a, b].map(|branch| self.make(op.clone(), if flipped { [number, branch] } else { [branch, number] }));
        Some(self.make(Op::Ite, [condition, &a, &b]))
    }
}

fn is_choice_of_numbers(term: &Term, fuel: &mut u32) -> bool {
    match (term.op(), term.operands()) {
        (Op::Ite, [_, a, b]) if *fuel > 0 => {
            *fuel -= 1;
            is_choice_of_numbers(a, fuel) && is_choice_of_numbers(b, fuel)
        }
        (op, _) => matches!(op, Op::Int(_)),
    }
}
