//! Free constants and uninterpreted functions.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::{Digest, Sort};

/// Identified by its space, its index there and its sort. The name is only for display.
#[derive(Clone)]
pub struct Symbol(Arc<Declaration>);

struct Declaration {
    space: &'static str,
    index: u32,
    name: Box<str>,
    sort: Sort,
    digest: Digest,
}

impl Symbol {
    /// Each pass that makes symbols has a space of its own, so that no counter is shared.
    pub fn new(space: &'static str, index: u32, name: &str, sort: Sort) -> Symbol {
        let mut bytes = smallvec::SmallVec::<[u8; 128]>::from_slice(space.as_bytes());
        bytes.push(0);
        bytes.extend(index.to_le_bytes());
        sort.encode(&mut bytes);
        Symbol(Arc::new(Declaration { space, index, name: name.into(), sort, digest: Digest::of(&bytes) }))
    }

    pub fn space(&self) -> &'static str {
        self.0.space
    }

    pub fn index(&self) -> u32 {
        self.0.index
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn sort(&self) -> &Sort {
        &self.0.sort
    }

    pub(crate) fn digest(&self) -> Digest {
        self.0.digest
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Symbol) -> bool {
        self.0.digest == other.0.digest
    }
}

impl Eq for Symbol {}

impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.digest.hash(state);
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.name(), self.index())
    }
}

/// Makes symbols that differ from each other, and from those of every other space.
#[derive(Debug)]
pub struct SymbolSupply {
    space: &'static str,
    next: u32,
}

impl SymbolSupply {
    pub fn new(space: &'static str) -> Self {
        Self { space, next: 0 }
    }

    pub fn fresh(&mut self, name: &str, sort: Sort) -> Symbol {
        self.next += 1;
        Symbol::new(self.space, self.next - 1, name, sort)
    }
}
