//! Parts a sequent into the formulas that its goal reaches through shared symbols, and the rest.

use probus_logic::{Op, Term, TermMap, TermSet};

/// The negated goal with the hypotheses that it reaches, and then the other hypotheses.
pub(crate) fn split(hypotheses: &[Term], goal: &Term) -> (Vec<Term>, Vec<Term>) {
    let mut formulas = vec![goal.not()];
    let mut seen = TermSet::default();
    // The latest hypotheses are the likeliest to matter, and what comes first is instantiated first.
    for hypothesis in hypotheses.iter().rev() {
        hypothesis.walk(&mut seen, &mut |part| {
            let conjunction = *part.op() == Op::And;
            formulas.extend((!conjunction).then(|| part.clone()));
            conjunction
        });
    }
    let mut groups = Groups { leaders: (0..formulas.len()).collect(), owners: TermMap::default() };
    formulas.iter().enumerate().for_each(|(at, formula)| groups.claim(formula, at));
    let (mut near, mut far) = (Vec::new(), Vec::new());
    for (at, formula) in formulas.into_iter().enumerate() {
        // A goal with no symbols fails or holds by the hypotheses alone.
        let is_near = groups.leader(at) == 0 || !goal.has_symbols() || !formula.has_symbols();
        if is_near { &mut near } else { &mut far }.push(formula);
    }
    (near, far)
}

/// A union-find over formulas. The first formula of a group leads it.
struct Groups {
    leaders: Vec<usize>,
    /// The first formula that holds each subterm.
    owners: TermMap<usize>,
}

impl Groups {
    fn leader(&mut self, mut member: usize) -> usize {
        while self.leaders[member] != member {
            self.leaders[member] = self.leaders[self.leaders[member]];
            member = self.leaders[member];
        }
        member
    }

    fn claim(&mut self, term: &Term, formula: usize) {
        if !term.has_symbols() {
            return;
        }
        if let Some(&owner) = self.owners.get(term) {
            let (a, b) = (self.leader(owner), self.leader(formula));
            self.leaders[a.max(b)] = a.min(b);
            return;
        }
        self.owners.insert(term.clone(), formula);
        term.operands().iter().for_each(|operand| self.claim(operand, formula));
    }
}
