//! Nameless binders: closing a term over a symbol, and opening it again.

use rustc_hash::FxHashMap;

use crate::{Op, Symbol, Term};

impl Term {
    /// The body of a binder whose variable stands where `variable` does in this closed term.
    pub fn bind(&self, variable: &Symbol) -> Term {
        assert!(self.is_closed());
        self.under_binders(&mut |term, depth| match term.as_symbol() {
            Some(symbol) if symbol == variable => Some(Term::new(Op::Bound(depth, variable.sort().clone()), [])),
            _ => (!term.has_symbols()).then(|| term.clone()),
        })
    }

    /// This body of a binder, with `value` for the binder's variable. Either may stand under further binders.
    pub fn instantiate(&self, value: &Term) -> Term {
        self.under_binders(&mut |term, depth| match term.op() {
            _ if term.loose() <= depth => Some(term.clone()),
            Op::Bound(index, _) if *index == depth => Some(value.lift(depth)),
            Op::Bound(index, sort) => Some(Term::new(Op::Bound(index - 1, sort.clone()), [])),
            _ => None,
        })
    }

    /// The same term, as seen from under `count` more binders.
    pub fn lift(&self, count: u32) -> Term {
        self.under_binders(&mut |term, depth| match term.op() {
            _ if term.loose() <= depth || count == 0 => Some(term.clone()),
            Op::Bound(index, sort) => Some(Term::new(Op::Bound(index + count, sort.clone()), [])),
            _ => None,
        })
    }

    /// Replaces each subterm for which `image`, given the number of binders passed, has an answer.
    fn under_binders(&self, image: &mut impl FnMut(&Term, u32) -> Option<Term>) -> Term {
        fn go(
            term: &Term,
            depth: u32,
            image: &mut impl FnMut(&Term, u32) -> Option<Term>,
            done: &mut FxHashMap<(Term, u32), Term>,
        ) -> Term {
            if let Some(result) = image(term, depth).or_else(|| done.get(&(term.clone(), depth)).cloned()) {
                return result;
            }
            let mut left = term.operands().len();
            let result = term.map(|operand| {
                left -= 1;
                go(operand, depth + u32::from(left == 0 && term.op().binds().is_some()), image, done)
            });
            done.insert((term.clone(), depth), result.clone());
            result
        }
        go(self, 0, image, &mut FxHashMap::default())
    }
}

#[cfg(test)]
mod tests {
    use crate::{Sort, SymbolSupply, Term};

    #[test]
    fn the_name_of_a_bound_variable_does_not_matter() {
        let mut supply = SymbolSupply::new("test");
        let [x, y] = ["x", "y"].map(|name| supply.fresh(name, Sort::Int));
        assert_eq!(Term::lambda(&x, &Term::symbol(&x)), Term::lambda(&y, &Term::symbol(&y)));
        assert_ne!(Term::lambda(&x, &Term::symbol(&y)), Term::lambda(&y, &Term::symbol(&y)));
    }

    #[test]
    fn instantiation_reaches_under_binders_and_into_bounds() {
        let mut supply = SymbolSupply::new("test");
        let [x, y] = ["x", "y"].map(|name| supply.fresh(name, Sort::Int));
        let inner = |x: &Term| Term::for_all_in(&y, x, &Term::int(9), &x.less(&Term::symbol(&y)));
        assert_eq!(inner(&Term::symbol(&x)).bind(&x).instantiate(&Term::int(3)), inner(&Term::int(3)));
    }
}
