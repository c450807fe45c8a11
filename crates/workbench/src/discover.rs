//! Finds and reads the source files that a request names.

use std::path::{Path, PathBuf};

use probus_base::FileId;
use probus_service::Language;
use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use crate::registry::LANGUAGES;
use crate::{Report, Request};

/// The files of each language that has any, in the order of their paths. What goes wrong is put in the report.
pub(crate) fn read(request: &Request, report: &mut Report) -> Vec<(&'static dyn Language, Vec<FileId>)> {
    let chosen = |language: &&dyn Language| {
        request.language.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(language.name()))
    };
    let languages: Vec<_> = LANGUAGES.iter().copied().filter(chosen).collect();
    if let (Some(name), []) = (&request.language, &languages[..]) {
        let known: Vec<_> = LANGUAGES.iter().map(|language| language.name()).collect();
        report.refuse(None, format!("there is no language `{name}`; the languages are: {}", known.join(", ")));
        return Vec::new();
    }
    let language_of = |path: &Path| {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        languages.iter().position(|language| language.extensions().contains(&extension.as_str()))
    };

    let mut found = Vec::new();
    for path in &request.paths {
        match path.metadata() {
            Ok(kind) if kind.is_dir() => search(path, &language_of, &mut found, report),
            Ok(kind) if !kind.is_file() => report.refuse(Some(path.clone()), "this is neither a file nor a folder"),
            Ok(_) => match language_of(path).or(request.language.as_ref().map(|_| 0)) {
                Some(language) => found.push((path.clone(), language)),
                None => {
                    report.refuse(Some(path.clone()), "the extension names no language; choose one with --language")
                }
            },
            Err(error) => report.refuse(Some(path.clone()), error),
        }
    }
    found.sort();

    let (mut files, mut seen) = (vec![Vec::new(); languages.len()], FxHashSet::default());
    for (path, language) in found {
        if seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
            match report.sources.read(path.strip_prefix(".").unwrap_or(&path)) {
                Ok(file) => files[language].push(file),
                Err(error) => report.refuse(Some(path), error),
            }
        }
    }
    report.statistics.files = seen.len();
    if seen.is_empty() && report.problems.is_empty() {
        let paths: Vec<_> = request.paths.iter().map(|path| format!("`{}`", path.display())).collect();
        report.refuse(None, format!("there is no source file in {}", paths.join(" or ")));
    }
    languages.into_iter().zip(files).filter(|(_, files)| !files.is_empty()).collect()
}

/// Follows links, enters each folder once, and passes over names that begin with a dot.
fn search(
    folder: &Path,
    language_of: &dyn Fn(&Path) -> Option<usize>,
    found: &mut Vec<(PathBuf, usize)>,
    report: &mut Report,
) {
    let mut entered = FxHashSet::default();
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(|entry| {
        let hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        !hidden
            && (!entry.file_type().is_dir() || entry.path().canonicalize().map_or(true, |real| entered.insert(real)))
    });
    for entry in walk {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                found.extend(language_of(entry.path()).map(|language| (entry.into_path(), language)));
            }
            Ok(_) => {}
            // A link that leads nowhere matters only if it is named like a source file.
            Err(error) => {
                let path = error.path().unwrap_or(folder);
                let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
                if let Some(cause) =
                    error.io_error().filter(|_| !hidden && (path.is_dir() || language_of(path).is_some()))
                {
                    report.refuse(Some(path.into()), cause);
                }
            }
        }
    }
}
