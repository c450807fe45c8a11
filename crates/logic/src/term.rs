//! Terms: typed, immutable, and addressed by their content.
//!
//! Each node carries a BLAKE3 digest of its structure, so equality and hashing take constant time, as with
//! hash-consing, but with no table to pass around or lock, and a term is freed with its last user.
//! Terms have no order: an order by digest would let a renamed variable change a solver's input.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use probus_base::Int;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::{Op, Sort, Symbol};

pub type TermMap<V> = FxHashMap<Term, V>;
pub type TermSet = FxHashSet<Term>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest([u64; 2]);

impl Digest {
    pub(crate) fn of(bytes: &[u8]) -> Digest {
        let hash = blake3::hash(bytes);
        let (words, _) = hash.as_bytes().as_chunks::<8>();
        Digest([u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1])])
    }

    pub fn bytes(self) -> [u8; 16] {
        (u128::from(self.0[1]) << 64 | u128::from(self.0[0])).to_le_bytes()
    }
}

impl Hash for Digest {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0[0]);
    }
}

#[derive(Clone)]
pub struct Term(Arc<Node>);

struct Node {
    op: Op,
    operands: SmallVec<[Term; 3]>,
    sort: Sort,
    digest: Digest,
    size: u32,
    loose: u32,
    has_symbols: bool,
    has_quantifiers: bool,
}

impl Term {
    /// Typechecks, and does nothing else.
    ///
    /// # Panics
    /// If the operands do not fit the operator: that is a fault in the caller, never in a user's input.
    pub fn new(op: Op, operands: impl IntoIterator<Item = Term>) -> Term {
        let operands: SmallVec<[Term; 3]> = operands.into_iter().collect();
        let Some(sort) = op.result(&operands) else {
            let sorts: Vec<_> = operands.iter().map(Term::sort).collect();
            panic!("{op:?} does not apply to {sorts:?}");
        };
        let mut bytes = SmallVec::<[u8; 128]>::new();
        op.encode(&mut bytes);
        let (mut size, mut loose) = (1_u32, if let Op::Bound(index, _) = op { index + 1 } else { 0 });
        for (position, operand) in operands.iter().enumerate() {
            bytes.extend_from_slice(&operand.digest().bytes());
            size = size.saturating_add(operand.size());
            let bound_here = op.binds().is_some() && position + 1 == operands.len();
            loose = loose.max(operand.loose().saturating_sub(bound_here.into()));
        }
        let has_symbols = matches!(op, Op::Symbol(_)) || operands.iter().any(Term::has_symbols);
        let has_quantifiers = (op.binds().is_some() && sort.is_bool()) || operands.iter().any(Term::has_quantifiers);
        let digest = Digest::of(&bytes);
        Term(Arc::new(Node { op, operands, sort, digest, size, loose, has_symbols, has_quantifiers }))
    }

    pub fn op(&self) -> &Op {
        &self.0.op
    }

    pub fn operands(&self) -> &[Term] {
        &self.0.operands
    }

    pub fn sort(&self) -> &Sort {
        &self.0.sort
    }

    pub fn digest(&self) -> Digest {
        self.0.digest
    }

    /// The number of nodes if nothing were shared, up to `u32::MAX`.
    pub fn size(&self) -> u32 {
        self.0.size
    }

    /// How many enclosing binders the term needs. A term that needs none is closed.
    pub fn loose(&self) -> u32 {
        self.0.loose
    }

    pub fn is_closed(&self) -> bool {
        self.0.loose == 0
    }

    pub fn has_symbols(&self) -> bool {
        self.0.has_symbols
    }

    pub fn has_quantifiers(&self) -> bool {
        self.0.has_quantifiers
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Op::Bool(value) = self.op() { Some(*value) } else { None }
    }

    pub fn as_int(&self) -> Option<&Int> {
        if let Op::Int(value) = self.op() { Some(value) } else { None }
    }

    pub fn as_symbol(&self) -> Option<&Symbol> {
        if let Op::Symbol(symbol) = self.op() { Some(symbol) } else { None }
    }

    pub fn is_true(&self) -> bool {
        self.as_bool() == Some(true)
    }

    pub fn is_false(&self) -> bool {
        self.as_bool() == Some(false)
    }

    /// The same operator on each operand's image. It allocates nothing if no operand changes.
    pub fn map(&self, image: impl FnMut(&Term) -> Term) -> Term {
        let operands: SmallVec<[Term; 3]> = self.operands().iter().map(image).collect();
        if operands[..] == *self.operands() { self.clone() } else { Term::new(self.op().clone(), operands) }
    }

    /// Calls `visit` on each subterm that is not yet in `seen`, parents first. It enters those for which `visit` is true.
    pub fn walk(&self, seen: &mut TermSet, visit: &mut impl FnMut(&Term) -> bool) {
        if seen.insert(self.clone()) && visit(self) {
            self.operands().iter().for_each(|operand| operand.walk(seen, visit));
        }
    }

    /// The free symbols, in order of first occurrence.
    pub fn symbols(&self) -> Vec<Symbol> {
        let mut symbols = Vec::new();
        if self.has_symbols() {
            self.walk(&mut TermSet::default(), &mut |term| {
                symbols.extend(term.as_symbol().cloned());
                term.has_symbols()
            });
        }
        symbols
    }

    /// Replaces symbols by closed terms, all at once.
    pub fn substitute(&self, replacement: &mut impl FnMut(&Symbol) -> Option<Term>) -> Term {
        fn go(term: &Term, replacement: &mut impl FnMut(&Symbol) -> Option<Term>, done: &mut TermMap<Term>) -> Term {
            if let Some(symbol) = term.as_symbol() {
                return replacement(symbol).unwrap_or_else(|| term.clone());
            }
            if !term.has_symbols() {
                return term.clone();
            }
            if let Some(image) = done.get(term) {
                return image.clone();
            }
            let image = term.map(|operand| go(operand, replacement, done));
            done.insert(term.clone(), image.clone());
            image
        }
        go(self, replacement, &mut TermMap::default())
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Term) -> bool {
        self.0.digest == other.0.digest
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.digest.hash(state);
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.op() {
            Op::Bool(value) => write!(f, "{value}"),
            Op::Int(value) => write!(f, "{value}"),
            Op::Symbol(symbol) => write!(f, "{symbol:?}"),
            Op::Bound(index, _) => write!(f, "^{index}"),
            op => {
                write!(f, "({op:?}")?;
                self.operands().iter().try_for_each(|operand| write!(f, " {operand:?}"))?;
                write!(f, ")")
            }
        }
    }
}
