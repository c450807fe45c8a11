//! Splits text into tokens.

use logos::Logos;
use probus_base::{Diagnostic, FileId, Span};

use crate::token::Kind;
use crate::{Names, Symbol, literal};

/// No more errors than this are reported for one file.
pub const MOST_ERRORS: usize = 50;

#[derive(Clone, Copy)]
pub struct Token {
    pub kind: Kind,
    /// Only identifiers have one.
    pub symbol: Symbol,
    pub start: u32,
    pub end: u32,
}

/// The tokens of `text`, the last of which is [`Kind::Eof`].
pub fn tokenize(file: FileId, text: &str, names: &mut Names, errors: &mut Vec<Diagnostic>) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 6);
    let mut lexer = Kind::lexer(text);
    let mut lower = String::new();
    while let Some(kind) = lexer.next() {
        let start = lexer.span().start;
        let mut problem = None;
        let mut symbol = Symbol::default();
        let kind = match kind {
            Ok(Kind::Identifier) => {
                let word = lexer.slice();
                lower.clear();
                if word.is_ascii() {
                    lower.push_str(word);
                    lower.make_ascii_lowercase();
                } else {
                    lower.extend(word.chars().flat_map(char::to_lowercase));
                    problem = word.chars().find(|&next| !is_name_character(next)).map(stray);
                }
                if word.ends_with('_') || word.as_bytes().windows(2).any(|pair| pair == b"__") {
                    problem = Some("an underscore in a name must stand between letters or digits".into());
                }
                Some(Kind::reserved(&lower).unwrap_or_else(|| {
                    symbol = names.intern(&lower);
                    Kind::Identifier
                }))
            }
            Ok(Kind::Number) => {
                lexer.bump(literal::number_length(&text[start..]) - 1);
                Some(Kind::Number)
            }
            Ok(Kind::String) => {
                let length = literal::string(&text[start..], |_| ()).unwrap_or_else(|length| {
                    problem = Some("this string lacks its closing quote".into());
                    length
                });
                lexer.bump(length - 1);
                Some(Kind::String)
            }
            Ok(Kind::Tick) if !tokens.last().is_some_and(ends_name) => match literal::character(lexer.remainder()) {
                Some((_, length)) if lexer.remainder()[length..].starts_with('\'') => {
                    lexer.bump(length + 1);
                    Some(Kind::Character)
                }
                _ => Some(Kind::Tick),
            },
            Ok(kind) => Some(kind),
            // RM J.2.
            Err(()) if lexer.slice() == "!" => Some(Kind::Bar),
            Err(()) => {
                problem = text[start..].chars().next().map(stray);
                None
            }
        };
        let (start, end) = (start as u32, lexer.span().end as u32);
        if let Some(message) = problem.filter(|_| errors.len() < MOST_ERRORS) {
            errors.push(Diagnostic::error(Span { file, start, end }, message));
        }
        tokens.extend(kind.map(|kind| Token { kind, symbol, start, end }));
    }
    let end = tokens.last().map_or(0, |last| last.end);
    tokens.push(Token { kind: Kind::Eof, symbol: Symbol::default(), start: end, end });
    tokens
}

/// After one of these a tick starts an attribute or a qualification, as in `Character'('a')`.
fn ends_name(token: &Token) -> bool {
    matches!(token.kind, Kind::Identifier | Kind::String | Kind::Close | Kind::CloseSquare | Kind::All | Kind::Target)
}

/// A Latin-1 letter reaches us as U+FFFD, which would make different names equal.
fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn stray(character: char) -> String {
    match character {
        char::REPLACEMENT_CHARACTER => "this text is not UTF-8; save the file as UTF-8".into(),
        '#' | '$' => format!("`{character}` cannot appear here; preprocessor directives and symbols are not supported"),
        _ if character.is_ascii_graphic() => format!("`{character}` cannot appear here"),
        _ => format!("the character U+{:04X} cannot appear here", character as u32),
    }
}

/// Every identifier and operator in a piece of text, sorted, each once.
pub fn designators(text: &str, names: &mut Names) -> Vec<Symbol> {
    use Kind::*;
    let mut symbols = Vec::new();
    for token in tokenize(FileId::default(), text, names, &mut Vec::new()) {
        let spelling = &text[token.start as usize..token.end as usize];
        match token.kind {
            Identifier => symbols.push(token.symbol),
            String => symbols.extend(names.find(&spelling.to_lowercase())),
            // Inequality and membership call "=".
            NotEqual | In => symbols.extend([names.operator("="), names.operator("/=")]),
            Ampersand | Star | Plus | Minus | Slash | Less | Equal | Greater | Power | GreaterEqual | LessEqual
            | Abs | And | Mod | Not | Or | Rem | Xor => symbols.push(names.operator(spelling)),
            _ => {}
        }
    }
    symbols.sort_unstable();
    symbols.dedup();
    symbols
}

/// The identifiers in the targets of the assignments in some source, without indexes and the names that it declares.
pub fn assigned(text: &str, names: &mut Names) -> Vec<Symbol> {
    use Kind::*;
    let (mut targets, mut declared, mut run, mut depth) = (Vec::new(), Vec::new(), Vec::new(), 0_usize);
    let mut is_declaration = false;
    for token in tokenize(FileId::default(), text, names, &mut Vec::new()) {
        match token.kind {
            Identifier => run.push((depth, token.symbol)),
            Open => depth += 1,
            Close => depth = depth.saturating_sub(1),
            Colon => {
                declared.extend(run.drain(..).map(|(_, symbol)| symbol));
                is_declaration = true;
            }
            Assign if !is_declaration => {
                targets.extend(run.drain(..).filter(|(at, _)| *at == 0).map(|(_, symbol)| symbol))
            }
            Arrow if depth > 0 => {}
            Semicolon | Is | Begin | Then | Else | Loop | Do | Declare | Arrow | CloseLabel => {
                run.clear();
                is_declaration = false;
            }
            _ => {}
        }
    }
    targets.retain(|symbol| !declared.contains(symbol));
    targets
}
