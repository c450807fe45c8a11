//! Source files, and places in them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::limits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub u32);

/// The bytes `start..end` of a file's decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The smallest span that covers both. A span in another file adds nothing.
    pub fn to(self, other: Span) -> Span {
        if self.file != other.file {
            return self;
        }
        Span { file: self.file, start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn contains(self, other: Span) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A line and a column in characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub text: Arc<str>,
    line_starts: Vec<u32>,
}

impl SourceFile {
    pub fn position(&self, offset: u32) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let before = &self.text[self.line_starts[line - 1] as usize..offset as usize];
        Position { line: line as u32, column: before.chars().count() as u32 + 1 }
    }
}

/// Every file of one run.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
}

impl Sources {
    pub fn add(&mut self, path: impl Into<PathBuf>, text: &str) -> FileId {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let line_starts = [0].into_iter().chain((0..bytes.len()).filter(ends_line).map(|at| at as u32 + 1)).collect();
        self.files.push(SourceFile { path: path.into(), text: text.into(), line_starts });
        FileId(self.files.len() as u32 - 1)
    }

    /// Reads a file as UTF-8, or as its byte order mark says. Each malformed byte becomes U+FFFD.
    pub fn read(&mut self, path: &Path) -> io::Result<FileId> {
        if path.metadata()?.len() > limits::FILE_BYTES {
            return Err(io::Error::other(format!("the file is larger than {} MiB", limits::FILE_BYTES >> 20)));
        }
        Ok(self.add(path, &encoding_rs::UTF_8.decode(&std::fs::read(path)?).0))
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }

    pub fn text(&self, span: Span) -> &str {
        &self.file(span.file).text[span.range()]
    }

    pub fn start(&self, span: Span) -> Position {
        self.file(span.file).position(span.start)
    }

    pub fn end(&self, span: Span) -> Position {
        self.file(span.file).position(span.end)
    }

    /// The span's text on one line, cut short if it is long, for quoting in a message.
    pub fn excerpt(&self, span: Span) -> String {
        const LONGEST: usize = 72;
        let words = self
            .text(span)
            .trim_end_matches(';')
            .split_whitespace()
            .flat_map(|word| [' '].into_iter().chain(word.chars()));
        let text: String = words.skip(1).take(LONGEST + 1).collect();
        match text.char_indices().nth(LONGEST) {
            Some((cut, _)) => format!("{}...", &text[..cut]),
            None => text,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_characters_under_any_line_ending() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = format!("a{ending}é b");
            let mut sources = Sources::default();
            let file = sources.add("x", &text);
            assert_eq!(sources.file(file).position(text.len() as u32 - 1), Position { line: 2, column: 3 });
        }
    }

    #[test]
    fn an_excerpt_is_one_short_line() {
        let mut sources = Sources::default();
        let text = format!("a +\n   b {}", "c".repeat(100));
        let file = sources.add("x", &text);
        assert_eq!(sources.excerpt(Span { file, start: 0, end: 8 }), "a + b");
        assert!(sources.excerpt(Span { file, start: 0, end: text.len() as u32 }).ends_with("c..."));
    }
}
