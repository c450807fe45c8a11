//! Quantifiers over long arrays that are constant but for a few entries.
//!
//! If a body uses its variable only to index such arrays, it has one value between any two of their entries.

use rustc_hash::FxHashSet;

use crate::{Op, Term};

/// The arrays that the body indexes by its variable, each with the number of binders around it in the body.
/// `None` if the variable has any other use, or if one of the arrays depends on a binder in the body.
pub(crate) fn indexed_arrays(body: &Term) -> Option<Vec<(Term, u32)>> {
    let (mut arrays, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![(body, 0)]);
    while let Some((term, depth)) = pending.pop() {
        if term.loose() <= depth || !seen.insert((term, depth)) {
            continue;
        }
        let is_variable = |term: &Term| matches!(term.op(), Op::Bound(index, _) if *index == depth);
        match term.operands() {
            [array, index] if *term.op() == Op::Apply && is_variable(index) => {
                arrays.push((!mentions(array, depth)).then(|| (array.clone(), depth))?);
            }
            _ if is_variable(term) => return None,
            operands => {
                let inside = |at: usize| depth + u32::from(at + 1 == operands.len() && term.op().binds().is_some());
                pending.extend(operands.iter().enumerate().map(|(at, operand)| (operand, inside(at))));
            }
        }
    }
    Some(arrays)
}

/// Whether a read may use a bound variable up to `outermost`. Any other open term may.
fn mentions(term: &Term, outermost: u32) -> bool {
    match term.op() {
        _ if term.is_closed() => false,
        Op::Bound(index, _) => *index <= outermost,
        Op::Apply | Op::Field(_) => term.operands().iter().any(|operand| mentions(operand, outermost)),
        _ => true,
    }
}
