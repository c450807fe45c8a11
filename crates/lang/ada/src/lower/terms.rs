//! Arithmetic on bounds that folds constants, so that static bounds stay recognisable.

use probus_base::Int;
use probus_logic::Term;

use super::Bounds;

pub fn add(a: &Term, b: &Term) -> Term {
    match (a.as_int(), b.as_int()) {
        (Some(a), Some(b)) => Term::int(a + b),
        (_, Some(b)) if b.is_zero() => a.clone(),
        (Some(a), _) if a.is_zero() => b.clone(),
        _ => a.plus(b),
    }
}

pub fn subtract(a: &Term, b: &Term) -> Term {
    match b.as_int() {
        Some(b) => add(a, &Term::int(-b)),
        None if a == b => Term::int(0),
        None => a.minus(b),
    }
}

pub fn at_most(a: &Term, b: &Term) -> Term {
    match a.as_int().zip(b.as_int()) {
        Some((a, b)) => Term::bool(a <= b),
        None if a == b => Term::bool(true),
        None => a.at_most(b),
    }
}

pub fn equal(a: &Term, b: &Term) -> Term {
    if a == b || a.as_int().and(b.as_int()).is_some() { Term::bool(a == b) } else { a.equals(b) }
}

pub fn all(tests: impl IntoIterator<Item = Term>) -> Term {
    let tests: Vec<Term> = tests.into_iter().filter(|test| !test.is_true()).collect();
    if tests.iter().any(Term::is_false) { Term::bool(false) } else { Term::all(tests) }
}

pub fn any(tests: impl IntoIterator<Item = Term>) -> Term {
    let tests: Vec<Term> = tests.into_iter().filter(|test| !test.is_false()).collect();
    if tests.iter().any(Term::is_true) { Term::bool(true) } else { Term::any(tests) }
}

pub fn not(test: &Term) -> Term {
    test.as_bool().map_or_else(|| test.not(), |value| Term::bool(!value))
}

pub fn choose(test: &Term, then: &Term, otherwise: &Term) -> Term {
    match test.as_bool() {
        Some(false) => otherwise.clone(),
        None if then != otherwise => test.ite(then, otherwise),
        _ => then.clone(),
    }
}

pub fn constant((low, high): (Int, Int)) -> Bounds {
    (Term::int(low), Term::int(high))
}

pub fn within(value: &Term, (low, high): &Bounds) -> Term {
    if low == high { equal(value, low) } else { all([at_most(low, value), at_most(value, high)]) }
}

pub fn is_empty((first, last): &Bounds) -> Term {
    not(&at_most(first, last))
}

pub fn length(bounds: &Bounds) -> Term {
    choose(&at_most(&bounds.0, &bounds.1), &add(&subtract(&bounds.1, &bounds.0), &Term::int(1)), &Term::int(0))
}

/// A range is compatible with another if it is null or lies within it (RM 3.5).
pub fn compatible(inner: &Bounds, outer: &Bounds) -> Term {
    any([is_empty(inner), all([at_most(&outer.0, &inner.0), at_most(&inner.1, &outer.1)])])
}

pub fn same_bounds(a: &[Bounds], b: &[Bounds]) -> Term {
    all(a.iter().zip(b).flat_map(|(a, b)| [equal(&a.0, &b.0), equal(&a.1, &b.1)]))
}

pub fn same_lengths(a: &[Bounds], b: &[Bounds]) -> Term {
    all(a.iter().zip(b).map(|(a, b)| equal(&length(a), &length(b))))
}

/// A discrete value as a number.
pub fn position(value: &Term) -> Term {
    if value.sort().is_bool() { choose(value, &Term::int(1), &Term::int(0)) } else { value.clone() }
}
