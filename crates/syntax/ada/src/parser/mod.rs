//! Recursive descent: the cursor, errors, recovery and limits. The grammar is in the submodules.

mod declarations;
mod expressions;
mod statements;
mod types;
mod units;

use probus_base::{Diagnostic, FileId, Span, limits};

use crate::ast::{File, Ident};
use crate::lexer::{self, MOST_ERRORS, Token};
use crate::token::Kind;
use crate::{Names, Symbol};

/// The longest chain of operators, selectors or `elsif` branches, counting those of the chains inside it.
pub const CHAIN: usize = 20_000;

/// Parses a file. After an error the tree lacks the declarations or statements that were skipped.
pub fn parse(file: FileId, text: &str, names: &mut Names) -> (File, Vec<Diagnostic>) {
    let mut errors = Vec::new();
    let tokens = lexer::tokenize(file, text, names, &mut errors);
    let mut parser =
        Parser { file, text, tokens, at: 0, names, errors, quiet_until: 0, depth: 0, height: 0, parents: Vec::new() };
    let tree = parser.file();
    parser.errors.sort();
    (tree, parser.errors)
}

/// An error has been reported, and the construct is abandoned.
struct Stop;

type Parsed<T> = Result<T, Stop>;

struct Parser<'a> {
    file: FileId,
    text: &'a str,
    tokens: Vec<Token>,
    at: usize,
    names: &'a mut Names,
    errors: Vec<Diagnostic>,
    /// An error before this token would only echo the previous one.
    quiet_until: usize,
    depth: usize,
    /// The links in the longest chain within the construct being parsed.
    height: usize,
    /// The parents in the name of the current library unit.
    parents: Vec<Ident>,
}

