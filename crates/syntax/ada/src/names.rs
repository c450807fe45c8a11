//! Interned names. Ada ignores letter case, except in character literals.

use std::sync::Arc;

use rustc_hash::FxHashMap;

/// An identifier, an operator symbol or a character literal. Equal symbols are the same name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(pub u32);

#[derive(Clone, Debug, Default)]
pub struct Names {
    symbols: FxHashMap<Arc<str>, Symbol>,
    texts: Vec<Arc<str>>,
}

impl Names {
    /// The symbol of an identifier in lower case, of an operator with its quotes (`"and"`), or of a character
    /// literal with its quotes (`'A'`).
    pub fn intern(&mut self, text: &str) -> Symbol {
        if let Some(&symbol) = self.symbols.get(text) {
            return symbol;
        }
        let symbol = Symbol(self.texts.len() as u32);
        let text: Arc<str> = text.into();
        self.texts.push(text.clone());
        self.symbols.insert(text, symbol);
        symbol
    }

    pub fn operator(&mut self, text: &str) -> Symbol {
        self.intern(&format!("\"{}\"", text.to_lowercase()))
    }

    pub fn character(&mut self, character: char) -> Symbol {
        self.intern(&format!("'{character}'"))
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.symbols.get(text).copied()
    }

    /// The text in the form that [`Names::intern`] takes.
    pub fn text(&self, symbol: Symbol) -> &str {
        &self.texts[symbol.0 as usize]
    }
}
