//! What a run is asked to do.

use std::path::PathBuf;
use std::time::Duration;

/// How far a run goes. Each mode includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Syntax,
    /// Names, types and the other rules of the language.
    Legality,
    Flow,
    #[default]
    Proof,
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Files, and folders to search.
    pub paths: Vec<PathBuf>,
    /// The language of the files that are named, and the only one that folders are searched for.
    pub language: Option<String>,
    pub mode: Mode,
    /// From 0 to 4: how many resources a hard goal gets.
    pub level: u8,
    /// The longest that one solver call may take.
    pub timeout: Option<Duration>,
    /// The number of threads. Zero is one for each core.
    pub jobs: usize,
    /// The folder in which results are kept between runs.
    pub cache: Option<PathBuf>,
    /// A Z3 binary to use in place of the embedded one.
    pub solver: Option<PathBuf>,
    /// The private folder into which the embedded solver is unpacked.
    pub solver_folder: Option<PathBuf>,
    /// The claims to report in full.
    pub focus: Option<Place>,
}

/// Selects claims.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Id(String),
    /// The claims that start there, or else the innermost that cover it.
    Position {
        file: PathBuf,
        line: u32,
        column: Option<u32>,
    },
}

impl std::str::FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Place, Self::Err> {
        fn numbered(text: &str) -> Option<(&str, u32)> {
            text.rsplit_once(':').and_then(|(before, number)| Some((before, number.parse().ok()?)))
        }
        match numbered(text) {
            Some((before, last)) => Ok(match numbered(before) {
                Some((file, line)) => Place::Position { file: file.into(), line, column: Some(last) },
                None => Place::Position { file: before.into(), line: last, column: None },
            }),
            None if !text.is_empty() && text.chars().all(|digit| digit.is_ascii_hexdigit()) => {
                Ok(Place::Id(text.to_ascii_lowercase()))
            }
            None => Err("expected FILE:LINE, FILE:LINE:COLUMN or the id of a claim"),
        }
    }
}

/// Hears how a run is going, from any of its threads.
pub trait Progress: Sync {
    /// This many more subprograms are to be verified.
    fn planned(&self, _count: usize) {}

    fn verified(&self, _name: &str) {}
}

impl Progress for () {}