impl Parser<'_> {
    fn kind(&self) -> Kind {
        self.tokens[self.at].kind
    }

    fn ahead(&self, distance: usize) -> Kind {
        self.tokens.get(self.at + distance).map_or(Kind::Eof, |token| token.kind)
    }

    fn is(&self, kind: Kind) -> bool {
        self.kind() == kind
    }

    /// Whether the next token is this word, which is reserved only in some versions of the language.
    fn is_word(&self, word: &str) -> bool {
        self.is(Kind::Identifier) && self.names.text(self.tokens[self.at].symbol) == word
    }

    fn span(&self) -> Span {
        let token = self.tokens[self.at];
        Span { file: self.file, start: token.start, end: token.end }
    }

    /// From the start of `first` to the end of the last token taken.
    fn since(&self, first: Span) -> Span {
        Span { end: self.tokens[self.at.saturating_sub(1)].end.max(first.start), ..first }
    }

    fn advance(&mut self) -> Span {
        let span = self.span();
        self.at += usize::from(!self.is(Kind::Eof));
        span
    }

    // Rust 1.95 miscompiles `self.at += usize::from(found)` here when it optimizes: it drops the comparison.
    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.is(kind);
        if found {
            self.at += 1;
        }
        found
    }

    fn eat_both(&mut self, first: Kind, second: Kind) -> bool {
        let found = self.is(first) && self.ahead(1) == second;
        if found {
            self.at += 2;
        }
        found
    }

    fn expect(&mut self, kind: Kind) -> Parsed<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.expected(kind.describe())) }
    }

    /// Parses what follows `kind`, if that is next.
    fn after<T>(&mut self, kind: Kind, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        if self.eat(kind) { parse(self).map(Some) } else { Ok(None) }
    }

    fn separated<T>(&mut self, separator: Kind, mut parse: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![parse(self)?];
        while self.eat(separator) {
            items.push(parse(self)?);
        }
        Ok(items)
    }

    /// A semicolon that is missing at the end of a line is reported there, and parsing goes on.
    fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(Kind::Semicolon) {
            return Ok(());
        }
        if self.indentation(self.at).is_none() && !self.is(Kind::Eof) {
            return Err(self.expected("`;`"));
        }
        let last = self.tokens[self.at - 1];
        self.error(Span { file: self.file, start: last.start, end: last.end }, "missing `;` after this");
        Ok(())
    }

    fn identifier(&mut self) -> Parsed<Ident> {
        let ident = Ident { symbol: self.tokens[self.at].symbol, span: self.span() };
        self.expect(Kind::Identifier)?;
        Ok(ident)
    }

    /// The name of an attribute or a pragma, which may be a reserved word.
    fn word(&mut self) -> Parsed<Ident> {
        if !self.kind().is_reserved() {
            return self.identifier();
        }
        let span = self.advance();
        Ok(Ident { symbol: self.names.intern(&self.text[span.range()].to_ascii_lowercase()), span })
    }

    /// Checks the name after `end` against the one that opened the construct.
    fn end_name(&mut self, opening: &[Ident], is_required: bool) -> Parsed<()> {
        let start = self.span();
        let written = if matches!(self.kind(), Kind::Identifier | Kind::String) && self.ahead(1) != Kind::Assign {
            self.separated(Kind::Dot, Self::designator)?
        } else {
            Vec::new()
        };
        let symbols = |path: &[Ident]| path.iter().map(|ident| ident.symbol).collect::<Vec<Symbol>>();
        if symbols(&written) != symbols(opening) && (is_required || !written.is_empty()) {
            let span = if written.is_empty() { start } else { self.since(start) };
            let message = match opening {
                [] => "this construct has no name to repeat after `end`".into(),
                [first, ..] => {
                    let name = first.span.to(opening[opening.len() - 1].span);
                    format!("expected the name `{}` after `end`", &self.text[name.range()])
                }
            };
            self.error(span, message);
        }
        Ok(())
    }

    fn error(&mut self, span: Span, message: impl Into<String>) -> Stop {
        let is_echo = self.at < self.quiet_until || (self.is(Kind::Eof) && !self.errors.is_empty());
        if !is_echo {
            self.errors.push(Diagnostic::error(span, message));
        }
        self.quiet_until = self.at + 3;
        if self.errors.len() >= MOST_ERRORS {
            self.at = self.tokens.len() - 1;
        }
        Stop
    }

    fn expected(&mut self, wanted: &str) -> Stop {
        let found = match self.kind() {
            Kind::Identifier => format!("`{}`", &self.text[self.span().range()]),
            kind => kind.describe().into(),
        };
        self.error(self.span(), format!("expected {wanted}, found {found}"))
    }

    /// Gives up on the file.
    fn refuse(&mut self, message: String) -> Stop {
        self.errors.push(Diagnostic::error(self.span(), message));
        self.at = self.tokens.len() - 1;
        Stop
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth > limits::NESTING {
            return Err(self.refuse(format!("constructs are nested more than {} deep", limits::NESTING)));
        }
        self.depth += 1;
        let result = self.chain(parse);
        self.depth -= 1;
        result
    }

    /// Parses a construct whose links add to the height of its own parts, not to that of its neighbours.
    fn chain<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let neighbours = std::mem::take(&mut self.height);
        let result = parse(self);
        self.height = self.height.max(neighbours);
        result
    }

    fn link(&mut self) -> Parsed<()> {
        self.height += 1;
        if self.height > CHAIN {
            return Err(self.refuse(format!("a chain of operators, selectors or branches is longer than {CHAIN}")));
        }
        Ok(())
    }

    /// The column of a token that is the first on its line.
    fn indentation(&self, index: usize) -> Option<usize> {
        let from = index.checked_sub(1).map_or(0, |previous| self.tokens[previous].end as usize);
        let gap = &self.text[from..self.tokens[index].start as usize];
        let margin = gap.rfind(['\n', '\r']).map(|at| &gap[at + 1..]).or((index == 0).then_some(gap))?;
        Some(margin.bytes().fold(0, |column, byte| if byte == b'\t' { column / 8 * 8 + 8 } else { column + 1 }))
    }

    /// Parses one item of a list. After an error, skips the rest of it: layout tells where it ends more reliably
    /// than the keywords of a broken construct do.
    fn recovering<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Option<T> {
        use Kind::*;
        use Option::Some;
        let first = self.at;
        if let Ok(item) = self.nested(parse) {
            return Some(item);
        }
        if self.at == first {
            self.advance();
        }
        let opening = self.tokens[first].kind;
        let is_compound = matches!(
            opening,
            If | Case | Loop | For | While | Declare | Begin | Procedure | Function | Package | Type | Task | Protected
        ) || matches!(opening, Generic | Overriding | Select | Accept | Entry);
        let margin = self.indentation(first);
        while !self.is(Eof) {
            let follows_semicolon = self.tokens[self.at - 1].kind == Semicolon;
            let continues = is_compound && matches!(self.kind(), Begin | End | Else | Elsif | Exception | Private);
            let is_next = match (margin, self.indentation(self.at)) {
                (Some(margin), Some(column)) => column < margin || column == margin && follows_semicolon && !continues,
                (Some(_), None) => false,
                (None, _) => follows_semicolon,
            };
            if is_next {
                break;
            }
            self.advance();
        }
        self.quiet_until = self.at + 1;
        None
    }
}
