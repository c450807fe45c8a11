//! What is known along a path: a list of facts whose tail is shared with the paths that branched from it.

use std::rc::Rc;

use probus_logic::Term;
use probus_simplify::{Knowledge, Simplifier};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The test of a branch that the path took. The decisions of two different paths exclude each other.
    Decision,
    /// A run-time check that the path has passed.
    Checked,
    /// A type, a contract, an invariant or an assertion.
    Given,
}

#[derive(Clone, Default)]
pub struct Facts(Rc<Node>);

#[derive(Default)]
struct Node {
    earlier: Option<Facts>,
    depth: usize,
    fact: Option<(Basis, Term)>,
    has_branched: bool,
    knowledge: Knowledge,
    /// The calls of functions whose contracts are among the facts: each one's value, and how deep it was unfolded.
    unfolded: imbl::HashMap<Term, (Term, usize)>,
}

impl Facts {
    pub fn knowledge(&self) -> &Knowledge {
        &self.0.knowledge
    }

    /// Whether some runs may take another path.
    pub fn has_branched(&self) -> bool {
        self.0.has_branched
    }

    fn extended(&self, change: impl FnOnce(&mut Node)) -> Facts {
        let mut node = Node {
            earlier: Some(self.clone()),
            depth: self.0.depth + 1,
            fact: None,
            has_branched: self.0.has_branched,
            knowledge: self.0.knowledge.clone(),
            unfolded: self.0.unfolded.clone(),
        };
        change(&mut node);
        Facts(Rc::new(node))
    }

    pub fn with(&self, simplifier: &mut Simplifier, basis: Basis, fact: Term) -> Facts {
        if fact.is_true() {
            return self.clone();
        }
        self.extended(|node| {
            node.knowledge.assume(simplifier, &fact);
            node.fact = Some((basis, fact));
            node.has_branched |= basis == Basis::Decision;
        })
    }

    /// Tells the simplifier of a consequence of the facts. A solver can find it by itself.
    pub fn with_hint(&self, simplifier: &mut Simplifier, hint: &Term) -> Facts {
        self.extended(|node| node.knowledge.assume(simplifier, hint))
    }

    pub fn with_unfolded(&self, call: Term, value: Term, depth: usize) -> Facts {
        self.extended(|node| _ = node.unfolded.insert(call, (value, depth)))
    }

    pub fn unfolded(&self, call: &Term) -> Option<&(Term, usize)> {
        self.0.unfolded.get(call)
    }

    /// The longest tail that both share.
    pub fn common(&self, other: &Facts) -> Facts {
        let (mut a, mut b) = (self, other);
        while !Rc::ptr_eq(&a.0, &b.0) {
            let deeper = if a.0.depth >= b.0.depth { &mut a } else { &mut b };
            *deeper = deeper.0.earlier.as_ref().expect("all paths of a procedure have one root");
        }
        a.clone()
    }

    /// The facts that came after `tail`, oldest first, whose basis is `chosen`.
    pub fn since(&self, tail: &Facts, chosen: impl Fn(Basis) -> bool) -> Vec<Term> {
        let nodes = std::iter::successors(Some(self), |facts| facts.0.earlier.as_ref());
        let facts = nodes.take_while(|facts| facts.0.depth > tail.0.depth).filter_map(|facts| facts.0.fact.as_ref());
        let mut terms: Vec<Term> = facts.filter(|(basis, _)| chosen(*basis)).map(|(_, term)| term.clone()).collect();
        terms.reverse();
        terms
    }

    pub fn all(&self, chosen: impl Fn(Basis) -> bool) -> Vec<Term> {
        self.since(&Facts::default(), chosen)
    }
}
